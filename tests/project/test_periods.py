"""Sharing dated finds between slices of time, and each period's own network."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from coinnet_gui import build
from coinnet_gui.analyses.through_time import followed
from coinnet_gui.cli import main
from coinnet_gui.core.apportioning import CellDates
from coinnet_gui.core.dates import read_slices, slice_names, year_of
from coinnet_gui.core.errors import InputError
from coinnet_gui.core.tables import as_table
from coinnet_gui.files.command import command_words
from tests.dated_tables import DATED, TYPE_DATES, dated_site


def shares(contexts, types, edges, popularity="uniform"):
    """Of one context's types: a row for each type."""
    ranges = [None if each is None else np.array(each, float).T for each in (contexts, types)]
    dates = CellDates.of(as_table(np.ones((1, len(types or [0])))), *ranges, popularity)
    return np.transpose([dates.share(a, b, b == edges[-1]) for a, b in pairwise(edges)])


@pytest.mark.parametrize(
    ("popularity", "expected"),
    [
        ("uniform", [[1.6, 1.6, 0.8], [111, 111, 111], [5.5, 5.5, 0], [0, 84, 168]]),
        (
            "normal",
            [
                [2.114, 1.398, 0.488],
                [152.65, 109.715, 70.635],
                [7.513, 3.487, 0],
                [0, 37.174, 214.826],
            ],
        ),
    ],
)
def test_bayless_ruin_as_in_kairos(popularity, expected):
    wares = [(550, 1325), (800, 1400), (1150, 1300), (1275, 1450)]
    found = shares([(1200, 1350)], wares, [1200, 1250, 1300, 1350], popularity)
    assert np.allclose(found * [[4], [333], [11], [252]], expected, atol=6e-4)


@pytest.mark.parametrize("popularity", ["uniform", "normal"])
@pytest.mark.parametrize(
    ("contexts", "types", "expected"),
    [
        ([(50, 50)], [(0, 100)], [0, 1]),
        ([(100, 100)], None, [0, 1]),
        ([(0, 100)], [(0, 0)], [1, 0]),
        ([(25, 125)], None, [0.25, 0.5]),
        (None, [(0, 100)], [0.5, 0.5]),
        ([(0, 50)], [(50, 100)], [0, 0]),
        ([(0, np.nan)], [(0, 100)], [0, 0]),
    ],
)
def test_single_years_and_gaps(contexts, types, expected, popularity):
    assert np.allclose(shares(contexts, types, [0, 50, 100], popularity), [expected])


def test_years_as_people_write_them():
    assert {year_of(text) for text in ("-450", "−450", "450 BC", "450 b.c.e.", "450 cal BC")} == {
        -450
    }
    assert {year_of(text) for text in ("50", "AD 50", "A.D. 50", "50 CE", "50.0")} == {50}
    for text in "2400 BP", "early", "-450 BC", "AD 50 BC", "1200-1250":
        with pytest.raises(InputError, match=text):
            year_of(text)
    assert slice_names(read_slices("100 BC:AD 20:50")) == [
        "100 BC to 50 BC",
        "50 BC to 0",
        "0 to 20",
    ]


@pytest.fixture
def site(tmp_path):
    table, dates = dated_site(tmp_path)
    return lambda **options: build(table, **({"join": dates} | DATED | options))


@pytest.mark.parametrize("first", [1000, 1100, 1200])
def test_a_period_is_its_own_table_opened_alone(first, site, tmp_path):
    start, end = TYPE_DATES.T.to_numpy()
    share = (np.minimum(end, first + 100) - np.maximum(start, first)).clip(0) / (end - start)
    table = pd.read_csv(tmp_path / "site.csv", index_col=0) * share
    alone = build(table[table.any(axis=1)], kind="counts", threshold=0.2)
    period = site(in_period=first, threshold=0.2)
    assert len(alone.links) and period.nodes.id.equals(alone.nodes.id)
    pd.testing.assert_frame_equal(period.links, alone.links)


def test_one_threshold_serves_all_periods(site):
    lines = {
        line for year in (1000, 1100, 1200) for line in site(in_period=year).summary.split("\n")
    }
    assert len([line for line in lines if line.startswith("Links:")]) == 1


def test_the_split_is_seen(site, tmp_path):
    table = site(study="periods", threshold=0.15).study.set_index("period")
    assert table.components.tolist() == [1, 1, 2] and table.nodes.tolist() == [20, 24, 24]
    assert table.finds.sum() == pytest.approx(
        pd.read_csv(tmp_path / "site.csv", index_col=0).sum().sum()
    )
    changes = table["links gained"] - table["links lost"]
    assert changes[1:].tolist() == table.links.diff()[1:].tolist()


def test_tables_hold_every_period_and_projects_the_one_in_view(site, tmp_path):
    links, nodes, saved = (tmp_path / f"a.{end}" for end in ("csv", "nodes.csv", "coinnet"))
    site(output=[links, nodes])
    period = site(in_period="1200 to 1300", output=saved)
    assert pd.read_csv(nodes).groupby("period").size().tolist() == [20, 24, 24]
    late = pd.read_csv(links).query("period == '1200 to 1300'")
    assert np.allclose(late.weight, period.links.weight) and build(saved).links.equals(period.links)


