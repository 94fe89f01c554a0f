"""Short ways to run the pipeline in tests."""

import io
import zipfile

import numpy as np
import pandas as pd

from coinnet_gui.cli import main
from coinnet_gui.core.links import Links
from coinnet_gui.core.tables import as_table
from coinnet_gui.core.work import silent
from coinnet_gui.data.dataset import Axis, Dataset, Samples
from coinnet_gui.files.readers.choices import ImportChoices
from coinnet_gui.files.readers.reading import read_dataset
from coinnet_gui.files.readers.source import Source
from coinnet_gui.files.resources import FOLDER
from coinnet_gui.project.project import Project
from coinnet_gui.settings.recipe import Settings
from coinnet_gui.studies.registry import STUDIES
from coinnet_gui.studies.study import run_study

IRIS = FOLDER / "examples" / "iris.csv"
MUNSINGEN = FOLDER / "examples" / "munsingen.csv"
POTTERY = FOLDER / "examples" / "pottery_romano_british.csv"
CELEGANS = FOLDER / "examples" / "celegans.csv"
SIMULATED = FOLDER / "examples" / "simulated_catalogue.csv"


def read(path, **choices):
    return read_dataset(Source.file(path), ImportChoices(**choices), silent)


def dataset_of(values):
    values = np.asarray(values, float)
    rows, columns = (
        Axis(np.array([f"{prefix}{i}" for i in range(count)], object))
        for prefix, count in zip("rc", values.shape, strict=True)
    )
    return Dataset("test", Samples(rows, columns, as_table(values)))


def analyse(data, **settings):
    """`data` is a path, a dataset or an array."""
    if hasattr(data, "suffix"):
        data = read(data)
    dataset = data if isinstance(data, Dataset) else dataset_of(data)
    return Project(dataset, Settings.of(**settings))


def matrix_of(links):
    matrix = np.zeros((links.node_count, links.node_count))
    matrix[links.source, links.target] = links.weight
    return matrix + matrix.T


def links_of(node_count, pairs, weights=None):
    source, target = np.array(pairs, np.int32).reshape(-1, 2).T.copy()
    weights = np.ones(len(source)) if weights is None else np.array(weights, float)
    return Links(node_count, source, target, weights)


def named_links(project):
    labels, links = project.nodes.labels, project.links
    ends = zip(labels[links.source], labels[links.target], strict=True)
    return dict(zip(map(frozenset, ends), links.weight, strict=True))


def cells_of(dataset):
    """The filled cells, as {row: {column: value}}."""
    samples = dataset.content
    return {
        label: {
            name: value for name, value in zip(samples.columns.labels, row, strict=True) if value
        }
        for label, row in zip(samples.rows.labels, samples.values.toarray(), strict=True)
    }


def study(name, project, **picks):
    picks = {key: (value,) if isinstance(value, str) else value for key, value in picks.items()}
    return run_study(STUDIES[name], project, picks, strict=True).chart


def numbers(chart):
    rows = np.arange(chart.numbers.row_count)
    return pd.DataFrame(
        {
            c.name: c.values(rows) if hasattr(c, "values") else c.texts(rows, True)
            for c in chart.numbers.columns
        }
    )


def build(*arguments):
    return main(["build", *map(str, arguments)])


def weighed(data, replicates=99, **settings):
    project = analyse(data, **settings)
    return project.weighed(replicates)


def rezipped(content, edit):
    """A sound zip, once `edit` has changed its dictionary of members."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    edit(members)
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return out.getvalue()
