"""A supplied network, rebuilt by comparing its nodes' statistics."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..core.arrays import Floats
from ..core.errors import InputError, naming
from ..core.statistics import STATISTICS, Graph
from ..core.tables import as_table
from ..core.work import Progress
from ..data.dataset import Axis, ImportedNetwork, Samples
from ..data.subset import Subset
from ..settings.sections import DIRECTED
from .imported import ImportedBuilder
from .similarity import SimilarityBuilder


class TopologyBuilder(SimilarityBuilder):
    def __init__(self, original: ImportedBuilder, weighted: bool, progress: Progress) -> None:
        dataset, settings, self._weighted = original.dataset, original.settings, weighted
        with naming(dataset.name):
            samples = topology_table(original.network, settings.topology, weighted, progress)
        super().__init__(dataset, samples, replace(settings, subset=Subset()), progress)
        self.notes = (*original.notes, *self.prepared.notes, *self.features.notes)
        self.left_out, self.nouns, self.has_finds = original.left_out, original.nouns, False
        self.data_words, self.size = original.data_words, original.size

    def methods_sentences(self, alpha: float) -> Iterator[str]:
        yield (
            f"Each node was described by its {', '.join(self.settings.topology)} in the given "
            f"network, read {'with' if self._weighted else 'without'} its weights."
        )
        yield from super().methods_sentences(alpha)

    @property
    def stated(self) -> dict[str, str]:
        return {name: value for name, value in super().stated.items() if name != "kind"}


def topology_table(
    network: ImportedNetwork, names: tuple[str, ...], weighted: bool, progress: Progress
) -> Samples:
    """Each node described by its place in the network, as in Costa's study of C. elegans."""
    graph = Graph(network.links, weighted)

    def feature(name: str) -> Floats:
        if name in STATISTICS:
            return STATISTICS[name].compute(graph, progress)
        if network.arcs is None:
            raise InputError(
                f"{DIRECTED[name]} needs links that have a direction, from a list of links."
            )
        arcs, count = (
            network.arcs.take(network.arcs.source != network.arcs.target),
            len(network.nodes),
        )
        source, target = np.divmod(
            np.unique(arcs.source.astype(np.int64) * count + arcs.target), count
        )
        return np.bincount(target if name == "in-degree" else source, minlength=count).astype(float)

    values = as_table(np.column_stack([feature(name) for name in names]))
    columns, reason = Axis(np.array(names, object)), "They are statistics of the given network."
    return Samples(network.nodes, columns, values, known_kind=("measurements", reason))
