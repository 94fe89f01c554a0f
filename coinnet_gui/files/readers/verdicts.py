"""Whether a column of numbers is a type or a variable: by its values, neighbours and header."""

from enum import IntEnum

import numpy as np

from ...core.arrays import Floats
from . import vocabulary as known
from .body import Body, share
from .column import Column
from .headers import (
    DESCRIPTIONS,
    mentions,
    names_a_description,
    names_a_size,
    names_an_id,
    names_no_type,
    says_only,
    share_of_taxa,
    subject,
    words,
)
from .totals import mentions_a_total

_COUNTABLE = known.CONTEXTS | known.GROUPS
_NO_TYPE = (
    DESCRIPTIONS
    | (known.SURROUNDINGS | known.SIZES | known.AMOUNTS)
    | (known.COUNTS | known.BARE_COUNTS)
)


class Verdict(IntEnum):
    NO = 0
    UNLIKELY = 1  # the user is asked about these two
    LIKELY = 2
    YES = 3  # by its values alone
    NAMED = 4  # and its name or a total confirms it


def verdict_on(column: Column, body: Body) -> Verdict:
    own = column.profile
    if column.name in body.analytes and not body.of_finds and (own.known or column.has_doubts):
        return Verdict.NAMED
    if column.zero_padded or own.like_years:
        return Verdict.NO
    if not own.known and not column.has_doubts:
        # Where blanks stand for zeros, this is a type that was never found.
        never_found = body.of_finds and body.blank_for_zero > 0.5 and own.blank >= 0.5
        never_found &= not names_a_description(column.header)
        # In a few rows, a column may hold nothing but gaps by chance.
        few = len(own.values) < 8 and column.filled.any()
        return Verdict.YES if never_found or few else Verdict.NO
    found = _as_type(column, body) if body.of_finds else _as_variable(column, body)
    # NO3 is no number, and BP need be no date: among measurements, a header alone drops nothing.
    if not body.of_finds and own.finer > 0.5 and own.distinct > 2:
        if body.is_inside(column):
            found = max(found, Verdict.LIKELY)
        elif len(body.analytes) < 2 and any(body.around[column]) and not body.is_apart(column):
            found = max(found, Verdict.UNLIKELY)
    # A total shows which columns the table's author took for its types.
    if 2 * len(body.summed) > len(body.typical):
        if column.name in body.summed:
            return Verdict.NAMED
        found = min(found, Verdict.UNLIKELY if own.absent < 0.2 else Verdict.LIKELY)
    elif column.name in body.summed and body.has_subtotals:
        found = min(found, Verdict.UNLIKELY)
    return min(found, Verdict.UNLIKELY) if body.frame.header_row and not column.named else found


def _as_type(column: Column, body: Body) -> Verdict:
    own, header = column.profile, column.header
    if column.name in body.analytes and own.whole and not own.absent:
        return Verdict.UNLIKELY
    if own.least < 0 or _is_end_of_range(column, body):
        return Verdict.NO
    if body.whole and not own.whole:
        plain = names_no_type(header) or (own.absent < 0.3 and body.fractional <= 0.25)
        return Verdict.NO if plain else Verdict.UNLIKELY
    found = _by_values(column, body)
    if body.is_apart(column):
        found = min(found, Verdict.UNLIKELY)
    elif found and body.is_inside(column):
        # Among types, a doubt stays only about numbers that are never small.
        found = Verdict.LIKELY if found == Verdict.UNLIKELY and own.least > 20 else Verdict.YES
    return _with_header(found, column, body)


