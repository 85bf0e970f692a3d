"""A pinhole camera as OpenCV describes it, and how a scene's cameras are to be set up."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from . import fields
from .boxes import Array
from .errors import InputError


@dataclass(frozen=True, eq=False)
class Camera:
    """x is right, y down and z forward, and the middle of the top left pixel is (0, 0)."""

    resolution: tuple[int, int]
    focal_lengths: tuple[float, float]  # in pixels, along x and y
    principal_point: tuple[float, float]
    world_from_camera: Array = field(default_factory=lambda: np.eye(4))

    @classmethod
    def centred(cls, resolution: tuple[int, int], focal_length: float) -> "Camera":
        return cls(resolution, (focal_length, focal_length), ((resolution[0] - 1) / 2, (resolution[1] - 1) / 2))

    @property
    def intrinsics(self) -> Array:
        (fx, fy), (cx, cy) = self.focal_lengths, self.principal_point
        return np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]], dtype=float)

    @property
    def position(self) -> Array:
        return self.world_from_camera[:3, 3]

    @property
    def rotation(self) -> Array:
        return self.world_from_camera[:3, :3]

    def posed(self, position: Any, heading: float, pitch: float, roll: float = 0.0) -> "Camera":
        """`heading` is from +x toward +y, `pitch` is above the horizontal, and `roll` lowers the right side."""
        cos, sin = math.cos(heading), math.sin(heading)
        level = np.array([sin, -cos, 0.0])
        forward = np.array([cos * math.cos(pitch), sin * math.cos(pitch), math.sin(pitch)])
        right = level * math.cos(roll) + np.cross(forward, level) * math.sin(roll)
        matrix = np.eye(4)
        matrix[:3] = np.column_stack([right, np.cross(forward, right), forward, position])
        return replace(self, world_from_camera=matrix)

    def moved(self, offset: Any) -> "Camera":
        matrix = self.world_from_camera.copy()
        matrix[:3, 3] += offset
        return replace(self, world_from_camera=matrix)

    def from_world(self, points: Array) -> Array:
        return (points - self.position) @ self.rotation

    def pixel_rays(self) -> Array:
        """`[H, W, 3]`, in the camera's frame, with z = 1."""
        axes = zip(self.resolution, self.principal_point, self.focal_lengths, strict=True)
        x, y = np.meshgrid(*((np.arange(count) - middle) / focal for count, middle, focal in axes))
        return np.dstack([x, y, np.ones_like(x)])

    def unproject(self, depth: Array) -> Array:
        """The point of the world that each pixel shows, `[H, W, 3]`."""
        return (self.pixel_rays() * depth[..., None]) @ self.rotation.T + self.position

    def to_dict(self) -> dict[str, Any]:
        width, height = self.resolution
        matrices = {"K": self.intrinsics.tolist(), "world_from_camera": self.world_from_camera.tolist()}
        return {"width": width, "height": height, **matrices}

    @classmethod
    def from_dict(cls, data: Any) -> "Camera":
        data = fields.table(data, "a camera")
        width, height = (int(fields.number(data.get(side), side, 1, 2**16)) for side in ("width", "height"))
        intrinsics, pose = _matrix(data, "K", 3), _matrix(data, "world_from_camera", 4)
        (fx, _, cx), (_, fy, cy), _ = intrinsics.tolist()
        camera = cls((width, height), (fx, fy), (cx, cy), pose)
        if min(fx, fy) <= 0 or not np.array_equal(camera.intrinsics, intrinsics):
            raise InputError("K is not that of a pinhole camera")
        rigid = np.allclose(camera.rotation @ camera.rotation.T, np.eye(3), atol=1e-5) and np.linalg.det(pose) > 0
        if not rigid or pose[3].tolist() != [0, 0, 0, 1]:
            raise InputError("world_from_camera is not a rotation and a shift")
        return camera


@dataclass(frozen=True)
class Rig:
    """What is not given is chosen to suit each room."""

    fov: float | None = None  # degrees, from the left edge to the right
    intrinsics: tuple[float, ...] | None = None  # fx, fy, cx, cy, in pixels
    camera_height: float | None = None  # metres above the floor
    stereo: float | None = None  # metres from each camera to a second one on its right
    walk: float | None = None  # the views are frames of one walk, at most so many metres apart
    handheld: bool = False  # a height drawn for each scene, and a pitch and a roll for each view

    def check(self, resolution: tuple[int, int]) -> None:
        limits = {"fov": (5, 160), "camera_height": (0.05, 100), "stereo": (0.001, 1), "walk": (0.001, 1)}
        for name, (low, high) in limits.items():
            if getattr(self, name) is not None:
                fields.number(getattr(self, name), name.replace("_", " "), low, high)
        if self.intrinsics is None:
            return
        if self.fov is not None:
            raise InputError("a field of view and intrinsics cannot both be given")
        fx, fy, cx, cy = fields.numbers(self.intrinsics, "intrinsics", 4)
        (width, height), advice = resolution, "Intrinsics are fx,fy,cx,cy in pixels of the resolution given"
        if not (0 <= cx <= width - 1 and 0 <= cy <= height - 1):
            raise InputError(f"the principal point ({cx:g}, {cy:g}) is not within {width}x{height} pixels. {advice}")
        if not (max(resolution) / 12 <= fx <= max(resolution) * 50 and fx / 4 <= fy <= fx * 4):
            raise InputError(f"focal lengths of {fx:g} and {fy:g} do not suit {width}x{height} pixels. {advice}")

    def lens(self, resolution: tuple[int, int], usual: float) -> Camera:
        """`usual` is the field of view, in degrees across the longer side, to take if none is given."""
        if self.intrinsics:
            fx, fy, cx, cy = self.intrinsics
            return Camera(resolution, (fx, fy), (cx, cy))
        side, degrees = (resolution[0], self.fov) if self.fov else (max(resolution), usual)
        return Camera.centred(resolution, side / 2 / math.tan(math.radians(degrees) / 2))


def view_names(views: int, *, stereo: bool) -> list[str]:
    """The folders of a scene's views, within its own."""
    return [f"view_{index:02}{eye}" for index in range(views) for eye in ("", "/right")[: 1 + stereo]]


def _matrix(data: dict[str, Any], name: str, side: int) -> Array:
    rows = [
        fields.numbers(row, f"a row of {name}", side, -1e9, 1e9) for row in fields.items(data.get(name), name, side)
    ]
    if len(rows) != side:
        raise fields.wrong(name, f"{side} rows", data[name])
    return np.array(rows)
