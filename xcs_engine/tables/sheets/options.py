"""What a user can say about a file. Everything but the class column has a default."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from xcs_engine.errors import refusal
from xcs_engine.limits import MAX_SEED
from xcs_engine.model import SpecModel
from xcs_engine.tables.sheets.limits import MAX_COLUMNS, MAX_FOLDS, MAX_HEADER_LINE, MAX_NAME_LENGTH

Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH)]
DecimalMark = Literal[".", ","]
Delimiter = Literal[",", ";", "\t", "|"]


class FileFormat(SpecModel):
    """How a file was saved. What is left out is worked out from the file."""

    encoding: Literal["utf-8", "utf-16", "windows-1252", "windows-1250", "mac-roman"] = "utf-8"
    delimiter: Delimiter | None = None
    decimal: DecimalMark | None = Field(default=None, description="The mark in 2.5 or 2,5.")
    header_line: int | None = Field(
        default=None,
        ge=0,
        le=MAX_HEADER_LINE,
        description="The line with the column names, or 0 if there is none.",
    )


class TableOptions(FileFormat):
    """What to learn from a file."""

    file: Name = Field(default="table.csv", description="The file's name, which titles the run.")
    class_column: Name = Field(description="The column to predict.")
    ignore: list[Name] = Field(
        default=[], max_length=MAX_COLUMNS, description="Columns to leave out, such as an ID."
    )
    categorical: list[Name] = Field(
        default=[], max_length=MAX_COLUMNS, description="Columns whose numbers are only labels."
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
