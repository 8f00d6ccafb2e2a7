"""The chances and averages that the inspector works out, against the kernel's own draws."""

import numpy as np
import pytest

from tests.engine.analysis.test_working import results
from tests.engine.kernel.test_selection import draw_pairs
from tests.engine.kernel.test_variation import PACKED, SITUATION, cover, cross, mutate, outcomes
from tests.engine.making import PLAIN_RULE, assert_drawn_in_proportion, run_with
from xcs_engine import Run, analysis
from xcs_engine.state.events import Happening


def bred(problems=0, bits=7, **params):
    """A run, and the stages of its next GA event by their kinds."""
    environment = {"kind": "majority_on", "bits": bits}
    run = Run({"environment": environment, "preset": "textbook", "params": params, "seed": 1})
    run.advance(problems)
    run.advance(analysis.trace(run, seek="ga").problem - 1 - problems)
    return run, {stage.kind: stage for stage in analysis.trace(run).stages}


def assert_mean(samples, expected):
    assert abs(np.mean(samples) - expected) <= 5 * np.std(samples) / np.sqrt(len(samples))


@pytest.mark.parametrize(
    "params",
    [
        {"selection": "roulette"},
        *(
            {"selection": "tournament", "tournament_form": form, "tau": tau}
            for form in ("independent", "fixed_size")
            for tau in (0.02, 0.2, 1)
        ),
    ],
)
def test_parents_are_drawn_with_the_chances_shown(params):
    run, stages = bred(1000, **params)
    selection, slots = stages["selection"], run.population().id.tolist()
    shown = zip(selection.rules, selection.measures["Chance"], strict=True)
    rules, chances = zip(*sorted(shown, key=lambda pair: slots.index(pair[0].id)), strict=True)
    niche = run_with(
        [rule.model_dump(include={"condition", *PLAIN_RULE}) for rule in rules], **params
    )
    assert max(rule.numerosity for rule in rules) > 1
    assert_drawn_in_proportion(
        np.bincount(draw_pairs(niche).ravel(), minlength=len(rules)), chances
    )


@pytest.mark.parametrize("p_explore", [0, 0.3, 1])
def test_actions_are_taken_with_the_chance_shown(p_explore):
    rules = [{"condition": "#", "prediction": 5.0}, {"condition": "#", "action": 1}]
    unchanging = {"beta": 1e-9, "mam": False, "theta_ga": 1e9, "population_size": 10}
    run, shown, events = run_with(rules, p_explore=p_explore, **unchanging), np.zeros(2), []
    for ahead in range(30):
        trace = analysis.trace(run, ahead)
        [stage] = [stage for stage in trace.stages if stage.kind == "action"]
        shown[trace.steps[0].action] = results(stage)["chance"]
    run.observe(events.append)
    run.advance(500)
    explored = [int(event.value) for event in events if event.happening == Happening.ACTION][::2]
    assert shown.sum() == pytest.approx(1)
    assert_drawn_in_proportion(np.bincount(explored, minlength=2), shown)


@pytest.mark.parametrize("crossover", ["one_point", "two_point", "uniform"])
def test_crossover_swaps_as_many_inputs_as_shown(crossover):
    length = len(SITUATION)
    _, stages = bred(bits=length, chi=1, theta_ga=0, p_hash=1, crossover=crossover)
    pairs, _ = outcomes(
        ["0" * length, "1" * length], lambda xcs: cross(xcs, 0, 1), crossover=crossover
    )
    assert_mean([first.count("1") for first, _ in pairs], results(stages["crossover"])["swapped"])


def test_mutation_and_covering_change_as_many_inputs_as_shown():
    length, params = len(SITUATION), {"mu": 0.05, "p_hash": 0.9, "theta_ga": 0}
    worked = results(bred(bits=length, **params)[1]["mutation"])
    mutants, actions = outcomes(["#" * length], lambda xcs: mutate(xcs, 0, PACKED), **params)
    changes = np.add([length - mutant.count("#") for [mutant] in mutants], actions)
    assert_mean(changes, worked["mutations"])
    assert_mean(changes == 0, worked["unmutated"])

    first = analysis.trace(Run(bred(bits=length, **params)[0].spec)).stages
    [covering] = [stage for stage in first if stage.kind == "covering"]
    covered, _ = outcomes(["#" * length], lambda xcs: cover(xcs, 0, PACKED), **params)
    assert_mean([condition.count("#") for [condition] in covered], results(covering)["ignored"])
