"""What to leave out of the contexts, or of the types."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtWidgets import (
    QDoubleSpinBox,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from ...core.arrays import Texts
from ...core.words import counted, listed, natural_order, quoted
from ...data.dataset import Axis
from ...data.subset import Cuts, named
from ...files.readers.reading import read_labels
from ...files.readers.source import Source
from ..display_state import NetworkSummary
from ..file_dialogs import ask_for_data
from ..jobs import Job, Runner
from ..session import Session
from ..theme import Theme
from ..widgets import ChoiceBox, Option, describe, form_layout, text_label
from .tick_list import TickList


@dataclass(frozen=True, eq=False)
class _Entries:
    """The labels on show, or an attribute's values."""

    attribute: str | None
    labels: Texts
    unticked: frozenset[str]
    remarks: dict[str, str]


class SidePanel(QWidget):
    def __init__(self, side: str, session: Session, runner: Runner, theme: Theme) -> None:
        super().__init__()
        self._side, self._session, self._runner = side, session, runner
        self._attribute: str | None = None
        self._entries = _Entries(None, np.empty(0, object), frozenset(), {})
        self.heading = text_label(role="name", factor=1.08)
        self.by = ChoiceBox("Choose by", "Tick them one by one, or by the values of an attribute.")
        self.search = QLineEdit(placeholderText="Search…", clearButtonEnabled=True)
        describe(self.search, "Search", "Show only the entries that hold this.")
        self.ticks = TickList("What is kept", theme)
        self.all_button, self.none_button, self.list_button = (
            QPushButton(text, autoDefault=False)
            for text in ("Tick all", "Untick all", "From a list…")
        )
        describe(self.all_button, "Tick all", "Keep all that the list shows.")
        describe(self.none_button, "Untick all", "Leave out all that the list shows. Search first.")
        describe(self.list_button, "From a list", "Leave out those named in a file’s first column.")
        self.limits = {
            "least_finds": _spin_box("Least finds", "Leave out those with fewer finds.", 1e9, ""),
            "least_share": _spin_box("Least share", "Leave out the rare or the poor.", 100, "%"),
            "most_share": _spin_box(
                "Greatest share",
                "Leave out the ubiquitous or the mixed, which tell little.",
                100,
                "%",
            ),
        }

        self.by.chosen.connect(self._choose_by)
        self.search.textChanged.connect(self._refresh)
        self.ticks.toggled.connect(lambda label, ticked: self._tick(lambda: {label}, ticked))
        for button, ticked in (self.all_button, True), (self.none_button, False):
            button.clicked.connect(
                lambda _=False, ticked=ticked: self._tick(partial(set, self.ticks.labels), ticked)
            )
        self.list_button.clicked.connect(self._ask_for_list)
        for name, box in self.limits.items():
            box.valueChanged.connect(partial(self._set_limit, name))
        session.settings_changed.connect(self._refresh)
        self._arrange()

    def _arrange(self) -> None:
        self._limits = QWidget()
        self._share_label, self._share_end = text_label(wrap=False), text_label(wrap=False)
        form = form_layout(self._limits)
        form.addRow("At least", _row(self.limits["least_finds"], text_label("finds", wrap=False)))
        shares = self.limits["least_share"], text_label("to", wrap=False), self.limits["most_share"]
        form.addRow(self._share_label, _row(*shares, self._share_end))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.heading)
        layout.addWidget(self._limits)
        layout.addLayout(_row(self.by, self.search, stretch=False))
        layout.addWidget(self.ticks, 1)
        layout.addLayout(_row(self.all_button, self.none_button, self.list_button))

    def showEvent(self, event: object) -> None:
        self._refresh()

    @property
    def _cuts(self) -> Cuts:
        cuts: Cuts = getattr(self._session.settings.data.subset, self._side)
        return cuts

    def _change(self, **changes: Any) -> None:
        self._session.change(
            subset=self._session.settings.data.subset.with_cuts(self._side, **changes)
        )

    def _set_limit(self, name: str, value: float) -> None:
        self._change(**{name: value if name == "least_finds" else value / 100})

    def _choose_by(self, attribute: str | None) -> None:
        self._attribute = attribute
        self.search.clear()
        self._refresh()

    def _tick(self, labels: Callable[[], set[str]], ticked: bool) -> None:
        attribute, changed = self._entries.attribute, labels()
        by_value = dict(self._cuts.by_value)
        before = self._cuts.by_hand if attribute is None else by_value.get(attribute, frozenset())
        after = before - changed if ticked else before | changed
        if attribute is None:
            self._change(by_hand=after)
        else:
            self._change(
                by_value=tuple(
                    entry for entry in (by_value | {attribute: after}).items() if entry[1]
                )
            )

    def _ask_for_list(self) -> None:
        ask_for_data(self, "Leave out those in a list", self._read_list, self._session.path)

    def _read_list(self, path: Path) -> None:
        assert self._session.summary
        axis = self._session.summary.builder.dataset.axis(self._side)

        def work(job: Job) -> tuple[frozenset[str], list[str]]:
            meant, absent = named(axis, read_labels(Source.file(path), job.progress))
            return frozenset(axis.labels[meant]), absent

        def apply(result: tuple[frozenset[str], list[str]]) -> None:
            labels, absent = result
            self._change(by_hand=self._cuts.by_hand | labels)
            message = f"{path.name} names {len(labels):,} of them."
            if absent:
                message += f" Not in the data: {listed(map(quoted, absent), len(absent))}."
            self._session.announced.emit(message)

        self._session.runner.submit("list", work, apply, self._session.refuse)

    def _refresh(self) -> None:
        summary = self._session.summary
        if not summary or not self.isVisible():
            return
        side, cuts, axis = self._side, self._cuts, summary.builder.dataset.axis(self._side)
        kept = (
            len(getattr(summary.builder.prepared.samples, side))
            if summary.builder.prepared
            else len(summary.nodes)
        )
        grouped = side == "rows" and summary.settings.data.subset.group_by
        size = (
            f"{len(axis):,}, in {counted(kept, 'group')}"
            if grouped
            else f"{kept:,} of {len(axis):,} kept"
        )
        self.heading.setText(f"{summary.builder.nouns[side].capitalize()}s: {size}")
        self._limits.setVisible(
            bool(summary.builder.prepared and summary.builder.prepared.kind.of_finds)
        )
        self._share_label.setText("Holding" if side == "rows" else "Found in")
        self._share_end.setText("of the types" if side == "rows" else "of the contexts")
        for name, box in self.limits.items():
            box.blockSignals(True)
            box.setValue(getattr(cuts, name) * (1 if name == "least_finds" else 100))
            box.blockSignals(False)
        names = [attribute.name for attribute in axis.attributes]
        attribute = self._attribute = self._attribute if self._attribute in names else None
        in_use = dict(cuts.by_value)
        options = (Option(name, f"By {name}" + " (in use)" * (name in in_use)) for name in names)
        self.by.offer([Option(None, "By name"), *options], attribute)
        work = partial(_entries_for, summary, side, cuts, attribute, self.search.text())
        self._runner.submit(("choose", side), work, self._show)

    def _show(self, entries: _Entries) -> None:
        self._entries = entries
        self.ticks.show_labels(entries.labels, entries.unticked, entries.remarks)


