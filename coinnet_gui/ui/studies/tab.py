"""A tab of studies: a list of them, the chosen one's controls, its chart and its verdict."""

from dataclasses import replace
from functools import partial
from html import escape

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QMenu,
    QPushButton,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from ...core.errors import InputError
from ...core.palettes import rgb
from ...figures.charts import Chart
from ...figures.colouring import Key
from ...figures.symbols import LIGHT_INK, Ink
from ...files.saving.record import View
from ...files.writers.formats import CHART_FORMATS
from ...project.project import Project
from ...studies.study import Control, Picks, Study, StudyResult, run_study
from ..exporting.exporter import Exporter
from ..exporting.figure_dialog import ask_for_figure
from ..jobs import Job, Runner
from ..selection import Selection
from ..tables.browser import ListingBrowser
from ..theme import Theme
from ..widgets import ChoiceBox, Option, SeveralBox, describe, text_label, with_properties
from .chart_view import ChartView, Drawn, drawn

GLYPHS = "●■▲◆▼⬟"


def _key_html(ink: Ink, key: Key) -> str:
    if not key.colour:
        return f"<b>{escape(key.text)}</b>"
    colour = ink.accent if key.colour == LIGHT_INK.accent else key.colour
    text = escape(f" {key.text}").replace(" ", "&nbsp;")
    # A grey that is nearly the paper's needs something behind it.
    lost = np.abs(rgb(colour).astype(int) - rgb(ink.paper)).max() < 45
    style = f"color: {colour}; background: {ink.link if lost else ink.paper}"
    return f"<span style='{style}'>{GLYPHS[key.symbol]}</span>{text}"


