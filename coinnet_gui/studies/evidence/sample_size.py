"""Is it only sample size?"""

from dataclasses import replace
from typing import Any

import numpy as np

from ...analyses.evidence.result import SIGNIFICANT
from ...analyses.evidence.sample_size import size_correlation, strength_of_all_pairs
from ...core.arrays import Floats, Ints
from ...core.words import counted
from ...data.listings import listing
from ...figures.charts import Chart, Cut, Dots, Panel
from ...figures.scene import colouring_of
from ...project.columns import too_small
from ...project.project import Project
from ..study import Picks, table_of
from .question import LEAST_NODES, EvidenceQuestion, Finding, cannot_tell, needs_table

LARGELY, PARTLY = 0.5, 0.3
LEAST_RANKED = 8
MOST_NODES_UNCUT = 2000


def _sizes(project: Project) -> tuple[Ints, Floats, str]:
    """The nodes that hold anything, how much, and of what."""
    prepared, side = table_of(project), project.settings.data.nodes
    totals, what = prepared.totals(side), "finds" if prepared.counts_finds else "amount"
    if prepared.kind.name == "presences":
        what = "types" if side == "rows" else "contexts"
    nodes = np.flatnonzero(totals > 0)
    return nodes, totals[nodes], what


def _lacks(project: Project) -> str:
    if reason := needs_table(project):
        return reason
    if not project.builder.has_finds:
        return "These data have no sample size: every sample has one value for each variable."
    totals = _sizes(project.tested)[1]
    if table_of(project).are_shares and project.settings.data.nodes == "rows":
        return "Every row adds up to the same, as percentages do, so the sample sizes are unknown."
    if len(totals) < LEAST_RANKED:
        return f"It takes at least {LEAST_RANKED} nodes to tell."
    if not np.ptp(totals):
        return "All the nodes are of one size, so size can explain nothing."
    return "" if len(project.tested.links) else "There are no links."


def _finding(project: Project, picks: Picks) -> Finding:
    sizes, features = (
        table_of(project).totals(project.settings.data.nodes),
        project.builder.features,
    )
    (rho, p), what = size_correlation(sizes, project.links.strength), _sizes(project)[2]
    size = "how much it holds" if what == "amount" else f"its number of {what}"
    figure = f"(rank correlation {rho:z.2f})"
    if len(project.nodes) <= MOST_NODES_UNCUT and features and not features.signed:
        uncut = size_correlation(
            sizes, project.cached(strength_of_all_pairs, project.similarities)
        )[0]
        figure = f"(rank correlation {rho:z.2f}; {uncut:z.2f} over all its pairs, linked or not)"
    if table_of(project).counts_finds:
        small, enough = int(too_small(project).sum()), project.settings.statistics.enough_finds
        few = f"; {counted(small, 'node has', 'nodes have')} fewer than {enough} finds"
        figure += f"{few}, too few to place" * bool(small)
    way = "rises" if rho > 0 else "falls"
    if p > SIGNIFICANT and (abs(rho) >= PARTLY or np.count_nonzero(sizes) < LEAST_NODES):
        return cannot_tell(f"there are too few nodes to compare strength with {size} {figure}.")
    if abs(rho) < PARTLY:
        sentence = (
            f"A node’s strength shows no clear tie to {size} {figure}. A central place is not just "
            "a large sample."
        )
        return Finding("No sign of it", sentence, "no", "high")
    advice = "Leave out the smallest samples, and see whether the picture stays."
    if abs(rho) < LARGELY:
        sentence = f"A node’s strength {way} somewhat with {size} {figure}. {advice}"
        return Finding("Partly", sentence, "partly", "some")
    sentence = (
        f"A node’s strength {way} with {size}, so a central place may say no more than that "
        f"{figure}. {advice}"
    )
    return Finding("Largely", sentence, "yes", "low")


def _chart(project: Project, picks: Picks) -> Chart:
    nodes, totals, what = _sizes(project)
    settings, strength, logs = project.settings, project.links.strength[nodes], np.log10(totals)
    colouring = colouring_of(project)
    dots = Dots(np.column_stack([logs, strength]), nodes, colouring)
    steps = (1, 2, 5) if np.ptp(logs) < 3 else (1,)
    rounds = [
        step * 10.0**power
        for power in range(int(logs.min()) - 1, int(logs.max()) + 1)
        for step in steps
    ]
    ticks = {float(np.log10(v)): f"{v:,.7g}" for v in rounds if totals.min() <= v <= totals.max()}
    columns: dict[str, Any] = {
        "node": project.nodes.labels[nodes],
        what: totals,
        "strength": strength,
    }
    text = "Strength is the sum of a node’s links’ weights."
    marks: tuple[Dots | Cut, ...] = (dots,)
    offers = {}
    if table_of(project).counts_finds:
        enough, small = settings.statistics.enough_finds, too_small(project)
        columns["too few finds"] = ["yes" if flag else "no" for flag in small[nodes].tolist()]
        marks += (
            Cut(
                float(np.log10(enough)),
                lambda x: {"enough_finds": max(round(10 ** min(x, 9)), 1)},
                f"{enough} finds",
            ),
        )
        text += " Support and stability are withheld to the left of the line."
        if 0 < small.sum() < len(small) - 1:
            subset = settings.data.subset.with_cuts(settings.data.nodes, least_finds=float(enough))
            offers[f"Leave out the {small.sum():,} with fewer than {enough} finds"] = {
                "subset": subset
            }
    panel = Panel(
        "",
        marks,
        what,
        "strength",
        x_ticks=ticks
        if len(ticks) > 1
        else {float(np.log10(v)): f"{v:g}" for v in (totals.min(), totals.max())},
    )
    numbers = replace(listing(columns), ends=(nodes,))
    return Chart(text, numbers, (panel,), keys=colouring.titled_keys, offers=offers)


SAMPLE_SIZE = EvidenceQuestion(
    "sample-size",
    "Is it only sample size?",
    _finding,
    _chart,
    _lacks,
    needs_weighing=False,
)
