"""How to read a file, as data that can be shown, changed and applied again."""

from dataclasses import dataclass

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "space"}
DECIMALS = {"point": "Decimal point (1,234.5)", "comma": "Decimal comma (1.234,5)"}
DUPLICATES = {"sum": "Add them up", "apart": "Keep them apart"}
COMBINE = {"sum": "the sum", "mean": "the mean", "larger": "the larger", "smaller": "the smaller"}


@dataclass(frozen=True)
class ImportChoices:
    """None leaves a choice to CoinNet."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None  # as the sheet numbers it; 0 if there is no header
    shape: str | None = None
    roles: tuple[tuple[str, str], ...] = ()  # (column, role), where the user has set one
    duplicates: str | None = None
    keep_totals: bool = False
    # How A→B and B→A become one link.
    combine: str | None = None
