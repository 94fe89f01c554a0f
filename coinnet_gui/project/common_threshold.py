"""One T for all periods, so that a change in the network is a change in the data."""

from contextlib import suppress
from dataclasses import replace
from statistics import median_low

from ..builders.periods import TooFewInPeriod
from ..builders.registry import make_builder
from ..core.cache import Cache
from ..core.rules import RULES, PairRanking
from ..core.suggest import Suggestion
from ..core.work import Progress
from ..data.dataset import Dataset
from ..settings.sections import DataSettings, LinkSettings


def common_threshold(
    dataset: Dataset,
    names: tuple[str, ...],
    data: DataSettings,
    links: LinkSettings,
    aim: str,
    progress: Progress,
) -> Suggestion:
    thresholds = []
    for name in names:
        with suppress(TooFewInPeriod):
            builder = make_builder(dataset, replace(data, in_period=name), False, progress)
            source = builder.similarities(links.alpha, Cache(), progress)
            ranking = PairRanking(source, links.sign, 0)
            thresholds.append(RULES[links.rule].choose(ranking, aim, progress).threshold)
    reason = "One T for all periods: the median of those that each would get alone."
    return Suggestion(median_low(thresholds), reason)
