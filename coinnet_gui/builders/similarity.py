"""Nodes compared by a measure, on a table's scaled values."""

import re
from collections.abc import Iterator
from functools import partial

from ..core.arrays import Flags, Table
from ..core.cache import Cache
from ..core.cutoff import TIE
from ..core.engine.sources import Comparison, Similarities
from ..core.errors import naming
from ..core.measures import MEASURES, Measure
from ..core.words import exact
from ..core.work import Progress, interruptibly
from ..data.dataset import Dataset, Samples
from ..data.subset import Cuts
from ..settings.sections import DataSettings
from .features import Features, scale, scaled_table
from .table import TableBuilder

# What each symbol in a measure's formula stands for.
_SYMBOLS = {
    r"\bP\b": (
        "P and M are the sums of min(|x|, |y|) over the features whose signs agree and differ"
    ),
    r"\bU\b": "U is the sum of max(|x|, |y|)",
    r"\bSx\b": "Sx is the sum of |x|",
    r"\bnx\b": "nx and ny are the sizes of the two sets",
    r"^2?a\b": "a is the number of members that the two sets share",
    r"p − q|pq": "p and q are the two nodes’ proportions",
    r"/ c$": "c is a feature’s share of the grand total",
}


class SimilarityBuilder(TableBuilder):
    features: Features

    def __init__(
        self, dataset: Dataset, samples: Samples, settings: DataSettings, progress: Progress
    ) -> None:
        super().__init__(dataset, samples, settings, progress)
        with naming(dataset.name):
            self.features = interruptibly(
                partial(scale, self.prepared, settings), "Scaling", progress
            )
        self.nodes, self.measure = self.features.nodes, MEASURES[settings.measure]
        self.notes += self.features.notes
        self.value_name, self.customary_top = self.measure.title, self.measure.customary_top
        has_cuts = getattr(settings.subset, settings.nodes) != Cuts()
        self.can_link_back = has_cuts and any(each.side == settings.nodes for each in self.left_out)

    def similarities(self, alpha: float, cache: Cache, progress: Progress) -> Similarities:
        arguments = self.features.table, self.features.empty, self.measure, alpha
        return cache.get(_compare, arguments, progress)

    def scaled(self, samples: Samples) -> Table:
        """Another table of the same nodes, such as a resample, scaled as this one is."""
        return scaled_table(samples, self.features.scaling, self.settings.nodes == "rows")

    def rebuilt(self, samples: Samples, real: Comparison, progress: Progress) -> Comparison:
        """The similarities of such a table, on the scale of the `real` ones."""
        table, empty = self.scaled(samples), self.features.empty
        return Comparison(table, empty, self.measure, real.parameter, progress, real)

    def methods_sentences(self, alpha: float) -> Iterator[str]:
        measure, formula = self.measure, self.measure.definition
        if measure.name == "coincidence":
            formula = "2(αP − (1 − α)M) / U × (P + M) / min(Sx, Sy)"
        meanings = [text for pattern, text in _SYMBOLS.items() if re.search(pattern, formula)]
        meanings += [f"α = {exact(alpha)}"] * measure.uses_alpha
        cited = f" ({measure.citation})" if measure.citation else ""
        where = f", where {'; '.join(meanings)}" if meanings else ""
        yield f"Values were {self.features.scaling.wording}."
        yield (
            f"Every pair of {self.noun}s was compared by the measure “{measure.title}”{cited}: "
            f"{formula}{where}."
        )

    @property
    def stated(self) -> dict[str, str]:
        scaling = self.settings.scale or self.prepared.suggested_scale(self.measure)
        return super().stated | {"scale": scaling, "measure": self.measure.name}

    def title(self, alpha: float) -> str:
        return self.measure.title + f" (α = {exact(alpha)})" * self.measure.uses_alpha

    def threshold_fault(self, threshold: float, sign: float, source: Similarities) -> str:
        """A T that no pair could pass under any α is on the wrong scale."""
        low, high = self.measure.widest_range
        if threshold <= high + TIE and (sign > 0 or threshold >= low - TIE):
            return ""
        low, high = source.value_range
        message = (
            f"The threshold T = {exact(threshold)} is out of range: "
            f"here {self.measure.title} runs from {low:g} to {high:g}."
        )
        if (top := self.customary_top) and 0 < threshold <= top:
            message += f" For {threshold:g} out of {top:g}, use T = {threshold / top:g}."
        return message


def _compare(
    table: Table, empty: Flags, measure: Measure, alpha: float, progress: Progress
) -> Comparison:
    compare = partial(Comparison, table, empty, measure, alpha, progress)
    return interruptibly(compare, "Preparing the table", progress)
