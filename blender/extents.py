"""The space that Blender objects take up."""

from collections import defaultdict
from collections.abc import Iterator

import bpy
import numpy as np

from ..scene.boxes import Array

_SOLID_TYPES = ("MESH", "CURVE", "SURFACE", "FONT", "META", "CURVES", "POINTCLOUD")


def solid_corners(scene: bpy.types.Scene, layer: bpy.types.ViewLayer) -> dict[bpy.types.Object, Array]:
    """World corners, `[N, 3]`, of the bounds of each object that has a surface, with all that it instances."""
    found: dict[bpy.types.Object, list[Array]] = defaultdict(list)
    for shown, owner, matrix in solid_instances(scene, layer):
        if np.ptp(bounds := np.array(shown.bound_box), axis=0).any():
            found[owner].append(bounds @ matrix[:3, :3].T + matrix[:3, 3])
    return {owner: np.concatenate(corners) for owner, corners in found.items()}


def solid_instances(
    scene: bpy.types.Scene, layer: bpy.types.ViewLayer
) -> Iterator[tuple[bpy.types.Object, bpy.types.Object, Array]]:
    """Each evaluated object with a surface, valid only until the next; the object that puts it there; its matrix."""
    with bpy.context.temp_override(scene=scene, view_layer=layer):
        depsgraph = bpy.context.evaluated_depsgraph_get()
    for instance in depsgraph.object_instances:
        shown, owner = instance.object, instance.parent or instance.object
        if shown and owner and shown.type in _SOLID_TYPES:
            yield shown, owner.original or owner, np.array(instance.matrix_world)


def overlap(first: Array, second: Array, margin: float = 0.0) -> bool:
    """Whether the world-aligned bounds of two sets of points come within `margin` of each other."""
    return bool(
        ((first.min(axis=0) < second.max(axis=0) + margin) & (second.min(axis=0) < first.max(axis=0) + margin)).all()
    )
