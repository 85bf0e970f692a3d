"""A floor that the artist modelled: its outline, its doors and windows, and whether it has walls."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix, Vector

from ..scene import InputError, Scene, SceneObject
from ..scene.boxes import Array
from ..scene.document import MAX_CORNERS
from ..scene.floor import Floor, tidy_polygon
from ..scene.vocabulary import OPENINGS
from . import labels
from .adopting import adopt, join, opening_named, set_parent
from .changes import parts_of
from .datablocks import dependencies, new_data, remove_unused
from .lights import BULB
from .reading import measure
from .room import build_room
from .stamps import is_ours
from .standpoints import floor_samples

_LEVEL = 0.999  # the least upward share of a floor's normal
_THICKEST_SLAB = 0.6
_WALL_REACH = 0.3
_EYE = 1.0


@dataclass(frozen=True)
class OwnFloor:
    frame: Array  # from the room to the world: level, and turned as the object is
    outline: list[tuple[float, float]]
    is_only_floor: bool


def read_floor(item: Any, depsgraph: bpy.types.Depsgraph, *, selected_faces: bool) -> OwnFloor:
    """The selected faces; or else the lowest large level of the mesh, and of a slab its top."""
    mesh = item.data if selected_faces else item.evaluated_get(depsgraph).data
    points = np.array([item.matrix_world @ vertex.co for vertex in mesh.vertices]).reshape(-1, 3)
    levels: dict[float, list[list[int]]] = defaultdict(list)
    areas: Counter[float] = Counter()
    for face in (face for face in mesh.polygons if face.select or not selected_faces):
        corners = points[list(face.vertices)]
        normal = np.cross(corners, np.roll(corners, -1, axis=0)).sum(axis=0) / 2
        if abs(normal[2]) > _LEVEL * np.linalg.norm(normal):
            levels[level := round(float(corners[:, 2].mean()), 2)].append(list(face.vertices))
            areas[level] += abs(normal[2])
    if not levels:
        raise InputError(f"{item.name} has no level face{' selected' if selected_faces else ''} to take for a floor")
    large = sorted(level for level, area in areas.items() if area > 0.5 * max(areas.values()))
    faces = levels[max(level for level in large if level <= large[0] + _THICKEST_SLAB)]
    height = float(points[faces[0], 2].mean())
    turn = math.atan2(item.matrix_world[1][0], item.matrix_world[0][0])
    frame = np.array(Matrix.Translation((*item.matrix_world.translation[:2], height)) @ Matrix.Rotation(turn, 4, "Z"))
    flat = ((points - frame[:3, 3]) @ frame[:3, :2]).round(4) + 0.0
    outline = _outline([[tuple(point) for point in flat[face].tolist()] for face in faces], item.name)
    return OwnFloor(frame, outline, is_only_floor=points[:, 2].max() < height + 0.05)


def openings_around(own: OwnFloor, layer: bpy.types.ViewLayer) -> list[bpy.types.Object]:
    """The artist's objects along the outline that are called doors or windows."""

    def opening_of(part: Any) -> bpy.types.Object | None:
        found = None
        while part:
            named = part.get(labels.CATEGORY) in OPENINGS or opening_named(part.name)
            found, part = part if named and not is_ours(part) and not part.get(labels.ID) else found, part.parent
        return found

    into_room, floor = np.linalg.inv(own.frame), Floor(own.outline)
    middles = {item: into_room @ np.append(c.mean(axis=0), 1) for item, c in measure(layer, opening_of).items()}
    return [item for item, (x, y, z, _) in middles.items() if abs(floor.clearance(x, y)) < _WALL_REACH and 0 < z < 3]


