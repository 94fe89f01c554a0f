"""A `Chart` for print."""

import math
from dataclasses import replace
from functools import partial
from typing import assert_never

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ..core.palettes import BRIGHT, PALETTES
from ..core.words import shortened
from .charts import (
    MOST_TICKS,
    Bars,
    Chart,
    Cloud,
    Cut,
    Dots,
    Heat,
    Line,
    Mark,
    Panel,
    SmallNetwork,
    Spans,
)
from .legend import Item, lay_out_keys
from .print_network import Placing, draw_legend_item, draw_network, draw_nodes
from .print_page import MARGIN, PrintPage
from .symbols import LIGHT_INK

NARROWEST_PANEL = 14  # font sizes


def draw_chart(chart: Chart, sheet: PrintPage) -> Figure:
    whole, em = sheet.page.points, sheet.page.font_size
    narrowest = NARROWEST_PANEL * em * (2 if any(panel.y_ticks for panel in chart.panels) else 1)
    columns = max(min(chart.columns, int(whole / narrowest)), 1)
    rows, width = math.ceil(len(chart.panels) / columns), whole / columns
    height, items, depth = _panel_height(chart, width, rows, sheet), list[Item](), 0.0
    if chart.keys and sheet.page.legend:
        keys = [replace(key, colour=_ink(key.colour, sheet)) for key in chart.keys]
        items, depth = lay_out_keys(keys, whole - 2 * MARGIN, em, sheet.width_of)
        depth += MARGIN / 2
    figure, below = sheet.figure(rows * height + em + depth)
    strip = depth / (72 * figure.get_figheight())
    field = 0, below + strip, 1, 1 - below - strip
    figure.set_layout_engine(
        "compressed" if isinstance(chart.panels[0].marks[0], SmallNetwork) else "constrained",
        w_pad=0.06,
        h_pad=0.06,
        rect=field,
    )
    shared: Axes | None = None
    for place, panel in enumerate(chart.panels):
        axes = figure.add_subplot(rows, columns, place + 1, sharex=shared, facecolor="none")
        shared = axes if chart.shared_x else None
        _draw_panel(axes, panel, (width - 9, height - 4 * em), sheet)
    if items:
        axes = figure.add_axes((0, below, 1, strip), xlim=(0, whole), ylim=(-depth, 0))
        axes.set_axis_off()
        for item in items:
            draw_legend_item(axes, item, PALETTES["grey" if sheet.grey else "bright"], sheet)
    return figure


def _panel_height(chart: Chart, width: float, rows: int, sheet: PrintPage) -> float:
    whole, em, first = sheet.page.points, sheet.page.font_size, chart.panels[0].marks[0]
    networks = [
        mark for panel in chart.panels for mark in panel.marks if isinstance(mark, SmallNetwork)
    ]
    if networks:
        spans = (np.ptp(mark.layout.xy, axis=0) + 1e-9 for mark in networks)
        shape = min(max(down / across for across, down in spans), 1.2)
        height = min(width * shape + 6 * em, 1.35 * whole / rows)
    elif chart.columns == 1 and rows > 1:
        height = 0 if chart.shared_x else min(0.66 * width, 1.1 * whole / rows, 15 * em)
    else:
        height = min(width * (0.92 if isinstance(first, Heat) else 0.66), 1.1 * whole / rows)
    return max(height, 11 * em, *(1.2 * em * (len(p.y_ticks or ()) + 6) for p in chart.panels))


def _ink(colour: str, sheet: PrintPage) -> str:
    """In a grey figure, the usual colours of plots become greys that stay apart."""
    if colour == LIGHT_INK.accent:
        return sheet.ink.accent
    greys = dict(
        zip(BRIGHT.groups, ["#8c8c8c", "#c4c4c4", "#d9d9d9", "#595959", "#000000"], strict=False)
    )
    return greys.get(colour, colour) if sheet.grey else colour


def _draw_panel(axes: Axes, panel: Panel, size: tuple[float, float], sheet: PrintPage) -> None:
    ink, small = sheet.ink, 0.87 * sheet.page.font_size
    room = size[0] - (0 if isinstance(panel.marks[0], SmallNetwork) else 6 * small)
    title = [part for line in panel.title.splitlines() for part in sheet.wrapped(line, room)]
    axes.set_title("\n".join(title), loc="left", pad=4, **sheet.type())
    axes.set_xlabel("\n".join(sheet.wrapped(panel.x_label, room)), **sheet.type())
    axes.set_ylabel(panel.y_label, **sheet.type())
    axes.tick_params(labelsize=small, width=0.5, length=2.5, which="both", colors=ink.text)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[:].set(linewidth=0.5, color=ink.text)
    if panel.logarithmic:
        axes.set(xscale="log", yscale="log")
    else:
        axes.yaxis.set_major_locator(MaxNLocator(4))
    for mark in panel.marks:
        _draw_mark(axes, mark, size, sheet)
    for axis, ticks in (axes.xaxis, panel.x_ticks), (axes.yaxis, panel.y_ticks):
        if ticks:
            axis.set_ticks(list(ticks), list(ticks.values()), **sheet.type(0.87))
    if any(isinstance(mark, Cut) and mark.label for mark in panel.marks):
        low, high = axes.get_ylim()
        axes.set_ylim(low, high + (high - low) * 2 * small / size[1])  # room for its label
    if panel.x_range:
        axes.set_xlim(panel.x_range)


