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
from ..project.project import Project
from .study import Control, Picks, Study, needs_finds, table_of

# Past this many rows in view, evenly spaced ones stand in for the rest.
MOST_READ = 1200
MOST_BREAKS = 40
ORDERS = Control("order", "Order by", {"community": "community", "seriation": "seriation"})


def _ordered(project: Project, by: str, are_nodes: bool) -> tuple[Ints, HeatAxis]:
    """By seriation of all the likeness there is, linked or not; by community first, if asked."""
    pairs = project.links
    if project.network.sign > 0:
        pairs = project.ranking.strongest(project.progress).pairs
        pairs = pairs.take(pairs.weight > 0)
    order, breaks = seriation(pairs, project.progress), np.empty(0, int)
    if by == "community":
        found = project.communities
        group, rank = np.minimum(found.group, found.count), np.argsort(order)
        middle = np.bincount(group, rank) / np.maximum(np.bincount(group), 1)
        order = np.lexsort((rank, group, middle[group], group == found.count))
        breaks = np.flatnonzero(np.diff(group[order])) + 1
    breaks = breaks if len(breaks) <= MOST_BREAKS else breaks[:0]
    return order, HeatAxis(project.nodes.labels[order], order if are_nodes else None, breaks)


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


def _similarities(project: Project, picks: Picks) -> Chart:
    project = project.without_reattached
    source, (order, axis) = project.similarities, _ordered(project, picks["order"][0], True)

    def read(rows: range, columns: range, progress: Progress) -> Floats:
        return averaged(source.between(_spread(order, rows), _spread(order, columns), progress))

    heat = _heat(axis, axis, read, project.builder.value_name, project.progress)
    text = (
        "Every pair, whatever T is; a node with itself is left blank. Scroll to zoom in to the "
        "labels, and click a cell to see why."
    )
    shown = _spread(order, range(len(order)))
    if len(order) > MOST_CELLS:
        text += " Cells are averages until you zoom in."
    if len(shown) < len(order):
        text += f" The overview and the exported numbers use {MOST_READ:,} evenly spaced nodes."
    values, labels = source.between(shown, shown, project.progress), project.nodes.labels[shown]
    np.fill_diagonal(values, np.nan)
    columns = [
        Numbers(label, column.__getitem__) for label, column in zip(labels, values, strict=True)
    ]
    return Chart(text, Listing(len(shown), [Words("id", labels), *columns]), (Panel("", (heat,)),))


def _incidence(project: Project, picks: Picks) -> Chart:
    project, own = project.without_reattached, project.settings.data.nodes
    # The other projection has no T of the user's, so it takes the suggested one.
    sides = [
        project if side == own else project.variant(nodes=side, rule="above") for side in SIDES
    ]
    (down, rows), (across, columns) = (
        _ordered(each, picks["order"][0], each is project) for each in sides
    )
    samples, shown = table_of(project).samples, picks["show"][0]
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
        project.progress,
    )
    text = (
        "Contexts down and types across, each in the order of its own network. A solid block "
        "is an assemblage "
        "of types that a group of contexts shares. Scroll to zoom in to the labels."
    )
    numbers = data_listing(samples.rows.take(down), "context", columns.labels, values)
    return Chart(text, numbers, (Panel("", (heat,), "types", "contexts"),))


def _incidence_controls(project: Project) -> list[Control]:
    return [ORDERS, Control("show", "Show", {"presence": "presence", "proportions": "proportions"})]


MATRIX = Study("matrix", "Matrix", "Similarities", _similarities, controls=lambda project: [ORDERS])
INCIDENCE = Study(
    "incidence", "Matrix", "Contexts × types", _incidence, needs_finds, _incidence_controls
)
