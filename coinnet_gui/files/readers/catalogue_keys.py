"""How much a catalogue's column looks like its unit or its type: both are columns that repeat."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ...core.arrays import Flags, Ints
from ...data.grouping import agreed_members
from . import vocabulary as known
from .catalogue_counts import is_skewed, names_a_count
from .column import Column
from .headers import (
    UNITS,
    are_analytes,
    gist,
    is_among,
    mentions,
    names_a_description,
    names_an_id,
    says_only,
    share_of_taxa,
    subject,
    words,
)
from .parsed_sheet import ParsedSheet

# The score of a column whose header or values say what it is.
NAMED = 2.5
_UNIT_WORDS = (
    (known.CONTEXTS, 4),
    (known.SITES, 4),
    (known.SAMPLES, 3),
    (known.AREAS, 2.5),
    (known.DATES, 0.5),
)
_TYPE_WORDS = (known.TYPES, 4), (known.CLASSES, 2.5), (known.MEASURED, 1.5)


def recurs(column: Column) -> bool:
    """Whether it sorts the rows into classes, as a unit or a type does."""
    filled = int(column.filled.sum())
    distinct = len(column.raw) - (filled < len(column.codes))
    most = filled - 1 if says_only(column.header, UNITS) and filled < 20 else 0.9 * filled
    # A unit's name is often written on its first row only.
    if says_only(column.header, UNITS) and column.filled[0] and filled < 0.6 * len(column.codes):
        most = filled
    if not 1 < distinct <= most or column.marked:
        return False
    if not column.numeric or (column.profile.whole and column.zero_padded):
        return True
    # Numbers can be codes, but not if they are measured or counted.
    return is_named_key(column) or not (
        column.profile.fractional or column.profile.zero > 0.2 or _is_amount(column)
    )


def is_named_key(column: Column) -> bool:
    """Whether a column of numbers has the header of a code. "Type 3" is a type's own column."""
    header = column.header
    named = names_a_description(header) or says_only(subject(header), known.TYPES | known.CLASSES)
    named &= not (says_only(header, known.SURROUNDINGS) and column.profile.most > 1000)
    numbered = any(map(str.isdigit, words(header))) or column.profile.zero > 0.2
    return named and not numbered and not names_a_count(column)


def _is_amount(column: Column) -> bool:
    measured = known.AMOUNTS | known.SIZES | known.SURROUNDINGS
    return names_a_count(column) or mentions(column.header, measured) or is_skewed(column)


def _named(column: Column, tiers: Sequence[tuple[frozenset[str], float]]) -> float:
    about = subject(column.header) or column.header.casefold()
    return max((score for vocabulary, score in tiers if is_among(about, vocabulary)), default=0)


def names_a_unit(column: Column) -> bool:
    plain = says_only(column.header, UNITS | known.NUMBERING)
    return plain and _named(column, _UNIT_WORDS) >= NAMED and column.filled.mean() > 0.9


def unit_score(column: Column) -> float:
    """A catalogue is usually written unit by unit."""
    codes, filled = column.codes[column.filled], column.filled.mean()
    runs = 1 + np.count_nonzero(np.diff(codes))
    in_order = bool(runs <= 1.2 * len(column.raw) < len(codes))
    # A unit's name is often written on its first row only.
    gaps = 0 if len(column.raw) > 0.8 * len(codes) and column.filled[0] else 1 - filled
    few = len(column.raw) < 4 and len(codes) > 30
    score = _named(column, _UNIT_WORDS) + in_order - 5 * float(gaps) - 2.5 * few
    if _named(column, _UNIT_WORDS) and not says_only(column.header, UNITS | known.NUMBERING):
        score -= 2  # such as "region of origin"
    score += names_an_id(column.header) * (not _named(column, _UNIT_WORDS + _TYPE_WORDS))
    return float(score - 3 * _holds_taxa(column) - _is_prose(column))


def type_score(column: Column) -> float:
    score = max(_named(column, _TYPE_WORDS), 3 * mentions(column.header, known.TYPES))
    if score and any(is_among(word, UNITS) for word in gist(column.header)):
        score = 0  # such as "deposit type"
    examples = column.examples
    score = max(score, 4.5 * (_holds_taxa(column) or are_analytes(examples)))
    score -= 2 * names_a_description(column.header) * (not score)
    score -= 1.5 * (len(column.raw) < 4 and len(column.codes) > 20) + column.numeric * (not score)
    return float(score - 4 * (1 - column.filled.mean()) - _is_prose(column))


def _holds_taxa(column: Column) -> bool:
    return share_of_taxa(column.examples) > max(0.25, 2.5 / len(column.raw))


def _is_prose(column: Column) -> float:
    """Remarks, citations and links make poor names."""
    long = [len(text) > 45 or "://" in text for text in column.examples]
    return 2.0 * (sum(long) > 0.4 * len(long) or subject(column.header) in ("uri", "url"))


def group_codes(columns: Sequence[Column], frame: ParsedSheet) -> Ints:
    codes: Ints = np.zeros(len(frame), np.int64)
    for column in columns:
        own = column.folded_codes
        codes = pd.factorize(codes * len(column.raw) + own)[0]
    return codes


def is_fixed_by(column: Column, groups: Ints, among: Flags | bool = True) -> bool:
    count = int(groups.max()) + 1
    return agreed_members(column.folded_codes, column.filled & among, groups, count) is not None


def are_nested(one: Column, other: Column) -> bool:
    coarse, fine = sorted((one, other), key=lambda column: len(column.raw))
    return is_fixed_by(coarse, fine.folded_codes, fine.filled)


def are_alike(one: Column, other: Column) -> bool:
    """Such as a type and its class, or its code and its name, a few slips aside."""
    pairs = pd.unique(one.folded_codes.astype(np.int64) * len(other.raw) + other.folded_codes)
    return len(pairs) <= 1.1 * max(len(one.raw), len(other.raw))


def with_crossing(finest: Column, named: Sequence[Column], frame: ParsedSheet) -> list[Column]:
    """With the units that cut across it, as a trench does across levels."""
    chosen = [finest]
    if is_among(subject(finest.header), known.SITES):
        named = [column for column in named if subject(column.header) not in ("region", "zone")]
    if subject(finest.header) == "context":
        named = [column for column in named if len(column.raw) <= len(finest.raw)]
    for column in sorted(named, key=lambda column: -len(column.raw)):
        is_lot = is_among(subject(column.header), known.SAMPLES)
        # Blanks do not count, since a unit's name is often written on its first row only.
        groups = group_codes(chosen, frame)
        if is_lot or is_fixed_by(column, groups, finest.filled):
            continue
        # A context that lies in two features is still one. One in two trenches is not.
        wider = is_among(subject(column.header), known.SITES | known.AREAS)
        if wider or group_codes([*chosen, column], frame).max() > 1.3 * groups.max():
            chosen.append(column)
    return [column for column in frame.columns if column in chosen]
