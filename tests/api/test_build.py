import re
import subprocess
import sys
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from coinnet_gui import build
from coinnet_gui.api.options import OPTIONS, flags_of
from tests import naive, support
from tests.support import CELEGANS, IRIS, MUNSINGEN, POTTERY, SIMULATED

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


def counts(rows=12):
    values = np.random.default_rng(0).poisson(1.5, (rows, 4))
    return pd.DataFrame(values, [f"pit {n}" for n in range(rows)], ["jar", "cup", "lid", "pin"])


def test_the_examples_of_the_manual_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples, names = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.S), {}
    assert len(examples) == 3
    for example in examples:
        exec(example, names)
    assert (tmp_path / "figure.pdf").read_bytes().startswith(b"%PDF")


def test_it_imports_no_qt(tmp_path):
    code = (
        "import sys; from coinnet_gui import build;"
        f"build({str(IRIS)!r}).export({str(tmp_path / 'a.png')!r});"
        "assert not [m for m in sys.modules if m.startswith(('PySide6', 'pyqtgraph'))]"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("path", "keywords", "arguments"),
    [
        (IRIS, {"alpha": 0.3, "color": "species"}, "--alpha 0.3 --color species"),
        (MUNSINGEN, {"k": 3, "evidence": 19}, "-k 3 --evidence 19"),
        (CELEGANS, {"topology": ["degree", "pagerank"]}, "--topology degree,pagerank"),
        (
            POTTERY,
            {"only": {"kiln": [1, 2]}, "share": 0.1},
            "--only kiln=1 --only kiln=2 --share 10%",
        ),
        (SIMULATED, {"min_row_finds": 60, "link_back": True}, "--min-row-finds 60 --link-back"),
    ],
)
def test_the_tables_are_those_of_the_command(path, keywords, arguments, tmp_path):
    files = tmp_path / "a.csv", tmp_path / "a.nodes.csv"
    assert support.build(path, *arguments.split(), "-o", files[0], "-o", files[1]) == 0
    network = build(path, **keywords)
    for frame, file in zip((network.links, network.nodes), files, strict=True):
        texts = dict.fromkeys(frame.select_dtypes("str"), "str")
        pd.testing.assert_frame_equal(frame, pd.read_csv(file, dtype=texts), check_dtype=False)


def test_the_graph_is_the_one_that_graphml_holds(tmp_path):
    network = build(IRIS, threshold=0.5, output=tmp_path / "a.graphml")
    assert nx.utils.graphs_equal(network.to_networkx(), _without_defaults(tmp_path / "a.graphml"))


def _without_defaults(path):
    graph = nx.read_graphml(path)
    graph.graph.clear()
    return graph


def test_a_frame_gives_the_plain_formula():
    frame = counts()
    links = build(frame, scale="none", threshold="all").links
    expected = pd.DataFrame(
        naive.similarities(frame.to_numpy(float), "coincidence"), frame.index, frame.index
    )
    assert len(links) == np.count_nonzero(np.triu(expected, 1))
    assert links.weight.tolist() == pytest.approx(
        [expected.loc[a, b] for a, b in links.values[:, :2]]
    )


@pytest.mark.parametrize("options", [{}, {"keep_totals": True}], ids=["directly", "as a file"])
def test_nothing_in_a_frame_is_guessed(options):
    frame = counts().rename(columns={"jar": "year", "cup": 7}, index={"pit 0": "007"})
    frame["total"], frame.loc["Total"] = frame.sum(axis=1), 50
    frame["code"], frame["glazed"] = "12", frame.lid > 1
    network = build(frame, kind="counts", **options)
    assert "13 contexts × 6 types" in network.summary
    assert network.nodes.id.tolist() == frame.index.tolist() and "code" in network.nodes


@pytest.mark.parametrize("options", [{}, {"ignore": "pin"}], ids=["directly", "as a file"])
def test_nan_is_missing_and_not_zero(options):
    frame = counts().astype("Int64")
    frame.loc["pit 3", "cup"] = pd.NA
    with pytest.raises(ValueError, match="pit 3.*cup.*missing='drop-rows'"):
        build(frame, **options)
    assert "pit 3" not in build(frame, missing="drop-rows", **options).nodes.id.tolist()


def test_a_list_of_links_in_a_frame():
    roads = pd.DataFrame({"a": ["p", "q", "r"], "b": ["q", "r", "s"], "w": [1.0, 2.0, 4.0]})
    links = build(roads, source="a", target="b", weight="w", weights_are="strengths").links
    assert links.values.tolist() == roads.values.tolist()


def test_a_frame_is_saved_as_it_was_when_it_was_given(tmp_path):
    frame = counts()
    network = build(frame, measure="jaccard")
    frame.iloc[:, 0] = 0
    network.export(path := tmp_path / "a.coinnet")
    for again in build(path), build(path, data_only=True, measure="jaccard"):
        pd.testing.assert_frame_equal(again.links, network.links)


def test_sites_stay_private_unless_asked_for():
    frame = counts().assign(spot=[f"47.{n}913, 8.4{n}52" for n in range(12)])
    assert "spot" not in build(frame).nodes
    assert "spot" not in build(frame).to_networkx().nodes["pit 0"]
    assert "spot" in build(frame, coordinates=True).nodes


