"""Each node's colour and symbol, and the key that explains them."""

from dataclasses import dataclass, replace

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.communities import Communities
from ..core.words import counted, natural_order, shortened
from ..project.dataset import Attribute
from .symbols import GROUP_COLOURS, NEUTRAL, OTHERS, SYMBOLS, ramp_colours, rgb

MOST_KEYS = 16


@dataclass(frozen=True)
class Key:
    text: str
    colour: str
    symbol: int = 0


@dataclass(frozen=True, eq=False)
class Colouring:
    title: str
    keys: tuple[Key, ...]
    key_of_node: Ints  # −1 for a node coloured from the ramp, or with no key
    colour: Ints  # (nodes, 3)
    symbol: Ints
    ramp: tuple[float, float] | None = None

    @property
    def titled_keys(self) -> tuple[Key, ...]:
        """For a legend without a title of its own."""
        if not self.keys or self.ramp:
            return ()
        return replace(self.keys[0], text=f"{self.title}: {self.keys[0].text}"), *self.keys[1:]


def plain(node_count: int, title: str) -> Colouring:
    colour = np.tile(rgb(NEUTRAL), (node_count, 1))
    return Colouring(title, (), np.full(node_count, -1), colour, np.zeros(node_count, np.uint8))


def by_community(communities: Communities) -> Colouring:
    group = np.where(communities.group < communities.count, communities.group, -1)
    names = [str(number + 1) for number in range(communities.count)]
    return _by_group("Community", group, names, "no links")


def by_attribute(attribute: Attribute, original: Attribute | None = None) -> Colouring:
    """Categories, unless the values are numbers that are many or not whole.

    Colours follow the `original`, from before anything was left out, so that they stay put.
    """
    original = original or attribute
    if attribute.numbers is not None and (numbers := original.numbers) is not None:
        values = np.unique(numbers[~np.isnan(numbers)])
        if len(values) > 12 or (len(values) > 1 and (values % 1).any()):
            return by_ramp(attribute.name, attribute.numbers, values)
    texts = attribute.texts.tolist()
    names = sorted({*texts, *original.texts.tolist()} - {""}, key=natural_order)
    number = {name: place for place, name in enumerate(names)}
    group = np.array([number.get(text, -1) for text in texts])
    return _by_group(attribute.name, group, names, "not recorded")


def by_ramp(title: str, numbers: Floats, spanning: Floats | None = None) -> Colouring:
    known = ~np.isnan(numbers)
    spanning = numbers[known] if spanning is None else spanning
    low, high = float(spanning.min()), float(spanning.max())
    colour = np.tile(rgb(NEUTRAL), (len(numbers), 1))
    colour[known] = ramp_colours((numbers[known] - low) / (high - low or 1))
    keys = () if known.all() else (Key(f"not recorded ({np.sum(~known):,})", NEUTRAL),)
    symbol = np.zeros(len(numbers), np.uint8)
    return Colouring(title, keys, np.where(known, -1, 0), colour, symbol, (low, high))


def with_pale_tail(colouring: Colouring, own_count: int) -> Colouring:
    """Mark the nodes that were linked back: their group's colour, much paler."""
    colour = colouring.colour.copy()
    colour[own_count:] = 255 - (255 - colour[own_count:]) * 0.35
    key = Key(f"pale: linked back ({len(colour) - own_count:,})", "#dcdfe3")
    return replace(colouring, colour=colour, keys=(*colouring.keys, key))


def _by_group(title: str, group: Ints, names: list[str], groupless: str) -> Colouring:
    """`group` is −1 for nodes in none. Of too many groups, the smallest share one key."""
    sizes = np.bincount(group + 1, minlength=len(names) + 1)
    most = MOST_KEYS if len(names) <= MOST_KEYS else MOST_KEYS - 1
    shown = np.sort(np.argsort(-sizes[1:], kind="stable")[:most])
    keys = [
        Key(
            f"{shortened(names[each], 30)} ({sizes[each + 1]:,})",
            GROUP_COLOURS[place % len(GROUP_COLOURS)],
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
        keys.append(Key(f"{counted(int(others), 'other')} ({members:,})", OTHERS))
    if sizes[0]:
        key_of_group[0] = len(keys)
        keys.append(Key(f"{groupless} ({sizes[0]:,})", NEUTRAL))
    key_of_node = key_of_group[group + 1]
    colours = np.array([rgb(key.colour) for key in keys])
    symbols = np.array([key.symbol for key in keys], np.uint8)
    return Colouring(title, tuple(keys), key_of_node, colours[key_of_node], symbols[key_of_node])
