"""How a column of numbers behaves, judged on a sample of its rows."""

from dataclasses import dataclass

import numpy as np

from ...core.arrays import Flags, Floats


@dataclass(frozen=True, eq=False)
class Profile:
    values: Floats  # of the sampled rows; NaN where a cell has no number
    blank: float  # the share of the cells that are blank
    zero: float  # ... and that are 0
    fractional: float  # the share of the other numbers that have decimals
    finer: float  # ... and that are not halves either
    least: float  # of the numbers other than 0
    most: float
    distinct: int
    known: int  # how many cells hold a number
    ordered: bool  # whether they only rise, or only fall

    @classmethod
    def of(cls, values: Floats, blank: Flags) -> "Profile":
        numbers = values[~np.isnan(values)]
        others, steps = numbers[numbers != 0], np.diff(numbers)
        return cls(
            values,
            np.count_nonzero(blank) / max(len(values), 1),
            (len(numbers) - len(others)) / max(len(values), 1),
            np.count_nonzero(others % 1) / max(len(others), 1),
            np.count_nonzero(others % 0.5) / max(len(others), 1),
            float(others.min()) if len(others) else 0.0,
            float(others.max()) if len(others) else 0.0,
            len(np.unique(numbers)),
            len(numbers),
            bool((steps >= 0).all() or (steps <= 0).all()),
        )

    @property
    def absent(self) -> float:
        return self.blank + self.zero

    @property
    def whole(self) -> bool:
        """A few fractions do not matter: a doubtful find is often shared between two types."""
        return self.fractional <= 0.2 or (not self.finer and self.zero > 0)

    @property
    def like_counts(self) -> bool:
        """Counts go down to 0 or 1. Measurements in whole units, and with gaps, do not."""
        if not self.whole or self.least < 0:
            return False
        if self.zero >= 0.05 or (self.absent and self.least <= 3 + 20 / max(self.known, 1)):
            return True
        return self.spread >= (15 if np.mean(self.values <= 5) >= 0.05 else 30)

    @property
    def spread(self) -> float:
        return self.most / self.least if self.least > 0 else 1.0

    @property
    def like_codes(self) -> bool:
        """A few whole numbers, used again and again."""
        few = self.distinct <= 12 and self.known >= 3 * self.distinct
        return not self.fractional and few and self.known >= 8

    @property
    def like_years(self) -> bool:
        years = not self.fractional and self.least >= 1700 and self.most <= 2100
        return years and not self.zero and self.known >= 3

    @property
    def is_numbering(self) -> bool:
        """Such as 1, 2, 3, or 31, 30, 29, with a few left out."""
        if self.fractional or self.distinct < max(self.known, 3) or not self.ordered:
            return False
        steps = np.abs(np.diff(self.values[~np.isnan(self.values)]))
        return self.known >= 8 or bool((steps == 1).all())
