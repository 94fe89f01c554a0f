"""Where nodes start: where they were, if that still helps, or else from their distances in hops."""

import numpy as np

from ..arrays import Flags, Floats, Ints
from ..work import Progress, use_serial_blas
from .forces import hops_from
from .packing import Layout
from .parts import Parts

PIVOTS = 24
# Smaller components untangle from any start.
SMALL = 8
# A component goes on from its old positions if this share of it was already one component.
KEPT_SHARE = 0.6


def starting_positions(
    parts: Parts, previous: Layout | None, generator: np.random.Generator, progress: Progress
) -> tuple[Floats, Flags]:
    """Positions of shape (2, nodes), and which components go on from `previous`."""
    use_serial_blas()
    xy = generator.normal(size=(2, len(parts.nodes)))
    jitter = 0.02 * xy
    kept = np.zeros(len(parts.sizes), bool)
    if previous is not None:
        together = _in_largest_old_component(parts, previous)
        kept = parts.means(together.astype(float)) >= KEPT_SHARE
        carried = np.repeat(kept, parts.sizes)
        xy[:, carried] = _beside_neighbours(parts, previous, together, ~carried)[:, carried]
    queue, hops = np.empty(len(parts.nodes), np.int32), np.empty(len(parts.nodes))
    for component in np.flatnonzero(~kept & (parts.sizes >= SMALL)):
        begin, end = parts.starts[component : component + 2]
        xy[:, begin:end] = _from_pivots(parts, begin, end, generator, queue, hops, progress)
    xy -= parts.for_each_node(parts.means(xy))
    return xy + jitter, kept


def _in_largest_old_component(parts: Parts, previous: Layout) -> Flags:
    """For each node: is it among the most nodes of its component that were connected before?"""
    new = np.repeat(np.arange(len(parts.sizes)), parts.sizes)
    key = new * len(previous.component) + previous.component[parts.nodes]
    _, group, sizes = np.unique(key, return_inverse=True, return_counts=True)
    most = np.maximum.reduceat(sizes[group], parts.starts[:-1])
    # A sizeable second group keeps its shape too; strays are better off beside their neighbours.
    return np.asarray((sizes[group] > 1) & (sizes[group] >= 0.25 * most[new]) & (most[new] > 1))


def _beside_neighbours(parts: Parts, previous: Layout, placed: Flags, ignored: Flags) -> Floats:
    """The old positions of `placed` nodes, with the others moved to their placed neighbours."""
    xy, placed = previous.xy[parts.nodes].copy(), placed.copy()
    for _ in range(20):
        waiting = np.flatnonzero(~placed & ~ignored)
        if not len(waiting):
            break
        links = parts.adjacency[waiting]
        weight = links @ placed.astype(float)
        reached = weight > 0
        xy[waiting[reached]] = (links @ (xy * placed[:, None]))[reached] / weight[reached, None]
        placed[waiting[reached]] = True
    return xy.T


def _from_pivots(
    parts: Parts,
    begin: int,
    end: int,
    generator: np.random.Generator,
    queue: Ints,
    hops: Floats,
    progress: Progress,
) -> Floats:
    """Pivot MDS (Brandes & Pich 2007): a flat map of the hops to a few far-flung nodes."""
    size, adjacency = end - begin, parts.adjacency
    squared = np.empty((min(PIVOTS, size), size))
    nearest, pivot = np.full(size, np.inf), int(generator.integers(size))
    for row in squared:
        progress("Placing nodes", None)
        hops[begin:end] = -1
        hops_from(int(begin + pivot), adjacency.indptr, adjacency.indices, queue, hops)
        row[:] = hops[begin:end] ** 2
        np.minimum(nearest, row, out=nearest)
        pivot = int(np.argmax(nearest + generator.random(size)))
    squared -= squared.mean(axis=0)
    squared -= squared.mean(axis=1, keepdims=True)
    axes = np.linalg.eigh(squared @ squared.T)[1][:, :-3:-1]
    xy = axes.T @ squared
    xy += 0.05 * xy.std() * generator.normal(size=xy.shape)

    # Scale to where pull and push balance overall: Σ d³ over links = the number of pairs.
    owners = np.repeat(np.arange(size), np.diff(adjacency.indptr[begin : end + 1]))
    others = adjacency.indices[adjacency.indptr[begin] : adjacency.indptr[end]] - begin
    some = slice(None, None, max(len(owners) // 20_000, 1))
    lengths = np.hypot(*(xy[:, owners[some]] - xy[:, others[some]]))
    return np.asarray(xy * np.cbrt(size / (np.mean(lengths**3) + 1e-12)))
