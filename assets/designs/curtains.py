"""Curtains and blinds. They hang in the front of their box, and the window takes the back."""

import math
from collections.abc import Callable

import numpy as np

from ...scene.boxes import Array
from ..catalogue import Parts, Piece, design
from ..materials import (
    LINEN,
    WHITE,
    darker,
    paler,
)
from ..mesh import Material
from ..parts import (
    ball,
    box,
    cylinder,
    hoop,
    sheet,
    tube,
    vessel,
)
from ..shape import about, bays, inset, join, middle

_WINDOW_DEPTH = 0.062
_CURTAINS, _BLIND = (0.5, 0.06, 0.4), (0.2, 0.03, 0.12)


def _swing(p: Piece) -> float:
    """How far the folds reach to either side of the rod."""
    return max(p.depth - _WINDOW_DEPTH, 0.3 * p.depth) / 2


def _reach(p: Piece) -> float:
    return min(0.21 * p.width, 0.5)


def _drapes(p: Piece, cloth: Material, widths: Callable[[Array], Array], start: float = 0.0) -> Parts:
    """A pair. `widths` gives their share of the usual width at each share of the height, from `start` inward."""
    reach, swing = _reach(p), _swing(p)
    folds = max(3, round(reach / 0.075))
    for side in (-1, 1):
        along, up = np.meshgrid(np.linspace(0, 1, 8 * folds + 1), np.linspace(0, 1, 21))
        sway = (1 - up) * np.sin(7 * along + 2 * up + p.rng.uniform(0, 6))
        x = p.right - 0.035 - reach * (start + along * widths(up))
        y = p.front + swing + swing * (1 - 0.45 * up**2) * np.sin(math.tau * folds * along + 1.3 * sway)
        yield sheet(cloth, np.stack([x, y, up * (p.height - 0.04)], axis=-1)).scaled(x=side)


def _rod(p: Piece) -> Parts:
    metal, rod, line = p.style.metal, p.height - 0.018, p.front + _swing(p)
    ring = hoop(metal, 0.0155, 0.002, sides=10).facing_right()
    for share in np.linspace(0, 0.87, max(3, round(_reach(p) / 0.075)) + 1):
        yield ring.at(p.right - 0.04 - _reach(p) * share, line, rod - 0.006).paired()
    yield tube(metal, [(side * (p.right - 0.018), line, rod) for side in (-1, 1)], 0.009)
    yield ball(metal, 0.018).at(p.right - 0.018, line, rod).paired()
    yield tube(metal, [(p.right - 0.06, y, rod) for y in (line, p.back)], 0.006).paired()


@design("curtain", _CURTAINS)
def curtains(p: Piece) -> Parts:
    yield from _drapes(p, p.style.curtain, lambda up: 1 - 0.12 * up)
    yield from _rod(p)


@design("curtain", _CURTAINS, styles="traditional")
def tied_back_curtains(p: Piece) -> Parts:
    def widths(up: Array) -> Array:
        return np.interp(up, [0, 0.3, 0.4, 0.45, 0.6, 0.8, 1], [0.6, 0.52, 0.33, 0.52, 0.87, 1.06, 1.1])

    yield from _drapes(p, p.style.curtain, widths)
    x, y = about(p.right - 0.035 - 0.165 * _reach(p), 0.19 * _reach(p)), (p.front, p.front + 2 * _swing(p))
    tie = vessel(darker(Material("fabric", p.style.curtain.color)), x, y, 0.02, [(0, -0.02), (0, 0.02)], caps=False)
    yield tie.at(z=0.4 * (p.height - 0.04)).paired()
    yield from _rod(p)


@design("curtain", _CURTAINS, styles="scandinavian mid_century industrial")
def curtains_with_sheers(p: Piece) -> Parts:
    yield from _drapes(p, paler(p.accent("drape"), 0.25), lambda up: 0.62 - 0.05 * up)
    yield from _drapes(p, Material("drape", "F4F2EC"), lambda up: 0.56 + 0 * up, start=0.6)
    yield box(p.style.trim, p.x, p.y, (p.height - 0.045, p.height))


def _is_short(p: Piece) -> bool:
    return p.height < 0.6


@design("curtain", _BLIND, named="blind blinds shade", when=_is_short)
def roller_blind(p: Piece) -> Parts:
    cloth, radius = paler(p.style.curtain, 0.3), min(p.back - 0.002, 0.028)
    axis, level = p.front + radius + 0.002, p.height - radius - 0.002
    line = axis - radius + 0.006
    yield box(cloth, inset(p.x, 0.016), about(line, 0.001), (0.02, level), bevel=0)
    yield cylinder(cloth, radius, inset(p.x, 0.012), sides=16).facing_right().at(0, axis, level)
    yield box(WHITE, (p.right - 0.01, p.right), p.y, (level - radius - 0.002, p.height)).paired()
    yield box(p.style.wood, inset(p.x, 0.014), about(line, 0.005), (0, 0.022))
    yield tube(WHITE, [(p.right - 0.006, axis, z) for z in (0.01, level)], 0.002)


@design("curtain", _BLIND, named="blind blinds venetian", when=_is_short, styles="scandinavian mid_century industrial")
def venetian_blind(p: Piece) -> Parts:
    material, half = p.rng.choice([p.style.wood, p.style.trim]), min(0.02, 0.25 * p.depth)
    line, slat = p.front + half + 0.002, box(material, inset(p.x, 0.01), about(0, half), about(0, 0.0015), bevel=0)
    yield box(material, p.x, p.y, (p.height - 0.03, p.height))
    yield join(
        slat.turned(x=35).at(0, line, middle(z)) for z in bays((0.018, p.height - 0.03), max(0.034, p.height / 70))
    )
    yield box(material, inset(p.x, 0.01), about(line, half), (0, 0.016))
    yield box(
        LINEN, about(0.6 * p.right, 0.01), (p.front + 0.001, p.front + 0.002), (0.01, p.height - 0.03), 0
    ).paired()


@design("curtain", _BLIND, named="blind blinds shade roman", when=_is_short, styles="traditional scandinavian")
def roman_blind(p: Piece) -> Parts:
    depth, pleat = min(0.04, 0.4 * p.depth), min(0.045, 0.13 * p.height)
    folds = [
        (depth * (1 - 0.22 * i) * out, pleat * (i + drop))
        for i in range(4)
        for out, drop in ((1, 0.9), (0.7, 0), (0.3, 0.5))
    ]
    profile = [*folds, (0.002, 5 * pleat), (0.002, p.height - 0.002)]
    yield sheet(p.style.curtain, np.array([[(x, p.front + y, z) for x in inset(p.x, 0.004)] for y, z in profile]))
    yield box(p.style.trim, p.x, (p.front + 0.004, p.back), (p.height - 0.03, p.height))
