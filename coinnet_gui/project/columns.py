"""What tables and exports say of each node and link."""

import numpy as np

from ..core.arrays import Flags, Floats
from ..core.layout.packing import Layout
from ..core.links import Links
from ..core.statistics import STATISTICS
from ..core.words import distinct_name
from ..data.dataset import Axis
from ..data.listings import NodeColumn
from .names import community_names
from .project import Project


def too_small(project: Project) -> Flags:
    """A node of one find always resamples to itself, which would look like full support."""
    builder, settings = project.builder, project.settings
    if not (builder.features and builder.prepared and builder.prepared.counts_finds):
        return np.zeros(len(builder.nodes), bool)
    return builder.prepared.totals(settings.data.nodes) < settings.statistics.enough_finds


def link_evidence(project: Project) -> dict[str, Floats]:
    """NaN where support is withheld, and for links to nodes that were linked back."""
    if not (evidence := project.evidence) or not evidence.links:
        return {}
    small, own, columns = too_small(project), project.linking.links, {}
    withheld = small[own.source] | small[own.target]
    for name, values in evidence.links.items():
        columns[name] = np.full(len(project.links), np.nan)
        shown = np.where(withheld, np.nan, values) if name == "support" else values
        columns[name][project.links.target < own.node_count] = shown
    return columns


def node_evidence(project: Project) -> dict[str, Floats]:
    """The consensus is a community's number, or NaN for a node that most runs put in none."""
    if not (evidence := project.evidence):
        return {}
    consensus = np.where(evidence.consensus < 0, np.nan, evidence.consensus + 1)
    return {
        name: project.network.padded(np.where(too_small(project), np.nan, values))
        for name, values in (("stability", evidence.stability), ("consensus", consensus))
    }


def link_columns(project: Project) -> dict[str, Floats]:
    """What tables and exports say of each link. NaN where unknown."""
    return {"weight": project.links.weight, **link_evidence(project)}


def group_columns(project: Project) -> list[NodeColumn]:
    """Each node's community, its name if any has one, and what the evidence says of it."""
    found = project.communities
    columns = [NodeColumn("community", found.group + 1)]
    if names := community_names(project):
        texts = [names.get(group, "") for group in found.group.tolist()]
        columns.append(NodeColumn("community_name", np.array(texts, object)))
    return columns + [NodeColumn(*entry) for entry in node_evidence(project).items()]


def node_columns(project: Project, layout: Layout, coordinates: bool) -> list[NodeColumn]:
    """What exports say of each node. Site coordinates are included only on request."""
    links, xy, settings = project.links, layout.xy, project.settings
    computed = [
        NodeColumn("degree", links.degree),
        NodeColumn("strength", links.strength),
        *group_columns(project),
        NodeColumn("x", np.round(xy[:, 0], 6)),
        NodeColumn("y", np.round(xy[:, 1], 6)),
    ]
    shown = {settings.style.colour, settings.style.symbol, settings.style.size} - {
        "degree",
        "strength",
    }
    computed += (NodeColumn(name, project.statistic(name)) for name in STATISTICS if name in shown)
    columns = [NodeColumn("id", project.nodes.labels)]
    # Gephi and others give "label" a meaning of their own.
    taken = {"id", "label", *(column.name for column in computed)}
    for attribute in project.nodes.attributes:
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
