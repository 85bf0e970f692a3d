"""Exercise machines and weights."""

import math

import numpy as np

from ..catalogue import Parts, Piece, design
from ..materials import (
    BLACK,
    CHROME,
    GREY,
    IRON,
    RUBBER,
    SCREEN,
    STEEL,
    darker,
)
from ..mesh import Material
from ..parts import (
    ball,
    box,
    cushion,
    cylinder,
    ellipse,
    hoop,
    lathe,
    loft,
    post,
    rounded_rectangle,
    slab,
    tube,
)
from ..shape import Shape, about, inset, join
from .bicycles import pedals, saddle

_VINYL = Material("leather", "202124")
_SIGNAL = "9C2F28 2F5580 B8692F"


def _console(half_width: float, height: float) -> Shape:
    """Leaning back, with its lower edge at the origin."""
    shape = box(BLACK, about(0, half_width), (0, 0.05), (0, height), bevel=0.012)
    shape += box(SCREEN, about(0, 0.5 * half_width), (-0.002, 0.01), (0.3 * height, 0.88 * height), bevel=0)
    for step, color in enumerate(("B3261E", "3F8F52")):
        button = cylinder(Material("plastic", color), 0.06 * height, (0, 0.005), 0, 10).facing_front()
        shape += button.at(0.72 * half_width, 0, (0.35 + 0.3 * step) * height).paired()
    return shape.turned(x=-35)


@design("treadmill", (0.5, 1.0, 0.8))
def treadmill(p: Piece) -> Parts:
    side, hood, grip = p.right - 0.035, p.back - 0.42, p.height - 0.28
    yield box(darker(GREY, 0.4), inset(p.x, 0.05), (p.front, p.back - 0.05), (0.04, 0.15), bevel=0.025)
    yield box(RUBBER, inset(p.x, 0.16), (p.front + 0.03, hood + 0.05), (0.1, 0.158), bevel=0.006)
    yield box(STEEL, (p.right - 0.15, p.right - 0.075), (p.front + 0.06, hood), (0.14, 0.165)).paired()
    yield cushion(BLACK, inset(p.x, 0.06), (hood, p.back), (0.05, 0.25), radius=0.05, dome=0.02)
    yield cylinder(BLACK, 0.035, (0, 0.045), sides=12).at(p.right - 0.12, p.back - 0.14).at_corners()
    yield post(
        STEEL, (side, p.back - 0.33, 0.05), (side, p.back - 0.17, grip + 0.04), (0.033, 0.026), square=True
    ).paired()
    rail = [(side, p.back - 0.16, grip + 0.03), (side, p.back - 0.65, grip), (side, p.back - 0.72, grip - 0.07)]
    yield tube(BLACK, rail, 0.022, bend=0.05).paired()
    yield tube(BLACK, [(x, p.back - 0.19, grip + 0.035) for x in (-side, side)], 0.024)
    yield _console(side - 0.06, 0.3).at(0, p.back - 0.23, grip + 0.035)


@design("treadmill", (0.5, 1.0, 0.8))
def folding_treadmill(p: Piece) -> Parts:
    """A slim deck, and one hoop of tube that carries a tablet."""
    side, top, casing = p.right - 0.02, p.height - 0.22, p.any_of("plastic", "C9CACB 3A3D42")
    yield slab(casing, rounded_rectangle(inset(p.x, 0.035), p.y, 0.08), (0.015, 0.09), bevel=0.015)
    yield box(RUBBER, inset(p.x, 0.13), (p.front + 0.04, p.back - 0.28), (0.06, 0.096))
    yield cylinder(BLACK, 0.03, (0, 0.02), sides=12).at(p.right - 0.12, p.back - 0.12).at_corners()
    hoop_path = [
        (side, p.back - 0.1, 0.05),
        (side, p.back - 0.3, top),
        (-side, p.back - 0.3, top),
        (-side, p.back - 0.1, 0.05),
    ]
    yield tube(casing, hoop_path, 0.02, bend=0.12)
    yield _console(0.16, 0.25).at(0, p.back - 0.31, top + 0.015)


