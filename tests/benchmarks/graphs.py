"""Graph work, beside networkx and, if they are installed, igraph and Graphviz's sfdp.

    python -m tests.benchmarks.graphs

The graphs link each of 12 overlapping clusters' points to its 14 nearest. A layout's quality is
the share of a node's links that lie among its equally many nearest nodes on the page.
"""

import importlib.util
import shutil
import subprocess
from functools import partial

import networkx as nx
import numpy as np

from coinnet_gui.core.communities import leiden
from coinnet_gui.core.layout.clusters import clusters
from coinnet_gui.core.layout.fruchterman import fruchterman_reingold
from coinnet_gui.core.layout.task import Task
from coinnet_gui.core.links import Links
from coinnet_gui.core.statistics import Graph, betweenness
from coinnet_gui.core.work import silent
from tests.benchmarks.timing import best_time, print_table
from tests.synthetic import neighbour_pairs, page_quality


def as_links(count, pairs):
    return Links(count, *pairs.T.astype(np.int32).copy(), np.ones(len(pairs)))


def by_coinnet(layout, count, pairs):
    return layout(Task(as_links(count, pairs))).xy


def by_igraph(layout, count, pairs):
    import igraph

    return np.array(igraph.Graph(count, pairs.tolist()).layout(layout).coords)


def by_sfdp(count, pairs):
    dot = "graph{node[shape=point];" + "".join(f"{i}--{j};" for i, j in pairs) + "}"
    command = ["sfdp", "-Tplain", "-Goverlap=true", "-Gsplines=none"]
    lines = subprocess.run(command, input=dot, capture_output=True, text=True).stdout.splitlines()
    placed = {int(f[1]): f[2:4] for f in map(str.split, lines) if f[0] == "node"}
    return np.array([placed[node] for node in range(count)], float)


def main():
    layouts = {
        "CoinNet fr": partial(by_coinnet, fruchterman_reingold),
        "CoinNet clusters": partial(by_coinnet, clusters),
    }
    if importlib.util.find_spec("igraph"):
        layouts |= {"igraph fr": partial(by_igraph, "fr"), "igraph DrL": partial(by_igraph, "drl")}
    if shutil.which("sfdp"):
        layouts["sfdp"] = by_sfdp
    rows = []
    for count in 1_000, 10_000:
        pairs = neighbour_pairs(count)
        size = f"{count:,} nodes, {len(pairs):,} links"
        for name, layout in layouts.items():
            seconds, xy = best_time(partial(layout, count, pairs), 1 if "DrL" in name else 2)
            rows.append(
                ("layout", size, name, f"{seconds:.3f} s", f"{page_quality(xy, pairs):.3f}")
            )
        seconds, ours = best_time(
            lambda c=count, p=pairs: betweenness(Graph(as_links(c, p)), silent), 2
        )
        rows.append(("betweenness", size, "CoinNet", f"{seconds:.3f} s", ""))
        if "igraph fr" in layouts:
            seconds, theirs = best_time(
                importlib.import_module("igraph").Graph(count, pairs.tolist()).betweenness, 1
            )
            assert np.allclose(ours * (count - 1) * (count - 2) / 2, theirs)
            rows.append(("betweenness", size, "igraph", f"{seconds:.3f} s", ""))
        graph = nx.Graph(pairs.tolist())
        seconds, found = best_time(partial(leiden, as_links(count, pairs), 0, silent), 2)
        groups = [np.flatnonzero(found.group == group) for group in np.unique(found.group)]
        quality = nx.community.modularity(graph, groups)
        rows.append(("communities", size, "CoinNet", f"{seconds:.3f} s", f"{quality:.3f}"))
        seconds, groups = best_time(partial(nx.community.louvain_communities, graph, seed=0), 1)
        quality = nx.community.modularity(graph, groups)
        rows.append(("communities", size, "networkx Louvain", f"{seconds:.3f} s", f"{quality:.3f}"))
    print_table(("Work", "Graph", "Program", "Time", "Quality"), rows)


if __name__ == "__main__":
    main()
