"""Carry a run's state over to a changed spec, or rules over to a new run."""

from dataclasses import replace

import numpy as np

from xcs_engine.errors import refusal
from xcs_engine.spec.point import point_with
from xcs_engine.spec.run_spec import RunSpec
from xcs_engine.state.population import Population
from xcs_engine.state.snapshot import Counters, Snapshot


def carry_over(snapshot: Snapshot, spec: RunSpec) -> Snapshot:
    """Refuses changes that the rules or the metrics so far cannot follow."""
    old, counters = snapshot.header.spec, snapshot.header.counters
    task, old_task = spec.environment, old.environment
    if not task.info().fits(old_task.info()) or task.data_hash() != old_task.data_hash():
        raise refusal(
            "environment",
            "A fork keeps its rules, so its environment needs the same inputs and actions",
            spec.environment,
        )
    if min(counters.problems, spec.longest_window) >= len(snapshot.totals):
        raise refusal("window", f"A fork's window is at most {old.longest_window:,}", spec.window)
    copies = int(snapshot.population.numerosity.sum())
    if spec.params.population_size < copies:
        raise refusal(
            "params.population_size",
            f"Input should be at least {copies:,}, to hold the rules that the fork starts with",
            spec.params.population_size,
        )

    if spec.environment != old.environment:
        afresh = {"task_from": counters.problems, "solved_at": 0, "target_reached_at": 0}
        counters = counters.model_copy(update=afresh)
    if spec.target_performance != old.target_performance:
        counters = counters.model_copy(update={"target_reached_at": 0})
    shrinks = spec.params.population_size < old.params.population_size
    same_metrics = spec.params.metrics == old.params.metrics
    return replace(
        snapshot,
        header=snapshot.header.model_copy(update={"spec": spec, "counters": counters}),
        free_slots=np.zeros(0, np.uint32) if shrinks else snapshot.free_slots,
        # Curves cannot gain or lose a column halfway.
        history=snapshot.history if same_metrics else np.zeros(0, point_with(spec.params.metrics)),
        evidence=snapshot.evidence if spec.params.is_informed and task == old_task else {},
        totals=snapshot.totals[-spec.longest_window - 1 :],
    )


def start_with(empty: Snapshot, population: Population) -> Snapshot:
    """A run at problem 0, with these rules and the counters that they imply."""
    counters = Counters(
        clock=int(population.time_stamp.max(initial=0)),
        next_id=int(population.id.max(initial=-1)) + 1,
        fitness_sum=float(population.fitness.sum()),
    )
    if limits := population.widest_limits():
        counters.lowest_target, counters.highest_target = limits
    header = empty.header.model_copy(update={"counters": counters})
    return replace(empty, header=header, population=population)
