"""The layouts on offer, one row each."""

from collections.abc import Callable
from dataclasses import dataclass

from ..links import Links
from ..work import Progress
from .fruchterman import Watcher, fruchterman_reingold
from .packing import Layout


@dataclass(frozen=True)
class LayoutMethod:
    name: str
    title: str
    # (links, seed, the layout to go on from, progress, watcher)
    run: Callable[[Links, int, Layout | None, Progress, Watcher | None], Layout]


LAYOUTS = {
    method.name: method
    for method in (LayoutMethod("fr", "Fruchterman–Reingold", fruchterman_reingold),)
}
