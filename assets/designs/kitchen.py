"""Fitted cabinets. Units share one plinth, one line of fronts and one worktop, so a row reads as one."""

from itertools import pairwise

import numpy as np

from ..catalogue import Parts, Piece, design
from ..materials import BLACK_GLASS, CANE, CHROME, GLASS, GREY, PORCELAIN, STEEL, darker
from ..mesh import Material
from ..parts import box, cylinder, lathe, sheet
from ..shape import Shape, Span, about, bays, divide, inset, join, length, middle
from .controls import bar_handle, plate
from .joinery import FRONT, GAP, HANDLE, doors, drawers, frame, handle, panel

PLINTH = 0.1
WORKTOP = 0.035
_TOP_DRAWER = 0.16


def carcass(p: Piece, level: float, back: float, lined: Span | None = None) -> Parts:
    """Open at the top, so that a basin can hang in it. A dark lining shows in the gaps between the fronts."""
    paint, z, face = p.style.fronts, (PLINTH, level - WORKTOP), p.front + HANDLE + FRONT
    yield box(paint, (p.right - 0.018, p.right), (face, back), z, bevel=0).paired()
    yield box(paint, inset(p.x, 0.018), (back - 0.018, back), z, bevel=0)
    yield box(darker(paint, 0.6), inset(p.x, 0.018), (face, face + 0.004), lined or z, bevel=0)
    yield box(darker(paint, 0.4), p.x, (face + 0.004, back), (PLINTH - 0.004, PLINTH), bevel=0)
    yield box(darker(paint, 0.4), p.x, (face + 0.04, back), (0, PLINTH - 0.004), bevel=0)


def _worktop(p: Piece) -> Shape:
    return box(p.style.worktop, p.x, p.y, (p.height - WORKTOP, p.height), bevel=0)


def front_rows(level: float) -> tuple[Span, Span]:
    """The heights of a unit's door and of the drawer above it."""
    top = level - WORKTOP - GAP
    split = top - min(_TOP_DRAWER, 0.3 * (top - PLINTH))
    return (PLINTH, split - GAP), (split, top)


def _columns(p: Piece) -> list[Span]:
    return bays(inset(p.x, GAP / 2), 0.5, GAP)


def _base_unit(p: Piece, open_to: float = PLINTH) -> Parts:
    overhang = min(0.25, max(p.depth - 0.65, 0.02)) if p.is_named("island bar") else 0
    yield from carcass(p, p.height, p.back - overhang, (open_to, p.height - WORKTOP))
    yield _worktop(p)


@design("counter", (0.1, 0.25, 0.35))
def pan_drawers(p: Piece) -> Parts:
    paint, face, (lower, upper) = p.style.fronts, p.front + HANDLE, front_rows(p.height)
    yield from _base_unit(p)
    for column in bays(inset(p.x, GAP / 2), 0.8, GAP):
        yield drawers(p, paint, column, upper, face) + drawers(p, paint, column, lower, face, 2)


@design("counter", (0.1, 0.25, 0.35))
def tall_doored_counter(p: Piece) -> Parts:
    """Doors of full height and, where there is room, a wine rack at one end."""
    paint, face, z = p.style.fronts, p.front + HANDLE, (PLINTH, p.height - WORKTOP - GAP)
    yield from _base_unit(p)
    split = p.right - 0.16 * (p.width > 0.9)
    yield doors(p, paint, bays(inset((-p.right, split), GAP / 2), 0.48, GAP), z, face, grip=z[1])
    for hole in bays(z, max(0.125, length(z) / 10)) if split < p.right else []:
        yield frame(p.style.wood, (split, p.right), (face, face + FRONT), hole, 0.01, bevel=0)
        bottle = lathe(p.any_of("ceramic", "16301A 2A1512"), [(0.037, 0), (0.014, 0.006), (0.014, 0.016)], 12)
        yield bottle.facing_front().at(split + 0.08, face + FRONT, hole[0] + 0.047)


@design("counter", (0.1, 0.25, 0.35), named="island")
@design("counter", (0.1, 0.25, 0.35), styles="none")
def reeded_counter(p: Piece) -> Parts:
    """Wooden fronts with no handles."""
    face, z = p.front + HANDLE, (PLINTH, p.height - WORKTOP - GAP)
    for column in _columns(p):
        reeds = bays(column, max(0.04, p.width / 80), gap=0.01)
        yield join(box(p.style.wood, reed, (face, face + 0.008), z, bevel=0) for reed in reeds)
        yield box(darker(p.style.wood), column, (face + 0.008, face + FRONT), z, bevel=0)
    yield from _base_unit(p)


