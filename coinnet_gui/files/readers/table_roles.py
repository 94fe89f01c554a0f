"""Proposing which columns of a table are compared, and which only describe its samples."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...core.errors import Question
from ...core.words import counted
from .column import Column
from .column_scores import COMPARED, LIKELY, NOT_COMPARED, Body
from .companions import error_columns, repeated_finds
from .frame import Frame
from .headers import (
    analytes,
    names_a_description,
)
from .places import find_places
from .plan import Roles, names_of
from .table_labels import label_columns
from .totals import find_totals, is_named_total, mention_totals, parts_of, summary_rows

CHECKED_ROWS = 200
MOST_TOTALS = 10
# In a longer table, a row of totals hardly changes what a column looks like.
MOST_LABELS_CHECKED = 2000


@dataclass(frozen=True, eq=False)
class Proposal:
    roles: Roles  # with the likely answer to each question
    questions: tuple[Question, ...]
    of_finds: bool  # or else of measurements


def propose_table_roles(frame: Frame, fixed: Roles) -> Roles:
    proposal = judge_table(frame, fixed)
    for question in proposal.questions:
        raise question
    compared = [name for name, role in proposal.roles.items() if role in ("feature", "category")]
    if len(compared) == 1 and compared[0] not in fixed:
        raise _lone_question(compared[0], frame, proposal.roles)
    return proposal.roles


def judge_table(frame: Frame, fixed: Roles) -> Proposal:
    if not frame.columns[0].numeric and len(frame.columns[0].raw) < MOST_LABELS_CHECKED:
        labels = frame.columns[0].texts.tolist()
        summaries = summary_rows(labels) | mention_totals(labels)
        frame = frame if summaries.all() else frame.take(~summaries)
    places = [p for p in find_places(frame.columns) if not fixed.keys() & p.roles.keys()]
    roles = {name: role for p in places if p.certain for name, role in p.roles.items()} | {**fixed}
    if "id" not in fixed.values():
        free = [column for column in frame.columns if column.name not in roles]
        roles |= {label.name: "id" for label in label_columns(frame, free)}
    candidates = [
        column
        for column in frame.columns
        if roles.get(column.name, "feature") == "feature" and (column.numeric or column.marked)
    ]
    body, repeats, questions = _body(frame, candidates, fixed)
    scores = {c.name: body.score(c) for c in body.columns if c.name not in fixed}
    scores |= dict.fromkeys(repeats, NOT_COMPARED)

    for place in (place for place in places if not place.certain):
        if place.roles.keys() <= body.analytes | body.summed:
            continue
        scored = [scores.pop(name, NOT_COMPARED) for name in place.roles]
        if min(scored) >= COMPARED:
            questions.append(_place_question(place.roles))
        roles |= place.roles
    for compared in True, False:
        doubts = [
            name
            for name, score in scores.items()
            if NOT_COMPARED < score < COMPARED and (score > LIKELY) == compared
        ]
        if doubts:
            questions.append(_role_question(doubts, compared, body))
    for column in frame.columns:
        unused = "attribute" if column.filled.any() else "ignore"
        compared = scores.get(column.name, NOT_COMPARED) > LIKELY
        roles.setdefault(column.name, "feature" if compared else unused)
    return Proposal(roles, tuple(questions), body.of_finds)


def _body(
    frame: Frame, columns: list[Column], fixed: Roles
) -> tuple[Body, set[str], list[Question]]:
    """The columns that may be compared; those that repeat them; and doubts about that."""
    repeats, questions = error_columns(columns) - fixed.keys(), []
    columns = [column for column in columns if column.name not in repeats]
    for first, second, sure in (
        () if analytes([c.header for c in columns]) else repeated_finds(columns)
    ):
        own, again = ([column.name for column in side] for side in (first, second))
        if not (repeats | fixed.keys()) & {*own, *again}:
            repeats |= {*again}
            if not sure:
                questions.append(_repeat_question(own, again))
    totals = total_columns([column for column in columns if column.name not in repeats])
    repeats |= totals.keys() - fixed.keys()
    summed = frozenset(name for parts in totals.values() for name in parts)
    return Body(frame, [c for c in columns if c.name not in repeats], summed), repeats, questions


def total_columns(columns: Sequence[Column]) -> dict[str, list[str]]:
    """The columns that add up others, each with those of its parts that can be told."""
    columns = [c for c in columns if not names_a_description(c.header) or c.profile.absent]
    if len(columns) < 3:
        return {column.name: [] for column in columns if is_named_total(column.name)}
    values = np.nan_to_num([column.profile.values[:CHECKED_ROWS] for column in columns])
    totals = find_totals(values, [column.header for column in columns])
    largest = np.argsort(-values.sum(axis=1))[:MOST_TOTALS]
    parts = {int(place): parts_of(values, place) for place in (*largest, *np.flatnonzero(totals))}
    return {
        columns[place].name: [columns[part].name for part in own]
        for place, own in sorted(parts.items())
        if totals[place] or own
    }


def _answer(names: Sequence[str], role: str) -> tuple[tuple[str, str], ...]:
    return tuple((name, role) for name in names)


def _role_question(names: list[str], compared: bool, body: Body) -> Question:
    one = len(names) == 1
    what = ("a type of find", "types of find") if body.of_finds else ("a variable", "variables")
    answers = {
        _answer(names, "feature"): f"Yes, compare {'it' if one else 'them'}",
        _answer(
            names, "attribute"
        ): f"No, {'it describes' if one else 'they describe'} the samples",
    }
    return Question(
        f"{'Is' if one else 'Are'} {names_of(names)} {what[not one]} to compare?",
        "roles",
        answers if compared else dict(reversed(answers.items())),
        likely=True,
    )


def _lone_question(name: str, frame: Frame, roles: Roles) -> Question:
    answers = {_answer([name], "feature"): "Yes, compare only that"}
    others = [c.name for c in frame.columns if c.numeric and roles[c.name] == "attribute"]
    if others:
        answers[_answer([name, *others], "feature")] = f"Also compare {names_of(others, 2)}"
    return Question(
        f"Only one column, {names_of([name])}, holds values to compare. Is that right? "
        "If each row is a find, the sheet is a catalogue.",
        "roles",
        answers,
    )


def _repeat_question(own: list[str], again: list[str]) -> Question:
    return Question(
        f"{counted(len(own), 'type')} seem to come twice, as in {names_of([own[0], again[0]])}. "
        "Which columns should be compared?",
        "roles",
        {
            _answer(own, "feature") + _answer(again, "attribute"): f"Those like {own[0]}",
            _answer(again, "feature") + _answer(own, "attribute"): f"Those like {again[0]}",
            _answer(own + again, "feature"): "Both",
        },
        likely=True,
    )


def _place_question(roles: Roles) -> Question:
    return Question(
        f"Do {names_of([*roles])} say where the sites are?",
        "roles",
        {
            tuple(roles.items()): "Yes, keep them private",
            _answer([*roles], "feature"): "No, compare them",
        },
        likely=True,
    )
