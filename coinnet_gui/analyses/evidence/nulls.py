"""Random tables and networks: what chance alone would give, or another sample."""

from collections.abc import Iterable

import numpy as np
import scipy

from ...core.arrays import Floats, Ints, Table
from ...core.jit import helper, kernel
from ...core.limits import check_cells
from ...core.links import Links
from ...core.tables import as_dense, as_table, row_of_each_value, row_sums, with_values

TRADES_PER_ROW = 10
SWAPS_PER_LINK = 5


def curveball(table: Table, generator: np.random.Generator) -> Table:
    """Random presences with the same row and column totals (Strona et al. 2014)."""
    types, rows = table.indices.astype(np.int32), table.shape[0]
    pairs = generator.integers(rows, size=(TRADES_PER_ROW * max(rows, 100), 2))
    state = generator.integers(1, 2**62, 1, np.uint64)
    scratch = np.zeros((2, 2 * table.shape[1]), np.int32)
    _curveball(table.indptr.astype(np.int32), types, pairs, state, scratch)
    traded = scipy.sparse.csr_array((np.ones(len(types)), types, table.indptr), table.shape)
    traded.sort_indices()
    return traded


def shuffled_columns(
    table: Table, together: Iterable[Ints], generator: np.random.Generator
) -> Table:
    """Each column in a random order of its own, but for each group that stays `together`."""
    values = as_dense(table)
    shuffled = generator.permuted(values, axis=0)
    for columns in together:
        shuffled[:, columns] = generator.permutation(values[:, columns])
    return as_table(shuffled)


def resample_counts(table: Table, generator: np.random.Generator) -> Table:
    """For each row of whole counts, as many finds again, drawn in the row's own proportions."""
    rows, totals = row_of_each_value(table), row_sums(table, table.data)
    width = int(np.diff(table.indptr).max())
    check_cells(table.shape[0], width)
    # Flush right, since the last cell takes whatever rounding leaves over.
    places = width + np.arange(table.nnz) - table.indptr[rows + 1]
    shares = np.zeros((table.shape[0], width))
    shares[rows, places] = table.data / totals[rows]
    drawn = generator.multinomial(totals.astype(np.int64), shares)
    return as_table(with_values(table, drawn[rows, places].astype(float)))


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
