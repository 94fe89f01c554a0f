"""What the workbook and the report both hold: a summary, and the nodes and links as tables."""

from collections.abc import Iterator

from ...core.layout.methods import LAYOUTS
from ...core.words import counted, exact
from ...data.listings import Listing, column_from, link_listing
from ...project.columns import link_columns
from ...project.project import Project
from ...version import __version__
from ..command import command_line
from .export import Export
from .privacy import discloses, disclosure_of


def node_table(export: Export) -> Listing:
    columns = export.node_columns
    return Listing(len(export.project.nodes), [column_from(column) for column in columns])


def link_table(project: Project) -> Listing:
    return link_listing(project.nodes, project.links, link_columns(project))


def command_text(export: Export) -> str:
    """The command that gives the same result, unless it would name a position."""
    assert export.origin
    if discloses(export):
        return "The command is left out, since it names something that is held back."
    return command_line(export.origin, (export.unguarded or export).project)


def summary(export: Export) -> Iterator[tuple[str, str]]:
    """The data and the settings, as (heading, text)."""
    project, settings = export.project, export.project.settings
    yield "Data", f"{project.dataset.name}: {project.builder.size}"
    nouns = project.builder.nouns
    left_out = [each.sentence(nouns[each.side]) for each in project.builder.left_out]
    yield "Left out", "\n".join(left_out) or "Nothing"
    if (prepared := project.builder.prepared) and (features := project.builder.features):
        yield "Kind", f"{prepared.kind.name.capitalize()}. {prepared.kind_reason}".rstrip()
        yield "Scaling", f"Values were {features.scaling.wording}."
    yield "Links", f"{project.network.description}. {project.linking.reason}".rstrip()
    if kept := project.network.filter_words:
        yield "Kept", kept
    nodes = counted(len(project.builder.nodes), "node")
    yield "Network", f"{nodes}, {project.counts}"
    if reattached := project.network.reattached:
        yield "Linked back", counted(reattached, "node")
    found, resolution = project.communities, exact(settings.communities.resolution)
    yield (
        "Communities",
        f"{found.count:,}, with modularity {found.modularity:z.3f} at resolution {resolution}",
    )
    if evidence := project.evidence:
        yield "Evidence", f"Weighed with {counted(evidence.replicates, 'replicate')}"
    layout = LAYOUTS[settings.placement.layout].title
    if settings.placement.layout == "map" and not export.coordinates:
        layout = f"{LAYOUTS['fr'].title} in this file, standing in for the map"
    yield "Layout", f"{layout}, seed {settings.communities.seed}"
    disclosure = disclosure_of(export.unguarded or export)
    if disclosure.labels or any(a.is_position and not a.goes_out for a in disclosure.attributes):
        yield "Site coordinates", f"Withheld. {disclosure.labels}".rstrip()
    if notes := [note for note in project.builder.notes if note not in left_out]:
        yield "Notes", "\n".join(notes)
    yield "Made with", f"CoinNet {__version__}"
