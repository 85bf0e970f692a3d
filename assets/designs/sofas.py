"""Sofas and armchairs."""

import math

import numpy as np

from ...scene.surfaces import (
    SEAT_EDGE,
    SOFA_ARM,
    SOFA_BACK,
)
from ..catalogue import Parts, Piece, design
from ..materials import (
    BLACK,
)
from ..mesh import Material
from ..parts import (
    box,
    cushion,
    lathe,
    post,
    rounded,
    sheet,
    tube,
)
from ..shape import Shape, Span, about, bays, inset, length
from .joinery import leg_material, legs
from .soft_furnishings import stuffed

_SOFA = (0.55, 0.55, 0.5)


def _seats(p: Piece, cloth: Material) -> Parts:
    for seat in p.surfaces:
        x = inset(seat.x, 0.002 - SEAT_EDGE)
        yield cushion(cloth, x, (p.front, p.back - 0.2), (0.66 * seat.z, seat.z), radius=0.038)


def _roll(cloth: Material, radius: float, reach: float) -> Shape:
    """A bolster that lies from the origin toward the front."""
    profile = rounded([(0.03, 0), (radius, 0), (radius, reach), (0.03, reach)], 0.025)
    return lathe(cloth, profile, sides=16).facing_front()


def _cushions(p: Piece, cloth: Material) -> Parts:
    """A seat and a back for each surface."""
    yield from _seats(p, cloth)
    for seat in p.surfaces:
        x = inset(seat.x, 0.002 - SEAT_EDGE)
        pad = stuffed(cloth, squareness=6).scaled(0.3, 0.23, 0.1).rumpled(0.007, p.rng.uniform(0, 6)).turned(x=77)
        yield pad.fitted(x, (p.back - SOFA_BACK + 0.002, p.back - 0.07), (seat.z - 0.05, p.height))


def _upholstered(p: Piece, clearance: float, rolled: bool) -> Parts:
    """`clearance` is the legs' share of the seat's height."""
    cloth, seat = p.cloth(), p.surfaces[0].z
    low = clearance * seat
    yield from _cushions(p, cloth)
    yield cushion(cloth, inset(p.x, 0.04), (p.front + 0.02, p.back - 0.02), (low + 0.004, 0.68 * seat), radius=0.015)
    yield cushion(cloth, inset(p.x, 0.035), (p.back - 0.14, p.back), (low + 0.013, 0.9 * p.height), radius=0.036)
    yield legs(p, low + 0.01, half=0.026, margin=0.085, splay=0.03)
    top, y = seat + 0.42 * (p.height - seat), (p.front + 0.012, p.back - 0.01)
    outer = p.right - 0.03 * rolled
    yield cushion(cloth, (p.right - SOFA_ARM + 0.01, outer), y, (low - 0.003, top), radius=0.04).paired()
    if rolled:
        yield _roll(cloth, SOFA_ARM / 2, p.depth - 0.02).at(p.right - SOFA_ARM / 2, p.back - 0.016, top - 0.04).paired()


@design("sofa armchair", _SOFA, styles="scandinavian mid_century industrial")
def square_armed_sofa(p: Piece) -> Parts:
    return _upholstered(p, 0.32, rolled=False)


@design("sofa armchair", _SOFA, styles="traditional")
def roll_armed_sofa(p: Piece) -> Parts:
    return _upholstered(p, 0.18, rolled=True)


@design("sofa armchair", _SOFA, styles="scandinavian mid_century")
def open_armed_seat(p: Piece) -> Parts:
    wood, seat = leg_material(p), p.surfaces[0].z
    yield from _cushions(p, p.cloth())
    side, arm = p.right - SOFA_ARM + 0.045, seat + 0.36 * (p.height - seat)
    yield box(wood, about(0, side), (p.front + 0.03, p.back - 0.08), (0.55 * seat, 0.67 * seat))
    yield box(wood, (side - 0.03, p.right - 0.02), (p.front + 0.02, p.back - 0.06), (arm, arm + 0.025), 0.01).paired()
    yield post(wood, (p.right - 0.02, p.front + 0.03, 0), (side, p.front + 0.1, arm), (0.014, 0.024)).paired()
    yield post(wood, (p.right - 0.03, p.back - 0.014, 0), (side, p.back - 0.13, 0.62 * seat), (0.014, 0.022)).paired()
    yield tube(wood, [(side, p.back - 0.13, 0.57 * seat), (side - 0.03, p.back - 0.05, 0.9 * p.height)], 0.02).paired()
    yield box(wood, about(0, side - 0.03), (p.back - 0.075, p.back - 0.045), about(0.85 * p.height, 0.03))


