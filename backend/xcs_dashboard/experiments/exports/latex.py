"""The results as LaTeX tables, in a file that can be compiled alone or put into a paper."""

from collections.abc import Iterator
from itertools import groupby

from xcs_dashboard.experiments.exports.tex_text import UNICODE_LETTER, tex
from xcs_dashboard.experiments.results.content import Entry, Grid, GridLine, Heading, Note, Section
from xcs_dashboard.experiments.results.table import Results

ROWS_A_PAGE = 42
LETTERS_A_NAME_ROW, LETTERS_A_TITLE_ROW = 14, 60
COLUMNS_A_PAGE = 5
OWN_COLUMNS_A_PAGE = 3

Titled = tuple[str, GridLine]

_OPENING = r"""% Compile this by itself, or \input it. It uses booktabs if that is loaded.
\expandafter\ifx\csname @nodocument\endcsname\relax\def\resultsend{}\else
  \documentclass{article}\def\resultsend{\end{document}}\begin{document}\fi
\providecommand{\toprule}{\hline\noalign{\smallskip}}
\providecommand{\midrule}{\noalign{\smallskip}\hline\noalign{\smallskip}}
\providecommand{\bottomrule}{\noalign{\smallskip}\hline}"""


def results_tex(name: str, results: Results) -> str:
    content = results.table
    failed = f" {content.failures_heading}" if content.failures else ""
    notes = [f"{content.variants.footnote} {results.method}{failed} {content.warning}"]
    notes += [grid.footnote for grid in content.grids[1:]]
    body = "\n\n".join(
        # LaTeX can hold only so many tables back.
        "\n\\clearpage\n".join(_tables(f"{grid.title}: {name}", grid, note))
        for grid, note in zip(content.grids, notes, strict=True)
    )
    letters = [UNICODE_LETTER] if r"\unicodeletter" in body else []
    return "\n".join([_OPENING, *letters, "", body, r"\resultsend", ""])


def _tables(caption: str, grid: Grid, note: str) -> Iterator[str]:
    """As many as it takes for each to fit on a page."""
    lines = [(section.title, line) for section in grid.sections for line in _shortened(section)]
    main, own = grid.headings[:COLUMNS_A_PAGE], grid.headings[COLUMNS_A_PAGE:]
    more = (own[at : at + OWN_COLUMNS_A_PAGE] for at in range(0, len(own), OWN_COLUMNS_A_PAGE))
    for headings in (main, *more):
        for number, page in enumerate(_pages(lines)):
            is_first = headings is main and not number
            words = tex(caption if is_first else f"{caption} (continued)")
            yield "\n".join(
                [
                    r"\begin{table}[htbp]",
                    rf"\caption[{grid.title}]{{{words}}}",
                    r"\smallskip\footnotesize\setlength{\tabcolsep}{3pt}",
                    *_tabular(grid.name_heading, headings, page),
                    *[rf"\par\smallskip\scriptsize {tex(note)}"] * is_first,
                    r"\end{table}",
                ]
            )


def _pages(lines: list[Titled]) -> list[list[Titled]]:
    """By a rough count of the rows of text that each line takes, with its task's title."""

    def rows(text: str, letters: int) -> int:
        spelt = len(text) + len("U+0000]") * tex(text).count(r"\unicodeletter")
        return -(-spelt // letters)

    pages: list[list[Titled]] = [[]]
    used = 0
    for title, line in lines:
        height = max(3, rows(line.label, LETTERS_A_NAME_ROW) + rows(line.role, LETTERS_A_NAME_ROW))
        if pages[-1] and used + height > ROWS_A_PAGE:
            pages.append([])
            used = 0
        if not pages[-1] or pages[-1][-1][0] != title:
            used += 1 + rows(title, LETTERS_A_TITLE_ROW)
        pages[-1].append((title, line))
        used += height
    return pages


def _shortened(section: Section) -> Iterator[GridLine]:
    """Under its task's title, the reference needs only its label too."""
    labels = {line.name: line.label for line in section.lines}
    for line in section.lines:
        role = line.role
        if line.against:
            role = role.removesuffix(line.against) + labels[line.against]
        yield line.model_copy(update={"role": role})


def _tabular(name_heading: str, headings: list[Heading], lines: list[Titled]) -> Iterator[str]:
    columns = r"@{\extracolsep{\fill}}p{0.2\linewidth}" + "r" * len(headings) + "@{}"
    yield rf"\noindent\begin{{tabular*}}{{\linewidth}}{{{columns}}}"
    yield r"\toprule"
    yield _row(name_heading, *(_heading(heading.title) for heading in headings))
    for title, section in groupby(lines, key=lambda each: each[0]):
        yield r"\midrule"
        if title:
            words = rf"\parbox[t]{{\linewidth}}{{\raggedright\textbf{{{tex(title)}}}\strut}}"
            # With no width of its own, it leaves the spare room to be shared among the columns.
            yield _row(rf"\multicolumn{{1}}{{@{{}}l}}{{\makebox[0pt][l]{{{words}}}}}")
        for _, line in section:
            yield r"\noalign{\smallskip}"
            yield _row(_name(line), *(_entry(line.entries[heading.key]) for heading in headings))
    yield r"\bottomrule"
    yield r"\end{tabular*}"


def _row(*cells: str) -> str:
    return "\n  & ".join(cells) + r" \\"


def _name(line: GridLine) -> str:
    role = rf"\par\scriptsize {tex(line.role)}" if line.role else ""
    # Without the empty space, LaTeX would not hyphenate the first word.
    return rf"\parbox[t]{{\linewidth}}{{\raggedright\hspace{{0pt}}{tex(line.label)}{role}\strut}}"


def _heading(title: str) -> str:
    first, _, rest = title.partition(" ")
    return _stack([tex(first), tex(rest)], "b")


def _entry(entry: Entry) -> str:
    small = [tex(entry.interval), ", ".join(map(_note, entry.notes))]
    return _stack([tex(entry.text), *(rf"\scriptsize {text}" for text in small if text)], "t")


def _note(note: Note) -> str:
    text = tex(note.text).replace(" = ", r"\,=\,").replace(" $<$ ", r"\,$<$\,")
    return rf"\textbf{{{text}}}" if note.tone == "strong" else text


def _stack(lines: list[str], align: str) -> str:
    stacked = r"\\".join(filter(None, lines))
    if stacked == lines[0]:
        return stacked
    return rf"\begin{{tabular}}[{align}]{{@{{}}r@{{}}}}{stacked}\end{{tabular}}"