def _with_header(found: Verdict, column: Column, body: Body) -> Verdict:
    own, header, inside = column.profile, column.header, body.is_inside(column)
    often_absent, series = own.absent >= 0.2, body.in_series(column)
    is_total = mentions_a_total(header) and not _all_are_totals(column, body)
    # The words of a code such as "17 ad" mean nothing, and nor does one that most types share.
    numbers_things = names_an_id(header) and not (own.zero and own.like_counts)
    if body.shares_the_common_word(column) and not is_total and not numbers_things:
        return Verdict.NAMED if found and not body.is_apart(column) else found
    if series and (header[:1].isdigit() or len(header) == 1):
        header = ""
    # Pits and kilns can be counted. Then they are sometimes absent, or come with others.
    if says_only(header, _COUNTABLE) and (often_absent or _counts_features(body)):
        return found
    if is_total or names_an_id(header) or says_only(header, _NO_TYPE):
        if inside and found == Verdict.YES and not is_total and any(map(str.isdigit, header)):
            return Verdict.YES  # one of several periods, as in "2nd century"
        if often_absent and found >= Verdict.YES:
            likely = inside and not is_total and not names_a_description(header)
            return Verdict.LIKELY if likely else Verdict.UNLIKELY
        return Verdict.UNLIKELY if inside else Verdict.NO
    # Any other word in a header counts for nothing against a column that behaves like a type.
    if names_no_type(header) and body.whole and not often_absent:
        if own.least <= 5 <= own.spread or own.absent:
            return found if inside else min(found, Verdict.LIKELY)
        return Verdict.UNLIKELY if inside else Verdict.NO
    if (series or share_of_taxa([header])) and not body.is_apart(column):
        return Verdict.NAMED if found >= Verdict.LIKELY else max(found, Verdict.LIKELY)
    return found


def _by_values(column: Column, body: Body) -> Verdict:
    own, rows = column.profile, len(column.profile.values)
    if body.holds_codes(column):
        return Verdict.LIKELY if own.absent else Verdict.UNLIKELY
    if not body.typical:
        return Verdict.UNLIKELY
    if not own.most or (body.binary >= 0.8 and own.most == 1 and not own.absent):
        return Verdict.YES
    if own.absent:
        # Years and sizes have gaps too, but do not go down to 1.
        low = column in body.typical or own.zero
        other_way = abs((own.blank > own.zero) - body.blank_for_zero) > 0.85
        unmarked = body.marked > 0.85 and not column.marked
        return Verdict.YES if low and not other_way and not unmarked else Verdict.LIKELY
    if own.is_numbering and rows >= 8:
        return Verdict.NO
    # It is never absent. So is the commonest type, which rises and falls with the others.
    rest = body.sums - np.nan_to_num(own.values) * (column in body.typical)
    dominant = np.nansum(own.values) > rest.sum()
    tracks = _correlation(own.values, rest) > 0.3 + 0.3 * own.like_codes
    if dominant and own.least > 20 and (body.never_absent <= 0.5 or own.spread < 3):
        return Verdict.LIKELY if tracks and own.spread >= 3 else Verdict.UNLIKELY
    if body.never_absent > 0.4 or rows < 5:
        return Verdict.YES
    if own.spread < 3 and (own.like_codes or own.least > 20):
        return Verdict.UNLIKELY
    if dominant and (rows >= 8 or own.least > 10):
        return Verdict.LIKELY
    if tracks:
        return Verdict.YES
    if own.least <= 5 <= own.most and rows < 20:
        return Verdict.YES
    return Verdict.UNLIKELY if own.like_codes else Verdict.LIKELY


def _counts_features(body: Body) -> bool:
    return sum(says_only(column.header, _COUNTABLE) for column in body.columns) > 2


def _all_are_totals(column: Column, body: Body) -> bool:
    """As in "Total bowls" and "Total jars", where none is the sum of the rest."""
    exceeded = any((each.profile.values > column.profile.values).any() for each in body.columns)
    return exceeded and share(mentions_a_total(each.header) for each in body.columns) > 0.5


def _is_end_of_range(column: Column, body: Body) -> bool:
    """Two dates, or two depths: never small, close together, and always in the same order."""
    if column.profile.absent or column.profile.least <= 20 or body.never_absent > 0.6:
        return False
    place, own = body.columns.index(column), column.profile.values
    for other in body.columns[max(place - 1, 0) : place + 2]:
        steps = other.profile.values - own
        if other is not column and max(np.mean(steps >= 0), np.mean(steps <= 0)) > 0.97:
            close = np.median(np.abs(steps)) < 0.3 * np.median(own)
            if close and _correlation(own, other.profile.values) > 0.8:
                return True
    return False


