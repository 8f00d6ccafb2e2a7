"""Pins what a spec and a seed give: `python -m tests.samples.trajectories`.

Run it after raising ENGINE_VERSION. A version's file is never written again.
"""

import hashlib
import json
from pathlib import Path
from typing import get_args

import numpy as np

from tests.engine.tasks import corridor, orchard_table, pole
from xcs_engine import ENGINE_VERSION, Run, RunSpec

FOLDER = Path(__file__).with_name("trajectories")
PRESETS = get_args(RunSpec.model_fields["preset"].annotation)

MULTIPLEXER = {"kind": "multiplexer", "bits": 11}
WOODS = {"kind": "woods", "map": "woods2"}
LOOK_ALIKES = {"kind": "woods", "map": "woods101"}
LINES = {"prediction": "linear", "drift": 0.01}
BY_TRIAL = {"p_explore": 0.5}
RARE_OPTIONS = {
    "population_size": 150,
    "selection": "tournament",
    "tournament_form": "fixed_size",
    "action_set_subsumption": True,
    "covering": "empty",
    "deletion_vote": "size",
    "generality_bonus": 2,
    "mutation": "free",
    "nu": 2.5,
    "p_explore": 0.6,
    "condense_from": 4500,
}


def cases():
    """By name: a spec without its seed, and the data that it needs."""

    def case(environment, problems, data=None, **fields):
        return {"environment": environment, "problems": problems, **fields}, data

    table = orchard_table()
    return {
        **{f"multiplexer, {preset}": case(MULTIPLEXER, 5000, preset=preset) for preset in PRESETS},
        **{f"woods, {preset}": case(WOODS, 300, preset=preset) for preset in PRESETS},
        "long input": case({"kind": "multiplexer", "bits": 70}, 9000),
        "shrinking population": case({"kind": "multiplexer", "bits": 20}, 40_000),
        "noise": case({"kind": "count_ones", "payoff": "layered", "noise_sd": 50}, 5000),
        "parity": case({"kind": "hidden_parity"}, 3000),
        "carry": case({"kind": "carry"}, 3000),
        "majority": case({"kind": "majority_on"}, 5000, params=RARE_OPTIONS),
        "lines": case({"kind": "checkerboard"}, 3000, preset="textbook", params=LINES),
        "remembered views": case(LOOK_ALIKES | {"memory": "views"}, 300),
        "register": case(LOOK_ALIKES | {"memory": "register"}, 300),
        "maze": case({"kind": "woods", "map": "maze5"}, 300),
        "time-outs": case(WOODS | {"max_steps": 3}, 5000, params=RARE_OPTIONS),
        "real multiplexer": case({"kind": "real_multiplexer"}, 5000),
        "checkerboard": case({"kind": "checkerboard"}, 5000, params=RARE_OPTIONS),
        "self-adaptation": case(
            {"kind": "checkerboard"}, 3000, params={"mutation": "self_adaptive"}
        ),
        "table": case(table.environment, 5000, table.data, record_every=500, params=BY_TRIAL),
        "supervised table": case(table.environment, 5000, table.data),
        "contrast rules": case(table.environment, 1000, table.data, params={"p_contrast": 0.5}),
        "gymnasium, bits": case(corridor(), 100, record_every=50),
        "gymnasium, reals": case(pole(), 30, record_every=30),
    }


def finished(spec, data):
    run = Run(spec | {"seed": 1}, data)
    run.finish()
    return run


def digest(run):
    """Floats count to seven digits, since maths libraries may round the last bit differently."""
    population = run.population()
    names = (
        "conditions id action prediction error fitness numerosity experience set_size time_stamp"
    )
    arrays = {name: getattr(population, name) for name in names.split()} | run.metrics()
    if run.spec.environment.kind == "table":  # Its scores follow from its rules.
        del arrays["performance"]
        arrays["error"] = population.error
    summed = hashlib.sha256()
    for _, values in sorted(arrays.items()):
        summed.update(values.astype("<f4" if values.dtype == np.float64 else "<i8").tobytes())
    return summed.hexdigest()[:16]


def main():
    lines = []
    for name, case in cases().items():
        run = finished(*case)
        pinned = {"digest": digest(run), "params": run.spec.params.model_dump()}
        lines.append(f"{json.dumps(name)}: {json.dumps(pinned)}")
    with (FOLDER / f"{ENGINE_VERSION}.json").open("x") as file:
        file.write("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
