"""A table as people really save it gives the same data as a clean one, or a clear message."""

import numpy as np
import pytest

from coinnet_gui.core.errors import InputError, Question
from tests.support import CELEGANS, POTTERY, analyse, named_links, read

CLEAN = "Site,Bowl,Jar,Region\nMünsingen,1.5,0,north\nÇatalhöyük,2,30,south\nÆrø,0,4.25,north\n"


def contents(dataset):
    samples = dataset.content
    return (
        samples.rows.labels.tolist(),
        samples.columns.labels.tolist(),
        samples.values.toarray().tolist(),
        {each.name: each.texts.tolist() for each in samples.rows.attributes},
    )


def lines(change):
    return "".join(change(line) + "\n" for line in CLEAN.splitlines())


FORMS = {
    "clean": CLEAN,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", " "),
    "spaces after commas": CLEAN.replace(",", ", "),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "decomposed accents": CLEAN.replace("ü", "u\u0308"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Pottery from the survey\n\n" + CLEAN,
    "padded title": "Table 3,,,\nby site,2019,,\n,,,\n" + CLEAN,
    "pages of description": "/* About\n" + "a line of text\n" * 60 + "*/\n" + CLEAN,
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,,\n"),
    "empty columns": lines(lambda line: f",{line},,"),
    "quoted": lines(lambda line: '"' + line.replace(",", '","') + '"'),
    "r header": CLEAN.removeprefix("Site,"),
    "total row": CLEAN + "Total,3.5,34.25,\n",
    "unnamed total row": CLEAN + ",3.5,34.25,\n",
    "footnote": CLEAN + "\nSource: the 2019 season\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_of_one_table(sheet, form):
    assert contents(read(sheet(FORMS[form]))) == (
        ["Münsingen", "Çatalhöyük", "Ærø"],
        ["Bowl", "Jar"],
        [[1.5, 0], [2, 30], [0, 4.25]],
        {"Region": ["north", "south", "north"]},
    )


def test_a_total_column_is_not_compared_whatever_its_name(sheet):
    dataset = read(sheet("id,a,b,c,d,sherds\np,1,0,2,3,6\nq,0,4,4,1,9\nr,5,5,0,0,10\n"))
    assert contents(dataset)[1] == list("abcd")
    assert any("total" in note and "sherds" in note for note in dataset.notes)


def test_a_row_that_is_a_sum_by_chance_is_kept(sheet):
    assert len(read(sheet("id,a,b\np,1,0\nq,0,1\nr,1,1\n")).content.rows) == 3


def test_labels_are_kept_as_typed(sheet):
    labels = ["01", "1", "1.01", "1.010", "NA", "007"]
    text = "Room,NA,b\n" + "".join(f"{label},{i},0\n" for i, label in enumerate(labels))
    assert contents(read(sheet(text)))[:2] == (labels, ["NA", "b"])


def test_a_first_column_of_data_is_not_taken_for_labels(sheet):
    assert contents(read(sheet("len,width\n5.1,3\n4.9,2\n")))[:2] == (["1", "2"], ["len", "width"])


def test_a_table_without_a_header_loses_no_row(sheet):
    assert contents(read(sheet("p,1,0,1\nq,0,2,2\nr,3,0,0\n")))[0] == list("pqr")


def test_marks_of_presence(sheet):
    values = contents(read(sheet("id,a,b,c\np,x,-,TRUE\nq,,yes,FALSE\nr,+,no,true\n")))[2]
    assert values == [[1, 0, 1], [0, 1, 0], [1, 0, 1]]


def test_codes_and_coordinates_are_never_counted_as_finds(sheet):
    text = (
        "feature,catalogue_nr,bowl,jar,cup,phase,Easting,Northing\n"
        "a,11,0,2,1,1,398587,5381681\nb,12,3,0,0,2,398600,5381000\nc,14,1,1,0,2a,398000,5381900\n"
    )
    samples = read(sheet(text)).content
    assert samples.columns.labels.tolist() == ["bowl", "jar", "cup"]
    assert [each.coordinate for each in samples.rows.attributes] == ["", "", "x", "y"]


def test_the_kiln_is_an_attribute_unless_the_user_says_otherwise():
    assert "kiln" not in contents(read(POTTERY))[1]
    assert "kiln" in contents(read(POTTERY, roles=(("KILN", "feature"),)))[1]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("id;a;b\np;1.234;2,5\nq;1;0\n", 1234),
        ("id;a;b\np;1,234;2,5\nq;1;0\n", 1.234),
        ('id,a,b\np,"1,234",2.5\nq,1,0\n', 1234),
        ("id,a,b\np,1.234,2\nq,1,0\n", 1.234),
        ("id;a;b\np;1 234,5;2\nq;1;0\n", 1234.5),
        ("id,a,b\np,12.5%,2\nq,1,0\n", 12.5),
        ("id,a,b\np,−3,2\nq,1,0\n", -3),
    ],
)
def test_spellings_of_numbers(sheet, text, value):
    assert contents(read(sheet(text)))[2][0][0] == value


def test_a_number_that_could_be_either_raises_a_question(sheet):
    path = sheet("id;a;b\np;1,234;2\nq;1;0\n")
    with pytest.raises(Question, match="Row 2, column “a” is “1,234”"):
        read(path)
    assert contents(read(path, decimal="comma"))[2][0][0] == 1.234
    assert contents(read(path, decimal="point"))[2][0][0] == 1234


@pytest.mark.parametrize("cell", ["12?", "#DIV/0!", "many", "x", "inf", "1_0", "1e999", "3-4"])
def test_text_among_numbers_names_the_cell(sheet, cell):
    with pytest.raises(InputError, match="data.csv: Row 4, column “b” is") as error:
        read(sheet(f"id,a,b\np,1,5\n\nq,0,{cell}\nr,2,7\n"))
    assert cell in str(error.value)


