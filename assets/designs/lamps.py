"""Lamps. Each has a bulb in free air, inside a shade that glows or behind a reflector."""

from functools import partial

import numpy as np

from ..catalogue import Draw, Parts, Piece, design
from ..materials import SHADE, WHITE
from ..mesh import Material
from ..parts import arc, ball, box, cylinder, hoop, lathe, light, post, rounded, tube, vessel
from ..shape import Shape, Span, about, join

_BULB = 0.025


def _drum(p: Piece, radius: float, z: Span, lumens: float) -> Shape:
    """A fabric shade, open at both ends, with the bulb in its middle."""
    taper = {"traditional": 0.6, "mid_century": 0.8}.get(p.style.family, 0.94)
    shade = lathe(SHADE, [(radius, z[0]), (taper * radius, z[1])], sides=32, caps=False)
    return shade + light((0, 0, z[0] + 0.55 * (z[1] - z[0])), _BULB, lumens)


def _reflector(material: Material, radius: float, height: float, lumens: float) -> Shape:
    """A metal dome, white inside, whose open mouth is at z = 0."""
    dome = rounded([(1, 0), (0.92, 0.6), (0.25, 0.82), (0.2, 1)], 1) * (radius, height)
    outside = lathe(material, [(0.96 * radius, 0), *dome, (0, height)], caps=False)
    lining = lathe(WHITE, [(0, 0.96 * height), *(0.96 * dome[::-1])], caps=False)
    return outside + lining + light((0, 0, 0.1 * height), min(_BULB, 0.2 * height), lumens)


@design("floor_lamp", least=(0.2, 0.2, 0.8))
def standard_lamp(p: Piece) -> Parts:
    neck = p.height - min(0.3, 0.85 * p.width)
    foot = 0.72 * p.right
    yield lathe(
        p.style.metal, [(foot, 0), (foot, 0.015), (0.03, 0.03), (0.011, 0.07), (0.011, neck), (0.02, neck + 0.04)]
    )
    yield _drum(p, p.right, (neck, p.height), 900)


@design("floor_lamp", least=(0.2, 0.2, 0.8))
def tripod_lamp(p: Piece) -> Parts:
    neck = p.height - min(0.28, 0.8 * p.width)
    yield post(p.style.wood, (0, p.right - 0.012, 0), (0, 0.02, neck - 0.03), (0.009, 0.014)).around(3)
    yield cylinder(p.style.metal, 0.04, (neck - 0.05, neck + 0.02))
    yield _drum(p, p.right, (neck, p.height), 900)


@design("floor_lamp", least=(0.2, 0.2, 0.8), styles="industrial scandinavian mid_century")
def reading_lamp(p: Piece) -> Parts:
    metal, radius, stem = p.style.metal, 0.55 * min(p.right, p.back), p.back - 0.03
    head, top = p.front + radius, p.height - 0.009
    yield cylinder(metal, 0.7 * p.back, (0, 0.02), bevel=0.005).scaled(x=p.right / (0.7 * p.back)).at(y=0.3 * p.back)
    yield tube(metal, [(0, stem, 0.01), (0, stem, top), (0, head, top), (0, head, top - 0.13)], 0.009, bend=0.13)
    yield _reflector(metal, radius, 0.15, 700).at(0, head, top - 0.27)


@design("table_lamp", least=(0.12, 0.12, 0.2), styles="scandinavian mid_century industrial")
def mushroom_lamp(p: Piece) -> Parts:
    neck = p.height - min(0.95 * p.right, 0.4 * p.height)
    stem = rounded([(0.6 * p.right, 0.004), (0.1 * p.right, 0.1 * neck), (0.08 * p.right, neck)], 1)
    yield lathe(p.style.metal, [(0.6 * p.right, 0), *stem])
    yield lathe(SHADE, arc(1, 0, 90)[:, :2] * (p.right, p.height - neck) + (0, neck), sides=32, caps=False)
    yield light((0, 0, (neck + p.height) / 2), 0.018, 400)


@design("table_lamp", least=(0.12, 0.12, 0.2), styles="traditional industrial")
def candlestick_lamp(p: Piece) -> Parts:
    neck = 0.62 * p.height
    turned = [
        (0.5, 0),
        (0.5, 0.05),
        (0.14, 0.12),
        (0.08, 0.2),
        (0.2, 0.3),
        (0.07, 0.42),
        (0.1, 0.85),
        (0.17, 0.9),
        (0.07, 1.05),
    ]
    yield lathe(p.style.metal, np.multiply(turned, (p.right, neck)), sides=16)
    yield _drum(p, p.right, (neck, p.height), 400)


