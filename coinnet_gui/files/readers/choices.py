"""How to read a file, as data that can be shown, changed and applied again."""

from dataclasses import dataclass

from .source import Source

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "space"}
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 with a mark",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    "utf-32": "UTF-32",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
}
DECIMALS = {"point": "Point (1,234.5)", "comma": "Comma (1.234,5)"}
SAMPLES_IN = {"rows": "Rows", "columns": "Columns"}
DUPLICATES = {"sum": "Add them up", "apart": "Keep them apart"}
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
