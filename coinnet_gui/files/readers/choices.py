"""How to read a file, as data that can be shown, changed and applied again."""

import math
from dataclasses import dataclass, replace
from typing import Any

from ...data.missing import MISSING
from ...settings.declaration import Section, one_of, setting, whole_number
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
BULK_ROLES = {role: ROLES[role] for role in ("feature", "attribute", "ignore")}
_NAMED_SEPARATORS = {name: mark for mark, name in SEPARATORS.items()}
_ROW: dict[str, Any] = {"bounds": (0, math.inf), "parse": whole_number, "metavar": "N"}


@dataclass(frozen=True)
class Join:
    """A second table, of attributes."""

    source: Source
    sheet: str | None = None
    by: str | None = None  # its column of labels
    only_linked: bool = False  # whether to leave out the nodes that a list of links lacks


@dataclass(frozen=True)
class ImportChoices(Section):
    """None leaves a choice to CoinNet."""

    sheet: str | None = setting(None, "A workbook’s sheet.")
    encoding: str | None = setting(None, "Such as utf-8 or cp1252.")
    separator: str | None = setting(
        None,
        "What parts the cells.",
        choices=SEPARATORS,
        parse=lambda name: _NAMED_SEPARATORS[one_of(_NAMED_SEPARATORS, SEPARATORS.get(name, name))],
        format=SEPARATORS.get,
    )
    decimal: str | None = setting(None, "The decimal mark.", choices=DECIMALS)
    header_row: int | None = setting(None, "0 if there is no header.", "The header row", **_ROW)
    samples_in: str | None = setting(None, "Which way round a table is.", choices=SAMPLES_IN)
    shape: str | None = setting(None, "What the sheet is.")
    roles: tuple[tuple[str, str], ...] = setting(())  # (column, role), where the user has set one
    duplicates: str | None = setting(None, "For rows that share a label.", choices=DUPLICATES)
    keep_totals: bool = setting(False, "Keep rows that look like totals.")
    keep_spellings: bool = setting(False, "Keep Bowl and bowl apart.")
    blanks: str | None = setting(None, "For a catalogue’s blank units and types.", choices=BLANKS)
    combine: str | None = setting(None, "How A→B and B→A become one link.", choices=COMBINE)
    # For a catalogue's counts and a matrix's cells. A table's are a matter for `Settings`.
    missing: str | None = setting(None, choices=MISSING)
    join: Join | None = setting(None)
    other_columns: str | None = setting(
        None, "The role of every column that no option names.", choices=BULK_ROLES
    )
    table: int | None = setting(
        None, "Of several under one another; 0 reads them as one.", "The table’s number", **_ROW
    )
    unreadable: str | None = setting(None, "For cells that should be numbers.", choices=UNREADABLE)
    weights_are: str | None = setting(None, "What a link’s weight means.", choices=WEIGHTS_ARE)

    def answered(self, setting: str, value: Any) -> "ImportChoices":
        """With the answer to a `Question`. An answer about roles adds to those that are set."""
        if setting == "roles":
            value = tuple((dict(self.roles) | dict(value)).items())
        return replace(self, **{setting: value})