@design("counter", (0.1, 0.25, 0.35), named="island")
@design("counter", (0.1, 0.25, 0.35), styles="none")
def shelved_counter(p: Piece) -> Parts:
    """Drawers over open shelves of baskets."""
    paint, face, (lower, upper) = p.style.fronts, p.front + HANDLE, front_rows(p.height)
    yield from _base_unit(p, open_to=lower[1])
    for x in _columns(p):
        yield drawers(p, paint, x, upper, face)
        for z in divide(lower, 2):
            yield frame(paint, x, (face, face + FRONT), z, 0.02, bevel=0)
            yield box(CANE, inset(x, 0.03), (face + 0.03, 0.1 * p.back), (z[0] + 0.001, z[0] + 0.7 * length(z)), 0.01)
    yield box(paint, inset(p.x, 0.018), (face + FRONT, 0.15 * p.back), (middle(lower) - 0.018, middle(lower)), bevel=0)


@design("counter", (0.1, 0.25, 0.35), named="island")
@design("counter", (0.1, 0.25, 0.35))
def counter(p: Piece) -> Parts:
    paint, face, (lower, upper) = p.style.fronts, p.front + HANDLE, front_rows(p.height)
    yield from _base_unit(p)
    columns = _columns(p)
    for column in columns:
        yield drawers(p, paint, column, upper, face)
    if len(columns) > 2 or (len(columns) == 1 and p.rng.random() < 0.5):
        yield drawers(p, paint, columns.pop(), lower, face, 2)
    yield doors(p, paint, columns, lower, face, grip=lower[1])


@design("dishwasher", (0.3, 0.25, 0.35))
def dishwasher(p: Piece) -> Parts:
    face, (lower, upper), x = p.front + HANDLE, front_rows(p.height), inset(p.x, GAP / 2)
    yield panel(p, p.style.fronts, x, lower, face)
    yield from carcass(p, p.height, p.back)
    yield _worktop(p)
    yield box(p.style.appliance, x, (face, face + FRONT), upper)
    yield box(BLACK_GLASS, about(0, 0.07), (face - 0.001, face + 0.004), about(upper[1] - 0.04, 0.014), bevel=0)
    for step in range(3):
        yield (
            cylinder(CHROME, 0.007, (0, 0.003), 0, 10)
            .facing_front()
            .at(0.1 + 0.028 * step, face, upper[1] - 0.04)
            .paired()
        )
    yield box(CHROME, inset(x, 0.07), (p.front + 0.002, face + 0.002), about(upper[0] + 0.04, 0.009), bevel=0.005)


@design("dishwasher", (0.3, 0.25, 0.35))
def steel_dishwasher(p: Piece) -> Parts:
    face, x, top = p.front + HANDLE, inset(p.x, GAP / 2), p.height - WORKTOP - GAP
    yield box(p.style.appliance, x, (face, face + FRONT), (PLINTH, top - 0.09))
    yield from _base_unit(p)
    yield box(BLACK_GLASS, x, (face, face + FRONT), (top - 0.087, top))
    yield plate(GREY, about(0, 0.09), about(top - 0.06, 0.016), face)


@design("dishwasher", (0.3, 0.25, 0.35))
def drawer_dishwasher(p: Piece) -> Parts:
    face, x = p.front + HANDLE, inset(p.x, GAP / 2)
    for z in divide((PLINTH, p.height - WORKTOP - GAP), 2, 0.012):
        yield box(STEEL, x, (face, face + FRONT), z)
        yield bar_handle((x[0] + 0.05, z[1] - 0.05), (x[1] - 0.05, z[1] - 0.05), face, p.front + 0.009)
        yield plate(BLACK_GLASS, about(0.6 * p.right, 0.04), about(z[1] - 0.11, 0.012), face)
    yield from _base_unit(p)


def _crockery(x: Span, y: float, z: float, room: float) -> Shape:
    """Stacks of bowls along a shelf that has this much room above it."""
    bowl = lathe(PORCELAIN, [(0.025, 0), (0.055, 0.02), (0.066, 0.05), (0.063, 0.05)], 12)
    places = [middle(span) for span in bays(x, 0.17)[:12]] if length(x) > 0.14 and room > 0.1 else []
    return join(bowl.at(at, y, z + 0.014 * level) for i, at in enumerate(places) for level in range(1 + (i + 2) % 3))


def _open_box(p: Piece, z: Span, face: float, shelves: int) -> Parts:
    yield frame(p.style.fronts, p.x, (face, p.back), z, 0.016, bevel=0)
    x, rows = inset(p.x, 0.016), divide(inset(z, 0.016), shelves, 0.016)
    yield box(p.style.fronts, x, (p.back - 0.012, p.back - 0.001), inset(z, 0.016), bevel=0)
    for lower, upper in pairwise(rows):
        yield box(p.style.fronts, x, (face + 0.01, p.back - 0.012), (lower[1], upper[0]), bevel=0)
    if p.back - face > 0.18:
        yield join(_crockery(x, face + 0.09, row[0], length(row)) for row in rows)


