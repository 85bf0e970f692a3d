"""The rooms in a Blender file, to learn from: generated ones as they now stand, and those that an artist modelled."""

import math
from collections import defaultdict
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..scene import InputError, Scene, SceneObject
from ..scene.boxes import Array
from ..scene.naming import category_of_kind, meaning_of, words_of
from ..scene.vocabulary import CATEGORIES, OPENINGS, STRUCTURE
from . import labels
from .extents import solid_corners
from .reading import read_room
from .workspace import rooms_in

# Generated rooms; then the artist's floors, each as a name and `[N, 3, 3]` triangles, and their objects.
Modelled = tuple[list[Scene], list[tuple[str, Array]], list[SceneObject]]


def read_blend(path: Path) -> list[Modelled]:
    """Each scene of a file that has a room in it. The open file stays as it was, and no script of the other runs."""
    if bpy.data.filepath and path.samefile(bpy.data.filepath):
        return _with_rooms(list(bpy.data.scenes))
    before = {block.session_uid for block in _blocks()}
    try:
        libraries: Any = bpy.data.libraries
        with libraries.load(str(path.resolve()), link=True) as (source, target):
            target.scenes = source.scenes
        return _with_rooms([scene for scene in target.scenes if scene])
    finally:
        bpy.data.batch_remove([block for block in _blocks() if block.session_uid not in before])


def read_modelled(scene: bpy.types.Scene, layer: bpy.types.ViewLayer) -> Modelled:
    with bpy.context.temp_override(scene=scene, view_layer=layer):
        depsgraph = bpy.context.evaluated_depsgraph_get()
    generated, metres = rooms_in(scene), scene.unit_settings.scale_length
    own = {item for room in generated for item in room.all_objects}
    floors, parts = [], defaultdict(list)
    for item, corners in solid_corners(scene, layer).items():
        if item in own:
            continue
        if (part := _shell_part(item)) == "floor" and item.type == "MESH":
            floors.append((_room_name(item), _top_faces(item.evaluated_get(depsgraph)) * metres))
        elif not part:
            parts[_whole_of(item)].append(corners * metres)
    things = [_thing(item, np.concatenate(corners)) for item, corners in parts.items()]
    return [read_room(room, layer) for room in generated], floors, things


def _with_rooms(scenes: list[bpy.types.Scene]) -> list[Modelled]:
    found = [read_modelled(scene, scene.view_layers[0]) for scene in scenes]
    if not (found := [(rooms, floors, things) for rooms, floors, things in found if rooms or floors]):
        raise InputError('it has no generated room, and no mesh with "floor" for its name')
    return found


def _blocks() -> list[bpy.types.ID]:
    return [*bpy.data.user_map(), *bpy.data.libraries]


def _name(item: bpy.types.Object) -> str:
    return str(item.get(labels.CATEGORY, item.name))


def _category(item: bpy.types.Object) -> str:
    return category_of_kind(meaning_of(_name(item)).kind)


def _shell_part(item: bpy.types.Object) -> str | None:
    """A "Kitchen floor" and a "Wall north" are parts of the shell, and a "Floor lamp" is not."""
    if _category(item) in CATEGORIES:
        return None
    words = [word.removesuffix("s") for word in words_of(_name(item))]
    whole = meaning_of(_name(item)).certainty < 1
    return next((word for word in (words if whole else words[-1:]) if word in STRUCTURE), None)


def _room_name(floor: bpy.types.Object) -> str:
    """The floor's own name if that says more than "floor", else its collection's."""
    named = set(words_of(floor.name)) - {"floor"}
    return floor.name if named or not floor.users_collection else floor.users_collection[0].name


def _whole_of(item: bpy.types.Object) -> bpy.types.Object:
    """A leg belongs to the table that is its parent, but a lamp is a thing of its own on it."""
    link: bpy.types.Object | None = item
    while link and not _shell_part(link):
        if link.get(labels.CATEGORY) or meaning_of(link.name).certainty == 1 or _category(link) in CATEGORIES:
            return link
        link = link.parent
    return item


def _top_faces(item: bpy.types.Object) -> Array:
    mesh = item.to_mesh()
    assert mesh
    points, corners = np.empty((len(mesh.vertices), 3), np.float32), np.empty((len(mesh.loop_triangles), 3), np.int32)
    mesh.vertices.foreach_get("co", points.ravel())
    mesh.loop_triangles.foreach_get("vertices", corners.ravel())
    item.to_mesh_clear()
    matrix = np.array(item.matrix_world)
    triangles = (points @ matrix[:3, :3].T + matrix[:3, 3])[corners]
    return triangles[triangles[..., 2].min(axis=1) > triangles[..., 2].max(initial=-np.inf) - 0.01]


def _thing(item: bpy.types.Object, corners: Array) -> SceneObject:
    matrix = np.array(item.matrix_world)
    yaw = math.atan2(matrix[1, 0], matrix[0, 0]) + math.pi * (np.linalg.det(matrix) < 0)
    turn = np.array([[math.cos(yaw), -math.sin(yaw), 0], [math.sin(yaw), math.cos(yaw), 0], [0, 0, 1]])
    low, high = (corners @ turn).min(axis=0), (corners @ turn).max(axis=0)
    center, (width, depth, height) = tuple((turn @ (low + high) / 2).tolist()), (high - low).tolist()
    opening = _category(item) if _category(item) in OPENINGS else ""
    if opening and depth > width:
        width, depth, yaw = depth, width, yaw + math.pi / 2
    return SceneObject("", opening, _name(item), center, (width, depth, height), yaw)
