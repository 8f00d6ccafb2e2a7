"""Supervised learning, guided operators, weights and exact scores."""

import numpy as np
import pandas as pd
import pytest

from tests.engine.making import assert_drawn_in_proportion, assert_sound
from tests.engine.tasks import orchard_table
from xcs_engine import Run, RunSpec
from xcs_engine.analysis.explanation import explain
from xcs_engine.encoding import GRID_STEPS
from xcs_engine.limits import GA_OFF
from xcs_engine.state.events import Happening
from xcs_engine.tables import TableOptions, confusion
from xcs_engine.tables.preparing import prepare_table

ORCHARD = orchard_table()


def table_of(frame, **options):
    content = frame.to_csv(index=False).encode()
    return prepare_table(content, TableOptions(class_column="y", **options))


def run_of(table, **spec):
    return Run({"environment": table.environment, "seed": 1} | spec, table.data)


def score_bound(precision, rows, z):
    """Where the score test just rejects, found as the lower root of its quadratic."""
    return np.roots([rows + z**2, -(2 * rows * precision + z**2), rows * precision**2]).real.min()


def test_each_rule_keeps_a_true_record_of_the_rows_that_it_matched():
    run = run_of(ORCHARD, params={"population_size": 40})
    records, last = {}, {}

    def follow(event):
        rules = event.rules
        if event.happening == Happening.INPUT:
            held, words = run.population(), event.situation
            inside = (held.conditions[..., 0] <= words) & (words <= held.conditions[..., 1])
            last["matching"] = set(held.id[inside.all(axis=1)])
        elif event.happening == Happening.MATCH:
            assert set(rules.id) == last["matching"]
        elif event.happening == Happening.AFTER_SCORING:
            last["right"] = set(rules.id[rules.action == event.value])
            for rule in rules.to_dicts(run.spec.environment):
                first, rights = records.setdefault(rule["id"], (event.clock, []))
                rights.append(rule["action"] == event.value)
                passes = max((event.clock - first) / run.spec.environment.training_rows, 1)
                bound = score_bound(np.mean(rights), max(len(rights) / passes, 1), 2)
                assert rule["experience"] == len(rights)
                assert rule["prediction"] == pytest.approx(1000 * np.mean(rights), abs=1e-6)
                assert rule["error"] == pytest.approx(1000 * (1 - bound), abs=1e-4)
        elif event.happening in (Happening.BEFORE_UPDATE, Happening.GA):
            assert set(rules.id) == last["right"] != set()

    run.observe(follow)
    run.advance(700)
    assert max(len(rights) for _, rights in records.values()) > 150
    assert_sound(run)


def test_the_classes_share_the_payoff_by_votes():
    run = run_of(ORCHARD)
    run.advance(1000)
    for inputs in ORCHARD.environment.exam(ORCHARD.data).inputs[:20]:
        votes = np.full(3, 0.5)
        for rule in run.matching_packed(inputs).to_dicts(run.spec.environment):
            odds = (1000 - rule["error"]) / max(rule["error"], 5)
            votes[rule["action"]] += rule["numerosity"] * odds if rule["experience"] else 0
        assert run.predict_packed(inputs[None])[0] == pytest.approx(1000 * votes / votes.sum())


def test_guided_rules_match_their_row_and_have_bounds_only_on_cuts():
    run, changes = run_of(ORCHARD, params={"theta_ga": 2}), set()
    cuts = ORCHARD.environment.examples().guide().cuts

    def follow(event):
        if event.happening in (Happening.COVERING, Happening.MUTATION):
            lows, highs = event.rules.conditions.astype(int).transpose(2, 1, 0)
            for low, high, value, known in zip(lows, highs, event.situation, cuts, strict=True):
                assert (low <= value).all()
                assert (value <= high).all()
                assert {*low, *high + 1} <= {0, *known, GRID_STEPS}
            changes.add(np.count_nonzero(lows[:, 0]) + np.count_nonzero(highs[:, 0] + 1 < 2**32))

    run.observe(follow)
    run.advance(300)
    assert changes >= {0, 1, 2, 3, 4}