@design("wall_cabinet", (0.15, 0.12, 0.2), styles="traditional industrial")
def glazed_wall_cabinet(p: Piece) -> Parts:
    face = p.front + HANDLE
    yield from _open_box(p, p.z, face + FRONT, min(len(bays(p.z, 0.24)), 4))
    for index, x in enumerate(_columns(p)):
        yield frame(p.style.fronts, x, (face, face + FRONT), p.z, 0.055)
        yield sheet(
            GLASS, np.array([[(across, face + 0.01, z) for across in inset(x, 0.05)] for z in inset(p.z, 0.05)])
        )
        yield handle(p, True, 0.05).at(x[0] + 0.028 if index % 2 else x[1] - 0.028, face, 0.1)


@design("wall_cabinet", (0.15, 0.12, 0.2), styles="scandinavian mid_century industrial")
def flap_over_niche(p: Piece) -> Parts:
    face, split = p.front + HANDLE, 0.33 * p.height
    yield box(p.style.fronts, p.x, (face + FRONT, p.back), (split, p.height), bevel=0)
    for x in bays(inset(p.x, GAP / 2), 0.8, GAP):
        yield panel(p, p.style.fronts, x, (split, p.height), face) + handle(p).at(middle(x), face, split + 0.03)
    yield from _open_box(p, (0, split), face, 1)


@design("wall_cabinet", (0.15, 0.12, 0.2), named="medicine bathroom")
@design("wall_cabinet", (0.15, 0.12, 0.2))
def wall_cabinet(p: Piece) -> Parts:
    face = p.front + HANDLE
    yield doors(p, p.style.fronts, _columns(p), p.z, face, grip=0)
    yield box(p.style.fronts, p.x, (face + FRONT, p.back), p.z, bevel=0)


@design("cabinet", (0.2, 0.2, 0.4), named="pantry kitchen bathroom")
def fitted_cupboard(p: Piece) -> Parts:
    paint, face, columns = p.style.fronts, p.front + HANDLE, _columns(p)
    yield from carcass(p, p.height, p.back)
    yield box(paint, p.x, (p.front + 0.01, p.back), (p.height - WORKTOP, p.height))
    for row in divide((PLINTH, p.height - WORKTOP - GAP), 2 if p.height > 1.3 else 1, GAP):
        yield doors(p, paint, columns, row, face, grip=p.height / 2 if p.height > 1.3 else p.height)


@design("cabinet", (0.2, 0.2, 0.4), named="pantry kitchen bathroom")
def cupboard_with_niche(p: Piece) -> Parts:
    face, low, high = p.front + HANDLE, 0.45 * p.height, 0.68 * p.height
    for z, grip in (((PLINTH, low), low), ((high, p.height - 0.02), high)):
        yield doors(p, p.style.fronts, _columns(p), inset(z, GAP / 2), face, grip)
        yield box(p.style.fronts, p.x, (face + FRONT, p.back), z, bevel=0)
    yield box(p.style.fronts, p.x, (p.front + 0.01, p.back), (p.height - 0.02, p.height))
    yield frame(p.style.wood, p.x, (face, p.back - 0.012), (low, high), 0.016, bevel=0)
    yield box(p.style.wood, p.x, (p.back - 0.012, p.back), (low, high), bevel=0)
    yield box(CANE, inset(p.x, 0.04), (face + 0.02, p.back - 0.03), (low + 0.016, (low + high) / 2 + 0.01), bevel=0.01)
    yield box(darker(p.style.fronts, 0.4), p.x, (face + 0.06, p.back), (0, PLINTH), bevel=0)


@design("cabinet", (0.2, 0.2, 0.4), named="pantry kitchen bathroom")
def cupboard_over_drawers(p: Piece) -> Parts:
    """Frosted glass above."""
    face, split = p.front + HANDLE, 0.48 * p.height
    yield drawers(p, p.style.fronts, inset(p.x, GAP / 2), (PLINTH, split - GAP), face, 3)
    yield from carcass(p, p.height, p.back)
    yield box(p.style.fronts, p.x, (p.front + 0.01, p.back), (p.height - WORKTOP, p.height))
    z = (split, p.height - WORKTOP - GAP)
    for index, x in enumerate(_columns(p)):
        yield frame(p.style.fronts, x, (face, face + FRONT), z, 0.05)
        yield box(Material("ceramic", "B9C4C4"), inset(x, 0.05), (face + 0.01, face + 0.014), inset(z, 0.05), bevel=0)
        yield handle(p, True, 0.04).at(x[0] + 0.025 if index % 2 else x[1] - 0.025, face, split + 0.08)
