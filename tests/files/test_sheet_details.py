"""What a workbook holds besides its values, and its sheets."""

import io
import re
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import CoveredTableCell, Table, TableCell, TableColumn, TableRow
from odf.text import P

from coinnet_gui.core.errors import InputError
from coinnet_gui.core.work import silent
from coinnet_gui.files.readers.cells import Cell, read_cell
from coinnet_gui.files.readers.choices import ImportChoices
from coinnet_gui.files.readers.workbook import NO_RESULT, START_ROWS, read_workbook, sheet_starts
from tests.support import read, rezipped

AWKWARD = Path(__file__).parent / "awkward"
SHEET = "xl/worksheets/sheet1.xml"


def grid_of(content, **choices):
    return read_workbook(content, ImportChoices(**choices), silent)


def saved(book):
    book.save(out := io.BytesIO())
    return out.getvalue()


def book_of(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def with_sheet_edited(content, edit):
    return rezipped(content, lambda members: members.update({SHEET: edit(members[SHEET])}))


def test_a_formula_with_no_result_is_never_a_zero():
    grid = grid_of((AWKWARD / "uncached_formula.xlsx").read_bytes())
    assert (grid.cell(1, 2), grid.cell(3, 1)) == (NO_RESULT, NO_RESULT)
    assert read_cell(NO_RESULT, "point")[0] == Cell.DOUBTFUL
    assert "formulas in C2, B4. Open it in a spreadsheet program" in grid.notes[0]
    with pytest.raises(InputError, match=NO_RESULT):
        read(AWKWARD / "uncached_formula.xlsx")


def test_formulas_with_no_result_beyond_the_last_value():
    grid = grid_of(saved(book_of((None, "a"), (None, 1, "=B2"), ("=B2",))))
    assert grid.cells.tolist() == [["", "a", ""], ["", "1", NO_RESULT], [NO_RESULT, "", ""]]


@pytest.mark.parametrize(
    ("results", "expected"), [((0, 0), [NO_RESULT] * 2), ((0, 7), ["0", "7"])], ids=str
)
def test_zeros_that_stand_in_for_results(results, expected):
    with xlsxwriter.Workbook(out := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for column, result in enumerate(results):
            sheet.write_formula(0, column, "=A9+7", None, result)
    assert grid_of(out.getvalue()).cells[0].tolist() == expected


def test_empty_text_is_a_result():
    content = with_sheet_edited(
        saved(book_of(("a", '=""', "=1"))), lambda xml: xml.replace(b'"B1"', b'"B1" t="str"')
    )
    assert grid_of(content).cells.tolist() == [["a", "", NO_RESULT]]


def test_a_percentage_is_the_same_typed_or_formatted():
    values = read(AWKWARD / "percent_text_and_format.xlsx").content.values.toarray()
    assert values[0].tolist() == values[1].tolist() == [40, 60, 0]


@pytest.mark.parametrize(
    "edit",
    [
        lambda xml: xml,
        lambda xml: re.sub(rb' r="\w+"', b"", xml),
        lambda xml: re.sub(rb' r="[B-D]\d"', b"", xml),
        lambda xml: re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x="),
    ],
    ids=["plain", "no references", "some references", "prefixes"],
)
def test_only_formats_that_multiply_make_a_percentage(edit):
    book = book_of(("id",), (0.07, 1, 0.125, 40, 40, "text", "=A2"))
    formats = "0%", "0.00%", "[Red]0.0 %;-0%", '0"%"', r"0\%", "0%", "0%"
    for cell, code in zip(book.active[2], formats, strict=True):
        cell.number_format = code
    grid = grid_of(with_sheet_edited(saved(book), edit))
    assert grid.cells[1].tolist() == ["7%", "100%", "12.5%", "40", "40", "text", NO_RESULT]


def test_hidden_rows_and_columns_are_read_and_named():
    book = book_of(*([row] * 5 for row in range(7)))
    for row in 2, 4, 5, 6, 30:
        book.active.row_dimensions[row].hidden = True
    book.active.column_dimensions["C"].hidden = True
    book.active.column_dimensions.group("H", "XFD", hidden=True)
    grid = grid_of(saved(book))
    assert grid.cells[:, 2].tolist() == list("0123456")
    assert grid.notes == (
        "Rows 2, 4–6 are hidden in the sheet. They are read like the others.",
        "Column C is hidden in the sheet. It is read like the others.",
    )


def test_cells_merged_down_are_listed():
    grid = grid_of((AWKWARD / "merged_count.xlsx").read_bytes())
    assert (grid.merged, grid.cells[1:3, 2].tolist()) == (((1, 2, 2),), ["12", "12"])
    book = book_of(("title", None), ("a", 1), (None, 2))
    book.active.merge_cells("A1:B1")
    book.active.merge_cells("A2:A9")
    assert grid_of(saved(book)).merged == ((1, 2, 0),)


def test_the_details_of_an_opendocument_sheet():
    def number(value, kind="float", **more):
        return TableCell(valuetype=kind, value=value, **more)

    blank_result = TableCell(formula='of:=""')
    blank_result.addElement(P())
    rows = [
        ({"numberrowsrepeated": 2}, [number(0.4, "percentage", numbercolumnsrepeated=2)]),
        ({"visibility": "filter"}, [number(12, numberrowsspanned=2), number(0.4), blank_result]),
        ({}, [CoveredTableCell(), TableCell(formula="of:=1+1"), number(2, formula="of:=1+1")]),
    ]
    table = Table(name="Finds")
    table.addElement(TableColumn(numbercolumnsrepeated=2))
    table.addElement(TableColumn(visibility="collapse"))
    for facts, cells in rows:
        table.addElement(row := TableRow(**facts))
        for cell in cells:
            row.addElement(cell)
    book = OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(Table(name="Empty"))
    book.spreadsheet.addElement(table)
    grid = grid_of(saved(book))
    assert grid.cells.tolist() == [
        ["40%", "40%", ""],
        ["40%", "40%", ""],
        ["12", "0.4", ""],
        ["12", NO_RESULT, "2"],
    ]
    assert grid.merged == ((2, 3, 0),)
    assert [note.split(" is hidden")[0] for note in grid.notes[:2]] == ["Row 3", "Column C"]


def test_the_details_of_an_xls_sheet():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Finds")
    sheet.write_merge(0, 1, 0, 0, 12)
    sheet.write(0, 1, 0.4, xlwt.easyxf(num_format_str="0.0%"))
    sheet.write(1, 1, 0.4)
    sheet.row(1).hidden = sheet.col(1).hidden = True
    grid = grid_of(saved(book))
    assert (grid.cells.tolist(), grid.merged) == ([["12", "40%"], ["12", "0.4"]], ((0, 1, 0),))
    assert [note.split(" is hidden")[0] for note in grid.notes] == ["Row 2", "Column B"]


@pytest.fixture(scope="module")
def several_sheets():
    book = book_of(("old", 1))
    book.active.title, book.active.sheet_state = "Old", "hidden"
    book.create_sheet("Empty")
    book.create_sheet("Notes").append(["About the finds"])
    finds = book.create_sheet("Finds")
    for row in range(3000):
        finds.append([f"context {row}", row])
    book.active = 1
    return book


def test_the_first_visible_sheet_with_cells_is_read_whatever_its_name(several_sheets):
    grid = grid_of(saved(several_sheets))
    assert (grid.sheet, grid.sheets) == ("Notes", ("Old", "Empty", "Notes", "Finds"))
    assert grid.hidden_sheets == ("Old",)
    assert grid_of(saved(several_sheets), sheet="old").cells.tolist() == [["old", "1"]]


def test_the_starts_of_the_visible_sheets(several_sheets):
    starts = sheet_starts(saved(several_sheets), silent)
    assert [(grid.sheet, grid.height) for grid in starts] == [
        ("Empty", 1),
        ("Notes", 1),
        ("Finds", START_ROWS),
    ]
    assert starts[2].cells[-1].tolist() == [f"context {START_ROWS - 1}", str(START_ROWS - 1)]


def test_a_sheet_that_cannot_be_read_does_not_hide_the_others():
    book = book_of(("a", 1))
    book.active["XFD1000000"] = "stray"
    book.create_sheet("Finds").append(["b", 2])
    first, second = sheet_starts(saved(book), silent)
    assert "limit" in first.notes[0]
    assert second.cells.tolist() == [["b", "2"]]
