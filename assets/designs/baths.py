"""Baths and showers."""

from itertools import pairwise

import numpy as np

from ...scene.boxes import Array
from ..catalogue import Parts, Piece, design
from ..materials import CHROME, GLASS, IRON, PORCELAIN, STEEL, darker
from ..mesh import Material
from ..parts import arc, ball, box, cylinder, lathe, loft, rounded, rounded_rectangle, sheet, slab, tube, vessel
from ..shape import about, divide, inset, join
from .joinery import frame


def _taps(p: Piece, metal: Material, tap: float, rim: float) -> Parts:
    top = p.height - 0.013
    yield tube(metal, [(tap, 0, rim), (tap, 0, top), (tap - 0.14, 0, top), (tap - 0.15, 0, rim + 0.02)], 0.013, 0.025)
    for side in (-0.09, 0.09):
        yield lathe(metal, [(0.016, rim), (0.016, rim + 0.025), (0.026, rim + 0.03), (0.024, rim + 0.048)], 12).at(
            tap, side
        )


def _riser(p: Piece, metal: Material) -> Parts:
    level, wall, top = 0.52 * p.height, p.back - 0.04, p.height - 0.025
    yield tube(
        metal,
        [(0, wall, level), (0, wall, top - 0.03), (0, wall - 0.32, top - 0.03), (0, wall - 0.32, top - 0.1)],
        0.01,
        0.05,
    )
    yield lathe(metal, [(0.1, top - 0.115), (0.1, top - 0.105), (0.015, top - 0.09)]).at(y=wall - 0.32)
    yield cylinder(metal, 0.022, about(0, 0.13), bevel=0.005, sides=12).facing_right().at(0, wall, level)
    yield tube(metal, [(0.07, wall, level), (0.07, p.back, level)], 0.016).paired()


@design("bathtub", (0.6, 0.5, 0.3))
def bathtub(p: Piece) -> Parts:
    rim = p.height - 0.07
    outer = [
        (0.03, 0),
        (0.03, 0.06),
        (0.012, 0.06),
        (0.012, rim - 0.04),
        (0, rim - 0.04),
        (0, rim - 0.008),
        (0.008, rim),
    ]
    rings = [rounded_rectangle(inset(p.x, by), inset(p.y, by), 0.02, z) for by, z in outer]
    x, y = (0.07 - p.right, p.right - 0.13), inset(p.y, 0.06)
    hollow = rounded([(-0.012, rim), (0.01, rim), (0.08, 0.12), (0.18, 0.11)], 0.08)
    well = [rounded_rectangle((x[0] + 1.6 * by, x[1] - by), inset(y, by), 0.22 - by, z) for by, z in hollow]
    yield loft(PORCELAIN, [*rings, well[0]], caps=False)
    yield loft(PORCELAIN, [*well, well[-1] * (0, 0, 1)], caps=False)
    yield box(PORCELAIN, inset(p.x, 0.04), inset(p.y, 0.04), (0, 0.05), bevel=0)
    yield from _taps(p, CHROME, p.right - 0.06, rim)
    yield cylinder(CHROME, 0.025, (0.1, 0.114), sides=16).at(x[1] - 0.25)


@design("shower", (0.5, 0.5, 1.2))
def shower(p: Piece) -> Parts:
    metal, tray = IRON if p.style.family == "industrial" else CHROME, 0.07
    yield vessel(PORCELAIN, p.x, p.y, 0.015, [(0, 0), (0, tray - 0.006), (0.006, tray), (0.05, tray), (0.075, 0.035)])
    yield cylinder(metal, 0.045, (0.03, 0.038))
    side, near, top = p.right - 0.022, p.front + 0.035, p.height - 0.025
    plan = [(-side, p.back - 0.02), (-side, near), (side, near), (side, p.back - 0.02)]
    for start, end in pairwise(plan):
        yield sheet(GLASS, np.array([[(*start, z), (*end, z)] for z in (tray, top)]))
    for y in (near, p.back - 0.02):
        yield box(metal, about(side, 0.012), about(y, 0.012), (tray, p.height)).paired()
    yield box(metal, about(0, 0.007), about(near, 0.007), (tray + 0.02, top), bevel=0)
    for z in ((tray, tray + 0.02), (top, p.height - 0.002)):
        yield box(metal, about(0, side), about(near, 0.009), z, bevel=0)
        yield box(metal, about(side, 0.009), (near + 0.012, p.back - 0.032), z, bevel=0).paired()
    level = 0.52 * p.height
    yield tube(
        metal,
        [
            (0.06, y, level + z)
            for y, z in ((near, -0.12), (p.front + 0.007, -0.12), (p.front + 0.007, 0.12), (near, 0.12))
        ],
        0.007,
        0.012,
    )
    yield from _riser(p, metal)


