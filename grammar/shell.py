"""The empty room: its outline and height, and whatever a given document fixes in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ..scene import fields
from ..scene.document import Scene, SceneObject
from ..scene.errors import InputError
from ..scene.family import only, with_supporters
from ..scene.floor import Floor
from ..scene.vocabulary import OPENINGS
from .model import RoomType

MIN_SIDE, MAX_SIDE = 0.8, 30.0
MIN_HEIGHT, MAX_HEIGHT = 2.1, 10.0
MAX_KEPT = 500
_NOTCH = (0.26, 0.44)  # of each side, in an L-shaped room
_NARROWEST_L = 2.4


@dataclass(frozen=True)
class Shell:
    outline: list[tuple[float, float]]
    height: float
    kept: Sequence[SceneObject] = ()

    def walls(self) -> Floor:
        """The outline without the corners at which it runs straight on, so that furniture can span them."""
        floor = Floor(self.outline)
        turn = np.abs(np.roll(floor.tangents, 1, axis=0) - floor.tangents).max(axis=1)
        bends = turn * np.minimum(floor.lengths, np.roll(floor.lengths, 1)) > 0.001
        return Floor(floor.corners[bends | (turn > 0.002)]) if bends.sum() >= 3 else floor


def draw_shell(room: RoomType, rng: np.random.Generator, growth: float = 1.0) -> Shell:
    """A rectangle or an L of a size that suits the room type, its sides times `growth`."""
    length, width, height = room.size.draw(rng)
    sides = np.minimum(rng.permutation([length, width]) * growth, MAX_SIDE)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], dtype=float)
    if rng.random() < room.l_shaped and sides.min() >= _NARROWEST_L:
        x, y = 1 - rng.uniform(*_NOTCH, size=2)
        corners = np.array([(0, 0), (1, 0), (1, y), (x, y), (x, 1), (0, 1)])
        sides = np.minimum(sides / np.sqrt(1 - (1 - x) * (1 - y)), MAX_SIDE)  # the same area as the rectangle
        for axis in np.flatnonzero(rng.random(2) < 0.5):
            corners[:, axis] = 1 - corners[:, axis]
            corners = corners[::-1]
    return Shell([(x, y) for x, y in np.round(corners * sides, 2).tolist()], round(float(height), 2))


def sized_shell(size: Sequence[float], usual_height: float) -> Shell:
    """The rectangle of `size`: width and depth, and a height if there is a third number."""
    if isinstance(size, str) or len(size) not in (2, 3):
        raise fields.wrong("size", "a width and a depth in metres, with or without a height", size)
    width, depth = (fields.number(side, "each side of the room, in metres,", MIN_SIDE, MAX_SIDE) for side in size[:2])
    return Shell(
        [(0.0, 0.0), (width, 0.0), (width, depth), (0.0, depth)], _height(size[2] if size[2:] else usual_height)
    )


def given_shell(scene: Scene, usual_height: float, keep: Iterable[str] = ()) -> Shell:
    """The document's walls, doors, windows, pinned objects and those to `keep`, with all that those rest on."""
    if scene.outdoor:
        raise InputError("the given room is outdoors, and the grammar furnishes only rooms with walls")
    floor = Floor(scene.floor)
    for side in (floor.high - floor.low).tolist():
        fields.number(side, "each side of the given room, in metres,", MIN_SIDE, MAX_SIDE)
    chosen = [*keep, *(item.id for item in scene.objects if item.pinned or item.category in OPENINGS)]
    kept = only(scene.objects, with_supporters(scene.objects, chosen))
    fields.items(kept, "what the given room keeps", MAX_KEPT)
    hanging = [item.top for item in kept if item.support == "ceiling"]
    height = _height(scene.height or max(hanging or [usual_height, *(item.top + 0.1 for item in kept)]))
    return Shell(list(scene.floor), height, kept)


def _height(value: float) -> float:
    return fields.number(value, "the room's height, in metres,", MIN_HEIGHT, MAX_HEIGHT)