@design("table_lamp", least=(0.12, 0.12, 0.2))
def table_lamp(p: Piece) -> Parts:
    neck = 0.56 * p.height
    gourd = [(0.3, 0), (0.75, 0.3), (0.45, 0.7), (0.12, 0.85), (0.12, 0.9)]
    column = [(0.5, 0), (0.52, 0.1), (0.5, 0.75), (0.12, 0.85), (0.12, 0.9)]
    yield lathe(p.accent("ceramic"), rounded(p.rng.choice([gourd, column]), 1) * (p.right, neck))
    yield cylinder(p.style.metal, 0.009, (0.9 * neck, 1.1 * neck), sides=12)
    yield _drum(p, p.right, (neck, p.height), 400)


@design("table_lamp", least=(0.12, 0.12, 0.25), named="desk task reading")
def desk_lamp(p: Piece) -> Parts:
    paint, radius = p.accent("paint"), 0.75 * min(p.right, p.back)
    stand, head = p.back - radius, p.front + radius
    yield cylinder(paint, radius, (0, 0.018), bevel=0.005).scaled(x=p.right / radius).at(y=stand)
    elbow = (0, p.back - 0.012, 0.8 * p.height)
    yield tube(p.style.metal, [(0, stand, 0.01), elbow, (0, head + 0.03, p.height - 0.012)], 0.006, bend=0.01)
    yield ball(paint, 0.012).at(*elbow)
    yield _reflector(paint, radius, 0.1, 350).turned(x=-18).at(0, head, p.height - 0.1)


@design("ceiling_lamp", least=(0.15, 0.15, 0.08))
def ceiling_light(p: Piece) -> Parts:
    rim = p.height - 0.02
    yield cylinder(p.style.metal, p.right, (rim, p.height), sides=32)
    yield lathe(SHADE, rounded([(0, 0), (0.92, 0.05), (0.95, 1)], 1) * (p.right, rim), sides=32, caps=False)
    yield light((0, 0, 0.4 * rim), 0.02, 2400)


@design("ceiling_lamp", least=(0.15, 0.15, 0.08))
def ceiling_drum(p: Piece) -> Parts:
    rim = p.height - 0.012
    yield cylinder(WHITE, 0.4 * p.right, (rim, p.height))
    yield lathe(SHADE, [(0, 0.004), (p.right - 0.004, 0.004), (p.right - 0.004, rim)], sides=32, caps=False)
    yield join(hoop(p.style.metal, p.right - 0.004, 0.004, 32).at(z=z) for z in (0.004, rim - 0.004))
    yield light((0, 0, 0.4 * rim), 0.02, 2400)


@design("ceiling_lamp", least=(0.15, 0.15, 0.08))
def ceiling_globes(p: Piece) -> Parts:
    radius = min(0.38 * p.height, 0.3 * p.right)
    reach = p.right - radius
    yield cylinder(p.style.metal, 0.3 * p.right, (p.height - 0.015, p.height))
    arm = tube(
        p.style.metal,
        [(0, 0.1 * reach, p.height - 0.01), (0, reach, p.height - 0.01), (0, reach, 1.9 * radius)],
        0.005,
        0.02,
    )
    yield (arm + (ball(SHADE, radius, 16) + light((0, 0, 0), 0.4 * radius, 800)).at(0, reach, radius)).around(3)


def _pendant(draw: Draw, styles: str) -> Draw:
    return design("ceiling_lamp", (0.15, 0.15, 0.3), "pendant hanging", lambda p: p.height > 0.3, styles)(draw)


def _drop(p: Piece) -> float:
    return min(0.55 * p.width, 0.6 * p.height)


def _cord(p: Piece, drop: float) -> Shape:
    cord = [(0.018, drop - 0.008), (0.018, drop + 0.03), (0.004, drop + 0.035), (0.004, p.height - 0.03)]
    return lathe(p.style.metal, [*cord, (0.045, p.height - 0.025), (0.05, p.height)], sides=16)


@partial(_pendant, styles="industrial scandinavian mid_century")
def dome_pendant(p: Piece) -> Parts:
    yield _reflector(p.style.metal, p.right, _drop(p), 1800) + _cord(p, _drop(p))


