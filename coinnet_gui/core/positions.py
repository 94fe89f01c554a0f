"""Positions that are written as text, such as WKT, "47.19, 8.45" and grid references."""

import re
from collections.abc import Sequence
from itertools import pairwise
from os.path import commonprefix

import numpy as np

_START, _END = r"(?<![\w.])", r"(?![.,]?\d)"
_NUMBER = r"[-+−]?\d+(?:\.\d+)?"
_MINUTES = r"\d{1,3} ?[°º˚] ?[0-5]?\d(?:[.,]\d+)? ?['\u2032’\u00b4`]"
# The 100 km squares of the British grid, by their two letters.
_SQUARE = r"(?:H[PTUWXYZ]|N[A-DF-HJ-OR-UW-Z]|OV|S[C-EHJKM-PR-Z]|T[AFGLMQRV])"
_HALVES = r"(?:\d{3} \d{3}|\d{4} \d{4}|\d{5} \d{5})"
_RUN = r"(?:\d\d){3,5}"
_METRES = r"(?:\d{6,7}|(?:\d['’ ])?\d{3}['’ ]\d{3})(?:[.,]\d+)?"
_KILOMETRES = r"[1-9]\d{2,3}[.,]\d{3}"
_GEOHASH = re.compile(r"(?=.*\d)(?=.*[g-z])[0-9b-hjkmnp-z]{5,12}")
_GRID_SQUARE = re.compile(rf"{_SQUARE}|I?[A-HJ-Z]|[0-6]?\d[C-X] ?[A-Z][A-V]")


def _degrees_with_words(places: int) -> str:
    """With a few short words between, in any script. Two numbers below 1 are rather ratios."""
    number = rf"(?<![\d.,])(?:1[0-7]\d|\d?\d)[.,]\d{{{places},}}"
    between = r"(?=\D{0,23}[^\W\d_])[^\d±%‰]{1,24}"
    return rf"(?!0[.,]\d+\D+0[.,]){number}{between}{number}{_END}"


def _degrees(places: int) -> str:
    """Two numbers with at least so many decimals, which are not part of a longer list."""
    whole = r"[-+−]?(?:1[0-7]\d|\d?\d)"
    point, comma = rf"{whole}\.\d{{{places},}}°?", rf"{whole},\d{{{places},}}°?"
    return rf"(?:{point}(?: ?[,;/|_] ?|\s+){point}|{comma}(?: ?[;/|_] ?|,?\s+){comma})"


