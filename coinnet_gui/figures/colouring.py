"""Each node's colour and symbol, and the keys that explain them."""

from dataclasses import dataclass, replace

import numpy as np

from ..core.arrays import Flags, Ints
from ..core.palettes import BRIGHT, Palette, rgb
from ..core.words import brief, counted, shortened
from ..project.node_values import NodeValues
from .symbols import SYMBOLS

MOST_KEYS = 16


@dataclass(frozen=True)
class Key:
    text: str
    colour: str  # "" for a title among the keys
    symbol: int = 0


@dataclass(frozen=True, eq=False)
class Colouring:
    title: str
    keys: tuple[Key, ...]
    key_of_node: Ints  # −1 for a node coloured from the ramp, or with no key
    colour: Ints  # (nodes, 3)
    symbol: Ints
    ramp: tuple[float, float] | None = None
    palette: Palette = BRIGHT
    # The title and keys of the symbols, if they show something other than the colours do.
    symbol_keys: tuple[str, tuple[Key, ...]] | None = None

    @property
    def titled_keys(self) -> tuple[Key, ...]:
        """For a legend without titles of its own. A ramp is shown by three of its shades."""
        keys = self.keys
        if self.ramp:
            shares = np.linspace(0, 1, 3)
            steps = zip(np.linspace(*self.ramp, 3), self.palette.shades(shares), strict=True)
            keys = (*(Key(brief(value), f"#{bytes(shade).hex()}") for value, shade in steps), *keys)
        groups = filter(None, [(self.title, keys), self.symbol_keys])
        return tuple(key for title, own in groups if own for key in (Key(title, ""), *own))


def plain(node_count: int, title: str, palette: Palette = BRIGHT) -> Colouring:
    colour, symbol = np.tile(rgb(palette.neutral), (node_count, 1)), np.zeros(node_count, np.uint8)
    return Colouring(title, (), np.full(node_count, -1), colour, symbol, palette=palette)


def coloured(values: NodeValues, palette: Palette = BRIGHT) -> Colouring:
    """Groups get a colour and a symbol each, and other numbers a ramp."""
    if values.group is not None:
        return _by_group(values, values.group, palette, MOST_KEYS)
    assert values.numbers is not None
    if values.is_trust and not palette.rimmed:
        palette = replace(palette, ramp=palette.ramp[:0:-1])  # the darkest is lost on dark paper
    known, (low, high) = ~np.isnan(values.numbers), values.ends
    ramp = plain(len(known), values.title, palette)
    ramp.colour[known] = palette.shades((values.numbers[known] - low) / (high - low or 1))
    if known.all():
        return replace(ramp, ramp=(low, high))
    key = Key(f"{values.unknown} ({np.sum(~known):,})", palette.neutral)
    return replace(ramp, keys=(key,), key_of_node=np.where(known, -1, 0), ramp=(low, high))


def with_symbols(colouring: Colouring, values: NodeValues | None) -> Colouring:
    """Symbols that show other values than the colours do or, given None, only circles."""
    if colouring.palette.rimmed and not colouring.ramp:
        colouring = _in_distinct_shades(colouring)
    round_keys = tuple(replace(key, symbol=0) for key in colouring.keys)
    colouring = replace(colouring, keys=round_keys, symbol=np.zeros_like(colouring.symbol))
    if values is None:
        return colouring
    values = values if values.group is not None else _in_quarters(values)
    assert values.group is not None
    # Each key needs a symbol of its own, those for the others and the unknown too.
    most = len(SYMBOLS) - bool((values.group < 0).any())
    groups, neutral = _by_group(values, values.group, BRIGHT, most), colouring.palette.neutral
    keys = tuple(Key(key.text, neutral, place) for place, key in enumerate(groups.keys))
    symbol = groups.key_of_node.astype(np.uint8)
    return replace(colouring, symbol=symbol, symbol_keys=(values.title, keys))


def with_pale_tail(colouring: Colouring, own_count: int) -> Colouring:
    """Mark the nodes that were linked back: their group's colour, much paler."""
    colour = colouring.colour.copy()
    colour[own_count:] = 255 - (255 - colour[own_count:]) * 0.35
    key = Key(f"pale: linked back ({len(colour) - own_count:,})", "#dfdfdf")
    return replace(colouring, colour=colour, keys=(*colouring.keys, key))


def with_ghosts(colouring: Colouring, ghosts: Flags) -> Colouring:
    colour = np.where(ghosts[:, None], rgb(colouring.palette.neutral), colouring.colour)
    return replace(colouring, colour=colour, symbol=colouring.symbol * ~ghosts)


def _in_distinct_shades(colouring: Colouring) -> Colouring:
    """The greys repeat, which will not do once the symbols no longer tell them apart."""
    palette, keys = colouring.palette, list(colouring.keys)
    own = [place for place, key in enumerate(keys) if key.colour in palette.groups]
    for place, shade in zip(own, palette.shades(np.linspace(1, 0.05, len(own))), strict=True):
        keys[place] = replace(keys[place], colour=f"#{bytes(shade).hex()}")
    colours = np.array([rgb(key.colour) for key in keys])
    return replace(colouring, keys=tuple(keys), colour=colours[colouring.key_of_node])


def _in_quarters(values: NodeValues) -> NodeValues:
    assert values.numbers is not None
    known, group = ~np.isnan(values.numbers), np.full(len(values.numbers), -1)
    numbers, names = values.numbers[known], []
    if len(numbers):
        cuts = np.quantile(numbers, [0.25, 0.5, 0.75])
        group[known] = own = np.unique(np.searchsorted(cuts, numbers), return_inverse=True)[1]
        for part in (numbers[own == quarter] for quarter in range(own.max() + 1)):
            names.append(" to ".join(dict.fromkeys([brief(part.min()), brief(part.max())])))
    return replace(values, group=group, names=tuple(names))


def _by_group(values: NodeValues, group: Ints, palette: Palette, most: int) -> Colouring:
    """Of more than `most` groups, the smallest share one key."""
    names = values.names
    sizes = np.bincount(group + 1, minlength=len(names) + 1)
    shown = np.sort(np.argsort(-sizes[1:], kind="stable")[: most - (len(names) > most)])
    keys = [
        Key(
            f"{shortened(names[each], 30)} ({sizes[each + 1]:,})",
            palette.groups[place % len(palette.groups)],
            place % len(SYMBOLS),
        )
        for place, each in enumerate(shown)
        if sizes[each + 1]
    ]
    shown = shown[sizes[shown + 1] > 0]
    key_of_group = np.full(len(sizes), len(keys))
    key_of_group[shown + 1] = np.arange(len(keys))
    if others := np.count_nonzero(sizes[1:]) - len(shown):
        members = sizes[1:].sum() - sizes[shown + 1].sum()
        keys.append(Key(f"{counted(int(others), 'other')} ({members:,})", palette.others))
    if sizes[0]:
        key_of_group[0] = len(keys)
        keys.append(Key(f"{values.unknown} ({sizes[0]:,})", palette.neutral))
    own = key_of_group[group + 1]
    colours = np.array([rgb(key.colour) for key in keys])
    symbols = np.array([key.symbol for key in keys], np.uint8)
    return Colouring(values.title, tuple(keys), own, colours[own], symbols[own], palette=palette)
