"""Cars and bicycles, drawn at a natural size and stretched to their box. The front is toward -y."""

import numpy as np

from ..catalogue import Parts, Piece, design
from ..materials import BLACK, BLACK_GLASS, CHROME, GREY, RUBBER, STEEL, WHITE, darker
from ..mesh import Material
from ..parts import ball, box, cushion, cylinder, hoop, lathe, loft, rounded, rounded_rectangle, tube
from ..shape import Shape, about, bays, join

_AXLES = (-1.33, 1.27)
_WHEEL = 0.325
_ARCH = 0.375


def _tyre(radius: float, width: float) -> Shape:
    """Lying on z = 0, with grooves in its tread."""
    tread = [
        (1 - 0.025 * cut, at + step)
        for at in (0.3, 0.47, 0.64)
        for cut, step in ((0, 0), (1, 0.005), (1, 0.055), (0, 0.06))
    ]
    wall = [(0.62, 0.1), (0.72, 0.01), (0.86, 0), (0.97, 0.07), (1, 0.18)]
    profile = np.array([*wall, *tread, *((reach, 1 - z) for reach, z in reversed(wall)), wall[0]])
    return lathe(RUBBER, profile * (radius, width), sides=32, caps=False)


@design("tire", (0.2, 0.2, 0.05))
def stack_of_tyres(p: Piece) -> Parts:
    for bottom, top in bays(p.z, max(0.32 * p.width, p.height / 12)):
        yield _tyre(p.right, top - bottom).at(z=bottom)


def _car_body(paint: Material) -> Shape:
    """Cross-sections from tail to nose. Their lower edge rises over each wheel to make its arch."""
    ends = np.array([0, 0.02, 0.06, 0.14, 0.26, 0.4])
    arches = [axle + _ARCH * np.cos(np.linspace(0, np.pi, 11)) for axle in _AXLES]
    sills = [axle + side * (_ARCH + 0.004) for axle in _AXLES for side in (-1, 1)]
    rings = []
    for y in np.sort(np.concatenate([ends - 2.15, 2.15 - ends, *arches, sills, [-0.5, 0, 0.5]]))[::-1]:
        half = np.interp(abs(y), [0, 1.6, 1.89, 2.01, 2.09, 2.13, 2.15], [0.85, 0.845, 0.81, 0.76, 0.69, 0.61, 0.5])
        top = np.interp(
            y,
            [-2.15, -2.09, -1.89, -1.5, -0.9, 1.6, 2.01, 2.11, 2.15],
            [0.62, 0.7, 0.78, 0.86, 0.94, 1, 0.97, 0.9, 0.72],
        )
        over = _ARCH**2 - min(abs(y - axle) for axle in _AXLES) ** 2
        low = _WHEEL + np.sqrt(max(over, 0)) if over > -1e-6 else np.interp(abs(y), [1.9, 2.15], [0.2, 0.3])
        waist = float(np.maximum(low + 0.02, np.minimum(0.55, top - 0.14)))
        side = [
            (0.6, low),
            (0.96, low),
            (0.985, low + 0.01),
            (1, waist),
            (0.985, max(float(top) - 0.11, waist + 0.01)),
            (0.94, top - 0.035),
            (0.85, top),
            (0.45, top + 0.025),
        ]
        right = [(share * half, y, z) for share, z in side]
        rings.append(right + [(-x, y, z) for x, _, z in reversed(right)])
    return loft(paint, rings)


def _car_cabin(paint: Material, tail: float) -> Parts:
    """Dark glass between the belt and a roof, with pillars laid over it. `tail` is where it meets the body behind."""
    belt = rounded_rectangle(about(0, 0.76), (-1.02, tail), 0.25, 0.92)
    eaves = rounded_rectangle(about(0, 0.6), (-0.25, tail - 0.6), 0.18, 1.39)
    yield loft(BLACK_GLASS, [belt, eaves])
    centre = eaves.mean(axis=0)
    crown = ((1.02, -0.012), (1.01, 0.012), (0.9, 0.04), (0.6, 0.062), (0.2, 0.07))
    yield loft(paint, [centre + (eaves - centre) * share + (0, 0, rise) for share, rise in crown])
    for corner, width in ((3, 0.065), (24, 0.036)):
        yield tube(
            paint, [belt[corner] * (0.98, 0.99, 1), eaves[corner] * (0.98, 0.99, 0.995)], (1.2 * width, 0.6 * width)
        ).paired()
    yield tube(darker(paint, 0.6), [(0.75, 0.25, 0.93), (0.592, 0.32, 1.385)], 0.026).paired()


