"""The control that a setting's declaration calls for."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QFormLayout, QSpinBox, QWidget

from ..builders.features import Objection
from ..core.errors import InputError
from ..settings.declaration import Setting
from .widgets import ChoiceBox, NumberEdit, Option, describe, with_properties

Objector = Callable[[Any], Objection | None]


class SettingControl:
    def __init__(
        self,
        declared: Setting,
        form: QFormLayout,
        change: Callable[[Any], object],
        refuse: Callable[[InputError], object],
    ) -> None:
        self._declared, title = declared, declared.name
        self.widget: QWidget
        if declared.choices:
            self.widget = box = ChoiceBox(title, declared.help)
            box.chosen.connect(lambda value: change(value))
        elif declared.is_flag:
            self.widget = tick = QCheckBox(declared.title)
            tick.clicked.connect(lambda on: change(on))
        elif isinstance(declared.default, int) and declared.bounds:
            least, most = (int(min(bound, 2**31 - 1)) for bound in declared.bounds)
            self.widget = spin = QSpinBox(minimum=least, maximum=most)
            with_properties(spin, keyboardTracking=False, minimumWidth=52)
            spin.valueChanged.connect(lambda value: change(value))
        else:
            self.widget = edit = NumberEdit(title, declared.help)
            edit.entered.connect(lambda value: change(value))
            edit.refused.connect(refuse)
        describe(self.widget, title, declared.help)
        if declared.is_flag:
            form.addRow(self.widget)
        else:
            form.addRow(declared.title, self.widget)

    def show(self, value: Any, objection: Objector = lambda value: None) -> None:
        match widget := self.widget:
            case ChoiceBox():
                widget.offer(options_of(self._declared.choices or {}, objection), value)
            case QCheckBox():
                widget.setChecked(value)
            case NumberEdit():
                widget.show_number(value)
            case QSpinBox():
                with QSignalBlocker(widget):
                    widget.setValue(value)


def options_of(
    choices: Mapping[Any, Any], objection: Objector = lambda value: None
) -> Iterator[Option]:
    for value, row in choices.items():
        text = row if isinstance(row, str) else row.title
        yield Option(value, text, getattr(row, "sentence", ""), objection(value))
