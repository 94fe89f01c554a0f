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
    return project.builder.too_small(project.settings.statistics.enough_finds)


def link_evidence(project: Project) -> dict[str, Floats]:
    """NaN where support is withheld, and for links to nodes that were linked back."""
    if not (evidence := project.evidence):
        return {}
    kept, network, columns = project.linking.kept, project.network, {}
    for name, values in evidence.link_columns(
        project.tested.linking.links, too_small(project)
    ).items():
        columns[name] = np.full(len(network.links), np.nan)
        own = network.links.target < network.own_count
        columns[name][own] = values if kept is None else values[kept]
    return columns


def node_evidence(project: Project) -> dict[str, Floats]:
    """Groups go by their numbers, or NaN. It is about the communities of all the links."""
    if not (evidence := project.evidence) or project.linking.kept is not None:
        return {}
    consensus = np.where(evidence.consensus < 0, np.nan, evidence.consensus + 1)
    columns = {"stability": evidence.stability, "consensus": consensus}
    columns = {name: np.where(too_small(project), np.nan, own) for name, own in columns.items()}
    if count := len(evidence.distinct):
        group = np.minimum(project.tested.communities.group, count)
        columns["distinct_group"] = np.append(evidence.distinct + 1, np.nan)[group]
    return {name: project.network.padded(values) for name, values in columns.items()}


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
    taken |= {"period"} if project.builder.periods.names else set()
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
