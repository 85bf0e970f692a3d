"""Rooms in the user's own Blender scene."""

import json
from collections.abc import Iterable
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ..scene import InputError, Scene
from ..scene.boxes import Array
from ..scene.floor import Floor
from . import labels
from .datablocks import new_data
from .extents import overlap, solid_corners
from .room import BUILT, DOCUMENT, Room, build_room
from .stamps import is_ours

ORIGIN = "_scenewright_origin"  # on a room's collection: the document's origin in the floor's frame, if not 0
OVERLAY = "scenewright_overlay"  # on the empty that shows a heat map: which

_GAP = 2.0  # between rooms


def add_room(document: Scene, scene: bpy.types.Scene, layer: bpy.types.ViewLayer) -> Room:
    """Build a room where its document has it, or if another is there, further along x. A failure changes nothing."""
    layer.update()
    space = room_space(document, np.eye(4))
    shift = 0.0
    for other in sorted((placed_space(room) for room in rooms_in(scene)), key=lambda other: other[:, 0].min()):
        if overlap(space + np.array([shift, 0, 0]), other, _GAP - 0.01):
            shift = other[:, 0].max() + _GAP - space[:, 0].min()
    with new_data(keep=True):
        room = build_room(document)
        room.floor.location.x = shift
        scene.collection.children.link(room.collection)
        layer.update()
    if find_room(scene, layer.objects.active) != room.collection:  # the next click is meant for the new room
        layer.objects.active = room.floor
    return room


def rooms_in(scene: bpy.types.Scene) -> list[bpy.types.Collection]:
    """Oldest first. A room whose objects are all deleted no longer counts."""
    return [found for found in scene.collection.children_recursive if found.get(DOCUMENT) and found.all_objects]


def find_room(scene: bpy.types.Scene, active: bpy.types.Object | None) -> bpy.types.Collection | None:
    """The room of the active object, or else the newest."""
    rooms = rooms_in(scene)
    holding: list[bpy.types.Collection] = []
    while active and not (holding := [room for room in rooms if room.all_objects.get(active.name) == active]):
        active = active.parent
    return (holding or rooms)[-1] if rooms else None


def members(room: bpy.types.Collection) -> list[bpy.types.Object]:
    """What is in a room's collection, and whatever else descends from its floor."""
    own = list(room.all_objects)
    floors = (item for item in own if item.get(labels.PART) == "floor")
    return list(dict.fromkeys([*own, *(child for floor in floors for child in floor.children_recursive)]))


def parts_of(objects: Iterable[bpy.types.Object]) -> dict[str, bpy.types.Object]:
    """The floor, the walls and so on. Of duplicates, the first counts."""
    oldest_last = sorted((item for item in objects if item.get(labels.PART)), key=lambda item: -item.session_uid)
    return {str(item[labels.PART]): item for item in oldest_last}


def room_around(scene: bpy.types.Scene, item: bpy.types.Object) -> bpy.types.Collection:
    """The room that an object stands in, or is nearest to."""
    place = np.array(item.matrix_world) @ np.append(np.mean(item.bound_box, axis=0), 1)

    def depth(room: bpy.types.Collection) -> float:
        x, y, z, _ = inverse(room_matrix(room)) @ place
        document = document_of(room)
        return min(float(Floor(document.floor).clearance(x, y)), z + 0.5, document.wall_height + 0.5 - z)

    return max(rooms_in(scene), key=depth)


def has_own_things(room: bpy.types.Collection) -> bool:
    """Whether the artist has put anything of theirs among a room's objects."""
    return any(not is_ours(item) and not item.get(OVERLAY) for item in members(room))


def intruders(room: bpy.types.Collection, scene: bpy.types.Scene, layer: bpy.types.ViewLayer) -> list[bpy.types.Object]:
    """The other objects that reach into a room."""
    space, own = placed_space(room), set(members(room))
    solids = solid_corners(scene, layer).items()
    return [item for item, corners in solids if item not in own and overlap(corners, space, -0.001)]


def is_startup_cube(item: bpy.types.Object) -> bool:
    """Whether it is the cube that Blender starts with, and nothing has been done with it."""
    mesh = item.data
    return (
        item.name == "Cube"
        and isinstance(mesh, bpy.types.Mesh)
        and (len(mesh.vertices), len(mesh.polygons)) == (8, 6)
        and all(abs(value) == 1 for vertex in mesh.vertices for value in vertex.co[:])
        and item.matrix_world.is_identity
        and [material and material.name for material in mesh.materials] == ["Material"]
        and not (item.modifiers or item.constraints or item.animation_data or item.parent or item.children)
        and not (item.library or item.get(labels.CATEGORY))
    )


def document_of(room: bpy.types.Collection) -> Scene:
    """The document that a room was built from."""
    try:
        return Scene.from_dict(json.loads(room[DOCUMENT]))
    except (TypeError, ValueError) as error:
        raise InputError(f"the property {DOCUMENT} of the collection {room.name!r} is damaged: {error}") from error


def what_was_built(room: bpy.types.Collection) -> dict[str, Any]:
    """The names of its `parts`, and the number of its `lights`."""
    return dict(json.loads(room.get(BUILT, '{"parts": [], "lights": 0}')))


def world_matrix(item: bpy.types.Object) -> Matrix:
    """Blender does not keep `matrix_world` of what is disabled in the viewport, nor store it in a file."""
    if item.constraints or item.parent_type != "OBJECT" or item.visible_get():
        return item.matrix_world.copy()
    above = world_matrix(item.parent) @ item.matrix_parent_inverse if item.parent else Matrix()
    return above @ item.matrix_basis


def room_matrix(room: bpy.types.Collection) -> Array:
    """From the document's frame to the world: the pose of the floor, or if that is deleted, of the exterior."""
    parts = parts_of(room.all_objects)
    anchor = parts.get("floor") or parts.get(labels.EXTERIOR)
    origin = np.eye(4)
    origin[:2, 3] = room.get(ORIGIN, (0, 0)) if "floor" in parts else 0
    return np.array(world_matrix(anchor)) @ origin if anchor else origin


def inverse(frame: Array) -> Array:
    """Of an affine matrix. After `np.linalg.inv`, however small the matrix, a thread of OpenBLAS spins for 0.1 s."""
    axes, undone = frame[:3, :3].T, np.eye(4)
    normals = np.cross(axes[[1, 2, 0]], axes[[2, 0, 1]])
    if not (volume := normals[0] @ axes[0]):
        raise InputError("The room's floor is scaled to nothing along one axis")
    undone[:3, :3] = normals / volume
    undone[:3, 3] = -undone[:3, :3] @ frame[:3, 3]
    return undone


def room_space(document: Scene, matrix: Array) -> Array:
    """The corners of the floor and then those of the ceiling, in the world."""
    corners = np.array([(x, y, z, 1.0) for z in (0.0, document.wall_height) for x, y in document.floor])
    return (corners @ matrix.T)[:, :3]


def placed_space(room: bpy.types.Collection) -> Array:
    return room_space(document_of(room), room_matrix(room))
