"""The data files in `data/`: what each paper claims, the settings assumed and the tolerances."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from pydantic import ConfigDict, Field, JsonValue

from xcs_dashboard.errors import NotFoundError
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_dashboard.schemas.runs import Model
from xcs_engine.errors import suggest
from xcs_engine.spec.run_spec import overlay

SeedMeasure = Literal["performance", "macroclassifiers", "solved_share", "solved_at", "random_walk"]
RuleMeasure = Literal["rules", "fit_rules", "fitness", "numerosity", "overlap"]
FitMeasure = Literal["exponent", "constant", "r_squared"]


class _Entry(Model):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Check(_Entry):
    """A measurement of each listed variant (or of all), and the range in which it must lie."""

    measure: SeedMeasure | RuleMeasure | FitMeasure
    variants: tuple[str, ...] = ()
    at: int | None = Field(default=None, description="Read the curve here, not at its end.")
    over: str | None = Field(default=None, description="Divide by this variant's measurement.")
    among: str = Field(default="", description="A search for the rules to measure.")
    over_among: str | None = Field(default=None, description="Divide by that of these rules.")
    times_below: float | None = Field(default=None, description="Divide this by the measurement.")
    at_least: float | None = None
    at_most: float | None = None


class Claim(_Entry):
    text: str
    checks: list[Check] = Field(min_length=1)
    expected_verdict: Literal["reproduced", "partly reproduced", "not reproduced"] = Field(
        default="reproduced", description="What ten seeds gave when the claim was last measured."
    )
    cause: str | None = Field(default=None, description="What is known of why it may not hold.")
    probe: dict[str, JsonValue] | None = Field(
        default=None, description="Keys of the experiment to replace, to see that cause at work."
    )


class PowerLaw(_Entry):
    """Problems needed = constant × (size of [O]) ^ exponent."""

    constant: float
    exponent: float


class Figure(_Entry):
    id: str
    paper: str
    source: str = Field(description="Where in the paper the claims stand.")
    title: str
    metric: str = Field(default="performance", description="The curve that the paper draws.")
    beside: tuple[str, ...] = Field(default=(), description="Those on the same axes as that one.")
    quick: bool = Field(default=False, description="Ten seeds take only seconds.")
    law: PowerLaw | None = Field(default=None, description="The paper's law, if one is fitted.")
    assumptions: list[str]
    experiment: ExperimentSpec
    claims: list[Claim] = Field(min_length=1)

    def with_seeds(self, seeds: int) -> ExperimentSpec:
        return ExperimentSpec.model_validate(dict(self.experiment) | {"seeds": seeds})

    def probe(self, claim: Claim) -> ExperimentSpec | None:
        if claim.probe is None:
            return None
        name = {"name": f"{self.title}: a look at the cause"}
        return ExperimentSpec.model_validate(dict(self.experiment) | name | claim.probe)


@cache
def figures() -> dict[str, Figure]:
    """Every figure by its id, in the gallery's order."""
    gallery = _read("gallery")
    return {
        figure_id: _load(figure_id, paper["name"], gallery["settings"])
        for paper in gallery["papers"]
        for figure_id in paper["figures"]
    }


def find_figure(figure_id: str) -> Figure:
    if figure_id not in figures():
        raise NotFoundError(f"There is no figure {figure_id!r}. {suggest(figure_id, figures())}")
    return figures()[figure_id]


def _load(figure_id: str, paper: str, shared_settings: dict[str, Any]) -> Figure:
    data = _read(figure_id)
    shared = shared_settings[data.pop("settings")]
    experiment = data["experiment"]
    experiment["base"] = overlay(shared["base"], experiment.get("base", {}))
    experiment["name"] = f"{data['title']} ({paper}, {data['source']})"
    data["assumptions"] = shared["assumptions"] + data.get("assumptions", [])
    return Figure(id=figure_id, paper=paper, **data)


def _read(name: str) -> dict[str, Any]:
    with (files("xcs_dashboard.reproduction") / "data" / f"{name}.toml").open("rb") as file:
        return tomllib.load(file)
