"""How the network changes as T moves."""

import numpy as np

from ..core.arrays import Floats
from ..core.communities import SMALL_LINKS, leiden
from ..core.cutoff import Cutoff
from ..core.ranked_pairs import RankedPairs
from ..core.statistics import Graph, clustering
from ..core.work import Progress, map_jobs
from ..settings.sections import CommunitySettings

STEPS = 120
# Clustering and modularity are worked out at every few steps, and only up to this many links.
EVERY, MOST_LINKS = 4, 100_000


def threshold_curves(
    ranked: RankedPairs, settings: CommunitySettings, progress: Progress
) -> dict[str, Floats]:
    """Each figure by its title, at each "T" that the `ranked` pairs cover."""
    seed, resolution = settings.seed, settings.resolution
    rule, scores = Cutoff(sign=ranked.sign, keeps_ties=False), ranked.growth.scores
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

    found = map_jobs(figures, places, "Trying each T", progress)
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
