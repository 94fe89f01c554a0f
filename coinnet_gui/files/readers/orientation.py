"""Which way round a table is: are the samples its rows, or its columns?"""

import re
from collections.abc import Sequence

import numpy as np

from ...core.errors import Question
from ...core.words import listed, quoted
from . import vocabulary as known
from .body import share
from .choices import ImportChoices
from .column import Column
from .headers import (
    UNITS,
    are_analytes,
    is_among,
    mentions,
    names_a_size,
    share_of_taxa,
    subject,
    words,
)
from .matrix import is_square
from .parsed_sheet import ParsedSheet

# The evidence for columns, from which to ask and from which to be sure.
DOUBT, SURE = 1.5, 3
_SERIAL = re.compile(r"\d|\b[IVX]+[a-c]?\b")


def type_labels(frame: ParsedSheet) -> Column:
    """The column that would name the types, if they were the rows."""
    wordy = [c for c in frame.columns[:8] if not c.numeric and not c.marked]
    if not wordy:
        return frame.columns[0]
    most = max(len(column.raw) for column in wordy)
    return next(column for column in wordy if len(column.raw) >= 0.9 * most)


def is_turned(frame: ParsedSheet, choices: ImportChoices) -> bool:
    """Raises a `Question` if the names on both sides leave it open."""
    if choices.samples_in or choices.shape not in (None, "table"):
        return choices.samples_in == "columns"
    # A role that the user gives to one of the sheet's own columns shows which way round it is.
    headers = {column.name.casefold() for column in frame.columns[1:]}
    if headers.intersection(name.casefold() for name, _ in choices.roles):
        return False
    return not is_square(frame) and _samples_are_columns(frame)


def _samples_are_columns(frame: ParsedSheet) -> bool:
    labels = type_labels(frame)
    data = [c for c in frame.columns if c is not labels and (c.numeric or c.marked)]
    if len(data) < 2 or len(frame) < 2 or not frame.header_row:
        return False
    if len(labels.raw) - (not labels.filled.all()) < 0.7 * labels.filled.sum():
        return False
    down, across = labels.examples, [column.header for column in data[:300] if column.named]
    if labels.numeric or not across:
        return False
    evidence = _names_types(down) - _names_types(across) + _sums(data)
    corner = subject(labels.header)
    if is_among(corner, known.TYPES | known.MEASURED | known.CLASSES):
        evidence += 2.5 + 0.5 * any(column.profile.absent for column in data)
    elif is_among(corner, UNITS | known.DATES) or labels.header.casefold() == "id":
        evidence -= 3
    elif mentions(labels.header, known.TYPES | known.MEASURED | known.CLASSES):
        evidence += 2
    # Samples are described by many columns of text, and types by few.
    evidence -= 0.5 * max(len(frame.columns) - len(data) - 3, 0)
    # Types can be the samples too, with their measurements or their traits across.
    measured = share(not column.profile.whole and not column.profile.zero for column in data) > 0.5
    traits = share(len(words(name)) > 1 and not _SERIAL.search(name) for name in across) > 0.7
    if traits and len({words(name)[0] for name in across if words(name)}) > len(across) / 2:
        traits = False  # as the names of sites are, which start with many different words
    if (traits or measured) and not are_analytes(down) and _names_types(across) > -3:
        evidence = min(evidence, DOUBT)
    if DOUBT <= evidence < SURE:
        names = {
            side: f"{side.capitalize()}: {listed(texts, len(texts), 2)}"
            for side, texts in (("columns", across), ("rows", down))
        }
        raise Question(
            f"Which are the contexts or samples: the columns, such as {quoted(across[0])}, or the "
            f"rows, such as {quoted(down[0])}?",
            "samples_in",
            names,
            likely=True,
        )
    return evidence >= SURE


def _names_types(names: Sequence[str]) -> float:
    """Above 0 for the names of types or variables, and below 0 for those of samples."""

    if are_analytes(names):
        return 5
    if share_of_taxa(names) >= 0.25:
        return 4
    if share([names_a_size(name) for name in names]) >= 0.4:
        return 4
    if share([mentions(name, UNITS | known.DATES) for name in names]) >= 0.6:
        return -3
    # Genera end so, but so do Roman towns.
    if share([name.endswith(("us", "um")) for name in names]) >= 0.3 and len(names) > 9:
        return 1.5
    if share([mentions(name, known.TYPES | known.CLASSES) for name in names]) >= 0.4:
        return 2
    # Samples are numbered. Sites have proper names, while types are often in small letters.
    serial = share([bool(_SERIAL.search(name)) for name in names])
    plain = share([name.islower() and len(name) > 3 for name in names]) >= 0.8
    return -2 if serial >= 0.7 else -1 if serial >= 0.3 else 1 if plain else 0


def _sums(data: Sequence[Column]) -> float:
    """Percentages add up within a sample."""
    values = np.nan_to_num([column.profile.values for column in data[:1000]])

    def closed(sums: np.ndarray) -> bool:
        return len(sums) > 2 and any(np.mean(abs(sums / s - 1) < 0.02) > 0.7 for s in (100, 200))

    return 3 * (closed(values.sum(axis=1)) - closed(values.sum(axis=0)))
