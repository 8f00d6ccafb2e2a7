"""What informed mutation has gathered about the inputs. `kernel/ga/evidence.py` fills it in."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from xcs_engine.spec.run_spec import RunSpec

Evidence = dict[str, NDArray[Any]]

_TALLY = 3


def no_evidence(spec: RunSpec) -> Evidence:
    """The arrays of a run that has seen nothing yet. They are empty under any other mutation."""
    info = spec.environment.info()
    actions, inputs = (info.actions, info.input_length) if spec.params.is_informed else (0, 0)
    return {
        "payoff_tallies": np.zeros((actions, _TALLY)),
        "input_means": np.zeros((actions, inputs), np.float32),
        "pair_sums": np.zeros((actions, inputs, inputs), np.float32),
        "appeal": np.ones(inputs),
    }


def evidence_is_sound(evidence: Evidence, spec: RunSpec) -> bool:
    """A run may also have none, and then starts gathering."""
    if not evidence:
        return True
    expected = no_evidence(spec)
    return (
        evidence.keys() == expected.keys()
        and all(
            (values.shape, values.dtype) == (expected[name].shape, expected[name].dtype)
            and np.isfinite(values).all()
            for name, values in evidence.items()
        )
        and bool((evidence["payoff_tallies"][:, ::2] >= 0).all() and (evidence["appeal"] > 0).all())
    )
