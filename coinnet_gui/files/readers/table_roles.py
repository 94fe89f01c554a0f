"""Proposing which columns of a table are compared, and which only describe its samples."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile, takewhile

import numpy as np

from ...core.arrays import Floats
from ...core.errors import Question
from .body import Body, share
from .choices import BULK_ROLES
from .column import Column
from .companions import error_columns, repeated_finds
from .headers import analytes, names_a_description
from .parsed_sheet import ParsedSheet
from .plan import Roles
from .role_questions import ColumnsQuestion, lone_question, place_question, repeat_question
from .table_labels import label_columns
from .totals import (
    find_totals,
    is_named_total,
    mention_totals,
    parts_of,
    parts_of_100,
    summary_rows,
)
from .verdicts import Verdict, verdict_on

CHECKED_ROWS = 200
MOST_TOTALS = 10
# In a longer table, a row of totals hardly changes what a column looks like.
MOST_LABELS_CHECKED = 2000


@dataclass(frozen=True, eq=False)
class Proposal:
    roles: Roles  # with the likely answer to each question
    questions: tuple[Question, ...]
    of_finds: bool = False  # or else of measurements
    named: bool = False  # whether names or totals confirm most of what is compared


def propose_table_roles(frame: ParsedSheet, fixed: Roles) -> Roles:
    proposal = judge_table(frame, fixed)
    for question in proposal.questions:
        raise question
    compared = [name for name, role in proposal.roles.items() if role in ("feature", "category")]
    # One measurement can be compared. One type of find cannot.
    if len(compared) == 1 and compared[0] not in fixed and frame.column(compared[0]).profile.whole:
        raise lone_question(compared[0], frame, proposal.roles)
    return proposal.roles


def judge_table(frame: ParsedSheet, fixed: Roles) -> Proposal:
    """A role that the user sets changes the verdict on no other column."""
    if len(fixed) == len(frame.columns):
        return Proposal(fixed, ())
    frame = _without_summaries(frame)
    places = [p for p in frame.places if not fixed.keys() & p.roles.keys()]
    roles = {name: role for p in places if p.certain for name, role in p.roles.items()} | {**fixed}
    if "id" not in fixed.values():
        free = [column for column in frame.columns if column.name not in roles]
        roles |= {label.name: "id" for label in label_columns(frame, free)}
    numeric = [
        column
        for column in frame.columns
        if roles.get(column.name) in (None, *BULK_ROLES) and (column.numeric or column.marked)
    ]
    body, questions, paired = _body(frame, numeric, fixed)
    verdicts = _verdicts(body, paired)
    verdicts = {name: verdict for name, verdict in verdicts.items() if name not in fixed}

    for place in places:
        if not place.certain and not place.roles.keys() <= body.analytes | body.summed:
            found = [verdicts.get(name, Verdict.NO) for name in place.roles]
            if body.of_finds and min(found) >= Verdict.YES:
                continue  # counts of types that are called E and N
            verdicts = {name: v for name, v in verdicts.items() if name not in place.roles}
            if max(found) >= Verdict.LIKELY:
                questions.append(place_question(place.roles, likely=len(body.columns) > 3))
            roles |= place.roles
    if doubts := {n: v == Verdict.LIKELY for n, v in verdicts.items() if _is_doubt(v)}:
        questions.append(ColumnsQuestion(doubts, body.of_finds))
    for column in frame.columns:
        unused = "attribute" if column.filled.any() else "ignore"
        compared = verdicts.get(column.name, Verdict.NO) >= Verdict.LIKELY
        roles.setdefault(column.name, "feature" if compared else unused)
    confirmed = share(v == Verdict.NAMED for v in verdicts.values() if v >= Verdict.LIKELY)
    return Proposal(roles, tuple(questions), body.of_finds, confirmed > 0.5)


def _verdicts(body: Body, paired: set[str]) -> dict[str, Verdict]:
    """Where some columns need a look, so may those for which only their values speak."""
    found = {column.name: verdict_on(column, body) for column in body.columns}
    found |= dict.fromkeys(_stragglers(found), Verdict.UNLIKELY)
    doubts = [name for name, verdict in found.items() if _is_doubt(verdict)]
    plain = [
        name for name, verdict in found.items() if verdict == Verdict.YES and name not in paired
    ]
    named = Verdict.NAMED in found.values()
    if body.is_scattered if body.of_finds and not paired else paired or (doubts and named):
        found |= dict.fromkeys(plain, Verdict.LIKELY)
    elif doubts:
        # A description seldom comes alone: those before it that are never small may be more.
        leading = takewhile(lambda c: not c.profile.absent or c.profile.least > 20, body.columns)
        names = [column.name for column in leading if body.of_finds]
        last = max((place for place, name in enumerate(names) if name in doubts), default=0)
        found |= {name: Verdict.UNLIKELY for name in names[:last] if name in plain}
    if sum(verdict >= Verdict.LIKELY for verdict in found.values()) < 2:
        found |= dict.fromkeys(doubts, Verdict.LIKELY)
    return found


def _stragglers(verdicts: dict[str, Verdict]) -> list[str]:
    """Unnamed columns that several attributes part from the main run of values."""
    runs, gap = [list[str]()], 0
    for name, verdict in verdicts.items():
        gap = gap + 1 if verdict == Verdict.NO else 0
        if gap == 2:
            runs.append([])
        runs[-1] += [name] * (verdict >= Verdict.YES)
    longest = max(map(len, runs))
    return [n for run in runs if 2 * len(run) <= longest for n in run if verdicts[n] == Verdict.YES]


def _is_doubt(verdict: Verdict) -> bool:
    return verdict in (Verdict.UNLIKELY, Verdict.LIKELY)


def _without_summaries(frame: ParsedSheet) -> ParsedSheet:
    first = frame.columns[0]
    if first.numeric or len(frame) > MOST_LABELS_CHECKED:
        return frame
    summaries = summary_rows([*first.texts]) | mention_totals([*first.texts])
    return frame if summaries.all() else frame.take(~summaries)


def _body(
    frame: ParsedSheet, columns: list[Column], fixed: Roles
) -> tuple[Body, list[Question], set[str]]:
    """Less the errors, totals and repeats; doubts about those; and the types that came twice."""
    repeats, paired, questions = error_columns(columns), set[str](), []
    columns = [column for column in columns if column.name not in repeats]
    twice = () if analytes([column.header for column in columns]) else repeated_finds(columns)
    for first, second, sure in twice:
        own, again = ([column.name for column in side] for side in (first, second))
        if not repeats & {*own, *again}:
            if fixed.get(again[0]) == "feature" and fixed.get(own[0]) != "feature":
                own, again = again, own
            repeats |= {*again}
            paired |= {*own}
            if not sure and not fixed.keys() & {*own, *again}:
                questions.append(repeat_question(own, again))
    columns = [column for column in columns if column.name not in repeats]
    totals = total_columns(columns)
    if totals and not (body := Body(frame, columns)).of_finds and not body.analytes:
        # A length that is the sum of two others is one more measurement.
        totals = {n: parts for n, parts in totals.items() if is_named_total(n) or len(parts) > 3}
    columns = [column for column in columns if column.name not in totals]
    summed = [name for parts in totals.values() for name in parts]
    if columns and not summed:
        summed = [columns[place].name for place in parts_of_100(_sampled(columns))]
    return Body(frame, columns, frozenset(summed)), questions, paired


def _sampled(columns: Sequence[Column]) -> Floats:
    return np.nan_to_num([column.profile.values[:CHECKED_ROWS] for column in columns])


def total_columns(columns: Sequence[Column]) -> dict[str, list[str]]:
    """The columns that add up others, each with those of its parts that can be told."""
    ids = {c for c in columns if names_a_description(c.header) and not c.profile.absent}
    columns = [*dropwhile(ids.__contains__, columns)]
    if len(columns) < 3:
        return {column.name: [] for column in columns if is_named_total(column.name)}
    values = _sampled(columns)
    totals = find_totals(values, [column.header for column in columns])
    largest = np.argsort(-values.sum(axis=1))[:MOST_TOTALS]
    parts = {int(place): parts_of(values, place) for place in (*largest, *np.flatnonzero(totals))}
    return {
        columns[place].name: [columns[part].name for part in own]
        for place, own in sorted(parts.items())
        if totals[place] or own
    }
