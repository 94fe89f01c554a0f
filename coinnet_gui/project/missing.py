"""Missing values. Nothing is filled or dropped unasked."""

from dataclasses import replace

import numpy as np

from ..core.arrays import Floats, Ints, Texts
from ..core.errors import InputError, Question
from ..core.tables import as_dense, as_table
from ..core.words import cell_words, counted, listed, quoted
from .dataset import Samples
from .settings import MISSING


def missing_cells(samples: Samples, blank_is_zero: bool) -> tuple[Ints, Ints, Texts, Floats]:
    """Each missing cell's row, column, text and detection limit."""
    rows: Ints = np.empty(0, np.intp)
    limits: Floats = np.empty(0)
    columns, texts = rows, np.empty(0, object)
    if samples.gaps:
        cells = samples.gaps.cells.tocoo()
        rows, columns, which = cells.row, cells.col, cells.data.astype(np.intp) - 1
        texts, limits = samples.gaps.texts[which], samples.gaps.limits[which]
    if samples.blank is not None and not blank_is_zero:
        blank_rows, blank_columns = np.nonzero(samples.blank)
        rows, columns = np.append(rows, blank_rows), np.append(columns, blank_columns)
        texts = np.append(texts, np.full(len(blank_rows), "", object))
        limits = np.append(limits, np.full(len(blank_rows), np.nan))
    return rows, columns, texts, limits


def without_missing(
    samples: Samples, blank_is_zero: bool, choice: str | None
) -> tuple[Samples, str]:
    """The table with the user's `choice` applied, and a sentence on what that did."""
    rows, columns, texts, limits = missing_cells(samples, blank_is_zero)
    samples = replace(samples, gaps=None, blank=None)
    if not len(rows):
        return samples, ""
    unlimited = np.isnan(limits)
    if choice is None or (choice == "half-limit" and unlimited.any()):
        named = np.flatnonzero(unlimited) if choice else np.arange(len(rows))
        named = named[np.argsort(rows[named], kind="stable")]
        cells = (
            f"{samples.cell_name(rows[i], columns[i])} is {cell_words(texts[i])}" for i in named
        )
        what = "missing with no detection limit" if choice else "missing"
        raise Question(
            f"{counted(len(named), 'value is', 'values are')} {what}: "
            f"{listed(cells, len(named), 3, '; ')}.",
            "missing",
            {k: v for k, v in MISSING.items() if k != "half-limit" or not unlimited.any()},
        )
    if choice in ("drop-rows", "drop-columns"):
        return _dropped(samples, rows, columns, choice == "drop-rows")

    fill: Floats = np.zeros(len(rows))
    how = "zero"
    if choice == "half-limit":
        fill, how = limits / 2, "half the detection limit"
    elif choice == "median":
        fill, how = _medians(samples, rows, columns), "the column’s median"
    patch = as_table((fill, (rows, columns)), samples.values.shape)
    note = f"Filled {counted(len(rows), 'missing value')} with {how}."
    return replace(samples, values=as_table(samples.values + patch)), note


def _dropped(samples: Samples, rows: Ints, columns: Ints, by_row: bool) -> tuple[Samples, str]:
    axis, noun = (samples.rows, "row") if by_row else (samples.columns, "column")
    dropped = np.unique(rows if by_row else columns)
    if len(dropped) == len(axis):
        raise InputError(f"Every {noun} has a missing value, so dropping them would leave nothing.")
    kept = [np.arange(len(samples.rows)), np.arange(len(samples.columns))]
    kept[not by_row] = np.delete(kept[not by_row], dropped)
    names = listed(map(quoted, axis.labels[dropped]), len(dropped))
    note = f"Left out {counted(len(dropped), noun)} with missing values: {names}."
    return samples.take(*kept), note


def _medians(samples: Samples, rows: Ints, columns: Ints) -> Floats:
    affected, place = np.unique(columns, return_inverse=True)
    values = as_dense(samples.values[:, affected])
    values[rows, place] = np.nan
    for column in affected[np.isnan(values).all(axis=0)]:
        name = quoted(samples.columns.labels[column])
        raise InputError(f"Column {name} has no values at all, so it has no median. Leave it out.")
    return np.asarray(np.nanmedian(values, axis=0)[place])
