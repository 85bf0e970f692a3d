"""The triangles of one part of a shape, before it is repeated."""

import math
import random
from functools import cache

import numpy as np

from ..scene.boxes import Array
from ..scene.errors import InputError
from ..scene.lettering import strokes
from . import parts as kit
from .mesh import Material
from .recipe import Part
from .shape import Patch, Shape, Span, about, join, length, middle

BLANK = Material("paint", "")  # stands for the part's material until each copy is given its own
SHADED = Material("paint", "-")  # and for a darker shade of it
_ALONG = {"x": (0, 90, 0), "-x": (0, -90, 0), "y": (-90, 0, 0), "-y": (90, 0, 0), "z": (0, 0, 0), "-z": (180, 0, 0)}
_MOST_FLAT_SIDES = 8
_LEAVES = 110


def solid(part: Part, rng: random.Random, small: bool) -> Shape:
    """`small` parts, which are slight beside the whole shape or much repeated, get fewer triangles."""
    sides, bend = part.settings.get("sides", 12 if small else 24), part.settings.get("bend", 0)
    if part.kind == "tube":
        radius, path = part.arguments
        return kit.tube(BLANK, path, radius, bend, sides=6 if small else 10)
    if part.kind == "extrude":
        axis, span, outline = part.arguments
        return _extruded(np.array(outline), bend, axis, span)
    if part.kind == "text":
        return _lettered(*part.arguments)
    if part.kind == "lathe":
        shape = _lathed(np.array(part.arguments[0]), bend, sides)
    else:
        shape = in_box(_upright(part, own_size(part), sides, rng, small), part)
    return _faceted(shape) if sides <= _MOST_FLAT_SIDES and part.kind != "sphere" else shape


def own_size(part: Part) -> tuple[float, float, float]:
    """The size of a part's box, as the part sees it before `along` lays it over."""
    x, y, z = map(length, part.arguments[:3])
    return {"x": (z, y, x), "y": (x, z, y), "z": (x, y, z)}[part.settings.get("along", "z")[-1]]


def in_box(upright: Shape, part: Part) -> Shape:
    laid = upright.turned(*_ALONG[part.settings["along"]]) if "along" in part.settings else upright
    return laid.fitted(*part.arguments[:3])


def sphere_points(count: int) -> Array:
    """Evenly spread over the unit sphere, by the golden angle."""
    z = 1 - (2 * np.arange(count) + 1) / count
    return np.column_stack([disc_directions(count) * np.sqrt(1 - z * z)[:, None], z])


