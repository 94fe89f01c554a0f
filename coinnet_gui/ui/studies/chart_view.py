"""A `Chart` on screen."""

import math
from dataclasses import dataclass

import pyqtgraph as pg

from ...core.arrays import Floats, Ints
from ...core.work import Progress
from ...figures.charts import Chart, Dots, Heat, SmallNetwork
from ...figures.symbols import Ink
from ..jobs import Runner
from ..selection import Selection
from ..theme import Theme
from ..widgets import resized
from .images import HeatPlot, network_pixels, network_plot
from .plots import Change, PanelPlot


@dataclass(frozen=True, eq=False)
class Drawn:
    """A chart, with the slow part of drawing it done."""

    chart: Chart
    networks: dict[int, tuple[Ints, Floats]]


def drawn(chart: Chart, size: tuple[float, float], ink: Ink, progress: Progress) -> Drawn:
    rows, networks = max(math.ceil(len(chart.panels) / chart.columns), 1), {}
    each = (
        max(round(size[0] / chart.columns), 60),
        max(round(size[1] / rows * (1 - 0.08 * rows)), 60),
    )
    for place, panel in enumerate(chart.panels):
        if isinstance(mark := panel.marks[0], SmallNetwork):
            networks[place] = network_pixels(mark, each, ink, progress)
        elif isinstance(mark, Dots):
            _ = mark.batches
    return Drawn(chart, networks)


class ChartView(pg.GraphicsLayoutWidget):  # type: ignore[misc]
    def __init__(self, selection: Selection, runner: Runner, theme: Theme, change: Change) -> None:
        super().__init__()
        self.setAccessibleName("Plot")
        self.setAcceptDrops(False)
        self.setAntialiasing(True)
        self._selection, self._runner, self._theme, self._change = selection, runner, theme, change
        self.plots: list[PanelPlot] = []
        self.ci.setSpacing(10)
        selection.changed.connect(self._ring_selected)

    def show_chart(self, ready: Drawn | None) -> None:
        self._runner.cancel("sharpen", self)
        self.clear()
        self.plots, colours, font = [], self._theme.colours, resized(self.font(), 0.88)
        self.setBackground(colours.ink.paper)
        for place, panel in enumerate(ready.chart.panels if ready else ()):
            assert ready
            if place in ready.networks:
                plot = network_plot(panel, ready.networks[place], colours, font, self._change)
            elif isinstance(heat := panel.marks[0], Heat):
                plot = HeatPlot(panel, heat, colours, font, self._selection, self._runner)
            else:
                plot = PanelPlot(panel, colours, font, self._change)
                plot.draw_marks(self._selection)
                if ready.chart.shared_x:
                    plot.getAxis("left").setWidth(52)
            self.addItem(plot, *divmod(place, ready.chart.columns))
            self.plots.append(plot)
        self._ring_selected()

    def _ring_selected(self) -> None:
        plots, nodes = self.plots, self._selection.nodes

        def show(spots: list[Floats]) -> None:
            for plot, xy in zip(plots, spots, strict=True):
                plot.ring(xy)

        if plots:
            self._runner.submit(self, lambda job: [plot.spots_of(nodes) for plot in plots], show)
