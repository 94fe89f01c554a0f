"""Asking where to, and writing there, for the network and for any study."""

import io
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import QApplication, QWidget

from ...core.errors import InputError
from ...figures.charts import Chart
from ...figures.page import Page
from ...files.writers.export import Export
from ...files.writers.formats import CHART_FORMATS, FORMATS, Format, format_of, write_exports
from ...files.writers.privacy import Disclosure, disclosure_of
from ..file_dialogs import ask_where_to_save
from ..session import Session
from .columns_dialog import ColumnsDialog


class Exporter:
    def __init__(self, session: Session, window: QWidget) -> None:
        self.session, self.window = session, window
        self.figure_format = FORMATS[".pdf"]
        self._last_path: Path | None = None
        self.coordinates = QAction("Include site coordinates", window, checkable=True)
        # The worker reads these two, so they are plain values that are replaced whole.
        self._included = False
        self._ticks: dict[str, bool] = {}
        self.coordinates.toggled.connect(self._include)
        session.opened.connect(self._forget_consent)

    def ask(
        self,
        chosen: Format,
        coordinates: bool = False,
        chart: Chart | None = None,
        name: str = "network",
    ) -> None:
        """`coordinates` includes them in this one file, whatever the menu says."""
        coordinates = coordinates or self.coordinates.isChecked()
        file, beside = (
            f"{self.session.stem}-{name}{chosen.ending}",
            self._last_path or self.session.path,
        )
        then = partial(self._write, chosen, coordinates, chart)
        title = f"Export {chosen.title}"
        where = partial(ask_where_to_save, self.window, title, chosen.title, file, then, beside)
        if chosen.holds_attributes:
            self._show_columns(title, coordinates, where)
        else:
            where()

    def export(self, path: Path, its_format: Format, **details: Any) -> None:
        """The `details` are fields of `Export`."""

        def work(export: Export) -> str:
            write_exports(replace(export, **details), [(path, its_format)], [])
            stale = export.project.last_evidence and not export.project.evidence
            without = f", without the evidence, which {export.project.why_no_evidence}" * bool(
                stale
            )
            return f"Saved {path} ({its_format.title}){without}"

        self.session.clear_error()
        self.session.with_export(("export", path), work, self.session.announced.emit)

    def permitted(self, export: Export) -> Export:
        """For a figure or the methods. They show only the columns that the user chose for them."""
        ticks = {name: tick for name, tick in self._ticks.items() if tick}
        return replace(export, coordinates=self._included, ticks=ticks)

    def image_of(self, export: Export, page: Page, chart: Chart | None) -> QImage:
        """The very figure that a PNG file would hold."""
        own = replace(self.permitted(export), page=page, chart=chart)
        FORMATS[".png"].write(own, out := io.BytesIO())
        return QImage.fromData(out.getvalue())

    def copy_figure(self, chart: Chart | None = None) -> None:
        def copy(image: QImage) -> None:
            QApplication.clipboard().setImage(image)
            self.session.announced.emit("The figure is on the clipboard.")

        self.session.with_export(
            "copy", lambda export: self.image_of(export, export.page, chart), copy
        )

    def methods(self) -> None:
        from .methods_dialog import MethodsDialog, methods_of

        self.session.with_export(
            "methods",
            lambda export: methods_of(self.permitted(export)),
            lambda texts: MethodsDialog(texts, self.window).open(),
        )

    def _show_columns(self, title: str, coordinates: bool, then: Callable[[], None]) -> None:
        def show(disclosure: Disclosure) -> None:
            if not (disclosure.attributes or disclosure.labels or disclosure.periods):
                then()
                return
            dialog = ColumnsDialog(title, disclosure, self.window)
            dialog.accepted.connect(lambda: self._remember(dialog.changes()))
            dialog.accepted.connect(then)
            dialog.open()

        ticks = self._ticks
        self.session.with_export(
            "columns",
            lambda export: disclosure_of(replace(export, coordinates=coordinates, ticks=ticks)),
            show,
        )

    def _remember(self, changes: dict[str, bool]) -> None:
        self._ticks = self._ticks | changes

    def _include(self, included: bool) -> None:
        self._included = included

    def _forget_consent(self) -> None:
        """A reloaded file may hold more than before, so only the columns held back stay so."""
        self.coordinates.setChecked(False)
        again = self.session.opening and self.session.opening.again
        self._ticks = {name: tick for name, tick in self._ticks.items() if again and not tick}

    def _write(self, chosen: Format, coordinates: bool, chart: Chart | None, path: Path) -> None:
        """In the chosen format, unless the user typed another's ending."""
        self._last_path, shown = path, chosen.holds_attributes
        try:
            if not chosen.ending.endswith(path.suffix.lower()):
                chosen = format_of(path, CHART_FORMATS if chart else FORMATS)
        except InputError as error:
            self.session.refuse(error)
            return

        def write() -> None:
            ticks = {n: tick for n, tick in self._ticks.items() if tick or chosen.holds_attributes}
            self.export(path, chosen, coordinates=coordinates, chart=chart, ticks=ticks)

        if chosen.holds_attributes and not shown:
            self._show_columns(f"Export {chosen.title}", coordinates, write)
        else:
            write()
