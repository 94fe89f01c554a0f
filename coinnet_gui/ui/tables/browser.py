"""A `Listing` with its search box, tied to the selection."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from ...core.arrays import Ints
from ...core.words import counted
from ...data.listings import Listing
from ...files.writers.listings import as_text
from ..jobs import Job, Runner
from ..selection import Selection
from ..session import Session
from ..theme import Theme
from ..widgets import describe, text_label
from .view import EMPTY, ListingView, ShownRows


class ListingBrowser(QWidget):
    def __init__(
        self, session: Session, selection: Selection, runner: Runner, theme: Theme
    ) -> None:
        super().__init__()
        self._session, self._selection, self._runner = session, selection, runner
        self._make: Callable[[], Listing] | None = None
        # What the page on show was made by, and the nodes that it marks.
        self._made_by: object = None
        self._marks = selection.nodes
        self.search = QLineEdit(placeholderText="Search…", clearButtonEnabled=True)
        describe(self.search, "Search", "Show only the rows whose text holds this.")
        self.only_selected = QCheckBox("Only selected")
        describe(
            self.only_selected, "Only selected", "Show only the rows about the selected nodes."
        )
        self.count = text_label(role="hint", wrap=False)
        self.copy_button = QPushButton("Copy")
        describe(
            self.copy_button, "Copy", "Copy the selected rows, or all that are shown (Ctrl+C)."
        )
        self.view = ListingView(theme)

        self.search.textChanged.connect(self._refresh)
        self.only_selected.toggled.connect(self._refresh)
        self.view.horizontalHeader().sortIndicatorChanged.connect(self._refresh)
        self.view.picked.connect(self._pick)
        self.view.copy_requested.connect(self._copy)
        self.copy_button.clicked.connect(self._copy)
        selection.changed.connect(self._follow)

        self.bar = QHBoxLayout()
        self.bar.setContentsMargins(10, 6, 10, 6)
        self.bar.setSpacing(10)
        for widget in self.search, self.only_selected, self.count, self.copy_button:
            self.bar.addWidget(widget, widget is self.search)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(self.bar)
        layout.addWidget(self.view)

    def show_listing(self, make: Callable[[], Listing] | None) -> None:
        """`make` runs on the worker, and only once the browser is shown."""
        self._make = make
        if make is None:
            self._runner.cancel((self, "page"), (self, "pick"))
            self.view.show_page(EMPTY)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _follow(self) -> None:
        if self._selection.nodes is not self._marks:
            self._refresh()

    def _refresh(self) -> None:
        make, nodes, shown = self._make, self._selection.nodes, self.view.page
        if not make or not self.isVisible():
            return
        before = shown if make is self._made_by else None
        remark = before is None or nodes is not self._marks
        header, search = self.view.horizontalHeader(), self.search.text()
        only, column = self.only_selected.isChecked(), header.sortIndicatorSection()
        falling = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder

        def work(job: Job) -> tuple[ShownRows, bool]:
            listing = before.listing if before else make()
            marked = before.marked if before and not remark else listing.rows_about(nodes)
            # The order is kept only for a table with the same columns.
            alike = [c.name for c in listing.columns[: column + 1]] == [
                c.name for c in shown.listing.columns[: column + 1]
            ]
            sort_by = column if alike and 0 <= column < len(listing.columns) else None
            rows = listing.rows(
                search, marked if only and listing.about_nodes else None, sort_by, falling
            )
            first = int(marked[rows].argmax()) if remark and marked[rows].any() else None
            return ShownRows(listing, rows, marked, first), sort_by is not None

        def show(result: tuple[ShownRows, bool]) -> None:
            page, is_sorted = result
            self._made_by, self._marks = make, nodes
            self.view.show_page(page)
            self.only_selected.setVisible(page.listing.about_nodes)
            total = counted(page.listing.row_count, "row")
            self.count.setText(
                total
                if len(page.rows) == page.listing.row_count
                else f"{len(page.rows):,} of {total}"
            )
            if column >= 0 and not is_sorted:
                header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

        self._runner.cancel((self, "pick"))
        self._runner.submit((self, "page"), work, show, self._session.refuse)

    def _pick(self, first: int, last: int, toggling: bool) -> None:
        page = self.view.page

        def work(job: Job) -> tuple[ShownRows, Ints]:
            marked = page.marked.copy() if toggling else np.zeros_like(page.marked)
            marked[page.rows[first : last + 1]] ^= True
            return replace(page, marked=marked, first_marked=None), page.listing.nodes_in(marked)

        def show(result: tuple[ShownRows, Ints]) -> None:
            self.view.show_page(result[0])
            if page.listing.about_nodes:
                self._marks = result[1]
                self._selection.set(result[1])

        if not self._runner.running((self, "page")):
            self._runner.submit((self, "pick"), work, show)

    def _copy(self) -> None:
        page = self.view.page

        def work(job: Job) -> tuple[str, int]:
            rows = page.rows[page.marked[page.rows]] if page.marked[page.rows].any() else page.rows
            return as_text(page.listing, rows, "\t", job.progress), len(rows)

        def show(result: tuple[str, int]) -> None:
            QApplication.clipboard().setText(result[0])
            self._session.announced.emit(f"Copied {counted(result[1], 'row')}.")

        if page is not EMPTY:
            self._session.runner.submit("copy", work, show, self._session.refuse)
