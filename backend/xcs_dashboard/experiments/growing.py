"""More seeds or variants for an experiment, which keeps every run that it has."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence

from xcs_dashboard.errors import ConflictError
from xcs_dashboard.experiments import planning
from xcs_dashboard.experiments.running import Definition, first_runs
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_dashboard.schemas.runs import Group
from xcs_dashboard.schemas.settings import identity_of, word_difference
from xcs_dashboard.service.groups import Member
from xcs_dashboard.service.lab import Lab
from xcs_dashboard.store.runs import Record


async def grow(lab: Lab, group_id: str, spec: ExperimentSpec) -> Group:
    """Make `spec` the experiment's own, and go on with all that is then unfinished.

    Raises ConflictError, and changes nothing, unless `spec` holds each of its runs.
    """
    async with lab.groups.changing:
        group, records = await lab.groups.get(group_id), await lab.groups.records(group_id)
        members = await asyncio.to_thread(_members, spec, _as_they_ran(group, records, spec))
        kept = await asyncio.to_thread(_match, group, records, spec, members)
        before = Definition.model_validate(group.definition)
        variants = first_runs(members)
        had = {record.summary.variant: record for record in records}.values()
        # A name that was made up is made up again, since it lists what varies.
        is_made_up = not before.spec.name and group.name == before.spec.title(
            [record.details.spec for record in had]
        )
        name = spec.title(variants) if spec.name.strip() or is_made_up else group.name
        definition = Definition.of(spec, variants, before.figure).model_dump(mode="json")
        await lab.groups.grow(group_id, name, definition, members, kept)
        await lab.groups.resume(group_id)
    return await lab.groups.get(group_id)


async def plan(lab: Lab, group_id: str, spec: ExperimentSpec) -> planning.Plan:
    """What `grow` would add."""
    group, records = await lab.groups.get(group_id), await lab.groups.records(group_id)

    def work_out() -> planning.Plan:
        settled = _as_they_ran(group, records, spec)
        members = _members(spec, settled)
        kept = _match(group, records, spec, members)
        return planning.plan(spec, [members[place][0] for place in kept], settled)

    return await asyncio.to_thread(work_out)


def _as_they_ran(group: Group, records: Sequence[Record], spec: ExperimentSpec) -> planning.Settled:
    """More seeds repeat the stored settings, even where a later release has other defaults."""
    if not spec.is_same_but_for_seeds(Definition.model_validate(group.definition).spec):
        return {}
    fields = ["params", "problems", "record_every", "window"] + ["environment"] * (not spec.folds)
    return {
        record.summary.variant: {name: getattr(record.details.spec, name) for name in fields}
        for record in records
    }


def _members(spec: ExperimentSpec, settled: planning.Settled) -> list[Member]:
    return [(name, run.model_copy(update=settled.get(name))) for name, run in spec.runs()]


def _match(
    group: Group, records: Sequence[Record], spec: ExperimentSpec, members: Sequence[Member]
) -> dict[int, str]:
    """The id of each stored run, by the place of the member with its settings and its seed."""
    before = Definition.model_validate(group.definition)
    if before.figure and not spec.is_same_but_for_seeds(before.spec):
        raise ConflictError("A paper's figure takes only more seeds. Edit a copy to change it.")
    free: dict[tuple[str, int], dict[str, int]] = defaultdict(dict)
    for place, (name, wanted) in enumerate(members):
        free[identity_of(wanted), wanted.seed][name] = place
    kept = {}
    names = dict(members)
    # Where variants have equal settings, those that keep their names choose first.
    for record in sorted(records, key=lambda record: record.summary.variant not in names):
        run = record.summary
        places = free[identity_of(record.details.spec), run.seed]
        if not places:
            loss = _word_loss(record, members)
            raise ConflictError(f"{loss} An experiment can only gain seeds and variants.")
        kept[places.pop(run.variant if run.variant in places else next(iter(places)))] = run.id
    return kept


def _word_loss(record: Record, members: Sequence[Member]) -> str:
    run = record.summary
    at_seed = {name: spec for name, spec in members if spec.seed == run.seed}
    if not at_seed:
        return f"This spec leaves out seed {run.seed}."
    if run.variant not in at_seed:
        return f"This spec has no variant with the settings of '{run.variant}'."
    difference = word_difference(record.details.spec, at_seed[run.variant])
    return f"This spec changes the variant '{run.variant}': {difference}."
