"""Links and nodes as CSV."""

import codecs
import re
from typing import IO

from ...project.report import node_columns
from ..formula_guard import guarded
from .rows import Export, column_texts, link_blocks

# Semicolons too, since a spreadsheet may split on them.
_NEEDS_QUOTES = {",": re.compile(r'[",;]'), "\t": re.compile(r'^"')}


def write_links(export: Export, out: IO[bytes]) -> None:
    names = [field(label) for label in export.analysis.nodes.labels.tolist()]
    mark_encoding("".join(names), out)
    out.write(b"source,target,weight\n")
    for block in link_blocks(export.analysis, names):
        out.write("".join([f"{a},{b},{weight!r}\n" for _, a, b, weight in block]).encode())


def write_nodes(export: Export, out: IO[bytes]) -> None:
    columns = node_columns(export.analysis, export.coordinates)
    texts = [[field(column.name), *column_texts(column, field)] for column in columns]
    text = "".join([",".join(row) + "\n" for row in zip(*texts, strict=True)])
    mark_encoding(text, out)
    out.write(text.encode())


def field(text: str, separator: str = ",") -> str:
    text = guarded(text)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES[separator].search(text) else text


def mark_encoding(text: str, out: IO[bytes]) -> None:
    """Excel garbles accents unless the file starts with a byte-order mark."""
    if not text.isascii():
        out.write(codecs.BOM_UTF8)
