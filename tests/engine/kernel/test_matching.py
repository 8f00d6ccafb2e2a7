import random

import pytest
from hypothesis import given

from tests.engine import naive
from tests.engine.making import populations, quick, rules_in_slot_order, run_with
from xcs_engine import Run


@quick
@given(populations())
def test_match_set_and_prediction_array_equal_the_plain_ones(case):
    rules, situation = case
    run = run_with(rules)
    expected = naive.match_set(rules_in_slot_order(run), situation)
    assert run.matching(situation).id.tolist() == [rule["id"] for rule in expected]
    assert run.predict([situation])[0] == pytest.approx(
        naive.prediction_array(expected, 2), nan_ok=True, abs=1e-9
    )


@pytest.mark.parametrize("hashes", [2, 8, 40])
def test_matching_spans_many_blocks_of_slots_whether_sparse_or_dense(hashes):
    rng = random.Random(1)
    conditions = {"".join(rng.choices("01#", [1, 1, hashes], k=40)) for _ in range(1700)}
    run = run_with([{"condition": condition} for condition in sorted(conditions)])
    rules = rules_in_slot_order(run)
    for rule in rules[::100]:
        situation = "".join(rng.choice("01") if s == "#" else s for s in rule["condition"])
        expected = [match["id"] for match in naive.match_set(rules, situation)]
        assert run.matching(situation).id.tolist() == expected


@pytest.mark.parametrize(
    ("task", "actions"),
    [({"map": "woods2"}, 8), ({"map": "woods101", "memory": "register", "memory_size": 1}, 16)],
)
def test_the_prediction_array_is_the_plain_one_within_a_register_and_beyond(task, actions):
    run = Run({"environment": {"kind": "woods"} | task, "seed": 1})
    run.advance(100)
    assert run.info.actions == actions
    rules = rules_in_slot_order(run)
    for rule in rules[::20]:
        situation = rule["condition"].replace("#", "0")
        expected = naive.prediction_array(naive.match_set(rules, situation), actions)
        assert run.predict([situation])[0] == pytest.approx(expected, nan_ok=True, abs=1e-9)


def test_the_index_follows_a_population_that_turns_over():
    run = Run({"environment": {"kind": "multiplexer", "bits": 37}, "seed": 1})
    rng = random.Random(2)
    for _ in range(4):
        run.advance(15_000)
        rules = rules_in_slot_order(run)
        for _ in range(5):
            situation = "".join(rng.choices("01", k=37))
            expected = [rule["id"] for rule in naive.match_set(rules, situation)]
            assert run.matching(situation).id.tolist() == expected


@pytest.mark.parametrize(
    "inputs", [["0101"], ["01012"], [[0, 1, 2, 0, 1]], "01010", ["01010", "1"]]
)
def test_bad_inputs_are_refused(inputs):
    with pytest.raises(ValueError, match="should be 5 bits"):
        run_with([{"condition": "#####"}]).predict(inputs)
