"""Which of a sheet's columns say where the sites are."""

from collections.abc import Sequence

import numpy as np

from ...core.places import Candidate, Place, places_among, sampled_rows
from .cells import Cell, read_cells
from .column import Column
from .grid import as_texts

__all__ = ["Place", "find_places"]


def find_places(columns: Sequence[Column]) -> list[Place]:
    """No column is in two places. One that is not `certain` could be ordinary measurements."""
    return places_among([_candidate(column) for column in columns])


def _candidate(column: Column) -> Candidate:
    used, cells = np.unique(column.codes[sampled_rows(len(column.codes))], return_inverse=True)
    texts = as_texts(column.raw[used])
    kinds, values = read_cells(texts, column.decimal)
    numbers = kinds == Cell.NUMBER
    if numbers.sum() > np.sum(kinds >= Cell.DOUBTFUL):
        return Candidate(column.name, np.where(numbers, values, np.nan)[cells])
    return Candidate(column.name, None, [text.strip() for text in texts[cells].tolist()])
