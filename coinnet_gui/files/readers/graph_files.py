"""GraphML, GEXF and Pajek files, as a sheet of links with a sheet of nodes."""

import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any
from xml.etree.ElementTree import ParseError

from ...core.errors import InputError
from ...core.limits import check_nodes
from ...core.words import quoted
from ...core.work import Progress, interruptibly
from .choices import ImportChoices
from .grid import Grid, as_cells
from .text_encodings import as_utf8

Facts = Mapping[str, Any]
_PAJEK_WORDS = re.compile(r'"([^"]*)"|(\S+)')


def read_graph_xml(content: bytes, choices: ImportChoices, progress: Progress) -> Grid:
    import networkx as nx  # slow to import

    def parse() -> Any:
        with warnings.catch_warnings(action="ignore"):
            if b"<gexf" in content[:4000]:
                return nx.read_gexf(io.BytesIO(content))
            return nx.read_graphml(io.BytesIO(content), force_multigraph=True)

    try:
        graph = interruptibly(parse, "Reading the network", progress)
    except (
        nx.NetworkXError,
        ParseError,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
    ) as error:
        raise InputError(f"The file is not valid GraphML or GEXF ({error}).") from error
    defaults = {"weight": 1} | graph.graph.get("edge_default", {})
    links = ((a, b, defaults | facts) for a, b, facts in graph.edges(data=True))
    return _grids(dict(graph.nodes(data=True)), links)


def read_pajek(content: bytes, choices: ImportChoices, progress: Progress) -> Grid:
    """Read here because networkx merges nodes that share a label, and misreads *Edgeslist."""
    nodes: dict[str, Facts] = {}
    links: list[tuple[str, str, Facts]] = []
    section, matrix_row = "", 0
    for number, line in enumerate(as_utf8(content, choices.encoding)[0].decode().splitlines(), 1):
        if number % 5000 == 0:
            progress("Reading the network", None)
        words = [quoted_word or bare for quoted_word, bare in _PAJEK_WORDS.findall(line)]
        if not words or words[0].startswith("%"):
            continue
        ends: list[tuple[str, str, str]] = []
        if words[0].startswith("*"):
            section, matrix_row = words[0].lower(), 0
            if section == "*vertices" and not nodes and words[1:] and words[1].isdecimal():
                check_nodes(int(words[1]))
                nodes = {str(node + 1): {} for node in range(int(words[1]))}
            elif section == "*vertices":
                section = ""  # those of a partition or a vector
        elif section == "*vertices" and words[0] in nodes:
            nodes[words[0]] = {"label": words[1].replace("&#34;", '"')} if words[1:] else {}
        elif section in ("*edges", "*arcs"):
            source, target, weight = (*words, "", "")[:3]
            ends = [(source, target, weight if weight and not weight.isalpha() else "1")]
        elif section in ("*edgeslist", "*arcslist"):
            ends = [(words[0], target, "1") for target in words[1:]]
        elif section == "*matrix":
            matrix_row += 1
            cells = enumerate(words, 1)
            ends = [(str(matrix_row), str(to), cell) for to, cell in cells if cell.strip("0.")]
        for source, target, weight in ends:
            if source not in nodes or target not in nodes:
                raise InputError(
                    f"Line {number}, {quoted(line)}, names a vertex that is not there."
                )
            links.append((source, target, {"weight": weight}))
    return _grids(nodes, links)


def _grids(nodes: Mapping[str, Facts], links: Iterable[tuple[str, str, Facts]]) -> Grid:
    """Programs often number their nodes and keep the name apart; the name is then the label."""
    if not nodes:
        raise InputError("The file has no nodes.")
    naming = next(
        (n for n in ("label", "name", "Label") if any(n in f for f in nodes.values())), ""
    )
    names = {node: str(facts.get(naming) or node) for node, facts in nodes.items()}
    uses = Counter(names.values())
    names = {node: name if uses[name] == 1 else f"{name} ({node})" for node, name in names.items()}
    node_rows = [((names[node],), facts) for node, facts in nodes.items()]
    link_rows = [((names[a], names[b]), facts) for a, b, facts in links]
    node_grid = Grid(_sheet(("id",), node_rows, {naming, "viz"}))
    return Grid(_sheet(("source", "target"), link_rows, {"id", "viz"}), nodes=node_grid)


def _sheet(first: tuple[str, ...], rows: list[tuple[Any, Facts]], omitted: set[str]) -> Any:
    keys = list(dict.fromkeys(key for _, facts in rows for key in facts if key not in omitted))
    body = [[*start, *(str(facts.get(key, "")) for key in keys)] for start, facts in rows]
    return as_cells([[*first, *map(str, keys)], *body])
