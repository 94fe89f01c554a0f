"""How far a network's overall figures move when its finds are drawn again."""

import numpy as np

from ...builders.builder import Builder
from ...core.arrays import Floats
from ...core.communities import leiden
from ...core.links import Links
from ...core.rules import Linking
from ...core.statistics import Graph, clustering
from ...core.work import Progress, map_jobs
from ...settings.sections import CommunitySettings
from .random_tables import RandomTables, generator_for

FIGURES = "density", "clustering", "modularity"
RESAMPLES, DEVIATIONS = 40, 2


def spreads(
    builder: Builder,
    linking: Linking,
    settings: CommunitySettings,
    weighted: bool,
    progress: Progress,
) -> Floats:
    """Half the width of each figure's band; NaN if the table cannot be resampled.

    Resampling adds noise, which thins a network. So only the spread is used, and not the mean.
    """
    tables = RandomTables.of(builder, linking, settings.seed, progress)
    if not tables or not tables.resampling:
        return np.full(len(FIGURES), np.nan)

    def figures(number: int, progress: Progress) -> list[float]:
        table = tables.resample(generator_for(settings.seed, "resample", number))
        links = linking.rule.repeat(linking, tables.compared(table, progress), progress)
        groups = leiden(links, settings.seed, progress, settings.resolution, True)
        return [
            density(links),
            float(clustering(Graph(links, weighted), progress).mean()),
            groups.modularity,
        ]

    found = list(map_jobs(figures, range(RESAMPLES), "Resampling the period", progress))
    return np.asarray(DEVIATIONS * np.std(found, axis=0, ddof=1))


def density(links: Links) -> float:
    return 2 * len(links) / (links.node_count * (links.node_count - 1))
