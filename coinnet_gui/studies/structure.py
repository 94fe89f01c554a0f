"""Statistics of the nodes and of the whole network."""

from dataclasses import replace

import numpy as np

from ..core.statistics import STATISTICS
from ..data.listings import listing
from ..figures.charts import Chart
from ..project.project import Project
from .study import Picks, Study, needs_links


def _how(project: Project) -> str:
    if project.settings.statistics.weighted:
        return "Weights are used: a link is 1 / weight long."
    return "Paths are counted in links. Network ▸ Use weights in statistics changes that."


def _centralities(project: Project, picks: Picks) -> Chart:
    nodes = project.nodes
    numbers = listing(
        {"id": nodes.labels.tolist(), **{name: project.statistic(name) for name in STATISTICS}}
    )
    text = (
        f"{_how(project)} Eigenvector and eccentricity are within each component. Any of these "
        "can colour or size the nodes."
    )
    return Chart(text, replace(numbers, ends=(np.arange(len(nodes)),)))


def _whole(project: Project, picks: Picks) -> Chart:
    project = project.without_reattached
    links, counts, found = project.links, project.counts, project.communities
    nodes, degree, local = links.node_count, links.degree, project.statistic("clustering")
    triples = degree * (degree - 1.0)
    rows = [
        ("Nodes", nodes, ""),
        ("Links", len(links), ""),
        (
            "Density",
            len(links) / (nodes * (nodes - 1) / 2),
            "The share of all pairs that are linked.",
        ),
        ("Mean degree", degree.mean(), "Links of the average node."),
        ("Components", counts.components, "Separate pieces, lone nodes aside."),
        ("Largest component", counts.largest, "Its number of nodes."),
        ("Lone nodes", counts.alone, ""),
        ("Mean clustering", local.mean(), "How far a node’s neighbours are linked, on average."),
        (
            "Transitivity",
            local @ triples / max(triples.sum(), 1),
            "The same, over all pairs of neighbours.",
        ),
        (
            "Mean path",
            project.graph.mean_path(project.progress),
            "Between nodes that are connected.",
        ),
        ("Diameter", project.statistic("eccentricity").max(), "The longest of those paths."),
        ("Communities", found.count, ""),
        (
            "Modularity",
            found.modularity,
            "How much more weight lies inside communities than by chance.",
        ),
    ]
    names, values, meanings = map(list, zip(*rows, strict=True))
    return Chart(_how(project), listing({"statistic": names, "value": values, "meaning": meanings}))


CENTRALITIES = Study("centralities", "Explore", "Statistics of each node", _centralities)
WHOLE = Study("statistics", "Explore", "Statistics of the whole network", _whole, needs_links)
