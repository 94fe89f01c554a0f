"""The methods paragraph and the command that reproduces the result, ready to copy."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QHBoxLayout,
    QPlainTextEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from ...files.command import command_advice
from ...files.writers.contents import command_text
from ...files.writers.export import Export
from ...files.writers.privacy import guarded
from ...studies.methods_text import methods_paragraph, references_of
from ..help.topics import explained_by
from ..widgets import describe, hint_label, text_label


def methods_of(export: Export) -> tuple[str, str, str]:
    assert export.origin
    shown = guarded(export)
    paragraph, command = methods_paragraph(shown.project), command_text(shown)
    references = "\n".join(references_of(paragraph))
    return f"{paragraph}\n\n{references}", command, command_advice(export.origin, command)


class MethodsDialog(QDialog):
    def __init__(self, texts: tuple[str, str, str], window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Methods paragraph")
        explained_by(self, "evidence.md#the-methods-paragraph")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        layout = QVBoxLayout(self)
        self.boxes: list[QPlainTextEdit] = []
        self.copy_buttons: list[QPushButton] = []
        titles = "For your paper", "The command that gives the same result"
        for title, text, stretch in zip(titles, texts[:2], (3, 1), strict=True):
            box = QPlainTextEdit(text, readOnly=True, tabChangesFocus=True)
            box.setAccessibleName(title)
            button = QPushButton("Copy", autoDefault=False)
            describe(button, f"Copy: {title}", "Put this text on the clipboard.")
            button.clicked.connect(partial(self._copy, button, text))
            row = QHBoxLayout()
            row.addWidget(text_label(title, "heading"), 1)
            row.addWidget(button)
            layout.addLayout(row)
            layout.addWidget(box, stretch)
            self.boxes.append(box)
            self.copy_buttons.append(button)
        self.boxes[1].setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        close = QPushButton("Close", default=True)
        describe(close, "Close", "Close this window (Esc)")
        close.clicked.connect(self.accept)
        row = QHBoxLayout()
        row.addWidget(
            hint_label(
                f"{texts[2]} It lays the nodes out afresh: to keep "
                "the positions that you see, save the project."
            ),
            1,
        )
        row.addWidget(close)
        layout.addLayout(row)
        self.resize(820, 600)

    def _copy(self, button: QPushButton, text: str) -> None:
        QApplication.clipboard().setText(text)
        for each in self.copy_buttons:
            each.setText("Copied" if each is button else "Copy")
