import os
from importlib.metadata import version

import pytest
from typer.testing import CliRunner

from xcs_dashboard.cli import app
from xcs_dashboard.workers.local import usable_cores


def test_the_version_is_shown():
    result = CliRunner().invoke(app, ["--version"])
    assert (result.exit_code, result.output) == (0, f"xcs-dashboard {version('xcs-dashboard')}\n")


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="confines a process to one core")
def test_workers_are_counted_by_the_cores_that_may_be_used():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        assert usable_cores() == 1
    finally:
        os.sched_setaffinity(0, allowed)
