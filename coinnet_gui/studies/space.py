"""Similarity against distance, and the network phase by phase."""

import numpy as np
import scipy

from ..analyses.evidence.result import SIGNIFICANT, USUAL_REPLICATES
from ..core.errors import InputError
from ..core.mantel import mantel
from ..core.words import counted, shortened
from ..data.geography import NO_COORDINATES, coordinates_of
from ..data.listings import listing
from ..figures.charts import SECOND, Chart, Cloud, Line, Panel, SmallNetwork
from ..figures.scene import colouring_of, scene_of, small_scene
from ..project.analysis import SIMILARITIES, Analysis
from ..project.node_values import steps_of
from ..project.stages import stage
from .evidence.question import p_words
from .study import Control, Picks, Study

TAB = "Space, time"
MOST_NODES, MOST_POINTS, BANDS = 1500, 6000, 12
MOST_PANELS = 24


@stage((*SIMILARITIES, "map_unit", "seed"))
def _distance_decay(analysis: Analysis) -> Chart:
    analysis = analysis.core
    geography, seed = analysis.geography, analysis.settings.seed
    generator, placed = np.random.default_rng(seed), geography.known
    placed = placed if analysis.given else placed[~analysis.features.empty[placed]]
    if len(placed) < 5:
        raise InputError("This needs at least five nodes that have both values and coordinates.")
    nodes = np.sort(generator.permutation(placed)[:MOST_NODES])
    alike, apart = (
        analysis.similarities.between(nodes, nodes, analysis.progress),
        geography.distances(nodes),
    )
    if not apart.any():
        raise InputError("All the nodes are at one point, so there are no distances to compare.")
    rho, shuffled = mantel(alike, apart, USUAL_REPLICATES, seed, analysis.progress)
    p = (1 + np.sum(np.abs(shuffled) >= abs(rho) - 1e-12)) / (1 + len(shuffled))

    unit, size = geography.fitting_unit(apart.max() / 3)
    x, y = (scipy.spatial.distance.squareform(m, checks=False) for m in (apart / size, alike))
    cuts = np.unique(np.quantile(x, np.linspace(0, 1, BANDS + 1)[1:-1]))
    band = np.unique(np.searchsorted(cuts, x), return_inverse=True)[1]
    pairs = np.bincount(band)
    middle, mean = np.bincount(band, x) / pairs, np.bincount(band, y) / pairs
    drawn = generator.choice(len(x), min(len(x), MOST_POINTS), replace=False)
    verdict = "Similarity has no clear tie to distance"
    if p <= SIGNIFICANT:
        verdict = f"{'Nearer' if rho < 0 else 'Further'} nodes tend to be more alike"
    text = (
        f"{verdict} (Mantel test: rank correlation {rho:z.2f}, {p_words(p)}, two-sided, "
        f"{len(shuffled)} shuffles of {counted(len(nodes), 'node')}"
        f"{f' sampled from {len(placed):,}' * (len(nodes) < len(placed))}). "
        "That shows a pattern, not its cause: neighbours may also share a date.\n"
        f"Each point is a pair{f', of {len(drawn):,} drawn at random' * (len(drawn) < len(x))}. "
        "The line joins the means of bands of distance."
    )
    marks = Cloud(np.column_stack([x[drawn], y[drawn]])), Line(middle, mean, SECOND)
    name = "weight" if analysis.given else analysis.measure.title
    numbers = listing({f"mean distance ({unit})": middle, "mean similarity": mean, "pairs": pairs})
    return Chart(text, numbers, (Panel("", marks, f"distance ({unit})", name),))


def _phases(analysis: Analysis, picks: Picks) -> Chart:
    (name,), layout, colouring = picks["attribute"], analysis.layout, colouring_of(analysis)
    values = steps_of(analysis.nodes)[name]
    if len(values) > MOST_PANELS:
        raise InputError(f"{name} has {len(values)} values, and {MOST_PANELS} panels is the most.")
    panels, sizes = [], []
    for value in values:
        scene = scene_of(analysis.variant(step=(name, value), labels="none"), colouring)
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
    # The grid in which the panels come out largest on a landscape page.
    width, height = np.ptp(layout.xy, axis=0) + 1e-9
    grids = range(1, len(panels) + 1)
    columns = max(grids, key=lambda n: min(1.4 / n / width, 1 / -(-len(panels) // n) / height))
    return Chart(text, numbers, tuple(panels), columns, colouring.titled_keys)


def _phase_control(analysis: Analysis) -> list[Control]:
    names, step = steps_of(analysis.nodes), analysis.settings.step
    default = (step[0],) if step and step[0] in names else ()
    return [Control("attribute", "By", {name: name for name in names}, default)]


DISTANCE = Study(
    "distance",
    TAB,
    "Similarity against distance",
    lambda analysis, picks: _distance_decay(analysis),
    lambda analysis: "" if coordinates_of(analysis.core.nodes) else NO_COORDINATES,
)
PHASES = Study(
    "phases",
    TAB,
    "Phase by phase",
    _phases,
    lambda analysis: (
        ""
        if steps_of(analysis.nodes)
        else "This needs a phase or a period: an attribute of the nodes that has a few values."
    ),
    _phase_control,
)
