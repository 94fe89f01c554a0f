"""Are the central nodes really central?"""

from dataclasses import replace

import numpy as np

from ...analyses.evidence.missing_nodes import MISSING_SHARES
from ...core.arrays import Floats, Ints
from ...core.statistics import STATISTICS
from ...core.words import quoted, shortened
from ...data.listings import listing
from ...figures.charts import Chart, Cut, Panel, Spans
from ...project.columns import too_small
from ...project.project import Project
from ..study import Control, Picks
from .question import LEAST_NODES, EvidenceQuestion, Finding, cannot_tell, weighed

MOST_SHOWN = 20
# With this share of the nodes missing, the ranks hold somewhat, or firmly, from these correlations.
JUDGED_SHARE, SOMEWHAT, FIRMLY = 0.3, 0.7, 0.9


def _chosen(project: Project, picks: Picks) -> str:
    """Of the centralities that differ between nodes."""
    known = weighed(project).missing
    return next((each for each in (*picks.get("by", ()), *known) if each in known), "")


def _ranks(project: Project, name: str) -> tuple[Ints, Floats]:
    """The nodes in the centrality's order, and their ranks and intervals in that order."""
    ranks = weighed(project).ranks[name].copy()
    ranks[1:, too_small(project)] = np.nan
    order = np.argsort(ranks[0], kind="stable")
    return order, ranks[:, order]


def _circles(node_count: int) -> tuple[int, int]:
    """How many nodes count as the most central, and how far they may fall and still be central."""
    top = int(np.clip(node_count // 10, 2, 10))
    return top, max(2 * top, node_count // 10)


def _finding(project: Project, picks: Picks) -> Finding:
    if not (name := _chosen(project, picks)):
        return cannot_tell("all the linked nodes are equally central.")
    held = weighed(project).missing[name][0, MISSING_SHARES.index(JUDGED_SHARE)]
    brief, level = f"Ranks agree {held:z.2f}", int(held >= SOMEWHAT) + int(held >= FIRMLY)
    sentence = (
        f"With {JUDGED_SHARE:.0%} of the nodes missing, the ranks by {name} agree {held:z.2f} with "
        "yours (1 is perfect)."
    )
    if weighed(project).ranks:
        order, (_, low, high) = _ranks(project, name)
        top, within = _circles(len(order))
        firm, first = int(np.sum(high[:top] <= within)), quoted(project.nodes.labels[order[0]])
        place = f"ranks from {low[0]:.0f} to {high[0]:.0f}"
        sentence = (
            f"Of the {top} most central by {name}, {firm} stay{'s' * (firm == 1)} among the first "
            f"{within} in resamples; the first, {first}, "
            f"{'has too few finds to tell' if np.isnan(low[0]) else place}. {sentence}"
        )
        brief, resampled = f"{firm} of top {top} stay", (firm >= top / 3) + (firm >= 0.8 * top)
        sentence += " The resamples are the weaker result." * (resampled < level)
        level = min(level, resampled)
    if level == 2:
        return Finding(brief, f"{sentence} You can name the most central nodes.", "yes", "high")
    if level == 1:
        return Finding(
            brief, f"{sentence} Speak of a centre, but not of exact ranks.", "partly", "some"
        )
    return Finding(brief, f"{sentence} Do not argue from these ranks.", "no", "low")


def _missing_panel(bands: Floats) -> Panel:
    rows = -np.arange(len(MISSING_SHARES))
    ticks = {
        float(row): f"{share:.0%} missing" for row, share in zip(rows, MISSING_SHARES, strict=True)
    }
    spans, least = Spans(rows, bands[1], bands[0], bands[2]), min(float(bands.min()), 0)
    return Panel(
        "If sites were missing",
        (spans,),
        "agreement of the ranks",
        y_ticks=ticks,
        x_range=(least, 1.03),
    )


def _chart(project: Project, picks: Picks) -> Chart:
    if not (name := _chosen(project, picks)):
        return Chart("", listing({"node": project.nodes.labels}))
    bands = weighed(project).missing[name]
    if not weighed(project).ranks:
        numbers = dict(
            zip(("missing", "median", "from", "to"), (MISSING_SHARES, *bands), strict=True)
        )
        text = "Nodes are removed at random. A bar holds 90% of the trials."
        return Chart(text, listing(numbers), (_missing_panel(bands),))
    order, ranks = _ranks(project, name)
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
        "Under resampling",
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
    return Chart(text, replace(listing(columns), ends=(order,)), (panel, _missing_panel(bands)), 2)


CENTRALITY = EvidenceQuestion(
    "central",
    "Are the central nodes really central?",
    _finding,
    _chart,
    lambda project: (
        f"It takes at least {LEAST_NODES} nodes to tell."
        * (len(project.builder.nodes) < LEAST_NODES)
    ),
    lambda project: [
        Control(
            "by",
            "By",
            {name: STATISTICS[name].title for name in weighed(project).missing or ["strength"]},
        )
    ],
)