def _correlation(one: Floats, other: Floats) -> float:
    one, other = (np.log1p(np.abs(np.nan_to_num(values))) for values in (one, other))
    return float(np.corrcoef(one, other)[0, 1]) if one.std() and other.std() else 0.0


def _as_variable(column: Column, body: Body) -> Verdict:
    own, header = column.profile, column.header
    constant = own.distinct == 1 and own.known > 2
    constant = constant and any(each.profile.distinct > 1 for each in body.columns)
    if column.marked or names_an_id(header) or constant:
        return Verdict.NO  # a yes or no beside measurements describes the sample
    series, inside = body.in_series(column), body.is_inside(column)
    surroundings = says_only(header, known.SURROUNDINGS) and not own.like_codes
    classes = says_only(header, known.TYPES | known.CLASSES) and not own.fractional
    if not series and not surroundings and (classes or names_a_description(header)):
        return Verdict.NO
    if len(body.analytes) >= 2:
        if _is_among_analytes(column, body) and not own.like_codes:
            return Verdict.YES
        mostly = len(body.analytes) >= max(3, 0.5 * len(body.typical))
        # Next to the analytes, such a column may be one more measurement, as pH is.
        beside = own.fractional and sum(body.around[column]) >= 2
        beside = beside and ("%" in header or not names_no_type(header))
        beside = beside and not mentions_a_total(header) and "loi" not in words(header)
        beside = beside or (min(body.around[column]) > 0 and not own.like_codes)
        return Verdict.NO if mostly and not beside else Verdict.UNLIKELY
    if surroundings or (body.named_sizes >= 0.5 and mentions(header, known.SURROUNDINGS)):
        # Beside lengths and heights, a depth or an area is one more.
        sizes = any(mentions(each.header, known.SIZES) for each in body.columns)
        return Verdict.NAMED if sizes else Verdict.UNLIKELY
    if names_a_size(header):
        # The weight of a sample often stands beside what was measured in it.
        return Verdict.LIKELY if body.named_sizes < 0.25 else Verdict.NAMED
    if series and inside and own.fractional:
        return Verdict.YES
    if mentions(header, known.DATES) or says_only(subject(header), DESCRIPTIONS):
        return Verdict.NO if own.whole and not inside else Verdict.UNLIKELY
    if own.is_numbering and own.known >= 6:
        return Verdict.UNLIKELY if body.whole else Verdict.NO
    return _unnamed_variable(column, body) if len(body.columns) > 2 else Verdict.YES


def _unnamed_variable(column: Column, body: Body) -> Verdict:
    own, series, inside = column.profile, body.in_series(column), body.is_inside(column)
    if own.like_codes and not (
        inside and own.distinct > 2 and (series or body.whole or own.most > 6)
    ):
        return Verdict.NO if own.distinct <= 6 and not (inside or body.whole) else Verdict.UNLIKELY
    if body.is_apart(column):
        return Verdict.UNLIKELY
    # Numbers of sites and of drawers stand first, and have no decimals.
    leads = not own.fractional and not body.around[column][0] and not series
    small = share(each.profile.least <= 5 for each in body.columns) > 0.5
    if leads and (not body.whole or body.named_sizes or (small and own.least > 20)):
        return Verdict.UNLIKELY
    return Verdict.LIKELY if body.named_sizes >= 0.6 and not inside else Verdict.YES


def _is_among_analytes(column: Column, body: Body) -> bool:
    place = body.columns.index(column)
    sides = body.columns[max(place - 2, 0) : place], body.columns[place + 1 : place + 3]
    beside = all(any(each.name in body.analytes for each in side) for side in sides)
    return beside and min(body.around[column]) > 0
