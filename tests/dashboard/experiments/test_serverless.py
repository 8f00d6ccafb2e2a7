"""`xcs_dashboard.run_experiment`."""

import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

import xcs_dashboard
from tests.experiments import ENDLESS_STUDY, STUDY
from tests.live import WINDOWS

SCRIPT = """
import warnings
from typing import Literal

import xcs_dashboard
from xcs_dashboard.client import RunFailedError
from xcs_engine import Run
from xcs_engine.environments.boolean.multiplexer import Multiplexer
from xcs_engine.plugins import selection

class Mine(Multiplexer):
    kind: Literal["mine"] = "mine"

@selection("nth", compile=False)
def nth(niche, rng, position=0):
    return position

base = {"environment": Mine(bits=6), "problems": 300, "params": {"selection": "nth"}}
with warnings.catch_warnings(record=True) as caught:
    found = xcs_dashboard.run_experiment(
        {"base": base, "grid": {"params.position": [0, 9999]}, "seeds": 2}, workers=1
    )
(warning,) = [str(each.message) for each in caught if each.category is RuntimeWarning]
assert warning.startswith("2 of 4 runs failed. position=9999, seed 1: "), warning
assert "'nth'" in found.failures["position=9999, seed 2"]
assert found.results()["failed"].tolist() == [0, 2]

run = Run(base | {"seed": 2})
run.finish()
points = found.metrics().query("variant == 'position=0' and seed == 2")
assert points["error"].tolist() == run.metrics()["error"].tolist()

try:
    xcs_dashboard.run_experiment({"base": base, "grid": {"params.position": [-9]}, "seeds": 1})
except RunFailedError as error:
    print(error)
"""


def test_a_script_with_no_guard_runs_its_own_code_and_hears_of_failures(tmp_path):
    (tmp_path / "idea.py").write_text(SCRIPT)
    done = subprocess.run([sys.executable, tmp_path / "idea.py"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("1 of 1 runs failed. position=-9, seed 1: ")


@pytest.mark.skipif(WINDOWS, reason="Ctrl-C goes to a whole console")
def test_ctrl_c_leaves_no_worker_and_no_file(tmp_path):
    (spec := tmp_path / "endless.json").write_text(json.dumps(ENDLESS_STUDY))
    (scratch := tmp_path / "scratch").mkdir()
    code = (
        "import signal, sys, xcs_dashboard\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "try: xcs_dashboard.run_experiment(sys.argv[1], workers=1)\n"
        "except KeyboardInterrupt: print('interrupted', flush=True); input()"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    env = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen([sys.executable, "-c", code, spec], env=env, **pipes) as script:
        assert any(b"of 12 runs" in piece for piece in iter(script.stderr.read1, b""))
        assert psutil.Process(script.pid).children()
        assert any(scratch.iterdir())
        script.send_signal(signal.SIGINT)
        assert script.stdout.readline() == b"interrupted\n"
        assert not psutil.Process(script.pid).children()
        assert not any(scratch.iterdir())
        assert b"Traceback" not in script.communicate(b"\n")[1]


@pytest.mark.parametrize(
    ("spec", "options", "message"),
    [
        (STUDY["base"], {}, 'put it under "base"'),
        (STUDY | {"grid": {"params.beta": [7]}}, {}, "grid.*params.beta"),
        (STUDY, {"workers": 0}, "at least 1"),
    ],
)
def test_a_bad_call_is_refused(spec, options, message):
    with pytest.raises(ValueError, match=message):
        xcs_dashboard.run_experiment(spec, **options)


def test_importing_the_package_loads_nothing_more():
    code = "import sys, xcs_dashboard; print(*(name for name in sys.modules if 'xcs_' in name))"
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"xcs_dashboard"]
