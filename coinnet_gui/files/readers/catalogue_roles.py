"""Proposing a catalogue's unit, type and count, and asking where no column clearly leads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ...core.errors import Question
from ...core.words import shortened
from . import vocabulary as known
from .catalogue_counts import count_column
from .catalogue_keys import (
    NAMED,
    are_alike,
    are_nested,
    group_codes,
    is_fixed_by,
    names_a_unit,
    recurs,
    type_score,
    unit_score,
    with_crossing,
)
from .column import Column
from .headers import says_only, subject
from .parsed_sheet import ParsedSheet
from .plan import Roles
from .role_questions import ASKED, MOST_ANSWERS, Answer, described

# The lead over the next column at which a guess needs no question.
CLEAR_LEAD = 1.5


@dataclass(frozen=True, eq=False)
class Keys:
    """The likely unit, type and count, and the questions that they leave open."""

    unit: list[Column]
    kind: list[Column]
    count: Column | None
    questions: list[Question]
    named: bool  # whether the headers or the values clearly show a unit and a type

    def describe(self, column: Column, frame: ParsedSheet) -> bool:
        """Whether the column has one value for each unit, or for each type."""
        return any(is_fixed_by(column, group_codes(key, frame)) for key in (self.unit, self.kind))

    def rows_in_a_unit(self, frame: ParsedSheet) -> float:
        return len(frame) / (int(group_codes(self.unit, frame).max()) + 1)


def propose_catalogue_roles(frame: ParsedSheet, fixed: Roles) -> Roles:
    keys = find_keys(frame.sample, fixed)
    for question in keys.questions:
        raise question
    roles = _places(frame.sample, certain_only=False) | {c.name: "unit" for c in keys.unit}
    roles |= {c.name: "type" for c in keys.kind} | {c.name: "count" for c in [keys.count] if c}
    return {
        c.name: fixed.get(c.name) or roles.get(c.name, "attribute" if c.filled.any() else "ignore")
        for c in frame.columns
    }


def _places(frame: ParsedSheet, certain_only: bool) -> dict[str, str]:
    found = (p for p in frame.places if p.certain or not certain_only)
    return {name: role for place in found for name, role in place.roles.items()}


def find_keys(frame: ParsedSheet, fixed: Roles) -> Keys:
    taken = fixed.keys() | _places(frame, certain_only=True)
    free = [column for column in frame.columns if column.name not in taken]
    unit, kind, counts = (
        [column for column in frame.columns if fixed.get(column.name) == role]
        for role in ("unit", "type", "count")
    )
    # Someone who names the unit and the type but no count means each row to be one find.
    if unit and kind:
        return Keys(unit, kind, next(iter(counts), None), [], True)
    keys = [column for column in free if recurs(column)]
    for more in [column for column in free if not column.numeric], free:
        if len(keys) < (not unit) + (not kind):
            keys = [column for column in free if column in keys or column in more]
    # A catalogue usually starts with where its finds come from.
    as_type = {c: type_score(c) + 0.5 * (c is not keys[0]) for c in keys}
    questions, guessed = list[Question](), not unit
    if guessed and keys:
        unit = _unit(frame, dict.fromkeys(keys, 0.0) if kind else as_type, questions)

    # What a unit has only one of describes the unit.
    others, units = {c: s for c, s in as_type.items() if c not in unit}, group_codes(unit, frame)
    varying = {column: score for column, score in others.items() if not is_fixed_by(column, units)}
    if not kind and others:
        kind = [_pick(_with_classes(varying) or others, are_alike, "type", questions)]
    if (
        guessed
        and keys
        and keys[0] in varying
        and keys[0] not in kind
        and not _asks_for(questions, "unit")
    ):
        unit = _with_leading(keys[0], unit, frame, questions)

    count = next(iter(counts), None)
    if not count and unit and kind:
        rest = [column for column in free if column not in unit + kind]
        count = count_column(rest, group_codes(unit + kind, frame), questions)
    named = bool(unit and kind and varying) and (
        max(map(unit_score, unit)) >= NAMED and max(map(type_score, kind)) >= NAMED
    )
    return Keys(unit, kind, count, _completed(questions, unit, count), named)


def _unit(
    frame: ParsedSheet, as_type: dict[Column, float], questions: list[Question]
) -> list[Column]:
    keys = [*as_type]
    scores = {column: unit_score(column) + 0.5 * (column is keys[0]) for column in keys}
    # A column that clearly names the types is no rival.
    types = [column for column in keys if as_type[column] >= max(scores[column], NAMED)]
    rivals = {c: s - 3 * (c in types) for c, s in scores.items() if len(keys) > 2 or c not in types}
    best = _pick(rivals or scores, are_nested, "unit", questions)
    # The parts of a unit stand together, on one side of the type.
    border = next((column.place for column in types if column is not best), -1)
    near = [column for column in keys if (column.place < border) == (best.place < border)]
    unit = with_crossing(best, [*filter(names_a_unit, near)], frame)
    # If the parts of sites hold few rows each, whole sites may be meant.
    sites = [column for column in unit if says_only(subject(column.header), known.SITES)]
    sizes = np.bincount(group_codes(unit, frame))
    if sites and sites != unit and len(frame) >= 30 and np.mean(sizes < 5) > 0.4 and not questions:
        return _asked_unit([sites, unit], questions)
    return unit


def _asked_unit(ways: list[list[Column]], questions: list[Question]) -> list[Column]:
    answers = {tuple((column.name, "unit") for column in way): _joined(way) for way in ways}
    questions.append(Question(ASKED["unit"], "roles", answers, likely=True))
    return ways[0]


def _with_leading(
    first: Column, unit: list[Column], frame: ParsedSheet, questions: list[Question]
) -> list[Column]:
    """What stands first and cuts across the unit may be a trench, in any language."""
    about = says_only(subject(first.header), known.DATES | known.GROUPS)
    cuts = group_codes([first, *unit], frame).max() > 1.15 * group_codes(unit, frame).max()
    if about or not cuts or type_score(first) >= NAMED or not first.filled.all():
        return unit
    return _asked_unit([[first, *unit], unit, [first]], questions)


def _with_classes(scores: dict[Column, float]) -> dict[Column, float]:
    """A type is finely divided, and has classes above it or a name beside its code."""
    best, found = sorted(scores, key=lambda column: -scores[column])[: 2 * MOST_ANSWERS], {**scores}
    full = [column for column in best if column.filled.mean() > 0.9]
    for column in (column for column in best if 3 * len(column.raw) < len(column.codes)):
        classed = any(c is not column and is_fixed_by(c, column.folded_codes) for c in full)
        found[column] += min(len(column.raw) / 200, 0.2) + 0.5 * classed
    return found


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
    rivals = [c for c in close if c not in same and not (role == "unit" and names_a_unit(c))]
    # A broad class, such as a material, gives way to the types inside it.
    if role == "type" and scores[top] < 4:
        rivals += (c for c in ranked if len(c.raw) > 2 * len(best.raw) and are_nested(best, c))
    if len(ranked) > 1 and (rivals or scores[top] < NAMED):
        offered = [best, *(column for column in ranked if column is not best)][:MOST_ANSWERS]
        answers = {((column.name, role),): described(column) for column in offered}
        questions.append(Question(ASKED[role], "roles", answers, likely=True))
    return best


def _asks_for(questions: list[Question], role: str) -> bool:
    return any(question.message == ASKED[role] for question in questions)


def _completed(
    questions: list[Question], unit: list[Column], count: Column | None
) -> list[Question]:
    """The unit is asked first and the type last: once both are named, no count is guessed."""
    for question in questions:
        answers: dict[Answer, str] = {}
        for value, wording in question.choices.items():
            if question.message == ASKED["unit"] and len(unit) > len(value) and not answers:
                answers[tuple((column.name, "unit") for column in unit)] = _joined(unit)
            if question.message == ASKED["type"] and count and value[0][0] != count.name:
                value = (*value, (count.name, "count"))
            answers[value] = wording
        question.choices = answers
    return sorted(questions, key=lambda question: [*ASKED.values()].index(question.message))


def _joined(columns: Sequence[Column]) -> str:
    return " + ".join(shortened(column.name, 20) for column in columns)
