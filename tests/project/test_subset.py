import numpy as np
import pandas as pd
import pytest

from coinnet_gui.cli import main
from coinnet_gui.core.errors import InputError
from coinnet_gui.data.subset import Cuts, Subset
from tests.support import CELEGANS, IRIS, SIMULATED, analyse, named_links, read

TEXT = "id,trench,common,usual,rare,never\np,A,5,1,0,0\nq,A,9,0,1,0\nr,B,1,0,0,0\ns,,4,3,0,0\n"


def kept(sheet, **subset):
    project = analyse(sheet(TEXT), subset=Subset(**subset))
    samples = project.builder.prepared.samples
    reasons = {label: each.reason for each in project.builder.left_out for label in each.labels}
    return "".join(samples.rows.labels), samples.columns.labels.tolist(), reasons


def test_by_hand_and_by_value(sheet):
    rows = Cuts(by_hand=frozenset("p"), by_value=(("trench", frozenset("B")),))
    found = kept(sheet, rows=rows, columns=Cuts(by_hand=frozenset({"RARE"})))
    assert found == (
        "qs",
        ["common", "usual", "never"],
        {"p": "by name", "r": "trench is B", "rare": "by name"},
    )


def test_shares_keep_their_own_limits(sheet):
    _, columns, reasons = kept(sheet, columns=Cuts(least_share=0.25, most_share=0.5))
    assert columns == ["usual", "rare"]
    assert reasons == {
        "never": "in under 25% of the contexts",
        "common": "in over 50% of the contexts",
    }


def test_the_minimum_counts_only_the_types_that_are_kept(sheet):
    assert kept(sheet, rows=Cuts(least_finds=2))[0] == "pqs"
    assert kept(sheet, rows=Cuts(least_finds=1), columns=Cuts(most_share=0.9))[0] == "pqs"


def test_leaving_everything_out_is_refused(sheet):
    with pytest.raises(InputError, match="all the rows .fewer than 99 finds"):
        kept(sheet, rows=Cuts(least_finds=99))


def test_grouping_adds_counts_and_names_what_has_no_group(sheet):
    project = analyse(sheet(TEXT), subset=Subset(group_by="trench"))
    assert project.builder.prepared.samples.values.toarray().tolist() == [
        [14, 1, 1, 0],
        [1, 0, 0, 0],
    ]
    assert [(each.labels.tolist(), each.reason) for each in project.builder.left_out] == [
        (["s"], "no trench")
    ]


def test_grouping_averages_measurements():
    samples = analyse(IRIS, subset=Subset(group_by="species")).builder.prepared.samples
    np.testing.assert_allclose(
        samples.values.toarray(), pd.read_csv(IRIS, index_col=0).groupby("species").mean()
    )


def test_levels_grouped_into_trenches_are_the_catalogue_read_by_trench():
    by_trench = read(SIMULATED, roles=(("trench", "unit"), ("type", "type"), ("count", "count")))
    assert named_links(analyse(SIMULATED, subset=Subset(group_by="trench"))) == named_links(
        analyse(by_trench)
    )


def test_leaving_out_is_the_same_as_deleting_from_the_file(sheet):
    iris = pd.read_csv(IRIS)
    shorter = sheet(iris[iris.species != "setosa"].drop(columns="sepal_width").to_csv(index=False))
    subset = Subset(
        Cuts(by_value=(("species", frozenset({"setosa"})),)), Cuts(frozenset({"sepal_width"}))
    )
    assert named_links(analyse(IRIS, subset=subset)) == named_links(analyse(shorter))


def test_leaving_out_a_gappy_column_settles_its_missing_values(sheet):
    path = sheet("id,a,b,c\np,1.5,NA,1\nq,2.5,4,2\nr,3.5,5,4\n")
    assert len(analyse(path, subset=Subset(columns=Cuts(frozenset("b")))).nodes) == 3


def test_nodes_of_a_given_network_can_be_left_out():
    whole = named_links(analyse(CELEGANS))
    part = named_links(analyse(CELEGANS, subset=Subset(Cuts(frozenset({"45", "2"})))))
    assert part == {pair: weight for pair, weight in whole.items() if not pair & {"45", "2"}}


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ("--without-row p --without-column rare", "3 contexts × 3 types"),
        ("--without-columns-in list.txt", "4 contexts × 2 types"),
        ("--only trench=a --only trench=B", "3 contexts × 4 types"),
        ("--without trench=A", "2 contexts × 4 types"),
        ("--min-row-finds 2 --min-column-share 25% --max-column-share 1", "3 contexts × 3 types"),
        ("--group-by trench", "2 contexts × 4 types"),
    ],
)
def test_from_the_command_line(sheet, tmp_path, monkeypatch, capsys, options, size):
    monkeypatch.chdir(tmp_path)
    sheet('"x"\n"Rare"\n"never"\n"not here"\n', "list.txt")
    assert main(["build", str(sheet(TEXT)), *options.split()]) == 0
    assert size in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ("--without-row z", "z"),
        ("--only trench=Z", "Z"),
        ("--without a=1", "a"),
        ("--group-by b", "b"),
    ],
)
def test_a_name_that_is_not_there_is_an_error(sheet, capsys, options, name):
    assert main(["build", str(sheet(TEXT)), *options.split()]) == 2
    assert f"“{name}”" in capsys.readouterr().err


def test_a_context_and_a_group_with_one_label_are_left_out_separately(sheet):
    path, grouped = (
        sheet("id,trench,a,b\n1,2,1,0\n2,1,2,3\n3,2,0,4\n4,3,1,1\n"),
        Subset(group_by="trench"),
    )
    without_context = analyse(path, subset=grouped.with_cuts("rows", by_hand=frozenset("1")))
    assert without_context.nodes.labels.tolist() == ["1", "2", "3"]
    without_group = analyse(path, subset=grouped.without("rows", ["1"])).builder.prepared.samples
    assert (without_group.rows.labels.tolist(), without_group.values.sum()) == (["2", "3"], 7)
