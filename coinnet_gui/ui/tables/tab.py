"""The Tables tab: the data, the nodes, the links and what was left out."""

from collections.abc import Callable
from functools import partial

from ...figures.scene import Scene
from ...project import listings
from ...project.listings import Listing
from ..jobs import Runner
from ..results import Survey
from ..selection import Selection
from ..session import Session
from ..theme import Theme
from ..widgets import ChoiceBox, Option
from .browser import ListingBrowser


def _data(survey: Survey, scene: Scene) -> Listing:
    assert survey.prepared
    nodes, features, values = survey.prepared.by_node(survey.settings.nodes)
    return listings.data_listing(
        nodes, survey.nouns.get(survey.settings.nodes, "context"), features.labels, values
    )


LISTINGS: dict[str, Callable[[Survey, Scene], Listing]] = {
    "Data": _data,
    "Nodes": lambda survey, scene: listings.node_listing(
        scene.nodes, survey.noun, scene.links, scene.community
    ),
    "Links": lambda survey, scene: listings.link_listing(scene.nodes, scene.links),
    "Left out": lambda survey, scene: listings.left_out_listing(survey.left_out, survey.nouns),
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
        names = [each for each in LISTINGS if each != "Data" or picture.survey.prepared]
        name = name if name in names else names[0]
        self.which.offer((Option(each, each) for each in names), name)
        if (picture.scene, name) != self._source:
            self._source = picture.scene, name
            self.show_listing(partial(LISTINGS[name], picture.survey, picture.scene))
