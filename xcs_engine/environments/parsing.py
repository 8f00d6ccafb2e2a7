"""The `environment` of a spec, as any kind that is registered at the time of asking."""

from typing import Annotated, Any, ClassVar, NoReturn

from pydantic import (
    ConfigDict,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    PrivateAttr,
)
from pydantic_core import CoreSchema, core_schema

from xcs_engine.environments.base import Environment
from xcs_engine.environments.info import EnvironmentInfo, View
from xcs_engine.environments.registry import KINDS
from xcs_engine.errors import PluginError, refusal, suggest


def parse_environment(value: Any) -> Environment:
    if isinstance(value, Environment):
        return value
    if hasattr(value, "action_space"):
        raise ValueError("Give a Gymnasium environment as xcs_engine.gym.from_gymnasium(env, ...)")
    if not isinstance(value, dict):
        raise ValueError('Input should be an object such as {"kind": "multiplexer", "bits": 11}')
    kind = value.get("kind")
    if not isinstance(kind, str) or kind not in KINDS:
        raise refusal(
            "kind", f"Unknown or missing kind. {suggest(kind or '', sorted(KINDS))}", kind
        )
    return KINDS[kind].model_validate(value)


class MissingEnvironment(Environment):
    """Stands in for a stored run's task that is not loaded. Its rules can be read, no more."""

    model_config = ConfigDict(extra="allow")
    is_listed: ClassVar[bool] = False

    _info: EnvironmentInfo = PrivateAttr()
    _problem: str = PrivateAttr()

    def info(self) -> EnvironmentInfo:
        return self._info

    def views(self) -> list[View]:
        return []

    def dealer(self, data: bytes | None) -> NoReturn:
        raise PluginError(self._problem)

    def recommended_problems(self) -> int:
        return 1


def stand_in(fields: dict[str, Any], info: EnvironmentInfo, problem: str) -> MissingEnvironment:
    missing = MissingEnvironment.model_validate(fields)
    missing._info, missing._problem = info, problem
    return missing


class _AnyKind:
    """Pydantic's own union would be fixed when a spec's class is defined."""

    def __get_pydantic_core_schema__(self, _: Any, __: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(parse_environment)

    def __get_pydantic_json_schema__(self, _: CoreSchema, handler: GetJsonSchemaHandler) -> Any:
        kinds = {kind: KINDS[kind].__pydantic_core_schema__ for kind in sorted(KINDS)}
        return handler(core_schema.tagged_union_schema(kinds, "kind"))


AnyEnvironment = Annotated[Environment, _AnyKind()]
