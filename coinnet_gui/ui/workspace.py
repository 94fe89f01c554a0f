"""The tabs and docks of an open project. Built on first use, so that the window starts quickly."""

import numpy as np
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

from ..studies.offered import STUDIES
from .canvas.tab import NetworkTab
from .jobs import Runner
from .panels.appearance import AppearancePanel
from .panels.inspector import Inspector
from .panels.parameters import ParameterPanel
from .selection import Selection
from .session import Session
from .studies.tab import StudyTab
from .tables.tab import TablesTab
from .theme import Theme
from .widgets import ScrollingColumn

LEFT, RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea


class Workspace(QObject):
    def __init__(
        self,
        window: QMainWindow,
        session: Session,
        selection: Selection,
        runner: Runner,
        theme: Theme,
    ) -> None:
        super().__init__(window)
        self._window, self._selection = window, selection
        self.network = NetworkTab(session, selection, runner, theme)
        self.canvas = self.network.canvas
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        self.tables = TablesTab(session, selection, runner, theme)
        self.tabs.addTab(self.network, "Network")
        self.studies: dict[str, StudyTab] = {}
        for title in dict.fromkeys(study.tab for study in STUDIES.values()):
            own = [study for study in STUDIES.values() if study.tab == title]
            self.studies[title] = StudyTab(own, session, selection, runner, theme)
            self.tabs.addTab(self.studies[title], title)
        self.tabs.addTab(self.tables, "Tables")
        self.parameters = ParameterPanel(session, theme)
        self.inspector = Inspector(session, selection, runner, theme)
        self.appearance = AppearancePanel(session)
        self.inspector.node_chosen.connect(self._go_to)

        scroll = ScrollingColumn(self.parameters)
        self.appearance.setFixedHeight(self.appearance.sizeHint().height())
        self.docks = [
            self._dock("Parameters", scroll, LEFT),
            self._dock("Inspector", self.inspector, RIGHT),
            self._dock("Appearance", self.appearance, RIGHT),
        ]
        window.resizeDocks(self.docks[:2], [320, 250], Qt.Orientation.Horizontal)

    def _dock(self, title: str, panel: QWidget, side: Qt.DockWidgetArea) -> QDockWidget:
        dock = QDockWidget(title, self._window)
        dock.setObjectName(title)
        dock.setTitleBarWidget(QWidget(dock))
        dock.setWidget(panel)
        self._window.addDockWidget(side, dock)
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
