"""A rough forecast of what a run will take, to show before it starts."""

from pydantic import BaseModel, Field

from xcs_engine.spec.run_spec import RunSpec

# Fitted to runs with recommended settings, on the machine of docs/performance.md.
_SECONDS_PER_STEP = 0.25e-6
_SECONDS_PER_RULE = 0.04e-9
_SECONDS_PER_RULE_BIT = 0.2e-12
# With linear predictions, about one rule in 25 matches, and refits its whole matrix.
_SECONDS_PER_LINE = 0.4e-9
_SECONDS_PER_MODEL_NUMBER = 0.02e-9
_RULE_BYTES = 130
_BYTES_PER_RULE_BIT = 1.25
# Python with the compiled engine, and the points of one slice.
_PROCESS_BYTES = 200 * 10**6
_STORED_RULE_BYTES = 64
_WINDOW_BYTES = 16
# A state is copied about this often on its way into a worker and out again.
_STATE_COPIES = 7
# A random walk takes about this many times the steps of the best path.
_WANDERING = 16


class Cost(BaseModel):
    seconds: float = Field(description="Unpaced, on one core. It can be off by a few times.")
    memory_bytes: int = Field(description="The peak of the worker that computes the run.")


def estimate(spec: RunSpec) -> Cost:
    info, size = spec.environment.info(), spec.params.population_size
    best_steps = (info.measure == "steps" and info.optimum) or 10
    task = spec.environment
    steps = task.usual_steps() or min(_WANDERING * best_steps, task.step_limit())
    per_rule = _SECONDS_PER_RULE + _SECONDS_PER_RULE_BIT * info.condition_bits
    weights = spec.weights_a_rule()
    model_numbers = weights * (weights + 1)
    per_rule += _SECONDS_PER_LINE * bool(weights) + _SECONDS_PER_MODEL_NUMBER * model_numbers
    per_step = _SECONDS_PER_STEP + task.step_seconds + size * per_rule
    rules_bytes = size * (
        _RULE_BYTES + _BYTES_PER_RULE_BIT * info.condition_bits + 8 * model_numbers
    )
    window_bytes = _WINDOW_BYTES * spec.longest_window
    state_bytes = (
        size * (_STORED_RULE_BYTES + info.condition_bits / 4 + 8 * model_numbers) + window_bytes
    )
    return Cost(
        seconds=spec.problems * (steps + 1) * per_step,
        memory_bytes=int(_PROCESS_BYTES + rules_bytes + window_bytes + _STATE_COPIES * state_bytes),
    )
