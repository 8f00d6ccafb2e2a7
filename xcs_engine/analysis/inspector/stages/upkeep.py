"""The stages that change who is in the population: subsumption, insertion and deletion."""

from collections.abc import Sequence

import numpy as np

from xcs_engine.analysis.conditions import conditions_of
from xcs_engine.analysis.inspector.stage import Stage, make_stage, rules_in, with_copies
from xcs_engine.analysis.inspector.stages import own
from xcs_engine.analysis.inspector.stages.breeding import Family
from xcs_engine.analysis.inspector.step import Moment, Step
from xcs_engine.analysis.inspector.votes import work_vote
from xcs_engine.analysis.inspector.worksheet import Worksheet
from xcs_engine.spec.plugins.hooks import Hook
from xcs_engine.state.events import Happening
from xcs_engine.state.population import Population


def absorb(moments: Sequence[Moment]) -> tuple[Population, Population]:
    """Pairs of a subsumer and the rule that it absorbs, before and after."""
    before = rules_in(moments)
    # The kernel counts an offspring only once it is in the population.
    before = with_copies(before, before.numerosity == 0)
    absorbed = before.numerosity[1::2]
    return before, with_copies(before, np.column_stack([absorbed, -absorbed]).ravel())


def tell_subsumption(step: Step, moments: Sequence[Moment]) -> Stage:
    before, after = absorb(moments)
    row = step.pick(before)
    general, specific = row - row % 2, row - row % 2 + 1
    sheet = step.sheet(before, general)
    _work_subsumes(step, sheet, before.take([general]), before.take([specific]))
    sheet.values["numerosity_other"] = before.numerosity[specific]
    sheet.let("Subsumer's numerosity", "numerosity", "numerosity + numerosity_other")
    if moments[0].happening == Happening.SET_SUBSUMPTION:
        title, role = "Set subsumption", "Absorbed"
        text = "The set's most general accurate rule absorbs the rules that it covers."
    else:
        title, role = "GA: subsumption", "Offspring"
        text = (
            "An accurate, experienced rule already covers this offspring, so it gains a copy and "
            "the offspring is dropped."
        )
    roles = ("Subsumer", role) * len(moments)
    return make_stage(
        step, "subsumption", title, text, sheet, after, row=row, before=before, roles=roles
    )


def _work_subsumes(step: Step, sheet: Worksheet, general: Population, other: Population) -> None:
    """Write each test that a subsumer must pass. The sheet is about the would-be subsumer."""
    sheet.values["action_other"] = other.action[0]
    sheet.check("Same action?", "action == action_other")
    sheet.check("Experienced?", "experience > theta_sub")
    sheet.check("Accurate?", "error < epsilon_0")
    conditions, pair = conditions_of(step.info), (general.conditions, other.conditions)
    is_wider = bool(conditions.covers(*pair)[0] and not conditions.covers(*pair[::-1])[0])
    note = "It matches every input that the other does, and more."
    sheet.state("More general?", "c ⊃ c_other", is_wider, note)


def tell_insertion(step: Step, family: Family, moments: Sequence[Moment]) -> Stage:
    assert family.offspring
    rules, parents = rules_in(moments), family.parents.rules
    children = family.settled + np.arange(len(moments))
    offspring, before = family.offspring.take(children), with_copies(rules, -1)
    row = step.pick(rules, offspring, parents.take(children))
    sheet = step.sheet(before, row)
    for parent in range(0 if step.params.ga_subsumption == "off" else len(set(parents.id))):
        trial = step.sheet(parents, parent)
        _work_subsumes(step, trial, parents.take([parent]), offspring.take([row]))
        failed = next(line for line in trial.lines if not line.result)
        note = f"A subsumer must pass four tests. This one fails: {failed.label}"
        label = f"Subsumed by parent {parent + 1}?"
        sheet.lines.append(failed.model_copy(update={"label": label, "note": note}))
    note = "The rule that is there keeps its own estimates." if before.numerosity[row] else ""
    sheet.let("Numerosity", "numerosity", "numerosity + 1", note)

    text = "An offspring joins the population, or adds a copy to a rule that is the same."
    if step.params.ga_subsumption == "action_set":
        text += " No rule of the set can subsume it."
    roles = own.roles_on_joining(before)
    return make_stage(
        step, "insertion", "GA: insertion", text, sheet, rules, row=row, before=before, roles=roles
    )


def tell_deletion(step: Step, moments: Sequence[Moment]) -> Stage:
    before = rules_in(moments)
    after, row = with_copies(before, -1), step.pick(before)
    # Each draw sees the population that the one before it left.
    totals = {name: np.array([m.totals[name] for m in moments]) for name in moments[0].totals}
    sheet = step.sheet(before, row, **totals)
    sheet.check("Too many?", "copies > population_size")
    text = f"The population is over N = {step.params.population_size:,}, so copies are deleted. "
    measures = {}
    if operator := step.operator(Hook.DELETION_VOTE):
        text += own.introduce(operator, "gives each rule its weight in the draw")
    else:
        text += "Rules in crowded niches are the likeliest to be drawn."
        work_vote(sheet, step.params)
        note = "Its share of the votes of the whole population."
        sheet.let("Chance of being drawn", "chance", "vote / votes", note)
        measures["Chance"] = sheet.values["chance"]
    sheet.let("Numerosity", "numerosity", "numerosity - 1")
    roles = ["Loses a copy" if copies else "Removed" for copies in after.numerosity]
    return make_stage(
        step,
        "deletion",
        "Deletion",
        text,
        sheet,
        after,
        row=row,
        before=before,
        roles=roles,
        measures=measures,
    )
