"""What a user can say about a file. Everything but the class column has a default."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from xcs_engine.errors import refusal
from xcs_engine.limits import MAX_SEED
from xcs_engine.model import SpecModel
from xcs_engine.tables.sheets.limits import MAX_COLUMNS, MAX_FOLDS, MAX_HEADER_LINE, MAX_NAME_LENGTH

Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH)]
Names = Annotated[list[Name], Field(max_length=MAX_COLUMNS)]
DecimalMark = Literal[".", ","]
DateOrder = Literal["dmy", "mdy", "ymd"]
Encoding = Literal[
    "utf-8",
    "utf-16",
    "windows-1252",
    "windows-1250",
    "windows-1251",
    "mac-roman",
    "gb18030",
    "cp932",
]


class FileFormat(SpecModel):
    """How a file was saved. What is left out is worked out from the file."""

    encoding: Encoding = "utf-8"
    delimiter: Literal[",", ";", "\t", "|", " "] | None = None
    decimal: DecimalMark | None = Field(default=None, description="The mark in 2.5 or 2,5.")
    header_line: int | None = Field(
        default=None,
        ge=0,
        le=MAX_HEADER_LINE,
        description="The line with the column names, or 0 if there is none.",
    )
    sheet: Name | None = Field(default=None, description="Which sheet of a workbook.")
    date_order: DateOrder | None = Field(
        default=None, description="The order of day, month and year in 01/02/03."
    )
    missing: Names = Field(default=[], description="More texts that stand for a missing value.")
    quotes: bool = Field(default=True, description="Whether double quotes enclose values.")
    skip_ragged: bool = Field(
        default=False, description="Skip rows with too few or too many values."
    )


class ColumnChoices(FileFormat):
    """What a file's columns are for. One that is not named here is judged by its values."""

    class_column: Name | None = Field(default=None, description="The column to predict.")
    weight_column: Name | None = Field(
        default=None, description="Numbers that say how much each row counts in learning."
    )
    ignore: Names = Field(default=[], description="Columns to leave out.")
    ids: Names = Field(default=[], description="Columns that name a row, and are not learned from.")
    numeric: Names = Field(
        default=[], description="Columns of numbers, dates or times. Other text counts as missing."
    )
    categorical: Names = Field(default=[], description="Columns whose values are only labels.")
    verbatim: Names = Field(default=[], description="Columns of labels that count as spelt.")


class TableOptions(ColumnChoices):
    """What to learn from a file."""

    file: Name = Field(default="table.csv", description="The file's name, which titles the run.")
    class_column: Name = Field(
        description="The column to predict. Measurements make a regression. To choose, name it "
        "in `numeric` or in `categorical` too."
    )
    class_weight: Literal["auto", "none", "balanced"] = Field(
        default="auto", description="By default, classes are weighed evenly if one is rare."
    )
    test_share: float = Field(default=0.25, ge=0, le=0.9, description="The share held out.")
    split_seed: int = Field(default=0, ge=0, le=MAX_SEED, description="Picks the held-out rows.")
    folds: int | None = Field(
        default=None,
        ge=2,
        le=MAX_FOLDS,
        description="Cut the rows into this many parts, and hold one out in place of test_share.",
    )
    fold: int = Field(default=1, ge=1, description="Which part is held out, from 1 to folds.")

    @model_validator(mode="after")
    def _fold_is_one_of_the_folds(self) -> Self:
        if self.fold > (self.folds or 1):
            message = f"Input should be at most {self.folds}" if self.folds else "This needs folds"
            raise refusal("fold", message, self.fold)
        return self
