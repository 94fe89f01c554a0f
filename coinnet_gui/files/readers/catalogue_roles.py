"""Proposing a catalogue's unit, type and count: a unit and a type are columns that repeat."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...core.errors import Question
from ...core.words import counted, listed, shortened
from ...project.grouping import agreed_members
from . import vocabulary as known
from .column import Column
from .frame import Frame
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
from .places import find_places
from .plan import Roles

# The lead over the next column at which a guess needs no question.
CLEAR_LEAD = 1.5
# The score of a column whose header or values say what it is.
NAMED = 2.5
MOST_ANSWERS = 8
_ASKED = {
    "unit": "Which column says where each find comes from?",
    "count": "Which column says how many finds a row stands for?",
    "type": "Which column says what each find is?",
}
_UNIT_WORDS = (
    (known.CONTEXTS, 4),
    (known.SITES, 4),
    (known.SAMPLES, 3),
    (known.AREAS, 2.5),
    (known.DATES, 0.5),
)
_TYPE_WORDS = (known.TYPES, 4), (known.CLASSES, 2.5), (known.MEASURED, 1.5)


@dataclass(frozen=True, eq=False)
class Keys:
    """The likely unit, type and count, and the questions that they leave open."""

    unit: list[Column]
    kind: list[Column]
    count: Column | None
    questions: list[Question]
    named: bool  # whether the headers or the values clearly show a unit and a type

    def describe(self, column: Column, frame: Frame) -> bool:
        """Whether the column has one value for each unit, or for each type."""
        return any(_is_fixed_by(column, _codes(key, frame)) for key in (self.unit, self.kind))

    def rows_in_a_unit(self, frame: Frame) -> float:
        return len(frame) / (int(_codes(self.unit, frame).max()) + 1)


def propose_catalogue_roles(frame: Frame, fixed: Roles) -> Roles:
    keys = catalogue_keys(frame, fixed)
    for question in keys.questions:
        raise question
    roles = _places(frame, certain_only=False) | {c.name: "unit" for c in keys.unit}
    roles |= {c.name: "type" for c in keys.kind} | {c.name: "count" for c in [keys.count] if c}
    return {
        c.name: fixed.get(c.name) or roles.get(c.name, "attribute" if c.filled.any() else "ignore")
        for c in frame.columns
    }


def _places(frame: Frame, certain_only: bool) -> dict[str, str]:
    found = (p for p in find_places(frame.columns) if p.certain or not certain_only)
    return {name: role for place in found for name, role in place.roles.items()}


def catalogue_keys(frame: Frame, fixed: Roles) -> Keys:
    taken = fixed.keys() | _places(frame, certain_only=True)
    free = [column for column in frame.columns if column.name not in taken]
    given = {
        role: [c for c in frame.columns if fixed.get(c.name) == role]
        for role in ("unit", "type", "count")
    }
    unit, kind = given["unit"], given["type"]
    keys = [column for column in free if recurs(column)]
    for more in [column for column in free if not column.numeric], free:
        if len(keys) < (not unit) + (not kind):
            keys = [column for column in free if column in keys or column in more]
    as_unit = {c: _as_unit(c) + 0.5 * (c is keys[0]) for c in keys}
    as_type = {c: _as_type(c) + 0.5 * (c is not keys[0]) for c in keys}
    questions: list[Question] = []

    if not unit and as_unit:
        # A column that clearly names the types is no rival for the unit.
        rivals = {c: s - 3 * (not kind and as_type[c] >= max(s, NAMED)) for c, s in as_unit.items()}
        rivals = {c: s for c, s in rivals.items() if len(keys) > 2 or s == as_unit[c]} or rivals
        best = _pick(rivals, _are_nested, "unit", questions)
        # The parts of a unit stand together, on one side of the type.
        types = [c.place for c in keys if as_type[c] >= NAMED and c is not best]
        near = [c for c in keys if all((c.place < t) == (best.place < t) for t in types[:1])]
        unit = _with_crossing(best, [column for column in near if _names_unit(column)], frame)
    # What a unit has only one of describes the unit.
    as_type = {c: s for c, s in as_type.items() if c not in unit}
    units = _codes(unit, frame)
    varying = {c: s for c, s in as_type.items() if not _is_fixed_by(c, units)}
    # A type has classes above it, or a name beside its code.
    for column in sorted(varying, key=lambda column: -varying[column])[: MOST_ANSWERS * 2]:
        if 3 * len(column.raw) < len(frame):
            varying[column] += min(len(column.raw) / 200, 0.2) + 0.5 * any(
                other is not column
                and other.filled.mean() > 0.9
                and _is_fixed_by(other, column.folded_codes)
                for other in varying
            )
    if not kind and as_type:
        kind = [_pick(varying or as_type, _are_alike, "type", questions)]

    # What stands before the unit and cuts across it may be a trench, in any language.
    before = [c for c in varying if unit and c.place < unit[0].place and c not in kind]
    before = [c for c in before if as_type[c] < NAMED and c.filled.all() and c is keys[0]]
    before = [c for c in before if not says_only(subject(c.header), known.DATES | known.GROUPS)]
    if before and not given["unit"] and not _asks_for(questions, "unit"):
        ways = [*before, *unit], unit, before
        answers = {tuple((c.name, "unit") for c in way): _joined(way) for way in ways}
        questions.append(Question(_ASKED["unit"], "roles", answers, likely=True))
        unit = ways[0]

    count = next(iter(given["count"]), None)
    # Someone who names the unit and the type but no count means each row to be one find.
    if not count and not (given["unit"] and given["type"]) and unit and kind:
        rest = [column for column in free if column not in unit + kind]
        count = _count(rest, _codes(unit + kind, frame), questions)
    named = bool(unit and kind and varying) and (
        max(map(_as_unit, unit)) >= NAMED and max(map(_as_type, kind)) >= NAMED
    )
    return Keys(unit, kind, count, _completed(questions, unit, count), named)


def _asks_for(questions: list[Question], role: str) -> bool:
    return any(question.message == _ASKED[role] for question in questions)


def _completed(
    questions: list[Question], unit: list[Column], count: Column | None
) -> list[Question]:
    """The unit is asked first and the type last: once both are named, no count is guessed."""
    for question in questions:
        answers = {}
        for value, wording in question.choices.items():
            if question.message == _ASKED["unit"] and len(unit) > len(value) and not answers:
                answers[tuple((column.name, "unit") for column in unit)] = _joined(unit)
            if question.message == _ASKED["type"] and count and value[0][0] != count.name:
                value = (*value, (count.name, "count"))
            answers[value] = wording
        question.choices = answers
    return sorted(questions, key=lambda question: [*_ASKED.values()].index(question.message))


def _joined(columns: Sequence[Column]) -> str:
    return " + ".join(shortened(column.name, 20) for column in columns)


def recurs(column: Column) -> bool:
    """Whether it sorts the rows into classes, as a unit or a type does."""
    filled = int(column.filled.sum())
    distinct = len(column.raw) - (filled < len(column.codes))
    most = filled - 1 if says_only(column.header, UNITS) and filled < 20 else 0.9 * filled
    # A unit's name is often written on its first row only.
    if says_only(column.header, UNITS) and column.filled[0] and filled < 0.6 * len(column.codes):
        most = filled
    if (
        not 1 < distinct <= most
        or column.marked
        or (column.numeric and column.profile.finer > 0.2 and not is_named_key(column))
    ):
        return False
    if not column.numeric or column.zero_padded:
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
    return names_a_count(column) or mentions(column.header, measured) or _is_skewed(column)


def _is_skewed(column: Column) -> bool:
    """Of counts, 1 is the commonest, and large ones are rare."""
    values = column.profile.values[column.profile.values > 0]
    return len(values) > 0 and np.mean(values == 1) > 0.25 and values.max() > 4 * np.median(values)


def _named(column: Column, tiers: Sequence[tuple[frozenset[str], float]]) -> float:
    about = subject(column.header) or column.header.casefold()
    return max((score for vocabulary, score in tiers if is_among(about, vocabulary)), default=0)


def _names_unit(column: Column) -> bool:
    plain = says_only(column.header, UNITS | known.NUMBERING)
    return plain and _named(column, _UNIT_WORDS) >= NAMED and column.filled.mean() > 0.9


def _as_unit(column: Column) -> float:
    """A catalogue is usually written unit by unit."""
    codes, filled = column.codes[column.filled], column.filled.mean()
    runs = 1 + np.count_nonzero(np.diff(codes))
    in_order = runs <= 1.2 * len(column.raw) < len(codes)
    # A unit's name is often written on its first row only.
    gaps = 0 if len(column.raw) > 0.8 * len(codes) and column.filled[0] else 1 - filled
    few = len(column.raw) < 4 and len(codes) > 30
    score = _named(column, _UNIT_WORDS) + in_order - 5 * gaps - 2.5 * few
    if _named(column, _UNIT_WORDS) and not says_only(column.header, UNITS | known.NUMBERING):
        score -= 2  # such as "region of origin"
    score += names_an_id(column.header) * (not _named(column, _UNIT_WORDS + _TYPE_WORDS))
    return float(score - 3 * _holds_taxa(column) - _is_prose(column))


def _as_type(column: Column) -> float:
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


def _pick(
    scores: dict[Column, float],
    interchangeable: Callable[[Column, Column], bool],
    role: str,
    questions: list[Question],
) -> Column:
    """The best column, or the finest of those that are as good and fit inside one another."""
    ranked = sorted(scores, key=lambda column: -scores[column])
    top = ranked[0]
    close = [c for c in ranked if scores[top] - scores[c] < CLEAR_LEAD]
    same = [c for c in close if c is top or (scores[c] >= NAMED and interchangeable(top, c))]
    best = max(same, key=lambda column: (len(column.raw), scores[column]))
    rivals = [c for c in close if c not in same and not (role == "unit" and _names_unit(c))]
    # A broad class, such as a material, gives way to the types inside it.
    if role == "type" and scores[top] < 4:
        rivals += (c for c in ranked if len(c.raw) > 2 * len(best.raw) and _are_nested(best, c))
    if len(ranked) > 1 and (rivals or scores[top] < NAMED):
        offered = [best, *(column for column in ranked if column is not best)][:MOST_ANSWERS]
        answers = {((column.name, role),): _described(column) for column in offered}
        questions.append(Question(_ASKED[role], "roles", answers, likely=True))
    return best


def _described(column: Column) -> str:
    examples = listed((shortened(text, 12) for text in column.examples), 2, 2)
    return f"{shortened(column.name, 20)} ({counted(len(column.raw), 'value')}: {examples})"


def _codes(columns: Sequence[Column], frame: Frame) -> np.ndarray:
    codes = np.zeros(len(frame), np.int64)
    for column in columns:
        own = column.folded_codes
        codes = own if len(columns) == 1 else pd.factorize(codes * len(column.raw) + own)[0]
    return codes


def _is_fixed_by(column: Column, groups: np.ndarray, known: np.ndarray | bool = True) -> bool:
    count = int(groups.max()) + 1
    return agreed_members(column.folded_codes, column.filled & known, groups, count) is not None


def _are_nested(one: Column, other: Column) -> bool:
    coarse, fine = sorted((one, other), key=lambda column: len(column.raw))
    return _is_fixed_by(coarse, fine.folded_codes, fine.filled)


def _are_alike(one: Column, other: Column) -> bool:
    """Such as a type and its class, or its code and its name, a few slips aside."""
    pairs = pd.unique(one.folded_codes.astype(np.int64) * len(other.raw) + other.folded_codes)
    return len(pairs) <= 1.1 * max(len(one.raw), len(other.raw))


def _with_crossing(finest: Column, named: Sequence[Column], frame: Frame) -> list[Column]:
    """With the units that cut across it, as a trench does across levels."""
    chosen = [finest]
    if is_among(subject(finest.header), known.SITES):
        named = [column for column in named if subject(column.header) not in ("region", "zone")]
    if subject(finest.header) == "context":
        named = [column for column in named if len(column.raw) <= len(finest.raw)]
    for column in sorted(named, key=lambda column: -len(column.raw)):
        is_lot = is_among(subject(column.header), known.SAMPLES)
        # Blanks do not count, since a unit's name is often written on its first row only.
        groups = _codes(chosen, frame)
        if is_lot or _is_fixed_by(column, groups, finest.filled):
            continue
        # A context that lies in two features is still one. One in two trenches is not.
        wider = is_among(subject(column.header), known.SITES | known.AREAS)
        if wider or _codes([*chosen, column], frame).max() > 1.3 * groups.max():
            chosen.append(column)
    return [column for column in frame.columns if column in chosen]


def names_a_count(column: Column) -> bool:
    if not column.numeric or 2 * column.profile.known < len(column.profile.values):
        return False
    found = [word for word in words(column.header) if word not in ("of", "finds")]
    if len(found) == 1 and found[0] in known.BARE_COUNTS:
        # Beside other analytes, N is nitrogen.
        own = column.profile
        low = found[0] == "total" or np.mean(own.values <= 10) >= 0.25
        return column.place > 0 and not own.is_numbering and own.whole and low
    starts = len(found) > 1 and found[0] in ("n", "no", "number", "nombre", "nb")
    return mentions(column.header, known.COUNTS) or (starts and _is_skewed(column))


def _count(rest: Sequence[Column], cells: np.ndarray, questions: list[Question]) -> Column | None:
    """`cells` numbers each row's unit and type. If none is repeated, the rows are sums."""
    numeric = [c for c in rest if (c.numeric or c.marked) and c.profile.known]
    sums = len(pd.unique(cells)) >= 0.95 * len(cells)
    for column in filter(names_a_count, numeric):
        # A count that is often 0 counts something else, such as the scars on a flake.
        if sums or column.profile.zero < 0.2 or len(gist(column.header)) == 1:
            return column
    able = [*_amounts(numeric, sums)]
    if not able:
        return None
    named = [column for column in able if mentions(column.header, known.AMOUNTS)]
    if sums and (len(able) == 1 or len(named) == 1) and able[0].profile.most != 1:
        return (named or able)[0]
    if len(rest) == 1 and (named or _is_skewed(able[0])):
        return able[0]
    answers = {((c.name, "count"),): _described(c) for c in able[: MOST_ANSWERS - 1]}
    none = {tuple((column.name, "attribute") for column in able): "None: each row is one find"}
    likely = (sums and not able[0].marked) or _is_skewed(able[0])
    questions.append(
        Question(_ASKED["count"], "roles", answers | none if likely else none | answers, True)
    )
    return able[0] if likely else None


def _amounts(numeric: Sequence[Column], sums: bool) -> Iterator[Column]:
    for column in sorted(numeric, key=lambda column: not _is_skewed(column)):
        own, header = column.profile, column.header
        if own.least < 0 or own.is_numbering or own.like_years or own.distinct < 2:
            continue
        if names_a_description(header) or mentions(header, known.SIZES | known.SURROUNDINGS):
            continue
        if sums and 2 * own.known > len(own.values):
            yield column
        elif own.whole and _is_skewed(column) and own.absent < 0.5:
            yield column
        elif says_only(header, known.AMOUNTS) and len(numeric) == 1:
            yield column
