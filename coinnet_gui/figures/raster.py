"""Antialiased links and nodes, drawn straight into pixels. Nothing here holds the GIL for long.

Links add ink to a density image, so their order does not matter and a crowd of them tends to the
link colour instead of black. Images are (height, width, 4) bytes in the order R, G, B, A.
"""

import math

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.jit import REORDERED, helper, kernel
from ..core.links import Links
from ..core.work import Progress, in_parallel
from .symbols import SYMBOLS

LINKS_PER_CALL = 30_000
LINKS_FOR_TWO_LAYERS = 5_000
# For each symbol: its sides' outward normals with y downwards, its inner radius and its reach.
_SIDES = np.zeros((len(SYMBOLS), 6, 2), np.float32)
_SIZES = np.array(
    [(s.sides, s.reach * math.cos(math.pi / s.sides) if s.sides else 1, s.reach) for s in SYMBOLS]
)
for _row, _symbol in zip(_SIDES, SYMBOLS, strict=True):
    _row[: _symbol.sides] = (_symbol.corners(0.5) * (1, -1) / _symbol.reach)[: _symbol.sides]


def link_density(
    links: Links, widths: Floats, ink: Floats, xy: Floats, size: tuple[int, int], progress: Progress
) -> Floats:
    """How much ink falls on each pixel of a (width, height) image. `xy` and `widths` are pixels."""
    widths, xy = np.ascontiguousarray(widths, np.float32), np.ascontiguousarray(xy, np.float64)
    ink = np.ascontiguousarray(ink, np.float32)

    def layer(own: range) -> Floats:
        density = np.zeros(size[::-1], np.float32)
        for start in own[::LINKS_PER_CALL]:
            progress("Drawing links", None)
            part = slice(start, min(start + LINKS_PER_CALL, own.stop))
            source, target = (np.ascontiguousarray(e[part]) for e in (links.source, links.target))
            _add_links(
                xy, source, target, widths[part], ink[part], density.reshape(-1), *map(int, size)
            )
        return density

    if len(links) < LINKS_FOR_TWO_LAYERS:
        return layer(range(len(links)))
    # Always two, so that the picture is the same on any number of cores.
    halves = range(len(links) // 2), range(len(links) // 2, len(links))
    first, second = in_parallel(layer, halves, "Drawing links", progress)
    first += second
    return first


def blank_image(size: tuple[int, int], colour: Ints) -> Ints:
    pixel = np.append(colour, np.uint8(255)).view(np.uint32)[0]
    return np.full(size[::-1], pixel).view(np.uint8).reshape(size[1], size[0], 4)


def paint_density(image: Ints, density: Floats, colour: Ints, strength: float = 1.0) -> None:
    pixels = image.reshape(-1).view(np.uint32)
    _paint_density(pixels, density.reshape(-1), colour.astype(np.float32), float(strength))


def paint_nodes(
    image: Ints,
    owner: Ints,
    order: Ints,
    xy: Floats,
    radii: Floats,
    symbols: Ints,
    fills: Ints,
    rim: Ints,
    rim_width: float,
) -> None:
    """Paint the nodes in `order`, each with a rim, and note in `owner` whose each pixel is."""
    looks = radii.astype(np.float64), symbols, fills.astype(np.float32), rim.astype(np.float32)
    _paint_nodes(image, owner, order.astype(np.intp), xy, *looks, float(rim_width), _SIDES, _SIZES)


@helper(REORDERED)
def _add_line(
    density: Floats,
    line: tuple[float, float, float, float],
    extent: tuple[int, int],
    strides: tuple[int, int],
    width: float,
    ink: float,
) -> None:
    """A line from (u0, v0) to (u1, v1) that runs more along u than along v."""
    u0, v0, u1, v1 = line
    if u1 < u0:
        u0, v0, u1, v1 = u1, v1, u0, v0
    slope = (v1 - v0) / (u1 - u0)
    across = width * math.sqrt(1 + slope * slope)
    half = max(across, 1.0) / 2
    low, high = max(u0, 0.0), min(u1, float(extent[0]))
    # Keep the whole stroke inside the image, so that the loops below need no checks.
    v_low, v_high = half + 0.01, extent[1] - half - 1.01
    if abs(slope) > 1e-9:
        one, other = u0 + (v_low - v0) / slope, u0 + (v_high - v0) / slope
        low, high = max(low, min(one, other)), min(high, max(one, other))
    elif not v_low < v0 < v_high:
        return
    if high <= low or v_high <= v_low:
        return
    first = int(low + 0.5)
    edge = v0 + (first + 0.5 - u0) * slope - half
    for u in range(first, int(high + 0.5)):
        v = int(edge)
        pixel = np.uint64(u * strides[0] + v * strides[1])
        if across <= 1:
            density[pixel] += ink * across * (v + 1 - edge)
            density[pixel + np.uint64(strides[1])] += ink * across * (edge - v)
        else:
            while v < edge + across:
                density[pixel] += ink * (min(v + 1.0, edge + across) - max(float(v), edge))
                pixel += np.uint64(strides[1])
                v += 1
        edge += slope


@kernel(REORDERED)
def _add_links(
    xy: Floats,
    source: Ints,
    target: Ints,
    widths: Floats,
    inks: Floats,
    density: Floats,
    width: int,
    height: int,
) -> None:
    for link in range(len(source)):
        x0, y0 = xy[source[link], 0], xy[source[link], 1]
        x1, y1 = xy[target[link], 0], xy[target[link], 1]
        ink = inks[link]
        if abs(x1 - x0) > abs(y1 - y0):
            _add_line(density, (x0, y0, x1, y1), (width, height), (1, width), widths[link], ink)
        elif y1 != y0:
            _add_line(density, (y0, x0, y1, x1), (height, width), (width, 1), widths[link], ink)


@kernel(REORDERED)
def _paint_density(pixels: Ints, density: Floats, colour: Floats, strength: float) -> None:
    one, half, weight = np.float32(1), np.float32(0.5), np.float32(strength)
    red, green, blue = colour[0], colour[1], colour[2]
    for place in range(len(pixels)):
        ink = density[place]
        cover = weight * (one - one / (one + ink + half * ink * ink))  # about 1 − exp(−ink)
        pixel = pixels[place]
        r, g = np.float32(np.int32(pixel & 255)), np.float32(np.int32(pixel >> 8 & 255))
        b = np.float32(np.int32(pixel >> 16 & 255))
        pixels[place] = (
            np.int32(r + (red - r) * cover + half)
            | np.int32(g + (green - g) * cover + half) << 8
            | np.int32(b + (blue - b) * cover + half) << 16
            | 255 << 24
        )


@kernel(REORDERED)
def _paint_nodes(
    image: Ints,
    owner: Ints,
    order: Ints,
    xy: Floats,
    radii: Floats,
    symbols: Ints,
    fills: Floats,
    rim: Floats,
    rim_width: float,
    sides: Floats,
    sizes: Floats,
) -> None:
    height, width = owner.shape
    for node in order:
        x, y, symbol = xy[node, 0], xy[node, 1], symbols[node]
        count, inner = int(sizes[symbol, 0]), sizes[symbol, 1] * radii[node]
        reach = sizes[symbol, 2] * radii[node] + 2 * rim_width + 1
        if not (-reach < x < width + reach and -reach < y < height + reach):
            continue
        for row in range(max(int(y - reach), 0), min(int(y + reach) + 1, height)):
            for column in range(max(int(x - reach), 0), min(int(x + reach) + 1, width)):
                dx, dy = column + 0.5 - x, row + 0.5 - y
                out = -np.inf if count else math.sqrt(dx * dx + dy * dy)
                for side in range(count):
                    out = max(out, dx * sides[symbol, side, 0] + dy * sides[symbol, side, 1])
                cover = min(inner + rim_width + 0.5 - out, 1.0)
                if cover > 0:
                    filled = min(max(inner + 0.5 - out, 0.0), 1.0)
                    for part in range(3):
                        under = float(image[row, column, part])
                        under += (rim[part] - under) * cover
                        image[row, column, part] = (
                            under + (fills[node, part] - under) * filled + 0.5
                        )
                    owner[row, column] = node
