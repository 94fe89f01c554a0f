"""What the worker hands to the window. Each result carries the settings that made it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from ..builders.builder import Builder
from ..core.arrays import Floats
from ..core.histogram import Histogram, histogram
from ..core.layout.packing import Layout
from ..core.palettes import PALETTES
from ..core.ranked_pairs import Counts, RankedPairs
from ..core.rules import Linking
from ..core.work import silent
from ..data.dataset import Axis
from ..data.geography import coordinates_of
from ..data.listings import NodeColumn
from ..figures.colouring import Colouring, plain
from ..figures.scene import Scene, check_appearance, needs_communities, scene_of
from ..project.columns import group_columns, link_columns
from ..project.names import named_members
from ..project.node_values import offered_values, steps_of
from ..project.placing import KeptLayout
from ..project.project import Project
from ..settings.recipe import Settings
from ..settings.sections import Members
from .jobs import Job

FRAME_SECONDS = 0.1
QUICK_LINKS = 20_000


@dataclass(frozen=True, eq=False)
class NetworkSummary:
    """All that the parameter dock shows."""

    project: Project  # whose stages only a worker may ask for
    builder: Builder
    linking: Linking
    nodes: Axis
    can_link_back: bool
    pairs: RankedPairs  # among which T can be dragged
    counts: Counts
    histogram: Histogram
    values: list[str]  # what colour, shape and size can show
    steps: dict[str, list[str]]
    map_unit: str | None  # None if the nodes have no coordinates

    @property
    def settings(self) -> Settings:
        return self.project.settings


@dataclass(frozen=True, eq=False)
class DisplayState:
    summary: NetworkSummary
    scene: Scene
    layout: Layout
    # False while the colours stand in for communities that are still being found.
    coloured: bool
    # For the tables and the inspector. The first is empty until the communities are known.
    group_columns: list[NodeColumn]
    link_columns: dict[str, Floats]
    named_members: Members  # empty until the communities are known
    settled: bool = False  # whether the nodes have stopped moving

    @property
    def settings(self) -> Settings:
        return self.summary.settings

    @property
    def kept_layout(self) -> KeptLayout:
        layout = self.layout
        return KeptLayout(lambda: layout, self.scene.nodes, self.settings, self.settled)


def explore(project: Project, before: DisplayState | None, job: Job) -> DisplayState:
    """Deliver a summary, then display states as the network settles, and return the last."""
    project, settings = replace(project, progress=job.progress), project.settings
    summary = summary_of(project)
    job.deliver(summary)

    # Communities of a large network take a while, so it is shown and laid out first.
    quick = project.has_communities or len(project.links) <= QUICK_LINKS
    if quick or needs_communities(settings):
        _ = project.communities
    coloured = project.has_communities or settings.style.colour is not None

    def pictured(colouring: Colouring | None) -> Callable[[Layout], DisplayState]:
        scene, links = scene_of(project, colouring), link_columns(project)
        groups = group_columns(project) if project.has_communities else []
        members = named_members(project) if project.has_communities else ()
        return lambda layout: DisplayState(
            summary, scene, layout, colouring is None, groups, links, members
        )

    picture = pictured(None if coloured else _stand_in(project, before))
    kept, due = project.last_layout, 0.0
    if kept and kept.is_start(project.nodes, settings):
        due = time.monotonic() + FRAME_SECONDS
        if not quick and not kept.is_final(settings):
            job.deliver(picture(kept.layout()))

    def watch(so_far: Callable[[], Layout]) -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            job.deliver(picture(so_far()))
            due = time.monotonic() + max(FRAME_SECONDS, 5 * (time.monotonic() - now))

    layout = project.lay_out(watch)
    if not coloured:
        job.deliver(picture(layout))
        picture = pictured(None)
    return replace(picture(layout), settled=True)


def summary_of(project: Project) -> NetworkSummary:
    builder, linking, nodes, progress = (
        project.builder,
        project.tested.linking,
        project.nodes,
        project.progress,
    )
    counts = project.counts
    pairs = linking.pairs if linking.rule.has_threshold else linking.ranking.strongest(progress)
    check_appearance(project)
    # Worked out here, not on the GUI thread.
    _ = nodes.fingerprint, builder.features and builder.features.signed
    return NetworkSummary(
        project=replace(project, progress=silent),
        builder=builder,
        linking=linking,
        nodes=nodes,
        can_link_back=project.can_link_back,
        pairs=pairs,
        counts=counts,
        histogram=histogram(project.similarities.sample(progress), pairs),
        values=offered_values(project),
        steps=project.cache.get(steps_of, (nodes,)),
        map_unit=project.geography.unit if coordinates_of(nodes) else None,
    )


def _stand_in(project: Project, before: DisplayState | None) -> Colouring:
    """The last communities, which help the eye, under a title that says they are not final."""
    title = "Finding communities…"
    same_nodes = before and before.scene.nodes.fingerprint == project.nodes.fingerprint
    if before and same_nodes and before.settings.style.colour is None:
        return replace(before.scene.colouring, title=title, keys=())
    return plain(len(project.nodes), title, PALETTES[project.settings.style.palette])
