"""Matrices, graph files and joined attributes."""

import networkx as nx
import pytest

from coinnet_gui.core.errors import InputError, Question
from coinnet_gui.files.readers.choices import Join
from coinnet_gui.files.readers.source import Source
from coinnet_gui.files.writers.export import Export
from coinnet_gui.files.writers.formats import format_of, write_exports
from tests.support import IRIS, analyse, named_links, read

LINKS = {frozenset(("A a", "B")): 130, frozenset(("A a", "C")): -4.5, frozenset("BC"): 60}


def every_link(dataset):
    return named_links(analyse(dataset, threshold="all"))


@pytest.mark.parametrize(
    "text",
    [
        ",A a,B,C\nA a,200,130,-4.5\nB,130,200,60\nC,-4.5,60,200\n",
        '"A.a","B","C"\n"A a",NA,130,-4.5\n"B",130,NA,60\n"C",-4.5,60,NA\n',
        "site,A_a,B,C\nA a,-,,\nB,130,-,\nC,-4.5,60,-\n",
        ",C,A a,B\nA a,-4.5,200,130\nB,60,130,200\nC,200,-4.5,60\n",
        "B,site,C,A a,note,Total\n130,A a,-4.5,200,n,1\n200,B,60,130,m,1\n60,C,200,-4.5,m,1\n",
        ",A a,B,C\nA a,200,130,-4.5\nB,130,200,60\nC,-4.5,60,200\nTotal,1,2,3\n",
    ],
    ids=["full", "as R writes it", "lower half", "reordered", "other columns", "total row"],
)
def test_a_similarity_matrix_is_never_rescaled(sheet, text):
    assert every_link(read(sheet(text))) == LINKS


def test_with_no_diagonal_the_user_says_what_the_values_are(sheet):
    text = "{},a,b,c\na,-,2,8\nb,2,-,4\nc,8,4,-\n"
    with pytest.raises(Question, match="similarities or distances"):
        read(sheet(text.format("site")))
    assert every_link(read(sheet(text.format("km"))))[frozenset("ab")] == 0.75


def test_a_column_of_distances_is_no_weight(sheet):
    assert set(every_link(read(sheet("To,From,Distance km\na,b,5\nb,c,90\n"))).values()) == {1}


def test_a_distance_matrix(sheet):
    dataset = read(sheet(",a,b,c\na,0,2,8\nb,2,0,4\nc,8,4,0\n"))
    assert every_link(dataset) == {frozenset("ab"): 0.75, frozenset("bc"): 0.5}


@pytest.mark.parametrize("shape", [None, "network"])
def test_an_adjacency_matrix_is_no_distance_matrix(sheet, shape):
    dataset = read(sheet(",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n"), shape=shape)
    assert named_links(analyse(dataset)) == {frozenset("ab"): 1, frozenset("bc"): 1}


def test_a_square_table_with_numbered_labels_is_still_a_table(sheet):
    assert analyse(sheet("grave,1,2,3\n1,1,1,0\n2,0,1,1\n3,0,0,1\n")).builder.features


@pytest.mark.parametrize(("combine", "weight"), [("mean", 3), ("larger", 4), ("smaller", 2)])
def test_asymmetry_is_named_and_settled_by_the_user(sheet, combine, weight):
    path = sheet(",a,b,c\na,9,2,1\nb,4,9,1\nc,1,1,9\n")
    with pytest.raises(Question, match="“a” to “b” is 2, but the other way it is 4"):
        read(path)
    assert every_link(read(path, combine=combine))[frozenset("ab")] == weight


@pytest.mark.parametrize(
    ("text", "shape", "message"),
    [
        (",a,b\na,1,2\nb,2,1\nc,3,3\n", "similarity", "3 rows and 2 columns"),
        (",a,b,c\na,0,-2,1\nb,-2,0,1\nc,1,1,0\n", "distance", "cannot be negative"),
        (",a,b,c\na,1,NA,1\nb,NA,1,1\nc,1,1,1\n", None, "is “NA”"),
        (",a,b,c\na,1,2?,1\nb,2,1,1\nc,1,1,1\n", None, "Row 2, column “b” is “2\\?”"),
    ],
)
def test_bad_matrices(sheet, text, shape, message):
    with pytest.raises(InputError, match=message):
        read(sheet(text), shape=shape)


