"""How much a column of numbers looks like a type or a variable.

The score comes from its values, its neighbours and then its header. A high one makes it a type
or a variable, and a low one an attribute. Between the two, CoinNet asks.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...core.arrays import Floats
from . import vocabulary as known
from .column import Column
from .frame import Frame
from .headers import (
    DESCRIPTIONS,
    analytes,
    gist,
    mentions,
    names_a_description,
    names_a_size,
    names_an_id,
    says_only,
    share_of_taxa,
    subject,
    words,
)
from .totals import mention_totals

COMPARED, LIKELY, NOT_COMPARED = 1.0, -0.5, -2.0
ASK_YES, ASK_NO = 0.0, -1.0
_COUNTABLE = known.CONTEXTS | known.GROUPS


@dataclass(frozen=True, eq=False)
class Body:
    """A table's columns of numbers, and what most of them are like."""

    frame: Frame
    columns: list[Column]
    summed: frozenset[str] = frozenset()  # those that some column of totals adds up

    def score(self, column: Column) -> float:
        own = column.profile
        if column.zero_padded or (own.like_years and column.name not in self.analytes):
            return NOT_COMPARED
        if not column.filled.any():
            # Where blanks stand for zeros, this is a type that was never found.
            blanks = sum(each.profile.blank > 0 for each in self._typical)
            return COMPARED if self.of_finds and 2 * blanks > len(self._typical) else NOT_COMPARED
        score = self._as_type(column) if self.of_finds else self._as_variable(column)
        # A total shows which columns the table's author took for its types.
        if self.of_finds and 2 * len(self.summed) > len(self._typical):
            held = own.most or not own.known
            score = (
                COMPARED if column.name in self.summed else min(score, ASK_YES if held else score)
            )
        return score - 2.5 * (not column.named and bool(self.frame.header_row))

    # What the table is like.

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
            if column.profile.absent >= 0.2 or not self._names_no_type(column.header)
        }

    @cached_property
    def _weighed(self) -> set[Column]:
        """Weights or shares of finds: they have decimals, and are often absent."""
        sums = np.nansum([c.profile.values for c in self._telling if c.profile.absent], axis=0)
        closed = np.mean(np.abs(sums - 100) < 3) > 0.7
        return {
            column
            for column in self._telling
            if (column.profile.zero >= 0.15 or closed) and column.name not in self.analytes
            if not column.profile.whole and column.profile.least > 0
        }

    @cached_property
    def of_finds(self) -> bool:
        """Or else of measurements."""
        found = self._counted | self._weighed
        measured = [
            c
            for c in self._telling
            if c not in found and (not c.profile.whole or c.profile.least < 0)
        ]
        sizes = [c for c in self._telling if names_a_size(c.header) and c not in found]
        # Measured objects also have traits, each a yes or a no.
        if sum(c.profile.most > 1 for c in found) < max(len(sizes), len(measured) - 2) > 1:
            return len(found) > 3 * max(len(sizes), len(measured))
        unnamed = [c for c in measured if not self._names_no_type(c.header)]
        return len(found) >= max(0.45 * len(self._telling), 3 if unnamed else 1)

    @staticmethod
    def _names_no_type(header: str) -> bool:
        about = DESCRIPTIONS | known.SURROUNDINGS
        return "%" in header or names_a_size(header) or says_only(subject(header), about)

    @cached_property
    def _decimals_are_rare(self) -> bool:
        unnamed = [c for c in self._telling if not self._names_no_type(c.header)]
        return self._share([not column.profile.whole for column in unnamed]) <= 0.25

    @cached_property
    def _whole(self) -> bool:
        if self.of_finds:
            return len(self._counted) >= max(0.8 * len(self._weighed), 3 if self._weighed else 1)
        return sum(column.profile.whole for column in self._telling) >= 0.6 * len(self._telling)

    @cached_property
    def _typical(self) -> set[Column]:
        if self.of_finds:
            return self._counted | (set() if self._whole else self._weighed)
        return {
            column
            for column in self._telling
            if column.name in self.analytes
            or names_a_size(column.header)
            or not (
                column.profile.like_codes or column.marked or names_a_description(column.header)
            )
        }

    def _share(self, flags: list[bool]) -> float:
        return sum(flags) / max(len(flags), 1)

    @cached_property
    def _never_absent(self) -> float:
        return self._share([not column.profile.absent for column in self._telling])

    @cached_property
    def _binary(self) -> bool:
        return self._share([column.profile.most == 1 for column in self._typical]) >= 0.8

    @cached_property
    def _blank_for_zero(self) -> float:
        """The share of the types whose absence is a blank, not a 0."""
        return self._share([c.profile.blank > c.profile.zero for c in self._typical])

    @cached_property
    def _countables(self) -> int:
        return sum(says_only(column.header, _COUNTABLE) for column in self.columns)

    @cached_property
    def _marked(self) -> float:
        return self._share([column.marked for column in self._typical])

    @cached_property
    def _sums(self) -> Floats:
        return np.nansum(
            [np.zeros(len(self.columns[0].profile.values))]
            + [c.profile.values for c in self.columns if c in self._typical],
            axis=0,
        )

    @cached_property
    def _named_sizes(self) -> float:
        return self._share([names_a_size(column.header) for column in self._typical])

    # Where a column stands.

    @cached_property
    def _around(self) -> dict[Column, tuple[int, int]]:
        """For each column, how many typical ones stand before and after it, up to any text."""
        found, run = {}, list[Column]()
        for column in (*self.frame.columns, None):
            if column and (column.numeric or column.marked):
                run.append(column)
                if not self._is_foreign(column):
                    continue
            before, total = 0, sum(each in self._typical for each in run)
            for each in run:
                found[each] = before, total - before - (each in self._typical)
                before += each in self._typical
            run = []
        return found

    def _is_foreign(self, column: Column) -> bool:
        """Like text, a measurement among counts ends a block, and so does a code among presences."""
        if not self.of_finds or not self._whole or column in self._companions:
            return False
        own = column.profile
        return (not own.whole and own.absent < 0.3) or self._is_code_among_presences(column)

    def _is_code_among_presences(self, column: Column) -> bool:
        return self._binary and np.mean(column.profile.values > 1) > 0.1

    @cached_property
    def _companions(self) -> set[Column]:
        return {*self.frame.columns} - {*self.columns}

    @cached_property
    def _longest_run(self) -> int:
        return max(map(sum, self._around.values()), default=0)

    def _is_apart(self, column: Column) -> bool:
        """Whether text parts it from the main block."""
        return 4 * (sum(self._around[column]) + 1) <= self._longest_run >= 6

    def _is_inside(self, column: Column) -> bool:
        return min(self._around[column]) > 0 and not self._is_apart(column)

    @cached_property
    def _shared_words(self) -> Counter[str]:
        return Counter(word for column in self.columns for word in _stems(column.header))

    def _in_series(self, column: Column) -> bool:
        """Such as "Form G" among other forms, or "44g" among other codes."""
        least = 3 if len(self.columns) < 30 else 4
        return any(self._shared_words[word] >= least for word in _stems(column.header))

    # The two judgements.

    def _as_type(self, column: Column) -> float:
        own, header = column.profile, column.header
        if own.least < 0:
            return NOT_COMPARED
        inside = self._is_inside(column)
        score = self._like_the_types(column) + 1.5 * inside - 2.5 * self._is_apart(column)
        if (series := self._in_series(column)) or share_of_taxa([header]):
            score += 2 if own.whole or not self._whole else 0.5
        # The header counts for little against a column that behaves like the types around it.
        often_absent = own.absent >= 0.2
        # Pits and kilns can be counted. Then they are sometimes absent, or come with others.
        if says_only(header, _COUNTABLE) and (often_absent or self._countables > 2):
            return score - 0.5 * (self._countables <= 2)
        measures = known.SURROUNDINGS | known.SIZES | known.AMOUNTS
        if (
            names_an_id(header)
            or says_only(header, DESCRIPTIONS | measures | known.COUNTS | known.BARE_COUNTS)
            or (mention_totals([header])[0] and (not series or self._exceeds_all(column)))
        ):
            return score - (2.5 if often_absent else 3 if inside else 4.5)
        hinted = self._names_no_type(header) and ("%" not in header or self._whole)
        if hinted and self._whole and not own.whole:
            return NOT_COMPARED
        if hinted and not often_absent and (not inside or not own.absent):
            return score - 2.5
        # Whole numbers are left out unasked only if their header, too, speaks against them.
        plain = own.whole and not own.is_numbering and not self._is_end_of_range(column)
        return max(score, ASK_NO) if plain else score

    def _exceeds_all(self, column: Column) -> bool:
        return not any((each.profile.values > column.profile.values).any() for each in self.columns)

    def _like_the_types(self, column: Column) -> float:
        own, rows = column.profile, len(column.profile.values)
        if not own.known:
            return 2  # its cells are meant as amounts, and will be asked about
        if self._whole and not own.whole:
            return -4 if own.absent < 0.3 and self._decimals_are_rare else -1.25
        if self._is_code_among_presences(column):
            return 0.5 if own.absent else -2.5
        if own.absent:
            # Years and sizes have gaps too, but do not go down to 1.
            like = column in self._typical or own.zero
            other_way = abs((own.blank > own.zero) - self._blank_for_zero) > 0.85
            other_way |= self._marked > 0.85 and not column.marked
            return (2 if like else 0.5) - 1.25 * (other_way and own.most > 0)
        if self._binary and own.most == 1:
            return 1
        # It is never absent. So is the commonest type, which rises and falls with the others.
        rest = self._sums - np.nan_to_num(own.values) * (column in self._typical)
        dominant = np.nansum(own.values) > rest.sum()
        if self._is_end_of_range(column):
            return -2.5
        if own.is_numbering and rows >= 8:
            return -2.5
        if self._never_absent > 0.4 or rows < 5:
            return 1.5 - 1.5 * (own.spread < 3 and own.least > 20 and dominant)
        if own.spread < 3 and (own.like_codes or own.least > 20):
            return ASK_NO
        tracks = _correlation(own.values, rest) > 0.3 or (own.least <= 5 <= own.most and rows < 20)
        return (
            ASK_YES
            if dominant and rows >= 8
            else 1
            if tracks
            else ASK_NO
            if own.like_codes
            else 0.25
        )

    def _is_end_of_range(self, column: Column) -> bool:
        """Two dates, or two depths: never small, close together, and always in the same order."""
        if column.profile.absent or column.profile.least <= 20 or self._never_absent > 0.6:
            return False
        place, own = self.columns.index(column), column.profile.values
        for other in self.columns[max(place - 1, 0) : place + 2]:
            steps = other.profile.values - own
            if other is not column and max(np.mean(steps >= 0), np.mean(steps <= 0)) > 0.97:
                close = np.median(np.abs(steps)) < 0.3 * np.median(own)
                if close and _correlation(own, other.profile.values) > 0.8:
                    return True
        return False

    def _as_variable(self, column: Column) -> float:
        own, header = column.profile, column.header
        if column.name in self.analytes:
            return COMPARED
        if column.marked or names_an_id(header) or (own.distinct == 1 and own.known > 2):
            return NOT_COMPARED  # a yes or no beside measurements describes the sample
        series, inside = self._in_series(column), self._is_inside(column)
        is_area = says_only(header, known.SURROUNDINGS) and not own.like_codes
        if not series and not is_area and names_a_description(header):
            return NOT_COMPARED
        if len(self.analytes) >= 3 and len(self.analytes) >= 0.5 * len(self._typical):
            return COMPARED if self._among_analytes(column) and not own.like_codes else NOT_COMPARED
        if says_only(header, known.SURROUNDINGS):
            # Beside lengths and heights, a depth or an area is one more.
            sizes = any(mentions(each.header, known.SIZES) for each in self.columns)
            return COMPARED if sizes else ASK_NO
        if says_only(header, known.TYPES | known.CLASSES) and not own.fractional:
            return NOT_COMPARED
        sized = self._named_sizes >= 0.5 and mentions(header, known.SURROUNDINGS)
        if sized or names_a_size(header) or (series and inside and own.fractional):
            return COMPARED if not self._beside_analytes(column) else ASK_NO
        if mentions(header, known.DATES) or says_only(subject(header), DESCRIPTIONS):
            return NOT_COMPARED if own.whole and not inside else ASK_NO
        if own.is_numbering:
            return NOT_COMPARED if not self._whole else ASK_NO
        if len(self.columns) <= 2 and not self.analytes:
            return COMPARED
        if own.like_codes and not (
            inside and own.distinct > 2 and (series or self._whole or own.most > 6)
        ):
            return NOT_COMPARED if own.distinct <= 6 and not inside and not self._whole else ASK_NO
        if self._beside_analytes(column) or self._is_apart(column):
            return ASK_NO  # the others are named as what they are, or stand together
        # Numbers of sites and of drawers stand first, and have no decimals.
        if not own.fractional and not self._around[column][0] and not series:
            return ASK_NO if not self._whole or self._named_sizes else COMPARED
        if self._named_sizes >= 0.6 and not inside:
            return ASK_YES
        return COMPARED

    def _beside_analytes(self, column: Column) -> bool:
        return len(self.analytes) >= 2 and not self._among_analytes(column)

    def _among_analytes(self, column: Column) -> bool:
        places = [each.place for each in self.columns if each.name in self.analytes]
        return min(self._around[column]) > 0 and min(places) < column.place < max(places)


def _correlation(one: Floats, other: Floats) -> float:
    one, other = (np.log1p(np.abs(np.nan_to_num(values))) for values in (one, other))
    return float(np.corrcoef(one, other)[0, 1]) if one.std() and other.std() else 0.0


def _stems(header: str) -> set[str]:
    """What a header may share with others of a series."""
    found = words(header)
    if not found or found[0].isdigit():
        return {"0"} if found else set()
    if len(found) == 1:
        return {"a"} if len(found[0]) == 1 and found[0] != "n" else set()
    return {w for w in gist(header) if w not in known.NUMBERING and len(w) > 1} or {found[0]}
