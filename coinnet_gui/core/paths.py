"""Shortest paths from every node: betweenness, closeness, eccentricity and the mean path.

A weight is a closeness, never a length, so a link is one hop long or, if weighted, 1 / weight.
"""

from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints
from .jit import helper, kernel
from .links import Links
from .work import Progress, in_parallel

# About this many link visits make one block of sources.
BLOCK_VISITS = 2e7


@dataclass(frozen=True, eq=False)
class Paths:
    total: Floats  # of the distances to the nodes that each can reach
    furthest: Floats
    through: Floats  # the shares of all shortest paths that pass through each, both ways round


def all_paths(
    links: Links, weighted: bool, through: bool, progress: Progress, sources: Ints | None = None
) -> Paths:
    """Brandes's (2001) algorithm. Without `through` it stops at the distances."""
    count, adjacency = links.node_count, links.adjacency
    lengths = 1 / adjacency.data if weighted else np.empty(0)
    graph = adjacency.indptr, adjacency.indices, lengths
    total, furthest = np.zeros((2, count))

    def block(sources: Ints) -> Floats:
        shares, scratch = np.zeros(count), np.zeros((3, count))
        scratch[0] = np.inf
        steps = np.empty((2, len(adjacency.data) + 1), np.int32)
        heap = np.empty(len(lengths) + 1), np.empty(len(lengths) + 1, np.int32)
        order = np.empty(count, np.int32)
        _from_sources(sources, graph, through, scratch, order, steps, heap, total, furthest, shares)
        return shares

    sources = np.flatnonzero(links.degree) if sources is None else sources
    size = int(np.clip(BLOCK_VISITS / (2 * len(links) + count) / (1 + 4 * weighted), 1, 256))
    blocks = [sources[start : start + size] for start in range(0, len(sources), size)]
    shares = sum(in_parallel(block, blocks, "Following paths", progress), np.zeros(count))
    return Paths(total, furthest, shares)


@helper()
def _breadth_first(
    source: int, graph: tuple[Ints, Ints, Floats], scratch: Floats, order: Ints, steps: Ints
) -> tuple[int, int]:
    """Fill `order` with the nodes reached and `steps` with the links on shortest paths."""
    starts, others, _ = graph
    distance, ways = scratch[0], scratch[1]
    order[0], head, reached, taken = source, 0, 1, 0
    while head < reached:
        node = np.uint32(order[head])
        head += 1
        further = distance[node] + 1
        for link in range(starts[node], starts[node + 1]):
            other = np.uint32(others[np.uint32(link)])
            if distance[other] == np.inf:
                distance[other], order[reached] = further, other
                reached += 1
            # Written always and kept sometimes: a branch here would often be mispredicted.
            steps[0, taken], steps[1, taken] = node, other
            taken += distance[other] == further
    for step in range(taken):
        ways[np.uint32(steps[1, step])] += ways[np.uint32(steps[0, step])]
    return reached, taken


@helper()
def _push(heap: tuple[Floats, Ints], size: int, key: float, node: int) -> None:
    keys, nodes = heap
    while size and keys[(size - 1) // 2] > key:
        keys[size], nodes[size] = keys[(size - 1) // 2], nodes[(size - 1) // 2]
        size = (size - 1) // 2
    keys[size], nodes[size] = key, node


@helper()
def _drop_first(heap: tuple[Floats, Ints], size: int) -> None:
    """`size` is that of the heap afterwards."""
    keys, nodes = heap
    place = 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        if child + 1 < size and keys[child + 1] < keys[child]:
            child += 1
        if keys[child] >= keys[size]:
            break
        keys[place], nodes[place], place = keys[child], nodes[child], child
    keys[place], nodes[place] = keys[size], nodes[size]


@helper()
def _nearest_first(
    source: int,
    graph: tuple[Ints, Ints, Floats],
    scratch: Floats,
    order: Ints,
    steps: Ints,
    heap: tuple[Floats, Ints],
) -> tuple[int, int]:
    """As `_breadth_first`, by Dijkstra's algorithm. Lengths equal but for rounding are ties."""
    starts, others, lengths = graph
    distance, ways = scratch[0], scratch[1]
    _push(heap, 0, 0.0, source)
    size, reached, taken = 1, 0, 0
    while size:
        key, node = heap[0][0], heap[1][0]
        size -= 1
        _drop_first(heap, size)
        if key > distance[node]:
            continue
        order[reached] = node
        reached += 1
        for link in range(starts[node], starts[node + 1]):
            other = others[link]
            if key + lengths[link] < distance[other]:
                distance[other] = key + lengths[link]
                _push(heap, size, distance[other], other)
                size += 1
            elif distance[other] < key and distance[other] + lengths[link] <= key * (1 + 1e-12):
                steps[0, taken], steps[1, taken] = other, node
                ways[node] += ways[other]
                taken += 1
    return reached, taken


@kernel()
def _from_sources(
    sources: Ints,
    graph: tuple[Ints, Ints, Floats],
    through: bool,
    scratch: Floats,
    order: Ints,
    steps: Ints,
    heap: tuple[Floats, Ints],
    total: Floats,
    furthest: Floats,
    shares: Floats,
) -> None:
    distance, ways, onward = scratch[0], scratch[1], scratch[2]
    for source in sources:
        distance[source], ways[source] = 0.0, 1.0
        if len(graph[2]):
            reached, taken = _nearest_first(source, graph, scratch, order, steps, heap)
        else:
            reached, taken = _breadth_first(source, graph, scratch, order, steps)
        if through:
            for step in range(taken - 1, -1, -1):
                near, far = np.uint32(steps[0, step]), np.uint32(steps[1, step])
                onward[near] += 1 / ways[far] + onward[far]
        furthest[source], onward[source] = distance[order[reached - 1]], 0.0
        for node in order[:reached]:
            total[source] += distance[node]
            shares[node] += onward[node] * ways[node]
            distance[node], ways[node], onward[node] = np.inf, 0.0, 0.0
