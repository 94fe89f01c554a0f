"""The one pipeline behind the window, the command line, `build` and every export.

    dataset → builder → similarities → linking → network → communities, statistics, layout

Each stage is a function of earlier results and of a few settings, computed when first asked for.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar, TypeVarTuple

from ..analyses.evidence.evidence_tests import Subject, weigh
from ..analyses.evidence.result import Evidence, keep_links
from ..analyses.link_back import link_back
from ..builders.builder import Builder, build_network
from ..builders.registry import make_builder
from ..core.arrays import Floats
from ..core.cache import Cache
from ..core.communities import Communities, leiden
from ..core.engine.sources import Similarities
from ..core.errors import InputError
from ..core.layout.methods import LAYOUTS
from ..core.layout.packing import Layout
from ..core.layout.pins import with_pins
from ..core.layout.task import Watcher
from ..core.links import Links
from ..core.ranked_pairs import Counts
from ..core.rules import RULES, Linking, PairRanking, apply_rule
from ..core.statistics import STATISTICS, Graph
from ..core.suggest import Suggestion
from ..core.work import Progress, silent
from ..data.dataset import Axis, Dataset
from ..data.geography import Geography, geography_of
from ..data.network import Network
from ..settings.recipe import Settings
from ..settings.sections import CommunitySettings
from .common_threshold import common_threshold
from .placing import KeptLayout, pins_on, place_nodes

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class SavedResults:
    """Those of a project's file, which another version might not find again."""

    settings: Settings  # under which they hold
    threshold: Suggestion | None = None
    communities: Communities | None = None


