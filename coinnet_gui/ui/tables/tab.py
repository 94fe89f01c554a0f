"""The Tables tab: the data, the nodes, the links and what was left out."""

from collections.abc import Callable
from functools import partial

from ...data.listings import Listing, data_listing, left_out_listing, link_listing, node_listing
from ...figures.scene import Scene
from ..display_state import DisplayState
from ..jobs import Runner
from ..selection import Selection
from ..session import Session
from ..theme import Theme
from ..widgets import ChoiceBox, Option
from .browser import ListingBrowser


def _data(picture: DisplayState) -> Listing:
    summary = picture.summary
    assert summary.builder.prepared
    nodes, features, values = summary.builder.prepared.by_node(summary.settings.data.nodes)
    noun = summary.builder.nouns.get(summary.settings.data.nodes, "context")
    return data_listing(nodes, noun, features.labels, values)


LISTINGS: dict[str, Callable[[DisplayState], Listing]] = {
    "Data": _data,
    "Nodes": lambda p: node_listing(
        p.scene.nodes, p.summary.builder.noun, p.scene.links, p.group_columns
    ),
    "Links": lambda p: link_listing(p.scene.nodes, p.scene.links, p.link_columns),
    "Left out": lambda p: left_out_listing(p.summary.builder.left_out, p.summary.builder.nouns),
}


class TablesTab(ListingBrowser):
    def __init__(
        self, session: Session, selection: Selection, runner: Runner, theme: Theme
    ) -> None:
        super().__init__(session, selection, runner, theme)
        self._name = "Data"
        self._source: tuple[Scene, str] | None = None
        self.which = ChoiceBox(
            "Table", "The data before scaling, the nodes, the links, or what was left out and why."
        )
        self.which.setFixedWidth(120)
        self.bar.insertWidget(0, self.which)
        self.which.chosen.connect(self.show_table)
        session.pictured.connect(lambda: self.show_table(self._name))

    def show_table(self, name: str) -> None:
        picture, self._name = self._session.picture, name
        if not picture:
            self._source = None
            self.show_listing(None)
            return
        names = [each for each in LISTINGS if each != "Data" or picture.summary.builder.prepared]
        name = name if name in names else names[0]
        self.which.offer((Option(each, each) for each in names), name)
        if (picture.scene, name) != self._source:
            self._source = picture.scene, name
            self.show_listing(partial(LISTINGS[name], picture))
