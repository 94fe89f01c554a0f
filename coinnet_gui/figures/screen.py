"""The network as pixels for one view of it. No Qt: the canvas runs this on its drawing thread."""

import math
from dataclasses import dataclass, field

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.layout.packing import Layout
from ..core.links import Links
from ..core.palettes import rgb
from ..core.work import Progress
from . import raster
from .scene import FEW_NODES, Scene
from .symbols import Ink

# While anything moves, about this many links stand in for them all.
MOVING_LINKS = 40_000
SMALLEST_RADIUS, LARGEST_RADIUS, LARGEST_ZOOMED_RADIUS = 1.1, 8.0, 11.0
FADE = 0.7


@dataclass(frozen=True)
class Viewport:
    """The layout's point at the centre of the picture, and pixels for each of its units."""

    x: float
    y: float
    scale: float

    def to_pixels(self, xy: Floats, size: tuple[int, int]) -> Floats:
        return np.asarray((xy - (self.x, self.y)) * (self.scale, -self.scale) + np.divide(size, 2))


@dataclass(frozen=True, eq=False)
class Shot:
    """What to draw. Lengths are device pixels, `ratio` of them to a nominal one."""

    scene: Scene
    xy: Floats
    viewport: Viewport
    radius: float
    size: tuple[int, int]
    ratio: float
    ink: Ink
    selected: Ints
    hovered: int | None
    moving: bool
    ground: Ints | None = None  # an image to paint on, in place of blank paper


@dataclass(frozen=True, eq=False)
class Pixels:
    image: Ints
    owner: Ints  # the node at each pixel, or −1
    xy: Floats
    radii: Floats
    # The nodes that the user's attention is on, to be labelled first.
    wanted: list[int]
    complete: bool


def fitted(layout: Layout, roomy: bool, size: tuple[int, int], ratio: float) -> Viewport:
    """The view that shows everything; `roomy` leaves space around it for labels."""
    low, high = layout.xy.min(axis=0), layout.xy.max(axis=0)
    margin = np.array([56, 36] if roomy else [24, 20]) * ratio
    room = np.maximum(np.subtract(size, 2 * margin), 10)
    scale = min(*room / (high - low + 1e-9), 1.5 * LARGEST_RADIUS * ratio / layout.radius)
    x, y = ((low + high) / 2).tolist()
    return Viewport(x, y, float(scale))


def screen_radius(layout: Layout, whole: Viewport, shown: Viewport, ratio: float) -> float:
    """Nodes grow more slowly than the zoom, so that zooming in parts them."""
    usual = min(max(layout.radius * whole.scale / ratio, SMALLEST_RADIUS), LARGEST_RADIUS)
    zoomed = usual * math.sqrt(shown.scale / whole.scale)
    return ratio * min(max(zoomed, 0.8), LARGEST_ZOOMED_RADIUS)


def ends_of_link_at(links: Links, xy: Floats, spot: tuple[float, float], reach: float) -> Ints:
    """The two nodes of the nearest link within reach of a spot, or none."""
    points = (xy - spot) @ np.array([1, 1j])
    start, along = points[links.source], points[links.target] - points[links.source]
    share = np.clip(-(start * along.conj()).real / (np.abs(along) ** 2 + 1e-300), 0, 1)
    distance = np.abs(start + share * along)
    if distance.min(initial=np.inf) > reach:
        return np.empty(0, np.intp)
    return np.array([links.source[distance.argmin()], links.target[distance.argmin()]], np.intp)


@dataclass
class Painter:
    """Keeps the last links drawn, so that hovering and selecting do not draw them again."""

    _key: tuple[object, ...] = ()
    _xy: Floats | None = None
    _density: Floats = field(default_factory=lambda: np.empty(0))

    def paint(self, shot: Shot, progress: Progress) -> Pixels:
        scene, ink = shot.scene, shot.ink
        xy, radii = shot.viewport.to_pixels(shot.xy, shot.size), shot.radius * scene.size
        key = scene.strokes, shot.viewport, shot.radius, shot.size
        stride = 1
        if key != self._key or shot.xy is not self._xy:
            stride = max(len(scene.strokes.links) // MOVING_LINKS, 1) if shot.moving else 1
            self._density = _density(shot, xy, slice(None, None, stride), stride, progress)
            self._key, self._xy = key, shot.xy if stride == 1 else None

        image = (
            raster.blank_image(shot.size, rgb(ink.paper)) if shot.ground is None else shot.ground
        )
        raster.paint_density(image, self._density, rgb(ink.link), 0.3 if len(shot.selected) else 1)
        if scene.stressed_links is not None:
            stressed = _density(shot, xy, scene.stressed_links, 3, progress)
            raster.paint_density(image, stressed, rgb(ink.accent))
        marked = (
            shot.selected if shot.hovered is None else np.union1d(shot.selected, [shot.hovered])
        )
        around = scene.link_numbers[marked] if len(marked) else None
        if around is not None:
            own = np.unique(around.data).astype(np.intp)
            boost = max(4 * min(1, (60 / max(len(own), 1)) ** 0.5), 0.7)
            raster.paint_density(image, _density(shot, xy, own, boost, progress), rgb(ink.accent))

        owner = np.full(shot.size[::-1], -1, np.int32)
        fills, paper = scene.colouring.colour, rgb(ink.paper)

        def paint(nodes: Ints, colours: Ints, grown: float, rim: Ints, rim_width: float) -> None:
            symbols = scene.colouring.symbol
            raster.paint_nodes(
                image, owner, nodes, xy, radii + grown, symbols, colours, rim, rim_width
            )

        rim_width, everyone = 0.16 * shot.radius, np.arange(len(xy))
        rim = rgb(ink.text) if scene.colouring.palette.rimmed else paper
        neighbours = everyone[:0] if around is None else np.unique(around.indices)
        if len(shot.selected):
            paint(everyone, (fills + FADE * (paper - fills.astype(float))), 0, paper, rim_width)
            paint(neighbours, fills, 0, rim, rim_width)
        else:
            paint(everyone, fills, 0, rim, rim_width)
        if len(marked) <= FEW_NODES:
            paint(marked, fills, rim_width, rgb(ink.text), 1.6 * shot.ratio)
        else:
            paint(marked, fills, 0, rim, rim_width)

        wanted = shot.selected[:FEW_NODES].tolist() if len(shot.selected) <= FEW_NODES else []
        if len(wanted) == 1 and shot.hovered in (None, wanted[0]) and len(neighbours) <= 25:
            wanted += neighbours.tolist()
        return Pixels(image, owner, xy, radii, wanted, stride == 1)


def _density(
    shot: Shot, xy: Floats, which: Ints | slice, boost: float, progress: Progress
) -> Floats:
    scene = shot.scene
    widths, ink = scene.strokes.width[which] * shot.radius, scene.strokes.opacity[which] * boost
    return raster.link_density(
        scene.strokes.links.take(which), widths, ink, xy, shot.size, progress
    )
