"""Holding pinned nodes in place, whatever the layout."""

from dataclasses import replace

import numpy as np

from ..arrays import Floats, Ints
from ..links import Links
from ..tables import row_sums
from .packing import Layout

# Each node follows this share of its neighbours' move.
FOLLOWING, ROUNDS = 0.85, 20


def with_pins(layout: Layout, links: Links, nodes: Ints, spots: Floats) -> Layout:
    """Pinned nodes go to their spots, and draw their neighbours along. On a map nothing follows."""
    if not len(nodes):
        return layout
    move, wanted = np.zeros_like(layout.xy), spots - layout.xy[nodes]
    adjacency = links.adjacency
    strength = row_sums(adjacency, adjacency.data)[:, None]
    for _ in range(ROUNDS if layout.sites is None else 0):
        move[nodes] = wanted
        move = FOLLOWING * (adjacency @ move) / np.where(strength > 0, strength, 1)
    xy = layout.xy + move
    xy[nodes] = spots
    return replace(layout, xy=xy)
