import codecs
import xml.etree.ElementTree as ET
from dataclasses import replace
from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from coinnet_gui.data.dataset import Attribute, Axis
from coinnet_gui.figures.scene import scene_of
from coinnet_gui.figures.symbols import SYMBOLS
from coinnet_gui.files.writers import gexf, xgmml
from coinnet_gui.project.columns import link_columns
from tests.files.exporting import AWKWARD, export
from tests.support import IRIS, analyse, dataset_of, named_links

XGMML = "{http://www.cs.rpi.edu/XGMML}"


def read_xgmml(path):
    root, graph = ET.parse(path).getroot(), nx.Graph()
    assert root.get("directed") == "0"
    kinds = {"real": float, "integer": int, "string": str}

    def facts(element):
        atts = element.findall(XGMML + "att")
        own = {att.get("name"): kinds[att.get("type")](att.get("value")) for att in atts}
        return own | {"graphics": element.find(XGMML + "graphics").attrib}

    labels = {node.get("id"): node.get("label") for node in root.findall(XGMML + "node")}
    graph.add_nodes_from((node.get("label"), facts(node)) for node in root.findall(XGMML + "node"))
    for edge in root.findall(XGMML + "edge"):
        graph.add_edge(labels[edge.get("source")], labels[edge.get("target")], **facts(edge))
    return graph


def read_table(path):
    read = partial(pd.read_excel, engine="openpyxl") if path.suffix == ".xlsx" else pd.read_csv
    table = read(path, dtype={"source": str, "target": str}).dropna(subset="source")
    rows = (row.dropna().to_dict() for _, row in table.iterrows())
    return nx.Graph((row["source"], row["target"], row) for row in rows)


XML_READERS = {"graphml": nx.read_graphml, "gexf": nx.read_gexf, "xgmml": read_xgmml}
READERS = XML_READERS | dict.fromkeys(["csv", "xlsx", "wkt.csv"], read_table)


def labelled(labels, *attributes):
    dataset = dataset_of(np.random.default_rng(0).random((len(labels), 5)))
    rows = Axis(np.array(labels, object), attributes)
    return analyse(replace(dataset, content=replace(dataset.content, rows=rows)), threshold="all")


@pytest.mark.parametrize("ending", READERS)
def test_links_carry_the_evidence_and_omit_what_is_unknown(weighed, tmp_path, ending):
    graph = READERS[ending](export(weighed, tmp_path / f"a.{ending}", coordinates=True))
    columns, labels, links = link_columns(weighed), weighed.nodes.labels, weighed.links
    assert list(columns) == ["weight", "p_value", "q_value", "support"]
    edges = [
        graph.edges[ends] for ends in zip(labels[links.source], labels[links.target], strict=True)
    ]
    assert graph.number_of_edges() == len(links)
    assert 0 < np.isnan(columns["support"]).sum() < len(links)
    for name, values in columns.items():
        assert [name in edge for edge in edges] == list(~np.isnan(values))
        np.testing.assert_allclose([edge.get(name, np.nan) for edge in edges], values, rtol=1e-13)


@pytest.mark.parametrize("ending", ["csv", "graphml", "gexf", "net", "xlsx"])
def test_coinnet_reads_back_the_weights_and_not_the_evidence(weighed, tmp_path, ending):
    again = analyse(export(weighed, tmp_path / f"a.{ending}"))
    assert named_links(again) == pytest.approx(named_links(weighed), rel=1e-15)


@pytest.mark.parametrize("ending", ["graphml", "gexf", "xgmml", "csv", "xlsx"])
def test_line_breaks_and_quotes_survive_in_labels(tmp_path, ending):
    labels = ["two\nlines", "a\tb", '"quoted"', "Κομμός & <b>", "http://example.org"]
    assert set(READERS[ending](export(labelled(labels), tmp_path / f"a.{ending}"))) == set(labels)


