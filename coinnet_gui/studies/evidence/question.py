"""What the five questions have in common."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, cast

from ...analyses.evidence.result import OUTDATED, Evidence
from ...core.words import counted
from ...figures.charts import Chart
from ...project.project import Project
from ..study import Control, Picks, Study, needs_measure

TAB = "Evidence"
# With fewer nodes than this, nothing earns a green mark by being absent or by holding.
LEAST_NODES = 20
NOT_WEIGHED = "The evidence has not been weighed yet."


@dataclass(frozen=True)
class Finding:
    brief: str
    sentence: str  # what was compared, what that means, and what to do next
    verdict: Literal["yes", "partly", "no", "unknown"] = "unknown"
    trust: Literal["high", "some", "low", "unknown"] = "unknown"
    # Added to the sentence only while the tested network's communities are those on show.
    on_communities: str = ""


def cannot_tell(why: str) -> Finding:
    return Finding("Cannot tell", f"CoinNet cannot tell: {why}")


@dataclass(frozen=True)
class EvidenceQuestion:
    """`finding` and `chart` are given the network that was tested."""

    name: str
    title: str
    finding: Callable[[Project, Picks], Finding]
    chart: Callable[[Project, Picks], Chart]
    # Why it cannot be asked of these data, or "".
    lacks: Callable[[Project], str] = lambda project: ""
    controls: Callable[[Project], list[Control]] = lambda project: []
    needs_weighing: bool = True

    def answer(self, project: Project, picks: Picks | None = None) -> Finding:
        if reason := self.lacks(project):
            return Finding("Cannot be asked", reason)
        if self.needs_weighing and not project.evidence:
            if project.why_no_evidence == "is outdated":
                return Finding("Outdated", OUTDATED)
            return Finding("Not weighed yet", NOT_WEIGHED)
        found = self.finding(project.tested, picks or {})
        if project.linking.kept is None:
            return replace(found, sentence=f"{found.sentence} {found.on_communities}".strip())
        advice = " To see which communities to trust, keep all the links."
        start = f"With all {counted(len(project.tested.links), 'link')}, not only those kept:"
        return replace(
            found, sentence=f"{start} {found.sentence}{advice * bool(found.on_communities)}"
        )

    @property
    def study(self) -> Study:
        def make(project: Project, picks: Picks) -> Chart:
            chart = self.chart(project.tested, picks)
            return replace(chart, text=f"{self.answer(project, picks).sentence}\n{chart.text}")

        def lacks(project: Project) -> str:
            waiting = self.needs_weighing and not project.evidence
            return self.lacks(project) or NOT_WEIGHED * waiting

        return Study(self.name, TAB, self.title, make, lacks, self.controls)


def weighed(project: Project) -> Evidence:
    return cast(Evidence, project.evidence)


def needs_table(project: Project) -> str:
    if project.builder.prepared:
        return needs_measure(project)
    return (
        "This question needs the original table, to shuffle and resample it. Of a ready-made "
        "network or matrix, only the groups and the central nodes can be checked."
    )


def p_words(p: float, name: str = "p") -> str:
    return f"{name} = {p:.2g}" if p >= 0.001 else f"{name} < 0.001"