@pytest.mark.parametrize(
    ("data", "keywords", "error", "words"),
    [
        (IRIS, {"treshold": 0.5}, TypeError, "treshold.*Did you mean “threshold”"),
        ([[1, 2]], {}, TypeError, "DataFrame or a path, not list"),
        (
            IRIS,
            {"measure": "tanimoto"},
            ValueError,
            "`measure`: “tanimoto” is not one of .*jaccard",
        ),
        (IRIS, {"alpha": 2}, ValueError, "between 0 and 1"),
        (IRIS, {"alpha": "much"}, ValueError, "not a number"),
        (IRIS, {"neighbours": 2.5}, ValueError, "not a whole number"),
        (IRIS, {"weighted": "no"}, ValueError, "not True or False"),
        (IRIS, {"colour": ["a", "b"]}, ValueError, "not a single name"),
        (IRIS, {"rule": "nearest", "threshold": 0.5}, ValueError, "takes `neighbours`"),
        (IRIS, {"threshold": 7}, ValueError, "out of range"),
        ("absent.csv", {}, ValueError, "not found"),
        (counts().rename(index={"pit 1": "pit 0"}), {}, ValueError, "same label: “pit 0”"),
        (counts().astype(str), {}, ValueError, "No column holds numbers"),
        (counts().assign(jar=np.inf), {}, ValueError, "“pit 0”, column “jar” is infinite"),
        (counts(0), {}, ValueError, "no rows"),
        (counts() + 40, {}, ValueError, "kind='measurements' | counts"),
    ],
)
def test_a_mistake_gets_a_clear_error(data, keywords, error, words):
    with pytest.raises(error, match=words):
        build(data, **keywords)


def test_an_export_never_replaces_the_data(tmp_path):
    (path := tmp_path / "a.csv").write_bytes(IRIS.read_bytes())
    with pytest.raises(ValueError, match="holds your data"):
        build(path).export(path)


def test_every_option_is_a_keyword():
    flags = [flag for name in OPTIONS for flag in flags_of(name)]
    assert len(flags) == len(set(flags))
    keywords = dict.fromkeys(flag.strip("-").replace("-", "_") for flag in flags)
    assert len(build(counts(), **keywords).links)


def sites():
    dice = np.random.default_rng(1)
    places = dice.integers((650_000, 3_700_000), (760_000, 3_900_000), (12, 2))
    return counts().assign(x=places[:, 0], y=places[:, 1])


@pytest.mark.parametrize(
    ("frame", "options"),
    [
        (sites(), {"x": "x", "y": "y"}),
        (sites(), {"attribute": "x"}),
        (sites().set_index(["x", "y"], append=True), {}),
        (counts().set_axis([f"{n} / {x} / {y}" for n, *_, x, y in sites().itertuples()]), {}),
        (counts().assign(spot=list(map(tuple, sites()[["x", "y"]].values))), {}),
        (counts(), {"join": sites()[["x", "y"]]}),
    ],
)
def test_positions_in_a_frame_stay_private(frame, options):
    easting = str(sites().x.iloc[0])
    assert easting not in build(frame, kind="counts", **options).nodes.to_csv()
    assert easting in build(frame, kind="counts", coordinates=True, **options).nodes.to_csv()


@pytest.mark.parametrize("frame", [sites(), sites().T])
def test_positions_that_are_compared_are_named_and_not_given_out(frame):
    network = build(frame, kind="counts", nodes="both")
    assert "“x”, “y” look like coordinates" in " ".join(network.notes)
    with pytest.raises(ValueError, match="where the sites are"):
        network.links


def test_a_matrix_is_not_taken_for_a_table():
    matrix = counts().T.corr().abs()
    with pytest.raises(ValueError, match="shape='similarity'"):
        build(matrix)
    links = build(matrix, shape="similarity", threshold=0.5).links
    assert len(links) == np.triu(matrix > 0.5 + 1e-9, 1).sum()


def test_a_frame_may_be_turned_or_grouped():
    expected = build(counts()).links
    pd.testing.assert_frame_equal(build(counts().T, samples_in="columns").links, expected)
    long = counts().stack().rename_axis(["pit", "ware"]).to_frame("n")
    pd.testing.assert_frame_equal(build(long, unit="pit", type="ware", count="n").links, expected)


def test_values_are_matched_as_they_would_be_typed():
    frame = counts().assign(
        phase=[np.nan, 1, 2] * 4, dug=pd.to_datetime(["2000-01-01", "2001-05-06"] * 6)
    )
    assert len(build(frame, attribute="phase", only={"phase": 1}).nodes) == 4
    assert len(build(frame, ignore="phase", only={"dug": "2000-01-01"}).nodes) == 6
    with pytest.raises(ValueError, match="no value is given"):
        build(frame, ignore="phase", only={"dug": []})


@pytest.mark.parametrize("file", [IRIS, POTTERY])
def test_a_frame_is_the_same_kind_of_data_as_its_file(file):
    frame = pd.read_csv(file, index_col=0)
    frame = frame.astype({name: str for name in frame if frame[name].dtype.kind == "i"})
    assert np.allclose(build(frame).links.weight, build(file).links.weight)
