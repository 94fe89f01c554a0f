"""What all figures for print share: ink, type, a caption, and saving. Lengths are in points."""

import threading
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import IO, Any

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.textpath import text_to_path

from ..core.words import wrapped
from ..core.work import Progress, interruptibly
from .page import Page
from .symbols import DARK_INK, GREY_INK, LIGHT_INK, Ink

MARGIN = 5.0
LINE_SPACING = 1.3
_FALLBACK_FONTS = (
    "Segoe UI",
    "Microsoft YaHei",
    "Arial Unicode MS",
    "Noto Sans CJK JP",
    "Droid Sans Fallback",
)
_OPTIONS: dict[str, dict[str, Any]] = {
    "png": {"metadata": {"Software": "CoinNet"}},
    "tiff": {"pil_kwargs": {"compression": "tiff_lzw"}},
    "svg": {"metadata": {"Creator": "CoinNet", "Date": None}},
    "pdf": {"metadata": {"Creator": "CoinNet", "CreationDate": None}},
}
# matplotlib's style and fonts are global, and a cancelled figure may still be drawing.
_drawing = threading.Lock()


@dataclass(frozen=True, eq=False)
class PrintPage:
    page: Page
    progress: Progress
    grey: bool = False
    caption: str = ""

    @property
    def ink(self) -> Ink:
        return DARK_INK if self.page.background == "dark" else GREY_INK if self.grey else LIGHT_INK

    def type(self, factor: float = 1.0, bold: bool = False) -> dict[str, Any]:
        """The options of any text. It is never taken for mathematics."""
        face = _font(factor * self.page.font_size, bold)
        return {"font": face, "color": self.ink.text, "parse_math": False}

    def width_of(self, text: str, bold: bool = False, factor: float = 1.0) -> float:
        face = _font(factor * self.page.font_size, bold)
        with warnings.catch_warnings(action="ignore"):
            return float(text_to_path.get_text_width_height_descent(text, face, False)[0])

    def figure(self, height: float) -> tuple[Figure, float]:
        """With this much room above the caption, and the caption's share of the whole height."""
        lines = self.wrapped(self.caption, self.page.points - 2 * MARGIN)
        step = LINE_SPACING * self.page.font_size
        below = len(lines) * step + 2 * MARGIN * bool(lines)
        paper = "none" if self.page.background == "transparent" else self.ink.paper
        figure = Figure((self.page.points / 72, (height + below) / 72), facecolor=paper)
        for number, line in enumerate(reversed(lines)):
            y = (1.4 * MARGIN + number * step) / (height + below)
            figure.text(MARGIN / self.page.points, y, line, **self.type())
        return figure, below / (height + below)

    def wrapped(self, text: str, width: float) -> list[str]:
        return wrapped(text, lambda line: self.width_of(line) <= width)

    def write(self, draw: Callable[["PrintPage"], Figure], out: IO[bytes], kind: str) -> None:
        """Text in an SVG or a PDF stays editable text."""
        style: dict[Any, Any] = {
            "pdf.fonttype": 42,
            "svg.fonttype": "none",
            "svg.hashsalt": "coinnet",
            "text.hinting": "none",  # hinted text is wider at low dpi than it was measured
        }

        def save() -> None:
            with _drawing, mpl.rc_context(style), warnings.catch_warnings(action="ignore"):
                draw(self).savefig(out, format=kind, dpi=self.page.dpi, **_OPTIONS[kind])

        interruptibly(save, "Drawing the figure", self.progress)


@cache
def _font(size: float, bold: bool) -> FontProperties:
    installed = {f.name for f in fontManager.ttflist if f.weight == (700 if bold else 400)}
    families = ["DejaVu Sans", *(name for name in _FALLBACK_FONTS if name in installed)]
    return FontProperties([*families, "sans-serif"], size=size, weight="bold" if bold else "normal")
