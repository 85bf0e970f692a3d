"""The kit that every design is made of. Each part takes a material and plain numbers, in metres."""

import itertools
import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from ..scene.boxes import Array
from .mesh import Bulb, Material
from .shape import Patch, Shape, Span, length, middle

Point = Sequence[float] | Array
Points = Sequence[Point] | Array

_SHARP = math.cos(math.radians(40))  # a greater turn than this is shaded as an edge


def box(material: Material, x: Span, y: Span, z: Span, bevel: float = 0.003) -> Shape:
    centre, half = np.array([[middle(x), middle(y), middle(z)], [length(x) / 2, length(y) / 2, length(z) / 2]])
    half = np.abs(half)
    signs, cut, triangles = _box_template(bevel > 0)
    return _part(material, centre + signs * (half - cut * min(bevel, 0.6 * min(half))), triangles)


def sheet(material: Material, grid: Array) -> Shape:
    """A smooth surface through `[rows, columns, 3]` points. With rows along +y and columns along +x it faces up."""
    return _part(material, grid.reshape(-1, 3), _grid_triangles(*grid.shape[:2], closed=False))


def shell(material: Material, grid: Array, thickness: float) -> Shape:
    """A `sheet` with a second skin this far behind it, which meets it at the edges."""
    normals = _unit(np.cross(np.gradient(grid, axis=1), np.gradient(grid, axis=0)))
    behind = grid.copy()
    behind[1:-1, 1:-1] -= thickness * normals[1:-1, 1:-1]
    return sheet(material, grid) + sheet(material, behind[::-1])


def patchwork(materials: Sequence[Material], grid: Array, choices: Array) -> Shape:
    """A `sheet` whose cells are each of the material that `choices`, `[rows - 1, columns - 1]`, numbers."""
    points, cells = grid.reshape(-1, 3), _grid_triangles(*grid.shape[:2], closed=False).reshape(-1, 2, 3)
    chosen = [cells[choices.ravel() == index].reshape(-1, 3) for index in range(len(materials))]
    return Shape(
        tuple(Patch(points, own, material) for own, material in zip(chosen, materials, strict=True) if len(own))
    )


def loft(material: Material, rings: Sequence[Points] | Array, caps: bool = True, smooth: bool = False) -> Shape:
    """A skin over closed rings, each counter-clockwise seen from the next. A cap is a fan about its ring's middle."""
    grid = np.asarray(rings, dtype=float)
    if caps:
        ends = np.broadcast_to(grid[[0, -1]].mean(axis=1, keepdims=True), (2, *grid.shape[1:]))
        grid = np.concatenate([ends[:1], grid, ends[1:]])
    if not smooth and len(grid) > 2:
        steps = _unit(np.diff(grid, axis=0))
        repeats = np.ones(len(grid), dtype=int)
        repeats[1:-1] += (steps[1:] * steps[:-1]).sum(axis=2).mean(axis=1) < _SHARP
        if caps:
            repeats[[1, -2]] = 2
        grid = np.repeat(grid, repeats, axis=0)
    rows, columns = grid.shape[:2]
    triangles = _grid_triangles(rows, columns, closed=True)
    if caps:
        # One vertex for each fan's middle: at the tip of a single sliver, Blender could not work out a normal.
        triangles = np.clip(triangles, columns - 1, (rows - 1) * columns)
    return _part(material, grid.reshape(-1, 3), triangles)


def lathe(material: Material, profile: Points, sides: int = 24, caps: bool = True) -> Shape:
    """`(radius, z)` points turned about the z axis. They run up the outside, and down the inside if there is one."""
    radius, z = np.asarray(profile, dtype=float).T[:, :, None, None]
    return loft(material, radius * _circle(sides) + z * (0, 0, 1), caps)


def cylinder(material: Material, radius: float, z: Span, bevel: float = 0.002, sides: int = 24) -> Shape:
    cut = min(bevel, 0.3 * length(z), 0.3 * radius)
    profile = [(radius - cut, z[0]), (radius, z[0] + cut), (radius, z[1] - cut), (radius - cut, z[1])]
    return lathe(material, profile if cut else profile[1:3], sides)


