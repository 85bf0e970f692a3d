"""Exercise machines and weights."""

from ..catalogue import Parts, Piece, design
from ..materials import BLACK, CHROME, GREY, IRON, RUBBER, SCREEN, STEEL, darker
from ..mesh import Material
from ..parts import ball, box, cushion, cylinder, hoop, lathe, post, tube
from ..shape import Shape, about, inset
from .vehicles import pedals, saddle

_VINYL = Material("leather", "202124")
_SIGNAL = "B3261E 1F5F9B D9701E"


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


@design("exercise_bike")
def exercise_bike(p: Piece) -> Parts:
    trim = p.any_of("ceramic", _SIGNAL)
    yield cylinder(trim, 0.23, about(0, 0.025), bevel=0.01, sides=32).facing_right().at(0, 0.27, 0.31)
    yield cylinder(STEEL, 0.16, about(0, 0.03), sides=32).facing_right().at(0, 0.27, 0.31)
    for y in (-0.5, 0.5):
        yield tube(IRON, [(x, y, 0.035) for x in (-0.24, 0.24)], 0.028, sides=12)
        yield cylinder(BLACK, 0.035, (0.21, 0.275), 0.008, 12).facing_right().at(0, y, 0.035).paired()
    yield tube(IRON, [(0, -0.5, 0.04), (0, -0.1, 0.3), (0, 0.3, 0.74)], 0.036, bend=0.1)
    yield tube(IRON, [(0, -0.1, 0.3), (0, -0.26, 0.74)], 0.033)
    yield tube(IRON, [(0.06, 0.5, 0.04), (0.055, 0.27, 0.31), (0.01, 0.3, 0.78)], 0.022, bend=0.08).paired()
    yield cushion(BLACK, about(0, 0.05), (-0.24, 0.25), (0.2, 0.42), radius=0.05)
    yield tube(CHROME, [(0, -0.25, 0.7), (0, -0.32, 0.93)], 0.02)
    yield saddle(0, 0).scaled(1.4, -1, 1.3).at(0, -0.32, 0.95)
    yield tube(CHROME, [(0, 0.29, 0.7), (0, 0.35, 1.06)], 0.022)
    yield tube(
        BLACK, [(0, 0.33, 1.04), (0.22, 0.28, 1.04), (0.22, 0.48, 1.09), (0.19, 0.53, 1.2)], 0.016, 0.06
    ).paired()
    yield _console(0.09, 0.2).at(0, 0.35, 1.07)
    yield pedals(-0.1, 0.3, 0.085)


def _flat_bench(p: Piece, half: float, back: float, top: float) -> Parts:
    yield cushion(_VINYL, about(0, half), (p.front, back), (top - 0.065, top), radius=0.025, dome=0.008)
    yield box(IRON, about(0, 0.025), (p.front + 0.08, back - 0.08), (top - 0.115, top - 0.06))
    for y in (p.front + 0.15, back - 0.15):
        yield box(IRON, about(0, 0.022), about(y, 0.022), (0.04, top - 0.11))
        yield box(IRON, about(0, min(p.right, 0.24)), about(y, 0.028), (0, 0.045), bevel=0.006)


@design("weight_bench", (0.25, 0.6, 0.25))
def flat_bench(p: Piece) -> Parts:
    return _flat_bench(p, min(p.right - 0.02, 0.16), p.back, p.height)


@design("weight_bench", (0.9, 0.8, 0.8), when=lambda p: p.width >= 0.9 and p.height >= 0.8)
def bench_press(p: Piece) -> Parts:
    plate, paint = 0.18, p.any_of("paint", _SIGNAL)
    line, level, side = p.back - plate, p.height - plate, 0.58 * p.right
    yield from _flat_bench(p, 0.14, p.back - 0.08, 0.45)
    yield box(paint, about(side, 0.025), about(line + 0.04, 0.025), (0.04, level + 0.08)).paired()
    yield box(paint, about(side, 0.03), (line - 0.3, p.back), (0, 0.042)).paired()
    yield box(paint, about(0, side), about(line + 0.04, 0.02), (0.28, 0.33))
    yield box(IRON, about(side, 0.02), (line - 0.04, line + 0.02), (level - 0.035, level - 0.014)).paired()
    barbell = cylinder(CHROME, 0.014, (0, p.right), bevel=0, sides=12)
    for radius, start in ((plate, 0.17), (0.8 * plate, 0.125)):
        barbell += cylinder(RUBBER, radius, about(p.right - start + 0.02, 0.02), bevel=0.008, sides=32)
    barbell += cylinder(CHROME, 0.03, (p.right - 0.19, p.right - 0.06), sides=12)
    yield barbell.facing_right().at(0, line, level).paired()


@design("dumbbell")
def dumbbell(p: Piece) -> Parts:
    head = cylinder(p.rng.choice([RUBBER, RUBBER, p.any_of("rubber", _SIGNAL)]), 0.065, (0.075, 0.16), 0.012, 16)
    shape = head + head.scaled(z=-1) + cylinder(CHROME, 0.015, about(0, 0.163), sides=12)
    yield shape.facing_front() if p.depth >= p.width else shape.facing_right()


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
    skin = p.any_of("plastic", "3F7FB5 8A8F96 7A4F9B C9485F")
    yield ball(skin, 1, sides=32)
    for z in (-0.5, -0.25, 0.25, 0.5):
        yield hoop(darker(skin, 0.1), (1 - z * z) ** 0.5 - 0.004, 0.01, sides=32).at(z=z)
