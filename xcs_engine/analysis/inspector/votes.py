"""A rule's vote for its own deletion."""

from xcs_engine.analysis.inspector.worksheet import Worksheet
from xcs_engine.spec.params import Params
from xcs_engine.state.population import Population


def work_vote(sheet: Worksheet, params: Params) -> None:
    # Importing the kernel is slow, but a run that is being traced has done it already.
    from xcs_engine.kernel.population.votes import MAX_PENALTY

    plain = "set_size * numerosity"
    if params.deletion_vote == "size":
        sheet.let("Vote", "vote", plain)
        return
    unfit = sheet.check("Experienced?", "experience > theta_del") & sheet.check(
        "Unfit?",
        "fitness / numerosity < delta * fitness_mean",
        "The mean is the fitness of a copy, over the whole population.",
    )
    penalty = "fitness_mean * numerosity / fitness"
    note = "Being both raises its vote." if sheet.own(unfit) else "Only being both would raise it."
    capped = f"min({penalty}, {MAX_PENALTY:.0f})"
    sheet.let_either("Vote", "vote", unfit, f"{plain} * {capped}", plain, note)


def total_vote(params: Params, population: Population, fitness_mean: float) -> float:
    sheet = Worksheet(params, fitness_mean=fitness_mean, **population.columns())
    work_vote(sheet, params)
    return float(sheet.values["vote"].sum())
