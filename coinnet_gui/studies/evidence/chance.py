"""Is there more structure than chance?"""

from dataclasses import dataclass

import numpy as np

from ...analyses.evidence.random_tables import NULLS
from ...analyses.evidence.result import SIGNIFICANT, Evidence
from ...core.arrays import Floats
from ...core.words import brief
from ...data.listings import listing
from ...figures.charts import Bars, Chart, Cut, Panel
from ...project.project import Project
from ..study import Picks, table_of
from .question import EvidenceQuestion, Finding, needs_table, p_words, weighed

TITLES = {
    "links": "number of links",
    "clustering": "clustering",
    "modularity": "modularity",
    "residuals": "residual score",
}
# With many nodes the null values lie so close together that the least misfit of the null model is
# significant. On simulated noise that misfit adds a few percent, and broken pots up to a quarter.
ALLOWANCE, SHERD_ALLOWANCE = 1.05, 1.25


@dataclass(frozen=True, eq=False)
class Figure:
    """One figure of the whole network, beside the null tables'."""

    name: str
    seen: float
    nulls: Floats

    @classmethod
    def of(cls, evidence: Evidence, name: str) -> "Figure":
        return cls(name, float(evidence.structure[name][0]), evidence.structure[name][1:])

    def p(self, allowance: float = 1.0) -> float:
        matched = np.sum(self.nulls + (allowance - 1) * np.abs(self.nulls) >= self.seen - 1e-12)
        return float((1 + matched) / (1 + len(self.nulls)))

    @property
    def allowance(self) -> float:
        return SHERD_ALLOWANCE if self.name == "residuals" else ALLOWANCE

    @property
    def words(self) -> str:
        return f"{brief(self.seen)} against {brief(self.nulls.mean())}, {p_words(self.p())}"


def tested_figures(evidence: Evidence) -> list[Figure]:
    names = ["residuals"] if "residuals" in evidence.structure else evidence.structure
    return [Figure.of(evidence, name) for name in names]


def _finding(project: Project, picks: Picks) -> Finding:
    figures = tested_figures(weighed(project))
    by_residuals = figures[0].name == "residuals"
    # Each of several figures is held to its share of 5% (Bonferroni).
    level = SIGNIFICANT / len(figures) + 1e-12
    if 1 / (1 + len(figures[0].nulls)) > level:
        needed = round(len(figures) / SIGNIFICANT) - 1
        return Finding("Too few null tables", f"It takes {needed} null tables or more to tell.")

    def named(some: list[Figure]) -> str:
        return " and ".join(f"{TITLES[each.name]} ({each.words})" for each in some)

    if table_of(project).kind.name != "measurements" and weighed(project).null == "shuffle":
        sentence = (
            "With categories beside the counts, no null table can allow for sample size, so this "
            "cannot be told. Leave the categories out to test the counts."
        )
        return Finding("Cannot be told", sentence)
    if clear := [each for each in figures if each.p(each.allowance) <= level]:
        sentence = f"There is more structure than chance would give, by the {named(clear)}"
        if (
            figures[0].name == "links"
            and (share := figures[0].nulls.mean() / figures[0].seen) > 0.5
        ):
            sentence += f"; yet shuffled data give {min(share, 9.99):.0%} as many links"
        return Finding("More than chance", sentence + ".", "high")
    if slight := [each for each in figures if each.p() <= level]:
        cause = "pots broken into several sherds" if by_residuals else "uneven sampling"
        sentence = (
            f"The structure is no more than chance could give: the {named(slight)} is above the "
            f"null tables’, but by no more than {cause} can cause."
        )
    else:
        sentence = f"The structure is no more than chance would give, by the {named(figures)}."
        if any(each.p() <= SIGNIFICANT for each in figures):
            sentence += f" With {len(figures)} tries, one p would have to be under {level:.2g}."
    return Finding("No more than chance", sentence, "low")


def _panel(figure: Figure) -> Panel:
    low, high = min(figure.nulls.min(), figure.seen), max(figure.nulls.max(), figure.seen)
    room = 0.04 * (high - low) or 0.5
    step = np.ceil((high - low + 1) / 60) if figure.name == "links" else (high - low + room) / 60
    edges = low + step * (np.arange(62) - 0.5)
    marks = Bars(edges, np.histogram(figure.nulls, edges)[0]), Cut(figure.seen, label="your data")
    title = f"{TITLES[figure.name].capitalize()}: {figure.words}"
    return Panel(title, marks, y_label="null tables", x_range=(edges[0] - room, high + step + room))


def _chart(project: Project, picks: Picks) -> Chart:
    evidence = weighed(project)
    figures = tested_figures(evidence)
    text = f"The bars are {len(figures[0].nulls):,} null tables, which {NULLS[evidence.null]}."
    if "residuals" in evidence.structure:
        text += (
            " The residual score is high if nodes depart from the whole assemblage in shared ways."
        )
        if evidence.sampled_pairs:
            text += f" It is estimated from {evidence.sampled_pairs:,} pairs."
    else:
        text += (
            " Clustering is how often a node’s neighbours are linked too, and modularity "
            "how cleanly "
            "the network falls into groups; both are compared at an equal number of links."
        )
    if evidence.null == "shuffle":
        text += " Variables that merely rise together count as structure too."
    numbers = {
        "figure": [TITLES[each.name] for each in figures],
        "your data": [each.seen for each in figures],
        "null mean": [each.nulls.mean() for each in figures],
        "null least": [each.nulls.min() for each in figures],
        "null most": [each.nulls.max() for each in figures],
        "null tables": [len(each.nulls) for each in figures],
        "p": [each.p() for each in figures],
    }
    return Chart(text, listing(numbers), tuple(map(_panel, figures)))


CHANCE = EvidenceQuestion(
    "chance", "Is there more structure than chance?", _finding, _chart, needs_table
)