# One of these is a position wherever it stands, even in a sentence.
_UNMISTAKABLE = re.compile(
    "|".join(
        (
            rf"(?i:POINT|LINESTRING|POLYGON) ?(?:ZM?|M)? ?[( ]*\( ?{_NUMBER},? +{_NUMBER}",
            r"\b010[1-6]0000[028AE]0[0-9A-Fa-f]{32,}",  # the same in binary, from a database
            r"(?i:coordinates)[\"']? ?(?::\s*\[|>\s*-?\d)",
            r"(?i:\bm?(?:lat|latitude|lon|lng|longitude))[\"']? ?[:=]? ?[\"']?-?\d{1,3}[.,]\d\d",
            rf"{_START}(?!10\.\d+/){_degrees(4)}{_END}",  # but not a DOI
            rf"(?!10\.\d+/){_degrees_with_words(4)}",
            _MINUTES,
            r"\b\d{1,3}[ :d-] ?[0-5]?\d[ :m-] ?[0-5]?\d(?:[.,]\d+)?s? ?[NS]\b[ ,;/]+\d",
            r"\b\d{1,2}[.,]\d+ ?[°º]? ?[NS][ ,;/]*\d{1,3}[.,]\d+ ?[°º]? ?[EWO]\b",
            r"\b[NS] ?\d{1,2}[.,]\d{3,}°?[ ,;/]*[EWO] ?\d{1,3}[.,]\d{3,}",
            rf"\b[0-6]?\d ?[C-X] +{_METRES} ?(?:m ?)?E?[ ,;/]+\d{{7}}",
            rf"\b[EXR][ :=]*{_METRES}[ ,;/]*[NYH][ :=]*{_METRES}",
            rf"\b{_METRES} ?m? ?E[ ,;/]*{_METRES} ?m? ?N\b",
            rf"\b{_SQUARE} ?{_HALVES}\b",
            rf"\b[0-6]?\d[C-HJ-NP-X] ?[A-HJ-NP-Z][A-HJ-NP-V] ?(?:{_HALVES}|{_RUN})\b",  # MGRS
            r"\b[2-9C][2-9CFGHJMPQRV][2-9CFGHJMPQRVWX]{6}\+[2-9CFGHJMPQRVWX]{2,}\b",  # plus code
            r"\bgeo:-?\d|//maps?\.|\w/maps[/?]|openstreetmap\.org/|osm\.org/|w3w\.co/",
            r"(?<![:/])///\w+\.\w+\.\w+",
        )
    )
)
# These could be something else in a sentence. They are positions when they fill a column.
_LIKELY = re.compile(
    "|".join(
        (
            rf"(?![^1-9]*0[.,]\d+[^1-9]+0[.,]){_degrees(2)}(?:[ ,;]+{_NUMBER})?",
            rf"{_METRES}(?: ?[,;/|_] ?|\s+){_METRES}",
            rf"{_KILOMETRES}(?: ?[;/|_] ?|,?\s+){_KILOMETRES}",
            r"\d{1,3}[.,]\d{2,} ?[°º]? ?[NSEW]|[NSEW] ?\d{1,3}[.,]\d{4,}°?",
            r"-?\d{1,3}[.,]\d{3,}[°º]",
            r"\d{1,3}[ :d°º-] ?[0-5]\d(?:[ :m-] ?[0-5]\d(?:[.,]\d+)?s?|[.,]\d+) ?[NSEW]",
            r"[NSEW] ?\d{1,3}[ :] ?[0-5]?\d[ :.] ?\d+(?:[.,]\d+)?",
            r"\d{4,6}[NS][ ,]*\d{5,7}[EW]",
            rf"[A-HJ-Z] ?{_HALVES}",  # the Irish grid
            r"(?=\w*[A-Z])[2-9CFGHJMPQRVWX]{4,6}\+[2-9CFGHJMPQRVWX]{2,3}(?:[ ,].*)?",
        )
    )
)
# These could be two measurements, even when they fill a column.
_DOUBTFUL = "|".join(
    (
        _degrees_with_words(2),
        rf"{_METRES}\D{{1,24}}{_METRES}",
        r"[1-9]\d{2,3}[.,]\d+[^\d±–-]{1,24}[1-9]\d{2,3}[.,]\d+",  # kilometres
    )
)
_DOUBTFUL_CELL = re.compile(rf"\D{{0,24}}(?:{_DOUBTFUL})\D{{0,24}}")
_UNSPACED = re.compile(rf"({_SQUARE}) ?({_RUN})")
_DIGIT = re.compile(r"\d|//")
# A quick test that all of `_UNMISTAKABLE` pass, and most labels do not.
_POSSIBLE = re.compile(r"\d[^\d]+\d|//|geo:|\d{3} ?\d{3}\b|\w\+\w|/maps|\.org/|w3w")
_LATITUDE_FIRST = re.compile(r"\(?(-?\d\d?[.,]\d+)°?(?:[ ;/]+|, *)(-?\d{1,3}[.,]\d+)°?\)?")
_POINT = re.compile(
    rf"(?:(?i:POINT) ?Z? ?\(|coordinates\W+?|^c\() ?({_NUMBER})[ ,]+({_NUMBER})(?![\d.])"
)


def holds_position(text: str) -> bool:
    return bool(_POSSIBLE.search(text) and _UNMISTAKABLE.search(text))


def are_positions(texts: Sequence[str]) -> bool:
    """Whether most of those texts that have digits are positions."""
    texts = [text.removeprefix("c(").strip("()[] ") for text in texts if _DIGIT.search(text)]
    found = sum(bool(_LIKELY.fullmatch(text)) or holds_position(text) for text in texts)
    return 2 * (found + _unspaced_references(texts) + _geohashes(texts, 7)) > len(texts)


def could_be_positions(texts: Sequence[str]) -> bool:
    """Whether most of those texts that have digits have a form that other things share."""
    texts = [text for text in texts if _DIGIT.search(text)]
    found = sum(bool(_DOUBTFUL_CELL.fullmatch(text)) for text in texts)
    return 2 * (found + _geohashes(texts, 5)) > len(texts)


def is_grid_square(text: str) -> bool:
    """British, Irish or MGRS."""
    return bool(_GRID_SQUARE.fullmatch(text))


def _geohashes(texts: Sequence[str], shortest: int) -> int:
    """Near sites start alike, as codes do too. But codes go on in digits, and these in letters."""
    found = sorted({text for text in texts if len(text) >= shortest and _GEOHASH.fullmatch(text)})
    starts = [len(commonprefix(pair)) for pair in pairwise(found)]  # noqa: RUF071 (no paths)
    if not starts or np.median(starts) < 2:
        return 0
    ends = "".join(text[start:] for text, start in zip(found, starts, strict=False))
    return len(found) if sum(map(str.isalpha, ends)) > 0.4 * len(ends) else 0


def _unspaced_references(texts: Sequence[str]) -> int:
    """SU123456 could also be a museum's number, but those lie close together."""
    found = [match for text in texts if (match := _UNSPACED.fullmatch(text))]
    steps = np.diff(sorted(int(match[2]) for match in found))
    return len(found) if len(steps) and np.median(steps) > 100 else 0


def point_in(text: str) -> tuple[float, float] | None:
    """The x and y of a WKT or GeoJSON point, or of a latitude and a longitude."""
    text = text.replace("−", "-")
    if match := _LATITUDE_FIRST.fullmatch(text):
        return float(match[2].replace(",", ".")), float(match[1].replace(",", "."))
    match = _POINT.search(text)
    return (float(match[1]), float(match[2])) if match else None
