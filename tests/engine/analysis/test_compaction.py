import numpy as np
import pytest

from xcs_engine import Run, analysis


def compacted(run):
    content = analysis.export_population(run, compact=True)
    return Run.from_population(*analysis.read_population(content), run.data)


def true_values(grid, gamma):
    """By value iteration, which shares nothing with the code under test."""
    values = np.zeros(grid.successors.shape)
    for _ in range(20):
        values = np.where(grid.successors < 0, 1000, gamma * values.max(axis=1)[grid.successors])
    return values


@pytest.mark.parametrize("seed", range(5))
def test_woods2_shrinks_to_35_rules_that_predict_every_pair(seed):
    run = Run({"environment": {"kind": "woods", "map": "woods2"}, "seed": seed})
    run.advance(10_000)
    small, grid = compacted(run), run.spec.environment.grid
    assert len(small.population()) <= 35
    misses = np.abs(small.predict(grid.senses) - true_values(grid, run.spec.params.gamma))
    assert misses.max() <= run.spec.params.epsilon_0

    report = analysis.compact(run)
    assert (report.pairs, report.after.pairs_predicted) == (560, 560)
    assert (report.before.rules, report.after.rules) == (len(run.rules()), len(small.rules()))
    assert report.after.performance == 1.6875


@pytest.mark.parametrize("seed", range(6))
def test_the_11_multiplexer_shrinks_to_exactly_its_optimal_set(seed):
    run = Run({"environment": {"kind": "multiplexer", "bits": 11}, "seed": seed})
    run.finish()
    optimal = run.spec.environment.optimal_conditions()
    found = sorted((rule.condition, rule.action) for rule in analysis.compact(run).rules)
    assert found == sorted((condition, action) for condition in optimal for action in (0, 1))


def test_widening_merges_what_is_known_and_claims_nothing_more():
    content = b"condition,action,prediction\n0011##,1,1000\n0010##,1,1000\n11##11,1,1000"
    spec = {"environment": {"kind": "multiplexer", "bits": 6}}
    report = analysis.compact(Run.from_population(*analysis.read_population(content, spec)))
    # 11###1 would be right as well, but the population never learned its other half.
    assert sorted(rule.condition for rule in report.rules) == ["001###", "11##11"]
    assert [rule.condition for rule in report.rules if rule.id in report.widened] == ["001###"]
    assert report.after.pairs_predicted == report.before.pairs_predicted == 12


@pytest.mark.parametrize("problems", [0, 300])
def test_an_unfinished_population_keeps_an_answer_wherever_it_had_one(mux, problems):
    run = Run(mux.spec)
    run.advance(problems)
    inputs = run.spec.environment.exam(None).inputs
    before, after = (np.isnan(one.predict_packed(inputs)) for one in (run, compacted(run)))
    assert np.array_equal(before, after)


def test_the_report_is_what_the_cover_really_does(any_run):
    report, small = analysis.compact(any_run), compacted(any_run)
    assert 0 < report.after.rules == len(small.population()) < report.before.rules
    if exact := small.evaluate():
        assert report.after.performance == exact.performance