@design("treadmill", (0.5, 1.0, 0.8))
def curved_treadmill(p: Piece) -> Parts:
    """No motor: a dished belt of slats between two rails."""
    side, along, top = p.right - 0.022, np.linspace(-1, 1, 25), p.height - 0.14
    for share in along:
        slat = box(RUBBER, inset(p.x, 0.13), about(0, 0.018 * p.depth), (-0.03, 0), bevel=0.006)
        yield slat.turned(x=math.degrees(0.26 * share / p.back)).at(0, (p.back - 0.05) * share, 0.22 + 0.13 * share**2)
    cheek = [
        rounded_rectangle(about(p.right - 0.085, 0.04), (0, 0.23 + 0.13 * share**2), 0.012, -p.back * share)
        for share in along[::-1]
    ]
    yield loft(darker(GREY, 0.5), cheek).facing_front().paired()
    rail = [
        (side, 0.3 * p.front, 0.1),
        (side, 0.15 * p.front, 0.8 * top),
        (side, 0.75 * p.back, top),
        (side, 0.9 * p.back, 0.1),
    ]
    yield tube(p.any_of("paint", "232427 " + _SIGNAL), rail, 0.022, bend=0.12).paired()
    yield tube(IRON, [(x, 0.7 * p.back, top - 0.03) for x in (-side, side)], 0.018)
    yield _console(0.11, 0.19).at(0, 0.7 * p.back, top - 0.015)


def _cycle_frame() -> Parts:
    """Feet, saddle and pedals."""
    for y in (-0.5, 0.5):
        yield tube(IRON, [(x, y, 0.035) for x in (-0.24, 0.24)], 0.028, sides=12)
        yield cylinder(BLACK, 0.035, (0.21, 0.275), 0.008, 12).facing_right().at(0, y, 0.035).paired()
    yield tube(IRON, [(0, -0.1, 0.3), (0, -0.26, 0.74)], 0.033)
    yield tube(CHROME, [(0, -0.25, 0.7), (0, -0.32, 0.93)], 0.02)
    yield saddle(0, 0).scaled(1.4, -1, 1.3).at(0, -0.32, 0.95)
    yield pedals(-0.1, 0.3, 0.085)


@design("exercise_bike")
def upright_bike(p: Piece) -> Parts:
    casing = p.any_of("plastic", "C9CACB 4A4D52")
    yield slab(casing, ellipse(0.25, 0.38, 32), about(0, 0.07), bevel=0.03).facing_right().at(0, 0.02, 0.3)
    yield cylinder(BLACK, 0.15, about(0, 0.075), 0.01, 24).facing_right().at(0, -0.1, 0.3)
    yield from _cycle_frame()
    yield box(IRON, about(0, 0.03), (-0.5, 0.5), (0.02, 0.07))
    yield tube(casing, [(0, 0.2, 0.4), (0, 0.38, 0.8), (0, 0.33, 1.06)], 0.036, bend=0.2)
    yield tube(BLACK, [(0, 0.3, 1.0), (0.24, 0.22, 1.02), (0.22, 0.34, 1.22), (0.1, 0.42, 1.25)], 0.016, 0.08).paired()
    yield _console(0.12, 0.22).at(0, 0.31, 1.05)


@design("exercise_bike")
def fan_bike(p: Piece) -> Parts:
    yield tube(IRON, [(0, -0.5, 0.04), (0, -0.1, 0.3), (0, 0.02, 0.62), (0, 0.2, 0.72), (0, 0.24, 1.05)], 0.028, 0.1)
    cage = join(hoop(BLACK, radius, 0.006, 24).at(z=z) for radius in (0.1, 0.2, 0.29) for z in (-0.06, 0.06))
    cage += tube(BLACK, [(0.02, 0, 0.06), (0.3, 0, 0.06), (0.3, 0, -0.06), (0.02, 0, -0.06)], 0.003, sides=4).around(20)
    cage += box(GREY, (0.03, 0.27), about(0, 0.003), about(0, 0.045), bevel=0).turned(x=30).around(8)
    yield cage.facing_right().at(0, 0.27, 0.36)
    yield from _cycle_frame()
    yield tube(IRON, [(0.08, 0.5, 0.04), (0.08, 0.27, 0.36), (0.01, 0.2, 0.72)], 0.018, bend=0.05).paired()
    for side, reach in ((1, 0.05), (-1, 0.3)):
        yield tube(
            BLACK, [(side * 0.11, 0.27, 0.36), (side * 0.24, reach, 1.0), (side * 0.25, reach - 0.03, 1.25)], 0.016, 0.1
        )
    yield _console(0.07, 0.15).at(0, 0.22, 1.04)


