import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine import naive
from tests.engine.making import (
    all_slots,
    assert_same_rules,
    assert_sound,
    populations,
    quick,
    rules_in_slot_order,
    run_with,
    usual_params,
)
from xcs_engine.kernel import update
from xcs_engine.kernel.numba_support.compiler import entry_point

update_set = entry_point(update.update_set)
update_match_set_sizes = entry_point(update.update_match_set_sizes)


@quick
@given(populations(), usual_params, st.floats(-500, 1500))
def test_update_equals_the_plain_one(case, params, payoff):
    run = run_with(case[0], **params)
    before = rules_in_slot_order(run)
    update_set(run._learner, all_slots(run)[::2].copy(), payoff, run._learner.situation)
    after = rules_in_slot_order(run)
    assert_same_rules(after[::2], naive.updated(before[::2], payoff, run.spec.params))
    assert after[1::2] == before[1::2]
    assert_sound(run)


@pytest.mark.parametrize("params", [{"nu": 1000}, {"accuracy": "exponential", "epsilon_0": 0.01}])
def test_a_set_whose_accuracies_all_underflow_still_favours_its_best(params):
    old = {"prediction": 0.0, "experience": 50, "fitness": 0.5}
    rules = [old | {"condition": "0", "error": 400.0}, old | {"condition": "#", "error": 500.0}]
    run = run_with(rules, **params)
    update_set(run._learner, all_slots(run), 0.0, run._learner.situation)
    assert run.population().fitness == pytest.approx([0.6, 0.4])


def test_match_set_sizes_move_toward_the_number_of_copies():
    rules = [
        {"condition": "0", "numerosity": 4, "experience": 0},
        {"condition": "#", "numerosity": 7, "experience": 30, "set_size": 6.0},
    ]
    run = run_with(rules)
    update_match_set_sizes(run._learner, all_slots(run))
    assert run.population().set_size == pytest.approx([11, 7])
    assert_sound(run)
