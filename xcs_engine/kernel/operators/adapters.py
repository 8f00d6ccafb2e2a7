"""Between the kernel and an operator: make its arguments, call it, and check what it did.

An adapter raises a bare ValueError if the operator has not done its hook's duty. The same code runs
compiled and as plain Python.
"""

from collections.abc import Callable
from typing import Any

from xcs_engine.encoding import GRID_STEPS, WORD_BITS
from xcs_engine.kernel.conditions.interval import LOWER, TOP, UPPER
from xcs_engine.kernel.numba_support.checked import trusted
from xcs_engine.kernel.numba_support.compiler import inlined
from xcs_engine.kernel.operators.views import EVERYTHING, NOTHING, OWN_VALUES, Random
from xcs_engine.kernel.population.slots import mean_fitness
from xcs_engine.kernel.prediction import UNOFFERED
from xcs_engine.kernel.state.learner import Learner, copy_into
from xcs_engine.kernel.state.random import uniform
from xcs_engine.limits import MAX_ESTIMATE
from xcs_engine.spec.plugins.hooks import Hook

# The rows of `xcs.given`.
CALLED_ON, POPULATION = 0, 1


def adapter_for(
    hook: Hook, call: Callable[..., Any], views: tuple[Any, Any], is_interval: bool
) -> Callable[[Learner], None]:
    """`call` takes the learner and then the hook's arguments."""
    rule_at, rule_set = views
    situation = _given_reals if is_interval else _given_bits

    def select(xcs: Learner) -> None:
        size = int(xcs.call.set_size)
        niche = rule_set(xcs, CALLED_ON, size, NOTHING)
        for _ in range(2):  # With one call site, the operator is compiled in once.
            xcs.call.first = xcs.call.second
            xcs.call.second = _position(call(xcs, niche, Random(xcs)), size)

    def cross(xcs: Learner) -> None:
        first, second = int(xcs.given[CALLED_ON, 0]), int(xcs.given[CALLED_ON, 1])
        call(xcs, rule_at(xcs, first, EVERYTHING), rule_at(xcs, second, EVERYTHING), Random(xcs))
        _order_bounds(xcs, first)
        _order_bounds(xcs, second)

    def mutate(xcs: Learner) -> None:
        child = int(xcs.given[CALLED_ON, 0])
        call(xcs, rule_at(xcs, child, EVERYTHING), situation(xcs), Random(xcs))
        _order_bounds(xcs, child)

    def cover(xcs: Learner) -> None:
        slot, action = int(xcs.given[CALLED_ON, 0]), int(xcs.given[CALLED_ON, 1])
        for word in range(xcs.conditions.shape[1]):
            xcs.conditions[slot, word, 0] = 0
            xcs.conditions[slot, word, 1] = TOP if is_interval else 0
        call(xcs, rule_at(xcs, slot, EVERYTHING), situation(xcs), Random(xcs))
        _order_bounds(xcs, slot)
        if xcs.rules[slot].action != action or not _matches_given(xcs, slot):
            raise ValueError

    def weigh(xcs: Learner) -> None:
        scores, highest = xcs.scores[: xcs.call.set_size], 0.0
        for member in range(len(scores)):
            rule = rule_at(xcs, int(xcs.given[CALLED_ON, member]), OWN_VALUES)
            scores[member] = _weight(call(xcs, rule))
            highest = max(highest, scores[member])
        for member in range(len(scores)):
            scores[member] = scores[member] / highest if highest else 1.0

    def choose_victim(xcs: Learner) -> None:
        mean, total, edges = float(mean_fitness(xcs)), 0.0, xcs.scores
        for slot in range(xcs.census.used_slots):
            if xcs.rules[slot].numerosity:
                total += _weight(call(xcs, rule_at(xcs, slot, NOTHING), mean))
            edges[slot] = total
        ball = total * uniform(xcs.rng)
        for slot in range(xcs.census.used_slots):
            if edges[slot] > ball:
                xcs.call.first = slot
                return
        raise ValueError

    def choose_action(xcs: Learner) -> None:
        copy_into(xcs.predictions[: xcs.task.actions], xcs.given_predictions)
        action = _position(call(xcs, xcs.given_predictions, Random(xcs)), xcs.task.actions)
        if xcs.predictions[action] == UNOFFERED:
            raise ValueError
        xcs.call.first = action

    def act_after_update(xcs: Learner) -> None:
        action_set = rule_set(xcs, CALLED_ON, int(xcs.call.set_size), OWN_VALUES)
        call(xcs, action_set, situation(xcs), Random(xcs))
        if xcs.call.inserts_copy:
            _order_bounds(xcs, xcs.call.copied)

    def measure(xcs: Learner) -> None:
        value = call(xcs, rule_set(xcs, POPULATION, list_population(xcs), NOTHING))
        if not abs(value) <= MAX_ESTIMATE:
            raise ValueError
        xcs.call.value = value

    return {
        Hook.SELECTION: select,
        Hook.CROSSOVER: cross,
        Hook.MUTATION: mutate,
        Hook.COVERING_RULE: cover,
        Hook.ACCURACY: weigh,
        Hook.DELETION_VOTE: choose_victim,
        Hook.ACTION_CHOICE: choose_action,
        Hook.AFTER_UPDATE: act_after_update,
        Hook.METRIC: measure,
    }[hook]


@inlined
def list_population(xcs: Learner) -> int:
    count = 0
    for slot in range(xcs.census.used_slots):
        if xcs.rules[slot].numerosity:
            xcs.given[POPULATION, count] = slot
            count += 1
    return count


@inlined
def _position(answer: Any, count: int) -> int:
    if not (0 <= answer < count and answer == int(answer)):
        raise ValueError
    return int(answer)


@inlined
def _weight(answer: Any) -> float:
    if not 0 <= answer <= MAX_ESTIMATE:
        raise ValueError
    return float(answer)


@trusted
def _given_bits(xcs: Learner) -> Any:
    for position in range(xcs.task.input_length):
        word = int(xcs.given_situation[position // WORD_BITS])
        xcs.given_bits[position] = word >> position % WORD_BITS & 1
    return xcs.given_bits


@trusted
def _given_reals(xcs: Learner) -> Any:
    for position in range(xcs.task.input_length):
        xcs.given_reals[position] = xcs.given_situation[position] / GRID_STEPS
    return xcs.given_reals


@inlined
def _matches_given(xcs: Learner, slot: int) -> bool:
    for word in range(len(xcs.given_situation)):
        seen, one, other = (
            xcs.given_situation[word],
            xcs.conditions[slot, word, 0],
            xcs.conditions[slot, word, 1],
        )
        if not (one <= seen <= other if xcs.task.is_interval else seen & one == other):
            return False
    return True


@inlined
def _order_bounds(xcs: Learner, slot: int) -> None:
    """An operator may move a lower bound past the upper one. The two then change places."""
    if xcs.task.is_interval:
        for bounds in xcs.conditions[slot]:
            one, other = bounds[LOWER], bounds[UPPER]
            bounds[LOWER], bounds[UPPER] = min(one, other), max(one, other)
