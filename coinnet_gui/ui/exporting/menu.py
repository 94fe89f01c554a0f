"""The Export menu."""

from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from ...files.saving.record import ENDING
from ...files.writers.formats import FORMATS, Format
from ..problems import Problem
from .exporter import Exporter
from .figure_dialog import ask_for_figure


class ExportMenu(QMenu):
    def __init__(self, exporter: Exporter) -> None:
        super().__init__("&Export", exporter.window)
        self._session = session = exporter.session
        self.figure = self.addAction(
            "&Figure…", QKeySequence("Ctrl+E"), partial(ask_for_figure, exporter)
        )
        self.copy = self.addAction(
            "&Copy the figure", QKeySequence("Ctrl+Shift+C"), exporter.copy_figure
        )
        self.addAction("&Methods paragraph…", exporter.methods)
        self.addSeparator()
        self._maps: dict[QAction, Format] = {}
        for each in FORMATS.values():
            if not each.is_figure and each.ending != ENDING:
                action = self.addAction(f"{each.title}…", partial(self._ask, exporter, each))
                self._maps |= {action: each} if each.needs_sites else {}
        self.addSeparator()
        self.coordinates = exporter.coordinates
        self.addAction(self.coordinates)
        session.settings_changed.connect(self._refresh)
        self._refresh()

    def _ask(self, exporter: Exporter, chosen: Format) -> None:
        if chosen.needs_sites and not self.coordinates.isChecked():
            message = (
                "Nothing is exported yet. This file would give away where your sites are, which "
                "is often confidential."
            )
            go_on = {"Include the site coordinates": partial(self._consent_to, exporter, chosen)}
            self._session.problem.emit(Problem(message, go_on))
        else:
            exporter.ask(chosen)

    def _consent_to(self, exporter: Exporter, chosen: Format) -> None:
        """For this one file only."""
        self._session.problem.emit(None)
        exporter.ask(chosen, coordinates=True)

    def _refresh(self) -> None:
        summary = self._session.summary
        for action in self.menuAction(), self.figure, self.copy:
            action.setEnabled(summary is not None)
        unit = summary.map_unit if summary else None
        for action, each in self._maps.items():
            lacking = "" if unit else " (needs coordinates)"
            if unit and each.needs_degrees and unit != "degrees":
                lacking = " (needs longitude and latitude)"
            action.setEnabled(not lacking)
            action.setText(each.title + (lacking or "…"))
