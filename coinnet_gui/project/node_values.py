"""What colour, shape and size can show: an attribute, a statistic, the groups or the evidence."""

import re
from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.errors import InputError
from ..core.statistics import STATISTICS
from ..core.words import listed, quoted
from ..data.dataset import Attribute, Axis
from ..data.ordering import in_order
from .columns import node_evidence
from .names import community_names
from .project import Project

MOST_NUMBERED_GROUPS, MOST_STEPS = 12, 60
_PHASE = re.compile(r"phase|period|stage|horizon|epoch|century|stufe")
# For each: its title, and what it means.
COMPUTED = {
    "community": ("Community", "Groups linked more within than between (Leiden)."),
    "finds": ("Finds", "How much each node holds."),
    **{each.name: (each.title, each.sentence) for each in STATISTICS.values()},
    "stability": (
        "Stability",
        "How often it stays with its community when the analysis is redone.",
    ),
    "consensus": ("Consensus group", "The community that most of those runs put it in."),
    "distinct_group": (
        "Distinct group",
        "Communities joined, unless a real gap lies between them.",
    ),
}
FROM_EVIDENCE = "stability", "consensus", "distinct_group"


@dataclass(frozen=True, eq=False)
class NodeValues:
    """Numbers, groups, or both: a few whole numbers are groups too."""

    title: str
    numbers: Floats | None = None  # NaN where unknown
    # The ends of the scale, which stay put when nodes are left out.
    span: tuple[float, float] | None = None
    group: Ints | None = None  # −1 where unknown
    names: tuple[str, ...] = ()
    unknown: str = "not recorded"
    is_trust: bool = False  # so that what can be trusted is drawn darkest

    @property
    def ends(self) -> tuple[float, float]:
        known = np.empty(0) if self.numbers is None else self.numbers[~np.isnan(self.numbers)]
        return self.span or ((float(known.min()), float(known.max())) if len(known) else (0, 0))


def group_letter(number: int) -> str:
    """Of a distinct group, since numbers are the communities'."""
    return chr(ord("A") + number)


def offered_values(project: Project) -> list[str]:
    has_finds = project.builder.has_finds and project.builder.features
    computed = (name for name in COMPUTED if name != "finds" or has_finds)
    own = [each.name for each in project.nodes.attributes]
    return own + [name for name in computed if not project.nodes.attribute(name)]


def check_value(project: Project, name: str, use: str) -> None:
    if name not in (names := offered_values(project)) and not project.nodes.attribute(name):
        choices = listed(map(quoted, names), len(names), 24)
        raise InputError(
            f"The nodes have no attribute {quoted(name)} to {use} by. Choose from {choices}."
        )


def node_values(project: Project, name: str | None) -> NodeValues | None:
    """An attribute, in any letter case, comes before a statistic of the same name.

    No name stands for the communities. The result is None if it needs evidence that is lacking.
    """
    if name and (attribute := project.nodes.attribute(name)):
        side = "columns" if project.settings.data.nodes == "columns" else "rows"
        return attribute_values(attribute, project.dataset.axis(side).attribute(name))
    title = COMPUTED[name or "community"][0]
    if name in STATISTICS:
        return NodeValues(title, project.statistic(name), unknown="linked back")
    if name == "finds" and (prepared := project.builder.prepared):
        totals = project.network.padded(prepared.totals(project.settings.data.nodes))
        return NodeValues(title, totals, unknown="linked back")
    found, unknown = project.communities, "no links"
    group = np.where(found.group < found.count, found.group, -1)
    if name in FROM_EVIDENCE:
        if (values := node_evidence(project).get(name)) is None:
            return None
        if name == "stability":
            return NodeValues(title, values, (0, 1), unknown="not placed", is_trust=True)
        group, unknown = np.nan_to_num(values).astype(int) - 1, "not placed"
        if name == "distinct_group":
            letters = tuple(map(group_letter, range(group.max() + 1)))
            return NodeValues(title, group=group, names=letters, unknown=unknown)
    given = community_names(project)
    names = tuple(given.get(number, str(number + 1)) for number in range(found.count))
    return NodeValues(title, group=group, names=names, unknown=unknown)


def attribute_values(attribute: Attribute, original: Attribute | None = None) -> NodeValues:
    """Groups and scale follow the `original`, from before anything was left out."""
    original, span = original or attribute, None
    if attribute.numbers is not None and (numbers := original.numbers) is not None:
        values = np.unique(numbers[~np.isnan(numbers)])
        span = (float(values[0]), float(values[-1])) if len(values) else None
        if len(values) > MOST_NUMBERED_GROUPS or (len(values) > 1 and (values % 1).any()):
            return NodeValues(attribute.name, attribute.numbers, span)
    texts = attribute.texts.tolist()
    names = tuple(in_order({*texts, *original.texts.tolist()} - {""}, original))
    number = {name: place for place, name in enumerate(names)}
    group = np.array([number.get(text, -1) for text in texts])
    return NodeValues(attribute.name, attribute.numbers, span, group, names)


def steps_of(nodes: Axis) -> dict[str, list[str]]:
    """The attributes that can be stepped through and their values, the likeliest phases first."""
    steps = {}
    for each in sorted(nodes.attributes, key=lambda each: not _PHASE.search(each.name.casefold())):
        values = set() if each.coordinate else set(each.texts.tolist()) - {""}
        if 2 <= len(values) <= min(MOST_STEPS, len(nodes) / 2):
            steps[each.name] = in_order(values, each)
    return steps
