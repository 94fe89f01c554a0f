"""A Pajek network: labels, positions and weights. Pajek wants Windows' line ends."""

import codecs
import re
from typing import IO

import numpy as np

from ...data.listings import NodeColumn
from ...version import __version__
from .export import Export
from .rows import link_blocks, node_rows

# The share of the unit square that the nodes fill, which leaves room for labels.
FILL = 0.9
_LINE_BREAK = re.compile(r"\r\n|[\r\n\x85\u2028\u2029]")
# The quotation mark, and whatever a reader would take for the start of an escape.
_ESCAPED = re.compile(r'"|&(?=#\d+;)|\\(?=n)')


def write_pajek(export: Export, out: IO[bytes]) -> None:
    project, labels = export.project, export.project.nodes.labels
    xy = export.pictured.layout.xy
    low, high = xy.min(axis=0), xy.max(axis=0)
    # One scale for both axes keeps the shape. Pajek's y runs downwards, and 0.5 is the middle of z.
    square = 0.5 + (xy - (low + high) / 2) * (FILL, -FILL) / ((high - low).max() or 1)
    x, y = np.round(square, 6).T
    # Pajek needs the byte-order mark. Other readers pass over it if a comment takes that line.
    out.write(codecs.BOM_UTF8 + f"% CoinNet {__version__}\r\n*Vertices {len(labels)}\r\n".encode())
    columns = NodeColumn("label", labels), NodeColumn("x", x), NodeColumn("y", y)
    for number, row in enumerate(node_rows(columns, _quoted, project.progress), 1):
        out.write(f"{number} {' '.join(row)} 0.5\r\n".encode())
    out.write(b"*Edges\r\n")
    for block in link_blocks(project, [str(node + 1) for node in range(len(labels))]):
        out.write("".join([f"{a} {b} {weight!r}\r\n" for _, a, b, weight, _ in block]).encode())


def _quoted(label: str) -> str:
    label = _ESCAPED.sub(lambda found: f"&#{ord(found[0])};", label)
    return '"' + _LINE_BREAK.sub(r"\\n", label) + '"'
