"""The import dialog's controls. Only those that bear on this file are shown."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QMenu, QPushButton, QSpinBox, QWidget

from ...core.words import shortened
from ...files.readers import choices as wording
from ...files.readers.choices import JOINING, ImportChoices
from ...files.readers.plan import Plan
from ...files.readers.shapes import SHAPES
from ...files.readers.text_encodings import ENCODINGS
from ...settings.declaration import declared
from ...settings.recipe import SETTINGS
from ..setting_control import options_of
from ..widgets import ChoiceBox, describe, form_layout, hint_label, literal
from .preview import Preview

DECLARED = (
    declared(ImportChoices) | JOINING | {name: SETTINGS[name] for name in ("kind", "missing")}
)
SWITCHES = {name: each for name, each in DECLARED.items() if each.is_flag}
LISTS = {
    name: each
    for name, each in DECLARED.items()
    if each.title and name not in (*SWITCHES, "header_row")
}
# Lists that a question stands in for while it is shown.
ANSWERS = "kind", "missing", "unreadable", "duplicates", "blanks", "weights_are", "combine"
PICKED_ROLES = "unit", "type", "count", "source", "target", "weight"
MOST_OFFERED = 60


class OptionsForm(QWidget):
    chosen = Signal(str, object)  # a field of the choices or the settings, and its value
    role_chosen = Signal(str, str)
    join_toggled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._form = form = form_layout(self)
        form.setContentsMargins(0, 0, 10, 0)
        self.lists = {name: ChoiceBox(each.name, each.help) for name, each in LISTS.items()}
        self.pickers = {role: self._picker(role) for role in PICKED_ROLES}
        self.switches = {name: QCheckBox(each.title) for name, each in SWITCHES.items()}
        self.shape_sentence, self.kind_reason = hint_label(), hint_label()
        self.header_row = QSpinBox(maximum=9999)
        self.header_row.setKeyboardTracking(False)
        self.header_row.setSpecialValueText("No header")
        describe(self.header_row, "Header row", DECLARED["header_row"].help)
        self.join = QPushButton(autoDefault=False)
        describe(
            self.join, "Attribute table", "A second file that describes the samples or the types."
        )
        for name, box in self.lists.items():
            box.chosen.connect(partial(self.chosen.emit, name))
        for name, switch in self.switches.items():
            describe(switch, SWITCHES[name].title, SWITCHES[name].help)
            switch.clicked.connect(lambda on, name=name: self.chosen.emit(name, on))
        self.header_row.valueChanged.connect(lambda row: self.chosen.emit("header_row", row))
        self.join.clicked.connect(self.join_toggled)

        def add_lists(*names: str) -> None:
            for name in names:
                form.addRow(LISTS[name].title, self.lists[name])

        add_lists("sheet", "table", "shape")
        form.addRow(self.shape_sentence)
        for role, picker in self.pickers.items():
            form.addRow(role.capitalize(), picker)
        add_lists("samples_in", "kind")
        form.addRow(self.kind_reason)
        add_lists(*ANSWERS[1:])
        form.addRow("Attributes", self.join)
        add_lists("join_sheet", "join_by")
        form.addRow(hint_label())
        form.addRow("Header &row", self.header_row)
        add_lists("separator", "decimal", "encoding")
        for switch in self.switches.values():
            form.addRow(switch)

    def _picker(self, role: str) -> QPushButton:
        picker = QPushButton(autoDefault=False)
        picker.setProperty("role", "menu")
        picker.setMinimumWidth(100)
        picker.setMenu(QMenu(picker))
        describe(picker, role.capitalize(), f"The {role}: {wording.ROLES[role]}.")
        return picker

    def show_preview(self, preview: Preview) -> None:
        reading = preview.reading
        choices, grid, frame, plan, joined = (
            reading.choices,
            reading.grid,
            reading.frame,
            reading.plan,
            reading.joined,
        )
        options = plan.shape.options if plan else ()
        # What is in force, guessed or chosen. A list with no entry here is hidden.
        current: dict[str, object] = {
            name: value
            for name, value in (
                *((name, getattr(choices, name)) for name in ("shape", *ANSWERS[2:])),
                ("missing", choices.missing or preview.settings.data.missing),
                (
                    "kind",
                    preview.prepared.kind.name if preview.prepared else preview.settings.data.kind,
                ),
                ("sheet", grid.sheet if grid and len(grid.sheets) > 1 else None),
                ("separator", choices.separator or (grid and grid.separator)),
                ("encoding", choices.encoding or (grid and grid.encoding)),
                ("decimal", frame and not frame.grid.nodes and (frame.decimal or "point")),
                ("join_by", reading.joined_by or (choices.join and choices.join.by)),
                (
                    "join_sheet",
                    joined and joined.grid and len(joined.grid.sheets) > 1 and joined.grid.sheet,
                ),
            )
            if value
        }
        if plan and not plan.frame.grid.nodes:
            current["shape"] = plan.shape.name
        if frame and ("samples_in" in options or frame.turned_at):
            current["samples_in"] = "columns" if frame.turned_at else "rows"
        if "combine" in options:
            current.setdefault("combine", "larger")
        offers: dict[str, Mapping[Any, Any]] = {"shape": SHAPES, "encoding": ENCODINGS}
        offers["sheet"] = {name: name for name in grid.sheets} if grid else {}
        if joined and joined.grid and joined.frame:
            offers["join_sheet"] = {name: name for name in joined.grid.sheets}
            offers["join_by"] = {c.name: c.name for c in joined.frame.columns[:MOST_OFFERED]}
        if plan and "weight" in plan.roles.values():
            current.setdefault("weights_are", "strengths")
        if reading.tables:
            current["table"] = choices.table or 0
            offers["table"] = {n: f"Table {n}" if n else "All as one" for n in reading.tables}
        for question, _ in preview.questions:
            if question.setting in ANSWERS:
                current.pop(question.setting, None)
            elif question.setting == "encoding":
                current.setdefault("encoding", None)
        for name, box in self.lists.items():
            self._form.setRowVisible(box, name in current)
            box.offer(options_of(offers.get(name) or LISTS[name].choices or {}), current.get(name))

        for label, text in (
            (self.shape_sentence, plan.shape.sentence if plan else ""),
            (self.kind_reason, preview.prepared.kind_reason if preview.prepared else ""),
        ):
            label.setText(text)
            self._form.setRowVisible(label, bool(text))
        for role, picker in self.pickers.items():
            self._form.setRowVisible(picker, bool(plan and role in plan.shape.roles))
            if plan and role in plan.shape.roles:
                self._fill_picker(picker, role, plan)
        ticks = {name: getattr(choices, name) for name in options}
        if choices.join and reading.can_gain_nodes:
            ticks["join_only_linked"] = choices.join.only_linked
        for name, switch in self.switches.items():
            self._form.setRowVisible(switch, name in ticks)
            switch.setChecked(bool(ticks.get(name)))
        self._form.setRowVisible(self.header_row, not (grid and grid.nodes))
        with QSignalBlocker(self.header_row):
            self.header_row.setValue(frame.header_row if frame else choices.header_row or 0)
        self.join.setText(
            literal(f"Remove {shortened(choices.join.source.name, 18)}")
            if choices.join
            else "Join a table…"
        )

    def _fill_picker(self, picker: QPushButton, role: str, plan: Plan) -> None:
        names = " + ".join(column.name for column in plan.columns(role))
        none = {"count": "One find a row", "weight": "All equal"}.get(role, "Choose…")
        picker.setText(literal(shortened(names, 22)) or none)
        picker.menu().clear()
        for column in plan.frame.columns[:MOST_OFFERED]:
            has_it = plan.roles[column.name] == role
            other = "attribute" if role in ("unit", "type") else "ignore"
            choose = partial(self.role_chosen.emit, column.name, other if has_it else role)
            action = picker.menu().addAction(literal(shortened(column.name)), choose)
            action.setCheckable(True)
            action.setChecked(has_it)
