"""Sharing finds between slices of time, by their dates (Roberts et al. 2012)."""

from dataclasses import dataclass

import numpy as np
import scipy

from .arrays import Floats, Table
from .tables import row_of_each_value

POPULARITIES = {"uniform": "Even", "normal": "Rising and falling"}
# A normal popularity is cut off at so many deviations from its middle.
DEVIATIONS = 2


@dataclass(frozen=True, eq=False)
class CellDates:
    """For each filled cell. Ranges have a row of starts and a row of ends, and NaN if unknown."""

    overlap: Floats  # of the context's range with the type's; it ends before it starts if none
    popular: Floats | None  # the type's range, if its popularity is normal

    @classmethod
    def of(
        cls, table: Table, contexts: Floats | None, types: Floats | None, popularity: str
    ) -> "CellDates":
        sides = (contexts, row_of_each_value(table)), (types, table.indices)
        ranges = np.array([dates[:, at] for dates, at in sides if dates is not None])
        start, end = ranges[:, 0].max(axis=0), ranges[:, 1].min(axis=0)
        # Two spans that only touch have no time in common. A single year does.
        touching = (start == end) & (ranges[:, 0] < ranges[:, 1]).all(axis=0)
        overlap = np.array([start, np.where(touching, -np.inf, end)])
        return cls(overlap, ranges[-1] if types is not None and popularity == "normal" else None)

    def share(self, start: float, end: float, is_last: bool) -> Floats:
        """Of each cell, in one slice. A year on an edge is in the later slice, if there is one."""
        low, high = self.overlap
        in_year = (low == high) & (start <= low) & ((low < end) | (is_last & (low == end)))
        result, spans = in_year.astype(float), np.flatnonzero(low < high)
        years = np.array([low[spans], high[spans]])
        years = np.concatenate([years, np.clip([[start], [end]], *years)])
        if self.popular is not None:
            first, last = self.popular[:, spans]
            years = scipy.special.ndtr(DEVIATIONS * (2 * (years - first) / (last - first) - 1))
        result[spans] = (years[3] - years[2]) / (years[1] - years[0])
        return np.asarray(result)
