"""A plan or map to lie under the nodes: GeoJSON, or an image with its world file."""

import io
import json
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from ...core.arrays import Floats
from ...core.errors import InputError, naming
from ...core.words import typed_number
from ...data.backdrop import Backdrop
from .source import Source

IMAGE_FORMATS = "PNG", "JPEG", "TIFF"
# Finer than any figure needs, and quick to draw.
LONGEST_SIDE = 4096
MOST_PIXELS, MOST_POINTS = 170_000_000, 500_000


def read_backdrop(path: Path) -> Backdrop:
    with naming(path.name):
        files = [Source.file(path).loaded().content or b""]
        if path.suffix.lower() not in (".geojson", ".json"):
            files.append(Source.file(_world_file(path)).loaded().content or b"")
    return backdrop_from(path.name, tuple(files))


def backdrop_from(name: str, files: tuple[bytes, ...]) -> Backdrop:
    with naming(name):
        if len(files) == 2:
            return _image(name, files)
        try:
            lines = tuple(_lines(json.loads(files[0])))
        except json.JSONDecodeError as error:
            raise InputError(
                f"This is not valid GeoJSON: see line {error.lineno} ({error.msg})."
            ) from error
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
            raise InputError("This is not valid GeoJSON.") from error
        if not lines:
            raise InputError("It holds no points, lines or polygons.")
        if (points := sum(map(len, lines))) > MOST_POINTS:
            raise InputError(
                f"It has {points:,} points, and the limit is {MOST_POINTS:,}. Simplify it."
            )
        return Backdrop(name, files, lines)


def _world_file(image: Path) -> Path:
    ending = image.suffix.lower()
    endings = f"{ending[:2]}{ending[-1:]}w", f"{ending}w", ".wld"
    for each in endings:
        for path in image.with_suffix(each or ".wld"), image.with_suffix(each.upper()):
            if path.is_file():
                return path
    raise InputError(
        f"An image needs a world file beside it, here {image.stem}{endings[0]}, to say where it "
        "lies. QGIS writes one when it exports a map as an image."
    )


def _image(name: str, files: tuple[bytes, ...]) -> Backdrop:
    numbers = [typed_number(word) for word in files[1].decode("utf-8-sig", "replace").split()]
    terms = np.array([np.nan if number is None else number for number in numbers], float)
    if (
        len(terms) != 6
        or not np.isfinite(terms).all()
        or not np.linalg.det(terms[:4].reshape(2, 2))
    ):
        raise InputError("Its world file must hold six numbers that give the image a size.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(files[0]), formats=IMAGE_FORMATS)
            width, height = image.size
            if width * height > MOST_PIXELS:
                raise Image.DecompressionBombError
            if image.mode.startswith(("I", "F")):  # more than 8 bits, as in a height model
                values = np.nan_to_num(np.asarray(image, np.float32))
                shades = 255 * (values - values.min()) / (np.ptp(values) or 1)
                pixels = Image.fromarray(shades.astype(np.uint8)).convert("RGBA")
            else:
                pixels = image.convert("RGBA")
            pixels.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    except Image.DecompressionBombError as error:
        raise InputError(f"The image is too large: the limit is {MOST_PIXELS:,} pixels.") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise InputError("This is not a PNG, JPEG or TIFF image that can be read.") from error
    # A world file gives the steps across and down, and the centre of the first pixel.
    across, down, first = terms.reshape(3, 2)
    corner = first - (across + down) / 2
    corners = np.array([corner, corner + width * across, corner + height * down])
    return Backdrop(name, files, image=np.asarray(pixels), corners=corners)


def _lines(thing: Any) -> Iterator[Floats]:
    """Every point, line and ring of a GeoJSON object."""
    for part in thing.get("features") or thing.get("geometries") or [thing.get("geometry")]:
        if part:
            yield from _lines(part)
    if places := thing.get("coordinates"):
        kind = thing["type"]
        parts = places if kind.startswith("Multi") else [places]
        if kind.endswith("Polygon"):
            parts = [ring for polygon in parts for ring in polygon]
        for part in filter(None, parts):
            line = np.array([p[:2] for p in ([part] if kind.endswith("Point") else part)], float)
            if line.shape[1:] != (2,) or not np.isfinite(line).all():
                raise ValueError
            yield line
