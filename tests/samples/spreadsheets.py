"""Has LibreOffice save one table in each format and locale: `python -m tests.samples.spreadsheets`.

It needs `soffice`. The tests only read what it saved.
"""

import os
import subprocess
import tempfile
from datetime import date, timedelta
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).with_name("spreadsheets")
NAMES = ["Order no", "Ordered", "Time", "Discount", "Price", "Weight", "Depot", "Rush", "Status"]
# A locale, and its delimiter and encoding for CSV, by LibreOffice's codes.
LOCALES = {"us": ("en_US", 44, 76), "de": ("de_DE", 59, 1)}

_DIGITS = '<n:number n:decimal-places="{}" n:min-integer-digits="1" n:grouping="true"/>'
_SIGN = '<n:currency-symbol n:language="{}" n:country="{}">{}</n:currency-symbol>'
_MONEY = {
    "us": _SIGN.format("en", "US", "$") + _DIGITS.format(2),
    "de": _DIGITS.format(2) + "<n:text> </n:text>" + _SIGN.format("de", "DE", "€"),
}
_SPACES = {
    "office": "office:1.0",
    "t": "table:1.0",
    "n": "datastyle:1.0",
    "s": "style:1.0",
    "text": "text:1.0",
    "of": "of:1.2",
}


def orders():
    """The rows under `NAMES`, with the time in minutes and the discount as a share."""
    rng = np.random.default_rng(0)
    for row in range(30):
        day = date(2024, 1, 1) + timedelta(int(rng.integers(180)))
        yield (
            1001 + row,
            day,
            int(rng.integers(1440)),
            int(rng.integers(400)) / 1000,
            int(rng.integers(-20_000, 500_000)) / 100,
            None if row == 4 else int(rng.integers(100, 900)) / 100,
            f"{row % 3:03}",
            bool(row % 2),
            "verspätet" if day.month > 3 else "on time",
        )


def _text(text):
    return f'<t:table-cell office:value-type="string"><text:p>{text}</text:p></t:table-cell>'


def _typed(kind, value, attribute="value"):
    return (
        f'<t:table-cell t:style-name="{kind}" office:value-type="{kind}" '
        f'office:{attribute}="{value}"/>'
    )


def _cells(number, day, minutes, share, price, weight, depot, rush, status):
    return [
        _typed("float", number),
        _typed("date", day, "date-value"),
        _typed("time", f"PT{minutes // 60}H{minutes % 60}M0S", "time-value"),
        _typed("percentage", share),
        _typed("currency", price),
        _typed("float", weight) if weight else '<t:table-cell t:formula="of:=1/0"/>',
        _text(depot),
        _typed("boolean", str(rush).lower(), "boolean-value"),
        _text(status),
    ]


def _sheet(name, rows):
    """With an empty column on the left."""
    lines = (f"<t:table-row><t:table-cell/>{''.join(cells)}</t:table-row>" for cells in rows)
    return f'<t:table t:name="{name}">{"".join(lines)}</t:table>'


def _document(locale, with_cover):
    """Dates, times and Booleans have no style, so they take the locale's own."""
    styles = {"percentage": _DIGITS.format(1) + "<n:text>%</n:text>", "currency": _MONEY[locale]}
    declared = "".join(
        f'<n:{kind}-style s:name="N{kind}">{parts}</n:{kind}-style>'
        f'<s:style s:name="{kind}" s:family="table-cell" s:data-style-name="N{kind}"/>'
        for kind, parts in styles.items()
    )
    rows = [list(map(_text, NAMES)), *(_cells(*order) for order in orders())]
    sheets = _sheet("Orders", [[_text("Orders of 2024")], [], *rows]) + _sheet("New", rows[:4])
    cover = _sheet("About", [[_text("Made up")], [_text("for the tests")]]) * with_cover
    spaces = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}"'
        for short, name in _SPACES.items()
    )
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {spaces} office:version="1.2" '
        'office:mimetype="application/vnd.oasis.opendocument.spreadsheet">'
        f"<office:automatic-styles>{declared}</office:automatic-styles><office:body>"
        f"<office:spreadsheet>{cover}{sheets}</office:spreadsheet></office:body></office:document>"
    )


def main():
    for locale, (language, delimiter, encoding) in LOCALES.items():
        as_shown = f"csv:Text - txt - csv (StarCalc):{delimiter},34,{encoding},1,,0,false,true,true"
        settings = os.environ | {"LC_ALL": f"{language}.UTF-8"}
        with tempfile.TemporaryDirectory() as scratch:
            source = Path(scratch, f"orders-{locale}.fods")
            office = ["soffice", "--headless", f"-env:UserInstallation={Path(scratch).as_uri()}"]
            for kind in ("xlsx", "xls", "ods", as_shown):
                source.write_text(_document(locale, with_cover=kind != as_shown), "utf-8")
                command = [*office, "--convert-to", kind, "--outdir", FOLDER, source]
                subprocess.run(command, check=True, env=settings)


if __name__ == "__main__":
    main()
