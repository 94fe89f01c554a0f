"""Splitting separated text into cells, by the rules of Python's `csv` module.

That module is slow on long files. pandas must be told the width of rows and cells beforehand.
Both let a stray quotation mark swallow rows, and neither tells where it was.
"""

import inspect
from dataclasses import dataclass

import numpy as np

from ...core.arrays import Ints
from ...core.errors import InputError
from ...core.jit import kernel
from ...core.limits import check_cells
from ...core.words import listed

QUOTE, SPACE, NEWLINE = b'" \n'
# Less text than this is split sooner by plain Python than the compiled code is loaded.
COMPILED_FROM_BYTES = 500_000
_ADVICE = "Remove it, or save the file from a spreadsheet program."


@dataclass(frozen=True, eq=False)
class Split:
    text: np.ndarray  # the bytes of all cells, with nothing between them
    bounds: Ints  # cell i is text[bounds[i] : bounds[i + 1]]
    lengths: Ints  # the number of cells in each row
    notes: tuple[str, ...]


def split_cells(content: bytes, separator: int, spare_bytes: int) -> Split:
    """Every line of `content`, the last too, ends with a line feed."""
    data = np.frombuffer(content, np.uint8)
    lines = int(np.count_nonzero(data == NEWLINE))
    most_cells = lines + int(np.count_nonzero(data == separator))
    check_cells(lines, most_cells // lines)
    text, bounds = np.zeros(len(data) + spare_bytes, np.uint8), np.zeros(most_cells + 1, np.uint32)
    lengths, spans = np.zeros(lines, np.int32), np.zeros((lines, 3), np.int64)
    split = _split if len(data) >= COMPILED_FROM_BYTES else inspect.unwrap(_split)
    rows, cells, long, unclosed = split(
        content, separator, text.data, bounds.data, lengths.data, spans.ravel().data
    )
    if unclosed:
        raise InputError(
            f'A quotation mark (") opens a cell in row {rows + 1}, and that cell never closes. '
            + _ADVICE
        )
    notes = _check_spans(data, separator, lengths[:rows], spans[:long]) if long else ()
    return Split(text, bounds[: cells + 1], lengths[:rows], notes)


@kernel()
def _split(
    data: bytes,
    separator: int,
    text: memoryview,
    bounds: memoryview,
    lengths: memoryview,
    spans: memoryview,
) -> tuple[int, int, int, bool]:
    """Returns how many rows, cells and spans there are, and whether an unclosed cell stopped it.

    A span is (row, start, end) of a quoted cell of several lines.
    """
    at = size = rows = cells = long = 0
    while at < len(data):
        while data[at] == SPACE:
            at += 1
        if data[at] == QUOTE:
            start, several_lines = at, False
            at += 1
            while at < len(data) and (data[at] != QUOTE or data[at + 1] == QUOTE):
                several_lines |= data[at] == NEWLINE
                text[size] = data[at]
                size += 1
                at += 2 if data[at] == QUOTE else 1  # two marks stand for one
            at += 1
            if several_lines:
                after = at
                while after < len(data) and data[after] == SPACE and separator != SPACE:
                    after += 1
                if after >= len(data) or (data[after] != separator and data[after] != NEWLINE):
                    return rows, cells, long, True
                spans[3 * long], spans[3 * long + 1], spans[3 * long + 2] = rows, start, at
                long += 1
        while data[at] != separator and data[at] != NEWLINE:
            text[size] = data[at]
            size += 1
            at += 1
        cells += 1
        bounds[cells] = size
        lengths[rows] += 1
        rows += data[at] == NEWLINE
        at += 1
    return rows, cells, long, False


def _check_spans(data: np.ndarray, separator: int, lengths: Ints, spans: Ints) -> tuple[str, ...]:
    """Refuse a cell of several lines that is really several rows, and name one that may be."""
    rows, starts, ends = spans.T
    usual = max(int(np.bincount(lengths[lengths > 1], minlength=1).argmax()) - 1, 1)
    separators, line_ends = np.flatnonzero(data == separator), np.flatnonzero(data == NEWLINE)
    full_lines = line_ends[np.diff(np.searchsorted(separators, line_ends), prepend=0) == usual]

    def count(places: Ints, until: Ints = ends) -> Ints:
        return np.diff(np.searchsorted(places, [starts, until]), axis=0).ravel()

    # In a sentence, a space follows a comma.
    like_rows = count(separators[data[separators + 1] != SPACE]) > 0
    like_rows &= count(full_lines, line_ends[np.searchsorted(line_ends, ends)] + 1) >= 2
    # Among many true cells of several lines, a few look like rows by chance.
    if 2 * like_rows.sum() >= len(spans):
        raise InputError(
            f'A quotation mark (") in row {rows[like_rows][0] + 1} makes the rows below it part '
            f"of one cell. {_ADVICE}"
        )
    doubtful = np.unique(rows[like_rows | (count(separators) >= usual)]) + 1
    if not len(doubtful):
        return ()
    return (
        f"In row{'s' * (len(doubtful) > 1)} {listed(map(str, doubtful), len(doubtful))}, several "
        'lines between quotation marks (") are read as one cell. If they are rows, remove the '
        "marks.",
    )