@pytest.mark.parametrize("write", [nx.write_graphml, nx.write_gexf, nx.write_pajek])
def test_directed_graph_files_written_by_networkx(tmp_path, write):
    graph = nx.DiGraph()
    graph.add_nodes_from(["Münsingen", "b c", "d", "alone"], phase="II")
    graph.add_weighted_edges_from(
        [("Münsingen", "b c", 1.5), ("b c", "Münsingen", 2.5), ("d", "b c", 1.0), ("d", "d", 7.0)]
    )
    write(graph, tmp_path / "network")
    project = analyse(tmp_path / "network")
    assert project.nodes.labels.tolist() == list(graph)
    assert named_links(project) == {
        frozenset(("Münsingen", "b c")): 2.5,
        frozenset(("d", "b c")): 1,
    }
    assert write is nx.write_pajek or set(project.nodes.attribute("phase").texts) == {"II"}


@pytest.mark.parametrize("name", ["a.graphml", "a.gexf"])
def test_coinnet_reads_its_own_graph_files(tmp_path, name):
    original, path = analyse(IRIS), tmp_path / name
    write_exports(Export(original), [(path, format_of(path))], [])
    again = analyse(path)
    assert (len(again.nodes), named_links(again)) == (150, named_links(original))


def test_pajek_lists_and_repeated_labels(sheet):
    project = analyse(
        sheet('*Vertices 4\n1 "a"\n2 "a"\n3 "c"\n*Edgeslist\n1 2 3\n*Arcs\n4 3 2.5\n')
    )
    assert project.nodes.labels.tolist() == ["a (1)", "a (2)", "c", "4"]
    assert project.links.weight.tolist() == [1, 1, 2.5]


@pytest.mark.parametrize(
    ("text", "message"),
    [("<graphml><graph><node", "not valid GraphML"), ("*Vertices 2\n*Edges\n1 3\n", "Line 3")],
)
def test_broken_graph_files(sheet, text, message):
    with pytest.raises(InputError, match=message):
        read(sheet(text))


def joined(sheet, text, **options):
    data = sheet("id,Bowl,Jar\nOjo Bonito,1,0\nq,0,2\nr,3,1\n")
    return read(data, join=Join(Source.file(sheet(text, "about.csv")), **options))


def test_a_join_finds_its_column_and_lists_the_unmatched_on_both_sides(sheet):
    dataset = joined(
        sheet, "no;site;region;x;y\n1;r;north;1,5;2\n2;ojo_bonito;south;3;4\n3;z;east;5;6\n"
    )
    rows = dataset.content.rows
    assert rows.attribute("region").texts.tolist() == ["south", "", "north"]
    assert (rows.attribute("x").coordinate, rows.attribute("x").numbers[2]) == ("x", 1.5)
    assert "not in the attribute table: “q”" in dataset.notes[-2]
    assert "not in the data: “z”" in dataset.notes[-1]


def test_a_table_about_the_types_joins_the_columns(sheet):
    columns = joined(sheet, "type,use\nJar,storage\nBowl,table\n").content.columns
    assert columns.attribute("use").texts.tolist() == ["table", "storage"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\nm,n\no,p\n", "about.csv: No column has any"),
        ("site,region\nq,north\nq,south\n", "Row 2.*repeated"),
    ],
)
def test_bad_joins(sheet, text, message):
    with pytest.raises(InputError, match=message):
        joined(sheet, text)


def test_published_matrices_and_lists(reference_data):
    about = Join(Source.file(reference_data / "AD1300attr.csv"))
    dataset = read(reference_data / "AD1300sim.csv", join=about)
    assert [len(analyse(dataset, threshold=0.75, rule=r).links) for r in ("above", "at-least")] == [
        829,
        832,
    ]
    assert all(dataset.content.nodes.attribute("Macro").texts)
    adjacency, listed = (analyse(reference_data / f"Cibola_{n}.csv") for n in ("adj", "edgelist"))
    assert named_links(adjacency) == named_links(listed)
    clovis = read(reference_data / "Clovis.csv", combine="mean")
    assert len(clovis.content.nodes) == 35
    assert "matched by position" in " ".join(clovis.notes)
