"""Clustering and paths, beside those of rewired networks and of null tables' networks."""

from dataclasses import dataclass

import numpy as np

from ..builders.builder import Builder
from ..core.arrays import Floats
from ..core.links import Links
from ..core.paths import all_paths
from ..core.rules import Linking
from ..core.statistics import Graph, clustering
from ..core.work import Progress, map_jobs
from .evidence.nulls import rewired
from .evidence.random_tables import RandomTables, generator_for
from .evidence.result import LEAST_REPLICATES

MOST_NODES = 300


@dataclass(frozen=True, eq=False)
class SmallWorld:
    """Each network's mean clustering and mean path."""

    seen: tuple[float, float]
    rewired: Floats
    nulls: Floats  # none without a table


def small_world_test(
    builder: Builder, linking: Linking, seed: int, progress: Progress
) -> SmallWorld:
    tables = RandomTables.of(builder, linking, seed, progress)

    def random_figures(number: int, progress: Progress) -> list[tuple[float, float]]:
        generator = generator_for(seed, "small world", number)
        networks = [rewired(linking.links, generator)]
        if tables:
            source = tables.compared(tables.null_table(generator), progress)
            networks.append(tables.equally_dense(source, generator, progress))
        return [_figures(network, progress) for network in networks]

    seen, step = _figures(linking.links, progress), "Making random networks"
    found = np.array(list(map_jobs(random_figures, range(LEAST_REPLICATES), step, progress)))
    return SmallWorld(seen, found[:, 0], found[:, 1:].reshape(-1, 2))


def _figures(links: Links, progress: Progress) -> tuple[float, float]:
    """Mean clustering and mean path; of a large network, those of some evenly spread nodes."""
    graph, linked = Graph(links), np.flatnonzero(links.degree)
    if not len(linked):
        return 0.0, 0.0
    some = linked[:: max(len(linked) // MOST_NODES, 1)]
    local = clustering(graph, progress, some)[some].mean() * len(linked) / links.node_count
    paths = all_paths(links, False, False, progress, some)
    return float(local), float(paths.total.sum() / graph.reach[some].sum())