@design("exercise_bike")
def spinning_bike(p: Piece) -> Parts:
    trim = p.any_of("ceramic", _SIGNAL)
    yield cylinder(trim, 0.23, about(0, 0.025), bevel=0.01, sides=32).facing_right().at(0, 0.27, 0.31)
    yield cylinder(STEEL, 0.16, about(0, 0.03), sides=32).facing_right().at(0, 0.27, 0.31)
    yield from _cycle_frame()
    yield tube(IRON, [(0, -0.5, 0.04), (0, -0.1, 0.3), (0, 0.3, 0.74)], 0.036, bend=0.1)
    yield tube(IRON, [(0.06, 0.5, 0.04), (0.055, 0.27, 0.31), (0.01, 0.3, 0.78)], 0.022, bend=0.08).paired()
    yield cushion(BLACK, about(0, 0.05), (-0.24, 0.25), (0.2, 0.42), radius=0.05)
    yield tube(CHROME, [(0, 0.29, 0.7), (0, 0.35, 1.06)], 0.022)
    yield tube(
        BLACK, [(0, 0.33, 1.04), (0.22, 0.28, 1.04), (0.22, 0.48, 1.09), (0.19, 0.53, 1.2)], 0.016, 0.06
    ).paired()
    yield _console(0.09, 0.2).at(0, 0.35, 1.07)


def _flat_bench(p: Piece, half: float, back: float, top: float) -> Parts:
    yield cushion(_VINYL, about(0, half), (p.front, back), (top - 0.065, top), radius=0.025, dome=0.008)
    yield box(IRON, about(0, 0.025), (p.front + 0.08, back - 0.08), (top - 0.115, top - 0.06))
    for y in (p.front + 0.15, back - 0.15):
        yield box(IRON, about(0, 0.022), about(y, 0.022), (0.04, top - 0.11))
        yield box(IRON, about(0, min(p.right, 0.24)), about(y, 0.028), (0, 0.045), bevel=0.006)


@design("weight_bench", (0.25, 0.6, 0.25))
def flat_bench(p: Piece) -> Parts:
    return _flat_bench(p, min(p.right - 0.02, 0.16), p.back, p.height)


def _has_barbell(p: Piece) -> bool:
    return p.width >= 0.9 and p.height >= 0.8


def _barbell(half: float, plate: float) -> Shape:
    shape = cylinder(CHROME, 0.014, (0, half), bevel=0, sides=12)
    for radius, start in ((plate, 0.17), (0.8 * plate, 0.125)):
        shape += cylinder(RUBBER, radius, about(half - start + 0.02, 0.02), bevel=0.008, sides=32)
    return (shape + cylinder(CHROME, 0.03, (half - 0.19, half - 0.06), sides=12)).facing_right().paired()


@design("weight_bench", (0.9, 0.8, 0.8), when=_has_barbell)
def incline_press(p: Piece) -> Parts:
    steel, level, side, line = p.any_of("paint", "DDDDD8 55595E"), p.height - 0.16, 0.58 * p.right, p.back - 0.2
    hinge = p.front + 0.3 * p.depth
    yield cushion(_VINYL, about(0, 0.16), (p.front, hinge), (0.39, 0.45), radius=0.025)
    rest = cushion(_VINYL, about(0, 0.14), (0, 0.5 * p.depth), (0, 0.06), radius=0.025)
    yield rest.turned(x=32).at(0, hinge + 0.04, 0.4)
    yield tube(
        steel, [(0, p.front + 0.1, 0.03), (0, p.front + 0.16, 0.37), (0, hinge, 0.37), (0, line, 0.03)], 0.027, 0.08
    )
    yield tube(steel, [(0, (hinge + line) / 2, 0.2), (0, hinge + 0.3 * p.depth, 0.38 + 0.17 * p.depth)], 0.018)
    yield tube(steel, [(x, p.front + 0.1, 0.028) for x in (-0.22, 0.22)], 0.028)
    yield tube(steel, [(x, line, 0.028) for x in (-side, side)], 0.026)
    yield tube(
        steel, [(side, line - 0.4, 0.028), (side, p.back - 0.028, 0.028), (side, line + 0.04, level + 0.1)], 0.028, 0.08
    ).paired()
    yield _barbell(p.right, 0.16).at(0, line, level)


