"""The control that a setting's declaration calls for."""

from collections.abc import Callable, Iterator
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QFormLayout, QSpinBox, QWidget

from ...builders.features import Objection
from ...settings.recipe import SETTINGS
from ..session import Session
from ..widgets import ChoiceBox, NumberEdit, Option, describe, with_properties


class SettingControl:
    def __init__(self, name: str, session: Session, form: QFormLayout) -> None:
        self._name, self._session = name, session
        declared = SETTINGS[name]
        self.widget: QWidget
        title = declared.title.replace("&", "")
        if declared.choices:
            self.widget = box = ChoiceBox(title, declared.help)
            box.chosen.connect(self._set)
        elif declared.is_flag:
            self.widget = tick = QCheckBox(declared.title)
            tick.clicked.connect(lambda on: self._set(on))
        elif isinstance(declared.default, int) and declared.bounds:
            least, most = (int(min(bound, 2**31 - 1)) for bound in declared.bounds)
            self.widget = spin = QSpinBox(minimum=least, maximum=most)
            with_properties(spin, keyboardTracking=False, minimumWidth=52)
            spin.valueChanged.connect(self._set)
        else:
            self.widget = edit = NumberEdit(title, declared.help)
            edit.entered.connect(self._set)
            edit.refused.connect(session.refuse)
        describe(self.widget, title, declared.help)
        if declared.is_flag:
            form.addRow(self.widget)
        else:
            form.addRow(declared.title, self.widget)

    def show(self, value: Any, objection: Callable[[str], Objection | None]) -> None:
        match widget := self.widget:
            case ChoiceBox():
                widget.offer(options_of(self._name, objection), value)
            case QCheckBox():
                widget.setChecked(value)
            case NumberEdit():
                widget.show_number(value)
            case QSpinBox():
                with QSignalBlocker(widget):
                    widget.setValue(value)

    def _set(self, value: object) -> None:
        self._session.change(None, **{self._name: value})


def options_of(
    name: str, objection: Callable[[str], Objection | None] = lambda value: None
) -> Iterator[Option]:
    for value, row in (SETTINGS[name].choices or {}).items():
        text = row if isinstance(row, str) else row.title
        yield Option(value, text, getattr(row, "sentence", ""), objection(value))
