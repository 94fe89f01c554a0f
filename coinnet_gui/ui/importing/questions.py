"""The import's questions, each with its answers as buttons."""

from collections.abc import Sequence
from functools import partial
from typing import Any, TypeGuard

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QHBoxLayout,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from ...core.errors import Question
from ...core.words import shortened
from ...files.readers.role_questions import ColumnsQuestion
from ..widgets import ScrollingColumn, describe, literal, text_label

MOST_HEIGHT = 290
MOST_BUTTONS = 12
MOST_TICKS = 60
MOST_LETTERS = 46
ROW_WIDTH = 760


def _has_ticks(question: Question) -> TypeGuard[ColumnsQuestion]:
    return isinstance(question, ColumnsQuestion) and 1 < len(question.columns) <= MOST_TICKS


class QuestionList(ScrollingColumn):
    answered = Signal(object, object)  # the question, and the value chosen

    def __init__(self) -> None:
        super().__init__(QWidget())
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAccessibleName("Questions about the file")
        self.buttons: list[QAbstractButton] = []
        self.waiting: list[QAbstractButton] = []  # those of the questions with no answer yet
        self.messages: list[str] = []

    def show_questions(self, questions: Sequence[tuple[Question, Any]]) -> None:
        """Each with its answer, or None. The keyboard stays on the button that it was on."""
        focused = next((place for place, b in enumerate(self.buttons) if b.hasFocus()), None)
        self.buttons, self.waiting = [], []
        self.messages = [question.message for question, _ in questions]
        panel = QWidget()
        panel.setObjectName("banner")
        layout = QVBoxLayout(panel)
        layout.setContentsMargins(12, 8, 12, 10)
        layout.setSpacing(4)
        for place, (question, answer) in enumerate(questions):
            layout.addSpacing(6 * bool(place))
            ticks = _has_ticks(question)
            layout.addWidget(
                text_label(question.message.partition("? ")[0] + "?" if ticks else question.message)
            )
            layout.addLayout(self._answers(question, answer))
        self.takeWidget().deleteLater()
        self.setWidget(panel)
        self._panel = panel
        self.setVisible(bool(questions))
        self.updateGeometry()
        if focused is not None and focused < len(self.buttons):
            self.buttons[focused].setFocus()

    def _answers(self, question: Question, answer: Any) -> QVBoxLayout:
        """A tick for each of a few columns, and else a button for each choice."""
        entries: list[tuple[QAbstractButton, str, bool, Any]]
        if _has_ticks(question):
            ticked = {name for name, role in answer if role == "feature"}
            entries = [
                (QCheckBox(), name, name in ticked, question.answer([*ticked ^ {name}]))
                for name in question.columns
            ]
        else:
            entries = [
                (QPushButton(autoDefault=True), wording, value == answer, value)
                for value, wording in [*question.choices.items()][:MOST_BUTTONS]
            ]
        rows, used = QVBoxLayout(), ROW_WIDTH
        for button, wording, checked, value in entries:
            button.setText(literal(shortened(wording, MOST_LETTERS)))
            describe(button, wording, wording)
            button.setCheckable(True)
            button.setChecked(checked)
            button.clicked.connect(partial(self._answer, question, value))
            width = button.fontMetrics().horizontalAdvance(button.text()) + 40
            if (used := used + width) > ROW_WIDTH:
                rows.addLayout(row := QHBoxLayout())
                row.setSpacing(14 if _has_ticks(question) else 6)
                row.addStretch()
                used = width
            row.insertWidget(row.count() - 1, button)
            self.buttons.append(button)
            if answer is None:
                self.waiting.append(button)
        return rows

    def _answer(self, question: Question, value: Any, _: bool = False) -> None:
        self.answered.emit(question, value)

    def sizeHint(self) -> QSize:
        return QSize(400, min(self._panel.heightForWidth(self.width() - 12), MOST_HEIGHT))

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 40)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()