@partial(_pendant, styles="traditional")
def drum_pendant(p: Piece) -> Parts:
    drop = _drop(p)
    yield _drum(p, p.right, (0, drop), 2000) + _cord(p, drop)
    yield tube(p.style.metal, [(0, 0, drop - 0.004), (0.6 * p.right, 0, drop - 0.004)], 0.002).around(3)


@partial(_pendant, styles="scandinavian mid_century")
def lantern_pendant(p: Piece) -> Parts:
    drop, lantern = _drop(p), rounded([(0.35, 0), (1.15, 0.2), (0.9, 0.85), (0.05, 1)], 1)
    yield lathe(SHADE, lantern * (p.right / lantern[:, 0].max(), drop), sides=32, caps=False)
    yield light((0, 0, 0.45 * drop), _BULB, 2000) + _cord(p, drop)


@design("ceiling_lamp", (0.3, 0.3, 0.3), named="chandelier")
@partial(_pendant, styles="traditional mid_century")
def chandelier(p: Piece) -> Parts:
    drop, radius, metal = _drop(p), 0.22 * p.right, p.style.metal
    reach = p.right - radius
    arm = tube(
        metal, [(0, 0, 0.45 * drop), (0, 0.4 * reach, 0), (0, reach, 0), (0, reach, 0.6 * drop)], 0.005, bend=0.07
    )
    yield (arm + lathe(SHADE, [(radius, 0.55 * drop), (0.6 * radius, drop)], 16, caps=False).at(y=reach)).around(6)
    yield ball(metal, 0.025).at(z=0.42 * drop) + _cord(p, 0.5 * drop)
    yield light((0, 0, 0.02), 0.012, 2000)


@design("ceiling_lamp", least=(0.1, 0.1, 0.06), named="strip tube fluorescent", when=lambda p: p.width > 2.5 * p.depth)
def strip_light(p: Piece) -> Parts:
    rim = p.height - 0.015
    yield box(WHITE, p.x, p.y, (rim, p.height))
    diffuser = [(min(p.right, p.back), 0), (0.02, 0), (0.006, 0.012), (0.003, rim)]
    yield vessel(SHADE, p.x, p.y, 0.02, diffuser, caps=False)
    for share in (-0.5, 0.5):
        yield light(
            (share * p.right, 0, 0.4 * rim) if p.width > p.depth else (0, share * p.back, 0.4 * rim), 0.015, 1500
        )


@design("wall_lamp", least=(0.1, 0.12, 0.18))
def sconce(p: Piece) -> Parts:
    radius = min(p.right, p.back - 0.008)
    axis, neck = p.front + radius, 0.42 * p.height
    yield box(p.style.metal, about(0, 0.03), (p.back - 0.012, p.back), (0, 0.1), bevel=0.005)
    yield tube(p.style.metal, [(0, p.back - 0.01, 0.04), (0, axis, 0.04), (0, axis, neck + 0.015)], 0.006, bend=0.03)
    yield _drum(p, radius, (neck, p.height), 350).scaled(x=p.right / radius).at(y=axis)


@design("wall_lamp", least=(0.1, 0.12, 0.18), styles="scandinavian mid_century")
def globe_sconce(p: Piece) -> Parts:
    radius = min(p.right, p.back - 0.008, 0.36 * p.height)
    axis, level = p.front + radius, p.height - radius
    yield cylinder(p.style.metal, 0.04, (0, 0.012)).facing_front().at(0, p.back, 0.04)
    yield tube(p.style.metal, [(0, p.back - 0.01, 0.03), (0, axis, 0.03), (0, axis, level - 0.9 * radius)], 0.007, 0.02)
    yield (ball(SHADE, radius, 20).scaled(x=p.right / radius) + light((0, 0, 0), 0.02, 350)).at(0, axis, level)


@design("wall_lamp", least=(0.1, 0.12, 0.18), styles="industrial scandinavian")
def barn_sconce(p: Piece) -> Parts:
    radius, metal, top = min(p.right, p.back - 0.012), p.style.metal, p.height - 0.006
    axis, dome = p.front + radius, 0.45 * p.height
    yield cylinder(metal, 0.035, (0, 0.012)).facing_front().at(0, p.back, 0.7 * p.height)
    neck = [(0, p.back - 0.01, 0.7 * p.height), (0, p.back - 0.03, top), (0, axis, top), (0, axis, dome - 0.002)]
    yield tube(metal, neck, 0.006, bend=0.03)
    yield _reflector(metal, radius, dome, 350).scaled(x=p.right / radius).at(y=axis)
