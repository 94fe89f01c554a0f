"""Starting an import: from a file, the clipboard, or the project that is open."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QWidget

from ...core.errors import InputError
from ...core.words import quoted
from ...files.readers.source import Source, is_file
from ..file_dialogs import ask_for_data
from ..jobs import Job
from ..opening import Opening
from ..saving.questions import ask
from ..session import Session
from ..theme import Theme

if TYPE_CHECKING:
    from .dialog import ImportDialog
    from .preview import Preview


class Importer:
    """The readers are slow to import, so that is left to the worker."""

    def __init__(self, session: Session, theme: Theme, window: QWidget) -> None:
        self._session, self._theme, self._window = session, theme, window
        self.dialog: ImportDialog | None = None

    def start(self, opening: Opening, reloading: bool = False) -> None:
        """When reloading, the dialog appears only if there is a problem."""
        summary = self._session.summary

        def work(job: Job) -> "Preview":
            from ...files.readers.reading import Reading
            from ...files.saving.rereading import with_roles_kept
            from .preview import preview_of

            import_module(".dialog", __package__)

            origin, note = opening.origin, ""
            if opening.project and summary:  # the version that saved it may have guessed otherwise
                origin, note = with_roles_kept(origin, summary.builder.dataset, job.progress)
            reading = Reading(origin.source, origin.choices)
            preview = preview_of(
                reading.afresh() if reloading else reading, opening.settings, job.progress
            )
            return replace(preview, notes=(note, *preview.notes)) if note else preview

        self._session.begin_opening(
            work, lambda preview: self._show(preview, not reloading, opening.again)
        )

    def paste(self) -> None:
        if (text := QApplication.clipboard().text()).strip():
            self.start(Opening(Source.pasted(text)))
        else:
            self._session.refuse(
                InputError(
                    "The clipboard holds no table. Copy the cells in your spreadsheet first."
                )
            )

    def edit(self) -> None:
        if opening := self._session.opening:
            self.start(replace(opening, settings=self._session.settings, again=True))

    def reload(self) -> None:
        """The same choices and settings, on the files as they are now."""
        if opening := self._session.opening:
            self._reload(opening, opening.origin.sources)

    def _reload(self, opening: Opening, unchecked: list[Source]) -> None:
        """A project cannot vouch for the place of a file, so the user is asked for each."""
        if not unchecked:
            opening = replace(opening, settings=self._session.settings, again=True)
            self.start(opening, reloading=True)
            return
        source, *rest = unchecked
        if source.path:
            self._reload(opening, rest)
            return

        def read(path: Path) -> None:
            found = replace(source, name=path.name, path=path, claimed_path=None)
            origin = opening.origin.with_sources(lambda each: found if each is source else each)
            self._reload(opening.with_origin(origin), rest)

        name, claimed = quoted(source.name), source.claimed_path
        find = partial(ask_for_data, self._window, f"Find {name}", read, self._session.path)
        answers: dict[str, Callable[[], object]]
        if claimed and is_file(claimed):
            question, details = f"Read {name} again from this file?", str(claimed)
            answers = {"&Read it": partial(read, claimed), "Choose &another file…": find}
        else:
            question = f"Where is {name}?"
            details = "The project holds a copy of it, but the file itself was not found."
            answers = {"&Choose the file…": find}
        if source is not opening.source:
            answers["&Use the project’s copy"] = partial(self._reload, opening, rest)
        ask(self._window, question, details, answers)

    def _show(self, preview: "Preview", always: bool, again: bool) -> None:
        from .dialog import ImportDialog, opening_of

        changed = preview.settings != self._session.settings
        if preview.error and not (preview.reading.grid or preview.questions):
            self._session.refuse(preview.error)
        elif always or preview.error or preview.questions or changed:
            self.dialog = ImportDialog(preview, self._session, self._theme, self._window, again)
            self.dialog.finished.connect(self._forget_dialog)
            self.dialog.open()
        else:
            self._session.open(opening_of(preview, again))

    def _forget_dialog(self) -> None:
        self.dialog = None
