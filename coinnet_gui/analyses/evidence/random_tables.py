"""Null tables and resamples of the kind that fits an analysis, and their networks."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

import numpy as np

from ...builders.features import scaled_table
from ...core.arrays import Flags, Floats, Ints, Table
from ...core.engine.scanners import similarities_at
from ...core.engine.sources import Comparison, Similarities
from ...core.links import Links
from ...core.nearest import nearest_links, strongest_links
from ...core.ranked_pairs import pairs_above
from ...core.rules import TIE
from ...core.scaling import presence
from ...core.tables import as_table
from ...core.work import Progress
from ...data.dataset import Samples
from ...project.analysis import Analysis
from . import nulls
from .significance import residual_cosines

NULLS = {
    "curveball": "keep how many types each context has, and how many contexts each type is in",
    "margins": "keep the number of finds in each context and of each type",
    "implied": (
        "keep the amount in each context and of each type, as if the least amount were one find"
    ),
    "shuffle": "have each column shuffled on its own",
}
RESAMPLINGS = {
    "finds": "draws each node’s finds again, as many as it has",
    "features": "draws the features again, so that some count twice and some not at all",
}


@dataclass(frozen=True, eq=False)
class RandomTables:
    """Safe on any thread. It holds the analysis's results, and asks it for nothing more."""

    samples: Samples
    null: str
    analysis: Analysis
    real: Comparison
    links: Links

    @classmethod
    def of(cls, analysis: Analysis) -> "RandomTables":
        """What the measure sees decides: Jaccard on counts takes the null for presences."""
        prepared, samples, null = analysis.prepared, analysis.prepared.samples, "shuffle"
        if samples.categorical is None:
            if "presence" in (analysis.features.scaling.name, prepared.kind.scale):
                samples, null = replace(samples, values=presence(samples.values)), "curveball"
            elif prepared.counts_finds:
                samples, null = (
                    replace(samples, values=nulls.whole_counts(samples.values)),
                    "margins",
                )
            elif prepared.kind.name == "counts":
                finds = nulls.implied_counts(samples.values, prepared.are_shares)
                samples, null = replace(samples, values=finds), "implied"
        real, links = cast(Comparison, analysis.similarities), analysis.links
        return cls(samples, null, analysis.variant(), real, links)

    @property
    def by_residuals(self) -> bool:
        return self.null in ("margins", "implied")

    @property
    def resampling(self) -> str:
        return "finds" if self.null == "margins" else "features"

    def null_table(self, generator: np.random.Generator) -> Samples:
        values = self.samples.values
        if self.null == "curveball":
            values = nulls.curveball(values, generator)
        elif self.by_residuals:
            values = nulls.same_margins(values, generator)
        else:
            values = nulls.shuffled_columns(values, self._categories, generator)
        return replace(self.samples, values=values)

    def resample(self, generator: np.random.Generator) -> Samples:
        samples = self.analysis.prepared.samples if self.null == "implied" else self.samples
        values = samples.values
        if self.resampling == "finds" and self._by_row:
            return replace(samples, values=nulls.resample_counts(values, generator))
        if self.resampling == "finds":
            return replace(
                samples, values=as_table(nulls.resample_counts(as_table(values.T), generator).T)
            )
        count = values.shape[self._by_row]
        drawn, flags = np.sort(generator.integers(count, size=count)), samples.categorical
        if not self._by_row:
            return replace(samples, values=values[drawn])
        flags = None if flags is None else flags[drawn]
        return replace(samples, values=as_table(values[:, drawn]), categorical=flags)

    def scores(self, samples: Samples, source: Ints, target: Ints) -> Floats:
        """What a pair is tested by. Null counts are all one well-mixed assemblage, in which every
        pair is alike, so there it is not the similarity but the residual score."""
        if self.by_residuals:
            counts = samples.values if self._by_row else as_table(samples.values.T)
            return residual_cosines(counts, source, target)
        return self._similarities(samples, source, target)

    def still_linked(self, samples: Samples, progress: Progress) -> Flags:
        """Which of the real links pass the rule in another table."""
        rule, links = self.analysis.rule, self.links
        if rule.by != "threshold":
            return links.also_in(self.by_the_rule(self.compared(samples, progress), progress))
        values = self._similarities(samples, links.source, links.target)
        return (rule.sign * values > rule.cut(self.analysis.choice.threshold)) & (
            np.abs(values) > TIE
        )

    def _similarities(self, samples: Samples, source: Ints, target: Ints) -> Floats:
        measure = self.analysis.measure
        table = measure.prepare(self._scaled(samples))
        return similarities_at(table, measure, self.real.parameter, source, target)

    def compared(self, samples: Samples, progress: Progress) -> Comparison:
        analysis, table = self.analysis, self._scaled(samples)
        measure, alpha = analysis.measure, analysis.settings.alpha
        return Comparison(table, analysis.features.empty, measure, alpha, progress, self.real)

    def by_the_rule(self, source: Similarities, progress: Progress) -> Links:
        rule, settings = self.analysis.rule, self.analysis.settings
        if rule.by == "neighbours":
            return nearest_links(source, settings.neighbours, rule.name == "mutual", progress)
        if rule.by == "share":
            return self.equally_dense(source, np.random.default_rng(0), progress)
        cut = rule.cut(self.analysis.choice.threshold)
        return pairs_above(source, rule.sign, cut, progress).pairs

    def equally_dense(
        self, source: Similarities, generator: np.random.Generator, progress: Progress
    ) -> Links:
        """A thinner network is more modular whatever its data, so shapes are compared by this."""
        if self.analysis.rule.by == "neighbours":
            return self.by_the_rule(source, progress)
        sign = self.analysis.rule.sign
        return strongest_links(source, sign, len(self.links), generator, progress)

    @property
    def _by_row(self) -> bool:
        return self.analysis.settings.nodes == "rows"

    def _scaled(self, samples: Samples) -> Table:
        return scaled_table(samples, self.analysis.features.scaling, self._by_row)

    @cached_property
    def _categories(self) -> list[Ints]:
        """The 0/1 columns of each categorical feature, which are named "feature: category"."""
        features: dict[str, list[int]] = {}
        if (flags := self.samples.categorical) is not None:
            for column in np.flatnonzero(flags).tolist():
                name = self.samples.columns.labels[column].partition(": ")[0]
                features.setdefault(name, []).append(column)
        return [np.array(columns) for columns in features.values()]


def generator_for(seed: int, purpose: str, number: int) -> np.random.Generator:
    """Each replicate has its own, so that the order of the work never matters."""
    return np.random.default_rng([seed, number, *purpose.encode()])
