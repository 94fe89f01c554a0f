"""What would hold if some nodes had never been found. This needs only the network."""

from collections.abc import Sequence

import numpy as np
import scipy

from ...core.arrays import Flags, Floats, Ints
from ...core.communities import leiden
from ...core.links import Links
from ...core.statistics import STATISTICS, Graph
from ...core.work import Progress, map_jobs

MISSING_SHARES = 0.1, 0.2, 0.3, 0.4, 0.5
# For communities: a fifth of the nodes are left out.
LEFT_OUT = 0.2


def thinned(links: Links, share: float, generator: np.random.Generator) -> tuple[Flags, Links]:
    """Which nodes remain when a share goes missing at random, and the network among them."""
    kept = generator.permutation(links.node_count) >= round(share * links.node_count)
    number, rest = np.cumsum(kept, dtype=np.int32) - 1, kept[links.source] & kept[links.target]
    ends = number[links.source[rest]], number[links.target[rest]]
    return kept, Links(int(kept.sum()), *ends, links.weight[rest])


def rank_correlations(
    graph: Graph,
    names: Sequence[str],
    draws: int,
    generator: np.random.Generator,
    progress: Progress,
) -> Floats:
    """Spearman's correlation of each centrality with the whole network's, over the linked nodes
    that remain (Costenbader & Valente 2003; Peeples & Brughmans 2023).

    The shape is names × `MISSING_SHARES` × draws. It is NaN where the whole network ranks those
    nodes all alike, and 0 where only the thinned one does.
    """

    def centralities(network: Graph, progress: Progress) -> Floats:
        return np.abs([STATISTICS[name].compute(network, progress) for name in names]).round(10)

    def draw(job: tuple[float, np.random.Generator], progress: Progress) -> Floats:
        kept, rest = thinned(graph.links, *job)
        if not len(rest):
            return np.where(np.ptp(whole, axis=1) > 0, 0.0, np.nan)
        # Lone nodes would always agree, and flatter the rest.
        after = centralities(Graph(rest, graph.weighted), progress)[:, linked[kept]]
        one, other = _centred_ranks(whole[:, kept & linked]), _centred_ranks(after)
        first, second = np.linalg.norm(one, axis=1), np.linalg.norm(other, axis=1)
        product = (one * other).sum(axis=1) / np.maximum(first * second, 1e-9)
        return np.where(first > 0, product, np.nan)

    whole, linked = centralities(graph, progress), graph.links.degree > 0
    jobs = [(share, lots) for share in MISSING_SHARES for lots in generator.spawn(draws)]
    found = np.array(list(map_jobs(draw, jobs, "Leaving out nodes", progress)))
    return found.T.reshape(len(names), len(MISSING_SHARES), draws)


def _centred_ranks(values: Floats) -> Floats:
    return np.asarray(scipy.stats.rankdata(values, axis=1) - (values.shape[1] + 1) / 2)


def regroupings(
    links: Links, resolution: float, draws: int, generator: np.random.Generator, progress: Progress
) -> Ints:
    """Communities of subsets of the nodes (Hennig 2007): draws × nodes, and −1 where left out."""

    def draw(lots: np.random.Generator, progress: Progress) -> Ints:
        kept, rest = thinned(links, LEFT_OUT, lots)
        group = np.full(links.node_count, -1, np.int32)
        group[kept] = leiden(rest, int(lots.integers(2**31)), progress, resolution, True).group
        return group

    return np.array(list(map_jobs(draw, generator.spawn(draws), "Regrouping", progress)))
