import errno
import xml.etree.ElementTree as ET
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from PIL import Image
from pypdf import PdfReader

from coinnet_gui.core.errors import InputError
from coinnet_gui.figures import print_network
from coinnet_gui.files.writers.atomic import write_all
from tests.files.exporting import AWKWARD, export
from tests.support import IRIS, analyse, named_links


def test_links_csv_holds_each_pair_once_at_full_precision(tmp_path):
    project = analyse(IRIS, threshold=0.5)
    path = export(project, tmp_path / "a.csv")
    table = pd.read_csv(path, dtype={"source": str, "target": str})
    assert list(table.columns) == ["source", "target", "weight"]
    assert len(table) == 1663
    assert {frozenset((a, b)): w for a, b, w in table.to_numpy()} == named_links(project)


def test_a_links_file_needs_no_layout_or_communities(tmp_path):
    steps = set()
    project = replace(analyse(IRIS), progress=lambda step, share: steps.add(step))
    export(project, tmp_path / "a.csv")
    assert "Linking" in steps and "Placing nodes" not in steps
    assert not project.has_communities


def test_coinnet_reads_its_own_links_and_a_spreadsheet_sees_no_formula(awkward, tmp_path):
    path = export(awkward, tmp_path / "a.csv")
    assert "'=1+1" in set(pd.read_csv(path).to_numpy().ravel())
    assert named_links(analyse(path)) == named_links(awkward)


def test_nodes_csv(awkward, tmp_path):
    table = pd.read_csv(export(awkward, tmp_path / "a.nodes.csv"), dtype={"id": str})
    names = ["id", "phase", "Degree_attribute", "degree", "strength", "community", "x", "y"]
    assert list(table.columns) == names
    assert table.degree.tolist() == awkward.links.degree.tolist()
    assert table.community.min() == 1


@pytest.mark.parametrize(
    ("ending", "reader"), [("graphml", nx.read_graphml), ("gexf", nx.read_gexf)]
)
def test_networkx_reads_back_every_node_and_link(awkward, tmp_path, ending, reader):
    graph = reader(export(awkward, tmp_path / f"a.{ending}"))
    assert list(graph) == AWKWARD
    assert not graph.is_directed()
    assert {frozenset((a, b)): w for a, b, w in graph.edges(data="weight")} == named_links(awkward)
    for node, data in graph.nodes(data=True):
        assert data["degree"] == graph.degree(node)
        assert data["strength"] == pytest.approx(graph.degree(node, "weight"))
    assert [graph.nodes[node].get("phase") for node in AWKWARD[:3]] == ["1", "2a", None]


def test_svg_and_pdf_hold_labels_and_legend_as_text(awkward, tmp_path):
    svg = ET.parse(export(awkward, tmp_path / "a.svg"))
    texts = {each.text for each in svg.iter("{http://www.w3.org/2000/svg}text")}
    assert {*AWKWARD, "Community", "no links (1)"} <= texts
    page = PdfReader(export(awkward, tmp_path / "a.pdf")).pages[0].extract_text()
    assert all(label in page for label in AWKWARD)


@pytest.mark.parametrize("vector_links", [20_000, 0])
def test_png_shows_nodes_and_links_clear_of_its_edges(tmp_path, monkeypatch, vector_links):
    monkeypatch.setattr(print_network, "MOST_VECTOR_LINKS", vector_links)
    path = export(analyse(IRIS, threshold=0.5, colour="species"), tmp_path / "a.png")
    pixels = np.array(Image.open(path).convert("RGB")).astype(int)
    assert (pixels[[0, -1]] == 255).all() and (pixels[:, [0, -1]] == 255).all()
    assert (pixels == (0xE6, 0x9F, 0x00)).all(axis=2).sum() > 50 * 100
    assert ((np.ptp(pixels, axis=2) < 25) & (pixels[..., 0] < 235)).mean() > 0.03


@pytest.mark.parametrize("ending", ["png", "svg", "pdf", "gexf", "xlsx", "html"])
def test_the_same_settings_give_the_same_bytes(tmp_path, ending):
    one, other = (export(analyse(IRIS, threshold=0.8), tmp_path / f"{n}.{ending}") for n in "ab")
    assert one.read_bytes() == other.read_bytes()


def test_a_full_disk_leaves_every_earlier_file_whole(tmp_path):
    def fail(out):
        out.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    first, second = tmp_path / "a.csv", tmp_path / "b.csv"
    for path in first, second:
        path.write_text("earlier")
    with pytest.raises(InputError, match=r"b\.csv: the disk is full"):
        write_all({first: lambda out: out.write(b"new"), second: fail})
    assert [path.read_text() for path in sorted(tmp_path.iterdir())] == ["earlier"] * 2
