"""Choosing a column of periods, or the dates and the slices of time."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from ...builders.periods import with_sites_as_nodes
from ...core.apportioning import POPULARITIES
from ...core.dates import read_slices, typed_slices
from ...core.errors import InputError
from ...settings.recipe import SETTINGS, Settings
from ...settings.sections import DATES
from ..help.topics import explained_by
from ..session import Session
from ..widgets import describe, hint_label

ADVICE = (
    "Pick a column that names each row’s period. Or pick columns of dates, from the file or a "
    "joined table: each find is then shared between the slices that its dates cover."
)
YEARS = {"From the year": "1200 or 450 BC", "To the year": "1400", "Years in a slice": "50"}


class PeriodsDialog(QDialog):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Periods")
        explained_by(self, "periods.md")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, settings, form = session, session.settings, QFormLayout(self)
        form.addRow(hint_label(ADVICE))
        self.boxes: dict[str, QComboBox] = {}
        for name, side in DATES.items():
            own = {each.name: each.name for each in session.project.dataset.axis(side).attributes}
            self._add_box(form, name, {None: "None", **own})
        self._add_box(form, "popularity", POPULARITIES)
        typed = typed_slices(settings.data.slices).split(":") if settings.data.slices else [""] * 3
        self.years = [QLineEdit(text) for text in typed]
        for edit, (title, example) in zip(self.years, YEARS.items(), strict=True):
            edit.setPlaceholderText(f"such as {example}")
            describe(edit, title, SETTINGS["slices"].help.partition(",")[0] + ".")
            form.addRow(title, edit)
        self.problem = hint_label("")
        standard = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        self.buttons.accepted.connect(self._apply)
        self.buttons.rejected.connect(self.reject)
        form.addRow(self.problem)
        form.addRow(self.buttons)
        self.resize(440, self.sizeHint().height())

    def _add_box(self, form: QFormLayout, name: str, choices: dict[Any, str]) -> None:
        self.boxes[name] = box = QComboBox()
        chosen = str(self._session.settings[name]).casefold()
        for value, text in choices.items():
            box.addItem(text, value)
            if str(value).casefold() == chosen:
                box.setCurrentIndex(box.count() - 1)
        describe(box, SETTINGS[name].name, SETTINGS[name].help)
        form.addRow(SETTINGS[name].title, box)

    def _apply(self) -> None:
        changes = {name: box.currentData() for name, box in self.boxes.items()}
        years, slices = [edit.text() for edit in self.years], None
        try:
            if any(changes[name] for name in DATES if name != "period"):
                if not all(map(str.strip, years)):
                    raise InputError("Give the first year, the last year and a slice’s length")
                slices = read_slices(years)
        except InputError as error:
            self.problem.setText(f"{error}.")
            return
        data, rows = self._session.settings.data, self._session.project.dataset.axis("rows")
        if (slices, changes["period"]) != (data.slices, data.period):
            changes["in_period"] = None
        self.accept()

        def with_sites(settings: Settings) -> dict[str, Any]:
            subset = with_sites_as_nodes(rows, replace(settings.data, period=changes["period"]))
            return changes | {"slices": slices, "subset": subset}

        self._session.change_later(with_sites)
