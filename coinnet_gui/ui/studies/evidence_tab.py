"""The Evidence tab: one button, five questions, and a card with each one's answer."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from ...analyses.evidence.result import OUTDATED, USUAL_REPLICATES, Evidence
from ...project.project import Project
from ...studies.evidence.question import NOT_WEIGHED, EvidenceQuestion, Finding
from ...studies.registry import QUESTIONS, STUDIES
from ...studies.study import Study
from ..exporting.exporter import Exporter
from ..jobs import Job, Runner
from ..selection import Selection
from ..theme import Theme
from ..widgets import ChoiceBox, Option, describe, hint_label, text_label, tip, with_properties
from .tab import StudyTab

REPLICATES = 199, USUAL_REPLICATES, 9_999, 99_999
# Shape as well as colour tells the answers apart.
MARKS = {"high": "●", "some": "◐", "low": "○", "unknown": ""}
STALE = (
    "Stale: the network has changed since this was weighed. Weigh it again, or undo the change. "
    "Until then it is left out of tables and exports."
)
INVITATION = (
    "Any table gives some network, even a table of noise.\n\n“Weigh the evidence” builds "
    "yours again "
    "from shuffled and from resampled copies of your data,\nand tells you which links and groups "
    "to believe."
)


class Card(QPushButton):
    def __init__(self, question: EvidenceQuestion) -> None:
        super().__init__()
        with_properties(self, checkable=True, autoExclusive=True)
        self.setObjectName("question")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.question, self.answer = question, text_label(role="name", factor=0.92)
        title = hint_label(question.title)
        title.setAlignment(Qt.AlignmentFlag.AlignTop)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 5, 3, 5)
        layout.setSpacing(1)
        layout.addWidget(title, 1)
        layout.addWidget(self.answer)
        self.setFixedHeight(3 * title.fontMetrics().lineSpacing() + 16)
        self.show_finding(Finding("", ""))

    def show_finding(self, finding: Finding, stale: bool = False) -> None:
        self.answer.setText(f"{MARKS[finding.trust]} {finding.brief}".strip())
        self.answer.setProperty("trust", "unknown" if stale else finding.trust)
        self.answer.style().polish(self.answer)
        self.setAccessibleName(f"{self.question.title} {finding.brief}{' (stale)' * stale}")
        self.setToolTip(tip(finding.sentence or self.question.title))


class EvidenceTab(StudyTab):
    def __init__(
        self,
        studies: list[Study],
        exporter: Exporter,
        selection: Selection,
        runner: Runner,
        theme: Theme,
    ) -> None:
        self._answered: object = None
        super().__init__(studies, exporter, selection, runner, theme)
        self.weigh_button = with_properties(QPushButton("&Weigh the evidence"), role="primary")
        describe(
            self.weigh_button,
            "Weigh the evidence",
            "Test the network against chance, and by resampling (F9).",
        )
        self.replicates = ChoiceBox(
            "Null tables",
            "How many null tables, and as many resamples. More take longer, and can show more.",
        )
        self.replicates.offer(
            (Option(count, f"{count:,} times") for count in REPLICATES), USUAL_REPLICATES
        )
        self.replicates.setFixedWidth(self.fontMetrics().horizontalAdvance("99,999 times") + 32)
        self.methods_button = QPushButton("Methods…")
        describe(
            self.methods_button,
            "Methods paragraph",
            "A paragraph for your paper, and the command that gives this result.",
        )
        self.stale = text_label(role="alert")
        self.cards = {each.name: Card(each) for each in QUESTIONS}

        self.which.hide()
        self.bar.insertWidget(0, self.weigh_button)
        self.bar.insertWidget(1, self.replicates)
        self.bar.insertWidget(self.bar.count() - 2, self.methods_button)
        cards = QHBoxLayout()
        cards.setContentsMargins(10, 0, 10, 6)
        cards.setSpacing(5)
        for name, card in self.cards.items():
            card.clicked.connect(partial(self.show_study, STUDIES[name]))
            cards.addWidget(card, 1)
        self.column.insertLayout(1, cards)
        self.column.insertWidget(2, self.stale)
        self.cards[self.study.name].setChecked(True)
        order: list[QWidget] = [
            self.weigh_button,
            self.replicates,
            *self.cards.values(),
            self.methods_button,
            self.numbers_button,
        ]
        for one, other in pairwise(order):
            QWidget.setTabOrder(one, other)
        self.weigh_button.clicked.connect(self.weigh)
        self.methods_button.clicked.connect(exporter.methods)
        self._session.weighing.busy_changed.connect(self._show_busy)

    def weigh(self) -> None:
        count = self.replicates.options[self.replicates.currentIndex()].value
        assert isinstance(count, int)
        self._session.weigh(count)

    def show_study(self, study: Study) -> None:
        self.cards[study.name].setChecked(True)
        super().show_study(study)

    def _show_busy(self, busy: bool) -> None:
        self.weigh_button.setText("Weighing…" if busy else "&Weigh the evidence")

    @property
    def _stale_evidence(self) -> Evidence | None:
        session = self._session
        stale = session.summary and session.project.why_no_evidence == "is stale"
        return session.project.last_evidence if stale else None

    @property
    def _is_stale(self) -> bool:
        return self.cards[self.study.name].question.needs_weighing and bool(self._stale_evidence)

    def _project_for(self, study: Study) -> Project:
        """Stale evidence is shown with the network that it was weighed for."""
        project, stale = self._session.project, self._stale_evidence
        weighed = self.cards[study.name].question.needs_weighing
        return project.under(stale.settings) if stale and weighed else project

    def _show_remark(self, text: str, keep_controls: bool = False) -> None:
        super()._show_remark(INVITATION if text == NOT_WEIGHED else text, keep_controls)

    def _refresh(self) -> None:
        summary = self._session.summary
        if summary and self.isVisible() and summary.settings == self._session.settings:
            stale, picks = self._stale_evidence, self.wishes
            current = self._session.project
            outdated = current.why_no_evidence == "is outdated"
            self.stale.setVisible(outdated or stale is not None)
            self.stale.setText(OUTDATED if outdated else STALE)

            def work(job: Job) -> list[Finding]:
                now = replace(current, progress=job.progress)
                then = now.under(stale.settings) if stale else now
                return [
                    each.answer(then if each.needs_weighing else now, picks[each.name])
                    for each in QUESTIONS
                ]

            def show(findings: list[Finding]) -> None:
                self._answered = asked
                for card, finding in zip(self.cards.values(), findings, strict=True):
                    card.show_finding(finding, bool(stale) and card.question.needs_weighing)

            asked = *self._subject, repr(picks)
            if asked != self._answered:
                self._session.runner.submit("findings", work, show, self._session.refuse)
        super()._refresh()
