"""Merging rows into groups, such as levels into trenches."""

from dataclasses import replace

import numpy as np

from ..core.arrays import Flags, Ints, Texts
from ..core.tables import as_table
from .dataset import Attribute, Axis, Samples


def agreed_members(values: Ints | Texts, known: Flags, groups: Ints, count: int) -> Ints | None:
    """A member of each group that has its value, or None if some group's known values differ."""
    member = np.zeros(count, np.intp)
    member[groups] = np.arange(len(groups))
    if not known.all():
        member[groups[known]] = np.flatnonzero(known)
    return member if ((values[member][groups] == values) | ~known).all() else None


def _group_attribute(attribute: Attribute, groups: Ints, count: int) -> Attribute | None:
    """What a group's members agree on. A group lies at the centre of its members."""
    members = agreed_members(attribute.texts, attribute.texts != "", groups, count)
    if members is not None:
        return attribute.take(members)
    if not attribute.coordinate or attribute.numbers is None or np.isnan(attribute.numbers).any():
        return None
    centres = np.bincount(groups, attribute.numbers) / np.bincount(groups)
    return replace(
        attribute, texts=np.array([f"{c:.10g}" for c in centres], object), numbers=centres
    )


def add_up(samples: Samples, groups: Ints, labels: Texts) -> Samples:
    """One row for each group, the sum of its members. A sum over a missing value is missing."""
    count, members = len(labels), np.arange(len(groups))
    summing = as_table((np.ones(len(groups)), (groups, members)), (count, len(groups)))
    shared = (_group_attribute(each, groups, count) for each in samples.rows.attributes)
    rows = Axis(labels, tuple(attribute for attribute in shared if attribute))
    values, gaps = as_table(summing @ samples.values), samples.gaps
    if gaps:
        cells = gaps.cells.tocoo()
        key = groups[cells.row].astype(np.int64) * values.shape[1] + cells.col
        one = np.unique(key, return_index=True)[1]
        merged = as_table((cells.data[one], (groups[cells.row[one]], cells.col[one])), values.shape)
        gaps = replace(gaps, cells=merged)
    blank = None
    if samples.blank is not None:
        blank = (summing @ ~samples.blank) == 0
        if gaps:
            blank[gaps.cells.nonzero()] = False
    return replace(samples, rows=rows, values=values, gaps=gaps, blank=blank)
