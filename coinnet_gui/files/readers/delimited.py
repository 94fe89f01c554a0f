"""CSV, TSV and other separated text."""

import csv
import io
import re
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import clevercsv
import numpy as np
import pandas as pd

from ...core.arrays import Ints, Texts
from ...core.errors import InputError
from ...core.limits import check_cells
from ...core.words import listed, quoted
from ...core.work import Progress
from .choices import SEPARATORS, ImportChoices
from .grid import Grid
from .text_encodings import as_utf8

STEP = "Reading the file"
SNIFFED_LINES = 60
SNIFFED_BYTES = 4_000_000
MEASURED_ROWS = 1000
CHUNK_CELLS = 400_000
_SEPARATOR_LINE = re.compile(rb'"?sep=([\t -~])"?[^\n]*', re.IGNORECASE)
_ADVICE = "Remove it, or save the file from a spreadsheet program."

# A stray quotation mark can make the rest of the file one cell.
csv.field_size_limit(2**31 - 1)


class _Span(NamedTuple):
    """A quoted cell of several lines."""

    row: int
    cell: str
    lines: list[str]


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

    rows = csv.reader(_lines(content), delimiter=separator, skipinitialspace=True)
    lengths = np.array([0 if row == [""] else len(row) for row in islice(rows, MEASURED_ROWS)])
    width, line_count = max(int(lengths.max()), 1), content.count(b"\n")
    check_cells(line_count, width)
    try:
        cells = _cells(content, separator, line_count, width, progress)
    except pd.errors.ParserError as error:
        _check_rows(content, separator, width, progress)
        raise InputError("The text cannot be split into rows and columns.") from error
    notes = _long_row_notes(lengths, cells)
    if len(cells) < line_count or _has_longer_line(content, separator, width):
        notes = _check_rows(content, separator, width, progress) + notes
    return Grid(cells, encoding, separator, tuple(lengths.tolist()), notes=notes)


def _separator(content: bytes) -> str:
    text = content[:SNIFFED_BYTES].decode(errors="ignore")
    # Archives such as PANGAEA describe a table in a comment above it.
    start = io.StringIO(text.partition("*/")[2] if text.startswith("/*") else text)
    lines = [line for line in islice(start, SNIFFED_LINES) if line.strip()]
    # Of a very wide table, fewer lines are enough.
    enough = max(int(np.searchsorted(np.cumsum([len(line) for line in lines]), 10_000)), 5)
    with warnings.catch_warnings(action="ignore"):
        dialect = clevercsv.Detector().detect("".join(lines[:enough]), delimiters=list(SEPARATORS))
    return (dialect.delimiter if dialect else None) or ","


def _lines(content: bytes) -> Iterator[str]:
    return map(bytes.decode, io.BytesIO(content))


def _cells(
    content: bytes, separator: str, line_count: int, width: int, progress: Progress
) -> Texts:
    """Short rows are padded to `width`, and long ones cut."""
    stream, height = io.BytesIO(content), 0
    cells = np.empty((line_count, width), object, order="F")
    with pd.read_csv(
        stream,
        sep=separator,
        header=None,
        names=range(width),
        usecols=lambda place: place in range(width),
        dtype=object,
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=True,
        low_memory=False,
        chunksize=max(CHUNK_CELLS // width, 2 * MEASURED_ROWS),
    ) as chunks:
        for chunk in chunks:
            progress(STEP, stream.tell() / len(content))
            cells[height : height + len(chunk)] = chunk.to_numpy()
            height += len(chunk)
    return cells[:height]


def _has_longer_line(content: bytes, separator: str, width: int) -> bool:
    others = bytes(set(range(256)) - {ord(separator), ord("\n")})
    return separator.encode() * width in content.translate(None, others)


def _check_rows(content: bytes, separator: str, width: int, progress: Progress) -> tuple[str, ...]:
    """Name a row that is too long or has a stray quotation mark, which pandas cannot do."""
    lines, lengths, spans, too_long, end = list(_lines(content)), [], [], 0, 0
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    for number, row in enumerate(rows, 1):
        if number % MEASURED_ROWS == 0:
            progress("Checking the rows", end / len(lines))
        start, end = end, rows.line_num
        lengths.append(len(row))
        if not too_long and any(row[width:]):
            too_long = number
        if end - start > 1 or end == len(lines):
            for cell in row:
                if breaks := cell.count("\n"):
                    spans.append(_Span(number, cell, lines[start : start + breaks + 1]))
                    start += breaks
    notes = _check_spans(spans, separator, np.array(lengths))
    if too_long:
        raise InputError(
            f"Row {too_long} has {lengths[too_long - 1]} cells, but the rows above it have {width}."
        )
    return notes


def _check_spans(spans: list[_Span], separator: str, lengths: Ints) -> tuple[str, ...]:
    """Refuse a cell of several lines that is really several rows, and name one that may be."""
    usual = max(int(np.bincount(lengths[lengths > 1], minlength=1).argmax()) - 1, 1)
    # In a sentence, a space follows a comma.
    between_cells = re.compile(re.escape(separator) + "(?! )")
    like_rows, doubtful = [], []
    for row, cell, lines in spans:
        # A cell that closes stands whole between two marks, spaces aside.
        written = '"' + cell.replace('"', '""') + '"'
        if written.replace(" ", "") not in "".join(lines).replace(" ", ""):
            raise InputError(
                f'A quotation mark (") opens a cell in row {row}, and that cell never closes. '
                + _ADVICE
            )
        full_lines = sum(line.count(separator) == usual for line in lines)
        if between_cells.search(cell) and full_lines >= 2:
            like_rows.append(row)
        elif cell.count(separator) >= usual:
            doubtful.append(row)
    # Among many true cells of several lines, a few look like rows by chance.
    if like_rows and 2 * len(like_rows) >= len(spans):
        raise InputError(
            f'A quotation mark (") in row {like_rows[0]} makes the rows below it part of one '
            f"cell. {_ADVICE}"
        )
    if not (rows := sorted({*like_rows, *doubtful})):
        return ()
    return (
        f"In row{'s' * (len(rows) > 1)} {listed(map(str, rows), len(rows))}, several lines between "
        'quotation marks (") are read as one cell. If they are rows, remove the marks.',
    )


def _long_row_notes(lengths: Ints, cells: Texts) -> tuple[str, ...]:
    """A separator in unquoted text makes a row longer than the rest, and shifts its cells."""
    usual = int(np.bincount(lengths[lengths > 0], minlength=1).argmax())
    longer = (lengths > usual) & (cells[: len(lengths), usual:] != "").any(axis=1)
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
