"""What can be seen from a point, by rays against boxes and walls."""

from typing import NamedTuple

import numpy as np

from ..scene.boxes import Array, Boxes
from ..scene.floor import Floor

BEARINGS = np.linspace(0, 2 * np.pi, 120, endpoint=False)
SLOPES = np.linspace(-1.5, 0.8, 30)  # rise for each metre along the floor


class Panorama(NamedTuple):
    """One ray for each bearing and slope."""

    hit: Array  # [bearing, slope]: the first box, or the number of boxes where it meets none
    distance: Array  # [bearing, slope]: along the floor
    unhidden: Array  # [box]: how many rays would meet it if no other box or wall were there


def look_around(eye: Array, boxes: Boxes, walls: Floor | None, ceiling: float) -> Panorama:
    dx, dy = np.cos(BEARINGS), np.sin(BEARINGS)
    level = np.where(SLOPES < 0, -eye[2], ceiling - eye[2]) / SLOPES
    distance = np.minimum(walls.ray(eye[0], eye[1], dx, dy)[0][:, None] if walls else np.inf, level)
    distance = np.broadcast_to(distance, (len(BEARINGS), len(SLOPES))).copy()

    x, y = boxes.to_local(eye[0], eye[1])
    dx, dy = dx[:, None], dy[:, None]
    near_x, far_x = _slab(x, dx * boxes.cos + dy * boxes.sin, boxes.half_width)
    near_y, far_y = _slab(y, dy * boxes.cos - dx * boxes.sin, boxes.half_depth)
    near, far = np.maximum(np.maximum(near_x, near_y), 0), np.minimum(far_x, far_y)
    bearing, box = np.nonzero(near <= far)  # few footprints lie on any one bearing
    near_z, far_z = _slab((eye[2] - boxes.z)[box, None], SLOPES, boxes.half_height[box, None])
    entry = np.maximum(near[bearing, box, None], near_z)
    pair, slope = np.nonzero(entry <= np.minimum(far[bearing, box, None], far_z))
    bearing, box, entry = bearing[pair], box[pair], entry[pair, slope]

    np.minimum.at(distance, (bearing, slope), entry)
    first = entry == distance[bearing, slope]
    hit = np.full(distance.shape, len(boxes.x))
    hit[bearing[first], slope[first]] = box[first]
    return Panorama(hit, distance, np.bincount(box, minlength=len(boxes.x)))


def _slab(start: Array, step: Array, half: Array) -> tuple[Array, Array]:
    """Where rays enter and leave the space between -half and half."""
    step = np.where(np.abs(step) < 1e-9, 1e-9, step)
    middle, reach = -start / step, half / np.abs(step)
    return middle - reach, middle + reach
