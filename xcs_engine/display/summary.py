"""A run as a notebook shows it: where it stands, and its most numerous rules."""

from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING

from xcs_engine.metrics import BALANCED_ACCURACY
from xcs_engine.spec.rule_columns import RULE_COLUMNS

if TYPE_CHECKING:
    from xcs_engine.runtime.run import Run

RULES_SHOWN = 10
_COLUMNS = ("prediction", "error", "fitness", "numerosity")


def run_html(run: "Run") -> str:
    facts = "".join(
        f"<tr>{_cells('th', [name])}{_cells('td', [text])}</tr>" for name, text in _facts(run)
    )
    notices = "".join(f"<pre>{escape(notice)}</pre>" for notice in run.notices)
    title = escape(run.spec.name or run.info.title)
    return f"<div><strong>{title}</strong><table>{facts}</table>{_rules(run)}{notices}</div>"


def _facts(run: "Run") -> list[tuple[str, str]]:
    metrics = run.spec.metrics() | {"balanced_accuracy": BALANCED_ACCURACY}
    facts = [
        ("Task", run.info.title),
        ("Seed", str(run.spec.seed)),
        ("Problems", f"{run.problems_done:,} of {run.spec.problems:,}"),
    ]
    if run.solved_at:
        facts.append(("Solved at", f"{run.solved_at:,}"))
    standing = run.standing().items()
    return facts + [(metrics[name].label, metrics[name].write(value)) for name, value in standing]


def _rules(run: "Run") -> str:
    population = run.population()
    if not len(population):
        return ""
    columns = {name: RULE_COLUMNS[name] for name in _COLUMNS} | run.spec.extra_columns()
    actions = run.info.action_names or range(run.info.actions)
    texts = {"action": "Action"} if run.info.measure != "error" else {}
    texts |= {"formula": "Formula"} if population.is_linear else {}
    first = population.take(population.most_numerous()[:RULES_SHOWN])
    rows = [
        _cells("th", ["Condition", *texts.values(), *(each.title for each in columns.values())])
    ]
    for rule in first.to_dicts(run.spec.environment):
        values = (f"{rule[name]:,.{0 if each.is_whole else 3}f}" for name, each in columns.items())
        condition = f"<td><code>{escape(rule['condition'])}</code></td>"
        rule["action"] = str(actions[rule["action"]])
        rows.append(condition + _cells("td", [*(rule[name] for name in texts), *values]))
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f"<table><caption>The {len(first)} most numerous rules</caption>{body}</table>"


def _cells(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)
