"""Judging what a sheet is: a table, a catalogue, a list of links or of places, or a matrix."""

import numpy as np

from ...core.errors import InputError, Question
from ...core.words import names_of, quoted
from .catalogue import CATALOGUE
from .catalogue_counts import names_a_count
from .catalogue_keys import is_named_key, recurs
from .catalogue_roles import Keys, find_keys
from .choices import ImportChoices
from .column import Column
from .headers import analytes
from .link_list import LINK_LIST
from .link_roles import find_ends
from .matrix import DISTANCES, SIMILARITIES, holds_distances, is_square
from .parsed_sheet import ParsedSheet
from .plan import Plan, Roles, Shape
from .site_list import SITE_LIST
from .table import TABLE
from .table_roles import Proposal, judge_table

SHAPES = {s.name: s for s in (TABLE, CATALOGUE, LINK_LIST, SIMILARITIES, DISTANCES, SITE_LIST)}


def make_plan(frame: ParsedSheet, choices: ImportChoices) -> Plan:
    fixed, shape = _fixed_roles(frame, choices), shape_of(frame, choices)
    for name, role in fixed.items():
        if role not in shape.roles:
            raise InputError(
                f"In {shape.title.lower()}, {quoted(name)} cannot have the role “{role}”."
            )
    return Plan(frame, shape, shape.propose(frame, fixed), choices)


def _fixed_roles(frame: ParsedSheet, choices: ImportChoices) -> Roles:
    fixed = {frame.column(name).name: role for name, role in choices.roles}
    if choices.other_columns:
        return {c.name: fixed.get(c.name, choices.other_columns) for c in frame.columns}
    return fixed


def shape_of(frame: ParsedSheet, choices: ImportChoices) -> Shape:
    """Raises a `Question` if the evidence is split."""
    fixed = _fixed_roles(frame, choices)
    if frame.grid.nodes:
        return LINK_LIST
    if choices.shape:
        # An adjacency matrix is a network too.
        adjacency = choices.shape == LINK_LIST.name and not fixed and is_square(frame)
        return SIMILARITIES if adjacency else SHAPES[choices.shape]
    allowed = [shape for shape in SHAPES.values() if {*fixed.values()} <= {*shape.roles}] or [TABLE]
    if frame.turned_at or len(allowed) == 1:
        return allowed[0]
    likely = {s: about for s, about in likely_shapes(frame, fixed).items() if s in allowed}
    if len(likely) > 1:
        answers = {shape.name: about for shape, about in likely.items()}
        raise Question("What does each row of this sheet stand for?", "shape", answers, likely=True)
    return next(iter(likely), allowed[0])


def likely_shapes(frame: ParsedSheet, fixed: Roles) -> dict[Shape, str]:
    """The likeliest first, each with what a row would then be. Several mean a doubt."""
    if is_square(frame):
        return {DISTANCES if holds_distances(frame) else SIMILARITIES: ""}
    frame = frame.sample
    table = judge_table(frame, fixed)
    features = [name for name, role in table.roles.items() if role == "feature"]
    if len(features) >= max(8, len(frame.columns) - 3):  # too little is left for any other shape
        return {TABLE: ""}
    keys = find_keys(frame, fixed)
    about = {
        TABLE: f"A sample, with {names_of(features, 2)}",
        CATALOGUE: f"A find or lot, by {names_of([c.name for c in keys.unit + keys.kind])}",
        SITE_LIST: "A place",
    }
    shapes = _table_or_catalogue(frame, table, keys)
    if (ends := find_ends(frame)) and ends.evidence >= 3:
        names = ends.source.name, ends.target.name
        about[LINK_LIST] = f"A link between {quoted(names[0])} and {quoted(names[1])}"
        wide = len({*features} - {*names}) >= 3
        if ends.evidence >= 4 + wide:
            shapes = [LINK_LIST]
        elif not wide:
            shapes = [LINK_LIST, *shapes]
    return {shape: about[shape] for shape in shapes}


def _table_or_catalogue(frame: ParsedSheet, table: Proposal, keys: Keys) -> list[Shape]:
    compared = [column for column in frame.columns if table.roles[column.name] == "feature"]
    features = [column for column in compared if column.profile.least or column.profile.most]
    x = next((name for name, role in table.roles.items() if role == "x"), "")
    located = x and "y" in table.roles.values() and not table.questions
    if not (keys.unit and keys.kind and all(map(recurs, keys.unit[:1] + keys.kind))):
        return [SITE_LIST] if located and not features else [TABLE]
    if 2 <= len(analytes([column.header for column in features])) >= len(features) / 2:
        return [TABLE]
    shapes = _by_keys(frame, table, keys, features)
    # Finds that are described one by one can be compared as objects, or counted by unit.
    if shapes == [TABLE] and _many_classes(frame) and 2 * len(features) < len(frame.columns):
        return [TABLE, CATALOGUE]
    # Coordinates that differ from row to row belong to sites, not to finds.
    apart = located and len(frame.column(x).raw) > 0.8 * len(frame) and not features
    return [SITE_LIST, CATALOGUE] if shapes == [CATALOGUE] and apart and not keys.named else shapes


