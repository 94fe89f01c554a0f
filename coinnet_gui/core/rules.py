"""The rules that decide which pairs are linked. All that differs between them is here."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

import numpy as np

from .arrays import Flags
from .cutoff import Cutoff
from .engine.sources import Similarities
from .links import Links
from .nearest import nearest_links, strongest_links, strongest_share
from .ranked_pairs import Counts, RankedPairs, pairs_above, strongest_pairs
from .suggest import AIMS, Suggestion, pairs_needed, suggest
from .words import exact
from .work import Progress, interruptibly

NEARBY_DENSITIES = 0.8, 0.85, 0.9, 0.95, 1.05, 1.1, 1.15, 1.2


class PairRanking:
    """The strongest pairs of one comparison, found when they are first needed.

    `spare` more of them than a suggestion needs are kept, so that T can be dragged among them.
    """

    def __init__(self, source: Similarities, sign: float, spare: int) -> None:
        self.source, self._sign, self._spare = source, sign, spare
        self._strongest: RankedPairs | None = None
        self.deepest: RankedPairs | None = None

    def strongest(self, progress: Progress) -> RankedPairs:
        """Always the same pairs, whatever the rule and T."""
        if self._strongest is None:
            depth = max(self._spare, pairs_needed(self.source.node_count))
            self._strongest = strongest_pairs(self.source, self._sign, depth, progress)
        return self._strongest

    def covering(self, rule: Cutoff, threshold: float, progress: Progress) -> RankedPairs:
        """All that are linked or tied at T, and any number of others."""
        found = self.deepest or (self.strongest(progress) if self._spare else self._strongest)
        if not found or not found.covers(rule, threshold):
            found = pairs_above(self.source, rule.sign, rule.floor(threshold), progress)
        self.deepest = found
        return found


@dataclass(frozen=True, eq=False)
class Linking:
    """What a rule made of one comparison."""

    rule: "Rule"
    amount: float  # the value of the rule's setting, as a number
    threshold: float
    reason: str  # for T, if CoinNet chose it
    ranking: PairRanking
    pairs: RankedPairs  # for counting the links at T and near it
    links: Links
    # If only some of the rule's links are kept: which, and by what test.
    kept: Flags | None = None
    filter_words: str = ""

    def counts(self, progress: Progress) -> Counts:
        """Only the first count from these pairs takes any time."""
        count = partial(self.pairs.counts, self.rule, self.threshold)
        return interruptibly(count, "Counting", progress)


@dataclass(frozen=True)
class Rule(Cutoff, ABC):
    """Unless a rule says otherwise, it keeps a number of the strongest pairs."""

    name: str
    title: str
    sentence: str
    # The setting that says how far to go; its symbol; and the words for it and for values near it.
    setting: ClassVar[str]
    words: ClassVar[tuple[str, str, str]]
    has_threshold: ClassVar[bool] = True  # whether one T parts the links from the other pairs
    is_by_rank: ClassVar[bool] = True

    @abstractmethod
    def choose(self, ranking: PairRanking, amount: Any, progress: Progress) -> Suggestion: ...

    @abstractmethod
    def brief(self, linking: Linking, customary_top: float | None) -> str:
        """The words that follow the measure's name in a legend."""

    @abstractmethod
    def methods_sentence(self, linking: Linking, value: str) -> str: ...

    @abstractmethod
    def sweep(self, linking: Linking, step: float, unit: float) -> tuple[float, float, float]:
        """The step, the least and the greatest amount of a sweep. T's step is a share of `unit`."""

    def default_amount(self, node_count: int, aim: str) -> Any:
        """For a setting that is None. `aim` is the builder's way to choose T."""
        return aim

    def pairs(
        self, ranking: PairRanking, amount: Any, threshold: float, progress: Progress
    ) -> RankedPairs:
        return ranking.covering(self, threshold, progress)

    def with_threshold(self, threshold: float | str) -> dict[str, Any]:
        """The settings that set T, which ends a rule that goes by rank."""
        return {"threshold": threshold, "rule": "above" if self.is_by_rank else self.name}

    def why_no_links(self, linking: Linking, counts: Counts) -> str:
        return "No links: no two nodes are at all alike."

    def size(self, linking: Linking) -> int:
        """What `links_of_size` needs for an equally dense network."""
        return len(linking.links)

    def nearby_sizes(self, linking: Linking) -> list[int]:
        sizes = np.unique(np.round(len(linking.links) * np.array(NEARBY_DENSITIES)).astype(int))
        return [size for size in sizes.tolist() if 0 < size <= linking.ranking.source.rankable]

    def links_of_size(
        self, source: Similarities, size: int, generator: np.random.Generator, progress: Progress
    ) -> Links:
        return strongest_links(source, self.sign, size, generator, progress)

    def repeat(self, linking: Linking, source: Similarities, progress: Progress) -> Links:
        """The links that the same rule gives another table."""
        return self.links_of_size(source, self.size(linking), np.random.default_rng(0), progress)


