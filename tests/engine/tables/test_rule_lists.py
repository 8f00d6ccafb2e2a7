"""The short list of a table's run, checked against the rules' words as pandas reads them."""

import hashlib
import re

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from tests.orchard import orchard
from xcs_engine import Run
from xcs_engine.encoding import pack_reals
from xcs_engine.estimator import XCSClassifier
from xcs_engine.tables import TableError, confusion, load_table, predict_file, rule_list
from xcs_engine.tables.lists.edges import Edges
from xcs_engine.tables.lists.row_sets import MOST_ROWS, RowSets
from xcs_engine.tables.sheets.columns import NumericColumn


def learned(frame, folder, **options):
    frame.to_csv(folder / "rows.csv", index=False)
    table = load_table(folder / "rows.csv", frame.columns[-1], **options)
    run = Run({"environment": table.environment, "seed": 1}, table.data)
    run.finish()
    return run


def predicted(run, frame, folder, **options):
    frame.to_csv(folder / "new.csv", index=False)
    return predict_file(run, folder / "new.csv", **options)


def tangle(rows=900):
    """Two boxes of one class and a tenth of noise, which takes several rules of several terms."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(20, size=(rows, 6)), columns=list("abcdef"))
    inside = frame.eval("(a < 8 and b >= 10) or (a >= 12 and c < 9 and d >= 5)")
    return frame.assign(y=np.where(inside ^ (rng.random(rows) < 0.1), "in", "out"))


def first_match(rules, frame):
    """Each row's rule, from the rules' words alone."""
    places = np.full(len(frame), len(rules) - 1)
    for place, condition in reversed(list(enumerate(rules[:-1]))):
        code = re.sub(r" is (?=\d)", " == ", condition).replace("≥", ">=").replace("≤", "<=")
        places[frame.eval(code)] = place
    return places


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return learned(tangle(), tmp_path_factory.mktemp("tangle"))


@pytest.fixture(scope="module")
def orchard_run(tmp_path_factory):
    return learned(orchard(), tmp_path_factory.mktemp("orchard"))


def test_the_rules_behind_a_table_make_its_list(orchard_run):
    found = rule_list(orchard_run)
    assert (found.size, found.score.accuracy, found.rules[-1].condition) == (2, 1, "otherwise")
    assert {each.columns[0] for each in found.columns} == {"colour", "size (cm)"}
    assert sum(each.share for each in found.columns) == pytest.approx(1)
    assert found.commonest_class_score.balanced_accuracy == pytest.approx(1 / 3)
    assert found.population_score.accuracy == confusion(orchard_run).accuracy
    assert "    Otherwise: " in found.text()


def test_every_figure_follows_from_the_words_of_the_rules(run, tmp_path):
    frame, before = tangle(), run.to_bytes()
    for size in [each.size for each in rule_list(run).sizes]:
        found = rule_list(run, size)
        places = first_match([rule.condition for rule in found.rules], frame)
        rows = predicted(run, frame, tmp_path, by="list", size=size).rows

        assert len(found.rules) == size + 1 <= 13
        assert all(1 <= len(rule.terms) <= 4 for rule in found.rules[:-1])
        assert [(row.predicted, [rule.number for rule in row.rules]) for row in rows] == [
            (found.rules[place].predicted, [place + 1]) for place in places
        ]
        assert [rule.support + rule.tested for rule in found.rules] == np.bincount(places).tolist()
        right = sum(rule.tested * (rule.precision or 0) for rule in found.rules)
        assert right == pytest.approx(np.trace(confusion(run, "list", size).counts))
    assert rule_list(run).score.accuracy > 0.85
    assert run.to_bytes() == before


def test_each_rule_is_cut_from_one_of_the_populations(run):
    whole = {rule["id"]: rule["condition"] for rule in run.rules()}
    for rule in rule_list(run, 12).rules[:-1]:
        columns, of_origin = (
            set(re.findall(r"\b[a-f]\b", text)) for text in (rule.condition, whole[rule.origin])
        )
        assert columns <= of_origin


def test_held_out_rows_have_no_say_in_the_list_or_its_size(run):
    table = run.spec.environment
    rows = table.rows(run.data).copy()
    rows[table.training_rows :, -1] ^= 1
    flipped = table.model_copy(update={"data": hashlib.sha256(rows).hexdigest()})
    other = Run.from_population({"environment": flipped}, run.population(), rows.tobytes())

    ours, theirs = rule_list(run), rule_list(other)

    assert [(rule.condition, rule.predicted, rule.support) for rule in ours.rules] == [
        (rule.condition, rule.predicted, rule.support) for rule in theirs.rules
    ]
    assert (ours.sizes, ours.columns, ours.pairs) == (theirs.sizes, theirs.columns, theirs.pairs)
    assert theirs.score.accuracy == pytest.approx(1 - ours.score.accuracy)


def test_the_list_follows_its_run(run):
    fresh = Run(run.spec, run.data)
    empty = rule_list(fresh)
    assert [(rule.condition, rule.predicted) for rule in empty.rules] == [("otherwise", "out")]
    assert (empty.score, empty.columns) == (empty.commonest_class_score, [])
    fresh.finish()
    assert rule_list(fresh) == rule_list(run)


def test_an_xor_needs_both_of_its_columns(tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(2, size=(800, 8)), columns=list("abcdefgh"))
    found = rule_list(
        learned(frame.assign(y=frame.c ^ frame.f ^ (rng.random(800) < 0.2)), tmp_path)
    )
    (pair,) = found.pairs
    assert (found.size, sorted(pair.columns)) == (2, ["c", "f"])
    assert pair.share > 0.9


@pytest.mark.parametrize("rows", [500, 3 * MOST_ROWS])
def test_sets_of_bits_weigh_what_their_rows_do(rows):
    rng = np.random.default_rng(0)
    values, labels = rng.integers(10, size=rows).astype(float), rng.integers(3, size=rows)
    weights = rng.integers(4, size=rows) * (1 + 9 * labels) * (1 + (values < 4))
    column = NumericColumn.fit("x", values)
    sets = RowSets(Edges([column]), pack_reals(column.encode(values))[:, None], labels, weights, 3)

    found = sets.weigh(sets.inside(np.array([0, 4]))) / sets.weigh(sets.everything).sum()

    expected = np.bincount(labels, weights * (values < 4)) / weights.sum()
    assert found == pytest.approx(expected, rel=1e-9 if rows < MOST_ROWS else 0.05)
    assert sets.words < MOST_ROWS / 64 + 3 * 16


def test_scores_are_scikit_learns(run):
    found = confusion(run)
    true, said = np.divmod(np.repeat(np.arange(4), np.ravel(found.counts)), 2)
    assert found.balanced_accuracy == pytest.approx(metrics.balanced_accuracy_score(true, said))
    assert found.precision == pytest.approx(metrics.precision_score(true, said, average=None))
    assert found.recall == pytest.approx(metrics.recall_score(true, said, average=None))
    assert confusion(run, "list", 0).precision[0] is None
    with pytest.raises(TableError, match="only a list has a size"):
        confusion(run, size=3)


@pytest.mark.parametrize("by", ["population", "list"])
def test_a_reason_never_passes_a_stand_in_off_as_the_rows_value(orchard_run, tmp_path, by):
    new = pd.DataFrame({"tag": list("wxyz"), "size (cm)": [9, 9, None, 9], "organic": 1})
    new = new.assign(colour=["blue", None, "red", "red"], weight=[99, 99, 99, None])

    found = predicted(orchard_run, new, tmp_path, by=by)

    assert (found.id_column, [row.id for row in found.rows]) == ("tag", list("wxyz"))
    assert [
        [re.sub(r" \((taken|never) .*", "", doubt) for doubt in row.doubts] for row in found.rows
    ] == [
        ["colour is blue"],
        ["colour is blank"],
        ["size (cm) is blank"],
        ["weight is blank"],
    ]
    for row, column in zip(found.rows, ["colour", "colour", "size (cm)"], strict=False):
        terms = {term for rule in row.rules for term in rule.condition.split(" and ")}
        spoken = {term for term in terms if column in term}
        assert spoken == set(row.doubts) if by == "population" else spoken <= set(row.doubts)


def test_an_estimator_predicts_from_its_list_alone():
    frame = tangle()
    rows, labels = frame.drop(columns="y"), frame["y"]
    for most in (1, 12):
        model = XCSClassifier(max_rules=most, random_state=0).fit(rows, labels)
        rules = pd.DataFrame(model.rules())
        places = first_match(rules["condition"].tolist(), frame)

        assert list(rules) == ["condition", "class", "support", "precision"]
        assert 2 <= len(rules) <= most + 1
        assert model.predict(rows).tolist() == rules["class"][places].tolist()
        assert rules["support"].tolist() == np.bincount(places).tolist()
        right = (model.predict(rows) == labels).groupby(places).mean()
        assert rules["precision"].tolist() == pytest.approx(right.tolist())

    for each in (model, XCSClassifier(random_state=0).fit(rows, labels)):
        assert sorted(np.argsort(each.feature_importances_)[2:]) == [0, 1, 2, 3]
        assert each.feature_importances_.sum() == pytest.approx(1)
    with pytest.raises(ValueError, match="max_rules"):
        XCSClassifier(max_rules=0).fit(rows, labels)


def test_weights_decide_what_a_list_says(tmp_path):
    rng = np.random.default_rng(0)
    rows = pd.DataFrame({"x": np.arange(1000) % 10, "noise": rng.integers(5, size=1000)})
    labels = np.where((rows.x >= 8) & (np.arange(1000) < 250), "rare", "common")
    probes = pd.DataFrame({"x": [2, 9], "noise": 2})

    def said(weights=None, **options):
        model = XCSClassifier(max_rules=12, random_state=0, **options)
        return model.fit(rows, labels, weights).predict(probes).tolist()

    assert said() == ["common", "common"]
    assert said(class_weight="balanced") == ["common", "rare"]
    assert said(np.where(rows.index < 250, 1, 0.01) * rng.uniform(1, 2, 1000)) == ["common", "rare"]
    even = learned(rows.assign(y=np.where(labels == "rare", "rare", "usual")), tmp_path)
    assert rule_list(even, 0).rules[0].predicted == "usual"
    found = rule_list(even)
    assert (found.weighs_classes_evenly, found.size) == (True, 1)
    assert found.score.balanced_accuracy > 0.85


def test_noise_in_many_columns_gets_no_rule():
    rng = np.random.default_rng(0)
    model = XCSClassifier(max_rules=12, problems=3000, random_state=0)
    model.fit(rng.normal(size=(600, 60)), rng.random(600) < 0.35)
    assert [rule["condition"] for rule in model.rules()] == ["otherwise"]
    assert not model.feature_importances_.any()


def test_many_classes_may_have_a_rule_each(tmp_path):
    frame = pd.DataFrame({"x": np.arange(800) % 20})
    found = rule_list(learned(frame.assign(y="c" + frame.x.astype(str)), tmp_path))
    assert (found.size, found.score.accuracy) == (19, 1)


def test_the_smallest_table_has_a_list(tmp_path):
    found = rule_list(learned(pd.DataFrame({"x": [1, 2], "y": ["a", "b"]}), tmp_path, test_share=0))
    assert (found.held_out, sum(rule.tested for rule in found.rules)) == (False, 2)
