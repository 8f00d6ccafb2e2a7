"""A setting is called idle just when changing it leaves a run the same."""

import pytest

from tests.engine.making import BUILT_IN
from tests.engine.tasks import orchard_table, pole
from xcs_engine import Params, Run, RunSpec, plugins
from xcs_engine.limits import GA_OFF
from xcs_engine.spec.relevance import idle_settings

# Rules are soon crowded, accurate and experienced, so every operator has work in a short run.
BUSY = {"population_size": 60, "theta_ga": 4, "theta_sub": 2, "theta_del": 2, "delta": 0.9}
BITS = {"kind": "multiplexer", "bits": 6}
REALS = {"kind": "real_multiplexer", "inputs": 3}
OTHER_VALUES = {
    "population_size": [50],
    "theta_ga": [9],
    "theta_sub": [500],
    "theta_del": [500],
    "condense_from": [20],
    "initial_prediction": [700],
    "initial_error": [300],
    "phi": [0, 1],
    "drift": [0.5],
    "generality_bonus": [9],
    "metrics": [],
}
SCHEMA = Params.model_json_schema()["properties"]
CASES = {
    "bits": (BITS, {"mam": False, "epsilon_0": 200}),
    "roulette": (BITS, {"selection": "roulette", "accuracy": "exponential", "chi": 0, "mu": 0}),
    "low prediction": (BITS, {"covering": "low_prediction", "deletion_vote": "size"}),
    "no subsumption": (BITS, {"ga_subsumption": "off", "delta": 0}),
    "condensed": (REALS, {"condense_from": 0, "p_hash": 1}),
    "woods": ({"kind": "woods", "map": "woods1"}, {}),
    "no GA": (pole, {"theta_ga": GA_OFF, "prediction": "linear", "p_hash": 0}),
    "reals": (REALS, {"mam": False, "epsilon_0": 200}),
    "self-adaptive": (REALS, {"mutation": "self_adaptive"}),
    "function": (
        {"kind": "function", "function": "diagonal_sine"},
        {"epsilon_0": 0.2, "mam": False},
    ),
    "supervised": (orchard_table, {"epsilon_0": 400}),
    "table": (orchard_table, {"supervised": False}),
}
# Their other settings are less blunt, so that each one that counts shows in so short a run.
ORDINARY = {"bits", "reals", "function", "supervised"}


def other_values(name, params):
    value = getattr(params, name)
    choices = BUILT_IN.get(name) or SCHEMA[name].get("enum")
    if name in OTHER_VALUES or choices:
        return [each for each in OTHER_VALUES.get(name, choices) if each != value]
    return [not value] if isinstance(value, bool) else [value / 3 if value else 0.5]


def outcome(spec, data):
    run = Run(spec, data)
    run.finish()
    rules = run.population()
    # A supervised rule has no say until it has seen a row.
    tried = rules.experience >= spec.params.supervised
    return [
        rules.conditions.tolist(),
        rules.numerosity.tolist(),
        *(each[tried].round(6).tolist() for each in (rules.prediction, rules.error, rules.fitness)),
    ]


@pytest.mark.parametrize("case", CASES)
def test_idle_parameters_change_nothing_and_the_others_do(case):
    task, params = CASES[case]
    task = task() if callable(task) else task
    environment, data = getattr(task, "environment", task), getattr(task, "data", None)
    problems = 40 if case in ("no GA", "woods") else 600
    spec = RunSpec(
        environment=environment, params=BUSY | params, problems=problems, record_every=600, seed=1
    )
    usual, idle = outcome(spec, data), idle_settings(spec)
    wrongly_idle, needlessly_shown = [], []
    for name in Params.model_fields:
        is_idle = f"params.{name}" in idle
        # With one action, it decides only which random numbers are left for other draws.
        if (case, name) == ("function", "p_explore") or not (is_idle or case in ORDINARY):
            continue
        changes = []
        for value in other_values(name, spec.params):
            try:
                changed = spec.changed({"params": {name: value}})
            except ValueError:
                continue
            changes.append(outcome(changed, data) != usual)
        if is_idle and any(changes):
            wrongly_idle.append(name)
        if not is_idle and changes and not any(changes):
            needlessly_shown.append(name)
    assert (wrongly_idle, needlessly_shown) == ([], [])


def test_the_discount_counts_in_the_woods_and_a_memorys_size_only_with_a_memory():
    def idle_on(name):
        return idle_settings(RunSpec(environment={"kind": "woods", "map": name}))

    assert "params.gamma" not in idle_on("woods2")
    assert "environment.memory_size" in idle_on("woods2")
    assert "environment.memory_size" not in idle_on("woods101")


@pytest.mark.usefixtures("forgetting_plugins")
def test_a_parameter_counts_while_an_operator_that_reads_it_is_called():
    plugins.mutation("reading")(lambda child, situation, rng, mu, reach=1: None)
    plugins.mutation("ignoring")(lambda child, situation, rng: None)

    def idle_with(**params):
        idle = idle_settings(RunSpec(environment=BITS, params=params))
        return {"params.mu", "params.reach"}.intersection(idle)

    assert idle_with(mutation="reading") == set()
    assert idle_with(mutation="ignoring") == {"params.mu"}
    assert idle_with(mutation="reading", theta_ga=GA_OFF) == {"params.mu", "params.reach"}
