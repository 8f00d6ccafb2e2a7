"""Made-up claims about real runs, whose truth is plain."""

import asyncio
import io

import numpy as np
import pytest
from rich.console import Console

from tests.experiments import STUDY
from xcs_dashboard.reproduction.catalog import Figure, figures
from xcs_dashboard.reproduction.running import reproduce
from xcs_dashboard.service.lab import open_lab

LEARNS, CANNOT = {"variants": ["Learns"]}, {"variants": ["Cannot"]}
SHARE, TIME = {"measure": "solved_share"}, {"measure": "solved_at"}
OPTIMAL = {"measure": "rules", "among": "kind=optimal"} | LEARNS
CASES = {
    "true": (SHARE | LEARNS | {"at_least": 0.8}, "reproduced"),
    "false": (SHARE | CANNOT | {"at_least": 0.8}, "not reproduced"),
    "true of one": (SHARE | {"at_least": 0.8}, "partly reproduced"),
    "a failure": (SHARE | CANNOT | {"at_most": 0.2}, "reproduced"),
    "never is late": (TIME | CANNOT | {"at_least": 5000}, "reproduced"),
    "never is in no range": (TIME | CANNOT | {"at_least": 1, "at_most": 9000}, "not reproduced"),
    "sooner than never": (TIME | LEARNS | {"over": "Cannot", "at_most": 0.95}, "reproduced"),
    "no ratio to never": (TIME | LEARNS | {"over": "Cannot", "at_least": 0.01}, "not reproduced"),
    "never against never": (TIME | CANNOT | {"over": "Cannot", "at_most": 2}, "not reproduced"),
    "early on": ({"measure": "performance", "at": 100, "at_most": 0.8}, "reproduced"),
    "at the end": ({"measure": "performance", "at_most": 0.8} | LEARNS, "not reproduced"),
    "off the curve": ({"measure": "performance", "at": 7, "at_most": 1}, "not reproduced"),
    "four rules": ({"measure": "macroclassifiers", "at_most": 4} | CANNOT, "reproduced"),
    "all of [O]": (OPTIMAL | {"at_least": 16, "at_most": 16}, "reproduced"),
    "few in [O]": (OPTIMAL | {"over_among": "-kind=optimal", "at_most": 0.1}, "not reproduced"),
    "no five copies": ({"measure": "fit_rules", "at_least": 1} | CANNOT, "not reproduced"),
}
MADE_UP = Figure(
    id="made-up",
    paper="None",
    source="Nowhere",
    title="Made up",
    assumptions=[],
    experiment=STUDY,
    claims=[{"text": text, "checks": [case[0]], "cause": "Why"} for text, case in CASES.items()],
)


@pytest.fixture(scope="module")
def judgements(tmp_path_factory):
    async def run():
        async with open_lab(tmp_path_factory.mktemp("data")) as lab:
            chosen = [MADE_UP, figures()["wilson-scaling"]]
            return await reproduce(lab, chosen, 2, Console(file=io.StringIO()))

    return [each.judgement for each in asyncio.run(run())]


@pytest.mark.parametrize("text", CASES)
def test_a_claim_gets_the_verdict_that_its_runs_bear_out(judgements, text):
    (claim,) = [claim for claim in judgements[0].claims if claim.text == text]
    assert claim.verdict == CASES[text][1]
    assert (claim.cause is None) == (claim.verdict == "reproduced")


def test_a_figure_with_mixed_claims_is_partly_reproduced(judgements):
    assert judgements[0].verdict == "partly reproduced"


def test_the_law_is_fitted_through_the_medians_against_the_size_of_the_optimal_set(judgements):
    fit = judgements[1].fit
    assert [size.rules for size in fit.sizes] == [16, 32, 64]
    medians = np.array([size.problems.value for size in fit.sizes])
    # With three evenly spaced points, least squares has a closed form.
    assert fit.exponent == pytest.approx(np.log(medians[2] / medians[0]) / np.log(4))
    assert fit.constant * 32**fit.exponent == pytest.approx(medians.prod() ** (1 / 3))
