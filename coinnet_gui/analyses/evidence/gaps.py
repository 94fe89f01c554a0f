"""Do the rows fall into distinct groups, change gradually, or form one cloud?

K groups with gaps between them give a neighbourhood graph K small eigenvalues and then a jump
(von Luxburg 2007). As in SigClust (Liu et al. 2008), the jump is set against those of rivals that
are fitted to the table and have no gaps: one gradient, one Gaussian cloud and, for finds, one
assemblage. The groups are distinct only if every rival is beaten.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import scipy
from numpy.polynomial import chebyshev

from ...core.arrays import Floats, Ints, Table
from ...core.links import numbered_by_size
from ...core.scaling import proportions
from ...core.tables import with_values
from ...core.work import Progress, in_parallel, use_serial_blas

LEAST_ROWS, MOST_ROWS, MOST_TYPES, MOST_GROUPS, AXES = 20, 200, 300, 8, 10
# Of each rival; and more for a close call, where p is within a factor of 3 of the level.
DRAWS, MORE_DRAWS = 99, 200
LEVEL = 0.05
# A gradient runs from −1 to 1. Measurements follow a cubic. Each type of find rises and falls in
# its turn, so finds follow a running mean, with Gaussian weights of this deviation.
DEGREE, WINDOW, STEPS = 3, 0.08, np.linspace(-1, 1, 1000)
# Two views, as (axes, kernel width): a broad one finds two or three groups that touch, and a fine
# one finds more and smaller groups.
BROAD, FINE = (2, 2.0), (AXES, 0.7)
# A faint link between all rows keeps a few outliers from passing for a group (Amini et al. 2013).
FAINT = 0.01

PATTERNS = DISTINCT, GRADUAL, CLOUD, UNKNOWN = (
    "distinct groups",
    "gradual change",
    "one cloud",
    "cannot tell",
)

Rival: TypeAlias = Callable[[np.random.Generator], Floats]


@dataclass(frozen=True, eq=False)
class Pattern:
    answer: str  # one of `PATTERNS`
    # How many rows were tested: none is empty, equal ones count once, and `MOST_ROWS` at most.
    rows: int
    # Each row's group, from 0 by falling size, if they are distinct. An empty row of finds has −1.
    group: Ints | None = None
    # The p of the jump, against one gradient and against one cloud or assemblage.
    p_gradient: float = np.nan
    p_cloud: float = np.nan
    # The p of being more drawn out, or more evenly spread, than one cloud or assemblage.
    p_drawn_out: float = np.nan


def pattern_of(
    table: Table, finds: bool, most_draws: int, generator: np.random.Generator, progress: Progress
) -> Pattern:
    """`finds` are presences, counts or amounts in any unit, and are compared by the Hellinger
    distance (Legendre & Gallagher 2001). Other values must be scaled already."""
    use_serial_blas()
    table = with_values(table, table.data / np.abs(table.data).max(initial=0))
    table = _root_shares(table) if finds else table
    filled = np.diff(table.indptr) > 0 if finds else np.full(table.shape[0], True)
    values = _sample(table[np.flatnonzero(filled)], generator)
    if len(values) < LEAST_ROWS:
        return Pattern(UNKNOWN, len(values))

    points = _principal(values)
    rivals = _rivals(values, points, finds)

    def draw(lots: np.random.Generator) -> list[Floats]:
        return [_figures(_principal(rival(lots))) for rival in rivals]

    figures = [[_figures(points)] * len(rivals)]
    for draws in (DRAWS, MORE_DRAWS) if most_draws > DRAWS else (most_draws,):
        figures += in_parallel(draw, generator.spawn(draws), "Looking for gaps", progress)
        ps, (axes, width), count = _against_rivals(np.array(figures))
        if not LEVEL / 3 < max(ps[:2]) < 3 * LEVEL:
            break
    if max(ps[:2]) > LEVEL:
        return Pattern(GRADUAL if ps[2] <= LEVEL else CLOUD, len(values), None, *ps)

    own = _spectral_groups(points[:, :axes], width, count)
    # Every row joins the group of the nearest row that was tested.
    nearest = [
        np.argmin((values**2).sum(axis=1) - 2 * (table[start : start + 5000] @ values.T), axis=1)
        for start in range(0, len(filled), 5000)
    ]
    group = np.full(len(filled), -1, np.int32)
    group[filled] = numbered_by_size(own[np.concatenate(nearest)[filled]])
    return Pattern(DISTINCT, len(values), group, *ps)


def _root_shares(finds: Table) -> Table:
    """The roots of each row's shares of the most widespread types."""
    widespread = np.argsort(-np.bincount(finds.indices, minlength=finds.shape[1]), kind="stable")
    shares = proportions(finds[:, np.sort(widespread[:MOST_TYPES])])
    return with_values(shares, np.sqrt(shares.data))


