"""The parameter dock: what is linked, and by which measure."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QHBoxLayout, QSlider, QToolButton, QVBoxLayout, QWidget

from ...builders.features import Objection, Prepared
from ...core.measures import MEASURES, Measure
from ...core.scaling import KINDS, SCALINGS
from ...core.words import counted
from ...data.dataset import ImportedNetwork
from ...settings.recipe import SETTINGS
from ...settings.sections import DIRECTED, TOPOLOGY
from ..display_state import NetworkSummary
from ..session import Session
from ..theme import Theme
from ..widgets import (
    ChoiceBox,
    NumberEdit,
    Option,
    SeveralBox,
    describe,
    form_layout,
    hint_label,
    text_label,
    tip,
)
from .threshold import ThresholdPanel

ALPHA_STEPS = 100
ALPHA_PURPOSE = SETTINGS["alpha"].help


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class ParameterPanel(QWidget):
    def __init__(self, session: Session, theme: Theme) -> None:
        super().__init__()
        self._session = session
        self._gesture = object()
        self.file_name = text_label(role="name", factor=1.08)
        self.data_size = hint_label()
        self.kind = ChoiceBox("Kind of data", "What the numbers are. This suggests the scaling.")
        self.kind_reason = hint_label()
        self.nodes = ChoiceBox("Nodes", "Link the table’s rows, or its columns.")
        self.swap = QToolButton()
        self.swap.setText("⇄")
        describe(
            self.swap,
            "Swap",
            "Link the other side: types for contexts, or contexts for types (Ctrl+J).",
        )
        self.origin = ChoiceBox(
            "Links", "Draw the network as given, or link the nodes whose places in it are alike."
        )
        self.topology = SeveralBox("Statistics", "The statistics by which the nodes are compared.")
        self.swap.clicked.connect(session.swap_nodes)
        self.origin.chosen.connect(
            lambda rebuilt: session.change(
                topology=session.settings.last_topology if rebuilt else (), nodes="rows"
            )
        )
        self.topology.chosen.connect(lambda names: session.change(topology=names))
        self.scale = ChoiceBox("Scale", "")
        self.measure = ChoiceBox("Measure", "")
        self.measure_sentence = hint_label()
        self.measure_sentence.setMinimumHeight(
            2 * self.measure_sentence.fontMetrics().lineSpacing()
        )
        self.alpha = _Slider(Qt.Orientation.Horizontal)
        self.alpha.setMaximum(ALPHA_STEPS)
        describe(self.alpha, "Alpha", ALPHA_PURPOSE)
        self.alpha_box = NumberEdit("α", ALPHA_PURPOSE)
        self.alpha_note = hint_label()
        self.threshold = ThresholdPanel(session, theme)

        self.kind.chosen.connect(lambda kind: session.change(kind=kind))
        self.nodes.chosen.connect(lambda nodes: session.change(nodes=nodes))
        self.scale.chosen.connect(self._choose_scale)
        self.measure.chosen.connect(lambda measure: session.change(measure=measure))
        self.alpha.sliderPressed.connect(self._new_gesture)
        self.alpha.sliderReleased.connect(self._new_gesture)
        self.alpha.valueChanged.connect(self._slide)
        self.alpha_box.entered.connect(lambda alpha: session.change(alpha=alpha))
        self.alpha_box.refused.connect(session.refuse)
        session.settings_changed.connect(self._refresh)
        self._arrange()

    def _arrange(self) -> None:
        self._form = form = form_layout()
        self._nodes_row = QHBoxLayout()
        self._nodes_row.addWidget(self.nodes, 1)
        self._nodes_row.addWidget(self.swap)
        form.addRow("L&inks", self.origin)
        form.addRow("From", self.topology)
        form.addRow("&Data", self.kind)
        form.addRow(self.kind_reason)
        form.addRow("Nodes", self._nodes_row)
        form.addRow("&Scale", self.scale)
        form.addRow("&Measure", self.measure)
        form.addRow(self.measure_sentence)
        self._alpha_row = alpha_row = QHBoxLayout()
        alpha_row.setSpacing(8)
        alpha_row.addWidget(self.alpha)
        alpha_row.addWidget(self.alpha_box)
        form.addRow("α", alpha_row)
        form.addRow(self.alpha_note)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 10, 12, 10)
        layout.setSpacing(0)
        layout.addWidget(self.file_name)
        layout.addWidget(self.data_size)
        layout.addSpacing(8)
        layout.addLayout(form)
        layout.addSpacing(10)
        layout.addWidget(self.threshold, 100)
        layout.addStretch(1)

    def _new_gesture(self) -> None:
        self._gesture = object()

    def _slide(self, step: int) -> None:
        self._session.change(self._gesture, alpha=step / ALPHA_STEPS)

    def _choose_scale(self, scale: str) -> None:
        summary, settings = self._session.summary, self._session.settings
        if (
            summary
            and summary.builder.prepared
            and summary.builder.features
            and scale != summary.builder.features.scaling.name
        ):
            suggested = summary.builder.prepared.suggested_scale(MEASURES[settings.data.measure])
            # The kind is pinned, or a scaling for counts would change the proposal under it.
            chosen = None if scale == suggested else scale
            self._session.change(scale=chosen, kind=summary.builder.prepared.kind.name)

    def _refresh(self) -> None:
        if summary := self._session.summary:
            self.file_name.setText(summary.builder.dataset.name)
            self.file_name.setToolTip(tip(summary.builder.dataset.name))
            self.data_size.setText(summary.builder.size)
            content, topology = (
                summary.builder.dataset.content,
                self._session.settings.data.topology,
            )
            network = content if isinstance(content, ImportedNetwork) else None
            for rows, shown in (
                ((self.origin,), network),
                ((self.topology,), network and topology),
                ((self.kind, self.kind_reason, self._nodes_row), not network),
                (
                    (
                        self.scale,
                        self.measure,
                        self.measure_sentence,
                        self._alpha_row,
                        self.alpha_note,
                    ),
                    summary.builder.features,
                ),
            ):
                for row in rows:
                    self._form.setRowVisible(row, bool(shown))
            if network:
                self.origin.offer(
                    [Option(False, "As given"), Option(True, "Rebuilt from topology")],
                    bool(topology),
                )
                names = (
                    name for name in TOPOLOGY if network.arcs is not None or name not in DIRECTED
                )
                self.topology.offer([Option(name, TOPOLOGY[name]) for name in names], topology)
                self.topology.setText(counted(len(topology), "statistic"))
            if summary.builder.prepared:
                self._refresh_choices(summary, summary.builder.prepared)
                self._refresh_alpha(summary)

    def _refresh_choices(self, summary: NetworkSummary, prepared: Prepared) -> None:
        settings, kind = self._session.settings, prepared.kind
        measure = MEASURES[settings.data.measure]
        kinds = (Option(k.name, k.title, "", prepared.kind_objection(k)) for k in KINDS.values())
        self.kind.offer(kinds, settings.data.kind or kind.name)
        self.kind_reason.setText(prepared.kind_reason)
        sides = [
            Option(side, f"{noun.capitalize()}s ({side})") for side, noun in kind.nouns.items()
        ]
        both = Option(
            "both",
            "Both (two-mode)",
            "Each context linked to its types.",
            prepared.two_mode_objection(),
        )
        self.nodes.offer([*sides, both], settings.data.nodes)

        suggested = prepared.suggested_scale(measure)
        scales = (
            Option(
                scaling.name,
                scaling.title + (" (suggested)" if scaling.name == suggested else ""),
                scaling.sentence,
                _scale_objection(prepared, scaling.name, measure),
            )
            for scaling in SCALINGS.values()
        )
        self.scale.offer(scales, settings.data.scale or suggested)
        self.scale.setToolTip(tip(SCALINGS[settings.data.scale or suggested].sentence))

        measures = (
            Option(
                m.name,
                m.title,
                m.sentence,
                prepared.measure_objection(m) or prepared.futility(m.implies),
            )
            for m in MEASURES.values()
        )
        self.measure.offer(measures, measure.name)
        self.measure.setToolTip(
            tip(f"{measure.title}: {measure.definition}\n{measure.citation}".strip())
        )
        self.measure_sentence.setText(measure.sentence)

    def _refresh_alpha(self, summary: NetworkSummary) -> None:
        settings = self._session.settings
        used = MEASURES[settings.data.measure].uses_alpha
        self.alpha.blockSignals(True)
        self.alpha.setValue(round(settings.links.alpha * ALPHA_STEPS))
        self.alpha.blockSignals(False)
        self.alpha_box.show_number(settings.links.alpha)
        self.alpha.setEnabled(used)
        self.alpha_box.setEnabled(used)
        if not used:
            self.alpha_note.setText("This measure has no α.")
        elif summary.builder.features and summary.builder.features.signed:
            self.alpha_note.setText("Higher α favours agreement in sign.")
        else:
            self.alpha_note.setText("Without negative values, α only rescales.")


def _scale_objection(prepared: Prepared, scale: str, measure: Measure) -> Objection | None:
    objection = prepared.scaling_objection(SCALINGS[scale], measure) or prepared.futility(scale)
    if scale == "none" and measure.implies not in (None, "none"):
        return Objection(
            "not with this measure", f"{measure.title} always works on {measure.implies}."
        )
    return objection
