"""Proposing the column, or the columns, that label a table's rows."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from ...core.arrays import Flags
from . import vocabulary as known
from .cells import Cell
from .column import Column
from .headers import UNITS, names_a_description, names_an_id, says_only, subject
from .parsed_sheet import ParsedSheet

# With fewer distinct values than this share of the rows, a column names groups, not samples.
NEARLY_DISTINCT = 0.6
LONGEST_LABEL = 60


def label_columns(frame: ParsedSheet, free: Sequence[Column]) -> list[Column]:
    """The first that tells the rows apart, or else those that come nearest to it together."""
    rows = _rows_with_numbers(frame)
    able = [column for column in free if _can_label(column, frame)]

    def distinct(columns: Sequence[Column]) -> float:
        if math.prod(len(column.raw) for column in columns) < 0.3 * len(frame) < rows.sum():
            return 0
        key, filled = np.zeros(len(frame), np.int64), rows
        for column in columns:
            key, filled = key * len(column.raw) + column.codes, filled & column.filled
        return len(pd.unique(key[filled])) / int(rows.sum())

    def is_named(column: Column) -> bool:
        return names_an_id(column.header) or says_only(subject(column.header), UNITS)

    # Text far to the right is a remark, unless its header says otherwise.
    singles = [c for c in able if c in frame.columns[:5] or is_named(c)]
    first = [column for column in able if column is frame.columns[0]]
    for column in *first, *filter(is_named, singles), *singles:
        if distinct([column]) == 1:
            return [column]
    leading = [c for c in frame.columns[:4] if c in free and _can_be_part(c) and len(c.raw) > 1]
    groups = [[*parts] for size in (2, 3) for parts in combinations(leading, size)]
    options = [[column] for column in singles] + groups
    # A further column must earn its place, or two rows that do share a label would be hidden.
    best = max(options, key=lambda o: distinct(o) - 0.02 * len(o) - 0.002 * o[-1].place, default=[])
    if best and distinct(best) >= NEARLY_DISTINCT:
        return best
    last = [c for c in able[-1:] if not c.numeric and distinct([c]) == 1]
    return first if _few(first, rows) else last


def _few(first: list[Column], rows: Flags) -> bool:
    """In a very short table, one repeat or one blank is a large share."""
    return bool(first) and rows.sum() - len(set(first[0].examples)) <= 1


def _rows_with_numbers(frame: ParsedSheet) -> Flags:
    """Headings and remarks among the rows need no label, and nor does a total at the foot."""
    rows = np.zeros(len(frame), bool)
    for column in [c for c in frame.columns[1:] if c.numeric or c.marked][:50]:
        rows |= column.filled
    rows = rows if rows.any() else ~rows
    if len(frame) > 2 and not frame.columns[0].filled[-1]:
        rows[-1] = rows.sum() == 1
    return rows


def _can_be_part(column: Column) -> bool:
    """Such as trench and level, or site and period."""
    if column.marked or column.filled.mean() < 0.95:
        return False
    return (
        not column.numeric
        or names_a_description(column.header)
        or (
            says_only(column.header, known.SURROUNDINGS)
            and column.place == 1
            and column.profile.like_codes
        )
    )


def _can_label(column: Column, frame: ParsedSheet) -> bool:
    is_first, header = column is frame.columns[0], column.header
    if column.filled.mean() < 0.5:
        return False
    if is_first and (names_a_description(header) or (not column.named and frame.header_row)):
        return True
    if not column.numeric:
        lengths = [len(text) for text in column.examples]
        return not column.marked and (is_first or sum(lengths) < LONGEST_LABEL * len(lengths))
    own = column.profile
    if names_an_id(header) or column.zero_padded:
        return not (own.zero > 0.2 or says_only(header, known.BARE_COUNTS)) or own.is_numbering
    if not is_first:
        return says_only(header, UNITS) and not own.absent
    if column.tally[Cell.TEXT] > 0.1 * own.known:
        return True
    if own.fractional or own.distinct < own.known or own.blank > 0.1:
        return False
    if own.is_numbering:
        return True
    # Distinct whole numbers are ids unless the other columns look the same.
    others = [c.profile for c in frame.columns[1:20] if c.numeric]
    alike = sum(each.whole and 2 * each.distinct > each.known for each in others)
    return (own.ordered and own.known > 4) or (own.known >= 8 and 2 * alike < len(others))
