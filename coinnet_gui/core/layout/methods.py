"""The layouts on offer, one row each."""

from collections.abc import Callable
from dataclasses import dataclass

from .circle import circle
from .clusters import clusters
from .fruchterman import fruchterman_reingold
from .packing import Layout
from .task import Task


@dataclass(frozen=True)
class LayoutMethod:
    name: str
    title: str
    sentence: str
    run: Callable[[Task], Layout]


LAYOUTS = {
    method.name: method
    for method in (
        LayoutMethod(
            "fr",
            "Springs",
            "Fruchterman–Reingold: links pull, and nodes repel.",
            fruchterman_reingold,
        ),
        LayoutMethod(
            "clusters", "Clusters", "Keeps neighbours together. For large networks.", clusters
        ),
        LayoutMethod("circle", "Circle", "One ring, community by community.", circle),
    )
}
