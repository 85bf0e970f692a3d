"""Chairs. The front of a chair stays low enough to go under a table."""

import math

import numpy as np

from ..catalogue import Parts, Piece, design
from ..materials import (
    BLACK,
    CANE,
    CHROME,
    IRON,
    WHITE,
    darker,
    paler,
)
from ..mesh import Material
from ..parts import (
    box,
    cushion,
    cylinder,
    lathe,
    loft,
    post,
    rounded,
    rounded_rectangle,
    shell,
    slab,
    tube,
)
from ..shape import Shape, Span, about, divide, inset, join
from .joinery import WOODEN, leg, leg_material

_CHAIR = (0.3, 0.34, 0.55)


def _curved_rail(material: Material, half: float, back: float, z: Span, thickness: float = 0.018) -> Shape:
    """A backrest that wraps forward at its ends, from y = `back` in its middle."""
    shares = [-1, -0.97, -0.7, -0.35, 0, 0.35, 0.7, 0.97, 1]
    rings = []
    for share in shares:
        rear, pinch = back - 0.035 * share**2, 0.15 * thickness * (abs(share) == 1)
        y, height = inset((rear - thickness, rear), pinch), inset((-z[1], -z[0]), 3 * pinch)
        rings.append(rounded_rectangle(height, y, thickness / 2, share * half))
    return loft(material, rings).facing_right()


def _chair_base(p: Piece, wood: Material, seat: float) -> Parts:
    """Front legs and rails, and back legs that go on up as posts."""
    side, rear = p.right - 0.028, p.back - 0.085
    yield leg(p, side, p.back - 0.035, seat, 0.018, splay=0.006).scaled(y=-1).paired()
    yield post(wood, (side, p.back - 0.015, 0), (side - 0.008, rear, seat), (0.012, 0.018)).paired()
    yield post(
        wood, (side - 0.008, rear, seat), (side - 0.008, p.back - 0.04, p.height - 0.02), (0.018, 0.012)
    ).paired()
    yield box(wood, about(0, side + 0.002), (p.front + 0.03, rear), (seat - 0.045, seat - 0.001))


def _seat_height(p: Piece) -> float:
    return min(0.46, 0.56 * p.height)


@design("chair", _CHAIR, named=WOODEN)
@design("chair", _CHAIR, styles="scandinavian traditional mid_century")
def ladder_back_chair(p: Piece) -> Parts:
    wood, seat = leg_material(p), _seat_height(p)
    yield cushion(p.cloth(), p.x, (p.front, p.back - 0.09), (seat - 0.045, seat + 0.005), radius=0.018, dome=0.01)
    yield from _chair_base(p, wood, seat - 0.04)
    for step, rail in enumerate(divide((seat + 0.3 * (p.height - seat), p.height), 3, gap=0.045)):
        yield _curved_rail(p.style.wood, p.right - 0.025, p.back - 0.011 * (2 - step), rail)


@design("chair", _CHAIR, named=WOODEN)
@design("chair", _CHAIR, styles="scandinavian traditional")
def spindle_back_chair(p: Piece) -> Parts:
    wood, seat = p.style.casework, _seat_height(p)
    yield slab(wood, rounded_rectangle(p.x, (p.front, p.back - 0.04), 0.09), (seat - 0.03, seat), bevel=0.009)
    foot, head = (p.right - 0.02, p.back - 0.03, 0), (p.right - 0.075, p.back - 0.12, seat - 0.03)
    yield post(wood, foot, head, (0.011, 0.017)).paired()
    yield post(wood, (foot[0], -foot[1], 0), (head[0], p.front + 0.08, head[2]), (0.011, 0.017)).paired()
    yield tube(wood, [(p.right - 0.045, side * (p.back - 0.06), 0.45 * seat) for side in (-1, 0.92)], 0.008).paired()
    yield _curved_rail(wood, p.right - 0.01, p.back, (p.height - 0.07, p.height), 0.02)
    for share in (-0.85, -0.51, -0.17, 0.17, 0.51, 0.85):
        lean, x = 0.033 * share**2, share * (p.right - 0.01)
        ends = [(0.8 * x, p.back - 0.07 - lean, seat - 0.01), (x, p.back - 0.011 - lean, p.height - 0.05)]
        yield tube(wood, ends, 0.007)


