"""The selected nodes, shared by every view."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject, Signal

from ..core.arrays import Ints
from ..core.words import search_key
from ..data.dataset import Axis
from .jobs import Runner
from .session import Session

NOTHING: Ints = np.empty(0, np.intp)


class Selection(QObject):
    changed = Signal()
    # A search ended: how many nodes it found, and whether the view should move to them.
    found = Signal(int, bool)

    def __init__(self, session: Session, runner: Runner) -> None:
        super().__init__(session)
        self._session, self._runner = session, runner
        self.nodes = NOTHING
        self._fingerprint = 0
        session.pictured.connect(self._check_nodes)

    def set(self, nodes: Ints) -> None:
        self._runner.cancel("select")
        self.nodes = nodes
        self.changed.emit()

    def clear(self) -> None:
        self.set(NOTHING)

    def set_later(self, choose: Callable[[], Ints], adding: bool = False) -> None:
        """Select nodes that take some work to list."""
        before = self.nodes if adding else NOTHING
        self._runner.submit("select", lambda job: np.union1d(before, choose()), self.set)

    def toggle(self, node: int) -> None:
        before = self.nodes
        self.set_later(lambda: np.setxor1d(before, [node]))

    def find(self, text: str, reveal: bool) -> None:
        """The nodes with just this label or, failing that, those whose label holds the text."""
        picture = self._session.picture
        if not text.strip() or not picture:
            self.clear()
            return

        def show(nodes: Ints) -> None:
            self.set(nodes)
            self.found.emit(len(nodes), reveal)

        self._runner.submit("select", lambda job: _matching(picture.scene.nodes, text), show)

    def _check_nodes(self) -> None:
        picture = self._session.picture
        fingerprint = picture.scene.nodes.fingerprint if picture else 0
        if fingerprint != self._fingerprint:
            self._fingerprint = fingerprint
            self.clear()


def _matching(nodes: Axis, text: str) -> Ints:
    holding, sought = nodes.holding(text), search_key(text)
    same = holding[[nodes.search_keys[node] == sought for node in holding]]
    return same if len(same) else holding
