"""The tabs and docks of an open project. Built on first use, so that the window starts quickly."""

from typing import cast

import numpy as np
from PySide6.QtCore import QByteArray, QObject, QSettings, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from ..files.saving.record import View
from ..studies.evidence.question import TAB
from ..studies.registry import STUDIES
from .canvas.tab import NetworkTab
from .exporting.exporter import Exporter
from .help.topics import explained_by
from .jobs import Runner
from .opening import Opening
from .panels.appearance import AppearancePanel
from .panels.inspector import Inspector
from .panels.parameters import ParameterPanel
from .selection import Selection
from .studies.evidence_tab import EvidenceTab
from .studies.tab import StudyTab
from .tables.tab import TablesTab
from .theme import Theme
from .widgets import ScrollingColumn

LEFT, RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
DOCKS = "docks"


class Workspace(QObject):
    def __init__(
        self,
        window: QMainWindow,
        exporter: Exporter,
        selection: Selection,
        runner: Runner,
        theme: Theme,
    ) -> None:
        super().__init__(window)
        session = exporter.session
        self._window, self._session, self._selection = window, session, selection
        self._waiting_view: View | None = None
        self.network = NetworkTab(session, selection, runner, theme)
        self.canvas = self.network.canvas
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        self.tables = TablesTab(session, selection, runner, theme)
        self.tabs.addTab(self.network, "Network")
        self.studies: dict[str, StudyTab] = {}
        for title in dict.fromkeys(study.tab for study in STUDIES.values()):
            own = [study for study in STUDIES.values() if study.tab == title]
            self.studies[title] = (EvidenceTab if title == TAB else StudyTab)(
                own, exporter, selection, runner, theme
            )
            self.studies[title].network_wanted.connect(lambda: self.tabs.setCurrentIndex(0))
            self.tabs.addTab(self.studies[title], title)
        self.tabs.addTab(self.tables, "Tables")
        self.parameters = ParameterPanel(session, theme)
        self.inspector = Inspector(session, selection, runner, theme)
        self.appearance = AppearancePanel(session, selection)
        self.inspector.node_chosen.connect(self._go_to)
        self.network.stepper.panels_wanted.connect(self._show_phases)
        self.tabs.tabBar().setAccessibleName("Views")
        for tabs in self.tabs, self.appearance:
            # So that after a click on a tab, the keys and F1 are about that tab.
            tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        session.view = self._view
        session.pictured.connect(self._put_view_back)

        topics: dict[QWidget, str] = {
            self.network: "window.md#reading-the-picture",
            **{tab: f"window.md#{title.lower()}" for title, tab in self.studies.items()},
            self.evidence: "evidence.md",
            self.studies[STUDIES["phases"].tab]: "figures.md#distance-and-phases",
            self.tables: "window.md#tables",
            self.parameters: "choosing.md",
            self.parameters.threshold: "choosing.md#choosing-t",
            self.inspector: "window.md#the-inspector",
            self.appearance: "figures.md#appearance",
        }
        for panel, topic in topics.items():
            explained_by(panel, topic)
        # The tab bar stands for the tab that is on show.
        self.tabs.currentChanged.connect(
            lambda: explained_by(self.tabs, topics[self.tabs.currentWidget()])
        )
        explained_by(self.tabs, topics[self.network])
        self.docks: list[QDockWidget] = []

    def add_docks(self) -> None:
        window, scroll = self._window, ScrollingColumn(self.parameters)
        self.appearance.setFixedHeight(self.appearance.sizeHint().height())
        self.docks = [
            self._dock("Parameters", scroll, LEFT),
            self._dock("Inspector", self.inspector, RIGHT),
            self._dock("Appearance", self.appearance, RIGHT),
        ]
        window.resizeDocks(self.docks[:2], [320, 250], Qt.Orientation.Horizontal)
        if isinstance(state := QSettings().value(DOCKS), QByteArray):
            window.restoreState(state)

    @property
    def evidence(self) -> EvidenceTab:
        return cast(EvidenceTab, self.studies[TAB])

    def weigh(self) -> None:
        self.tabs.setCurrentWidget(self.evidence)
        self.evidence.weigh_button.setFocus()
        self.evidence.weigh()

    def turn_tab(self, by: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + by) % self.tabs.count())
        self.tabs.setFocus()

    def remember_docks(self) -> None:
        QSettings().setValue(DOCKS, self._window.saveState())

    def show_opened(self, opening: Opening) -> None:
        """A project comes back on its tab, and once it is drawn, with its selection and zoom."""
        self._waiting_view = None if opening.again else opening.view
        for tab in self.studies.values():
            tab.start_over(opening.view)
        if not opening.again and (showing := opening.view.showing) in STUDIES:
            self.show_study(showing)
        elif not opening.again:
            self.tabs.setCurrentWidget(self.tables if showing == "tables" else self.network)

    def _put_view_back(self) -> None:
        if self._session.picture and (view := self._waiting_view):
            self._waiting_view = None
            if view.selected is not None:
                self._selection.set(np.unique(view.selected))
            if view.viewport:
                self.canvas.look_at(*view.viewport)

    def _view(self) -> View:
        shown: dict[QWidget, str] = {self.network: "network", self.tables: "tables"}
        shown |= {tab: tab.study.name for tab in self.studies.values()}
        return self._waiting_view or View(
            shown[self.tabs.currentWidget()],
            tuple(tab.study.name for tab in self.studies.values()),
            {
                name: dict(own)
                for tab in self.studies.values()
                for name, own in tab.wishes.items()
                if own
            },
            self._selection.nodes if self._is_current() else None,
            self.canvas.own_viewport if self._is_current() else None,
        )

    def _is_current(self) -> bool:
        picture = self._session.picture
        return bool(picture and picture.settings == self._session.settings)

    def _show_phases(self, attribute: str) -> None:
        if attribute:
            self.studies[STUDIES["phases"].tab].wishes["phases"]["attribute"] = (attribute,)
        self.show_study("phases" if attribute else "periods")

    def _dock(self, title: str, panel: QWidget, side: Qt.DockWidgetArea) -> QDockWidget:
        dock = QDockWidget(title, self._window)
        dock.setObjectName(title)
        dock.setTitleBarWidget(QWidget(dock))
        dock.setWidget(panel)
        self._window.addDockWidget(side, dock)
        dock.show()  # now, or Qt would do so later, and undo a remembered hiding
        return dock

    def show_study(self, name: str) -> StudyTab:
        tab = self.studies[STUDIES[name].tab]
        tab.show_study(STUDIES[name])
        self.tabs.setCurrentWidget(tab)
        return tab

    def _go_to(self, nodes: list[int]) -> None:
        self._selection.set(np.unique(nodes))
        if (
            self.canvas.isVisible()
            and self.canvas.frame
            and not self.canvas.rect().contains(self.canvas.point_of(nodes[-1]))
        ):
            self.canvas.reveal(nodes[-1])
