"""Years as people write them, and slices of time."""

import math
import re
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np

from .arrays import Floats
from .errors import InputError
from .words import exact, quoted

MOST_SLICES = 100
# The first year, the last, and the length of a slice.
Slices: TypeAlias = tuple[float, float, float]

_YEAR = re.compile(
    r"(?:cal)?(?P<before>bce?|ad|ce)?(?P<year>-?\d{1,7}(?:\.\d+)?)(?:cal)?(?P<after>bce?|ad|ce)?"
)


def year_of(text: str) -> float:
    """450 BC is −450. A blank is NaN."""
    plain = re.sub(r"\s|(?<=[a-z])\.", "", text.casefold()).replace("−", "-")
    if not plain:
        return math.nan
    if plain.endswith("bp"):
        raise InputError(f"{quoted(text)} runs backwards: give a calendar year, such as 450 BC")
    found = _YEAR.fullmatch(plain)
    marks = [found["before"], found["after"], "-" in plain] if found else []
    if not found or sum(map(bool, marks)) > 1:
        raise InputError(f"{quoted(text)} is not a year, such as 1250, -450 or 450 BC")
    return float(found["year"]) * (-1 if "bc" in plain else 1)


def read_slices(given: Any) -> Slices:
    """From FROM:TO:STEP, or three numbers."""
    parts = given if isinstance(given, list | tuple) else str(given).split(":")
    years = [year_of(str(part)) for part in parts]
    if len(years) != 3 or np.isnan(years).any():
        raise InputError(f"{quoted(str(given))} is not FROM:TO:STEP, such as 1200:1400:50")
    slice_edges(slices := (years[0], years[1], years[2]))
    return slices


def typed_slices(slices: Slices) -> str:
    """With no minus sign, which a command line would take for an option."""
    return ":".join(exact(abs(year)) + "BC" * (year < 0) for year in slices)


def slice_edges(slices: Slices) -> Floats:
    """The last slice is shorter if the step does not divide the span."""
    first, last, step = slices
    if not (first < last and step > 0):
        raise InputError("Slices must run from an earlier year to a later one, in steps above 0")
    if not (count := (last - first) / step - 1e-9) <= MOST_SLICES:
        raise InputError(f"That makes {count:,.0f} slices, and the most is {MOST_SLICES}")
    return np.append(first + step * np.arange(max(math.ceil(count), 1)), last).round(9)


def slice_names(slices: Slices) -> list[str]:
    """With no minus sign, which a spreadsheet would take for a formula."""
    years = (exact(abs(year)) + " BC" * (year < 0) for year in slice_edges(slices).tolist())
    return [f"{first} to {last}" for first, last in pairwise(years)]
