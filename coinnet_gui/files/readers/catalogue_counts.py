"""Finding the column that says how many finds a catalogue's row stands for."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from ...core.errors import Question
from . import vocabulary as known
from .column import Column
from .headers import gist, mentions, names_a_description, says_only, words
from .role_questions import ASKED, MOST_ANSWERS, described


def names_a_count(column: Column) -> bool:
    if not column.numeric or 2 * column.profile.known < len(column.profile.values):
        return False
    found = [word for word in words(column.header) if word not in ("of", "finds")]
    if len(found) == 1 and found[0] in known.BARE_COUNTS:
        # Beside other analytes, N is nitrogen.
        own = column.profile
        low = found[0] == "total" or bool(np.mean(own.values <= 10) >= 0.25)
        return column.place > 0 and not own.is_numbering and own.whole and low
    starts = len(found) > 1 and found[0] in ("n", "no", "number", "nombre", "nb")
    return mentions(column.header, known.COUNTS) or (starts and is_skewed(column))


def is_skewed(column: Column) -> bool:
    """Of counts, 1 is the commonest, and large ones are rare."""
    values = column.profile.values[column.profile.values > 0]
    return len(values) > 0 and np.mean(values == 1) > 0.25 and values.max() > 4 * np.median(values)


def count_column(
    rest: Sequence[Column], cells: np.ndarray, questions: list[Question]
) -> Column | None:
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
    if len(rest) == 1 and (named or is_skewed(able[0])):
        return able[0]
    answers = {((c.name, "count"),): described(c) for c in able[: MOST_ANSWERS - 1]}
    none = {tuple((column.name, "attribute") for column in able): "None: each row is one find"}
    likely = (sums and not able[0].marked) or is_skewed(able[0])
    questions.append(
        Question(ASKED["count"], "roles", answers | none if likely else none | answers, True)
    )
    return able[0] if likely else None


def _amounts(numeric: Sequence[Column], sums: bool) -> Iterator[Column]:
    for column in sorted(numeric, key=lambda column: not is_skewed(column)):
        own, header = column.profile, column.header
        if own.least < 0 or own.is_numbering or own.like_years or own.distinct < 2:
            continue
        if names_a_description(header) or mentions(header, known.SIZES | known.SURROUNDINGS):
            continue
        if (
            (sums and 2 * own.known > len(own.values))
            or (own.whole and is_skewed(column) and own.absent < 0.5)
            or (says_only(header, known.AMOUNTS) and len(numeric) <= 3)
        ):
            yield column
