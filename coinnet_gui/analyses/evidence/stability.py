"""How far other groupings of the same nodes bear out a network's communities."""

from dataclasses import dataclass

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.communities import Communities
from ...core.statistics import adjusted_rand


@dataclass(frozen=True, eq=False)
class Match:
    """One other grouping, set against the communities. Lone nodes take no part."""

    agreement: float  # the adjusted Rand index
    # For each community, its Jaccard overlap with the group most like it (Hennig 2007).
    overlap: Floats
    # For each node, the community that its group stands for, or −1 if it stands for none.
    vote: Ints


def match(found: Communities, other: Ints) -> Match:
    """A group stands for a community if each is the other's best match."""
    linked = found.group < found.count
    own, theirs = found.group[linked], other[linked]
    groups = int(other.max()) + 1
    cells, shared = np.unique(own.astype(np.int64) * groups + theirs, return_counts=True)
    community, group = np.divmod(cells, groups)
    jaccard = shared / (np.bincount(own)[community] + np.bincount(theirs)[group] - shared)
    falling = np.argsort(-jaccard, kind="stable")
    best, best_of_group = (
        falling[np.unique(side[falling], return_index=True)[1]] for side in (community, group)
    )
    mutual, stands_for = np.intersect1d(best, best_of_group), np.full(groups, -1, np.int32)
    stands_for[group[mutual]] = community[mutual]
    return Match(adjusted_rand(own, theirs), jaccard[best], np.where(linked, stands_for[other], -1))


def stability_and_consensus(found: Communities, votes: Ints) -> tuple[Floats, Ints]:
    """From votes of shape (groupings, nodes): the share in which each node stays with its
    community, NaN if it has none; and the community that over half put it in, or −1."""
    stability = np.where(found.group < found.count, (votes == found.group).mean(axis=0), np.nan)
    # A value that fills over half of a column is its middle one.
    middle = np.sort(votes, axis=0)[len(votes) // 2]
    return stability, np.where((votes == middle).mean(axis=0) > 0.5, middle, -1)