@design("car")
def car(p: Piece) -> Parts:
    paint = p.any_of("ceramic", "9E1B1B 1F3F73 C7CACD E9E9E6 2F5546 D08A1E")
    yield _car_body(paint)
    yield from _car_cabin(paint, p.rng.choice([1.62, 2.0]))
    yield box(BLACK, about(0, 0.6), (-1.9, 1.9), (0.17, 0.72), bevel=0)
    spoke = box(STEEL, about(0, 0.02), (0.03, 0.2), (0.17, 0.2), bevel=0.006)
    wheel = _tyre(_WHEEL, 0.21) + cylinder(BLACK, 0.205, (0.03, 0.165), 0) + spoke.around(5)
    wheel += hoop(STEEL, 0.203, 0.014, 32).at(z=0.19) + cylinder(STEEL, 0.055, (0.16, 0.205), 0.008, 16)
    for axle in _AXLES:
        yield wheel.facing_right().at(0.64, axle, _WHEEL).paired()
    lamp = ball(Material("ceramic", "DDE4EA"), 1, 16).scaled(0.2, 0.115, 0.07).turned(z=32)
    yield lamp.at(0.55, -2.005, 0.665).paired()
    yield ball(Material("ceramic", "8F0F12"), 1).scaled(0.21, 0.1, 0.055).turned(z=-28).at(0.55, 2.03, 0.83).paired()
    yield box(BLACK, about(0, 0.33), (-2.158, -2.05), (0.53, 0.63), bevel=0.015)
    yield box(BLACK, about(0, 0.48), (-2.156, 2.156), (0.29, 0.39), bevel=0.015)
    yield box(WHITE, about(0, 0.24), (-2.165, 2.165), (0.405, 0.505))
    yield cushion(paint, (0.78, 0.92), (-0.72, -0.64), (0.98, 1.07)).paired()
    yield tube(BLACK, [(0.72, -0.7, 0.94), (0.83, -0.68, 1.0)], 0.02).paired()
    for handle in (0.08, 0.85):
        yield box(CHROME, (0.82, 0.855), about(handle, 0.07), (0.82, 0.845), bevel=0.008).paired()
    for seam in (-0.8, 0.25):
        yield tube(
            BLACK, [(0.836, seam, 0.22), (0.848, seam, 0.55), (0.835, seam, 0.85), (0.797, seam, 0.925)], 0.004, sides=5
        ).paired()


def saddle(y: float, z: float) -> Shape:
    """With its nose toward -y."""
    sections = [
        (0.01, 0.006, -0.12),
        (0.07, 0.022, -0.1),
        (0.075, 0.025, -0.04),
        (0.03, 0.02, 0.05),
        (0.02, 0.016, 0.13),
        (0.006, 0.005, 0.145),
    ]
    rings = [rounded_rectangle(about(0, half), about(0, thick), 0.02, along) for half, thick, along in sections]
    return loft(BLACK, rings, smooth=True).facing_front().at(0, y, z)


def pedals(y: float, z: float, half_width: float) -> Shape:
    crank = tube(STEEL, [(0, 0, 0), (half_width, 0, 0), (half_width, -0.11, -0.12)], 0.01, bend=0.012)
    crank += box(BLACK, (half_width, half_width + 0.09), about(-0.11, 0.035), about(-0.12, 0.01))
    return (crank + crank.scaled(-1, -1, -1)).at(0, y, z)


@design("bicycle")
def bicycle(p: Piece) -> Parts:
    paint = p.any_of("ceramic", "B3261E 1F6F8B 2F6B45 D9A81E 2A2C30")
    crank, seat, rear, fore = (0, 0.1, 0.28), (0, 0.24, 0.78), (0.05, 0.52, 0.34), (0.05, -0.52, 0.34)
    crown, head = (0, -0.4, 0.72), (0, -0.36, 0.86)
    for ends in ([crank, seat], [crank, (0, -0.39, 0.75)], [(0, 0.23, 0.75), (0, -0.37, 0.83)], [crown, head]):
        yield tube(paint, ends, 0.017)
    for stay in ([crank, rear], [(0.01, 0.235, 0.75), rear], [crown, (0.05, -0.42, 0.66), fore]):
        yield tube(paint, stay, 0.009).paired()
    spokes = join(
        tube(STEEL, [(0, 0, 0.025 * side), (0.3, 0, 0)], 0.0016, sides=4).turned(z=10 * side) for side in (-1, 1)
    )
    wheel = hoop(RUBBER, 0.322, 0.018, 40) + hoop(STEEL, 0.302, 0.01, 40) + spokes.around(9)
    wheel += cylinder(STEEL, 0.016, about(0, 0.055), sides=10)
    for _, y, z in (rear, fore):
        yield wheel.facing_right().at(0, y, z)
    yield tube(STEEL, [seat, (0, 0.28, 0.92)], 0.012)
    yield saddle(0.28, 0.94)
    yield tube(STEEL, [head, (0, -0.335, 0.96), (0, -0.4, 0.99)], 0.012, bend=0.02)
    yield tube(STEEL, [(0, -0.4, 0.99), (0.12, -0.4, 1.0), (0.19, -0.36, 1.0)], 0.01).paired()
    yield tube(BLACK, [(0.18, -0.365, 1.0), (0.275, -0.32, 1.0)], 0.015).paired()
    yield pedals(0.1, 0.28, 0.07)
    yield cylinder(GREY, 0.09, (0.04, 0.046)).facing_right().at(*crank)
    chain = rounded([(0.043, 0.1, 0.37), (0.043, 0.56, 0.38), (0.043, 0.56, 0.3), (0.043, 0.1, 0.19)], 0.04)
    yield tube(BLACK, chain, 0.004, sides=5)
    yield tube(GREY, [(-0.03, 0.25, 0.3), (-0.17, 0.3, 0.006)], 0.006)