def test_finds_in_no_period_are_named(site):
    assert any(
        "outside the slices" in n and "grey jar" in n for n in site(slices="1100:1300:100").notes
    )
    assert not any("In no period" in note for note in site().notes)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"type_start": "to", "type_end": "from"}, "“grey jar” ends in 1000, before"),
        ({"type_end": "remark"}, "“remark” of “grey jar”.*not a year"),
        ({"type_end": None}, "a start and an end"),
        ({"slices": "1000:2000:1"}, "1,000 slices"),
        ({"slices": "1300:1000:50"}, "earlier year"),
        ({"slices": None}, "need slices"),
        ({"in_period": "900"}, "no period “900”"),
        ({"slices": "900:1100:100", "in_period": "900"}, "period 900 to 1000"),
        ({"slices": "0:200:100", "study": "periods"}, "No period has finds"),
        ({"kind": "measurements"}, "Only counts"),
    ],
)
def test_bad_dates_are_named(options, message, site):
    with pytest.raises(ValueError, match=message):
        site(**options)


def test_an_empty_period_does_not_stop_the_others(site, tmp_path):
    network = site(slices="900:1300:100", study="periods")
    assert network.study.nodes.fillna(0).tolist() == [0, 20, 24, 24]
    assert "Too few contexts have finds in 900 to 1000" in network.summary
    notes = site(slices="900:1300:100").export(tmp_path / "a.nodes.csv")
    assert any("not in CSV exports: “900 to 1000”" in note for note in notes)


def test_of_a_split_the_larger_part_keeps_its_number():
    before, after = np.repeat([0, 1, 2], [8, 3, 2]), np.repeat([2, 0, 1, -1], [3, 5, 3, 2])
    first, second = followed([before, after])
    assert first.tolist() == [0] * 8 + [1] * 3 + [-1] * 2
    assert second.tolist() == [2] * 3 + [0] * 5 + [1] * 3 + [-1] * 2


@pytest.mark.parametrize("options", [{}, {"in_period": 1100}, {"rule": "nearest"}])
def test_the_command_gives_the_same_periods(options, site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    export = site(**options, output="first.csv")._result.export
    assert main(command_words(export.origin, export.project)[1:]) == 0
    assert (tmp_path / "site-links.csv").read_text() == (tmp_path / "first.csv").read_text()


def test_a_limit_that_empties_one_period_spares_the_others(site):
    nodes = site(study="periods", min_row_finds=65).study.nodes
    assert np.isnan(nodes[0]) and nodes[2] > 20


def test_a_site_with_a_row_for_each_period_is_one_node(tmp_path):
    rows = pd.MultiIndex.from_product([[*"ABCDEF"], ["X", "IX", "II"]], names=["site", "phase"])
    counts = np.random.default_rng(1).choice([0, 0, 1, 3, 8, 20], (18, 4)) + np.array([1, 0, 0, 0])
    table = pd.DataFrame(counts, rows, ["jar", "bowl", "cup", "dish"]).drop(("F", "II"))
    (file := tmp_path / "sites.csv").write_text(
        table.to_csv().replace("B,IX", "B,ix") + "A,,1,2,3,4"
    )
    options = {"feature": [*table], "period": "phase", "threshold": 0.05}
    every = build(file, **options, study="periods")
    assert every.nodes.id.tolist() == [*"ABCDEF"]
    assert every.study[["period", "nodes"]].to_numpy().tolist() == [["II", 5], ["IX", 6], ["X", 6]]
    alone = build(table.xs("IX", level="phase"), kind="counts", threshold=0.05).links
    assert len(alone) and build(file, **options, in_period="ix").links.equals(alone)


def test_bars_are_apart_only_where_the_network_changes(site):
    def apart(table):
        return table["density from"].max() > table["density to"].min()

    def unchanged(seed):
        counts = np.random.default_rng(seed).poisson(
            np.tile(np.eye(3).repeat(3, 1) * 9 + 2, (16, 1))
        )
        table = pd.DataFrame(counts).add_prefix("type ").assign(phase=np.repeat(["a", "b"], 24))
        return build(table, kind="counts", period="phase", study="period-curves").study

    assert apart(site(study="period-curves", threshold=0.15).study)
    tables = [unchanged(seed) for seed in range(6)]
    assert sum(map(apart, tables)) <= 1 and all(t["density from"].notna().all() for t in tables)


@pytest.mark.parametrize("as_frame", [False, True])
def test_the_contexts_dates_need_no_role(as_frame, tmp_path):
    counts = np.random.default_rng(2).choice([0, 0, 1, 3, 8], (6, 4)) + np.array([1, 0, 0, 0])
    table = pd.DataFrame(counts, [*"ABCDEF"], ["jar", "bowl", "cup", "dish"])
    table["from"] = ["450 BC", "-300", "100 BC", "-999", "AD 10", "200 BCE"]
    table["to"] = [-200, -100, 50, 50, 40, 50]
    table.to_csv(file := tmp_path / "a.csv", index_label="context")
    options = {"start": "from", "end": "to", "slices": "450BC:50:250", "kind": "counts"}
    network = build(table if as_frame else file, **options, in_period=-200)
    assert network.nodes.id.tolist() == [*"BCEF"]
    assert any("no date" in note and "“D”" in note for note in network.notes)
