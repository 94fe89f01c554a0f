"""The Export menu."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from ..core.errors import InputError
from ..files.resources import FOLDER
from ..files.writers.formats import FORMATS, Format, format_of
from .session import Session


class ExportMenu(QMenu):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__("&Export", window)
        self._session, self._window = session, window
        self._folder: Path | None = None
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
        if not self._session.source:
            return
        source = self._session.source.path
        beside = Path.home() if source.is_relative_to(FOLDER) else source.absolute().parent
        suffix = chosen.ending.rsplit(".")[-1]
        dialog = file_dialog(self._window, f"Export {chosen.title}", f"{chosen.title} (*.{suffix})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        dialog.setDirectory(str(self._folder or beside))
        dialog.selectFile(f"{source.stem}-network{chosen.ending}")
        dialog.fileSelected.connect(partial(self._export, chosen))
        dialog.open()

    def _export(self, chosen: Format, name: str) -> None:
        path = Path(name)
        self._folder = path.parent
        try:
            its_format = chosen if chosen.ending.endswith(path.suffix.lower()) else format_of(path)
        except InputError as error:
            self._session.refuse(error)
        else:
            self._session.export(path, its_format, self.coordinates.isChecked())


def file_dialog(window: QWidget, title: str, filters: str) -> QFileDialog:
    dialog = QFileDialog(window, title, "", filters)
    dialog.finished.connect(dialog.deleteLater)
    return dialog