def _tub(p: Piece, outside: Material, low: float, rim: float, lip: float) -> Parts:
    """An oval tub whose ends slope more than its sides, with a rim that rolls over by `lip`."""

    def rings(profile: list[tuple[float, float]]) -> list[Array]:
        return [rounded_rectangle(inset(p.x, 1.8 * by), inset(p.y, by), p.back, z) for by, z in profile]

    deep = min(0.13, 0.3 * p.back)
    belly = [(deep + 0.05, low), (deep, low + 0.02), (0.62 * deep, low + 0.25 * (rim - low)), (lip, rim - 0.035)]
    edge = [belly[-1], (0, rim - 0.022), (0.003, rim - 0.006), (0.014, rim), (0.03, rim - 0.005), (0.04, rim - 0.035)]
    well = [(0.62 * deep + 0.03, low + 0.33 * (rim - low)), (deep + 0.03, low + 0.07), (deep + 0.08, low + 0.05)]
    lining = rings(edge + well)
    yield loft(outside, [rings(belly)[0] * (0, 0, 1), *rings(belly)], caps=False)
    yield loft(PORCELAIN, [*lining, lining[-1] * (0, 0, 1)], caps=False)
    yield join(_taps(p, p.style.metal, 0, rim - 0.004)).turned(z=90).at(y=p.back - 0.027)


@design("bathtub", (0.6, 0.5, 0.3), named="freestanding oval")
@design("bathtub", (0.6, 0.5, 0.3), styles="scandinavian mid_century industrial")
def freestanding_bath(p: Piece) -> Parts:
    return _tub(p, PORCELAIN, 0, p.height - 0.06, 0.003)


@design("bathtub", (0.6, 0.5, 0.4), named="clawfoot claw victorian")
@design("bathtub", (0.6, 0.5, 0.4), styles="traditional industrial")
def claw_footed_bath(p: Piece) -> Parts:
    yield from _tub(p, darker(p.accent("paint"), 0.2), 0.11, p.height - 0.06, 0.028)
    x, y = 0.6 * p.right, 0.56 * p.back
    foot = tube(
        p.style.metal, [(x - 0.02, y - 0.05, 0.16), (x, y + 0.01, 0.11), (x + 0.01, y, 0.03)], (0.045, 0.015), 0.04
    )
    yield (foot + ball(p.style.metal, 0.03).at(x + 0.012, y + 0.005, 0.03)).at_corners()


@design("shower", (0.5, 0.5, 1.2))
def walk_in_shower(p: Piece) -> Parts:
    """A stone tray, and one screen with glazing bars."""
    tray, near, x = 0.03, p.front + 0.02, (0.01 - p.right, 0.35 * p.right)
    yield box(Material("stone", "55585B"), p.x, p.y, (0, tray), bevel=0.004)
    yield box(STEEL, about(0, 0.6 * p.right), about(p.back - 0.1, 0.025), (tray, tray + 0.001), bevel=0)
    yield sheet(GLASS, np.array([[(across, near, z) for across in x] for z in (tray, p.height)]))
    for column in divide(x, 2):
        yield join(frame(IRON, column, about(near, 0.008), row, 0.009, bevel=0) for row in divide((tray, p.height), 4))
    yield tube(IRON, [(x[1] - 0.03, y, p.height - 0.008) for y in (near + 0.004, p.back)], 0.007)
    yield from _riser(p, IRON)


@design("shower", (0.5, 0.5, 1.2))
def bow_fronted_shower(p: Piece) -> Parts:
    tray, top = 0.11, p.height - 0.012
    bow = arc(1, 180, 360, 17) * (p.right, 0.62 * p.depth, 0) + (0, p.front + 0.62 * p.depth, 0)
    outline = np.array([(-p.right, p.back, 0), *bow, (p.right, p.back, 0)])
    yield slab(PORCELAIN, outline, (0, tray), bevel=0.012)
    line = outline * (1 - 0.03 / p.right, 1 - 0.03 / p.back, 0)
    yield sheet(GLASS, np.array([line + np.array([0, 0, z]) for z in (tray, top)]))
    yield join(tube(CHROME, line, 0.012).at(z=z) for z in (tray + 0.008, top))
    yield join(cylinder(CHROME, 0.009, (tray, top), 0, 8).at(*line[index]) for index in (0, 4, 9, 14, 18))
    yield cylinder(CHROME, 0.007, about(0.52 * p.height, 0.12), 0, 8).at(0.05, p.front + 0.022).paired()
    yield from _riser(p, CHROME)
