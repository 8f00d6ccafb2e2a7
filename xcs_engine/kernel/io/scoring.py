"""The performance and the prediction error of a test problem, gathered in `recorder.score`."""

from xcs_engine.kernel.io.recorder import Recorder
from xcs_engine.kernel.io.world import World
from xcs_engine.kernel.numba_support.compiler import inlined
from xcs_engine.kernel.state.learner import Learner
from xcs_engine.kernel.step import discounted_payoff


@inlined
def score_step(
    xcs: Learner, world: World, recorder: Recorder, row: int, action: int, payoff: float, ends: bool
) -> None:
    """The last step of a problem that times out has no target, and so adds no error."""
    score = recorder.score
    if xcs.step.number > 1:
        _add_error(recorder, discounted_payoff(xcs) - score.prediction)
    score.prediction = xcs.predictions[action]
    if ends:
        _add_error(recorder, payoff - score.prediction)
    if world.setup.scores_answers:
        score.performance = 1.0 * (action == world.answers[row])
    elif world.setup.scores_error:
        score.performance = abs(payoff - score.prediction)
    else:
        score.performance += 1.0 if world.setup.scores_steps else payoff


@inlined
def _add_error(recorder: Recorder, miss: float) -> None:
    recorder.score.error += abs(miss)
    recorder.score.targets += 1