def _draw_mark(axes: Axes, mark: Mark, size: tuple[float, float], sheet: PrintPage) -> None:
    match mark:
        case Line():
            look, dot = "o" if mark.dotted else "-", 2.2 if len(mark.x) > 1 else 5
            axes.plot(mark.x, mark.y, look, color=_ink(mark.colour, sheet), lw=1.1, ms=dot)
        case Bars():
            axes.stairs(mark.heights, mark.edges, fill=True, color=_ink(mark.colour, sheet), lw=0)
        case Spans():
            axes.hlines(mark.y, mark.low, mark.high, color=_ink(mark.colour, sheet), lw=1.6)
            axes.plot(mark.point, mark.y, "o", color=sheet.ink.text, ms=3.2, mew=0, clip_on=False)
            axes.set_ylim(min(mark.y.min(), 0) - 0.7, 0.7)
        case Cloud():
            fill = _ink(mark.colour, sheet)
            axes.plot(*mark.xy.T, "o", color=fill, ms=2, mew=0, alpha=mark.opacity, rasterized=True)
        case Cut():
            axes.axvline(mark.x, color=sheet.ink.text, lw=0.7, ls="--")
            if mark.label:
                low, high = axes.get_xlim()
                side = -1 if mark.x > (low + high) / 2 else 1
                axes.annotate(
                    mark.label,
                    (mark.x, 1),
                    (3 * side, -1),
                    ("data", "axes fraction"),
                    "offset points",
                    ha="left" if side > 0 else "right",
                    va="top",
                    **sheet.type(0.87),
                )
        case Dots():
            radii = np.full(len(mark.nodes), np.clip(14 * len(mark.nodes) ** -0.33, 0.6, 3.2))
            radii *= min(size[0] / 400, 1) ** 0.5
            draw_nodes(axes, mark.xy, radii, mark.colouring, mark.nodes, sheet)
        case Heat():
            _draw_heat(axes, mark, size, sheet)
        case SmallNetwork():
            layout, room = mark.layout, np.array(size) - (12, 30 if mark.scene.ground else 12)
            scale = float(min(*room / (np.ptp(layout.xy, axis=0) + 1e-9), 3.2 / layout.radius))
            radius = max(
                1.25 * layout.radius * scale, np.interp(len(layout.xy), [150, 800], [1.5, 0.4])
            )
            draw_network(axes, mark.scene, Placing(layout, scale, radius, size), sheet)
            axes.set(xlim=(0, size[0]), ylim=(0, size[1]), xticks=[], yticks=[])
            axes.set_aspect("equal", anchor="NW")
            axes.spines[:].set(visible=True, color=sheet.ink.link, alpha=0.5, linewidth=0.4)
        case _:
            assert_never(mark)


def _draw_heat(axes: Axes, heat: Heat, size: tuple[float, float], sheet: PrintPage) -> None:
    ink, extent = sheet.ink, (0, len(heat.columns.labels), len(heat.rows.labels), 0)
    colours = partial(heat.colours, ink=ink, grey=sheet.grey)
    axes.imshow(colours(heat.whole), extent=extent, aspect="auto", interpolation="none")
    for side, axis, rule in (
        (heat.columns, axes.xaxis, axes.axvline),
        (heat.rows, axes.yaxis, axes.axhline),
    ):
        points = min(0.87 * sheet.page.font_size, 0.7 * size[0] / len(side.labels))
        legible = len(side.labels) <= MOST_TICKS and points >= 4
        labels = [shortened(text, 24) for text in side.labels] if legible else []
        type_, turn = sheet.type(points / sheet.page.font_size), 90 if axis is axes.xaxis else 0
        axis.set_ticks(np.arange(len(labels)) + 0.5, labels, rotation=turn, **type_)
        for place in side.breaks:
            rule(place, color=ink.text, lw=0.35)
    axes.spines[:].set_visible(True)
    if not heat.name:
        return
    ramp = ListedColormap(colours(np.linspace(*heat.limits, 256)) / 255)
    bar = axes.figure.colorbar(
        ScalarMappable(Normalize(*heat.limits), ramp), ax=axes, shrink=0.4, aspect=18
    )
    bar.set_label(heat.name, **sheet.type())
    bar.ax.tick_params(labelsize=0.87 * sheet.page.font_size, width=0.5, colors=ink.text)
