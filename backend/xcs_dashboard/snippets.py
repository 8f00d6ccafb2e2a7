"""A run or an experiment as text that starts it again: a curl call, a script and a spec file."""

import json
import pprint
import shlex
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from xcs_dashboard.experiments.spec import ExperimentSpec
from xcs_dashboard.models import Model, RunView
from xcs_dashboard.spec_files import with_file_names

TOKEN_VARIABLE = "XCS_DASHBOARD_TOKEN"


class Snippet(Model):
    text: str
    caveat: str | None = Field(default=None, description="Why it may not give the same result.")


class Snippets(Model):
    curl: Snippet
    python: Snippet
    spec_file: Snippet


@dataclass(frozen=True)
class Address:
    url: str
    needs_token: bool


def run_snippets(run: RunView, address: Address) -> Snippets:
    spec = run.spec.model_dump(mode="json")
    caveat = None
    if not run.from_spec:
        origin = "is a fork" if run.parent else "began with given rules"
        caveat = f"This run {origin}. This starts its settings afresh, so the result will differ."
    spec_file = _spec_file(spec, caveat)
    finish = "run.wait()\nprint(run.metrics().tail())\n"
    if run.parent:
        parent, at = run.parent.id, run.parent.problems
        call = f"run = client.run({parent!r}).fork(spec, at={at})\n"
        return Snippets(
            curl=_curl(address, f"runs/{parent}/fork", {"at": at, "changes": spec}),
            python=_python(address, spec, call + finish),
            spec_file=spec_file,
        )
    return Snippets(
        curl=_curl(address, "runs", spec, caveat),
        python=_python(address, spec, f"run = client.start_run(spec)\n{finish}", caveat),
        spec_file=spec_file,
    )


def experiment_snippets(experiment: ExperimentSpec, address: Address) -> Snippets:
    spec = experiment.model_dump(mode="json")
    call = (
        "experiment = client.start_experiment(spec)\n"
        "experiment.wait()\n"
        "print(experiment.results())\n"
    )
    return Snippets(
        curl=_curl(address, "experiments", spec),
        python=_python(address, spec, call),
        spec_file=_spec_file(spec),
    )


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
