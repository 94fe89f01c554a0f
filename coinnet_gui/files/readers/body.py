"""A table's columns of numbers: what most of them are like, and where each one stands."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...core.arrays import Floats
from . import vocabulary as known
from .column import Column
from .headers import analytes, gist, names_a_description, names_a_size, names_no_type, words
from .parsed_sheet import ParsedSheet


def share(flags: Iterable[bool]) -> float:
    found = [*flags]
    return sum(found) / max(len(found), 1)


@dataclass(frozen=True, eq=False)
class Body:
    frame: ParsedSheet
    columns: list[Column]
    summed: frozenset[str] = frozenset()  # those that add up to a total, or to 100

    @cached_property
    def analytes(self) -> set[str]:
        return analytes([column.header for column in self.columns if not column.marked])

    @cached_property
    def _telling(self) -> list[Column]:
        """Less those that hold only zeros, and those that are plainly descriptions."""
        held = [c for c in self.columns if c.profile.most or c.profile.least]
        return [c for c in held if c.profile.absent or not names_a_description(c.header)] or held

    @cached_property
    def _counted(self) -> set[Column]:
        return {
            column
            for column in self._telling
            if column.profile.like_counts or (column.name in self.summed and column.profile.whole)
            if column.name not in self.analytes
            if column.profile.absent >= 0.2 or not names_no_type(column.header)
        }

    @cached_property
    def _weighed(self) -> set[Column]:
        """Weights or shares of finds: they have decimals, and are often absent."""
        return {
            column
            for column in self._telling
            if column.profile.zero >= 0.15 or column.name in self.summed
            if not column.profile.whole and column.profile.least > 0
            if column.name not in self.analytes
        }

    @cached_property
    def of_finds(self) -> bool:
        """Or else of measurements."""
        found = self._counted | self._weighed
        others = [column for column in self._telling if column not in found]
        measured = [c for c in others if not c.profile.whole or c.profile.least < 0]
        sizes = sum(names_a_size(column.header) for column in others)
        # Measured objects also have traits, each a yes or a no.
        if sum(c.profile.most > 1 for c in found) < max(sizes, len(measured) - 2) > 1:
            return len(found) > 3 * max(sizes, len(measured))
        unexplained = not all(names_no_type(column.header) for column in measured)
        return len(found) >= max(0.45 * len(self._telling), 3 if unexplained else 1)

    @cached_property
    def whole(self) -> bool:
        """Whether the types or variables are whole numbers."""
        if self.of_finds:
            weighed = sum(not names_no_type(column.header) for column in self._weighed)
            return len(self._counted) >= max(4 * weighed, 3 if self._weighed else 1)
        return share(column.profile.whole for column in self._telling) >= 0.6

    @cached_property
    def typical(self) -> set[Column]:
        if self.of_finds:
            return self._counted | (set() if self.whole else self._weighed)
        return {
            c
            for c in self._telling
            if c.name in self.analytes
            or names_a_size(c.header)
            or not (c.profile.like_codes or c.marked or names_a_description(c.header))
        }

    # The shares of the columns that are so.

    @cached_property
    def fractional(self) -> float:
        return share(not c.profile.whole for c in self._telling if not names_no_type(c.header))

    @cached_property
    def never_absent(self) -> float:
        return share(not column.profile.absent for column in self._telling)

    @cached_property
    def binary(self) -> float:
        return share(column.profile.most == 1 for column in self.typical)

    @cached_property
    def blank_for_zero(self) -> float:
        return share(column.profile.blank > column.profile.zero for column in self.typical)

    @cached_property
    def marked(self) -> float:
        return share(column.marked for column in self.typical)

    @cached_property
    def named_sizes(self) -> float:
        return share(names_a_size(column.header) for column in self.typical)

    @cached_property
    def sums(self) -> Floats:
        """Of the typical columns, in each sampled row."""
        sums = np.zeros(len(self.columns[0].profile.values))
        for column in filter(self.typical.__contains__, self.columns):
            sums += np.nan_to_num(column.profile.values)
        return sums

    @cached_property
    def has_subtotals(self) -> bool:
        """Whether the few parts of a total hold about as much as all the other columns."""
        own = sum(np.nansum(c.profile.values) for c in self.columns if c.name in self.summed)
        return self.of_finds and bool(abs(2 * own - self.sums.sum()) < 0.2 * own)

    def holds_codes(self, column: Column) -> bool:
        """Numbers above 1, among presences."""
        own = column.profile
        small = own.most <= 12 or own.absent < 0.5
        return self.binary >= 0.8 and small and bool(np.mean(own.values > 1) > 0.1)

    @cached_property
    def around(self) -> dict[Column, tuple[int, int]]:
        """For each column, how many typical ones stand before and after it in its block."""
        found, block, own = {}, list[Column](), set(self.columns)
        for column in (*self.frame.columns, None):
            if column and (column.numeric or column.marked):
                block.append(column)
                if not (column in own and self._ends_a_block(column)):
                    continue
            before, total = 0, sum(each in self.typical for each in block)
            for each in block:
                found[each] = before, total - before - (each in self.typical)
                before += each in self.typical
            block = []
        return found

    def _ends_a_block(self, column: Column) -> bool:
        """As text does, so does a measurement among counts, or a code among presences."""
        measured = not column.profile.whole and column.profile.absent < 0.3
        return self.of_finds and self.whole and (measured or self.holds_codes(column))

    @cached_property
    def _largest_block(self) -> int:
        return max(map(sum, self.around.values()), default=0)

    @property
    def is_scattered(self) -> bool:
        """Types stand together. Numbers between columns of text describe single objects."""
        return 2 * (self._largest_block + 1) <= len(self.typical) >= 4

    def is_apart(self, column: Column) -> bool:
        """Whether it stands in a much smaller block than the main one."""
        return 3 * (sum(self.around[column]) + 1) <= self._largest_block >= 5

    def is_inside(self, column: Column) -> bool:
        return min(self.around[column]) > 0 and not self.is_apart(column)

    @cached_property
    def _stem_counts(self) -> Counter[str]:
        return Counter(stem for column in self.columns for stem in _stems(column.header))

    @cached_property
    def _end_counts(self) -> Counter[str]:
        return Counter(word for column in self.columns for word in _ends(column.header))

    def shares_the_common_word(self, column: Column) -> bool:
        """As "Samian no" does, if most headers start or end alike."""
        least = max(2, 0.6 * len(self.columns))
        return any(self._end_counts[word] >= least for word in _ends(column.header))

    def in_series(self, column: Column) -> bool:
        """Such as "Form G" among other forms, or "44g" among other codes."""
        least = 3 if len(self.columns) < 30 else 4
        return any(self._stem_counts[stem] >= least for stem in _stems(column.header))


def _ends(header: str) -> set[str]:
    found = words(header)
    return {found[0], found[-1]} if len(found) > 1 else set()


def _stems(header: str) -> set[str]:
    """What a header may share with others of a series."""
    found = words(header)
    if not found or found[0].isdigit():
        return {"0"} if found else set()
    if len(found) == 1:
        return {"a"} if len(found[0]) == 1 else set()
    return {w for w in gist(header) if w not in known.NUMBERING and len(w) > 1} or {found[0]}
