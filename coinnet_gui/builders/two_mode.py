"""Contexts and then types as nodes, each context linked to the types that it holds."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..core.cache import Cache
from ..core.engine.sources import GivenLinks, Similarities
from ..core.errors import InputError
from ..core.limits import check_nodes
from ..core.links import Links
from ..core.tables import row_of_each_value
from ..core.words import distinct_name
from ..core.work import Progress
from ..data.dataset import Attribute, Axis, Dataset, Samples
from ..settings.recipe import MODE
from ..settings.sections import DataSettings
from .features import Prepared
from .table import TableBuilder


class TwoModeBuilder(TableBuilder):
    default_threshold = "all"

    def __init__(
        self, dataset: Dataset, samples: Samples, settings: DataSettings, progress: Progress
    ) -> None:
        super().__init__(dataset, samples, settings, progress)
        self.nodes, self._links = _two_mode(self.prepared)

    def similarities(self, alpha: float, cache: Cache, progress: Progress) -> Similarities:
        return cache.get(GivenLinks, (self._links,))

    def methods_sentences(self, alpha: float) -> Iterator[str]:
        yield "Each context was joined to the types found in it (a two-mode network)."


def _two_mode(prepared: Prepared) -> tuple[Axis, Links]:
    if objection := prepared.two_mode_objection():
        raise InputError(objection.sentence)
    samples, nouns = prepared.samples, prepared.kind.nouns
    rows, columns, values = samples.rows, samples.columns, samples.values
    count = len(rows) + len(columns)
    check_nodes(count)
    modes = np.repeat(np.array(list(nouns.values()), object), (len(rows), len(columns)))
    labels = np.concatenate([rows.labels, columns.labels])
    if not set(rows.labels).isdisjoint(columns.labels):
        labels = modes + " " + labels
    attributes, taken = [Attribute(MODE, modes)], {MODE}
    for axis, padding in (rows, (0, len(columns))), (columns, (len(rows), 0)):
        for each in axis.attributes:
            texts = np.pad(each.texts, padding, constant_values="")
            numbers = (
                None
                if each.numbers is None
                else np.pad(each.numbers, padding, constant_values=np.nan)
            )
            name = distinct_name(each.name, taken, "_2")
            attributes.append(replace(each, name=name, texts=texts, numbers=numbers))
    links = Links(count, row_of_each_value(values), len(rows) + values.indices, values.data)
    return Axis(labels, tuple(attributes)), links
