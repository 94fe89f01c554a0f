"""Statistics of nodes and of whole networks. All are right on disconnected networks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np
import scipy

from .arrays import Floats, Ints, Table
from .jit import kernel
from .links import Links
from .paths import Paths, all_paths
from .tables import row_of_each_value, row_sums, with_values
from .work import Progress, in_parallel, interruptibly, use_serial_blas

DAMPING = 0.85
DENSE_EIGEN_NODES = 200


@dataclass(eq=False)
class Graph:
    """A network, read with its weights or without. It keeps the paths once they are followed."""

    links: Links
    weighted: bool = False
    _paths: dict[bool, Paths] = field(default_factory=dict)

    @property
    def adjacency(self) -> Table:
        own = self.links.adjacency
        return own if self.weighted else with_values(own, np.ones(own.nnz))

    @property
    def reach(self) -> Ints:
        """How many other nodes each can reach."""
        return np.asarray(np.bincount(self.links.component)[self.links.component] - 1)

    def paths(self, progress: Progress, through: bool = False) -> Paths:
        if True not in self._paths and through not in self._paths:
            self._paths[through] = all_paths(self.links, self.weighted, through, progress)
        return self._paths[max(self._paths)]

    def mean_path(self, progress: Progress) -> float:
        """Over the pairs that are connected."""
        return float(self.paths(progress).total.sum() / max(self.reach.sum(), 1))


def betweenness(graph: Graph, progress: Progress) -> Floats:
    """The share of the shortest paths between other nodes that pass through each (Freeman 1977)."""
    count = graph.links.node_count
    return graph.paths(progress, through=True).through / max((count - 1) * (count - 2), 1)


def closeness(graph: Graph, progress: Progress) -> Floats:
    """1 / mean distance, times the share of nodes in reach (Wasserman & Faust 1994)."""
    total, others = graph.paths(progress).total, max(graph.links.node_count - 1, 1)
    return np.asarray(graph.reach**2 / np.where(total > 0, total, 1) / others)


def pagerank(graph: Graph, progress: Progress) -> Floats:
    """With damping 0.85, converged to 1e-12 (Brin & Page 1998)."""
    adjacency, count = graph.adjacency, graph.links.node_count
    strength = row_sums(adjacency, adjacency.data)
    lone, rank, change = strength == 0, np.full(count, 1 / count), 1.0
    while change > 1e-12:
        progress("Ranking nodes", None)
        spread = np.asarray(adjacency @ (rank / np.where(lone, 1, strength)))
        new = DAMPING * (spread + rank[lone].sum() / count) + (1 - DAMPING) / count
        rank, change = new, np.abs(new - rank).sum()
    return rank


def eigenvector(graph: Graph, progress: Progress) -> Floats:
    """The network's leading eigenvector, scaled so that the most central node has 1.

    It is 0 outside the component with the greatest eigenvalue, or those that tie for it.
    """
    adjacency, component = graph.adjacency, graph.links.component
    values = np.zeros(graph.links.node_count)
    for nodes, vectors in leading_vectors(adjacency, component, 1, progress):
        values[nodes] = np.abs(vectors[0]) / np.abs(vectors[0]).max()
    squares = np.maximum(np.bincount(component, values**2), 1)
    eigenvalues = np.bincount(component, values * np.asarray(adjacency @ values)) / squares
    leading = eigenvalues >= (1 - 1e-9) * eigenvalues.max()
    return np.where(leading[component], values.round(10), 0.0)


def clustering(graph: Graph, progress: Progress, only: Ints | None = None) -> Floats:
    """The share of a node's pairs of neighbours that are linked (weighted: Onnela 2005)."""
    adjacency, count, degree = graph.adjacency, graph.links.node_count, graph.links.degree
    roots, closed = np.cbrt(adjacency.data / adjacency.data.max(initial=1e-300)), np.zeros(count)

    def block(nodes: Ints) -> None:
        _close_triangles(nodes, adjacency.indptr, adjacency.indices, roots, np.zeros(count), closed)

    nodes = np.arange(count) if only is None else only
    pieces = int(np.clip((degree[nodes].astype(float) ** 2).sum() / 2e7, 1, len(nodes)))
    for _ in in_parallel(block, np.array_split(nodes, pieces), "Counting triangles", progress):
        pass
    return np.asarray(closed / np.maximum(degree * (degree - 1), 1))


