"""Keep .venv installed and up to date, with nothing but the standard library."""

from __future__ import annotations  # so that an old Python gets as far as the message below

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (this runs before pip can check the version)
    sys.exit(f"xcs-dashboard needs Python 3.11 or newer. This is {sys.version.split()[0]}.")

# Packages are installed without bytecode, so each process would compile their source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "pins.txt"
FRONTEND = ROOT / "frontend"
BUILT_FRONTEND = ROOT / "backend" / "xcs_dashboard" / "static"


def run(program: str, *arguments: str) -> int:
    """Run one of the environment's programs in the checkout and return its exit code."""
    return subprocess.call([PYTHON.with_name(program), *arguments], cwd=ROOT)


def python(*arguments: str) -> int:
    return run("python", *arguments)


def require(exit_code: int) -> None:
    """Stop after a failed step, which has already said what went wrong."""
    if exit_code:
        sys.exit(exit_code)


def npm(*arguments: str) -> int:
    return python("scripts/npm.py", *arguments)


def install_dashboard() -> None:
    """Install the checkout and build its frontend, unless nothing has changed since last time."""
    sources = [ROOT / "pyproject.toml", PINS, *_frontend_sources()]
    stamp = VENV / "installed-dashboard"
    if BUILT_FRONTEND.is_dir() and _is_current(stamp, sources):
        return
    print("Installing xcs-dashboard into .venv ...", flush=True)
    # Without a built frontend, the build hook makes a new one.
    shutil.rmtree(BUILT_FRONTEND, ignore_errors=True)
    _pip_install("--constraint", PINS.name, "--editable", ".")
    stamp.write_text(_digest(sources))


def install_development_tools() -> None:
    """Install the dashboard, all its extras, and the tools that test and check it."""
    install_dashboard()
    stamp = VENV / "installed-tools"
    if not _is_current(stamp, [PINS]):
        print("Installing the development tools into .venv ...", flush=True)
        _pip_install("--requirement", PINS.name)
        stamp.write_text(_digest([PINS]))


def _pip_install(*arguments: str) -> None:
    if not PYTHON.exists():
        venv.create(VENV, symlinks=os.name != "nt")
    # An environment made by uv has no pip either.
    if not any(PYTHON.parent.glob("pip3*")) and python("-m", "ensurepip"):
        sys.exit("This Python has no pip. On Debian and Ubuntu: sudo apt install python3-venv")
    # Python compiles the few modules that get imported in far less time than pip compiles all.
    require(python("-m", "pip", "install", "--no-compile", "--progress-bar=off", *arguments))


def _frontend_sources() -> list[Path]:
    files = [*FRONTEND.glob("*"), *FRONTEND.glob("src/**/*"), *FRONTEND.glob("public/**/*")]
    # The API's types are generated, and leave no trace in the build.
    return sorted(file for file in files if file.is_file() and not file.name.endswith(".d.ts"))


def _digest(files: list[Path]) -> str:
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in files)).hexdigest()


def _is_current(stamp: Path, files: list[Path]) -> bool:
    return stamp.exists() and stamp.read_text() == _digest(files)
