"""GraphML: the data, without the picture."""

from typing import IO

from ...data.listings import NodeColumn
from ...project.columns import link_columns
from .export import Export
from .markup import DECLARATION, xml_text, xml_type
from .rows import link_blocks, node_rows, value_texts


def write_graphml(export: Export, out: IO[bytes]) -> None:
    project = export.project
    ids, *columns = export.node_columns
    # Readers take an attribute called "name" for the label, unless there is one called "label".
    if any(column.name.casefold() == "name" for column in columns):
        columns.insert(0, NodeColumn("label", ids.values))
    node_keys = [f"n{place}" for place in range(len(columns))]
    keys = [
        *(
            _key(key, "node", column.name, xml_type(column))
            for key, column in zip(node_keys, columns, strict=True)
        ),
        *(_key(name, "edge", name, "double") for name in link_columns(project)),
    ]
    out.write(
        f'{DECLARATION}<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n{"".join(keys)}'
        '  <graph edgedefault="undirected">\n'.encode()
    )
    for name, *row in node_rows([ids, *columns], xml_text, project.progress):
        out.write(f'    <node id="{name}">{"".join(map(_data, node_keys, row))}</node>\n'.encode())
    for block in link_blocks(project, value_texts(ids.values, xml_text), _data):
        edges = [
            f'    <edge source="{a}" target="{b}">'
            f'<data key="weight">{weight!r}</data>{evidence}</edge>\n'
            for _, a, b, weight, evidence in block
        ]
        out.write("".join(edges).encode())
    out.write(b"  </graph>\n</graphml>\n")


def _key(key: str, owner: str, name: str, kind: str) -> str:
    return f'  <key id="{key}" for="{owner}" attr.name="{xml_text(name)}" attr.type="{kind}"/>\n'


def _data(key: str, text: str) -> str:
    return text and f'<data key="{key}">{text}</data>'
