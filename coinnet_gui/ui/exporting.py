"""The Export menu."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from ..core.errors import InputError
from ..files.writers.formats import FORMATS, Format, format_of
from .file_dialogs import ask_where_to_save
from .session import Session


class ExportMenu(QMenu):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__("&Export", window)
        self._session, self._window = session, window
        self._last_path: Path | None = None
        for figures in True, False:
            for each in FORMATS.values():
                if each.is_figure == figures:
                    self.addAction(f"{each.title}…", partial(self._ask, each))
            self.addSeparator()
        self.coordinates = self.addAction("Include site coordinates")
        self.coordinates.setCheckable(True)
        session.opened.connect(self._forget_consent)
        session.settings_changed.connect(self._refresh)
        self._refresh()

    def _forget_consent(self) -> None:
        self.coordinates.setChecked(False)

    def _refresh(self) -> None:
        survey = self._session.survey
        self.menuAction().setEnabled(survey is not None)
        self.coordinates.setVisible(
            bool(survey and any(a.coordinate for a in survey.nodes.attributes))
        )

    def _ask(self, chosen: Format) -> None:
        name, beside = (
            f"{self._session.stem}-network{chosen.ending}",
            self._last_path or self._session.path,
        )
        ask_where_to_save(self._window, chosen.title, name, partial(self._export, chosen), beside)

    def _export(self, chosen: Format, path: Path) -> None:
        self._last_path = path
        if its_format := resolved_format(self._session, chosen, path, FORMATS):
            self._session.export(path, its_format, self.coordinates.isChecked())


def resolved_format(
    session: Session, chosen: Format, path: Path, formats: Mapping[str, Format]
) -> Format | None:
    """The chosen format, unless the user typed another's ending."""
    try:
        return chosen if chosen.ending.endswith(path.suffix.lower()) else format_of(path, formats)
    except InputError as error:
        session.refuse(error)
        return None
