"""What every way to make a network has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np

from ..core.arrays import Flags
from ..core.cache import Cache
from ..core.engine.sources import Similarities
from ..core.rules import Linking
from ..core.work import Progress
from ..data.dataset import Axis, Dataset
from ..data.network import Network
from ..data.subset import LeftOut
from ..settings.sections import DataSettings
from .features import Features, Prepared
from .periods import Periods


class Builder(ABC):
    """The nodes and the similarity of each pair, from which a rule picks the links.

    It is made on a worker and never changes, so any thread may read it.
    """

    nodes: Axis
    left_out: tuple[LeftOut, ...]
    nouns: dict[str, str]  # what one of the "rows" is called, and one of the "columns"
    data_words: str  # such as "counts"
    size: str  # such as "152 contexts × 251 types, 17,688 finds"
    # The table behind the network, if it has one; and its scaled values, if a measure is at work.
    prepared: Prepared | None = None
    features: Features | None = None
    periods = Periods()
    has_finds = False  # whether the user's data are counts or presences
    can_link_back = False
    value_name = "weight"
    customary_top: float | None = None
    default_threshold = "suggested"

    def __init__(self, dataset: Dataset, settings: DataSettings) -> None:
        self.dataset, self.settings = dataset, settings
        self.notes = dataset.notes  # what was decided on the way, in sentences

    @abstractmethod
    def similarities(self, alpha: float, cache: Cache, progress: Progress) -> Similarities: ...

    @abstractmethod
    def methods_sentences(self, alpha: float) -> Iterator[str]:
        """How the nodes were compared."""

    @property
    def noun(self) -> str:
        """Of a node."""
        return self.nouns.get(self.settings.nodes, "node")

    @property
    def stated(self) -> dict[str, str]:
        """The settings that a command must give, whoever chose them."""
        return {}

    def title(self, alpha: float) -> str:
        """Of a link's weight."""
        return "Weight"

    def too_small(self, enough_finds: int) -> Flags:
        """A node of one find always resamples to itself, which would look like full support."""
        if not (self.features and self.prepared and self.prepared.counts_finds):
            return np.zeros(len(self.nodes), bool)
        return self.prepared.totals(self.settings.nodes) < enough_finds

    def threshold_fault(self, threshold: float, sign: float, source: Similarities) -> str:
        """Why this T cannot be meant, or ""."""
        return ""


def build_network(builder: Builder, linking: Linking, alpha: float) -> Network:
    rule, source = linking.rule, linking.ranking.source
    description = builder.title(alpha) + rule.brief(linking, builder.customary_top)
    return Network(
        builder.nodes,
        linking.links,
        description,
        rule.sign,
        source.value_range,
        linking.filter_words,
    )