def ball(material: Material, radius: float, sides: int = 12) -> Shape:
    angles = np.linspace(0, math.pi, sides // 2 + 1)
    return lathe(material, radius * np.column_stack([np.sin(angles), -np.cos(angles)]), sides, caps=False)


def hoop(material: Material, radius: float, thickness: float, sides: int = 24) -> Shape:
    """A torus about the z axis; `thickness` is the radius of its wire."""
    wire = _circle(8)[:, :2] * thickness + (radius, 0)
    rings = wire[:, :1, None] * _circle(sides) + wire[:, 1:, None] * (0, 0, 1)
    return _part(material, rings.reshape(-1, 3), _grid_triangles(9, sides, closed=True) % (8 * sides))


def tube(material: Material, path: Points, radius: float | Sequence[float], bend: float = 0, sides: int = 8) -> Shape:
    """A round bar along a path, whose corners are rounded over `bend`. Several radii taper it from end to end."""
    points = rounded(path, bend) if bend else np.asarray(path, dtype=float)
    steps = _unit(np.diff(points, axis=0))
    tangents = _unit(np.concatenate([steps[:1], steps[1:] + steps[:-1], steps[-1:]]))
    # The axis least along the path gives every ring a frame that does not twist.
    axis = np.eye(3)[np.abs(tangents).max(axis=0).argmin()]
    first = _unit(axis - (tangents @ axis)[:, None] * tangents)
    second = tangents[:, [1, 2, 0]] * first[:, [2, 0, 1]] - tangents[:, [2, 0, 1]] * first[:, [1, 2, 0]]
    given = np.atleast_1d(radius)
    radii = np.interp(np.linspace(0, len(given) - 1, len(points)), np.arange(len(given)), given)
    ring = _circle(sides)[:, :2] @ np.stack([first, second], axis=1)
    return loft(material, points[:, None] + radii[:, None, None] * ring)


def post(material: Material, foot: Point, head: Point, half_widths: Span, square: bool = False) -> Shape:
    """A leg with level ends, which may lean and taper."""
    section = _SQUARE if square else _circle(12)
    return loft(material, [section * half_widths[0] + foot, section * half_widths[1] + head])


def slab(material: Material, outline: Points, z: Span, bevel: float = 0.0) -> Shape:
    """A counter-clockwise outline, extruded. All of it must be in sight from the mean of its points."""
    points = np.asarray(outline, dtype=float)[:, :2]
    steps = _unit(np.roll(points, -1, axis=0) - points)
    points = np.repeat(points, 1 + ((steps * np.roll(steps, 1, axis=0)).sum(axis=1) < _SHARP), axis=0)
    low, high = points.min(axis=0), points.max(axis=0)
    cut = min(bevel, 0.3 * length(z), 0.3 * (high - low).min())
    inner = points - (2 * points - low - high) * cut / (high - low)
    levels = [(inner, z[0]), (points, z[0] + cut), (points, z[1] - cut), (inner, z[1])]
    rings = [np.column_stack([ring, np.full(len(ring), level)]) for ring, level in levels]
    return loft(material, rings if cut else rings[1:3])


def decal(material: Material, outline: Points, z: float) -> Shape:
    """The top of a `slab` alone: a patch of colour to lay just above a face."""
    ring = np.column_stack([np.asarray(outline, dtype=float)[:, :2], np.full(len(outline), z)])
    fan = np.arange(len(ring))
    triangles = np.column_stack([fan, np.roll(fan, -1), np.full(len(ring), len(ring))])
    return _part(material, np.vstack([ring, ring.mean(axis=0)]), triangles)


def rectangle(x: Span, y: Span) -> Array:
    return np.array([(x[0], y[0], 0), (x[1], y[0], 0), (x[1], y[1], 0), (x[0], y[1], 0)])


def rounded_rectangle(x: Span, y: Span, corner: float, z: float = 0.0) -> Array:
    """A ring for `loft` or an outline for `slab`. Every one has the same number of points."""
    half = np.array([length(x) / 2, length(y) / 2, 0])
    radius = min(max(corner, 0), 0.97 * min(half[:2]))
    signs, arcs = _corner_template()
    return signs * (half - radius) + arcs * radius + (middle(x), middle(y), z)


def vessel(material: Material, x: Span, y: Span, corner: float, profile: Points, caps: bool = True) -> Shape:
    """What `lathe` is to a circle, for a rounded rectangle. The profile's points are `(inset, z)`."""
    return loft(material, _inset_rings(x, y, corner, profile), caps)


def cushion(material: Material, x: Span, y: Span, z: Span, radius: float = 0.03, dome: float = 0.0) -> Shape:
    """A soft box. Its top falls by `dome` from the middle to the edges."""
    reach = min(length(x), length(y)) / 2
    radius, dome = min(radius, 0.6 * reach, 0.38 * length(z)), min(dome, 0.2 * length(z))
    edge = [(radius * (1 - math.sin(turn)), radius * (1 - math.cos(turn))) for turn in (0, 0.52, 1.05, math.pi / 2)]
    inner = reach - radius
    profile = [(radius + 0.1 * inner, z[0]), *((by, z[0] + rise) for by, rise in edge)]
    profile += [(by, z[1] - dome - drop) for by, drop in reversed(edge)]
    profile += [(radius + share * inner, z[1] - dome * (1 - share) ** 2) for share in ((0.3, 0.7) if dome else (0.1,))]
    return loft(material, _inset_rings(x, y, 1.4 * radius, profile), smooth=True)


def light(position: Point, radius: float, lumens: float) -> Shape:
    return Shape(bulbs=(Bulb((position[0], position[1], position[2]), radius, lumens),))


def rounded(path: Points, bend: float) -> Array:
    """A path or profile with each corner replaced by a curve that starts `bend` before it, or halfway along a side."""
    points = np.asarray(path, dtype=float)
    corners = points[1:-1, None]
    arms = np.stack([points[:-2], points[2:]], axis=1) - corners
    arms *= np.minimum(bend / np.maximum(np.linalg.norm(arms, axis=2, keepdims=True), 1e-9), 0.45)
    along = np.linspace(0, 1, 5)
    curves = corners + np.column_stack([(1 - along) ** 2, along**2]) @ arms
    return np.concatenate([points[:1], curves.reshape(-1, points.shape[1]), points[-1:]])


def arc(radius: float, start: float, end: float, count: int = 9) -> Array:
    """Points about the z axis, between two angles in degrees."""
    angles = np.radians(np.linspace(start, end, count))
    return radius * np.column_stack([np.cos(angles), np.sin(angles), np.zeros(count)])


def fluted(material: Material, radius: float, z: Span, flutes: int, depth: float) -> Shape:
    """A cylinder with rounded ribs."""
    ring = _circle(4 * flutes) * (radius - depth * np.resize([0, 0.25, 1, 0.25], 4 * flutes))[:, None]
    return loft(material, [ring + np.array([0, 0, level]) for level in z])


def ellipse(half_x: float, half_y: float, sides: int = 40) -> Array:
    return _circle(sides) * (half_x, half_y, 0)


def _part(material: Material, vertices: Array, triangles: Array) -> Shape:
    return Shape((Patch(vertices, triangles, material),))


def _unit(vectors: Array) -> Array:
    return vectors / np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True) + 1e-24)


