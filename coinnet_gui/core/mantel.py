"""Mantel's (1967) test: do two sets of distances between the same nodes go together?"""

import numpy as np
import scipy

from .arrays import Floats, Ints
from .jit import REORDERED, kernel
from .work import Progress, in_parallel

# Nodes change places only within runs of this many, in the order of their totals.
STRATUM = 4
LEAST_SIZED_NODES = 3 * STRATUM


def mantel(
    one: Floats, other: Floats, shuffles: int, seed: int, progress: Progress
) -> tuple[float, Floats]:
    """The rank correlation of two symmetric matrices, and its values with the nodes shuffled."""
    first, second = in_parallel(_unit_ranks, [one, other], "Ranking the pairs", progress)

    def correlation(number: int) -> float:
        order = np.random.default_rng([seed, number]).permutation(len(one))
        return _product(first, second, order if number else np.sort(order))

    found = np.array(list(in_parallel(correlation, range(shuffles + 1), "Shuffling", progress)))
    return float(found[0]), found[1:]


def sized_mantel(
    alike: Floats, apart: Floats, totals: Floats, shuffles: int, seed: int, progress: Progress
) -> tuple[float, Floats]:
    """Like `mantel`, but small samples, which are unlike everything, make no trend.

    It is the partial rank correlation given √(1/ni + 1/nj) (Smouse, Long & Sokal 1986), once each
    node's own level is taken out. Only nodes of like totals are shuffled, and the mean of the
    shuffles is subtracted. The totals must be above 0, in any unit.
    """
    inverse = totals.min() / totals
    squares = [alike, apart, np.sqrt(np.add.outer(inverse, inverse))]
    *both, size = in_parallel(_interactions, squares, "Ranking the pairs", progress)
    first, second = (_unit(each - (each * size).sum() / 2 * size) for each in both)
    # Lots settle ties, since rows that are neighbours in the table are often so on the ground.
    by_total = np.lexsort((np.random.default_rng(seed).random(len(totals)), totals))
    strata = np.arange(len(totals)) // STRATUM

    def correlation(number: int) -> float:
        lots, order = np.random.default_rng([seed, number, 1]), np.arange(len(totals))
        if number:
            order[by_total] = by_total[np.argsort(strata + lots.random(len(totals)))]
        return _product(first, second, order)

    found = np.array(list(in_parallel(correlation, range(shuffles + 1), "Shuffling", progress)))
    found -= found.mean()
    return float(found[0]), found[1:]


def _interactions(square: Floats) -> Floats:
    """The pairs' ranks less each node's own level: U-centring (Székely & Rizzo 2014)."""
    ranks = _unit_ranks(square)
    levels = ranks.sum(axis=1) / (len(ranks) - 2)
    ranks -= np.add.outer(levels, levels)
    np.fill_diagonal(ranks, 0)
    return _unit(ranks)


def _unit(square: Floats) -> Floats:
    """Scaled so that the pairs' squares add up to 1. Mere rounding error becomes 0."""
    length = np.linalg.norm(square) / np.sqrt(2)
    return np.asarray(square / length if length > 1e-9 else 0 * square)


def _unit_ranks(square: Floats) -> Floats:
    """The pairs' ranks, centred and scaled so that their squares add up to 1."""
    pairs = scipy.spatial.distance.squareform(square, checks=False)
    # Values that differ only by rounding are ties.
    ranks = scipy.stats.rankdata((pairs / (np.abs(pairs).max() or 1)).round(11))
    ranks -= ranks.mean()
    return np.asarray(scipy.spatial.distance.squareform(ranks / (np.linalg.norm(ranks) or 1)))


@kernel(REORDERED)
def _product(one: Floats, other: Floats, order: Ints) -> float:
    total = 0.0
    for row in range(len(order)):
        own, theirs = one[row], other[order[row]]
        for column in range(row):
            total += own[column] * theirs[np.uint64(order[column])]
    return total
