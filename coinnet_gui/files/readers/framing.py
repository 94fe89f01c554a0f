"""Finding the table in a sheet: its header, its columns and its rows of data."""

from dataclasses import replace

import numpy as np

from ...core.arrays import Flags, Ints
from ...core.errors import InputError
from ...core.words import counted, listed, quoted
from ...core.work import Progress, in_parallel
from .cells import CLEARLY, EITHER, Cell, read_cell, tidy
from .choices import ImportChoices
from .column import Column
from .grid import Grid, column_letters
from .header_row import first_table_row, is_header, is_r_header, with_second_heading
from .headers import names_an_id
from .orientation import type_labels
from .parsed_sheet import ParsedSheet, distinct_labels

MOST_HEADING_ROWS = 5


def find_frame(
    grid: Grid, choices: ImportChoices, progress: Progress, start: int = 0
) -> ParsedSheet:
    """The table at or under the row `start`, as it stands in the sheet."""
    top = first_table_row(grid.cells, start)
    header_row = choices.header_row
    if header_row is None:
        header_row = top + 1 if grid.nodes or is_header(grid.cells, top, choices.shape) else 0
    if header_row > len(grid.cells):
        raise InputError(f"There is no row {header_row}: the last is row {len(grid.cells)}.")
    header = [tidy(cell) if header_row else "" for cell in grid.cells[header_row - 1]]
    first, notes = header_row or top, []
    if header_row and not grid.nodes:
        header, first = with_second_heading(grid.cells, header, header_row)
    if is_r_header(grid, header_row):
        header = ["", *header[:-1]]
    if not header_row:
        notes.append("The first row is read as data, not as a header.")
    elif any(map(str.strip, grid.cells[: header_row - 1].ravel().tolist())):
        notes.append(f"The header is row {header_row}. What is above it is left out.")
    frame = _frame_of(grid, header, first, choices.decimal, progress)
    copies = ((row + 1, place) for top, end, place in grid.merged for row in range(top, end))
    frame = replace(frame, header_row=header_row, notes=(*notes, *frame.notes), copies=(*copies,))
    return frame if grid.nodes else _with_headings(_without_footnotes(frame), _unit_rows(frame))


def turned(frame: ParsedSheet, choices: ImportChoices, progress: Progress) -> ParsedSheet:
    """With the sheet's columns as its rows. Its columns of text then describe the types."""
    top = (frame.header_row or int(frame.sheet_rows[0])) - 1
    cells = frame.grid.cells[top : frame.sheet_rows[-1]].copy()
    if frame.header_row:
        cells[0] = ""
        for column in frame.columns:
            cells[0, column.place] = column.header
    # What was left out as a repeated header stays out.
    used = np.isin(np.arange(len(cells)) + top, (top, *frame.heading_rows, *frame.sheet_rows - 1))
    cells[~used] = ""
    labels = type_labels(frame)
    grid = Grid(cells.T, separator=frame.grid.separator)
    header = [tidy(cell) for cell in grid.cells[labels.place]]
    own = _frame_of(grid, header, 0, choices.decimal or frame.decimal, progress)
    ids = [column for column in frame.columns if names_an_id(column.header)]
    describing = [
        column.place
        for column in frame.columns
        if column is not labels and column.filled.any()
        if not (column.numeric or column.marked)
        or (column in ids and 3 * len(ids) < len(frame.columns))
        or (column.place < labels.place and column.profile.is_numbering)
    ]
    own = _with_headings(own.take(own.sheet_rows != labels.place + 1), describing)
    notes = (
        "The samples are the sheet’s columns, and the types or variables its rows.",
        *(note for note in frame.notes if note not in own.notes),
        *own.notes,
    )
    copies = tuple((place, row - top) for row, place in frame.copies)
    return replace(own, header_row=frame.header_row, turned_at=top + 1, notes=notes, copies=copies)


def _frame_of(
    grid: Grid, header: list[str], first: int, decimal: str | None, progress: Progress
) -> ParsedSheet:
    """The columns whose data start after `first` rows."""

    def column_at(place: int) -> Column:
        return Column.of("", place, bool(header[place]), grid.cells[first:, place])

    columns = []
    batches = np.array_split(np.arange(len(header)), min(len(header), 64))
    for batch in in_parallel(
        lambda b: [*map(column_at, b.tolist())], batches, "Reading the columns", progress
    ):
        columns += [column for column in batch if column.named or column.filled.any()]
    filled = np.zeros(grid.height - first, bool)
    for column in columns:
        filled |= column.filled
    if not filled.any() and not grid.nodes:
        raise InputError("There are no rows of data" + (" under the header." if columns else "."))

    decimal = decimal or _decimal_mark(columns, grid.separator)
    notes = ["Numbers have a decimal comma."] * (decimal == "comma")
    names, repeated = distinct_labels(
        [header[c.place] or f"column {column_letters(c.place)}" for c in columns]
    )
    if repeated:
        notes.append(
            f"Repeated headers are kept apart: {listed(map(quoted, repeated), len(repeated))}."
        )
    named = (replace(c, name=n, decimal=decimal) for c, n in zip(columns, names, strict=True))
    rows = np.arange(first + 1, grid.height + 1)
    return ParsedSheet(grid, tuple(named), rows, first, decimal, notes=tuple(notes)).take(filled)


