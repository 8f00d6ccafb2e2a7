"""An experiment's status and progress."""

from datetime import datetime
from typing import Annotated

from pydantic import Field

from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_dashboard.schemas.runs import Model, Status

Missing = Annotated[list[str], Field(description="The ids of overlaid runs that do not exist.")]


class ExperimentSummary(Model):
    id: str
    name: str
    notes: str
    created_at: datetime
    figure: str | None = Field(description="The figure of the gallery that this reproduces.")
    status: Status
    counts: dict[Status, int] = Field(description="How many runs have each status.")
    runs: int


class Experiment(ExperimentSummary):
    spec: ExperimentSpec
    tasks: list[str] = Field(description="Their titles. Empty for an experiment of format 1.")
    variants: list[str]
    problems: int = Field(description="Of all runs together. One that ends early counts as done.")
    problems_done: int