@design("weight_bench", (0.9, 0.8, 0.8), when=_has_barbell)
def bench_in_a_rack(p: Piece) -> Parts:
    side, near = 0.62 * p.right, p.back - 0.45 * p.depth
    yield from _flat_bench(p, 0.14, p.back - 0.12, 0.44)
    for y in (near, p.back - 0.03):
        yield box(IRON, about(side, 0.03), about(y, 0.03), p.z).paired()
    for z in (0.035, 0.55 * p.height, p.height - 0.04):
        yield box(
            p.any_of("paint", "8F2A24") if 0.1 < z < 0.6 * p.height else IRON,
            about(side, 0.02),
            (near, p.back - 0.03),
            about(z, 0.025),
        ).paired()
    yield box(IRON, about(0, side), about(p.back - 0.03, 0.02), about(p.height - 0.045, 0.025))
    yield _barbell(p.right, 0.21).at(0, near + 0.045, p.height - 0.23)


@design("weight_bench", (0.9, 0.8, 0.8), when=_has_barbell)
def bench_press(p: Piece) -> Parts:
    plate, paint = 0.18, p.any_of("paint", "232427 8F2A24 2F4A66")
    line, level, side = p.back - plate, p.height - plate, 0.58 * p.right
    yield from _flat_bench(p, 0.14, p.back - 0.08, 0.45)
    yield box(paint, about(side, 0.025), about(line + 0.04, 0.025), (0.04, level + 0.08)).paired()
    yield box(paint, about(side, 0.03), (line - 0.3, p.back), (0, 0.042)).paired()
    yield box(paint, about(0, side), about(line + 0.04, 0.02), (0.28, 0.33))
    yield box(IRON, about(side, 0.02), (line - 0.04, line + 0.02), (level - 0.035, level - 0.014)).paired()
    yield _barbell(p.right, plate).at(0, line, level)


def _dumbbell(p: Piece, head: Shape, grip: Material) -> Parts:
    shape = head + head.scaled(z=-1) + cylinder(grip, 0.015, about(0, 0.163), sides=12)
    yield shape.facing_front() if p.depth >= p.width else shape.facing_right()


@design("dumbbell")
def hexagonal_dumbbell(p: Piece) -> Parts:
    return _dumbbell(p, slab(RUBBER, ellipse(0.068, 0.068, 6), (0.075, 0.16), bevel=0.012), CHROME)


@design("dumbbell")
def plate_dumbbell(p: Piece) -> Parts:
    plates = (cylinder(IRON, 0.065 - 0.012 * i, about(0.075 + 0.022 * i, 0.009), 0.003, 16) for i in range(3))
    return _dumbbell(p, join(plates), CHROME)


@design("dumbbell")
def coated_dumbbell(p: Piece) -> Parts:
    coat = p.any_of("plastic", _SIGNAL)
    return _dumbbell(p, ball(coat, 0.06, 16).at(z=0.11), coat)


@design("kettlebell")
def kettlebell(p: Piece) -> Parts:
    iron = p.rng.choice([IRON, p.any_of("paint", _SIGNAL)])
    yield lathe(
        iron, [(0.055, 0), (0.082, 0.025), (0.098, 0.06), (0.1, 0.09), (0.088, 0.128), (0.06, 0.16), (0.02, 0.175)]
    )
    yield tube(
        IRON, [(-0.055, 0, 0.14), (-0.09, 0, 0.255), (0.09, 0, 0.255), (0.055, 0, 0.14)], 0.016, bend=0.05, sides=12
    )


@design("exercise_ball")
def exercise_ball(p: Piece) -> Parts:
    skin = p.any_of("plastic", "5A7F9F 8A8F96 55595E 7F9A8F")
    yield ball(skin, 1, sides=32)
    for z in (-0.5, -0.25, 0.25, 0.5):
        yield hoop(darker(skin, 0.1), (1 - z * z) ** 0.5 - 0.004, 0.01, sides=32).at(z=z)
