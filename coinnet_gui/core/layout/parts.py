"""A network's linked nodes, regrouped so that each component is one run of them."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, Table
from ..links import Links


@dataclass(frozen=True, eq=False)
class Parts:
    # The network's number for each node here. Component c is nodes[starts[c]:starts[c + 1]].
    nodes: Ints
    starts: Ints
    adjacency: Table

    @classmethod
    def of(cls, links: Links) -> "Parts":
        linked = np.flatnonzero(links.degree)
        nodes = linked[np.argsort(links.component[linked], kind="stable")]
        starts = np.cumsum([0, *np.bincount(links.component[nodes])])
        place = np.zeros(links.node_count, np.int32)
        place[nodes] = np.arange(len(nodes))
        renumbered = Links(
            len(nodes), place[links.source], place[links.target], links.positive_weights
        )
        return cls(nodes, starts, renumbered.adjacency)

    @property
    def sizes(self) -> Ints:
        return np.diff(self.starts)

    def for_each_node(self, of_components: Floats) -> Floats:
        return np.repeat(of_components, self.sizes, axis=-1)

    def means(self, of_nodes: Floats) -> Floats:
        return np.asarray(np.add.reduceat(of_nodes, self.starts[:-1], axis=-1) / self.sizes)

    def bounds(self, xy: Floats) -> tuple[Floats, Floats]:
        """Each component's lowest and highest corner, for positions of shape (2, nodes)."""
        firsts = self.starts[:-1]
        return np.minimum.reduceat(xy, firsts, axis=1), np.maximum.reduceat(xy, firsts, axis=1)