@dataclass(frozen=True, eq=False)
class Project:
    """The user's data and choices. It never changes, so a job that holds one has a snapshot."""

    dataset: Dataset
    settings: Settings = field(default_factory=Settings)
    progress: Progress = silent
    # Each of these three carries its own settings, which the project's may have left behind.
    last_evidence: Evidence | None = None
    last_layout: KeptLayout | None = None
    saved: SavedResults | None = None
    spare_pairs: int = 0  # among which T can be dragged
    cache: Cache = field(default_factory=Cache)

    def cached(
        self, function: Callable[[*Arguments, Progress], Result], *arguments: *Arguments
    ) -> Result:
        return self.cache.get(function, arguments, self.progress)

    def under(self, settings: Settings) -> "Project":
        """Under other settings, starting from these results and leaving them as they are."""
        own, links = self.settings, settings.links
        same = (own.data, own.links.alpha, own.links.sign) == (
            settings.data,
            links.alpha,
            links.sign,
        )
        spare = self.spare_pairs * same
        return replace(self, settings=settings, spare_pairs=spare, cache=self.cache.copy())

    def variant(self, **changes: Any) -> "Project":
        return self.under(self.settings.varied(**changes))

    @property
    def without_reattached(self) -> "Project":
        """Without the nodes that are linked back. They come last, so the others' numbers hold."""
        if not self.settings.placement.link_back:
            return self
        return replace(self, settings=self.settings.updated(link_back=False))

    @property
    def tested(self) -> "Project":
        """The network that the evidence is about: all the rule's links, and no node linked back."""
        return replace(self, settings=self.settings.updated(link_back=False, show_links="all"))

    @property
    def builder(self) -> Builder:
        settings = self.settings
        return self.cached(make_builder, self.dataset, settings.data, settings.topology_weighted)

    @property
    def similarities(self) -> Similarities:
        return self.builder.similarities(self.settings.links.alpha, self.cache, self.progress)

    @property
    def ranking(self) -> PairRanking:
        arguments = self.similarities, self.settings.links.sign, self.spare_pairs
        return self.cache.get(PairRanking, arguments)

    @property
    def linking(self) -> Linking:
        rule, ranking, saved = RULES[self.settings.links.rule], self.ranking, self.saved
        if (amount := self.settings[rule.setting]) is None:
            amount = rule.default_amount(ranking.source.node_count, self.builder.default_threshold)
        typed = not (rule.is_by_rank or isinstance(amount, str))
        if typed and (fault := self.builder.threshold_fault(amount, rule.sign, ranking.source)):
            raise InputError(fault)
        holds = saved and saved.settings.network_key == self.settings.network_key
        threshold = saved.threshold if saved and holds else None
        if not (threshold or rule.is_by_rank or typed) and self.settings.data.in_period:
            data, links = replace(self.settings.data, in_period=None), self.settings.links
            names = self.builder.periods.names
            threshold = self.cached(common_threshold, self.dataset, names, data, links, amount)
        linking = self.cached(apply_rule, rule, ranking, amount, threshold)
        test, evidence = self.settings.placement.show_links, self.evidence
        if test == "all" or not evidence or not evidence.links:
            return linking
        enough = self.settings.statistics.enough_finds
        return self.cache.get(keep_links, (linking, evidence, self.builder, enough, test))

    @property
    def counts(self) -> Counts:
        return self.linking.counts(self.progress)

    @property
    def why_no_links(self) -> str:
        """A sentence for a network without links; otherwise ""."""
        linking, counts = self.linking, self.counts
        if not counts.links and linking.filter_words:
            return "No link passes this test. That need not mean that none is real."
        return "" if counts.links else linking.rule.why_no_links(linking, counts)

    @property
    def can_link_back(self) -> bool:
        return self.builder.can_link_back and self.settings.links.sign > 0

    @property
    def network(self) -> Network:
        if extended := self._linked_back:
            return extended[0]
        arguments = self.builder, self.linking, self.settings.links.alpha
        return self.cache.get(build_network, arguments)

    @property
    def nodes(self) -> Axis:
        """The network's, with no need for its links unless some are linked back."""
        return extended[0].nodes if (extended := self._linked_back) else self.builder.nodes

    @property
    def links(self) -> Links:
        return self.network.links

    @property
    def communities(self) -> Communities:
        if extended := self._linked_back:
            return extended[1]
        return self._saved_communities or self.cache.get(
            _leiden, self._leiden_arguments, self.progress, slot=self._filter
        )

    @property
    def has_communities(self) -> bool:
        """Whether they are known already."""
        return bool(self._saved_communities) or self.cache.holds(
            _leiden, self._leiden_arguments, self._filter
        )

    @property
    def graph(self) -> Graph:
        """For statistics. Nodes that are linked back take no part in them."""
        return self.cache.get(Graph, (self.linking.links, self.settings.statistics.weighted))

    def statistic(self, name: str) -> Floats:
        return self.network.padded(self.cached(STATISTICS[name].compute, self.graph))

    @property
    def evidence(self) -> Evidence | None:
        """None until it has been weighed, and while it is stale or outdated."""
        found = self.last_evidence
        holds = found and found.settings.evidence_key == self.settings.evidence_key
        return found if found and holds and not found.is_outdated else None

    @property
    def why_no_evidence(self) -> str:
        """Such as "is stale"; "" if it holds."""
        if not (found := self.last_evidence):
            return "has not been weighed"
        return "" if self.evidence else "is outdated" if found.is_outdated else "is stale"

    def weighed(self, replicates: int) -> "Project":
        own = self.tested
        subject = Subject(own.builder, own.linking, own.communities, own.settings)
        return replace(self, last_evidence=weigh(subject, replicates, self.progress))

    @property
    def geography(self) -> Geography:
        return self.cache.get(geography_of, (self.nodes, self.settings.placement.map_unit))

    @property
    def layout(self) -> Layout:
        return self.lay_out(None)

    def lay_out(self, watch: Watcher | None) -> Layout:
        """It goes on from the last layout of the same nodes, so that the eye can follow."""
        settings, kept, nodes = self.settings, self.last_layout, self.nodes
        pins, method = pins_on(nodes, settings.style), LAYOUTS[settings.placement.layout]
        if kept and kept.is_final(settings):
            same_pins = kept.settings.style.pins == settings.style.pins
            return kept.layout() if same_pins else with_pins(kept.layout(), self.links, *pins)
        arguments = (
            method,
            self.links,
            settings.communities.seed,
            kept.layout() if kept and kept.is_start(nodes, settings) else None,
            self.communities.group if method.needs_communities else None,
            self.geography.flat_sites if method.name == "map" else None,
            pins,
        )
        return self.cache.get(place_nodes, arguments, self.progress, watch, slot=method.name)

    def with_layout(self, layout: Layout) -> "Project":
        return replace(self, last_layout=KeptLayout(lambda: layout, self.nodes, self.settings))

    @property
    def _linked_back(self) -> tuple[Network, Communities] | None:
        if not (self.settings.placement.link_back and self.can_link_back):
            return None
        own, alpha = self.without_reattached, self.settings.links.alpha
        return self.cached(link_back, own.builder, own.network, own.communities, alpha)

    @property
    def _saved_communities(self) -> Communities | None:
        saved = self.saved
        holds = saved and saved.settings.communities_key == self.settings.communities_key
        return saved.communities if saved and holds and not self._filter else None

    @property
    def _filter(self) -> str:
        return "" if self.linking.kept is None else "filtered"

    @property
    def _leiden_arguments(self) -> tuple[Links, CommunitySettings]:
        return self.linking.links, self.settings.communities


def _leiden(links: Links, settings: CommunitySettings, progress: Progress) -> Communities:
    return leiden(links, settings.seed, progress, settings.resolution)
