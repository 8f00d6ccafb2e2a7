"""Workbooks as LibreOffice saved them, and ARFF files."""

import io
import re
import zipfile

import pytest

from tests.engine.tables.files import learned, shown
from tests.samples.spreadsheets import FOLDER, NAMES, orders
from xcs_engine.tables import TableError, load_table
from xcs_engine.tables.previewing import preview
from xcs_engine.tables.sheets import limits, sheet
from xcs_engine.tables.sheets.files import workbooks
from xcs_engine.tables.sheets.files.workbooks import sheet_names
from xcs_engine.tables.sheets.options import ColumnChoices

XLSX = (FOLDER / "orders-us.xlsx").read_bytes()
WORKBOOKS = [f"orders-de.{kind}" for kind in ("xlsx", "xls", "ods")]


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods", "csv"])
@pytest.mark.parametrize("locale", ["us", "de"])
def test_what_libreoffice_saved_has_its_values_in_their_forms(locale, kind):
    encoding = {"encoding": "windows-1252"} if (locale, kind) == ("de", "csv") else {}
    table = load_table(FOLDER / f"orders-{locale}.{kind}", "Status", test_share=0, **encoding)

    _, days, minutes, shares, prices, weights, *_ = (
        set(each) for each in zip(*orders(), strict=True)
    )
    day, time, discount, price, weight, depot, rush = table.environment.columns
    assert table.environment.id_columns == (NAMES[0],)
    assert table.environment.classes == ("on time", "verspätet")
    assert shown(day) == sorted(map(str, days))
    assert shown(time) == sorted(f"{each // 60:02}:{each % 60:02}" for each in minutes)
    assert discount.quantiles == pytest.approx([100 * share for share in sorted(shares)])
    assert shown(discount)[-1].replace(",", ".") == "35.6%"
    assert price.quantiles == tuple(sorted(prices))
    assert re.fullmatch({"us": r"\$4,982.55", "de": "4.982.55 €"}[locale], shown(price)[-1])
    assert (weight.gaps, set(weight.quantiles)) == (True, weights - {None})
    assert "#DIV/0! on line 8" in " ".join(table.notes)
    assert (len(rush.categories), depot.type) == (2, "numeric" if kind == "csv" else "categorical")


def test_a_workbooks_money_is_previewed_with_both_digits_of_its_cents():
    columns = preview(XLSX, ColumnChoices()).columns
    (price,) = (column for column in columns if column.form == "money")
    amounts = [f"${row[4]:.2f}".removesuffix(".00") for row in list(orders())[:8]]
    assert price.values == [amount.replace("$-", "-$") for amount in amounts]
    assert "-$185.76" in price.values
    assert any(re.search(r"\.\d0$", value) for value in price.values)


@pytest.mark.parametrize("name", WORKBOOKS)
def test_a_sheet_can_be_chosen(name):
    assert sheet_names((FOLDER / name).read_bytes()) == ["About", "Orders", "New"]
    assert load_table(FOLDER / name, "Status").notes[0].endswith("This is 'Orders'.")
    new = load_table(FOLDER / name, "Status", sheet="New", test_share=0).environment
    assert (new.training_rows, shown(new.columns[3])) == (3, ["0.6%", "20.1%", "20.4%"])
    with pytest.raises(TableError, match="no sheet 'Newer'"):
        load_table(FOLDER / name, "Status", sheet="Newer")


@pytest.mark.parametrize(
    ("module", "limit", "message"),
    [
        (sheet, "MAX_CELLS", "reaches row 33 and column 10"),
        (limits, "MAX_UNPACKED_BYTES", "Unpacked"),
        (limits, "MAX_WORKBOOK_CHARACTERS", "300 characters"),
    ],
)
@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_the_limits_hold_for_zipped_workbooks(module, limit, message, kind, monkeypatch):
    monkeypatch.setattr(module, limit, 300)
    with pytest.raises(TableError, match=message):
        load_table(FOLDER / f"orders-us.{kind}", "Status")


def edited(part, old, new, content=XLSX):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(result, "w") as copy:
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new if part in name else old))
    return result.getvalue()


def test_a_stray_cell_far_from_the_table_is_refused_before_it_takes_memory():
    far = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    with pytest.raises(TableError, match="limit"):
        learned(edited("sheet2", b"</sheetData>", far))


def with_far_cell(kind, filled):
    """At row 90,000 and column 1,000, which is few enough cells for Calamine to lay out."""
    if kind == "xlsx":
        cell = b'<c r="ALL90000" s="1"' + (b"><v>1</v></c>" if filled else b"/>")
        content = edited("sheet2", b"</sheetData>", b'<row r="90000">%b</row></sheetData>' % cell)
        return edited("sheet2", b'ref="B1:J33"', b'ref="A1:ALL90000"', content)
    value = b'office:value-type="float" office:value="1"' * filled
    rows = (
        b'<table:table-row table:number-rows-repeated="89966"><table:table-cell/></table:table-row>'
        b'<table:table-row><table:table-cell table:number-columns-repeated="999"/>'
        b"<table:table-cell %b/></table:table-row>" % value
    )
    end = b'</table:table><table:table table:name="New"'
    return edited("content", end, rows + end, (FOLDER / "orders-us.ods").read_bytes())


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_only_a_filled_far_cell_is_refused_and_its_sheet_is_never_laid_out(kind, monkeypatch):
    assert len(preview(with_far_cell(kind, filled=False), ColumnChoices()).columns) == len(NAMES)
    monkeypatch.delattr(workbooks, "check_extent")  # which checks a sheet once it is laid out
    with pytest.raises(TableError, match="'Orders' reaches row 90,000 and column 1,000"):
        preview(with_far_cell(kind, filled=True), ColumnChoices())


@pytest.mark.parametrize("name", WORKBOOKS)
def test_a_damaged_workbook_is_refused(name):
    content = (FOLDER / name).read_bytes()
    with pytest.raises(TableError, match="damaged"):
        learned(content[: len(content) // 3])


ARFF = """% Made up
@RELATION\t'day trips'

@attribute 'sky, at noon' {sun, 'light rain', trüb}
@attribute zone {1,2,3}
@attribute\tdegrees\tREAL
@attribute day date "dd/MM/yyyy"
@attribute guide string
@attribute y {NA,na}
@data
sun,1,1.125,01/02/2024,"O'Neil",NA
% A remark
'light rain', 3, ?, 03/01/2024, 'Ann, B.', na
{0 trüb, 1 2, 3 03/01/2024, 4 ?}
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_an_arff_file_is_read_with_its_declared_types(line_end):
    table = learned(ARFF.replace("\n", line_end)).environment
    assert table.classes == ("NA", "na")
    assert {column.name: set(shown(column)) for column in table.columns} == {
        "sky, at noon": {"sun", "light rain", "trüb"},
        "zone": {"1", "2", "3"},
        "degrees": {"missing", "0", "1.125"},
        "day": {"2024-02-01", "2024-01-03"},
        "guide": {"missing", "O'Neil", "Ann, B."},
    }
    assert table.columns[1].type == "categorical"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("sun,1,", "fog,1,", "Line 11 has a value that its @attribute line does not list"),
        ("1.125", "warm", "Line 11 has text"),
        (", na\n", "\n", "Line 13 does not have one value"),
        ("REAL", "relational", "Line 6 does not follow"),
    ],
)
def test_a_fault_in_an_arff_file_names_its_line(old, new, message):
    with pytest.raises(TableError, match=message):
        learned(ARFF.replace(old, new))
