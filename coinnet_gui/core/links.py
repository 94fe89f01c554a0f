"""An undirected, weighted network as three arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import scipy

from .arrays import Flags, Floats, Ints, Table
from .jit import helper, kernel


@dataclass(frozen=True, eq=False)
class Links:
    """Each pair once. In a finished network source < target, sorted by source and then target."""

    node_count: int
    source: Ints
    target: Ints
    weight: Floats

    @classmethod
    def joined(cls, node_count: int, parts: Sequence["Links"]) -> Self:
        nodes, weights = np.empty(0, np.int32), np.empty(0)
        return cls(
            node_count,
            np.concatenate([nodes, *(part.source for part in parts)]),
            np.concatenate([nodes, *(part.target for part in parts)]),
            np.concatenate([weights, *(part.weight for part in parts)]),
        )

    def __len__(self) -> int:
        return len(self.weight)

    def take(self, which: Flags | Ints | slice) -> "Links":
        return Links(self.node_count, self.source[which], self.target[which], self.weight[which])

    @property
    def keys(self) -> Ints:
        """One number for each pair. They rise in a finished network."""
        return np.asarray(self.source.astype(np.int64) * self.node_count + self.target)

    def in_order(self) -> "Links":
        return self.take(np.argsort(self.keys))

    def also_in(self, other: "Links") -> Flags:
        """For each link, whether another finished network of the same nodes has it."""
        own, theirs = self.keys, np.append(other.keys, -1)
        return np.asarray(theirs[np.searchsorted(theirs[:-1], own)] == own)

    def sum_at_nodes(self, values: Floats | None) -> Floats:
        """For each node, the sum of `values` over its links, or their number."""
        ends = (np.bincount(end, values, self.node_count) for end in (self.source, self.target))
        return np.add(*ends, dtype=np.float64)

    @cached_property
    def degree(self) -> Ints:
        return self.sum_at_nodes(None).astype(np.int64)

    @cached_property
    def strength(self) -> Floats:
        return self.sum_at_nodes(self.weight)

    @cached_property
    def positive_weights(self) -> Floats:
        """Positive weights for layout and communities.

        A wholly negative network uses |weight|. Among positive links, a negative one barely counts.
        """
        if not len(self) or self.weight.max() < 0:
            return np.abs(self.weight)
        return np.where(self.weight > 0, self.weight, 1e-3 * self.weight.max())

    @cached_property
    def adjacency(self) -> Table:
        """The symmetric matrix of `positive_weights`."""
        return self.symmetric(self.positive_weights)

    def symmetric(self, values: Floats) -> Table:
        starts = np.zeros(self.node_count + 1, np.int32)
        starts[1:] = np.cumsum(self.degree)
        others, weights = np.empty(2 * len(self), np.int32), np.empty(2 * len(self))
        _fill_both_ways(self.source, self.target, values, starts.copy(), others, weights)
        return scipy.sparse.csr_array((weights, others, starts), shape=(self.node_count,) * 2)

    @cached_property
    def component(self) -> Ints:
        """Each node's connected component, numbered from 0 by falling size."""
        forest = Forest(self.node_count)
        forest.add(self)
        return numbered_by_size(forest.roots())


class Forest:
    """Connected components that grow as links are added (union-find)."""

    def __init__(self, node_count: int) -> None:
        self._parent = np.arange(node_count, dtype=np.int32)
        self._size = np.ones(node_count, np.int32)

    def add(self, links: Links) -> tuple[Ints, Ints]:
        """Add links in order. Return those that joined two components, and the sizes they made."""
        joining, sizes = np.empty((2, len(self._parent)), np.int32)
        count = _join(links.source, links.target, self._parent, self._size, joining, sizes)
        return joining[:count], sizes[:count]

    def roots(self) -> Ints:
        roots = self._parent.copy()
        while not np.array_equal(above := roots[roots], roots):
            roots = above
        return roots


def numbered_by_size(groups: Ints) -> Ints:
    """Renumber groups from 0, the largest first, and equal ones by their first member."""
    _, first, inverse, sizes = np.unique(
        groups, return_index=True, return_inverse=True, return_counts=True
    )
    return np.argsort(np.lexsort((first, -sizes))).astype(np.int32)[inverse]


@helper()
def _root(parent: Ints, node: int) -> int:
    while parent[node] != node:
        parent[node] = parent[parent[node]]
        node = parent[node]
    return node


@kernel()
def _join(source: Ints, target: Ints, parent: Ints, size: Ints, joining: Ints, sizes: Ints) -> int:
    count = 0
    for link in range(len(source)):
        large, small = _root(parent, source[link]), _root(parent, target[link])
        if large != small:
            if size[large] < size[small]:
                large, small = small, large
            parent[small] = large
            size[large] += size[small]
            joining[count] = link
            sizes[count] = size[large]
            count += 1
    return count


@kernel()
def _fill_both_ways(
    source: Ints, target: Ints, values: Floats, cursor: Ints, others: Ints, weights: Floats
) -> None:
    for link in range(len(source)):
        one, other = source[link], target[link]
        others[cursor[one]], others[cursor[other]] = other, one
        weights[cursor[one]] = weights[cursor[other]] = values[link]
        cursor[one] += 1
        cursor[other] += 1