@design("chair", _CHAIR, named="upholstered padded velvet leather cushioned")
@design("chair", _CHAIR)
def padded_chair(p: Piece) -> Parts:
    cloth, seat = p.cloth(), _seat_height(p)
    yield cushion(cloth, p.x, (p.front, p.back - 0.075), (seat - 0.06, seat + 0.01), radius=0.025, dome=0.012)
    yield from _chair_base(p, leg_material(p), seat - 0.05)
    yield _curved_rail(cloth, p.right - 0.004, p.back, (seat + 0.35 * (p.height - seat), p.height), 0.05)


def _moulded(p: Piece, material: Material, seat: float, half: float, thickness: float, ribs: int = 0) -> Shape:
    """A seat that sweeps up into a back, and curls up at its sides."""
    knee, rear = (0, p.front, seat - 0.025), p.back - 0.6 * thickness
    spine = rounded([knee, (0, p.front + 0.06, seat), (0, rear - 0.1, seat - 0.02), (0, rear, p.height)], 0.13)
    lengths = np.concatenate([[0], np.linalg.norm(np.diff(spine, axis=0), axis=1).cumsum()])
    along = 0.5 - 0.5 * np.cos(np.linspace(0, math.pi, 61 if ribs else 25))
    y, z = (np.interp(along * lengths[-1], lengths, spine[:, axis])[:, None] for axis in (1, 2))
    along, across = along[:, None], np.sin(np.linspace(-math.pi / 2, math.pi / 2, 11))
    width = half * np.interp(
        along, [0, 0.02, 0.1, 0.35, 0.6, 0.9, 0.98, 1], [0.72, 0.87, 0.98, 1, 0.92, 0.85, 0.72, 0.55]
    )
    upright = np.interp(along, [0.35, 0.65], [0, 1])
    curl = 0.055 * np.sin(math.pi * along).clip(0) ** 0.5 * across**2 + 0.008 * np.abs(np.sin(ribs * math.pi * along))
    return shell(material, np.stack([width * across, y - curl * upright, z + curl * (1 - upright)], -1), thickness)


@design("chair", _CHAIR, named="plastic shell moulded molded")
@design("chair", _CHAIR, styles="scandinavian mid_century industrial")
def shell_chair(p: Piece) -> Parts:
    seat = _seat_height(p)
    plastic = p.rng.choice([WHITE, paler(p.accent("plastic"), 0.15), Material("leather", "7D4A2B"), BLACK])
    yield _moulded(p, plastic, seat, p.right, 0.012)
    foot, head = (p.right - 0.02, p.back - 0.04, 0), (0.5 * p.right, 0.36 * p.back, seat - 0.05)
    yield post(leg_material(p), foot, head, (0.009, 0.014)).at_corners()
    yield box(IRON, about(0, head[0] + 0.012), about(0, head[1] + 0.012), (seat - 0.052, seat - 0.022))
    knee = np.add(foot, head) / 2
    yield tube(IRON, [knee, (-head[0], head[1], head[2])], 0.003, sides=5).at_corners()


@design("chair", _CHAIR, named=WOODEN)
@design("chair", _CHAIR, styles="traditional industrial")
def cross_back_chair(p: Piece) -> Parts:
    wood, seat, side = leg_material(p), _seat_height(p), p.right - 0.04
    yield slab(p.style.wood, rounded_rectangle(p.x, (p.front, p.back - 0.1), 0.05), (seat - 0.025, seat), 0.008)
    yield from _chair_base(p, wood, seat - 0.025)
    yield _curved_rail(p.style.wood, p.right - 0.015, p.back, (p.height - 0.075, p.height))
    ends = [(side, p.back - 0.085, seat - 0.01), (0, p.back - 0.04, (seat + p.height) / 2 - 0.03)]
    yield tube(wood, [*ends, (-side, p.back - 0.04, p.height - 0.06)], 0.009, bend=0.1).paired()


@design("chair", _CHAIR, named="metal steel chrome cantilever")
@design("chair", _CHAIR, styles="mid_century industrial")
def cantilever_chair(p: Piece) -> Parts:
    seat, side, near = _seat_height(p), p.right - 0.012, p.front + 0.012
    path = [(p.back - 0.03, 0.012), (near, 0.012), (near, seat - 0.04), (p.back - 0.07, seat - 0.04)]
    yield cushion(p.cloth(), inset(p.x, 0.008), (p.front + 0.02, p.back - 0.09), (seat - 0.035, seat + 0.005), 0.015)
    yield tube(CHROME, [(side, y, z) for y, z in (*path, (p.back - 0.03, p.height - 0.03))], 0.012, 0.06).paired()
    yield tube(CHROME, [(x, p.back - 0.04, 0.012) for x in (-side, side)], 0.011)
    z = (p.height - 0.42 * (p.height - seat), p.height)
    yield _curved_rail(p.style.wood, side, p.back, z, 0.02)
    yield _curved_rail(CANE, side - 0.035, p.back - 0.002, inset(z, 0.025), 0.026)