def without_repeated_headers(frame: ParsedSheet) -> ParsedSheet:
    """A printed table repeats its header on each page."""
    named = [column for column in frame.columns if column.named][:3]
    repeats = np.full(len(frame), len(named) > 1)
    for column in named:
        if repeats.any():
            rows = np.flatnonzero(repeats)
            typed = frame.grid.cell(frame.header_row - 1, column.place)
            same = (column.raw == column.name) | (column.raw == typed)
            repeats[rows] = same[column.codes[rows]]
    return frame if repeats.all() else frame.take(~repeats)


def _with_headings(frame: ParsedSheet, rows: list[int]) -> ParsedSheet:
    frame = replace(frame, heading_rows=tuple(rows))
    headings = np.isin(frame.sheet_rows - 1, rows)
    if headings.all():
        raise InputError("No column holds numbers or marks of presence.")
    return frame.take(~headings)


def _unit_rows(frame: ParsedSheet) -> list[int]:
    """Rows of text straight under the header, over columns of numbers."""
    first = frame.sheet_rows[: MOST_HEADING_ROWS + 20] - 1
    places = [column.place for column in frame.columns[1:200]]
    kinds = np.array(
        [[read_cell(frame.grid.cell(row, p), "point")[0] for p in places] for row in first], int
    ).reshape(len(first), len(places))
    for count in range(min(MOST_HEADING_ROWS, len(first) - 2), 0, -1):
        above, below = kinds[:count], kinds[count:]
        numeric = np.isin(below, (Cell.NUMBER, Cell.BELOW_LIMIT)).any(axis=0)
        numeric &= (below == Cell.TEXT).mean(axis=0) < 0.2
        texts = (above[:, numeric] == Cell.TEXT).sum(axis=1)
        if (texts >= max(2, 0.4 * numeric.sum())).all() and Cell.NUMBER not in above[:, numeric]:
            return [*map(int, first[:count])]
    return []


def _decimal_mark(columns: list[Column], separator: str) -> str | None:
    """The mark that the numbers prove. Labels such as room 1.01 are the last thing to trust."""
    for witnesses in columns[1:], columns[:1]:
        seen = [
            name
            for name, sign in (("point", "."), ("comma", ","))
            if any(c.has(sign) and CLEARLY[name].search(c.joined) for c in witnesses)
        ]
        if len(seen) == 1:
            return seen[0]
        if seen:
            break
    # Where commas part the cells, or the cells are true numbers, a point is a decimal point.
    doubts = (EITHER.findall(column.joined) for column in columns if column.has(","))
    if separator in (",", "") and not any("," in doubt for found in doubts for doubt in found):
        return "point"
    return None


def filled_cells(frame: ParsedSheet) -> Ints:
    """How many cells of each row hold something."""
    filled = np.zeros(len(frame), np.int32)
    for column in frame.columns:
        filled += column.filled
    return filled


def _without_footnotes(frame: ParsedSheet) -> ParsedSheet:
    """Lines of text alone, under a table whose own rows never look like that."""
    filled = filled_cells(frame)
    end = len(frame)
    while end > 1 and len(frame) - end < 200 and _is_remark(frame, end - 1, filled[end - 1]):
        end -= 1
    if end == len(frame) or (filled[:end] == 1).all():
        return frame
    after_gap: Flags = np.diff(frame.sheet_rows, prepend=0) > 1
    spaced = after_gap[1:end].sum() > 0.5 * end
    full = filled[:end].mean() > 0.9 * len(frame.columns)
    # Straight under a table with many blanks, a short line is a context without finds.
    for row in range(end, len(frame)):
        length = max(len(column.distinct[column.codes[row]].split()) for column in frame.columns)
        if (after_gap[row] and not spaced) or length > (2 if full else 6):
            note = f"Left out {counted(len(frame) - row, 'line')} of text under the table."
            return frame.take(np.arange(len(frame)) < row, note)
    return frame


def _is_remark(frame: ParsedSheet, row: int, filled: int) -> bool:
    if filled > 1 + (len(frame.columns) > 8):
        return False
    cells = (frame.grid.cell(frame.sheet_rows[row] - 1, column.place) for column in frame.columns)
    return all(read_cell(cell, "point")[0] == Cell.TEXT for cell in cells if cell.strip())