def test_a_contrast_rule_takes_its_row_and_is_bounded_halfway_to_other_classes():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(8, size=(300, 3))).add_prefix("x")
    table = table_of(frame.assign(y=(frame.sum(axis=1) // 4).map("c{}".format)), test_share=0)
    run, made = run_of(table, params={"p_contrast": 0.5}), []
    run.observe(lambda event: event.happening == Happening.CONTRAST and made.append(event))
    run.advance(200)
    assert 70 < len(made) < 130
    rows = table.environment.rows(table.data)
    inputs, labels = rows[:, :-1], rows[:, -1]
    for event in made:
        lows, highs = event.rules.conditions[0].T
        inside = ((lows <= inputs) & (inputs <= highs)).all(axis=1)
        assert inside[(inputs == event.situation).all(axis=1)].all()
        # Now and then, the only column in which two rows differ is not among those compared.
        assert (labels[inside] != event.rules.action[0]).sum() <= 2

    line = table_of(pd.DataFrame({"x": np.arange(60) % 10, "y": ["a", *"b" * 9] * 6}), test_share=0)
    run = run_of(line, params={"p_contrast": 1, "theta_ga": GA_OFF})
    run.advance(300)
    assert {rule["condition"] for rule in run.rules()} == {
        "x < 1",
        *(f"x ≥ {edge}" for edge in range(1, 6)),
    }


@pytest.mark.parametrize(("classes", "noise", "chance"), [(6, 0, 1), (6, 0.7, 0), (3, 0, 0)])
def test_contrast_rules_are_recommended_for_many_classes_in_clear_clusters(classes, noise, chance):
    rng = np.random.default_rng(0)
    labels = np.arange(400) % classes
    frame = pd.DataFrame(rng.normal(3 * np.eye(classes)[labels])).add_prefix("x")
    labels = np.where(rng.random(400) < noise, rng.integers(classes, size=400), labels)
    assert run_of(table_of(frame.assign(y=labels))).spec.params.p_contrast == chance


def test_two_columns_that_matter_only_together_are_found_among_a_hundred():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(2, size=(1200, 100))).add_prefix("x")
    truth = frame["x17"] ^ frame["x60"]
    table = table_of(frame.assign(y=truth ^ (rng.random(1200) < 0.2)))
    assert set(np.argsort(table.environment.relevance)[-2:]) == {17, 60}
    run = run_of(table)
    run.finish()
    inputs = table.environment.exam(table.data).inputs
    xor = (inputs[:, 17] > 2**31) ^ (inputs[:, 60] > 2**31)
    assert (run.predict_packed(inputs).argmax(axis=1) == xor).mean() > 0.95


@pytest.mark.parametrize("supervised", [True, False])
def test_each_point_is_the_exact_score_however_the_run_is_sliced(supervised):
    run = run_of(ORCHARD, problems=1000, params={"supervised": supervised})
    exact = []
    while not run.finished:
        run.advance(125)
        run = Run.from_bytes(run.to_bytes())
        exact.append(confusion(run).accuracy)
        assert run.standing()["performance"] == pytest.approx(exact[-1])
    assert run.metrics()["performance"] == pytest.approx(exact[1::2])
    whole = Run(run.spec, ORCHARD.data)
    whole.finish()
    assert whole.to_bytes() == run.to_bytes()


def test_a_table_run_stops_at_the_first_point_that_reaches_its_target():
    run = run_of(ORCHARD, target_performance=0.97, record_every=20, window=100)
    run.finish()
    *earlier, last = run.metrics()["performance"]
    assert max(earlier) < 0.97 <= last
    assert run.target_reached_at == run.problems_done


def test_a_large_table_gets_few_enough_points_to_score_every_row_and_ends_on_one():
    large = ORCHARD.environment.model_copy(update={"held_out_rows": 25_001})
    spec = RunSpec(environment=large, problems=151_000)
    assert (spec.window, spec.problems % spec.record_every) == (25_001, 0)
    assert RunSpec(environment=large, record_every=10).window == 50
    small = ORCHARD.environment.model_copy(update={"held_out_rows": 500})
    assert RunSpec(environment=small, record_every=10).window == 500


def test_a_rare_class_is_weighed_evenly_and_the_user_is_told():
    frame = pd.DataFrame({"x": np.arange(600) % 7, "y": ["ill"] * 20 + ["well"] * 580})
    table = table_of(frame)
    assert "'ill' is rare, with 3.3%" in table.notes[-1]
    deck = table.environment.dealer(table.data)(np.random.default_rng(0), 8000)
    assert_drawn_in_proportion(np.bincount(deck.answers), [1, 1])
    assert deck.pass_lengths == pytest.approx([30, 870])
    assert table_of(frame, class_weight="none").environment.class_weight == "none"
    assert ORCHARD.environment.class_weight == "none"


def test_a_setting_of_trial_and_error_keeps_its_meaning_or_is_refused():
    assert run_of(ORCHARD).spec.params.supervised
    assert not run_of(ORCHARD, params={"p_explore": 0.3}).spec.params.supervised
    assert not run_of(ORCHARD, preset="textbook").spec.params.supervised
    with pytest.raises(ValueError, match="no use for this"):
        run_of(ORCHARD, params={"p_explore": 0.3, "supervised": True})
    for params in ({"supervised": True}, {"mutation": "guided"}, {"covering_rule": "guided"}):
        with pytest.raises(ValueError, match="only for a table"):
            RunSpec(environment={"kind": "checkerboard"}, params=params)


def test_a_fork_that_turns_supervision_on_drops_what_only_trial_and_error_uses():
    run = run_of(ORCHARD, problems=1000, params={"p_explore": 0.3})
    run.finish()
    fork = run.fork({"problems": 6000, "params": {"supervised": True}})
    fork.finish()
    assert (run.spec.params.supervised, fork.spec.params.p_explore) == (False, 1)
    assert confusion(fork).accuracy > 0.9


@pytest.mark.parametrize("class_weight", ["none", "balanced"])
def test_a_rule_says_if_its_record_is_of_weighted_rows(class_weight):
    frame = pd.DataFrame({"x": range(40), "y": ["a"] * 30 + ["b"] * 10})
    run = run_of(table_of(frame, class_weight=class_weight, numeric=["x"]), problems=500)
    run.finish()
    said = explain(run, run.rules()[0]["id"]).standing
    assert ("drawn by weight" in said) == (class_weight == "balanced")
