"""What each setting of a spec would be if it were left out, which may follow from the others."""

from collections.abc import Mapping
from typing import Any

from xcs_engine.spec.params import Params
from xcs_engine.spec.point import default_spacing, default_window
from xcs_engine.spec.presets import enough_problems, preset_params
from xcs_engine.spec.run_spec import RunSpec
from xcs_engine.spec.supervision import ONLY_FOR_TRIAL_AND_ERROR


def defaults_of(spec: RunSpec, given: Mapping[str, Any]) -> dict[str, Any]:
    """In the shape of a spec. `given` holds the parameters that were not left out of `spec`."""
    task = spec.environment
    params = {name: getattr(spec.params, name) for name in Params.model_fields}
    for name in params.keys() & given.keys():
        # What only trial and error has goes with the choice of it.
        left_out = {name, *(ONLY_FOR_TRIAL_AND_ERROR if name == "supervised" else ())}
        others = {other: value for other, value in given.items() if other not in left_out}
        usual = preset_params(spec.preset, task, others)
        params[name] = usual.get(name, Params.model_fields[name].default)
    return {
        "params": params,
        "problems": enough_problems(task, spec.params),
        "record_every": default_spacing(task, spec.problems),
        "window": default_window(task, spec.record_every),
    }
