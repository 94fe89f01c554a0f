"""The part of the parameter dock that sets T and counts what it gives."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QMenu,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from ...core.errors import InputError
from ...core.measures import MEASURES
from ...core.ranked_pairs import Counts
from ...core.rules import RULES
from ...core.suggest import AIMS
from ...core.words import counted
from ...settings.recipe import NEGATIVE_NETWORK
from ..display_state import NetworkSummary
from ..session import Session
from ..theme import Theme
from ..widgets import (
    ChoiceBox,
    NumberEdit,
    Option,
    describe,
    hint_label,
    text_label,
    tip,
    with_properties,
)
from .histogram import ThresholdPlot

# For each of `Counts`' figures: its words for one and for many, and what it means.
TILES = {
    "links": ("link", "links", "Pairs that pass the rule."),
    "components": ("component", "components", "Separate pieces of the network, lone nodes aside."),
    "alone": ("lone node", "lone nodes", "Nodes without a link. They stand in rows at the bottom."),
    "ties": (
        "tie at T",
        "ties at T",
        "Pairs whose similarity is exactly T. Only “at least” links them.",
    ),
}


class ThresholdPanel(QWidget):
    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self._session = session
        self.plot = ThresholdPlot(theme)
        self.plot.moved.connect(session.set_threshold)
        self.rule = ChoiceBox("Rule", "Which side of T is linked.")
        self.rule.chosen.connect(lambda rule: session.change(rule=rule))
        self.box = NumberEdit("T", "The threshold, used exactly as you type it.")
        self.box.entered.connect(self._enter)
        self.box.refused.connect(session.refuse)
        self.suggest = QPushButton("Su&ggest")
        self.suggest.setProperty("role", "menu")
        describe(self.suggest, "Suggest", "Let CoinNet choose T, and say why.")
        menu = QMenu(self.suggest)
        for aim in AIMS.values():
            menu.addAction(aim.title, partial(session.set_threshold, aim.name))
        menu.addSeparator()
        self.negative = menu.addAction(
            "Negative network", partial(session.change, **NEGATIVE_NETWORK)
        )
        self.suggest.setMenu(menu)
        self.reason = hint_label()
        self.reason.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.reason.setMinimumHeight(2 * self.reason.fontMetrics().lineSpacing() + 2)
        self.backdrop, self.unit = hint_label(), text_label("%", wrap=False)

        heading = text_label("&Threshold T", "heading")
        heading.setBuddy(self.box)
        row = QHBoxLayout()
        row.setSpacing(5)
        self.rule.setFixedWidth(self.fontMetrics().horizontalAdvance("strongest") + 36)
        self.box.setMaximumWidth(1000)
        self.box.setMinimumWidth(56)
        for widget in self.rule, self.box, self.unit, self.suggest:
            row.addWidget(widget, widget is self.box)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(5)
        layout.addWidget(heading)
        layout.addWidget(self.plot, 1)
        layout.addWidget(self.backdrop)
        layout.addLayout(row)
        layout.addWidget(self.reason)
        layout.addLayout(self._tiles())
        layout.addStretch()
        session.summarised.connect(self._show_pairs)
        session.settings_changed.connect(self._refresh)

    def _tiles(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(5)
        self.figures: dict[str, QLabel] = {}
        self._words: dict[str, QLabel] = {}
        for place, (name, (_, _, meaning)) in enumerate(TILES.items()):
            tile = with_properties(QFrame(), objectName="tile", toolTip=tip(meaning))
            row = QHBoxLayout(tile)
            row.setContentsMargins(8, 4, 2, 4)
            row.setSpacing(5)
            self.figures[name] = text_label(role="name", wrap=False)
            self._words[name] = text_label(role="hint", factor=0.92, wrap=False)
            row.addWidget(self.figures[name])
            row.addWidget(self._words[name], 1)
            grid.addWidget(tile, *divmod(place, 2))
            grid.setColumnStretch(place % 2, 1)
        return grid

    def _enter(self, number: float) -> None:
        by = RULES[self._session.settings.rule].by
        if by == "neighbours" and number % 1 != 0:
            self._session.refuse(
                InputError(f"The number of nearest nodes must be whole, not {number:g}.")
            )
        elif by == "neighbours":
            self._session.change(neighbours=int(number))
        else:
            self._session.change(**{by: number / 100 if by == "share" else number})

    def _show_pairs(self) -> None:
        if summary := self._session.summary:
            self.plot.show_pairs(summary.histogram, summary.pool)
            self.backdrop.setText(_backdrop(summary))

    def _refresh(self) -> None:
        summary, settings = self._session.summary, self._session.settings
        if not summary:
            return
        rules = (Option(rule.name, rule.title, rule.sentence) for rule in RULES.values())
        self.rule.offer(rules, settings.rule)
        rule = RULES[settings.rule]
        wish = settings.threshold if rule.by == "threshold" else None
        threshold = wish if isinstance(wish, float) else summary.choice.threshold
        self.plot.show_threshold(None if rule.by == "neighbours" else threshold)
        numbers = {"share": float(f"{100 * settings.share:.6g}"), "neighbours": settings.neighbours}
        self.box.show_number(numbers.get(rule.by, threshold))
        self.unit.setVisible(rule.by == "share")
        signed = bool(summary.features and summary.features.signed)
        self.negative.setEnabled(signed)
        self.negative.setText(
            f"Negative network ({'sets α = 0' if signed else 'needs standardised values'})"
        )

        # While only T or the rule has changed, the pool answers without waiting for the worker.
        counts, ranked = None, summary.pool
        if settings == summary.settings:
            counts = summary.counts
        elif isinstance(wish, float) and ranked.covers(rule, wish):
            before = summary.settings
            same_pairs = replace(settings, threshold=before.threshold, rule=before.rule) == before
            counts = ranked.counts(rule, wish) if same_pairs else None
        self._show_counts(counts)

        reason = rule.sentence if isinstance(wish, float) else summary.choice.reason
        if rule.by != "threshold":
            reason = f"{rule.sentence} {summary.choice.reason}"
        if (
            summary.features
            and rule.by != "neighbours"
            and (top := MEASURES[settings.measure].customary_top)
        ):
            reason = f"{reason} T is {threshold * top:g} on the customary 0–{top:g} scale."
        self.reason.setText(reason)

    def _show_counts(self, counts: Counts | None) -> None:
        """Counts that are being worked out again are greyed."""
        for name, (one, many, _) in TILES.items():
            self.figures[name].setEnabled(counts is not None)
            if counts:
                self.figures[name].setText(f"{getattr(counts, name):,}")
                self._words[name].setText(one if getattr(counts, name) == 1 else many)


def _backdrop(summary: NetworkSummary) -> str:
    histogram, nodes = summary.histogram, summary.similarities.node_count
    text = counted(histogram.pairs, "pair" if summary.features else "link")
    if histogram.pairs < histogram.all_pairs:
        text = f"A sample of {text}"
    elif summary.features and histogram.pairs < nodes * (nodes - 1) // 2:
        text += " of nodes with values"
    if histogram.zeros:
        text += f"; {histogram.zeros:,} at 0 are not shown"
    if summary.pool.floor > -float("inf"):
        side = "below" if summary.pool.sign > 0 else "above"
        text += f". To go {side} {summary.pool.sign * summary.pool.floor:.2g}, type T"
    return text + "."
