"""CSV, TSV and other separated text."""

import io
import re
import warnings
from itertools import islice

import clevercsv
import numpy as np

from ...core.arrays import Ints
from ...core.errors import InputError
from ...core.limits import check_cells
from ...core.words import listed, quoted
from ...core.work import Progress, in_parallel, interruptibly
from .choices import SEPARATORS, ImportChoices
from .grid import Grid, as_texts
from .splitting import Split, split_cells
from .text_encodings import as_utf8

STEP = "Reading the file"
SNIFFED_LINES = 60
SNIFFED_BYTES = 4_000_000
MEASURED_ROWS = 1000
HEAD_CELLS = 50_000
# A column with a longer cell than this is kept as strings.
MOST_BYTES = 48
_SEPARATOR_LINE = re.compile(rb'"?sep=([\t -~])"?[^\n]*', re.IGNORECASE)
# Row n keeps the first n bytes of a cell.
_MASKS = np.tri(MOST_BYTES + 1, MOST_BYTES, -1, np.uint8) * np.uint8(255)


def read_delimited(content: bytes, choices: ImportChoices, progress: Progress) -> Grid:
    content, encoding = as_utf8(content, choices.encoding)
    if not content or content.isspace():
        raise InputError("The file is empty.")
    if b"\r" in content:
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    content = content if content.endswith(b"\n") else content + b"\n"
    separator = choices.separator
    if declared := _SEPARATOR_LINE.match(content):
        separator, content = separator or declared[1].decode(), content[declared.end() :]
    separator = separator or _separator(content)
    if len(separator.encode()) != 1 or separator in '"\r\n':
        raise InputError(f"{quoted(separator)} cannot be the separator.")

    split = interruptibly(lambda: split_cells(content, ord(separator), MOST_BYTES), STEP, progress)
    text, (starts, sizes) = split.text, interruptibly(lambda: _cell_places(split), STEP, progress)
    width = starts.shape[1]
    height = int(np.clip(HEAD_CELLS // width, 2 * SNIFFED_LINES, MEASURED_ROWS // 2))
    head = as_texts(_cells(text, starts[:height].ravel(), sizes[:height].ravel()))

    def tails(places: Ints) -> list[np.ndarray]:
        return [_cells(text, starts[height:, place], sizes[height:, place]) for place in places]

    batches = np.array_split(np.arange(width), min(width, 64)) if len(starts) > height else []
    tail = tuple(each for batch in in_parallel(tails, batches, STEP, progress) for each in batch)
    lengths = split.lengths[:MEASURED_ROWS]
    lengths = np.where((lengths == 1) & (sizes[:MEASURED_ROWS, 0] == 0), 0, lengths)
    notes = split.notes + _long_row_notes(lengths, sizes)
    return Grid(
        head.reshape(-1, width), tail, encoding, separator, tuple(lengths.tolist()), notes=notes
    )


def _separator(content: bytes) -> str:
    start = io.StringIO(content[:SNIFFED_BYTES].decode(errors="ignore"))
    lines = [line for line in islice(start, SNIFFED_LINES) if line.strip()]
    # Of a very wide table, fewer lines are enough.
    enough = max(int(np.searchsorted(np.cumsum([len(line) for line in lines]), 10_000)), 5)
    with warnings.catch_warnings(action="ignore"):
        dialect = clevercsv.Detector().detect("".join(lines[:enough]), delimiters=list(SEPARATORS))
    return (dialect.delimiter if dialect else None) or ","


def _cell_places(split: Split) -> tuple[Ints, Ints]:
    """Each cell's first byte and its size, as (rows, columns). Short rows are padded."""
    lengths, starts, sizes = split.lengths, split.bounds[:-1], np.diff(split.bounds)
    shape = _, width = len(lengths), int(lengths[:MEASURED_ROWS].max())
    check_cells(*shape)
    if (lengths == width).all():
        return starts.reshape(shape), sizes.reshape(shape)
    kept, row_ends = np.ones(len(sizes), bool), np.cumsum(lengths)
    for row in np.flatnonzero(lengths > width):
        extra = slice(row_ends[row] - lengths[row] + width, row_ends[row])
        if sizes[extra].any():
            raise InputError(
                f"Row {row + 1} has {lengths[row]} cells, but the rows above it have {width}."
            )
        kept[extra] = False
    padded, there = np.zeros((2, *shape), np.uint32), np.arange(width) < lengths[:, None]
    padded[0][there], padded[1][there] = starts[kept], sizes[kept]
    return padded[0], padded[1]


def _cells(text: np.ndarray, starts: Ints, sizes: Ints) -> np.ndarray:
    """As bytes if they are all short, and otherwise as strings."""
    starts, sizes = starts.astype(np.intp), sizes.astype(np.intp)
    room = max(-(-int(sizes.max()) // 8) * 8, 8)
    if room > MOST_BYTES:
        view, spans = text.data, zip(starts.tolist(), (starts + sizes).tolist(), strict=True)
        return np.array([str(view[start:end], "utf-8") for start, end in spans], object)
    from_each_byte = np.ndarray(len(text) - room + 1, f"S{room}", text, strides=1)
    cells = from_each_byte[starts]
    cells.view(np.uint8)[:] &= _MASKS[:, :room].take(sizes, axis=0).ravel()
    return cells


def _long_row_notes(lengths: Ints, sizes: Ints) -> tuple[str, ...]:
    """A separator in unquoted text makes a row longer than the rest, and shifts its cells."""
    usual = int(np.bincount(lengths[lengths > 0], minlength=1).argmax())
    longer = (lengths > usual) & sizes[: len(lengths), usual:].any(axis=1)
    rows = np.flatnonzero(longer) + 1
    # If a long row comes first it is the header, and the others leave out their last cells.
    if usual < 2 or not len(rows) or usual not in lengths[: np.argmax(lengths > usual)]:
        return ()
    which = (
        f"Rows {listed(map(str, rows), len(rows))} have" if rows[1:].any() else f"Row {rows[0]} has"
    )
    return (
        f"{which} more than the usual {usual} cells. Check that they are in the right columns.",
    )
