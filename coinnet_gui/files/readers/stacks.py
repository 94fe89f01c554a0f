"""Tables under one another in one sheet."""

from dataclasses import dataclass

import numpy as np

from ...core.words import shortened
from .cells import Cell, read_cell, tidy
from .framing import filled_cells
from .parsed_sheet import ParsedSheet

MOST_GAPS = 300
MOST_TITLES = 4


@dataclass(frozen=True)
class Stacked:
    rows: range  # from 0, titles included
    title: str


def stacked_tables(frame: ParsedSheet) -> list[Stacked]:
    """None if there is only one. Another starts with a header, after a blank row or a title."""
    grid, rows, filled = frame.grid, frame.sheet_rows - 1, filled_cells(frame)
    places = [column.place for column in frame.columns[:60]]
    numeric = [c.place for c in frame.columns[1:60] if c.numeric or c.marked]

    def cells(row: int) -> dict[int, str]:
        return {place: text for place in places if (text := tidy(grid.cell(row, place)))}

    def kinds(row: int) -> list[Cell]:
        return [read_cell(grid.cell(row, place), "point")[0] for place in numeric]

    header = cells(frame.header_row - 1) if frame.header_row else {}

    def is_header(at: int) -> bool:
        own = cells(rows[at])
        if sum(header.get(place) == text for place, text in own.items()) >= max(2, 0.6 * len(own)):
            return True
        found, below = kinds(rows[at]), [k for row in rows[at + 1 : at + 4] for k in kinds(row)]
        wordy = found.count(Cell.TEXT) >= 2 and Cell.NUMBER not in found
        return wordy and (Cell.NUMBER in below or Cell.MARK in below)

    breaks = np.flatnonzero((np.diff(rows) > 1) | ((filled[1:] == 1) & (filled[:-1] > 1))) + 1
    starts, last_header = [0], 0
    for at in map(int, breaks[:MOST_GAPS]):
        for each in range(at, min(at + MOST_TITLES, len(rows) - 1)):
            if at <= last_header or (each > at and rows[each] > rows[each - 1] + 1):
                break
            if is_header(each):
                # The same header again, with no title, only starts a new page.
                if each > at or cells(rows[each]) != header:
                    starts.append(int(rows[at]))
                last_header = each + 1
            elif filled[each] > 2:
                break
    if len(starts) == 1:
        return []

    def title(start: int, end: int) -> str:
        first = next(row for row in range(start, end) if cells(row))
        return f"Rows {first + 1}–{end}: {shortened(', '.join(cells(first).values()), 30)}"

    ends = [*starts[1:], grid.height]
    return [
        Stacked(range(start, end), title(start, end))
        for start, end in zip(starts, ends, strict=True)
    ]
