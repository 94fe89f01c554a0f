"""Histograms and scatterplots of the data and of their similarities."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ..core.arrays import Floats
from ..core.cutoff import TIE
from ..core.measures import MEASURES
from ..core.palettes import GROUP_COLOURS
from ..data.listings import listing
from ..data.subset import SIDES, Subset
from ..figures.charts import MAIN, Bars, Chart, Cut, Dots, Panel
from ..figures.scene import colouring_of
from ..project.project import Project
from .multiples import measure_control, same_ranking_note
from .study import Control, Picks, Study, needs_finds, needs_links, needs_measure, table_of

BINS = 40
MOST_DOTS = 20_000
MOST_FEATURES = 500
NO_LIMITS = {"least_finds": 0, "least_share": 0, "most_share": 1}


def _densities(project: Project, picks: Picks) -> Chart:
    names, with_zeros = picks["measures"], picks["zeros"] == ("with",)
    variants = [project.variant(measure=name) for name in names]
    samples = [each.similarities.sample(project.progress) for each in variants]
    low = min(float(sample.values.min(initial=0)) for sample in samples)
    high = max(float(sample.values.max(initial=1)) for sample in samples)
    edges = np.linspace(np.floor(low + 1e-9), np.ceil(high - 1e-9), BINS + 1)
    panels, columns = [], {"from": edges[:-1], "to": edges[1:]}
    for place, (name, sample) in enumerate(zip(names, samples, strict=True)):
        zeros = sample.pairs - len(sample.values)
        counts = np.histogram(np.clip(sample.values + TIE, edges[0], edges[-1]), edges)[0]
        counts[min(int(np.searchsorted(edges, TIE)) - 1, BINS - 1)] += zeros * with_zeros
        columns[name], pairs = counts, max(int(counts.sum()), 1)
        facts = f"{np.sum(sample.values >= 0.5 - TIE) / pairs:.1%} of pairs at 0.5 or more"
        facts += f", {np.sum(np.abs(sample.values - 1) <= TIE):,} at 1"
        facts += f", {zeros / pairs:.1%} at 0" * with_zeros
        bars = Bars(
            edges, counts / pairs / np.diff(edges), GROUP_COLOURS[place % len(GROUP_COLOURS)]
        )
        last = "similarity" if place == len(names) - 1 else ""
        panels.append(
            Panel(
                f"{MEASURES[name].title}: {facts}",
                (bars,),
                last,
                "density",
                adopts={"measure": name},
            )
        )
    sample = samples[0]
    whose = (
        f"all {sample.pairs:,}"
        if sample.pairs == sample.all_pairs
        else f"a sample of {sample.pairs:,}"
    )
    text = (
        f"The similarities of {whose} pairs{'' if with_zeros else ', less those at 0'}. Click a "
        f"panel to adopt its measure.{same_ranking_note(variants)}"
    )
    return Chart(text, listing(columns), tuple(panels), shared_x=True)


def _limit(subset: Subset, side: str, name: str, others: int, x: float) -> dict[str, Any]:
    """The limit for a line dropped at x: whole numbers between the two lines are kept."""
    kept = np.ceil(x) if name == "least_share" else np.floor(x)
    return {"subset": subset.with_cuts(side, **{name: float(np.clip(kept / others, 0, 1))})}


def _richness(project: Project, picks: Picks) -> Chart:
    subset, panels, rows = project.settings.data.subset, [], []
    words = {"rows": ("context", "type"), "columns": ("type", "context")}
    for side in SIDES:
        # Each side as it is before its own limits. Those of the types come first.
        before = subset.with_cuts("rows", **NO_LIMITS)
        before = before.with_cuts("columns", **NO_LIMITS) if side == "columns" else before
        axis, others, values = table_of(project.variant(subset=before)).by_node(side)
        sizes, cuts = np.diff(values.indptr), getattr(subset, side)
        top = int(sizes.max())
        edges = np.arange(-0.5, top + 1 + top // BINS, 1 + top // BINS, dtype=float)
        lines = {
            "least_share": np.ceil(cuts.least_share * len(others) - 1e-9) - 0.5,
            "most_share": min(np.floor(cuts.most_share * len(others) + 1e-9) + 0.5, edges[-1]),
        }
        marks = (
            Cut(float(x), partial(_limit, subset, side, name, len(others)))
            for name, x in lines.items()
        )
        own, other = words[side]
        kept = len(getattr(table_of(project).samples, side))
        title = f"{other.capitalize()}s per {own}\n{kept:,} of {len(axis):,} {own}s kept"
        panels.append(
            Panel(
                title, (Bars(edges, np.histogram(sizes, edges)[0]), *marks), f"{other}s", f"{own}s"
            )
        )
        rows += [(label, own, size) for label, size in zip(axis.labels, sizes, strict=True)]
    text = (
        "A type that is found nearly everywhere, or a context that holds a little of "
        "everything, tells little. "
        "Drag the lines to leave such tails out; “Link back” can attach them afterwards."
    )
    numbers = listing(
        dict(zip(("label", "what", "occurs with"), map(list, zip(*rows, strict=True)), strict=True))
    )
    return Chart(text, numbers, tuple(panels), 2)


def _histogram_panel(title: str, values: Floats, x_label: str, y_label: str) -> Panel:
    whole = not (values % 1).any()
    step = 1 + np.ptp(values) // BINS
    bins = np.arange(values.min() - 0.5, values.max() + step, step) if whole else BINS
    counts, edges = np.histogram(
        values, bins, None if whole or np.ptp(values) > 1e-9 else (values[0] - 0.5, values[0] + 0.5)
    )
    return Panel(title, (Bars(edges, counts, MAIN),), x_label, y_label)


def _degrees_and_weights(project: Project, picks: Picks) -> Chart:
    links = project.linking.links
    panels = (
        _histogram_panel("Degree", links.degree.astype(float), "links of a node", "nodes"),
        _histogram_panel("Weight", links.weight, "weight of a link", "links"),
    )
    bars = [
        (panel.title.lower(), mark)
        for panel in panels
        for mark in panel.marks
        if isinstance(mark, Bars)
    ]
    numbers = {
        "of": [name for name, mark in bars for _ in mark.heights],
        "from": np.concatenate([mark.edges[:-1] for _, mark in bars]),
        "to": np.concatenate([mark.edges[1:] for _, mark in bars]),
        "count": np.concatenate([mark.heights for _, mark in bars]),
    }
    text = (
        f"The median node has {np.median(links.degree):g} links, and the best linked "
        f"{links.degree.max():,}. "
        f"The median link weighs {np.median(links.weight):.3g}."
    )
    return Chart(text, listing(numbers), panels, 2)


def _scatter_controls(project: Project) -> list[Control]:
    names = (
        table_of(project).by_node(project.settings.data.nodes)[1].labels[:MOST_FEATURES].tolist()
    )
    options = {name: name for name in names}
    return [Control("x", "Across", options), Control("y", "Up", options, tuple(names[1:2]))]


def _scatter(project: Project, picks: Picks) -> Chart:
    nodes, features, values = table_of(project).by_node(project.settings.data.nodes)
    (x,), (y,) = picks["x"], picks["y"]
    xy = values[:, [features.labels.tolist().index(name) for name in (x, y)]].toarray()
    shown = np.sort(np.random.default_rng(0).permutation(len(nodes))[:MOST_DOTS])
    colouring = colouring_of(project.without_reattached)
    text = (
        "The values before scaling, coloured as in the Network tab. Click a point, or "
        "Shift-drag, to select."
    )
    drawn = xy[shown]
    if not (drawn % 1).any() and len(np.unique(drawn, axis=0)) < 0.8 * len(drawn):
        drawn = drawn + np.random.default_rng(0).uniform(-0.2, 0.2, drawn.shape)
        text += " Points are shaken a little, since many coincide."
    if len(shown) < len(nodes):
        text += f" A random {MOST_DOTS:,} of the nodes are drawn."
    numbers = listing({"id": nodes.labels.tolist(), f"x: {x}": xy[:, 0], f"y: {y}": xy[:, 1]})
    panel = Panel("", (Dots(drawn, shown, colouring),), x, y)
    return Chart(
        text, replace(numbers, ends=(np.arange(len(nodes)),)), (panel,), keys=colouring.titled_keys
    )


DENSITIES = Study(
    "densities",
    "Compare",
    "Similarities under several measures",
    _densities,
    needs_measure,
    lambda project: [
        measure_control(project),
        Control("zeros", "Pairs at 0", {"with": "included", "without": "left out"}),
    ],
)
RICHNESS = Study(
    "richness", "Explore", "Types per context, contexts per type", _richness, needs_finds
)
DEGREES = Study("degrees", "Explore", "Degrees and weights", _degrees_and_weights, needs_links)
SCATTER = Study(
    "scatter", "Explore", "Scatterplot of two features", _scatter, needs_measure, _scatter_controls
)
