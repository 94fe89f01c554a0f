"""Merging rows into groups, such as levels into trenches."""

from dataclasses import replace

import numpy as np

from ..core.arrays import Ints, Texts
from ..core.tables import as_table
from .dataset import Attribute, Axis, Samples


def first_members(groups: Ints, count: int) -> Ints:
    first = np.zeros(count, np.intp)
    first[groups[::-1]] = np.arange(len(groups))[::-1]
    return first


def shared_attribute(attribute: Attribute, groups: Ints, count: int) -> Attribute | None:
    """The attribute of each group, if no group's members disagree on it. Blanks agree with all."""
    known = np.flatnonzero(attribute.texts != "")
    witness = first_members(groups, count)
    witness[groups[known]] = known
    agreed = (attribute.texts[witness][groups[known]] == attribute.texts[known]).all()
    return attribute.take(witness) if agreed else None


def add_up(samples: Samples, groups: Ints, labels: Texts) -> Samples:
    """One row for each group, the sum of its members. A sum over a missing value is missing."""
    count, members = len(labels), np.arange(len(groups))
    summing = as_table((np.ones(len(groups)), (groups, members)), (count, len(groups)))
    shared = (shared_attribute(each, groups, count) for each in samples.rows.attributes)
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
