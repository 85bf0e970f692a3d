"""Rugs and mats."""

import math
from collections.abc import Callable

import numpy as np

from ...scene.boxes import Array
from ...scene.surfaces import (
    is_round,
)
from ..catalogue import Parts, Piece, design
from ..materials import (
    blend,
    darker,
    paler,
)
from ..mesh import Material
from ..parts import (
    box,
    decal,
    ellipse,
    patchwork,
    rectangle,
    rounded_rectangle,
    slab,
)
from ..shape import Shape, about, bays, inset, length, middle

# A rug is drawn this high and scaled, so that each layer of its pattern lies a little above the one beneath.
_PILE = 0.006


def _layer(index: int) -> float:
    return _PILE - 0.0003 * (3 - index)


def _rug_colours(p: Piece) -> tuple[Material, Material, Material]:
    first, second = (Material("carpet", color) for color in p.rng.sample(p.style.accents[:2], 2))
    return blend(first, "7A756E", 0.35), blend(second, "BDB4A4", 0.45), Material("carpet", "C6BDAC")


def _bordered(p: Piece, edge: Material, line: Material, field: Material) -> Parts:
    band = 0.07 * min(p.width, p.depth)
    yield decal(field, rectangle(inset(p.x, 1.3 * band), inset(p.y, 1.3 * band)), _layer(1))
    yield decal(line, rectangle(inset(p.x, band), inset(p.y, band)), _layer(0))
    yield box(edge, p.x, p.y, (0, _layer(-1)), bevel=0.002)


def _diamond(material: Material, half_x: float, half_y: float, layer: int) -> Shape:
    return decal(material, ellipse(half_x, half_y, 4), _layer(layer))


def _woven(p: Piece, yarns: list[Material], pattern: Callable[[Array, Array], Array]) -> Parts:
    """A grid of knots. `pattern` gives each its yarn, from how many metres it is from the two middle lines."""
    pitch = max(0.022, math.sqrt(p.width * p.depth / 7000), max(p.width, p.depth) / 200)
    xs, ys = (np.linspace(*span, max(round(length(span) / pitch), 2) + 1) for span in (p.x, p.y))
    grid = np.stack([*np.meshgrid(xs, ys), np.full((len(ys), len(xs)), _PILE)], axis=-1)
    yield patchwork(yarns, grid, pattern(*np.abs(np.meshgrid((xs[1:] + xs[:-1]) / 2, (ys[1:] + ys[:-1]) / 2))))
    yield box(yarns[0], p.x, p.y, (0, _layer(1)), bevel=0)


@design("rug", (0.1, 0.1, 0), named="persian oriental")
@design("rug", (0.1, 0.1, 0), styles="traditional industrial mid_century")
def medallion_rug(p: Piece) -> Parts:
    deep, second, cream = _rug_colours(p)
    band, pace = 0.15 * min(p.width, p.depth), p.rng.uniform(20, 28)

    def pattern(x: Array, y: Array) -> Array:
        flowers = np.cos(pace * x) + np.cos(pace * y) + 1.2 * np.cos(1.5 * pace * x) * np.cos(1.5 * pace * y)
        inward = np.minimum(p.right - x, p.back - y) / band
        radius = np.hypot(x / p.right, y / p.back) * (1 + 0.1 * np.cos(8 * np.arctan2(y / p.back, x / p.right)))
        field = np.select([flowers > 1.6, flowers < -1.1], [2, 1], 0)
        border = np.select([flowers > 1.0, flowers < -1.3], [1, 2], 3)
        guards = (np.abs(inward - 0.2) < 0.06) | (np.abs(inward - 1) < 0.06) | (np.abs(radius - 0.42) < 0.02)
        return np.select(
            [guards, inward < 0.14, radius < 0.13, (inward < 1) | (radius < 0.42)], [2, 0, 1, border], field
        )

    return _woven(
        p, [deep, blend(second, deep.color, 0.45), blend(cream, deep.color, 0.55), darker(deep, 0.22)], pattern
    )


@design("rug", (0.1, 0.1, 0), styles="scandinavian mid_century")
def berber_rug(p: Piece) -> Parts:
    yield box(Material("carpet", "DAD4C6"), p.x, p.y, (0, _layer(1)), bevel=0.002)
    pitch, ink = max(0.5, max(p.width, p.depth) / 8), Material("carpet", "55504A")
    for x in bays(inset(p.x, 0.02), 0.7 * pitch):
        for y in bays(inset(p.y, 0.02), pitch):
            for layer, material, by in ((2, ink, 0), (3, Material("carpet", "DAD4C6"), 0.014)):
                half_x, half_y = (max(length(span) / 2 - by, 0.001) for span in (x, y))
                yield _diamond(material, half_x, half_y, layer).at(middle(x), middle(y))


@design("rug", (0.1, 0.1, 0), styles="mid_century industrial")
def kilim(p: Piece) -> Parts:
    deep, second, cream = _rug_colours(p)
    yield from _bordered(p, darker(deep), cream, deep)
    margin = 0.11 * min(p.width, p.depth)
    pitch = max(0.15, max(p.width, p.depth) / 18)
    for column, x in enumerate(bays(inset(p.x, margin), pitch)):
        for row, y in enumerate(bays(inset(p.y, margin), pitch)):
            outer, inner = (cream, second) if (row + column) % 2 else (second, deep)
            motif = _diamond(outer, 0.46 * length(x), 0.46 * length(y), 2)
            yield (motif + _diamond(inner, 0.27 * length(x), 0.27 * length(y), 3)).at(middle(x), middle(y))


@design("rug", (0.1, 0.1, 0), styles="scandinavian")
def striped_rug(p: Piece) -> Parts:
    deep, second, cream = _rug_colours(p)
    yield box(cream, p.x, p.y, (0, _layer(2)), bevel=0.002)
    for stripe in bays(inset(p.x, 0.04 * p.width), max(0.3, p.width / 12)):
        for material, at, half in ((paler(deep, 0.25), 0, 0.17), (second, -0.28, 0.035), (second, 0.28, 0.035)):
            x = about(middle(stripe) + at * length(stripe), half * length(stripe))
            yield decal(material, rectangle(x, inset(p.y, 0.003)), _layer(3))


@design("rug", (0.1, 0.1, 0))
@design("rug", (0.1, 0.1, 0), named="bath door")
def bordered_rug(p: Piece) -> Parts:
    deep, _, cream = _rug_colours(p)
    return _bordered(p, deep, cream, paler(deep, 0.45))


@design("rug", (0.1, 0.1, 0), when=lambda p: is_round(p.name))
def round_rug(p: Piece) -> Parts:
    deep, second, cream = _rug_colours(p)
    yield slab(deep, ellipse(p.right, p.back, 64), (0, _layer(0)))
    for layer, (material, share) in enumerate(((cream, 0.88), (second, 0.8), (deep, 0.4)), start=1):
        yield decal(material, ellipse(share * p.right, share * p.back, 64), _layer(layer))


@design("rug", (0.2, 0.2, 0), named="exercise yoga gym")
def exercise_mat(p: Piece) -> Parts:
    foam = p.any_of("rubber", "3F6468 5A506B 3F5068 7F5548 3A3C40")
    yield slab(foam, rounded_rectangle(p.x, p.y, 0.05), (0, _layer(1)))
    for layer, (material, by) in enumerate(((paler(foam), 0.04), (foam, 0.05)), start=2):
        yield decal(material, rounded_rectangle(inset(p.x, by), inset(p.y, by), 0.03), _layer(layer))
