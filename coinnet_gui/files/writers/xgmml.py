"""XGMML, from whose `graphics` elements Cytoscape takes the picture."""

from functools import partial
from typing import IO

import numpy as np

from ...data.listings import NodeColumn
from .export import Export
from .export_style import export_style
from .markup import DECLARATION, xml_text
from .rows import columns_avoiding, link_blocks, node_rows, value_texts

# For each of CoinNet's symbols, the nearest of Cytoscape's.
SHAPES = "ELLIPSE", "RECTANGLE", "TRIANGLE", "DIAMOND", "VEE", "HEXAGON"
_CYTOSCAPES_COLUMNS = "SUID", "name", "shared name", "selected"


def write_xgmml(export: Export, out: IO[bytes]) -> None:
    project = export.project
    ids, *columns = columns_avoiding(export, _CYTOSCAPES_COLUMNS)
    looks, labels = export_style(export), value_texts(ids.values, xml_text)
    kinds, names = list(map(_type, columns)), [xml_text(column.name) for column in columns]
    out.write(
        f'{DECLARATION}<graph xmlns="http://www.cs.rpi.edu/XGMML"'
        f' label="{xml_text(project.dataset.name)}" directed="0">\n'.encode()
    )
    for node, row in enumerate(node_rows(columns, xml_text, project.progress)):
        (x, y), across = looks.xy[node].tolist(), 2 * looks.radius[node]
        # Cytoscape's y runs downwards.
        out.write(
            f'  <node id="{node}" label="{labels[node]}">{"".join(map(_att, kinds, names, row))}'
            f'<graphics type="{SHAPES[looks.symbol[node]]}" x="{x:.2f}" y="{-y:.2f}"'
            f' w="{across:.2f}" h="{across:.2f}"'
            f' fill="#{bytes(looks.colour[node].tolist()).hex()}"/></node>\n'.encode()
        )
    numbers = [str(node) for node in range(len(labels))]
    for block in link_blocks(project, numbers, partial(_att, "real")):
        edges = [
            f'  <edge id="{len(labels) + link}" source="{a}" target="{b}"'
            f' label="{labels[int(a)]} – {labels[int(b)]}">'
            f"{_att('real', 'weight', repr(weight))}{evidence}"
            f'<graphics width="{looks.link_width[link]:.2f}" fill="{looks.link_colour}">'
            f"{_att('string', 'EDGE_TRANSPARENCY', f'{255 * looks.link_opacity[link]:.0f}')}"
            "</graphics></edge>\n"
            for link, a, b, weight, evidence in block
        ]
        out.write("".join(edges).encode())
    out.write(b"</graph>\n")


def _type(column: NodeColumn) -> str:
    """Cytoscape refuses the whole file for an integer of more than 32 bits."""
    if column.values.dtype == object:
        return "string"
    whole = column.values.dtype.kind != "f" and np.abs(column.values).max() < 2**31
    return "integer" if whole else "real"


def _att(kind: str, name: str, text: str) -> str:
    return text and f'<att name="{name}" type="{kind}" value="{text}"/>'
