"""A floor that the artist modelled: its outline, its doors and windows, and whether it has walls."""

import math
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix, Vector

from ..scene import InputError
from ..scene.boxes import Array
from ..scene.document import MAX_CORNERS
from ..scene.floor import Floor, tidy_polygon
from ..scene.rings import rings
from ..scene.vocabulary import OPENINGS
from . import labels
from .adopting import opening_named
from .reading import measure
from .stamps import is_ours
from .standpoints import floor_samples
from .triangles import mesh_arrays, values_of
from .workspace import inverse

_LEVEL = 0.999  # the least upward share of a floor's normal
_THICKEST_SLAB = 0.6
_WELD = 1e-4
_WALL_REACH = 0.3
_EYE = 1.0


@dataclass(frozen=True)
class OwnFloor:
    frame: Array  # from the room to the world: level, and turned as the object is
    outline: list[tuple[float, float]]
    is_only_floor: bool

    @property
    def level(self) -> float:
        return float(self.frame[2, 3])

    @property
    def world_outline(self) -> Array:
        return np.array(self.outline) @ self.frame[:2, :2].T + self.frame[:2, 3]


def read_floor(item: Any, depsgraph: bpy.types.Depsgraph, *, selected_faces: bool) -> OwnFloor:
    """The selected faces; or else the lowest large level of the mesh, and of a slab its top."""
    mesh, matrix = item.data if selected_faces else item.evaluated_get(depsgraph).data, np.array(item.matrix_world)
    vertices, indices = mesh_arrays(mesh)
    points = vertices @ matrix[:3, :3].T + matrix[:3, 3]
    corners = points[indices]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    wanted = np.abs(normals[:, 2]) > _LEVEL * np.linalg.norm(normals, axis=1)
    if selected_faces:
        wanted &= values_of(mesh.polygons, "select", bool)[values_of(mesh.loop_triangles, "polygon_index", np.int32)]
    if not wanted.any():
        raise InputError(f"{item.name} has no level face{' selected' if selected_faces else ''} to take for a floor")
    levels, level_of = np.unique(corners[wanted, :, 2].mean(axis=1).round(2), return_inverse=True)
    areas = np.bincount(level_of, np.abs(normals[wanted, 2]))
    large = levels[areas > 0.5 * areas.max()]
    corners = corners[wanted][levels[level_of] == large[large <= large[0] + _THICKEST_SLAB][-1]]
    height, turn = float(corners[..., 2].mean()), math.atan2(matrix[1, 0], matrix[0, 0])
    frame = np.array(Matrix.Translation((*matrix[:2, 3], height)) @ Matrix.Rotation(turn, 4, "Z"))
    outline = _outline((corners - frame[:3, 3]) @ frame[:3, :2], item.name)
    return OwnFloor(frame, outline, is_only_floor=points[:, 2].max() < height + 0.05)


def openings_around(own: OwnFloor, layer: bpy.types.ViewLayer) -> list[bpy.types.Object]:
    """The artist's objects along the outline that are called doors or windows."""

    def opening_of(part: Any) -> bpy.types.Object | None:
        found = None
        while part:
            named = part.get(labels.CATEGORY) in OPENINGS or opening_named(part.name)
            found, part = part if named and not is_ours(part) and not part.get(labels.ID) else found, part.parent
        return found

    into_room, floor = inverse(own.frame), Floor(own.outline)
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


def _cast(own: OwnFloor, scene: Any, depsgraph: bpy.types.Depsgraph, start: Any, direction: Any) -> float:
    origin, toward = Vector(own.frame[:3] @ (*start, 1)), Vector(own.frame[:3, :3] @ direction)
    hit, location, *_ = scene.ray_cast(depsgraph, origin, toward)
    return (location - origin).length if hit else math.inf


def _outline(triangles: Array, name: str) -> list[tuple[float, float]]:
    """Without the corners at which it runs straight on."""
    if len(found := rings(triangles, _WELD)) != 1:
        raise InputError(f"the floor of {name} has a hole or is in several pieces. Select the faces of one room")
    floor = Floor(np.round(found[0], 4) + 0.0)
    bends = np.linalg.norm(floor.tangents - np.roll(floor.tangents, 1, axis=0), axis=1) > 2e-3
    if bends.sum() > MAX_CORNERS:
        raise InputError(f"the floor of {name} has {bends.sum()} corners, and the limit is {MAX_CORNERS}")
    return tidy_polygon(floor.corners[bends].tolist())
