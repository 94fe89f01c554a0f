"""Graph files as other programs write them, and CoinNet's own read back."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from coinnet_gui.core.errors import InputError, Question
from coinnet_gui.core.work import silent
from coinnet_gui.files.readers.choices import ImportChoices
from coinnet_gui.files.readers.formats import reader_for
from tests.files.exporting import AWKWARD as LABELS
from tests.files.exporting import export
from tests.support import analyse, named_links, read

AWKWARD = Path(__file__).parent / "awkward"
VERTICES = '*Vertices 3\n1 "a"\n2 "b"\n3 "c"\n'


def grid_of(text, **choices):
    content = text.encode() if isinstance(text, str) else text
    return reader_for(content)(content, ImportChoices(**choices), silent)


def links_of(path, **choices):
    links = named_links(analyse(read(path, **choices)))
    return {"-".join(sorted(ends)): weight for ends, weight in links.items()}


def graphml(keys, body):
    return (
        f'<graphml>{keys}<graph><node id="a"/><node id="b"/><node id="c"/>{body}</graph></graphml>'
    )


def edge(ends, **data):
    inside = "".join(f'<data key="{key}">{value}</data>' for key, value in data.items())
    return f'<edge source="{ends[0]}" target="{ends[1]}">{inside}</edge>'


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("capital_weight.graphml", {"a-b": 0.9, "b-c": 0.1}),
        ("mixed_directions.graphml", {"a-b": 1, "b-c": 1}),
        ("gephi_0_9.gexf", {"Ash-Birch": 2, "Birch-Cedar": 1}),
        ("relation_prefix.net", {"Oakfield-Reedmoor": 1, "Reedmoor-Stonelea": 4}),
        (
            "two_mode_matrix.net",
            {"Oakfield-jar": 1, "Oakfield-cup": 1, "Reedmoor-cup": 2, "Reedmoor-lid": 3},
        ),
    ],
)
def test_the_samples(name, expected):
    assert links_of(AWKWARD / name) == expected


def test_the_networks_of_a_project_are_a_choice():
    content = (AWKWARD / "two_networks.paj").read_bytes()
    with pytest.raises(Question) as asked:
        grid_of(content)
    assert (asked.value.setting, asked.value.choices) == (
        "sheet",
        {"first": "first (3 nodes, 1 link)", "second": "second (3 nodes, 2 links)"},
    )
    assert links_of(AWKWARD / "two_networks.paj", sheet="second") == {"y-z": 7, "x-z": 5}
    grid = grid_of(content, sheet="FIRST")
    assert (grid.sheet, grid.sheets) == ("first", ("first", "second"))
    assert grid.notes == ("Not read: partition “p”.",)
    with pytest.raises(InputError, match="The networks are “first”, “second”"):
        grid_of(content, sheet="third")


def test_the_graphs_of_a_graphml_file_are_a_choice(sheet):
    path = sheet(
        f'<graphml><graph id="G">{edge("ab")}</graph><graph>{edge("cd")}</graph></graphml>'
    )
    with pytest.raises(Question) as asked:
        read(path)
    assert list(asked.value.choices) == ["G", "Network 2"]
    assert links_of(path, sheet="Network 2") == {"c-d": 1}


@pytest.mark.parametrize(
    "text",
    [
        "*Partition p\n*Vertices 3\n1\n2\n2\n\n*Network n\n" + VERTICES + "*Edges\n1 2 5\n2 3\n",
        "A title\n% and a comment\n" + VERTICES + "*Arcs\n1 2 5 c Red\n2 3 c Red\n",
        (VERTICES + "*Arcs\n1 2 5 [1-3]\n02 3 [4]\n").replace("\n", "\r"),
        (VERTICES + "*Edges\n1 2 5\n*Arcslist\n2 3\n").encode("utf-16"),
        VERTICES + "*Matrix\n0 5\n0.0\n0 0 1\n0 0 0\n",
        VERTICES + '*Arcs :1 "trade"\n1 2 5\n*Edgeslist :2 "kin"\n3 2\n',
    ],
)
def test_forms_of_one_pajek_network(sheet, text):
    assert links_of(sheet(text)) == {"a-b": 5, "b-c": 1}


def test_two_modes_in_a_list():
    grid = grid_of(VERTICES.replace("3\n", "3 1\n", 1) + "*Edgeslist\n1 2 3\n")
    assert grid.cells[1:].tolist() == [["a", "b", "1"], ["a", "c", "1"]]
    assert grid.nodes.cells[:, 1].tolist() == ["mode", "first", "second", "second"]


def test_relations_that_link_the_same_pair_are_a_choice(sheet):
    path = sheet(
        VERTICES + '*Arcs :1 "likes"\n*Arcs :2 "avoids"\n*Arcs\n1: 1 2 3\n2: 2 1 8\n1: 2 3'
    )
    with pytest.raises(Question) as asked:
        read(path)
    assert list(asked.value.choices) == ["likes", "avoids", "All relations"]
    assert links_of(path, sheet="likes") == {"a-b": 3, "b-c": 1}
    assert links_of(path, sheet="All relations") == {"a-b": 8, "b-c": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (VERTICES + "*Matrix\n0 1 0 1\n", "Line 6.*3 rows and 3 columns"),
        (VERTICES + "*Matrix\n0 1 0\n", "Line 5.*too few values"),
        (VERTICES + "*Links\n1 2\n", "Line 5.*cannot read"),
        ('*Vertices 2\n0 "a"\n1 "b"\n', "Line 2.*not there"),
        (graphml("", '<edge source="a"/>'), "lacks a source or a target"),
        (graphml("", "<hyperedge/>"), "more than two ends"),
        ('<?xml version="1.0"?><Workbook/>', "save it as CSV or xlsx"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(InputError, match=message):
        grid_of(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_entities_are_refused_before_they_expand(encoding):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    text = f'<!DOCTYPE graphml [<!ENTITY e0 "pot">{entities}]>' + graphml("", '<node id="&e12;"/>')
    with pytest.raises(InputError, match="XML entities"):
        grid_of(text.encode(encoding))


def test_every_attribute_of_links_is_kept_and_no_weight_is_invented(sheet):
    keys = '<key id="s" for="edge" attr.name="shared types"/><key id="t" attr.name="Source"/>'
    text = graphml(keys, edge("ab", s=4, t="survey") + edge("bc", s=2))
    assert grid_of(text).cells[0].tolist() == [
        "source",
        "target",
        "shared types",
        "Source_attribute",
    ]
    assert links_of(sheet(graphml(keys, edge("ab", s=4) + edge("bc", s=2)))) == {"a-b": 4, "b-c": 2}


def test_the_declared_weight_comes_before_other_numbers_and_has_its_default():
    keys = '<key id="w" for="edge" attr.name="WEIGHT"><default>0.5</default></key>'
    assert grid_of(graphml(keys, edge("ab", km=30, w=2) + edge("bc", km=9))).cells.tolist() == [
        ["source", "target", "weight", "km"],
        ["a", "b", "2", "30"],
        ["b", "c", "0.5", "9"],
    ]


@pytest.mark.parametrize("namespace", ["http://gexf.net/1.3", "http://www.gexf.net/1.1draft", ""])
def test_gephis_weights_of_one_do_not_hide_the_true_ones(sheet, namespace):
    text = (
        f'<gexf xmlns="{namespace}"><graph><attributes class="edge">'
        '<attribute id="0" title="Weight"/></attributes><edges>'
        '<edge source="a" target="b" weight="1.0" type="directed">'
        '<attvalues><attvalue for="0" value="0.25"/></attvalues></edge></edges></graph></gexf>'
    )
    assert links_of(sheet(text)) == {"a-b": 0.25}


def test_yed_keeps_its_labels_in_the_picture():
    def node(key, label, inside=""):
        return (
            f'<node id="{key}"><data key="d6"><y:ShapeNode><y:Geometry x="3" y="4"/><y:NodeLabel/>'
            f"<y:NodeLabel>{label}<y:LabelModel/></y:NodeLabel></y:ShapeNode></data>{inside}</node>"
        )

    group = node("n1", "Trench", f"<graph>{node('n1::n0', 'Pit')}</graph>")
    grid = grid_of(
        '<graphml xmlns:y="y"><key id="d6" for="node" yfiles.type="nodegraphics"/><graph>'
        f"{node('n0', 'Ditch')}{group}{edge(('n0', 'n1::n0'))}</graph></graphml>"
    )
    assert grid.nodes.cells.tolist() == [["id"], ["Ditch"], ["Trench"], ["Pit"]]
    assert grid.cells[1].tolist() == ["Ditch", "Pit", "1"]


def test_positions_in_a_drawing_are_not_places():
    names = "x", "Y", "z", "pos", "layout_x", "y.position", "x_attribute", "Easting", "lat"
    data = "".join(f'<data key="{name}">1.5</data>' for name in names)
    grid = grid_of(graphml("", f'<node id="d">{data}</node>'))
    assert grid.nodes.cells[0].tolist() == ["id", "x_attribute", "Easting", "lat"]
    assert "not places: “x”, “Y”" in grid.notes[0]


@pytest.mark.parametrize("ending", ["graphml", "gexf", "net", "xgmml"])
@pytest.mark.parametrize("attribute", ["name", "Name", "label"])
def test_coinnets_own_files_read_back(sheet, tmp_path, ending, attribute):
    labels = [*LABELS, '"quoted"', "NA", "two\nlines", r"C:\new", "&#34;", "*Edges", "% 5", "2"]
    frame = pd.DataFrame(np.random.default_rng(0).poisson(2, (16, 6)), labels).add_prefix("t")
    frame.loc["007"] = 0
    frame[attribute] = list("abcd" * 4)
    source = sheet(frame.rename({"'=x": "''=x"}).to_csv(index_label="site"))
    original = analyse(read(source, roles=(("site", "id"), (attribute, "attribute"))))
    assert len(original.links) > 5
    assert original.links.degree[labels.index("007")] == 0
    again = analyse(export(original, tmp_path / f"a.{ending}"))
    assert again.nodes.labels.tolist() == [label.replace("\n", " ") for label in labels]
    assert named_links(again) == named_links(original)
    assert not any(each.coordinate for each in again.nodes.attributes)
    kept = [each.texts.tolist() for each in again.nodes.attributes]
    assert ending == "net" or list("abcd" * 4) in kept
