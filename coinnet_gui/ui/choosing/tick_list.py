"""A list of labels with a tick beside each, quick at any length."""

from collections.abc import Container, Mapping
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableView

from ...core.arrays import Texts
from ..cell_views import NO_PARENT, Index, Role, plain_table
from ..theme import Theme
from ..widgets import describe, tip


class _Model(QAbstractTableModel):
    toggled = Signal(str, bool)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.labels: Texts = np.empty(0, object)
        self.unticked: Container[str] = frozenset()
        self.remarks: Mapping[str, str] = {}

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.labels)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        label = self.labels[index.row()]
        remark = self.remarks.get(label)
        text = (label or "(unknown)") + (f"   – {remark}" if remark else "")
        if role == Role.CheckStateRole:
            return Qt.CheckState.Unchecked if label in self.unticked else Qt.CheckState.Checked
        if role == Role.ForegroundRole and remark:
            return QColor(self._theme.colours.muted)
        if role == Role.ToolTipRole and remark:
            return tip(text)
        return text if role == Role.DisplayRole else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        label = self.labels[index.row()]
        self.toggled.emit(label, label in self.unticked)
        return True


class TickList(QTableView):
    toggled = Signal(str, bool)  # a label, and whether it is now ticked

    def __init__(self, name: str, theme: Theme) -> None:
        super().__init__(showGrid=False)
        describe(self, name, "Untick what you want to leave out.")
        self._model = _Model(theme)
        self._model.toggled.connect(self.toggled)
        plain_table(self, self._model)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()

    @property
    def labels(self) -> Texts:
        return self._model.labels

    def show_labels(
        self, labels: Texts, unticked: Container[str], remarks: Mapping[str, str]
    ) -> None:
        """With as many labels as before, the list keeps its place."""
        model, resized = self._model, len(labels) != len(self.labels)
        if resized:
            model.beginResetModel()
        model.labels, model.unticked, model.remarks = labels, unticked, remarks
        if resized:
            model.endResetModel()
        self.viewport().update()

    def keyboardSearch(self, text: str) -> None:
        """Qt's own would read every row on this thread."""
