"""Self-adaptive mutation of intervals."""

import numpy as np
import pytest
from pydantic import ValidationError

from tests.engine.kernel.test_interval import run_with
from tests.engine.making import assert_drawn_in_proportion
from tests.engine.tasks import orchard_table
from xcs_engine import Run, RunSpec, plugins
from xcs_engine.encoding import pack_reals, unpack_intervals
from xcs_engine.errors import PluginError
from xcs_engine.kernel.conditions import adaptive
from xcs_engine.kernel.ga import variation
from xcs_engine.kernel.numba_support.compiler import entry_point

ADAPTS = {"mutation": "self_adaptive"}
BOARD = {"kind": "checkerboard", "divisions": 3}
START = ((0.3, 0.6), (0.2, 0.8))

mutate, vary = entry_point(adaptive.mutate), entry_point(variation.mutate)


def offspring(chance, step):
    """Their chances, their steps, and their shifts as [offspring, input, bound]."""
    run = run_with(pack_reals([START]), mu=0.01).fork({"params": ADAPTS})
    xcs, values, bounds = run._learner, [], []
    for _ in range(4000):
        xcs.conditions[0], xcs.extras[0] = pack_reals(START), (chance, step)
        mutate(xcs, 0)
        values.append(xcs.extras[0].copy())
        bounds.append(xcs.conditions[0].copy())
    return *np.transpose(values), (unpack_intervals(np.array(bounds)) - START).round(8)


def test_the_chance_and_the_step_each_change_by_a_factor_of_up_to_five():
    chances, steps, _ = offspring(0.1, 0.02)
    powers = np.log([chances / 0.1, steps / 0.02]) / np.log(5)
    counts = np.histogram2d(*powers, 3, [(-1, 1)] * 2)[0].ravel()
    assert counts.sum() == len(chances)
    assert_drawn_in_proportion(counts, [1] * 9)


def test_they_stay_within_their_limits():
    assert [each.min() for each in offspring(0, 0)[:2]] == [0.01, adaptive.LEAST_STEP]
    assert [each.max() for each in offspring(1, 1)[:2]] == [1, 1]


def test_one_bound_of_an_input_moves_by_the_new_chance_and_step():
    chances, steps, shifts = offspring(0.15, 0.02)
    moved = shifts != 0
    assert not moved.all(axis=2).any()
    assert_drawn_in_proportion(moved.sum(axis=0).ravel(), [1] * 4)
    for among in (chances < 0.15, chances >= 0.15):
        changes, mean = moved[among].sum(), chances[among].mean()
        assert_drawn_in_proportion([changes, 2 * among.sum() - changes], [mean, 1 - mean])
    counts = np.histogram((shifts / steps[:, None, None])[moved], 4, (-1, 1))[0]
    assert counts.sum() == moved.sum()
    assert_drawn_in_proportion(counts, [1] * 4)


def test_only_the_action_still_changes_with_chance_mu():
    run = run_with(pack_reals([START]), mu=0.3).fork({"params": ADAPTS})
    xcs, actions = run._learner, []
    for _ in range(2000):
        xcs.conditions[0], xcs.extras[0], xcs.rules["action"][0] = pack_reals(START), 0, 0
        vary(xcs, 0, xcs.situation)
        actions.append(xcs.rules["action"][0])
        assert unpack_intervals(xcs.conditions[0]) == pytest.approx(np.array(START), abs=1e-3)
    assert_drawn_in_proportion(np.bincount(actions, minlength=2), [0.7, 0.3])


def finished(**params):
    run = Run(
        {"environment": BOARD, "preset": "textbook", "params": params, "window": 5000, "seed": 1}
    )
    run.finish()
    return run


def test_steps_shrink_and_bounds_settle_closer_to_the_edges_than_with_a_fixed_step():
    fixed, adapted = finished(mutation="free"), finished(**ADAPTS)
    misses = [1 - run.metrics()["performance"][-1] for run in (fixed, adapted)]
    assert misses[1] < misses[0]
    assert np.median(adapted.population().columns()["mutation_step"]) < 0.1


def test_no_mutation_rate_means_no_mutation():
    still = finished(mu=0, chi=0, **ADAPTS)
    assert set(still.population().columns()["mutation_step"]) == {0.5}
    assert len(still.population()) <= still.metrics()["coverings"][-1]


@pytest.mark.usefixtures("forgetting_plugins")
def test_its_values_keep_apart_from_a_plugins_and_from_supervised_learnings():
    @plugins.metric("marks", rule_values={"mark": 7})
    def marks(population):
        return 0.0

    table = orchard_table()
    params = ADAPTS | {"supervised": True, "mu": 0.1, "metrics": ["marks"]}
    run = Run({"environment": table.environment, "params": params, "seed": 1}, table.data)
    run.advance(2000)
    columns = run.population().columns()
    assert set(columns["mark"]) == {7}
    assert columns["first_seen"].max() > 1000
    for name in ("mutation_chance", "mutation_step"):
        assert 0 < columns[name].min() < 0.5 < columns[name].max() <= 1


@pytest.mark.usefixtures("forgetting_plugins")
def test_a_plugin_cannot_put_its_values_out_of_range():
    @plugins.crossover("leap", compile=False)
    def leap(first, second, rng):
        first.mutation_step = 5.0

    run = Run({"environment": BOARD, "params": ADAPTS | {"crossover": "leap"}, "seed": 1})
    with pytest.raises(PluginError, match="AttributeError"):
        run.advance(2000)


@pytest.mark.usefixtures("forgetting_plugins")
def test_it_needs_real_inputs_and_its_own_names():
    @plugins.metric("steps", rule_values={"mutation_step": 7})
    def steps(population):
        return 0.0

    with pytest.raises(ValidationError, match="needs real inputs"):
        RunSpec(environment={"kind": "multiplexer"}, params=ADAPTS)
    with pytest.raises(ValidationError, match="keeps mutation_step on each rule"):
        RunSpec(environment=BOARD, params=ADAPTS | {"metrics": ["steps"]})


def test_a_fork_can_take_it_up_and_drop_it():
    adapting = finished().fork({"params": ADAPTS, "problems": 40_000})
    assert set(adapting.population().columns()["mutation_step"]) == {0.5}
    adapting.advance(1000)
    assert (
        "mutation_step"
        not in adapting.fork({"params": {"mutation": "niche"}}).population().columns()
    )
