"""How to read a file, as data that can be shown, changed and applied again."""

from dataclasses import dataclass, replace
from typing import Any

from .source import Source

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "space"}
DECIMALS = {"point": "Point (1,234.5)", "comma": "Comma (1.234,5)"}
SAMPLES_IN = {"rows": "Rows", "columns": "Columns"}
DUPLICATES = {"sum": "Add them up", "mean": "Take their mean", "apart": "Keep them apart"}
UNREADABLE = {
    "one": "Count each mark as 1",
    "missing": "Read them as missing",
    "presence": "Read all as present or absent",
    "drop-columns": "Do not compare those columns",
}
WEIGHTS_ARE = {"strengths": "Strengths (large is close)", "lengths": "Lengths (small is close)"}
COMBINE = {"larger": "The larger", "smaller": "The smaller", "mean": "The mean", "sum": "The sum"}
BLANKS = {"above": "Same as above", "drop": "Leave those rows out", "unknown": "Call it unknown"}

ROLES = {
    "id": "the labels",
    "feature": "values to compare",
    "category": "categories to compare",
    "unit": "in a catalogue, where a find is from; several columns can make one unit",
    "type": "in a catalogue, what a find is",
    "count": "in a catalogue, how many or how heavy; without it, each row is one find",
    "source": "in a list of links, one end",
    "target": "in a list of links, the other end",
    "weight": "in a list of links, how strong each is",
    "attribute": "describes, and is not compared",
    "x": "easting or longitude",
    "y": "northing or latitude",
    "place": "a location in one text, such as WKT or a grid reference",
    "ignore": "is left out",
}
# Those that most of a sheet's columns may have.
BULK_ROLES = ("feature", "attribute", "ignore")


@dataclass(frozen=True)
class Join:
    """A second table, of attributes."""

    source: Source
    sheet: str | None = None
    by: str | None = None  # its column of labels
    only_linked: bool = False  # whether to leave out the nodes that a list of links lacks


@dataclass(frozen=True)
class ImportChoices:
    """None leaves a choice to CoinNet."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None  # as the sheet numbers it; 0 if there is no header
    samples_in: str | None = None
    shape: str | None = None
    roles: tuple[tuple[str, str], ...] = ()  # (column, role), where the user has set one
    duplicates: str | None = None
    keep_totals: bool = False
    keep_spellings: bool = False
    blanks: str | None = None  # in a catalogue's units and types
    combine: str | None = None  # how A→B and B→A become one link
    # For a catalogue's counts and a matrix's cells. A table's are a matter for `Settings`.
    missing: str | None = None
    join: Join | None = None
    other_columns: str | None = None  # the role of every column that `roles` does not name
    table: int | None = None  # of several under one another, from 1; 0 reads them as one
    unreadable: str | None = None  # cells that are no numbers, in columns that are compared
    weights_are: str | None = None

    def answered(self, setting: str, value: Any) -> "ImportChoices":
        """With the answer to a `Question`. An answer about roles adds to those that are set."""
        if setting == "roles":
            value = tuple((dict(self.roles) | dict(value)).items())
        return replace(self, **{setting: value})
