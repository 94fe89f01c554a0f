"""The sheet as it is being read, with each column's role in its heading."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView

from ...core.words import shortened
from ...files.readers.choices import ROLES
from ...files.readers.column import Column
from ...files.readers.grid import Grid, column_letters
from ..cell_views import NO_PARENT, Index, Role, plain_table
from ..theme import Theme
from ..widgets import describe, tip
from .preview import DOUBTFUL, MISSING, Preview

NO_GRID = Grid(np.empty((0, 0), object))
QUIET_ROLES = "attribute", "ignore"
_MEANINGS = {DOUBTFUL: "This should be a number.", MISSING: "This value is missing."}


class SheetModel(QAbstractTableModel):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.preview: Preview | None = None
        self.grid = NO_GRID
        self.columns: dict[int, Column] = {}

    def show_preview(self, preview: Preview) -> bool:
        """Returns whether the cells are other ones than before."""
        frame, grid = preview.reading.frame, preview.reading.grid
        grid = frame.grid if frame else grid or NO_GRID
        self.preview, self.columns = preview, {c.place: c for c in frame.columns} if frame else {}
        if grid is self.grid:
            return False
        self.beginResetModel()
        self.grid = grid
        self.endResetModel()
        return True

    def role_of(self, place: int) -> str:
        plan = self.preview and self.preview.reading.plan
        return plan.roles[self.columns[place].name] if plan and place in self.columns else ""

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return self.grid.height

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return int(self.grid.cells.shape[1])

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical:
            turned = (
                self.preview and self.preview.reading.frame and self.preview.reading.frame.turned_at
            )
            return (
                (column_letters(section) if turned else str(section + 1))
                if role == Role.DisplayRole
                else None
            )
        if role == Role.DisplayRole:
            name = self.columns[section].name if section in self.columns else ""
            return f"{shortened(name, 22)}\n{self.role_of(section)}   ▾"
        if role == Role.ToolTipRole and (own := self.role_of(section)):
            return tip(
                f"{self.columns[section].name}\nRole: {own} ({ROLES[own]}). Click to change it."
            )
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, place, preview = index.row(), index.column(), self.preview
        if role == Role.DisplayRole:
            return shortened(self.grid.cell(row, place), 40)
        if not preview:
            return None
        mark = preview.marks[place][row] if place in preview.marks else 0
        colours = self.theme.colours
        if role == Role.BackgroundRole and mark:
            return QColor(colours.fault if mark == DOUBTFUL else colours.alert_line)
        if role == Role.ToolTipRole and mark:
            return _MEANINGS[mark]
        if role == Role.ForegroundRole and preview.data_rows is not None:
            unused = not preview.data_rows[row] or self.role_of(place) in ("", "ignore")
            return QColor(colours.disabled) if unused else None
        return None


class _RoleHeader(QHeaderView):
    def __init__(self, model: SheetModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._model = model
        self.setSectionsClickable(True)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def paintSection(self, painter: QPainter, rect: QRect, place: int) -> None:
        colours, role = self._model.theme.colours, self._model.role_of(place)
        painter.fillRect(rect, QColor(colours.line))
        painter.fillRect(rect.adjusted(0, 0, -1, -1), QColor(colours.panel))
        if not role:
            return
        name, used = self._model.columns[place].name, role not in QUIET_ROLES
        upper = rect.adjusted(6, 2, -4, -rect.height() // 2)
        chip = rect.adjusted(4, rect.height() // 2, -5, -5)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.accent if used else colours.line))
        painter.drawRoundedRect(chip, 4, 4)
        painter.setFont(self.font())
        painter.setPen(QColor(colours.on_accent if used else colours.ink.text))
        middle, text_box = Qt.AlignmentFlag.AlignVCenter, chip.adjusted(6, 0, -5, 0)
        painter.drawText(text_box, middle, role)
        painter.drawText(text_box, middle | Qt.AlignmentFlag.AlignRight, "▾")
        bold = QFont(self.font())
        bold.setWeight(QFont.Weight.DemiBold)
        painter.setFont(bold)
        painter.setPen(QColor(colours.ink.text))
        elided = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, upper.width())
        painter.drawText(upper, middle, elided)


class SheetView(QTableView):
    role_chosen = Signal(str, str)  # column, role

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        describe(
            self, "Preview", "Click a heading, or press Space in a column, to change its role."
        )
        self.sheet = SheetModel(theme)
        self.setHorizontalHeader(_RoleHeader(self.sheet))
        plain_table(self, self.sheet)
        self.horizontalHeader().setFixedHeight(2 * self.fontMetrics().height() + 20)
        self.horizontalHeader().sectionClicked.connect(self._offer_roles)
        self.menu = QMenu(self, toolTipsVisible=True)

    def show_preview(self, preview: Preview) -> None:
        if self.sheet.show_preview(preview):
            metrics = self.fontMetrics()
            least = metrics.horizontalAdvance("attribute ▾") + 28
            self.horizontalHeader().setDefaultSectionSize(least)
            for place, column in list(self.sheet.columns.items())[:60]:
                texts = [column.name + "mm", *column.raw[:12]]
                wanted = max(metrics.horizontalAdvance(shortened(text, 22)) for text in texts) + 14
                self.setColumnWidth(place, max(wanted, least))
        self.viewport().update()
        self.horizontalHeader().viewport().update()
        if preview.error and preview.first_mark:
            self.scrollTo(self.sheet.index(*preview.first_mark), self.ScrollHint.PositionAtCenter)

    def _offer_roles(self, place: int) -> None:
        plan = self.sheet.preview and self.sheet.preview.reading.plan
        if not plan or place not in self.sheet.columns:
            return
        self.menu.clear()
        for role in plan.shape.roles:
            choose = partial(self.role_chosen.emit, self.sheet.columns[place].name, role)
            action = self.menu.addAction(f"{role}\t{ROLES[role]}", choose)
            action.setCheckable(True)
            action.setChecked(role == self.sheet.role_of(place))
        corner = QPoint(self.columnViewportPosition(place), 0)
        self.menu.popup(self.viewport().mapToGlobal(corner))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Menu):
            self._offer_roles(self.currentIndex().column())
        else:
            super().keyPressEvent(event)
