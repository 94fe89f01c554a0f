"""The inner loops. Each scans some rows against all columns and records the pairs that pass.

Shared arguments:
    rows      the nodes to scan
    triangle  look only at later nodes, so that each pair is met once
    table     (starts, features, values): the nodes' filled cells, as compressed rows
    size      each node's size, as the measure's `Sums` define it
    test      (the formula's parameter, sign, floor): a pair passes if sign × similarity > floor
    found     (source, target, weight) to fill
A kernel returns how many pairs passed, even when `found` was too short to hold them all.

The dense paths first screen in float32, with a margin that covers its greatest possible error, and
work out every pair that is left in float64 from the two rows alone. So a pair's value does not
depend on the blocks, the order of the rows or the number of cores.
"""

import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from .. import measures
from ..arrays import Floats, Ints
from ..cutoff import TIE
from ..jit import REORDERED, helper, kernel
from ..measures import Formula

Compressed: TypeAlias = tuple[Ints, Ints, Floats]
Found: TypeAlias = tuple[Ints, Ints, Floats]
Test: TypeAlias = tuple[float, float, float]
Kernel: TypeAlias = Callable[..., int]

# Nodes in a tile. Inner loops run across them, and so vectorise for any number of features.
TILE = 256


@helper()
def _record(found: Found, count: int, row: int, column: int, value: float, test: Test) -> int:
    if test[1] * value <= test[2] or abs(value) <= TIE or row == column:
        return count
    if count < len(found[0]):
        found[0][count], found[1][count], found[2][count] = row, column, value
    return count + 1


@helper(REORDERED)
def _add_minima(tile: Floats, table: Compressed, row: int, total: Floats) -> None:
    """Σ min(x, y) for data without negatives; four features a pass, to spare stores."""
    starts, features, values = table
    cell, stop = starts[row], starts[row + 1]
    while cell + 4 <= stop:
        a, b, c, d = values[cell], values[cell + 1], values[cell + 2], values[cell + 3]
        ya, yb = tile[features[cell]], tile[features[cell + 1]]
        yc, yd = tile[features[cell + 2]], tile[features[cell + 3]]
        for j in range(TILE):
            total[j] = total[j] + min(a, ya[j]) + min(b, yb[j]) + min(c, yc[j]) + min(d, yd[j])
        cell += 4
    for last in range(cell, stop):
        a, ya = values[last], tile[features[last]]
        for j in range(TILE):
            total[j] += min(a, ya[j])


@helper(REORDERED)
def _add_signed_minima(
    tile: Floats, table: Compressed, row: int, total: Floats, opposed: Floats
) -> None:
    """P and M. Clipping y to ±|x| gives min(|x|, |y|) with y's sign; its sums give P ± M."""
    starts, features, values = table
    cell, stop = starts[row], starts[row + 1]
    both, net, one, half = total, opposed, np.float32(1), np.float32(0.5)
    while cell + 2 <= stop:
        a, b = abs(values[cell]), abs(values[cell + 1])
        sign_a, sign_b = np.copysign(one, values[cell]), np.copysign(one, values[cell + 1])
        ya, yb = tile[features[cell]], tile[features[cell + 1]]
        for j in range(TILE):
            least_a, least_b = max(min(ya[j], a), -a), max(min(yb[j], b), -b)
            both[j] = both[j] + abs(least_a) + abs(least_b)
            net[j] = net[j] + sign_a * least_a + sign_b * least_b
        cell += 2
    if cell < stop:
        a, sign_a, ya = abs(values[cell]), np.copysign(one, values[cell]), tile[features[cell]]
        for j in range(TILE):
            least_a = max(min(ya[j], a), -a)
            both[j] += abs(least_a)
            net[j] += sign_a * least_a
    for j in range(TILE):
        total[j], opposed[j] = (both[j] + net[j]) * half, (both[j] - net[j]) * half


@helper(REORDERED)
def _exact_minima(x: Floats, y: Floats) -> tuple[float, float]:
    total = opposed = 0.0
    for k in range(len(x)):
        least, agreeing = min(abs(x[k]), abs(y[k])), (x[k] > 0) == (y[k] > 0)
        total += least if agreeing else 0.0
        opposed += 0.0 if agreeing else least
    return total, opposed


