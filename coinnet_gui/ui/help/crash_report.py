"""An unexpected error: write it to a local log, show it, and keep the user's work."""

import faulthandler
import platform
import sys
import traceback
from contextlib import suppress
from datetime import datetime
from types import TracebackType
from typing import IO

from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from ...version import __version__
from ..folders import own_folder
from ..saving.document import Document
from ..widgets import hint_label, text_label

LONGEST_LOG = 1_000_000


class CrashReporter(QObject):
    """From `watch` to `stop`, it takes every exception that nothing else has handled."""

    _happened = Signal(str)

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self.log_path = own_folder() / "coinnet.log"
        self._log: IO[str] | None = None
        self._earlier_hook = sys.excepthook
        self._dialog: MishapDialog | None = None
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def watch(self) -> None:
        with suppress(OSError):
            self.log_path.parent.mkdir(parents=True, exist_ok=True)
            full = self.log_path.exists() and self.log_path.stat().st_size > LONGEST_LOG
            self._log = self.log_path.open("w" if full else "a", encoding="utf-8", errors="replace")
            faulthandler.enable(self._log)  # for a crash below Python
        sys.excepthook = self._take

    def stop(self) -> None:
        sys.excepthook = self._earlier_hook
        if self._log:
            faulthandler.disable()
            with suppress(OSError):
                self._log.close()

    def _take(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        details = (
            f"{datetime.now():%Y-%m-%d %H:%M:%S}  CoinNet {__version__}, Python "
            f"{platform.python_version()}, Qt {qVersion()}, {platform.platform()}\n"
            + "".join(traceback.format_exception(kind, error, trace))
        )
        if self._log:
            with suppress(OSError):
                print(details, file=self._log, flush=True)
        self._happened.emit(details)

    def _show(self, details: str) -> None:
        """An error that repeats, as in painting, gets one dialog."""
        if self._dialog is None:
            where = f"They are also in {self.log_path}. " * bool(self._log)
            self._dialog = MishapDialog(details, where, self._document, self._window)
            self._dialog.finished.connect(self._forget_dialog)
            self._dialog.open()
            if self._document.modified:
                self._document.autosave.write()

    def _forget_dialog(self) -> None:
        self._dialog = None


class MishapDialog(QDialog):
    def __init__(self, details: str, where: str, document: Document, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Something went wrong")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.details = QPlainTextEdit(details, readOnly=True, tabChangesFocus=True)
        self.details.setAccessibleName("Details")
        self.details.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        buttons, role = (
            QDialogButtonBox(QDialogButtonBox.StandardButton.Close),
            QDialogButtonBox.ButtonRole,
        )
        self.copy_button = buttons.addButton("&Copy the details", role.ActionRole)
        self.copy_button.clicked.connect(lambda: QApplication.clipboard().setText(details))
        if document.name:
            buttons.addButton("&Save the project…", role.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(document.save_as)
        layout = QVBoxLayout(self)
        layout.addWidget(text_label("CoinNet met an error of its own.", "name", 1.1))
        layout.addWidget(
            text_label(
                "Your files are untouched, and your work is still open. You can save it, and go on."
            )
        )
        layout.addWidget(self.details, 1)
        layout.addWidget(
            hint_label(f"These details help to mend it. {where}Nothing is sent anywhere.")
        )
        layout.addWidget(buttons)
        self.resize(720, 420)
