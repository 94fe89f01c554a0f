"""The legend as a list of marks on a strip, laid out once for screen and paper."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ..core.palettes import NEUTRAL
from ..core.words import brief, shortened, wrapped
from .colouring import Key
from .scene import Scene


@dataclass(frozen=True)
class Item:
    """A swatch, if any, and then its text. y, its middle, runs down from the strip's top."""

    swatch: Literal["title", "symbol", "line", "ramp", "text"]
    text: str
    swatch_width: float = 0
    size: float = 0  # a symbol's radius, or a line's width
    colour: str = NEUTRAL
    symbol: int = 0
    opacity: float = 1.0
    key: int | None = None  # its place among the colouring's keys
    x: float = 0
    y: float = 0
    text_x: float = 0
    width: float = 0


TextWidth = Callable[[str, bool], float]  # it is told whether the text is bold


def lay_out_legend(
    scene: Scene, radius: float, width: float, em: float, text_width: TextWidth
) -> tuple[list[Item], float]:
    """The items, wrapped to `width`, and the strip's height.

    `radius` is that of a node as drawn, and `em` the font size.
    """
    return _flowed(_groups(scene, radius, em), width, em, text_width)


def lay_out_keys(
    keys: Sequence[Key], width: float, em: float, text_width: TextWidth
) -> tuple[list[Item], float]:
    """The same for a chart's keys."""
    return _flowed([[_symbol(key, em) for key in keys]], width, em, text_width)


def _symbol(key: Key, em: float, place: int | None = None) -> Item:
    if not key.colour:
        return Item("title", shortened(key.text))
    return Item("symbol", key.text, em, 0.4 * em, key.colour, key.symbol, key=place)


def _flowed(
    groups: Iterable[list[Item]], width: float, em: float, text_width: TextWidth
) -> tuple[list[Item], float]:
    line, placed, x, y = 1.6 * em, [], 0.0, 0.0
    for group in groups:
        sized = []
        for item in (piece for whole in group for piece in _fitting(whole, width, text_width)):
            inset = item.swatch_width + (0.35 * em if item.swatch_width else 0)
            text = text_width(item.text, item.swatch == "title")
            sized.append(replace(item, text_x=inset, width=inset + text))
        if x and x + sum(item.width + em for item in sized) > width:
            x, y = 0.0, y + line
        for place, item in enumerate(sized):
            # A scale's few samples stay on one line.
            kept = sized[place:][:3] if item.swatch in ("line", "text") else [item]
            if x and x + sum(each.width + 0.8 * em for each in kept) - 0.8 * em > width:
                x, y = 0.0, y + line
            placed.append(replace(item, x=x, y=y + line / 2, text_x=x + item.text_x))
            x += item.width + (0.4 if item.swatch == "text" else 0.8) * em
        x += 1.5 * em
    return placed, y + line


def _fitting(item: Item, width: float, text_width: TextWidth) -> list[Item]:
    """Words that are too long for a line go on in the next."""
    if item.swatch not in ("title", "text"):
        return [item]
    lines = wrapped(item.text, lambda text: text_width(text, item.swatch == "title") <= width)
    return [replace(item, text=line) for line in lines]


def _groups(scene: Scene, radius: float, em: float) -> Iterator[list[Item]]:
    colouring = scene.colouring

    colours = [Item("title", shortened(colouring.title))]
    if colouring.ramp:
        low, high = map(brief, colouring.ramp)
        colours += Item("text", low), Item("ramp", high, 8 * em, 0.8 * em)
    yield colours + [_symbol(key, em, place) for place, key in enumerate(colouring.keys)]
    if colouring.symbol_keys:
        title, keys = colouring.symbol_keys
        yield [Item("title", shortened(title)), *(_symbol(key, em) for key in keys)]
    if scale := scene.size_scale:
        sizes, fill = [(s.text, s.size * radius) for s in scale.samples], colouring.palette.neutral
        yield [
            Item("title", shortened(scale.title)),
            *(Item("symbol", t, 2 * r, r, fill) for t, r in sizes),
        ]
    for scale in scene.strokes.scales:
        lines = (
            Item("line", s.text, 2 * em, s.size * radius, opacity=s.opacity) for s in scale.samples
        )
        yield [Item("title", scale.title), *lines]
    yield from ([Item("text", note)] for note in scene.notes)
