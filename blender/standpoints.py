"""Where in a room a photographer could stand."""

import numpy as np

from ..scene import InputError
from ..scene.boxes import Array, Boxes
from ..scene.camera import Rig
from ..scene.floor import Floor

_ELBOW_ROOM = 0.28
_TRIED = 1500


def floor_samples(floor: Floor, count: int) -> Array:
    """Up to `count` points spread over the floor, `[N, 2]`; always the same, and never none."""
    shares = np.arange(1, count + 1)[:, None] * np.array([0.7548776662, 0.5698402910]) % 1  # the R2 sequence
    points = floor.low + shares * (floor.high - floor.low)
    points = points[floor.contains(*points.T)]
    if len(points) < count / 10:  # a thin, slanting room fills little of its bounds
        middles = floor.corners + floor.tangents * floor.lengths[:, None] / 2
        across, _ = floor.ray(*(middles + 2 * floor.normals * 1e-4).T, *floor.normals.T)
        across = np.where(np.isfinite(across), across, 0)
        points = np.concatenate([points, middles + floor.normals * across[:, None] / 2])
    return points


def surroundings(floor: Floor, margin: float) -> Floor:
    """The rectangle that reaches `margin` beyond a floor."""
    (left, front), (right, back) = floor.low - margin, floor.high + margin
    return Floor([(left, front), (right, front), (right, back), (left, back)])


def clearance(points: Array, floor: Floor, boxes: Boxes, eye: float) -> Array:
    """From each point to the nearest wall, or thing that is in the way of whoever has their eye at that height."""
    standing = boxes.pick((boxes.top > min(0.15, eye - 0.03)) & (boxes.bottom < eye + min(0.35, eye)))
    return np.minimum(floor.clearance(*points.T), _distances(points, standing))


def find_standpoints(floor: Floor, boxes: Boxes, eye: float, ceiling: float, count: int, rig: Rig) -> Array:
    """Up to `count` well spread eye positions, `[N, 3]`. Only a room with no free floor gets less than the best."""
    points, reach = floor_samples(floor, _TRIED), (rig.stereo or 0) / 2
    to_wall = floor.clearance(*points.T) - reach
    room = clearance(points, floor, boxes, eye) - reach
    if room.max() < _ELBOW_ROOM / 2:
        # Lean over the furniture, at whichever height is nearest to the eye's and has room.
        levels = [eye] if rig.camera_height else [eye + share * (ceiling - eye) for share in (0, 0.3, 0.6, 0.85)]
        near = [boxes.pick(np.abs(boxes.z - level) < boxes.half_height + 0.15) for level in levels]
        rooms = [np.minimum(to_wall, _distances(points, among) - reach) for among in near]
        best = int(np.argmax([min(option.max(), _ELBOW_ROOM) for option in rooms]))
        eye, room = levels[best], rooms[best]
    if room.max() < 0.02 and (rig.camera_height or rig.stereo):
        raise InputError(f"the room has no free place for {'two cameras' if reach else 'a camera'} {eye:.2f} m high")
    points = spread(points[room >= min(_ELBOW_ROOM, 0.75 * room.max(), room.max())], count)
    return np.column_stack([points, np.full(len(points), eye)])


def _distances(points: Array, boxes: Boxes) -> Array:
    """From each point to the nearest footprint; in chunks, to bound the memory."""
    chunks = np.array_split(points, 1 + len(points) * len(boxes.x) // 500_000)
    return np.concatenate([boxes.distance_to(part[:, :1], part[:, 1:]).min(axis=1, initial=np.inf) for part in chunks])


def spread(points: Array, count: int) -> Array:
    """Each the farthest from those before, which favours corners and edges, as photographers do."""
    apart = np.full(len(points), np.inf)
    chosen = [int(np.linalg.norm(points - points.mean(axis=0), axis=1).argmax())]
    while len(chosen) < min(count, len(points)):
        apart = np.minimum(apart, np.linalg.norm(points - points[chosen[-1]], axis=1))
        chosen.append(int(apart.argmax()))
    return points[chosen]
