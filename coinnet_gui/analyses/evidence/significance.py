"""Testing every pair with few null tables, by pooling the null scores of like pairs.

The first few tables only set each pair's scale. The real table and the other null tables are then
alike to that scale, so the p-values are valid however rough it is.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ...core.arrays import Flags, Floats, Ints
from ...core.links import Links

# Past this many pairs (1,000 nodes), those that are not linked are represented by a sample.
MOST_PAIRS = 500_000
# A pair of poor rows has a long null tail, which would hide all other pairs if pooled with them.
STRATA = 5
# This much of the mean variance is added to each pair's, which a few tables may put at 0.
SHARED_VARIANCE = 0.5
# Standard scores are tallied in bins.
LOWEST, STEP, BINS = -4.0, 0.02, 2000


@dataclass(frozen=True, eq=False)
class TestedPairs:
    """The links and the other pairs, in order."""

    source: Ints
    target: Ints
    linked: Flags
    stands_for: Floats  # how many of all pairs


def tested_pairs(links: Links, empty: Flags, generator: np.random.Generator) -> TestedPairs:
    """Nodes that are `empty` take no part."""
    nodes, count = np.flatnonzero(~empty), links.node_count
    every = len(nodes) * (len(nodes) - 1) // 2
    if every <= MOST_PAIRS:
        ends = nodes[np.array(np.triu_indices(len(nodes), 1))]
    else:
        ends = np.sort(generator.choice(nodes, (2, MOST_PAIRS)), axis=0)
        ends = ends[:, ends[0] < ends[1]]
    keys = np.union1d(ends[0] * count + ends[1], links.keys)
    linked = np.zeros(len(keys), bool)
    linked[np.searchsorted(keys, links.keys)] = True
    others = (every - len(links)) / max(len(keys) - len(links), 1)
    source, target = (end.astype(np.int32) for end in np.divmod(keys, count))
    return TestedPairs(source, target, linked, np.where(linked, 1.0, others))


def scaling_tables(replicates: int) -> int:
    """How many of the null tables set the scale."""
    return replicates // 5


@dataclass(frozen=True, eq=False)
class PairScale:
    """Each pair's null mean and deviation, and its stratum by its two nodes' mean null skew."""

    mean: Floats
    deviation: Floats
    stratum: Ints
    stands_for: Floats

    @classmethod
    def of(cls, null_scores: Iterable[Floats], pairs: TestedPairs, alike: bool) -> "PairScale":
        """Pairs are `alike` if the null treats all nodes the same: they then share one scale."""
        sums = np.zeros((4, len(pairs.source)))
        for scores in null_scores:
            sums[0] += 1
            sums[1] += scores
            sums[2] += scores * scores
            sums[3] += scores * scores * scores
        if alike:
            sums[:] = sums.mean(axis=1, keepdims=True)
        mean, second, third = sums[1:] / sums[0]
        variance = np.maximum(second - mean**2, 0)
        deviation = np.sqrt(variance + SHARED_VARIANCE * variance.mean() + 1e-12)
        skew = (third - 3 * mean * second + 2 * mean**3) / deviation**3
        ends = np.append(pairs.source, pairs.target)
        of_node = np.bincount(ends, np.tile(skew, 2)) / np.maximum(np.bincount(ends), 1)
        skew = (of_node[pairs.source] + of_node[pairs.target]).round(6)
        stratum = np.searchsorted(np.quantile(skew, np.arange(1, STRATA) / STRATA), skew)
        return cls(mean, deviation, stratum, pairs.stands_for)

    def tally(self, scores: Floats) -> Floats:
        """To be summed over the other null tables."""
        return np.asarray(np.bincount(self._bins(scores), self.stands_for, STRATA * BINS), float)

    def p_values(self, scores: Floats, tally: Floats) -> Floats:
        """The share of its stratum's scores, null and real, that are as high as a pair's."""
        beyond = (tally + self.tally(scores)).reshape(STRATA, BINS)[:, ::-1].cumsum(axis=1)[:, ::-1]
        return np.asarray(beyond.ravel()[self._bins(scores)] / beyond[self.stratum, 0])

    def _bins(self, scores: Floats) -> Ints:
        z = (scores - self.mean) / self.deviation
        # The offset keeps a score that equals its mean off the edge of a bin.
        bins = np.clip((z - LOWEST) / STEP + 0.5, 0, BINS - 1).astype(np.intp)
        return np.asarray(bins + BINS * self.stratum)


def q_values(p: Floats, stands_for: Floats) -> Floats:
    """Benjamini and Hochberg's (1995) q, where each p `stands_for` so many pairs."""
    levels, level = np.unique(p, return_inverse=True)
    ranks = np.cumsum(np.bincount(level, stands_for))
    return np.minimum(np.minimum.accumulate((levels * ranks[-1] / ranks)[::-1])[::-1], 1)[level]
