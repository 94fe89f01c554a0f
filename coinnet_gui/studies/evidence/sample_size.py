"""Is it only sample size?"""

from dataclasses import replace
from typing import Any

import numpy as np
import scipy

from ...analyses.evidence.columns import too_small
from ...analyses.evidence.result import SIGNIFICANT
from ...core.arrays import Floats, Ints
from ...core.words import counted
from ...data.listings import listing
from ...figures.charts import Chart, Cut, Dots, Panel
from ...figures.scene import colouring_of
from ...project.analysis import SIMILARITIES, Analysis
from ...project.stages import stage
from ..study import Picks
from .question import LEAST_NODES, EvidenceQuestion, Finding, needs_table

LARGELY, PARTLY = 0.5, 0.3
MOST_NODES_UNCUT = 2000


def _sizes(analysis: Analysis) -> tuple[Ints, Floats, str]:
    """The nodes that hold anything, how much, and of what."""
    prepared, side = analysis.prepared, analysis.settings.nodes
    totals, what = prepared.totals(side), "finds" if prepared.counts_finds else "amount"
    if prepared.kind.name == "presences":
        what = "types" if side == "rows" else "contexts"
    nodes = np.flatnonzero(totals > 0)
    return nodes, totals[nodes], what


def _lacks(analysis: Analysis) -> str:
    if reason := needs_table(analysis):
        return reason
    if analysis.original or analysis.prepared.kind.name == "measurements":
        return "Measurements have no sample size: every sample has one value for each variable."
    totals = _sizes(analysis.core)[1]
    if analysis.prepared.are_shares and analysis.settings.nodes == "rows":
        return "Every row adds up to the same, as percentages do, so the sample sizes are unknown."
    if len(totals) < LEAST_NODES:
        return f"It takes at least {LEAST_NODES} nodes to tell."
    if not np.ptp(totals):
        return "All the nodes are of one size, so size can explain nothing."
    return "" if len(analysis.links) else "There are no links."


def correlation(analysis: Analysis, strength: Floats) -> tuple[float, float]:
    """Spearman's, of a strength with size, and its p."""
    nodes, totals, _ = _sizes(analysis)
    strength = np.abs(strength[nodes]).round(10)
    if not np.ptp(strength):
        return 0.0, 1.0
    found = scipy.stats.spearmanr(totals, strength)
    return float(found.statistic), float(found.pvalue)


@stage(SIMILARITIES)
def _strength_before_any_cut(analysis: Analysis) -> Floats:
    everyone = np.arange(len(analysis.nodes))
    return np.asarray(
        analysis.similarities.between(everyone, everyone, analysis.progress).sum(axis=1)
    )


def _finding(analysis: Analysis, picks: Picks) -> Finding:
    (rho, p), what = correlation(analysis, analysis.links.strength), _sizes(analysis)[2]
    size = "how much it holds" if what == "amount" else f"its number of {what}"
    figure = f"(rank correlation {rho:z.2f})"
    if len(analysis.nodes) <= MOST_NODES_UNCUT and not analysis.features.signed:
        uncut = correlation(analysis, _strength_before_any_cut(analysis))[0]
        figure = f"(rank correlation {rho:z.2f}; {uncut:z.2f} over all its pairs, linked or not)"
    if analysis.prepared.counts_finds:
        small, enough = int(too_small(analysis).sum()), analysis.settings.enough_finds
        figure += f"; {counted(small, 'node has', 'nodes have')} fewer than {enough} finds"
        figure += ", too few to place" * bool(small)
    way = "rises" if rho > 0 else "falls"
    if abs(rho) < PARTLY or p > SIGNIFICANT:
        return Finding(
            "No sign of it", f"A node’s strength shows no clear tie to {size} {figure}.", "high"
        )
    if abs(rho) < LARGELY:
        return Finding("Partly", f"A node’s strength {way} somewhat with {size} {figure}.", "some")
    sentence = (
        f"A node’s strength {way} with {size}, so a central place may say no more than that "
        f"{figure}."
    )
    return Finding("Largely", sentence, "low")


def _chart(analysis: Analysis, picks: Picks) -> Chart:
    nodes, totals, what = _sizes(analysis)
    settings, strength, logs = analysis.settings, analysis.links.strength[nodes], np.log10(totals)
    colouring = colouring_of(analysis)
    dots = Dots(np.column_stack([logs, strength]), nodes, colouring)
    steps = (1, 2, 5) if np.ptp(logs) < 3 else (1,)
    rounds = [
        step * 10.0**power
        for power in range(int(logs.min()) - 1, int(logs.max()) + 1)
        for step in steps
    ]
    ticks = {float(np.log10(v)): f"{v:,.7g}" for v in rounds if totals.min() <= v <= totals.max()}
    columns: dict[str, Any] = {
        "node": analysis.nodes.labels[nodes],
        what: totals,
        "strength": strength,
    }
    text = "Strength is the sum of a node’s links’ weights."
    marks: tuple[Dots | Cut, ...] = (dots,)
    offers = {}
    if analysis.prepared.counts_finds:
        enough, small = settings.enough_finds, too_small(analysis)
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
            subset = settings.subset.with_cuts(settings.nodes, least_finds=float(enough))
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
