"""The stages that make two offspring: crossover, mutation and their starting values."""

from dataclasses import dataclass

from xcs_engine.analysis.inspector.genes import list_changes, list_some
from xcs_engine.analysis.inspector.linear.fitting import work_inherited_weights
from xcs_engine.analysis.inspector.stage import Kind, Stage, make_stage, with_copies
from xcs_engine.analysis.inspector.stages import own
from xcs_engine.analysis.inspector.step import Moment, Step
from xcs_engine.analysis.inspector.worksheet import Worksheet
from xcs_engine.spec.plugins.hooks import Hook
from xcs_engine.state.population import Population

_OFFSPRING = ("Offspring 1", "Offspring 2")
_LEFT_ALIKE = " This time their conditions and actions stay as they were."
# Which inputs are swapped, how that is drawn, and how many of the L that makes on average.
_CROSSOVERS = {
    "one_point": ("cut ≤ i", "The cut is drawn evenly from 0 to L.", "L / 2"),
    "two_point": (
        "cut_1 ≤ i < cut_2",
        "Both cuts are drawn evenly from 0 to L.",
        "L * (L + 2) / (3 * (L + 1))",
    ),
    "uniform": ("u_i < {1}/{2}", "Each input has its own draw u, from 0 to 1.", "L / 2"),
}
_MUTATIONS = {
    ("ternary", "niche"): "A # becomes the input's bit, and a bit becomes #.",
    ("ternary", "free"): "A symbol becomes either of the other two.",
    ("ternary", "informed"): (
        "Three times in ten a bit becomes #, and once a bit flips. Otherwise a # becomes the "
        "input's bit, at a place that is drawn by how much it has told about the payoff so far."
    ),
    ("interval", "niche"): (
        "One bound changes, but never past the input. At the end of the range it is drawn anew. "
        "Elsewhere it goes to the end one time in three, or moves by up to m₀ = {spread:g}."
    ),
    ("interval", "free"): "Each of the two bounds moves by up to m₀ = {spread:g}.",
    ("interval", "self_adaptive"): "With μ = 0, a rule's own chance is not used either.",
    ("interval", "guided"): (
        "Three times in ten a bound is dropped, and twice one moves by up to m₀ = {spread:g}. "
        "Otherwise one is added, on a column that is drawn by how much it tells."
    ),
}
_SELF_ADAPTATION = (
    "Each offspring multiplies its own mutation chance and step by factors from 1/5 to 5, "
    "but the chance stays between μ and 1. With that chance for each input, one bound then "
    "moves by up to that step."
)


@dataclass
class Family:
    """The rules of one GA event, filled in as it goes on."""

    parents: Moment
    crossed: Population | None = None
    offspring: Population | None = None
    settled: int = 0
    """How many of the offspring have been inserted or subsumed."""


def tell_crossover(step: Step, family: Family, moment: Moment) -> Stage:
    sheet, params = Worksheet(step.params, L=step.info.input_length), step.params
    sheet.let("Chance of crossing", "chance", "chi")
    if operator := step.operator(Hook.CROSSOVER):
        text = own.introduce(operator, "is given copies of the two parents")
        return _tell_change(step, family, "crossover", text, _LEFT_ALIKE, sheet, moment)

    swapped, note, average = _CROSSOVERS[params.crossover]
    sheet.state("Input i is swapped if", swapped, note=note)
    sheet.let("Inputs swapped, on average", "swapped", average, "L is the number of inputs.")
    kind = params.crossover.replace("_", "-")
    text = f"Copies of the parents swap parts of their conditions, by {kind} crossover."
    alike = " The swapped parts happen to be alike."
    return _tell_change(step, family, "crossover", text, alike, sheet, moment)


