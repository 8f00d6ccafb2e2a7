"""What the columns of a run's curves and rules mean."""

from fastapi import APIRouter
from pydantic import Field

from xcs_dashboard.schemas.runs import Model
from xcs_dashboard.server.api.dependencies import RunDep
from xcs_engine.analysis.classifying.kinds import Kind, kinds_of
from xcs_engine.analysis.rule_files.writing import classes_of
from xcs_engine.analysis.rules import number_columns
from xcs_engine.metrics import MAIN_METRICS, Metric
from xcs_engine.spec.rule_columns import Column

router = APIRouter(prefix="/runs/{run_id}", tags=["runs"])

MAIN_RULE_COLUMNS = ("action", "prediction", "error", "fitness", "numerosity", "experience")
LINEAR_COLUMNS = {
    "formula": Column("Formula", "What it predicts from the input"),
    "prediction": Column("Mean payoff", "Of its recent updates. It predicts by its formula"),
}


class RuleColumn(Model):
    title: str
    help: str
    is_whole: bool
    is_extra: bool = Field(description="Whether a rule holds it under `extras`.")


class Legend(Model):
    metrics: dict[str, Metric]
    main_metrics: list[str] = Field(description="Those that a page starts with.")
    rule_columns: dict[str, RuleColumn]
    main_rule_columns: list[str] = Field(description="Those that a page starts with.")
    can_oppose: bool = Field(description="Whether a low prediction counts against a named class.")
    kinds: dict[str, Kind] = Field(description="Those of its rules, where the task can tell.")


@router.get("/legend")
async def get_legend(run: RunDep) -> Legend:
    """The titles, meanings and formats of this run's metrics and of its rules' columns."""
    columns, extras = number_columns(run.spec), run.spec.extra_columns()
    main = [*MAIN_RULE_COLUMNS, *extras]
    if run.spec.params.prediction == "linear":
        columns |= LINEAR_COLUMNS
        main[main.index("prediction")] = "formula"
    main_metrics = [*MAIN_METRICS, *run.spec.params.metrics]
    if run.environment.measure == "error":
        main_metrics[main_metrics.index("error")] = "generality"  # It would repeat the performance.
        del columns["action"]
        main.remove("action")
    order = [*main, "generality", *(name for name in columns if name != "id"), "id"]
    return Legend(
        metrics=run.spec.metrics(),
        main_metrics=main_metrics,
        rule_columns={name: _described(columns[name], name in extras) for name in order},
        main_rule_columns=main,
        can_oppose=bool(classes_of(run.environment)) and not run.spec.params.supervised,
        kinds=kinds_of(run.spec.environment),
    )


def _described(column: Column, is_extra: bool) -> RuleColumn:
    return RuleColumn(
        title=column.title, help=column.help, is_whole=column.is_whole, is_extra=is_extra
    )
