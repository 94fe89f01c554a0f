"""Is there more structure than chance?"""

from dataclasses import dataclass

import numpy as np

from ...analyses.evidence.compositions import LEAST_PARTS
from ...analyses.evidence.random_tables import NULLS
from ...analyses.evidence.result import SIGNIFICANT, Evidence
from ...core.arrays import Floats
from ...core.words import brief
from ...data.listings import listing
from ...figures.charts import Bars, Chart, Cut, Panel
from ...project.project import Project
from ..study import Picks, table_of
from .question import EvidenceQuestion, Finding, cannot_tell, needs_table, p_words, weighed

TITLES = {
    "links": "number of links",
    "clustering": "clustering",
    "modularity": "modularity",
    "pattern": "strongest pattern",
}
# With many nodes the null networks lie so close together that the least misfit of the null model
# is significant. On simulated noise that misfit adds a few percent.
ALLOWANCE = 1.05
LEAST_ROWS, LEAST_CLUMPS = 10, 3
# In a table with fewer rows than this, noise passes a little too often, so p must be smaller.
FEW_ROWS, STRICTER = 30, 0.01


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
        return 1.0 if self.name == "pattern" else ALLOWANCE

    @property
    def words(self) -> str:
        write = "{:.0%}".format if self.name == "pattern" else brief
        return f"{write(self.seen)} against {write(self.nulls.mean())}, {p_words(self.p())}"


def tested_figures(evidence: Evidence) -> list[Figure]:
    return [Figure.of(evidence, name) for name in evidence.structure]


def too_little(project: Project) -> str:
    """Why this table cannot be set against chance, or ""."""
    prepared, null = table_of(project), weighed(project).null
    rows, columns = (int((~empty).sum()) for empty in (prepared.empty_rows, prepared.empty_columns))
    least, nouns = 2 if null == "shuffle" else LEAST_PARTS, prepared.kind.nouns
    if rows < LEAST_ROWS or columns < least:
        return f"it takes at least {LEAST_ROWS} {nouns['rows']}s and {least} {nouns['columns']}s."
    if null == "shuffle" and prepared.kind.of_finds:
        return (
            "with categories beside the counts, no null table can allow for sample size. Leave the "
            "categories out to test the counts."
        )
    if null == "shuffle" and prepared.kind.name == "compositions":
        return (
            "parts of a whole are tied to each other, and a null table can allow for that only if "
            "all values are above 0. Leave out the variables or samples that have zeros."
        )
    return ""


def too_few_clumps(project: Project) -> str:
    """Why finding nothing in this table proves nothing, or ""."""
    clumps = weighed(project).clumps_a_row
    if clumps is None or clumps >= LEAST_CLUMPS:
        return ""
    return (
        "most contexts are dominated by one or two types. Real groups of that kind look the same "
        "as a few broken pots in each context. Count vessels, or merge contexts."
    )


def _finding(project: Project, picks: Picks) -> Finding:
    if why := too_little(project):
        return cannot_tell(why)
    figures = tested_figures(weighed(project))
    # Each of several figures is held to its share of 5% (Bonferroni).
    level, tables = SIGNIFICANT / len(figures) + 1e-12, len(figures[0].nulls)
    if 1 / (1 + tables) > level:
        needed = round(len(figures) / SIGNIFICANT) - 1
        return Finding("Too few null tables", f"It takes {needed} null tables or more to tell.")
    clear = [each for each in figures if each.p(each.allowance) <= level]
    compared = "; ".join(f"{TITLES[each.name]} {each.words}" for each in clear or figures)
    if figures[0].name == "pattern":
        compared = f"the share of the variation in its strongest pattern is {figures[0].words}"
    start = f"Your table was compared with {tables:,} shuffled ones ({compared})."
    if not clear and (why := too_few_clumps(project)):
        return cannot_tell(why)
    if not clear:
        broader = ", or fewer and broader types," * project.builder.has_finds
        sentence = (
            f"{start} Its structure is no more than chance could give. Do not interpret the "
            f"network; more data{broader} may show a pattern."
        )
        return Finding("No more than chance", sentence, "no", "low")
    rows, p = len(table_of(project).samples.rows), min(each.p() for each in clear)
    if rows < FEW_ROWS and p > STRICTER + 1e-12:
        sentence = (
            f"{start} It may have more structure than chance, but in so small a table noise "
            "sometimes does as well. Treat the network as a hint."
        )
        return Finding("Perhaps", sentence, "partly", "some")
    sentence = (
        f"{start} It has more structure than chance would give. The other answers say which links "
        "and groups to trust."
    )
    return Finding("More than chance", sentence, "yes", "high")


def _panel(figure: Figure) -> Panel:
    low, high = min(figure.nulls.min(), figure.seen), max(figure.nulls.max(), figure.seen)
    room = 0.04 * (high - low) or 0.5
    step = np.ceil((high - low + 1) / 60) if figure.name == "links" else (high - low + room) / 60
    edges = low + step * (np.arange(62) - 0.5)
    marks = Bars(edges, np.histogram(figure.nulls, edges)[0]), Cut(figure.seen, label="your data")
    title = f"{TITLES[figure.name].capitalize()}: {figure.words}"
    return Panel(
        title,
        marks,
        "share of the variation" * (figure.name == "pattern"),
        y_label="null tables",
        x_range=(edges[0] - room, high + step + room),
    )


def _chart(project: Project, picks: Picks) -> Chart:
    evidence = weighed(project)
    figures = tested_figures(evidence)
    text = f"The bars are {len(figures[0].nulls):,} null tables, which {NULLS[evidence.null]}."
    if "pattern" in evidence.structure:
        text += " A pattern is a set of columns that are high, or low, in the same rows."
    else:
        text += (
            " Clustering is how often a node’s neighbours are linked too, and modularity "
            "how cleanly "
            "the network falls into groups; both are compared at an equal number of links. One "
            "figure beyond the bars is enough."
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