class StudyTab(QWidget):
    # A button has changed how the network looks.
    network_wanted = Signal()

    def __init__(
        self,
        studies: list[Study],
        exporter: Exporter,
        selection: Selection,
        runner: Runner,
        theme: Theme,
    ) -> None:
        super().__init__()
        session = exporter.session
        self._studies, self._exporter, self._session, self._theme = (
            studies,
            exporter,
            session,
            theme,
        )
        self.study = studies[0]
        self.wishes: dict[str, dict[str, tuple[str, ...]]] = {study.name: {} for study in studies}
        self.outcome: StudyResult | None = None
        # What the chart on show, or on its way, is made from.
        self._made_from: object = None
        self.which = ChoiceBox("Study", "What to show.")
        self.which.setFixedWidth(
            max(self.fontMetrics().horizontalAdvance(each.title) for each in studies) + 44
        )
        self.which.offer((Option(each, each.title) for each in studies), self.study)
        self.which.chosen.connect(self.show_study)
        self.controls: dict[str, ChoiceBox | SeveralBox] = {}
        self.numbers_button = with_properties(QPushButton("Numbers"), checkable=True)
        describe(self.numbers_button, "Numbers", "Show the numbers behind the plot.")
        self.numbers_button.toggled.connect(self._show_page)
        self.offers: list[QPushButton] = []
        self._offer_strip = with_properties(QWidget(), objectName="offers")
        self._offer_row = QHBoxLayout(self._offer_strip)
        self._offer_row.setContentsMargins(10, 0, 10, 8)
        self._offer_row.addStretch()
        self.export_button = with_properties(QPushButton("Export"), role="menu")
        describe(self.export_button, "Export", "Save this plot, or its numbers.")
        self.export_button.setMenu(QMenu(self.export_button))
        self.view = ChartView(selection, runner, theme, lambda changes: session.change(**changes))
        self.table = ListingBrowser(session, selection, runner, theme)
        self.remark = text_label(role="remark")
        self.remark.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.keys = with_properties(
            QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText), role="caption"
        )
        self.text = text_label(role="caption")
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.note = text_label(role="footnote", factor=0.92)
        self._pages, self._control_row = QStackedWidget(), QHBoxLayout()
        for page in self.remark, self.view, self.table:
            self._pages.addWidget(page)

        self.bar = bar = QHBoxLayout()
        bar.setContentsMargins(10, 6, 10, 6)
        bar.setSpacing(8)
        bar.addWidget(self.which)
        bar.addLayout(self._control_row)
        bar.addStretch(1)
        bar.addWidget(self.numbers_button)
        bar.addWidget(self.export_button)
        self.column = layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(bar)
        layout.addWidget(self._pages, 1)
        layout.addWidget(self.keys)
        layout.addWidget(self.text)
        layout.addWidget(self.note)
        layout.addWidget(self._offer_strip)
        session.settings_changed.connect(self._refresh)
        session.cancelled.connect(self._note_cancelled)
        theme.changed.connect(self._refresh)

    def show_study(self, study: Study) -> None:
        self.study, self._made_from = study, None
        self.which.offer(self.which.options, study)
        self._show_remark("Working…")
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._session.runner.running(self):
            self._session.runner.cancel(self)
            self._made_from = None

    def start_over(self, view: View) -> None:
        self.wishes = {study.name: dict(view.picks.get(study.name, {})) for study in self._studies}
        chosen = (each for each in self._studies if each.name in view.studies)
        self.show_study(next(chosen, self.study))

    def _pick(self, name: str, values: tuple[str, ...] | str) -> None:
        self.wishes[self.study.name][name] = (values,) if isinstance(values, str) else values
        self._refresh()

    def _refresh(self) -> None:
        """Only while the tab is shown, and once the network's own settings have been tried."""
        summary, study, ink = self._session.summary, self.study, self._theme.colours.ink
        if not summary or not self.isVisible():
            return
        if summary.settings != self._session.settings:
            self._made_from = None
            self._pages.setEnabled(False)
            self.text.setEnabled(False)
            self._session.runner.cancel(self)
            return
        wishes = dict(self.wishes[study.name])
        if (recipe := (*self._subject, study, wishes, ink)) == self._made_from:
            return
        self._made_from = recipe
        ratio = 1.5 * self.devicePixelRatioF()
        size = self.width() * ratio, max(self._pages.height(), 100) * ratio

        project = self._project_for(study)

        def work(job: Job) -> tuple[StudyResult, Drawn]:
            outcome = run_study(study, replace(project, progress=job.progress), wishes)
            return outcome, drawn(outcome.chart, size, ink, job.progress)

        self._pages.setEnabled(False)
        self.text.setEnabled(False)
        self.export_button.setEnabled(False)
        self._session.runner.submit(self, work, self._show, self._fail)

    @property
    def _subject(self) -> tuple[object, ...]:
        project = self._session.project
        return project.dataset, project.last_evidence, project.settings

    def _project_for(self, study: Study) -> Project:
        return self._session.project

    @property
    def _is_stale(self) -> bool:
        return False

    def _note_cancelled(self) -> None:
        if not self._pages.isEnabled() and not self._is_stale:
            self._session.runner.cancel(self)
            self._show_remark("Cancelled. Choose it again in the list above to retry.")

    def _fail(self, error: InputError) -> None:
        """The controls stay, since another pick may work."""
        self._show_remark(str(error), keep_controls=bool(self.wishes[self.study.name]))

    def _show_remark(self, text: str, keep_controls: bool = False) -> None:
        self.outcome = None
        self.remark.setText(text)
        self.view.show_chart(None)
        self.table.show_listing(None)
        self._pages.setCurrentWidget(self.remark)
        self._pages.setEnabled(True)
        self.export_button.setEnabled(False)
        self.numbers_button.setEnabled(False)
        for widget in self.keys, self.text, self.note, self._offer_strip:
            widget.hide()
        if not keep_controls:
            self._show_controls([], {})

    def _show(self, result: tuple[StudyResult, Drawn]) -> None:
        self.outcome, ready = result
        chart = ready.chart
        self._show_controls(self.outcome.controls, self.outcome.picks)
        self.view.show_chart(ready)
        self._show_page()
        self.keys.setText(
            " &nbsp; ".join(map(partial(_key_html, self._theme.colours.ink), chart.keys))
        )
        self.keys.setVisible(bool(chart.keys))
        verdict, _, note = chart.text.partition("\n")
        self.text.setText(verdict)
        self.note.setText(note)
        self.note.setVisible(bool(note))
        self.text.show()
        menu = self.export_button.menu()
        menu.clear()
        exporter, name = self._exporter, self.study.name
        if chart.panels:
            menu.addAction("Figure…", partial(ask_for_figure, exporter, chart, name))
            menu.addAction("Copy the figure", partial(exporter.copy_figure, chart))
        numbers = CHART_FORMATS[".csv"]
        menu.addAction(f"{numbers.title}…", partial(exporter.ask, numbers, False, chart, name))
        self._show_offers(chart)
        self.numbers_button.setEnabled(bool(chart.panels))
        stale = self._is_stale
        for widget in self._pages, self.text, self.export_button, self._offer_strip:
            widget.setEnabled(not stale)

    def _show_page(self) -> None:
        if self.outcome:
            chart = self.outcome.chart
            as_table = self.numbers_button.isChecked() or not chart.panels
            self._pages.setCurrentWidget(self.table if as_table else self.view)
            self.table.show_listing((lambda: chart.numbers) if as_table else None)

    def _show_offers(self, chart: Chart) -> None:
        if [button.accessibleName() for button in self.offers] != list(chart.offers):
            while self.offers:
                self.offers[-1].hide()
                self.offers.pop().deleteLater()
            for text in chart.offers:
                self.offers.append(button := QPushButton(text))
                describe(button, text, "This changes the network. Undo takes it back.")
                button.clicked.connect(partial(self._take_offer, text))
                self._offer_row.insertWidget(len(self.offers) - 1, button)
        self._offer_strip.setVisible(bool(self.offers))

    def _take_offer(self, text: str) -> None:
        if self.outcome and (changes := self.outcome.chart.offers.get(text)):
            self._session.change(**changes)
            if not {"subset", "rule"} & changes.keys():
                self.network_wanted.emit()

    def _show_controls(self, controls: list[Control], picks: Picks) -> None:
        if list(self.controls) != [control.name for control in controls]:
            while item := self._control_row.takeAt(0):
                if widget := item.widget():
                    widget.hide()
                    widget.deleteLater()
            self.controls = {}
            for control in controls:
                box = (SeveralBox if control.several else ChoiceBox)(control.label, control.label)
                box.chosen.connect(partial(self._pick, control.name))
                self.controls[control.name] = box
                if not control.several:
                    self._control_row.addWidget(text_label(control.label, "hint", wrap=False))
                self._control_row.addWidget(box)
        for control in controls:
            box, options = (
                self.controls[control.name],
                [Option(*entry) for entry in control.options.items()],
            )
            if isinstance(box, SeveralBox):
                box.offer(options, picks[control.name])
            else:
                box.offer(options, picks[control.name][0])
                widest = max(
                    self.fontMetrics().horizontalAdvance(option.text) for option in options[:50]
                )
                box.setFixedWidth(min(widest + 42, 150))
