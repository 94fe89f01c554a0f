"""The three ways through a table, and the choice between them."""

from abc import ABC, abstractmethod

import numpy as np

from ..arrays import Ints, Table
from ..limits import MAX_CELLS, check_cells
from ..links import Links
from ..measures import Measure, Sums
from ..tables import as_dense, has_negatives, row_of_each_value, row_sums
from ..work import use_serial_blas
from . import kernels
from .kernels import TILE, Compressed, Found, Test

FIRST_CAPACITY = 1 << 20
SCREEN_COLUMNS = 1024
# One step through a feature's node list costs about this many vectorised steps.
INDEX_COST = {Sums.MINIMA: 10, Sums.PRODUCTS: 50}


class Scanner(ABC):
    """Finds the pairs of a table's rows that pass a test. Safe to call from several threads."""

    def __init__(self, table: Table, measure: Measure) -> None:
        self.node_count = table.shape[0]
        self.measure = measure
        amounts = np.abs(table.data) if measure.sums is Sums.MINIMA else table.data**2
        self.size = row_sums(table, amounts)
        self.steps_per_pair = 8 + table.nnz / max(self.node_count, 1)

    def scan(self, rows: Ints, triangle: bool, test: Test) -> Links:
        capacity = min(len(rows) * self.node_count, FIRST_CAPACITY)
        while True:
            found = np.empty(capacity, np.int32), np.empty(capacity, np.int32), np.empty(capacity)
            count = self._fill(rows, triangle, test, found)
            if count <= capacity:
                return Links(self.node_count, *found).take(slice(count))
            capacity = count

    @abstractmethod
    def _fill(self, rows: Ints, triangle: bool, test: Test, found: Found) -> int: ...


class TileScanner(Scanner):
    def __init__(self, table: Table, measure: Measure) -> None:
        super().__init__(table, measure)
        check_cells(*table.shape)
        self._table = _compressed(table)
        self._signed = has_negatives(table)
        self._tiles = _aligned_zeros(-(-self.node_count // TILE), table.shape[1], TILE)
        tile, place = np.divmod(row_of_each_value(table), TILE)
        self._tiles[tile, table.indices, place] = table.data
        self._kernel = kernels.tile_kernel(measure.formula)

    def _fill(self, rows: Ints, triangle: bool, test: Test, found: Found) -> int:
        own = self._tiles, self._signed, _aligned_zeros(3, TILE)
        return self._kernel(rows, triangle, self._table, self.size, test, found, *own)


class IndexScanner(Scanner):
    def __init__(self, table: Table, measure: Measure) -> None:
        super().__init__(table, measure)
        self._table = _compressed(table)
        self._index = _compressed(table.T.tocsr())
        self._kernel = kernels.index_kernel(measure.formula)
        self.steps_per_pair = 8 + 10 * _visits_per_pair(table)

    def _fill(self, rows: Ints, triangle: bool, test: Test, found: Found) -> int:
        products = self.measure.sums is Sums.PRODUCTS
        own = self._index, products, np.zeros(self.node_count), np.empty(TILE)
        return self._kernel(rows, triangle, self._table, self.size, test, found, *own)


class BlasScanner(Scanner):
    def __init__(self, table: Table, measure: Measure) -> None:
        super().__init__(table, measure)
        use_serial_blas()
        self._exact = screened = as_dense(table)
        self._distances = measure.sums is Sums.DISTANCES
        if self._distances and self.node_count:
            # Distances are the same from any origin, and the screen is sharpest from the centre.
            screened = self._exact - self._exact.mean(axis=0)
            self.size = np.einsum("ij,ij->i", screened, screened)
        self._length = np.sqrt(self.size)
        self._unit = (screened / np.where(self.size > 0, self._length, 1)[:, None]).astype("f4")
        self._margin = (table.shape[1] + 4) * float(np.finfo(np.float32).eps)
        self._kernel = kernels.screen_kernel(measure.formula)
        self.steps_per_pair = 8 + table.shape[1] / 4

    def _fill(self, rows: Ints, triangle: bool, test: Test, found: Found) -> int:
        block, count = self._unit[rows], 0
        own = self._length, self._margin, self._distances, np.empty(TILE)
        for first in range(int(rows[0]) if triangle else 0, self.node_count, SCREEN_COLUMNS):
            cosines = block @ self._unit[first : first + SCREEN_COLUMNS].T
            count = self._kernel(
                rows, triangle, self._exact, self.size, test, found, count, cosines, first, *own
            )
        return count


def best_scanner(table: Table, measure: Measure) -> type[Scanner]:
    """The scanner expected to be quickest."""
    nodes, features = table.shape
    minima = measure.sums is Sums.MINIMA
    if measure.sums in INDEX_COST and not has_negatives(table):
        dense_steps = table.nnz / max(nodes, 1) if minima else features
        quicker = INDEX_COST[measure.sums] * _visits_per_pair(table) < dense_steps
        if quicker or nodes * features > MAX_CELLS:
            return IndexScanner
    return TileScanner if minima else BlasScanner


def _visits_per_pair(table: Table) -> float:
    """How many features two random nodes share, on average."""
    return float(np.sum((np.bincount(table.indices) / max(table.shape[0], 1)) ** 2))


def _compressed(table: Table) -> Compressed:
    return np.asarray(table.indptr, np.int32), np.asarray(table.indices, np.int32), table.data


def _aligned_zeros(*shape: int) -> np.ndarray:
    """Zeros that start on a cache line, since vector loads across two lines cost double."""
    cells = int(np.prod(shape))
    space = np.zeros(cells + 8)
    skip = -space.ctypes.data % 64 // 8
    return space[skip : skip + cells].reshape(shape)
