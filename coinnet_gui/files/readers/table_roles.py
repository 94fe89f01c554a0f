"""Proposing which columns of a table are its id, its features and its attributes."""

from collections.abc import Sequence

import numpy as np

from .cells import Cell
from .column import Column
from .frame import Frame
from .headers import (
    COUNTABLE,
    DATES,
    DIMENSIONS,
    UNITS,
    VARIABLES,
    coordinate_roles,
    names_a_code,
    names_a_unit,
)
from .plan import Roles
from .totals import find_totals, is_named_total

# Rows looked at to see whether a column adds up the others.
CHECKED_ROWS = 200


def propose_table_roles(frame: Frame, fixed: Roles) -> Roles:
    roles = coordinate_roles(frame.columns) | dict(fixed)
    free = [column for column in frame.columns if column.name not in roles]
    if "id" not in fixed.values():
        roles |= {label.name: "id" for label in _find_ids(frame, free)}
        free = [column for column in free if column.name not in roles]

    numeric = [column for column in free if column.filled.any() and column.numeric]
    # A column of pits beside one of graves counts them; one alone numbers them.
    countable = [c for c in numeric if len(c.words) == 1 and c.words[0] in COUNTABLE]
    amounts = [c for c in numeric if not names_a_code(c) or (len(countable) > 1 and c in countable)]
    cells = max(len(amounts) * len(frame), 1)
    many_blanks = sum(int((~column.filled).sum()) for column in amounts) >= 0.1 * cells
    many_zeros = sum(np.count_nonzero(column.numbers) for column in amounts) <= 0.9 * cells
    marks = [column for column in free if column.marked and not column.numeric]
    for column in free:
        if not column.filled.any():
            # Where blanks stand for zeros, this is a type that was never found.
            roles[column.name] = "feature" if many_blanks or len(marks) > len(amounts) else "ignore"
        elif column in marks:
            # A yes or no beside measurements describes the sample.
            as_found = len(marks) >= len(amounts) or (many_zeros and not column.filled.all())
            roles[column.name] = "feature" if as_found else "attribute"
        elif column in amounts and not column.zero_padded:
            roles[column.name] = "feature"
        else:
            roles[column.name] = "attribute"

    features = [column for column in free if roles[column.name] == "feature"]
    roles |= dict.fromkeys(_beside_counts(features), "attribute")
    if many_zeros:
        roles |= _grid_references(features)
    features = [column for column in features if roles[column.name] == "feature"]
    return roles | dict.fromkeys(total_columns(features), "attribute")


def has_types_in_rows(frame: Frame) -> bool:
    """The corner says "type" or "element" over distinct names, and no header names a measure."""
    first, *rest = frame.columns
    if len(first.words) > 2 or not VARIABLES & set(first.words[-1:]) or len(rest) < 2:
        return False
    if len(first.raw) < len(frame) or first.numeric:
        return False
    samples = [column for column in rest if column.numeric or column.marked]
    numbered = sum(any(w.isdigit() or w in UNITS for w in c.words) for c in samples)
    # Types in rows may just as well be the samples, with their lengths and weights across.
    sparse = any(np.count_nonzero(column.numbers) < len(frame) for column in samples)
    return len(samples) > 1 and (sparse or 2 * numbered > len(samples))


def _find_ids(frame: Frame, free: Sequence[Column]) -> list[Column]:
    """The first column, unless it is clearly data or something else tells its repeats apart."""
    first = [column for column in frame.columns[:1] if column in free and _can_label(column, frame)]
    if first and len(first[0].raw) == len(frame) and first[0].filled.all():
        return first
    named = (c for c in free if names_a_unit(c) or not (c.numeric or first))
    if distinct := [c for c in named if len(c.raw) == len(frame) and c.filled.all()]:
        return distinct[:1]
    # Such as trench and level, or site and period.
    two = [c for c in frame.columns[:2] if c in free and (names_a_unit(c) or DATES & set(c.words))]
    if first and len(two) == 2 and all(column.filled.all() for column in two):
        pairs = two[0].codes.astype(np.int64) * len(two[1].raw) + two[1].codes
        return two if len(np.unique(pairs)) == len(frame) else first
    return first


def _beside_counts(features: Sequence[Column]) -> list[str]:
    """In a table of counts: depths and the like, and the same finds again as weights or shares."""

    def is_extra(column: Column) -> bool:
        words = set(column.words)
        return "%" in column.name or bool(words & DIMENSIONS or words & {"g", "kg", "wt", "weight"})

    extras = [column for column in features if is_extra(column)]
    rest = [column for column in features if column not in extras]
    if not extras or len(rest) < 2 or any((column.numbers % 1).any() for column in rest):
        return []
    if any({"length", "width", "diameter"} & set(column.words) for column in rest):
        return []
    counted = any(np.count_nonzero(c.numbers) < len(c.codes) or "n" in c.words for c in rest)
    return [column.name for column in extras] if counted else []


def _can_label(column: Column, frame: Frame) -> bool:
    if names_a_unit(column) or (not column.named and frame.header_row) or column.zero_padded:
        return True
    if not column.numeric:
        return not column.marked and 2 * len(column.raw) > len(frame)
    numbers = column.numbers
    if (numbers % 1).any() or len(column.raw) < len(frame):
        return False
    if (np.diff(numbers) == 1).all():
        return True
    # Distinct whole numbers are ids unless the other columns look the same.
    alike = [c for c in frame.columns[1:20] if c.numeric and 2 * len(c.raw) > len(frame)]
    ordered = len(numbers) > 4 and (np.diff(numbers) > 0).all()
    whole_alike = sum(not (c.numbers % 1).any() for c in alike)
    return bool(ordered or (len(numbers) >= 8 and 2 * whole_alike < len(frame.columns[1:20])))


def _grid_references(features: Sequence[Column]) -> dict[str, str]:
    """Among counts, columns that are always huge and hardly vary are map coordinates."""
    huge = [
        column
        for column in features
        if len(column.numbers) > 3
        and column.numbers.min() >= 1e5
        and column.numbers.max() < 9 * column.numbers.min()
    ]
    if len(huge) > 2 or len(features) - len(huge) < 2:
        return {}
    return {column.name: axis for column, axis in zip(huge, "xy", strict=False)}


def total_columns(features: Sequence[Column]) -> list[str]:
    if len(features) < 3:
        return [column.name for column in features if is_named_total(column.name)]
    rows = slice(CHECKED_ROWS)
    values = np.array([np.where(c.kinds[rows] == Cell.NUMBER, c.values[rows], 0) for c in features])
    totals = find_totals(values, [column.name if column.named else "" for column in features])
    return [column.name for column, total in zip(features, totals, strict=True) if total]
