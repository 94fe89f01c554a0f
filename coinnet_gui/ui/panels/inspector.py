"""The inspector: the selected nodes or, with none selected, how the data were read."""

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtWidgets import QTextBrowser

from ..jobs import Runner
from ..selection import Selection
from ..session import Session
from ..theme import Theme
from .pages import SelectionPage, reading_page


class Inspector(QTextBrowser):
    node_chosen = Signal(list)

    def __init__(
        self, session: Session, selection: Selection, runner: Runner, theme: Theme
    ) -> None:
        super().__init__(openLinks=False)
        self.setObjectName("details")
        self.setAccessibleName("Inspector")
        self.setAcceptDrops(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(12)
        self._session, self._selection, self._runner, self._theme = (
            session,
            selection,
            runner,
            theme,
        )
        self._html, self._nodes = "", selection.nodes
        self._made_from: object = None
        self.anchorClicked.connect(self._follow_link)
        for signal in session.pictured, session.summarised, selection.changed, theme.changed:
            signal.connect(self._refresh)

    def _follow_link(self, link: QUrl) -> None:
        self.node_chosen.emit([int(node) for node in link.fragment().split(",")])

    def _refresh(self) -> None:
        summary, picture, nodes = (
            self._session.summary,
            self._session.picture,
            self._selection.nodes,
        )
        colours = self._theme.colours
        if picture and len(nodes):
            if (picture.scene, nodes is self._nodes, colours) != self._made_from:
                self._made_from, self._nodes = (picture.scene, True, colours), nodes
                self._runner.submit(
                    "inspect",
                    lambda job: SelectionPage(picture, colours, job.progress).html(nodes),
                    self._show,
                )
        elif summary:
            self._made_from = None
            self._runner.cancel("inspect")
            self._show(reading_page(summary, colours))

    def _show(self, html: str) -> None:
        if html != self._html:
            self._html = html
            self.setHtml(html)
