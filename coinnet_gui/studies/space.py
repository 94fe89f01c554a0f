"""Similarity against distance, and the network phase by phase."""

import numpy as np

from ..analyses.distance_decay import distance_decay
from ..analyses.evidence.result import SIGNIFICANT
from ..core.errors import InputError
from ..core.layout.packing import Layout
from ..core.words import counted, shortened
from ..data.geography import NO_COORDINATES, coordinates_of
from ..data.listings import listing
from ..figures.charts import SECOND, Chart, Cloud, Line, Panel, SmallNetwork
from ..figures.scene import colouring_of, scene_of, small_scene
from ..project.node_values import steps_of
from ..project.project import Project
from .evidence.question import p_words
from .study import Control, Picks, Study

TAB = "Space, time"
MOST_PANELS = 24


def _distance(project: Project, picks: Picks) -> Chart:
    project, seed = project.without_reattached, project.settings.communities.seed
    builder = project.builder
    decay = project.cached(distance_decay, builder, project.similarities, project.geography, seed)
    (middle, mean, pairs), drawn, unit = decay.bands, len(decay.points), decay.unit
    verdict = "Similarity has no clear tie to distance"
    if decay.p <= SIGNIFICANT:
        verdict = f"{'Nearer' if decay.correlation < 0 else 'Further'} nodes tend to be more alike"
    figure = f"rank correlation {decay.correlation:z.2f}"
    if decay.ignoring_sizes is not None:
        verdict += ", allowing for sample size"
        figure = f"partial {figure}, or {decay.ignoring_sizes:z.2f} if size is ignored"
    text = (
        f"{verdict} (Mantel test: {figure}, {p_words(decay.p)}, "
        f"two-sided, {decay.shuffles} shuffles of {counted(decay.nodes, 'node')}"
        f"{f' sampled from {decay.placed:,}' * (decay.nodes < decay.placed)}). "
        "That shows a pattern, not its cause: neighbours may also share a date.\n"
        f"Each point is a pair{f', of {drawn:,} drawn at random' * int(drawn < pairs.sum())}. "
        "The line joins the means of bands of distance."
    )
    marks = Cloud(decay.points), Line(middle, mean, SECOND)
    numbers = listing({f"mean distance ({unit})": middle, "mean similarity": mean, "pairs": pairs})
    return Chart(text, numbers, (Panel("", marks, f"distance ({unit})", builder.value_name),))


def _phases(project: Project, picks: Picks) -> Chart:
    (name,), layout, colouring = picks["attribute"], project.layout, colouring_of(project)
    values = steps_of(project.nodes)[name]
    if len(values) > MOST_PANELS:
        raise InputError(f"{name} has {len(values)} values, and {MOST_PANELS} panels is the most.")
    panels, sizes = [], []
    for value in values:
        scene = scene_of(project.variant(step=(name, value), labels="none"), colouring)
        sizes.append((int(scene.worth_a_label.sum()), len(scene.strokes.links)))
        title = (
            f"{shortened(value)}\n{counted(sizes[-1][0], 'node')}, {counted(sizes[-1][1], 'link')}"
        )
        panels.append(
            Panel(
                title, (SmallNetwork(small_scene(scene), layout),), adopts={"step": (name, value)}
            )
        )
    text = (
        f"The network by {name}, with every node held in place. Each panel has the links among its "
        "own nodes; the other nodes are dots."
    )
    numbers = listing(
        {name: list(values), "nodes": [n for n, _ in sizes], "links": [n for _, n in sizes]}
    )
    columns = columns_for(len(panels), layout)
    return Chart(text, numbers, tuple(panels), columns, colouring.titled_keys)


def columns_for(count: int, layout: Layout) -> int:
    """The grid in which so many panels come out largest on a landscape page."""
    width, height = np.ptp(layout.xy, axis=0) + 1e-9
    return max(range(1, count + 1), key=lambda n: min(1.4 / n / width, 1 / -(-count // n) / height))


def _phase_control(project: Project) -> list[Control]:
    names, step = steps_of(project.nodes), project.settings.style.step
    default = (step[0],) if step and step[0] in names else ()
    return [Control("attribute", "By", {name: name for name in names}, default)]


DISTANCE = Study(
    "distance",
    TAB,
    "Similarity against distance",
    _distance,
    lambda project: "" if coordinates_of(project.builder.nodes) else NO_COORDINATES,
)
PHASES = Study(
    "phases",
    TAB,
    "Phase by phase",
    _phases,
    lambda project: (
        ""
        if steps_of(project.nodes)
        else "This needs a phase or a period: an attribute of the nodes that has a few values."
    ),
    _phase_control,
)
