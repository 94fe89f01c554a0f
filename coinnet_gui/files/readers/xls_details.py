"""Hidden rows and columns, and percentages, from an xls file."""

import io

import xlrd

from .sheet_details import SheetDetails, is_percent_format


def xls_details(content: bytes, name: str) -> SheetDetails:
    try:
        return _details(content, name)
    except Exception:  # xlrd is stricter than calamine, and raises errors of any class
        note = (
            "The sheet’s formats cannot be read, so a cell shown as 40% is read as 0.4, and "
            "hidden rows are not named. To avoid this, save the file as xlsx."
        )
        return SheetDetails(notes=(note,))


def _details(content: bytes, name: str) -> SheetDetails:
    book = xlrd.open_workbook(
        file_contents=content,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,
        logfile=io.StringIO(),
    )
    sheet = book.sheet_by_name(name)
    percent = {
        style.xf_index
        for style in book.xf_list
        if is_percent_format(book.format_map[style.format_key].format_str or "")
    }
    return SheetDetails(
        [range(row, row + 1) for row, about in sheet.rowinfo_map.items() if about.hidden],
        [range(column, column + 1) for column, about in sheet.colinfo_map.items() if about.hidden],
        [
            (row, column)
            for row in range(sheet.nrows if percent else 0)
            for column in range(sheet.row_len(row))
            if sheet.cell_xf_index(row, column) in percent
        ],
    )
