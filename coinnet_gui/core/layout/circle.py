"""All nodes on one circle: community by community, and within each by seriation."""

import numpy as np

from ..statistics import seriation
from .packing import Layout
from .task import Task


def circle(task: Task) -> Layout:
    links = task.links
    group = links.component if task.communities is None else task.communities
    group = np.where(links.degree > 0, group, group.max() + 1)
    rank = np.argsort(seriation(links, task.progress))
    # Communities follow each other in the seriation's order too.
    middle = np.bincount(group, rank) / np.maximum(np.bincount(group), 1)
    order = np.lexsort((rank, group, middle[group]))
    gaps = np.cumsum(np.diff(group[order], prepend=-1) != 0)
    steps = np.arange(len(order)) + gaps * max(
        0.7, min(len(order) / 150, len(order) / gaps[-1] / 5)
    )
    angles = np.empty(len(order))
    angles[order] = 2 * np.pi * steps / (steps[-1] + 1)
    radius = len(order) ** 0.5
    xy = radius * np.column_stack([np.sin(angles), np.cos(angles)])
    return Layout(xy, radius * float(np.clip(2.4 / (steps[-1] + 1), 0.004, 0.028)), links.component)
