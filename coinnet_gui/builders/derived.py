"""Networks made from tables, and tables made from networks."""

from dataclasses import replace

import numpy as np

from ..core.arrays import Floats
from ..core.errors import InputError
from ..core.limits import check_nodes
from ..core.links import Links
from ..core.statistics import STATISTICS, Graph
from ..core.tables import as_table, row_of_each_value
from ..core.words import distinct_name
from ..core.work import Progress
from ..data.dataset import Attribute, Axis, ImportedNetwork, Samples
from ..settings.recipe import MODE
from .features import Prepared

DIRECTED = {"in-degree": "In-degree", "out-degree": "Out-degree"}
TOPOLOGY = {name: each.title for name, each in STATISTICS.items()} | DIRECTED


def two_mode(prepared: Prepared) -> ImportedNetwork:
    """Contexts and then types, each context linked to the types that it holds."""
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
    return ImportedNetwork(Axis(labels, tuple(attributes)), links)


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
