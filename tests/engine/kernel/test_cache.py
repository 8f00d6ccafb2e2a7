"""The compile cache, in fresh processes. A copy of the engine compiles one small function."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import xcs_engine
from xcs_engine import warm_up

DRAW = """
import numpy as np
from xcs_engine.kernel.numba_support.compiler import entry_point
from xcs_engine.kernel.state.random import below, seeded

draw = entry_point(below)
print(draw(seeded(np.random.SeedSequence(1)), 1000), bool(draw.stats.cache_hits))
"""
TURN_LINEAR = """
from xcs_engine import Run

run = Run({"environment": {"kind": "checkerboard"}})
run._driver.learner.task.is_linear = True
try:
    run.advance(1)
except RuntimeError:
    print("refused")
run = Run({"environment": {"kind": "function"}, "params": {"prediction": "linear"}})
run.advance(100)
print(run.problems_done)
"""


@pytest.fixture
def draw(tmp_path):
    """Returns a random number from the copy's kernel, and whether its code came from the cache."""
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(xcs_engine.__file__).parent, tmp_path / "xcs_engine", ignore=ignored)

    def draw(**variables):
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")} | variables
        done = subprocess.run(
            [sys.executable, "-Bc", DRAW], cwd=tmp_path, env=env, capture_output=True, text=True
        )
        assert (done.returncode, done.stderr) == (0, "")
        number, cached = done.stdout.split()
        return int(number), cached == "True"

    return draw


def test_an_edit_to_a_callee_or_to_bounds_checking_compiles_again(draw, tmp_path):
    number, cached = draw()
    assert not cached
    assert draw() == (number, True)
    assert draw(NUMBA_BOUNDSCHECK="1") == (number, False)

    source = tmp_path / "xcs_engine/kernel/state/random.py"
    source.write_text(source.read_text("utf-8").replace("2.0**-52", "2.0**-53"), "utf-8")
    assert draw() == (number // 2, False)


def flip_a_bit(content):
    middle = len(content) // 2
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


@pytest.mark.parametrize(
    ("suffix", "damage"),
    [("nbc", lambda _: b""), ("nbc", flip_a_bit), ("nbi", lambda content: content[:30])],
)
def test_a_damaged_file_is_compiled_and_written_again(draw, tmp_path, suffix, damage):
    number, _ = draw()
    (file,) = (tmp_path / "cache").rglob(f"*.{suffix}")
    file.write_bytes(damage(file.read_bytes()))
    assert draw() == (number, False)
    assert draw() == (number, True)


def test_the_kernel_compiles_where_no_cache_can_be_written(draw, tmp_path):
    (tmp_path / "cache").touch()  # Unlike a permission, a file in the way stops root too.
    assert not draw()[1]


def test_a_part_that_few_runs_need_is_loaded_by_the_first_that_does():
    warm_up()
    done = subprocess.run([sys.executable, "-c", TURN_LINEAR], capture_output=True, text=True)
    assert done.stdout.split() == ["refused", "100"], done.stderr
