"""Each rule's kind, against the definitions applied to every input."""

from itertools import product
from typing import ClassVar

import pytest
from pydantic import ValidationError

from xcs_engine import Run, analysis
from xcs_engine.analysis.classifying.kinds import kinds_of
from xcs_engine.encoding import unpack_bits
from xcs_engine.environments.boolean.multiplexer import Multiplexer


class Unsolved(Multiplexer):
    is_listed: ClassVar[bool] = False

    def optimal_conditions(self):
        return None


def brute_force(run, rules):
    environment = run.spec.environment
    deck = environment.true_payoffs(run.spec.params.gamma, 2**20)
    bits, optimum = (
        unpack_bits(deck.inputs, run.info.input_length),
        environment.optimal_conditions(),
    )

    def payoffs(condition, action):
        fixed = [place for place, symbol in enumerate(condition) if symbol != "#"]
        matched = (bits[:, fixed] == [int(condition[place]) for place in fixed]).all(axis=1)
        return set(deck.payoffs[matched, action].round(6).tolist())

    def kind(condition, action):
        paid = payoffs(condition, action)
        wider = {f"{condition[:at]}#{condition[at + 1 :]}" for at in range(len(condition))}
        if len(paid) > 1:
            return "overgeneral"
        if not paid or any(len(payoffs(each, action)) == 1 for each in wider - {condition}):
            return "overspecific"
        if optimum is None:
            return "maximal"
        return "optimal" if condition in optimum else "overlapping"

    return {rule["id"]: kind(rule["condition"], rule["action"]) for rule in rules}


def searched(run):
    return {
        rule.id: kind
        for kind in kinds_of(run.spec.environment)
        for rule in analysis.search(run, f"kind={kind}").rules
    }


def holding(environment, conditions):
    spec = {"environment": environment, "params": {"population_size": 5000}}
    lines = [f"[{condition}],{action}" for condition in conditions for action in (0, 1)]
    file = "\n".join(["condition,action", *lines]).encode()
    return Run.from_population(*analysis.read_population(file, Run(spec).spec.model_dump_json()))


@pytest.mark.parametrize(
    "environment",
    [
        {"kind": "multiplexer", "bits": 6, "noise_sd": 900},
        {"kind": "multiplexer", "bits": 6, "payoff": "layered"},
        {"kind": "carry", "operand_bits": 3},
        {"kind": "majority_on", "bits": 6},
        {"kind": "hidden_parity", "bits": 6, "relevant": 3},
        {"kind": "count_ones", "bits": 6, "relevant": 4},
        {"kind": "count_ones", "bits": 6, "relevant": 3, "payoff": "layered"},
    ],
    ids=lambda environment: "-".join(map(str, environment.values())),
)
def test_every_possible_rule_gets_its_kind(environment):
    run = holding(environment, map("".join, product("01#", repeat=6)))
    assert searched(run) == brute_force(run, run.rules())


def test_evolved_rules_get_their_kinds_in_the_woods_and_without_a_known_optimum(woods, mux):
    unsolved = Run({"environment": Unsolved(bits=6), "seed": 1})
    unsolved.advance(2000)
    for run in (woods, mux, unsolved):
        found = searched(run)
        assert found == brute_force(run, run.rules())
        assert set(found.values()) == set(kinds_of(run.spec.environment))


def test_kinds_are_exact_where_inputs_are_too_many_to_list():
    def condition(address, data):
        return address + "".join(data.get(place, "#") for place in range(64))

    expected = {
        condition("111111", {63: "1"}): "optimal",
        condition("#11111", {31: "0", 63: "0"}): "overlapping",
        condition("#11111", {31: "0", 63: "0", 40: "1"}): "overspecific",
        condition("#11111", {31: "0", 63: "1"}): "overgeneral",
        # Only one input in 2^69 pays otherwise.
        condition("######", dict.fromkeys(range(63), "1")): "overgeneral",
        condition("######", dict.fromkeys(range(64), "1")): "overlapping",
    }
    run = holding({"kind": "multiplexer", "bits": 70}, expected)
    found = searched(run)
    assert {rule["condition"]: found[rule["id"]] for rule in run.rules()} == expected


def test_the_curve_counts_what_the_run_held_and_a_fork_needs_its_start():
    run = Run({"environment": {"kind": "multiplexer", "bits": 6}, "seed": 1})
    run.advance(500)
    halfway, start = analysis.count_kinds(run), run.fork({"params": {"mu": 0}})
    assert sum(halfway.rules.values()) == len(run.rules())
    assert sum(halfway.copies.values()) == run.population().numerosity.sum()
    run.advance(500)
    curve = analysis.kind_curve(run, points=2)
    assert curve.problems == [0, 500, 1000]
    assert {kind: counts[1] for kind, counts in curve.copies.items()} == halfway.copies
    assert [list(band.y) for band in curve.figure().data] == list(curve.rules.values())

    fork = start.fork()
    fork.advance(500)
    assert analysis.kind_curve(fork, 2, since=start).problems == [500, 750, 1000]
    with pytest.raises(ValidationError, match="forked"):
        analysis.kind_curve(fork, 2)


def test_what_cannot_be_told_is_refused(reals, woods):
    remembering = Run({"environment": {"kind": "woods", "map": "woods101"}})
    assert kinds_of(remembering.spec.environment) == {}
    for run in (reals, remembering, Run({"environment": Unsolved(bits=20)})):
        with pytest.raises(ValidationError, match="true payoffs are known"):
            analysis.count_kinds(run)
    with pytest.raises(ValidationError, match="maximal, overspecific, overgeneral"):
        analysis.search(woods, "kind=optimal")
