"""A `Listing` on screen. Nothing here looks at more rows than are in view."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from ...core.arrays import Flags, Ints
from ...core.words import shortened
from ...data.listings import Listing, Numbers
from ..cell_views import NO_PARENT, Index, Role, plain_table
from ..theme import Theme
from ..widgets import tip

MOST_WRAPPED_ROWS = 60
Keys = Qt.KeyboardModifier
_MOVES = Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown, Qt.Key.Key_Space


@dataclass(frozen=True, eq=False)
class ShownRows:
    listing: Listing
    rows: Ints  # those shown, in order
    marked: Flags  # for every row of the listing
    first_marked: int | None = None  # among those shown


EMPTY = ShownRows(Listing(0, []), np.empty(0, np.intp), np.empty(0, bool))


class _Model(QAbstractTableModel):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.page, self._theme = EMPTY, theme

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.page.rows)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return len(self.page.listing.columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Horizontal and section < self.columnCount():
            name = self.page.listing.columns[section].name
            return {Role.DisplayRole: name, Role.ToolTipRole: tip(name)}.get(Role(role))
        return None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        page, row = self.page, index.row()
        if role == Role.DisplayRole:
            return page.listing.columns[index.column()].texts(page.rows[row : row + 1], False)[0]
        if role == Role.ToolTipRole and len(text := self.data(index)) > 30:
            return tip(text)
        if role == Role.BackgroundRole and page.marked[page.rows[row]]:
            return QColor(self._theme.colours.marked)
        if role == Role.TextAlignmentRole and isinstance(
            page.listing.columns[index.column()], Numbers
        ):
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return None


class ListingView(QTableView):
    # The first and last place among the rows shown, and whether to toggle them in the selection.
    picked = Signal(int, int, bool)
    copy_requested = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setAccessibleName("Table")
        self._model, self._anchor = _Model(theme), 0
        plain_table(self, self._model)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    @property
    def page(self) -> ShownRows:
        return self._model.page

    def show_page(self, page: ShownRows) -> None:
        before = self.page
        if (len(page.rows), page.listing) == (len(before.rows), before.listing):
            self._model.page = page
            self.viewport().update()
        else:
            self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            self._model.beginResetModel()
            self._model.page = page
            self._model.endResetModel()
            self._size_columns(page)
        if page.first_marked is not None:
            leftmost = max(self.columnAt(0), 0)
            self.scrollTo(self._model.index(page.first_marked, leftmost))

    def _size_columns(self, page: ShownRows) -> None:
        width_of = self.fontMetrics().horizontalAdvance
        some = page.rows[:: max(len(page.rows) // 20, 1)]
        for place, column in enumerate(page.listing.columns[:80]):
            widest = max(
                (width_of(shortened(text, 70)) for text in column.texts(some, False)), default=0
            )
            self.setColumnWidth(place, max(widest + 24, width_of(shortened(column.name, 24)) + 26))

        # A short table of long texts, such as the communities', wraps them to fit.
        header = self.horizontalHeader()
        long = [place for place in range(min(header.count(), 8)) if self.columnWidth(place) > 220]
        wrapping = bool(long) and len(page.rows) <= MOST_WRAPPED_ROWS
        modes = QHeaderView.ResizeMode
        header.setSectionResizeMode(modes.Interactive)
        for place in long if wrapping else ():
            header.setSectionResizeMode(place, modes.Stretch)
        self.setWordWrap(wrapping)
        self.verticalHeader().setSectionResizeMode(
            modes.ResizeToContents if wrapping else modes.Fixed
        )

    def _pick(self, row: int, keys: Qt.KeyboardModifier) -> None:
        if row >= 0:
            if not keys & Keys.ShiftModifier:
                self._anchor = row
            self.picked.emit(
                min(row, self._anchor), max(row, self._anchor), bool(keys & Keys.ControlModifier)
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._pick(self.rowAt(int(event.position().y())), event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if (
            event.buttons() & Qt.MouseButton.LeftButton
            and not event.modifiers() & Keys.ControlModifier
        ):
            self._pick(self.rowAt(int(event.position().y())), Keys.ShiftModifier)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_requested.emit()
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.picked.emit(0, len(self.page.rows) - 1, False)
        else:
            super().keyPressEvent(event)
            if event.key() in _MOVES:
                self._pick(self.currentIndex().row(), event.modifiers())

    def keyboardSearch(self, text: str) -> None:
        """Qt's own would read every row on this thread. The search box does the job."""
