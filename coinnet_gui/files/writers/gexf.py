"""GEXF 1.2, from whose `viz` elements Gephi takes the picture."""

from collections.abc import Iterable
from typing import IO

from ...core.palettes import rgb
from ...version import __version__
from .export import Export
from .export_style import export_style
from .markup import DECLARATION, xml_text, xml_type
from .rows import evidence_names, link_blocks, node_rows, value_texts

_NAMESPACE = "http://www.gexf.net/1.2draft"
# For each of CoinNet's symbols, the nearest of GEXF's four.
SHAPES = "disc", "square", "triangle", "diamond", "triangle", "disc"
_COLOUR = 'r="{}" g="{}" b="{}"'


def write_gexf(export: Export, out: IO[bytes]) -> None:
    project = export.project
    ids, *columns = export.node_columns
    looks, keys = export_style(export), [str(place) for place in range(len(columns))]
    of_nodes = ((key, c.name, xml_type(c)) for key, c in zip(keys, columns, strict=True))
    of_links = ((name, name, "double") for name in evidence_names(project))
    out.write(
        f'{DECLARATION}<gexf xmlns="{_NAMESPACE}" xmlns:viz="{_NAMESPACE}/viz" version="1.2">\n'
        f"  <meta><creator>CoinNet {__version__}</creator></meta>\n"
        '  <graph defaultedgetype="undirected" mode="static">\n'
        f"{_declared('node', of_nodes)}{_declared('edge', of_links)}    <nodes>\n".encode()
    )
    for node, (name, *row) in enumerate(node_rows([ids, *columns], xml_text, project.progress)):
        x, y = looks.xy[node].tolist()
        out.write(
            f'      <node id="{name}" label="{name}">'
            f"<attvalues>{''.join(map(_value, keys, row))}</attvalues>"
            f"<viz:color {_COLOUR.format(*looks.colour[node].tolist())}/>"
            f'<viz:position x="{x:.2f}" y="{y:.2f}" z="0"/>'
            f'<viz:size value="{looks.radius[node]:.2f}"/>'
            f'<viz:shape value="{SHAPES[looks.symbol[node]]}"/></node>\n'.encode()
        )
    out.write(b"    </nodes>\n    <edges>\n")
    ink = _COLOUR.format(*rgb(looks.link_colour))
    for block in link_blocks(project, value_texts(ids.values, xml_text), _value):
        edges = [
            f'      <edge id="{link}" source="{a}" target="{b}" weight="{weight!r}">'
            f"{evidence and f'<attvalues>{evidence}</attvalues>'}"
            f'<viz:color {ink} a="{looks.link_opacity[link]:.3f}"/>'
            f'<viz:thickness value="{looks.link_width[link]:.2f}"/></edge>\n'
            for link, a, b, weight, evidence in block
        ]
        out.write("".join(edges).encode())
    out.write(b"    </edges>\n  </graph>\n</gexf>\n")


def _declared(owner: str, attributes: Iterable[tuple[str, str, str]]) -> str:
    lines = "".join(
        f'      <attribute id="{key}" title="{xml_text(name)}" type="{kind}"/>\n'
        for key, name, kind in attributes
    )
    return lines and f'    <attributes class="{owner}">\n{lines}    </attributes>\n'


def _value(key: str, text: str) -> str:
    return text and f'<attvalue for="{key}" value="{text}"/>'
