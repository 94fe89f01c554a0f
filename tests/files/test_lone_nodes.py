"""Nodes that only the joined table has."""

import pytest

from coinnet_gui.core.errors import InputError
from coinnet_gui.core.work import silent
from coinnet_gui.files.readers.choices import Join
from coinnet_gui.files.readers.reading import read_dataset
from coinnet_gui.files.readers.source import Source
from coinnet_gui.files.saving.restoring import restore
from tests.files.saved import PROJECTS
from tests.support import analyse, build, named_links, read

ROADS = "source,target,weight\nAsh,Birch,2\nBirch,Cedar,1\nAsh,Cedar,3\nCedar,Dale,1\n"
TOWNS = "town,region\nash,north\nElm,south\nBirch,north\nCedar,south\nFir,north\nElm,south\n"
LINKED = ["Ash", "Birch", "Cedar", "Dale"]


def joined(sheet, data, towns=TOWNS, name="data.csv", **details):
    return read(sheet(data, name), join=Join(Source.file(sheet(towns, "towns.csv")), **details))


def test_a_list_of_links_keeps_them_with_their_attributes(sheet):
    project = analyse(joined(sheet, ROADS))
    assert project.nodes.labels.tolist() == [*LINKED, "Elm", "Fir"]
    regions = project.nodes.attribute("region").texts.tolist()
    assert regions == ["north", "north", "south", "", "south", "north"]
    assert project.links.degree.tolist() == [2, 2, 3, 1, 0, 0]
    assert named_links(project) == named_links(analyse(sheet(ROADS)))
    notes = " ".join(project.builder.notes)
    assert "2 nodes are only in the attribute table, and kept without links: “Elm”, “Fir”" in notes
    assert "not in the data" not in notes
    rebuilt = project.variant(topology=("in-degree", "out-degree"))
    assert rebuilt.builder.prepared.samples.values.toarray()[:, 1].tolist() == [2, 1, 1, 0, 0, 0]


def test_they_can_be_left_out(sheet, capsys):
    dataset = joined(sheet, ROADS, only_linked=True)
    assert dataset.axis("rows").labels.tolist() == LINKED
    assert "but not in the data: “Elm”, “Fir”" in dataset.notes[-1]
    assert build(sheet(ROADS), "--join-only-linked") == 2
    assert "need --join FILE" in capsys.readouterr().err


def test_a_lone_node_cannot_have_two_values(sheet):
    with pytest.raises(InputError, match="repeated, with different values of “region”"):
        joined(sheet, ROADS, TOWNS + "Fir,south\n")


@pytest.mark.parametrize(
    "data",
    [
        ",Ash,Birch,Cedar\nAsh,1,0.5,0.2\nBirch,0.5,1,0.1\nCedar,0.2,0.1,1\n",
        "site,jar,cup,lid\nAsh,3,0,1\nBirch,0,2,5\nCedar,4,1,0\n",
        '*Vertices 3\n1 "Ash"\n2 "Birch"\n3 "Cedar"\n*Edges\n1 2\n',
    ],
    ids=["matrix", "table", "graph file"],
)
def test_data_that_list_their_own_nodes_gain_none(sheet, data):
    assert joined(sheet, data).axis("rows").labels.tolist() == LINKED[:3]


def test_a_project_of_format_1_gains_none_even_when_read_again():
    saved = restore(PROJECTS / "joined_links.coinnet", silent)
    assert saved.project.nodes.labels.tolist() == LINKED and not saved.notes
    again = read_dataset(saved.origin.source, saved.origin.choices, silent)
    assert again.axis("rows").labels.tolist() == LINKED
