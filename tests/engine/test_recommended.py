"""Default settings learn each built-in task. Tuning used other seeds than these."""

from statistics import mean, median

import pytest

from xcs_engine import Run

SEEDS = range(1, 11)

# Nothing was tuned on this map.
OWN_MAP = [
    "OOOOOOOOOO",
    "O.Q..O..QO",
    "O.O.Q.Q..O",
    "OQ..OO.O.O",
    "O.OQ..QO.O",
    "O..O.OOQFO",
    "OOOOOOOOOO",
]


def finished_runs(environment, **fields):
    for seed in SEEDS:
        run = Run({"environment": environment, "seed": seed, **fields})
        run.finish()
        yield run


def solving_times(environment):
    return [run.solved_at for run in finished_runs(environment, target_performance=0.99)]


@pytest.mark.parametrize(
    "environment",
    [
        {"kind": "multiplexer", "bits": 6},
        {"kind": "multiplexer", "bits": 11},
        {"kind": "multiplexer", "bits": 20, "noise_sd": 300},
        {"kind": "count_ones"},
        {"kind": "count_ones", "payoff": "layered"},
        {"kind": "hidden_parity", "bits": 20, "relevant": 5},
        {"kind": "carry", "operand_bits": 4},
        {"kind": "majority_on", "bits": 7},
    ],
    ids=str,
)
def test_single_step_tasks_are_solved_on_nine_seeds_of_ten(environment):
    assert solving_times(environment).count(None) <= 1


@pytest.mark.parametrize(("bits", "problems"), [(20, 20_000), (37, 35_000)])
def test_larger_multiplexers_are_solved_quickly(bits, problems):
    times = solving_times({"kind": "multiplexer", "bits": bits})
    assert None not in times
    assert median(times) <= problems


def test_the_70_multiplexer_is_solved_and_ends_with_the_optimal_rules():
    run = Run({"environment": {"kind": "multiplexer", "bits": 70}, "seed": 1})
    run.finish()
    assert run.solved_at <= 120_000
    assert run.metrics()["optimal_share"][-1] >= 0.99


def test_another_mutation_gets_settings_and_a_length_with_which_it_solves_the_task_too():
    spec = {"environment": {"kind": "multiplexer", "bits": 70}, "params": {"mutation": "niche"}}
    run = Run(spec | {"target_performance": 0.99, "seed": 1})
    run.finish()
    assert run.solved_at


def test_the_20_multiplexer_ends_nearly_perfect():
    for run in finished_runs({"kind": "multiplexer", "bits": 20}):
        assert run.metrics()["performance"][-20:].mean() >= 0.995


def test_woods2_ends_near_its_optimum():
    assert (
        mean(run.metrics()["performance"][-1] for run in finished_runs({"kind": "woods"})) <= 1.75
    )


@pytest.mark.parametrize(
    "layout",
    [{"map": name} for name in ("woods1", "woods2", "maze4", "maze5", "maze6", "woods14")]
    + [{"rows": OWN_MAP}],
    ids=lambda layout: layout.get("map", "own"),
)
def test_greedy_policies_are_within_5_percent_of_optimal_on_nine_seeds_of_ten(layout):
    runs = finished_runs({"kind": "woods", **layout})
    assert sum(run.evaluate().performance <= 1.05 * run.info.optimum for run in runs) >= 9
