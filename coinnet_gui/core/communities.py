"""Groups of nodes that are linked more among themselves than to the rest."""

from dataclasses import dataclass

import graspologic_native
import numpy as np

from .arrays import Ints
from .links import Links, numbered_by_size
from .work import Progress, in_parallel

SMALL_LINKS = 5_000
STARTS = 10
MOST_ROUNDS = 64
# On a large network, rounds that each add less modularity than this are not worth the wait.
LEAST_GAIN = 0.002


@dataclass(frozen=True, eq=False)
class Communities:
    # From 0, by falling size. Each lone node has a number of its own, after the first `count`.
    group: Ints
    count: int
    modularity: float


def leiden(
    links: Links, seed: int, progress: Progress, resolution: float = 1.0, quick: bool = False
) -> Communities:
    """Weighted modularity communities by the Leiden method (Traag, Waltman & van Eck 2019).

    The rounds are doubled until more of them no longer help. Small networks take the best of
    several starts. A higher resolution gives more and smaller communities; the modularity that
    is returned is always the ordinary one. `quick` makes just one short run.
    """
    if not len(links):
        return communities_from(links, links.component)
    adjacency = links.adjacency
    graph = adjacency.indptr.astype(np.int64), adjacency.indices, adjacency.data / adjacency.max()
    starts = STARTS if len(links) <= SMALL_LINKS and not quick else 1

    def run(rounds: int) -> tuple[float, dict[int, int]]:
        modularity, groups = graspologic_native.leiden_csr(
            *graph, links.node_count, resolution, iterations=rounds, seed=seed, trials=starts
        )
        return modularity, groups

    # The library cannot resume, so each run starts afresh; the first two go side by side.
    step, rounds = "Finding communities", 4
    runs = list(in_parallel(run, [rounds // 2] if quick else [rounds // 2, rounds], step, progress))
    before, best = runs[0], runs[-1]
    least_gain = 1e-12 if starts > 1 else LEAST_GAIN
    while best[0] - before[0] > least_gain * rounds / 2 and rounds < MOST_ROUNDS:
        rounds *= 2
        before, (best,) = best, in_parallel(run, [rounds], step, progress)
    _, groups = max(before, best, key=lambda found: found[0])

    return communities_from(links, np.array([groups[node] for node in range(links.node_count)]))


def communities_from(links: Links, group: Ints) -> Communities:
    """Any grouping, numbered in the usual way."""
    if not len(links):
        return Communities(np.arange(links.node_count, dtype=np.int32), 0, 0.0)
    lone, group = links.degree == 0, group.copy()
    group[lone] = group.max() + 1 + np.arange(lone.sum())
    # At a high resolution a linked node can stand alone too; it still comes before the lone ones.
    group = numbered_by_size(group)
    group = np.unique(np.where(lone, len(group), 0) + group, return_inverse=True)[1]
    return Communities(group, int(group[~lone].max()) + 1, modularity_of(links, group))


def modularity_of(links: Links, group: Ints) -> float:
    """Newman's weighted modularity."""
    weight = links.positive_weights / links.positive_weights.sum()
    inside = weight[group[links.source] == group[links.target]].sum()
    return float(inside - np.sum((np.bincount(group, links.sum_at_nodes(weight)) / 2) ** 2))
