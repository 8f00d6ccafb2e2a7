"""Users' names in LaTeX and in figures for print."""

import re
import shutil
import subprocess

import pytest
from matplotlib import font_manager

from tests.experiments import STUDY, finish_experiment
from xcs_dashboard.experiments.exports.lettering import fonts_for, wrapped
from xcs_dashboard.experiments.exports.tex_text import tex

LONG = "A name that goes on and on " * 6 + "to its end"
NAMES = [
    r"\input{x} 100% #1 & $a_b^c$ ~ }{",
    "[β=0.2] *ε₀ ≥ Ω² µ",
    'Łódź café "q" <a|b> -- !` ^^5c\x07',
    "轮盘赌 Рулетка 🎲",
    "x" * 80,
    LONG,
]


@pytest.fixture(scope="module")
def path(server):
    variants = [{"name": name} for name in NAMES]
    base = STUDY["base"] | {"problems": 200}
    spec = {"name": NAMES[0], "base": base, "variants": variants, "seeds": 2}
    spec["grid"] = {"environment.noise_sd": [0, 50]}
    return f"/api/experiments/{finish_experiment(server, spec)['id']}"


@pytest.mark.parametrize(
    ("text", "written"),
    [
        (r"\end{x}", r"\textbackslash{}end\{x\}"),
        ("#$%&_ ^~", r"\#\$\%\&\_ \textasciicircum{}\textasciitilde{}"),
        ("[a]\n\n*--<", "[a] *-{}-$<$"),
        ("σ² µ", r"$\sigma$\textsuperscript{2} {$\mu$}"),
        ("Łe\u0301", r"\L{}\'{e}"),
        ("漢", r"\unicodeletter{6F22}{漢}"),
    ],
)
def test_text_is_written_as_latex(text, written):
    assert tex(text) == written


def test_no_name_becomes_a_command_or_breaks_the_table(server, path):
    source = server.http.get(f"{path}/results.tex").text
    bare = re.sub(r"\\[{}%\\]", "", source.partition("\n")[2])
    assert bare.count("{") == bare.count("}")
    assert "%" not in bare
    assert r"\input" not in bare
    assert re.sub(r"\\unicodeletter{\w+}{.}", "", bare).isascii()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
@pytest.mark.parametrize("main", ["results", "paper"])
def test_the_table_compiles_alone_and_in_a_paper_and_fits_the_page(server, path, tmp_path, main):
    (tmp_path / "results.tex").write_bytes(server.http.get(f"{path}/results.tex").content)
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}"
        r"\begin{document}\input{results}\input{results}\typeout{The end}\end{document}"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", main]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True).stdout.decode("latin-1")
    assert "Output written" in log, log
    assert ("The end" in log) == (main == "paper")
    assert not re.search("Overfull|too large", log), log


def test_a_long_name_is_wrapped_and_none_of_it_is_lost(server, path):
    svg = server.http.get(f"{path}/figure.svg", params={"variant": f"{LONG}, σ=0"}).text
    assert "its end" in svg
    assert wrapped("漢字" * 3, 4, set()) == "漢字\n漢字\n漢字"


def test_a_letter_that_no_font_has_is_given_by_its_number_and_never_as_a_box():
    assert fonts_for("β=0.2 Рулетка") == (["DejaVu Sans"], set())
    fonts, unknown = fonts_for("a漢")
    assert (len(fonts), wrapped("a漢", 20, unknown)) in [(2, "a漢"), (1, "a[U+6F22]")]
    assert wrapped("a漢", 20, {"漢"}) == "a[U+6F22]"


def test_a_font_that_was_installed_after_matplotlib_listed_them_is_found(monkeypatch, tmp_path):
    bundled = font_manager.findfont("STIXGeneral", fallback_to_default=False)
    (tmp_path / "broken.ttf").write_text("no font")
    found = [str(tmp_path / "broken.ttf"), str(bundled)]
    usual = [font for font in font_manager.fontManager.ttflist if font.name == "DejaVu Sans"]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", usual)
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: found)
    assert fonts_for("Ⓐ") == (["DejaVu Sans", "STIXGeneral"], set())
