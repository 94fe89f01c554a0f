"""The dates of nodes or types, and of a group of them."""

import re

import numpy as np

from ..core.arrays import Floats
from ..data.dataset import Axis

_DATED = re.compile(r"date|year|tpq|taq")
_STARTS, _ENDS = re.compile(r"beg|start|from|earl|min|tpq"), re.compile(r"end|to\b|late|max|taq")
_YEAR = re.compile(r"(?:c\.?|ca\.?|circa|~)?\s*(?:ad|ce)?\s*([-−]?\d+)\s*(bce?|ad|ce)?")


def _year(text: str) -> float:
    if not (found := _YEAR.fullmatch(text.casefold())):
        return np.nan
    year = float(found[1].replace("−", "-"))
    return -year if (found[2] or "").startswith("b") else year


def dates_of(axis: Axis) -> tuple[Floats, Floats] | None:
    """The first and last year of each, from attributes named like `date_from` and `ENDDATE`."""
    dated = [each for each in axis.attributes if _DATED.search(each.name.casefold())]
    years = {each.name.casefold(): np.array([_year(text) for text in each.texts]) for each in dated}
    years = {name: values for name, values in years.items() if not np.isnan(values).all()}
    if not years:
        return None
    first, last = (
        next((v for n, v in years.items() if form.search(n)), next(iter(years.values())))
        for form in (_STARTS, _ENDS)
    )
    return first, last


def median_span(dates: tuple[Floats, Floats], weights: Floats) -> str:
    """The weighted medians of the first and last years, among those that have both if any do."""
    both = ~np.isnan(dates[0] + dates[1]) & (weights > 0)
    for form, ends in ("{} to {}", dates), ("from {}", dates[:1]), ("until {}", dates[1:]):
        known = np.flatnonzero(both if len(ends) == 2 else ~np.isnan(ends[0]) & (weights > 0))
        if len(known):
            medians = (
                np.quantile(y[known], 0.5, weights=weights[known], method="inverted_cdf")
                for y in ends
            )
            return form.format(*(f"{-year:g} BC" if year < 0 else f"{year:g}" for year in medians))
    return ""
