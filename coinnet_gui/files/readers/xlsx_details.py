"""Hidden rows and columns, percentages and formulas with no result, from an xlsx file's XML.

A sheet is searched as bytes. openpyxl would tell the same, but takes ten times as long as calamine.
"""

import io
import posixpath
import re
from collections.abc import Iterator
from functools import cache
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from ...core.work import Progress, silent
from .sheet_details import SheetDetails, is_percent_format
from .xml_tree import parse_xml

BOOK = "xl/workbook.xml"
CHUNK_BYTES = 100_000
_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
_SHEET_DATA = re.compile(rb"<(\w+:|)sheetData\b")
_HIDDEN = re.compile(rb"""\s(?:hidden=["'](?:1|true)|(?:width|ht)=["']0(?:\.0*)?["'])""")
_REFERENCE = re.compile(rb"""\sr=["']([A-Z]*)(\d+)""")
_TEXT_RESULT = re.compile(rb"""\st=["'](?:str|inlineStr)""")


def xlsx_details(archive: ZipFile, name: str, step: str, progress: Progress) -> SheetDetails:
    sheet, details = archive.read(_sheet_parts(archive)[name]), SheetDetails()
    if not (data := _SHEET_DATA.search(sheet)):
        return details
    tag = b"<" + data[1]
    for column in re.findall(tag + rb"col\s[^>]*", sheet[: data.start()]):
        if _HIDDEN.search(column):
            ends = dict(re.findall(rb"""(min|max)=["'](\d+)""", column))
            details.hidden_columns.append(range(int(ends[b"min"]) - 1, int(ends[b"max"])))

    percent_styles = _percent_styles(archive)
    styles = b"|".join(b"%d" % style for style in percent_styles)
    percent = re.compile(rb"""s=["'](?:%s)["']""" % styles)
    uncomputed = _formula_without_result(archive, sheet, data[1])
    cell_start = re.compile(tag + rb"c(?=[\s>/])")
    for row, head, body in _rows(sheet, data.end(), tag):
        if row % 500 == 0:
            progress(step, None)
        if _HIDDEN.search(head):
            details.hidden_rows.append(range(row, row + 1))
        if not ((percent_styles and percent.search(body)) or uncomputed.search(body)):
            continue
        column = -1
        for cell in cell_start.split(body)[1:]:
            facts, _, inside = cell.partition(b">")
            # A cell with no reference follows the one before.
            column = _place(at[1]) if (at := _REFERENCE.search(facts)) else column + 1
            if found := uncomputed.search(inside):
                # Empty text is a result, as of =IF(A1>0, A1, "").
                if not (found["empty"] and _TEXT_RESULT.search(facts)):
                    details.formulas_without_result.append((row, column))
            elif percent_styles and percent.search(facts):
                details.percentages.append((row, column))
    return details


def with_first_rows(archive: ZipFile, count: int) -> bytes:
    """A copy of the workbook with long sheets cut short, since calamine reads a sheet whole."""
    sheets, out = set(_sheet_parts(archive).values()), io.BytesIO()
    with ZipFile(out, "w") as copy:
        for part in dict.fromkeys(archive.namelist()):
            if part in sheets:
                copy.writestr(part, _first_rows(archive, part, count))
            elif part.endswith((".xml", ".rels")) and "pivotCache" not in part:
                copy.writestr(part, archive.read(part))
    return out.getvalue()


def _first_rows(archive: ZipFile, part: str, count: int) -> bytes:
    start = b""
    with archive.open(part) as stream:
        while more := stream.read(max(len(start), CHUNK_BYTES)):
            start += more
            ends = list(re.finditer(rb"</(\w+:|)row>", start))
            if len(ends) > count:
                last = ends[count - 1]
                return start[: last.end()] + b"</%ssheetData></%sworksheet>" % (last[1], last[1])
    return start


def _rows(sheet: bytes, start: int, tag: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Each row's number from 0, its attributes and its cells."""
    starts = [found.end() for found in re.compile(tag + rb"row(?=[\s>/])").finditer(sheet, start)]
    row = -1
    for first, end in zip(starts, [*starts[1:], sheet.rfind(b"sheetData>")], strict=False):
        head, _, body = sheet[first:end].partition(b">")
        row = int(at[2]) - 1 if (at := _REFERENCE.search(head)) else row + 1
        yield row, head, body


def _formula_without_result(archive: ZipFile, sheet: bytes, prefix: bytes) -> re.Pattern[bytes]:
    formula = rb"<@f(?:\s[^>]*?)?(?:/>|>[^<]*</@f>)\s*"
    nothing = rb"(?P<empty><@v\s*/>|<@v></@v>)"
    # Programs that cannot calculate may store 0 for every result, and ask Excel to calculate.
    if re.search(rb"""fullCalcOnLoad=["'](1|true)""", archive.read(BOOK)) and not re.search(
        (formula + rb"<@v>(?!0?<)").replace(b"@", prefix), sheet
    ):
        nothing += rb"|<@v>0</@v>"
    return re.compile((formula + rb"(?:%s)?\s*</@c>" % nothing).replace(b"@", prefix))


def _percent_styles(archive: ZipFile) -> list[int]:
    if "xl/styles.xml" not in archive.namelist():
        return []
    styles = _tree(archive, "xl/styles.xml")
    codes = _BUILT_IN_FORMATS | {
        each.get("numFmtId", ""): each.get("formatCode", "")
        for each in styles.iterfind("numFmts/numFmt")
    }
    return [
        number
        for number, style in enumerate(styles.iterfind("cellXfs/xf"))
        if is_percent_format(codes.get(style.get("numFmtId", ""), ""))
    ]


def _sheet_parts(archive: ZipFile) -> dict[str, str]:
    """The file that holds each sheet."""
    spelt = {part.lower(): part for part in archive.namelist()}
    targets = {
        each.get("Id"): posixpath.join("/xl", each.get("Target", ""))[1:].lower()
        for each in _tree(archive, "xl/_rels/workbook.xml.rels")
    }
    return {
        sheet.get("name", ""): spelt.get(targets.get(value, ""), "")
        for sheet in _tree(archive, BOOK).iterfind("sheets/sheet")
        for key, value in sheet.items()
        if key.endswith(":id")
    }


def _tree(archive: ZipFile, part: str) -> Element:
    return parse_xml(archive.read(part), "", silent)


@cache
def _place(letters: bytes) -> int:
    """0 for A, 26 for AA."""
    return 26 * (_place(letters[:-1]) + 1) + letters[-1] - ord("A") if letters else -1
