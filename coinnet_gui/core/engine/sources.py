"""Where similarities come from: a table and a measure, or links that the user supplied."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Flags, Floats, Ints, Table
from ..cutoff import TIE
from ..links import Links
from ..measures import Measure, Sums
from ..tables import as_dense, has_negatives
from ..work import Progress, in_parallel
from .scanners import Scanner, best_scanner

SAMPLE_NODES, RANDOM_TABLES_SAMPLE_NODES = 1500, 400
# A block is a few hundredths of a second: short enough to cancel, long enough to be worth a call.
BLOCK_STEPS = 1e8


@dataclass(frozen=True, eq=False)
class Sample:
    """The similarities other than 0, rising, among `pairs` of all `all_pairs`."""

    values: Floats
    pairs: int
    all_pairs: int

    def scores(self, sign: float) -> Floats:
        return self.values if sign > 0 else -self.values[::-1]

    def pairs_above(self, sign: float, floor: float) -> float:
        """An estimate of how many of all pairs score above `floor`."""
        below = np.searchsorted(self.values, sign * floor, "right" if sign > 0 else "left")
        above = len(self.values) - below if sign > 0 else below
        return int(above) * self.all_pairs / max(self.pairs, 1)

    def floor_for(self, sign: float, pairs: float) -> float:
        """A sampled score that about `pairs` of all pairs, or fewer, exceed."""
        rank = int(pairs * self.pairs / max(self.all_pairs, 1))
        return float(self.scores(sign)[-rank - 1]) if rank < len(self.values) else -np.inf


class Similarities(ABC):
    node_count: int
    value_range: tuple[float, float]
    # The most links that can be picked by their rank.
    rankable: float = np.inf

    @abstractmethod
    def pairs(self, sign: float, floor: float, progress: Progress) -> Iterator[Links]:
        """Every pair that scores above `floor` and is not 0, once, in sorted blocks."""

    @abstractmethod
    def pairs_of(
        self, nodes: Ints, sign: float, floor: float, progress: Progress
    ) -> Iterator[Links]:
        """The same pairs, from each of `nodes` as source. A source's pairs come in one block."""

    @abstractmethod
    def between(self, rows: Ints, columns: Ints, progress: Progress) -> Floats:
        """A few thousand nodes' similarities, as a full array with 0 for a node and itself."""

    @abstractmethod
    def sample(self, progress: Progress) -> Sample: ...


class GivenLinks(Similarities):
    def __init__(self, links: Links) -> None:
        self._links = links
        self.node_count = links.node_count
        self.value_range = float(links.weight.min(initial=0)), float(links.weight.max(initial=0))
        # Links that were not given cannot be added, and those of one weight have no order.
        self.rankable = len(links) if len(links) and np.ptp(links.weight) else 0

    def pairs(self, sign: float, floor: float, progress: Progress) -> Iterator[Links]:
        yield self._links.take(sign * self._links.weight > floor)

    def pairs_of(
        self, nodes: Ints, sign: float, floor: float, progress: Progress
    ) -> Iterator[Links]:
        own = self._matrix[nodes].tocoo()
        links = Links(self.node_count, nodes[own.row].astype(np.int32), own.col, own.data)
        yield links.take(sign * links.weight > floor)

    def between(self, rows: Ints, columns: Ints, progress: Progress) -> Floats:
        return self._matrix[rows][:, columns].toarray()

    @cached_property
    def _matrix(self) -> Table:
        return self._links.symmetric(self._links.weight)

    def sample(self, progress: Progress) -> Sample:
        return Sample(np.sort(self._links.weight), len(self._links), len(self._links))


