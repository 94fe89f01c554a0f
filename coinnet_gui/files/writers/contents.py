"""What the workbook and the report both hold: a summary, and the nodes and links as tables."""

from collections.abc import Iterator

from ... import __version__
from ...core.layout.methods import LAYOUTS
from ...core.words import counted, exact
from ...data.listings import Listing, column_from, link_listing
from ...project import report
from ...project.analysis import Analysis
from ..command import command_line
from .privacy import discloses, disclosure_of
from .rows import Export


def node_table(export: Export) -> Listing:
    columns = report.node_columns(export.analysis, export.coordinates)
    return Listing(len(export.analysis.nodes), [column_from(column) for column in columns])


def link_table(analysis: Analysis) -> Listing:
    return link_listing(analysis.nodes, analysis.links, report.link_columns(analysis))


def command_text(export: Export) -> str:
    """The command that gives the same result, unless it would name a position."""
    assert export.origin
    if discloses(export):
        return "The command is left out, since it names something that is held back."
    return command_line(export.origin, (export.unguarded or export).analysis)


def summary(export: Export) -> Iterator[tuple[str, str]]:
    """The data and the settings, as (heading, text)."""
    analysis, settings = export.analysis, export.analysis.settings
    yield "Data", f"{analysis.project.dataset.name}: {report.data_size(analysis)}"
    nouns = report.nouns(analysis)
    left_out = [each.sentence(nouns[each.side]) for each in analysis.left_out]
    yield "Left out", "\n".join(left_out) or "Nothing"
    if not analysis.given:
        prepared = analysis.prepared
        yield "Kind", f"{prepared.kind.name.capitalize()}. {prepared.kind_reason}".rstrip()
        yield "Scaling", f"Values were {analysis.features.scaling.wording}."
    yield "Links", f"{report.recipe(analysis)}. {analysis.choice.reason}".rstrip()
    nodes = counted(len(analysis.core.nodes), "node")
    yield "Network", f"{nodes}, {report.count_words(analysis.counts)}"
    if extended := analysis.extended:
        yield "Linked back", counted(len(extended.nodes) - extended.own_count, "node")
    found, resolution = analysis.communities, exact(settings.resolution)
    yield (
        "Communities",
        f"{found.count:,}, with modularity {found.modularity:z.3f} at resolution {resolution}",
    )
    if evidence := analysis.evidence:
        yield "Evidence", f"Weighed with {counted(evidence.replicates, 'replicate')}"
    layout = LAYOUTS[settings.layout].title
    if settings.layout == "map" and not export.coordinates:
        layout = f"{LAYOUTS['fr'].title} in this file, standing in for the map"
    yield "Layout", f"{layout}, seed {settings.seed}"
    disclosure = disclosure_of(export.unguarded or export)
    if disclosure.labels or any(a.is_position and not a.goes_out for a in disclosure.attributes):
        yield "Site coordinates", f"Withheld. {disclosure.labels}".rstrip()
    if notes := [note for note in analysis.notes if note not in left_out]:
        yield "Notes", "\n".join(notes)
    yield "Made with", f"CoinNet {__version__}"
