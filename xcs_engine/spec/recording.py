"""How far apart a run's points are by default, and how much each one averages or scores."""

from xcs_engine.environments import Environment
from xcs_engine.limits import MAX_WINDOW

_PAPERS_WINDOW = 50
_MOST_POINTS = 20_000
# Scoring more of a table's rows than this would cost far more than the learning.
_ROWS_A_PROBLEM = 2


def default_spacing(environment: Environment, problems: int) -> int:
    spacing = max(min(environment.record_every, problems), -(-problems // _MOST_POINTS))
    if not (examples := environment.examples()):
        return spacing
    spacing = min(max(spacing, -(-examples.scored_rows // _ROWS_A_PROBLEM)), problems)
    # The last point should be the final score.
    most = problems // spacing
    return next((problems // n for n in range(most, most // 2, -1) if problems % n == 0), spacing)


def default_window(environment: Environment, spacing: int) -> int:
    examples = environment.examples()
    # Closer points than the task's usual ones do not make a small table's scores samples.
    affordable = _ROWS_A_PROBLEM * max(spacing, environment.record_every)
    if examples and examples.scored_rows <= affordable:
        return min(examples.scored_rows, MAX_WINDOW)
    return min(max(_PAPERS_WINDOW, spacing), MAX_WINDOW)
