"""Workbooks, tables the other way round, and hybrid data."""

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt
from scipy import stats

from coinnet_gui.core import limits
from coinnet_gui.core.errors import InputError, Question
from tests.support import IRIS, POTTERY, SIMULATED, analyse, cells_of, named_links, read


def save_workbook(path, sheets, top=0, left=0):
    if path.suffix == ".xls":
        book = xlwt.Workbook()
        for name, frame in sheets.items():
            page = book.add_sheet(name)
            for (row, column), cell in np.ndenumerate(
                np.vstack([frame.columns, frame.astype(object)])
            ):
                if cell == cell:
                    page.write(top + row, left + column, cell)
        book.save(path)
    else:
        with pd.ExcelWriter(path, engine="odf" if path.suffix == ".ods" else "openpyxl") as book:
            for name, frame in sheets.items():
                frame.to_excel(book, sheet_name=name, index=False, startrow=top, startcol=left)
    return path


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_a_workbook_gives_the_same_network_as_the_text(tmp_path, ending):
    sheets = {
        "Read me": pd.DataFrame({"About": ["notes"]}),
        "Pottery": pd.read_csv(POTTERY),
        "Finds": pd.read_csv(SIMULATED, skiprows=1).head(150),
    }
    path = save_workbook(tmp_path / f"book.{ending}", sheets, top=2, left=1)
    assert named_links(analyse(path)) == named_links(analyse(POTTERY))
    assert read(path, sheet="finds").content.values.sum() == sheets["Finds"]["count"].sum()
    with pytest.raises(InputError, match="The sheets are “Read me”, “Pottery”, “Finds”"):
        read(path, sheet="Coins")


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_a_bad_cell_is_named_by_file_sheet_row_and_column(tmp_path, ending):
    frame = pd.DataFrame({"id": list("pqr"), "a": [1, 0, 2], "b": [5, "12?", 7]})
    path = save_workbook(tmp_path / f"b.{ending}", {"One": frame, "Two": frame}, top=3, left=2)
    with pytest.raises(InputError, match="sheet “One”: Row 6, column “b” is “12\\?”"):
        read(path)


def test_a_formula_error_is_not_a_zero(tmp_path):
    book = openpyxl.Workbook()
    for row in ("id", "a", "b"), ("p", 1, 0), ("q", "#DIV/0!", 2), ("r", 0, 3):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert book.active["B3"].data_type == "e"
    with pytest.raises(InputError, match="Row 3, column “a” is “#DIV/0!”"):
        read(tmp_path / "a.xlsx")


def test_damaged_and_oversized_workbooks(tmp_path, sheet, monkeypatch):
    path = save_workbook(tmp_path / "a.xlsx", {"A": pd.read_csv(IRIS)})
    with pytest.raises(InputError, match="damaged"):
        read(sheet(path.read_bytes()[:900], "cut.xlsx"))
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="Unpacked, this is"):
        read(path)


def test_types_in_rows_are_recognised_and_their_text_columns_describe_them(sheet):
    dataset = read(
        sheet("Finds by site\n\nType,Material,Alpha,Beta,Gamma\nBowl,clay,1,0,4\nNail,iron,0,2,5\n")
    )
    assert cells_of(dataset) == {
        "Alpha": {"Bowl": 1},
        "Beta": {"Nail": 2},
        "Gamma": {"Bowl": 4, "Nail": 5},
    }
    assert dataset.content.columns.attribute("Material").texts.tolist() == ["clay", "iron"]


def test_a_turned_table_gives_the_same_network_and_keeps_its_attributes(sheet):
    turned = sheet(pd.read_csv(IRIS, index_col=0).T.to_csv())
    project = analyse(read(turned, samples_in="columns"))
    assert named_links(project) == named_links(analyse(IRIS))
    assert project.nodes.attribute("species").texts[0] == "setosa"


def test_faults_in_a_turned_table_are_placed_as_in_the_sheet(sheet):
    text = "Title\nelement,p,q,r\nFe,1.5,2.5,3\nCa,4,{},6\n"
    with pytest.raises(InputError, match="Row 4, column C is “oops”"):
        read(sheet(text.format("oops")), samples_in="columns")
    with pytest.raises(Question, match=r"row 4 \(“Ca”\), column “q” is “NA”"):
        analyse(read(sheet(text.format("NA")), samples_in="columns")).links


def test_a_row_of_units_is_no_sample(sheet):
    dataset = read(sheet("id,Fe,Cr\n,%,ppm\np,1.5,20\nq,2.5,30\n"))
    assert dataset.content.rows.labels.tolist() == ["p", "q"]


@pytest.mark.parametrize("role", ["feature", "category"])
def test_categories_become_unstandardised_indicator_columns(role):
    iris = pd.read_csv(IRIS, index_col=0)
    expected = np.hstack([stats.zscore(iris.iloc[:, :4], ddof=1), pd.get_dummies(iris.species)])
    project = analyse(read(IRIS, roles=(("species", role),)))
    assert project.builder.prepared.kind.name == "measurements"
    np.testing.assert_allclose(project.builder.features.table.toarray(), expected, atol=1e-12)
    assert analyse(project.dataset, scale="log-standardise").builder.features.table.shape == (
        150,
        7,
    )


def test_categories_alone_and_a_missing_one(sheet):
    path = sheet("id,rim,ware\np,flat,red\nq,flat,grey\nr,round,\ns,Flat,red\n")
    dataset = read(path, roles=(("rim", "category"), ("ware", "category")))
    with pytest.raises(Question, match=r"row 4 \(“r”\)"):
        analyse(dataset).links
    found = named_links(analyse(dataset, missing="drop-rows", measure="shared", threshold=0.0))
    assert found == {frozenset("ps"): 2, frozenset("pq"): 1, frozenset("qs"): 1}


def test_a_cell_merged_down_belongs_to_each_row(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ("Context", "Type", "N"),
        (1, "Bowl", 2),
        (None, "Jar", 3),
        (2, "Bowl", 4),
        (2, "Jar", 1),
    ):
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(tmp_path / "a.xlsx")
    assert cells_of(read(tmp_path / "a.xlsx"))["1"] == {"Bowl": 2, "Jar": 3}
