"""An analysis in words and in columns, for the window and the command line alike."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from ..analyses.evidence.columns import link_evidence, node_evidence
from ..core.arrays import Floats, Ints, Texts
from ..core.layout.packing import Layout
from ..core.links import Links
from ..core.ranked_pairs import Counts
from ..core.statistics import STATISTICS
from ..core.words import counted, distinct_name, exact
from ..data.dataset import Axis
from .analysis import EXTENDED, Analysis
from .names import community_names


@dataclass(frozen=True, eq=False)
class NodeColumn:
    name: str
    values: Texts | Ints | Floats  # "" or NaN where unknown


def exported_layout(analysis: Analysis, coordinates: bool) -> Layout:
    """A map would give the sites away, so unless they are wanted the usual layout stands in."""
    if analysis.settings.layout != "map" or coordinates:
        return analysis.layout
    reads = (*EXTENDED, "layout")
    if (layout := analysis.recall("off the map", reads)) is None:
        analysis.keep("off the map", reads, layout := analysis.variant(layout="fr").layout)
    return cast(Layout, layout)


def link_columns(analysis: Analysis) -> dict[str, Floats]:
    """What tables and exports say of each link. NaN where unknown."""
    return {"weight": analysis.links.weight, **link_evidence(analysis)}


def group_columns(analysis: Analysis) -> list[NodeColumn]:
    """Each node's community, its name if any has one, and what the evidence says of it."""
    found = analysis.communities
    columns = [NodeColumn("community", found.group + 1)]
    if names := community_names(analysis):
        texts = [names.get(group, "") for group in found.group.tolist()]
        columns.append(NodeColumn("community_name", np.array(texts, object)))
    return columns + [NodeColumn(*entry) for entry in node_evidence(analysis).items()]


def node_columns(analysis: Analysis, coordinates: bool) -> list[NodeColumn]:
    """What exports say of each node. Site coordinates are included only on request."""
    links, xy, settings = (
        analysis.links,
        exported_layout(analysis, coordinates).xy,
        analysis.settings,
    )
    computed = [
        NodeColumn("degree", links.degree),
        NodeColumn("strength", links.strength),
        *group_columns(analysis),
        NodeColumn("x", np.round(xy[:, 0], 6)),
        NodeColumn("y", np.round(xy[:, 1], 6)),
    ]
    shown = {settings.colour, settings.symbol, settings.size} - {"degree", "strength"}
    computed += (NodeColumn(name, analysis.statistic(name)) for name in STATISTICS if name in shown)
    columns = [NodeColumn("id", analysis.nodes.labels)]
    # Gephi and others give "label" a meaning of their own.
    taken = {"id", "label", *(column.name for column in computed)}
    for attribute in analysis.nodes.attributes:
        if not attribute.withheld and (coordinates or not attribute.coordinate):
            name = distinct_name(attribute.name, taken, "_attribute")
            numbers = attribute.numbers
            if numbers is not None and (np.abs(numbers) < 2**53).all() and not (numbers % 1).any():
                columns.append(NodeColumn(name, numbers.astype(np.int64)))
            else:
                columns.append(NodeColumn(name, attribute.texts if numbers is None else numbers))
    return columns + computed


def node_facts(nodes: Axis, links: Links, node: int) -> list[tuple[str, str]]:
    """A node's number of links and its known attributes, as (name, text)."""
    known = [(each.name, each.texts[node]) for each in nodes.attributes if each.texts[node]]
    return [("Links", f"{links.degree[node]:,}"), *known]


def nouns(analysis: Analysis) -> dict[str, str]:
    """What one of the "rows" is called, and one of the "columns"."""
    if analysis.original:
        return {"rows": "node", "columns": "statistic"}
    return analysis.prepared.kind.nouns


def data_size(analysis: Analysis) -> str:
    """Such as "152 contexts × 251 types, 17,688 finds"."""
    if given := analysis.original:
        links = counted(len(given.links), "link")
        if given.all_pairs:
            links = counted(len(given.links), "similarity", "similarities") + " other than 0"
        return f"{counted(len(given.nodes), 'node')}, {links}"
    samples, kind = analysis.prepared.samples, analysis.prepared.kind
    size = " × ".join(counted(len(getattr(samples, s)), noun) for s, noun in kind.nouns.items())
    if not analysis.prepared.counts_finds:
        return size
    return f"{size}, {counted(round(samples.numeric_values.sum()), 'find')}"


def recipe(analysis: Analysis) -> str:
    """Such as "Coincidence (α = 0.5) above 0.55"."""
    measure, settings, rule = analysis.measure, analysis.settings, analysis.rule
    name, top = measure.title, measure.customary_top
    if analysis.given:
        name, top = "Similarity" if analysis.given.all_pairs else "Weight", None
    elif measure.uses_alpha:
        name += f" (α = {exact(settings.alpha)})"
    if rule.by == "share":
        return f"{name}, strongest {100 * settings.share:.4g}%"
    if rule.by == "neighbours":
        return f"{name}, {settings.neighbours} {'mutual ' * (rule.name == 'mutual')}nearest"
    threshold = analysis.choice.threshold
    customary = f" ({threshold * top:g} of {top:g})" if top else ""
    return f"{name} {rule.title} {exact(threshold)}{customary}"


def count_words(counts: Counts) -> str:
    return (
        f"{counted(counts.links, 'link')}; {counted(counts.components, 'component')} and "
        f"{counted(counts.alone, 'lone node')}; {counted(counts.ties, 'pair')} exactly on T"
    )


def why_no_links(analysis: Analysis) -> str:
    """A sentence for a network without links; otherwise ""."""
    if analysis.counts.links:
        return ""
    if analysis.rule.by != "threshold":
        return "No links: no two nodes are at all alike."
    if analysis.counts.ties and not analysis.rule.keeps_ties and analysis.rule.sign > 0:
        return "No links: the most alike pairs sit exactly on T. Lower T, or choose “at least”."
    if analysis.choice.reason:
        return f"No links. {analysis.choice.reason}"
    move = "Lower" if analysis.rule.sign > 0 else "Raise"
    return (
        f"No links: no pair is {analysis.rule.title} {exact(analysis.choice.threshold)}. {move} T."
    )