def _swivel_base(p: Piece, metal: Material, under: float) -> Parts:
    yield lathe(
        BLACK, [(0.035, 0.08), (0.028, 0.22), (0.018, 0.225), (0.018, under - 0.035), (0.08, under + 0.005)], 12
    )
    reach = min(p.right, p.back) - 0.03
    castor = cylinder(BLACK, 0.026, about(0, 0.02), bevel=0.006, sides=12).facing_right().at(0, reach, 0.026)
    yield (tube(metal, [(0, 0, 0.115), (0, reach, 0.066)], (0.022, 0.013)) + castor).around(5)


def _task_seat(p: Piece, cloth: Material, seat: float, reach: float) -> Parts:
    """A cushion, arms, and a spine that rises to the height `reach`."""
    yield cushion(cloth, inset(p.x, 0.055), (p.front, p.back - 0.1), (seat - 0.075, seat), radius=0.03, dome=0.012)
    spine = [(0, 0, seat - 0.085), (0, p.back - 0.05, seat - 0.085), (0, p.back - 0.02, reach)]
    yield tube(BLACK, spine, 0.018, bend=0.07).scaled(x=1.8)
    elbow, side = seat + 0.17, p.right - 0.028
    arm = [(0.05, 0.06, seat - 0.085), (side, 0.06, seat - 0.085), (side, 0.08, elbow)]
    yield tube(BLACK, arm, 0.013, 0.05).paired()
    yield cushion(BLACK, about(side, 0.028), (p.front + 0.225, p.back - 0.09), (elbow - 0.01, elbow + 0.018)).paired()


_OFFICE_CHAIR = (0.45, 0.45, 0.7)


@design("office_chair", _OFFICE_CHAIR)
def swivel_chair(p: Piece) -> Parts:
    cloth = p.rng.choice([Material("fabric", "2B2D31"), Material("leather", "5B3520"), darker(p.accent("fabric"))])
    seat, half = min(0.48, 0.5 * p.height), p.right - 0.07
    yield from _task_seat(p, cloth, seat, 0.78 * p.height)
    rest = _curved_rail(cloth, half, 0, (0, p.height - seat - 0.08), 0.055).turned(x=-7)
    yield rest.fitted(about(0, half), (p.back - 0.15, p.back - 0.005), (seat + 0.07, p.height))
    yield from _swivel_base(p, CHROME, seat - 0.075)


@design("office_chair", _OFFICE_CHAIR)
def mesh_chair(p: Piece) -> Parts:
    """A back that follows the spine, and a headrest."""
    mesh, seat = p.any_of("fabric", "2B2D31 55595E 8C9094"), min(0.48, 0.5 * p.height)
    yield from _task_seat(p, mesh, seat, p.height - 0.05)
    across, up = np.meshgrid(np.linspace(-1, 1, 9), np.linspace(0, 1, 9))
    x = (p.right - 0.08) * across * (1 - 0.2 * up**2 - 0.12 * np.abs(2 * up - 1) ** 8)
    y = p.back - 0.075 - 0.04 * across**2 + 0.02 * up - 0.025 * np.sin(math.pi * up**0.7)
    grid = np.stack([x, y, seat + 0.05 + up * (p.height - seat - 0.2)], -1)
    yield shell(mesh, grid, 0.006)
    yield join(tube(BLACK, edge, 0.012, sides=6) for edge in (grid[0], grid[-1], grid[:, 0], grid[:, -1]))
    yield _curved_rail(mesh, 0.13, p.back - 0.03, (p.height - 0.11, p.height), 0.04)
    yield from _swivel_base(p, BLACK, seat - 0.075)


@design("office_chair", _OFFICE_CHAIR)
def ribbed_chair(p: Piece) -> Parts:
    seat, side = min(0.48, 0.5 * p.height), p.right - 0.012
    yield _moulded(p, p.any_of("leather", "7D4A2B 26262A 9A6A42"), seat, p.right - 0.05, 0.035, ribs=12)
    loop = [(0.1, 0.0, seat - 0.04), (side, p.front + 0.24, seat), (side, p.front + 0.25, seat + 0.17)]
    yield tube(CHROME, [*loop, (side - 0.07, p.back - 0.1, seat + 0.19)], 0.011, bend=0.05).paired()
    yield from _swivel_base(p, CHROME, seat - 0.04)