@helper(REORDERED)
def _exact_total(x: Floats, y: Floats, distances: bool) -> float:
    total = 0.0
    if distances:
        for k in range(len(x)):
            total += (x[k] - y[k]) * (x[k] - y[k])
    else:
        for k in range(len(x)):
            total += x[k] * y[k]
    return total


@helper()
def _next_above(values: Floats, start: int, floor: Any) -> int:
    """The first place from `start` on whose value is above `floor`, or else the length.

    Few are, so runs of 32 are ruled out at once, which the compiler does in vector lanes.
    """
    place = np.uint64(start)
    one, run, length = np.uint64(1), np.uint64(32), np.uint64(len(values))
    while place < length:
        if place % run == 0 and place + run <= length:
            above = False
            for offset in range(32):
                above |= values[place + np.uint64(offset)] > floor
            if not above:
                place += run
                continue
        if values[place] > floor:
            break
        place += one
    return int(np.int64(place))


def _compiled_for(formula: Formula, scan: Callable[..., Any]) -> Kernel:
    # numba caches by name, and would not notice an edit to the formula's file. A bundle has no such
    # file, and starts a new cache with each build.
    source = Path(measures.__file__)
    edition = zlib.crc32(source.read_bytes()) if source.exists() else 0
    scan.__qualname__ = f"{scan.__name__}{formula.__name__}_{edition:x}"
    return kernel()(scan)


@cache
def tile_kernel(formula: Formula) -> Kernel:
    """Minima of a well-filled table. `tiles[t, feature]` holds that feature for tile t's nodes."""

    def scan_tiles(
        rows: Ints,
        triangle: bool,
        table: Compressed,
        size: Floats,
        test: Test,
        found: Found,
        exact: Floats,
        tiles: Floats,
        rough_size: Floats,
        rough_test: Floats,
        signed: bool,
        scratch: Floats,
    ) -> int:
        parameter, sign, floor = rough_test[0], rough_test[1], rough_test[2]
        total, opposed, score = scratch[0], scratch[1], scratch[2]
        count = 0
        for tile in range(len(tiles)):
            first = tile * TILE
            their_size = rough_size[first : first + TILE]
            width = len(their_size)
            for row in rows:
                skip = max(row + 1 - first, 0) if triangle else 0
                if skip >= width:
                    continue
                if signed:
                    _add_signed_minima(tiles[tile], table, row, total, opposed)
                else:
                    _add_minima(tiles[tile], table, row, total)
                own_size = rough_size[row]
                for j in range(width):
                    score[j] = sign * formula(
                        total[j], opposed[j], own_size, their_size[j], parameter
                    )
                for j in range(TILE):
                    total[j] = opposed[j] = 0
                for j in range(width, TILE):
                    score[j] = floor
                j = _next_above(score, skip, floor)
                while j < width:
                    agreeing, differing = _exact_minima(exact[row], exact[first + j])
                    value = formula(agreeing, differing, size[row], size[first + j], test[0])
                    count = _record(found, count, row, first + j, value, test)
                    j = _next_above(score, j + 1, floor)
        return count

    return _compiled_for(formula, scan_tiles)


@cache
def index_kernel(formula: Formula) -> Kernel:
    """Minima or products of a sparse table without negatives, through each feature's node list."""

    def scan_index(
        rows: Ints,
        triangle: bool,
        table: Compressed,
        size: Floats,
        test: Test,
        found: Found,
        index: Compressed,
        products: bool,
        total: Floats,
        value: Floats,
    ) -> int:
        parameter, sign, floor = test
        starts, features, values = table
        list_starts, holders, held = index
        count = 0
        for row in rows:
            first, own_size, visits = row + 1 if triangle else 0, size[row], 0
            for cell in range(starts[row], starts[row + 1]):
                x, feature = values[cell], features[cell]
                begin, end = list_starts[feature], list_starts[feature + 1]
                nodes, amounts = holders[begin:end], held[begin:end]
                for entry in range(len(nodes) - 1, -1, -1):
                    node = np.uint32(nodes[entry])
                    if node < first:
                        break
                    total[node] += x * amounts[entry] if products else min(x, amounts[entry])
                    visits += 1

            if visits * 16 < len(size) - first:
                # So few nodes were touched that finding them again beats looking at all.
                for feature in features[starts[row] : starts[row + 1]]:
                    for other in holders[list_starts[feature] : list_starts[feature + 1]]:
                        if total[other]:
                            similarity = formula(
                                total[other], 0.0, own_size, size[other], parameter
                            )
                            count = _record(found, count, row, other, similarity, test)
                            total[other] = 0.0
                continue

            for start in range(first, len(size), TILE):
                totals, their_size = total[start : start + TILE], size[start : start + TILE]
                passing = 0
                for j in range(len(totals)):
                    value[j] = formula(totals[j], 0.0, own_size, their_size[j], parameter)
                    passing += sign * value[j] > floor
                    totals[j] = 0.0
                if passing:
                    for j in range(len(totals)):
                        count = _record(found, count, row, start + j, value[j], test)
        return count

    return _compiled_for(formula, scan_index)