def _tufted(cloth: Material, x: Span, z: Span) -> Shape:
    """A buttoned face that looks to the front, and swells 0.04 m from y = 0."""
    columns, rows = min(len(bays(x, 0.2)), 12), min(len(bays(z, 0.2)), 3)
    u, v = np.meshgrid(np.linspace(0, columns, 8 * columns + 1), np.linspace(0, rows, 8 * rows + 1))
    swell = np.abs(np.sin(math.pi * (u + v)) * np.sin(math.pi * (u - v))) ** 0.5
    edge = (np.minimum(u, columns - u) * np.minimum(v, rows - v) * 30).clip(0, 1)
    grid = np.stack([x[0] + u / columns * length(x), z[0] + v / rows * length(z), (0.012 + 0.028 * swell) * edge], -1)
    return sheet(cloth, grid).facing_front()


@design("sofa armchair", _SOFA, named="chesterfield tufted buttoned")
@design("sofa armchair", _SOFA, styles="industrial traditional")
def chesterfield(p: Piece) -> Parts:
    """The arms are as high as the buttoned back, and both roll outward."""
    cloth, seat, radius = p.cloth(), p.surfaces[0].z, SOFA_ARM / 2 - 0.004
    low, level, face = 0.2 * seat, p.height - radius, p.back - SOFA_BACK + 0.042
    yield from _seats(p, cloth)
    yield cushion(cloth, inset(p.x, 0.04), (p.front + 0.02, p.back - 0.03), (low + 0.004, 0.68 * seat), radius=0.015)
    yield cushion(cloth, inset(p.x, 0.05), (face, p.back - 0.02), (low + 0.013, p.height - 0.012), radius=0.04)
    yield _tufted(cloth, inset(p.x, SOFA_ARM - 0.01), (seat - 0.02, p.height - 0.045)).at(y=face + 0.001)
    arm = (p.right - SOFA_ARM + 0.012, p.right - 0.035)
    yield cushion(cloth, arm, (p.front + 0.014, p.back - 0.01), (low, level), radius=0.02).paired()
    yield _roll(cloth, radius, p.depth - 0.008).at(p.right - radius, p.back, level).paired()
    bun = lathe(p.style.wood, rounded([(0.02, 0), (0.055, 0.4 * low), (0.025, low + 0.002)], 1), 12)
    yield bun.at(p.right - 0.095, p.back - 0.08).at_corners()


@design("sofa", _SOFA, styles="scandinavian industrial mid_century")
def pillow_armed_sofa(p: Piece) -> Parts:
    """A thin platform on a steel frame, with slim arms that lean out."""
    cloth, seat = p.cloth(), p.surfaces[0].z
    low, top = 0.45 * seat, seat + 0.36 * (p.height - seat)
    yield from _cushions(p, cloth)
    yield cushion(cloth, inset(p.x, 0.06), (p.front + 0.015, p.back - 0.01), (low, 0.68 * seat), radius=0.025)
    yield cushion(cloth, inset(p.x, 0.08), (p.back - 0.1, p.back), (low + 0.01, 0.8 * p.height), radius=0.035)
    arm = cushion(cloth, (0, 0.6), (0, 0.4), (0, 0.1), radius=0.038, dome=0.02).turned(x=80, z=-90)
    yield arm.fitted((p.right - SOFA_ARM + 0.012, p.right), (p.front + 0.02, p.back - 0.06), (low + 0.02, top)).paired()
    side, near, far = p.right - 0.16, p.front + 0.08, p.back - 0.08
    runner = [(side, near, low + 0.01), (side, near, 0.015), (side, far, 0.015), (side, far, low + 0.01)]
    yield tube(p.style.metal, runner, 0.01, bend=0.03).paired()
    yield box(BLACK, about(side, 0.008), about(far - 0.06, 0.015), (0, 0.008), bevel=0).at_corners()


@design("armchair", _SOFA, named="wing wingback")
@design("armchair", _SOFA, styles="traditional mid_century")
def wing_chair(p: Piece) -> Parts:
    cloth, seat = p.cloth(), p.surfaces[0].z
    low, elbow, rear = 0.48 * seat, seat + 0.36 * (p.height - seat), p.back - SOFA_BACK + 0.004
    yield from _seats(p, cloth)
    yield cushion(cloth, inset(p.x, 0.06), (p.front + 0.02, p.back - 0.08), (low + 0.004, 0.68 * seat), radius=0.015)
    rest = cushion(cloth, (0, 0.6), (0, 0.7), (0, 0.17), radius=0.06, dome=0.03).turned(x=78)
    yield rest.fitted(inset(p.x, 0.08), (rear, p.back), (low + 0.02, p.height))
    yield cushion(cloth, (p.right - SOFA_ARM + 0.012, p.right - 0.04), inset(p.y, 0.04), (low, elbow), 0.03).paired()
    yield _roll(cloth, 0.07, p.depth - 0.16).at(p.right - 0.07, p.back - 0.13, elbow - 0.03).paired()
    wing = cushion(cloth, (0, 0.3), (0, 0.4), (0, 0.08), radius=0.03, dome=0.015).turned(x=90, z=-75)
    x = (p.right - SOFA_ARM + 0.012, p.right - 0.02)
    yield wing.fitted(x, (rear - 0.14, p.back - 0.06), (elbow - 0.02, p.height - 0.02)).paired()
    yield legs(p, low + 0.01, half=0.026, margin=0.11, splay=0.03)
