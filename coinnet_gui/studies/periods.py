"""The networks of the periods, side by side."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..analyses.evidence.bands import density
from ..analyses.through_time import followed
from ..core.arrays import Ints
from ..core.errors import InputError
from ..core.layout.methods import LAYOUTS
from ..core.layout.packing import Layout
from ..core.layout.task import Task
from ..core.links import Links
from ..core.palettes import PALETTES
from ..core.words import counted, listed
from ..data.listings import listing
from ..figures.charts import Chart, Panel, SmallNetwork
from ..figures.colouring import Colouring, coloured, with_ghosts
from ..figures.scales import strokes_of
from ..figures.scene import GHOST_SIZE, colouring_of, scene_of, small_scene
from ..project.node_values import NodeValues
from ..project.periods import NO_NETWORKS, each_period
from ..project.project import Project
from .multiples import WHOLE_NETWORK
from .space import MOST_PANELS, TAB, columns_for
from .study import Control, Picks, Study, table_of

NO_PERIODS = "This needs a column of periods, or dates: choose Edit ▸ Periods."


def _places(whole: Project, own: Project) -> Ints:
    """Of a period's nodes among those of all periods; −1 if a limit leaves one out of those."""
    place = {label: number for number, label in enumerate(whole.nodes.labels.tolist())}
    return np.array([place.get(label, -1) for label in own.nodes.labels.tolist()])


def _links_among_all(whole: Project, own: Project) -> Links:
    source, target = _places(whole, own).astype(np.int32)[[own.links.source, own.links.target],]
    links = Links(len(whole.nodes), source, target, own.links.weight)
    return links.take((source >= 0) & (target >= 0))


def _colourings(whole: Project, periods: list[Project]) -> tuple[list[Colouring], Colouring]:
    """Each period's, and one whose keys serve them all."""
    if whole.settings.style.colour not in (None, "community"):
        return [colouring := colouring_of(whole)] * len(periods), colouring
    groups = np.full((len(periods), len(whole.nodes) + 1), -1)
    for group, own in zip(groups, periods, strict=True):
        found = own.communities
        group[_places(whole, own)] = np.where(found.group < found.count, found.group, -1)
    numbers = np.concatenate(followed(groups[:, :-1]))
    names = tuple(str(number + 1) for number in range(numbers.max() + 1))
    values = NodeValues("Community through time", group=numbers, names=names, unknown="none")
    every = coloured(values, PALETTES[whole.settings.style.palette])
    # The counts in the keys would be sums over the periods.
    keys = tuple(replace(key, text=key.text.rpartition(" (")[0] or key.text) for key in every.keys)
    parts = (np.split(a, len(periods)) for a in (every.key_of_node, every.colour, every.symbol))
    each = [
        replace(every, key_of_node=key, colour=colour, symbol=symbol)
        for key, colour, symbol in zip(*parts, strict=True)
    ]
    return each, replace(every, keys=keys)


def _common_layout(whole: Project, periods: list[Project]) -> Layout:
    """The map, or else a layout of all the periods' links together."""
    if whole.settings.placement.layout == "map":
        return whole.layout
    count, parts = len(whole.nodes), [_links_among_all(whole, own) for own in periods]
    keys, times = np.unique(np.concatenate([part.keys for part in parts]), return_counts=True)
    source, target = (end.astype(np.int32) for end in np.divmod(keys, count))
    links, seed = Links(count, source, target, times / len(parts)), whole.settings.communities.seed
    return LAYOUTS["fr"].run(Task(links, seed, None, whole.progress, lambda _: None, None, None))


def _in_common_layout(
    whole: Project, own: Project, colouring: Colouring, layout: Layout
) -> SmallNetwork:
    shown = np.isin(np.arange(len(whole.nodes)), _places(whole, own))
    scene, links = scene_of(whole, with_ghosts(colouring, ~shown)), _links_among_all(whole, own)
    network = replace(own.network, nodes=whole.nodes, links=links)
    strokes = strokes_of(network, whole.settings.style, {}, scene.ground, shown)
    scene = replace(scene, links=links, strokes=strokes, size=np.where(shown, 1, GHOST_SIZE))
    return SmallNetwork(small_scene(scene), layout)


