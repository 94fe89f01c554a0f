"""The bar that steps through the periods, or through the phases of one network."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from ...core.words import shortened
from ..session import Session
from ..widgets import ChoiceBox, Option, describe, text_label


class Stepper(QWidget):
    panels_wanted = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.title = text_label(role="hint", wrap=False)
        self.value = ChoiceBox("Phase", "The phase or period in view.")
        self.value.setFixedWidth(200)
        self.back, self.on = QPushButton("◀"), QPushButton("▶")
        self.panels, self.end = QPushButton("All as panels"), QPushButton("Stop stepping")
        describe(self.back, "Previous phase", "The one before (Page Up)")
        describe(self.on, "Next phase", "The next (Page Down)")
        describe(self.panels, "All as panels", "See the whole series side by side, and export it.")
        describe(self.end, "Stop stepping", "Show all the nodes again.")
        for keys, button in ("PgUp", self.back), ("PgDown", self.on):
            QShortcut(QKeySequence(keys), self).activated.connect(button.click)
        self.back.clicked.connect(lambda: self._move(-1))
        self.on.clicked.connect(lambda: self._move(1))
        self.value.chosen.connect(self._choose)
        self.panels.clicked.connect(lambda: self.panels_wanted.emit(self._name))
        self.end.clicked.connect(lambda: self._choose(None))
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 6, 10, 6)
        for widget in self.title, self.back, self.value, self.on:
            row.addWidget(widget)
        row.addStretch()
        row.addWidget(self.panels)
        row.addWidget(self.end)
        session.settings_changed.connect(self._refresh)
        self.hide()

    @property
    def _name(self) -> str:
        """Of the attribute whose phases are shown, or "" for periods."""
        return (self._session.settings.style.step or ("",))[0]

    def _choose(self, value: object) -> None:
        if self._name:
            self._session.change(step=None if value is None else (self._name, value))
        else:
            self._session.change(in_period=value)

    def _move(self, by: int) -> None:
        if options := self.value.options:
            self._choose(options[(self.value.currentIndex() + by) % len(options)].value)

    def _refresh(self) -> None:
        summary, step = self._session.summary, self._session.settings.style.step
        period = self._session.settings.data.in_period
        self.setVisible(bool(step or period))
        if summary and period and not step:
            periods = summary.builder.periods
            self.title.setText("Period")
            shown = period if period in periods.names else periods.in_view
            self.value.offer((Option(name, name) for name in periods.names), shown)
        if summary and step:
            self.title.setText(shortened(step[0], 24))
            self.value.offer((Option(v, v) for v in summary.steps.get(step[0], [step[1]])), step[1])
