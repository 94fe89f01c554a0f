"""The small-world test: clustering and paths, against rewired networks and those of null tables."""

import numpy as np

from ..analyses.small_world import MOST_NODES, small_world_test
from ..core.arrays import Floats
from ..core.palettes import GROUP_COLOURS
from ..data.listings import listing
from ..figures.charts import MAIN, SECOND, Chart, Line, Panel
from ..figures.colouring import Key
from ..project.project import Project
from .study import Picks, Study, needs_links

LEAST_NODES = 20
# Paths count as short up to this multiple of the rewired networks'.
SHORT = 2.0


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
            f"{len(nulls)} null tables ({nulls[:, 0].mean():.2f})."
        )
    return (
        f"A small world only in form: {text} But null tables give networks as clustered "
        f"({nulls[:, 0].mean():.2f}), "
        "since any similarity network is clustered by construction."
    )


def _small_world(project: Project, picks: Picks) -> Chart:
    links, seed = project.linking.links, project.settings.communities.seed
    test = project.cached(small_world_test, project.builder, project.linking, seed)
    seen, shuffled, nulls = test.seen, test.rewired, test.nulls
    text = _verdict(seen, shuffled, nulls)
    if np.count_nonzero(links.degree) < LEAST_NODES:
        text = f"Too few nodes to tell: the test needs at least {LEAST_NODES} with links."
    elif project.counts.largest < 0.9 * np.count_nonzero(links.degree):
        text = (
            f"The network is in {project.counts.components} pieces, so it is no single world. "
            f"Counting paths only within them: {text}"
        )
    text += " A rewired network keeps each node’s number of links."
    text += " A null table is yours, shuffled." * bool(len(nulls))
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
    _small_world,
    lambda project: (
        "A two-mode network has no triangles, so it has no clustering to test."
        if project.settings.data.nodes == "both"
        else needs_links(project)
    ),
)
