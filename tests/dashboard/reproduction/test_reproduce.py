"""The command itself, on the quick figures at the papers' ten seeds."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from xcs_dashboard.cli import app
from xcs_dashboard.reproduction.catalog import figures

DOCS_PAGE = Path(__file__).parents[3] / "docs" / "reproduction.md"
QUICK_CLAIMS = {
    f"{figure.id}-{number}": claim
    for figure in figures().values()
    if figure.quick
    for number, claim in enumerate(figure.claims, 1)
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reproduce")
    (folder / "page.md").write_text("Before\n<!-- verdicts -->\nOld\n<!-- /verdicts -->\nAfter\n")
    command = [sys.executable, "-m", "xcs_dashboard", "reproduce", "--quick", "--update", "page.md"]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    assert "Claims over 10 seeds" in done.stdout
    return folder


def verdict_in(page, claim):
    (row,) = [line for line in page.splitlines() if f"| {claim.text} |" in line]
    return row.split("|")[-2].strip(" *")


@pytest.mark.parametrize("claim", QUICK_CLAIMS.values(), ids=QUICK_CLAIMS)
def test_a_quick_claim_gets_its_expected_verdict(folder, claim):
    page = (folder / "page.md").read_text("utf-8")
    assert verdict_in(page, claim) == claim.expected_verdict
    assert claim.expected_verdict == "reproduced" or claim.cause in page


def test_only_the_table_of_the_page_is_replaced(folder):
    page = (folder / "page.md").read_text("utf-8")
    assert page.startswith("Before\n<!-- verdicts -->\nClaims")
    assert page.endswith("\n<!-- /verdicts -->\nAfter\n")
    assert "Old" not in page


def test_the_report_has_a_picture_of_each_figure(folder):
    report = (folder / "reproduction.html").read_text("utf-8")
    quick = [figure.id for figure in figures().values() if figure.quick]
    assert re.findall(r'<h2 id="(.*?)"', report) == quick
    assert report.count("<img") == len(quick)


def test_the_docs_hold_every_claim_and_explain_every_miss():
    page = DOCS_PAGE.read_text("utf-8")
    for claim in (claim for figure in figures().values() for claim in figure.claims):
        assert verdict_in(page, claim) == claim.expected_verdict, claim.text
    assert "No cause is known" not in page


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["wilson4"], "'wilson-4'"), (["--report", "no/such/folder.html"], "Cannot write")],
)
def test_a_mistake_is_refused_before_any_work(arguments, words):
    result = CliRunner().invoke(app, ["reproduce", *arguments], env={"COLUMNS": "200"})
    assert result.exit_code == 2
    assert words in result.output
