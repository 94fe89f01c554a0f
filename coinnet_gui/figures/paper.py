"""The figure for print, drawn by matplotlib. All lengths are in points."""

import warnings
from functools import cache
from typing import IO, Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from ..core.arrays import Floats, Ints
from ..core.layout.packing import Layout
from ..core.work import Progress, interruptibly
from . import raster
from .colouring import Colouring
from .labels import FEW_NODES, place_labels
from .legend import Item, lay_out_legend
from .scene import Scene
from .symbols import LIGHT_INK, SYMBOLS, ramp_colours, rgb

WIDTH = 170 / 25.4 * 72
TALLEST = 1.05 * WIDTH
MARGIN = 10.0
FONT_SIZE = 7.5
LABEL_SIZE = 6.5
DPI = 300
# Past this, links become one image under vector nodes and text, so that the file stays usable.
MOST_VECTOR_LINKS = 20_000
_FALLBACK_FONTS = (
    "Segoe UI",
    "Microsoft YaHei",
    "Arial Unicode MS",
    "Noto Sans CJK JP",
    "Droid Sans Fallback",
)
_METADATA: dict[str, dict[str, Any]] = {
    "png": {"Software": "CoinNet"},
    "svg": {"Creator": "CoinNet", "Date": None},
    "pdf": {"Creator": "CoinNet", "CreationDate": None},
}


def save_figure(figure: Figure, out: IO[bytes], kind: str, progress: Progress) -> None:
    """Write a PNG, SVG or PDF, whose text stays editable text."""
    style: dict[Any, Any] = {"pdf.fonttype": 42, "svg.fonttype": "none", "svg.hashsalt": "coinnet"}

    def save() -> None:
        with mpl.rc_context(style), warnings.catch_warnings(action="ignore"):
            figure.savefig(out, format=kind, dpi=DPI, metadata=_METADATA[kind])

    interruptibly(save, "Drawing the figure", progress)


def draw_figure(scene: Scene, layout: Layout, progress: Progress) -> Figure:
    labelled = scene.labels == "fit" or (scene.labels != "none" and len(scene.nodes) <= FEW_NODES)
    longest = max(map(len, scene.nodes.labels[:500])) if labelled else 0
    pad = MARGIN + np.array([6 + min(longest * 0.5 * LABEL_SIZE, 48), 14 if labelled else 6])
    low, span = layout.xy.min(axis=0), np.ptp(layout.xy, axis=0) + 1e-9
    scale = float(min(*(np.array([WIDTH, TALLEST]) - 2 * pad) / span, 5.5 / layout.radius))
    radius = max(layout.radius * scale, 0.5)
    page = WIDTH, float(span[1] * scale + 2 * pad[1])
    xy = (layout.xy - low - span / 2) * scale + np.array(page) / 2

    def legend_width(text: str, bold: bool) -> float:
        return _text_width(text, FONT_SIZE, bold)

    items, depth = lay_out_legend(scene, radius, WIDTH - 2 * MARGIN, FONT_SIZE, legend_width)
    depth += MARGIN / 2
    figure = Figure(figsize=(WIDTH / 72, (page[1] + depth) / 72), facecolor=LIGHT_INK.paper)
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()

    draw_network(axes, scene, xy, radius, page, progress)
    _draw_labels(axes, scene, xy, radius * scene.size, page)
    for item in items:
        _draw_legend_item(axes, item)
    axes.set(xlim=(0, WIDTH), ylim=(-depth, page[1]), aspect="auto")
    return figure


def draw_network(
    axes: Axes,
    scene: Scene,
    xy: Floats,
    radius: float,
    page: tuple[float, float],
    progress: Progress,
) -> None:
    _draw_links(axes, scene, slice(None), LIGHT_INK.link, xy, radius, page, progress)
    if scene.stressed_links is not None:
        _draw_links(axes, scene, scene.stressed_links, LIGHT_INK.accent, xy, radius, page, progress)
    draw_nodes(axes, xy, radius * scene.size, scene.colouring, np.arange(len(xy)))


def draw_nodes(axes: Axes, xy: Floats, radii: Floats, colouring: Colouring, nodes: Ints) -> None:
    colours, symbols = colouring.colour[nodes], colouring.symbol[nodes]
    for symbol in np.unique(symbols):
        own = symbols == symbol
        _draw_symbols(axes, xy[own], radii[own], colours[own], symbol, 0.14 * float(radii.mean()))


def marker(symbol: int) -> MarkerStyle:
    corners = SYMBOLS[symbol].corners()
    outline = Path(np.vstack([corners, corners[:1]]), closed=True)
    return MarkerStyle(outline if SYMBOLS[symbol].sides else "o")


