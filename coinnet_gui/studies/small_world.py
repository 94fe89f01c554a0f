"""The small-world test: clustering and paths, against rewired networks and those of null tables."""

import numpy as np

from ..analyses.evidence.nulls import rewired
from ..analyses.evidence.random_tables import RandomTables, generator_for
from ..analyses.evidence.result import LEAST_REPLICATES as REPLICATES
from ..core.arrays import Floats
from ..core.links import Links
from ..core.paths import all_paths
from ..core.statistics import Graph, clustering
from ..core.work import Progress, map_jobs
from ..data.listings import listing
from ..figures.charts import MAIN, SECOND, Chart, Line, Panel
from ..figures.colouring import Key
from ..figures.symbols import GROUP_COLOURS
from ..project.analysis import LINKS, Analysis
from ..project.stages import stage
from .study import Study, needs_links

LEAST_NODES = 20
MOST_NODES = 300
# Paths count as short up to this multiple of the rewired networks'.
SHORT = 2.0


def _figures(links: Links, progress: Progress) -> tuple[float, float]:
    """Mean clustering and mean path; of a large network, those of some evenly spread nodes."""
    graph, linked = Graph(links), np.flatnonzero(links.degree)
    some = linked[:: max(len(linked) // MOST_NODES, 1)]
    local = clustering(graph, progress, some)[some].mean() * len(linked) / links.node_count
    paths = all_paths(links, False, False, progress, some)
    return float(local), float(paths.total.sum() / graph.reach[some].sum())


def _verdict(seen: tuple[float, float], shuffled: Floats, nulls: Floats) -> str:
    path = seen[1] / max(shuffled[:, 1].mean(), 1e-9)
    against = f"{seen[0]:.2f} against {shuffled[:, 0].mean():.2f}"
    if seen[0] <= shuffled[:, 0].max():
        return f"Not a small world: it is no more clustered than rewired networks ({against})."
    if path > SHORT:
        return (
            f"Not a small world: it is clustered ({against} when rewired), but its paths are "
            f"{path:.1f} times as long as in rewired networks."
        )
    text = (
        f"it is more clustered than rewired networks ({against}), with paths only {path:.1f} "
        "times as long."
    )
    if not len(nulls):
        return f"A small world: {text}"
    if seen[0] > nulls[:, 0].max():
        return (
            f"A small world: {text} It is also more clustered than the networks of all "
            f"{REPLICATES} null tables ({nulls[:, 0].mean():.2f})."
        )
    return (
        f"A small world only in form: {text} But null tables give networks as clustered "
        f"({nulls[:, 0].mean():.2f}), "
        "since any similarity network is clustered by construction."
    )


@stage((*LINKS, "seed"))
def _small_world_test(analysis: Analysis) -> Chart:
    analysis = analysis.core
    links, seed = analysis.links, analysis.settings.seed
    tables = None if analysis.given else RandomTables.of(analysis)
    has_nulls = tables is not None

    def random_figures(number: int, progress: Progress) -> list[tuple[float, float]]:
        generator = generator_for(seed, "small world", number)
        networks = [rewired(links, generator)]
        if tables:
            source = tables.compared(tables.null_table(generator), progress)
            networks.append(tables.equally_dense(source, generator, progress))
        return [_figures(network, progress) for network in networks]

    seen, step = _figures(links, analysis.progress), "Making random networks"
    found = np.array(list(map_jobs(random_figures, range(REPLICATES), step, analysis.progress)))
    shuffled, nulls = found[:, 0], found[:, 1:].reshape(-1, 2)
    text = _verdict(seen, shuffled, nulls)
    if np.count_nonzero(links.degree) < LEAST_NODES:
        text = f"Too few nodes to tell: the test needs at least {LEAST_NODES} with links."
    elif analysis.counts.largest < 0.9 * np.count_nonzero(links.degree):
        text = (
            f"The network is in {analysis.counts.components} pieces, so it is no single world. "
            f"Counting paths only within them: {text}"
        )
    text += " A rewired network keeps each node’s number of links."
    text += " A null table is yours, shuffled." * has_nulls
    if np.count_nonzero(links.degree) >= 2 * MOST_NODES:
        text += f" The figures are estimated from about {MOST_NODES} nodes."
    groups = {
        "this network": (np.array([seen]), SECOND),
        "rewired": (shuffled, MAIN),
        "null tables": (nulls, GROUP_COLOURS[2]),
    }
    groups = {name: group for name, group in groups.items() if len(group[0])}
    marks = tuple(
        Line(points[:, 1], points[:, 0], colour, dotted=True) for points, colour in groups.values()
    )
    every = np.concatenate([points for points, _ in groups.values()])
    names = [name for name, (points, _) in groups.items() for _ in points]
    numbers = listing({"network": names, "mean clustering": every[:, 0], "mean path": every[:, 1]})
    keys = tuple(Key(name, colour) for name, (_, colour) in groups.items())
    return Chart(
        text, numbers, (Panel("", marks, "mean path, in links", "mean clustering"),), keys=keys
    )


SMALL_WORLD = Study(
    "small-world",
    "Explore",
    "Is it a small world?",
    lambda analysis, picks: _small_world_test(analysis),
    lambda analysis: (
        "A two-mode network has no triangles, so it has no clustering to test."
        if analysis.settings.nodes == "both"
        else needs_links(analysis)
    ),
)
