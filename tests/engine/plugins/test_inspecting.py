"""The step inspector names a user's operator, and shows no formula that did not run."""

import pytest

from tests.engine.analysis.test_working import check_new_values, results
from tests.engine.plugins.running import BITS, REALS, WOODS, started
from xcs_engine import analysis, plugins

CROWDED = {"population_size": 40, "theta_ga": 6}


def stages(kind, environment=BITS, warm=30, **params):
    """Every such stage in the first steps of some problems, with its trace."""
    run, found = started(environment, **CROWDED | params), []
    run.advance(warm)
    for _ in range(15):
        trace = analysis.trace(run)
        found += [(stage, trace) for stage in trace.stages if stage.kind == kind]
        run.advance(1)
    assert found
    return found


def test_selection():
    @plugins.selection("oldest", compile=False)
    def oldest(niche, rng):
        """The first to be born."""
        return min(range(len(niche)), key=lambda i: niche[i].id)

    for stage, trace in stages("selection", selection="oldest"):
        parents = next(each for each in trace.stages if each.kind == "ga")
        assert "selection 'oldest'" in stage.text
        assert "The first to be born." in stage.text
        assert "'oldest'" in parents.text
        assert not any([stage.working, stage.measures, parents.working, parents.measures])
        assert {rule.id for rule in parents.rules} == {min(rule.id for rule in stage.rules)}


@pytest.mark.parametrize("environment", [BITS, REALS])
def test_crossover_and_mutation(environment):
    @plugins.crossover("turn", compile=False)
    def turn(first, second, rng):
        first.action, second.action = 1 - first.action, 1 - second.action

    @plugins.mutation("age", rule_values={"own_age": 0}, compile=False)
    def age(child, situation, rng):
        child.own_age += 1
        child.error = 123

    for stage, trace in stages("mutation", environment, crossover="turn", mutation="age", chi=1):
        by_kind = {each.kind: each for each in trace.stages}
        crossed, born = by_kind["crossover"], by_kind["offspring"]
        assert "crossover 'turn'" in crossed.text
        assert list(results(crossed)) == ["chance", "Changed this time"]
        was = crossed.before[crossed.worked].action
        assert crossed.working[-1].formula == f"a: {was} → {1 - was}"

        assert "mutation 'age'" in stage.text
        assert "μ" not in stage.text
        (line,) = stage.working
        was = stage.before[stage.worked].extras["own_age"]
        assert line.formula.endswith(f"own age: {was:g} → {was + 1:g}")
        assert results(born)["error"] == 123
        check_new_values(born)


def test_covering():
    @plugins.covering("exact", compile=False)
    def exact(rule, situation, rng):
        rule.prediction = 77
        for i in range(len(situation)):
            rule.condition[i] = situation[i]

    for stage, trace in stages("covering", warm=0, covering_rule="exact"):
        assert "'exact'" in stage.text
        assert stage.rules[stage.worked].condition == trace.input
        assert "ignored" not in results(stage)
        assert results(stage)["prediction"] == 77
        check_new_values(stage)


def test_accuracy():
    @plugins.accuracy("even", compile=False)
    def even(rule):
        return 1.0

    for stage, _ in stages("update", accuracy="even"):
        copies = [rule.numerosity for rule in stage.rules]
        assert "accuracy 'even'" in stage.text
        assert "accuracy" not in results(stage)
        assert stage.measures["Accuracy share"] == pytest.approx([n / sum(copies) for n in copies])
        check_new_values(stage)


def test_deletion_vote():
    @plugins.deletion_vote("even", compile=False)
    def even(rule, mean_fitness):
        return 1.0

    for stage, _ in stages("deletion", deletion_vote="even"):
        assert "deletion vote 'even'" in stage.text
        assert (list(results(stage)), stage.measures) == (["Too many?", "numerosity"], {})
        check_new_values(stage)


def test_the_choice_of_action_is_a_plugins_only_while_exploring():
    @plugins.action_choice("one", compile=False)
    def one(predictions, rng):
        return 1

    for stage, _ in stages("action", action_choice="one"):
        assert "action choice 'one' picks answering 1" in stage.text
        assert "chance" not in results(stage)
    tested = analysis.trace(started(action_choice="one"), step=1).stages
    assert "takes the best" in next(stage.text for stage in tested if stage.kind == "action")


@pytest.mark.parametrize(("environment", "size"), [(BITS, 20), (WOODS, 200)])
def test_a_rule_added_after_an_update(environment, size):
    @plugins.after_update("twin", compile=False)
    def twin(action_set, situation, rng):
        action_set[0].copy().insert()

    run = started(environment, after_update="twin", population_size=size, theta_ga=1e9)
    run.advance(30)
    for _ in range(10):
        # A walk's first update comes on its second step, unless it ends before.
        step = int(analysis.trace(run).steps[1].explore)
        told = analysis.trace(run, step=step).stages
        at = [stage.kind for stage in told].index("addition")
        update, added, deleted, *later = told[at - 1 :]
        assert (update.kind, deleted.kind) == ("update", "deletion")
        assert "'twin'" in added.text
        assert added.roles == ["Gains a copy"]
        check_new_values(added)

        # The GA then looks at the set as those two have left it.
        copies = {rule.id: rule.numerosity for rule in update.rules + added.rules + deleted.rules}
        niche = {rule.id: copies[rule.id] for rule in update.rules if copies[rule.id]}
        assert {rule.id: rule.numerosity for rule in later[0].rules} == niche
        run.advance(1)
