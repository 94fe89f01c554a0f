"""Pajek networks and projects.

networkx merges nodes that share a label, and misreads lists, two-mode matrices and projects.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ...core.errors import InputError
from ...core.limits import check_nodes
from ...core.words import listed, quoted, typed_number
from ...core.work import Progress
from .choices import ImportChoices
from .graph_grid import Facts, Graph, graph_grid
from .grid import Grid
from .text_encodings import as_utf8

# What a project can hold beside networks. Each has a *Vertices line of its own.
_OTHER_OBJECTS = "partition", "vector", "permutation", "cluster", "hierarchy"
_LINK_SECTIONS = "edges", "arcs", "edgeslist", "arcslist", "matrix"
_SECTION = re.compile(r"\*(\w*)(.*)")
_WORDS = re.compile(r'"([^"]*)"|(\S+)')
_ESCAPES = re.compile(r"&#(\d{1,7});|\\n")
_RELATION = re.compile(r'\s*:\s*(\d+)\s*"?([^"]*)')
_LINK_RELATION = re.compile(r"(\d+)\s*:\s*")

Line = tuple[int, str]


@dataclass
class _Section:
    keyword: str
    rest: str  # of its first line
    first: Line
    lines: list[Line] = field(default_factory=list)


def read_pajek(content: bytes, choices: ImportChoices, progress: Progress) -> Grid:
    content, encoding = as_utf8(content, choices.encoding)
    networks: list[tuple[str, _Section, list[_Section]]] = []
    others, owner, name = [], "network", ""
    for section in _sections(content):
        if section.keyword == "network":
            owner, name = "network", section.rest
        elif section.keyword in _OTHER_OBJECTS:
            owner = section.keyword
            others.append(f"{owner} {quoted(section.rest)}")
        elif owner != "network" and section.keyword not in _LINK_SECTIONS:
            continue
        elif section.keyword == "vertices":
            networks.append((name, section, []))
            name = ""
        elif networks and section.keyword in _LINK_SECTIONS:
            networks[-1][2].append(section)
        elif section.lines:
            raise _fault(section.first, "starts a part that CoinNet cannot read here")
    graphs = [each for parts in networks for each in _by_relation(_network(*parts, progress))]
    grid = graph_grid(graphs, choices.sheet)
    notes = (f"Not read: {listed(others, len(others), 12)}.",) if others else ()
    return replace(grid, encoding=encoding, notes=grid.notes + notes)


def _sections(content: bytes) -> list[_Section]:
    sections: list[_Section] = []
    for number, line in enumerate(content.splitlines(), 1):
        text = line.decode().strip()
        if start := _SECTION.match(text):
            sections.append(_Section(start[1].lower(), start[2].strip(), (number, text)))
        elif text and text[0] != "%" and sections:
            sections[-1].lines.append((number, text))
    return sections


def _network(name: str, vertices: _Section, parts: list[_Section], progress: Progress) -> Graph:
    sizes = re.match(r"(\d{1,12})(?:\s+(\d{1,12}))?", vertices.rest)
    if not sizes or int(sizes[2] or 0) > int(sizes[1]):
        raise _fault(vertices.first, "does not say how many vertices there are")
    # A second number says how many of the vertices are of the first of two modes.
    count, first_mode = int(sizes[1]), int(sizes[2] or 0)
    check_nodes(count)
    graph = Graph(name, {str(node + 1): {} for node in range(count)})

    def vertex(word: str, line: Line) -> str:
        if (key := word.lstrip("0")) not in graph.nodes:
            raise _fault(line, "names a vertex that is not there")
        return key

    for line in vertices.lines:
        key, label = (*(inside or bare for inside, bare in _WORDS.findall(line[1])), "")[:2]
        graph.nodes[vertex(key, line)]["label"] = _ESCAPES.sub(_unescaped, label)
    for node, facts in enumerate(graph.nodes.values() if first_mode else ()):
        facts["mode"] = "first" if node < first_mode else "second"

    headings = [_RELATION.match(part.rest) for part in parts]
    titles = {found[1]: found[2].strip() for found in headings if found and found[2].strip()}
    for part, heading in zip(parts, headings, strict=True):
        links = _matrix(part, count, first_mode) if part.keyword == "matrix" else _listed(part)
        for line, relation, source, target, weight in links:
            if len(graph.links) % 5000 == 0:
                progress("Reading the network", None)
            facts = {"weight": weight}
            if relation := relation or (heading[1] if heading else ""):
                facts["relation"] = titles.get(relation, f"Relation {relation}")
            graph.links.append((vertex(source, line), vertex(target, line), facts))
    return graph


def _listed(part: _Section) -> Iterator[tuple[Line, str, str, str, str]]:
    """Each link's line, relation, ends and weight."""
    for line in part.lines:
        prefix = _LINK_RELATION.match(line[1])
        relation, text = (prefix[1], line[1][prefix.end() :]) if prefix else ("", line[1])
        source, *rest = text.split() or [""]
        if part.keyword.endswith("list"):
            yield from ((line, relation, source, target, "1") for target in rest)
        else:
            # The weight may be left out before a colour, a label or a span of time.
            target, weight = (*rest, "", "")[:2]
            given = weight and weight[0] not in "[%" and not weight.isalpha()
            yield line, relation, source, target, weight if given else "1"


def _matrix(
    part: _Section, count: int, first_mode: int
) -> Iterator[tuple[Line, str, str, str, str]]:
    """With two modes, the rows are the first and the columns the second. Long rows may wrap."""
    height, width, place = first_mode or count, count - first_mode, 0
    shape = f"a matrix of {height} rows and {width} columns"
    for line in part.lines:
        cells = line[1].split()
        if place >= height * width or place % width + len(cells) > width:
            raise _fault(line, f"does not fit {shape}")
        row, first = divmod(place, width)
        for column, cell in enumerate(cells, first_mode + first + 1):
            if cell != "0" and typed_number(cell) != 0:
                yield line, "", str(row + 1), str(column), cell
        place += len(cells)
    if place < height * width:
        raise _fault(part.first, f"is followed by too few values for {shape}")


def _by_relation(graph: Graph) -> list[Graph]:
    """Where relations link the same pair, reading them together would lose some of the weights."""
    relations: dict[str, list[tuple[str, str, Facts]]] = {}
    for link in graph.links:
        relations.setdefault(link[2].get("relation", "No relation"), []).append(link)
    if len(relations) < 2:
        return [graph]
    names = listed(map(quoted, relations), len(relations), 12)
    graph.notes = (f"These relations are read as one network: {names}.",)
    pairs = [{frozenset(link[:2]) for link in links} for links in relations.values()]
    if sum(map(len, pairs)) == len(set().union(*pairs)):
        return [graph]
    start = f"{graph.name}: " if graph.name else ""
    apart = [Graph(start + name, graph.nodes, links) for name, links in relations.items()]
    return [*apart, replace(graph, name=f"{start}All relations")]


def _unescaped(found: re.Match[str]) -> str:
    code = int(found[1] or ord("\n"))
    return found[0] if code > sys.maxunicode or 0xD800 <= code < 0xE000 else chr(code)


def _fault(line: Line, problem: str) -> InputError:
    return InputError(f"Line {line[0]}, {quoted(line[1])}, {problem}.")
