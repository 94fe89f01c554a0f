"""What the builders that start from a table have in common."""

from ..core.errors import naming
from ..core.words import counted
from ..core.work import Progress
from ..data.dataset import Dataset, Samples
from ..settings.sections import DataSettings
from .builder import Builder
from .features import Prepared, prepare
from .kinds import are_mostly_whole


class TableBuilder(Builder):
    prepared: Prepared

    def __init__(
        self, dataset: Dataset, samples: Samples, settings: DataSettings, progress: Progress
    ) -> None:
        super().__init__(dataset, settings)
        progress("Checking the table", None)
        with naming(dataset.name):
            self.prepared = prepared = prepare(samples, settings)
        self.left_out, self.nouns = prepared.left_out, prepared.kind.nouns
        self.notes += prepared.notes
        self.periods = prepared.periods
        self.data_words, self.has_finds = prepared.kind.name, prepared.kind.of_finds
        sides = (counted(len(getattr(prepared.samples, s)), noun) for s, noun in self.nouns.items())
        self.size = " × ".join(sides)
        if prepared.counts_finds and are_mostly_whole(prepared.samples.numeric_values):
            self.size += f", {counted(round(prepared.samples.numeric_values.sum()), 'find')}"

    @property
    def stated(self) -> dict[str, str]:
        return {"kind": self.prepared.kind.name}