@cache
def screen_kernel(formula: Formula) -> Kernel:
    """Products or distances, from BLAS's float32 `cosines` of the rows with nodes from `first` on.

    The cosines, moved by their greatest possible error `margin`, only rule pairs out. Every other
    pair is worked out again from `exact` in float64. Where the similarity is the cosine itself,
    `cut` is the least that can pass, and nothing else need be worked out.
    """

    def scan_screened(
        rows: Ints,
        triangle: bool,
        exact: Floats,
        size: Floats,
        test: Test,
        found: Found,
        count: int,
        cosines: Floats,
        first: int,
        length: Floats,
        margin: float,
        cut: float,
        distances: bool,
        best: Floats,
    ) -> int:
        parameter, sign, floor = test
        floor -= TIE
        slack, stop = sign * margin, first + cosines.shape[1]
        for place in range(len(rows)):
            row = rows[place]
            own_size, own_length = size[row], length[row]
            begin = max(first, row + 1) if triangle else first
            if cut > -np.inf:
                own = cosines[place]
                j = _next_above(own, begin - first, np.float32(cut))
                while j < len(own):
                    value = _exact_total(exact[row], exact[first + j], False)
                    count = _record(found, count, row, first + j, value, test)
                    j = _next_above(own, j + 1, np.float32(cut))
                continue
            for start in range(begin, stop, TILE):
                near = cosines[place, start - first : start - first + TILE]
                their_size, their_length = size[start:], length[start:]
                for j in range(len(near)):
                    total = (near[j] + slack) * own_length * their_length[j]
                    if distances:
                        total = (own_size + their_size[j]) * (1 - sign * 1e-14) - 2 * total
                    best[j] = sign * formula(total, 0.0, own_size, their_size[j], parameter)
                j = _next_above(best[: len(near)], 0, floor)
                while j < len(near):
                    total = _exact_total(exact[row], exact[start + j], distances)
                    value = formula(total, 0.0, own_size, their_size[j], parameter)
                    count = _record(found, count, row, start + j, value, test)
                    j = _next_above(best[: len(near)], j + 1, floor)
        return count

    return _compiled_for(formula, scan_screened)


@cache
def pair_kernel(formula: Formula) -> Kernel:
    """Given pairs, sorted by source, under any measure. `x` is a row of zeros to work in."""

    def scan_pairs(
        table: Compressed,
        size: Floats,
        found: Found,
        parameter: float,
        minima: bool,
        distances: bool,
        x: Floats,
    ) -> int:
        starts, features, values = table
        source, target, similarity = found
        row = 0
        for pair in range(len(source)):
            if pair == 0 or source[pair] != row:
                for cell in range(starts[row], starts[row + 1]):
                    x[features[cell]] = 0.0
                row = source[pair]
                for cell in range(starts[row], starts[row + 1]):
                    x[features[cell]] = values[cell]
            other, total, opposed = target[pair], 0.0, 0.0
            cells = range(np.uint32(starts[other]), np.uint32(starts[other + 1]))
            if minima:
                for cell in cells:
                    a, b = x[np.uint32(features[cell])], values[cell]
                    least = min(abs(a), abs(b))
                    total += least if a * b > 0 else 0.0
                    opposed += least if a * b < 0 else 0.0
            elif distances:
                met = 0.0
                for cell in cells:
                    a = x[np.uint32(features[cell])]
                    total += (a - values[cell]) * (a - values[cell])
                    met += a * a
                total += max(size[row] - met, 0.0)
            else:
                for cell in cells:
                    total += x[np.uint32(features[cell])] * values[cell]
            similarity[pair] = formula(total, opposed, size[row], size[other], parameter)
        return len(source)

    return _compiled_for(formula, scan_pairs)
