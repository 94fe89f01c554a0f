"""Finds come in clumps: a jar breaks into ten sherds, a bead into one.

A table is split into clumps once, and each null table deals them out again. Were the split the true
one, that would be an exact permutation test, whatever the clumps' sizes.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

from ...core.arrays import Flags, Floats, Ints, Table
from ...core.scaling import proportions
from ...core.tables import as_dense, as_table, divide_rows, row_of_each_value, row_sums, with_values
from .nulls import resample_counts
from .residuals import dispersions, divide_columns, ratio

# A type's clumping is judged among rows that are alike in other types.
MOST_ROWS, NEIGHBOURS, FOLDS, ROUNDS = 600, 5, 4, 3
# How many clumps' worth of evidence it takes to move that halfway from the whole table's figure.
PRIOR_CLUMPS = 1
# A type with more clumps than this to a row, and than this in all, is drawn a cell at a time.
RICH_A_ROW, RICH_IN_ALL = 3, 2000
MOST_CLUMPS = 5e8  # NumPy's hypergeometric draws stop at 1e9


@dataclass(frozen=True, eq=False)
class Clumps:
    """Sizes are in units of their type's `clumping` times their row's unit."""

    clumping: Floats  # φ, each type's variance over its mean
    row_units: Floats
    row_clumps: Ints
    column_clumps: Ints
    mean_sizes: Floats
    rich: Flags
    sizes: Floats  # of every clump of the other types, type by type

    def evened(self, table: Table) -> Table:
        """The real table or a null one, free of units: its cells vary as Poisson counts do."""
        return divide_columns(divide_rows(table, self.row_units), self.clumping)

    def dealt(self, generator: np.random.Generator) -> Table:
        """Each row keeps its number of clumps, and each type its very clumps.

        Rich types fill the places left over, with sizes of a gamma law that keeps their φ.
        """
        taken = generator.multivariate_hypergeometric(self.row_clumps, len(self.sizes))
        row = generator.permutation(np.repeat(np.arange(len(taken), dtype=np.int32), taken))
        starts = np.cumsum(np.append(0, self.column_clumps * ~self.rich), dtype=np.int32)
        shape = len(taken), len(self.rich)
        table: Any = scipy.sparse.csc_array((self.sizes, row, starts), shape).tocsr()
        table.sum_duplicates()
        if self.rich.any():
            clumps, mean = self.column_clumps[self.rich], self.mean_sizes[self.rich]
            counts = generator.multinomial(self.row_clumps - taken, clumps / clumps.sum())
            scale = np.maximum(1 - mean, 1e-6 * mean)
            part = as_table(generator.gamma(counts * mean / scale, scale))
            columns = np.flatnonzero(self.rich).astype(np.int32)[part.indices]
            table += scipy.sparse.csr_array((part.data, columns, part.indptr), shape)
        units = self.row_units[row_of_each_value(table)] * self.clumping[table.indices]
        return with_values(table, table.data * units)

    def resampled(self, table: Table, by_row: bool, generator: np.random.Generator) -> Table:
        """Each node draws its clumps again. A cell x is taken for x / φ equal ones, at least one.

        So a cell's variance is about φ x, however many finds there are.
        """
        counts = with_values(table, np.clip(self.evened(table).data.round(6).round(), 1, 1e12))
        if by_row:
            drawn = resample_counts(counts, generator)
        else:
            drawn = as_table(resample_counts(as_table(counts.T), generator).T)
        return as_table(drawn.multiply(with_values(table, table.data / counts.data)))


def split_into_clumps(
    table: Table, are_counts: bool, are_shares: bool, generator: np.random.Generator
) -> Clumps:
    """Counts may have fractions, but a clump is worth at least one find. Amounts have no unit.

    In rows that `are_shares` of their total, the least value is taken for one find.
    """
    row_units = _least(table) if are_shares else np.ones(table.shape[0])
    finds = divide_rows(table, row_units)
    by_type = finds.T.tocsr()
    clumping, least = _clumping(finds, by_type, generator), _least(by_type)
    clumping = np.maximum(clumping, 1.0 if are_counts else 0.0)
    cells = divide_rows(by_type, clumping)
    column = row_of_each_value(cells)
    smallest = np.minimum(least / clumping, 1)[column]
    counts = (_clumps_in(cells, smallest) + generator.random(cells.nnz)).astype(np.int64)
    row_clumps = np.bincount(cells.indices, counts, table.shape[0]).astype(np.int64)
    column_clumps = np.bincount(column, counts, table.shape[1]).astype(np.int64)
    mean_sizes = row_sums(cells, cells.data) / np.maximum(column_clumps, 1)
    rich = column_clumps > max(RICH_A_ROW * table.shape[0], RICH_IN_ALL)
    # Each clump has the smallest size, and the rest of its cell is broken at random.
    cell = np.repeat(np.arange(cells.nnz), counts * ~rich[column])
    fixed, parts = np.minimum(smallest, cells.data / counts), generator.exponential(size=len(cell))
    parts /= np.bincount(cell, parts)[cell]
    sizes = fixed[cell] + parts * (cells.data - counts * fixed)[cell]
    return Clumps(clumping, row_units, row_clumps, column_clumps, mean_sizes, rich, sizes)


def clumps_a_row(table: Table) -> float:
    """How few equal clumps, drawn from the mean shares f, would scatter as far as the usual row's
    shares p do: (1 − Σf²) / Σ(p − f)². It is 1 if each row holds one type."""
    shares = proportions(table[np.flatnonzero(np.diff(table.indptr))])
    mean: Floats = np.asarray(shares.mean(axis=0))
    scatter = row_sums(shares, shares.data**2) - 2 * (shares @ mean) + mean @ mean
    return float((1 - mean @ mean) / max(np.median(scatter), 1e-12))


def _least(table: Table) -> Floats:
    """Of each row's filled cells; 1 in an empty row."""
    filled, least = np.diff(table.indptr) > 0, np.ones(table.shape[0])
    least[filled] = np.minimum.reduceat(table.data, table.indptr[:-1][filled])
    return least


