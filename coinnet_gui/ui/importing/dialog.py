"""The import dialog. An ordinary file takes one click."""

from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QPlainTextEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from ...core.errors import InputError, Question
from ...core.words import counted, shortened
from ...files.readers.choices import ImportChoices, Join
from ...files.readers.source import Source
from ...settings.recipe import Settings
from ..banner import Banner
from ..file_dialogs import ask_for_data
from ..help.topics import explained_by
from ..opening import Opening
from ..problems import Problem, problem_of
from ..session import Session
from ..theme import Theme
from ..widgets import ScrollingColumn, describe, literal, text_label
from .options import PICKED_ROLES, OptionsForm
from .preview import Preview, preview_of
from .questions import QuestionList
from .sheet_view import SheetView

MOST_OFFERS = 3
SINGLE_ROLES = "count", "source", "target", "weight"
# Choices that change what the columns are, and so outdate the roles and answers given so far.
RESHAPING = "sheet", "table", "separator", "encoding", "header_row", "samples_in", "shape"
# Those that lead to other values, which may be of another kind.
OTHER_VALUES = "sheet", "table", "shape"


class ImportDialog(QDialog):
    def __init__(
        self, preview: Preview, session: Session, theme: Theme, window: QWidget, again: bool
    ) -> None:
        super().__init__(window)
        self.setWindowTitle(f"Open {preview.reading.source.name}")
        explained_by(self, "data.md")
        self._session, self.preview, self._again = session, preview, again
        self._choices, self._settings = preview.unanswered
        self._answers: dict[str, Any] = {}
        self.questions = QuestionList()
        self.options, self.sheet = OptionsForm(), SheetView(theme)
        self.banner = Banner(theme, dismissable=False)
        self.sentence = text_label(role="name", factor=1.2)
        self.notes = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.notes.setObjectName("details")
        self.notes.setAccessibleName("How the file is read")
        self.notes.setFixedHeight(5 * self.fontMetrics().lineSpacing() + 8)
        self.open_button, self.cancel_button = (
            QPushButton("Open", default=True),
            QPushButton("Cancel"),
        )
        self.open_button.setProperty("role", "primary")
        self.reset_button = QPushButton("&Guess again", autoDefault=False)
        describe(
            self.reset_button,
            "Guess again",
            "Forget your changes, and let CoinNet propose everything.",
        )

        self.reload_button = QPushButton("Read again", autoDefault=False)
        self.reload_button.setShortcut("Ctrl+R")
        self.reload_button.setEnabled(preview.reading.source.path is not None)
        describe(self.reload_button, "Read again", "After you have corrected the file (Ctrl+R).")
        self.reload_button.clicked.connect(
            lambda: self._try(self._choices, self._settings, again=True)
        )
        self.options.chosen.connect(self._choose)
        self.options.role_chosen.connect(self._set_role)
        self.options.join_toggled.connect(self._toggle_join)
        self.sheet.role_chosen.connect(self._set_role)
        self.reset_button.clicked.connect(self._guess_again)
        self.questions.answered.connect(self._answer)
        self.open_button.clicked.connect(self._open)
        self.cancel_button.clicked.connect(self.reject)
        session.runner.progressed.connect(self._show_progress)
        self.finished.connect(self._end)
        self._arrange()
        self.resize(min(1120, window.width() - 40), min(660, window.height() - 30))
        self._show(preview)
        waiting = [*self.banner.buttons, *self.questions.waiting]
        (waiting[0] if waiting else self.open_button).setFocus()

    def _arrange(self) -> None:
        right = QVBoxLayout()
        right.addWidget(self.questions)
        right.addWidget(self.banner)
        right.addWidget(self.sheet, 1)
        right.addWidget(self.notes)
        column = ScrollingColumn(self.options)
        column.setFixedWidth(max(self.options.minimumSizeHint().width(), 290))
        middle = QHBoxLayout()
        middle.addWidget(column)
        middle.addLayout(right, 1)
        bottom = QHBoxLayout()
        bottom.addWidget(self.sentence, 1)
        for button in self.reload_button, self.reset_button, self.cancel_button, self.open_button:
            bottom.addWidget(button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(14, 14, 14, 12)
        layout.addLayout(middle, 1)
        layout.addLayout(bottom)

    def _guess_again(self) -> None:
        self._answers = {}
        self._try(ImportChoices(), Settings())

    def _answer(self, question: Question, value: Any) -> None:
        self._answers = self._answers | {question.message: value}
        self._try(self._choices, self._settings)

    def _choose(self, name: str, value: Any) -> None:
        choices, settings = self._choices, self._settings
        if name.startswith("join_") and choices.join:
            changes = {name.removeprefix("join_"): value}
            changes |= {"by": None} if name == "join_sheet" else {}
            choices = replace(choices, join=replace(choices.join, **changes))
        if name in RESHAPING:
            choices = replace(choices, roles=(), other_columns=None)
            # An open project keeps its settings, and the preview names those that no longer fit.
            if not self._again:
                settings = Settings()
            elif name in OTHER_VALUES:
                settings = settings.changed(kind=None, missing=None)
        if name == "sheet":
            choices = ImportChoices(join=choices.join)
        elif name == "table":
            choices = replace(choices, header_row=None)
        elif name == "shape":
            choices = replace(choices, samples_in=None)
        elif name == "samples_in":
            choices = replace(choices, shape="table")
        if name in {field.name for field in fields(choices)}:
            choices = replace(choices, **{name: value})
        if name in ("kind", "missing"):
            settings = settings.changed(**{name: value})
        self._try(choices, settings)

    def _set_role(self, name: str, role: str) -> None:
        """The shape and the key roles are pinned first, so that no other guess shifts."""
        if plan := self.preview.reading.plan:
            choices = self.preview.reading.choices
            pinned = {n: r for n, r in plan.roles.items() if r in ("id", *PICKED_ROLES)}
            roles = pinned | dict(self._choices.roles)
            layout: dict[str, Any] = {key: getattr(choices, key) for key in RESHAPING} | {
                "shape": plan.shape.name,
                "samples_in": "columns" if plan.frame.turned_at else "rows",
            }
            if role in SINGLE_ROLES or (role == "id" and plan.shape.name != "table"):
                displaced = "attribute" if "attribute" in plan.shape.roles else "ignore"
                roles = {n: displaced if r == role else r for n, r in roles.items()}
            roles[name] = role
            self._try(replace(self._choices, **layout, roles=tuple(roles.items())), self._settings)

    def _toggle_join(self) -> None:
        def join(path: Path | None) -> None:
            self._try(
                replace(self._choices, join=Join(Source.file(path)) if path else None),
                self._settings,
            )

        if self._choices.join:
            join(None)
        else:
            ask_for_data(self, "Join a table of attributes", join, self.preview.reading.source.path)

    def _try(self, choices: ImportChoices, settings: Settings, again: bool = False) -> None:
        self._choices, self._settings = choices, settings
        self.open_button.setEnabled(False)
        reading = self.preview.reading.with_choices(choices)
        reading, answers = reading.afresh() if again else reading, self._answers
        self._session.runner.submit(
            "preview",
            lambda job: preview_of(reading, settings, job.progress, answers),
            self._show,
            self._fail,
        )

    def _show(self, preview: Preview) -> None:
        self.preview, self._choices = preview, preview.unanswered[0]
        self.questions.show_questions(preview.questions)
        self.options.show_preview(preview)
        self.sheet.show_preview(preview)
        self.notes.setPlainText("  ".join(preview.notes))
        self.notes.setVisible(bool(preview.notes))
        waiting = sum(answer is None for _, answer in preview.questions)
        asking = f"{counted(waiting, 'question needs', 'questions need')} an answer."
        self.sentence.setText(asking if waiting else preview.sentence)
        self.open_button.setEnabled(preview.error is None)
        self.banner.show_problem(self._refusal(preview))

    def _refusal(self, preview: Preview) -> Problem | None:
        if not preview.error or any(answer is None for _, answer in preview.questions):
            return None
        ways = {
            literal(shortened(text)): partial(self._choose, offer.setting, value)
            for offer in preview.offers
            for value, text in [*offer.choices.items()][:MOST_OFFERS]
        }
        return Problem(str(preview.error), ways)

    def _fail(self, error: InputError) -> None:
        self.banner.show_problem(problem_of(error))

    def _show_progress(self, report: tuple[str, float | None]) -> None:
        if self._session.runner.running("preview"):
            step, share = report
            self.sentence.setText(f"{step}…" + (f" {share:.0%}" if share else ""))

    def _open(self) -> None:
        self._session.open(opening_of(self.preview, self._again))
        self.accept()

    def _end(self) -> None:
        self._session.runner.cancel("preview")
        self.deleteLater()


def opening_of(preview: Preview, again: bool) -> Opening:
    origin = preview.reading.origin
    return Opening(
        origin.source, settings=preview.settings, dataset=preview.dataset, again=again
    ).with_origin(origin)
