"""A `Chart` for print."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from ..core.words import shortened
from ..core.work import Progress
from .charts import MOST_TICKS, Bars, Chart, Cut, Dots, Heat, Line, Panel, SmallNetwork
from .paper import FONT_SIZE, WIDTH, draw_network, draw_nodes, font, marker
from .symbols import LIGHT_INK


def draw_chart(chart: Chart, progress: Progress) -> Figure:
    rows = math.ceil(len(chart.panels) / chart.columns)
    width = WIDTH / chart.columns
    first = chart.panels[0].marks[0]
    height = width * (
        0.92 if isinstance(first, Heat) else 0.85 if isinstance(first, SmallNetwork) else 0.66
    )
    height = min(
        height, 1.1 * WIDTH / rows, 80 if chart.shared_x and chart.columns == 1 else math.inf
    )
    figure = Figure(
        ((WIDTH) / 72, (rows * height + 24) / 72), layout="constrained", facecolor=LIGHT_INK.paper
    )
    shared: Axes | None = None
    for place, panel in enumerate(chart.panels):
        axes = figure.add_subplot(rows, chart.columns, place + 1, sharex=shared)
        shared = axes if chart.shared_x else None
        _draw_panel(axes, panel, (width - 8, height - 30), progress)
    if chart.keys:
        handles = [
            Line2D([], [], ls="", marker=marker(k.symbol), color=k.colour, ms=5, mew=0)
            for k in chart.keys
        ]
        look: dict[str, Any] = {
            "frameon": False,
            "handletextpad": 0.1,
            "columnspacing": 1,
            "prop": font(FONT_SIZE),
        }
        across = max(
            int(WIDTH / (FONT_SIZE * (4 + 0.6 * max(len(key.text) for key in chart.keys)))), 1
        )
        legend = figure.legend(
            handles, [k.text for k in chart.keys], loc="outside lower center", ncols=across, **look
        )
        for text in legend.get_texts():
            text.set_parse_math(False)
    return figure


def _draw_panel(axes: Axes, panel: Panel, size: tuple[float, float], progress: Progress) -> None:
    plain: dict[str, Any] = {"font": font(FONT_SIZE), "parse_math": False, "color": LIGHT_INK.text}
    axes.set_title(panel.title, loc="left", pad=4, **plain)
    axes.set_xlabel(panel.x_label, **plain)
    axes.set_ylabel(panel.y_label, **plain)
    axes.tick_params(labelsize=FONT_SIZE - 1, width=0.5, length=2.5, which="both")
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[:].set_linewidth(0.5)
    if panel.logarithmic:
        axes.set(xscale="log", yscale="log")
    else:
        axes.yaxis.set_major_locator(MaxNLocator(4))
    for mark in panel.marks:
        match mark:
            case Line():
                look = "o" if mark.dotted else "-"
                axes.plot(
                    mark.x,
                    mark.y,
                    look,
                    color=mark.colour,
                    lw=1.1,
                    ms=2.2 if len(mark.x) > 1 else 5,
                )
            case Bars():
                axes.stairs(mark.heights, mark.edges, fill=True, color=mark.colour, lw=0)
            case Cut():
                axes.axvline(mark.x, color=LIGHT_INK.text, lw=0.7, ls="--")
            case Dots():
                radius = float(np.clip(14 * len(mark.nodes) ** -0.33, 0.6, 3.2))
                draw_nodes(
                    axes, mark.xy, np.full(len(mark.nodes), radius), mark.colouring, mark.nodes
                )
            case Heat():
                _draw_heat(axes, mark)
            case SmallNetwork():
                xy, room = mark.layout.xy, np.array(size)
                scale = float(
                    min(*(room - 8) / (np.ptp(xy, axis=0) + 1e-9), 2.5 / mark.layout.radius)
                )
                xy = (xy - (xy.min(axis=0) + xy.max(axis=0)) / 2) * scale + room / 2
                draw_network(
                    axes,
                    mark.scene,
                    xy,
                    max(1.25 * mark.layout.radius * scale, 0.4),
                    size,
                    progress,
                )
                axes.set(xlim=(0, size[0]), ylim=(0, size[1]), aspect="equal")
                axes.set_axis_off()


def _draw_heat(axes: Axes, heat: Heat) -> None:
    extent = 0, len(heat.columns.labels), len(heat.rows.labels), 0
    axes.imshow(
        heat.colours(heat.whole, LIGHT_INK), extent=extent, aspect="auto", interpolation="none"
    )
    for side, axis, rule in (
        (heat.columns, axes.xaxis, axes.axvline),
        (heat.rows, axes.yaxis, axes.axhline),
    ):
        labels = (
            [shortened(text, 24) for text in side.labels] if len(side.labels) <= MOST_TICKS else []
        )
        size, turn = min(FONT_SIZE - 1, 330 / max(len(labels), 1)), 90 if axis is axes.xaxis else 0
        axis.set_ticks(
            np.arange(len(labels)) + 0.5, labels, font=font(size), rotation=turn, parse_math=False
        )
        for place in side.breaks:
            rule(place, color=LIGHT_INK.text, lw=0.35)
    axes.spines[:].set_visible(True)
    if not heat.name:
        return
    ramp = ListedColormap(heat.colours(np.linspace(*heat.limits, 256), LIGHT_INK) / 255)
    bar = axes.figure.colorbar(
        ScalarMappable(Normalize(*heat.limits), ramp), ax=axes, shrink=0.4, aspect=18
    )
    bar.set_label(heat.name, font=font(FONT_SIZE))
    bar.ax.tick_params(labelsize=FONT_SIZE - 1, width=0.5)