class Comparison(Similarities):
    """The rows of a scaled table under a measure. `empty` rows are like nothing else.

    A random table is compared `like` the real one: its distances keep the real one's scale.
    """

    def __init__(
        self,
        table: Table,
        empty: Flags,
        measure: Measure,
        alpha: float,
        progress: Progress,
        like: "Comparison | None" = None,
    ) -> None:
        self.node_count = table.shape[0]
        self.value_range = measure.value_range(alpha, has_negatives(table))
        table = measure.prepare(table)
        if measure.sums is not Sums.DISTANCES:
            empty = empty | (np.diff(table.indptr) == 0)
        self._nodes = np.flatnonzero(~empty).astype(np.int32)
        self._table = table[self._nodes] if empty.any() else table
        self._scanner = best_scanner(self._table, measure)(self._table, measure)
        self._sample: Sample | None = None
        self._sample_nodes = RANDOM_TABLES_SAMPLE_NODES if like else SAMPLE_NODES
        self.parameter: float = like.parameter if like else float(alpha)
        if measure.sums is Sums.DISTANCES and not like:
            self.parameter = _greatest_distance(self._table, self._scanner, progress)

    def pairs(self, sign: float, floor: float, progress: Progress) -> Iterator[Links]:
        return self._scan(None, sign, floor, progress)

    def pairs_of(
        self, nodes: Ints, sign: float, floor: float, progress: Progress
    ) -> Iterator[Links]:
        rows = np.flatnonzero(np.isin(self._nodes, nodes)).astype(np.int32)
        return self._scan(rows, sign, floor, progress)

    def between(self, rows: Ints, columns: Ints, progress: Progress) -> Floats:
        nodes = np.union1d(rows, columns)
        own = np.flatnonzero(np.isin(self._nodes, nodes))
        scanner = type(self._scanner)(self._table[own], self._scanner.measure)
        place, square = np.searchsorted(nodes, self._nodes[own]), np.zeros((len(nodes),) * 2)
        test = self.parameter, 1.0, -np.inf
        for block in _scan_blocks(scanner, None, test, "Comparing pairs", progress, ordered=False):
            one, other = place[block.source], place[block.target]
            square[one, other] = square[other, one] = block.weight
        return square[np.ix_(np.searchsorted(nodes, rows), np.searchsorted(nodes, columns))]

    def sample(self, progress: Progress) -> Sample:
        """All pairs of a small table; of a large one, the pairs among some random nodes."""
        if self._sample is None:
            scanner = self._scanner
            if scanner.node_count > self._sample_nodes:
                rows = np.random.default_rng(0).permutation(scanner.node_count)[
                    : self._sample_nodes
                ]
                scanner = type(scanner)(self._table[np.sort(rows)], scanner.measure)
            test = self.parameter, 1.0, -np.inf
            blocks = _scan_blocks(scanner, None, test, "Sampling pairs", progress, ordered=False)
            values = np.sort(np.concatenate([np.empty(0), *(block.weight for block in blocks)]))
            self._sample = Sample(values, _pair_count(scanner), _pair_count(self._scanner))
        return self._sample

    def _scan(
        self, rows: Ints | None, sign: float, floor: float, progress: Progress
    ) -> Iterator[Links]:
        step = f"Comparing {_pair_count(self._scanner):,} pairs"
        test = self.parameter, float(sign), float(floor)
        for block in _scan_blocks(self._scanner, rows, test, step, progress, ordered=rows is None):
            if len(self._nodes) == self.node_count:
                yield block
            else:
                ends = self._nodes[block.source], self._nodes[block.target]
                yield Links(self.node_count, *ends, block.weight)


def _pair_count(scanner: Scanner) -> int:
    return scanner.node_count * (scanner.node_count - 1) // 2


def _scan_blocks(
    scanner: Scanner,
    rows: Ints | None,
    test: tuple[float, float, float],
    step: str,
    progress: Progress,
    ordered: bool,
) -> Iterator[Links]:
    """Scan `rows` against all nodes or, given None, every pair once."""
    triangle = rows is None
    if rows is None:
        rows = np.arange(scanner.node_count, dtype=np.int32)
    row_steps = max(scanner.node_count, 1) * scanner.steps_per_pair
    height = int(np.clip(BLOCK_STEPS / row_steps, 16, 256))
    blocks = [rows[start : start + height] for start in range(0, len(rows), height)]

    def scan(block: Ints) -> Links:
        found = scanner.scan(block, triangle, test)
        return found.in_order() if ordered else found

    def report(step: str, share: float | None) -> None:
        # In a triangle the first rows are the longest.
        progress(step, 1 - (1 - share) ** 2 if share and triangle else share)

    return in_parallel(scan, blocks, step, report)


def _greatest_distance(table: Table, scanner: Scanner, progress: Progress) -> float:
    """The distance between the two nodes furthest apart, or 1 if all are identical."""
    points = as_dense(table)
    if not len(points):
        return 1.0
    # Hopping to the furthest node a few times comes close, so the scan finds only a few pairs.
    node, greatest = 0, 0.0
    for _ in range(3):
        distances = np.linalg.norm(points - points[node], axis=1)
        node, greatest = int(distances.argmax()), float(distances.max())
    if greatest <= 1e-14 * np.abs(points).max():
        return 1.0
    test = greatest, -1.0, TIE
    blocks = _scan_blocks(scanner, None, test, "Finding the furthest pair", progress, False)
    return greatest * (1 - min(float(block.weight.min(initial=0)) for block in blocks))
