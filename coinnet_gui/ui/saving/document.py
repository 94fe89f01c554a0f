"""The project as a file: whether it has changed, saving it, and asking before it is lost."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from ...core.errors import InputError
from ...core.words import quoted
from ...files.readers.origin import ProjectFile
from ...files.saving.record import ENDING, is_project
from ...files.saving.replacing import ChangedOnDisk, revision_on_disk
from ...files.writers.export import Export
from ...files.writers.formats import FORMATS, write_exports
from ..file_dialogs import ask_where_to_save
from ..problems import Problem
from ..session import Session
from .autosave import Autosave, remove_copy
from .questions import ask
from .recent import remember
from .spare_note import with_note

Buttons = QMessageBox.StandardButton


def _nothing() -> None:
    pass


@dataclass
class _Home:
    """Set on the worker's thread, so that it is right even after a save that was cancelled late."""

    file: ProjectFile | None


class Document(QObject):
    changed = Signal()

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._window = session, window
        self.autosave = Autosave(session)
        self._home = _Home(None)
        self._saved = self._seen = session.state
        self._orphan: Path | None = None
        session.opened.connect(self._take_opened)
        session.settings_changed.connect(self._follow)
        session.edited.connect(self._follow)

    @property
    def path(self) -> Path | None:
        return self._home.file.path if self._home.file else None

    @property
    def modified(self) -> bool:
        return self._session.summary is not None and self._session.state != self._saved

    @property
    def name(self) -> str:
        summary = self._session.summary
        return self.path.name if self.path else summary.builder.dataset.name if summary else ""

    def save(self, then: Callable[[], object] = _nothing) -> None:
        if self.path:
            self._write(then, self.path)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] = _nothing, name: str = "") -> None:
        name = name or (self.path.name if self.path else self._session.stem + ENDING)
        write, beside = partial(self._write, then), self.path or self._session.path
        ask_where_to_save(self._window, "Save the project", "CoinNet project", name, write, beside)

    def when_safe(self, then: Callable[[], object]) -> None:
        """Go on once any changes have been saved, or given up."""
        if not self.modified:
            then()
            return

        def answered(button: int) -> None:
            if button == Buttons.Save:
                self.save(then)
            elif button == Buttons.Discard:
                then()

        box = QMessageBox(self._window)
        box.setWindowTitle("CoinNet")
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"Save your work on {quoted(self.name)} first?")
        box.setInformativeText("Otherwise its settings, positions and evidence will be lost.")
        box.setStandardButtons(Buttons.Save | Buttons.Discard | Buttons.Cancel)
        box.setDefaultButton(Buttons.Save)
        box.button(Buttons.Discard).setText("&Don’t save")
        box.finished.connect(box.deleteLater)
        box.finished.connect(answered)
        box.open()

    def offer_recovery(self) -> None:
        if not (orphan := self.autosave.orphan()):
            return

        def recover() -> None:
            self._orphan = orphan
            self._session.open_project(orphan)

        def discard() -> None:
            self._session.problem.emit(None)
            remove_copy(orphan)
            if not orphan.exists():
                self.offer_recovery()

        when = datetime.fromtimestamp(orphan.stat().st_mtime)
        message = (
            "CoinNet did not close properly. It kept a copy of your unsaved work on "
            f"{when:%Y-%m-%d at %H:%M}."
        )
        self._session.problem.emit(
            Problem(
                message,
                {"Recover it": partial(self.when_safe, recover), "Delete the copy": discard},
            )
        )

    def _write(self, then: Callable[[], object], path: Path, despite: str | None = None) -> None:
        """`despite` is the revision on disk that the user has agreed to replace."""
        session, state, home = self._session, self._session.state, self._home
        if not is_project(path):
            path = path.with_name(path.name + ENDING)

        def work(export: Export) -> Path:
            assert export.origin
            known = ProjectFile(path, despite) if despite else home.file
            export = replace(export, origin=replace(export.origin, project=known))
            write_exports(export, [(path, FORMATS[ENDING])], [])
            home.file = ProjectFile(path.absolute(), revision_on_disk(path) or "")
            return path

        def saved(path: Path) -> None:
            session.announced.emit(f"Saved {path} (Project)")
            remember(path)
            if home is self._home:
                self._saved, self._seen = state, None
                self._follow()
            then()

        def failed(error: InputError) -> None:
            if isinstance(error, ChangedOnDisk) and home is self._home:
                self._ask_to_replace(then, path, error.revision)
            else:
                session.refuse(error)

        session.clear_error()
        session.with_export(("export", path), work, saved, failed)

    def _ask_to_replace(self, then: Callable[[], object], path: Path, revision: str | None) -> None:
        ask(
            self._window,
            f"{quoted(path.name)} has been changed since you opened or saved it.",
            "Another window, or a command, has saved to it. If you replace it, that work is lost.",
            {
                "Save under &another name…": partial(self.save_as, then, f"{path.stem} 2{ENDING}"),
                "&Replace it": partial(self._write, then, path, revision),
            },
        )

    def _take_opened(self) -> None:
        opening = self._session.opening
        assert opening
        if self._orphan and opening.project_path == self._orphan.absolute():
            self.autosave.adopt(self._orphan)
            origin = with_note(opening.origin, self._orphan)
            self._home, self._saved = _Home(origin.project), None
            # No dialog must ever start in the folder of spare copies.
            self._session.opening = replace(opening.with_origin(origin), project=origin.project)
        elif not opening.again:
            self._home = _Home(opening.project)
            # Pasted cells are in no file yet.
            self._saved = self._session.state if self.path or opening.source.path else None
            if path := self.path or opening.source.path:
                remember(path)
        self._seen = self._orphan = None

    def _follow(self) -> None:
        if (state := self._session.state) != self._seen:
            self._seen = state
            if self.modified:
                self.autosave.soon(self._home.file)
            else:
                self.autosave.discard()
            self.changed.emit()
