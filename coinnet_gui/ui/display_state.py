"""What the worker hands to the window. Each result carries the settings that made it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from ..builders.features import Features, Prepared
from ..core.arrays import Floats
from ..core.engine.sources import Similarities
from ..core.histogram import Histogram, histogram
from ..core.layout.packing import Layout
from ..core.ranked_pairs import Counts, RankedPairs
from ..core.suggest import Suggestion
from ..data.dataset import Axis
from ..data.geography import coordinates_of
from ..data.subset import LeftOut
from ..figures.colouring import Colouring, plain
from ..figures.scene import Scene, check_appearance, needs_communities, scene_of
from ..figures.symbols import PALETTES
from ..project import report
from ..project.analysis import FEATURES, Analysis
from ..project.names import named_members
from ..project.node_values import offered_values, steps_of
from ..project.stages import Project, stage
from ..settings.recipe import Members, Settings
from .jobs import Job

FRAME_SECONDS = 0.1
QUICK_LINKS = 20_000


@dataclass(frozen=True, eq=False)
class NetworkSummary:
    """All that the parameter dock shows."""

    project: Project
    settings: Settings
    size: str
    noun: str  # of a node
    nouns: dict[str, str]  # of a row and of a column
    left_out: tuple[LeftOut, ...]
    nodes: Axis
    notes: tuple[str, ...]
    prepared: Prepared | None  # None for a network drawn as given
    features: Features | None  # None unless a measure makes the links
    similarities: Similarities
    can_link_back: bool
    choice: Suggestion
    pool: RankedPairs
    counts: Counts
    histogram: Histogram
    values: list[str]  # what colour, shape and size can show
    steps: dict[str, list[str]]
    map_unit: str | None  # None if the nodes have no coordinates

    @property
    def has_sites(self) -> bool:
        return self.map_unit is not None


@dataclass(frozen=True, eq=False)
class DisplayState:
    summary: NetworkSummary
    scene: Scene
    layout: Layout
    # False while the colours stand in for communities that are still being found.
    coloured: bool
    # For the tables and the inspector. The first is empty until the communities are known.
    group_columns: list[report.NodeColumn]
    link_columns: dict[str, Floats]
    named_members: Members  # empty until the communities are known
    settled: bool = False  # whether the nodes have stopped moving

    @property
    def settings(self) -> Settings:
        return self.summary.settings


def explore(
    project: Project, settings: Settings, before: DisplayState | None, job: Job
) -> DisplayState:
    """Deliver a summary, then display states as the network settles, and return the last."""
    analysis = Analysis(project, settings, job.progress)
    summary = summary_of(analysis)
    job.deliver(summary)

    # Communities of a large network take a while, so it is shown and laid out first.
    quick = analysis.has_communities or len(analysis.links) <= QUICK_LINKS
    if quick or needs_communities(settings):
        _ = analysis.communities
    coloured = analysis.has_communities or settings.colour is not None

    def pictured(colouring: Colouring | None) -> Callable[[Layout], DisplayState]:
        scene, links = scene_of(analysis, colouring), report.link_columns(analysis)
        groups = report.group_columns(analysis) if analysis.has_communities else []
        members = named_members(analysis) if analysis.has_communities else ()
        return lambda layout: DisplayState(
            summary, scene, layout, colouring is None, groups, links, members
        )

    picture = pictured(None if coloured else _stand_in(analysis, before))
    due = time.monotonic() + FRAME_SECONDS if analysis.last_layout else 0.0
    if not quick and not analysis.has_layout and (last := analysis.last_layout):
        job.deliver(picture(last))

    def watch(so_far: Callable[[], Layout]) -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            layout = so_far()
            analysis.go_on_from(layout)
            job.deliver(picture(layout))
            due = time.monotonic() + max(FRAME_SECONDS, 5 * (time.monotonic() - now))

    layout = replace(analysis, watch=watch).layout
    if not coloured:
        job.deliver(picture(layout))
        picture = pictured(None)
    return replace(picture(layout), settled=True)


@stage((*FEATURES, "link_back"))
def _steps(analysis: Analysis) -> dict[str, list[str]]:
    return steps_of(analysis.nodes)


def summary_of(analysis: Analysis) -> NetworkSummary:
    counts, given = analysis.counts, analysis.given
    pool = analysis.ranked_pairs if analysis.rule.by == "neighbours" else analysis.pool
    check_appearance(analysis)
    _ = (
        analysis.nodes.fingerprint,
        given or analysis.features.signed,
    )  # worked out here, not on the GUI thread
    return NetworkSummary(
        project=analysis.project,
        settings=analysis.settings,
        size=report.data_size(analysis),
        noun=report.nouns(analysis).get(analysis.settings.nodes, "node"),
        nouns=report.nouns(analysis),
        left_out=analysis.left_out,
        nodes=analysis.nodes,
        notes=analysis.notes,
        prepared=analysis.prepared if analysis.has_table else None,
        features=None if given else analysis.features,
        similarities=analysis.similarities,
        can_link_back=analysis.can_link_back,
        choice=analysis.choice,
        pool=pool,
        counts=counts,
        histogram=histogram(analysis.similarities.sample(analysis.progress), pool),
        values=offered_values(analysis),
        steps=_steps(analysis),
        map_unit=analysis.geography.unit if coordinates_of(analysis.nodes) else None,
    )


def _stand_in(analysis: Analysis, before: DisplayState | None) -> Colouring:
    """The last communities, which help the eye, under a title that says they are not final."""
    title = "Finding communities…"
    same_nodes = before and before.scene.nodes.fingerprint == analysis.nodes.fingerprint
    if before and same_nodes and before.settings.colour is None:
        return replace(before.scene.colouring, title=title, keys=())
    return plain(len(analysis.nodes), title, PALETTES[analysis.settings.palette])
