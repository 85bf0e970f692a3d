"""Cameras, from OpenCV's description to Blender's and back."""

import bpy
import numpy as np
from mathutils import Matrix

from ..scene import InputError
from ..scene.camera import Camera
from .datablocks import configure

_SENSOR = 36.0  # millimetres from left to right
_FLIP = np.array([1, -1, -1, 1])  # Blender looks along -z, with y up


def new_camera(name: str, view: Camera) -> bpy.types.Object:
    """The scene that renders it needs `shape_pixels` too."""
    (width, height), (fx, fy), (cx, cy) = view.resolution, view.focal_lengths, view.principal_point
    data = bpy.data.cameras.new(name)
    sensor = max(_SENSOR, 2 * width / fx)  # Blender has no lens under 1 mm
    configure(data, sensor_fit="HORIZONTAL", sensor_width=sensor, lens=fx * sensor / width)
    # Both shifts count in widths of the picture.
    configure(data, shift_x=((width - 1) / 2 - cx) / width, shift_y=(cy - (height - 1) / 2) / width * fx / fy)
    configure(data, clip_start=0.01, clip_end=10_000, display_size=0.25)
    camera = bpy.data.objects.new(name, data)
    camera.matrix_basis = Matrix((view.world_from_camera * _FLIP).tolist())
    return camera


def shape_pixels(stage: bpy.types.Scene, view: Camera) -> None:
    fx, fy = view.focal_lengths
    configure(stage.render, pixel_aspect_x=max(fy / fx, 1), pixel_aspect_y=max(fx / fy, 1))


def read_camera(
    item: bpy.types.Object, layer: bpy.types.ViewLayer, resolution: tuple[int, int], pixel_aspect: tuple[float, float]
) -> Camera:
    """An artist's camera as it stands now, with its shift and its sensor's fit."""
    if not isinstance(item.data, bpy.types.Camera):
        raise InputError(f"{item.name!r} is not a camera")
    if item.data.type != "PERSP":
        kind = {"ORTHO": "orthographic", "PANO": "panoramic"}.get(item.data.type, "of a custom type")
        raise InputError(f"the camera {item.name!r} is {kind}, and ground truth needs a perspective camera")
    layer.update()
    assert layer.depsgraph
    item, (width, height) = item.evaluated_get(layer.depsgraph), resolution
    shape = {"x": width, "y": height, "scale_x": pixel_aspect[0], "scale_y": pixel_aspect[1]}
    projection = np.array(item.calc_matrix_camera(layer.depsgraph, **shape))  # type: ignore[arg-type]
    focal_lengths = (projection[0, 0] * width / 2, projection[1, 1] * height / 2)
    principal_point = ((1 - projection[0, 2]) * width / 2 - 0.5, (1 + projection[1, 2]) * height / 2 - 0.5)
    pose = np.array(item.matrix_world, dtype=float)
    if np.linalg.det(pose) <= 0:
        raise InputError(f"the camera {item.name!r} is mirrored or flattened by its scale. Clear that with Alt+S")
    left, _, right = np.linalg.svd(pose[:3, :3] / np.linalg.norm(pose[:3, :3], axis=0))
    pose[:3, :3] = left @ right  # a camera's scale changes nothing that it sees
    return Camera(resolution, focal_lengths, principal_point, pose * _FLIP)
