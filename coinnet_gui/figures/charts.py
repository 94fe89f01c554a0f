"""Plots as plain descriptions, drawn alike on screen and on paper."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ..core.arrays import Floats, Ints, Texts
from ..core.layout.packing import Layout
from ..core.palettes import GROUP_COLOURS, rgb
from ..core.work import Progress
from ..data.listings import Listing
from ..project.project import Project
from .colouring import Colouring, Key
from .scene import Scene
from .symbols import Ink

MAIN, SECOND = GROUP_COLOURS[0], GROUP_COLOURS[4]
# A heat map is drawn with at most this many cells a side, and labelled up to this many.
MOST_CELLS, MOST_TICKS = 400, 75


@dataclass(frozen=True, eq=False)
class Line:
    x: Floats | Ints
    y: Floats | Ints
    colour: str = MAIN
    dotted: bool = False  # as separate points


@dataclass(frozen=True, eq=False)
class Bars:
    edges: Floats
    heights: Floats | Ints
    colour: str = MAIN


@dataclass(frozen=True, eq=False)
class Spans:
    """Level intervals at heights `y`, each with a point on it."""

    y: Floats | Ints
    low: Floats
    point: Floats
    high: Floats
    colour: str = MAIN


@dataclass(frozen=True, eq=False)
class Cloud:
    """Many faint points."""

    xy: Floats
    colour: str = MAIN

    @property
    def opacity(self) -> float:
        return float(np.clip(14 * len(self.xy) ** -0.5, 0.12, 0.7))


@dataclass(frozen=True, eq=False)
class Cut:
    """An upright line. If it has `change`, it can be dragged, and that gives the new settings."""

    x: float
    change: Callable[[float], dict[str, Any]] | None = None
    label: str = ""


@dataclass(frozen=True, eq=False)
class Dots:
    """One for each of `nodes`."""

    xy: Floats
    nodes: Ints
    colouring: Colouring

    @cached_property
    def batches(self) -> list[tuple[Ints, tuple[int, ...], int]]:
        """The dots that look alike, with their colour and symbol. Shades of a ramp are rounded."""
        colour = self.colouring.colour[self.nodes]
        colour = colour // 16 * 16 + 8 if self.colouring.ramp else colour
        looks, which = np.unique(
            np.column_stack([colour, self.colouring.symbol[self.nodes]]),
            axis=0,
            return_inverse=True,
        )
        return [
            (np.flatnonzero(which == i), tuple(look[:3]), look[3])
            for i, look in enumerate(looks.tolist())
        ]


@dataclass(frozen=True, eq=False)
class HeatAxis:
    labels: Texts
    nodes: Ints | None  # which node each row or column is, if they are the nodes
    breaks: Ints  # where one group ends and the next begins


@dataclass(frozen=True, eq=False)
class Heat:
    rows: HeatAxis
    columns: HeatAxis
    # The values of some rows and columns, averaged down to `MOST_CELLS` a side.
    read: Callable[[range, range, Progress], Floats]
    whole: Floats
    name: str  # on the colour bar; "" for presences, which need none

    @property
    def limits(self) -> tuple[float, float]:
        return float(self.whole.min(initial=0)), float(self.whole.max(initial=1e-9))

    def colours(self, values: Floats, ink: Ink, grey: bool = False) -> Ints:
        """From the paper's colour at 0 to blue, and to orange for negative values."""
        top = max(map(abs, self.limits))
        dark = rgb(ink.paper).mean() < 128
        if grey:
            low, high = self.limits
            share = np.clip((values - low) / (high - low), 0, 1)[..., None].repeat(3, axis=-1)
            return np.asarray(25 + 230 * (share if dark else 1 - share), np.uint8)
        far = ("#ffd9a8", "#d6eeff") if dark else ("#6b2a00", "#08306b")
        stops = np.array([rgb(c) for c in (far[0], "#e08a2e", ink.paper, "#3f93cc", far[1])])
        parts = [np.interp(values / top, np.linspace(-1, 1, 5), part) for part in stops.T]
        return np.stack(parts, axis=-1).astype(np.uint8)


@dataclass(frozen=True, eq=False)
class SmallNetwork:
    scene: Scene
    layout: Layout


Mark = Line | Bars | Spans | Cloud | Cut | Dots | Heat | SmallNetwork


@dataclass(frozen=True, eq=False)
class Panel:
    title: str
    marks: tuple[Mark, ...]
    x_label: str = ""
    y_label: str = ""
    logarithmic: bool = False
    # The settings that a click on the panel adopts.
    adopts: dict[str, Any] | None = None
    # Where to put ticks and what to write there, if not plain numbers.
    x_ticks: Mapping[float, str] | None = None
    y_ticks: Mapping[float, str] | None = None
    x_range: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        for mark in self.marks:
            if not isinstance(mark, Mark):
                raise TypeError(f"{mark!r} is not a mark that can be drawn")
            if isinstance(mark, Heat | SmallNetwork) and len(self.marks) > 1:
                raise TypeError(f"A {type(mark).__name__} fills its panel alone")


@dataclass(frozen=True, eq=False)
class Chart:
    """With no panels, the numbers themselves are shown. A second line of `text` is a footnote."""

    text: str
    numbers: Listing
    panels: tuple[Panel, ...] = ()
    columns: int = 1
    keys: tuple[Key, ...] = ()
    shared_x: bool = False
    # Buttons: for each one's wording, the settings that it changes.
    offers: Mapping[str, dict[str, Any]] = field(default_factory=dict)
    # The same study of another analysis, for an export that holds something back.
    remake: "Callable[[Project], Chart] | None" = None


def averaged(values: Floats) -> Floats:
    """At most `MOST_CELLS` a side, each the mean of those that it stands for."""
    for axis, size in enumerate(values.shape):
        if size > MOST_CELLS:
            starts = np.linspace(0, size, MOST_CELLS, endpoint=False).astype(int)
            counts = np.expand_dims(np.diff(starts, append=size), 1 - axis)
            values = np.add.reduceat(values, starts, axis) / counts
    return values
