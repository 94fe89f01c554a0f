"""What a layout is given."""

from collections.abc import Callable
from dataclasses import dataclass

from ..arrays import Floats, Ints
from ..links import Links
from ..work import Progress, interruptibly, silent
from .packing import Layout
from .parts import Parts

# Shown a function that makes the layout so far; it calls that only when it wants a frame.
Watcher = Callable[[Callable[[], Layout]], None]


@dataclass(frozen=True, eq=False)
class Task:
    """The same links, seed and `previous` layout give the same result on any number of cores."""

    links: Links
    seed: int = 0
    previous: Layout | None = None
    progress: Progress = silent
    watch: Watcher | None = None
    communities: Ints | None = None
    sites: Floats | None = None  # on a flat map; NaN where unknown

    def parts(self) -> Parts:
        return interruptibly(lambda: Parts.of(self.links), "Placing nodes", self.progress)

    def report(self, share: float, so_far: Callable[[], Layout]) -> None:
        self.progress("Placing nodes", share)
        if self.watch:
            self.watch(so_far)
