"""Where the walls of a document stand, how thick they are, and where they have holes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ..scene import Scene, SceneObject
from ..scene.boxes import Array, Boxes
from ..scene.floor import Floor
from ..scene.vocabulary import OPENINGS

THICKNESS = 0.16
_REACH = 0.1  # a door or window further than this from every wall stands free, and cuts no hole
_SMALLEST_HOLE = 1e-3


@dataclass(frozen=True)
class Hole:
    """A rectangle in a wall's frame."""

    opening: SceneObject
    left: float
    right: float
    bottom: float
    top: float


@dataclass
class Wall:
    """In its frame the inner face is y = 0 from x = 0 to `length`, and the room lies toward +y."""

    start: tuple[float, float]
    angle: float
    length: float
    height: float
    mitres: tuple[float, float]  # how much each end grows for each metre of depth behind the face
    thickness: float = THICKNESS
    holes: list[Hole] = field(default_factory=list)

    def ends(self, y: float) -> tuple[float, float]:
        """The least and greatest x, at this distance before the face."""
        middle = self.length / 2
        return min(y * self.mitres[0], middle), max(self.length - y * self.mitres[1], middle)

    def to_world(self, x: Array | float, y: Array | float) -> Array:
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return np.array([self.start[0] + x * cos - y * sin, self.start[1] + x * sin + y * cos])


def plan_walls(scene: Scene) -> list[Wall]:
    if scene.outdoor:
        return []
    floor = _straightened(scene)
    angles = np.arctan2(floor.tangents[:, 1], floor.tangents[:, 0])
    mitres = np.clip(np.tan((angles - np.roll(angles, 1)) / 2), -50, 3).tolist()
    height = scene.wall_height
    walls = [
        Wall((x, y), float(angle), float(length), height, (before, after))
        for (x, y), angle, length, before, after in zip(
            floor.corners.tolist(), angles, floor.lengths, mitres, mitres[1:] + mitres[:1], strict=True
        )
    ]
    if not floor.is_convex:
        _thin_out(walls, floor)
    _cut_holes(walls, floor, [item for item in scene.objects if item.category in OPENINGS])
    return walls


def walls_behind(scene: Scene, objects: Sequence[SceneObject]) -> list[int]:
    """For each object, the index of the wall nearest to its back."""
    floor, boxes = _straightened(scene), Boxes.of(objects)
    return floor.wall_behind(boxes, sink=2 * boxes.half_depth)[0].tolist()


def _straightened(scene: Scene) -> Floor:
    """A straight run is one wall, even where it is drawn as several edges: an opening may span their joint."""
    floor = Floor(scene.floor)
    turns = np.linalg.norm(floor.tangents - np.roll(floor.tangents, 1, axis=0), axis=1)
    return Floor(floor.corners[turns > 1e-7])


def _thin_out(walls: list[Wall], floor: Floor) -> None:
    """Where the outline doubles back on itself, a wall of full thickness would reach into the room behind it."""
    along, out = floor.wall_coordinates(floor.corners[:, 0], floor.corners[:, 1])  # [corner, wall]
    behind = (out < -1e-6) & (along > 1e-6) & (along < floor.lengths - 1e-6)
    for wall, gap in zip(walls, np.where(behind, -out, np.inf).min(axis=0), strict=True):
        wall.thickness = min(wall.thickness, float(gap) / 2)
        while wall.thickness > 1e-4:
            depths = [-wall.thickness * share for share in (0.5, 1.0, 1.5)]
            x = np.concatenate([np.linspace(*wall.ends(y), 9) for y in depths])
            if not floor.contains(*wall.to_world(x, np.repeat(depths, 9))).any():
                break
            wall.thickness /= 2


def _cut_holes(walls: list[Wall], floor: Floor, openings: list[SceneObject]) -> None:
    boxes = Boxes.of(openings)
    nearest, gaps = floor.wall_behind(boxes, sink=2 * boxes.half_depth + THICKNESS)
    along, _ = floor.wall_coordinates(boxes.x, boxes.y)
    for opening, index, gap, places in zip(openings, nearest, gaps, along, strict=True):
        wall, middle, half = walls[index], float(places[index]), opening.size[0] / 2
        left, right = max(middle - half, 0.0), min(middle + half, wall.length)
        bottom, top = max(opening.bottom, 0.0), min(opening.top, wall.height)
        if gap <= _REACH and min(right - left, top - bottom) > _SMALLEST_HOLE:
            wall.holes.append(Hole(opening, left, right, bottom, top))