def has_walls(own: OwnFloor, scene: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> bool:
    """Whether something stands along most of the outline."""
    floor, shares = Floor(own.outline), np.linspace(0.1, 0.9, 5)
    met = [
        _cast(own, scene, depsgraph, (*(start + tangent * length * share + normal * 0.1), _EYE), (*-normal, 0))
        < _WALL_REACH
        for start, tangent, normal, length in zip(
            floor.corners, floor.tangents, floor.normals, floor.lengths, strict=True
        )
        for share in shares
    ]
    return bool(np.average(met, weights=np.repeat(floor.lengths, len(shares))) > 0.5)


def ceiling_height(own: OwnFloor, scene: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> float | None:
    """Of what is over most of the floor, if anything is."""
    starts = floor_samples(Floor(own.outline), 25).tolist()
    height = 2 + float(np.median([_cast(own, scene, depsgraph, (x, y, 2), (0, 0, 1)) for x, y in starts]))
    return round(height, 3) if height < 10 else None


def add_own_room(
    document: Scene,
    scene: bpy.types.Scene,
    layer: bpy.types.ViewLayer,
    floor: bpy.types.Object,
    own: OwnFloor,
    theirs: dict[bpy.types.Object, SceneObject],
    has_walls: bool,
    has_ceiling: bool,
) -> bpy.types.Collection:
    """Build a room on the artist's floor, without what they have already. It follows that floor when they move it."""
    with new_data(keep=True):
        room = build_room(document)
        scene.collection.children.link(room.collection)
        room.floor.matrix_world = Matrix(own.frame.tolist())
        layer.update()
    built = list(room.collection.objects)
    spare, handle = dependencies(built), room.floor
    twins = {str(item.get(labels.ID)): item for item in built}
    heirs = {twins[entry.id]: item for item, entry in theirs.items()}
    for part in parts_of(built).values():
        overhead = part[labels.PART] == "ceiling"
        if part != handle and (has_ceiling if overhead else has_walls):
            heirs[part] = handle
    bulbs = [item for item in built if item.get(BULB) and item.parent in heirs]
    for item in built:
        if item.parent in heirs and item not in heirs and item not in bulbs:
            set_parent(item, heirs[item.parent])
    bpy.data.batch_remove([*heirs, *bulbs])
    assert isinstance(handle.data, bpy.types.Mesh)
    handle.data.clear_geometry()
    handle.data.materials.clear()
    handle.name = "Room origin"
    remove_unused(spare)
    set_parent(handle, floor)
    join(floor, room.collection)
    if own.is_only_floor:
        floor[labels.CATEGORY] = "floor"
    for item, entry in theirs.items():
        adopt(item, entry, room.collection, handle)
    layer.update()
    return room.collection


def _cast(own: OwnFloor, scene: Any, depsgraph: bpy.types.Depsgraph, start: Any, direction: Any) -> float:
    origin, toward = Vector(own.frame[:3] @ (*start, 1)), Vector(own.frame[:3, :3] @ direction)
    hit, location, *_ = scene.ray_cast(depsgraph, origin, toward)
    return (location - origin).length if hit else math.inf


def _outline(faces: list[list[tuple[float, ...]]], name: str) -> list[tuple[float, float]]:
    """The one ring of edges that belong to a single face, without the corners at which it runs straight on."""
    edges = Counter(frozenset(pair) for face in faces for pair in zip(face, face[1:] + face[:1], strict=True))
    neighbours = defaultdict(list)
    for one, other in (sorted(edge) for edge, count in edges.items() if count == 1 and len(edge) == 2):
        neighbours[one].append(other)
        neighbours[other].append(one)
    is_ring = bool(neighbours) and all(len(pair) == 2 for pair in neighbours.values())
    ring = [min(neighbours), neighbours[min(neighbours)][0]] if is_ring else []
    while ring and (following := next(point for point in neighbours[ring[-1]] if point != ring[-2])) != ring[0]:
        ring.append(following)
    if not ring or len(ring) < len(neighbours):
        raise InputError(f"the floor of {name} has a hole or is in several pieces. Select the faces of one room")
    floor = Floor(ring)
    bends = np.linalg.norm(floor.tangents - np.roll(floor.tangents, 1, axis=0), axis=1) > 2e-3
    if bends.sum() > MAX_CORNERS:
        raise InputError(f"the floor of {name} has {bends.sum()} corners, and the limit is {MAX_CORNERS}")
    return tidy_polygon(floor.corners[bends].tolist())
