"""A sheet's cells as text, before anything is made of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...core.arrays import Texts
from ...core.errors import InputError
from ...core.limits import check_cells
from ...core.words import listed, quoted


@dataclass(frozen=True, eq=False)
class Grid:
    cells: Texts  # (rows, columns); row 0 is the sheet's row 1
    # Of separated text. `row_lengths` is how many cells its first rows had before padding.
    encoding: str = ""
    separator: str = ""
    row_lengths: tuple[int, ...] = ()
    # Of a workbook, or of a graph file with several networks.
    sheet: str = ""
    sheets: tuple[str, ...] = ()  # all of them, hidden or not
    hidden_sheets: tuple[str, ...] = ()
    # Cells merged down, as (top row, bottom row, column) from 0. Each row repeats the top's text.
    merged: tuple[tuple[int, int, int], ...] = ()
    # Of a graph file, whose cells list its links: every node, with its attributes.
    nodes: "Grid | None" = None
    # What the user should know about the file, and cannot see in the cells.
    notes: tuple[str, ...] = ()

    @property
    def height(self) -> int:
        return len(self.cells)

    def cell(self, row: int, place: int) -> str:
        return str(self.cells[row, place])


def as_cells(rows: Sequence[Sequence[str]]) -> Texts:
    """Rows of any lengths, padded with blanks."""
    width = max(map(len, rows), default=0)
    check_cells(len(rows), width)
    cells = np.full((len(rows), width), "", object)
    for cell_row, row in zip(cells, rows, strict=True):
        cell_row[: len(row)] = row
    return cells


def column_letters(place: int) -> str:
    """A column's letters in a spreadsheet: A for 0, AA for 26."""
    return (column_letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def sheet_named(wanted: str, names: Sequence[str], noun: str = "sheet") -> str:
    """The name as the file spells it. Capitals and outer spaces matter only to tell two apart."""
    for name in sorted(names, key=lambda name: name != wanted):
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    there = listed(map(quoted, names), len(names), 12)
    raise InputError(f"There is no {noun} {quoted(wanted)}. The {noun}s are {there}.")
