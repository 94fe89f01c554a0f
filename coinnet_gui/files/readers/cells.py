"""What a cell's text stands for: a number, a mark of presence, a gap, or just text."""

import math
import re
import unicodedata
from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from ...core.arrays import Floats, Ints, Texts
from ...data.missing import SENTINELS
from ..formula_guard import unguarded


class Cell(IntEnum):
    NUMBER = 0
    BLANK = 1
    MARK = 2  # present or absent, in words or signs
    MISSING = 3
    BELOW_LIMIT = 4
    AMBIGUOUS = 5  # 1,234, with nothing to show what the comma means
    DOUBTFUL = 6  # meant as a number, but not one
    TEXT = 7


LARGEST = 1e100
_MARKS = dict.fromkeys(
    (
        "x",
        "×",
        "+",
        "yes",
        "y",
        "true",
        "present",
        "✓",
        "✔",
        *"●•■*",
        "ja",
        "oui",
        "si",
        "sí",
        "sì",
    ),
    1.0,
)
_MARKS |= dict.fromkeys(("no", "n", "false", "absent", "nein", "non", "○"), 0.0)
_BLANKS = {"", "-", "–", "—", "−", "--"}
_MISSING = {"na", "n/a", "n.a.", "#n/a", "nan", "null", "?", "."}
_UNDETECTED = {"bdl", "b.d.l.", "bd", "b.d.", "nd", "n.d.", "<lod", "<loq", "<dl", "lod"}
_DOUBTFUL = re.compile(
    r"#[\w/]+[!?]|[-+]?inf(inity)?|(ca?\.?|approx\.?)?[\s(\[~≈<>≥≤?*+-]*\d[\d\s.,]*(e[-+]?\d+)?"
    r"[\s)\]?*+!]*(mm|cm|m|g|kg|ppm)?|[(\[?]*(x{1,3}|\++)[)\]?]*"
)
# As instruments write a value with its error, and a detection limit.
_ERROR = re.compile(r"(?<=\d) *(±|\+/-) *[\d.,]+$")
_NAMED_LIMIT = re.compile(r"^< *lod *[=:] *(?=\d)")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]+")
_GROUPING = re.compile(r"(?<=\d)[ '’\u00a0\u202f\u2009](?=\d{3}(?!\d))")


def _lines(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"^ *[-+−]?(?:{pattern}) *%? *$", re.MULTILINE)


def _clearly_decimal(mark: str, group: str) -> re.Pattern[str]:
    """Numbers that only make sense with `mark` as the decimal mark."""
    return _lines(
        rf"(?![1-9]\d{{0,2}}{mark}\d{{3}} *%? *$)\d*{mark}\d+(?:[eE][-+]?\d+)?"
        rf"|[1-9]\d{{0,2}}(?:(?:{group}\d{{3}})+{mark}\d+|(?:{group}\d{{3}}){{2,}})"
    )


CLEARLY = {"point": _clearly_decimal(r"\.", ","), "comma": _clearly_decimal(",", r"\.")}
EITHER = _lines(r"[1-9]\d{0,2}[.,]\d{3}")


def tidy(text: str) -> str:
    """A label as typed, less outer spaces and the control characters that no export can hold."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _CONTROLS.sub(" ", text)).strip("\ufeff\u200b")
    return unguarded(text.strip())


def read_cell(text: str, decimal: str | None) -> tuple[Cell, float]:
    """The kind of cell and its value: for `<0.5` the limit, and NaN where there is none."""
    text = tidy(text).casefold()
    if text in _BLANKS:
        return Cell.BLANK, math.nan
    if text in _MARKS:
        return Cell.MARK, _MARKS[text]
    if text in _MISSING:
        return Cell.MISSING, math.nan
    if text.replace(" ", "") in _UNDETECTED:
        return Cell.BELOW_LIMIT, math.nan
    text = _ERROR.sub("", _NAMED_LIMIT.sub("<", text))
    kind, digits = (Cell.BELOW_LIMIT, text[1:]) if text[0] == "<" else (Cell.NUMBER, text)
    digits = _GROUPING.sub("", digits).replace("−", "-").removesuffix("%").strip()
    if EITHER.match(digits):
        if decimal is None:
            return Cell.AMBIGUOUS, math.nan
    else:
        decimal = next((name for name, form in CLEARLY.items() if form.match(digits)), None)
    if decimal:
        digits = digits.replace("." if decimal == "comma" else ",", "").replace(",", ".")
    if abs(value := _float(digits)) <= LARGEST and "_" not in digits:
        return (Cell.MISSING, math.nan) if value in SENTINELS else (kind, value)
    return (Cell.DOUBTFUL if _DOUBTFUL.fullmatch(text) else Cell.TEXT), math.nan


def read_cells(texts: Texts, decimal: str | None) -> tuple[Ints, Floats]:
    """`read_cell` for many, taking plain numbers in bulk."""
    plain: Sequence[str] = texts.tolist()
    joined = "\n".join(plain)
    if decimal == "comma" and "." not in joined and joined.count("\n") == len(plain) - 1:
        plain = joined.replace(",", ".").split("\n")
    elif "_" in joined or (decimal != "point" and "." in joined and EITHER.search(joined)):
        plain = ["nan"] * len(plain)
    try:
        values = np.fromiter(map(float, plain), float, len(plain))
    except ValueError:
        values = np.fromiter(map(_float, plain), float, len(plain))
    kinds = np.full(len(values), Cell.NUMBER, np.int8)
    for place in np.flatnonzero(~(np.abs(values) <= LARGEST) | np.isin(values, SENTINELS)):
        kinds[place], values[place] = read_cell(texts[place], decimal)
    return kinds, values


def _float(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
