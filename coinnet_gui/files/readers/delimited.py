"""CSV, TSV and other separated text."""

import csv
import io
import re
import warnings
from itertools import islice

import chardet
import clevercsv
import numpy as np
import pandas as pd

from ...core.errors import InputError
from ...core.limits import check_cells
from ...core.work import Progress
from .choices import ENCODINGS, SEPARATORS, ImportChoices
from .grid import Grid

SNIFFED_LINES = 60
MEASURED_ROWS = 1000
MEASURED_CHARACTERS = 4_000_000
CHUNK_CELLS = 200_000
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[^\r\n]*', re.IGNORECASE)


def decoded(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that it was in."""
    encoding = encoding or _encoding(content)
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise InputError(f"The file is not text in the encoding {encoding}.") from error
    if "\0" in text:
        raise InputError("The file is not a table: it holds NUL bytes. Save it as CSV or xlsx.")
    return text, encoding


def read_delimited(content: bytes, choices: ImportChoices, progress: Progress) -> Grid:
    text, encoding = decoded(content, choices.encoding)
    if not text or text.isspace():
        raise InputError("The file is empty.")
    separator = choices.separator
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = separator or declared[1], text[declared.end() :]
    stream = io.StringIO(text[:MEASURED_CHARACTERS], newline=None)
    separator = separator or _separator(stream)

    stream.seek(0)
    try:
        first_rows = csv.reader(stream, delimiter=separator, skipinitialspace=separator == " ")
        lengths = tuple(len(row) for row in islice(first_rows, MEASURED_ROWS))
        cells = _cells(text.encode(), separator, max((1, *lengths)), progress)
    except (csv.Error, pd.errors.ParserError) as error:
        if found := re.search(r"Expected (\d+) fields in line (\d+), saw (\d+)", str(error)):
            problem = f"Row {found[2]} has {found[3]} cells, but the rows above it have {found[1]}."
        else:
            row = re.search(r"row (\d+)", str(error))
            where = f" in row {int(row[1]) + 1}" if row else ""
            problem = f'A quotation mark (") opens{where} and never closes.'
        raise InputError(problem) from error
    return Grid(cells, encoding, separator, lengths)


def _encoding(content: bytes) -> str:
    found = chardet.detect(
        content,
        max_bytes=max(len(content), 1),
        include_encodings=["ascii", *ENCODINGS],
        compat_names=False,
    )
    return (found["encoding"] or "ascii").replace("ascii", "utf-8")


def _separator(stream: io.StringIO) -> str:
    lines = [line for line in islice(stream, SNIFFED_LINES) if line.strip()]
    # Of a very wide table, fewer lines are enough.
    enough = max(int(np.searchsorted(np.cumsum([len(line) for line in lines]), 10_000)), 5)
    with warnings.catch_warnings(action="ignore"):
        dialect = clevercsv.Detector().detect("".join(lines[:enough]), delimiters=list(SEPARATORS))
    return (dialect.delimiter if dialect else None) or ","


def _cells(content: bytes, separator: str, width: int, progress: Progress) -> np.ndarray:
    stream, parts, rows = io.BytesIO(content), [], 0
    with pd.read_csv(
        stream,
        sep=separator,
        header=None,
        names=range(width),
        dtype=object,
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=True,
        low_memory=False,
        chunksize=max(CHUNK_CELLS // width, 2000),
    ) as chunks:
        for chunk in chunks:
            progress("Reading the file", stream.tell() / len(content))
            rows += len(chunk)
            check_cells(rows, width)
            parts.append(chunk.to_numpy().T)
    return np.concatenate(parts, axis=1).T
