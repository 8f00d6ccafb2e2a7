"""The packages' docstrings tell the truth, and their folders stay small enough to take in."""

import doctest
import pkgutil
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MOST_LOOSE_MODULES = 8
MODULES = {
    path: ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__")
    for package in (ROOT / "xcs_engine", ROOT / "backend" / "xcs_dashboard")
    for path in sorted(package.rglob("*.py"))
}


@pytest.mark.parametrize(
    "module", [name for path, name in MODULES.items() if ">>> " in path.read_text("utf-8")]
)
def test_a_modules_examples_run_as_written(module, forgetting_plugins):
    failed, attempted = doctest.testmod(pkgutil.resolve_name(module), verbose=False)
    assert attempted
    assert not failed


def test_no_package_has_too_many_loose_modules():
    loose = Counter(path.parent for path in MODULES if not path.name.startswith("__"))
    assert [folder for folder, count in loose.items() if count > MOST_LOOSE_MODULES] == []
