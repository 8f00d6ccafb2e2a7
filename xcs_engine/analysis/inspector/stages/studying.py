"""The stages of a supervised step: the vote, the correct set, and what each rule learns."""

from collections.abc import Sequence

import numpy as np

from xcs_engine.analysis.inspector.stage import Stage, make_stage
from xcs_engine.analysis.inspector.stages.own import tell_new_rule
from xcs_engine.analysis.inspector.step import Moment, Step
from xcs_engine.environments.wording import word_count
from xcs_engine.state.events import Happening
from xcs_engine.state.voting import STARTING_VOTE, votes_of


def tell_contrast(step: Step, moments: Sequence[Moment]) -> Stage:
    text = (
        "The row gets a rule of its own class. Each training row of another class that the rule "
        "would match is shut out by a bound halfway between the two."
    )
    return tell_new_rule(step, moments, "Contrast rule", text)


def tell_vote(step: Step, moment: Moment) -> Stage:
    rules, row, full = moment.rules, step.pick_in_set(moment.rules), step.info.payoff_range
    sheet = step.sheet(rules, row, R=full, classes=step.info.actions, start=STARTING_VOTE)
    odds = "numerosity * (R - error) / max(error, epsilon_0)"
    note = "Each copy casts its odds of being right. A rule that has seen no row casts none."
    sheet.let_either("Its vote", "v", rules.experience > 0, odds, "0", note)
    votes = votes_of(rules, full, step.params.epsilon_0)
    measures = {"Share of the votes": votes / (votes.sum() or 1)}
    text = "No rule of [M] has a vote yet."
    if votes.any():
        action = int(rules.action[row])
        note = f"The votes for {step.wording.action_name(action)}."
        sheet.given("Its class's votes", "own", votes[rules.action == action].sum(), note)
        sheet.total("All votes", "votes", "v")
        share = "R * (own + start) / (votes + classes * start)"
        sheet.let("Its class's part", "PA", share, "Each class starts with half a vote.")
        best = step.wording.action_name(int(np.argmax(moment.predictions)))
        text = f"A new row would get the class with the most votes, which here is {best}."
    return make_stage(step, "prediction", "Vote", text, sheet, rules, row=row, measures=measures)


def tell_correct_set(step: Step, moment: Moment) -> Stage:
    text = (
        f"The row's class is {step.wording.action_name(int(moment.value))}, so no action needs to "
        f"be tried. The correct set [C] is the {word_count(len(moment.rules), 'rule')} in [M] with "
        "this class."
    )
    matching = len(step.first(Happening.PREDICTION).rules)
    sheet = step.sheet(moment.rules, 0, right=len(moment.rules), matching=matching)
    sheet.let("Rules that are wrong", "wrong", "matching - right")
    return make_stage(step, "action", "Correct set", text, sheet, moment.rules)


def tell_scoring(step: Step, before: Moment, after: Moment) -> Stage:
    rules, row, full = before.rules, step.pick_in_set(before.rules), step.info.payoff_range
    is_right = rules.action == before.value
    deck = step.run.spec.environment.dealer(step.run.data)(np.random.default_rng(0), 2)
    assert deck.pass_lengths is not None
    age = after.clock - after.rules.columns()["first_seen"]
    sheet = step.sheet(rules, row, R=full, age=age, length=deck.pass_lengths[rules.action])

    note = "The full payoff R if the rule names the row's class, and else 0."
    sheet.given("Target", "P", full * is_right, note)
    sheet.let("Experience", "experience", "experience + 1")
    note = "The plain average, so p / R is the rule's precision."
    sheet.let("Prediction", "prediction", "prediction + (P - prediction) / experience", note)
    note = "Its age in problems, over the length of one pass through the rows."
    sheet.let("Passes that it has seen", "passes", "max(age / length, 1)", note)
    note = "A row that comes round again is no new evidence."
    sheet.let("Different rows seen", "n", "max(experience / passes, 1)", note)
    sheet.let("Those that it got right", "k", "n * prediction / R")
    spread = "caution * (k * (n - k) / n + caution ** 2 / 4) ** (1 / 2)"
    note = "The lower end of the score interval, z standard errors down."
    bound = f"(k + caution ** 2 / 2 - {spread}) / (n + caution ** 2)"
    sheet.let("Precision to count on", "q", bound, note)
    sheet.let("Error", "error", "R * (1 - q)")
    note = "A wrong rule loses some. The right ones share theirs out next."
    sheet.let_either("Fitness", "fitness", is_right, "fitness", "(1 - beta) * fitness", note)
    text = "Each rule in [M] counts whether it was right, and its error follows from that record."
    return make_stage(
        step, "update", "Update of [M]", text, sheet, after.rules, row=row, before=rules
    )
