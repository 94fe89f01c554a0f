"""What a map has besides its nodes and links: a backdrop, stalks and a scale bar."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..core.arrays import Flags, Floats, Ints
from ..core.errors import InputError
from ..core.layout.packing import Layout
from ..data.backdrop import Backdrop
from ..data.geography import Geography
from .symbols import DARK_INK, Ink


def backdrop_opacity(ink: Ink) -> float:
    """Plans are mostly pale, and on dark paper would drown the links."""
    return 0.25 if ink is DARK_INK else 0.55


@dataclass(frozen=True, eq=False)
class Ground:
    """The backdrop's parts are in the layout's units."""

    geography: Geography
    lines: tuple[Floats, ...] = ()
    image: Ints | None = None
    corners: Floats | None = None

    @cached_property
    def joined_lines(self) -> tuple[Floats, Flags]:
        """All their points, and whether each is joined to the next."""
        joined = np.ones(sum(map(len, self.lines)), bool)
        joined[np.cumsum([len(line) for line in self.lines]) - 1] = False
        return np.vstack(self.lines), joined

    @cached_property
    def dots(self) -> Floats:
        return np.array([line[0] for line in self.lines if len(line) == 1]).reshape(-1, 2)

    def scale_bar(self, longest: float) -> tuple[float, str]:
        """A round length up to `longest`, and its wording."""
        unit, size = self.geography.fitting_unit(longest)
        power = 10.0 ** math.floor(math.log10(longest / size))
        length = max(step * power for step in (1, 2, 5) if step * power <= longest / size * 1.001)
        return length * size, f"{length:,g} {unit}"


def ground_of(geography: Geography, backdrop: Backdrop | None) -> Ground:
    if backdrop is None:
        return Ground(geography)
    corners = None if backdrop.corners is None else geography.flat(backdrop.corners)
    return Ground(geography, tuple(map(geography.flat, backdrop.lines)), backdrop.image, corners)


def check_overlap(geography: Geography, backdrop: Backdrop) -> None:
    """A backdrop in other coordinates would silently lie out of sight."""
    sites = geography.sites[geography.known]
    boxes = backdrop.bounds, (sites.min(axis=0), sites.max(axis=0))
    if (boxes[0][0] > boxes[1][1]).any() or (boxes[1][0] > boxes[0][1]).any():
        its, theirs = (f"x {a[0]:.7g} to {b[0]:.7g}, y {a[1]:.7g} to {b[1]:.7g}" for a, b in boxes)
        raise InputError(
            f"{backdrop.name} covers {its}, but the sites lie at {theirs}. "
            "Save it in the same coordinates as the sites."
        )


def stalks(layout: Layout, shown: Flags | None) -> Floats:
    """From its site to each node that had to stand off from it, as (stalks, 2 ends, 2)."""
    if layout.sites is None:
        return np.empty((0, 2, 2))
    moved = np.hypot(*np.nan_to_num(layout.xy - layout.sites).T) > layout.radius
    moved = moved if shown is None else moved & shown
    return np.stack([layout.sites[moved], layout.xy[moved]], axis=1)
