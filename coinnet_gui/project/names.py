"""The names that the user gave to communities, which follow their members."""

from collections.abc import Iterable, Mapping

import numpy as np

from ..settings.recipe import Settings
from ..settings.sections import Members
from .project import Project


def named_communities(project: Project) -> dict[str, int]:
    """For the node that each name is tied to, the community that bears the name.

    If that node is absent or has no links, it is the one with most of the node's former community.
    """
    if not (given := dict(project.settings.style.community_names)):
        return {}
    found, nodes, bearers = project.communities, project.nodes, _own_communities(project)
    for label, members in project.settings.style.named_members:
        if label in given and label not in bearers:
            groups = found.group[nodes.places(members)]
            if len(groups := groups[groups < found.count]):
                bearers[label] = int(np.bincount(groups).argmax())
    return bearers


def community_names(project: Project) -> dict[int, str]:
    """Communities that have merged have both names."""
    given, names = dict(project.settings.style.community_names), dict[int, list[str]]()
    for label, group in named_communities(project).items():
        names.setdefault(group, []).append(given[label])
    return {group: " + ".join(own) for group, own in names.items()}


def named_members(project: Project) -> Members:
    """`Settings.named_members`, brought up to date for the nodes that are in a community now."""
    if not (given := dict(project.settings.style.community_names)):
        return ()
    members = dict(project.settings.style.named_members)
    for label, group in _own_communities(project).items():
        members[label] = frozenset(project.nodes.labels[project.communities.group == group])
    return tuple((label, members[label]) for label in given if label in members)


def with_names(
    settings: Settings, names: Mapping[str, str], removed: Iterable[str] = ()
) -> Settings:
    """With more names, by node, and without those tied to the `removed` nodes."""
    gone = set(removed)
    kept = {label: name for label, name in settings.style.community_names if label not in gone}
    return settings.updated(
        community_names=tuple({**kept, **names}.items()),
        named_members=tuple(each for each in settings.style.named_members if each[0] not in gone),
    )


def _own_communities(project: Project) -> dict[str, int]:
    found, nodes = project.communities, project.nodes
    places = nodes.places(dict(project.settings.style.community_names)).tolist()
    return {nodes.labels[n]: int(found.group[n]) for n in places if found.group[n] < found.count}
