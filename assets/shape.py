"""Triangles with materials, and the ways to move, repeat and join them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..scene.boxes import Array
from .mesh import Bulb, Material, Mesh

Span = tuple[float, float]


class Patch(NamedTuple):
    vertices: Array
    triangles: Array
    material: Material


@dataclass(frozen=True, eq=False)
class Shape:
    """One part or many. Every method returns a new shape, and angles are in degrees."""

    patches: tuple[Patch, ...] = ()
    bulbs: tuple[Bulb, ...] = ()

    def __add__(self, other: "Shape") -> "Shape":
        return Shape(self.patches + other.patches, self.bulbs + other.bulbs)

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> "Shape":
        return self._mapped(np.eye(3), np.array([x, y, z]))

    def scaled(self, x: float = 1, y: float = 1, z: float = 1) -> "Shape":
        return self._mapped(np.diag([x, y, z]), np.zeros(3), mirrors=x * y * z < 0)

    def turned(self, x: float = 0, y: float = 0, z: float = 0) -> "Shape":
        """About the origin: first about x, then y, then z."""
        (cx, sx), (cy, sy), (cz, sz) = ((math.cos(angle), math.sin(angle)) for angle in map(math.radians, (x, y, z)))
        rotation = [
            [cy * cz, sx * sy * cz - cx * sz, cx * sy * cz + sx * sz],
            [cy * sz, sx * sy * sz + cx * cz, cx * sy * sz - sx * cz],
            [-sy, sx * cy, cx * cy],
        ]
        return self._mapped(np.array(rotation), np.zeros(3))

    def facing_front(self) -> "Shape":
        """Stand up what was drawn lying: its top now faces the front, and its y is the height."""
        return self.turned(x=90)

    def facing_right(self) -> "Shape":
        """Lay an upright axis along x, as for a wheel."""
        return self.turned(y=90)

    def paired(self) -> "Shape":
        """With its mirror image, left and right."""
        return self + self.scaled(x=-1)

    def at_corners(self) -> "Shape":
        """With its mirror images, left and right, front and back."""
        pair = self.paired()
        return pair + pair.scaled(y=-1)

    def around(self, count: int) -> "Shape":
        """Copies evenly spaced about the z axis."""
        return join(self.turned(z=360 * index / count) for index in range(count))

    def rumpled(self, amount: float, phase: float) -> "Shape":
        """Pushed out of true by smooth waves a hand's breadth or two long, as anything stuffed is."""
        waves = np.array([[3.0, 9, 11], [8, 4, -7], [12, -10, 5]])
        patches = (p._replace(vertices=p.vertices + amount * np.sin(p.vertices @ waves + phase)) for p in self.patches)
        return Shape(tuple(patches), self.bulbs)

    def fitted(self, x: Span, y: Span, z: Span) -> "Shape":
        """Stretched until its bounds are these."""
        low, high = self.bounds()
        start, end = np.array([x, y, z]).T
        scale = (end - start) / np.maximum(high - low, 1e-9)
        fitted = self._mapped(np.diag(scale), start - low * scale)
        shrink = min(float(scale.min()), 1)
        return Shape(fitted.patches, tuple(replace(bulb, radius=bulb.radius * shrink) for bulb in fitted.bulbs))

    def bounds(self) -> tuple[Array, Array]:
        return _bounds(np.concatenate([patch.vertices for patch in self.patches]))

    def to_mesh(self) -> Mesh:
        """One mesh, whose materials are in the order of their first use."""
        slots = {material: slot for slot, material in enumerate(dict.fromkeys(p.material for p in self.patches))}
        counts = [len(patch.triangles) for patch in self.patches]
        starts = np.cumsum([0] + [len(patch.vertices) for patch in self.patches[:-1]])
        vertices = np.concatenate([patch.vertices for patch in self.patches]).astype(np.float32)
        triangles = np.concatenate([patch.triangles for patch in self.patches]) + np.repeat(starts, counts)[:, None]
        indices = np.repeat([slots[patch.material] for patch in self.patches], counts)
        # Poles and sharp edges are made by repeating points, which leaves triangles with no area.
        a, b, c = vertices.astype(float)[triangles.T]
        normals = np.cross(b - a, c - a)
        real = np.einsum("ij,ij->i", normals, normals) > 1e-26
        triangles = triangles[real]
        used = np.zeros(len(vertices), dtype=bool)
        used[triangles] = True
        renumbered = (np.cumsum(used) - 1)[triangles].astype(np.int32)
        grain = np.concatenate([_grain(patch) for patch in self.patches]).astype(np.float32)[used]
        return Mesh(vertices[used], renumbered, indices[real].astype(np.int32), tuple(slots), self.bulbs, grain)

    def _mapped(self, matrix: Array, offset: Array, mirrors: bool = False) -> "Shape":
        patches = tuple(
            Patch(vertices @ matrix.T + offset, triangles[:, ::-1] if mirrors else triangles, material)
            for vertices, triangles, material in self.patches
        )
        bulbs = tuple(replace(bulb, position=tuple((matrix @ bulb.position + offset).tolist())) for bulb in self.bulbs)
        return Shape(patches, bulbs)


def _bounds(points: Array) -> tuple[Array, Array]:
    rows = np.ascontiguousarray(points.T)  # numpy is ten times slower along the other axis
    return rows.min(axis=1), rows.max(axis=1)


def _grain(patch: Patch) -> Array:
    """Each part is cut along its length, from a place of its own in the timber."""
    points = patch.vertices
    if patch.material.finish not in ("wood", "oils", "abstract"):
        return np.zeros_like(points)
    low, high = _bounds(points)
    order = np.argsort((low - high).round(4), kind="stable")
    place = 4 * np.sin((low + 2 * high).round(4) @ (127.1, 311.7, 74.7) + np.arange(3) * 2.0)
    return points[:, order] - points + place


def join(shapes: Iterable[Shape]) -> Shape:
    listed = list(shapes)
    return Shape(
        tuple(patch for shape in listed for patch in shape.patches),
        tuple(bulb for shape in listed for bulb in shape.bulbs),
    )


def about(middle: float, half: float) -> Span:
    return middle - half, middle + half


def inset(span: Span, by: float) -> Span:
    return span[0] + by, span[1] - by


def middle(span: Span) -> float:
    return (span[0] + span[1]) / 2


def length(span: Span) -> float:
    return span[1] - span[0]


def divide(span: Span, count: int, gap: float = 0.0) -> list[Span]:
    """Equal spans, with a gap between neighbours."""
    step = (length(span) + gap) / count
    return [(span[0] + index * step, span[0] + (index + 1) * step - gap) for index in range(count)]


def bays(span: Span, pitch: float, gap: float = 0.0) -> list[Span]:
    """Equal spans, each about `pitch` long: this is how a wider piece gets more doors."""
    return divide(span, max(1, round(length(span) / pitch)), gap)
