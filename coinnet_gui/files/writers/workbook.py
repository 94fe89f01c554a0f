"""An Excel workbook. Rows go to temporary files as they are written, not into memory."""

import math
import shutil
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from datetime import datetime
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

import numpy as np
import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from ...core.work import Progress, interruptibly
from ...data.listings import Listing, Words, left_out_listing
from ...studies.methods_text import methods_paragraph, references_of
from ..command import command_advice
from .contents import command_text, link_table, node_table, summary
from .export import Export
from .matrix import matrix_rows
from .rows import blocks

SHEET_ROWS = 1_048_576
MOST_MATRIX_NODES = 2000
# Excel shows no row taller than about this much wrapped text.
MOST_CHARACTERS = 2500
Row = Sequence[str | float]


def write_workbook(export: Export, out: IO[bytes]) -> None:
    """The links come first, since CoinNet and most programs open the first sheet."""
    project, core, progress = (
        export.project,
        export.project.without_reattached,
        export.project.progress,
    )
    nodes, settings = node_table(export), list(_settings(export))
    with ExitStack() as cleanup:
        book = _Book(cleanup, progress)
        book.add_listing("Links", link_table(project))
        book.add_listing("Nodes", nodes)
        book.add_prose("Settings", settings)
        if project.builder.left_out:
            book.add_listing(
                "Left out", left_out_listing(project.builder.left_out, project.builder.nouns)
            )
        if len(labels := core.nodes.labels.tolist()) <= MOST_MATRIX_NODES:
            rows = zip(labels, matrix_rows(core), strict=True)
            book.add_table("Matrix", ["id", *labels], ([n, *row.tolist()] for n, row in rows))
        book.pack_into(out)


def _settings(export: Export) -> Iterator[tuple[str, str]]:
    project = export.project
    yield from summary(export)
    if len(project.links) >= SHEET_ROWS:
        yield "Sheets", "The links are too many for one sheet, and go on in “Links 2” and after."
    if len(project.builder.nodes) > MOST_MATRIX_NODES:
        yield (
            "Matrix",
            f"Left out, since there are more than {MOST_MATRIX_NODES:,} nodes. "
            "It can be exported on its own, as .matrix.csv.",
        )
    yield "Methods", (paragraph := methods_paragraph(project))
    if references := references_of(paragraph):
        yield "References", "\n".join(references)
    if export.origin:
        yield "Command", (command := command_text(export))
        yield "To run it", command_advice(export.origin, command)


class _Book:
    def __init__(self, cleanup: ExitStack, progress: Progress) -> None:
        self._cleanup, self._progress = cleanup, progress
        folder = cleanup.enter_context(TemporaryDirectory(prefix="coinnet-"))
        self._path = Path(folder, "book.xlsx")
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        self._book = xlsxwriter.Workbook(self._path, options)
        # A fixed date, so that the same settings give the same bytes.
        self._book.set_properties({"created": datetime(1980, 1, 1)})
        self._bold = self._book.add_format({"bold": True, "valign": "top"})

    def add_listing(self, name: str, listing: Listing) -> None:
        rows, header = self._rows(listing, f"Writing {name.lower()}"), listing.columns
        for sheet in range(max(math.ceil(listing.row_count / (SHEET_ROWS - 1)), 1)):
            title = f"{name} {sheet + 1}" if sheet else name
            self.add_table(title, [each.name for each in header], islice(rows, SHEET_ROWS - 1))

    def add_table(self, name: str, header: Sequence[str], rows: Iterable[Row]) -> None:
        """`write_string` never takes text for a formula, a number or a web address."""
        sheet = self._sheet(name)
        sheet.freeze_panes(1, 1)
        sheet.set_column(0, len(header) - 1, 14)
        for column, text in enumerate(header):
            sheet.write_string(0, column, text, self._bold)
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row):
                if not isinstance(value, str):
                    if math.isfinite(value):
                        sheet.write_number(number, column, value)
                elif value:
                    sheet.write_string(number, column, value)

    def add_prose(self, name: str, entries: Iterable[tuple[str, str]]) -> None:
        sheet, number = self._sheet(name), 0
        wrapped = self._book.add_format({"text_wrap": True, "valign": "top"})
        sheet.set_column(0, 0, 18)
        sheet.set_column(1, 1, 120)
        for heading, text in entries:
            sheet.write_string(number, 0, heading, self._bold)
            for part in text.splitlines():
                for start in range(0, len(part), MOST_CHARACTERS):
                    sheet.write_string(number, 1, part[start : start + MOST_CHARACTERS], wrapped)
                    number += 1

    def pack_into(self, out: IO[bytes]) -> None:
        """Packing cannot be interrupted, so it clears up after itself, even once cancelled."""
        cleanup, started = self._cleanup.pop_all(), threading.Event()

        def pack() -> None:
            with cleanup:
                started.set()
                try:
                    self._book.close()
                except FileCreateError as error:
                    raise error.args[0] from error  # the OSError, such as a full disk
                with self._path.open("rb") as packed:
                    shutil.copyfileobj(packed, out)

        def report(step: str, share: float | None) -> None:
            started.wait()
            self._progress(step, share)

        interruptibly(pack, "Packing the workbook", report)

    def _sheet(self, name: str) -> Any:
        sheet = self._book.add_worksheet(name)
        # Windows cannot delete a file that is open.
        self._cleanup.callback(sheet.row_data_fh.close)
        return sheet

    def _rows(self, listing: Listing, step: str) -> Iterator[Row]:
        # A cell takes a few times as long here as in a text file.
        for part in blocks(listing.row_count, 4 * len(listing.columns), step, self._progress):
            rows = np.arange(part.start, part.stop)
            cells = (
                each.texts(rows, True) if isinstance(each, Words) else each.values(rows).tolist()
                for each in listing.columns
            )
            yield from zip(*cells, strict=True)