def tell_mutation(step: Step, family: Family, moment: Moment) -> Stage:
    params, info = step.params, step.info
    sheet = Worksheet(params, L=info.input_length, problems=step.problems_done)
    if params.condense_from is not None:
        sheet.values["start"] = params.condense_from
        if sheet.check("Condensing?", "problems >= start"):
            text = "The run is condensing, so the parents are copied with no crossover or mutation."
            return _tell_change(step, family, "mutation", text, "", sheet, moment)

    text = ""
    if family.crossed is None:
        text = "The parents are copied without crossover. "
        sheet.let("Chance of no crossing", "uncrossed", "1 - chi")
    if operator := step.operator(Hook.MUTATION):
        text += own.introduce(operator, "is given each offspring")
        return _tell_change(step, family, "mutation", text, _LEFT_ALIKE, sheet, moment)

    changes_action = info.actions > 1 and not params.supervised
    if params.is_self_adaptive and params.mu > 0:
        text += _SELF_ADAPTATION
        if changes_action:
            sheet.let("Chance of another action", "switch", "mu")
        return _tell_change(step, family, "mutation", text, _LEFT_ALIKE, sheet, moment)

    chances = "L inputs, and the action," if changes_action else "L inputs"
    text += f"Each of the {chances} brings a change with chance μ = {params.mu:g}."
    places = "(L + 1)" if changes_action else "L"
    note = _MUTATIONS[info.conditions, params.mutation].format(spread=params.mutation_spread)
    sheet.let("Mutations, on average", "mutations", f"mu * {places}", note)
    sheet.let("Chance of none", "unmutated", f"(1 - mu) ** {places}")
    return _tell_change(step, family, "mutation", text, " This time nothing does.", sheet, moment)


def _tell_change(
    step: Step,
    family: Family,
    kind: Kind,
    text: str,
    if_unchanged: str,
    sheet: Worksheet,
    moment: Moment,
) -> Stage:
    # The kernel counts an offspring only once it is in the population.
    parents, after = family.parents.rules, with_copies(moment.rules, 1)
    before, row = family.crossed or parents, step.pick(after, parents)
    changes = [list_changes(step.info, before, after, child) for child in range(2)]
    # An offspring's estimates differ from its parent's in any case. A later stage has those.
    estimates = own.ESTIMATES if family.crossed else ()
    values = own.list_own_changes(step, before, after, row, estimates)
    sheet.state("Changed this time", list_some([*values, *changes[row]]) or "nothing")
    text += "" if any(changes) else if_unchanged
    return make_stage(
        step, kind, f"GA: {kind}", text, sheet, after, row=row, before=before, roles=_OFFSPRING
    )


def tell_starting_values(step: Step, family: Family, offspring: Population) -> Stage:
    params, parents = step.params, family.parents.rules
    row = step.pick(offspring, parents)
    given = {
        f"{name}_{number}": values[number - 1]
        for name, values in parents.columns().items()
        for number in (1, 2)
    }
    sheet, kin = step.sheet(parents, row, **given, **family.parents.totals), row + 1
    prediction, error, fitness = (
        f"(({name}_1 + {name}_2) / 2)" for name in ("prediction", "error", "fitness")
    )
    if params.offspring_values == "population":
        source = "its parents' mean prediction, and the population's mean error and fitness"
        error, fitness = "error_mean", "fitness_mean"
    elif params.offspring_values == "parents":
        source = "its parents' mean prediction, error and fitness per copy"
        fitness = "(1 / 2) * (fitness_1 / numerosity_1 + fitness_2 / numerosity_2)"
    elif family.crossed:
        source = "its parents' mean prediction, error and fitness, since the two were crossed"
    else:
        source = "its own parent's prediction, error and fitness, since there was no crossover"
        prediction, error, fitness = f"prediction_{kin}", f"error_{kin}", f"fitness_{kin}"

    sheet.let("Prediction", "prediction", prediction, "1 and 2 are the parents.")
    if parents.is_linear:
        is_copy = params.offspring_values == "crossover" and not family.crossed
        work_inherited_weights(sheet, parents, row if is_copy else None)
    note = "k is the offspring error factor."
    sheet.let("Error", "error", f"offspring_error_factor * {error}", note)
    note = "k is the offspring fitness factor: a new rule has yet to earn its fitness."
    sheet.let("Fitness", "fitness", f"offspring_fitness_factor * {fitness}", note)
    sheet.let("Set size", "set_size", f"set_size_{kin}")
    sheet.let("Numerosity", "numerosity", "1")
    sheet.let("Experience", "experience", "0")
    if step.operator(Hook.CROSSOVER) or step.operator(Hook.MUTATION):
        own.state_revised(sheet, offspring, row)
    text = f"Each offspring starts from {source}. The arrows lead from its parent's values."
    return make_stage(
        step,
        "offspring",
        "GA: starting values",
        text,
        sheet,
        offspring,
        row=row,
        before=parents,
        roles=_OFFSPRING,
    )
