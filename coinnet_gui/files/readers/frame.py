"""Finding the table in a sheet: its header, its columns and its rows of data."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ...core.arrays import Flags, Ints, Texts
from ...core.errors import InputError, Question
from ...core.words import cell_words, counted, listed, quoted
from ...core.work import Progress
from .cells import CLEARLY, EITHER, Cell, read_cell, tidy
from .choices import DECIMALS, ImportChoices
from .column import Column
from .grid import Grid

SEARCHED_ROWS = 40


@dataclass(frozen=True, eq=False)
class Frame:
    columns: tuple[Column, ...]
    sheet_rows: Ints  # as the sheet numbers them
    header_row: int  # 0 if there is none
    decimal: str | None
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.sheet_rows)

    def take(self, rows: Flags, note: str = "") -> "Frame":
        if rows.all():
            return self
        columns = tuple(column.take(rows) for column in self.columns)
        notes = (*self.notes, note) if note else self.notes
        return replace(self, columns=columns, sheet_rows=self.sheet_rows[rows], notes=notes)

    def column(self, name: str) -> Column:
        """By its name, in any letter case."""
        for fold in (str, str.casefold):
            for column in self.columns:
                if fold(column.name) == fold(tidy(name)):
                    return column
        names = listed((quoted(column.name) for column in self.columns), len(self.columns), 12)
        raise InputError(f"There is no column {quoted(name)}. The columns are {names}.")

    def refuse(self, faults: Iterable[tuple[Column, Flags]], advice: str) -> None:
        """Raise an error that names the faulty cells, if there are any."""
        found = [(column, np.flatnonzero(cells)) for column, cells in faults if cells.any()]
        if not found:
            return
        unambiguous = [(c, r[c.kinds[r] != Cell.AMBIGUOUS]) for c, r in found]
        if not any(len(rows) for _, rows in unambiguous):
            message = f"{self._cells(found)}, which could be thousands or a decimal."
            raise Question(message, "decimal", DECIMALS)
        raise InputError(f"{self._cells(unambiguous)}. {advice}")

    def _cells(self, found: Sequence[tuple[Column, Ints]]) -> str:
        def named(column: Column, row: int) -> str:
            text = tidy(column.distinct[column.codes[row]])
            place = f"row {self.sheet_rows[row]}, column {quoted(column.name)}"
            return f"{place} is {cell_words(text)}"

        cells = (named(column, row) for column, rows in found for row in rows)
        text = listed(cells, sum(len(rows) for _, rows in found), 3, "; ")
        return text[0].upper() + text[1:]


def find_frame(grid: Grid, choices: ImportChoices, progress: Progress) -> Frame:
    top = _first_table_row(grid.cells)
    header_row = choices.header_row
    if header_row is None:
        header_row = top + 1 if _is_header(grid.cells[top]) else 0
    if header_row > len(grid.cells):
        raise InputError(f"There is no row {header_row}: the last is row {len(grid.cells)}.")
    first = header_row or top
    header = [tidy(cell) if header_row else "" for cell in grid.cells[header_row - 1]]

    columns = []
    for place in range(len(header)):
        progress("Reading the columns", place / len(header))
        columns.append(Column.of("", place, False, grid.cells[first:, place]))
    if 0 < header_row <= len(grid.row_lengths) and _is_r_header(grid, header_row, columns):
        header = ["", *header[:-1]]
    columns = [column for column in columns if header[column.place] or column.filled.any()]
    filled = np.zeros(len(grid.cells) - first, np.int32)
    for column in columns:
        filled += column.filled
    if not filled.any():
        raise InputError("There are no rows of data" + (" under the header." if columns else "."))

    notes = []
    if not header_row:
        notes.append("The first row is read as data, not as a header.")
    decimal = choices.decimal or _decimal_mark(columns, grid.separator)
    if decimal == "comma":
        notes.append("Numbers have a decimal comma.")
    names, repeated = distinct_labels(
        [header[c.place] or f"column {letters(c.place)}" for c in columns]
    )
    if repeated:
        notes.append(
            f"Repeated headers are kept apart: {listed(map(quoted, repeated), len(repeated))}."
        )
    frame = Frame(
        tuple(
            replace(column, name=name, named=bool(header[column.place]), decimal=decimal)
            for column, name in zip(columns, names, strict=True)
        ),
        np.arange(first + 1, len(grid.cells) + 1),
        header_row,
        decimal,
        tuple(notes),
    )
    footnotes = _footnotes(frame, filled)
    note = f"Left out {counted(int(footnotes.sum()), 'line')} of text under the table."
    return frame.take((filled > 0) & ~footnotes, note if footnotes.any() else "")


def letters(place: int) -> str:
    """A column's letters in a spreadsheet: A for 0, AA for 26."""
    return (letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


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


def _first_table_row(cells: Texts) -> int:
    """The first row past any titles, which fill fewer cells than the table does."""
    start = next((row for row in range(len(cells)) if any(map(str.strip, cells[row]))), 0)
    rows = [[cell for cell in row if cell.strip()] for row in cells[start : start + SEARCHED_ROWS]]
    most = max(map(len, rows))
    wide = [place for place, row in enumerate(rows) if len(row) >= max(0.6 * most, min(most, 2))]
    for place, following in pairwise(wide):
        below = rows[following]
        wordy = all(read_cell(cell, "point")[0] == Cell.TEXT for cell in below)
        if len(below) <= len(rows[place]) or not wordy:
            return start + place
    return start + wide[-1]


def _is_header(row: Texts) -> bool:
    """Numbers can name columns, but then they differ, and are whole or in order."""
    read = [read_cell(cell, "point") for cell in row if cell.strip()]
    numbers = np.array([value for kind, value in read if kind == Cell.NUMBER])
    if len(numbers) < max(0.6 * len(read), 2):
        return True
    steps = np.diff(numbers)
    if len(numbers) > 2 and ((steps > 0).all() or (steps < 0).all()):
        return True
    return len(read) > len(numbers) == len(set(numbers)) and not (numbers % 1).any()


def _is_r_header(grid: Grid, header_row: int, columns: list[Column]) -> bool:
    """R writes no header cell over the row names."""
    lengths, width = grid.row_lengths, len(columns)
    below = [length for length in lengths[header_row:] if length]
    one_short = lengths[header_row - 1] == width - 1 and set(below) == {width}
    return one_short and bool(columns[-1].filled.any())


def _decimal_mark(columns: list[Column], separator: str) -> str | None:
    """The mark that the numbers prove. Labels such as room 1.01 are the last thing to trust."""
    for witnesses in columns[1:], columns[:1]:
        seen = [
            name
            for name, sign in (("point", "."), ("comma", ","))
            if any(sign in c.joined and CLEARLY[name].search(c.joined) for c in witnesses)
        ]
        if len(seen) == 1:
            return seen[0]
        if seen:
            break
    # Where commas part the cells, or the cells are true numbers, a point is a decimal point.
    doubts = (EITHER.findall(column.joined) for column in columns if "," in column.joined)
    if separator in (",", "") and not any("," in doubt for found in doubts for doubt in found):
        return "point"
    return None


def _footnotes(frame: Frame, filled: Ints) -> Flags:
    """Lines of text in the first column, under a table whose own rows never look like that."""
    notes = np.zeros(len(filled), bool)
    lone = (filled == 1) & frame.columns[0].filled
    table_rows = np.flatnonzero((filled > 0) & ~lone)
    if not len(table_rows) or table_rows[-1] + 1 == len(filled):
        return notes
    end = int(table_rows[-1]) + 1
    full = filled[table_rows].mean() > 0.9 * len(frame.columns)
    # Straight under a table with many blanks, such a line is a context without finds.
    gaps = np.flatnonzero(filled[end:] == 0)
    if not full:
        end = end + int(gaps[0]) if len(gaps) and (filled[:end] > 0).all() else len(filled)
    notes[end:] = lone[end:]
    for row in np.flatnonzero(notes):
        text = frame.columns[0].distinct[frame.columns[0].codes[row]]
        notes[row] = len(text.split()) > 2 or filled[row - 1] == 0 or notes[row - 1]
    return notes
