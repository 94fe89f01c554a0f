"""GraphML, GEXF and XGMML files.

networkx has no XGMML, and refuses Gephi 0.9's GEXF and links of mixed directions.
"""

from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element
from xml.parsers.expat import ExpatError

from ...core.errors import InputError
from ...core.work import Progress, interruptibly
from .choices import ImportChoices
from .graph_grid import Facts, Graph, graph_grid
from .grid import Grid
from .xml_tree import parse_xml

STEP = "Reading the network"
_INVALID = "The file is not valid GraphML, GEXF or XGMML"


def read_graph_xml(content: bytes, choices: ImportChoices, progress: Progress) -> Grid:
    try:
        root = parse_xml(content.lstrip(), STEP, progress)
    except (ExpatError, ValueError, LookupError) as error:  # the last two for its encoding
        raise InputError(f"{_INVALID} ({error}).") from error
    read = {"graphml": _graphml, "gexf": _gexf, "graph": _xgmml}.get(root.tag)
    if read is None:
        raise InputError(f"{_INVALID}. If it is a table, save it as CSV or xlsx.")
    return interruptibly(lambda: graph_grid(list(read(root)), choices.sheet), STEP, progress)


def _graphml(root: Element) -> Iterator[Graph]:
    if next(root.iter("hyperedge"), None) is not None:
        raise InputError("The file has links with more than two ends, which CoinNet cannot use.")
    names: dict[str, Facts] = {"node": {}, "edge": {}}
    defaults: dict[str, Facts] = {"node": {}, "edge": {}}
    for key in root.iterfind("key"):
        name = key.get("attr.name") or key.get("id", "")
        for owner in names:
            if key.get("for", "all") in (owner, "all"):
                names[owner][key.get("id", "")] = name
                defaults[owner][name] = key.findtext("default", "").strip()

    def facts(element: Element) -> Facts:
        found, drawn_label = dict(defaults[element.tag]), ""
        for data in element.findall("data"):
            key = data.get("key", "")
            if not len(data):
                found[names[element.tag].get(key, key)] = (data.text or "").strip()
            else:  # yEd keeps the label in its picture
                texts = (label.text or "" for label in data.iter(f"{element.tag.title()}Label"))
                drawn_label = drawn_label or next(filter(str.strip, texts), "").strip()
        if drawn_label and not found.get("label"):
            found["label"] = drawn_label
        return found

    for graph in root.iterfind("graph"):
        yield _graph(graph, graph.get("id", ""), facts)


def _gexf(root: Element) -> Iterator[Graph]:
    for graph in root.iterfind("graph"):
        yield _graph(graph, "", _gexf_facts(graph))


def _gexf_facts(graph: Element) -> Callable[[Element], Facts]:
    titles: dict[tuple[str, str], str] = {}
    defaults: dict[str, Facts] = {"node": {}, "edge": {}}
    for group in graph.iterfind("attributes"):
        owner = group.get("class", "node")
        for each in group:
            key = each.get("id", "")
            titles[owner, key] = each.get("title") or key
            defaults.get(owner, {})[titles[owner, key]] = each.findtext("default", "").strip()

    def facts(element: Element) -> Facts:
        found: Facts = {}
        for group in element.findall("attvalues"):
            for each in group:
                key, text = each.get("for") or each.get("id", ""), each.get("value", "")
                name = titles.get((element.tag, key), key)
                # A value that changes in time is given several times.
                found[name] = f"{found[name]}; {text}" if found.get(name, text) != text else text
        found = defaults[element.tag] | found
        if label := element.get("label"):
            found = _with_label(found, label)
        if element.tag == "edge" and not found.get("weight"):
            found["weight"] = element.get("weight", "")
        return found

    return facts


def _xgmml(root: Element) -> Iterator[Graph]:
    def facts(element: Element) -> Facts:
        found = {"weight": element.get("weight", "")} if element.tag == "edge" else {}
        for each in element.findall("att"):
            if each.get("cy:hidden") not in ("1", "true"):
                items = (item.get("value", "") for item in each.findall("att"))
                found[each.get("name", "")] = each.get("value") or "; ".join(items)
        if element.tag == "edge":
            found.pop("name", None)  # Cytoscape makes it of the two ends
        elif label := element.get("label"):
            found = _with_label(
                {k: v for k, v in found.items() if (k, v) != ("name", label)}, label
            )
        return found

    yield _graph(root, "", facts)


def _with_label(facts: Facts, label: str) -> Facts:
    """Keeping any attribute that is also called label."""
    return (
        facts | {"label": label} | ({"label_attribute": facts["label"]} if "label" in facts else {})
    )


def _graph(element: Element, name: str, facts: Callable[[Element], Facts]) -> Graph:
    """With the nodes and links of any groups inside it. Directions are not kept."""
    graph = Graph(name)
    for node in element.iter("node"):
        if key := node.get("id"):  # without one, it refers to a node that is given elsewhere
            graph.nodes[key] = graph.nodes.get(key, {}) | facts(node)
    for number, edge in enumerate(element.iter("edge"), 1):
        source, target = edge.get("source"), edge.get("target")
        if source and target:
            graph.nodes.setdefault(source, {})
            graph.nodes.setdefault(target, {})
            graph.links.append((source, target, facts(edge)))
        elif "xlink:href" not in edge.attrib:
            raise InputError(f"Link number {number} in the file lacks a source or a target.")
    return graph
