"""What a heading hints about a column of coordinates. The values have the last word."""

import re
from dataclasses import dataclass
from enum import IntEnum

from .words import heading_words, search_key


class Says(IntEnum):
    NOTHING = 0
    PERHAPS = 1  # "Breite" is also a width, and "count.x" no place at all
    LETTER = 2  # "X", "North"
    AXIS = 3  # "Lat", "UTM E"
    COORDINATE = 4  # "Latitude", which can mean nothing else


def _axes(x: str, y: str) -> dict[str, str]:
    return {search_key(w): axis for axis, words in (("x", x), ("y", y)) for w in words.split()}


_COORDINATES = _axes(
    "longitude longitudine easting eastings rechtswert längengrad долгота 经度 経度 boylam",
    "latitude latitud latitudine northing northings hochwert breitengrad широта 纬度 緯度 enlem",
)
_SHORT = _axes("lon lng long longitud", "lat")
_LETTERS = _axes("x e east este est ost rechts", "y n north norte nord hoch")
_ALSO_SIZES = _axes(
    "länge laenge lengte długość délka μήκος", "breite breedte szerokość šířka πλάτος"
)
_AXES = _ALSO_SIZES | _LETTERS | _SHORT | _COORDINATES
_SYSTEM = re.compile(
    r"[ck]oord\w*|utm\w*|gps|wgs|etrs|epsg|grid|geo|geogr\w*|dd|deg|degrees?|dec|decimal"
    r"|pos|position|point|site|centroid"
)
_RUN_TOGETHER = re.compile(r"(dd|utm|gps|[xy](?=[ck]oord))(\w+)|(\w+)(dd|utm)")
_PLACE = re.compile(
    r"(?:\w+ )?(?:[ck]oord[ie]na[dt]\w*|coordonn\w+|coords?|lat ?lon?g?|lon?g? ?lat|wkt"
    r"|grid ?ref\w*|ngr|mgrs|utm|gps|geohash|plus ?code)(?: \w+)?|(?:the )?geom(?:etry)?"
)
# A unit, a ratio, an isotope, an oxide or an element.
_MEASURE = re.compile(
    r"[%‰δ]|\d ?[A-Z][a-z]?\b|^[A-Z][a-z]\d{2,3}(?!\d)|^(?:[A-Z][a-z]?\d?)+O\d?\b|^[A-Z][a-z]$"
    r"|(?i:(?<![a-z])(?:mm|cm|g|kg|pp[mb]|bp|length|width|weight|ratio)(?![a-z]))"
)


@dataclass(frozen=True)
class Heading:
    says: Says = Says.NOTHING
    axis: str = ""
    rest: tuple[str, ...] = ()  # its other words, which the two of a pair have in common
    in_degrees: bool = False
    names_place: bool = False  # such as "Grid reference", with no axis
    names_measure: bool = False


def read_heading(name: str) -> Heading:
    words = [part for word in heading_words(name) for part in _taken_apart(word)]
    names_place = bool(_PLACE.fullmatch(" ".join(words)))
    # In "x_utm32n" the n is the hemisphere.
    found = (w for known in (_COORDINATES, _SHORT, ("x", "y"), _AXES) for w in words if w in known)
    if (word := next(found, None)) is None:
        measure = not names_place and bool(_MEASURE.search(name))
        return Heading(names_place=names_place, names_measure=measure)
    rest = tuple(each for each in words if each != word)
    system = any(map(_SYSTEM.fullmatch, rest))
    alone = all(each.isdigit() or each == "m" for each in rest)
    if word in _COORDINATES:
        says = Says.COORDINATE
    elif system or (alone and word in _SHORT):
        says = Says.AXIS
    else:
        says = Says.LETTER if word in _SHORT or (alone and word in _LETTERS) else Says.PERHAPS
    in_degrees = word not in _LETTERS and not word.startswith(("east", "north", "rechts", "hoch"))
    measure = says < Says.AXIS and not alone and bool(_MEASURE.search(name))
    return Heading(says, _AXES[word], rest, in_degrees, names_place, measure)


def _taken_apart(word: str) -> list[str]:
    """Such as "ddlat" and "xcoord". A header that was cut short, as "lati" is, gives its start."""
    for short, whole in ("lat", "latitude"), ("long", "longitude"):
        if word.startswith(short) and whole.startswith(word) and word not in _AXES:
            return [short]
    match = _RUN_TOGETHER.fullmatch(word)
    parts = [part for part in match.groups() if part] if match else []
    return parts if _AXES.keys() & parts else [word]
