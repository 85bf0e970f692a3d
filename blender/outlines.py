"""What each object would cover if nothing hid it and the frame did not end, by projecting its triangles."""

from collections import defaultdict
from collections.abc import Iterator

import bpy
import numpy as np

from ..scene.boxes import Array
from ..scene.camera import Camera
from .extents import solid_instances
from .labels import INSTANCE

_COARSE = 96  # samples a side, to measure the share of an outline that is outside the frame
_SPANS_AT_ONCE = 500_000
_NEAR = 1e-3


class Outlines:
    def __init__(self, stage: bpy.types.Scene) -> None:
        self._parts: dict[int, list[tuple[Array, Array, Array]]] = defaultdict(list)
        shared: dict[int, tuple[Array, Array]] = {}
        for shown, owner, matrix in solid_instances(stage, stage.view_layers[0]):
            # Curves and text come a second time, as meshes that they instance.
            if isinstance(mesh := shown.data, bpy.types.Mesh) and owner.get(INSTANCE):
                if mesh.as_pointer() not in shared:
                    shared[mesh.as_pointer()] = _arrays(mesh)
                self._parts[owner[INSTANCE]].append((*shared[mesh.as_pointer()], matrix))

    def measure(self, instance: int, camera: Camera, pixels: int) -> dict[str, float]:
        """`occlusion` and `truncation` of an instance of which so many pixels can be seen."""
        corners = self._corners(instance, camera)
        size = np.array(camera.resolution)
        low, high = _bounds(corners, -size - 0.5, 2 * size - 0.5)  # the frame and one more on each side, as in BOP
        first, last = np.maximum(np.ceil(low), 0).astype(int), np.minimum(np.floor(high), size - 1).astype(int)
        covered = int(_cover(corners, first, np.ones(2), np.maximum(last - first + 1, 0)).sum())
        outside = 0.0
        if covered and ((low < -0.5) | (high > size - 0.5)).any():
            step = np.maximum(high - low, 1e-6) / _COARSE
            x, y = (low + step * (np.arange(_COARSE)[:, None] + 0.5)).T
            framed = ((x > -0.5) & (x < size[0] - 0.5)) & ((y > -0.5) & (y < size[1] - 0.5))[:, None]
            outside = (_cover(corners, low + step / 2, step, np.full(2, _COARSE)) & ~framed).sum() * step.prod()
        covered = max(covered, pixels)
        return {"occlusion": round(1 - pixels / covered, 3), "truncation": round(outside / (outside + covered), 3)}

    def _corners(self, instance: int, camera: Camera) -> Array:
        """`[triangle, corner, 3]` in homogeneous pixels, of the triangles that are not behind the camera."""
        projection = camera.intrinsics @ np.linalg.inv(camera.world_from_camera)[:3]
        parts = [np.empty((0, 3, 3))]
        for vertices, triangles, matrix in self._parts[instance]:
            into = projection @ matrix
            parts.append((vertices @ into[:, :3].T + into[:, 3])[triangles])
        corners = np.concatenate(parts)
        return corners[(corners[..., 2] > _NEAR).any(axis=1)]


def _arrays(mesh: bpy.types.Mesh) -> tuple[Array, Array]:
    vertices, triangles = np.empty(3 * len(mesh.vertices), np.float32), np.empty(3 * len(mesh.loop_triangles), np.int32)
    mesh.vertices.foreach_get("co", vertices)
    mesh.loop_triangles.foreach_get("vertices", triangles)
    return vertices.reshape(-1, 3), triangles.reshape(-1, 3)


def _bounds(corners: Array, low: Array, high: Array) -> tuple[Array, Array]:
    """Of the projected corners, within the given ones. What passes beside the camera reaches without end."""
    if not len(corners) or (corners[..., 2] <= _NEAR).any():
        return low, high
    points = (corners[..., :2] / corners[..., 2:]).reshape(-1, 2)
    return np.clip(points.min(axis=0), low, high), np.clip(points.max(axis=0), low, high)


def _cover(corners: Array, origin: Array, step: Array, shape: Array) -> Array:
    """Which points of a grid, `[rows, columns]`, lie in any triangle.

    A ray meets a triangle where it is on the inner side of the three planes through the camera and an edge, so
    nothing needs clipping at the camera. Along a row, each plane bounds x on one side.
    """
    width, height = shape.tolist()
    corners = np.dstack([(corners[..., :2] - origin * corners[..., 2:]) / step, corners[..., 2]])
    ahead = (corners[..., 2] > _NEAR).all(axis=1)
    y = corners[..., 1] / np.maximum(corners[..., 2], _NEAR)
    top = np.where(ahead, np.ceil(y.min(axis=1)), 0).clip(0, height).astype(int)
    rows = np.where(ahead, np.floor(y.max(axis=1)) + 1, height).clip(0, height).astype(int) - top
    corners, top, rows = corners[rows > 0], top[rows > 0], rows[rows > 0]
    planes = np.cross(corners, np.roll(corners, -1, axis=1))
    volume = (planes[:, 0] * corners[:, 2]).sum(axis=1)
    planes *= np.sign(volume)[:, None, None]
    changes = np.zeros(height * (width + 1), dtype=int)
    for triangle, offset in _spans(np.where(volume == 0, 0, rows)):
        row, (across, down, rest) = top[triangle] + offset, planes[triangle].T
        with np.errstate(divide="ignore", invalid="ignore"):
            limit = -(down * row + rest) / np.where(across == 0, 0.0, across)  # never minus zero
        start = np.ceil(np.fmax.reduce(np.where(across >= 0, limit, 0), initial=0)).clip(0, width).astype(int)
        end = (np.floor(np.where(across < 0, limit, width).min(axis=0)) + 1).clip(0, width).astype(int)
        for column, sign in ((start, 1), (end, -1)):
            changes += sign * np.bincount((row * (width + 1) + column)[start < end], minlength=len(changes))
    return changes.reshape(height, width + 1).cumsum(axis=1)[:, :-1] > 0


def _spans(rows: Array) -> Iterator[tuple[Array, Array]]:
    """Each triangle with each of its rows, counted from its first; in chunks, to bound the memory."""
    ends = rows.cumsum()
    for first in range(0, int(rows.sum()), _SPANS_AT_ONCE):
        span = np.arange(first, min(first + _SPANS_AT_ONCE, ends[-1]))
        triangle = np.searchsorted(ends, span, side="right")
        yield triangle, span - (ends - rows)[triangle]
