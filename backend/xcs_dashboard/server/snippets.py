"""A run or an experiment as text that starts it again: a curl call, a script and a spec file."""

import json
import pprint
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import Field, ValidationError

from xcs_dashboard.experiments.comparison import Variant
from xcs_dashboard.experiments.spec_files import with_file_names
from xcs_dashboard.schemas.access import TOKEN_VARIABLE
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_dashboard.schemas.runs import Model, RunSummary, RunView
from xcs_dashboard.service.plugins import obstacle
from xcs_dashboard.workers.parcels import plugins_of
from xcs_engine import RunSpec
from xcs_engine.errors import describe
from xcs_engine.spec.plugins.operators import word_key
from xcs_engine.version import repeats_here

_CUT_SHORT = ("stopped", "failed")


class Snippet(Model):
    text: str
    caveat: str | None = Field(default=None, description="Why it may not give the same result.")


class Snippets(Model):
    curl: Snippet
    python: Snippet
    spec_file: Snippet

    def needing(self, specs: Sequence[RunSpec]) -> "Snippets":
        """Add to each caveat the plugins that these specs need."""
        keys = dict.fromkeys(key for spec in specs for key in plugins_of(spec))
        if not keys:
            return self
        named = " and ".join(map(word_key, keys))
        needs = f"This needs the plugin that defines the {named}: give it with --plugin."
        if any(map(obstacle, specs)):
            needs += " This server does not have it as it was."
        for _, snippet in self:
            snippet.caveat = f"{needs} {snippet.caveat or ''}".strip()
        return self


@dataclass(frozen=True)
class Address:
    url: str
    needs_token: bool


def run_snippets(run: RunView, begins_at: int, address: Address) -> Snippets:
    """`begins_at` is where the run's own first state stands, if its spec alone does not give it."""
    spec = run.spec.model_dump(mode="json")
    caveat = _other_engine([run])
    if run.status in _CUT_SHORT:
        if run.problems_done > begins_at:
            spec["problems"] = run.problems_done
        else:
            caveat = "This run ended before it learned anything. This runs it to its planned end."
    finish = "run.wait()\nprint(run.metrics().tail())\n"
    if run.from_spec:
        return Snippets(
            curl=_curl(address, "runs", spec, caveat),
            python=_python(address, spec, f"run = client.start_run(spec)\n{finish}", caveat),
            spec_file=_spec_file(spec, caveat),
        ).needing([run.spec])
    # The run keeps the state that it began with, so it repeats even once its parent is gone.
    call = f"run = client.run({run.id!r}).fork(spec, at={begins_at})\n"
    origin = "is a fork" if run.parent else "began with given rules"
    return Snippets(
        curl=_curl(address, f"runs/{run.id}/fork", {"at": begins_at, "changes": spec}, caveat),
        python=_python(address, spec, call + finish, caveat),
        spec_file=_spec_file(
            spec, f"This run {origin}. This starts its settings afresh, so the result will differ."
        ),
    ).needing([run.spec])


def experiment_snippets(
    experiment: ExperimentSpec, variants: Sequence[Variant], address: Address
) -> Snippets:
    spec = experiment.model_dump(mode="json")
    caveat = _experiment_caveat(experiment, variants)
    call = (
        "experiment = client.start_experiment(spec)\n"
        "experiment.wait()\n"
        "print(experiment.results())\n"
    )
    return Snippets(
        curl=_curl(address, "experiments", spec, caveat),
        python=_python(address, spec, call, caveat),
        spec_file=_spec_file(spec, caveat),
    ).needing([variant.spec for variant in variants])


def _experiment_caveat(experiment: ExperimentSpec, variants: Sequence[Variant]) -> str | None:
    runs = [run for variant in variants for run in variant.runs]
    if any(run.status in _CUT_SHORT for run in runs):
        return (
            "Some of these runs ended early. This runs each to its end, so the result will differ."
        )
    try:
        resolved = experiment.resolve()
    except ValidationError as error:
        field, message = describe(error)[0]
        return f"As it is, this server would refuse {field}: {message}"
    free = {"name", "seed", "plugins"}
    ran = [variant.spec.model_dump(exclude=free) for variant in variants]
    if ran != [spec.model_dump(exclude=free) for spec in resolved.values()]:
        return (
            "This release fills in other settings than those that ran, so the result will differ."
        )
    return _other_engine(runs)


def _other_engine(runs: Sequence[RunSummary]) -> str | None:
    for run in runs:
        if not repeats_here(run.engine_version, run.platform):
            return (
                f"This was computed by engine {run.engine_version} on {run.platform}, "
                "so the result here may differ."
            )
    return None


def _json(value: Any) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False)


def _curl(address: Address, path: str, body: Any, caveat: str | None = None) -> Snippet:
    # The token stays out of the text, which may be pasted into a paper or a chat.
    parts = [
        f"curl {shlex.quote(f'{address.url}/api/{path}')}",
        *[f'-H "Authorization: Bearer ${TOKEN_VARIABLE}"'] * address.needs_token,
        "-H 'Content-Type: application/json'",
        f"-d {shlex.quote(_json(body))}",
    ]
    return Snippet(text=" \\\n  ".join(parts) + "\n", caveat=caveat)


def _python(address: Address, spec: Any, call: str, caveat: str | None = None) -> Snippet:
    remark = f"  # takes its token from {TOKEN_VARIABLE}" * address.needs_token
    text = (
        "from xcs_dashboard.client import Client\n\n"
        f"client = Client({address.url!r}){remark}\n"
        f"spec = {_literal(spec)}\n{call}"
    )
    return Snippet(text=text, caveat=caveat)


def _literal(value: Any, indent: str = "") -> str:
    """Python source for JSON data, with a line for each key."""
    if not isinstance(value, dict) or not value:
        return pprint.pformat(value, sort_dicts=False, compact=True).replace("\n", f"\n{indent}")
    inner = indent + "    "
    items = "".join(f"{inner}{key!r}: {_literal(item, inner)},\n" for key, item in value.items())
    return f"{{\n{items}{indent}}}"


def _spec_file(spec: dict[str, Any], caveat: str | None = None) -> Snippet:
    # JSON, since TOML cannot say null.
    portable = with_file_names(spec)
    if portable != spec and not caveat:
        caveat = "Keep the table's file, under the name given here, beside the spec file."
    return Snippet(text=_json(portable) + "\n", caveat=caveat)
