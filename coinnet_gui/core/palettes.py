"""Colours for groups and for numbers."""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints

# Okabe and Ito's colour-blind-safe set, then Paul Tol's. Shape tells close ones apart.
GROUP_COLOURS = (
    "#1478b8",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#d55e00",
    "#62bdf0",
    "#e3d335",
    "#6a55c2",
    "#a8325e",
    "#8f9433",
)
NEUTRAL = "#aab0b8"


@dataclass(frozen=True)
class Palette:
    title: str
    groups: tuple[str, ...]
    # Viridis keeps its order in grey and for colour-blind readers.
    ramp: tuple[str, ...] = ("#482475", "#355f8d", "#21918c", "#44bf70", "#bddf26", "#fde725")
    neutral: str = NEUTRAL
    others: str = "#8a7f73"
    rimmed: bool = False  # pale nodes need a dark rim

    def shades(self, shares: Floats) -> Ints:
        stops, places = np.array([rgb(c) for c in self.ramp]), np.linspace(0, 1, len(self.ramp))
        return np.column_stack([np.interp(shares, places, p) for p in stops.T]).astype(np.uint8)


PALETTES = {
    "bright": Palette("Bright", GROUP_COLOURS),
    # Paul Tol's muted set, and cividis.
    "muted": Palette(
        "Muted",
        ("#332288", "#cc6677", "#44aa99", "#ddcc77", "#882255", "#88ccee", "#117733"),
        ("#00224e", "#35456c", "#666970", "#948e77", "#c8b866", "#fee838"),
    ),
    "grey": Palette(
        "Greys",
        (*("#262626", "#dcdcdc", "#858585") * 2, "#b0b0b0"),  # seven, out of step with the symbols
        ("#e8e8e8", "#141414"),
        neutral="#ffffff",
        others="#ededed",
        rimmed=True,
    ),
}
BRIGHT = PALETTES["bright"]


def rgb(colour: str) -> Ints:
    return np.frombuffer(bytes.fromhex(colour[1:]), np.uint8)
