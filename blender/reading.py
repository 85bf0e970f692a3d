"""From a room as it now stands in Blender back to a scene document."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

import bpy
import numpy as np

from ..scene import Scene, SceneObject
from ..scene.boxes import Array, Boxes
from ..scene.family import only
from ..scene.floor import Floor
from ..scene.supports import with_supports_found
from ..scene.vocabulary import OPENINGS, as_word
from . import labels
from .extents import solid_corners
from .room import BUILT_BOX, PINNED
from .stamps import is_ours
from .workspace import document_of, members, room_matrix

_SAME = 2e-4  # metres, and radians: Blender keeps 32-bit floats
_OPENING_DEPTH = 0.06
_OPENING_REACH = 0.5  # an adopted door or window this near to a wall is in it
_UNIT_BOX = np.array([(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (0.0, 1.0)])


@dataclass
class Reading:
    scene: Scene
    objects: dict[str, bpy.types.Object]  # by id


def read_room(room: bpy.types.Collection, layer: bpy.types.ViewLayer) -> Scene:
    """In the document's frame. An object that is as it was built reads exactly as it was written."""
    return take_reading(room, layer).scene


def take_reading(room: bpy.types.Collection, layer: bpy.types.ViewLayer) -> Reading:
    layer.update()
    stored, objects = document_of(room), identify(room)
    known = {item.id: item for item in stored.objects}
    into_room = np.linalg.inv(room_matrix(room))
    measured = _measure(objects, layer)
    entries = []
    for object_id, item in objects.items():
        earlier = known.get(object_id) or known.get(str(item[labels.ID]))
        entry = _entry(object_id, item, earlier, into_room, measured.get(object_id))
        if not is_ours(item) and entry.category in OPENINGS and not stored.outdoor:
            entry = _in_its_wall(entry, Floor(stored.floor))
        extra = {key: value for key, value in entry.extra.items() if key != "pinned"}
        entries.append(replace(entry, extra=extra | ({"pinned": True} if item.get(PINNED) else {})))
    place = {object_id: index for index, object_id in enumerate(known)}
    entries.sort(key=lambda entry: place.get(entry.id, len(place)))
    moved = {entry.id for entry in entries if not same_box(entry, known.get(entry.id))} | (set(known) - set(objects))
    unsure = {entry.id for entry in entries if entry.id in moved or entry.support in moved}
    scene = replace(stored, objects=only(entries, set(objects)))
    return Reading(with_supports_found(scene, unsure) if unsure else scene, objects)


def identify(room: bpy.types.Collection) -> dict[str, bpy.types.Object]:
    """The room's furniture by id. A duplicate of `chair_0` is `chair_0.001`, as it is in ground truth."""
    furniture = sorted((item for item in members(room) if item.get(labels.ID)), key=lambda item: item.session_uid)
    taken = {str(item[labels.ID]) for item in furniture}
    found: dict[str, bpy.types.Object] = {}
    for item in furniture:
        own = unique = str(item[labels.ID])
        copies = 0
        while unique in found or (copies and unique in taken):
            copies += 1
            unique = f"{own}.{copies:03}"
        found[unique] = item
    return found


def owner_of(item: bpy.types.Object) -> bpy.types.Object | None:
    """The piece of furniture that an object is, or else is a part of: an adopted model may be a family of meshes."""
    ancestor: bpy.types.Object | None = item
    while ancestor and not ancestor.get(labels.ID) and not ancestor.get(labels.CATEGORY) and not is_ours(ancestor):
        ancestor = ancestor.parent
    whole = ancestor and ancestor.get(labels.ID) and (ancestor == item or not is_ours(ancestor))
    return ancestor if whole else None


def same_box(one: SceneObject, other: SceneObject | None) -> bool:
    return (
        other is not None
        and math.dist((*one.center, *one.size), (*other.center, *other.size)) < _SAME
        and abs(math.remainder(one.yaw - other.yaw, math.tau)) < _SAME
    )


def _measure(objects: dict[str, bpy.types.Object], layer: bpy.types.ViewLayer) -> dict[str, Array]:
    """World corners of the artist's own objects, with their parts and all that they instance."""
    ids = {item: object_id for object_id, item in objects.items() if not is_ours(item)}
    parts = defaultdict(list)
    scene: Any = layer.id_data
    for part, corners in solid_corners(scene, layer).items() if ids else ():
        if (owner := owner_of(part)) in ids:
            parts[ids[owner]].append(corners)
    return {object_id: np.concatenate(corners) for object_id, corners in parts.items()}


def _entry(
    object_id: str, item: bpy.types.Object, earlier: SceneObject | None, into_room: Array, corners: Array | None
) -> SceneObject:
    matrix = into_room @ np.array(item.matrix_world)
    if corners is not None:
        points = corners @ into_room[:3, :3].T + into_room[:3, 3]
    else:
        points = _own_corners(item) @ matrix[:3, :3].T + matrix[:3, 3]
    # A mirrored object's x axis points the other way, so its front decides, unless that points up or down.
    upright = np.hypot(*matrix[:2, 1]) > 0.5 * np.linalg.norm(matrix[:3, 1])
    yaw = math.atan2(-matrix[0, 1], matrix[1, 1]) if upright else math.atan2(matrix[1, 0], matrix[0, 0])
    category, name = as_word(str(item.get(labels.CATEGORY, labels.UNKNOWN))), str(item.get(labels.NAME, item.name))
    entry = SceneObject(object_id, category, name, *_around(points, yaw), round(yaw, 6), "")
    if earlier and same_box(entry, earlier):
        return replace(earlier, id=object_id, category=category, name=name)
    if earlier:
        size = earlier.size if math.dist(entry.size, earlier.size) < _SAME else entry.size
        return replace(entry, size=size, support=earlier.support, extra=earlier.extra)
    return entry


def _own_corners(item: bpy.types.Object) -> Array:
    """Its bounds; or, while those are as they were built, its box in the document, which a model need not fill."""
    bounds, built = np.array(item.bound_box), item.get(BUILT_BOX)
    if built and np.abs(bounds[[0, 6]].ravel() - built[3:]).max() < _SAME:
        return _UNIT_BOX * built[:3]
    return bounds


def _around(points: Array, yaw: float) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """The centre and size of the upright box around these points."""
    axes = np.array([[math.cos(yaw), -math.sin(yaw), 0], [math.sin(yaw), math.cos(yaw), 0], [0, 0, 1]])
    local = points @ axes
    low, high = local.min(axis=0), local.max(axis=0)
    return tuple((axes @ (low + high) / 2).round(5).tolist()), tuple((high - low).round(5).tolist())


def _in_its_wall(entry: SceneObject, floor: Floor) -> SceneObject:
    """An artist's door may have any thickness and any turn. What counts is the part of the wall that it takes."""
    along, out = floor.wall_coordinates(*entry.center[:2])
    distances = np.hypot(along - np.clip(along, 0, floor.lengths), out)
    wall = int(distances.argmin())
    if distances[wall] > _OPENING_REACH:
        return replace(entry, support="wall")
    ends = floor.wall_coordinates(*Boxes.of([entry]).corners()[0].T)[0][:, wall]
    x, y = floor.corners[wall] + floor.tangents[wall] * ends.mean() + floor.normals[wall] * _OPENING_DEPTH / 2
    center, size = (x, y, entry.center[2]), (np.ptp(ends), _OPENING_DEPTH, entry.size[2])
    center, size = (tuple(np.round(values, 5).tolist()) for values in (center, size))
    return replace(entry, center=center, size=size, yaw=round(float(floor.yaws[wall]), 6), support="wall")
