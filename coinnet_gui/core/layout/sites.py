"""The map: each node where it was found, and moved only as far as it takes to see them all."""

import numpy as np
import scipy

from ..arrays import Floats
from .packing import Layout, radius_share, shelves
from .task import Task

GOLDEN_ANGLE = np.pi * (3 - 5**0.5)
GAP = 2.35  # between two nodes' centres, in radii
MOST_NODES_PARTED, PARTING_STEPS = 3000, 60


def on_the_map(task: Task) -> Layout:
    """Nodes whose place is unknown stand in rows under the map."""
    assert task.sites is not None
    sites, count = task.sites, task.links.node_count
    known = ~np.isnan(sites[:, 0])
    low, high = sites[known].min(axis=0), sites[known].max(axis=0)
    width = float((high - low).max()) or 1.0
    radius = radius_share(count) * width
    xy = sites.copy()
    xy[known] = _fanned(sites[known], radius)
    if known.sum() <= MOST_NODES_PARTED:
        xy[known] = _parted(xy[known], radius, task)
    rows, _ = shelves(np.full((int(np.sum(~known)), 2), 4 * radius), width)
    xy[~known] = rows + np.array([(low[0] + high[0]) / 2, xy[known, 1].min() - 8 * radius])
    return Layout(xy, radius, task.links.component, sites)


def _fanned(sites: Floats, radius: float) -> Floats:
    """Nodes that share a point stand around it: a few in a ring, many as a sunflower's seeds."""
    _, point, sharing = np.unique(sites, axis=0, return_inverse=True, return_counts=True)
    order, size = np.argsort(point, kind="stable"), sharing[point]
    turn = np.empty(len(sites))
    turn[order] = np.arange(len(sites)) - np.repeat(np.cumsum(sharing) - sharing, sharing)
    ring = np.maximum(GAP / 2 / np.sin(np.pi / np.maximum(size, 2)), 1.5) * (size > 1)
    reach = np.where(size <= 7, ring, 0.62 * GAP * np.sqrt(turn + 1))
    angle = np.where(size <= 7, 2 * np.pi * turn / size, GOLDEN_ANGLE * turn)
    return np.asarray(sites + radius * (reach * [np.sin(angle), np.cos(angle)]).T)


def _parted(xy: Floats, radius: float, task: Task) -> Floats:
    for step in range(PARTING_STEPS):
        task.progress("Placing nodes", step / PARTING_STEPS)
        close = scipy.spatial.KDTree(xy).query_pairs(0.97 * GAP * radius, output_type="ndarray")
        if not len(close):
            break
        one, other = close.T
        way = xy[one] - xy[other] + 1e-6 * radius
        apart = np.hypot(*way.T)[:, None]
        push, crowd = np.zeros_like(xy), np.bincount(close.ravel(), minlength=len(xy))
        np.add.at(push, one, shove := 0.55 * (GAP * radius - apart) * way / apart)
        np.add.at(push, other, -shove)
        xy = xy + push / np.sqrt(np.maximum(crowd, 1))[:, None]
    return xy
