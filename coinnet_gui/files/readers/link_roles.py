"""Proposing the roles in a list of links: its two ends draw on one set of names."""

from dataclasses import dataclass
from itertools import combinations

from ...core.errors import Question
from ...core.words import brief, quoted
from . import vocabulary as known
from .cells import Cell
from .choices import WEIGHTS_ARE
from .column import Column
from .headers import mentions, names_a_description, words
from .parsed_sheet import ParsedSheet
from .plan import Roles

SEARCHED_COLUMNS = 12
_OPPOSITES = (
    {"source", "target"},
    {"from", "to"},
    {"ego", "alter"},
    {"above", "below"},
    {"origin", "destination"},
    {"1", "2"},
    {"a", "b"},
    {"i", "j"},
)
_ANY_WEIGHT = frozenset(("weight", "value"))
_WEIGHTS = known.COUNTS | _ANY_WEIGHT | {"similarity", "strength", "score", "shared", "n"}


@dataclass(frozen=True, eq=False)
class Ends:
    source: Column
    target: Column
    evidence: float  # from 2 it is likely that the rows are links, and from 4 certain


def find_ends(frame: ParsedSheet) -> Ends | None:
    able = [
        column
        for place, column in enumerate(frame.columns)
        if place < SEARCHED_COLUMNS or words(column.header) in (("source",), ("target",))
        if column.filled.mean() > 0.7 and not (column.marked and len(column.raw) < 3)
    ]
    able = able if len(frame) > 1 or {*words(frame.columns[0].header)} & {"source", "from"} else []
    pairs = (Ends(a, b, _evidence(a, b, frame)) for a, b in combinations(able, 2))
    return max(pairs, key=lambda ends: ends.evidence, default=None)


def _evidence(one: Column, other: Column, frame: ParsedSheet) -> float:
    differing = {*words(one.header)} ^ {*words(other.header)}
    plain = 3 * (differing == _OPPOSITES[0])
    opposite = differing in _OPPOSITES
    # "Type 1" and "Type 2" are no pair if there is a "Type 3".
    stem = {*words(one.header)} - differing
    if differing & {"1", "a"} and any(
        {*words(c.header)} - stem in ({"3"}, {"c"}) for c in frame.columns
    ):
        opposite = False
    numeric = one.numeric and other.numeric
    # Numbers under "a" and "b" alone, or after a column of labels, are two variables.
    if numeric and differing & {"1", "a", "i"} and (not stem or not frame.columns[0].numeric):
        return 0
    if numeric and (one.profile.fractional or other.profile.fractional) and not plain:
        return 0
    if not plain and (one.numeric != other.numeric) and not opposite:
        return 0
    step = -(-len(frame) // 20_000)
    a, b = (column.raw[column.codes[::step]].tolist() for column in (one, other))
    shared = len({*a} & {*b} - {""}) / min(len({*a}), len({*b}))
    links = {*zip(a, b, strict=True)}
    loops = sum(x == y for x, y in links) / len(links)
    leading = frame.columns.index(other) <= 1 + (opposite or len(frame.columns) <= 4)
    evidence = plain + 2 * opposite + leading + 2.0 * (shared >= 0.25 and loops < 0.6)
    if numeric:
        # Counts share their values too, and so do the tops and bottoms of levels.
        counts = max(one.profile.zero, other.profile.zero) > 0.3 or len(links) < 0.7 * len(a)
        spans = len({*a}) == len(a) == len({*b}) and len(frame.columns) > 3
        numbered = (stem and names_a_description(one.header)) or not one.named
        evidence -= 2 * counts + 2 * spans + 2 * (not opposite and not numbered) + 2 * (not leading)
    elif len({*a, *b}) < 5 < len(a) / 2:
        evidence -= 2  # such as the colours of the inside and of the outside
    return evidence + (len(frame.columns) <= 4 and shared >= 0.25) - (len(frame.columns) > 15)


def propose_link_roles(frame: ParsedSheet, fixed: Roles) -> Roles:
    roles, ends = dict(fixed), None if frame.grid.nodes else find_ends(frame)
    found = [ends.source, ends.target] if ends and ends.evidence >= 2 else [*frame.columns]
    if {"to", "target"} & {*words(found[0].header)}:
        found[:2] = found[1::-1]
    names = [column.name for column in found if column.name not in fixed]
    missing = [role for role in ("source", "target") if role not in fixed.values()]
    roles |= dict(zip(names, missing, strict=False))
    if "weight" not in roles.values():
        free = [c for c in frame.columns if c.name not in roles and c.profile.known]
        roles |= {weight.name: "weight" for weight in [_weight(free, frame)] if weight}
    return {column.name: roles.get(column.name, "ignore") for column in frame.columns}


def _weight(free: list[Column], frame: ParsedSheet) -> Column | None:
    numeric = [
        column
        for column in free
        if column.numeric or column.marked
        if not {"p", "q"} & {*words(column.header)} and not names_a_description(column.header)
    ]
    for column in sorted(numeric, key=lambda column: words(column.header) != ("weight",)):
        if mentions(column.header, _WEIGHTS) or not (column.named or frame.header_row):
            return column
    able = [
        column
        for column in numeric
        if column.profile.distinct > 1 and not column.profile.is_numbering
        if column.tally[Cell.BLANK] == 0 and not mentions(column.header, known.DISTANCES)
        if column.profile.least >= -1
    ]
    if not able or (len(able) == 1 and not able[0].profile.whole and able[0].profile.most <= 1):
        return next(iter(able), None)
    able.sort(key=lambda column: not column.marked)
    answers = {
        ((c.name, "weight"),): f"{c.name}: only “yes” is a link" if c.marked else c.name
        for c in able[:5]
    }
    none = {tuple((column.name, "ignore") for column in able): "None: all links are equal"}
    likely = able[0].marked or (len(frame.columns) == 3 and not able[0].profile.zero)
    raise Question(
        "Which column says how strong each link is?",
        "roles",
        answers | none if likely else none | answers,
        likely=True,
    )


def weights_are_lengths(weights: Column, choice: str | None) -> bool:
    """Asks if they look like neither counts nor similarities."""
    own, named = weights.profile, mentions(weights.header, known.DISTANCES)
    if mentions(weights.header, _WEIGHTS - _ANY_WEIGHT):
        doubtful = False
    elif mentions(weights.header, _ANY_WEIGHT) or not weights.named:
        doubtful = own.most > 20 and own.fractional > 0.5
    else:
        doubtful = own.most > 1
    if choice is None and (named or (doubtful and own.least > 0 and not own.zero)):
        raise Question(
            f"{quoted(weights.name)} runs from {brief(own.least)} to {brief(own.most)}. "
            "Are these lengths, such as kilometres, or strengths?",
            "weights_are",
            dict(reversed(WEIGHTS_ARE.items())),
            likely=named,
        )
    return choice == "lengths"
