"""Are the central nodes really central?"""

from dataclasses import replace

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.statistics import STATISTICS
from ...core.words import quoted, shortened
from ...data.listings import listing
from ...figures.charts import Chart, Cut, Panel, Spans
from ...project.columns import too_small
from ...project.project import Project
from ..study import Control, Picks
from .question import LEAST_NODES, EvidenceQuestion, Finding, needs_table, weighed

MOST_SHOWN = 20


def _ranks(project: Project, picks: Picks) -> tuple[str, Ints, Floats]:
    """The centrality, the nodes in its order, and their ranks and intervals in that order."""
    name = next(
        (each for each in picks.get("by", ()) if each in weighed(project).ranks), "strength"
    )
    ranks = weighed(project).ranks[name].copy()
    ranks[1:, too_small(project)] = np.nan
    order = np.argsort(ranks[0], kind="stable")
    return name, order, ranks[:, order]


def _circles(node_count: int) -> tuple[int, int]:
    """How many nodes count as the most central, and how far they may fall and still be central."""
    top = int(np.clip(node_count // 10, 2, 10))
    return top, max(2 * top, node_count // 10)


def _finding(project: Project, picks: Picks) -> Finding:
    name, order, (_, low, high) = _ranks(project, picks)
    top, within = _circles(len(order))
    firm, first = int(np.sum(high[:top] <= within)), quoted(project.nodes.labels[order[0]])
    place = f"ranks from {low[0]:.0f} to {high[0]:.0f} in 95% of them"
    sentence = (
        f"Of the {top} most central by {name}, {firm} stay{'s' * (firm == 1)} among the first "
        f"{within} in resamples; the first, {first}, "
        f"{'has too few finds to tell' if np.isnan(low[0]) else place}."
    )
    return Finding(
        f"{firm} of top {top} firm",
        sentence,
        "high" if firm >= 0.8 * top else "some" if firm else "low",
    )


def _chart(project: Project, picks: Picks) -> Chart:
    name, order, ranks = _ranks(project, picks)
    rank, low, high = ranks[:, :MOST_SHOWN]
    rows, labels = -np.arange(len(rank)), project.nodes.labels[order]
    spans = Spans(
        rows, np.where(np.isnan(low), rank, low), rank, np.where(np.isnan(high), rank, high)
    )
    words = (
        shortened(text, 22) + " (few finds)" * bool(np.isnan(end))
        for text, end in zip(labels, low, strict=False)
    )
    within = _circles(len(order))[1]
    panel = Panel(
        "",
        (spans, Cut(within + 0.5, label=f"rank {within}")),
        f"rank by {name}, of {len(order):,} nodes",
        y_ticks=dict(zip(rows.tolist(), words, strict=True)),
    )
    resamples = len(weighed(project).agreement["resamples"])
    text = (
        f"A dot is a node’s rank in your network. Its bar holds 95% of its ranks in {resamples} "
        "resamples. Where bars overlap, the order could well be the other way round."
    )
    columns = {"node": labels, "rank": ranks[0], "from": ranks[1], "to": ranks[2]}
    return Chart(text, replace(listing(columns), ends=(order,)), (panel,))


CENTRALITY = EvidenceQuestion(
    "central",
    "Are the central nodes really central?",
    _finding,
    _chart,
    lambda project: (
        needs_table(project)
        or f"It takes at least {LEAST_NODES} nodes to tell."
        * (len(project.builder.nodes) < LEAST_NODES)
    ),
    lambda project: [
        Control("by", "By", {name: STATISTICS[name].title for name in weighed(project).ranks})
    ],
)
