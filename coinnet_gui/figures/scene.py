"""Everything about a network's picture except where the nodes are. It feeds screen and paper."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..core.arrays import Flags, Floats, Ints, Table
from ..core.links import Links
from ..core.palettes import PALETTES, rgb
from ..core.words import counted, shortened
from ..data.dataset import Axis
from ..data.subset import attribute_named
from ..project.columns import link_evidence, node_evidence
from ..project.node_values import COMPUTED, FROM_EVIDENCE, check_value, node_values
from ..project.placing import pins_on
from ..project.project import Project
from ..settings.recipe import Settings
from .colouring import MOST_KEYS, Colouring, coloured, with_ghosts, with_pale_tail, with_symbols
from .maps import Ground, ground_of
from .outlines import Group
from .scales import Scale, Strokes, node_sizes, strokes_of

# "Automatic" labels a view that holds no more nodes than this.
FEW_NODES = 90
GHOST_SIZE = 0.3


@dataclass(frozen=True, eq=False)
class Scene:
    nodes: Axis
    links: Links  # all of them, drawn or not
    strokes: Strokes
    colouring: Colouring
    size: Floats  # in node radii
    size_scale: Scale | None
    labels: str
    worth_a_label: Flags
    remark: str
    notes: tuple[str, ...] = ()  # for the legend
    groups: tuple[Group, ...] = ()  # to be outlined
    ground: Ground | None = None  # if it is a map
    pinned: Ints | None = None
    shown: Flags | None = None  # in full, when stepping through phases
    stressed_links: Ints | None = None  # among those drawn; they take the accent colour

    @cached_property
    def prominence(self) -> Ints:
        """The nodes that may have a label, those most worth one first."""
        order = np.argsort(-np.abs(self.links.strength), kind="stable")
        return order[self.worth_a_label[order]]

    @cached_property
    def link_numbers(self) -> Table:
        """For each node, its neighbours by the links that are drawn, and which link each is."""
        links = self.strokes.links
        return links.symmetric(np.arange(len(links), dtype=np.float64))

    @property
    def few(self) -> int:
        """Outlines' names would be lost among many labels."""
        return FEW_NODES // 3 if self.groups else FEW_NODES

    @property
    def has_labels(self) -> bool:
        few = len(self.prominence) <= self.few
        return self.labels != "none" and (few or self.labels != "automatic")


def check_appearance(project: Project) -> None:
    settings = project.settings
    for name, use in (
        (settings.style.colour, "colour"),
        (settings.style.symbol, "shape"),
        (settings.style.size, "size"),
    ):
        if name and (name != "equal" or use == "colour"):
            check_value(project, name, use)
    if settings.style.step:
        attribute_named(project.nodes, settings.style.step[0])
    if settings.placement.layout == "map":
        _ = project.geography


def needs_evidence(project: Project) -> bool:
    """Whether the picture is meant to show some of it."""
    return project.settings.shows_link_evidence or bool(_shown_evidence(project))


def _shown_evidence(project: Project) -> set[str]:
    shown = (project.settings[look] for look in ("colour", "symbol", "size"))
    return {name for name in shown if name in FROM_EVIDENCE and not project.nodes.attribute(name)}


def remark_on(project: Project) -> str:
    """Why the picture is not what the user may expect, or ""."""
    if reason := project.why_no_links:
        return reason
    if not project.builder.features and project.settings.shows_link_evidence:
        return "Only links that a measure made have evidence, so these are all kept, by weight."
    if needs_evidence(project) and (why := project.why_no_evidence):
        return f"The evidence {why}, so it is not used. Weigh it on the Evidence tab."
    for name in _shown_evidence(project) - node_evidence(project).keys():
        why = "only some links are kept" if project.network.filter_words else "none was found"
        return f"“{COMPUTED[name][0]}” is not shown, since {why}."
    return ""


def needs_communities(settings: Settings) -> bool:
    """Whether the picture needs them for more than its colours."""
    return settings.style.outlines or "community" in (settings.style.symbol, settings.style.size)


def colouring_of(project: Project) -> Colouring:
    settings = project.settings
    values = node_values(project, settings.style.colour) or node_values(project, None)
    assert values
    colouring = coloured(values, PALETTES[settings.style.palette])
    if settings.style.symbol == "equal":
        colouring = with_symbols(colouring, None)
    elif settings.style.symbol and settings.style.symbol != (settings.style.colour or "community"):
        colouring = with_symbols(colouring, node_values(project, settings.style.symbol))
    network = project.network
    return with_pale_tail(colouring, network.own_count) if network.reattached else colouring


def scene_of(project: Project, colouring: Colouring | None = None) -> Scene:
    """`colouring` stands in for the chosen one, as while the communities are not yet known."""
    settings, nodes, notes = project.settings, project.nodes, []
    colouring = colouring or colouring_of(project)
    by_size = None if settings.style.size == "equal" else node_values(project, settings.style.size)
    size, size_scale = node_sizes(by_size) if by_size else (np.ones(len(nodes)), None)
    shown, groups = np.ones(len(nodes), bool), _groups(project, colouring)
    if settings.style.step:
        attribute = attribute_named(nodes, settings.style.step[0])
        shown = attribute.texts == settings.style.step[1]
        size, colouring = np.where(shown, size, GHOST_SIZE), with_ghosts(colouring, ~shown)
        value = shortened(settings.style.step[1])
        notes.append(f"{attribute.name}: {value} ({shown.sum():,}; the others are dots)")
    if period := project.builder.periods.in_view:
        notes.append(f"Period: {period}")
    worth_a_label = shown.copy()
    if settings.style.labels == "selected":
        worth_a_label &= np.isin(np.arange(len(nodes)), nodes.places(settings.style.labelled))
    ground = (
        ground_of(project.geography, settings.style.backdrop)
        if settings.placement.layout == "map"
        else None
    )
    if ground and (unknown := len(nodes) - len(ground.geography.known)):
        notes.append(f"Below the map: {counted(unknown, 'node')} without coordinates")
    evidence = link_evidence(project) if settings.shows_link_evidence else {}
    return Scene(
        nodes,
        project.links,
        strokes_of(project.network, settings.style, evidence, ground, shown),
        colouring,
        size,
        size_scale,
        settings.style.labels,
        worth_a_label,
        remark_on(project),
        tuple(notes),
        groups,
        ground,
        pins_on(nodes, settings.style)[0],
        shown,
    )


def small_scene(scene: Scene, stressed_links: Ints | None = None) -> Scene:
    """For one of several panels, which has no room for words."""
    return replace(scene, labels="none", groups=(), pinned=None, stressed_links=stressed_links)


def _groups(project: Project, colouring: Colouring) -> tuple[Group, ...]:
    """The largest communities, in their own colours if the nodes are too."""
    values = node_values(project, None) if project.settings.style.outlines else None
    if not values or values.group is None:
        return ()
    groups, in_colour = [], colouring.title == values.title and not colouring.palette.rimmed
    for number, name in enumerate(values.names[:MOST_KEYS]):
        members = np.flatnonzero(values.group == number)
        colour = colouring.colour[members[0]] if in_colour else rgb("#808080")
        if len(members) > 2 or name != str(number + 1):
            groups.append(Group(shortened(name, 30), members, colour))
    return tuple(groups)
