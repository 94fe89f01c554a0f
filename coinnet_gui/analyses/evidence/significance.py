"""Scores and corrections for testing every pair against null tables."""

from dataclasses import dataclass

import numpy as np

from ...core.arrays import Flags, Floats, Ints, Table
from ...core.engine.scanners import similarities_at
from ...core.links import Links
from ...core.measures import MEASURES
from ...core.tables import row_of_each_value, row_sums, with_values

# Past this many pairs (1,000 nodes), those that are not linked are represented by a sample.
MOST_PAIRS = 500_000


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


def residual_cosines(counts: Table, source: Ints, target: Ints) -> Floats:
    """Do two rows depart from the whole table in the same way? From −1 to 1.

    It is the cosine of their Pearson residuals, (observed − expected) / √expected. With
    y = observed / √expected and R a row's total, the residuals' product is yi·yj − √(Ri Rj), so
    empty cells need never be visited.
    """
    totals, shares = row_sums(counts, counts.data), np.bincount(counts.indices, counts.data)
    expected = totals[row_of_each_value(counts)] * shares[counts.indices] / totals.sum()
    y = with_values(counts, counts.data / np.sqrt(expected))
    squared = row_sums(y, y.data**2) - totals
    # A row that is just as expected departs in no direction.
    length, root = np.sqrt(np.where(squared > 1e-9 * totals, squared, np.inf)), np.sqrt(totals)
    products = similarities_at(y, MEASURES["cosine"], 0, source, target)
    return np.asarray((products - root[source] * root[target]) / (length[source] * length[target]))


def p_values(matched: Ints, tables: int) -> Floats:
    """From the number of null tables that scored at least as high."""
    return np.asarray((1 + matched) / (1 + tables))


def q_values(pairs_by_matches: Floats) -> Floats:
    """Benjamini and Hochberg's (1995) q for each number of matches, from 0 to every null table."""
    tables, ranks = len(pairs_by_matches) - 1, np.cumsum(pairs_by_matches)
    ratios = p_values(np.arange(tables + 1), tables) * ranks[-1] / np.maximum(ranks, 1e-9)
    return np.minimum(np.minimum.accumulate(ratios[::-1])[::-1], 1)
