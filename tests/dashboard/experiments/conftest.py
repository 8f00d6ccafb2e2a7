import pytest

from tests.experiments import STUDY, finish_experiment
from xcs_dashboard.schemas.experiment_spec import ExperimentSpec
from xcs_engine import Run


@pytest.fixture(scope="session")
def study(server):
    """The address of a finished experiment."""
    return f"/api/experiments/{finish_experiment(server, STUDY)['id']}"


@pytest.fixture(scope="session")
def library_runs():
    """The same runs by variant, done with the library alone."""
    runs = {}
    for name, spec in ExperimentSpec.model_validate(STUDY).runs():
        runs.setdefault(name, []).append(Run(spec))
        runs[name][-1].finish()
    return runs
