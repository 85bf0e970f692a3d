"""Sanitary ware and what goes with it."""

from itertools import pairwise

import numpy as np

from ..catalogue import Parts, Piece, design
from ..materials import CHROME, GLASS, IRON, LINEN, PAPER, PORCELAIN, WHITE, paler
from ..mesh import Material
from ..parts import box, cushion, cylinder, lathe, loft, rounded, rounded_rectangle, sheet, tube, vessel
from ..shape import Shape, Span, about, bays, divide, inset, middle


@design("toilet", (0.25, 0.4, 0.3))
def toilet(p: Piece) -> Parts:
    rim, tank = min(0.4, 0.7 * p.height), p.back - 0.27 * p.depth
    half = min(p.right - 0.005, 0.19)
    # Each section is its share of the rim's width, how far back it starts, and its share of the rim's height.
    sections = [
        (0.66, 0.11, 0),
        (0.62, 0.12, 0.25),
        (0.7, 0.09, 0.5),
        (0.9, 0.03, 0.75),
        (0.97, 0.008, 0.92),
        (0.97, 0.008, 1),
    ]
    rings = [
        rounded_rectangle(about(0, half * wide), (p.front + start, tank + 0.03), 0.2, rim * up)
        for wide, start, up in sections
    ]
    yield loft(PORCELAIN, rings)
    yield cushion(PORCELAIN, about(0, 0.58 * half), (tank - 0.15, p.back - 0.01), (0.001, rim - 0.002), radius=0.02)
    x, y = about(0, half), (p.front, tank - 0.005)
    yield vessel(WHITE, x, y, 0.17, [(0.006, rim), (0, rim + 0.006), (0, rim + 0.014), (0.005, rim + 0.018)])
    lid = [(0.005, 0.02), (0, 0.024), (0.003, 0.034), (0.02, 0.041), (0.07, 0.044)]
    yield vessel(WHITE, x, y, 0.17, [(by, rim + z) for by, z in lid])
    yield cushion(PORCELAIN, inset(p.x, 0.008), (tank + 0.006, p.back - 0.002), (rim - 0.03, p.height - 0.02), 0.025)
    yield cushion(PORCELAIN, p.x, (tank, p.back), (p.height - 0.04, p.height - 0.005), radius=0.012)
    yield cylinder(CHROME, 0.022, (p.height - 0.01, p.height), sides=16).at(y=(tank + p.back) / 2)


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
    tap, top = p.right - 0.06, p.height - 0.013
    yield tube(CHROME, [(tap, 0, rim), (tap, 0, top), (tap - 0.14, 0, top), (tap - 0.15, 0, rim + 0.02)], 0.013, 0.025)
    for side in (-0.09, 0.09):
        yield lathe(CHROME, [(0.016, rim), (0.016, rim + 0.025), (0.026, rim + 0.03), (0.024, rim + 0.048)], 12).at(
            tap, side
        )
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
    level, wall = 0.52 * p.height, p.back - 0.04
    yield tube(
        metal,
        [
            (0.06, y, level + z)
            for y, z in ((near, -0.12), (p.front + 0.007, -0.12), (p.front + 0.007, 0.12), (near, 0.12))
        ],
        0.007,
        0.012,
    )
    yield tube(
        metal,
        [(0, wall, level), (0, wall, top - 0.03), (0, wall - 0.32, top - 0.03), (0, wall - 0.32, top - 0.1)],
        0.01,
        0.05,
    )
    yield lathe(metal, [(0.1, top - 0.115), (0.1, top - 0.105), (0.015, top - 0.09)]).at(y=wall - 0.32)
    yield cylinder(metal, 0.022, about(0, 0.13), bevel=0.005, sides=12).facing_right().at(0, wall, level)
    yield tube(metal, [(0.07, wall, level), (0.07, p.back, level)], 0.016).paired()


def _terry(p: Piece) -> Material:
    return paler(p.accent("fabric"), p.rng.choice([0, 0.3, 0.9]))


@design("towel")
def folded_towels(p: Piece) -> Parts:
    cloths = [_terry(p), LINEN]
    for index, layer in enumerate(bays(p.z, 0.05)[:20]):
        shrink = min(0.006 * index, 0.03) * min(p.width, p.depth) / 0.3
        x, y, cloth = inset(p.x, shrink), inset(p.y, shrink), cloths[index % 2]
        yield cushion(cloth, inset(x, 0.001), (y[0], middle(y)), inset(layer, 0.0005), radius=0.02)
        for fold in divide(layer, 2):
            yield cushion(cloth, x, (y[0] + 0.015, y[1]), fold, radius=0.012)


@design("towel", (0.2, 0.05, 0.2), named="hanging", when=lambda p: p.on_wall)
def hanging_towel(p: Piece) -> Parts:
    cloth, bar, level = _terry(p), p.front + 0.024, p.height - 0.02

    def flap(material: Material, offset: float, z: Span, thickness: float = 0.007) -> Shape:
        across = np.linspace(0.04 - p.right, p.right - 0.04, 16)
        rings = []
        for height in np.linspace(*z, 5):
            y = bar + offset + 0.005 * (1 - height / level) * np.sin(38 * across)
            outline = [(x, near - thickness) for x, near in zip(across, y, strict=True)]
            outline += [(x, far + thickness) for x, far in zip(across[::-1], y[::-1], strict=True)]
            rings.append([(*point, height) for point in outline])
        return loft(material, rings, caps=False)

    yield flap(cloth, -0.012, (0, 0.1 * level)) + flap(cloth, -0.012, (0.16 * level, level))
    yield flap(paler(cloth, 0.6), -0.012, (0.1 * level, 0.16 * level))
    yield flap(cloth, 0.012, (0.2 * level, level))
    yield cylinder(cloth, 0.0195, about(0, p.right - 0.039), sides=16).facing_right().at(0, bar, level)
    end = p.right - 0.016
    yield tube(
        CHROME, [(-end, p.back, level), (-end, bar, level), (end, bar, level), (end, p.back, level)], 0.007, 0.015
    )
    yield cylinder(CHROME, 0.016, (0, 0.006), sides=16).facing_front().at(end, p.back + 0.0005, level).paired()


@design("toilet_paper")
def toilet_roll(p: Piece) -> Parts:
    paper = paler(PAPER, 0.9)
    yield lathe(
        paper, [(0.02, -0.05), (0.055, -0.05), (0.055, 0.05), (0.02, 0.05), (0.02, -0.05)], caps=False
    ).facing_right()
    yield box(paper, about(0, 0.049), (-0.0555, -0.054), (-0.085, 0), bevel=0)
    yield tube(CHROME, [(-0.06, 0, 0.012), (0.068, 0, 0.012), (0.068, 0.06, 0.03)], 0.005, bend=0.012)
    yield cylinder(CHROME, 0.018, (0, 0.008), sides=16).facing_front().at(0.068, 0.065, 0.03)
