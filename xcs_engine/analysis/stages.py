"""The kernel's events of one step, told as stages with a sentence and the rules involved."""

from typing import Literal

import numpy as np
from pydantic import BaseModel, Field

from xcs_engine.analysis.rules import Rule, Rules
from xcs_engine.analysis.wording import word_action, word_count, word_number
from xcs_engine.events import Event, Happening
from xcs_engine.spec import RunSpec

MAX_LISTED_RULES = 500

Kind = Literal[
    "input",
    "match",
    "covering",
    "prediction",
    "action",
    "payoff",
    "update",
    "ga",
    "crossover",
    "mutation",
    "subsumption",
    "insertion",
    "deletion",
]


class Stage(BaseModel):
    kind: Kind
    title: str
    text: str
    total: int = Field(description="How many rules are involved. A vast set is listed in part.")
    rules: list[Rule]
    before: list[Rule] = Field(description="The same rules before this stage changed them.")
    roles: list[str] = Field(description="The part that each rule plays.")


class Narrator:
    def __init__(self, spec: RunSpec, explore: bool, is_first: bool, is_last: bool) -> None:
        self._spec, self._params, self._info = spec, spec.params, spec.environment.info()
        self._explore, self._is_first, self._is_last = explore, is_first, is_last
        self._latest: dict[Happening, Event] = {}
        self._stages: list[Stage] = []

    def tell(self, events: list[Event]) -> list[Stage]:
        for event in events:
            self._latest[event.happening] = event
            if tell := getattr(self, f"_{event.happening.name.lower()}", None):
                tell(event)
        return self._stages

    def _add(
        self, kind: Kind, title: str, text: str, event: Event, roles: tuple[str, ...] = ()
    ) -> Stage:
        rules = Rules(event.rules, self._spec)
        # Rules with roles come in the order of their roles.
        listed = rules if roles else rules.take(rules.most_numerous()[:MAX_LISTED_RULES])
        described = listed.describe()
        for rule in described:
            # The kernel counts an offspring only once it is in the population.
            rule.numerosity = max(rule.numerosity, 1)
        stage = Stage(
            kind=kind,
            title=title,
            text=text,
            total=len(rules),
            rules=described,
            before=[],
            roles=list(roles),
        )
        self._stages.append(stage)
        return stage

    def _input(self, event: Event) -> None:
        text = "The environment presents an input. " + (
            "This is an explore problem, from which XCS learns and breeds."
            if self._explore
            else "This is a test problem: XCS does its best, and the curves record the result."
        )
        self._add("input", "Input", text, event)

    def _match(self, event: Event) -> None:
        size, actions = len(event.rules), len(np.unique(event.rules.action))
        text = (
            f"The input is matched by {word_count(size, 'rule')}, offering {actions} of the "
            f"{self._info.actions} actions. These form the match set [M]."
        )
        self._add("match", "Match set", text if size else "No rule matches the input.", event)

    def _covering(self, event: Event) -> None:
        text = "[M] falls short, so covering makes up rules that match this input."
        stage = self._add("covering", "Covering", text, event, ("New",))
        self._join_with_previous(stage)

    def _deletion(self, event: Event) -> None:
        text = (
            f"The population is over N = {self._params.population_size:,}, so copies are deleted. "
            "Rules in crowded niches are the likeliest to be drawn."
        )
        role = "Removed" if event.rules.numerosity[0] == 1 else "Loses a copy"
        self._join_with_previous(self._add("deletion", "Deletion", text, event, (role,)))

    def _join_with_previous(self, stage: Stage) -> None:
        previous = self._stages[-2]
        if previous.title == stage.title:
            self._stages.pop()
            previous.total += stage.total
            previous.rules += stage.rules
            previous.roles += stage.roles

    def _prediction(self, event: Event) -> None:
        best = word_action(int(np.nanargmax(event.predictions)), self._info)
        text = (
            "Each action's payoff is predicted by the mean of its rules' predictions, weighted by "
            f"fitness. The highest is {word_number(event.value)}, for {best}."
        )
        self._add("prediction", "Prediction array", text, event)

    def _action(self, event: Event) -> None:
        chance = self._params.p_explore if self._explore else 0
        how = {0.0: "takes the best action", 1.0: "picks an action at random"}.get(
            chance, f"picks at random with chance {chance:g}, and otherwise the best"
        )
        text = (
            f"XCS {how}: {word_action(int(event.value), self._info)}. The action set [A] is the "
            f"{word_count(len(event.rules), 'rule')} in [M] with this action."
        )
        self._add("action", "Action set", text, event)

    def _payoff(self, event: Event) -> None:
        action = int(self._latest[Happening.ACTION].value)
        expected = word_number(event.predictions[action])
        text = f"The environment pays {word_number(event.value)}. "
        if self._is_last:
            text += f"XCS predicted {expected}, and the problem ends here."
        else:
            text += "The problem goes on, and [A] waits for the next step's predictions."
        if not self._explore and not self._params.update_on_exploit:
            text += " A test problem updates no rule."
        self._add("payoff", "Payoff", text, event)

    def _after_update(self, event: Event) -> None:
        paid, acted = self._latest[Happening.PAYOFF], self._latest[Happening.ACTION]
        is_this_step = self._is_first or (
            self._is_last
            and event.value == paid.value
            and np.isin(event.rules.id, acted.rules.id).all()
        )
        target = word_number(event.value)
        if is_this_step:
            title, aim = "Update of [A]", f"Each rule in [A] moves toward the payoff, {target}."
        else:
            best = word_number(self._latest[Happening.PREDICTION].value)
            title = "Update of the previous [A]"
            aim = (
                f"The previous step's rules move toward {target}: that step's payoff plus "
                f"γ = {self._params.gamma:g} times this step's best prediction, {best}."
            )
        text = f"{aim} Error follows the miss, and fitness goes to the rules with the least error."
        stage = self._add("update", title, text, event)
        before = Rules(self._latest[Happening.BEFORE_UPDATE].rules, self._spec)
        stage.before = before.take(before.most_numerous()[:MAX_LISTED_RULES]).describe()

    def _set_subsumption(self, event: Event) -> None:
        text = "The set's most general accurate rule absorbs the rules that it covers."
        roles = ("Subsumer", "Absorbed")
        self._join_with_previous(self._add("subsumption", "Set subsumption", text, event, roles))

    def _parents(self, event: Event) -> None:
        text = (
            f"This set last met the genetic algorithm over {self._params.theta_ga:g} steps "
            f"ago, on average. Two parents are chosen by {self._params.selection} from its "
            f"{word_count(len(self._latest[Happening.GA].rules), 'rule')}."
        )
        self._add("ga", "GA: parents", text, event, ("Parent 1", "Parent 2"))

    def _crossover(self, event: Event) -> None:
        kind = self._params.crossover.replace("_", "-")
        text = f"Copies of the parents swap parts of their conditions, by {kind} crossover."
        self._breed("crossover", text, " The swapped parts happen to be alike.", event)

    def _mutation(self, event: Event) -> None:
        text = f"Each input, and the action, may change with chance μ = {self._params.mu:g}."
        if self._stages[-1].kind != "crossover":
            text = f"The parents are copied without crossover. {text}"
        self._breed("mutation", text, " This time nothing does.", event)

    def _breed(self, kind: Kind, text: str, if_unchanged: str, event: Event) -> None:
        before = self._stages[-1].rules
        stage = self._add(kind, f"GA: {kind}", text, event, ("Offspring 1", "Offspring 2"))
        stage.before = before
        genes = {"condition", "intervals", "action"}
        if all(
            old.model_dump(include=genes) == new.model_dump(include=genes)
            for old, new in zip(before, stage.rules, strict=True)
        ):
            stage.text += if_unchanged

    def _subsumption(self, event: Event) -> None:
        text = (
            "An accurate, experienced rule already covers this offspring, so it gains a copy and "
            "the offspring is dropped."
        )
        self._add("subsumption", "GA: subsumption", text, event, ("Subsumer", "Offspring"))

    def _insertion(self, event: Event) -> None:
        text = "An offspring joins the population, or adds a copy to a rule that is the same."
        role = "New" if event.rules.numerosity[0] == 1 else "Gains a copy"
        self._join_with_previous(self._add("insertion", "GA: insertion", text, event, (role,)))