def test_rows_that_share_a_label(sheet):
    path = sheet("id,a,b\np,1,0\nq,0,3\np,2,5\n")
    with pytest.raises(Question, match=r"“p”. The first is in rows 2, 4"):
        read(path)
    assert contents(read(path, duplicates="sum"))[2] == [[3, 5], [0, 3]]
    assert contents(read(path, duplicates="apart"))[0] == ["p", "q", "p (2)"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        ("id,a,b\n", "no rows of data"),
        ("id,a,b\nid,a,b\n", "No column holds numbers"),
        ("id,a\np,one\nq,two\n", "No column holds numbers"),
        ('id,a,b\n"p,1,2\nq,3,4\n', "quotation mark"),
        ("id,a,b\n,1,2\nq,3,4\n", "Row 2, column “id” is blank"),
        ("id,a\n" + "".join(f"p{i},1\n" for i in range(1200)) + "q,1,2\n", "Row 1202 has 3 cells"),
        (bytes(range(256)) * 3, "not"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_unreadable_files(sheet, content, message):
    with pytest.raises(InputError, match=message):
        read(sheet(content))


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(InputError, match=r"gone\.csv: The file was not found"):
        read(tmp_path / "gone.csv")
    with pytest.raises(InputError, match="cannot be read"):
        read(tmp_path)


def test_a_list_of_links_becomes_undirected_by_a_stated_rule(sheet):
    path = sheet("From,To,Weight\na,b,1\nb,a,3\nb,c,2\nc,c,9\n")
    assert named_links(analyse(path)) == {frozenset("ab"): 3, frozenset("bc"): 2}
    assert named_links(analyse(read(path, combine="sum")))[frozenset("ab")] == 4
    assert "1 link from a node to itself" in " ".join(read(path).notes)


def test_c_elegans():
    links = analyse(CELEGANS).links
    assert (links.node_count, len(links)) == (297, 2148)
    assert np.all(links.source < links.target)


@pytest.mark.parametrize("rows", [499, 500, 501, 3000])
def test_a_long_file_loses_nothing_of_late_long_or_quoted_cells(sheet, rows):
    labels = [f"ü{i}" for i in range(rows - 2)] + ["a label far longer than any before it", "b, c"]
    values = [[i % 7, i / 8] for i in range(rows - 1)] + [[0.12345678901234568, 0]]
    body = "".join(
        f'"{label}",{a},{b},"two\nlines"\n' for label, (a, b) in zip(labels, values, strict=True)
    )
    path = sheet("id,a,b,note\n" + body)
    assert contents(read(path))[:3] == (labels, ["a", "b"], values)
    with pytest.raises(InputError, match=f"Row {rows + 3}, column “a” is “oops”"):
        read(sheet("id,a,b,note\n" + body + "\nlast,oops\n"))


COUNTS = [[1, 2, 0], [4, 0, 1], [2, 5, 3], [7, 1, 0]]
ROWS = "A,1,2,0\n", "B,4,0,1\n", "C,2,5,3\n", "D,7,1,0\n"
HEAD = "Site,Bowl,Jar,Cup\n"
UNTIDY = {
    "subtotals": HEAD
    + "{}{}Subtotal north,5,2,1\n{}{}Subtotal south,9,6,3\nTotal,14,8,4\n".format(*ROWS),
    "summaries": HEAD + "".join(ROWS) + "Mean,3.5,2,1\nSD,2.6,2.2,1.4\n",
    "sections": HEAD + "Phase I,,,\n{}{}Phase II,,,\n{}{}".format(*ROWS),
    "header on each page": HEAD + "".join(ROWS[:2]) + HEAD + "".join(ROWS[2:]),
    "no header": "A,1,2,0\n" + "".join(ROWS[1:]),
    "kinds of feature": "Site,Pit,Grave,Kiln\n" + "".join(ROWS),
    "subtotal column": "Site,Bowl,Jar,Total fine,Cup\nA,1,2,3,0\nB,4,0,4,1\nC,2,5,7,3\nD,7,1,8,0\n",
    "depth": "Site,Depth (cm),Bowl,Jar,Cup\n" + "".join(r.replace(",", ",45,", 1) for r in ROWS),
    "two-row header": "Site,Fine,,Coarse,,Cups,\n,n,g,n,g,n,g\n"
    + "".join(f"{s},{a},9,{b},8,{c},7\n" for s, (a, b, c) in zip("ABCD", COUNTS, strict=True)),
}


@pytest.mark.parametrize("form", UNTIDY)
def test_only_the_finds_are_counted(sheet, form):
    labels, _, values, _ = contents(read(sheet(UNTIDY[form])))
    assert (labels, values) == (list("ABCD"), COUNTS)


def test_a_total_length_is_a_measurement(sheet):
    assert (
        contents(read(sheet("id,blade,hilt,total length\np,1.5,2,9\nq,2,3,8\n")))[1][-1]
        == "total length"
    )


def test_two_columns_can_make_the_label(sheet):
    labels, _, _, attributes = contents(
        read(sheet("Trench,Level,a,b\nA,1,1,0\nA,2,0,2\nB,1,3,1\n"))
    )
    assert (labels, attributes["Trench"]) == (["A / 1", "A / 2", "B / 1"], list("AAB"))


@pytest.mark.parametrize(
    "cells", [("+", "++", "+++"), ("x", "(x)", "x?"), ("12 mm", "9 mm", "8 mm")]
)
def test_a_column_meant_as_amounts_never_becomes_an_attribute(sheet, cells):
    with pytest.raises(InputError, match="column “b”"):
        read(sheet("id,a,b\np,1,{}\nq,0,{}\nr,1,{}\n".format(*cells)))
