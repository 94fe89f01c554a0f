"""The data, the nodes, the links and what was left out: sortable, searchable and copyable."""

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

from ...core.words import counted
from ...figures.scene import Scene
from ...files.writers.clipboard import as_tab_separated
from ...project import listings
from ...project.listings import Listing
from ..jobs import Job, Runner
from ..results import Survey
from ..selection import Selection
from ..session import Session
from ..theme import Theme
from ..widgets import ChoiceBox, Option, describe, text_label
from .view import EMPTY, ListingView, Page


def _data(survey: Survey, scene: Scene) -> Listing:
    assert survey.prepared
    samples = survey.prepared.samples
    if survey.settings.nodes == "rows":
        return listings.data_listing(
            samples.rows, survey.noun, samples.columns.labels, samples.values
        )
    return listings.data_listing(
        samples.columns, survey.noun, samples.rows.labels, samples.values.T.tocsr()
    )


LISTINGS: dict[str, Callable[[Survey, Scene], Listing]] = {
    "Data": _data,
    "Nodes": lambda survey, scene: listings.node_listing(
        scene.nodes, survey.noun, scene.links, scene.community
    ),
    "Links": lambda survey, scene: listings.link_listing(scene.nodes, scene.links),
    "Left out": lambda survey, scene: listings.left_out_listing(survey.left_out, survey.nouns),
}


class TablesTab(QWidget):
    def __init__(
        self, session: Session, selection: Selection, runner: Runner, theme: Theme
    ) -> None:
        super().__init__()
        self._session, self._selection, self._runner = session, selection, runner
        self._name = "Data"
        # The scene and the table that the page was made from, and the nodes that it marks.
        self._made_from: tuple[Scene, str] | None = None
        self._marks = selection.nodes
        self.which = ChoiceBox(
            "Table",
            "The data before scaling, the nodes, the links, or what was left out and why.",
        )
        self.which.setFixedWidth(120)
        self.search = QLineEdit(placeholderText="Search…", clearButtonEnabled=True)
        describe(self.search, "Search", "Show only the rows whose text holds this.")
        self.only_selected = QCheckBox("Only selected")
        describe(
            self.only_selected, "Only selected", "Show only the rows about the selected nodes."
        )
        self.count = text_label(role="hint", wrap=False)
        self.copy_button = QPushButton("Copy")
        describe(
            self.copy_button,
            "Copy",
            "Copy the selected rows, or all that are shown, for a spreadsheet (Ctrl+C).",
        )
        self.view = ListingView(theme)

        self.which.chosen.connect(self.show_table)
        self.search.textChanged.connect(self._refresh)
        self.only_selected.toggled.connect(self._refresh)
        self.view.horizontalHeader().sortIndicatorChanged.connect(self._refresh)
        self.view.picked.connect(self._pick)
        self.view.copy_requested.connect(self._copy)
        self.copy_button.clicked.connect(self._copy)
        session.pictured.connect(self._follow)
        selection.changed.connect(self._follow)

        bar = QHBoxLayout()
        bar.setContentsMargins(10, 6, 10, 6)
        bar.setSpacing(10)
        for widget in self.which, self.search, self.only_selected, self.count, self.copy_button:
            bar.addWidget(widget, widget is self.search)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(bar)
        layout.addWidget(self.view)

    def show_table(self, name: str) -> None:
        self._name = name
        self._forget_order()
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _forget_order(self) -> None:
        self.view.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def _follow(self) -> None:
        picture = self._session.picture
        if not picture:
            self._made_from = None
            self._forget_order()
            self._runner.cancel("table", "pick")
            self.view.show_page(EMPTY)
        elif (
            picture.scene,
            self._name,
        ) != self._made_from or self._selection.nodes is not self._marks:
            self._refresh()

    def _refresh(self) -> None:
        picture, nodes = self._session.picture, self._selection.nodes
        if not picture or not self.isVisible():
            return
        survey, scene = picture.survey, picture.scene
        names = [name for name in LISTINGS if name != "Data" or survey.prepared]
        name = self._name = self._name if self._name in names else names[0]
        self.which.offer((Option(each, each) for each in names), name)
        before = self.view.page if (scene, name) == self._made_from else None
        remark = before is None or nodes is not self._marks
        header, search, only = (
            self.view.horizontalHeader(),
            self.search.text(),
            self.only_selected.isChecked(),
        )
        column, falling = (
            header.sortIndicatorSection(),
            header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder,
        )

        def work(job: Job) -> Page:
            listing = before.listing if before else LISTINGS[name](survey, scene)
            marked = before.marked if before and not remark else listing.rows_about(nodes)
            sort_by = column if 0 <= column < len(listing.columns) else None
            rows = listing.rows(search, marked if only and listing.ends else None, sort_by, falling)
            first = int(marked[rows].argmax()) if remark and marked[rows].any() else None
            return Page(listing, rows, marked, first)

        def show(page: Page) -> None:
            self._made_from, self._marks = (scene, name), nodes
            self.view.show_page(page)
            total = counted(page.listing.row_count, "row")
            self.count.setText(
                total
                if len(page.rows) == page.listing.row_count
                else f"{len(page.rows):,} of {total}"
            )

        self._runner.cancel("pick")
        self._runner.submit("table", work, show, self._session.refuse)

    def _pick(self, first: int, last: int, toggling: bool) -> None:
        page = self.view.page

        def work(job: Job) -> tuple[Page, np.ndarray]:
            marked = page.marked.copy() if toggling else np.zeros_like(page.marked)
            marked[page.rows[first : last + 1]] ^= True
            return replace(page, marked=marked, first_marked=None), page.listing.nodes_in(marked)

        def show(result: tuple[Page, np.ndarray]) -> None:
            self.view.show_page(result[0])
            if page.listing.ends:
                self._marks = result[1]
                self._selection.set(result[1])

        if not self._runner.running("table"):
            self._runner.submit("pick", work, show)

    def _copy(self) -> None:
        page = self.view.page

        def work(job: Job) -> tuple[str, int]:
            rows = page.rows[page.marked[page.rows]] if page.marked[page.rows].any() else page.rows
            return as_tab_separated(page.listing, rows, job.progress), len(rows)

        def show(result: tuple[str, int]) -> None:
            QApplication.clipboard().setText(result[0])
            self._session.announced.emit(f"Copied {counted(result[1], 'row')}.")

        if page is not EMPTY:
            self._session.runner.submit("copy", work, show, self._session.refuse)
