import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from coinnet_gui.core.errors import InputError, Question
from tests.support import SIMULATED, analyse, cells_of, named_links, read

FINDS = (
    "Context,Type,Count,Phase,Material,Box\n"
    "10,Bowl,2,early,clay,a\n10,Jar,1,early,clay,b\n10,Bowl,3,early,clay,c\n"
    "9,Nail,4,late,iron,a\n9,Jar,5,late,clay,b\n02,Nail,1,late,iron,b\n"
)
TABLE = {"02": {"Nail": 1}, "9": {"Jar": 5, "Nail": 4}, "10": {"Bowl": 5, "Jar": 1}}


def test_an_ordinary_catalogue_needs_no_choices(sheet):
    dataset = read(sheet(FINDS))
    assert list(cells_of(dataset).items()) == list(TABLE.items())
    rows, columns = dataset.content.rows, dataset.content.columns
    assert [(a.name, a.texts.tolist()) for a in rows.attributes] == [
        ("Phase", ["late", "late", "early"])
    ]
    assert [(a.name, a.texts.tolist()) for a in columns.attributes] == [
        ("Material", ["clay", "clay", "iron"])
    ]
    assert analyse(dataset).builder.size == "3 contexts × 3 types, 16 finds"


def test_with_no_count_each_row_is_one_find(sheet):
    dataset = read(sheet(FINDS), roles=(("Context", "unit"), ("Type", "type")))
    assert cells_of(dataset)["10"] == {"Bowl": 2, "Jar": 1}


def test_unfamiliar_headers(sheet):
    text = "Lieu,Objet,Nb\nA,bol,2\nA,pot,1\nB,bol,4\nB,pot,1\nB,bol,1\n"
    assert cells_of(read(sheet(text))) == {"A": {"bol": 2, "pot": 1}, "B": {"bol": 5, "pot": 1}}


def test_a_table_with_a_site_and_a_type_column_is_still_a_table(sheet):
    text = "id,site,type,Fe,Ca,N\n" + "".join(
        f"s{i},{'AB'[i % 2]},{'xyz'[i % 3]}w,1.{i},2.{i},3.{i}\n" for i in range(9)
    )
    assert read(sheet(text)).content.columns.labels.tolist() == ["Fe", "Ca", "N"]


def test_the_simulated_catalogue_is_what_pandas_makes_of_it():
    finds = pd.read_csv(SIMULATED, skiprows=1)
    finds["unit"] = finds.trench + " / " + finds.level.astype(str)
    expected = {
        u: rows.groupby("type")["count"].sum().to_dict() for u, rows in finds.groupby("unit")
    }
    assert cells_of(read(SIMULATED)) == expected


def test_its_script_makes_it_and_its_assemblages_are_found(tmp_path):
    script = SIMULATED.with_name("simulate_catalogue.py")
    subprocess.run([sys.executable, script, tmp_path / "again.csv"], check=True)
    assert (tmp_path / "again.csv").read_text("utf-8") == SIMULATED.read_text("utf-8")
    project = analyse(SIMULATED)
    agreement = pd.crosstab(project.communities.group, project.nodes.attribute("true_group").texts)
    assert agreement.max(axis=1).sum() > 0.9 * len(project.nodes)


def test_the_order_of_the_rows_changes_nothing(sheet):
    title, header, *rows = SIMULATED.read_text("utf-8").splitlines()
    shuffled = analyse(
        sheet("\n".join([title, header, *np.random.default_rng(0).permutation(rows)]))
    )
    assert named_links(shuffled) == named_links(analyse(SIMULATED))
    assert np.array_equal(shuffled.layout.xy, analyse(SIMULATED).layout.xy)


def test_spellings_are_one_type_unless_kept_apart(sheet):
    path = sheet(FINDS + "9,bowl,1,late,clay,a\n9,Bowl ,1,late,clay,a\n")
    assert cells_of(read(path))["9"]["Bowl"] == 2
    assert "“Bowl” = “bowl” = “Bowl ”" in " ".join(read(path).notes)
    assert len(read(path, keep_spellings=True).content.columns) == 5


