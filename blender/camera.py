"""A pinhole camera, as OpenCV describes it and as Blender needs it."""

import math
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ..scene.boxes import Array
from .datablocks import configure

_SENSOR = 36.0  # millimetres across the longer side


@dataclass(frozen=True)
class View:
    position: tuple[float, float, float]
    heading: float  # from +x toward +y
    pitch: float  # above the horizontal
    field_of_view: float  # across the longer side
    resolution: tuple[int, int]

    @property
    def focal_length(self) -> float:
        """In pixels."""
        return max(self.resolution) / 2 / math.tan(self.field_of_view / 2)

    @property
    def intrinsics(self) -> Array:
        width, height = self.resolution
        return np.array([[self.focal_length, 0, (width - 1) / 2], [0, self.focal_length, (height - 1) / 2], [0, 0, 1]])

    @property
    def world_from_camera(self) -> Array:
        """The camera's x is right, y down and z forward."""
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        right = np.array([sin, -cos, 0.0])
        forward = np.array([cos * math.cos(self.pitch), sin * math.cos(self.pitch), math.sin(self.pitch)])
        matrix = np.eye(4)
        matrix[:3] = np.column_stack([right, np.cross(forward, right), forward, self.position])
        return matrix

    def pixel_rays(self) -> Array:
        """`[H, W, 3]`, in the camera's frame, with z = 1."""
        columns, rows = np.meshgrid(*(np.arange(count) - (count - 1) / 2 for count in self.resolution))
        return np.dstack([columns / self.focal_length, rows / self.focal_length, np.ones_like(rows)])

    def to_dict(self) -> dict[str, Any]:
        width, height = self.resolution
        matrices = {"K": self.intrinsics.tolist(), "world_from_camera": self.world_from_camera.tolist()}
        return {"width": width, "height": height, **matrices}


def new_camera(name: str, view: View) -> bpy.types.Object:
    data = bpy.data.cameras.new(name)
    lens = _SENSOR / 2 / math.tan(view.field_of_view / 2)
    configure(data, sensor_width=_SENSOR, lens=lens, clip_start=0.01, clip_end=10_000, display_size=0.25)
    camera = bpy.data.objects.new(name, data)
    camera.matrix_basis = Matrix((view.world_from_camera * [1, -1, -1, 1]).tolist())  # Blender looks along -z, y up
    return camera
