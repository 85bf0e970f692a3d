"""Pillows, curtains, blinds and rugs."""

import math

import numpy as np

from ...scene.surfaces import is_round
from ..catalogue import Parts, Piece, design
from ..materials import LINEN, WHITE, blend, darker, paler
from ..mesh import Material
from ..parts import ball, box, cylinder, decal, ellipse, hoop, rectangle, rounded_rectangle, sheet, slab, tube
from ..shape import Shape, about, bays, inset, length, middle

_WINDOW_DEPTH = 0.062  # curtains hang in front of this much of their box, which the window takes


def _pillow(material: Material) -> Shape:
    """Lying, two units across: two panels sewn together, whose corners stand out."""
    u, v = np.meshgrid(*[np.sin(np.linspace(-math.pi / 2, math.pi / 2, 15))] * 2)
    puff = ((1 - np.abs(u) ** 2.6) * (1 - np.abs(v) ** 2.6)).clip(0) ** 0.38
    puff *= 1 + 0.05 * np.sin(5 * u + 3 * v) * (u * u + v * v)
    half = sheet(material, np.stack([u * (0.93 + 0.07 * v * v), v * (0.93 + 0.07 * u * u), puff], axis=-1))
    return half + half.scaled(z=-1)


@design("pillow")
def bed_pillow(p: Piece) -> Parts:
    yield _pillow(LINEN if p.is_named("bed") else p.accent("fabric"))


@design("pillow", when=lambda p: p.height > p.depth)
def upright_cushion(p: Piece) -> Parts:
    yield _pillow(paler(p.accent("fabric"), p.rng.choice([0, 0, 0.5]))).scaled(z=0.3).turned(x=80)


@design("curtain", (0.5, 0.06, 0.4))
def curtains(p: Piece) -> Parts:
    rod, reach = p.height - 0.018, min(0.21 * p.width, 0.5)
    folds = max(3, round(reach / 0.075))
    swing = max(p.depth - _WINDOW_DEPTH, 0.3 * p.depth) / 2
    line = p.front + swing
    for side in (-1, 1):
        along, up = np.meshgrid(np.linspace(0, 1, 8 * folds + 1), np.linspace(0, 1, 9))
        sway = (1 - up) * np.sin(7 * along + 2 * up + p.rng.uniform(0, 6))
        x = p.right - 0.035 - reach * along * (1 - 0.12 * up)
        y = line + swing * (1 - 0.45 * up**2) * np.sin(math.tau * folds * along + 1.3 * sway)
        yield sheet(p.style.curtain, np.stack([x, y, up * (rod - 0.022)], axis=-1)).scaled(x=side)
    ring = hoop(p.style.metal, 0.0155, 0.002, sides=10).facing_right()
    for fold in range(folds + 1):
        yield ring.at(p.right - 0.04 - 0.87 * reach * fold / folds, line, rod - 0.006).paired()
    yield tube(p.style.metal, [(side * (p.right - 0.018), line, rod) for side in (-1, 1)], 0.009)
    yield ball(p.style.metal, 0.018).at(p.right - 0.018, line, rod).paired()
    yield tube(p.style.metal, [(p.right - 0.06, y, rod) for y in (line, p.back)], 0.006).paired()


@design("curtain", (0.2, 0.03, 0.12), named="blind blinds shade", when=lambda p: p.height < 0.6)
def roller_blind(p: Piece) -> Parts:
    cloth, radius = paler(p.style.curtain, 0.3), min(p.back - 0.002, 0.028)
    axis, level = p.front + radius + 0.002, p.height - radius - 0.002
    line = axis - radius + 0.006
    yield box(cloth, inset(p.x, 0.016), about(line, 0.001), (0.02, level), bevel=0)
    yield cylinder(cloth, radius, inset(p.x, 0.012), sides=16).facing_right().at(0, axis, level)
    yield box(WHITE, (p.right - 0.01, p.right), p.y, (level - radius - 0.002, p.height)).paired()
    yield box(p.style.wood, inset(p.x, 0.014), about(line, 0.005), (0, 0.022))
    yield tube(WHITE, [(p.right - 0.006, axis, z) for z in (0.01, level)], 0.002)


# A rug is drawn this high and scaled, so that each layer of its pattern lies a little above the one beneath.
_PILE = 0.006


def _layer(index: int) -> float:
    return _PILE - 0.0003 * (3 - index)


def _rug_colours(p: Piece) -> tuple[Material, Material, Material]:
    first, second = (Material("carpet", color) for color in p.rng.sample(p.style.accents[:2], 2))
    return blend(first, "7A756E", 0.35), blend(second, "BDB4A4", 0.45), Material("carpet", "D2C9B8")


def _bordered(p: Piece, edge: Material, line: Material, field: Material) -> Parts:
    band = 0.07 * min(p.width, p.depth)
    yield decal(field, rectangle(inset(p.x, 1.3 * band), inset(p.y, 1.3 * band)), _layer(1))
    yield decal(line, rectangle(inset(p.x, band), inset(p.y, band)), _layer(0))
    yield box(edge, p.x, p.y, (0, _layer(-1)), bevel=0.002)


def _diamond(material: Material, half_x: float, half_y: float, layer: int) -> Shape:
    return decal(material, ellipse(half_x, half_y, 4), _layer(layer))


@design("rug", (0.1, 0.1, 0))
def kilim(p: Piece) -> Parts:
    deep, second, cream = _rug_colours(p)
    yield from _bordered(p, darker(deep), cream, deep)
    margin = 0.11 * min(p.width, p.depth)
    pitch = max(0.26, max(p.width, p.depth) / 11)
    for column, x in enumerate(bays(inset(p.x, margin), pitch)):
        for row, y in enumerate(bays(inset(p.y, margin), pitch)):
            outer, inner = (cream, second) if (row + column) % 2 else (second, deep)
            motif = _diamond(outer, 0.46 * length(x), 0.46 * length(y), 2)
            yield (motif + _diamond(inner, 0.27 * length(x), 0.27 * length(y), 3)).at(middle(x), middle(y))


@design("rug", (0.1, 0.1, 0))
def striped_rug(p: Piece) -> Parts:
    deep, second, cream = _rug_colours(p)
    yield box(cream, p.x, p.y, (0, _layer(2)), bevel=0.002)
    for stripe in bays(inset(p.x, 0.04 * p.width), max(0.3, p.width / 12)):
        for material, at, half in ((deep, 0, 0.17), (second, -0.28, 0.035), (second, 0.28, 0.035)):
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
    foam = p.any_of("rubber", "2F7F86 6B4C8F 35598F B5533C")
    yield slab(foam, rounded_rectangle(p.x, p.y, 0.05), (0, _layer(1)))
    for layer, (material, by) in enumerate(((paler(foam), 0.04), (foam, 0.05)), start=2):
        yield decal(material, rounded_rectangle(inset(p.x, by), inset(p.y, by), 0.03), _layer(layer))
