"""Asking about a file, without blocking the event loop."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget


def ask(
    window: QWidget, question: str, details: str, answers: Mapping[str, Callable[[], object]]
) -> None:
    """The first answer is the default. Cancel is always on offer."""
    box = QMessageBox(window)
    box.setWindowTitle("CoinNet")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    box.setInformativeText(details)
    buttons = [box.addButton(text, QMessageBox.ButtonRole.AcceptRole) for text in answers]
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(buttons[0])

    def answered() -> None:
        for button, then in zip(buttons, answers.values(), strict=True):
            if button is box.clickedButton():
                then()

    box.finished.connect(box.deleteLater)
    box.finished.connect(answered)
    box.open()
