"""The inspector's worked examples, held against what the kernel does under every option."""

import random
import re
from collections import Counter

import gymnasium
import numpy as np
import pytest

from tests.engine import naive
from tests.engine.analysis.calculator import calculate
from tests.engine.tasks import orchard_table
from xcs_engine import Params, Run, analysis
from xcs_engine.analysis.inspector.linear.evaluating import SPELT_WEIGHTS
from xcs_engine.gym import from_gymnasium
from xcs_engine.kernel.state.options import CHOICES
from xcs_engine.spec.rule_columns import RULE_COLUMNS
from xcs_engine.state.formulas import Formulas

MUX = {"kind": "multiplexer", "bits": 6}
REALS = {"kind": "checkerboard", "divisions": 2}
WOODS = {"kind": "woods", "map": "woods1", "max_steps": 4}
CAR = {"kind": "gymnasium", "id": "MountainCar-v0", "max_steps": 4}
TABLE = orchard_table()
CROWDED = {"population_size": 40, "theta_ga": 6, "theta_sub": 3, "theta_del": 3, "delta": 0.8}
SURFACE = {"kind": "function", "function": "friedman"}
LINEAR = {"prediction": "linear"}
TOURNAMENT = {"selection": "tournament"}
CASES = [
    (MUX, {}),
    (MUX, {"mam": False, "gradient": True, "update_order": "prediction_first", "p_explore": 0.5}),
    (MUX, {"accuracy": "exponential", "generality_bonus": 2, "crossover": "one_point"}),
    (MUX, {"nu": 1000, "offspring_values": "crossover", "chi": 0.5, "mutation": "free"}),
    (MUX, {"accuracy": "exponential", "epsilon_0": 0.1, "p_hash": 0.9, "crossover": "uniform"}),
    (
        MUX,
        TOURNAMENT
        | {"mutation": "informed", "ga_subsumption": "action_set", "offspring_error_factor": 0.25},
    ),
    (MUX, TOURNAMENT | {"tournament_form": "fixed_size", "deletion_vote": "size", "nu": 2.5}),
    (MUX, {"covering": "low_prediction", "phi": 1, "offspring_values": "population"}),
    (MUX, {"covering": "empty", "ga_subsumption": "off", "condense_from": 100}),
    (MUX, {"ga_site": "match_set", "set_size_from": "match_set", "action_set_subsumption": True}),
    (REALS, {"action_set_subsumption": True, "generality_bonus": 1}),
    (REALS, {"mutation": "free", "mu": 0.3, "initial_prediction": -20}),
    (REALS, {"mutation": "self_adaptive"}),
    (SURFACE, LINEAR | {"drift": 0.01, "initial_gain": 1}),
    (REALS, LINEAR | {"update_order": "prediction_first", "offspring_values": "crossover"}),
    (TABLE, LINEAR | {"ga_site": "match_set", "chi": 0.5}),
    (WOODS, {"update_on_exploit": True, "gradient": True, "action_set_subsumption": True}),
    (WOODS, {"ga_site": "match_set", "set_size_from": "match_set", "covering": "empty"}),
    (CAR, LINEAR | {"update_on_exploit": True, "drift": 0.01}),
    (TABLE, {"supervised": True, "covering_rule": "guided", "mutation": "guided", "nu": 8}),
    (TABLE, {"supervised": True, "p_contrast": 0.3}),
]
NOT_YET_IN_THE_POPULATION = ("crossover", "mutation", "offspring")


def results(stage):
    return {line.name or line.label: line.result for line in stage.working}


def columns(rule):
    return {name: getattr(rule, name) for name in RULE_COLUMNS}


def check_arithmetic(line):
    if line.result is None or re.search(r"_|input", line.values) or not line.values:
        return
    if isinstance(line.result, bool):
        assert calculate(line.values) == line.result, line
    else:
        assert calculate(line.values) == pytest.approx(line.result, rel=2e-3, abs=1e-4), line
        assert calculate(line.answer) == pytest.approx(line.result, rel=1e-3), line


