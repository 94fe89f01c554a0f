"""What the communities hold, when they date from, and what occurs identically."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ..analyses.dates import dates_of, median_span
from ..analyses.evidence.stability import STABLE
from ..analyses.groups import identical_rows, indicator_values, mean_z_scores
from ..builders.features import Prepared
from ..core.arrays import Ints, Table
from ..core.statistics import adjusted_rand
from ..core.tables import as_table
from ..core.words import counted, listed
from ..data.listings import listing
from ..data.subset import SIDES
from ..figures.charts import Chart
from ..project.project import Project
from .study import Control, Picks, Study, needs_links, table_of

MOST_DESCRIBED = 200
MOST_NAMED = 5


def _characteristic(prepared: Prepared, side: str, member: Table) -> Iterator[str]:
    _, features, values = prepared.by_node(side)
    if not prepared.kind.of_finds:
        scores, least, form = mean_z_scores(values, member), 0.5, "{} ({:+.1f} sd)"
    else:
        scores, least, form = indicator_values(values, member), 0.1, "{} ({:.0%})"
    for row in scores:
        best = np.argsort(-np.abs(row), kind="stable")[:MOST_NAMED]
        yield ", ".join(
            form.format(features.labels[i], row[i]) for i in best if abs(row[i]) >= least
        )


def _communities(project: Project, picks: Picks) -> Chart:
    project = project.without_reattached
    found, nodes = project.communities, project.nodes
    count = min(found.count, MOST_DESCRIBED)
    inside = np.flatnonzero(found.group < count)
    member = as_table((np.ones(len(inside)), (found.group[inside], inside)), (count, len(nodes)))
    members, sizes = np.split(member.indices, member.indptr[1:-1]), np.diff(member.indptr)
    columns: dict[str, Any] = {"community": np.arange(1, count + 1), "nodes": sizes}
    if (evidence := project.evidence) and not project.network.filter_words:
        columns["stability"] = evidence.cohesion[:count].round(2)
    text = (
        f"{counted(found.count, 'community', 'communities')}, with modularity "
        f"{found.modularity:z.3f}."
    )
    if "stability" in columns:
        text += f" A community is stable from {STABLE:g}."
    if count < found.count:
        text += f" The largest {count} are listed."

    words: dict[str, list[str]] = {}
    if dates := dates_of(nodes):
        words["dates"] = [
            median_span(dates, np.bincount(own, minlength=len(nodes)).astype(float))
            for own in members
        ]
        text += " Dates are the members’ median first and last years."
    if project.builder.features:
        _, features, values = table_of(project).by_node(project.settings.data.nodes)
        if not dates and (dates := dates_of(features)):
            words["dates"] = [median_span(dates, finds) for finds in (member @ values).toarray()]
            text += " Dates are the median first and last years of the dated finds."
        words["characterised by"] = list(
            _characteristic(table_of(project), project.settings.data.nodes, member)
        )
        if table_of(project).kind.of_finds:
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


def _attribute_control(project: Project) -> list[Control]:
    names = [each.name for each in project.builder.nodes.attributes if not each.coordinate]
    colour = project.settings.style.colour
    options = {"": "nothing"} | {name: name for name in names}
    return [
        Control(
            "attribute", "Compare with", options, (colour,) if colour in names and colour else ()
        )
    ]


def _identical(project: Project, picks: Picks) -> Chart:
    prepared, rows = table_of(project), []
    by_presence, nouns = prepared.kind.of_finds, prepared.kind.nouns
    members: list[Ints] = []
    for side in SIDES:
        axis, others, values = prepared.by_node(side)
        for group in identical_rows(values, by_presence, project.progress):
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
            members.append(np.array(group if side == project.settings.data.nodes else [], int))
    names = "what", "how many", "identical", "number shared", "shared"
    numbers = listing({name: [row[place] for row in rows] for place, name in enumerate(names)})
    ends = np.cumsum([0, *map(len, members)])
    member = as_table(
        (np.ones(ends[-1]), np.concatenate([np.empty(0, int), *members]), ends),
        (len(rows), len(project.nodes)),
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
    lambda project: "" if project.builder.prepared else "This needs a table.",
)
