"""Null tables and resamples of the kind that fits a table, and their networks."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

import numpy as np

from ...builders.builder import Builder
from ...builders.similarity import SimilarityBuilder
from ...core.arrays import Flags, Floats, Ints
from ...core.cutoff import TIE
from ...core.engine.scanners import similarities_at
from ...core.engine.sources import Comparison, Similarities
from ...core.links import Links
from ...core.rules import Linking
from ...core.scaling import presence
from ...core.tables import as_table
from ...core.work import Progress
from ...data.dataset import Samples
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
    samples: Samples
    null: str
    builder: SimilarityBuilder
    linking: Linking

    @classmethod
    def of(cls, builder: Builder, linking: Linking) -> "RandomTables | None":
        """What the measure sees decides: Jaccard on counts takes the null for presences."""
        if not isinstance(builder, SimilarityBuilder):
            return None
        prepared, values, null = builder.prepared, builder.prepared.samples.values, "shuffle"
        if prepared.samples.categorical is None:
            if "presence" in (builder.features.scaling.name, prepared.kind.scale):
                values, null = presence(values), "curveball"
            elif prepared.counts_finds:
                values, null = nulls.whole_counts(values), "margins"
            elif prepared.kind.name == "counts":
                values, null = nulls.implied_counts(values, prepared.are_shares), "implied"
        return cls(replace(prepared.samples, values=values), null, builder, linking)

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
        samples = self.builder.prepared.samples if self.null == "implied" else self.samples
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
        linking, rule, links = self.linking, self.linking.rule, self.linking.links
        if rule.is_by_rank:
            return links.also_in(rule.repeat(linking, self.compared(samples, progress), progress))
        values = self._similarities(samples, links.source, links.target)
        return (rule.sign * values > rule.cut(linking.threshold)) & (np.abs(values) > TIE)

    def compared(self, samples: Samples, progress: Progress) -> Comparison:
        return self.builder.rebuilt(samples, self._real, progress)

    def equally_dense(
        self, source: Similarities, generator: np.random.Generator, progress: Progress
    ) -> Links:
        """A thinner network is more modular whatever its data, so shapes are compared by this."""
        rule = self.linking.rule
        return rule.links_of_size(source, rule.size(self.linking), generator, progress)

    def _similarities(self, samples: Samples, source: Ints, target: Ints) -> Floats:
        measure = self.builder.measure
        table = measure.prepare(self.builder.scaled(samples))
        return similarities_at(table, measure, self._real.parameter, source, target)

    @property
    def _real(self) -> Comparison:
        return cast(Comparison, self.linking.ranking.source)

    @property
    def _by_row(self) -> bool:
        return self.builder.settings.nodes == "rows"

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
