"""The strongest pairs, kept so that T can move without comparing anything again."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from . import limits
from .arrays import Floats, Ints
from .cutoff import TIE, Cutoff
from .engine.sources import Similarities
from .errors import InputError
from .links import Forest, Links
from .words import counted, exact
from .work import Progress, interruptibly

# A scan that has found this share of the limit is checked against a sample before it goes on.
CHECK_SHARE = 0.05


@dataclass(frozen=True)
class Counts:
    links: int
    components: int  # of two nodes or more
    largest: int
    alone: int
    ties: int

    def __str__(self) -> str:
        return (
            f"{counted(self.links, 'link')}; {counted(self.components, 'component')} and "
            f"{counted(self.alone, 'lone node')}; {counted(self.ties, 'pair')} exactly on T"
        )


@dataclass(frozen=True, eq=False)
class Growth:
    """How the network grows as the cut falls. Every list of scores rises."""

    scores: Floats
    # The scores at which two components join, and the largest component from there down.
    joins: Floats
    largest: Ints
    # Each node's best score.
    best: Floats


def count_above(rising: Floats, cut: float) -> int:
    return len(rising) - int(np.searchsorted(rising, cut, "right"))


@dataclass(frozen=True, eq=False)
class RankedPairs:
    """Every pair that is not 0 and scores above `floor`."""

    pairs: Links
    sign: float
    floor: float

    def covers(self, rule: Cutoff, threshold: float) -> bool:
        return rule.sign == self.sign and rule.floor(threshold) >= self.floor

    def links(self, rule: Cutoff, threshold: float) -> Links:
        return self.pairs.take(self.sign * self.pairs.weight > rule.cut(threshold))

    def counts(self, rule: Cutoff, threshold: float) -> Counts:
        """By bisection alone, so that it can follow a drag at any size."""
        growth, cut = self.growth, rule.cut(threshold)
        joins, linked = count_above(growth.joins, cut), count_above(growth.best, cut)
        on_or_past = count_above(growth.scores, rule.floor(threshold))
        return Counts(
            links=count_above(growth.scores, cut),
            components=linked - joins,
            largest=int(growth.largest[-joins]) if joins else 1,
            alone=self.pairs.node_count - linked,
            ties=on_or_past - count_above(growth.scores, self.sign * threshold + TIE),
        )

    @cached_property
    def growth(self) -> Growth:
        falling = self.pairs.take(np.argsort(-self.sign * self.pairs.weight))
        scores = self.sign * falling.weight
        joining, sizes = Forest(falling.node_count).add(falling)
        # A node's best link is always one that joins two components.
        best = np.full(falling.node_count, -np.inf)
        for ends in (falling.source, falling.target):
            np.maximum.at(best, ends[joining], scores[joining])
        return Growth(
            scores=scores[::-1].copy(),
            joins=scores[joining][::-1].copy(),
            largest=np.maximum.accumulate(sizes)[::-1],
            best=np.sort(best),
        )


def pairs_above(source: Similarities, sign: float, floor: float, progress: Progress) -> RankedPairs:
    """Collect the pairs that score above `floor`, or refuse early if they would fill memory."""
    blocks, found, limit = [], 0, limits.MAX_LINKS
    for block in source.pairs(sign, floor, progress):
        blocks.append(block)
        found += len(block)
        if found > CHECK_SHARE * limit:
            expected = max(source.sample(progress).pairs_above(sign, floor), found)
            if found > limit or expected > 1.25 * limit:
                raise _too_many(source, sign, expected, progress)
    pairs = interruptibly(lambda: Links.joined(source.node_count, blocks), "Collecting", progress)
    return RankedPairs(pairs, sign, floor)


def strongest_pairs(
    source: Similarities, sign: float, pairs: float, progress: Progress
) -> RankedPairs:
    """About the `pairs` best pairs; more if that many tie for first place."""
    sample = source.sample(progress)
    score = sample.floor_for(sign, pairs)
    if not sample.pairs_above(sign, score + TIE):
        scores = sample.scores(sign)
        lower = int(np.searchsorted(scores, score - TIE))
        score = float(scores[lower - 1]) if lower else -np.inf
    ranked = pairs_above(source, sign, score + TIE, progress)
    interruptibly(lambda: ranked.growth, "Ranking the pairs", progress)
    return ranked


def _too_many(source: Similarities, sign: float, expected: float, progress: Progress) -> InputError:
    sample = source.sample(progress)
    fitting = sample.floor_for(sign, limits.MAX_LINKS / 2)
    advice = "Too many nodes are exactly alike: merge the duplicates, or try another measure."
    for digits in range(2, 13):
        score = round(float(np.floor(fitting * 10**digits) + 1) / 10**digits, digits)
        if np.isfinite(score) and sample.pairs_above(sign, score + TIE):
            advice = f"T = {exact(sign * score)} would fit."
            break
    about = int(float(f"{expected:.2g}"))
    return InputError(
        f"This would make about {about:,} links, and the limit is {limits.MAX_LINKS:,}. {advice}"
    )
