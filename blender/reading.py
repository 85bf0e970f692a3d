"""From a room as it now stands in Blender back to a scene document."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any

import bpy
import numpy as np

from ..scene import Scene, SceneObject
from ..scene.boxes import Array, Boxes
from ..scene.family import only, with_pins
from ..scene.floor import Floor
from ..scene.supports import with_supports_found
from ..scene.vocabulary import OPENINGS, as_word
from . import labels
from .extents import solid_corners
from .furniture import BUILT_BOX
from .room import PINNED
from .stamps import is_ours
from .workspace import document_of, inverse, members, room_matrix, world_matrix

_SAME = 2e-4  # metres, and radians: Blender keeps 32-bit floats
_OPENING_DEPTH = 0.06
_OPENING_REACH = 0.5  # an adopted door or window this near to a wall is in it
_UNIT_BOX = np.array([(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (0.0, 1.0)])


@dataclass
class Reading:
    scene: Scene
    objects: dict[str, bpy.types.Object]  # by id
    stored: Scene  # as it was last built


def read_room(room: bpy.types.Collection, layer: bpy.types.ViewLayer) -> Scene:
    """In the document's frame. An object that is as it was built reads exactly as it was written."""
    return take_reading(room, layer).scene


def take_reading(room: bpy.types.Collection, layer: bpy.types.ViewLayer) -> Reading:
    layer.update()
    stored, objects = document_of(room), identify(room)
    known = {item.id: item for item in stored.objects}
    into_room = inverse(room_matrix(room))
    theirs = {item for item in objects.values() if not is_ours(item)}
    measured = measure(layer, owner_of) if theirs else {}
    entries = []
    for object_id, item in objects.items():
        category, name = as_word(str(item.get(labels.CATEGORY, labels.UNKNOWN))), str(item.get(labels.NAME, item.name))
        entry = entry_for(
            item, object_id, category, name, stored, into_room, measured.get(item) if item in theirs else None
        )
        entries.append(_as_before(entry, known.get(object_id) or known.get(str(item[labels.ID]))))
    place = {object_id: index for index, object_id in enumerate(known)}
    entries.sort(key=lambda entry: place.get(entry.id, len(place)))
    moved = {entry.id for entry in entries if not same_box(entry, known.get(entry.id))} | (set(known) - set(objects))
    unsure = {entry.id for entry in entries if entry.id in moved or entry.support in moved}
    # Sampled people stood at the furniture as it was.
    extra = {key: value for key, value in stored.extra.items() if key != "people" or not moved}
    scene = replace(stored, objects=only(entries, set(objects)), extra=extra)
    scene = with_pins(scene, {object_id for object_id, item in objects.items() if item.get(PINNED)})
    return Reading(with_supports_found(scene, unsure) if unsure else scene, objects, stored)


def identify(room: bpy.types.Collection) -> dict[str, bpy.types.Object]:
    """The room's furniture by id. A duplicate of `chair_0` is `chair_0.001`, as it is in ground truth."""
    furniture = sorted((item for item in members(room) if item.get(labels.ID)), key=lambda item: item.session_uid)
    return dict(zip(labels.numbered([str(item[labels.ID]) for item in furniture]), furniture, strict=True))


def owner_of(item: bpy.types.Object, also: Collection[bpy.types.Object] = ()) -> bpy.types.Object | None:
    """The piece of furniture that an object is, or else is a part of: an adopted model may be a family of meshes.

    Those in `also` count as adopted.
    """
    whole: bpy.types.Object | None = item
    while whole and not (whole in also or whole.get(labels.ID) or whole.get(labels.CATEGORY) or is_ours(whole)):
        whole = whole.parent
    return (
        whole if whole and (whole in also or whole.get(labels.ID)) and (whole == item or not is_ours(whole)) else None
    )


def same_box(one: SceneObject, other: SceneObject | None) -> bool:
    return (
        other is not None
        and math.dist((*one.center, *one.size), (*other.center, *other.size)) < _SAME
        and abs(math.remainder(one.yaw - other.yaw, math.tau)) < _SAME
    )


def measure(
    layer: bpy.types.ViewLayer, whole_of: Callable[[bpy.types.Object], bpy.types.Object | None]
) -> dict[bpy.types.Object, Array]:
    """World corners of each whole, with its parts and all that they instance."""
    parts = defaultdict(list)
    scene: Any = layer.id_data
    for part, corners in solid_corners(scene, layer).items():
        if whole := whole_of(part):
            parts[whole].append(corners)
    return {whole: np.concatenate(corners) for whole, corners in parts.items()}


def entry_for(
    item: bpy.types.Object,
    object_id: str,
    category: str,
    name: str,
    scene: Scene,
    into_room: Array,
    corners: Array | None,
) -> SceneObject:
    """It has no support yet, unless it is the artist's door or window."""
    entry = SceneObject(object_id, category, name, *upright_box(item, into_room, corners), "")
    in_wall = category in OPENINGS and not is_ours(item) and not scene.outdoor
    return _in_its_wall(entry, Floor(scene.floor)) if in_wall else entry


def upright_box(
    item: bpy.types.Object, into_room: Array, corners: Array | None
) -> tuple[tuple[float, ...], tuple[float, ...], float]:
    """The centre, size and yaw of the box around an object, or around these world corners of it, turned as it is."""
    matrix = into_room @ np.array(world_matrix(item))
    points, mapping = (_own_corners(item), matrix) if corners is None else (corners, into_room)
    # A mirrored object's x axis points the other way, so its front decides, unless that points up or down.
    x, y, z = matrix[:3, 1].tolist()
    yaw = math.atan2(-x, y) if math.hypot(x, y) > 0.5 * math.hypot(x, y, z) else math.atan2(matrix[1, 0], matrix[0, 0])
    axes = np.array([[math.cos(yaw), -math.sin(yaw), 0], [math.sin(yaw), math.cos(yaw), 0], [0, 0, 1]])
    local = (points @ mapping[:3, :3].T + mapping[:3, 3]) @ axes
    low, high = local.min(axis=0), local.max(axis=0)
    return tuple((axes @ (low + high) / 2).round(5).tolist()), tuple((high - low).round(5).tolist()), round(yaw, 6)


def _as_before(entry: SceneObject, earlier: SceneObject | None) -> SceneObject:
    """With all that the document knew of it, and the document's own numbers where Blender's only round them."""
    if not earlier:
        return entry
    if same_box(entry, earlier):
        return replace(earlier, id=entry.id, category=entry.category, name=entry.name)
    size = earlier.size if math.dist(entry.size, earlier.size) < _SAME else entry.size
    return replace(entry, size=size, support=entry.support or earlier.support, extra=earlier.extra)


def _own_corners(item: bpy.types.Object) -> Array:
    """Its bounds; or, while those are as they were built, its box in the document, which a model need not fill."""
    bounds, built = item.bound_box, item.get(BUILT_BOX)
    if built and math.dist((*bounds[0][:], *bounds[6][:]), built[3:]) < _SAME:
        return _UNIT_BOX * built[:3]
    return np.array(bounds)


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
