"""Giving the communities names."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from ...core.words import counted, listed, shortened
from ...files.writers.export import Export
from ...project.names import community_names, named_communities, with_names
from ..help.topics import explained_by
from ..session import Session
from ..widgets import ScrollingColumn, describe, hint_label, text_label

MOST = 60


@dataclass(frozen=True)
class Community:
    name: str
    description: str
    # The member most firmly in it, which its name will follow, and those that hold its name now.
    anchor: str
    holders: frozenset[str]


def name_communities(session: Session, window: QWidget) -> None:
    session.with_export(
        "names", _communities, lambda found: NamesDialog(found, session, window).open()
    )


def _communities(export: Export) -> list[Community]:
    project = export.project
    found, links, labels, names = (
        project.communities,
        project.links,
        project.nodes.labels,
        community_names(project),
    )
    inside = found.group[links.source] == found.group[links.target]
    order = np.argsort(-links.sum_at_nodes(links.positive_weights * inside), kind="stable")
    bearers = named_communities(project)
    communities = []
    for number in range(min(found.count, MOST)):
        members = labels[order[found.group[order] == number]]
        some = listed((shortened(label, 14) for label in members), len(members), 3)
        own = frozenset(label for label, group in bearers.items() if group == number)
        communities.append(
            Community(
                names.get(number, ""), f"{counted(len(members), 'node')}: {some}", members[0], own
            )
        )
    return communities


class NamesDialog(QDialog):
    def __init__(self, communities: list[Community], session: Session, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle("Name the communities")
        explained_by(self, "figures.md#communities")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._communities, self._session = communities, session
        self.boxes = [QLineEdit(each.name, maxLength=80) for each in communities]
        grid = QGridLayout(rows := QWidget())
        for row, (box, each) in enumerate(zip(self.boxes, communities, strict=True)):
            describe(box, f"Name of community {row + 1}", "Leave it empty to keep the number.")
            box.setMinimumWidth(170)
            grid.addWidget(text_label(str(row + 1), "name", wrap=False), row, 0)
            grid.addWidget(box, row, 1)
            grid.addWidget(hint_label(each.description), row, 2)
        grid.setColumnStretch(2, 1)
        grid.setRowStretch(len(communities), 1)
        standard = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        self.buttons.accepted.connect(self._apply)
        self.buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        advice = "When the network changes, a name follows the first node listed beside it."
        layout.addWidget(
            hint_label(advice if communities else "A network without links has no communities.")
        )
        layout.addWidget(ScrollingColumn(rows), 1)
        layout.addWidget(self.buttons)
        self.resize(600, min(130 + 34 * len(communities), 560))

    def _apply(self) -> None:
        settings = self._session.settings
        for box, each in zip(self.boxes, self._communities, strict=True):
            if (name := box.text().strip()) != each.name:
                settings = with_names(settings, {each.anchor: name} if name else {}, each.holders)
        self.accept()
        self._session.change(
            community_names=settings.style.community_names,
            named_members=settings.style.named_members,
        )
