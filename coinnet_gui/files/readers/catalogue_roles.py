"""Telling a finds catalogue from a table, and proposing its unit, type and count."""

from collections.abc import Sequence

import numpy as np

from ...project.grouping import agreed_members
from .column import Column
from .frame import Frame
from .headers import (
    AMOUNTS,
    BARE_COUNTS,
    COUNTS,
    LOTS,
    NUMBERING,
    TYPES,
    UNITS,
    coordinate_roles,
    names_a_code,
)
from .plan import Roles


def looks_like_catalogue(frame: Frame) -> bool:
    """A unit and a type that both recur, and few columns of amounts."""
    columns = frame.columns
    if len(columns) <= 3:
        labels = [column for column in columns[:2] if _recurs(column)]
        if len(labels) == 2 and not labels[1].numeric and not labels[1].marked:
            return True
    kind = _named_type(columns)
    if not kind or not _named_units([column for column in columns if column is not kind]):
        return False
    located = coordinate_roles(columns, attributes_only=True)
    amounts = [
        column
        for column in columns
        if (column.numeric or column.marked) and column.filled.any()
        if column is not kind and column.name not in located and not names_a_code(column)
        if not set(column.words) & (COUNTS | AMOUNTS) and not _is_bare_count(column)
    ]
    if len(amounts) > 0.4 * len(columns):
        return False
    # Measured samples also come with a site and a type, and their N is nitrogen.
    count = _named_count(columns)
    counted = count is not None and not (count.numbers % 1).any()
    return len(amounts) < 2 or counted or len(columns[0].raw) < len(frame)


def propose_catalogue_roles(frame: Frame, fixed: Roles) -> Roles:
    roles = coordinate_roles(frame.columns, attributes_only=True) | dict(fixed)

    def free() -> list[Column]:
        return [column for column in frame.columns if column.name not in roles]

    given = set(fixed.values())
    if "type" not in given and (kind := _named_type(free())):
        roles[kind.name] = "type"
    if "unit" not in given:
        roles |= {column.name: "unit" for column in _named_units(free()) or _unnamed(free())}
    if "type" not in roles.values():
        roles |= {c.name: "type" for c in _unnamed([c for c in free() if not c.numeric] or free())}
    # Someone who names the unit and the type but no count means each row to be one find.
    if "count" not in given and not {"unit", "type"} <= given:
        alone = [c for c in free() if c.numeric and not names_a_code(c) and c.filled.any()]
        if count := _named_count(free()) or (
            alone[0] if len(frame.columns) == 3 and alone else None
        ):
            roles[count.name] = "count"
    return {
        c.name: roles.get(c.name, "attribute" if c.filled.any() else "ignore")
        for c in frame.columns
    }


def _recurs(column: Column) -> bool:
    return 1 < len(column.raw) <= 0.85 * len(column.codes)


def _unnamed(columns: Sequence[Column]) -> list[Column]:
    return ([column for column in columns if _recurs(column)] or list(columns))[:1]


def _subject(column: Column) -> str:
    """What a header is about: `level` for LEVEL_ID, `type` for "Pottery type"."""
    words = [word for word in column.words if word not in NUMBERING] or list(column.words)
    return words[-1] if words else ""


def _named_type(columns: Sequence[Column]) -> Column | None:
    """The finest classification; one called just "type" before any other."""
    named = [column for column in columns if _subject(column) in TYPES and _recurs(column)]
    return max(
        named,
        key=lambda c: (c.words == ("type",), _subject(c) != "description", len(c.raw)),
        default=None,
    )


def _named_units(columns: Sequence[Column]) -> list[Column]:
    """The finest unit, with those that cut across it, as a trench does across levels."""
    named = [column for column in columns if _subject(column) in UNITS and _recurs(column)]
    named = [column for column in named if _subject(column) not in LOTS] or named
    if not named:
        return []
    finest = max(named, key=lambda c: (_subject(c) == "context", len(c.raw)))
    if _subject(finest) == "context":
        named = [column for column in named if len(column.raw) <= len(finest.raw)]
    chosen, groups = [finest], finest.codes.astype(np.int64)
    for column in sorted(named, key=lambda column: -len(column.raw)):
        # Blanks do not count, since a unit's name is often written on its first row only.
        known = column.filled & finest.filled
        if agreed_members(column.folded_codes, known, groups, int(groups.max()) + 1) is None:
            chosen.append(column)
            groups = np.unique(groups * len(column.raw) + column.codes, return_inverse=True)[1]
    return [column for column in columns if column in chosen]


def _named_count(columns: Sequence[Column]) -> Column | None:
    numeric = [column for column in columns if column.numeric and column.filled.any()]
    named = (c for c in numeric if set(c.words) & COUNTS or _is_bare_count(c))
    return next(named, None) or next((c for c in numeric if set(c.words) & AMOUNTS), None)


def _is_bare_count(column: Column) -> bool:
    words = [word for word in column.words if word not in ("of", "finds")]
    if len(words) != 1 or words[0] not in BARE_COUNTS or not column.place:
        return False
    return len(column.raw) < len(column.codes) or not (np.diff(column.numbers) > 0).all()
