"""Whether a node's strength follows the size of its sample."""

import numpy as np
import scipy

from ...core.arrays import Floats
from ...core.engine.sources import Similarities
from ...core.work import Progress


def size_correlation(sizes: Floats, strength: Floats) -> tuple[float, float]:
    """Spearman's, among the nodes that hold anything, and its p."""
    strength = np.abs(strength[sizes > 0]).round(10)
    if not np.ptp(strength):
        return 0.0, 1.0
    found = scipy.stats.spearmanr(sizes[sizes > 0], strength)
    return float(found.statistic), float(found.pvalue)


def strength_of_all_pairs(source: Similarities, progress: Progress) -> Floats:
    everyone = np.arange(source.node_count)
    return np.asarray(source.between(everyone, everyone, progress).sum(axis=1))
