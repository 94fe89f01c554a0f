"""Missing values. Nothing is filled or dropped unasked."""

from dataclasses import replace

import numpy as np

from ..core.arrays import Floats, Ints, Texts
from ..core.errors import InputError, Question
from ..core.tables import as_dense, as_table
from ..core.words import cell_words, counted, listed, quoted
from .dataset import Samples
from .subset import LeftOut, drop

# Older programs write these for a value that is missing.
SENTINELS = -999, -9999
MISSING = {
    "drop-rows": "Drop those rows",
    "drop-columns": "Drop those columns",
    "median": "Fill with the median",
    "zero": "Fill with zero",
    "half-limit": "Use half the limit",
}
# For a sheet whose samples are in columns.
_TURNED = {"drop-rows": "Drop those samples", "drop-columns": "Drop those types"}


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
    samples: Samples, blank_is_zero: bool, choice: str | None, left_out: list[LeftOut]
) -> tuple[Samples, str]:
    """The table with the user's `choice` applied, and a sentence on anything that was filled."""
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
        ways = _ways(samples, rows, columns, not unlimited.any())
        what = "missing with no detection limit" if choice else "missing"
        if samples.columns.sheet_rows is not None:
            ways |= {way: wording for way, wording in _TURNED.items() if way in ways}
        raise Question(
            f"{counted(len(named), 'value is', 'values are')} {what}: "
            f"{listed(cells, len(named), 3, '; ')}.",
            "missing",
            ways,
        )
    if choice in ("drop-rows", "drop-columns"):
        side, places = ("rows", rows) if choice == "drop-rows" else ("columns", columns)
        gappy = np.bincount(places, minlength=len(getattr(samples, side))) > 0
        return drop(samples, side, [("missing values", gappy)], left_out), ""

    fill: Floats = np.zeros(len(rows))
    how = "zero"
    if choice == "half-limit":
        fill, how = limits / 2, "half the detection limit"
    elif choice == "median":
        fill, how = _medians(samples, rows, columns), "the column’s median"
    # A sum of rows keeps what was known of it; the fill stands for the rest.
    patch = as_table((fill, (rows, columns)), samples.values.shape)
    note = f"Filled {counted(len(rows), 'missing value')} with {how}."
    return replace(samples, values=as_table(samples.values + patch)), note


def _ways(samples: Samples, rows: Ints, columns: Ints, limited: bool) -> dict[str, str]:
    """Those choices that would leave something to compare."""
    height, width = samples.values.shape
    possible = {
        "drop-rows": height - len(np.unique(rows)) >= 2,
        "drop-columns": len(np.unique(columns)) < width,
        "median": np.bincount(columns).max() < height,
        "half-limit": limited,
    }
    return {way: wording for way, wording in MISSING.items() if possible.get(way, True)}


def valueless(samples: Samples, blank_is_zero: bool) -> tuple[set[str], set[str]]:
    """The labels of the rows, and of the columns, in which every value is missing."""
    rows, columns = missing_cells(samples, blank_is_zero)[:2]
    height, width = samples.values.shape
    return (
        set(samples.rows.labels[np.bincount(rows, minlength=height) == width]),
        set(samples.columns.labels[np.bincount(columns, minlength=width) == height]),
    )


def _medians(samples: Samples, rows: Ints, columns: Ints) -> Floats:
    affected, place = np.unique(columns, return_inverse=True)
    values = as_dense(samples.values[:, affected])
    values[rows, place] = np.nan
    for column in affected[np.isnan(values).all(axis=0)]:
        name = quoted(samples.columns.labels[column])
        raise InputError(f"Column {name} has no values at all, so it has no median. Leave it out.")
    return np.asarray(np.nanmedian(values, axis=0)[place])
