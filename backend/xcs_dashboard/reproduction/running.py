"""Run many figures at once, with each run that several of them share done only once."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from rich.console import Console

from xcs_dashboard.experiments.comparison import Comparison, Variant, group_variants, off_loop
from xcs_dashboard.experiments.running import wait_with_progress
from xcs_dashboard.reproduction.catalog import Figure
from xcs_dashboard.reproduction.verdicts import Judgement, judge
from xcs_dashboard.schemas.settings import identity_of
from xcs_dashboard.service.lab import Lab
from xcs_engine import ENGINE_VERSION, PLATFORM, RunSpec


@dataclass(frozen=True)
class Reproduced:
    figure: Figure
    comparison: Comparison
    judgement: Judgement


def distinct_runs(figures: Sequence[Figure], seeds: int) -> list[tuple[str, RunSpec]]:
    """Every run once, labelled with the first figure and variant that need it."""
    labels = _labels(figures)
    runs = {
        (labels[identity_of(spec)], spec.seed): spec
        for figure in figures
        for _, spec in figure.with_seeds(seeds).runs()
    }
    return [(label, spec) for (label, _), spec in runs.items()]


def fingerprint(figures: Sequence[Figure], seeds: int) -> str:
    """The same for two calls of `reproduce` whose runs are the same."""
    deciding = (_labels(figures), seeds, ENGINE_VERSION, PLATFORM)
    return hashlib.sha256(repr(deciding).encode()).hexdigest()[:8]


async def reproduce(
    lab: Lab, figures: Sequence[Figure], seeds: int, console: Console
) -> list[Reproduced]:
    """The lab is empty, or has the runs of an earlier call with the same fingerprint."""
    # With the longest runs first, no worker is left alone with one at the end.
    runs = sorted(
        distinct_runs(figures, seeds),
        key=lambda run: -run[1].params.population_size * run[1].problems,
    )
    (group,) = await lab.groups.all() or [await lab.groups.create("Reproduction", {}, runs)]
    await lab.groups.resume(group.id)
    await wait_with_progress(lab, group.id, console)

    labels = _labels(figures)
    shared = {variant.name: variant for variant in await group_variants(lab, group.id)}
    reproduced = []
    for figure in figures:
        variants = []
        for name, spec in figure.experiment.resolve().items():
            source = shared[labels[identity_of(spec)]]
            variants.append(Variant(name, spec, source.environment, source.runs))
        comparison = Comparison(lab, figure.experiment.name, variants)
        reproduced.append(
            Reproduced(figure, comparison, await off_loop(partial(judge, figure, comparison)))
        )
    return reproduced


def _labels(figures: Sequence[Figure]) -> dict[str, str]:
    labels: dict[str, str] = {}
    for figure in figures:
        for name, spec in figure.experiment.resolve().items():
            labels.setdefault(identity_of(spec), f"{figure.id}: {name}")
    return labels
