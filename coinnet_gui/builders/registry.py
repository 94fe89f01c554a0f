"""Which builder the data and the settings call for."""

from ..core.errors import InputError
from ..core.work import Progress
from ..data.dataset import Dataset, ImportedNetwork
from ..settings.sections import DataSettings
from .builder import Builder
from .imported import ImportedBuilder
from .similarity import SimilarityBuilder
from .topology import TopologyBuilder
from .two_mode import TwoModeBuilder


def make_builder(
    dataset: Dataset, settings: DataSettings, weighted: bool, progress: Progress
) -> Builder:
    """`weighted` says how to read a network that is rebuilt from its topology."""
    if isinstance(dataset.content, ImportedNetwork):
        if settings.slices or settings.period or settings.in_period:
            raise InputError(f"{dataset.name}: A ready-made network cannot be split into periods.")
        imported = ImportedBuilder(dataset, dataset.content, settings)
        return TopologyBuilder(imported, weighted, progress) if settings.topology else imported
    if settings.topology:
        raise InputError(
            f"{dataset.name}: Only a ready-made network can be rebuilt from its topology."
        )
    kind = TwoModeBuilder if settings.nodes == "both" else SimilarityBuilder
    return kind(dataset, dataset.content, settings, progress)
