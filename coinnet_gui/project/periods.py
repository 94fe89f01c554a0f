"""A project for each period."""

from collections.abc import Iterator

from ..builders.periods import TooFewInPeriod
from .project import Project

NO_NETWORKS = "No period has finds in two contexts. Check the periods’ years or names."


def each_period(project: Project) -> Iterator[tuple[str, Project | None]]:
    """None stands for a period with too few contexts for a network."""
    names, last = project.builder.periods.names, project
    for number, name in enumerate(names):
        project.progress(f"Building the period {name}", number / len(names))
        # Each starts from the last, whose cache holds the T that they share.
        own = last.variant(in_period=name, link_back=False)
        try:
            _ = own.links
        except TooFewInPeriod:
            yield name, None
        else:
            yield name, (last := own)


def without_network(project: Project) -> Iterator[str]:
    for name in project.builder.periods.names:
        try:
            _ = project.variant(in_period=name).builder
        except TooFewInPeriod:
            yield name
