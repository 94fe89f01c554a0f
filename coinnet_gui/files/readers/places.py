"""Which of a sheet's columns say where the sites are."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from ...core.arrays import Ints
from ...core.places import Candidate, Place, places_among, sampled_rows
from ...core.positions import holds_position
from .cells import Cell, read_cells
from .column import Column

__all__ = ["Place", "find_places"]
FEW, MOST_SPARSE = 3, 50


def find_places(columns: Sequence[Column]) -> list[Place]:
    """No column is in two places. One that is not `certain` could be ordinary measurements."""
    rows = _telling_rows(columns) if columns else np.empty(0, np.intp)
    candidates = (_candidate(column, rows) for column in columns)
    places = places_among([each for each in candidates if not _is_mostly_words(each)])
    # Among counts of types called D, E, H and N, no two are an easting and a northing.
    letters = {c.name for c in columns if len(c.name) == 1 and c.profile.like_counts}
    return [place for place in places if len(letters) < 4 or not place.roles.keys() <= letters]


def _is_mostly_words(column: Candidate) -> bool:
    """Labels or remarks stay so if a few hold a position. Exports find those by themselves."""
    texts = set(column.texts) - {""}
    words = sum(not (any(map(str.isdigit, text)) or holds_position(text)) for text in texts)
    return bool(texts) and 2 * words >= len(texts) and not column.heading.names_place


def _telling_rows(columns: Sequence[Column]) -> Ints:
    """A sample, with some filled cells of each column that it would find all but empty."""
    rows = sampled_rows(len(columns[0].codes))
    sparse = (c for c in columns if len(c.raw) > FEW >= len(np.unique(c.codes[rows])))
    more = [np.flatnonzero(c.filled)[: 4 * FEW] for c in islice(sparse, MOST_SPARSE)]
    return np.unique(np.concatenate([rows, *more]))


def _candidate(column: Column, rows: Ints) -> Candidate:
    used, cells = np.unique(column.codes[rows], return_inverse=True)
    texts = column.raw[used]
    kinds, values = read_cells(texts, column.decimal)
    numbers = kinds == Cell.NUMBER
    if numbers.sum() > np.sum(kinds >= Cell.DOUBTFUL):
        return Candidate(column.name, np.where(numbers, values, np.nan)[cells])
    return Candidate(column.name, None, [text.strip() for text in texts[cells].tolist()])
