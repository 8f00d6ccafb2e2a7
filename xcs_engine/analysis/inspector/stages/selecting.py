"""The stages that start the GA: whether it is due, and who the parents are."""

import numpy as np

from xcs_engine.analysis.inspector.stage import Stage, make_stage
from xcs_engine.analysis.inspector.stages import own
from xcs_engine.analysis.inspector.step import Step
from xcs_engine.analysis.inspector.worksheet import Worksheet
from xcs_engine.environments.wording import word_count, word_number
from xcs_engine.spec.plugins.hooks import Hook
from xcs_engine.state.events import Happening
from xcs_engine.state.population import Population


def tell_trigger(step: Step, niche: Population, stamped: Population | None) -> Stage:
    """`stamped` is the set with its new time stamps, or None if the GA did not run."""
    if not step.params.has_ga:
        text = "The genetic algorithm is off in this run, so no rules are bred."
        return make_stage(step, "waiting", "GA: off", text, rules=niche)
    row, clock = step.pick_in_set(niche), step.first(Happening.INPUT).clock
    sheet = step.sheet(niche, row, t=clock)
    sheet.total("Steps waited", "waited", "(t - time_stamp) * numerosity")
    sheet.total("Copies", "copies", "numerosity")
    note = "t counts the explore steps so far, and ts is when a rule last met the GA."
    sheet.let("Age of the set", "age", "waited / copies", note)
    sheet.check("Due?", "age > theta_ga")

    age, period = word_number(sheet.values["age"]), f"the GA period, {step.params.theta_ga:g}"
    text = f"On average, this set last met the genetic algorithm {age} explore steps ago. "
    if stamped is None:
        text += f"That is not over {period}, so the GA waits."
        return make_stage(step, "waiting", "GA: not due", text, sheet, niche, row=row)
    sheet.let("Time stamp", "time_stamp", "t")
    text += f"That is over {period}, so the GA runs."
    return make_stage(step, "trigger", "GA: due", text, sheet, stamped, row=row, before=niche)


def tell_selection(step: Step, niche: Population) -> Stage:
    title = "GA: selection"
    if operator := step.operator(Hook.SELECTION):
        text = own.introduce(operator, "picks each parent from this set")
        return make_stage(step, "selection", title, text, rules=niche)

    row = step.pick_in_set(niche)
    sheet = _work_chances(step, niche, row)
    if step.params.selection == "roulette":
        text = "On the roulette wheel, each rule's slice is as wide as its fitness."
    else:
        text = "A tournament is won by the entrant with the most fitness per copy. " + (
            "Each copy enters with chance τ, and a tournament that nobody enters is repeated."
            if step.params.tournament_form == "independent"
            else "A share τ of the copies enters, drawn at random."
        )
    chances = {"Chance": sheet.values["chance"]}
    return make_stage(step, "selection", title, text, sheet, niche, row=row, measures=chances)


def tell_parents(step: Step, niche: Population, parents: Population) -> Stage:
    title, roles = "GA: parents", ("Parent 1", "Parent 2")
    if operator := step.operator(Hook.SELECTION):
        text = f"The plugin's {operator} was called twice, and picked these. One rule may be both."
        return make_stage(step, "ga", title, text, rules=parents, roles=roles)

    row, places = step.pick(parents), (parents.id[:, None] == niche.id).argmax(axis=1)
    sheet = _work_chances(step, niche, places[row])
    text = (
        f"Two parents are drawn by {step.params.selection} from the set's "
        f"{word_count(len(niche), 'rule')}. The draws are independent, so one rule may be both."
    )
    chances = {"Chance": sheet.values["chance"][places]}
    return make_stage(
        step, "ga", title, text, sheet, parents, row=row, roles=roles, measures=chances
    )


def _work_chances(step: Step, niche: Population, row: int) -> Worksheet:
    sheet, label = step.sheet(niche, row), "Chance in each draw"
    if step.params.selection == "roulette":
        sheet.total("Fitness of the set", "weights", "fitness")
        sheet.let(label, "chance", "fitness / weights")
        return sheet

    sheet.let("Fitness per copy", "f", "fitness / numerosity")
    # Of two rules that are equally fit, the kernel lets the one that it meets first win.
    ranking = np.argsort(-sheet.values["f"], kind="stable")
    sheet.values["above"] = np.empty(len(niche), np.int64)
    sheet.values["above"][ranking] = niche.numerosity[ranking].cumsum() - niche.numerosity[ranking]
    note = "The copies that rank above it by f, and then its own."
    sheet.let("Its last rank", "last", "above + numerosity", note)
    sheet.total("Copies", "copies", "numerosity")
    note = "No copy above it enters, and one of its own does."
    if step.params.tournament_form == "independent":
        formula = "((1 - tau) ** above - (1 - tau) ** last) / (1 - (1 - tau) ** copies)"
    else:
        sheet.let("Entrants", "k", "max(floor(tau * copies), 1)")
        formula = "miss(above, copies, k) - miss(last, copies, k)"
        note += " C(n, k) counts the ways to choose k of n."
    sheet.let(label, "chance", formula, note)
    return sheet
