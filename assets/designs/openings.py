"""Doors and windows. Each closes a hole as wide and as high as its box, from the wall's face at its back."""

import numpy as np

from ..catalogue import Parts, Piece, design
from ..materials import BLACK, GLASS, IRON, STEEL, darker
from ..parts import box, cylinder, sheet, tube
from ..shape import about, bays, divide, inset
from .joinery import frame

_CASING = 0.065


def _casing(p: Piece, front: float) -> Parts:
    """Unbevelled, since a bevel at the edge of the hole would let light through."""
    y, head = (front, p.back), p.height - _CASING
    yield box(p.style.trim, (p.right - _CASING, p.right), y, (0, head), bevel=0).paired()
    yield box(p.style.trim, p.x, y, (head, p.height), bevel=0)


@design("door", least=(0.5, 0.06, 1.2))
def panel_door(p: Piece) -> Parts:
    style = p.style
    leaf = style.wood if style.family in ("mid_century", "industrial") else darker(style.trim, 0.03)
    x, top, face = inset(p.x, _CASING), p.height - _CASING, p.front + 0.04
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
    yield from _casing(p, face - 0.016)
    grip, level = x[1] - 0.06, min(1.0, 0.5 * p.height)
    yield cylinder(style.metal, 0.026, (0, 0.008)).facing_front().at(grip, face, level)
    out = p.front + 0.008
    yield tube(style.metal, [(grip, face, level), (grip, out, level), (grip - 0.12, out, level)], 0.008, bend=0.015)


@design("door", least=(1.0, 0.06, 1.2), named="garage", when=lambda p: p.width > 2.1)
def sectional_door(p: Piece) -> Parts:
    paint = p.any_of("paint", "E4E4E0 B9BDC0 D9D3C3")
    x, top, face = inset(p.x, _CASING), p.height - _CASING, p.front + 0.025
    yield box(darker(paint, 0.1), x, (p.back - 0.01, p.back), (0, top), bevel=0)
    for section in bays((0.015, top), 0.52, gap=0.006):
        yield box(paint, x, (face, p.back - 0.01), section, bevel=0.008)
        for column in bays(inset(x, 0.1), 0.6, gap=0.1):
            yield box(paint, column, about(face, 0.01), inset(section, 0.11), bevel=0.009)
        yield box(
            STEEL, about(x[1] - 0.05, 0.03), (face - 0.006, face), (section[0] + 0.01, section[0] + 0.08)
        ).paired()
    yield box(BLACK, about(0, 0.09), (p.front + 0.002, face), about(0.07, 0.012))
    yield from _casing(p, p.front)


@design("window", least=(0.35, 0.04, 0.35))
def window(p: Piece) -> Parts:
    family = p.style.family
    sash = IRON if family == "industrial" else p.style.trim
    face = p.front + 0.4 * p.depth
    yield frame(p.style.trim, p.x, (face, p.back), p.z, 0.05, bevel=0)
    yield box(p.style.trim, p.x, (p.front, face), (0, 0.03))
    x, z, pane = inset(p.x, 0.05), inset(p.z, 0.05), p.back - 0.012
    yield sheet(GLASS, np.array([[(across, pane, up) for across in x] for up in z]))
    for casement in bays(x, 0.6):
        yield frame(sash, casement, (face + 0.006, p.back - 0.002), z, 0.035, bevel=0)
        across, up = inset(casement, 0.035), inset(z, 0.035)
        barred = family in ("traditional", "industrial")
        for row in (bays(up, 0.4) if barred else [up, (up[0] + 0.72 * (up[1] - up[0]), up[1])])[1:]:
            yield box(sash, across, about(pane, 0.008), about(row[0], 0.009), bevel=0)
        if family == "traditional":
            yield box(sash, about(sum(across) / 2, 0.009), about(pane, 0.006), up, bevel=0)
        yield box(
            p.style.metal, about(casement[1] - 0.018, 0.007), (face - 0.01, face + 0.006), about(0.42 * p.height, 0.05)
        )
