"""Choosing T for the user, and saying why."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from . import limits
from .arrays import Ints
from .cutoff import TIE
from .engine.sources import Similarities
from .errors import InputError
from .links import Forest
from .ranked_pairs import RankedPairs, count_above, strongest_pairs
from .work import Progress

MAIN_SHARE = 0.9
MAX_MEAN_DEGREE = 100


@dataclass(frozen=True)
class Suggestion:
    threshold: float
    reason: str


@dataclass(frozen=True)
class Aim:
    """A way to choose T. `choose` gives None when it needs a deeper pool."""

    name: str
    title: str
    choose: Callable[[Similarities, RankedPairs, Progress], Suggestion | None]


def pairs_needed(node_count: int) -> int:
    """A pool this deep nearly always settles the usual suggestion."""
    return int(0.7 * MAX_MEAN_DEGREE * node_count)


def suggest(
    aim: Aim, source: Similarities, ranked: RankedPairs, progress: Progress
) -> tuple[Suggestion, RankedPairs]:
    """The aim's T, and a pool that covers it. The answer does not depend on the pool given."""
    depth = max(len(ranked.pairs), pairs_needed(source.node_count))
    while (suggestion := aim.choose(source, ranked, progress)) is None:
        if depth >= 0.8 * limits.MAX_LINKS:
            raise InputError(
                f"“{aim.title}” would take about {limits.MAX_LINKS:,} links or more, "
                "which is the limit. Set T yourself."
            )
        depth = int(min(3 * depth, 0.8 * limits.MAX_LINKS))
        ranked = strongest_pairs(source, ranked.sign, depth, progress)
    return suggestion, ranked


def _most_nodes_joined(
    source: Similarities, ranked: RankedPairs, progress: Progress
) -> Suggestion | None:
    """The highest T at which one component holds 90% of the nodes that can be linked.

    If none does, 90% of the largest component attainable. Raised, if need be, to keep the mean
    degree at 100 or less, but never so far that no link is left.
    """
    growth, bottom = ranked.growth, _bottom(source, ranked)
    sizes = _attainable_components(source, ranked, progress)
    if not len(sizes):
        return _nothing_to_link(ranked)
    if not len(growth.scores):
        return None
    goal, whole = math.ceil(MAIN_SHARE * sizes.sum() - 1e-9), "the nodes that can be linked"
    if goal > sizes.max():
        goal, whole = math.ceil(MAIN_SHARE * sizes.max() - 1e-9), "the largest group attainable"
    most_links = MAX_MEAN_DEGREE * source.node_count // 2

    reaching = growth.joins[(growth.largest >= goal) & (growth.joins > bottom)]
    if len(reaching) and count_above(growth.scores, reaching[-1] - 2 * TIE) <= most_links:
        reason = f"The {_strictest(ranked)} T that joins {MAIN_SHARE:.0%} of {whole}."
        return Suggestion(_just_under(float(reaching[-1]), source, ranked), reason)

    if len(growth.scores) > most_links:
        kept = count_above(growth.scores, growth.scores[-most_links - 1] + 2 * TIE)
    elif source.sample(progress).pairs_above(ranked.sign, ranked.floor - 3 * TIE) > 4 * most_links:
        kept = len(growth.scores)  # the next value is shared by far too many pairs
    else:
        return None
    reason = f"Keeps the average node at {MAX_MEAN_DEGREE} links or fewer."
    if not kept:
        reason = "Keeps only the pairs that tie for first place, which are already many."
    return Suggestion(_just_under(float(growth.scores[-max(kept, 1)]), source, ranked), reason)


def _all_joined(source: Similarities, ranked: RankedPairs, progress: Progress) -> Suggestion | None:
    """The highest T at which all nodes that any T can connect are connected."""
    sizes = _attainable_components(source, ranked, progress)
    if not len(sizes):
        return _nothing_to_link(ranked)
    joins = int(sizes.sum()) - len(sizes)
    if joins > len(ranked.growth.joins):
        return None
    whole = "everything" if joins == source.node_count - 1 else "all that can be"
    threshold = _just_under(float(ranked.growth.joins[-joins]), source, ranked)
    return Suggestion(threshold, f"The {_strictest(ranked)} T that keeps {whole} connected.")


def _every_link(source: Similarities, ranked: RankedPairs, progress: Progress) -> Suggestion | None:
    if ranked.floor > -np.inf:
        return None
    if not len(ranked.pairs):
        return _nothing_to_link(ranked)
    weakest = float(ranked.growth.scores[0])
    score = 0.0 if weakest > 0 else math.floor(weakest - 4 * TIE)
    return Suggestion(ranked.sign * score + 0.0, "Keeps every link.")


AIMS = {
    aim.name: aim
    for aim in (
        Aim("suggested", "Join most nodes", _most_nodes_joined),
        Aim("connected", "Keep everything connected", _all_joined),
        Aim("all", "Keep every link", _every_link),
    )
}


def _strictest(ranked: RankedPairs) -> str:
    return "highest" if ranked.sign > 0 else "lowest"


def _nothing_to_link(ranked: RankedPairs) -> Suggestion:
    return Suggestion(0.0, f"No two nodes are at all {'alike' if ranked.sign > 0 else 'opposed'}.")


def _bottom(source: Similarities, ranked: RankedPairs) -> float:
    """Suggestions stay on their side of 0: opposites are not linked as alike, nor the reverse."""
    one_sided = ranked.sign < 0 and source.value_range[0] >= 0
    return -np.inf if one_sided else 0.0


def _attainable_components(source: Similarities, ranked: RankedPairs, progress: Progress) -> Ints:
    """The sizes of the components, lone nodes aside, once every sensible pair is linked."""
    bottom, forest = _bottom(source, ranked), Forest(source.node_count)
    forest.add(ranked.pairs.take(ranked.sign * ranked.pairs.weight > bottom))
    # Only nodes outside the largest component can still join anything. A few rows usually
    # bring them all in.
    unseen = np.full(source.node_count, ranked.floor > bottom)
    generator, batch = np.random.default_rng(0), 16
    while True:
        roots = forest.roots()
        sizes = np.bincount(roots)
        outside = np.flatnonzero(unseen & (roots != sizes.argmax()))
        if not len(outside):
            return sizes[sizes > 1]
        nodes = generator.permutation(outside)[:batch]
        for block in source.pairs_of(nodes, ranked.sign, bottom, progress):
            forest.add(block)
        unseen[nodes] = False
        batch *= 2


def _just_under(deciding: float, source: Similarities, ranked: RankedPairs) -> float:
    """A short decimal T between the deciding score and the next below it, tied with neither."""
    scores = ranked.growth.scores
    lower = int(np.searchsorted(scores, deciding - 4 * TIE))
    next_score = max(scores[lower - 1] if lower else ranked.floor - TIE, _bottom(source, ranked))
    for digits in range(2, 13):
        score = (math.ceil((deciding - 2 * TIE) * 10**digits) - 1) / 10**digits
        if score > next_score + 2 * TIE:
            return ranked.sign * float(score) + 0.0
    return ranked.sign * (deciding - 2 * TIE)
