"""Blender objects for the objects of a document."""

from collections import Counter
from collections.abc import Hashable, Sequence

import bpy

from ..assets import build_mesh, mesh_key, style_for
from ..assets.mesh import Bulb
from ..scene import Scene, SceneObject
from . import labels
from .datablocks import configure, readable
from .materials import Palette
from .meshes import new_mesh


def furnish(scene: Scene, palette: Palette) -> tuple[list[bpy.types.Object], list[tuple[bpy.types.Object, Bulb]]]:
    style = style_for(scene)
    keys = [mesh_key(item, style) for item in scene.objects]
    meshes: dict[Hashable, tuple[bpy.types.Mesh, tuple[Bulb, ...]]] = {}
    for key, item in zip(keys, scene.objects, strict=True):
        if key not in meshes:
            source = build_mesh(item, style)
            meshes[key] = new_mesh(item.name, source, palette), source.bulbs
    objects, lamps = [], []
    for key, item, name in zip(keys, scene.objects, _names(scene.objects), strict=True):
        mesh, bulbs = meshes[key]
        made = bpy.data.objects.new(name, mesh)
        configure(made, location=(*item.center[:2], item.bottom), rotation_euler=(0, 0, item.yaw))
        made[labels.ID], made[labels.CATEGORY], made[labels.NAME] = item.id, item.category, item.name
        objects.append(made)
        lamps += [(made, bulb) for bulb in bulbs]
    return objects, lamps


def _names(objects: Sequence[SceneObject]) -> list[str]:
    """Numbered here, because Blender's search for a free number grows slow past a thousand."""
    seen: Counter[str] = Counter()
    names = []
    for item in objects:
        name = readable(item.name)
        names.append(f"{name}.{seen[name]:03}" if seen[name] else name)
        seen[name] += 1
    return names