def test_gexf_holds_the_picture_with_y_upwards(tmp_path):
    project = analyse(IRIS, threshold=0.5, colour="species", size="degree")
    path = export(project, tmp_path / "a.gexf")
    graph, scene = nx.read_gexf(path), scene_of(project)
    looks = [viz for _, viz in graph.nodes(data="viz")]
    assert [[viz["color"][c] for c in "rgb"] for viz in looks] == scene.colouring.colour.tolist()
    assert [shape.get("value") for shape in ET.parse(path).findall(".//{*}shape")[::50]] == [
        "disc",
        "square",
        "triangle",
    ]
    xy = np.array([[viz["position"][axis] for axis in "xy"] for viz in looks])
    assert_same_picture(project, xy, np.array([viz["size"] for viz in looks]))


def test_xgmml_holds_the_picture_with_y_downwards(tmp_path):
    project = analyse(IRIS, threshold=0.5, colour="species", size="degree")
    graph = read_xgmml(export(project, tmp_path / "a.xgmml"))
    looks = pd.DataFrame(own for _, own in graph.nodes(data="graphics"))
    assert list(looks.fill[::50]) == ["#1478b8", "#e69f00", "#009e73"]
    assert list(looks.type[::50]) == ["ELLIPSE", "RECTANGLE", "TRIANGLE"]
    xy = looks[["x", "y"]].to_numpy(float) * (1, -1)
    assert_same_picture(project, xy, looks.w.to_numpy(float) / 2)


def assert_same_picture(project, xy, radii):
    layout, sizes = project.layout, scene_of(project).size
    unit = radii.sum() / sizes.sum()
    np.testing.assert_allclose(radii / unit, sizes, atol=0.01)
    expected = (layout.xy - layout.xy[0]) / layout.radius
    np.testing.assert_allclose((xy - xy[0]) / unit, expected, atol=0.05)


def test_every_symbol_has_a_shape():
    assert len(gexf.SHAPES) == len(xgmml.SHAPES) == len(SYMBOLS)


def test_links_that_the_picture_hides_are_kept_but_faint(weighed, tmp_path):
    project = weighed.variant(step=("phase", "2 Roman"))
    root = ET.parse(export(project, tmp_path / "a.gexf")).getroot()
    inks = [float(edge.find("{*}color").get("a")) for edge in root.iterfind(".//{*}edge")]
    drawn = project.links.also_in(scene_of(project).strokes.links)
    assert 0 < drawn.sum() < len(drawn)
    assert [ink > 0.01 for ink in inks] == list(drawn)


def test_xgmml_keeps_labels_and_mixed_attributes(awkward, tmp_path):
    graph = read_xgmml(export(awkward, tmp_path / "a.xgmml"))
    assert list(graph) == AWKWARD
    assert [graph.nodes[node].get("phase") for node in AWKWARD[:3]] == ["1", "2a", None]


def test_xgmml_avoids_what_cytoscape_would_refuse(tmp_path):
    texts = np.array(["1", "2", "5000000000"], object)
    project = labelled(list("abc"), Attribute("Name", texts, texts.astype(float)))
    node = read_xgmml(export(project, tmp_path / "a.xgmml")).nodes["c"]
    assert "Name" not in node
    assert repr(node["Name_attribute"]) == "5000000000.0"


def test_pajek_holds_labels_weights_and_positions_in_the_unit_square(awkward, tmp_path):
    path = export(awkward, tmp_path / "a.net")
    assert path.read_bytes().startswith(codecs.BOM_UTF8)
    assert path.read_bytes().count(b"\n") == path.read_bytes().count(b"\r\n")
    graph = nx.relabel_nodes(nx.read_pajek(path), lambda label: label.replace("&#34;", '"'))
    assert list(graph) == AWKWARD
    assert {frozenset((a, b)): w for a, b, w in graph.edges(data="weight")} == named_links(awkward)
    xy, own = np.array([(n["x"], n["y"]) for n in graph.nodes.values()]), awkward.layout.xy
    assert xy.min() > 0 and xy.max() < 1
    scale = np.ptp(xy[:, 0]) / np.ptp(own[:, 0])
    np.testing.assert_allclose(xy - xy[0], (own - own[0]) * (scale, -scale), atol=1e-4)


def test_a_pajek_label_stays_on_its_line(tmp_path):
    graph = nx.read_pajek(export(labelled(["a\nb", "c", "d"]), tmp_path / "a.net"))
    assert list(graph) == [r"a\nb", "c", "d"]