def check_new_values(stage):
    """Each value of the worked rule that changes must be worked out, to what the kernel got."""
    row = stage.worked - stage.worked % 2 * (stage.kind == "subsumption")
    now, worked = columns(stage.rules[row]), results(stage)
    for name in worked.keys() & now.keys():
        assert worked[name] == pytest.approx(now[name], rel=1e-9, abs=1e-29), (stage.title, name)
    if stage.before and stage.kind not in NOT_YET_IN_THE_POPULATION:
        before = columns(stage.before[row])
        assert {name for name in now if now[name] != before[name]} <= worked.keys()


def check_weights(stage, formulas):
    """A line that is made or refitted must be worked out, to the weights that the kernel got."""
    rule, worked = stage.rules[stage.worked], results(stage)
    is_new = stage.kind == "covering" and rule.numerosity == 1
    if rule.formula and (is_new or stage.kind in ("update", "offspring")):
        weights = formulas.weights(np.array([[*rule.coefficients.values()]]))[0]
        for number, weight in enumerate(weights[: 1 if is_new else SPELT_WEIGHTS]):
            assert worked[f"w_{number}"] == pytest.approx(weight, rel=1e-7, abs=1e-9)


def check_outcome(trace, stage, following):
    """What the formulas say must be what happened next."""
    worked = results(stage)
    verdicts = [line.result for line in stage.working if isinstance(line.result, bool)]
    match stage.kind:
        case "match":
            covers = worked["Cover?"] or worked.get("Cover anyway?", False)
            assert covers == (following == "covering")
            assert worked.get("Matches?", not stage.rules)
        case "covering" | "subsumption":
            assert all(verdicts)
        case "insertion":
            assert not any(verdicts)
        case "prediction" if any(trace.predictions) or stage.title != "Vote":
            action = stage.rules[stage.worked].action
            assert worked["PA"] == pytest.approx(trace.predictions[action], rel=1e-9)
            assert all(0 <= share <= 1 for each in stage.measures.values() for share in each)
        case "trigger" | "waiting":
            assert worked["Due?"] == (following == "selection")
        case "selection":
            assert sum(stage.measures["Chance"]) == pytest.approx(1)
        case "mutation" if worked.get("Condensing?"):
            assert [r.condition for r in stage.rules] == [r.condition for r in stage.before]


def follow(population, stage, params):
    """Apply a stage's before → after to the rules, which it must find as it says they were."""
    if stage.kind in NOT_YET_IN_THE_POPULATION:
        return
    rows = zip(stage.before or stage.rules, stage.rules, strict=True)
    for row, (before, now) in enumerate(rows):
        if stage.roles and stage.roles[row] == "Offspring":
            continue
        if stage.kind == "deletion":
            votes = naive.deletion_votes(list(population.values()), params)
            chance = votes[list(population).index(now.id)] / sum(votes)
            assert stage.measures["Chance"][row] == pytest.approx(chance)
        assert population.get(now.id) == (columns(before) if before.numerosity else None)
        population[now.id] = columns(now)
        if not now.numerosity:
            del population[now.id]


def held_by(run):
    return {rule["id"]: {name: rule[name] for name in RULE_COLUMNS} for rule in run.rules()}


