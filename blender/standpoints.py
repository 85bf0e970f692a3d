"""Where in a room a photographer could stand."""

import numpy as np

from ..scene.boxes import Array, Boxes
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


def find_standpoints(floor: Floor, boxes: Boxes, eye: float, ceiling: float, count: int) -> Array:
    """Up to `count` well spread eye positions, `[N, 3]`. Only a room with no free floor gets less than the best."""
    points = floor_samples(floor, _TRIED)
    to_wall = floor.clearance(*points.T)
    standing = boxes.pick((boxes.top > 0.15) & (boxes.bottom < eye + 0.35))
    room = np.minimum(to_wall, _distances(points, standing))
    if room.max() < _ELBOW_ROOM / 2:
        # Lean over the furniture, at whichever height is nearest to the eye's and has room.
        levels = [eye, *(eye + share * (ceiling - eye) for share in (0.3, 0.6, 0.85))]
        rooms = [
            np.minimum(to_wall, _distances(points, boxes.pick(np.abs(boxes.z - level) < boxes.half_height + 0.15)))
            for level in levels
        ]
        best = int(np.argmax([min(option.max(), _ELBOW_ROOM) for option in rooms]))
        eye, room = levels[best], rooms[best]
    points = _spread(points[room >= min(_ELBOW_ROOM, 0.75 * room.max(), room.max())], count)
    return np.column_stack([points, np.full(len(points), eye)])


def _distances(points: Array, boxes: Boxes) -> Array:
    """From each point to the nearest footprint; in chunks, to bound the memory."""
    chunks = np.array_split(points, 1 + len(points) * len(boxes.x) // 500_000)
    return np.concatenate([boxes.distance_to(part[:, :1], part[:, 1:]).min(axis=1, initial=np.inf) for part in chunks])


def _spread(points: Array, count: int) -> Array:
    """Each the farthest from those before, which favours corners and edges, as photographers do."""
    apart = np.full(len(points), np.inf)
    chosen = [int(np.linalg.norm(points - points.mean(axis=0), axis=1).argmax())]
    while len(chosen) < min(count, len(points)):
        apart = np.minimum(apart, np.linalg.norm(points - points[chosen[-1]], axis=1))
        chosen.append(int(apart.argmax()))
    return points[chosen]
