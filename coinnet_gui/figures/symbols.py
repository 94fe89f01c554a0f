"""Node shapes, and the colours of everything but the nodes."""

import math
from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats


@dataclass(frozen=True)
class Ink:
    """The colours of everything but the nodes."""

    paper: str
    text: str
    link: str
    accent: str
    plan: str = "#b08a5a"  # a backdrop's lines, which must not look like links


LIGHT_INK = Ink(paper="#ffffff", text="#22272e", link="#6f7985", accent="#b4441c")
GREY_INK = Ink(paper="#ffffff", text="#222222", link="#777777", accent="#000000", plan="#444444")
DARK_INK = Ink(paper="#171a1f", text="#e4e7eb", link="#8591a0", accent="#ffb27d")


@dataclass(frozen=True)
class Symbol:
    """A regular polygon, or with no sides a circle."""

    sides: int
    first_corner: float = 90  # degrees

    @property
    def reach(self) -> float:
        """The distance to a corner, for an area near that of the unit circle."""
        if not self.sides:
            return 1.0
        return 0.95 * math.sqrt(2 * math.pi / (self.sides * math.sin(2 * math.pi / self.sides)))

    def corners(self, turn: float = 0) -> Floats:
        """Corner by corner, with y upwards; `turn` is in sides."""
        count = self.sides or 40
        angles = math.radians(self.first_corner) + 2 * math.pi * (np.arange(count) + turn) / count
        return np.column_stack([self.reach * np.cos(angles), self.reach * np.sin(angles)])


SYMBOLS = (Symbol(0), Symbol(4, 45), Symbol(3), Symbol(4), Symbol(3, -90), Symbol(5))