def _sample(table: Table, generator: np.random.Generator) -> Floats:
    """Rows that differ, since repeats of rounded values or of single finds would make groups."""
    rows = generator.permutation(table.shape[0])[: 5 * MOST_ROWS]
    return generator.permutation(np.unique(table[rows].toarray().round(10), axis=0))[:MOST_ROWS]


def _principal(values: Floats) -> Floats:
    """The scores on the first principal components."""
    values = values - values.mean(axis=0)
    if values.shape[1] < len(values):
        return np.asarray(values @ np.linalg.eigh(values.T @ values)[1][:, ::-1][:, :AXES])
    squares, vectors = np.linalg.eigh(values @ values.T)
    return np.asarray((vectors * np.sqrt(np.abs(squares)))[:, ::-1][:, :AXES])


def _laplacian(points: Floats, width: float) -> tuple[Floats, Floats]:
    """I − D^−½ W D^−½ and D^−½, for W = exp(−d² / (width σi σj)) (Zelnik-Manor & Perona 2004).

    σ is the distance to the √n-th nearest, but no less than its median: a gap is a thin place, and
    a scale that followed the density everywhere would hide it.
    """
    squares = scipy.spatial.distance.cdist(points, points, "sqeuclidean")
    nearest = round(len(points) ** 0.5)
    reach = np.sqrt(np.partition(squares, nearest)[:, nearest])
    reach = np.maximum(reach, max(float(np.median(reach)), 1e-9))
    weights = np.exp(-np.minimum(squares / np.outer(width * reach, reach), 50))
    np.fill_diagonal(weights, 0)
    weights += FAINT * weights.mean()
    scale = weights.sum(axis=1) ** -0.5
    return np.eye(len(points)) - weights * np.outer(scale, scale), scale


def _eigenvectors(points: Floats, width: float) -> Floats:
    laplacian, scale = _laplacian(points, width)
    return np.asarray(np.linalg.eigh(laplacian)[1] * scale[:, None])


def _figures(points: Floats) -> Floats:
    """−log λ2 and the evenness of the first axis (Geary 1935), which show a gradient; then each
    view's jumps log(λ[K + 1] / λ[K]) from K = 2, while a group can hold more than √n rows."""
    broad, fine = (
        np.log(np.linalg.eigvalsh(_laplacian(points[:, :axes], width)[0])[1 : most + 1])
        for (axes, width), most in (
            (BROAD, 3),
            (FINE, min(MOST_GROUPS, int(0.75 * len(points) ** 0.5))),
        )
    )
    first = points[:, 0]
    evenness = np.abs(first - np.median(first)).mean() / (first.std() + 1e-12)
    return np.concatenate([[-fine[0], evenness], np.diff(broad), np.diff(fine)])


def _against_rivals(figures: Floats) -> tuple[tuple[float, float, float], tuple[int, float], int]:
    """The p-values of a `Pattern`, and the view and the K of the clearest jump.

    `figures` is draws × rivals × figures, and its first draw is the table itself.
    """
    # A figure scores its z against the rival that explains it best.
    scores = (figures[:, :, None] - figures.mean(axis=0)) / (figures.std(axis=0) + 1e-12)
    drawn_out = _p_values(scores[:, 1:, 1:, :2].min(axis=2).max(axis=2))
    views = np.split(scores[..., 2:].min(axis=2), [2], axis=2)
    # Each view has an equal say, however many jumps it looks at.
    best = np.array([view.max(axis=2) for view in views])
    best = (best - best.mean(axis=1, keepdims=True)) / (best.std(axis=1, keepdims=True) + 1e-12)
    jump, view = _p_values(best.max(axis=0)), int(best[:, 0].min(axis=1).argmax())
    ps = float(jump[0]), float(jump[1:].max()), float(drawn_out.max())
    return ps, (BROAD, FINE)[view], 2 + int(views[view][0, 0].argmax())


