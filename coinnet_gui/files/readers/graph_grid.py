"""The networks in a graph file, and one of them as a sheet of links with a sheet of nodes."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from ...core.arrays import Texts
from ...core.errors import InputError, Question
from ...core.words import counted, distinct_name, listed, quoted, typed_number
from ..formula_guard import guarded
from .grid import Grid, as_cells, sheet_named

Facts = dict[str, str]
# Where a program drew a node says nothing about where the site is.
_DRAWING = re.compile(
    r"(?i)[xyz](@pos(ition)?)?|(pos(ition)?|layout|viz|graphics)(@[xyz])?".replace("@", r"[\W_]?")
)
# What programs store for their own use.
_INTERNAL = {"SUID", "selected", "shared name", "shared interaction", "networkx_key", "Edge Id"}


@dataclass(eq=False)
class Graph:
    name: str = ""
    nodes: dict[str, Facts] = field(default_factory=dict)  # by id
    links: list[tuple[str, str, Facts]] = field(default_factory=list)
    notes: tuple[str, ...] = ()


def graph_grid(graphs: Sequence[Graph], wanted: str | None) -> Grid:
    taken: set[str] = set()
    named = {
        distinct_name(graph.name.strip() or f"Network {number}", taken, " copy"): graph
        for number, graph in enumerate(graphs, 1)
        if graph.nodes
    }
    if not named:
        raise InputError("The file has no nodes.")
    if wanted is not None:
        wanted = sheet_named(wanted, list(named), "network")
    if len(named) == 1:
        return _grid(*named.values())
    if wanted is None:
        sizes = {
            name: f"{name} ({counted(len(g.nodes), 'node')}, {counted(len(g.links), 'link')})"
            for name, g in named.items()
        }
        raise Question(f"The file holds {len(named)} networks. Which one?", "sheet", sizes)
    return replace(_grid(named[wanted]), sheet=wanted, sheets=tuple(named))


def _grid(graph: Graph) -> Grid:
    keys = _keys(graph.nodes.values())
    # Programs often number their nodes and keep the name apart; the name is then the label.
    naming = next((key for word in ("label", "name") for key in _called(word, keys)), "")
    labels = _labels(graph, naming)
    drawn = [key for key in keys if _DRAWING.fullmatch(key)]
    keys = [key for key in keys if key != naming and key not in drawn]
    nodes = [[labels[node], *(f.get(key, "") for key in keys)] for node, f in graph.nodes.items()]
    links, notes = _link_cells(graph, labels)
    if drawn:
        names = listed(map(quoted, drawn), len(drawn))
        notes += (f"Left out the nodes’ positions in a drawing, which are not places: {names}.",)
    return Grid(links, nodes=Grid(as_cells([["id", *keys], *nodes])), notes=graph.notes + notes)


def _labels(graph: Graph, naming: str) -> dict[str, str]:
    names = {node: facts.get(naming, "").strip() or node for node, facts in graph.nodes.items()}
    while (uses := Counter(names.values())).total() > len(uses):
        names = {node: n if uses[n] == 1 else f"{n} ({node})" for node, n in names.items()}
    # Cells lose the apostrophe that guards a formula in a CSV file. Here it is part of the label.
    return {node: guarded(name) if name[0] == "'" else name for node, name in names.items()}


def _link_cells(graph: Graph, labels: dict[str, str]) -> tuple[Texts, tuple[str, ...]]:
    facts = [each for _, _, each in graph.links]
    columns = {key: [each.get(key, "") for each in facts] for key in _keys(facts) if key != "id"}
    notes: tuple[str, ...] = ()
    weights = {}
    if called := _called("weight", columns):
        # Gephi gives every link a weight of 1, even beside a column of true weights.
        varied = (key for key in called if set(map(typed_number, columns[key])) - {1, None})
        given = columns.pop(next(varied, called[0]))
        weights["weight"] = [text or "1" for text in given]
        if missing := given.count(""):
            notes = (f"{counted(missing, 'link has', 'links have')} no weight. It is taken as 1.",)
    elif not any(typed_number(next(filter(None, texts))) is not None for texts in columns.values()):
        weights["weight"] = ["1"] * len(facts)
    taken = {"source", "target", "weight"}
    table = {
        "source": [labels[source] for source, _, _ in graph.links],
        "target": [labels[target] for _, target, _ in graph.links],
        **weights,
        **{distinct_name(key, taken, "_attribute"): texts for key, texts in columns.items()},
    }
    return as_cells([[name, *texts] for name, texts in table.items()]).T, notes


def _keys(facts: Iterable[Facts]) -> list[str]:
    """The attributes that have a value somewhere."""
    used = dict.fromkeys(key for each in facts for key, text in each.items() if text)
    return [key for key in used if key not in _INTERNAL]


def _called(word: str, keys: Iterable[str]) -> list[str]:
    """In any letter case, with lower case first."""
    return sorted((key for key in keys if key.casefold() == word), key=lambda key: key != word)
