"""Hidden rows and columns, percentages, merges and formulas with no result, from an ods file."""

import re
from itertools import product
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from ...core.limits import check_cells
from ...core.work import Progress
from .sheet_details import SheetDetails
from .xml_tree import parse_xml

CONTENT = "content.xml"
# Parsing is slow, and most sheets have none of these.
_SIGNS = re.compile(rb""":(?:visibility=["'][cf]|value-type=["']perc|formula=|number-rows-span)""")


def ods_details(archive: ZipFile, name: str, step: str, progress: Progress) -> SheetDetails:
    content = archive.read(CONTENT)
    sheets: dict[str, SheetDetails] = {}
    details, rows, columns = SheetDetails(), range(0), range(0)

    def finish(element: Element) -> None:
        nonlocal details, rows, columns
        hidden = element.get("table:visibility", "visible") != "visible"
        if element.tag == "table-column":
            columns = _following(columns, element, "columns")
            details.hidden_columns.extend([columns] * hidden)
        elif element.tag == "table-row":
            rows = _following(rows, element, "rows")
            details.hidden_rows.extend([rows] * hidden)
            _add_cells(details, element, rows)
            element.clear()
        elif element.tag == "table":
            sheets[element.get("table:name", "")] = details
            details, rows, columns = SheetDetails(), range(0), range(0)

    if _SIGNS.search(content):
        parse_xml(content, step, progress, finish)
    return sheets.get(name, SheetDetails())


def _add_cells(details: SheetDetails, row: Element, rows: range) -> None:
    columns = range(0)
    for cell in row:
        columns = _following(columns, cell, "columns")
        kind = cell.get("office:value-type")
        # A result of empty text has no type either, but it has a paragraph.
        uncomputed = kind is None and "table:formula" in cell.attrib and not len(cell)
        if uncomputed or kind == "percentage":
            check_cells(rows.stop, columns.stop)
            found = details.formulas_without_result if uncomputed else details.percentages
            found.extend(product(rows, columns))
        if (span := int(cell.get("table:number-rows-spanned", 1))) > 1:
            details.merged.append((rows.start, rows.start + span - 1, columns.start))


def _following(before: range, element: Element, axis: str) -> range:
    """The rows or columns that one element stands for."""
    return range(before.stop, before.stop + int(element.get(f"table:number-{axis}-repeated", 1)))