def _p_values(scores: Floats) -> Floats:
    """For each rival (column), the share of scores that reach the table's own, in the first row."""
    return np.asarray((scores >= scores[0]).mean(axis=0))


def _rivals(values: Floats, points: Floats, finds: bool) -> list[Rival]:
    """The gradient first. Its order is the second eigenvector's (Atkins et al. 1998) or, for
    finds, that of correspondence analysis if it fits better, as it does in long sequences."""

    def cloud(lots: np.random.Generator) -> Floats:
        return np.asarray(points.std(axis=0) * lots.normal(size=points.shape))

    if not finds:
        return [_values_along(points, _places(_eigenvectors(points, BROAD[1])[:, 1])), cloud]
    shares = values[:, values.any(axis=0)] ** 2
    by_correspondence = _principal(shares / np.sqrt(shares.mean(axis=0)))[:, 0]
    place = min(
        map(_places, [by_correspondence, _eigenvectors(points, FINE[1])[:, 1]]),
        key=lambda place: ((values - _running(place, place, WINDOW) @ values) ** 2).sum(),
    )
    return [_finds_along(shares, place, WINDOW), cloud, _finds_along(shares, place, np.inf)]


def _places(axis: Floats) -> Floats:
    return np.linspace(-1, 1, len(axis))[np.argsort(np.argsort(axis))]


def _running(at: Floats, place: Floats, window: float) -> Floats:
    """The weights of a running mean."""
    weights = np.exp(-((np.subtract.outer(at, place) / window) ** 2) / 2)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _by_length(curve: Floats) -> Floats:
    """Chances that spread rows evenly along a curve, and so fill its gaps."""
    steps = np.linalg.norm(np.gradient(curve, axis=0), axis=1) + 1e-12
    return np.asarray(steps / steps.sum())


def _values_along(points: Floats, place: Floats) -> Rival:
    """One gradient, with the rows' own residuals under random signs."""
    terms = chebyshev.chebfit(place, points, DEGREE)
    curve, fitted = (chebyshev.chebval(at, terms).T for at in (STEPS, place))
    chances, count = _by_length(curve), len(points)
    return lambda lots: (
        lots.choice(curve, count, p=chances) + (points - fitted) * lots.choice([-1, 1], (count, 1))
    )


def _finds_along(shares: Floats, place: Floats, window: float) -> Rival:
    """One gradient, or with an endless window one assemblage. A row of shares p, fitted by f, gets
    the number of finds that would scatter as far: (1 − Σf²) / Σ(p − f)². So no unit matters."""
    weights = _running(place, place, window)
    curve, fitted = _running(STEPS, place, window) @ shares, weights @ shares
    scatter = ((shares - fitted) ** 2).sum(axis=1) / (1 - weights.diagonal().mean())
    sizes = np.maximum((1 - (fitted**2).sum(axis=1)) / (scatter + 1e-9), 1).round().astype(np.int64)
    curve /= curve.sum(axis=1, keepdims=True)
    chances = _by_length(np.sqrt(curve))
    return lambda lots: np.sqrt(
        lots.multinomial(sizes, lots.choice(curve, len(sizes), p=chances)) / sizes[:, None]
    )


def _spectral_groups(points: Floats, width: float, count: int) -> Ints:
    """Ward's groups of the first eigenvectors' unit rows (Ng, Jordan & Weiss 2002)."""
    vectors = _eigenvectors(points, width)[:, :count]
    tree = scipy.cluster.hierarchy.ward(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
    return np.asarray(scipy.cluster.hierarchy.fcluster(tree, count, "maxclust"))
