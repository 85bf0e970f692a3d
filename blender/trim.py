"""What is fixed to a wall and has no object of its own: skirting, mouldings, sockets, and patches of another finish.

All but the cornice is thinner than a back panel, so that it stays hidden in furniture that is flush with the wall, and
in no round measure, so that it shares no plane with it. None of it has a back, which would show in a doll's house view.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..assets import Material, Style
from ..assets.materials import BLACK, TILES, WHITE
from ..assets.shape import Span, about, bays, inset, length
from ..scene import Scene
from ..scene.boxes import Array
from .walls import Wall

DEPTH = 0.0087
_NEAR = 0.13  # what stands within this of a wall is against it, and a cornice is no deeper
_KITCHEN_UNITS = ("counter", "sink", "stove", "dishwasher")
_FEATURED = (
    "bed",
    "sofa",
    "desk",
    "cabinet",
    "treadmill",
    "mirror",
    "bookshelf",
)  # the wall behind the first of these is the feature wall
_COVE = [(0.0, -1.0), (0.1, -1.0), (0.14, -0.86), (0.24, -0.55), (0.5, -0.27), (0.86, -0.14), (1.0, -0.1), (1.0, 0.0)]


class Field(NamedTuple):
    """A rectangle in a wall's frame, and what it is faced with."""

    x: Span
    z: Span
    material: Material


class Neighbour(NamedTuple):
    """An object that is against a wall, as a rectangle in the wall's frame."""

    x: Span
    z: Span
    category: str
    hangs: bool
    backed: bool  # its back is to the wall


class Dressing(NamedTuple):
    fields: list[Field]  # later ones cover earlier ones
    mouldings: list[tuple[Array, Material]]  # quads, [N, 4, 3]


def dress_walls(scene: Scene, walls: Sequence[Wall], style: Style) -> list[Dressing]:
    neighbours = _neighbours(scene, walls)
    headroom = min((walls[0].height - other.z[1] for near in neighbours for other in near), default=1.0)
    cornice = min(style.cornice, headroom - 0.003, walls[0].height / 20)
    backs = [(other.category, index) for index, near in enumerate(neighbours) for other in near if other.backed]
    feature = next((index for kind in _FEATURED for category, index in backs if category == kind), None)
    cooking = any(item.category == "stove" for item in scene.objects)
    dressings = []
    for index, (wall, near) in enumerate(zip(walls, neighbours, strict=True)):
        face = style.feature if style.feature and index == feature else style.wall
        fields = [Field((0, wall.length), (0, wall.height), face)]
        if style.dado and wall.height > 1.5 * style.dado_height:
            fields.append(Field((0, wall.length), (0, style.dado_height), style.dado))
        mouldings = list(_lower_mouldings(wall, near, fields, style))
        if cornice > 0.03:
            mouldings += [
                (quads, style.ceiling) for quads in _run(wall, np.add(np.multiply(_COVE, cornice), (0, wall.height)))
            ]
        fields += _tiling(wall, near, style, cooking)
        if scene.room_type and scene.room_type != "bathroom":
            mouldings += _sockets(wall, near)
        dressings.append(Dressing(fields, mouldings))
    return dressings


def _neighbours(scene: Scene, walls: Sequence[Wall]) -> list[list[Neighbour]]:
    poses = np.array([(*item.center[:2], *item.size[:2], item.yaw) for item in scene.objects]).reshape(-1, 5)
    found = []
    for wall in walls:
        offset, turn = poses[:, :2] - wall.start, poses[:, 4] - wall.angle
        cos, sin = np.cos(wall.angle), np.sin(wall.angle)
        along, out = offset @ (cos, sin), offset @ (-sin, cos)
        shares = np.abs(np.column_stack([np.cos(turn), np.sin(turn)])) / 2
        wide, deep = (poses[:, 2:4] * shares).sum(axis=1), (poses[:, 2:4] * shares[:, ::-1]).sum(axis=1)
        near = (np.abs(out - deep) < _NEAR) & (along + wide > 0.01) & (along - wide < wall.length - 0.01)
        items = [(scene.objects[i], about(along[i], wide[i]), np.cos(turn[i]) < -0.9) for i in np.flatnonzero(near)]
        found.append([Neighbour(x, (o.bottom, o.top), o.category, o.support == "wall", back) for o, x, back in items])
    return found


def _tiling(wall: Wall, near: Sequence[Neighbour], style: Style, cooking: bool) -> Iterator[Field]:
    """A splashback from the worktop to the wall cabinets and the hood, and tiles to the ceiling where one washes."""
    cabinets = min((other.z[0] for other in near if other.category == "wall_cabinet"), default=1.45)
    for other in near:
        if cooking and other.category in _KITCHEN_UNITS:
            yield Field(inset(other.x, -0.03), (0.85, max(cabinets, 1.1)), style.splashback)
        elif cooking and other.category == "range_hood" and other.backed:
            yield Field(other.x, (0.85, other.z[0] + 0.02), style.splashback)
        elif style.dado and style.dado.finish in TILES and other.category in ("bathtub", "shower"):
            yield Field(inset(other.x, -_NEAR), (0, wall.height), style.dado)


