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
from .choices import SEPARATORS, ImportChoices
from .grid import Grid

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 with a mark",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    "utf-32": "UTF-32",
    "cp1252": "Western European (Windows)",
    "mac-roman": "Western European (Mac)",
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
}
SNIFFED_LINES = 60
MEASURED_ROWS = 1000
CHUNK_CELLS = 200_000
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[^\r\n]*', re.IGNORECASE)


def read_delimited(content: bytes, choices: ImportChoices, progress: Progress) -> Grid:
    encoding = choices.encoding or _encoding(content)
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise InputError(f"The file is not text in the encoding {encoding}.") from error
    if "\0" in text:
        raise InputError("The file is not a text table. Save it as CSV.")
    if not text or text.isspace():
        raise InputError("The file is empty.")
    separator = choices.separator
    if declared := _SEPARATOR_LINE.match(text):
        separator, text = separator or declared[1], text[declared.end() :]
    stream = io.StringIO(text, newline=None)
    separator = separator or _separator(stream)

    stream.seek(0)
    try:
        first_rows = csv.reader(stream, delimiter=separator, skipinitialspace=separator == " ")
        lengths = tuple(len(row) for row in islice(first_rows, MEASURED_ROWS))
        stream.seek(0)
        cells = _cells(stream, len(text), separator, max((1, *lengths)), progress)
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
        content, max_bytes=max(len(content), 1), include_encodings=ENCODINGS, compat_names=False
    )
    return found["encoding"] or "utf-8"


def _separator(stream: io.StringIO) -> str:
    lines = [line for line in islice(stream, SNIFFED_LINES) if line.strip()]
    # Of a very wide table, fewer lines are enough.
    enough = max(int(np.searchsorted(np.cumsum([len(line) for line in lines]), 10_000)), 5)
    with warnings.catch_warnings(action="ignore"):
        dialect = clevercsv.Detector().detect("".join(lines[:enough]), delimiters=list(SEPARATORS))
    return (dialect.delimiter if dialect else None) or ","


def _cells(
    stream: io.StringIO, length: int, separator: str, width: int, progress: Progress
) -> np.ndarray:
    parts, rows = [], 0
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
            progress("Reading the file", stream.tell() / length)
            rows += len(chunk)
            check_cells(rows, width)
            parts.append(chunk.to_numpy().T)
    return np.concatenate(parts, axis=1).T
