"""The status bar: what the worker is doing, how far it is, and Cancel."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QPushButton, QStatusBar

from .session import Session
from .widgets import describe, text_label, with_properties

# Work that ends sooner shows no progress, which would only flicker.
DELAY_MS = 200
MESSAGE_MS = 8000


class StatusBar(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__(sizeGripEnabled=False)
        self._session, self._step, self._message, self.resting_text = session, "", "", ""
        self.text = text_label(role="hint", wrap=False)
        self.text.setMinimumWidth(1)
        self.text.setIndent(8)
        self.bar = with_properties(QProgressBar(textVisible=False), maximumWidth=220)
        self.cancel_button = QPushButton("Cancel")
        describe(self.cancel_button, "Cancel", "Stop this work (Esc)")
        self.cancel_button.clicked.connect(session.cancel)
        for widget in self.text, self.bar, self.cancel_button:
            self.addWidget(widget)
        self.setFixedHeight(self.cancel_button.sizeHint().height() + 8)
        self._delay = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._delay.timeout.connect(lambda: self._show(working=True))
        self._expiry = QTimer(self, singleShot=True, interval=MESSAGE_MS)
        self._expiry.timeout.connect(lambda: self.announce(""))
        for runner in session.runner, session.weighing:
            runner.progressed.connect(self._advance)
            runner.busy_changed.connect(self._follow)
        session.announced.connect(self.announce)
        self._show(working=False)

    def announce(self, message: str) -> None:
        self._message = message
        if message:
            self._expiry.start()
        self._show(not self.bar.isHidden())

    def _follow(self) -> None:
        busy = self._session.runner.busy or self._session.weighing.busy
        if not busy or self._session.runner.running("warm-up"):
            self._delay.stop()
            self._step = ""
            self._show(working=False)
        elif self.bar.isHidden() and not self._delay.isActive():
            self._delay.start()

    def _advance(self, report: tuple[str, float | None]) -> None:
        self._step, share = report
        self.bar.setRange(0, 0 if share is None else 1000)
        self.bar.setValue(round(1000 * (share or 0)))
        self._show(not self.bar.isHidden())

    def _show(self, working: bool) -> None:
        self.bar.setVisible(working)
        self.cancel_button.setVisible(working)
        resting = self._message or self.resting_text
        self.text.setText(f"{self._step or 'Getting ready'}…" if working else resting)
        self.text.setMinimumWidth(16 * self.fontMetrics().height() if working else 1)
