"""Parent selection."""

from xcs_engine.kernel.numba_support.compiler import compiled, inlined
from xcs_engine.kernel.operators.calling import call_on_set
from xcs_engine.kernel.population.slots import count_copies_in
from xcs_engine.kernel.state.learner import Learner, Slots
from xcs_engine.kernel.state.options import Selection, TournamentForm
from xcs_engine.kernel.state.random import failures_before_success, uniform
from xcs_engine.spec.plugins.hooks import Hook

_LONGEST_GAP = 10**9


@compiled
def select_parents(xcs: Learner, niche: Slots) -> tuple[int, int]:
    """Draw two parents independently, so they may be the same rule."""
    if call_on_set(xcs, Hook.SELECTION, niche, xcs.situation):
        first, second = xcs.call.first, xcs.call.second
    elif xcs.params.selection == Selection.TOURNAMENT:
        first, second = _hold_tournaments(xcs, niche)
    else:
        first, second = _spin_roulette(xcs, niche)
    return niche[first], niche[second]


@inlined
def _spin_roulette(xcs: Learner, niche: Slots) -> tuple[int, int]:
    edges, total = xcs.scores, 0.0
    for member in range(len(niche)):
        total += xcs.rules[niche[member]].fitness
        edges[member] = total
    first_ball, second_ball = total * uniform(xcs.rng), total * uniform(xcs.rng)
    # Counting the edges passed vectorises, where stopping at one would mispredict.
    first = second = 0
    for member in range(len(niche) - 1):
        first += edges[member] <= first_ball
        second += edges[member] <= second_ball
    return first, second


@inlined
def _hold_tournaments(xcs: Learner, niche: Slots) -> tuple[int, int]:
    """Rank all copies by fitness, and draw the rank of the best one that enters.

    That has the same distribution as drawing every entrant, and takes one draw.
    """
    copies = count_copies_in(xcs, niche)
    first_rank, second_rank = _winning_rank(xcs, copies), _winning_rank(xcs, copies)
    scores = xcs.scores[: len(niche)]
    for member in range(len(niche)):
        rule = xcs.rules[niche[member]]
        scores[member] = rule.fitness / rule.numerosity

    first = second = ranked = 0
    while ranked <= max(first_rank, second_rank):
        best = 0
        best_score = 0.0
        for member in range(len(niche)):
            best = member if scores[member] > best_score else best
            best_score = max(best_score, scores[member])
        first = best if ranked <= first_rank else first
        second = best if ranked <= second_rank else second
        ranked += xcs.rules[niche[best]].numerosity
        scores[best] = 0.0
    return first, second


@inlined
def _winning_rank(xcs: Learner, copies: int) -> int:
    if xcs.params.tournament_form == TournamentForm.INDEPENDENT:
        # Going round again is the same as repeating a tournament that nobody entered.
        return failures_before_success(xcs.rng, xcs.params.log_no_entry, _LONGEST_GAP) % copies
    entrants = max(int(xcs.params.tau * copies), 1)
    rank = 0
    while uniform(xcs.rng) * (copies - rank) > entrants:
        rank += 1
    return rank
