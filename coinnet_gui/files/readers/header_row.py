"""Finding the row, or the two rows, that name a sheet's columns."""

from itertools import pairwise

import numpy as np

from ...core.arrays import Texts
from . import vocabulary as known
from .cells import Cell, read_cell, tidy
from .grid import Grid
from .headers import DESCRIPTIONS, mentions

SEARCHED_ROWS, LONGEST_PREAMBLE = 40, 1000
# The shapes whose headers are never numbers.
LISTINGS = "network", "catalogue"


def first_table_row(cells: Texts, start: int = 0) -> int:
    """The first row past any titles, which say less than the header does."""
    start = next((row for row in range(start, len(cells)) if any(map(str.strip, cells[row]))), 0)
    # Archives put pages of description above a table.
    widths = (cells[start : start + LONGEST_PREAMBLE, :50] != "").sum(axis=1)
    if 3 * widths[:SEARCHED_ROWS].max() <= widths.max():
        start += int(np.argmax(2 * widths > widths.max()))
    rows = [[cell for cell in row if cell.strip()] for row in cells[start : start + SEARCHED_ROWS]]
    most = max(map(len, rows))
    wide = [place for place, row in enumerate(rows) if len(row) >= max(0.6 * most, min(most, 2))]
    for place, following in pairwise(wide):
        own, below = rows[place], rows[following]
        if own[0].startswith("#") and below[0].startswith("#"):
            continue  # comments
        # A short line, with other text between it and a possible header, is a title.
        apart = any(rows[place + 1 : following]) and len(own) < len(below)
        if apart and cells[start + place, 0].strip() and is_header(cells, start + following, None):
            continue
        # In a table of text alone, a row that is fuller than the header is still data.
        ends_text = not all(map(_is_text, rows[following + 1 : following + 4]))
        says_more = len(set(below)) > len(set(own)) + (0 if ends_text else 1)
        if not (_is_text(below) and (says_more or (own[0].startswith("# ") and ends_text))):
            return start + place
    return start + (wide[-1] if wide else 0)


def _is_text(row: list[str]) -> bool:
    """Letters such as N and Y can head a column, though they can be marks too."""
    return all(cell.isalpha() or read_cell(cell, "point")[0] == Cell.TEXT for cell in row)


def is_header(cells: Texts, top: int, shape: str | None) -> bool:
    """Numbers can name columns, but then they differ, and are whole or in order."""
    row = cells[top]
    read = [read_cell(cell, "point") for cell in row if cell.strip()]
    numbers = np.array([value for kind, value in read if kind == Cell.NUMBER])
    if _is_like_the_rest(row, cells[top + 1 : top + 500]):
        return False
    listing = shape in LISTINGS and len(read) <= 6
    if listing or (len(read) == 3 and read[1][0] == Cell.TEXT):
        return not len(numbers)
    if len(numbers) < max(0.6 * len(read), 2):
        return True
    corner = row[0].strip()
    # A corner such as "A" or "S12" is a label like those under it, not a heading.
    labelish = any(map(str.isalpha, corner)) and (len(corner) < 4 or corner[-1].isdigit())
    named = mentions(corner, DESCRIPTIONS | known.TYPES | known.MEASURED)
    if len(read) < 8 and labelish and not named:
        return False
    if len(numbers) == len(row) > 5 and [*row] == [*cells[top:, 0][: len(row) + 1]]:
        return False  # the first row of a bare matrix
    steps = np.diff(numbers)
    if len(numbers) > 2 and ((steps > 0).all() or (steps < 0).all()):
        return True
    cornered = len(read) > len(numbers) or not corner
    return cornered and len(numbers) == len(set(numbers)) and not (numbers % 1).any()


def _is_like_the_rest(row: Texts, below: Texts) -> bool:
    """Whether much of its text recurs in other rows, and none of it stands over numbers."""
    below = below[(below != row).any(axis=1), :40]
    texts = [(p, c) for p, c in enumerate(row[:40]) if read_cell(c, "point")[0] == Cell.TEXT]
    for place, _ in texts:
        kinds = [read_cell(cell, "point")[0] for cell in below[:20, place] if cell.strip()]
        if 2 * kinds.count(Cell.TEXT) < len(kinds):
            return False
    # The ends of a link recur in each other's column.
    narrow = len(row) <= 3
    recurring = sum(bool(((below if narrow else below[:, p]) == cell).any()) for p, cell in texts)
    return recurring >= max(0.4 * len(texts), 1 if narrow and len(texts) > 1 else 2)


def with_second_heading(cells: Texts, header: list[str], row: int) -> tuple[list[str], int]:
    """Join a heading that spans columns to those under it, as in "Pottery n" and "Pottery g".

    Returns the names, and the last row of the heading.
    """
    for top in row - 1, row - 2:
        if top < 0 or top + 2 >= len(cells):
            continue
        upper, lower = ([tidy(cell) for cell in cells[line]] for line in (top, top + 1))
        named = [text for text in lower if text]
        spanned = sum(bool(b and not a) for a, b in zip(upper, lower, strict=True))
        spanning = sum(map(bool, upper[1:])) >= 2 and 4 * spanned >= len(named) > 0
        kinds = {read_cell(text, "point")[0] for text in named if text.casefold() != "n"}
        numbers_follow = any(
            read_cell(c, "point")[0] == Cell.NUMBER
            for c, name in zip(cells[top + 2], lower, strict=True)
            if name
        )
        if spanning and kinds == {Cell.TEXT} and len(set(named)) < len(named) and numbers_follow:
            spread = [next(filter(None, upper[place::-1]), "") for place in range(len(upper))]
            pairs = zip(upper, spread, lower, strict=True)
            return [
                f"{over} {under}".strip() if under not in ("", own) else own
                for own, over, under in pairs
            ], top + 2
    return header, row


def is_r_header(grid: Grid, header_row: int) -> bool:
    """R writes no header cell over the row names."""
    lengths, width = grid.row_lengths, grid.cells.shape[1]
    if not 0 < header_row <= len(lengths):
        return False
    below = [length for length in lengths[header_row:] if length]
    one_short = lengths[header_row - 1] == width - 1 and set(below[:-1] or below) == {width}
    return one_short and any(grid.cells[header_row : len(lengths), -1])
