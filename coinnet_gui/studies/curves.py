"""Curves over T, on which T can be dragged."""

import math
from typing import Any

import numpy as np

from ..analyses.threshold_curves import MOST_LINKS, threshold_curves
from ..data.listings import listing
from ..figures.charts import Chart, Cut, Line, Panel
from ..project.project import Project
from .study import Picks, Study


def _curves(project: Project, picks: Picks) -> Chart:
    ranked, rule = project.ranking.strongest(project.progress), project.linking.rule
    curves = project.cached(threshold_curves, ranked, project.settings.communities)
    thresholds = curves["T"]
    digits = max(math.ceil(math.log10(200 / (np.ptp(thresholds) or 1))), 0)

    def change(x: float) -> dict[str, Any]:
        return rule.with_threshold(round(x, digits))

    cut = (Cut(project.linking.threshold, change),) if rule.has_threshold else ()
    panels = tuple(
        Panel(name.capitalize(), (Line(thresholds[~np.isnan(y)], y[~np.isnan(y)]), *cut), "T")
        for name, y in list(curves.items())[1:]
    )
    text = (
        "Drag the line on any curve to set T. A stretch where little changes is a safe "
        "place for it. "
        "Modularity rises as any network thins out, so its peak is no reason to choose a T."
    )
    if not cut:
        text = "What T would give. The current rule has no T: choose “above” to drag one here."
    if curves["links"].max() > MOST_LINKS:
        text += f" The last two curves stop at {MOST_LINKS:,} links."
    return Chart(text, listing(curves), panels, 3, shared_x=True)


CURVES = Study("curves", "Sweep", "Curves over T", _curves)
