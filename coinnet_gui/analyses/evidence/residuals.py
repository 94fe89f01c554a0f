"""How counts and amounts depart from one assemblage. Empty cells are never visited."""

from typing import Any

import numpy as np
import scipy

from ...core.arrays import Floats, Ints, Table
from ...core.engine.scanners import similarities_at
from ...core.measures import MEASURES
from ...core.tables import row_of_each_value, row_sums, with_values

# A row or column with this many clumps to a cell has half the weight of a rich one.
HALF_WEIGHT = 0.25
# With more rows and more columns than this, an eigenvalue is found by iteration.
MOST_EXACT = 60


def ratio(top: Floats | float, bottom: Floats) -> Floats:
    """0 where the bottom is 0."""
    return np.asarray(top / np.where(bottom > 0, bottom, np.inf))


def divide_columns(table: Table, divisors: Floats) -> Table:
    return with_values(table, table.data / divisors[table.indices])


def dispersions(table: Any, evenly: bool) -> Floats:
    """Each column's variance over its mean, by moments: Σ w (y − μ)² / Σ w μ (1 − a)(1 − b).

    a and b are the row's and the column's share of the total. Without weights w, the richest rows
    decide. Weighted `evenly`, all rows count alike but for the poorest.
    """
    a, totals = table @ np.ones(table.shape[1]), np.ones(table.shape[0]) @ table
    a /= a.sum()
    w = 1 / (evenly * a + 1 / np.count_nonzero(a))
    seen = w @ table.power(2) - 2 * totals * ((w * a) @ table) + totals**2 * (w @ a**2)
    expected = totals * (1 - totals / totals.sum()) * (w @ (a * (1 - a)))
    return np.maximum(ratio(seen, expected), 1e-3)


def shared_departure(evened: Table, row_clumps: Ints, column_clumps: Ints) -> float:
    """The share of all departure from one assemblage that follows the strongest single pattern.

    It is the top eigenvalue of the correlations between types' Pearson residuals, over their trace.
    Dispersions are divided out of rows as well as columns (after Landa, Zhang & Kluger 2022), so
    rows that stray each in their own way add nothing. Poor rows and rare types weigh less.
    """
    y = divide_columns(evened, dispersions(evened, evenly=True))
    row, column = row_of_each_value(y), y.indices
    y = with_values(y, y.data / dispersions(y.T, evenly=True)[row])
    y = divide_columns(y, dispersions(y, evenly=True))
    # Residuals are `values` − f gᵀ, and scaling a row or a column keeps that form.
    f, g = _root_margins(y)
    values = y.data / (f[row] * g[column])
    row_weights = row_clumps / (row_clumps + HALF_WEIGHT * np.count_nonzero(g))
    column_weights = column_clumps / (column_clumps + HALF_WEIGHT * np.count_nonzero(f))
    values, g = values * np.sqrt(column_weights)[column], g * np.sqrt(column_weights)
    scale = np.sqrt(ratio(row_weights, _squares(values, row, column, f, g)))
    values, f = values * scale[row], f * scale
    scale = np.sqrt(ratio(column_weights, _squares(values, column, row, g, f)))
    values, g = values * scale[column], g * scale
    trace = column_weights[scale > 0].sum()
    return _top_eigenvalue(with_values(y, values), f, g) / float(trace) if trace else 0.0


def departure_cosines(evened: Table, source: Ints, target: Ints) -> Floats:
    """Do two rows depart from the whole table in the same way? Sorted by source.

    It is the cosine of their residuals √observed − √expected (Freeman & Tukey 1950), which one
    large clump sways far less than Pearson's. Fisher's artanh then opens out the values near 1.
    """
    roots, (f, g) = with_values(evened, np.sqrt(evened.data)), _root_margins(evened)
    squares = _squares(roots.data, row_of_each_value(roots), roots.indices, f, g)
    scale, along = np.sqrt(ratio(1, squares)), roots @ g - f * (g @ g) / 2
    products = similarities_at(roots, MEASURES["cosine"], 0, source, target)
    products -= along[source] * f[target] + f[source] * along[target]
    return np.asarray(np.arctanh(0.99 * np.clip(products * scale[source] * scale[target], -1, 1)))


def _root_margins(table: Table) -> tuple[Floats, Floats]:
    """f and g, with √expected = f gᵀ."""
    columns = np.bincount(table.indices, table.data, table.shape[1])
    return np.sqrt(row_sums(table, table.data)), np.sqrt(columns / columns.sum())


def _squares(values: Floats, row: Ints, column: Ints, f: Floats, g: Floats) -> Floats:
    """The sum of squares in each row of `values` − f gᵀ; 0 if it is only rounding."""
    whole = f**2 * (g @ g)
    squares = whole + np.bincount(row, values * (values - 2 * f[row] * g[column]), len(f))
    return np.where(squares > 1e-13 * whole, squares, 0)


def _top_eigenvalue(table: Table, f: Floats, g: Floats) -> float:
    """Of ZᵀZ, for Z = `table` − f gᵀ."""
    if min(table.shape) <= MOST_EXACT:
        z = table.toarray() - np.outer(f, g)
        return float(np.linalg.eigvalsh(z.T @ z if len(g) <= len(f) else z @ z.T)[-1])
    turned = table.T

    def times(vector: Any) -> Any:
        between = table @ vector - f * (g @ vector)
        return turned @ between - g * (f @ between)

    gram = scipy.sparse.linalg.LinearOperator(shape=(len(g), len(g)), matvec=times, dtype=float)
    start = np.cos(np.arange(len(g)))
    return float(scipy.sparse.linalg.eigsh(gram, 1, v0=start, tol=1e-4)[0][0])