def _entries_for(
    summary: NetworkSummary, side: str, cuts: Cuts, name: str | None, search: str, job: Job
) -> _Entries:
    axis, remarks = summary.builder.dataset.axis(side), dict[str, str]()
    if name is not None and (attribute := axis.attribute(name)):
        axis = Axis(np.array(sorted(set(attribute.texts), key=natural_order), object))
        unticked = dict(cuts.by_value).get(name, frozenset())
    else:
        grouped = side == "rows" and summary.settings.data.subset.group_by
        unticked = cuts.by_hand
        for each in summary.builder.left_out:
            if each.side == side and each.reason != "by name" and not grouped:
                remarks |= dict.fromkeys(each.labels, each.reason)
    return _Entries(
        name, axis.labels[axis.holding(search)] if search else axis.labels, unticked, remarks
    )


def _spin_box(name: str, purpose: str, most: float, suffix: str) -> QDoubleSpinBox:
    box = QDoubleSpinBox(maximum=most, decimals=1 if suffix else 0, suffix=suffix)
    box.setKeyboardTracking(False)
    box.setFixedWidth(box.fontMetrics().horizontalAdvance("100.0%") + 44)
    describe(box, name, purpose)
    return box


def _row(*widgets: QWidget, stretch: bool = True) -> QHBoxLayout:
    row = QHBoxLayout()
    row.setSpacing(6)
    for widget in widgets:
        row.addWidget(widget, 0 if stretch else 1)
    if stretch:
        row.addStretch()
    return row
