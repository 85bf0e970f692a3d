"""Cars, built to their size around round wheels, and tyres. The front is toward -y."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...scene.boxes import Array
from ..catalogue import Parts, Piece, design
from ..materials import (
    BLACK,
    CHROME,
    RUBBER,
    STEEL,
    WHITE,
)
from ..mesh import Material
from ..parts import (
    ball,
    box,
    cushion,
    cylinder,
    hoop,
    lathe,
    patchwork,
    tube,
)
from ..shape import Shape, Span, about, bays, divide, inset, join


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


class _Body(NamedTuple):
    """Places along the car are shares of its length from the nose, and heights are shares of its height."""

    screen: Span  # the foot and the head of the windscreen
    rear_window: Span  # its head and its foot
    belt: float  # the height of the window sills
    wheel: float  # the radius, in metres


# The side is cut into bands, as shares of the way from the sill to the belt, and each stands in by a little.
_BANDS = np.array([0, 0.03, 0.1, 0.34, 0.44, 0.66, 0.72, 0.9, 0.97, 1])
_FULLNESS = np.array([0.9, 0.965, 0.98, 0.99, 0.997, 1, 0.998, 0.98, 0.96, 0.93])
_INTAKE, _GRILLE, _LAMPS, _WINDOWS = 2, 5, 6, len(_BANDS) - 1
# From the very end: how far along each section is, in metres, and its share of the width.
_END = np.array([(0, 0), (0.006, 0.25), (0.03, 0.52), (0.08, 0.74), (0.17, 0.88), (0.3, 0.955), (0.45, 0.99)])
_MIRROR_REACH, _SILL = 0.075, 0.19
_PAINT, _TRIM, _GLAZING, _HEAD_LAMP, _TAIL_LAMP = range(5)


def _along(p: Piece, *shares: float) -> Array:
    return p.front + p.depth * np.array(shares)


def _axles(p: Piece) -> Array:
    return _along(p, 0.2, 0.81)


def _sections(p: Piece, body: _Body, ys: Array) -> Array:
    """`[section, point, 3]`: the right half, from the sill up the side and over the roof to the middle."""
    belt, (foot, head), (eaves, tail) = body.belt * p.height, _along(p, *body.screen), _along(p, *body.rear_window)
    half = (p.right - _MIRROR_REACH) * np.interp(p.back - np.abs(ys), *_END.T)[:, None]
    line = np.interp(ys, [p.front, p.front + 0.3, foot, tail, p.back], belt * np.array([0.8, 0.87, 0.98, 1.04, 1.02]))
    arch = (body.wheel + 0.045) ** 2 - np.abs(ys[:, None] - _axles(p)).min(axis=1) ** 2
    low = np.where(arch > -1e-6, body.wheel + np.sqrt(arch.clip(0)), _SILL)[:, None]
    heights = np.maximum(_SILL + _BANDS * (line[:, None] - _SILL), low + 0.02 * _BANDS)
    # The cabin rises from 0 at the foot of each screen to 1 at the crown of the roof.
    places = [foot, (foot + head) / 2, head, head + 0.25, (head + eaves) / 2, eaves, (eaves + tail) / 2, tail]
    rise = np.interp(ys, places, [0, 0.5, 0.9, 0.975, 1, 0.91, 0.52, 0])[:, None]
    crown = rise * (p.height - line[:, None] - 0.045)
    roof_x = half * (np.array([0.92, 0.86, 0.62, 0.3, 0]) - rise * np.array([0.17, 0.17, 0.12, 0.06, 0]))
    roof_z = line[:, None] + crown * np.array([0.9, 0.98, 1, 1, 1]) + np.array([0.004, 0.016, 0.032, 0.042, 0.045])
    x, z = np.hstack([half * _FULLNESS, roof_x]), np.hstack([heights, roof_z])
    # Above the bumpers, the ends lean in.
    lean = np.interp(p.back - np.abs(ys), [0, 0.45], [1, 0]) * np.sign(ys)
    y = ys[:, None] - lean[:, None] * np.array(
        [0.05, 0.02, 0.01, 0.005, 0, 0.012, 0.03, 0.07, 0.1, 0.14, 0.16, 0.19, 0.22, 0.24, 0.25]
    )
    return np.stack([x, y, z], axis=-1)


def _bodywork(p: Piece, body: _Body, paint: Material) -> Shape:
    (foot, head), (eaves, tail) = _along(p, *body.screen), _along(p, *body.rear_window)
    pillar, quarter = head + 0.42 * (eaves - head), eaves - 0.08
    arches = [
        axle
        + np.append((body.wheel + 0.045) * np.cos(np.linspace(0, math.pi, 9)), np.multiply((-1, 1), body.wheel + 0.048))
        for axle in _axles(p)
    ]
    marks = [
        foot,
        (foot + head) / 2,
        head,
        head + 0.25,
        pillar - 0.05,
        pillar + 0.05,
        quarter,
        eaves,
        (eaves + tail) / 2,
        tail,
    ]
    ys = np.unique(np.concatenate([p.front + _END[:, 0], p.back - _END[:, 0], *arches, marks]).round(3))
    grid, y = _sections(p, body, ys), (ys[1:] + ys[:-1]) / 2
    cells, from_nose, from_tail = np.full((len(y), grid.shape[1] - 1), _PAINT), y - p.front, p.back - y
    cells[:, :1] = _TRIM
    cells[from_nose < 0.08, _INTAKE] = cells[from_nose < 0.03, _GRILLE : _LAMPS + 1] = _TRIM
    cells[from_tail < 0.3, : _INTAKE + 1] = _TRIM
    cells[(from_nose > 0.03) & (from_nose < 0.3), _LAMPS] = _HEAD_LAMP
    cells[(from_tail > 0.03) & (from_tail < 0.3), _LAMPS] = _TAIL_LAMP
    cells[(y > foot) & (y < quarter), _WINDOWS] = _GLAZING
    cells[np.abs(y - pillar) < 0.05, _WINDOWS] = _TRIM
    cells[((y > foot) & (y < head)) | ((y > eaves) & (y < tail)), _WINDOWS + 2 :] = _GLAZING
    materials = [
        paint,
        BLACK,
        Material("tinted", "AEBDBA"),
        Material("ceramic", "C9D2D9"),
        Material("ceramic", "7A0F12"),
    ]
    # Both halves are one grid, so that the roof has no crease down its middle.
    whole = np.concatenate([grid * (-1, 1, 1), grid[:, -2::-1]], axis=1)
    shape = patchwork(materials, whole, np.hstack([cells, cells[:, ::-1]]))
    for seam in _sections(p, body, np.array([foot + 0.12, pillar, min(quarter, _axles(p)[1] - 0.1)])):
        shape += tube(BLACK, seam[1 : len(_BANDS)], 0.004, sides=4).paired()
    for x, y, z in _sections(p, body, np.array([pillar - 0.2, min(quarter, _axles(p)[1] - 0.1) - 0.18]))[:, _LAMPS + 1]:
        shape += box(CHROME, about(x, 0.018), about(y, 0.08), about(z - 0.03, 0.012), bevel=0.008).paired()
    rim, lens = hoop(BLACK, 0.03, 0.008, 12).facing_front(), ball(CHROME, 0.028, 8).scaled(y=0.5)
    for below, above in _sections(p, body, p.front + np.array([0.055, 0.12]))[:, _LAMPS : _LAMPS + 2]:
        shape += (rim + lens).turned(x=-18, z=22).at(*(below + above) / 2).paired()
    return shape


def _cabin(p: Piece, body: _Body) -> Parts:
    half, belt, (foot, head) = p.right - _MIRROR_REACH - 0.11, body.belt * p.height, _along(p, *body.screen)
    cloth = p.any_of("leather", "2A2B2E 7D6A55")
    yield box(BLACK, about(0, half - 0.16), inset(p.y, 0.3), (_SILL - 0.02, 0.62 * belt), bevel=0)
    yield box(BLACK, about(0, half), (foot - 0.1, foot + 0.42), (0.8 * belt, belt + 0.005), bevel=0.04)
    yield hoop(BLACK, 0.17, 0.016).turned(x=-68).at(0.5 * half, foot + 0.56, belt - 0.06)
    seat = cushion(cloth, about(0, 0.42 * half), about(0, 0.07), (0.6 * belt, belt + 0.08), radius=0.05)
    seat += cushion(cloth, about(0, 0.12), (-0.02, 0.08), (belt + 0.1, belt + 0.27), radius=0.04)
    seat += cushion(cloth, about(0, 0.4 * half), (-0.5, 0), (0.55 * belt, 0.68 * belt), radius=0.04)
    yield join(seat.at(0.52 * half, y).paired() for y in (head + 0.5, min(head + 1.3, _along(p, *body.rear_window)[0])))


def _car(p: Piece, body: _Body) -> Parts:
    paint = p.any_of("ceramic", "7E1B1D 23395C A9ADB1 E4E4E1 34473F 4A4D52")
    yield _bodywork(p, body, paint)
    yield from _cabin(p, body)
    side, belt, rim = p.right - _MIRROR_REACH, body.belt * p.height, 0.68 * body.wheel
    spoke = box(STEEL, about(0, 0.012), (0.03, rim), (0.175, 0.2), bevel=0.005)
    wheel = _tyre(body.wheel, 0.21) + cylinder(BLACK, rim, (0.03, 0.165), 0) + spoke.around(p.rng.choice([5, 7, 10]))
    wheel += hoop(STEEL, rim - 0.005, 0.012, 32).at(z=0.196) + cylinder(STEEL, 0.055, (0.16, 0.205), 0.008, 16)
    liner = cylinder(BLACK, 0.7 * body.wheel, (-0.1, 0), 0, 12).at(x=-0.4 * body.wheel)
    for axle in _axles(p):
        yield (wheel + liner).facing_right().at(side - 0.215, axle, body.wheel).paired()
    for y, z in ((about(p.front + 0.01, 0.012), 0.47 * belt), (about(p.back - 0.01, 0.012), 0.62 * belt)):
        yield box(WHITE, about(0, 0.24), y, about(z, 0.052))
        yield join(box(BLACK, x, inset(y, -0.001), about(z, 0.028), 0) for x in divide(about(0, 0.19), 7, 0.028))
    y = _along(p, *body.screen)[0] + 0.3
    yield cushion(paint, (side - 0.09, p.right), about(y, 0.04), (belt + 0.01, belt + 0.12)).paired()


_CAR = (1.3, 3.0, 1.2)  # a smaller one is a model of one


@design("car", _CAR, named="hatchback compact")
@design("car", _CAR)
def hatchback(p: Piece) -> Parts:
    return _car(p, _Body((0.24, 0.44), (0.84, 0.96), belt=0.63, wheel=0.305))


@design("car", _CAR, named="sedan saloon sports coupe taxi")
@design("car", _CAR)
def saloon(p: Piece) -> Parts:
    return _car(p, _Body((0.28, 0.46), (0.72, 0.88), belt=0.6, wheel=0.315))


@design("car", _CAR, named="suv estate wagon jeep")
@design("car", _CAR)
def estate(p: Piece) -> Parts:
    yield from _car(replace(p, height=p.height - 0.025), _Body((0.27, 0.4), (0.92, 0.975), belt=0.66, wheel=0.345))
    ends, x, top = _along(p, 0.48, 0.5, 0.84, 0.86), 0.66 * (p.right - _MIRROR_REACH), p.height - 0.012
    rail = [(x, y, top - drop) for y, drop in zip(ends, (0.07, 0, 0, 0.08), strict=True)]
    yield tube(STEEL, rail, 0.012, bend=0.04).paired()
