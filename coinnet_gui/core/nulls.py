"""Null tables and null networks: what chance alone would give."""

import numpy as np
import scipy

from .arrays import Floats, Ints, Table
from .jit import helper, kernel
from .links import Links
from .tables import as_dense, as_table

TRADES_PER_ROW = 10
SWAPS_PER_LINK = 5


def null_table(table: Table, presence: bool, counts: bool, generator: np.random.Generator) -> Table:
    """A random table that keeps what sampling explains, in the data as the measure sees them.

    Presences keep their row and column totals, by curveball trades (Strona et al. 2014). Whole
    counts keep theirs too (Patefield 1981). Of anything else, each column is shuffled on its own.
    """
    if presence:
        types, rows = table.indices.astype(np.int32), table.shape[0]
        pairs = generator.integers(rows, size=(TRADES_PER_ROW * max(rows, 100), 2))
        scratch = np.zeros((2, 2 * table.shape[1]), np.int32)
        _curveball(
            table.indptr.astype(np.int32),
            types,
            pairs,
            generator.integers(1, 2**62, 1, np.uint64),
            scratch,
        )
        return as_table((np.ones(len(types)), types, table.indptr), table.shape)
    values = as_dense(table)
    if counts and not (table.data % 1).any():
        margins = values.sum(axis=1).astype(int), values.sum(axis=0).astype(int)
        return as_table(scipy.stats.random_table(*margins).rvs(random_state=generator))
    return as_table(generator.permuted(values, axis=0))


def rewired(links: Links, generator: np.random.Generator) -> Links:
    """The same degrees, with the links swapped about at random (Maslov & Sneppen 2002)."""
    ends, adjacency = np.array([links.source, links.target], np.int32), links.adjacency
    state = generator.integers(1, 2**62, 1, np.uint64)
    _swap_links(
        ends, adjacency.indptr, adjacency.indices.copy(), SWAPS_PER_LINK * len(links), state
    )
    weights: Floats = np.ones(len(links))
    return Links(links.node_count, ends.min(axis=0), ends.max(axis=0), weights).in_order()


@helper()
def _below(state: Ints, limit: int) -> int:
    """A random number from 0 to `limit` − 1 (xorshift64*)."""
    x = state[0]
    x ^= x >> np.uint64(12)
    x ^= x << np.uint64(25)
    x ^= x >> np.uint64(27)
    state[0] = x
    return int(np.int64((x * np.uint64(2685821657736338717)) >> np.uint64(32)) * limit >> 32)


@kernel()
def _curveball(starts: Ints, types: Ints, pairs: Ints, state: Ints, scratch: Ints) -> None:
    """Two rows pool the types that only one of them holds, and deal them out again."""
    holders, places = scratch[0], scratch[1]
    for trade in range(len(pairs)):
        if pairs[trade, 0] == pairs[trade, 1]:
            continue
        count = 0
        for row in pairs[trade]:
            for cell in range(starts[row], starts[row + 1]):
                holders[types[cell]] += 1
        for row in pairs[trade]:
            for cell in range(starts[row], starts[row + 1]):
                if holders[types[cell]] == 1:
                    places[count] = cell
                    count += 1
                holders[types[cell]] = 0
        for last in range(count - 1, 0, -1):
            one, other = places[last], places[_below(state, last + 1)]
            types[one], types[other] = types[other], types[one]


@helper()
def _place_of(starts: Ints, others: Ints, node: int, other: int) -> int:
    for link in range(starts[node], starts[node + 1]):
        if others[link] == other:
            return link
    return -1


@kernel()
def _swap_links(ends: Ints, starts: Ints, others: Ints, tries: int, state: Ints) -> None:
    """a–b and c–d become a–d and c–b, unless that would make a loop or a double link."""
    for _ in range(tries):
        one, two, side = (
            _below(state, ends.shape[1]),
            _below(state, ends.shape[1]),
            _below(state, 2),
        )
        a, b, c, d = ends[0, one], ends[1, one], ends[side, two], ends[1 - side, two]
        if (
            a == d
            or c == b
            or _place_of(starts, others, a, d) >= 0
            or _place_of(starts, others, c, b) >= 0
        ):
            continue
        for node, old, new in (a, b, d), (b, a, c), (c, d, b), (d, c, a):
            others[_place_of(starts, others, node, old)] = new
        ends[1, one], ends[1 - side, two] = d, b
