"""The inspector: the selected nodes or, with none selected, how the data were read."""

from collections.abc import Iterable
from html import escape

import numpy as np
from PySide6.QtCore import QUrl, Signal
from PySide6.QtWidgets import QTextBrowser

from ...core.arrays import Ints
from ...core.words import counted, shortened
from ...figures.scene import Scene
from ...project.report import node_facts
from ..jobs import Runner
from ..results import Survey
from ..selection import Selection
from ..session import Session
from ..theme import Colours, Theme

MOST_LISTED = 40
MOST_LINKS = 12


class Inspector(QTextBrowser):
    node_chosen = Signal(int)

    def __init__(
        self, session: Session, selection: Selection, runner: Runner, theme: Theme
    ) -> None:
        super().__init__(openLinks=False)
        self.setObjectName("details")
        self.setAccessibleName("Inspector")
        self.setAcceptDrops(False)
        self.document().setDocumentMargin(12)
        self._session, self._selection, self._runner, self._theme = (
            session,
            selection,
            runner,
            theme,
        )
        self._html = ""
        self.anchorClicked.connect(self._follow_link)
        for signal in session.pictured, session.surveyed, selection.changed, theme.changed:
            signal.connect(self._refresh)

    def _follow_link(self, link: QUrl) -> None:
        self.node_chosen.emit(int(link.fragment()))

    def _refresh(self) -> None:
        survey, picture, nodes = self._session.survey, self._session.picture, self._selection.nodes
        page = _Page(self._theme.colours)
        if survey and picture and len(nodes):
            describe = page.one_node if len(nodes) == 1 else page.many_nodes
            self._runner.submit(
                "inspect", lambda job: describe(picture.scene, nodes, survey.noun), self._show
            )
        elif survey:
            self._runner.cancel("inspect")
            self._show(page.reading(survey))

    def _show(self, html: str) -> None:
        if html != self._html:
            self._html = html
            self.setHtml(html)


class _Page:
    def __init__(self, colours: Colours) -> None:
        self._colours = colours

    def reading(self, survey: Survey) -> str:
        notes = "".join(f"<p style='margin: 0 0 5px 0'>{escape(note)}</p>" for note in survey.notes)
        advice = self._muted(f"Click a {survey.noun} to see its strongest links.")
        return f"{self._heading('How the file was read', 0)}{notes}<p>{advice}</p>"

    def one_node(self, scene: Scene, nodes: Ints, noun: str) -> str:
        node = int(nodes[0])
        facts = node_facts(scene.nodes, scene.links, node)
        if scene.community is not None and scene.links.degree[node]:
            facts.append(("Community", str(scene.community[node] + 1)))
        html = self._muted(noun.capitalize()) + self._name(scene.nodes.labels[node])
        html += self._table(
            (self._muted(shortened(name, 20)), escape(text)) for name, text in facts
        )
        row = scene.link_numbers[[node]]
        weights = scene.links.weight[row.data.astype(np.intp)]
        if strongest := np.argsort(-np.abs(weights), kind="stable")[:MOST_LINKS].tolist():
            html += self._heading("Strongest links", 12)
            html += self._table(
                (self._link(scene, row.indices[i]), f"{weights[i]:.3g}") for i in strongest
            )
        return html

    def many_nodes(self, scene: Scene, nodes: Ints, noun: str) -> str:
        among = int(np.isin(scene.link_numbers[nodes].indices, nodes).sum()) // 2
        names = ", ".join(self._link(scene, node) for node in nodes[:MOST_LISTED])
        more = f" and {len(nodes) - MOST_LISTED:,} more" if len(nodes) > MOST_LISTED else ""
        links = self._muted(f"{counted(among, 'link')} among them")
        return f"{self._name(counted(len(nodes), noun))}{links}<p>{names}{more}</p>"

    def _heading(self, text: str, space: int) -> str:
        return f"<p style='font-weight: 600; margin: {space}px 0 5px 0'>{self._muted(text)}</p>"

    def _name(self, text: str) -> str:
        return (
            f"<p style='font-size: large; font-weight: 600; margin: 0 0 4px 0'>{escape(text)}</p>"
        )

    def _muted(self, text: str) -> str:
        return f"<span style='color: {self._colours.muted}'>{escape(text)}</span>"

    def _link(self, scene: Scene, node: int) -> str:
        style = f"color: {self._colours.accent}; text-decoration: none"
        return (
            f"<a href='#{node}' style='{style}'>{escape(shortened(scene.nodes.labels[node]))}</a>"
        )

    def _table(self, rows: Iterable[tuple[str, str]]) -> str:
        cells = "".join(
            f"<tr><td>{left}</td><td align='right'>{right}</td></tr>" for left, right in rows
        )
        return f"<table width='100%' cellpadding='1'>{cells}</table>"
