"""Linking by rank: each node's nearest, or the strongest of all pairs. Ties at the cut are kept."""

import math

import numpy as np

from . import limits
from .cutoff import TIE
from .engine.sources import Similarities
from .errors import InputError
from .links import Links
from .ranked_pairs import RankedPairs, pairs_above, strongest_pairs
from .suggest import Suggestion
from .work import Progress


def nearest_links(source: Similarities, count: int, mutual: bool, progress: Progress) -> Links:
    """Link two nodes if either (or each) is among the other's `count` most alike, above 0."""
    nodes, parts, kept = source.node_count, [], 0
    waiting, depth = np.arange(nodes), 2.0 * count * nodes
    # Most nodes find their nearest among the strongest pairs. Only the rest look deeper.
    while len(waiting):
        floor = max(source.sample(progress).floor_for(1, depth) - 2 * TIE, 0.0)
        settled = np.full(nodes, floor == 0)
        for block in source.pairs_of(waiting, 1, floor, progress):
            block = block.take(np.lexsort((-block.weight, block.source)))
            owners, firsts, sizes = np.unique(block.source, return_index=True, return_counts=True)
            cuts = block.weight[firsts + np.minimum(sizes, count) - 1] - TIE
            done = (floor == 0) | ((sizes >= count) & (cuts > floor))
            settled[owners[done]] = True
            parts.append(block.take(block.weight >= np.repeat(np.where(done, cuts, np.inf), sizes)))
            if (kept := kept + len(parts[-1])) > limits.MAX_LINKS:
                raise InputError(
                    f"With their ties, the nearest would make over {limits.MAX_LINKS:,} links, "
                    "which is the limit."
                )
        waiting, depth = waiting[~settled[waiting]], 8 * depth

    arcs = Links.joined(nodes, parts)
    ends = np.minimum(arcs.source, arcs.target), np.maximum(arcs.source, arcs.target)
    key = ends[0].astype(np.int64) * nodes + ends[1]
    _, one, mentions = np.unique(key, return_index=True, return_counts=True)
    return Links(nodes, *ends, arcs.weight).take(one[mentions == 2] if mutual else one)


def strongest_share(
    source: Similarities, ranked: RankedPairs, share: float, progress: Progress
) -> tuple[Suggestion, RankedPairs]:
    """The T that at least this share of all pairs reach, and a pool that covers it."""
    wanted = max(math.ceil(share * source.node_count * (source.node_count - 1) / 2 - 1e-6), 1)
    if wanted > limits.MAX_LINKS:
        raise InputError(f"That share is {wanted:,} links, and the limit is {limits.MAX_LINKS:,}.")
    depth = 1.2 * wanted
    while len(ranked.pairs) < wanted and ranked.floor > -np.inf:
        ranked, depth = strongest_pairs(source, 1, depth, progress), 2 * depth
    scores = ranked.growth.scores
    threshold = float(scores[-min(wanted, len(scores))]) if len(scores) else 0.0
    return Suggestion(threshold, f"That is a weight of at least {threshold:.4g}."), ranked


def strongest_links(
    source: Similarities,
    sign: float,
    count: int,
    generator: np.random.Generator,
    progress: Progress,
) -> Links:
    """Just the `count` best pairs, for comparing networks at equal density. Lots settle ties."""
    depth, floor, pairs = 1.2 * count, np.inf, Links.joined(source.node_count, [])
    while len(pairs) < count and floor > -np.inf:
        floor = source.sample(progress).floor_for(sign, depth) - 2 * TIE
        pairs, depth = pairs_above(source, sign, floor, progress).pairs, 2 * depth
    if len(pairs) <= count:
        return pairs
    scores = sign * pairs.weight + TIE * generator.random(len(pairs))
    return pairs.take(np.sort(np.argpartition(-scores, count)[:count]))
