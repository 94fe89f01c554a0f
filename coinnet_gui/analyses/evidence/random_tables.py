"""Null tables and resamples of the kind that fits a table, and their networks."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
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
from ...core.work import Progress, interruptibly
from ...data.dataset import Samples
from . import nulls
from .clumps import Clumps, clumps_a_row, split_into_clumps
from .compositions import log_errors, shared_variation, shuffled_parts
from .residuals import departure_cosines, shared_departure

NULLS = {
    "curveball": "keep how many types each context has, and how many contexts each type is in",
    "clumps": "deal each type’s finds out again between the contexts, in clumps as they were found",
    "parts": "let each part vary on its own, and then make the parts add up again",
    "shuffle": "have each column shuffled on its own",
}
RESAMPLINGS = {
    "clumps": "draws each node’s finds again, in clumps such as a broken pot makes",
    "features": "picks the features at random, so that some count twice and some not at all",
}
# Drawing from fewer features says nothing.
LEAST_FEATURES = 3


@dataclass(frozen=True, eq=False)
class RandomTables:
    samples: Samples
    null: str
    builder: SimilarityBuilder
    linking: Linking
    clumps: Clumps | None = None
    errors: tuple[Floats, Floats] | None = None  # of a composition's logarithms

    @classmethod
    def of(
        cls, builder: Builder, linking: Linking, seed: int, progress: Progress
    ) -> "RandomTables | None":
        """What the measure sees decides: Jaccard on counts takes the null for presences."""
        if not isinstance(builder, SimilarityBuilder):
            return None
        prepared, samples = builder.prepared, builder.prepared.samples
        tables, values = cls(samples, "shuffle", builder, linking), samples.values
        if samples.categorical is not None or not values.nnz:
            return tables
        if "presence" in (builder.features.scaling.name, prepared.kind.scale):
            return cls(replace(samples, values=presence(values)), "curveball", builder, linking)
        if prepared.kind.of_finds:
            lots = generator_for(seed, "clumps", 0)
            split = partial(
                split_into_clumps, values, prepared.counts_finds, prepared.are_shares, lots
            )
            return replace(
                tables, null="clumps", clumps=interruptibly(split, "Finding clumps", progress)
            )
        if prepared.kind.name == "compositions" and not prepared.unloggable_cell:
            errors = interruptibly(partial(log_errors, values), "Fitting the parts", progress)
            return replace(tables, null="parts", errors=errors)
        return tables

    @property
    def resampling(self) -> str:
        """One of `RESAMPLINGS`, or "" if the table cannot be resampled."""
        enough = self.samples.values.shape[self.by_row] >= LEAST_FEATURES
        return "clumps" if self.clumps else "features" * enough

    @property
    def clumps_a_row(self) -> float | None:
        return clumps_a_row(self.samples.values) if self.clumps else None

    def null_table(self, generator: np.random.Generator) -> Samples:
        values = self.samples.values
        if self.clumps:
            values = self.clumps.dealt(generator)
        elif self.errors:
            values = shuffled_parts(values, *self.errors, generator)
        elif self.null == "curveball":
            values = nulls.curveball(values, generator)
        else:
            values = nulls.shuffled_columns(values, self._categories, generator)
        return replace(self.samples, values=values)

    def resample(self, generator: np.random.Generator) -> Samples:
        samples, values = self.samples, self.samples.values
        if self.clumps:
            return replace(samples, values=self.clumps.resampled(values, self.by_row, generator))
        count = values.shape[self.by_row]
        drawn, flags = np.sort(generator.integers(count, size=count)), samples.categorical
        if not self.by_row:
            return replace(samples, values=values[drawn])
        flags = None if flags is None else flags[drawn]
        return replace(samples, values=as_table(values[:, drawn]), categorical=flags)

    def shared_pattern(self, samples: Samples) -> float | None:
        """The share of the variation that follows the strongest pattern, if the null tests that."""
        if clumps := self.clumps:
            evened = clumps.evened(samples.values)
            return shared_departure(evened, clumps.row_clumps, clumps.column_clumps)
        return shared_variation(samples.values) if self.errors else None

    def scores(self, samples: Samples, source: Ints, target: Ints) -> Floats:
        """What a pair is tested by. Null counts are all one well-mixed assemblage, in which every
        pair is alike, so there it is not the similarity but how the two depart from it."""
        if self.clumps:
            evened = self.clumps.evened(samples.values)
            return departure_cosines(evened if self.by_row else as_table(evened.T), source, target)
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
    def by_row(self) -> bool:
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
