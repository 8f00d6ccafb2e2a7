"""A run's whole state as plain values, and its stored form.

The stored form is the magic bytes, the format version and a CRC-32 (both little-endian, four bytes
each), then a safetensors file. Its `header` array is JSON. Nothing in it is code.
"""

import struct
import zlib
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import from_json
from safetensors import SafetensorError

from xcs_engine.environments import Environment
from xcs_engine.errors import StateError, describe
from xcs_engine.limits import MAX_COUNT, MAX_ESTIMATE, MAX_POPULATION
from xcs_engine.spec.point import point_with
from xcs_engine.spec.run_spec import RunSpec
from xcs_engine.state.evidence import Evidence, evidence_is_sound
from xcs_engine.state.population import Population

FORMAT_VERSION = 1
_MAGIC = b"XCSSTATE"
_PREFIX = struct.Struct(f"<{len(_MAGIC)}sII")

Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]
Estimate = Annotated[float, Field(ge=-MAX_ESTIMATE, le=MAX_ESTIMATE)]
FitnessSum = Annotated[float, Field(ge=-1, le=2 * MAX_POPULATION)]


class Counters(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    problems: Count = 0
    clock: Count = 0
    """Explore steps."""
    next_id: Count = 0
    coverings: Count = 0
    ga_runs: Count = 0
    subsumptions: Count = 0
    deletions: Count = 0
    task_from: Count = 0
    """Where a fork changed the environment. Earlier problems do not count toward solving it."""
    solved_at: Count = 0
    """0 until it happens, as is the next."""
    target_reached_at: Count = 0
    fitness_sum: FitnessSum = 0.0
    mean_fitness_bound: Annotated[FitnessSum, Field(ge=0)] = 0.0
    lowest_target: Estimate = 1.0
    highest_target: Estimate = -1.0
    """Of linear predictions' updates. Before the first, the lowest is the higher."""


class Header(BaseModel):
    spec: RunSpec
    engine_version: str = Field(max_length=100)
    platform: str = Field(max_length=200)
    counters: Counters


@dataclass(frozen=True)
class Snapshot:
    header: Header
    population: Population
    """In the order of its slots, which are all those that `free_slots` leaves."""
    free_slots: NDArray[np.uint32]
    generator: NDArray[np.uint64]
    totals: NDArray[np.float64]
    """Running totals of performance and error over the latest test problems, oldest first."""
    history: NDArray[Any]
    data: bytes | None
    evidence: Evidence

    def to_bytes(self) -> bytes:
        arrays = {
            "header": np.frombuffer(self.header.model_dump_json().encode(), np.uint8),
            "free_slots": self.free_slots,
            "generator": self.generator,
            "totals": self.totals,
            **{f"rules.{name}": values for name, values in vars(self.population).items()},
            **{f"evidence.{name}": values for name, values in self.evidence.items()},
            **{f"metrics.{name}": self.history[name] for name in self.history.dtype.fields or ()},
        }
        arrays.pop("rules.limits", None)  # The counters have them.
        if self.data is not None:
            arrays["data"] = np.frombuffer(self.data, np.uint8)
        body = safetensors.numpy.save({k: np.ascontiguousarray(v) for k, v in arrays.items()})
        return _PREFIX.pack(_MAGIC, FORMAT_VERSION, zlib.crc32(body)) + body

    @classmethod
    def from_bytes(
        cls, stored: bytes, environment: Environment | None = None, verify: bool = True
    ) -> "Snapshot":
        body = _unwrap(stored)
        try:
            arrays = safetensors.numpy.load(body)
            header = _read_header(arrays["header"].tobytes(), environment, verify)
            columns, point = header.spec.rule_columns(), point_with(header.spec.params.metrics)
            shaped = ["conditions", "models"] if "rules.models" in arrays else ["conditions"]
            return cls(
                header=header,
                population=Population(
                    **{name: arrays[f"rules.{name}"] for name in (*shaped, *columns)}
                ),
                free_slots=arrays["free_slots"],
                generator=arrays["generator"],
                totals=arrays["totals"],
                history=np.rec.fromarrays(
                    [arrays[f"metrics.{name}"] for name in point.fields or ()], point
                ).view(np.ndarray),
                data=arrays["data"].tobytes() if "data" in arrays else None,
                evidence={
                    name.removeprefix("evidence."): values
                    for name, values in arrays.items()
                    if name.startswith("evidence.")
                },
            )
        except ValidationError as error:
            field, message = describe(error)[0]
            raise StateError(f"The saved run has a bad {field or 'header'}: {message}") from error
        except StateError:
            raise
        except (SafetensorError, KeyError, ValueError, TypeError) as error:
            raise StateError(f"The saved run is damaged: {error!r:.200}") from error

    def check(self) -> None:
        """Raise StateError unless compiled code can safely be given this state."""
        spec, counters, rules = self.header.spec, self.header.counters, self.population
        info = spec.environment.info()
        if rules.conditions.ndim != 3:
            raise StateError("The saved run's conditions are damaged")
        rules.check(spec)
        free, totals, history = self.free_slots, self.totals, self.history
        used = len(rules) + free.size
        soundness = {
            "free slots": free.dtype == np.uint32
            and np.unique(free).shape == free.shape
            and (free < used).all()
            and used <= spec.params.population_size + max(2, info.actions),
            "generator": self.generator.dtype == np.uint64 and self.generator.shape == (4,),
            "evidence": evidence_is_sound(self.evidence, spec),
            "rule ids": (rules.id < counters.next_id).all(),
            "time stamps": (rules.time_stamp <= counters.clock).all(),
            "fitness sum": abs(rules.fitness.sum() - counters.fitness_sum) < 1e-3,
            "metric windows": totals.dtype == np.float64
            and totals.shape == (min(counters.problems, spec.longest_window) + 1, 2)
            and (np.abs(totals) <= MAX_ESTIMATE).all(),
            "metrics": history.ndim == 1
            and all(np.isfinite(history[name]).all() for name in history.dtype.fields or ())
            and (np.diff(history["problems"], prepend=0, append=counters.problems + 1) > 0).all(),
        }
        for part, is_sound in soundness.items():
            if not is_sound:
                raise StateError(f"The saved run is damaged in its {part}")


def _read_header(text: bytes, environment: Environment | None, verify: bool) -> Header:
    fields = from_json(text)
    if environment is not None:
        stored = fields["spec"]["environment"]
        environment = environment.as_saved(stored)
        if verify and environment.is_listed:  # It may have gained settings since.
            stored = type(environment).model_validate(stored).model_dump(mode="json")
        if verify and stored != environment.model_dump(mode="json"):
            raise StateError("The run was saved with other settings than this environment has")
        fields["spec"]["environment"] = environment
    return Header.model_validate(fields)


def _unwrap(stored: bytes) -> bytes:
    if len(stored) < _PREFIX.size or not stored.startswith(_MAGIC):
        raise StateError("This is not a saved XCS run")
    _, version, checksum = _PREFIX.unpack_from(stored)
    if version > FORMAT_VERSION:
        raise StateError(
            f"The run was saved in format {version}, and this release reads up to "
            f"{FORMAT_VERSION}. Upgrade xcs-dashboard to open it"
        )
    body = stored[_PREFIX.size :]
    if version < 1 or zlib.crc32(body) != checksum:
        raise StateError("The saved run is damaged: its checksum does not match")
    return body
