"""The user's own plan or map, to lie beneath the nodes. It is in the sites' coordinates."""

from dataclasses import dataclass, field

import numpy as np

from ..core.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Backdrop:
    name: str
    # The files as they were given, for saving: GeoJSON, or an image and then its world file.
    files: tuple[bytes, ...] = field(repr=False)
    lines: tuple[Floats, ...] = field(default=(), repr=False)  # a line of one point is a dot
    image: Ints | None = field(default=None, repr=False)  # (height, width, RGBA)
    # The image's top left, top right and bottom left corners.
    corners: Floats | None = field(default=None, repr=False)

    @property
    def bounds(self) -> tuple[Floats, Floats]:
        if (corners := self.corners) is not None:
            points = np.vstack([corners, corners[1] + corners[2] - corners[0]])
        else:
            points = np.vstack(self.lines)
        return points.min(axis=0), points.max(axis=0)
