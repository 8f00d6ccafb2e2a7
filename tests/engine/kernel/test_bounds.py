"""No spec that passes validation may crash the kernel. This runs with Numba's bounds checks on."""

import os
import runpy
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from tests.engine.making import CHOICES, assert_sound, quick, run_with
from tests.engine.tasks import corridor, orchard_table, pole
from xcs_engine import Params, Run
from xcs_engine.environments.parsing import parse_environment
from xcs_engine.kernel import update
from xcs_engine.kernel.numba_support.compiler import entry_point
from xcs_engine.spec.supervision import ONLY_FOR_TRIAL_AND_ERROR

# Numba reads the setting once, so the checked tests need a process of their own.
CHECKED = bool(numba.config.BOUNDSCHECK)

EXAMPLES = Path(__file__).parents[3] / "examples"

TERNARY = [
    {"kind": "multiplexer", "bits": 3},
    {"kind": "multiplexer", "bits": 135, "payoff": "layered", "noise_sd": 1e6},
    {"kind": "majority_on", "bits": 1},
    {"kind": "hidden_parity", "bits": 64, "relevant": 64},
    {"kind": "count_ones", "bits": 33, "relevant": 1, "payoff": "layered"},
    {"kind": "carry", "operand_bits": 16},
    {"kind": "woods", "max_steps": 1},
    {"kind": "woods", "map": "woods14", "max_steps": 30},
    {"kind": "woods", "rows": [".F"]},
    {"kind": "woods", "map": "woods101", "memory": "register", "memory_size": 1, "max_steps": 5},
]
INTERVALS = [
    {"kind": "real_multiplexer", "inputs": 3},
    {"kind": "real_multiplexer", "inputs": 11},
    {"kind": "checkerboard", "dimensions": 1},
    {"kind": "checkerboard", "dimensions": 5, "divisions": 2},
    {"kind": "function", "function": "friedman"},
]


def whole_range(schema):
    """Any value that a field's schema allows, and most often its ends."""
    low = schema.get("minimum", np.nextafter(schema.get("exclusiveMinimum", 0), 1))
    high = schema["maximum"]
    anywhere = st.integers(low, high) if schema["type"] == "integer" else st.floats(low, high)
    return st.sampled_from([low, high] if low else [low, high, -0.0]) | anywhere


NUMBERS = {
    name: whole_range(schema) | st.just(schema["default"])
    for name, schema in Params.model_json_schema()["properties"].items()
    if "maximum" in schema
}
extreme_params = st.fixed_dictionaries(
    CHOICES
    | NUMBERS
    | {
        "population_size": st.sampled_from([2, 3, 8, 9, 504, 510, 511, 512, 1500]),
        "condense_from": st.none() | st.integers(0, 100),
    }
)


def specs_for(environments):
    """The tasks are checked here, since a spec that is refused later is only passed over."""
    return st.fixed_dictionaries(
        {
            "environment": st.sampled_from(list(map(parse_environment, environments))),
            "params": extreme_params,
            "record_every": st.integers(1, 3),
            "seed": st.integers(0, 99),
        }
    )


def play(spec, problems=600, data=None):
    try:
        run = Run(spec, data)
    except ValidationError:
        reject()
    run.advance(problems)
    assert_sound(run)
    run.predict(np.ones((1, run.info.input_length)))
    return run


if CHECKED:

    def test_bounds_checks_are_really_on():
        learner = run_with([{"condition": "#"}])._learner
        with pytest.raises(IndexError):
            entry_point(update.update_set)(
                learner, np.array([10**6], np.uint32), 0.0, learner.situation
            )

    @settings(quick, max_examples=200)
    @given(specs_for(TERNARY), st.booleans())
    def test_no_valid_spec_breaks_the_kernel(spec, is_informed):
        if is_informed:
            spec["params"]["mutation"] = "informed"
        play(spec)

    @settings(quick, max_examples=60)
    @given(specs_for(INTERVALS), st.booleans(), st.booleans())
    def test_nor_does_one_with_intervals(spec, is_linear, adapts):
        if adapts:
            spec["params"]["mutation"] = "self_adaptive"
        if is_linear:
            spec["params"] |= {"prediction": "linear", "gradient": False}
        play(spec)

    TABLE = orchard_table()

    @settings(quick, max_examples=30)
    @given(specs_for([TABLE.environment]), st.booleans(), st.booleans())
    def test_nor_does_a_table(spec, supervised, guided):
        params = spec["params"]
        if supervised:
            params = {name: params[name] for name in params.keys() - ONLY_FOR_TRIAL_AND_ERROR}
        guidance = dict.fromkeys(["covering_rule", "mutation"] * guided, "guided")
        params |= guidance | {"p_contrast": 0.5 * guided}
        spec |= {"params": params, "window": 5, "record_every": 50}
        play(spec, data=TABLE.data).evaluate()

    @settings(quick, max_examples=30)
    @given(specs_for([corridor(), pole()]))
    def test_nor_does_gymnasium(spec):
        play(spec, problems=40)

    for example in ("adaptive_mutation.py", "specify.py"):
        runpy.run_path(str(EXAMPLES / example))

    @settings(quick, max_examples=40)
    @given(specs_for(TERNARY))
    def test_nor_do_users_operators(spec):
        chosen = {"mutation": "adaptive", "metrics": ["mean_rate"], "after_update": "specify"}
        run = play(spec | {"params": spec["params"] | chosen | {"n_sp": 0}}, problems=200)
        assert not run.notices, "as plain Python, they would skip the compiled views"

    def test_a_population_that_grows_and_shrinks_stays_in_bounds():
        run = Run({"environment": {"kind": "multiplexer", "bits": 20}, "seed": 1})
        run.advance(60_000)
        assert_sound(run)
        assert run._learner.census.used_slots < run.metrics()["macroclassifiers"].max()

else:

    def test_the_kernel_with_bounds_checks():
        checked = subprocess.run(
            [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__],
            env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
            capture_output=True,
            text=True,
        )
        assert checked.returncode == 0, checked.stdout + checked.stderr
        assert "7 passed" in checked.stdout