def _lower_mouldings(
    wall: Wall, near: Sequence[Neighbour], fields: Sequence[Field], style: Style
) -> Iterator[tuple[Array, Material]]:
    lowest = fields[-1].material
    if lowest.finish in (*TILES, "masonry", "rock", "plates", "cobbles", "flagstones", "earth"):
        return
    top = min(style.skirting, wall.height / 4)
    skirting = [(DEPTH, 0), (DEPTH, 0.8 * top), (0.5 * DEPTH, 0.86 * top), (0.4 * DEPTH, top), (0, top)]
    paint = lowest if len(fields) > 1 and lowest.finish in ("paint", "panelling") else style.trim
    yield from ((quads, paint) for quads in _run(wall, skirting))
    if paint is style.trim:
        return
    level = style.dado_height
    rail = [(0, level - 0.045), (0.6 * DEPTH, level - 0.04), (DEPTH, level - 0.012), (DEPTH, level), (0, level + 0.003)]
    yield from ((quads, paint) for quads in _run(wall, rail))
    z = (top + 0.08, level - 0.12)
    for free in _clear(wall, z, [other for other in near if other.hangs]) if lowest.finish == "paint" else []:
        for x in bays(inset(free, 0.09), max(0.7, wall.length / 60), gap=0.09) if length(free) > 0.4 else []:
            yield _plaque(x, z, [(0, 0), (0.008, DEPTH), (0.02, 0.5 * DEPTH), (0.03, 0)], closed=False), paint


def _clear(wall: Wall, z: Span, obstacles: Sequence[Neighbour] = ()) -> Iterator[Span]:
    """The stretches of a wall that have no hole and no obstacle at this height."""
    spans = [((hole.left, hole.right), (hole.bottom, hole.top)) for hole in wall.holes]
    spans += [(other.x, other.z) for other in obstacles]
    start = 0.0
    for left, right in [*sorted(x for x, up in spans if up[0] < z[1] and up[1] > z[0]), (wall.length, wall.length)]:
        if (end := min(left, wall.length)) > start:
            yield start, end
        start = max(start, right)


def _run(wall: Wall, profile: Sequence[Span] | Array) -> Iterator[Array]:
    """A `(y, z)` profile, from its foot upward, along a wall: mitred at the corners and stopped at the holes."""
    y, z = np.array(profile).T
    for left, right in _clear(wall, (z.min(), z.max())):
        mitred = np.array([wall.ends(depth) for depth in y])
        start = np.column_stack([np.minimum(mitred[:, 0], right) if left == 0 else np.full_like(y, left), y, z])
        end = np.column_stack(
            [np.maximum(mitred[:, 1], left) if right == wall.length else np.full_like(y, right), y, z]
        )
        yield np.stack([end[:-1], start[:-1], start[1:], end[1:]], axis=1)


def _plaque(x: Span, z: Span, profile: Sequence[Span], closed: bool = True) -> Array:
    """An `(inset, y)` profile around a rectangle."""
    rings = []
    for by, y in profile:
        (left, right), (bottom, top) = inset(x, by), inset(z, by)
        rings.append(np.array([(right, y, bottom), (left, y, bottom), (left, y, top), (right, y, top)]))
    sides = [np.stack([a, np.roll(a, -1, 0), np.roll(b, -1, 0), b], axis=1) for a, b in pairwise(rings)]
    return np.concatenate([*sides, rings[-1][None]] if closed else sides)


def _sockets(wall: Wall, near: Sequence[Neighbour]) -> Iterator[tuple[Array, Material]]:
    """A double socket low on the longest free stretch, and one over the longest counter."""
    places = []
    if length(free := max(_clear(wall, (0.2, 0.45), near), key=length, default=(0, 0))) > 0.5:
        places.append((free[0] + 0.28, 0.33))
    counter = max((other.x for other in near if other.category == "counter" and other.backed), key=length, default=None)
    for free in _clear(wall, (1.1, 1.24), near) if counter else []:
        if counter and length(shared := (max(free[0], counter[0]), min(free[1], counter[1]))) > 0.35:
            places.append((shared[0] + 0.18, 1.17))
    for x, z in places:
        yield _plaque(about(x, 0.076), about(z, 0.042), [(0, 0), (0.003, DEPTH - 0.0005)]), WHITE
        for pin in (-0.046, -0.026, 0.026, 0.046):
            yield _plaque(about(x + pin, 0.0035), about(z, 0.006), [(0, DEPTH)]), BLACK
