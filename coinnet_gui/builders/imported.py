"""A network or a matrix that the user supplied, drawn as it is."""

from collections.abc import Iterator

from ..core.cache import Cache
from ..core.engine.sources import GivenLinks, Similarities
from ..core.errors import naming
from ..core.limits import check_magnitudes
from ..core.words import counted, quoted
from ..core.work import Progress
from ..data.dataset import Dataset, ImportedNetwork
from ..data.subset import LeftOut, network_without_chosen
from ..settings.sections import DataSettings
from .builder import Builder


class ImportedBuilder(Builder):
    def __init__(self, dataset: Dataset, network: ImportedNetwork, settings: DataSettings) -> None:
        super().__init__(dataset, settings)
        left_out: list[LeftOut] = []
        self.network = network = network_without_chosen(network, settings.subset, left_out)
        with naming(dataset.name):
            check_magnitudes(network.links.weight, self._link_name)
        self.nodes, self.left_out = network.nodes, tuple(left_out)
        self.nouns = {"rows": "node", "columns": "statistic"}
        self.notes += tuple(each.sentence("node") for each in left_out)
        self.data_words, links = "a network", counted(len(network.links), "link")
        if network.all_pairs:
            self.data_words = "a matrix"
            links = counted(len(network.links), "similarity", "similarities") + " other than 0"
        self.size = f"{counted(len(network.nodes), 'node')}, {links}"
        self.default_threshold = "suggested" if network.all_pairs else "all"

    def similarities(self, alpha: float, cache: Cache, progress: Progress) -> Similarities:
        return cache.get(GivenLinks, (self.network.links,))

    def methods_sentences(self, alpha: float) -> Iterator[str]:
        yield from ()

    def title(self, alpha: float) -> str:
        return "Similarity" if self.network.all_pairs else "Weight"

    def _link_name(self, link: int) -> str:
        links = self.network.links
        ends = self.network.nodes.labels[[links.source[link], links.target[link]]]
        return f"the link from {quoted(ends[0])} to {quoted(ends[1])}"