def _in_own_layout(whole: Project, own: Project, colouring: Colouring) -> SmallNetwork:
    at = _places(whole, own)
    colouring = replace(
        colouring,
        key_of_node=colouring.key_of_node[at],
        colour=colouring.colour[at],
        symbol=colouring.symbol[at],
    )
    return SmallNetwork(small_scene(scene_of(own, with_ghosts(colouring, at < 0))), own.layout)


def _panel(name: str, own: Project, network: SmallNetwork) -> Panel:
    title = f"{name}\n{counted(len(own.nodes), 'node')}, {counted(len(own.links), 'link')}"
    return Panel(title, (network,), adopts={"in_period": name})


def _places_control(project: Project) -> list[Control]:
    if project.settings.placement.layout == "map":
        return []
    return [Control("places", "Layout", {"own": "Each its own", "common": "The same in all"})]


def _figures(whole: Project, own: Project, before: Project | None) -> dict[str, float]:
    count, links = len(own.nodes), len(own.links)
    row = {
        "nodes": count,
        "finds": float(table_of(own).totals("rows").sum()),
        "links": links,
        "density": density(own.links),
        "components": own.counts.components,
        "clustering": float(own.statistic("clustering").mean()),
        "communities": own.communities.count,
        "modularity": own.communities.modularity,
    }
    if not before:
        return row | dict.fromkeys(("links kept", "links gained", "links lost"), np.nan)
    now, then = (_links_among_all(whole, each).keys for each in (own, before))
    kept = len(np.intersect1d(now, then))
    lost = len(before.links) - kept
    return row | {"links kept": kept, "links gained": links - kept, "links lost": lost}


def networks_of(project: Project) -> tuple[Project, dict[str, Project | None]]:
    """That of the whole table, and each period's."""
    whole = project.variant(in_period=None, link_back=False, size="equal", **WHOLE_NETWORK)
    if not any((every := dict(each_period(whole))).values()):
        raise InputError(NO_NETWORKS)
    return whole, every


def figures_by_period(whole: Project, every: dict[str, Project | None]) -> dict[str, Any]:
    earlier = dict(zip(every, [None, *every.values()], strict=False))
    rows = {name: _figures(whole, own, earlier[name]) for name, own in every.items() if own}
    columns: dict[str, Any] = {"period": list(every)}
    for figure in next(iter(rows.values())):
        columns[figure] = [rows[name][figure] if name in rows else np.nan for name in every]
    return columns


def needs_periods(project: Project) -> str:
    return "" if project.builder.periods.names else NO_PERIODS


def _periods(project: Project, picks: Picks) -> Chart:
    whole, every = networks_of(project)
    periods = {name: own for name, own in every.items() if own}
    columns = figures_by_period(whole, every)
    text = f"Each period’s own network: {next(iter(periods.values())).network.description}."
    if lacking := [name for name in every if name not in periods]:
        text += f" Too few contexts have finds in {listed(lacking, len(lacking), 6)}."
    if sum(len(own.nodes) for own in periods.values()) == len(
        {label for own in periods.values() for label in own.nodes.labels.tolist()}
    ):
        text += " No node is in two periods, so no link or community can last."
    if whole.builder.periods.has_unplaced:
        text += " Some finds are in no period; the notes on the data name them."
    text += "\nClick a panel to put its period in view."
    if project.settings.data.slices:
        text += " Neighbouring periods share the same finds, so part of their likeness is built in."
    offers = {"Show all periods together": {"in_period": None}}
    offers = offers if project.settings.data.in_period else {}
    if len(periods) > MOST_PANELS:
        return Chart(f"{text} Up to {MOST_PANELS} are drawn.", listing(columns), offers=offers)
    colourings, legend = _colourings(whole, list(periods.values()))
    pairs = zip(periods.values(), colourings, strict=True)
    if picks.get("places") == ("own",):
        networks = [_in_own_layout(whole, *pair) for pair in pairs]
    else:
        layout = _common_layout(whole, list(periods.values()))
        networks = [_in_common_layout(whole, *pair, layout) for pair in pairs]
        text += " Nodes stay in place; those with no finds in a period are dots."
    panels = tuple(map(_panel, periods, periods.values(), networks))
    across = columns_for(len(panels), networks[0].layout)
    return Chart(text, listing(columns), panels, across, legend.titled_keys, offers=offers)


PERIODS = Study(
    "periods",
    TAB,
    "A network for each period",
    _periods,
    needs_periods,
    _places_control,
)