def _inset_rings(x: Span, y: Span, corner: float, profile: Points) -> list[Array]:
    return [
        rounded_rectangle((x[0] + by, x[1] - by), (y[0] + by, y[1] - by), max(corner - by, 0.3 * corner), z)
        for by, z in profile
    ]


_SQUARE = np.repeat([(1.0, -1, 0), (1, 1, 0), (-1, 1, 0), (-1, -1, 0)], 2, axis=0)


@cache
def _circle(sides: int) -> Array:
    angles = np.arange(sides) * math.tau / sides
    return np.column_stack([np.cos(angles), np.sin(angles), np.zeros(sides)]).round(12)


@cache
def _corner_template() -> tuple[Array, Array]:
    """Each corner's arc, between two points a little along the sides, which keep the sides' shading flat."""
    arc = _circle(16)[[0, 0, 1, 2, 3, 4, 4]]
    signs = np.array([(1, 0.85, 0), *[(1, 1, 0)] * 5, (0.85, 1, 0)])
    quarter = np.array([(0, 1, 0), (-1, 0, 0), (0, 0, 1)])
    turns = [np.linalg.matrix_power(quarter, count) for count in range(4)]
    return np.concatenate([signs @ turn for turn in turns]), np.concatenate([arc @ turn for turn in turns])


@cache
def _grid_triangles(rows: int, columns: int, closed: bool) -> Array:
    here = np.arange(rows * columns).reshape(rows, columns)
    beside = np.roll(here, -1, axis=1)
    if not closed:
        here, beside = here[:, :-1], beside[:, :-1]
    corners = [here[:-1], beside[:-1], beside[1:], here[:-1], beside[1:], here[1:]]
    return np.stack(corners, axis=-1).reshape(-1, 3)


@cache
def _box_template(bevelled: bool) -> tuple[Array, Array, Array]:
    """Per vertex, its corner's signs and the axes along which the bevel draws it in; then the triangles."""
    points = [(np.array(signs), 1 - axis) for signs in itertools.product((-1, 1), repeat=3) for axis in np.eye(3)]
    places = np.array([signs * (1 - 0.2 * cut) for signs, cut in points])
    order: list[int] = []
    triangles: list[tuple[int, int, int]] = []
    for normal in map(np.array, itertools.product((-1, 0, 1), repeat=3)):
        if not normal.any() or (not bevelled and np.abs(normal).sum() > 1):
            continue
        face = np.flatnonzero(np.isclose(places @ normal, (places @ normal).max()))
        spokes = places[face] - places[face].mean(axis=0)
        angles = np.arctan2(np.cross(spokes[0], spokes) @ normal, spokes @ spokes[0])
        triangles += [(len(order), len(order) + step, len(order) + step + 1) for step in range(1, len(face) - 1)]
        order += face[np.argsort(angles)].tolist()
    return np.array([points[i][0] for i in order]), np.array([points[i][1] for i in order]), np.array(triangles)
