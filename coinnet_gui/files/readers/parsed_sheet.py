"""The table in a sheet: named columns, and the rows that hold data."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...core.arrays import Flags, Ints
from ...core.errors import InputError, Question
from ...core.places import Place
from ...core.words import cell_words, listed, quoted
from .cells import Cell, tidy
from .choices import DECIMALS
from .column import Column
from .grid import Grid, column_letters
from .places import find_places

SAMPLED_ROWS, SAMPLED_RUN = 30_000, 300


@dataclass(frozen=True, eq=False)
class ParsedSheet:
    grid: Grid  # if the samples were in columns, turned and without its titles
    columns: tuple[Column, ...]
    sheet_rows: Ints  # in `grid`, from 1
    header_row: int  # as the sheet numbers it; 0 if there is none
    decimal: str | None
    # If the grid was turned, the sheet's number for the row that became its first column.
    turned_at: int = 0
    notes: tuple[str, ...] = ()
    # Rows of `grid`, from 0, that describe the columns, such as a row of units.
    heading_rows: tuple[int, ...] = ()
    # The cells of `grid`, as (row, place), that only repeat a merged cell.
    copies: tuple[tuple[int, int], ...] = ()

    def __len__(self) -> int:
        return len(self.sheet_rows)

    def take(self, rows: Flags, note: str = "") -> "ParsedSheet":
        if rows.all():
            return self
        columns = tuple(column.take(rows) for column in self.columns)
        notes = (*self.notes, note) if note else self.notes
        return replace(self, columns=columns, sheet_rows=self.sheet_rows[rows], notes=notes)

    @cached_property
    def sample(self) -> "ParsedSheet":
        """Runs of rows from all over a long sheet: enough to judge its shape."""
        runs = -(-len(self) // SAMPLED_ROWS)
        return self.take(np.arange(len(self)) // SAMPLED_RUN % max(runs, 1) == 0)

    @cached_property
    def places(self) -> list[Place]:
        return find_places(self.columns)

    def column(self, name: str) -> Column:
        """By its name, in any letter case."""
        if column := self._named.get(tidy(name)) or self._named.get(tidy(name).casefold()):
            return column
        names = listed((quoted(column.name) for column in self.columns), len(self.columns), 12)
        raise InputError(f"There is no column {quoted(name)}. The columns are {names}.")

    @cached_property
    def _named(self) -> dict[str, Column]:
        folded = {column.name.casefold(): column for column in reversed(self.columns)}
        return folded | {column.name: column for column in self.columns}

    def refuse(self, faults: Iterable[tuple[Column, Flags]], advice: str) -> None:
        """Raise an error that names the faulty cells, if there are any."""
        found = [(column, cells) for column, cells in faults if cells.any()]
        if not found:
            return
        clear = [(c, cells & (c.kinds[: len(cells)] != Cell.AMBIGUOUS)) for c, cells in found]
        if not any(cells.any() for _, cells in clear):
            message = (
                f"{self.name_cells(found)}: thousands, or decimals? Which is the decimal mark?"
            )
            raise Question(message, "decimal", DECIMALS)
        raise InputError(f"{self.name_cells(clear)}. {advice}")

    def replacing(self, columns: Iterable[Column]) -> "ParsedSheet":
        """With these in the place of the columns of their names."""
        new = {column.name: column for column in columns}
        return replace(self, columns=tuple(new.get(each.name, each) for each in self.columns))

    def name_cells(self, cells: Iterable[tuple[Column, Flags]]) -> str:
        """Such as: Row 4, column “Bowl” is “12?”."""
        found = [(column, np.flatnonzero(flags)) for column, flags in cells]

        def named(column: Column, row: int) -> str:
            place = f"row {self.sheet_rows[row]}, column {quoted(column.name)}"
            if self.turned_at:
                place = f"row {self.turned_at + column.place}, column {self.line_name(row)}"
            return f"{place} is {cell_words(tidy(column.distinct[column.codes[row]]))}"

        names = (named(column, row) for column, rows in found for row in map(int, rows))
        text = listed(names, sum(len(rows) for _, rows in found), 3, "; ")
        return text[0].upper() + text[1:]

    def line_name(self, row: int) -> str:
        """The sheet's number for a row, or its letters if the grid was turned."""
        return (
            column_letters(self.sheet_rows[row] - 1)
            if self.turned_at
            else str(self.sheet_rows[row])
        )

    def name_lines(self, rows: Flags) -> str:
        """Such as: rows 2, 4."""
        word, count = "column" if self.turned_at else "row", int(rows.sum())
        names = map(self.line_name, map(int, np.flatnonzero(rows)))
        return f"{word}{'s' * (count > 1)} {listed(names, count)}"


def distinct_labels(names: list[str]) -> tuple[list[str], list[str]]:
    """The names with (2), (3)… added to repeats, and the names that were repeated."""
    taken, seen, labels = set(names), Counter[str](), []
    for name in names:
        label = name
        seen[name] += 1
        if seen[name] > 1:
            while (label := f"{name} ({seen[name]})") in taken:
                seen[name] += 1
            taken.add(label)
        labels.append(label)
    return labels, [name for name, count in seen.items() if count > 1]