@cache
def font(size: float, bold: bool = False) -> FontProperties:
    installed = {f.name for f in fontManager.ttflist if f.weight == (700 if bold else 400)}
    families = ["DejaVu Sans", *(name for name in _FALLBACK_FONTS if name in installed)]
    return FontProperties([*families, "sans-serif"], size=size, weight="bold" if bold else "normal")


def _text_width(text: str, size: float, bold: bool = False) -> float:
    with warnings.catch_warnings(action="ignore"):
        return float(text_to_path.get_text_width_height_descent(text, font(size, bold), False)[0])


def _write(axes: Axes, x: float, y: float, text: str, face: FontProperties, **more: Any) -> None:
    baseline = y - 0.35 * face.get_size_in_points()
    axes.text(
        x, baseline, text, font=face, color=LIGHT_INK.text, parse_math=False, zorder=5, **more
    )


def _draw_links(
    axes: Axes,
    scene: Scene,
    which: Ints | slice,
    colour: str,
    xy: Floats,
    radius: float,
    page: tuple[float, float],
    progress: Progress,
) -> None:
    links, widths, opacity = (
        scene.links.take(which),
        scene.link_width[which] * radius,
        scene.link_opacity[which],
    )
    opacity = opacity if isinstance(which, slice) else np.minimum(2 * opacity, 1)
    if len(links) <= MOST_VECTOR_LINKS:
        lines = np.stack([xy[links.source], xy[links.target]], axis=1)
        colours = np.column_stack([np.tile(rgb(colour) / 255, (len(links), 1)), opacity])
        axes.add_collection(
            LineCollection(list(lines), linewidths=widths, colors=colours, zorder=1)
        )
        return
    dots = DPI / 72
    size = round(page[0] * dots), round(page[1] * dots)
    image = raster.blank_image(size, rgb(colour))
    density = raster.link_density(links, widths * dots, opacity, xy * dots, size, progress)
    image[..., 3] = -255 * np.expm1(-density)
    axes.imshow(image, origin="lower", extent=(0, page[0], 0, page[1]), interpolation="none")


def _draw_symbols(
    axes: Axes, xy: Floats, radii: Floats, colours: Ints, symbol: int, rim: float
) -> None:
    # matplotlib shrinks a marker into a unit box, and takes its size as the box's area.
    box = 2 * np.abs(SYMBOLS[symbol].corners()).max() * (radii + rim / 2)
    axes.scatter(
        xy[:, 0],
        xy[:, 1],
        s=box**2,
        c=colours / 255,
        marker=marker(symbol),
        edgecolors=LIGHT_INK.paper,
        linewidths=rim,
        zorder=3,
    )


def _draw_labels(
    axes: Axes, scene: Scene, xy: Floats, radii: Floats, page: tuple[float, float]
) -> None:
    # A pale box, not a stroked halo, which would turn the text into outlines.
    backing = {"boxstyle": "round,pad=0.08", "fc": LIGHT_INK.paper, "ec": "none", "alpha": 0.7}
    inner = page[0] - MARGIN, page[1] - MARGIN
    for label in place_labels(
        scene,
        xy - MARGIN / 2,
        radii,
        inner,
        lambda t: _text_width(t, LABEL_SIZE),
        1.25 * LABEL_SIZE,
    ):
        x, y = label.x + MARGIN / 2, label.y + MARGIN / 2
        _write(axes, x, y, label.text, font(LABEL_SIZE, False), ha="center", bbox=backing)
        if label.leader:
            ends = np.reshape(label.leader, (2, 2)).T + MARGIN / 2
            axes.plot(*ends, color=LIGHT_INK.text, lw=0.35, ls=(0, (2, 2)), zorder=2)


def _draw_legend_item(axes: Axes, item: Item) -> None:
    left, y = MARGIN + item.x, -item.y
    right = left + item.swatch_width
    if item.swatch == "symbol":
        centre = np.array([[(left + right) / 2, y]])
        _draw_symbols(axes, centre, np.array([item.size]), rgb(item.colour)[None], item.symbol, 0)
    elif item.swatch == "line":
        axes.plot([left, right], [y, y], color=LIGHT_INK.link, lw=item.size, solid_capstyle="butt")
    elif item.swatch == "ramp":
        extent = left, right, y - item.size / 2, y + item.size / 2
        axes.imshow(ramp_colours(np.linspace(0, 1, 64))[None], extent=extent)
    _write(axes, MARGIN + item.text_x, y, item.text, font(FONT_SIZE, item.swatch == "title"))
