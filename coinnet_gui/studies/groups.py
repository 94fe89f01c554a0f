"""What the communities hold, when they date from, and what occurs identically."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..core.arrays import Floats, Ints, Table
from ..core.scaling import presence, proportions
from ..core.statistics import adjusted_rand
from ..core.tables import as_table, divide_rows
from ..core.words import counted, listed
from ..data.dataset import Axis
from ..data.listings import listing
from ..data.subset import SIDES
from ..figures.charts import Chart
from ..project.analysis import Analysis
from .study import Control, Picks, Study, needs_links

MOST_DESCRIBED = 200
MOST_NAMED = 5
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


def _span(dates: tuple[Floats, Floats], weights: Floats) -> str:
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


def _characteristic(analysis: Analysis, averaging: Table) -> Iterator[str]:
    """For counts by indicator value (Dufrêne & Legendre 1997); otherwise by mean z-score."""
    _, features, values = analysis.prepared.by_node(analysis.settings.nodes)
    if analysis.prepared.kind.name == "measurements":
        dense = values.toarray()
        scores = np.asarray(
            averaging @ ((dense - dense.mean(axis=0)) / (dense.std(axis=0) + 1e-300))
        )
        least, form = 0.5, "{} ({:+.1f} sd)"
    else:
        shares, sizes = proportions(values), np.diff(averaging.indptr)[:, None]
        inside = (averaging @ shares).toarray()
        outside = (np.asarray(shares.sum(axis=0)) - inside * sizes) / np.maximum(
            shares.shape[0] - sizes, 1
        )
        own = inside / (inside + np.maximum(outside, 0) + 1e-300)
        scores = np.where(own > 0.6, own, 0) * (averaging @ presence(values)).toarray()
        least, form = 0.1, "{} ({:.0%})"
    for row in scores:
        best = np.argsort(-np.abs(row), kind="stable")[:MOST_NAMED]
        yield ", ".join(
            form.format(features.labels[i], row[i]) for i in best if abs(row[i]) >= least
        )


def _communities(analysis: Analysis, picks: Picks) -> Chart:
    analysis = analysis.core
    found, nodes = analysis.communities, analysis.nodes
    count = min(found.count, MOST_DESCRIBED)
    inside = np.flatnonzero(found.group < count)
    member = as_table((np.ones(len(inside)), (found.group[inside], inside)), (count, len(nodes)))
    members, sizes = np.split(member.indices, member.indptr[1:-1]), np.diff(member.indptr)
    columns = {"community": np.arange(1, count + 1), "nodes": sizes}
    text = (
        f"{counted(found.count, 'community', 'communities')}, with modularity "
        f"{found.modularity:z.3f}."
    )
    if count < found.count:
        text += f" The largest {count} are listed."

    words: dict[str, list[str]] = {}
    if dates := dates_of(nodes):
        words["dates"] = [
            _span(dates, np.bincount(own, minlength=len(nodes)).astype(float)) for own in members
        ]
        text += " Dates are the members’ median first and last years."
    if not analysis.given:
        _, features, values = analysis.prepared.by_node(analysis.settings.nodes)
        if not dates and (dates := dates_of(features)):
            words["dates"] = [_span(dates, finds) for finds in (member @ values).toarray()]
            text += " Dates are the median first and last years of the dated finds."
        words["characterised by"] = list(
            _characteristic(analysis, divide_rows(member, sizes.astype(float)))
        )
        if analysis.prepared.kind.name != "measurements":
            text += (
                " A percentage is an indicator value: 100% is found in every member, and "
                "nowhere else."
            )
    if attribute := nodes.attribute(picks["attribute"][0]) if picks["attribute"] != ("",) else None:
        known = np.flatnonzero((attribute.texts != "") & (found.group < found.count))
        if len(known) > 1:
            agreement = adjusted_rand(
                found.group[known], np.unique(attribute.texts[known], return_inverse=True)[1]
            )
            text += (
                f" The communities’ agreement with {attribute.name} is {agreement:z.2f} "
                "(adjusted Rand "
                "index: 1 is perfect, 0 is chance)."
            )
        words = {
            attribute.name + " (commonest)": [
                _commonest(attribute.texts[own].tolist()) for own in members
            ]
        } | words
    most = int(np.clip(48 / np.mean([len(label) + 2 for label in nodes.labels[:100]]), 3, 12))
    words["members"] = [listed(nodes.labels[own], len(own), most) for own in members]
    return Chart(text, replace(listing({**columns, **words}), members=member))


def _commonest(texts: list[str]) -> str:
    values, counts = np.unique(texts, return_counts=True)
    return f"{values[counts.argmax()] or 'unknown'} ({counts.max() / len(texts):.0%})"


def _attribute_control(analysis: Analysis) -> list[Control]:
    names = [each.name for each in analysis.core.nodes.attributes if not each.coordinate]
    colour = analysis.settings.colour
    options = {"": "nothing"} | {name: name for name in names}
    return [
        Control(
            "attribute", "Compare with", options, (colour,) if colour in names and colour else ()
        )
    ]


def _identical(analysis: Analysis, picks: Picks) -> Chart:
    prepared, rows = analysis.prepared, []
    by_presence, nouns = prepared.kind.name != "measurements", prepared.kind.nouns
    members: list[Ints] = []
    for side in SIDES:
        axis, others, values = prepared.by_node(side)
        alike: dict[bytes, list[int]] = {}
        for place, (begin, end) in enumerate(
            zip(values.indptr[:-1], values.indptr[1:], strict=True)
        ):
            if place % 2000 == 0:
                analysis.progress("Finding identical ones", None)
            if end > begin:
                amounts = b"" if by_presence else values.data[begin:end].tobytes()
                alike.setdefault(values.indices[begin:end].tobytes() + amounts, []).append(place)
        for group in sorted((g for g in alike.values() if len(g) > 1), key=len, reverse=True):
            held = others.labels[values[[group[0]]].indices]
            rows.append(
                (
                    nouns[side] + "s",
                    len(group),
                    ", ".join(axis.labels[group]),
                    len(held),
                    listed(held, len(held), 12),
                )
            )
            members.append(np.array(group if side == analysis.settings.nodes else [], int))
    names = "what", "how many", "identical", "number shared", "shared"
    numbers = listing({name: [row[place] for row in rows] for place, name in enumerate(names)})
    ends = np.cumsum([0, *map(len, members)])
    member = as_table(
        (np.ones(ends[-1]), np.concatenate([np.empty(0, int), *members]), ends),
        (len(rows), len(analysis.nodes)),
    )
    how = "occur in just the same way, counts aside" if by_presence else "have just the same values"
    text = (
        f"{counted(len(rows), 'group')} of {nouns['rows']}s or of {nouns['columns']}s that {how}."
    )
    if by_presence:
        text += " Those that share only one find could hardly differ, and mean little."
    return Chart(text, replace(numbers, members=member))


COMMUNITIES = Study(
    "communities",
    "Explore",
    "What the communities hold",
    _communities,
    needs_links,
    _attribute_control,
)
IDENTICAL = Study(
    "identical",
    "Explore",
    "Identical contexts and types",
    _identical,
    lambda analysis: "" if analysis.has_table else "This needs a table.",
)
