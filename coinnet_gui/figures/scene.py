"""Everything about a network's picture except where the nodes are."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..core.arrays import Floats, Ints, Table
from ..core.errors import InputError
from ..core.links import Links
from ..core.statistics import STATISTICS
from ..core.words import listed, quoted
from ..project.analysis import Analysis
from ..project.dataset import Axis
from ..project.report import recipe, why_no_links
from .colouring import Colouring, by_attribute, by_community, by_ramp, with_pale_tail

# Link widths, in node radii.
THINNEST, THICKEST = 0.07, 0.36
SMALLEST, LARGEST = 0.55, 1.7


@dataclass(frozen=True)
class Scale:
    """A legend for widths or sizes: some values, and how large each is drawn, in node radii."""

    title: str
    samples: tuple[tuple[str, float], ...]


@dataclass(frozen=True, eq=False)
class Scene:
    nodes: Axis
    links: Links
    colouring: Colouring
    community: Ints | None  # if they have been found
    size: Floats  # in node radii
    size_scale: Scale | None
    link_width: Floats
    width_scale: Scale
    link_opacity: Floats
    labels: str
    remark: str
    stressed_links: Ints | None = None  # drawn in the accent colour

    @cached_property
    def prominence(self) -> Ints:
        """The nodes, those most worth a label first."""
        return np.argsort(-np.abs(self.links.strength), kind="stable")

    @cached_property
    def link_numbers(self) -> Table:
        """For each node, its neighbours and which link leads to each."""
        return self.links.symmetric(np.arange(len(self.links), dtype=np.float64))


def check_colour(analysis: Analysis) -> None:
    name, nodes = analysis.settings.colour, analysis.nodes
    if name not in (None, "community", *STATISTICS) and not nodes.attribute(name or ""):
        names = ["community", *(each.name for each in nodes.attributes), *STATISTICS]
        choices = listed(map(quoted, names), len(names), 20)
        raise InputError(
            f"The nodes have no attribute {quoted(name or '')} to colour by. Choose from {choices}."
        )


def colouring_of(analysis: Analysis) -> Colouring:
    """An attribute, in any letter case, comes before a statistic of the same name."""
    name = analysis.settings.colour
    if name is not None and (attribute := analysis.nodes.attribute(name)):
        side = "columns" if analysis.settings.nodes == "columns" else "rows"
        colouring = by_attribute(attribute, analysis.project.dataset.axis(side).attribute(name))
    elif name in STATISTICS:
        colouring = by_ramp(STATISTICS[name].title, analysis.statistic(name))
    else:
        colouring = by_community(analysis.communities)
    return (
        with_pale_tail(colouring, analysis.extended.own_count) if analysis.extended else colouring
    )


def scene_of(analysis: Analysis, colouring: Colouring | None = None) -> Scene:
    """`colouring` stands in for the chosen one, while the communities are not yet known."""
    links, settings = analysis.links, analysis.settings
    colouring = colouring or colouring_of(analysis)
    link_width, width_scale = _link_widths(analysis)
    size, size_scale = _node_sizes(analysis)
    # Links are fainter where they crowd, so that dense groups stay light and sparse ones show.
    faintness = np.clip(1.5 * np.maximum(links.degree, 1) ** -0.62, 0.01, 0.75).astype(np.float32)
    faintness *= min(1.0, (500 / links.node_count) ** 0.35)
    opacity = np.maximum(faintness[links.source], faintness[links.target])
    return Scene(
        analysis.nodes,
        links,
        colouring,
        analysis.communities.group if analysis.has_communities else None,
        size,
        size_scale,
        link_width,
        width_scale,
        opacity,
        settings.labels,
        why_no_links(analysis),
    )


def _link_widths(analysis: Analysis) -> tuple[Floats, Scale]:
    """Widths run from 0 to the strongest pair, which no T removes, so moving T changes none."""
    weight, title = analysis.links.weight, recipe(analysis)
    if not len(weight):
        return np.empty(0, np.float32), Scale(title, ())
    sign = analysis.rule.sign
    top = float(np.max(sign * weight))
    if top <= 0:
        top = max(map(abs, analysis.similarities.value_range))

    def width(values: Floats) -> Floats:
        return THINNEST + (THICKEST - THINNEST) * np.clip(np.abs(values) / top, 0, 1)

    ends = np.unique([_rounded(weight.min()), _rounded(weight.max())])
    ends = ends[np.argsort(np.abs(ends))] if len(ends) > 1 else np.empty(0)
    samples = tuple(
        (f"{value:g}", float(size)) for value, size in zip(ends, width(ends), strict=True)
    )
    return width(weight).astype(np.float32), Scale(title, samples)


def _node_sizes(analysis: Analysis) -> tuple[Floats, Scale | None]:
    by = analysis.settings.size
    values = (
        np.zeros(len(analysis.nodes))
        if by == "equal"
        else np.abs(np.nan_to_num(analysis.statistic(by)))
    )
    if not (top := values.max()):
        return np.ones(len(values)), None

    def size(of: Floats) -> Floats:
        return np.asarray(np.sqrt(SMALLEST**2 + (LARGEST**2 - SMALLEST**2) * of / top))

    ends = np.unique([_rounded(values.min()), top if by == "degree" else _rounded(top)])
    samples = tuple(
        (f"{value:g}", float(drawn)) for value, drawn in zip(ends, size(ends), strict=True)
    )
    return size(values), Scale(STATISTICS[by].title, samples)


def _rounded(value: float) -> float:
    return round(float(value), max(1 - math.floor(math.log10(abs(value))), 0)) if value else 0.0