class ThresholdRule(Rule):
    setting, words, is_by_rank = "threshold", ("T", "T", "nearby T"), False

    def choose(self, ranking: PairRanking, amount: Any, progress: Progress) -> Suggestion:
        if not isinstance(amount, str):
            return Suggestion(amount, "")
        strongest = ranking.strongest(progress)
        suggestion, ranking.deepest = suggest(AIMS[amount], ranking.source, strongest, progress)
        return suggestion

    def brief(self, linking: Linking, customary_top: float | None) -> str:
        top, threshold = customary_top, linking.threshold
        customary = f" ({threshold * top:g} of {top:g})" if top else ""
        return f" {self.title} {exact(threshold)}{customary}"

    def methods_sentence(self, linking: Linking, value: str) -> str:
        how = "T was set by the analyst."
        if reason := linking.reason:
            how = f"CoinNet chose T by this rule: {reason[:1].lower()}{reason[1:]}"
        cut = f"{self.title} T = {exact(linking.threshold)}"
        return f"Two nodes were linked if their {value} was {cut}. {how}"

    def sweep(self, linking: Linking, step: float, unit: float) -> tuple[float, float, float]:
        low, high = linking.ranking.source.value_range
        step = max(round(step * unit), 1) if unit > 1 else step
        return step, low, min(high, max(unit, 2)) - step

    def why_no_links(self, linking: Linking, counts: Counts) -> str:
        if counts.ties and not self.keeps_ties and self.sign > 0:
            return "No links: the most alike pairs sit exactly on T. Lower T, or choose “at least”."
        if linking.reason:
            return f"No links. {linking.reason}"
        move = "Lower" if self.sign > 0 else "Raise"
        return f"No links: no pair is {self.title} {exact(linking.threshold)}. {move} T."

    def repeat(self, linking: Linking, source: Similarities, progress: Progress) -> Links:
        return pairs_above(source, self.sign, self.cut(linking.threshold), progress).pairs


class ShareRule(Rule):
    setting, words = "share", ("share", "the share", "nearby shares")

    def choose(self, ranking: PairRanking, amount: Any, progress: Progress) -> Suggestion:
        strongest = ranking.strongest(progress)
        suggestion, ranking.deepest = strongest_share(ranking.source, strongest, amount, progress)
        return suggestion

    def brief(self, linking: Linking, customary_top: float | None) -> str:
        return f", strongest {100 * linking.amount:.4g}%"

    def methods_sentence(self, linking: Linking, value: str) -> str:
        return f"The strongest {100 * linking.amount:.4g}% of all pairs were linked, ties included."

    def sweep(self, linking: Linking, step: float, unit: float) -> tuple[float, float, float]:
        return step, min(step, linking.amount), 1


@dataclass(frozen=True)
class NearestRule(Rule):
    mutual: bool = False
    setting, words, has_threshold = "neighbours", ("k", "k, by ones", "nearby k"), False

    def choose(self, ranking: PairRanking, amount: Any, progress: Progress) -> Suggestion:
        return Suggestion(0.0, "")

    def default_amount(self, node_count: int, aim: str) -> Any:
        return min(max(round(math.sqrt(node_count)), 5), 15)

    def pairs(
        self, ranking: PairRanking, amount: Any, threshold: float, progress: Progress
    ) -> RankedPairs:
        return RankedPairs(nearest_links(ranking.source, amount, self.mutual, progress), 1, -np.inf)

    def brief(self, linking: Linking, customary_top: float | None) -> str:
        return f", {linking.amount} {'mutual ' * self.mutual}nearest"

    def methods_sentence(self, linking: Linking, value: str) -> str:
        return (
            f"Two nodes were linked if {'each' if self.mutual else 'either'} was among the other’s "
            f"{linking.amount} most alike, ties included."
        )

    def sweep(self, linking: Linking, step: float, unit: float) -> tuple[float, float, float]:
        return 1, 1, np.inf

    def size(self, linking: Linking) -> int:
        return int(linking.amount)

    def nearby_sizes(self, linking: Linking) -> list[int]:
        return [size for step in (-2, -1, 1, 2) if (size := self.size(linking) + step) > 0]

    def links_of_size(
        self, source: Similarities, size: int, generator: np.random.Generator, progress: Progress
    ) -> Links:
        return nearest_links(source, size, self.mutual, progress)


RULES: dict[str, Rule] = {
    rule.name: rule
    for rule in (
        ThresholdRule("above", "above", "Link pairs more alike than T.", keeps_ties=False),
        ThresholdRule("at-least", "at least", "Also link the pairs exactly on T."),
        ThresholdRule(
            "below",
            "below",
            "Link opposites: pairs less alike than T.",
            sign=-1.0,
            keeps_ties=False,
        ),
        ShareRule("strongest", "strongest", "Link this share of all pairs."),
        NearestRule("nearest", "nearest", "Link each node to this many of its most alike."),
        NearestRule("mutual", "mutual", "Link those among each other’s most alike.", mutual=True),
    )
}


def apply_rule(
    rule: Rule, ranking: PairRanking, amount: Any, saved: Suggestion | None, progress: Progress
) -> Linking:
    """A T that was `saved` with a project is not chosen again."""
    choice = saved or rule.choose(ranking, amount, progress)
    pairs = rule.pairs(ranking, amount, choice.threshold, progress)
    links = interruptibly(lambda: pairs.links(rule, choice.threshold), "Linking", progress)
    amount = amount if rule.is_by_rank else choice.threshold
    return Linking(rule, amount, choice.threshold, choice.reason, ranking, pairs, links)