def _clumping(finds: Table, by_type: Table, generator: np.random.Generator) -> Floats:
    """φ in the whole table, or among like rows if less, lest structure pass for clumping."""
    least, filled = _least(by_type), np.flatnonzero(np.diff(finds.indptr))
    # The start is Σ x² / Σ x, which has the type's unit. No value is squared in that unit.
    most = np.maximum(row_sums(by_type, by_type.data), least)
    most *= np.maximum(divide_columns(finds, most).power(2).sum(axis=0), 1 / len(filled))
    for _ in range(ROUNDS + 1):
        most *= dispersions(divide_columns(finds, most), evenly=False)
    # A type that is missing somewhere has few clumps, so its least value is likely one of them.
    most = np.where(np.diff(by_type.indptr) < len(filled), np.maximum(most, least), most)
    sample, clumping = finds[generator.permutation(filled)[:MOST_ROWS]], most.copy()
    held = np.unique(sample.indices)
    # Too scarce to be judged among neighbours.
    scarce = np.bincount(sample.indices, minlength=len(most)) <= NEIGHBOURS
    values = as_dense(sample[:, held])
    for _ in range(ROUNDS):
        clumping[held] *= _among_neighbours(values / clumping[held])
        clumping = np.where(scarce, most, np.minimum(clumping, most))
    return clumping


def _among_neighbours(y: Floats) -> Floats:
    """Each column's variance over its mean, taking a row's part of its neighbourhood as binomial.

    Rows are matched on other columns, since matching on a column hides its variance.
    """
    totals, result = y.sum(axis=1, keepdims=True), np.ones(y.shape[1])
    weights = 1 / (totals + np.median(totals) / 4)
    weights *= totals.sum() / (weights * totals).sum()
    folds = np.argsort(np.argsort(y.sum(axis=0).round(6), kind="stable")) % FOLDS
    for own in folds == np.arange(FOLDS)[:, None]:
        roots = np.sqrt(ratio(y[:, ~own], y[:, ~own].sum(axis=1, keepdims=True)))
        alike = (roots @ roots.T).round(9) - 2 * np.eye(len(y))
        near = np.argsort(-alike, kind="stable")[:, : min(NEIGHBOURS, len(y) - 1)]
        cells, pooled = y[:, own], totals + totals[near].sum(axis=1)
        shares = (cells + cells[near].sum(axis=1)) / pooled
        seen = weights * (cells - totals * shares) ** 2
        expected = weights * totals * shares * (1 - shares) * (1 - totals / pooled)
        result[own] = (seen.sum(axis=0) + PRIOR_CLUMPS) / (expected.sum(axis=0) + PRIOR_CLUMPS)
    return result


def _clumps_in(cells: Table, smallest: Floats) -> Floats:
    """How many clumps each cell is likely to hold. Cells are in units of φ, a type to a row.

    The number is Poisson with mean λ, and a size is `smallest` times a geometric number with mean
    m, so that φ = smallest × (2m − 1). A cell of e + 1 smallest sizes has j + 1 clumps, where
    P(j + 1) / P(j) = λ (e − j) / ((m − 1)(j + 1)(j + 2)). Its mean is near the root of
    (m − 1) j (j + 1.5) = λ (e − j).
    """
    totals = row_sums(cells, cells.data)[row_of_each_value(cells)]
    expected = totals * np.bincount(cells.indices, cells.data)[cells.indices] / cells.data.sum()
    mean, rest = (1 + smallest) / 2, np.maximum(cells.data - smallest, 0)
    t = (mean - smallest) * mean / np.maximum(expected, 1e-12)
    b = smallest + 1.5 * t
    more = 2 * rest / (b + np.sqrt(b**2 + 4 * t * rest))
    return np.asarray(1 + more / max(more.sum() / MOST_CLUMPS, 1))
