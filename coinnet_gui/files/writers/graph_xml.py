"""GraphML and GEXF, written in blocks so that a million links need little memory."""

from html import escape
from typing import IO

from ... import __version__
from ...project.report import NodeColumn, node_columns
from .rows import Export, column_texts, link_blocks

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


def write_graphml(export: Export, out: IO[bytes]) -> None:
    ids, columns, rows = _nodes(export)
    keys = "".join(
        f'  <key id="n{key}" for="node" attr.name="{escape(column.name)}"'
        f' attr.type="{_type(column)}"/>\n'
        for key, column in enumerate(columns)
    )
    out.write(
        f'{_DECLARATION}<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n{keys}'
        '  <key id="weight" for="edge" attr.name="weight" attr.type="double"/>\n'
        '  <graph edgedefault="undirected">\n'.encode()
    )
    for name, row in zip(ids, rows, strict=True):
        data = "".join(
            [f'<data key="n{key}">{text}</data>' for key, text in enumerate(row) if text]
        )
        out.write(f'    <node id="{name}">{data}</node>\n'.encode())
    for block in link_blocks(export.analysis, ids):
        edges = [
            f'    <edge source="{a}" target="{b}"><data key="weight">{weight!r}</data></edge>\n'
            for _, a, b, weight in block
        ]
        out.write("".join(edges).encode())
    out.write(b"  </graph>\n</graphml>\n")


def write_gexf(export: Export, out: IO[bytes]) -> None:
    ids, columns, rows = _nodes(export)
    attributes = "".join(
        f'      <attribute id="{key}" title="{escape(column.name)}" type="{_type(column)}"/>\n'
        for key, column in enumerate(columns)
    )
    out.write(
        f'{_DECLARATION}<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
        f"  <meta><creator>CoinNet {__version__}</creator></meta>\n"
        '  <graph defaultedgetype="undirected" mode="static">\n'
        f'    <attributes class="node">\n{attributes}    </attributes>\n    <nodes>\n'.encode()
    )
    for name, row in zip(ids, rows, strict=True):
        values = "".join(
            [f'<attvalue for="{key}" value="{text}"/>' for key, text in enumerate(row) if text]
        )
        node = f'      <node id="{name}" label="{name}"><attvalues>{values}</attvalues></node>\n'
        out.write(node.encode())
    out.write(b"    </nodes>\n    <edges>\n")
    for block in link_blocks(export.analysis, ids):
        edges = [
            f'      <edge id="{number}" source="{a}" target="{b}" weight="{weight!r}"/>\n'
            for number, a, b, weight in block
        ]
        out.write("".join(edges).encode())
    out.write(b"    </edges>\n  </graph>\n</gexf>\n")


def _nodes(export: Export) -> tuple[list[str], list[NodeColumn], list[tuple[str, ...]]]:
    """The escaped ids, the other columns, and each node's escaped values."""
    ids, *columns = node_columns(export.analysis, export.coordinates)
    texts = (column_texts(column, escape) for column in columns)
    return column_texts(ids, escape), columns, list(zip(*texts, strict=True))


def _type(column: NodeColumn) -> str:
    return {"O": "string", "f": "double"}.get(column.values.dtype.kind, "long")
