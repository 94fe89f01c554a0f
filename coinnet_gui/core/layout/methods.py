"""The layouts on offer, one row each."""

from collections.abc import Callable
from dataclasses import dataclass

from .circle import circle
from .clusters import clusters
from .fruchterman import fruchterman_reingold
from .packing import Layout
from .sites import on_the_map
from .task import Task


@dataclass(frozen=True)
class LayoutMethod:
    name: str
    title: str
    sentence: str
    wording: str  # for a paper: "Nodes were placed …"
    run: Callable[[Task], Layout]
    needs_communities: bool = False


LAYOUTS = {
    method.name: method
    for method in (
        LayoutMethod(
            "fr",
            "Springs",
            "Fruchterman–Reingold: links pull, and nodes repel.",
            "by a weighted force-directed layout (Fruchterman & Reingold 1991)",
            fruchterman_reingold,
        ),
        LayoutMethod(
            "clusters",
            "Clusters",
            "Keeps neighbours together. For large networks.",
            "by a neighbour-embedding layout (after Tang et al. 2016)",
            clusters,
        ),
        LayoutMethod(
            "circle",
            "Circle",
            "One ring, community by community.",
            "on a circle, by community and then by seriation",
            circle,
            needs_communities=True,
        ),
        LayoutMethod(
            "map",
            "Map",
            "Each node where it was found.",
            "at their sites’ coordinates, fanned out where they would overlap",
            on_the_map,
        ),
    )
}
