"""How to read a file, as data that can be shown, changed and applied again."""

import math
from dataclasses import dataclass, replace
from typing import Any

from ...data.missing import MISSING
from ...settings.declaration import Section, Setting, one_of, setting, whole_number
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


JOINING = {
    "join_by": Setting(None, "The attribute table’s column of labels.", "Match by", metavar="COL"),
    "join_sheet": Setting(None, "The sheet that holds the attributes.", "Its sheet"),
    "join_only_linked": Setting(
        False, "Do not add nodes that only the joined table has.", "Leave out nodes with no link"
    ),
}


@dataclass(frozen=True)
class ImportChoices(Section):
    """None leaves a choice to CoinNet."""

    sheet: str | None = setting(None, "Which sheet of the workbook to read.", "S&heet")
    encoding: str | None = setting(
        None, "The text’s encoding, such as cp1252. Change it if accents look wrong.", "&Encoding"
    )
    separator: str | None = setting(
        None,
        "What parts the cells.",
        "Se&parator",
        choices={mark: name.capitalize() for mark, name in SEPARATORS.items()},
        parse=lambda name: _NAMED_SEPARATORS[one_of(_NAMED_SEPARATORS, SEPARATORS.get(name, name))],
        format=SEPARATORS.get,
    )
    decimal: str | None = setting(None, "How 1,234 is read.", "&Decimals", choices=DECIMALS)
    header_row: int | None = setting(
        None, "The row that names the columns; 0 for none.", "Header row", **_ROW
    )
    samples_in: str | None = setting(
        None, "Which way round the table is.", "&Samples in", choices=SAMPLES_IN
    )
    shape: str | None = setting(None, "What the sheet holds.", "&This is")
    roles: tuple[tuple[str, str], ...] = setting(())  # (column, role), where the user has set one
    duplicates: str | None = setting(
        None, "What to do with rows that share a label.", "Same &label", choices=DUPLICATES
    )
    keep_totals: bool = setting(
        False, "Do not leave out total rows.", "Keep rows that look like totals"
    )
    keep_spellings: bool = setting(False, "Do not merge spellings.", "Keep “Bowl” and “bowl” apart")
    blanks: str | None = setting(
        None, "What a blank unit or type means.", "&Blanks", choices=BLANKS
    )
    combine: str | None = setting(
        None, "The weight of a link given as A→B and as B→A.", "Both &ways", choices=COMBINE
    )
    # For a catalogue's counts and a matrix's cells. A table's are a matter for `Settings`.
    missing: str | None = setting(None, choices=MISSING)
    join: Join | None = setting(None)
    other_columns: str | None = setting(
        None, "The role of every column that no option names.", choices=BULK_ROLES
    )
    table: int | None = setting(
        None, "Which of the tables under one another to read; 0 for all.", "Which t&able", **_ROW
    )
    unreadable: str | None = setting(
        None, "What to do with cells that are no numbers.", "&Odd cells", choices=UNREADABLE
    )
    weights_are: str | None = setting(
        None, "What a link’s weight means.", "Wei&ghts are", choices=WEIGHTS_ARE
    )

    def answered(self, setting: str, value: Any) -> "ImportChoices":
        """With the answer to a `Question`. An answer about roles adds to those that are set."""
        if setting == "roles":
            value = tuple((dict(self.roles) | dict(value)).items())
        return replace(self, **{setting: value})
