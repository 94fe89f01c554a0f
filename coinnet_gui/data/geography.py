"""Where the nodes were found: on a site grid, in UTM, or by longitude and latitude."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from ..core.arrays import Floats, Ints
from ..core.errors import InputError
from ..core.places import Candidate, in_degrees
from ..core.words import quoted
from .dataset import Attribute, Axis

MAP_UNITS = {"metres": "m", "kilometres": "km", "feet": "ft", "degrees": "m"}
EARTH_RADIUS = 6_371_009.0
NO_COORDINATES = (
    "This needs site coordinates. Give two columns the roles “x” and “y” when you import the "
    "file, or join a table that has them."
)


@dataclass(frozen=True, eq=False)
class Geography:
    sites: Floats  # (nodes, 2), as the file has them; both NaN where either is unknown
    unit: str

    @property
    def known(self) -> Ints:
        return np.flatnonzero(~np.isnan(self.sites[:, 0]))

    @cached_property
    def projection(self) -> tuple[Floats, Floats]:
        """The origin and the stretch of the flat map. Degrees become metres, true at the middle."""
        if self.unit != "degrees":
            return np.zeros(2), np.ones(2)
        longitude, latitude = np.radians(self.sites[self.known]).T
        middle = np.angle(np.exp(1j * longitude).mean()), (latitude.min() + latitude.max()) / 2
        return np.degrees(middle), np.radians(EARTH_RADIUS) * np.array([np.cos(middle[1]), 1])

    def flat(self, points: Floats) -> Floats:
        """`points` are one shape, which keeps together across the date line."""
        origin, stretch = self.projection
        moved = points - origin
        if self.unit == "degrees" and len(points):
            moved[:, 0] -= 360 * np.round(moved[:, 0].mean() / 360)
        return np.asarray(moved * stretch)

    @property
    def flat_sites(self) -> Floats:
        origin, stretch = self.projection
        moved = self.sites - origin
        if self.unit == "degrees":
            moved[:, 0] = (moved[:, 0] + 180) % 360 - 180
        return np.asarray(moved * stretch)

    def distances(self, nodes: Ints) -> Floats:
        """Between all of some nodes, in the flat map's unit. On the globe, along great circles."""
        points = self.sites[nodes]
        if self.unit != "degrees":
            return np.asarray(scipy.spatial.distance.cdist(points, points))
        east, north = np.radians(points).T
        space = np.transpose(
            [np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)]
        )
        chords = scipy.spatial.distance.cdist(space, space)
        return np.asarray(2 * EARTH_RADIUS * np.arcsin(np.minimum(chords / 2, 1)))

    def fitting_unit(self, length: float) -> tuple[str, float]:
        """The unit in which to state about this length, and its size on the flat map."""
        symbol = MAP_UNITS[self.unit]
        return ("km", 1000.0) if symbol == "m" and length >= 1000 else (symbol, 1.0)


def coordinates_of(nodes: Axis) -> tuple[Attribute, Attribute] | None:
    """The attributes that hold x and y, if some node has both; or else those of a place column."""
    x, y = (
        next((a for a in nodes.attributes if a.coordinate == side and a.numbers is not None), None)
        for side in "xy"
    )
    if x and y and x.numbers is not None and y.numbers is not None:
        return None if np.isnan(x.numbers + y.numbers).all() else (x, y)
    for each in nodes.attributes:
        if each.coordinate and each.numbers is None and not np.isnan(each.points).all():
            on_globe = (np.nanmax(np.abs(each.points), axis=0) <= (180, 90)).all()
            names = ("longitude", "latitude") if on_globe else ("easting", "northing")
            x, y = (
                Attribute(f"{each.name} {name}", each.texts, numbers, side)
                for name, numbers, side in zip(names, each.points.T, "xy", strict=True)
            )
            return x, y
    return None


def geography_of(nodes: Axis, unit: str | None) -> Geography:
    """Unless the user says otherwise, what looks like longitude is in degrees, all else metres."""
    if not (columns := coordinates_of(nodes)):
        raise InputError(NO_COORDINATES)
    sites = np.array([column.numbers for column in columns], float).T.copy()
    sites[np.isnan(sites).any(axis=1)] = np.nan
    on_globe = bool((np.nanmax(np.abs(sites), axis=0) <= (360, 90)).all())
    if unit == "degrees" and not on_globe:
        names = " and ".join(quoted(column.name) for column in columns)
        raise InputError(f"{names} cannot be longitude and latitude: the values are too large.")
    degrees = on_globe and in_degrees(*(Candidate(each.name, each.numbers) for each in columns))
    return Geography(sites, unit or ("degrees" if degrees else "metres"))