def _by_keys(
    frame: ParsedSheet, table: Proposal, keys: Keys, features: list[Column]
) -> list[Shape]:
    if _keys_are_mere_numbers(frame, keys, features):
        weak = 2 * len(features) <= len(frame.columns) and not keys.kind[0].numeric
        return [TABLE, CATALOGUE] if weak and keys.rows_in_a_unit(frame) >= 2 else [TABLE]

    others = [c for c in features if c not in (*keys.unit, *keys.kind, keys.count)]
    if len(others) >= 3 and keys.rows_in_a_unit(frame) < 1.5:
        return [TABLE]
    if (keys.named or keys.rows_in_a_unit(frame) >= 3) and len(others) < 20:
        # A few values that are hardly ever there cannot show what they go with.
        others = [c for c in others if c.profile.absent > 0.9 or not keys.describe(c, frame)]
    return _with_other_values(frame, table, keys, others) if others else [CATALOGUE]


def _keys_are_mere_numbers(frame: ParsedSheet, keys: Keys, features: list[Column]) -> bool:
    """Columns of small numbers repeat as codes do."""

    def unnamed(column: Column) -> bool:
        return column.numeric and not column.zero_padded and not is_named_key(column)

    if not (all(map(unnamed, keys.unit)) or unnamed(keys.kind[0])):
        return False
    # But three columns, one of text and none with a zero, are a unit, a type and a count.
    wordy = not (keys.unit[0].numeric and keys.kind[0].numeric)
    return len(frame.columns) > 3 or not wordy or any(c.profile.zero for c in features)


def _with_other_values(
    frame: ParsedSheet, table: Proposal, keys: Keys, others: list[Column]
) -> list[Shape]:
    """There is a unit and a type, but also columns that a table would compare."""
    counted = keys.count is not None and names_a_count(keys.count)
    counts = sum(column.profile.most > 1 for column in others)
    # Yes-or-no columns may describe the finds of a catalogue. Columns of counts do not.
    traits = table.of_finds and not counts
    if len(others) == 1 or (counted and (traits or (not table.of_finds and len(others) <= 3))):
        sure = keys.named and (counted or len(others) == 1)
        return [CATALOGUE] if sure or (counted and len(others) == 1) else [CATALOGUE, TABLE]
    if counted and keys.named and (not table.of_finds or counts < 0.5 * len(others) + 2):
        return [CATALOGUE, TABLE]

    if keys.rows_in_a_unit(frame) < 2:
        return [TABLE]
    few = 3 * len(others) < len(frame.columns)
    filled = np.mean([column.profile.known / len(column.profile.values) for column in others])
    thin = 2 * len(others) < len(frame.columns) if traits else not table.of_finds and filled < 0.5
    if keys.named and (thin or _many_classes(frame)):
        return [CATALOGUE, TABLE] if thin or few else [TABLE, CATALOGUE]
    unlabelled = "id" not in table.roles.values() and len(others) <= 2
    doubtful = (unlabelled or (few and table.questions)) and not table.named
    return [TABLE, CATALOGUE] if doubtful else [TABLE]


def _many_classes(frame: ParsedSheet) -> bool:
    """A table's few columns of text stand at its sides. A catalogue has them throughout."""
    wordy = np.array([not (c.numeric or c.marked) for c in frame.columns if c.filled.any()])
    return bool(wordy.sum() > 4 and (wordy.mean() > 0.3 or np.count_nonzero(np.diff(wordy)) > 6))


def possible_shapes(frame: ParsedSheet) -> list[Shape]:
    """Those worth offering when a reading is refused."""
    ends, keys = find_ends(frame.sample), find_keys(frame.sample, {})
    possible = {
        TABLE: True,
        CATALOGUE: bool(keys.unit and keys.kind) and all(map(recurs, keys.kind)),
        LINK_LIST: bool(ends and ends.evidence >= 2),
        SIMILARITIES: is_square(frame),
        DISTANCES: is_square(frame),
        SITE_LIST: True,
    }
    return [shape for shape, so in possible.items() if so]
