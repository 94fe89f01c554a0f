"""How far other groupings of the same nodes bear out a network's communities."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.communities import Communities, communities_from
from ...core.links import Links
from ...core.statistics import adjusted_rand

# Hennig's (2007) guide to the mean overlap: from here on, a group is stable.
STABLE = 0.75
ABSENT = -2  # the vote of a grouping that lacks the node


@dataclass(frozen=True, eq=False)
class Match:
    """One other grouping, set against the communities. Lone nodes take no part."""

    agreement: float  # the adjusted Rand index
    # For each community, its Jaccard overlap with the group most like it (Hennig 2007).
    overlap: Floats
    # For each node, the community that its group stands for, or −1 if it stands for none.
    vote: Ints


def match(found: Communities, other: Ints, joining: bool = False) -> Match:
    """A group stands for a community if each is the other's best match.

    `other` is −1 for a node that it lacks. A coarser grouping needs `joining`: its match is all
    the groups that lie mostly within it.
    """
    seen = (found.group < found.count) & (other >= 0)
    overlap, vote = np.full(found.count, np.nan), np.where(other < 0, ABSENT, -1).astype(np.int32)
    if not seen.any():
        return Match(0.0, overlap, vote)
    own, theirs = found.group[seen], other[seen]
    theirs = _majority(theirs, own)[theirs] if joining else theirs
    community, group, shared = _cross_table(own, theirs)
    jaccard = shared / (np.bincount(own)[community] + np.bincount(theirs)[group] - shared)
    best, best_of_group = (_greatest(jaccard, side) for side in (community, group))
    mutual, stands_for = np.intersect1d(best, best_of_group), np.full(theirs.max() + 1, -1)
    stands_for[group[mutual]] = community[mutual]
    overlap[community[best]], vote[seen] = jaccard[best], stands_for[theirs]
    return Match(adjusted_rand(own, theirs), overlap, vote)


def cohesion_of(matches: Sequence[Match]) -> Floats:
    """Each community's mean overlap, in the groupings that have any of it."""
    overlaps = np.array([each.overlap for each in matches])
    return np.asarray(
        np.nansum(overlaps, axis=0) / np.maximum(np.isfinite(overlaps).sum(axis=0), 1)
    )


def stable_share(found: Communities, cohesion: Floats) -> float:
    """Of all the nodes, so that a lone one counts against it."""
    return float(np.isin(found.group, np.flatnonzero(cohesion >= STABLE)).mean())


def coarser(links: Links, found: Communities, distinct: Ints) -> Communities:
    """The communities, joined wherever most of their nodes lie in the same distinct group."""
    return communities_from(links, _majority(found.group, distinct + 1)[found.group])


def stability_and_consensus(found: Communities, votes: Ints) -> tuple[Floats, Ints]:
    """From votes of shape (groupings, nodes): the share in which each node stays with its
    community, NaN if it has none; and the community that over half put it in, or −1."""
    present = np.maximum((votes != ABSENT).sum(axis=0), 1)
    stays = (votes == found.group).sum(axis=0) / present
    # A value that fills over half of a column's votes is their middle one.
    middle = np.sort(votes, axis=0)[len(votes) - (present + 1) // 2, np.arange(votes.shape[1])]
    agreed = (2 * (votes == middle).sum(axis=0) > present) & (middle >= 0)
    return np.where(found.group < found.count, stays, np.nan), np.where(agreed, middle, -1)


def _cross_table(one: Ints, other: Ints) -> tuple[Ints, Ints, Ints]:
    """The filled cells' rows, columns and counts."""
    width = int(other.max()) + 1
    cells, counts = np.unique(one.astype(np.int64) * width + other, return_counts=True)
    return cells // width, cells % width, counts


def _greatest(values: Floats | Ints, group: Ints) -> Ints:
    """The place of the greatest value in each group."""
    falling = np.argsort(-values, kind="stable")
    return falling[np.unique(group[falling], return_index=True)[1]]


def _majority(group: Ints, label: Ints) -> Ints:
    """The commonest label in each group."""
    groups, labels, counts = _cross_table(group, label)
    commonest, best = np.zeros(group.max() + 1, np.int64), _greatest(counts, groups)
    commonest[groups[best]] = labels[best]
    return commonest
