"""The part of the parameter dock that sets T and counts what it gives."""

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
from ...core.ranked_pairs import Counts
from ...core.rules import RULES
from ...core.suggest import AIMS
from ...core.words import counted
from ...settings.declaration import whole_number
from ...settings.recipe import NEGATIVE_NETWORK, SETTINGS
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
        name = RULES[self._session.settings.links.rule].setting
        declared = SETTINGS[name]
        if declared.parse is whole_number and number % 1 != 0:
            self._session.refuse(InputError(f"{declared.title} must be whole, not {number:g}."))
        else:
            self._session.change(
                **{name: declared.read(number / 100 if declared.percent else number)}
            )

    def _show_pairs(self) -> None:
        if summary := self._session.summary:
            self.plot.show_pairs(summary.histogram, summary.pairs)
            self.backdrop.setText(_backdrop(summary))

    def _refresh(self) -> None:
        summary, settings = self._session.summary, self._session.settings
        if not summary:
            return
        rules = (Option(rule.name, rule.title, rule.sentence) for rule in RULES.values())
        self.rule.offer(rules, settings.links.rule)
        rule = RULES[settings.links.rule]
        wish, percent = settings[rule.setting], SETTINGS[rule.setting].percent
        typed = not rule.is_by_rank and isinstance(wish, float)
        threshold = wish if typed else summary.linking.threshold
        self.plot.show_threshold(threshold if rule.has_threshold else None)
        amount = (wish or summary.linking.amount) if rule.is_by_rank else threshold
        self.box.show_number(float(f"{100 * amount:.6g}") if percent else amount)
        self.unit.setVisible(percent)
        signed = bool(summary.builder.features and summary.builder.features.signed)
        self.negative.setEnabled(signed)
        self.negative.setText(
            f"Negative network ({'sets α = 0' if signed else 'needs standardised values'})"
        )

        # While only T or the rule has changed, the pool answers without waiting for the worker.
        counts, ranked = None, summary.pairs
        if settings == summary.settings:
            counts = summary.counts
        elif typed and ranked.covers(rule, wish):
            before = summary.settings
            same_pairs = (
                settings.updated(threshold=before.links.threshold, rule=before.links.rule) == before
            )
            counts = ranked.counts(rule, wish) if same_pairs else None
        self._show_counts(counts)

        reason = rule.sentence if typed else summary.linking.reason
        if rule.is_by_rank:
            reason = f"{rule.sentence} {summary.linking.reason}"
        if rule.has_threshold and (top := summary.builder.customary_top):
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
    histogram, nodes = summary.histogram, summary.linking.ranking.source.node_count
    text = counted(histogram.pairs, "pair" if summary.builder.features else "link")
    if histogram.pairs < histogram.all_pairs:
        text = f"A sample of {text}"
    elif summary.builder.features and histogram.pairs < nodes * (nodes - 1) // 2:
        text += " of nodes with values"
    if histogram.zeros:
        text += f"; {histogram.zeros:,} at 0 are not shown"
    if summary.pairs.floor > -float("inf"):
        side = "below" if summary.pairs.sign > 0 else "above"
        text += f". To go {side} {summary.pairs.sign * summary.pairs.floor:.2g}, type T"
    return text + "."