def disc_directions(count: int) -> Array:
    angles = np.arange(count) * math.pi * (3 - math.sqrt(5))
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _upright(part: Part, size: tuple[float, float, float], sides: int, rng: random.Random, small: bool) -> Shape:
    """At any scale, unless it has a bevel."""
    x, y, z = (about(0, side / 2) for side in size)
    taper = part.settings.get("taper", 0 if part.kind == "cone" else 1)
    match part.kind:
        case "box" if taper == 1:
            return kit.box(BLANK, x, y, z, bevel=0 if small else min(0.12 * min(size), 0.012 * max(size)))
        case "box":
            return kit.post(BLANK, (0, 0, 0), (0, 0, 1), (1, taper), square=True)
        case "cushion":
            return kit.cushion(BLANK, x, y, z, radius=0.3 * min(size))
        case "cylinder" | "cone":
            return kit.lathe(BLANK, [(1, 0), (taper, 1)], sides).turned(z=180 / sides - 90)
        case "sphere":
            return kit.ball(BLANK, 1, max(sides - 2 * small, 4))
        case "dome":
            angles = np.linspace(0, math.pi / 2, sides // 4 + 2)
            return kit.lathe(BLANK, np.column_stack([np.cos(angles), np.sin(angles)]), sides)
        case "roof" | "wedge":
            return _extruded(np.array([(-1, 0), (1, 0), (part.kind == "wedge", 1)], dtype=float), 0, 0, (0, 1))
        case "ring":
            wire = min(size[2] / 2, 0.24 * min(size[:2]))
            return kit.hoop(BLANK, min(size[:2]) / 2 - wire, wire, 12 if small else 28)
        case "blob":
            return _lump(BLANK, rng, 1 if small else 2, 0.07)
        case "rock":
            return _rock(rng, 1 if small else 2)
        case "block":
            return _block(rng, size)
        case _:
            return _foliage(rng, _LEAVES // 3 if small else _LEAVES)


@cache
def _geodesic(splits: int) -> tuple[Array, Array]:
    """The vertices and triangles of a unit sphere, from an octahedron."""
    faces = np.array([np.diag([x, y, z])[:: x * y * z] for x in (1, -1) for y in (1, -1) for z in (1, -1)], dtype=float)
    for _ in range(splits):
        middles = faces + np.roll(faces, -1, axis=1)
        middles /= np.linalg.norm(middles, axis=2, keepdims=True)
        corners = np.stack([faces, middles, np.roll(middles, 1, axis=1)], axis=2).reshape(-1, 3, 3)
        faces = np.concatenate([middles, corners])
    vertices, index = np.unique(faces.reshape(-1, 3).round(9) + 0.0, axis=0, return_inverse=True)
    return vertices, index.reshape(-1, 3)


def _lump(material: Material, rng: random.Random, splits: int, roughness: float) -> Shape:
    vertices, triangles = _geodesic(splits)
    radii = np.array([rng.uniform(1 - roughness, 1 + roughness) for _ in vertices])
    return Shape((Patch(vertices * radii[:, None], triangles, material),))


def _rock(rng: random.Random, splits: int) -> Shape:
    """A ball cut by planes, as stone splits."""
    ((vertices, triangles, _),) = _lump(BLANK, rng, splits, 0.05).patches
    for normal in sphere_points(9) + np.array([rng.uniform(-0.3, 0.3) for _ in range(27)]).reshape(9, 3):
        vertices = (
            vertices / np.maximum(vertices @ normal / np.linalg.norm(normal) / rng.uniform(0.6, 0.85), 1)[:, None]
        )
    vertices[:, 2] = np.maximum(vertices[:, 2], -0.45)
    return _faceted(Shape((Patch(vertices, triangles, BLANK),)))


def _block(rng: random.Random, size: tuple[float, float, float]) -> Shape:
    """A box with dented sides and chipped edges, whose top and bottom stay level."""
    side = np.column_stack([np.ones(4), np.linspace(-1, 0.5, 4)])
    ring = np.concatenate([side @ np.linalg.matrix_power([(0, 1), (-1, 0)], turn) for turn in range(4)])
    chip, rings = 0.06 * min(size), []
    for level in (-1, -0.92, -0.4, 0.3, 0.92, 1):
        dents = chip * (np.array([[rng.random()] for _ in ring]) + (abs(level) == 1))
        rings.append(np.column_stack([ring * size[:2] / 2 - np.trunc(ring) * dents, np.full(16, level * size[2] / 2)]))
    return _faceted(kit.loft(BLANK, rings))


def _foliage(rng: random.Random, count: int) -> Shape:
    """Leaves that stand out at all angles from a darker core."""
    noise = np.random.default_rng(rng.getrandbits(32))
    out = sphere_points(count)
    along, across = out * 0.6 + noise.normal(size=(count, 3)) * 0.6, out + noise.normal(size=(count, 3)) * 0.4
    across = np.cross(along, across)
    reach = 2.3 / math.sqrt(count)
    along *= reach / np.linalg.norm(along, axis=1, keepdims=True)
    across *= 0.6 * reach / np.linalg.norm(across, axis=1, keepdims=True)
    middles = out * noise.uniform(0.85, 1.0, (count, 1))
    vertices = np.stack([middles - along, middles - across, middles + along, middles + across], axis=1).reshape(-1, 3)
    triangles = (np.arange(count)[:, None, None] * 4 + np.array([(0, 1, 2), (0, 2, 3)])).reshape(-1, 3)
    return Shape((Patch(vertices, triangles, BLANK),)) + _lump(SHADED, rng, 2, 0.1).scaled(0.85, 0.85, 0.85)


def _faceted(shape: Shape) -> Shape:
    def apart(patch: Patch) -> Patch:
        corners = patch.vertices[patch.triangles.ravel()]
        return Patch(corners, np.arange(len(corners)).reshape(-1, 3), patch.material)

    return Shape(tuple(map(apart, shape.patches)))


def _twice_area(outline: Array) -> float:
    x, y = outline.T
    return float(x @ np.roll(y, -1) - y @ np.roll(x, -1))


def _lathed(profile: Array, bend: float, sides: int) -> Shape:
    if profile[:, 0].min() < 0 or not profile[:, 0].any():
        raise InputError("the radii of a profile must be 0 or more, and one of them above 0")
    if _twice_area(np.vstack([(0, profile[0, 1]), profile, (0, profile[-1, 1])])) < 0:
        profile = profile[::-1]
    is_loop = len(profile) > 2 and (profile[0] == profile[-1]).all()
    points = kit.rounded(profile, bend) if bend else profile
    return kit.lathe(BLANK, points, sides, caps=not is_loop).turned(z=180 / sides)


def _extruded(outline: Array, bend: float, axis: int, span: Span) -> Shape:
    if (outline[0] == outline[-1]).all():
        outline = outline[:-1]
    if _twice_area(outline) < 0:
        outline = outline[::-1]
    if bend:
        outline = kit.rounded(np.vstack([outline[-1:], outline, outline[:1]]), bend)[1:-1]
    faces = _ear_triangles(outline)
    low, high = (np.column_stack([outline, np.full(len(outline), level)]) for level in span)
    ring = np.arange(len(outline)).repeat(1 if bend else 2)
    caps = Shape((Patch(low, faces[:, ::-1], BLANK), Patch(high, faces, BLANK)))
    shape = kit.loft(BLANK, [low[ring], high[ring]], caps=False) + caps
    if axis == 2:
        return shape
    return shape.turned(x=90, z=90) if axis == 0 else shape.turned(x=90).scaled(y=-1)


def _ear_triangles(outline: Array) -> Array:
    """Triangles that cover a counter-clockwise outline, which need not be convex."""
    points = [complex(x, y) for x, y in outline]
    tiny = 1e-10 * float(np.ptp(outline, axis=0).max()) ** 2

    def turn(a: int, b: int, c: int) -> float:
        return ((points[b] - points[a]).conjugate() * (points[c] - points[a])).imag

    left, triangles, misses = list(range(len(points))), [], 0
    while len(left) > 2 and misses < len(left):
        a, b, c, *others = left
        straight = abs(turn(a, b, c)) <= tiny
        if straight or (
            turn(a, b, c) > 0 and not any(min(turn(a, b, p), turn(b, c, p), turn(c, a, p)) >= -tiny for p in others)
        ):
            triangles += [] if straight else [(a, b, c)]
            left, misses = [c, *others, a], 0
        else:
            left, misses = [b, c, *others, a], misses + 1
    if len(left) > 2 or not triangles:
        raise InputError("the outline crosses itself or has no area: list its corners in order, once around")
    return np.array(triangles)


def _lettered(x: Span, y: Span, z: Span, words: str) -> Shape:
    """As large as fits, with letters neither much wider nor much narrower than they should be."""
    width, height = min(length(x), 1.3 * length(z) * len(words)), min(length(z), 2.2 * length(x) / len(words))
    bars = [kit.tube(BLANK, ends, 0.1, sides=4) for ends in _stroke_ends(words)]
    return join(bars).facing_front().fitted(about(middle(x), width / 2), y, about(middle(z), height / 2))


def _stroke_ends(words: str) -> list[Array]:
    """A little longer than the strokes, so that corners close."""
    found = []
    for start, end in strokes(words):
        step = end - start if (end != start).any() else np.array([1.0, 0])
        step = 0.05 * step / np.linalg.norm(step)
        found.append(np.column_stack([[start - step, end + step], np.zeros(2)]))
    return found