def test_codes_that_look_like_numbers_or_gaps_stay_distinct(sheet):
    text = "unit,code,n\n01,NA,1\n1,NA,2\n1.01,B,3\n1.010,B,4\n1,B,1\n01,B,1\n"
    found = cells_of(read(sheet(text)))
    assert (set(found), found["1"]) == ({"01", "1", "1.01", "1.010"}, {"NA": 2, "B": 1})


def test_a_total_row_is_no_find(sheet):
    assert cells_of(read(sheet(FINDS + "Total,,16,,,\n"))) == TABLE


def test_a_unit_written_only_on_its_first_row(sheet):
    path = sheet("Context,Type,N\n10,Bowl,2\n,Jar,1\n9,Jar,5\n,Nail,4\n,Bowl,1\n")
    with pytest.raises(Question, match="Row 3, column “Context” is blank"):
        read(path)
    assert cells_of(read(path, blanks="above"))["9"] == {"Bowl": 1, "Jar": 5, "Nail": 4}
    assert cells_of(read(path, blanks="drop")) == {"9": {"Jar": 5}, "10": {"Bowl": 2}}
    assert len(cells_of(read(path, blanks="unknown"))["(unknown)"]) == 3


@pytest.mark.parametrize("count", ["12?", "#DIV/0!", "-3", "NA"])
def test_a_bad_count_names_its_cell(sheet, count):
    with pytest.raises(InputError) as error:
        read(sheet(FINDS.replace("Nail,4", f"Nail,{count}")))
    assert f"Row 5, column “Count” is “{count}”" in str(error.value)


@pytest.mark.parametrize(("choice", "nails"), [("drop-rows", None), ("zero", None), ("median", 2)])
def test_a_missing_count(sheet, choice, nails):
    dataset = read(sheet(FINDS.replace("Nail,4", "Nail,?")), missing=choice)
    assert cells_of(dataset)["9"].get("Nail") == nails


@pytest.mark.parametrize(
    ("nodes", "expected", "shared"),
    [
        ("rows", {"overlap": (3972, 5571), "jaccard": (11, 32), "dice": (384, 486)}, 9817),
        ("columns", {"overlap": (4492, 5815), "jaccard": (96, 170), "dice": (288, 424)}, 9494),
    ],
)
def test_cardinals_site_a(reference_data, nodes, expected, shared):
    dataset = read(reference_data / "site_a_catalogue.csv")
    assert analyse(dataset).builder.size == "152 contexts × 251 types, 17,688 finds"
    assert dataset.content.values.nnz == 2533
    for measure, counts in expected.items():
        found = (
            analyse(dataset, nodes=nodes, measure=measure, threshold=0.5, rule=rule)
            for rule in ("above", "at-least")
        )
        assert tuple(len(each.links) for each in found) == counts
    assert len(analyse(dataset, nodes=nodes, measure="shared", threshold=0.0).links) == shared


@pytest.mark.parametrize(
    "text",
    [
        "Context,Type,No.,Wt (g)\n1,Bowl,2,50\n1,Jar,3,70\n2,Bowl,4,90\n2,Jar,1,11\n",
        "N° inv;US;Catégorie;NR;Poids (g)\n"
        "1;1;Bowl;2;50\n2;1;Jar;3;70\n3;2;Bowl;4;90\n4;2;Jar;1;9\n",
        "Context,Type,N\n1,Bowl,2\nditto,Jar,3\n2,Bowl,4\nditto,Jar,1\n",
        "Context,Type,N\n1,Bowl,2\n1,Jar,3\n1 Total,,5\n2,Bowl,4\n2,Jar,1\n2 Total,,5\n",
    ],
    ids=["count and weight", "french", "dittos", "subtotals"],
)
def test_catalogues_as_people_keep_them(sheet, text):
    assert cells_of(read(sheet(text))) == {"1": {"Bowl": 2, "Jar": 3}, "2": {"Bowl": 4, "Jar": 1}}


def test_in_a_long_table_of_analyses_what_is_not_listed_is_missing(sheet):
    text = "Sample,Element,ppm\na,Fe,5\na,Zr,2\nb,Fe,6\nc,Fe,4\nc,Zr,3\n"
    with pytest.raises(Question, match="row “b”, column “Zr”"):
        analyse(sheet(text)).links
