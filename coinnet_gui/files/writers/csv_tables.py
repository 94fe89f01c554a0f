"""Links and nodes as CSV."""

import codecs
import re
from collections.abc import Iterable, Sequence
from typing import IO

from ...data.listings import NodeColumn
from ...project.project import Project
from ..formula_guard import guarded
from .export import Export
from .rows import evidence_names, link_blocks, node_rows, value_texts

# Semicolons too, since a spreadsheet may split on them.
_NEEDS_QUOTES = {",": re.compile(r'[",;\r\n]'), "\t": re.compile(r'^"|[\t\r\n]')}


def write_links(export: Export, out: IO[bytes]) -> None:
    periods = [(name, own.project, label_fields(own.project)) for name, own in export.by_period()]
    mark_encoding("".join(label for *_, labels in periods for label in labels), out)
    name, first, _ = periods[0]
    out.write(
        line(["source", "target", "weight", *evidence_names(first), *["period"] * bool(name)])
    )
    for name, project, labels in periods:
        end = f",{field(name)}\n" if name else "\n"
        for block in link_blocks(project, labels, next_cell):
            lines = [f"{a},{b},{weight!r}{evidence}{end}" for _, a, b, weight, evidence in block]
            out.write("".join(lines).encode())


def write_nodes(export: Export, out: IO[bytes]) -> None:
    columns = export.node_columns_by_period
    mark_encoding(words_in(columns), out)
    out.write(line(field(column.name) for column in columns))
    out.writelines(map(line, node_rows(columns, field, export.project.progress)))


def label_fields(project: Project) -> list[str]:
    return value_texts(project.nodes.labels, field)


def line(fields: Iterable[str]) -> bytes:
    return (",".join(fields) + "\n").encode()


def next_cell(name: str, text: str) -> str:
    return "," + text


def words_in(columns: Sequence[NodeColumn]) -> str:
    texts = (column.values.tolist() for column in columns if column.values.dtype == object)
    return "".join([*(column.name for column in columns), *map("".join, texts)])


def field(text: str, separator: str = ",") -> str:
    text = guarded(text)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES[separator].search(text) else text


def mark_encoding(text: str, out: IO[bytes]) -> None:
    """Excel garbles accents unless the file starts with a byte-order mark."""
    if not text.isascii():
        out.write(codecs.BOM_UTF8)
