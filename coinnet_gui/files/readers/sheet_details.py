"""What a sheet holds besides its values, which are all that calamine reads."""

import re
from dataclasses import dataclass, field


@dataclass(frozen=True)
class SheetDetails:
    """Rows and columns count from 0. A cell is (row, column)."""

    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    percentages: list[tuple[int, int]] = field(default_factory=list)
    formulas_without_result: list[tuple[int, int]] = field(default_factory=list)
    merged: list[tuple[int, int, int]] = field(default_factory=list)  # as in `Grid`
    notes: tuple[str, ...] = ()


def is_percent_format(code: str) -> bool:
    """Whether Excel shows the number times 100. A % in quotes or after \\ is only a sign."""
    return "%" in re.sub(r'"[^"]*"|[\\_*].|\[[^]]*]', "", code)
