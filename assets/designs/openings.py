"""Doors and windows. Each closes a hole as wide and as high as its box, from the wall's face at its back."""

import math

import numpy as np

from ..catalogue import Parts, Piece, design
from ..materials import (
    BLACK,
    GLASS,
    IRON,
    RUBBER,
    STEEL,
    darker,
)
from ..mesh import Material
from ..parts import (
    box,
    cylinder,
    sheet,
    slab,
    tube,
)
from ..shape import Span, about, bays, divide, inset, join, middle
from .joinery import frame

_CASING, _LINING = 0.065, 0.05
_WINDOW = (0.35, 0.04, 0.35)


def _casing(p: Piece, front: float) -> Parts:
    """Unbevelled, since a bevel at the edge of the hole would let light through."""
    y, head = (front, p.back), p.height - _CASING
    yield box(p.style.trim, (p.right - _CASING, p.right), y, (0, head), bevel=0).paired()
    yield box(p.style.trim, p.x, y, (head, p.height), bevel=0)


def _leaf(p: Piece) -> tuple[Material, Span, float, float]:
    """A door's material, its span, its top and the y of its face."""
    material = p.style.wood if p.style.family in ("mid_century", "industrial") else darker(p.style.trim, 0.03)
    return material, inset(p.x, _CASING), p.height - _CASING, p.front + 0.04


def _fittings(p: Piece) -> Parts:
    style, (_, x, top, face) = p.style, _leaf(p)
    yield from _casing(p, face - 0.016)
    grip, level = x[1] - 0.06, min(1.0, 0.5 * p.height)
    yield cylinder(style.metal, 0.026, (0, 0.008)).facing_front().at(grip, face, level)
    out = p.front + 0.008
    yield tube(style.metal, [(grip, face, level), (grip, out, level), (grip - 0.12, out, level)], 0.008, bend=0.015)
    for share in (0.12, 0.88):
        yield cylinder(style.metal, 0.006, about(share * top, 0.045), sides=8).at(x[0] + 0.004, face - 0.003)


@design("door", least=(0.5, 0.06, 1.2), named="flush")
@design("door", least=(0.5, 0.06, 1.2), styles="mid_century scandinavian")
def grooved_door(p: Piece) -> Parts:
    leaf, x, top, face = _leaf(p)
    yield join(
        box(leaf, inset(x, 0.003), (face, face + 0.008), z, 0.002) for z in divide((0.006, top - 0.003), 5, 0.004)
    )
    yield box(darker(leaf, 0.5), x, (face + 0.008, p.back), (0, top), bevel=0)
    yield from _fittings(p)


@design("door", least=(0.5, 0.06, 1.2), named="barn plank ledged cottage stable")
@design("door", least=(0.5, 0.06, 1.2), styles="industrial")
def ledged_door(p: Piece) -> Parts:
    leaf, x, top, face = _leaf(p)
    yield join(box(leaf, board, (face, face + 0.008), (0.006, top - 0.003)) for board in bays(inset(x, 0.003), 0.13))
    yield box(darker(leaf, 0.5), x, (face + 0.008, p.back), (0, top), bevel=0)
    left, right = inset(x, 0.02)
    for z in (0.1 * top, 0.9 * top):
        yield box(leaf, (left, right), (face - 0.014, face), about(z, 0.075))
    low, high = 0.1 * top + 0.075, 0.9 * top - 0.075
    brace = [(left, low), (left + 0.16, low), (right, high), (right - 0.16, high)]
    yield slab(leaf, brace, (0, 0.012)).facing_front().at(y=face)
    yield from _fittings(p)


@design("door", least=(0.5, 0.06, 1.2), named="glazed glass french")
@design("door", least=(0.5, 0.06, 1.2), styles="industrial scandinavian")
def glazed_door(p: Piece) -> Parts:
    """Its panes are frosted, since there is nothing behind it."""
    leaf, x, top, face = _leaf(p)
    yield frame(leaf, inset(x, 0.003), (face, face + 0.01), (0.004, top - 0.003), 0.11)
    yield box(Material("ceramic", "B9C4C4"), x, (face + 0.01, p.back), (0, top), bevel=0)
    for bar, _ in divide((0.11, top - 0.11), 4)[1:]:
        yield box(leaf, inset(x, 0.113), (face + 0.001, face + 0.01), about(bar, 0.02))
    yield from _fittings(p)


@design("door", least=(0.5, 0.06, 1.2))
def panel_door(p: Piece) -> Parts:
    style, (leaf, x, top, face) = p.style, _leaf(p)
    yield box(leaf, x, (face + 0.008, p.back), (0, top), bevel=0)
    columns = divide(inset(x, 0.055), 2 if style.family == "traditional" else 1)
    rows = (
        divide((0.12, top - 0.055), 4)
        if style.family == "industrial"
        else [(0.12, 0.42 * top), (0.42 * top, top - 0.055)]
    )
    skin = (face, face + 0.008)
    yield frame(leaf, inset(x, 0.003), skin, (0.004, top - 0.003), 0.052, bevel=0)
    yield box(leaf, inset(x, 0.055), skin, (0.056, 0.12), bevel=0)
    for column in columns:
        for row in rows:
            yield frame(leaf, column, skin, row, 0.05, bevel=0)
            yield box(leaf, inset(column, 0.075), (face + 0.002, face + 0.014), inset(row, 0.075), bevel=0.006)
    yield from _fittings(p)


