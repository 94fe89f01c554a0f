"""The one pipeline behind the window, the command line and every export.

    dataset → prepared → features → similarities → pool → links → communities, layout

Each stage is computed when first asked for, and kept until a setting that it reads changes.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

import numpy as np

from ..analyses.evidence.result import Evidence
from ..analyses.link_back import Extended, link_back
from ..builders.derived import topology_table, two_mode
from ..builders.features import Features, Prepared, prepare, scale, scaling_for
from ..core.arrays import Floats, Ints
from ..core.communities import Communities, leiden
from ..core.engine.sources import Comparison, GivenLinks, Similarities
from ..core.errors import InputError, naming
from ..core.layout.methods import LAYOUTS
from ..core.layout.packing import Layout
from ..core.layout.pins import with_pins
from ..core.layout.task import Task, Watcher
from ..core.links import Links
from ..core.measures import MEASURES, Measure
from ..core.nearest import nearest_links, strongest_share
from ..core.ranked_pairs import Counts, RankedPairs, pairs_above, strongest_pairs
from ..core.rules import RULES, TIE, Rule
from ..core.statistics import STATISTICS, Graph
from ..core.suggest import AIMS, Suggestion, pairs_needed, suggest
from ..core.words import exact
from ..core.work import Progress, interruptibly, silent
from ..data.dataset import Axis, ImportedNetwork, Samples
from ..data.geography import Geography, geography_of
from ..data.subset import SIDES, Cuts, LeftOut, Subset, network_without_chosen
from ..settings.recipe import Settings
from .stages import Staged, stage

# The settings that each stage reads, its inputs' included.
PREPARED = ("subset", "topology", "topology_weighted", "missing", "kind", "scale", "measure")
FEATURES = (*PREPARED, "nodes")
SIMILARITIES = (*FEATURES, "alpha")
POOL = (*SIMILARITIES, "sign")
LINKS = (*POOL, "rule", "threshold", "share", "neighbours")
COMMUNITIES = (*LINKS, "seed", "resolution")
EXTENDED = (*COMMUNITIES, "link_back")
LAYOUT = (*EXTENDED, "layout", "map_unit")
EVIDENCE = (*COMMUNITIES, "weighted")


@dataclass(frozen=True)
class Analysis(Staged):
    """A project under one `Settings`."""

    progress: Progress = silent
    watch: Watcher | None = None

    def variant(self, **changes: Any) -> "Analysis":
        return self.under(self.settings.varied(**changes))

    def under(self, settings: Settings) -> "Analysis":
        """Under other settings, starting from these results and leaving them as they are."""
        project = replace(self.project, results=dict(self.project.results), spare_pairs=0)
        return Analysis(project, settings, self.progress)

    @property
    def core(self) -> "Analysis":
        """Without the nodes that are linked back. They come last, so the others' numbers hold."""
        return replace(self, settings=replace(self.settings, link_back=False))

    @property
    def original(self) -> ImportedNetwork | None:
        """The network that the user supplied, if the data are not a table."""
        return (
            self._chosen_network[0]
            if isinstance(self.project.dataset.content, ImportedNetwork)
            else None
        )

    @property
    def has_table(self) -> bool:
        return self.original is None or bool(self.settings.topology)

    @property
    def given(self) -> ImportedNetwork | None:
        """The links, if they are drawn as they are and not made by a measure."""
        if not self.has_table:
            return self.original
        return self._two_mode if self.settings.nodes == "both" else None

    @property
    @stage(PREPARED)
    def _two_mode(self) -> ImportedNetwork:
        return two_mode(self.prepared)

    @property
    @stage(("subset",))
    def _chosen_network(self) -> tuple[ImportedNetwork, tuple[LeftOut, ...]]:
        network, left_out = cast(ImportedNetwork, self.project.dataset.content), list[LeftOut]()
        return network_without_chosen(network, self.settings.subset, left_out), tuple(left_out)

    @property
    def left_out(self) -> tuple[LeftOut, ...]:
        return self._chosen_network[1] if self.original else self.prepared.left_out

    @property
    def measure(self) -> Measure:
        return MEASURES[self.settings.measure]

    @property
    def rule(self) -> Rule:
        return RULES[self.settings.rule]

    @property
    def nodes(self) -> Axis:
        if extended := self.extended:
            return extended.nodes
        return self.given.nodes if self.given else self.features.nodes

    @property
    def links(self) -> Links:
        return self.extended.links if self.extended else self._links

    @property
    def communities(self) -> Communities:
        return self.extended.communities if self.extended else self._communities

    @property
    def notes(self) -> tuple[str, ...]:
        """What was decided on the way, in sentences."""
        notes = self.project.dataset.notes
        if self.original:
            notes += tuple(each.sentence("node") for each in self.left_out)
        if self.has_table:
            notes += self.prepared.notes + (() if self.given else self.features.notes)
        return notes

    @property
    @stage(PREPARED)
    def prepared(self) -> Prepared:
        content, settings = self.project.dataset.content, self.settings
        with naming(self.project.dataset.name):
            if original := self.original:
                content = topology_table(
                    original, settings.topology, settings.weighted, self.progress
                )
                settings = replace(settings, subset=Subset())
            elif settings.topology:
                raise InputError("Only a ready-made network can be rebuilt from its topology.")
            self.progress("Checking the table", None)
            return prepare(cast(Samples, content), settings)

    def check_data(self) -> None:
        """Raise what the data would raise under these settings, such as a `Question`."""
        if not self.original:
            prepared = self.prepared
            if self.settings.nodes != "both":
                with naming(self.project.dataset.name):
                    scaling_for(prepared, self.settings)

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
        compare = partial(
            Comparison, table, empty, self.measure, self.settings.alpha, self.progress
        )
        return interruptibly(compare, "Preparing the table", self.progress)

    @property
    @stage(LINKS)
    def choice(self) -> Suggestion:
        """T, with the reason for it if CoinNet chose it."""
        if self.rule.by == "neighbours":
            return Suggestion(0.0, "")
        if self.rule.by == "share":
            suggestion, pool = strongest_share(
                self.similarities, self.ranked_pairs, self.settings.share, self.progress
            )
            self.keep("pool", POOL, pool)
            return suggestion
        wish = self.settings.threshold
        if wish is None:
            wish = "all" if self.given and not self.given.all_pairs else "suggested"
        if isinstance(wish, str):
            suggestion, pool = suggest(
                AIMS[wish], self.similarities, self.ranked_pairs, self.progress
            )
            self.keep("pool", POOL, pool)
            return suggestion
        if not self.given:
            self._check_attainable(wish)
        return Suggestion(wish, "")

    @property
    def pool(self) -> RankedPairs:
        """Pairs that include all those linked or tied at T."""
        if self.rule.by == "neighbours":
            return self._nearest
        rule, threshold = self.rule, self.choice.threshold
        pool: RankedPairs | None = self.recall("pool", POOL)
        if pool is None and (self.project.spare_pairs or self.recall("ranked_pairs", POOL)):
            pool = self.ranked_pairs
        if pool is None or not pool.covers(rule, threshold):
            pool = pairs_above(self.similarities, rule.sign, rule.floor(threshold), self.progress)
            self.keep("pool", POOL, pool)
        return pool

    @property
    @stage(LINKS)
    def _nearest(self) -> RankedPairs:
        count, mutual = self.settings.neighbours, self.rule.name == "mutual"
        return RankedPairs(
            nearest_links(self.similarities, count, mutual, self.progress), 1.0, -math.inf
        )

    @property
    @stage(LINKS)
    def _links(self) -> Links:
        pool, threshold = self.pool, self.choice.threshold
        return interruptibly(lambda: pool.links(self.rule, threshold), "Linking", self.progress)

    @property
    def counts(self) -> Counts:
        """Only the first count from a pool takes any time."""
        pool, threshold = self.pool, self.choice.threshold
        return interruptibly(lambda: pool.counts(self.rule, threshold), "Counting", self.progress)

    @property
    @stage(COMMUNITIES)
    def _communities(self) -> Communities:
        return leiden(self._links, self.settings.seed, self.progress, self.settings.resolution)

    @property
    def can_link_back(self) -> bool:
        """Whether some nodes were left out that a measure could compare with the rest."""
        side, subset = self.settings.nodes, self.settings.subset
        if self.original or self.given or self.rule.sign < 0:
            return False
        return getattr(subset, side) != Cuts() and any(each.side == side for each in self.left_out)

    @property
    def extended(self) -> Extended | None:
        return self._extended if self.settings.link_back and self.can_link_back else None

    @property
    @stage(EXTENDED)
    def _extended(self) -> Extended:
        side = self.settings.nodes
        other = SIDES[side == SIDES[0]]
        # The other side stays just as it is, though its limits would now leave out something else.
        gone = frozenset(
            label for each in self.left_out if each.side == other for label in each.labels
        )
        cuts: dict[str, Any] = {side: Cuts(), other: Cuts(gone)}
        whole = self.variant(subset=replace(self.settings.subset, **cuts), link_back=False)
        own = self.features.nodes, self._links, self._communities
        return link_back(*own, whole.nodes, whole.similarities, self.progress)

    @property
    @stage((*LINKS, "weighted"))
    def graph(self) -> Graph:
        """For statistics. Nodes that are linked back take no part in them."""
        return Graph(self._links, self.settings.weighted)

    def statistic(self, name: str) -> Floats:
        """For every node; NaN for those linked back."""
        reads = (*LINKS, "weighted")
        if (values := self.recall(name, reads)) is None:
            self.keep(name, reads, values := STATISTICS[name].compute(self.graph, self.progress))
        return np.append(values, np.full(len(self.nodes) - len(values), np.nan))

    @property
    def evidence(self) -> Evidence | None:
        """None until it has been weighed, and while it is stale."""
        found = self.project.evidence
        return found if found and self.settings.agrees(found.settings, EVIDENCE) else None

    @property
    def has_communities(self) -> bool:
        return self.recall("_communities", COMMUNITIES) is not None

    @property
    @stage(LAYOUT)
    def layout(self) -> Layout:
        """Goes on from the last layout of the same nodes, so that the eye can follow."""
        seed, previous = self.settings.seed, self.last_layout
        task = Task(
            self.links,
            seed,
            previous,
            self.progress,
            self.watch and partial(self._watch_pinned, self.watch),
            lambda: self.communities.group,
            lambda: self.geography.flat_sites,
        )
        layout = self._pinned(LAYOUTS[self.settings.layout].run(task))
        self.go_on_from(layout)
        return layout

    @property
    @stage((*EXTENDED, "map_unit"))
    def geography(self) -> Geography:
        return geography_of(self.nodes, self.settings.map_unit)

    @property
    def pins(self) -> tuple[Ints, Floats]:
        """The pinned nodes, and where they stay."""
        spots = {label: (x, y) for label, x, y in self.settings.pins}
        nodes = self.nodes.places(spots)
        return nodes, np.array([spots[label] for label in self.nodes.labels[nodes]]).reshape(-1, 2)

    def _pinned(self, layout: Layout) -> Layout:
        return with_pins(layout, self.links, *self.pins) if self.settings.pins else layout

    def _watch_pinned(self, watch: Watcher, so_far: Callable[[], Layout]) -> None:
        watch(lambda: self._pinned(so_far()))

    @property
    def has_layout(self) -> bool:
        return self.recall("layout", LAYOUT) is not None

    @property
    def last_layout(self) -> Layout | None:
        fingerprint, layout = self.project.last_layout
        return layout if layout and fingerprint == self._layout_fingerprint else None

    @property
    def _layout_fingerprint(self) -> int:
        """Only a layout of the same nodes, by the same method, is one to go on from."""
        return hash(
            (
                self.nodes.fingerprint,
                self.settings.layout,
                self.settings.layout == "map" and self.settings.map_unit,
            )
        )

    def go_on_from(self, layout: Layout) -> None:
        self.project.last_layout = self._layout_fingerprint, layout

    def adopt_layout(self, layout: Layout) -> None:
        """Take positions that the user made by hand as this stage's result."""
        self.keep("layout", LAYOUT, layout)
        self.go_on_from(layout)

    def return_to(self, layout: Layout) -> None:
        """Take positions that these nodes had before, though pins may have moved since."""
        self.adopt_layout(self._pinned(layout))

    def forget_layout(self) -> None:
        self.project.results.pop("layout", None)
        self.project.last_layout = 0, None

    @property
    @stage(POOL)
    def ranked_pairs(self) -> RankedPairs:
        """The strongest pairs, whatever the rule and T."""
        depth = max(self.project.spare_pairs, pairs_needed(self.similarities.node_count))
        return strongest_pairs(self.similarities, self.rule.sign, depth, self.progress)

    def _check_attainable(self, threshold: float) -> None:
        """Refuse a T that no pair could pass under any α: it is on the wrong scale."""
        measure = self.measure
        low, high = measure.widest_range
        if threshold > high + TIE or (self.rule.sign < 0 and threshold < low - TIE):
            low, high = self.similarities.value_range
            message = (
                f"The threshold T = {exact(threshold)} is out of range: "
                f"here {measure.title} runs from {low:g} to {high:g}."
            )
            if (top := measure.customary_top) and 0 < threshold <= top:
                message += f" For {threshold:g} out of {top:g}, use T = {threshold / top:g}."
            raise InputError(message)
