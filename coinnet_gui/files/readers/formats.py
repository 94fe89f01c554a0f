"""The formats that CoinNet reads. A file is known by its first bytes, whatever its name."""

import re
from collections.abc import Callable

from ...core.errors import InputError
from ...core.work import Progress
from .choices import ImportChoices
from .delimited import read_delimited
from .graph_xml import read_graph_xml
from .grid import Grid
from .pajek import read_pajek
from .source import Source
from .workbook import OLD_EXCEL_START, ZIP_START, read_workbook

SNIFFED_BYTES = 100_000
_XML = re.compile(rb"\s*<(\?xml|!DOCTYPE|!--|(\w+:)?(graphml|gexf|graph)[\s>])")
# Any text may come first: comments, a title, or the name of a partition.
_PAJEK = re.compile(rb"(?i)(^|[\r\n])[ \t]*\*vertices[ \t]+\d")


def reader_for(content: bytes) -> Callable[[bytes, ImportChoices, Progress], Grid]:
    if content.startswith((ZIP_START, OLD_EXCEL_START)):
        return read_workbook
    # Without the bytes of a byte-order mark and the zeros of UTF-16, the keywords are plain ASCII.
    start = content[:SNIFFED_BYTES].translate(None, b"\0\xef\xbb\xbf\xfe\xff")
    if _XML.match(start):
        return read_graph_xml
    return read_pajek if _PAJEK.search(start) else read_delimited


def read_grid(source: Source, choices: ImportChoices, progress: Progress) -> Grid:
    progress("Reading the file", None)
    content = source.loaded().content or b""
    read = reader_for(content)
    if choices.sheet is not None and read is read_delimited:
        raise InputError("A text file has no sheets to choose from.")
    return read(content, choices, progress)
