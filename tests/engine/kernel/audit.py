"""Follows a real run through its trace, and checks each happening against the plain steps."""

from collections import Counter

import pytest

from tests.engine import naive
from tests.engine.making import assert_same_rules
from xcs_engine.encoding import GRID_STEPS, unpack_bits, unpack_intervals, unpack_ternary


def ids(rules):
    return [rule["id"] for rule in rules]


class Audit:
    """An observer. Each method is named after the happening that it checks.

    `has_ended(payoff)` says whether the step just taken ended its problem, not by a time-out.
    """

    def __init__(self, run, has_ended):
        self.run, self.params, self.has_ended = run, run.spec.params, has_ended
        self.is_real = run.info.conditions == "interval"
        self.seen = Counter()
        self.clock = 0
        self.owed = []  # (ids, target, input) of each update that this step must make
        self.due = None  # the set in which the GA must run next
        self.step = None
        self.explore = False

    def __call__(self, event):
        name = event.happening.name.lower()
        self.event, self.value = event, event.value
        self.seen[name] += 1
        getattr(self, name)(self._plain(event.rules))

    def _plain(self, population):
        """With exact intervals, which a task's own wording rounds."""
        conditions = (
            unpack_intervals(population.conditions).tolist()
            if self.is_real
            else unpack_ternary(population.conditions, self.run.info.input_length)
        )
        columns = {name: values.tolist() for name, values in population.columns().items()}
        columns["condition"] = conditions
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    @property
    def population(self):
        return self._plain(self.run.population())

    @property
    def learns(self):
        return self.explore or self.params.update_on_exploit

    def _alive(self, wanted):
        return [rule for rule in self.population if rule["id"] in wanted]

    def _close_step(self):
        assert not any(self._alive(owed[0]) for owed in self.owed), "an update was skipped"
        assert self.due is None, "the GA was skipped"
        assert sum(rule["numerosity"] for rule in self.population) <= self.params.population_size
        self.owed = []

    def problem(self, _):
        self._close_step()
        self.clock += self.explore
        self.explore, self.step = bool(self.value), None

    def input(self, _):
        if self.step:
            self._close_step()
            self.clock += self.explore
        self.previous, self.step = self.step, {}
        words = self.event.situation
        self.step["input"] = (
            (words / GRID_STEPS).tolist()
            if self.is_real
            else "".join(map(str, unpack_bits(words, self.run.info.input_length)))
        )

    def match(self, rules):
        assert rules == naive.match_set(self.population, self.step["input"])
        self.step["covers"] = self._lacks(rules) or (
            self.params.covering == "low_prediction"
            and sum(rule["prediction"] * rule["numerosity"] for rule in rules)
            <= self.params.phi * naive.population_mean(self.population, "prediction")
        )
        self.step["covered"] = False

    def _lacks(self, match_set):
        needed = self.run.info.actions if self.params.covering == "missing_actions" else 1
        return len({rule["action"] for rule in match_set}) < needed

    def covering(self, rules):
        (rule,) = rules
        self.step["covered"] = True
        assert naive.matches(rule["condition"], self.step["input"])
        if self.params.covering != "low_prediction":
            rivals = naive.match_set(self.population, self.step["input"])
            assert [rival for rival in rivals if rival["action"] == rule["action"]] == rules
            new = {"error": 0, "fitness": 0.01, "numerosity": 1, "experience": 0, "set_size": 1}
            new |= {"prediction": self.params.initial_prediction, "time_stamp": self.clock}
            assert_same_rules(rules, [new])

    def deletion(self, _):
        assert sum(rule["numerosity"] for rule in self.population) > self.params.population_size

    def prediction(self, rules):
        assert self.step["covered"] == self.step["covers"]
        assert rules == naive.match_set(self.population, self.step["input"])
        assert not self._lacks(rules)
        array = naive.prediction_array(rules, self.run.info.actions)
        assert self.event.predictions == pytest.approx(array, nan_ok=True, abs=1e-9)
        self.step |= {"match_set": rules, "best": max(p for p in array if p == p), "array": array}

    def action(self, rules):
        action = int(self.value)
        assert rules
        assert ids(rules) == ids(r for r in self.step["match_set"] if r["action"] == action)
        if not self.explore or self.params.p_explore == 0:
            assert self.step["array"][action] == pytest.approx(self.step["best"])
        self.step["action_set"] = ids(rules)

    def payoff(self, _):
        step, previous = self.step, self.previous
        step["payoff"] = self.value
        if self.learns and previous:
            target = previous["payoff"] + self.params.gamma * step["best"]
            self.owed.append((previous["action_set"], target, previous["input"]))
        if self.learns and self.has_ended(self.value):
            self.owed.append((step["action_set"], self.value, step["input"]))

    def before_update(self, rules):
        assert self.due is None, "the GA was skipped"
        wanted, target, self.niche_input = self.owed.pop(0)
        if not self._alive(wanted):
            wanted, target, self.niche_input = self.owed.pop(0)
        assert rules == self._alive(wanted)
        assert self.value == pytest.approx(target)
        self.expected = naive.updated(rules, self.value, self.params)

    def after_update(self, rules):
        assert_same_rules(rules, self.expected)
        if self.params.action_set_subsumption:
            left = naive.after_set_subsumption(rules, self.params)
            rules = [
                rule | {"numerosity": left[rule["id"]]} for rule in rules if rule["id"] in left
            ]
        here = self.explore and self.params.ga_site == "action_set"
        if here and naive.ga_is_due(rules, self.clock, self.params):
            self.due = rules

    def set_subsumption(self, rules):
        assert self.params.action_set_subsumption
        assert naive.subsumes(*rules, self.params)

    def ga(self, rules):
        if self.params.ga_site == "match_set":
            assert self.explore
            assert naive.ga_is_due(rules, self.clock, self.params)
            assert rules == self._alive(ids(self.step["match_set"]))
            self.niche_input = self.step["input"]
        else:
            assert rules == self.due
        self.due, self.niche = None, ids(rules)

    def parents(self, rules):
        assert set(ids(rules)) <= set(self.niche)
        assert {rule["time_stamp"] for rule in self._alive(self.niche)} == {self.clock}
        self.couple, self.crossed = rules, False

    def crossover(self, rules):
        self.crossed = True
        for place in range(self.run.info.input_length):
            symbols = [sorted(r["condition"][place] for r in two) for two in (rules, self.couple)]
            assert symbols[0] == symbols[1]

    def mutation(self, rules):
        estimates = [
            naive.offspring_estimates(*couple, self.crossed, self.population, self.params)
            for couple in (self.couple, self.couple[::-1])
        ]
        assert_same_rules(rules, [each | {"time_stamp": self.clock} for each in estimates])
        if self.params.mutation == "niche":
            assert naive.match_set(rules, self.niche_input) == rules
        self.unplaced = rules

    def _subsumers_of(self, child):
        """Those who have first claim on the offspring."""
        groups = {
            "off": [],
            "parents": [ids(self.couple)],
            "action_set": [ids(self.couple), self.niche],
        }
        for group in groups[self.params.ga_subsumption]:
            if able := [r for r in self._alive(group) if naive.subsumes(r, child, self.params)]:
                return ids(able)
        return []

    def subsumption(self, rules):
        assert rules[1] == self.unplaced.pop(0)
        assert rules[0]["id"] in self._subsumers_of(rules[1])

    def insertion(self, rules):
        (rule,), child = rules, self.unplaced.pop(0)
        assert not self._subsumers_of(child)
        assert (rule["condition"], rule["action"]) == (child["condition"], child["action"])
        assert (rule["id"] == child["id"]) == (rule["numerosity"] == 1)
