"""The one pipeline behind the window, the command line and every export.

    dataset → prepared → features → similarities → pool → links → communities, layout

Each stage is computed when first asked for, and kept until a setting that it reads changes.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar, cast

from ..core.communities import Communities, leiden
from ..core.engine.sources import Comparison, GivenLinks, Similarities
from ..core.errors import InputError, naming
from ..core.layout.fruchterman import Watcher
from ..core.layout.methods import LAYOUTS
from ..core.layout.packing import Layout
from ..core.links import Links
from ..core.measures import MEASURES, Measure
from ..core.pool import Counts, Pool, pool_above, strongest_pool
from ..core.rules import RULES, TIE, Rule
from ..core.suggest import AIMS, Suggestion, pairs_needed, suggest
from ..core.words import exact
from ..core.work import Progress, interruptibly, silent
from .dataset import Axis, Dataset, Network, Samples
from .features import Features, Prepared, prepare, scale
from .settings import Settings
from .subset import LeftOut, network_without_chosen

Value = TypeVar("Value")

# The settings that each stage reads, its inputs' included.
PREPARED = ("subset", "missing", "kind", "scale", "measure")
FEATURES = (*PREPARED, "nodes")
SIMILARITIES = (*FEATURES, "alpha")
POOL = (*SIMILARITIES, "sign")
LINKS = (*POOL, "rule", "threshold")
COMMUNITIES = (*LINKS, "seed")
LAYOUT = (*COMMUNITIES, "layout")


@dataclass(eq=False)
class Project:
    """A dataset and the latest result of each stage. One thread at a time may work on it."""

    dataset: Dataset
    # How many of the strongest pairs to keep, so that T can be dragged among them.
    spare_pairs: int = 0
    results: dict[str, tuple[tuple[Any, ...], Any]] = field(default_factory=dict)
    # The positions that the next layout goes on from, after their nodes' fingerprint.
    last_layout: tuple[int, Layout | None] = (0, None)


def stage(
    reads: tuple[str, ...],
) -> Callable[[Callable[["Analysis"], Value]], Callable[["Analysis"], Value]]:
    def cached(compute: Callable[["Analysis"], Value]) -> Callable[["Analysis"], Value]:
        @wraps(compute)
        def result(analysis: "Analysis") -> Value:
            found = analysis.recall(compute.__name__, reads)
            if found is None:
                found = compute(analysis)
                analysis.keep(compute.__name__, reads, found)
            return cast(Value, found)

        return result

    return cached


@dataclass(frozen=True)
class Analysis:
    """A project under one `Settings`."""

    project: Project
    settings: Settings
    progress: Progress = silent
    watch: Watcher | None = None

    def recall(self, name: str, reads: tuple[str, ...]) -> Any:
        key, result = self.project.results.get(name, (None, None))
        return result if key == self._key(reads) else None

    def keep(self, name: str, reads: tuple[str, ...], result: object) -> None:
        self.project.results[name] = self._key(reads), result

    def _key(self, reads: tuple[str, ...]) -> tuple[Any, ...]:
        return tuple(getattr(self.settings, name) for name in reads)

    @property
    def given(self) -> Network | None:
        """The user's own links, if the network is drawn as given and not built by a measure."""
        content = self.project.dataset.content
        return self._chosen_network[0] if isinstance(content, Network) else None

    @property
    @stage(("subset",))
    def _chosen_network(self) -> tuple[Network, tuple[LeftOut, ...]]:
        network, left_out = cast(Network, self.project.dataset.content), list[LeftOut]()
        return network_without_chosen(network, self.settings.subset, left_out), tuple(left_out)

    @property
    def left_out(self) -> tuple[LeftOut, ...]:
        return self._chosen_network[1] if self.given else self.prepared.left_out

    @property
    def measure(self) -> Measure:
        return MEASURES[self.settings.measure]

    @property
    def rule(self) -> Rule:
        return RULES[self.settings.rule]

    @property
    def nodes(self) -> Axis:
        return self.given.nodes if self.given else self.features.nodes

    @property
    def notes(self) -> tuple[str, ...]:
        """What was decided on the way, in sentences."""
        if self.given:
            return *self.project.dataset.notes, *(each.sentence("node") for each in self.left_out)
        return self.project.dataset.notes + self.prepared.notes + self.features.notes

    @property
    @stage(PREPARED)
    def prepared(self) -> Prepared:
        self.progress("Checking the table", None)
        with naming(self.project.dataset.name):
            return prepare(cast(Samples, self.project.dataset.content), self.settings)

    @property
    @stage(FEATURES)
    def features(self) -> Features:
        prepared = self.prepared
        with naming(self.project.dataset.name):
            return interruptibly(lambda: scale(prepared, self.settings), "Scaling", self.progress)

    @property
    @stage(SIMILARITIES)
    def similarities(self) -> Similarities:
        if self.given:
            return GivenLinks(self.given.links)
        table, empty = self.features.table, self.features.empty
        return Comparison(table, empty, self.measure, self.settings.alpha, self.progress)

    @property
    @stage(LINKS)
    def choice(self) -> Suggestion:
        """T, with the reason for it if CoinNet chose it."""
        wish = self.settings.threshold
        if wish is None:
            wish = "all" if self.given and not self.given.all_pairs else "suggested"
        if isinstance(wish, str):
            suggestion, pool = suggest(AIMS[wish], self.similarities, self._pool(), self.progress)
            self.keep("pool", POOL, pool)
            return suggestion
        if not self.given:
            self._check_attainable(wish)
        return Suggestion(wish, "")

    @property
    def pool(self) -> Pool:
        """Pairs that include all those linked or tied at T."""
        rule, threshold = self.rule, self.choice.threshold
        pool = self._pool() if self.project.spare_pairs else self.recall("pool", POOL)
        if pool is None or not pool.covers(rule, threshold):
            pool = pool_above(self.similarities, rule.sign, rule.floor(threshold), self.progress)
            self.keep("pool", POOL, pool)
        return pool

    @property
    @stage(LINKS)
    def links(self) -> Links:
        return self.pool.links(self.rule, self.choice.threshold)

    @property
    def counts(self) -> Counts:
        """Only the first count from a pool takes any time."""
        pool, threshold = self.pool, self.choice.threshold
        return interruptibly(lambda: pool.counts(self.rule, threshold), "Counting", self.progress)

    @property
    @stage(COMMUNITIES)
    def communities(self) -> Communities:
        return leiden(self.links, self.settings.seed, self.progress)

    @property
    def has_communities(self) -> bool:
        return self.recall("communities", COMMUNITIES) is not None

    @property
    @stage(LAYOUT)
    def layout(self) -> Layout:
        """Goes on from the last layout of the same nodes, so that the eye can follow."""
        method, seed = LAYOUTS[self.settings.layout], self.settings.seed
        layout = method.run(self.links, seed, self.last_layout, self.progress, self.watch)
        self.go_on_from(layout)
        return layout

    @property
    def has_layout(self) -> bool:
        return self.recall("layout", LAYOUT) is not None

    @property
    def last_layout(self) -> Layout | None:
        fingerprint, layout = self.project.last_layout
        return layout if layout and fingerprint == self.nodes.fingerprint else None

    def go_on_from(self, layout: Layout) -> None:
        self.project.last_layout = self.nodes.fingerprint, layout

    def adopt_layout(self, layout: Layout) -> None:
        """Take positions that the user made by hand as this stage's result."""
        self.keep("layout", LAYOUT, layout)
        self.go_on_from(layout)

    def forget_layout(self) -> None:
        self.project.results.pop("layout", None)
        self.project.last_layout = 0, None

    def _pool(self) -> Pool:
        pool: Pool | None = self.recall("pool", POOL)
        if pool is None:
            depth = max(self.project.spare_pairs, pairs_needed(len(self.nodes)))
            pool = strongest_pool(self.similarities, self.rule.sign, depth, self.progress)
            self.keep("pool", POOL, pool)
        return pool

    def _check_attainable(self, threshold: float) -> None:
        """Refuse a T that no pair could pass under any α: it is on the wrong scale."""
        measure = self.measure
        low, high = measure.value_range(0.0, True)[0], measure.value_range(1.0, True)[1]
        if threshold > high + TIE or (self.rule.sign < 0 and threshold < low - TIE):
            low, high = self.similarities.value_range
            message = (
                f"The threshold T = {exact(threshold)} is out of range: "
                f"here {measure.title} runs from {low:g} to {high:g}."
            )
            if (top := measure.customary_top) and 0 < threshold <= top:
                message += f" For {threshold:g} out of {top:g}, use T = {threshold / top:g}."
            raise InputError(message)
