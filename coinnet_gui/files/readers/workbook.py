"""Excel and OpenDocument workbooks."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from xml.parsers.expat import ExpatError

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ...core import limits
from ...core.arrays import Flags, Texts
from ...core.errors import InputError
from ...core.words import listed
from ...core.work import Progress, interruptibly
from . import ods_details, xlsx_details
from .choices import ImportChoices
from .grid import Grid, column_letters, sheet_named
from .sheet_details import SheetDetails
from .xls_details import xls_details

ZIP_START, OLD_EXCEL_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
STEP = "Reading the workbook"
START_ROWS = 300
# In the form of a spreadsheet's own errors, so that it is never taken for a blank or a number.
NO_RESULT = "#NO_RESULT!"


def read_workbook(content: bytes, choices: ImportChoices, progress: Progress) -> Grid:
    """The chosen sheet, or else the first visible one that has cells."""
    with _explaining_faults():
        archive = _archive(content)
        book = _open(content, progress)
        if choices.sheet is None:
            names = _visible(book) or book.sheet_names
        else:
            names = [sheet_named(choices.sheet, book.sheet_names)]
        sheets = (_sheet(book, name, progress) for name in names)
        sheet = next((each for each in sheets if each.end), None) or _sheet(
            book, names[0], progress
        )
        details = SheetDetails()
        if not archive:
            details = interruptibly(lambda: xls_details(content, sheet.name), STEP, progress)
        elif xlsx_details.BOOK in archive.namelist():
            details = xlsx_details.xlsx_details(archive, sheet.name, STEP, progress)
        elif ods_details.CONTENT in archive.namelist():
            details = ods_details.ods_details(archive, sheet.name, STEP, progress)
        return _grid(book, sheet, details, None, progress)


def sheet_starts(content: bytes, progress: Progress) -> list[Grid]:
    """The first rows of each visible sheet, with values alone: enough to judge what it holds.

    A sheet that cannot be read has no cells, and the reason as its note.
    """
    with _explaining_faults():
        archive = _archive(content)
        if archive and xlsx_details.BOOK in archive.namelist():
            content = interruptibly(
                lambda: xlsx_details.with_first_rows(archive, START_ROWS), STEP, progress
            )
        book = _open(content, progress)
    starts = []
    for name in _visible(book):
        try:
            with _explaining_faults():
                sheet = _sheet(book, name, progress)
                starts.append(_grid(book, sheet, SheetDetails(), START_ROWS, progress))
        except InputError as error:
            starts.append(replace(_blank(book, name), notes=(str(error),)))
    return starts


@contextmanager
def _explaining_faults() -> Iterator[None]:
    try:
        yield
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        ExpatError,
        EOFError,
        LookupError,
        ValueError,
        RuntimeError,  # zipfile's, for a password or an unknown kind of packing
    ) as error:
        if "Cell limit" in str(error):
            raise InputError(
                f"The sheet spans more than {limits.MAX_CELLS:,} cells, which is the limit. "
                "A stray value far from the table can cause this."
            ) from error
        raise InputError(
            f"The workbook cannot be read: it is damaged, or protected by a password ({error})."
        ) from error


def _archive(content: bytes) -> zipfile.ZipFile | None:
    if not content.startswith(ZIP_START):
        return None
    archive = zipfile.ZipFile(io.BytesIO(content))
    limits.check_unpacked(sum(part.file_size for part in archive.infolist()))
    return archive


def _open(content: bytes, progress: Progress) -> CalamineWorkbook:
    book = interruptibly(
        lambda: CalamineWorkbook.from_filelike(io.BytesIO(content)), STEP, progress
    )
    if not book.sheet_names:
        raise InputError("The workbook has no sheets.")
    return book


def _visible(book: CalamineWorkbook) -> list[str]:
    return [
        about.name
        for about in book.sheets_metadata
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet
    ]


def _sheet(book: CalamineWorkbook, name: str, progress: Progress) -> CalamineSheet:
    def load() -> CalamineSheet:
        try:
            return book.get_sheet_by_name(name, load_merged_cells=True)
        except MergedCellsNotSupported:
            return book.get_sheet_by_name(name, load_merged_cells=False)

    return interruptibly(load, STEP, progress)


def _blank(book: CalamineWorkbook, name: str) -> Grid:
    hidden = (s.name for s in book.sheets_metadata if s.visible != SheetVisibleEnum.Visible)
    return Grid(
        np.full((1, 1), "", object),
        sheet=name,
        sheets=tuple(book.sheet_names),
        hidden_sheets=tuple(hidden),
    )


def _grid(
    book: CalamineWorkbook,
    sheet: CalamineSheet,
    details: SheetDetails,
    most_rows: int | None,
    progress: Progress,
) -> Grid:
    cells = _cells(sheet, details, most_rows, progress)
    height, width = cells.shape
    merges = list(details.merged)
    with suppress(MergedCellsNotSupported):
        merges += ((top, bottom, left) for (top, left), (bottom, _) in sheet.merged_cell_ranges)
    merged = sorted(
        (top, min(bottom, height - 1), column)
        for top, bottom, column in merges
        if top < min(bottom, height - 1) and column < width
    )
    # A cell merged down several rows, such as a trench's name, belongs to each of them.
    for top, bottom, column in merged:
        cells[top : bottom + 1, column] = cells[top, column]
    notes = (
        _hidden_note("row", details.hidden_rows, cells, lambda row: str(row + 1)),
        _hidden_note("column", details.hidden_columns, cells.T, column_letters),
        _formula_note(details.formulas_without_result),
        *details.notes,
    )
    return replace(
        _blank(book, sheet.name),
        cells=cells,
        merged=tuple(merged),
        notes=tuple(filter(None, notes)),
    )


def _cells(
    sheet: CalamineSheet, details: SheetDetails, most_rows: int | None, progress: Progress
) -> Texts:
    last_row, last_column = sheet.end or (0, 0)
    if most_rows and sheet.start:
        last_row = min(last_row, sheet.start[0] + most_rows - 1)
    corners = [(last_row, last_column), *details.formulas_without_result]
    height, width = (max(places) + 1 for places in zip(*corners, strict=True))
    limits.check_cells(height, width)
    cells, end = np.full((height, width), "", object), last_column + 1
    percentages: dict[int, list[int]] = {}
    for number, column in details.percentages:
        percentages.setdefault(number, []).append(column)
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for number, row in enumerate(islice(rows, last_row + 1) if sheet.end else ()):
        if number % 500 == 0:
            progress(STEP, number / height)
        # Rows are counted from the sheet's first, but cells from its first used column.
        first = end - len(row)
        cells[number, first:end] = [c if type(c) is str else _text(c) for c in row]
        for column in percentages.get(number, ()):
            value = row[column - first] if first <= column < end else None
            if type(value) is float or type(value) is int:
                # To a spreadsheet's 15 figures, since 0.07 * 100 is not quite 7.
                cells[number, column] = f"{value * 100:.15g}%"
    for cell in details.formulas_without_result:
        cells[cell] = NO_RESULT
    return cells


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ").removesuffix(" 00:00:00")
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def _hidden_note(noun: str, spans: list[range], lines: Texts, name: Callable[[int], str]) -> str:
    """Names the hidden rows or columns that hold anything."""
    hidden: Flags = np.zeros(len(lines), bool)
    for span in spans:
        hidden[span.start : span.stop] = True
    hidden[hidden] = (lines[hidden] != "").any(axis=1)
    if not hidden.any():
        return ""
    runs = np.flatnonzero(np.diff(hidden, prepend=False, append=False)).reshape(-1, 2).tolist()
    names = (name(a) if a + 1 == b else f"{name(a)}–{name(b - 1)}" for a, b in runs)
    which = listed(names, len(runs), 20)
    if hidden.sum() == 1:
        return f"{noun.capitalize()} {which} is hidden in the sheet. It is read like the others."
    return f"{noun.capitalize()}s {which} are hidden in the sheet. They are read like the others."


def _formula_note(cells: list[tuple[int, int]]) -> str:
    if not cells:
        return ""
    names = listed((f"{column_letters(column)}{row + 1}" for row, column in cells), len(cells))
    return (
        f"The file stores no result for the formula{'s' * (len(cells) > 1)} in {names}. "
        "Open it in a spreadsheet program, and save it again."
    )
