from hypothesis import given

from tests.engine import naive
from tests.engine.making import (
    all_slots,
    assert_sound,
    populations,
    quick,
    rules_in_slot_order,
    run_with,
    usual_params,
)
from xcs_engine.kernel.ga import subsumption
from xcs_engine.kernel.numba_support.compiler import entry_point

subsumes = entry_point(subsumption.subsumes)
subsume_within = entry_point(subsumption.subsume_within)


@quick
@given(populations(), usual_params)
def test_who_subsumes_whom(case, params):
    run = run_with(case[0], **params)
    rules = rules_in_slot_order(run)
    for general in rules:
        for specific in rules:
            expected = naive.subsumes(general, specific, run.spec.params)
            assert subsumes(run._learner, general["id"], specific["id"]) == expected


def test_a_subsumer_needs_more_experience_than_the_threshold_and_less_error():
    edges = [(21, 9.9), (20, 9.9), (21, 10.0)]
    for (experience, error), expected in zip(edges, [True, False, False], strict=True):
        general = {"condition": "#", "experience": experience, "error": error}
        assert subsumes(run_with([general, {"condition": "1"}])._learner, 0, 1) == expected


@quick
@given(populations(), usual_params)
def test_action_set_subsumption_equals_the_plain_one(case, params):
    run = run_with(case[0], **params)
    expected = naive.after_set_subsumption(rules_in_slot_order(run), run.spec.params)
    subsume_within(run._learner, all_slots(run))
    assert {rule["id"]: rule["numerosity"] for rule in run.rules()} == expected
    assert_sound(run)