@kernel()
def _close_triangles(
    nodes: Ints, starts: Ints, others: Ints, roots: Floats, mark: Floats, closed: Floats
) -> None:
    for node in nodes:
        for link in range(starts[node], starts[node + 1]):
            mark[others[link]] = roots[link]
        for link in range(starts[node], starts[node + 1]):
            other, found = others[link], 0.0
            for onward in range(starts[other], starts[other + 1]):
                found += roots[np.uint32(onward)] * mark[np.uint32(others[np.uint32(onward)])]
            closed[node] += roots[link] * found
        for link in range(starts[node], starts[node + 1]):
            mark[others[link]] = 0.0


def leading_vectors(
    matrix: Table, component: Ints, count: int, progress: Progress
) -> Iterator[tuple[Ints, Floats]]:
    """For each component of two nodes or more: its nodes, and its first `count` eigenvectors."""
    use_serial_blas()
    order = np.argsort(component, kind="stable")
    ordered, start = matrix[order][:, order], 0
    for size in np.bincount(component).tolist():
        if size > 1:
            progress("Finding eigenvectors", start / len(order))
            part = ordered[start : start + size, start : start + size]
            vectors = (
                np.linalg.eigh(part.toarray())[1]
                if size <= DENSE_EIGEN_NODES
                else _largest(part, count, progress)
            )
            yield order[start : start + size], vectors.T[::-1][:count]
        start += size


def _largest(matrix: Table, count: int, progress: Progress) -> Floats:
    first = np.random.default_rng(0).random(matrix.shape[0]) + 1

    def solve() -> Floats:
        return np.asarray(
            scipy.sparse.linalg.eigsh(matrix, count, which="LA", v0=first, tol=1e-10, ncv=40)[1]
        )

    return interruptibly(solve, "Finding eigenvectors", progress)


def seriation(links: Links, progress: Progress) -> Ints:
    """An order that puts alike nodes together: spectral, component by component."""
    adjacency = links.adjacency
    root = np.sqrt(row_sums(adjacency, adjacency.data))
    scaled = with_values(
        adjacency, adjacency.data / root[row_of_each_value(adjacency)] / root[adjacency.indices]
    )
    place = np.zeros(links.node_count)
    for nodes, vectors in leading_vectors(scaled, links.component, 2, progress):
        axis = vectors[1] / root[nodes]
        place[nodes] = (
            axis if axis @ np.arange(len(nodes)) >= axis.mean() * sum(range(len(nodes))) else -axis
        )
    return np.lexsort((place.round(10), links.component))


def adjusted_rand(one: Ints, other: Ints) -> float:
    """1 for the same grouping, about 0 for chance agreement (Hubert & Arabie 1985)."""

    def pairs(groups: Ints) -> float:
        sizes = np.unique(groups, return_counts=True)[1].astype(float)
        return float((sizes * (sizes - 1)).sum() / 2)

    both, first, second = (
        pairs(one.astype(np.int64) * (other.max() + 1) + other),
        pairs(one),
        pairs(other),
    )
    expected = first * second / max(len(one) * (len(one) - 1) / 2, 1)
    room = (first + second) / 2 - expected
    return (both - expected) / room if room else 1.0


@dataclass(frozen=True)
class Statistic:
    name: str
    title: str
    sentence: str
    compute: Callable[[Graph, Progress], Floats]


STATISTICS = {
    statistic.name: statistic
    for statistic in (
        Statistic(
            "degree",
            "Degree",
            "How many links a node has.",
            lambda g, _: g.links.degree.astype(float),
        ),
        Statistic(
            "strength", "Strength", "The sum of its links’ weights.", lambda g, _: g.links.strength
        ),
        Statistic(
            "betweenness",
            "Betweenness",
            "How often it lies on the way between others.",
            betweenness,
        ),
        Statistic("closeness", "Closeness", "How few steps it is from all the others.", closeness),
        Statistic("eigenvector", "Eigenvector", "How well linked its neighbours are.", eigenvector),
        Statistic("pagerank", "PageRank", "How often a random walk visits it.", pagerank),
        Statistic(
            "clustering",
            "Clustering",
            "How far its neighbours are linked to each other.",
            clustering,
        ),
        Statistic(
            "eccentricity",
            "Eccentricity",
            "Steps to the furthest node that it can reach.",
            lambda g, progress: g.paths(progress).furthest,
        ),
    )
}
