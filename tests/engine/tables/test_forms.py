"""Percentages, money, dates and times are ordered values, and are shown in their own form."""

from datetime import date, timedelta

import pytest

from tests.engine.tables.files import learned, shown, text_of, with_class
from xcs_engine.encoding import pack_reals
from xcs_engine.tables import TableError
from xcs_engine.tables.sheets.columns import read_conditions

DAYS = [date(2024, 3, 2), date(2024, 3, 28), date(2024, 10, 5)]


def column_of(cells, delimiter=",", **options):
    return learned(text_of(with_class(x=cells), delimiter), **options).environment.columns[0]


@pytest.mark.parametrize(
    ("cells", "written"),
    [
        (["9%", "12.5 %", "0", "-3%", ""], ["missing", "-3%", "0%", "9%", "12.5%"]),
        (["9,5%", "100%"], ["9,5%", "100%"]),
        (["$2,500.00", "($3.50)", "-$20", "950"], ["-$20", "-$3.50", "$950", "$2,500"]),
        ([*["7"] * 20, "$9"], ["$7", "$9"]),
        (["$2,500", "$950"], ["$950", "$2,500"]),
        (["1.234,50 €", "99,00\xa0€"], ["99 €", "1.234,50 €"]),
        (["CHF 1'200", "CHF 80"], ["CHF 80", "CHF 1,200"]),
        (["₹1,00,000", "₹900"], ["₹900", "₹100,000"]),
        (["60 months", "36 months"], ["36 months", "60 months"]),
        (["1:05 PM", "12:30 AM", "09:00:30"], ["00:30", "09:00:30", "13:05"]),
        (["37:30:00", "2:00:00"], ["02:00", "37:30"]),
        (["2024-04-01T01:30:00+02:00", "2024-04-01 00:00Z"], ["2024-03-31 23:30", "2024-04-01"]),
        (["2024-10", "2023-12"], ["2023-12-01", "2024-10-01"]),
        (["2. März 2024", "1. Dez. 1899"], ["1899-12-01", "2024-03-02"]),
        (["Err:502", "1", "#WERT!", "2"], ["missing", "1", "2"]),
    ],
    ids=lambda each: each[0],
)
def test_values_are_put_in_order_and_written_in_their_form(cells, written):
    assert shown(column_of(cells)) == written


@pytest.mark.parametrize(
    "style",
    ["%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%y", "%d-%b-%y", "%A, %B %d, %Y"],
)
def test_dates_are_the_same_however_they_are_written(style):
    assert shown(column_of([day.strftime(style) for day in DAYS])) == list(map(str, DAYS))


def test_only_dates_that_could_be_swapped_raise_a_question():
    cells = ["01/02/2024", "03/01/2024"]
    with pytest.raises(TableError, match="'01/02/2024' can be read as two different dates"):
        column_of(cells)
    assert shown(column_of(cells, date_order="dmy")) == ["2024-01-03", "2024-02-01"]
    assert shown(column_of(cells, date_order="mdy")) == ["2024-01-02", "2024-03-01"]
    assert shown(column_of(["01.02.2024", "03.01.2024"])) == ["2024-01-03", "2024-02-01"]
    assert shown(column_of(["01/01/2024", "02/02/2024"])) == ["2024-01-01", "2024-02-02"]
    settled = learned(with_class(x=cells, other=["13/01/2024", "01/01/2024"])).environment
    assert settled.source.date_order == "dmy"
    assert len(learned(with_class(x=cells), ignore=["x"]).environment.columns) == 1


def test_a_bound_on_dates_is_a_day_of_the_table():
    days = [str(date(2020, 1, 1) + timedelta(3 * row)) for row in range(400)]
    column = column_of(days)
    assert set(shown(column)) < set(days)
    (phrase,) = read_conditions([column], pack_reals([[(0.5, 1)]]))
    assert phrase == f"x ≥ {days[200]}"


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_a_point_that_may_group_thousands_raises_a_question(delimiter):
    with pytest.raises(TableError, match="Set Decimal mark"):
        column_of(["3.121", "950"], delimiter)
    assert shown(column_of(["3.121", "950"], delimiter, decimal=",")) == ["950", "3121"]
    assert shown(column_of(["3.121"] * 1500 + ["1.234,5"], delimiter)) == ["1234.5", "3121"]


@pytest.mark.parametrize("decimal", [".", ","])
@pytest.mark.parametrize(
    "cells",
    [["1_12", "11_2"], ["1 year", "2 years", "3 years"], ["10-19", "20-29"], ["1A", "2A"]],
    ids=lambda each: each[0],
)
def test_what_only_resembles_a_value_is_a_category(cells, decimal):
    assert set(column_of(cells, decimal=decimal).categories) == set(cells)


@pytest.mark.parametrize(
    ("style", "odd"), [("${}", "€5"), ("{}%", "0.5"), ("2024-01-{:02}", "soon")]
)
def test_a_value_in_another_form_is_refused_until_the_type_is_chosen(style, odd):
    cells = [*map(style.format, range(1, 29)), odd]
    with pytest.raises(TableError, match=f"Line 30 has '{odd}' in the column 'x'"):
        column_of(cells)
    assert shown(column_of(cells, numeric=["x"])) == ["missing", *cells[:-1]]
    assert shown(column_of(cells, missing=[odd])) == ["missing", *cells[:-1]]
