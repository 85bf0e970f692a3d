"""Furniture that stands in rows and columns, as the desks of a classroom do."""

from dataclasses import dataclass

import numpy as np

from ...scene.boxes import Array
from ..cliques import wrapped
from .parsing import Example

_LEAST = 4
_SAME_HEADING = 0.3  # radians
_IN_LINE = 0.25  # metres


@dataclass(frozen=True)
class Formation:
    members: list[int]
    columns: int
    pitch: tuple[float, float]  # between columns and between rows


def find_formation(room: Example, indices: list[int]) -> Formation | None:
    """The most of these objects that face one way, if they make two rows and two columns or more."""
    if len(indices) < _LEAST:
        return None
    yaws, widths = room.yaws[indices], room.sizes[indices, 0]
    alike = (np.abs(wrapped(yaws[:, None] - yaws)) < _SAME_HEADING) & (np.abs(widths[:, None] - widths) < 0.15 * widths)
    members = np.array(indices)[alike[alike.sum(axis=1).argmax()]]
    x, y = room.boxes.pick(members[0]).to_local(room.boxes.x[members], room.boxes.y[members])
    columns, rows = _lines(x), _lines(y)
    if len(members) < _LEAST or min(len(columns), len(rows)) < 2 or len(members) < 0.7 * len(columns) * len(rows):
        return None
    pitch = float(np.median(np.diff(columns))), float(np.median(np.diff(rows)))
    return Formation(members.tolist(), len(columns), pitch)


def _lines(places: Array) -> Array:
    places = np.sort(places)
    return np.array([line.mean() for line in np.split(places, np.flatnonzero(np.diff(places) > _IN_LINE) + 1)])
