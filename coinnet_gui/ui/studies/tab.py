"""A tab of studies: a list of them, the chosen one's controls, its chart and its verdict."""

from functools import partial
from html import escape
from pathlib import Path

from PySide6.QtCore import Qt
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
from ...figures.charts import Chart
from ...figures.colouring import Key
from ...figures.symbols import LIGHT_INK, Ink
from ...files.writers.formats import CHART_FORMATS, Format
from ...project.analysis import Analysis
from ...studies.study import Control, Outcome, Picks, Study, run_study
from ..exporting import resolved_format
from ..file_dialogs import ask_where_to_save
from ..jobs import Job, Runner
from ..selection import Selection
from ..session import Session
from ..tables.browser import ListingBrowser
from ..theme import Theme
from ..widgets import ChoiceBox, Option, SeveralBox, describe, having, text_label
from .chart_view import ChartView, Drawn, drawn

GLYPHS = "●■▲◆▼⬟"


def _key_html(ink: Ink, key: Key) -> str:
    colour = ink.accent if key.colour == LIGHT_INK.accent else key.colour
    text = escape(f" {key.text}").replace(" ", "&nbsp;")
    return f"<span style='color: {colour}'>{GLYPHS[key.symbol]}</span>{text}"


class StudyTab(QWidget):
    def __init__(
        self,
        studies: list[Study],
        session: Session,
        selection: Selection,
        runner: Runner,
        theme: Theme,
    ) -> None:
        super().__init__()
        self._studies, self._session, self._theme = studies, session, theme
        self.study = studies[0]
        self._wishes: dict[str, dict[str, tuple[str, ...]]] = {study.name: {} for study in studies}
        self.outcome: Outcome | None = None
        # What the chart on show, or on its way, is made from.
        self._made_from: object = None
        self.which = ChoiceBox("Study", "What to show.")
        self.which.setFixedWidth(
            max(self.fontMetrics().horizontalAdvance(each.title) for each in studies) + 44
        )
        self.which.offer((Option(each, each.title) for each in studies), self.study)
        self.which.chosen.connect(self.show_study)
        self.controls: dict[str, ChoiceBox | SeveralBox] = {}
        self.export_button = having(QPushButton("Export"), role="menu")
        describe(self.export_button, "Export", "Save this plot, or its numbers.")
        self.export_button.setMenu(QMenu(self.export_button))
        self.view = ChartView(selection, runner, theme, lambda changes: session.change(**changes))
        self.table = ListingBrowser(session, selection, runner, theme)
        self.remark = text_label(role="remark")
        self.remark.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.keys = having(QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText), role="caption")
        self.text = text_label(role="caption")
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._pages, self._control_row = QStackedWidget(), QHBoxLayout()
        for page in self.remark, self.view, self.table:
            self._pages.addWidget(page)

        bar = QHBoxLayout()
        bar.setContentsMargins(10, 6, 10, 6)
        bar.setSpacing(8)
        bar.addWidget(self.which)
        bar.addLayout(self._control_row)
        bar.addStretch(1)
        bar.addWidget(self.export_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(bar)
        layout.addWidget(self._pages, 1)
        layout.addWidget(self.keys)
        layout.addWidget(self.text)
        session.opened.connect(self._forget)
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

    def _forget(self) -> None:
        self._wishes = {study.name: {} for study in self._studies}
        self._show_remark("Working…")

    def _pick(self, name: str, values: tuple[str, ...] | str) -> None:
        self._wishes[self.study.name][name] = (values,) if isinstance(values, str) else values
        self._refresh()

    def _refresh(self) -> None:
        """Only while the tab is shown, and once the network's own settings have been tried."""
        survey, study, ink = self._session.survey, self.study, self._theme.colours.ink
        if not survey or not self.isVisible():
            return
        if survey.settings != self._session.settings:
            self._made_from = None
            self._pages.setEnabled(False)
            self.text.setEnabled(False)
            self._session.runner.cancel(self)
            return
        wishes = dict(self._wishes[study.name])
        if (recipe := (survey.project, survey.settings, study, wishes, ink)) == self._made_from:
            return
        self._made_from = recipe
        ratio = 1.5 * self.devicePixelRatioF()
        size = self.width() * ratio, (self.height() - 110) * ratio

        def work(job: Job) -> tuple[Outcome, Drawn]:
            outcome = run_study(
                study, Analysis(survey.project, survey.settings, job.progress), wishes
            )
            return outcome, drawn(outcome.chart, size, ink, job.progress)

        self._pages.setEnabled(False)
        self.text.setEnabled(False)
        self.export_button.setEnabled(False)
        self._session.runner.submit(self, work, self._show, self._fail)

    def _note_cancelled(self) -> None:
        if not self._pages.isEnabled():
            self._session.runner.cancel(self)
            self._show_remark("Cancelled. Choose it again in the list above to retry.")

    def _fail(self, error: InputError) -> None:
        """The controls stay, since another pick may work."""
        self._show_remark(str(error), keep_controls=bool(self._wishes[self.study.name]))

    def _show_remark(self, text: str, keep_controls: bool = False) -> None:
        self.outcome = None
        self.remark.setText(text)
        self.view.show_chart(None)
        self.table.show_listing(None)
        self._pages.setCurrentWidget(self.remark)
        self._pages.setEnabled(True)
        self.export_button.setEnabled(False)
        self.keys.hide()
        self.text.hide()
        if not keep_controls:
            self._show_controls([], {})

    def _show(self, result: tuple[Outcome, Drawn]) -> None:
        self.outcome, ready = result
        chart = ready.chart
        self._show_controls(self.outcome.controls, self.outcome.picks)
        self.view.show_chart(ready)
        self._pages.setCurrentWidget(self.view if chart.panels else self.table)
        if not chart.panels:
            self.table.show_listing(lambda: chart.numbers)
        self.keys.setText(
            " &nbsp; ".join(map(partial(_key_html, self._theme.colours.ink), chart.keys))
        )
        self.keys.setVisible(bool(chart.keys))
        self.text.setText(chart.text)
        self.text.show()
        menu = self.export_button.menu()
        menu.clear()
        for each in CHART_FORMATS.values():
            if chart.panels or not each.is_figure:
                menu.addAction(f"{each.title}…", partial(self._export, chart, each))
        for widget in self._pages, self.text, self.export_button:
            widget.setEnabled(True)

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

    def _export(self, chart: Chart, chosen: Format) -> None:
        def save(path: Path) -> None:
            if its_format := resolved_format(self._session, chosen, path, CHART_FORMATS):
                self._session.export(path, its_format, coordinates=False, chart=chart)

        name = f"{self._session.stem}-{self.study.name}{chosen.ending}"
        ask_where_to_save(self, chosen.title, name, save, self._session.path)
