"""The networks' figures through time, with bands from resampling."""

from typing import Any

import numpy as np

from ..analyses.evidence.bands import DEVIATIONS, FIGURES, RESAMPLES, spreads
from ..core.words import shortened
from ..data.listings import listing
from ..figures.charts import SECOND, Chart, Line, Panel
from ..project.project import Project
from .periods import figures_by_period, needs_periods, networks_of
from .space import TAB
from .study import Picks, Study

MOST_TICKS = 8


def _curves(project: Project, picks: Picks) -> Chart:
    whole, every = networks_of(project)
    figures, widths = figures_by_period(whole, every), np.full((len(every), len(FIGURES)), np.nan)
    for width, own in zip(widths, every.values(), strict=True):
        if own:
            grouping, weighted = own.settings.communities, own.settings.statistics.weighted
            width[:] = own.cached(spreads, own.builder, own.linking, grouping, weighted)
    steps, bands = np.arange(len(every)), dict(zip(FIGURES, widths.T, strict=True))
    names = (
        name.partition(" to ")[0] if whole.settings.data.slices else shortened(name, 8)
        for name in every
    )
    ticks: dict[float, str] = dict([*enumerate(names)][:: (len(every) - 1) // MOST_TICKS + 1])
    columns: dict[str, Any] = {"period": list(every)}
    panels = []
    for name in "nodes", *FIGURES:
        columns[name] = values = np.array(figures[name], float)
        known, marks = ~np.isnan(values), []
        if name in bands:
            low, high = np.maximum(values - bands[name], 0), np.minimum(values + bands[name], 1)
            columns |= {f"{name} from": low, f"{name} to": high}
            for at in np.flatnonzero(~np.isnan(low)):
                marks.append(Line(steps[[at, at]], np.array([low[at], high[at]]), SECOND))
        marks += (Line(steps[known], values[known], dotted=dotted) for dotted in (False, True))
        span = -0.5, len(every) - 0.5
        panels.append(Panel(name.capitalize(), tuple(marks), x_ticks=ticks, x_range=span))
    text = (
        "Where two periods’ bars overlap, the difference may be only luck in what was found.\n"
        f"A bar is ±{DEVIATIONS} deviations of {RESAMPLES} resamples of that period’s finds. It "
        "does not allow for errors in dating, or for sites that are missing. Periods with more "
        "finds tend to be denser."
    )
    return Chart(text, listing(columns), tuple(panels), 2)


PERIOD_CURVES = Study("period-curves", TAB, "Curves through time", _curves, needs_periods)
