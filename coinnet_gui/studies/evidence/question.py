"""What the five questions have in common."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, cast

from ...analyses.evidence.result import Evidence
from ...figures.charts import Chart
from ...project.analysis import Analysis
from ..study import Control, Picks, Study

TAB = "Evidence"
LEAST_NODES = 8  # for ranks to mean anything
NOT_WEIGHED = "The evidence has not been weighed yet."


@dataclass(frozen=True)
class Finding:
    brief: str
    sentence: str
    trust: Literal["high", "some", "low", "unknown"] = "unknown"


@dataclass(frozen=True)
class EvidenceQuestion:
    """`finding` and `chart` are given the analysis without the nodes that were linked back."""

    name: str
    title: str
    finding: Callable[[Analysis, Picks], Finding]
    chart: Callable[[Analysis, Picks], Chart]
    # Why it cannot be asked of these data, or "".
    lacks: Callable[[Analysis], str] = lambda analysis: ""
    controls: Callable[[Analysis], list[Control]] = lambda analysis: []
    needs_weighing: bool = True

    def answer(self, analysis: Analysis, picks: Picks | None = None) -> Finding:
        if reason := self.lacks(analysis):
            return Finding("Cannot be asked", reason)
        if self.needs_weighing and not analysis.evidence:
            return Finding("Not weighed yet", NOT_WEIGHED)
        return self.finding(analysis.core, picks or {})

    @property
    def study(self) -> Study:
        def make(analysis: Analysis, picks: Picks) -> Chart:
            chart = self.chart(analysis.core, picks)
            return replace(chart, text=f"{self.answer(analysis, picks).sentence}\n{chart.text}")

        def lacks(analysis: Analysis) -> str:
            waiting = self.needs_weighing and not analysis.evidence
            return self.lacks(analysis) or NOT_WEIGHED * waiting

        return Study(self.name, TAB, self.title, make, lacks, self.controls)


def weighed(analysis: Analysis) -> Evidence:
    return cast(Evidence, analysis.evidence)


def needs_table(analysis: Analysis) -> str:
    if not analysis.given:
        return ""
    if analysis.original:
        return (
            "This question needs the original table, to shuffle and resample it. Of a ready-made "
            "network or matrix, only “Are the groups real?” can be asked."
        )
    return "This question needs the contexts or the types as nodes, not both."


def p_words(p: float) -> str:
    return f"p = {p:.2g}" if p >= 0.001 else "p < 0.001"
