"""Which of the user's attribute columns go into an export."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from ...core.words import shortened
from ...files.writers.privacy import Disclosure, Outgoing
from ..help.topics import explained_by
from ..widgets import describe, hint_label, literal, text_label, with_properties

HOW_TO_INCLUDE = "To export site positions, tick Export ▸ Include site coordinates."
WIDTH, TALLEST = 500, 400


class ColumnsDialog(QDialog):
    def __init__(self, title: str, disclosure: Disclosure, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle(title)
        explained_by(self, "exports.md#site-coordinates")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._attributes = disclosure.attributes
        self.boxes = {each.name: _tick_box(each) for each in self._attributes}
        self.save_button = with_properties(QPushButton("&Save…", default=True), role="primary")
        describe(self.save_button, "Save", "Go on, and save the file with the ticked columns.")
        cancel = QPushButton("Cancel", autoDefault=False)
        describe(cancel, "Cancel", "Close without exporting (Esc)")
        self.save_button.clicked.connect(self.accept)
        cancel.clicked.connect(self.reject)

        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        if self.boxes:
            layout.addWidget(text_label("The ticked columns go into the file.", "heading"))
            layout.addWidget(self._list())
        notes = disclosure.notes(with_attributes=False)
        if disclosure.labels or any(a.is_position and not a.goes_out for a in self._attributes):
            notes.append(HOW_TO_INCLUDE)
        self.notes = hint_label(" ".join(notes))
        layout.addWidget(self.notes)
        self.notes.setVisible(bool(notes))
        buttons = QHBoxLayout()
        buttons.addStretch(1)
        buttons.addWidget(cancel)
        buttons.addWidget(self.save_button)
        layout.addLayout(buttons)
        self.resize(WIDTH, layout.totalHeightForWidth(WIDTH) if notes else 0)

    def changes(self) -> dict[str, bool]:
        ticks = ((each, self.boxes[each.name].isChecked()) for each in self._attributes)
        return {each.name: tick for each, tick in ticks if tick != each.goes_out}

    def _list(self) -> QScrollArea:
        grid = QGridLayout(panel := QWidget())
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(18)
        for row, each in enumerate(self._attributes):
            remark = "Site position" if each.has_role else "May be a site position"
            grid.addWidget(self.boxes[each.name], row, 0)
            grid.addWidget(text_label(shortened(each.example, 28), "hint", wrap=False), row, 1)
            grid.addWidget(text_label(remark * each.is_position, wrap=False), row, 2)
        grid.setColumnStretch(3, 1)
        area = QScrollArea(self, widgetResizable=True)
        area.setFrameShape(QScrollArea.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setWidget(panel)
        panel.ensurePolished()
        area.setFixedHeight(min(panel.sizeHint().height(), TALLEST))
        area.setMinimumWidth(panel.sizeHint().width() + area.verticalScrollBar().sizeHint().width())
        return area


def _tick_box(column: Outgoing) -> QCheckBox:
    box = QCheckBox(literal(shortened(column.name, 32)))
    box.setChecked(column.goes_out)
    box.setEnabled(not column.has_role)
    purpose = "Untick it to keep it out of the file."
    if column.has_role:
        purpose = "This follows Export ▸ Include site coordinates."
    describe(box, column.name, purpose)
    return box
