"""Users' operators on rules with linear models."""

import numpy as np

from tests.engine.plugins.running import finished, started
from xcs_engine import analysis
from xcs_engine.plugins import after_update

SINE = {"kind": "function"}


def test_an_operators_copy_keeps_the_line_and_the_inspector_tells_of_it():
    @after_update("halve")
    def halve(action_set, situation, rng):
        child = action_set[0].copy()
        child.upper[0] = (child.lower[0] + child.upper[0]) / 2
        child.insert()

    run = started(SINE, after_update="halve")
    stages = {stage.kind: stage for stage in analysis.trace(run).stages}
    [parent], [child] = stages["update"].rules, stages["addition"].rules
    assert child.id != parent.id
    assert child.coefficients == parent.coefficients
    assert np.isfinite(finished(SINE, after_update="halve").population().models).all()
