"""Choosing the data. Each change applies at once, and is a step to undo."""

from dataclasses import replace

from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from ...data.subset import SIDES, Subset
from ..banner import Banner
from ..help.topics import explained_by
from ..jobs import Runner
from ..session import Session
from ..theme import Theme
from ..widgets import ChoiceBox, Option, describe, hint_label, text_label
from .side import SidePanel


class ChooseDialog(QDialog):
    def __init__(
        self,
        session: Session,
        runner: Runner,
        theme: Theme,
        window: QWidget,
        undoing: list[QAction],
    ) -> None:
        super().__init__(window)
        self.setWindowTitle("Choose data")
        explained_by(self, "data.md#choosing-data")
        self.addActions(undoing)
        self._session = session
        self.banner = Banner(theme)
        self.sides = {side: SidePanel(side, session, runner, theme) for side in SIDES}
        self.group_by = ChoiceBox(
            "Group by",
            "Merge the rows that share a value, such as levels into trenches. Counts are added up, "
            "and measurements averaged.",
        )
        self.group_by.setFixedWidth(170)
        self._group_label = text_label("Group the rows by", wrap=False)
        self.remark = hint_label()
        self.reset_button, self.close_button = (
            QPushButton(t, autoDefault=False) for t in ("Use all data", "Close")
        )
        describe(self.reset_button, "Use all data", "Leave nothing out, and group nothing.")

        self.group_by.chosen.connect(
            lambda name: session.change(subset=replace(session.settings.data.subset, group_by=name))
        )
        self.reset_button.clicked.connect(lambda: session.change(subset=Subset()))
        self.close_button.clicked.connect(self.hide)
        session.problem.connect(self.banner.show_problem)
        session.announced.connect(self.remark.setText)
        session.settings_changed.connect(self._refresh)

        sides = QHBoxLayout()
        sides.setSpacing(20)
        for panel in self.sides.values():
            sides.addWidget(panel, 1)
        bottom = QHBoxLayout()
        bottom.addWidget(self._group_label)
        bottom.addWidget(self.group_by)
        bottom.addStretch()
        bottom.addWidget(self.reset_button)
        bottom.addWidget(self.close_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(14, 12, 14, 12)
        layout.setSpacing(10)
        layout.addWidget(self.banner)
        layout.addLayout(sides, 1)
        layout.addWidget(self.remark)
        layout.addLayout(bottom)
        self.resize(760, 520)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.banner.hide()
        self.remark.setText("Changes apply at once, and can be undone. Your file is not altered.")
        super().showEvent(event)

    def _refresh(self) -> None:
        if summary := self._session.summary:
            subset, attributes = (
                self._session.settings.data.subset,
                summary.builder.dataset.axis("rows").attributes,
            )
            options = (Option(each.name, each.name) for each in attributes)
            self.group_by.offer([Option(None, "Nothing"), *options], subset.group_by)
            table = len(summary.builder.dataset.axis("columns")) > 0
            self.sides["columns"].setVisible(table)
            for widget in self.group_by, self._group_label:
                widget.setVisible(bool(table and attributes))
            self.reset_button.setEnabled(subset != Subset())
