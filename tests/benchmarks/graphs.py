"""Layout and communities, beside networkx and, if they are installed, igraph and Graphviz's sfdp.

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
from coinnet_gui.core.layout.fruchterman import fruchterman_reingold
from coinnet_gui.core.links import Links
from coinnet_gui.core.work import silent
from tests.benchmarks.timing import best_time, print_table
from tests.synthetic import neighbour_pairs, page_quality


def as_links(count, pairs):
    return Links(count, *pairs.T.astype(np.int32).copy(), np.ones(len(pairs)))


def by_coinnet(count, pairs):
    return fruchterman_reingold(as_links(count, pairs), 0, None, silent, None).xy


def by_igraph(count, pairs):
    import igraph

    return np.array(igraph.Graph(count, pairs.tolist()).layout_fruchterman_reingold().coords)


def by_sfdp(count, pairs):
    dot = "graph{node[shape=point];" + "".join(f"{i}--{j};" for i, j in pairs) + "}"
    command = ["sfdp", "-Tplain", "-Goverlap=true", "-Gsplines=none"]
    lines = subprocess.run(command, input=dot, capture_output=True, text=True).stdout.splitlines()
    placed = {int(f[1]): f[2:4] for f in map(str.split, lines) if f[0] == "node"}
    return np.array([placed[node] for node in range(count)], float)


def main():
    layouts = {"CoinNet": by_coinnet}
    if importlib.util.find_spec("igraph"):
        layouts["igraph"] = by_igraph
    if shutil.which("sfdp"):
        layouts["sfdp"] = by_sfdp
    rows = []
    for count in 1_000, 10_000:
        pairs = neighbour_pairs(count)
        size = f"{count:,} nodes, {len(pairs):,} links"
        for name, layout in layouts.items():
            seconds, xy = best_time(partial(layout, count, pairs), 2)
            rows.append(
                ("layout", size, name, f"{seconds:.3f} s", f"{page_quality(xy, pairs):.3f}")
            )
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
