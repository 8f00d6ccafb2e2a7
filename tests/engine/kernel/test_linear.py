"""Linear predictions, against a plain recursive least squares and against NumPy's solution."""

from dataclasses import dataclass

import numpy as np
import pytest

from tests.engine.making import assert_sound, events_of
from tests.engine.tasks import pole
from xcs_engine import Run, RunSpec
from xcs_engine.encoding import GRID_STEPS
from xcs_engine.environments.info import Term
from xcs_engine.environments.real.functions import Function, FunctionEnvironment
from xcs_engine.kernel.numba_support.compiler import entry_point
from xcs_engine.kernel.population import slots
from xcs_engine.state.events import Happening
from xcs_engine.state.formulas import Formulas

change_numerosity = entry_point(slots.change_numerosity)

ONE_RULE = {"p_hash": 1, "theta_ga": 1e18}


def task_of(inputs, function, terms=None):
    class Given(FunctionEnvironment):
        is_listed = False

        def input_names(self):
            return list(map(str, range(inputs)))

        def values(self, rows):
            return function(rows)

        def terms(self):
            return terms or super().terms()

    return Given(kind="given")


@dataclass
class PlainLine:
    weights: np.ndarray
    gains: np.ndarray

    def fit(self, terms, target, params):
        step = self.gains @ terms / (1 + terms @ self.gains @ terms)
        self.weights = self.weights + step * (target - self.weights @ terms)
        self.gains = self.gains - np.outer(step, terms @ self.gains)
        self.gains += np.diag(params.drift * (self.gains.diagonal() < params.initial_gain))


def terms_of(situation):
    return np.array([1, *(situation / GRID_STEPS - 0.5)])


@pytest.mark.parametrize(("function", "drift"), [("sine", 0), ("friedman", 0.01)])
def test_every_update_offspring_and_prediction_follows_the_plain_version(function, drift):
    params = {"population_size": 30, "theta_ga": 5, "initial_gain": 10, "drift": drift}
    run = Run({"environment": Function(function=function), "params": params, "seed": 1})
    params, kept, targets = run.spec.params, {}, []

    def follow(event):
        rules, terms = event.rules, terms_of(event.situation)
        match event.happening:
            case Happening.BEFORE_UPDATE | Happening.PARENTS:
                kept["rules"] = rules
            case Happening.AFTER_UPDATE:
                before = kept["rules"]
                targets.append(event.value)
                for old, new in zip(before.models, rules.models, strict=True):
                    line = PlainLine(old[0], old[1:])
                    line.fit(terms, event.value, params)
                    assert new == pytest.approx(np.vstack([line.weights, line.gains]), abs=1e-8)
                misses = np.abs(event.value - before.models[:, 0] @ terms)
                rates = np.maximum(params.beta, 1 / rules.experience)
                assert rules.error == pytest.approx(before.error + rates * (misses - before.error))
            case Happening.MUTATION:
                fresh = np.vstack(
                    [kept["rules"].models[:, 0].mean(axis=0), 10 * np.eye(len(terms))]
                )
                assert rules.models == pytest.approx(np.array([fresh, fresh]))
                kept["bred"] = True
            case Happening.PREDICTION if targets:
                each = np.clip(rules.models[:, 0] @ terms, min(targets), max(targets))
                assert event.predictions[0] == pytest.approx(
                    np.average(each, weights=rules.fitness)
                )

    run.observe(follow)
    run.advance(120)
    assert kept["bred"]
    assert_sound(run)


@pytest.mark.parametrize("inputs", range(1, 10))
def test_one_rules_weights_are_the_least_squares_solution(inputs):
    task = task_of(inputs, lambda rows: np.exp(rows).prod(axis=1))
    run = Run({"environment": task, "params": ONE_RULE | {"initial_gain": 1e6}, "seed": 1})
    seen = []
    run.observe(lambda event: event.happening == Happening.AFTER_UPDATE and seen.append(event))
    run.advance(200)
    terms, targets = [terms_of(each.situation) for each in seen], [each.value for each in seen]
    [model] = run.population().models
    assert model[0] == pytest.approx(np.linalg.lstsq(terms, targets)[0], rel=1e-5)
    assert run.population().widest_limits() == (min(targets), max(targets))


def test_a_covered_line_takes_its_level_at_once_however_firmly_its_slopes_are_held():
    task = task_of(1, lambda rows: 100 + rows[:, 0])
    params = ONE_RULE | {"initial_gain": 1e-3, "initial_prediction": 0}
    run = Run({"environment": task, "params": params, "seed": 1})
    run.advance(1)
    [[weights, *_]] = run.population().models
    assert weights == pytest.approx([100.5, 0], abs=1)


