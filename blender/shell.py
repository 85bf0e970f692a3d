"""Meshes for walls, floor and ceiling.

The faces that look into the room are kept apart from the exterior, so that a viewport which hides the backs of faces
shows the room like a doll's house.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from mathutils import Vector
from mathutils.geometry import tessellate_polygon

from ..assets.mesh import Material, Mesh
from ..scene.boxes import Array
from .trim import Dressing, Field
from .walls import THICKNESS, Wall

Point = tuple[float, float, float]
Quad = tuple[Point, Point, Point, Point]


def wall_mesh(wall: Wall, dressing: Dressing, reveal: Material) -> Mesh:
    """The inner face, the sides of the holes and the mouldings, in the wall's frame."""
    xs, zs, solid = _cells(wall, dressing.fields)
    facing, faces = np.zeros(solid.shape, dtype=int), list(dict.fromkeys(field.material for field in dressing.fields))
    for field in dressing.fields:
        index = faces.index(field.material)
        facing[slice(*np.searchsorted(xs[:-1], field.x)), slice(*np.searchsorted(zs[:-1], field.z))] = index
    parts = []
    for index, face in enumerate(faces):
        runs = _runs(xs, zs, solid & (facing == index))
        parts.append((np.array([_upright(left, right, 0.0, *z) for left, right, *z in runs]), face))
    parts += [(np.array(list(_reveals(wall, xs, zs, solid))), reveal), *dressing.mouldings]
    slots = list(dict.fromkeys(material for quads, material in parts if len(quads)))
    indices = [slots.index(material) for quads, material in parts for _ in quads]
    return _quad_mesh(np.concatenate([quads.reshape(-1, 4, 3) for quads, _ in parts]), indices, tuple(slots))


def slab_mesh(corners: Sequence[Sequence[float]], material: Material, *, facing_up: bool) -> Mesh:
    """A floor or a ceiling at z = 0."""
    vertices = np.array([(x, y, 0.0) for x, y in corners])
    triangles = np.array(tessellate_polygon([[Vector(point) for point in (vertices - vertices[0]).tolist()]]))
    first, second, third = vertices[triangles].transpose(1, 0, 2)
    upward = np.cross(second - first, third - first)[:, 2]
    triangles = np.where(((upward > 0) == facing_up)[:, None], triangles, triangles[:, ::-1])
    return Mesh(vertices, triangles, np.zeros(len(triangles), dtype=int), (material,))


def exterior_mesh(walls: Sequence[Wall], material: Material) -> Mesh:
    """The outer faces of the walls, a roof and an underside, which keep light from leaking in at the joints."""
    skins = []
    for wall in walls:
        x, y, z = np.array(list(_outer_skin(wall))).transpose(2, 0, 1)
        skins.append(np.stack([*wall.to_world(x, y), z], axis=-1))
    quads = np.concatenate(skins)
    parts = [_quad_mesh(quads, [0] * len(quads), (material,))]
    vertices, triangles = [parts[0].vertices], [parts[0].triangles]
    for level in (-THICKNESS, walls[0].height + THICKNESS):
        slab = slab_mesh([wall.start for wall in walls], material, facing_up=level > 0)
        triangles.append(slab.triangles + sum(map(len, vertices)))
        vertices.append(slab.vertices + np.array([0, 0, level]))
    joined = np.concatenate(triangles)
    return Mesh(np.concatenate(vertices), joined, np.zeros(len(joined), dtype=int), (material,))


def _cells(wall: Wall, fields: Sequence[Field] = ()) -> tuple[list[float], list[float], Array]:
    """The grid that the edges of the holes and fields draw on the wall, and which of its cells are solid."""
    across = [(0.0, wall.length), *((hole.left, hole.right) for hole in wall.holes), *(field.x for field in fields)]
    up = [(0.0, wall.height), *((hole.bottom, hole.top) for hole in wall.holes), *(field.z for field in fields)]
    xs, zs = np.unique(np.clip(across, *across[0])).tolist(), np.unique(np.clip(up, *up[0])).tolist()
    solid = np.ones((len(xs) - 1, len(zs) - 1), dtype=bool)
    for hole in wall.holes:
        solid[xs.index(hole.left) : xs.index(hole.right), zs.index(hole.bottom) : zs.index(hole.top)] = False
    return xs, zs, solid


def _spans(edges: Sequence[float], filled: Array) -> list[tuple[float, float]]:
    """Where each run of filled cells starts and ends."""
    changes = np.flatnonzero(np.diff(filled, prepend=False, append=False))
    return [(edges[start], edges[end]) for start, end in changes.reshape(-1, 2)]


def _runs(xs: list[float], zs: list[float], solid: Array) -> Iterator[tuple[float, float, float, float]]:
    for (left, right), column in zip(pairwise(xs), solid, strict=True):
        for bottom, top in _spans(zs, column):
            yield left, right, bottom, top


def _upright(left: float, right: float, y: float, bottom: float, top: float) -> Quad:
    """It faces the room."""
    return (right, y, bottom), (left, y, bottom), (left, y, top), (right, y, top)


def _reveals(wall: Wall, xs: list[float], zs: list[float], solid: Array) -> Iterator[Quad]:
    """The faces between solid and open cells, through the thickness of the wall."""
    back = -wall.thickness
    outer = dict(zip(xs, _outer_xs(wall, xs), strict=True))
    framed = np.pad(solid, 1, constant_values=True)
    for index, x in enumerate(xs):
        before, after = framed[index, 1:-1], framed[index + 1, 1:-1]
        jambs = _spans(zs, before & ~after) + [span[::-1] for span in _spans(zs, after & ~before)]
        for first, last in jambs:
            yield (outer[x], back, first), (x, 0, first), (x, 0, last), (outer[x], back, last)
    for index, z in enumerate(zs):
        below, above = framed[1:-1, index], framed[1:-1, index + 1]
        sills = _spans(xs, below & ~above) + [span[::-1] for span in _spans(xs, above & ~below)]
        for first, last in sills:
            yield (outer[first], back, z), (outer[last], back, z), (last, 0, z), (first, 0, z)


def _outer_xs(wall: Wall, xs: list[float]) -> list[float]:
    least, most = wall.ends(-wall.thickness)
    return [min(max(x, least), most) for x in xs]


def _outer_skin(wall: Wall) -> Iterator[Quad]:
    xs, zs, solid = _cells(wall)
    back, low, high = -wall.thickness, -THICKNESS, wall.height + THICKNESS
    least, most = wall.ends(back)
    framed = np.pad(solid, 1, constant_values=True)
    for left, right, bottom, top in _runs([least, *_outer_xs(wall, xs), most], [low, *zs, high], framed):
        if right > left:
            yield _upright(right, left, back, bottom, top)
    yield (least, back, high), (most, back, high), (wall.length, 0, high), (0, 0, high)
    yield (most, back, low), (least, back, low), (0, 0, low), (wall.length, 0, low)


def _quad_mesh(quads: Array, material_indices: Sequence[int], materials: tuple[Material, ...]) -> Mesh:
    triangles = (4 * np.arange(len(quads))[:, None] + [0, 1, 2, 0, 2, 3]).reshape(-1, 3)
    return Mesh(quads.reshape(-1, 3), triangles, np.repeat(material_indices, 2), materials)