@design("door", least=(1.0, 0.06, 1.2), named="garage", when=lambda p: p.width > 2.1)
def sectional_door(p: Piece) -> Parts:
    paint = p.any_of("paint", "E4E4E0 B9BDC0 D9D3C3")
    x, top, face = inset(p.x, _CASING), p.height - _CASING, p.front + 0.025
    for section in bays((0.015, top), 0.52, gap=0.006):
        yield box(paint, x, (face, p.back - 0.01), section, bevel=0.008)
        for column in bays(inset(x, 0.1), 0.6, gap=0.1):
            yield box(paint, column, about(face, 0.01), inset(section, 0.11), bevel=0.009)
        yield box(
            STEEL, about(x[1] - 0.05, 0.03), (face - 0.006, face), (section[0] + 0.01, section[0] + 0.08)
        ).paired()
    yield box(BLACK, about(0, 0.09), (p.front + 0.002, face), about(0.07, 0.012))
    yield box(darker(paint, 0.1), x, (p.back - 0.01, p.back), (0, top), bevel=0)
    yield from _casing(p, p.front)


@design("door", least=(1.0, 0.06, 1.2), named="garage roller", when=lambda p: p.width > 2.1)
def roller_door(p: Piece) -> Parts:
    steel, x, top = p.any_of("metal", "9EA1A4 6E7378"), inset(p.x, _CASING), p.height - _CASING
    yield join(box(steel, x, (p.front + 0.03, p.back - 0.01), z, 0.012) for z in bays((0.04, top), 0.085, gap=0.003))
    yield box(RUBBER, x, (p.front + 0.02, p.back - 0.01), (0, 0.04))
    yield box(darker(steel, 0.4), x, (p.back - 0.01, p.back), (0, top), bevel=0)
    yield from _casing(p, p.front)


@design("door", least=(1.0, 0.06, 1.2), named="garage", when=lambda p: p.width > 2.1)
def carriage_doors(p: Piece) -> Parts:
    wood, (_, x, top, face) = p.style.wood, _leaf(p)
    yield box(Material("panelling", wood.color), x, (face, p.back), (0, top), bevel=0)
    skin, split = (face - 0.02, face), 0.72 * top
    for leaf in divide(inset(x, 0.003), 2, 0.006):
        yield frame(wood, leaf, skin, (0.005, split), 0.1) + frame(wood, leaf, skin, (split, top - 0.003), 0.07)
        for pane in divide(inset(leaf, 0.075), 3, 0.03):
            yield box(Material("ceramic", "B9C4C4"), pane, (face - 0.004, face), (split + 0.075, top - 0.08), bevel=0)
    yield box(IRON, about(0.05, 0.01), (p.front + 0.002, skin[0]), about(0.48 * top, 0.1)).paired()
    yield from _casing(p, p.front)


def _glazed(p: Piece, sash: Material, lights: list[tuple[Span, Span]], pane_size: float = math.inf) -> Parts:
    """A frame, a sill and one sheet of glass, with a sash for each light, which bars divide into panes."""
    face, pane = p.front + 0.4 * p.depth, p.back - 0.012
    yield frame(p.style.trim, p.x, (face, p.back), p.z, _LINING, bevel=0)
    yield box(p.style.trim, p.x, (p.front, face), (0, 0.03))
    yield sheet(GLASS, np.array([[(x, pane, z) for x in inset(p.x, _LINING)] for z in inset(p.z, _LINING)]))
    for x, z in lights:
        yield frame(sash, x, (face + 0.006, p.back - 0.002), z, 0.03, bevel=0)
        across, up = inset(x, 0.03), inset(z, 0.03)
        yield join(
            box(sash, across, about(pane, 0.008), about(row[0], 0.009), 0) for row in bays(up, 1.25 * pane_size)[1:]
        )
        yield join(box(sash, about(bar[0], 0.009), about(pane, 0.006), up, 0) for bar in bays(across, pane_size)[1:])
        yield box(p.style.metal, about(middle(x), 0.04), (face - 0.008, face + 0.006), about(z[0] + 0.016, 0.006))


@design("window", _WINDOW, styles="scandinavian mid_century")
def casement_window(p: Piece) -> Parts:
    """Tall lights under a row of small ones."""
    bottom, top = inset(p.z, _LINING)
    transom = bottom + 0.72 * (top - bottom)
    lights = [(x, z) for x in bays(inset(p.x, _LINING), 0.6) for z in ((bottom, transom), (transom, top))]
    return _glazed(p, p.style.trim, lights)


@design("window", _WINDOW, named="sash")
@design("window", _WINDOW, styles="traditional")
def sash_window(p: Piece) -> Parts:
    lights = [(x, z) for x in bays(inset(p.x, _LINING), 0.95) for z in divide(inset(p.z, _LINING), 2)]
    return _glazed(p, p.style.trim, lights, 0.26)


@design("window", _WINDOW, styles="industrial")
def steel_window(p: Piece) -> Parts:
    return _glazed(p, IRON, [(x, inset(p.z, _LINING)) for x in bays(inset(p.x, _LINING), 1.0)], 0.33)


@design("window", _WINDOW, styles="mid_century scandinavian")
def picture_window(p: Piece) -> Parts:
    return _glazed(p, p.style.wood, [(x, inset(p.z, _LINING)) for x in bays(inset(p.x, _LINING), 1.3)])
