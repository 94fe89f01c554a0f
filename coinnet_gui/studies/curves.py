"""How the network changes as T moves."""

import math
from typing import Any

import numpy as np

from ..core.arrays import Floats
from ..core.communities import SMALL_LINKS, leiden
from ..core.rules import RULES
from ..core.statistics import Graph, clustering
from ..core.work import Progress, map_jobs
from ..data.listings import listing
from ..figures.charts import Chart, Cut, Line, Panel
from ..project.analysis import POOL, Analysis
from ..project.stages import stage
from .study import Picks, Study

STEPS = 120
# Clustering and modularity are worked out at every few steps, and only up to this many links.
EVERY, MOST_LINKS = 4, 100_000


@stage((*POOL, "seed", "resolution"))
def _curves_over_threshold(analysis: Analysis) -> dict[str, Floats]:
    ranked, seed = analysis.ranked_pairs, analysis.settings.seed
    resolution = analysis.settings.resolution
    rule, scores = RULES["above" if ranked.sign > 0 else "below"], ranked.growth.scores
    top = float(scores[-1]) if len(scores) else 1.0
    bottom = max(ranked.floor + 1e-9, 0.0 if top > 0 else float(scores[0]))
    thresholds = np.sort(ranked.sign * np.linspace(bottom, top, STEPS + 1))
    counts = [ranked.counts(rule, threshold) for threshold in thresholds]
    local, modularity = np.full((2, len(thresholds)), np.nan)
    places = [p for p in range(0, len(thresholds), EVERY) if 0 < counts[p].links <= MOST_LINKS]

    def figures(place: int, progress: Progress) -> tuple[float, float]:
        links = ranked.links(rule, thresholds[place])
        groups = leiden(links, seed, progress, resolution, quick=len(links) > SMALL_LINKS)
        return clustering(Graph(links), progress).mean(), groups.modularity

    found = map_jobs(figures, places, "Trying each T", analysis.progress)
    for place, both in zip(places, found, strict=True):
        local[place], modularity[place] = both
    names = {
        "links": "links",
        "components": "components",
        "largest component": "largest",
        "lone nodes": "alone",
    }
    curves = {
        title: np.array([getattr(c, name) for c in counts], float) for title, name in names.items()
    }
    return {"T": thresholds, **curves, "mean clustering": local, "modularity": modularity}


def _curves(analysis: Analysis, picks: Picks) -> Chart:
    curves, rule = _curves_over_threshold(analysis), analysis.rule
    thresholds = curves["T"]
    digits = max(math.ceil(math.log10(200 / (np.ptp(thresholds) or 1))), 0)

    def change(x: float) -> dict[str, Any]:
        return {
            "threshold": round(x, digits),
            "rule": rule.name if rule.by == "threshold" else "above",
        }

    cut = () if rule.by == "neighbours" else (Cut(analysis.choice.threshold, change),)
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
