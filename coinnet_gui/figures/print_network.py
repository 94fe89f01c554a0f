"""A network for print, drawn by matplotlib. All lengths are in points."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Polygon, Rectangle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from ..core.arrays import Flags, Floats, Ints
from ..core.layout.packing import Layout
from ..core.palettes import Palette, rgb
from . import raster
from .colouring import Colouring
from .labels import place_labels
from .legend import Item, lay_out_legend
from .maps import Ground, backdrop_opacity, stalks
from .outlines import FILL_OPACITY, LINE_OPACITY
from .print_page import MARGIN, PrintPage
from .scene import Scene
from .symbols import SYMBOLS

TALLEST = 1.1  # times the width
LABEL_SIZE = 0.87  # times the font size
# Past this, links become one image under vector nodes and text, so that the file stays usable.
MOST_VECTOR_LINKS = 20_000
# Thinner lines vanish in print.
HAIRLINE = 0.25


@dataclass(frozen=True, eq=False)
class Placing:
    """A layout, centred on a field that runs from (0, 0) to `size`."""

    layout: Layout
    scale: float
    radius: float
    size: tuple[float, float]

    def __call__(self, points: Floats) -> Floats:
        return np.asarray((points - self._middle) * self.scale + np.array(self.size) / 2)

    @cached_property
    def _middle(self) -> Floats:
        return np.asarray((self.layout.xy.min(axis=0) + self.layout.xy.max(axis=0)) / 2)


def draw_figure(scene: Scene, layout: Layout, sheet: PrintPage) -> Figure:
    width, em = sheet.page.points, sheet.page.font_size
    placing = _placing(scene, layout, sheet)
    items, depth = list[Item](), 0.0
    if sheet.page.legend:
        items, depth = lay_out_legend(scene, placing.radius, width - 2 * MARGIN, em, sheet.width_of)
        depth += MARGIN / 2
    figure, below = sheet.figure(placing.size[1] + depth)
    axes = figure.add_axes((0, below, 1, 1 - below))
    axes.set_axis_off()
    draw_network(axes, scene, placing, sheet)
    _draw_labels(axes, scene, placing, sheet)
    for item in items:
        draw_legend_item(axes, item, scene.colouring.palette, sheet)
    axes.set(xlim=(0, width), ylim=(-depth, placing.size[1]), aspect="auto")
    return figure


def draw_network(axes: Axes, scene: Scene, placing: Placing, sheet: PrintPage) -> None:
    xy = placing(placing.layout.xy)
    if scene.ground:
        _draw_ground(axes, scene.ground, scene.shown, placing, sheet)
    for group in scene.groups:
        colour = tuple(group.colour / 255)
        look: dict[str, Any] = {"fc": (*colour, FILL_OPACITY), "ec": (*colour, LINE_OPACITY)}
        axes.add_patch(Polygon(group.outline(xy, placing.radius), lw=0.5, zorder=0.5, **look))
    _draw_links(axes, scene, slice(None), sheet.ink.link, placing, sheet)
    if scene.stressed_links is not None:
        _draw_links(axes, scene, scene.stressed_links, sheet.ink.accent, placing, sheet)
    draw_nodes(axes, xy, placing.radius * scene.size, scene.colouring, np.arange(len(xy)), sheet)


def draw_nodes(
    axes: Axes, xy: Floats, radii: Floats, colouring: Colouring, nodes: Ints, sheet: PrintPage
) -> None:
    colours, symbols = colouring.colour[nodes], colouring.symbol[nodes]
    rim = sheet.ink.text if colouring.palette.rimmed else sheet.ink.paper
    # Viewers draw the thinnest rim a pixel wide, which would hide a tiny node.
    rim_width = 0.15 * float(radii.mean()) * (radii.max() >= 1 or colouring.palette.rimmed)
    for symbol in np.unique(symbols):
        own = symbols == symbol
        _draw_symbols(axes, xy[own], radii[own], colours[own], symbol, rim, rim_width)


def _marker(symbol: int) -> MarkerStyle:
    corners = SYMBOLS[symbol].corners()
    outline = Path(np.vstack([corners, corners[:1]]), closed=True)
    return MarkerStyle(outline if SYMBOLS[symbol].sides else "o")


def _placing(scene: Scene, layout: Layout, sheet: PrintPage) -> Placing:
    """Labels at the edge get room, and nodes stay large enough to tell their shapes apart."""
    width, em = sheet.page.points, sheet.page.font_size
    pad = MARGIN + np.array([6.0, 6.0])
    if scene.has_labels:
        longest = max(map(len, scene.nodes.labels[scene.prominence[:500]]), default=0)
        pad += min(0.4 * longest * em, 0.07 * width), em
    if scene.groups:
        pad = np.maximum(pad, MARGIN + np.array([2.0, 2.4]) * em)
    span, count = np.ptp(layout.xy, axis=0) + 1e-9, len(layout.xy)
    room = np.maximum(np.array([width, TALLEST * width]) - 2 * pad, width / 4)
    scale = float(min(*room / span, width / 88 / layout.radius))
    radius = max(layout.radius * scale, 1.7 if count <= 500 and not scene.ground else 0.5)
    bar = 2 * em * bool(scene.ground)
    return Placing(layout, scale, radius, (width, float(span[1] * scale + 2 * max(pad[1], bar))))


def _write(axes: Axes, x: float, y: float, text: str, type_: dict[str, Any], **more: Any) -> None:
    baseline = y - 0.35 * type_["font"].get_size_in_points()
    axes.text(x, baseline, text, zorder=5, **type_, **more)


def _draw_ground(
    axes: Axes, ground: Ground, in_full: Flags | None, placing: Placing, sheet: PrintPage
) -> None:
    ink, (width, _), em = sheet.ink, placing.size, sheet.page.font_size
    field = Rectangle((0, 0), *placing.size, transform=axes.transData)
    if ground.image is not None and ground.corners is not None:
        origin, right, down = placing(ground.corners)
        onto = Affine2D.from_values(*(right - origin), *(down - origin), *origin)
        image = ground.image
        if sheet.grey:
            image = np.dstack([*[image[..., :3].mean(axis=2).astype(np.uint8)] * 3, image[..., 3]])
        shown = axes.imshow(image, extent=(0, 1, 1, 0), alpha=backdrop_opacity(ink), zorder=0)
        shown.set(transform=onto + axes.transData, clip_path=field)
    if lines := [placing(line) for line in ground.lines if len(line) > 1]:
        drawn = LineCollection(
            lines, linewidths=0.7, colors=ink.plan, linestyles="--" if sheet.grey else "-", zorder=0
        )
        axes.add_collection(drawn, autolim=False).set_clip_path(field)
    if len(ground.dots):
        axes.plot(*placing(ground.dots).T, "+", ms=2.5, mew=0.4, c=ink.plan, zorder=0)[
            0
        ].set_clip_path(field)
    if len(ends := placing(stalks(placing.layout, in_full))):
        axes.add_collection(
            LineCollection(
                list(ends), linewidths=min(HAIRLINE, placing.radius / 8), colors=ink.text, zorder=2
            )
        )
        axes.plot(
            *np.unique(ends[:, 0], axis=0).T,
            "o",
            ms=min(placing.radius / 2, 1.5),
            mew=0,
            color=ink.text,
            zorder=2,
        )
    length, text = ground.scale_bar(width / 5 / placing.scale)
    left, right_end, y = MARGIN, MARGIN + length * placing.scale, 0.7 * em
    xs, ys = [left, left, right_end, right_end], [y + 2, y - 1, y - 1, y + 2]
    axes.plot(xs, ys, color=ink.text, lw=0.7, solid_joinstyle="miter", zorder=5)
    _write(axes, right_end + 0.4 * em, y, text, sheet.type(LABEL_SIZE))


def _draw_links(
    axes: Axes, scene: Scene, which: Ints | slice, colour: str, placing: Placing, sheet: PrintPage
) -> None:
    strokes, xy, (width, height) = scene.strokes, placing(placing.layout.xy), placing.size
    links, widths = strokes.links.take(which), strokes.width[which] * placing.radius
    opacity = (
        strokes.opacity if isinstance(which, slice) else np.minimum(2 * strokes.opacity[which], 1)
    )
    if len(links) <= MOST_VECTOR_LINKS:
        lines = np.stack([xy[links.source], xy[links.target]], axis=1)
        # A line that has to be widened keeps its amount of ink.
        opacity, widths = opacity * np.minimum(widths / HAIRLINE, 1), np.maximum(widths, HAIRLINE)
        colours = np.column_stack([np.tile(rgb(colour) / 255, (len(links), 1)), opacity])
        axes.add_collection(
            LineCollection(list(lines), linewidths=widths, colors=colours, zorder=1)
        )
        return
    dots = sheet.page.dpi / 72
    size = round(width * dots), round(height * dots)
    image = raster.blank_image(size, rgb(colour))
    density = raster.link_density(links, widths * dots, opacity, xy * dots, size, sheet.progress)
    image[..., 3] = -255 * np.expm1(-density)
    axes.imshow(image, origin="lower", extent=(0, width, 0, height), interpolation="none", zorder=1)


def _draw_symbols(
    axes: Axes, xy: Floats, radii: Floats, colours: Ints, symbol: int, rim: str, rim_width: float
) -> None:
    # matplotlib shrinks a marker into a unit box, and takes its size as the box's area.
    box = 2 * np.abs(SYMBOLS[symbol].corners()).max() * (radii + rim_width / 2)
    look: dict[str, Any] = {"edgecolors": rim, "linewidths": rim_width, "zorder": 3}
    axes.scatter(xy[:, 0], xy[:, 1], s=box**2, c=colours / 255, marker=_marker(symbol), **look)


def _draw_labels(axes: Axes, scene: Scene, placing: Placing, sheet: PrintPage) -> None:
    # A pale box, not a stroked halo, which would turn the text into outlines.
    backing = {"boxstyle": "round,pad=0.08", "fc": sheet.ink.paper, "ec": "none", "alpha": 0.7}
    height = 1.2 * LABEL_SIZE * sheet.page.font_size
    corner = np.array([MARGIN / 2, 1.2 * height if scene.ground else MARGIN / 2])
    inner = placing.size[0] - MARGIN, placing.size[1] - MARGIN / 2 - corner[1]

    def text_width(text: str, bold: bool) -> float:
        return sheet.width_of(text, bold, 1 if bold else LABEL_SIZE)

    xy = placing(placing.layout.xy) - corner
    for label in place_labels(scene, xy, placing.radius, inner, text_width, height):
        type_ = sheet.type(1 if label.bold else LABEL_SIZE, label.bold)
        _write(
            axes,
            corner[0] + label.x,
            corner[1] + label.y,
            label.text,
            type_,
            ha="center",
            bbox=backing,
        )
        if label.leader:
            ends = np.reshape(label.leader, (2, 2)) + corner
            axes.plot(*ends.T, color=sheet.ink.text, lw=0.45, ls=(0, (1.5, 1.5)), zorder=2)


def draw_legend_item(axes: Axes, item: Item, palette: Palette, sheet: PrintPage) -> None:
    left, y, ink = MARGIN + item.x, -item.y, sheet.ink
    right = left + item.swatch_width
    if item.swatch == "symbol":
        centre, fill = np.array([[(left + right) / 2, y]]), rgb(item.colour)[None]
        rim = ink.text, 0.35 * palette.rimmed
        _draw_symbols(axes, centre, np.array([item.size]), fill, item.symbol, *rim)
    elif item.swatch == "line":
        look: dict[str, Any] = {"color": ink.link, "alpha": item.opacity, "solid_capstyle": "butt"}
        axes.plot([left, right], [y, y], lw=max(item.size, HAIRLINE), **look)
    elif item.swatch == "ramp":
        extent = left, right, y - item.size / 2, y + item.size / 2
        axes.imshow(palette.shades(np.linspace(0, 1, 64))[None], extent=extent)
    _write(axes, MARGIN + item.text_x, y, item.text, sheet.type(1, item.swatch == "title"))