@pytest.mark.parametrize(("environment", "params"), CASES)
def test_the_working_gives_what_the_kernel_does_and_the_stages_tell_every_change(
    environment, params
):
    data = None
    if environment is TABLE:
        environment, data = TABLE.environment, TABLE.data
    spec = {"environment": environment, "preset": "textbook", "params": CROWDED | params, "seed": 1}
    run, seen, chooser = Run(spec, data), Counter(), random.Random(0)
    for _ in range(12 if environment in (WOODS, CAR) else 20 if "prediction" in params else 40):
        population, step, steps = held_by(run), 0, 1
        while step < steps:
            picked = chooser.choice([None, *population])
            trace = analysis.trace(run, step=step, rule=picked)
            kinds = [stage.kind for stage in trace.stages]
            seen.update(kinds)
            for stage, following in zip(trace.stages, [*kinds[1:], None], strict=True):
                assert stage.working or stage.kind in ("input", "payoff")
                for line in stage.working:
                    check_arithmetic(line)
                if stage.worked is not None:
                    check_new_values(stage)
                    check_weights(stage, Formulas(run.spec.environment))
                    if picked in [rule.id for rule in stage.rules]:
                        assert stage.rules[stage.worked].id == picked
                check_outcome(trace, stage, following)
                follow(population, stage, run.spec.params)
            step, steps = step + 1, len(trace.steps)
        run.advance(1)
        assert population == held_by(run)
        run.advance(chooser.randrange(20))
    assert seen.keys() >= {"covering", "update", "waiting", "trigger", "offspring", "deletion"}


def test_the_cases_take_every_choice_of_every_option():
    taken = [Params(**params) for _, params in CASES]
    for name, members in CHOICES.items():
        assert {getattr(params, name).upper() for params in taken} == set(members.__members__), name
    for name, field in Params.model_fields.items():
        if field.annotation is bool:
            assert {getattr(params, name) for params in taken} == {False, True}, name


def test_a_time_out_is_called_one_whether_or_not_the_problem_learns():
    run = Run({"environment": WOODS, "params": {"update_on_exploit": False}, "seed": 1})
    endings = set()
    for ahead in range(30):
        for index, step in enumerate(analysis.trace(run, ahead).steps):
            if step.number == WOODS["max_steps"] or step.payoff:
                trace = analysis.trace(run, ahead, index)
                [paid] = [stage for stage in trace.stages if stage.kind == "payoff"]
                assert ("times out" in paid.text) == trace.timed_out == (step.payoff == 0)
                endings.add((step.explore, step.number == WOODS["max_steps"], trace.timed_out))
    assert endings >= {(True, True, True), (False, True, True), (True, False, False)}


@pytest.mark.parametrize("truncates", [False, True])
def test_a_truncated_episode_times_out_and_a_terminated_one_ends(truncates):
    game = gymnasium.make("MountainCar-v0" if truncates else "FrozenLake-v1", max_episode_steps=150)
    run = Run({"environment": from_gymnasium(game, payoff_range=10), "seed": 1})
    last = sum(step.explore for step in analysis.trace(run).steps) - 1
    assert analysis.trace(run, step=last).timed_out == truncates
    assert not analysis.trace(run, step=last - 1).timed_out


def test_a_rule_that_is_not_listed_in_a_vast_set_gives_way_to_one_that_is(monkeypatch):
    run = Run({"environment": MUX, "seed": 1})
    run.advance(300)
    [whole] = [stage for stage in analysis.trace(run).stages if stage.kind == "update"]
    for module in (analysis.inspector.step, analysis.inspector.stage):
        monkeypatch.setattr(module, "MAX_LISTED_RULES", 2)
    stages = analysis.trace(run, rule=whole.rules[-1].id).stages
    [part] = [stage for stage in stages if stage.kind == "update"]
    assert (part.total, part.rules, part.working) == (whole.total, whole.rules[:2], whole.working)
    assert part.measures["Learning rate"] == whole.measures["Learning rate"][:2]


def test_a_long_inputs_bits_also_get_the_number_that_a_rules_picture_gives_them():
    spec = {"environment": MUX | {"bits": 70}, "params": {"mutation": "niche", "theta_ga": 0}}
    run = Run(spec | {"seed": 1})
    run.advance(5)
    told = "".join(str(analysis.trace(run, ahead)) for ahead in range(10))
    for wording in (r"c_(\d+) \(data bit (\d+)\): ", r"x_(\d+) = . \(data bit (\d+)\)"):
        assert {int(whole) - int(part) for whole, part in re.findall(wording, told)} == {6}
