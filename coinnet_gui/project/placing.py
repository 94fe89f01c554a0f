"""Where the nodes are: placed by a method, or kept from before."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.layout.methods import LayoutMethod
from ..core.layout.packing import Layout
from ..core.layout.pins import with_pins
from ..core.layout.task import Task, Watcher
from ..core.links import Links
from ..core.work import Progress
from ..data.dataset import Axis
from ..settings.recipe import Settings
from ..settings.sections import StyleSettings

# The pinned nodes, and where they stay.
Pins = tuple[Ints, Floats]


@dataclass(frozen=True, eq=False)
class KeptLayout:
    """Positions that were shown, dragged or saved. The next layout goes on from them."""

    layout: Callable[[], Layout]  # so that the window need not work out those of a drag
    nodes: Axis
    settings: Settings
    settled: bool = True

    def is_final(self, settings: Settings) -> bool:
        return self.settled and self.settings.layout_key == settings.layout_key

    def is_start(self, nodes: Axis, settings: Settings) -> bool:
        """Only a layout of the same nodes, by the same method, is one to go on from."""
        own, wanted = self.settings.placement, settings.placement
        return (
            self.nodes.fingerprint == nodes.fingerprint
            and own.layout == wanted.layout
            and (own.layout != "map" or own.map_unit == wanted.map_unit)
        )


def pins_on(nodes: Axis, style: StyleSettings) -> Pins:
    spots = {label: (x, y) for label, x, y in style.pins}
    pinned = nodes.places(spots)
    return pinned, np.array([spots[label] for label in nodes.labels[pinned]]).reshape(-1, 2)


def place_nodes(
    method: LayoutMethod,
    links: Links,
    seed: int,
    start: Layout | None,
    groups: Ints | None,
    sites: Floats | None,
    pins: Pins,
    progress: Progress,
    watch: Watcher | None,
) -> Layout:
    def watch_pinned(so_far: Callable[[], Layout]) -> None:
        if watch:
            watch(lambda: with_pins(so_far(), links, *pins))

    layout = method.run(Task(links, seed, start, progress, watch_pinned, groups, sites))
    return with_pins(layout, links, *pins)
