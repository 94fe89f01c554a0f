"""Heat maps: of the similarities, and of contexts × types."""

from collections.abc import Callable

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.scaling import presence, proportions
from ..core.statistics import seriation
from ..core.tables import as_table
from ..core.work import Progress
from ..data.listings import Listing, Numbers, Words, data_listing
from ..data.subset import SIDES
from ..figures.charts import MOST_CELLS, Chart, Heat, HeatAxis, Panel, averaged
from ..project.analysis import Analysis
from .study import Control, Picks, Study, needs_finds

# Past this many rows in view, evenly spaced ones stand in for the rest.
MOST_READ = 1200
MOST_BREAKS = 40
ORDERS = Control("order", "Order by", {"community": "community", "seriation": "seriation"})


def _ordered(analysis: Analysis, by: str, are_nodes: bool) -> tuple[Ints, HeatAxis]:
    """By seriation of all the likeness there is, linked or not; by community first, if asked."""
    pairs = analysis.ranked_pairs.pairs if analysis.rule.sign > 0 else analysis.links
    order = seriation(
        pairs.take(pairs.weight > 0) if analysis.rule.sign > 0 else pairs, analysis.progress
    )
    breaks = np.empty(0, int)
    if by == "community":
        found = analysis.communities
        group, rank = np.minimum(found.group, found.count), np.argsort(order)
        middle = np.bincount(group, rank) / np.maximum(np.bincount(group), 1)
        order = np.lexsort((rank, group, middle[group], group == found.count))
        breaks = np.flatnonzero(np.diff(group[order])) + 1
    breaks = breaks if len(breaks) <= MOST_BREAKS else breaks[:0]
    return order, HeatAxis(analysis.nodes.labels[order], order if are_nodes else None, breaks)


def _heat(
    rows: HeatAxis,
    columns: HeatAxis,
    read: Callable[[range, range, Progress], Floats],
    name: str,
    progress: Progress,
) -> Heat:
    whole = read(range(len(rows.labels)), range(len(columns.labels)), progress)
    return Heat(rows, columns, read, whole, name)


def _spread(order: Ints, among: range) -> Ints:
    places = np.linspace(among.start, among.stop - 1, min(len(among), MOST_READ))
    return order.take(np.rint(places).astype(int))


def _similarities(analysis: Analysis, picks: Picks) -> Chart:
    analysis = analysis.core
    source, (order, axis) = analysis.similarities, _ordered(analysis, picks["order"][0], True)

    def read(rows: range, columns: range, progress: Progress) -> Floats:
        return averaged(source.between(_spread(order, rows), _spread(order, columns), progress))

    heat = _heat(
        axis, axis, read, "weight" if analysis.given else analysis.measure.title, analysis.progress
    )
    text = (
        "Every pair, whatever T is; a node with itself is left blank. Scroll to zoom in to the "
        "labels, and click a cell to see why."
    )
    shown = _spread(order, range(len(order)))
    if len(order) > MOST_CELLS:
        text += " Cells are averages until you zoom in."
    if len(shown) < len(order):
        text += f" The overview and the exported numbers use {MOST_READ:,} evenly spaced nodes."
    values, labels = source.between(shown, shown, analysis.progress), analysis.nodes.labels[shown]
    np.fill_diagonal(values, np.nan)
    columns = [
        Numbers(label, column.__getitem__) for label, column in zip(labels, values, strict=True)
    ]
    return Chart(text, Listing(len(shown), [Words("id", labels), *columns]), (Panel("", (heat,)),))


def _incidence(analysis: Analysis, picks: Picks) -> Chart:
    analysis, own = analysis.core, analysis.settings.nodes
    # The other projection has no T of the user's, so it takes the suggested one.
    sides = [
        analysis if side == own else analysis.variant(nodes=side, rule="above") for side in SIDES
    ]
    (down, rows), (across, columns) = (
        _ordered(each, picks["order"][0], each is analysis) for each in sides
    )
    samples, shown = analysis.prepared.samples, picks["show"][0]
    values = as_table(samples.values[down][:, across])
    scaled = presence(values) if shown == "presence" else proportions(values)

    def read(rows: range, columns: range, progress: Progress) -> Floats:
        part = scaled[_spread(np.arange(len(down)), rows)][
            :, _spread(np.arange(len(across)), columns)
        ]
        return averaged(part.toarray())

    heat = _heat(
        rows,
        columns,
        read,
        "" if shown == "presence" else "share of the context",
        analysis.progress,
    )
    text = (
        "Contexts down and types across, each in the order of its own network. A solid block "
        "is an assemblage "
        "of types that a group of contexts shares. Scroll to zoom in to the labels."
    )
    numbers = data_listing(samples.rows.take(down), "context", columns.labels, values)
    return Chart(text, numbers, (Panel("", (heat,), "types", "contexts"),))


def _incidence_controls(analysis: Analysis) -> list[Control]:
    return [ORDERS, Control("show", "Show", {"presence": "presence", "proportions": "proportions"})]


MATRIX = Study(
    "matrix", "Matrix", "Similarities", _similarities, controls=lambda analysis: [ORDERS]
)
INCIDENCE = Study(
    "incidence", "Matrix", "Contexts × types", _incidence, needs_finds, _incidence_controls
)
