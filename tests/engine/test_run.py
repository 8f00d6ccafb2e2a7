import copy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from tests.engine.making import assert_sound, quick, usual_params
from xcs_engine import Run, StateError

MULTIPLEXER = {"environment": {"kind": "multiplexer", "bits": 11}, "seed": 1}
# Each is long enough to cross from one deck of problems to the next.
TASKS = [
    ({"kind": "multiplexer", "bits": 11, "noise_sd": 50}, 6000),
    ({"kind": "multiplexer", "bits": 70}, 5000),
    ({"kind": "woods", "max_steps": 10}, 4500),
]


def advanced(spec, problems):
    run = Run(spec)
    run.advance(problems)
    return run


@settings(quick, max_examples=30)
@given(st.sampled_from(TASKS), usual_params, st.lists(st.floats(0, 1), max_size=6))
def test_slicing_and_saving_change_nothing(task, params, cuts):
    environment, problems = task
    spec = {"environment": environment, "params": params | {"population_size": 1200}, "seed": 7}
    sliced = Run(spec)
    for cut in [*sorted(cuts), 1]:
        sliced = Run.from_bytes(sliced.to_bytes())
        sliced.advance(int(cut * problems) - sliced.problems_done)
    assert sliced.to_bytes() == advanced(spec, problems).to_bytes()
    assert_sound(sliced)


def test_slices_without_history_give_the_same_points_while_the_population_shrinks():
    spec = {"environment": {"kind": "multiplexer", "bits": 20}, "problems": 60_000, "seed": 3}
    state, errors = Run(spec).to_bytes(history=False), []
    while not (run := Run.from_bytes(state, verify=False)).finished:
        run.advance_for(0.001, limit=1777)
        errors.extend(run.metrics()["error"])
        state = run.to_bytes(history=False)
    whole = advanced(spec, 60_000)
    assert errors == whole.metrics()["error"].tolist()
    assert run.rules() == whole.rules()


def test_another_process_gives_the_same_run():
    script = f"""
import sys, xcs_engine
run = xcs_engine.Run({MULTIPLEXER})
run.advance(3000)
sys.stdout.buffer.write(run.to_bytes())
"""
    elsewhere = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert elsewhere.stdout == advanced(MULTIPLEXER, 3000).to_bytes()


def test_seeds_differ():
    assert advanced(MULTIPLEXER, 200).rules() != advanced(MULTIPLEXER | {"seed": 2}, 200).rules()


def test_looking_changes_nothing_even_from_many_threads():
    run = advanced(MULTIPLEXER, 500)
    before, inputs = run.to_bytes(), np.random.default_rng(0).integers(2, size=(20_000, 11))
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(run.predict, [inputs] * 8)
    run.evaluate(), run.matching(inputs[0]), run.rules(), run.metrics()
    assert all(np.array_equal(first, other, equal_nan=True) for other in others)
    assert run.to_bytes() == before


def test_advance_goes_past_the_specs_count_and_finish_does_not():
    run = Run(MULTIPLEXER | {"problems": 120})
    run.finish()
    assert run.problems_done == 120
    run.advance(80)
    assert run.metrics()["problems"].tolist() == [50, 100, 150, 200]


@pytest.mark.parametrize(
    ("count", "error"), [(-1, ValueError), (10**20, ValueError), (1.5, TypeError)]
)
def test_bad_counts_are_refused(count, error):
    with pytest.raises(error):
        Run(MULTIPLEXER).advance(count)


def test_an_empty_run_can_be_read():
    run = Run(MULTIPLEXER)
    assert run.rules() == []
    assert all(len(column) == 0 for column in run.metrics().values())
    assert run.evaluate().unmatched == 2048


def test_copies_and_forks_go_on_as_the_original_does():
    run = advanced(MULTIPLEXER, 1000)
    copies = [copy.deepcopy(run), run.fork()]
    for each in [run, *copies]:
        each.advance(1000)
    assert {each.to_bytes() for each in copies} == {run.to_bytes()}


def test_a_fork_takes_new_parameters_and_keeps_its_past():
    run = advanced(MULTIPLEXER, 1000)
    fork = run.fork({"params": {"mu": 0, "chi": 0, "population_size": 5000}, "problems": 10**5})
    assert (fork.spec.params.mu, fork.spec.params.beta) == (0, run.spec.params.beta)
    assert fork.rules() == run.rules()
    fork.advance(1000)
    assert fork.metrics()["problems"][0] == 50
    assert_sound(fork)


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"environment": {"bits": 20}}, "environment"),
        ({"params": {"population_size": 10}}, "population_size"),
        ({"window": 5000}, "window"),
        ({"params": {"beta": 7}}, "beta"),
    ],
)
def test_a_fork_refuses_what_the_run_cannot_follow(changes, field):
    with pytest.raises(ValidationError, match=field):
        advanced(MULTIPLEXER, 2000).fork(changes)


def test_a_fork_onto_another_task_has_to_solve_it_afresh():
    run = advanced(
        {"environment": {"kind": "count_ones", "bits": 11, "relevant": 1}, "seed": 1}, 3000
    )
    assert run.solved_at
    fork = run.fork({"environment": {"relevant": 11}})
    fork.advance(1000)
    assert fork.solved_at is None


def test_the_standing_is_exact_between_points():
    run = Run(MULTIPLEXER | {"record_every": 5000})
    assert run.standing() == {}
    run.advance(1234)
    dense = advanced(MULTIPLEXER | {"record_every": 1, "window": 1000}, 1234).metrics()
    assert run.standing() == {name: dense[name][-1] for name in ("performance", "macroclassifiers")}


def test_a_run_can_start_from_a_population():
    trained = advanced(MULTIPLEXER, 15_000)
    run = Run.from_population(MULTIPLEXER | {"seed": 2}, trained.population())
    assert (run.problems_done, run.rules()) == (0, trained.rules())
    run.advance(1000)
    assert run.solved_at == 1000
    with pytest.raises(StateError, match="population_size of 20"):
        Run.from_population(MULTIPLEXER | {"params": {"population_size": 20}}, trained.population())


def test_reading_a_spec_does_not_import_numba():
    script = "import sys, xcs_engine, xcs_engine.runtime.cost; sys.exit('numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
