"""Everything about a network's picture except where the nodes are. It feeds screen and paper."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..analyses.evidence.columns import link_evidence, passing
from ..core.arrays import Flags, Floats, Ints, Table
from ..core.links import Links
from ..core.words import counted, shortened
from ..data.dataset import Axis
from ..data.subset import attribute_named
from ..project.analysis import Analysis
from ..project.node_values import FROM_EVIDENCE, check_value, node_values
from ..project.report import why_no_links
from ..settings.recipe import Settings
from .colouring import MOST_KEYS, Colouring, coloured, with_ghosts, with_pale_tail, with_symbols
from .maps import Ground, ground_of
from .outlines import Group
from .scales import Scale, Strokes, node_sizes, strokes_of
from .symbols import PALETTES, rgb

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


def check_appearance(analysis: Analysis) -> None:
    settings = analysis.settings
    for name, use in (
        (settings.colour, "colour"),
        (settings.symbol, "shape"),
        (settings.size, "size"),
    ):
        if name and (name != "equal" or use == "colour"):
            check_value(analysis, name, use)
    if settings.step:
        attribute_named(analysis.nodes, settings.step[0])
    if settings.layout == "map":
        _ = analysis.geography


def needs_evidence(analysis: Analysis) -> bool:
    """Whether the picture is meant to show some of it."""
    settings = analysis.settings
    names = {settings.colour, settings.symbol, settings.size} & set(FROM_EVIDENCE)
    return settings.shows_link_evidence or any(
        not analysis.nodes.attribute(name or "") for name in names
    )


def remark_on(analysis: Analysis) -> str:
    """Why the picture is not what the user may expect, or ""."""
    if reason := why_no_links(analysis):
        return reason
    if analysis.given and analysis.settings.shows_link_evidence:
        return "Only links that a measure made have evidence, so these are all drawn, by weight."
    if needs_evidence(analysis) and not analysis.evidence:
        state = "is stale" if analysis.project.evidence else "has not been weighed"
        return f"The evidence {state}, so it is not drawn. Weigh it on the Evidence tab."
    by = analysis.settings.show_links
    if by != "all" and not passing(link_evidence(analysis))[by].any():
        return (
            "No link passes this test, so none is drawn. That need not mean that none is real: see "
            "“Which links hold?” on the Evidence tab."
        )
    return ""


def needs_communities(settings: Settings) -> bool:
    """Whether the picture needs them for more than its colours."""
    return settings.outlines or "community" in (settings.symbol, settings.size)


def colouring_of(analysis: Analysis) -> Colouring:
    settings = analysis.settings
    values = node_values(analysis, settings.colour) or node_values(analysis, None)
    assert values
    colouring = coloured(values, PALETTES[settings.palette])
    if settings.symbol == "equal":
        colouring = with_symbols(colouring, None)
    elif settings.symbol and settings.symbol != (settings.colour or "community"):
        colouring = with_symbols(colouring, node_values(analysis, settings.symbol))
    if extended := analysis.extended:
        return with_pale_tail(colouring, extended.own_count)
    return colouring


def scene_of(analysis: Analysis, colouring: Colouring | None = None) -> Scene:
    """`colouring` stands in for the chosen one, as while the communities are not yet known."""
    settings, nodes, notes = analysis.settings, analysis.nodes, []
    colouring = colouring or colouring_of(analysis)
    by_size = None if settings.size == "equal" else node_values(analysis, settings.size)
    size, size_scale = node_sizes(by_size) if by_size else (np.ones(len(nodes)), None)
    shown, groups = np.ones(len(nodes), bool), _groups(analysis, colouring)
    if settings.step:
        attribute = attribute_named(nodes, settings.step[0])
        shown = attribute.texts == settings.step[1]
        size, colouring = np.where(shown, size, GHOST_SIZE), with_ghosts(colouring, ~shown)
        value = shortened(settings.step[1])
        notes.append(f"{attribute.name}: {value} ({shown.sum():,}; the others are dots)")
    worth_a_label = shown.copy()
    if settings.labels == "selected":
        worth_a_label &= np.isin(np.arange(len(nodes)), nodes.places(settings.labelled))
    ground = ground_of(analysis.geography, settings.backdrop) if settings.layout == "map" else None
    if ground and (unknown := len(nodes) - len(ground.geography.known)):
        notes.append(f"Below the map: {counted(unknown, 'node')} without coordinates")
    return Scene(
        nodes,
        analysis.links,
        strokes_of(analysis, shown if settings.step else None),
        colouring,
        size,
        size_scale,
        settings.labels,
        worth_a_label,
        remark_on(analysis),
        tuple(notes),
        groups,
        ground,
        analysis.pins[0],
        shown,
    )


def small_scene(scene: Scene, stressed_links: Ints | None = None) -> Scene:
    """For one of several panels, which has no room for words."""
    return replace(scene, labels="none", groups=(), pinned=None, stressed_links=stressed_links)


def _groups(analysis: Analysis, colouring: Colouring) -> tuple[Group, ...]:
    """The largest communities, in their own colours if the nodes are too."""
    values = node_values(analysis, None) if analysis.settings.outlines else None
    if not values or values.group is None:
        return ()
    groups, in_colour = [], colouring.title == values.title and not colouring.palette.rimmed
    for number, name in enumerate(values.names[:MOST_KEYS]):
        members = np.flatnonzero(values.group == number)
        colour = colouring.colour[members[0]] if in_colour else rgb("#808080")
        if len(members) > 2 or name != str(number + 1):
            groups.append(Group(shortened(name, 30), members, colour))
    return tuple(groups)
