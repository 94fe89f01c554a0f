"""Categorical features, each as one 0/1 column for every category (Costa's hybrid data)."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import scipy

from ...core.tables import as_table
from ...data.dataset import Axis, Gaps, Samples
from .column import Column
from .parsed_sheet import distinct_labels
from .spellings import labelled

_UNKNOWN = ("", "?")


def with_categories(samples: Samples, columns: Sequence[Column], notes: list[str]) -> Samples:
    """A blank or `?` is a missing value in all of its feature's columns."""
    count, numeric = samples.values.shape
    values, names = [samples.values], samples.columns.labels.tolist()
    gaps = samples.gaps or Gaps(as_table((count, numeric)), np.empty(0, object), np.empty(0))
    gap_cells = [gaps.cells]
    for column in columns:
        found = labelled(column.codes, column.distinct, keep_spellings=False)
        known = np.flatnonzero([label not in _UNKNOWN for label in found.labels])
        shape = count, len(found.labels)
        values.append(as_table((np.ones(count), (np.arange(count), found.codes)), shape)[:, known])
        names += [f"{column.name}: {label}" for label in found.labels[known]]
        # A gap's text is at these places, counted from 1, at the end of `texts`.
        places = [_UNKNOWN.index(label) + 1 if label in _UNKNOWN else 0 for label in found.labels]
        marks = np.where(places, np.add(places, len(gaps.texts)), 0)[found.codes]
        gap_cells.append(as_table(marks[:, None]) @ as_table(np.ones((1, len(known)))))
        if found.note:
            notes.append(found.note)
    cells = as_table(scipy.sparse.hstack(gap_cells))
    texts, limits = (
        np.append(gaps.texts, np.array(_UNKNOWN, object)),
        np.append(gaps.limits, [np.nan] * 2),
    )
    added = (0, 0), (0, len(names) - numeric)
    return replace(
        samples,
        columns=Axis(np.array(distinct_labels(names)[0], object)),
        values=as_table(scipy.sparse.hstack(values)),
        gaps=Gaps(cells, texts, limits) if cells.nnz else None,
        blank=None if samples.blank is None else np.pad(samples.blank, added),
        categorical=np.arange(len(names)) >= numeric,
    )