def test_the_previous_action_set_is_fitted_at_its_own_input():
    params = ONE_RULE | {"prediction": "linear", "drift": 0}
    run, checked = Run({"environment": pole(), "params": params, "seed": 1}), 0
    formulas, inputs = Formulas(run.spec.environment), []
    for event in events_of(run, 3, Happening.INPUT, Happening.AFTER_UPDATE):
        if event.happening == Happening.INPUT:
            inputs.append(formulas.scaled_terms(event.situation[None])[0])
            is_of_previous_set = True
        elif is_of_previous_set:
            assert event.terms == pytest.approx(inputs[-2])
            is_of_previous_set, checked = False, checked + 1
    assert checked > 5


def test_rules_that_are_moved_down_keep_their_models():
    run = Run({"environment": Function(), "params": ONE_RULE, "seed": 1})
    run.advance(1)
    rules = run.population().take(np.zeros(600, int)).replace(id=np.arange(600))
    rules.conditions[:, 0, 0], rules.conditions[:, 0, 1] = 0, np.arange(600)
    rules.models[:] = np.random.default_rng(0).random(rules.models.shape)
    run = Run.from_population(run.spec, rules)
    for slot in range(200):
        change_numerosity(run._learner, slot, -1)
    run.advance(1)
    held = run.population()
    kept = held.take(held.id < 600)
    assert held.id[0] >= 400
    assert np.array_equal(kept.models, rules.models[kept.id])


def test_predicting_writes_to_none_of_the_learners_arrays_which_other_threads_read():
    run = Run({"environment": Function(), "seed": 1})
    run.advance(300)
    arrays = {name: each for name, each in vars(run._learner).items() if hasattr(each, "tobytes")}
    before = {name: each.tobytes() for name, each in arrays.items()}
    assert before.keys() >= {"terms", "matched"}
    for place in (0.3, 0.8):
        run.predict([[place]])
        assert [name for name, each in arrays.items() if each.tobytes() != before[name]] == []


@pytest.mark.parametrize("term", [Term("x", 1), Term("x", 0, values=(0, np.inf))])
def test_a_term_needs_an_input_and_finite_values(term):
    with pytest.raises(ValueError, match="Each term needs"):
        Run({"environment": task_of(1, lambda rows: rows[:, 0], [term])})


@pytest.mark.parametrize("drift", [0, 1e-3])
def test_constant_collinear_and_huge_terms_do_not_diverge_in_millions_of_updates(drift):
    terms = [
        Term("x", 0),
        Term("x again", 0),
        Term("twice x", 0, values=(0, 2)),
        Term("constant", 0, values=(3, 3)),
        Term("huge", 1, values=(-1e300, 1e300), centre=0, scale=1e300),
    ]
    task = task_of(2, lambda rows: 1e9 * (rows[:, 0] - 2 * rows[:, 1]), terms)
    run = Run({"environment": task, "params": ONE_RULE | {"drift": drift}, "seed": 1})
    run.advance(2_000_000)
    [model] = run.population().models
    assert run.evaluate().performance < 1e9 * 1e-6
    assert np.array_equal(model[1:], model[1:].T)
    assert -1e-9 < np.linalg.eigvalsh(model[1:]).min() < np.abs(model[1:]).max() < 1001


def test_a_term_is_read_off_its_knots():
    step = Term("step", 0, places=(0.2, 0.5, 0.5, 0.8), values=(1, 4, 10, 10), centre=0)
    task = task_of(1, lambda rows: np.interp(rows[:, 0], step.places, step.values), [step])
    run = Run({"environment": task, "params": ONE_RULE, "seed": 1})
    run.advance(3000)
    assert run.predict([[0.1], [0.3], [0.6], [0.9]])[:, 0] == pytest.approx([1, 2, 10, 10], 1e-3)


def test_a_run_is_the_same_when_saved_and_its_rules_carry_over_to_either_kind():
    spec = RunSpec(environment=Function(function="crossed_ridge"), seed=1)
    whole, sliced = Run(spec), Run(spec)
    whole.advance(12_000)
    for _ in range(4):
        sliced = Run.from_bytes(sliced.to_bytes())
        sliced.advance(3000)
    assert sliced.to_bytes() == whole.to_bytes()

    constant = whole.fork({"params": {"prediction": "constant"}})
    again = constant.fork({"params": {"prediction": "linear"}})
    assert again.evaluate().performance == pytest.approx(constant.evaluate().performance)
    assert whole.evaluate().performance < 0.7 * constant.evaluate().performance


def test_a_matrix_from_an_edited_file_cannot_make_numbers_run_away():
    run = Run({"environment": Function(), "seed": 1})
    run.advance(500)
    rules = run.population()
    edited = np.random.default_rng(0).normal(size=rules.models.shape) * 1e6
    run = Run.from_population(run.spec, rules.replace(models=edited))
    run.advance(3000)
    assert_sound(run)


def test_a_linear_prediction_needs_real_inputs():
    with pytest.raises(ValueError, match="needs real inputs"):
        RunSpec(environment={"kind": "multiplexer"}, params={"prediction": "linear"})
