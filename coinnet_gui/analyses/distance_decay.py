"""Similarity against distance."""

from dataclasses import dataclass

import numpy as np
import scipy

from ..builders.builder import Builder
from ..core.arrays import Floats, Ints
from ..core.engine.sources import Similarities
from ..core.errors import InputError
from ..core.limits import MAX_MAGNITUDE
from ..core.mantel import LEAST_SIZED_NODES, mantel, sized_mantel
from ..core.work import Progress
from ..data.geography import Geography
from .evidence.result import USUAL_REPLICATES

MOST_NODES, MOST_POINTS, BANDS = 1500, 6000, 12


@dataclass(frozen=True, eq=False)
class DistanceDecay:
    correlation: float  # of the ranks
    ignoring_sizes: float | None  # the same, if that one allows for sample size
    p: float  # two-sided, by Mantel's test
    shuffles: int
    nodes: int  # that were tested, of those that are `placed`
    placed: int
    unit: str
    points: Floats  # the distance and the similarity of some pairs
    bands: tuple[Floats, Floats, Ints]  # the mean of each, and the number of pairs


def distance_decay(
    builder: Builder, source: Similarities, geography: Geography, seed: int, progress: Progress
) -> DistanceDecay:
    generator, placed = np.random.default_rng(seed), geography.known
    placed = placed[~builder.features.empty[placed]] if builder.features else placed
    table = builder.prepared if builder.has_finds and builder.features else None
    if len(placed) < (least := LEAST_SIZED_NODES if table else 5):
        raise InputError(f"It takes {least} nodes with both values and coordinates to tell.")
    nodes = np.sort(generator.permutation(placed)[:MOST_NODES])
    alike, apart = source.between(nodes, nodes, progress), geography.distances(nodes)
    if not apart.any():
        raise InputError("All the nodes are at one point, so there are no distances to compare.")
    plain, shuffled = mantel(alike, apart, 0 if table else USUAL_REPLICATES, seed, progress)
    rho = plain
    if table:
        totals = np.maximum(table.totals(builder.settings.nodes)[nodes], 1 / MAX_MAGNITUDE)
        rho, shuffled = sized_mantel(alike, apart, totals, USUAL_REPLICATES, seed, progress)
    p = (1 + np.sum(np.abs(shuffled) >= abs(rho) - 1e-12)) / (1 + len(shuffled))

    unit, size = geography.fitting_unit(apart.max() / 3)
    x, y = (scipy.spatial.distance.squareform(m, checks=False) for m in (apart / size, alike))
    cuts = np.unique(np.quantile(x, np.linspace(0, 1, BANDS + 1)[1:-1]))
    band = np.unique(np.searchsorted(cuts, x), return_inverse=True)[1]
    pairs, drawn = np.bincount(band), generator.choice(len(x), min(len(x), MOST_POINTS), False)
    bands = np.bincount(band, x) / pairs, np.bincount(band, y) / pairs, pairs
    points = np.column_stack([x[drawn], y[drawn]])
    return DistanceDecay(
        rho,
        plain if table else None,
        p,
        len(shuffled),
        len(nodes),
        len(placed),
        unit,
        points,
        bands,
    )
