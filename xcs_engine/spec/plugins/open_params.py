"""What lets the learner's parameters name users' operators, and hold those operators' own."""

from typing import Any, Self

from pydantic import (
    ConfigDict,
    GetJsonSchemaHandler,
    ModelWrapValidatorHandler,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic_core import CoreSchema

from xcs_engine.errors import Location, refusals
from xcs_engine.model import SpecModel
from xcs_engine.spec.plugins import own_parameters
from xcs_engine.spec.plugins.hooks import CONTRACTS, Hook


class OpenParams(SpecModel):
    """A subclass has a field for each hook's `parameter`."""

    model_config = ConfigDict(extra="allow")

    def operator_keys(self) -> list[str]:
        """The users' operators that these parameters choose, in the order of their hooks."""
        values = {hook: getattr(self, hook.parameter) for hook in Hook}
        metrics = values.pop(Hook.METRIC)
        chosen = [*values.items(), *((Hook.METRIC, name) for name in metrics)]
        return [hook.key_of(name) for hook, name in chosen if name not in CONTRACTS[hook].built_in]

    @classmethod
    def __get_pydantic_json_schema__(cls, core: CoreSchema, handler: GetJsonSchemaHandler) -> Any:
        schema = handler(core)
        model = handler.resolve_ref_schema(schema)
        model["properties"] |= own_parameters.schemas()
        model["additionalProperties"] = False
        return schema

    @model_validator(mode="wrap")
    @classmethod
    def _refuse_unknown_keys(
        cls, data: Any, handler: ModelWrapValidatorHandler[Self], info: ValidationInfo
    ) -> Self:
        """Along with any other faults, so that a user sees them all at once."""
        known = sorted(own_parameters.known_names(info.context or {}))
        unknown = (
            data.keys() - cls.model_fields.keys() - set(known) if isinstance(data, dict) else ()
        )
        if not unknown:
            return handler(data)
        faults: list[tuple[Location, str, object]] = [
            ((str(key),), f"Unknown key. {cls._hint(str(key), known)}", data[key])
            for key in sorted(unknown, key=str)
        ]
        try:
            handler({key: value for key, value in data.items() if key not in unknown})
        except ValidationError as error:
            faults[:0] = map(cls._explain, error.errors())
        raise refusals(faults)

    @model_validator(mode="after")
    def _resolve_own_parameters(self, info: ValidationInfo) -> Self:
        """The context is what a stored spec has recorded of its plugins."""
        given, recorded = self.model_extra or {}, info.context or {}
        resolved = own_parameters.resolve(given, self.operator_keys(), recorded)
        object.__setattr__(self, "__pydantic_extra__", resolved)
        return self
