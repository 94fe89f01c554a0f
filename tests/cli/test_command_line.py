import re
import subprocess
import sys

import pandas as pd
import pytest

from coinnet_gui import __version__
from tests.support import IRIS, MUNSINGEN, build


def in_new_process(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True)


def test_iris_from_file_to_files(tmp_path, capsys):
    links, nodes = tmp_path / "iris.csv", tmp_path / "iris.nodes.csv"
    assert build(IRIS, "--alpha", 0.5, "--threshold", 0.5, "-o", links, "-o", nodes) == 0
    assert (len(pd.read_csv(links)), pd.read_csv(nodes).degree.sum()) == (1663, 2 * 1663)
    out, err = capsys.readouterr()
    assert "150 samples × 4 variables" in out
    assert "1,663 links" in out
    assert "Not compared, kept as attributes: “species”" in err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([IRIS], "1,341 links"),
        ([IRIS, "--alpha", "0", "--rule", "below", "--threshold", "-0.5"], "3,574 links"),
        ([IRIS, "--threshold", "0,5", "--measure", "Cosine"], "4,113 links"),
        (
            [MUNSINGEN, "--measure", "overlap", "--rule", "at-least", "--threshold", ".5"],
            "219 links",
        ),
        ([MUNSINGEN, "--nodes", "columns"], "70 nodes"),
    ],
)
def test_options(arguments, said, capsys):
    assert build(*arguments) == 0
    assert said in capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (None, [], "not found"),
        ("", [], "empty"),
        ("id,a,b\np,1,2\nq,3,oops\nr,0,1\n", [], "Row 3, column “b” is “oops”"),
        ("id,a,b\np,1.5,2\nq,3,NA\nr,2.5,1\n", [], "--missing drop-rows"),
        ("id,a,b\np,51,35\nq,49,30\n", [], "--kind measurements | counts"),
        ("id,a,b\np,1,2\nq,3,-4\n", ["--measure", "brainerd-robinson"], "cannot be negative"),
        ("id,a,b\np,1,2\n", [], "only one row"),
        ("id,a,b\np,1,0\nq,3,4\n", ["--alpha", "1.5"], "between 0 and 1"),
        ("id,a,b\np,1,0\nq,3,4\n", ["--threshold", "nan"], "finite"),
        ("id,a,b\np,1,0\nq,3,4\n", ["--measure", "tanimoto"], "tanimoto"),
        ("id,a,b\np,1,0\nq,3,4\n", ["--id", "site"], "no column “site”"),
        ("id,a,b\np,1,0\nq,3,4\n", ["--colour", "phase"], "no attribute “phase”"),
        ("id,a,b\np,1,0\nq,3,4\n", ["-o", "out.docx"], "out.docx"),
        ("id,a,b\np,1,0\nq,3,4\n", ["-o", "nowhere/out.gexf"], "folder does not exist"),
        ("id,a,b\np,1,0\nq,3,4\n", ["-o", "data.csv"], "holds your data"),
    ],
)
def test_bad_input_gives_one_message_and_touches_nothing(
    content, options, cause, sheet, tmp_path, capsys, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    sheet("earlier", "out.csv")
    if content is not None:
        sheet(content)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert build("data.csv", "-o", "out.csv", *options) == 2
    out, err = capsys.readouterr()
    # One line, and one more for each of several questions.
    assert (out, err.count("\n") - len(re.findall(r"\n\d\. ", err))) == ("", 1)
    assert cause in err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_build_never_imports_qt(tmp_path):
    run = in_new_process(
        "-X", "importtime", "-m", "coinnet_gui", "build", IRIS, "-o", tmp_path / "a.png"
    )
    assert "matplotlib" in run.stderr
    assert "PySide6" not in run.stderr


def test_version():
    assert in_new_process("-m", "coinnet_gui", "--version").stdout == f"coinnet {__version__}\n"


def test_self_test():
    assert "passed" in in_new_process("-m", "coinnet_gui", "--self-test").stdout


def test_cibola_gives_the_published_links(reference_data, tmp_path):
    table, out = reference_data / "Cibola_clust.csv", tmp_path / "a.csv"
    assert build(table, "--measure", "brainerd-robinson", "--threshold", 0.65, "-o", out) == 0
    published = pd.read_csv(reference_data / "Cibola_adj.csv", index_col=0).stack()
    found = pd.read_csv(out)[["source", "target"]].to_numpy()
    assert len(found) == 167
    assert set(map(frozenset, found)) == set(map(frozenset, published[published > 0].index))
    build(table, "--measure", "brainerd-robinson", "--threshold", "connected", "-o", out)
    assert pd.read_csv(out).weight.min() == pytest.approx(0.640796, abs=1e-6)
