"""Beds, made up and ready for pillows."""

import math

import numpy as np

from ...scene.surfaces import (
    HEADBOARD,
    PILLOW_ZONE,
    mattress_height,
)
from ..catalogue import Parts, Piece, design
from ..materials import (
    CANE,
    LINEN,
    blend,
    darker,
    paler,
)
from ..mesh import Material
from ..parts import (
    box,
    cushion,
    cylinder,
    rounded_rectangle,
    sheet,
    slab,
    tube,
)
from ..shape import Shape, Span, about, bays, inset
from .joinery import leg_material, legs

_LEAST = (0.6, 1.2, 0.45)
_MARGIN = 0.05  # from the box to the mattress, in which the covers hang


def _cover(p: Piece, material: Material, y: Span, layer: int, drop: float) -> Shape:
    """Cloth over the mattress that hangs by `drop`. Layers share their wrinkles, so they never cross."""
    bend, edge, foot = 0.085, p.right - 0.12, p.front + 0.12
    quarter = bend * math.pi / 2
    overhang = np.array([*np.linspace(0.25, 1, 4) * quarter, quarter + drop / 2, quarter + drop])
    across = np.concatenate([-edge - overhang[::-1], np.linspace(-edge, edge, 41), edge + overhang])
    along = np.linspace(max(y[0], foot), y[1] - 0.03, 3 + round(min(y[1] - y[0], 2) / 0.03))
    start = foot - overhang[::-1] if y[0] <= foot else [y[0] - 0.004]
    u, v = np.meshgrid(across, np.concatenate([start, along, [y[1] - 0.008, y[1]]]))
    # Each point of the flat cloth is `beyond` the nearest point of the level top, and bends down from there.
    x, depth = np.clip(u, -edge, edge), np.maximum(v, foot)
    beyond = np.hypot(u - x, v - depth) + 1e-9
    turn, hang = np.minimum(beyond / bend, math.pi / 2), np.clip(beyond - quarter, 0, drop + 0.05)
    phase = p.style.variant % 7
    radius = np.full_like(u, bend + 0.007 * layer)
    radius[-2:] -= [[0.003], [0.007]] if layer else 0  # a hem lies down on the layer beneath
    radius[0] -= 0.007 * (y[0] > foot)
    folds = 1 + np.sin(21 * depth + 19 * x + 2.5 * np.sin(6 * depth + 5 * x + phase))
    out = radius * np.sin(turn) + 0.0135 * folds * np.minimum(hang / 0.12, 1)
    swell = np.sin(6 * u + 4 * v + 2 * np.sin(4 * v + phase))
    creases = np.sin(8 * v - 9 * u + 2.5 * np.sin(4 * u + 3 * v + phase)) ** 4 * (1 + np.sin(3 * u - 2 * v + phase))
    creases += (
        0.7 * np.sin(17 * v + 7 * u + 3 * np.sin(5 * u - 2 * v + phase)) ** 6 * np.sin(2.5 * u + 3 * v + phase) ** 2
    )
    z = mattress_height(p.height) + 0.068 - bend + (radius + 0.012 * swell + 0.011 * creases) * np.cos(turn) - hang
    if y[1] >= _turn_down(p):
        z[-2:] -= [[0.02], [0.08]] * np.cos(turn[-2:])
    return sheet(material, np.stack([x + (u - x) / beyond * out, depth + (v - depth) / beyond * out, z], axis=-1))


def _turn_down(p: Piece) -> float:
    """Where the covers end, clear of the pillows."""
    return p.back - HEADBOARD - PILLOW_ZONE - 0.015


def _made_up(p: Piece, frame: Material) -> Parts:
    """Everything but the headboard."""
    level, head = mattress_height(p.height), _turn_down(p)
    accent, second = (Material("fabric", color) for color in p.rng.sample(p.style.accents[:2], 2))
    duvet, throw = p.rng.choice(
        [
            (paler(LINEN), accent),
            (paler(LINEN), Material("plaid", darker(accent).color)),
            (Material("striped", paler(accent, 0.4).color), darker(second, 0.1)),
            (blend(accent, "B5B2AB", 0.55), paler(second, 0.6)),
            (paler(accent, 0.7), darker(accent, 0.1)),
        ]
    )
    yield _cover(p, duvet, (p.front, head - 0.03), 0, 0.42 * level)
    yield _cover(p, LINEN, (head - 0.14 * p.depth, head), 1, 0.4 * level)
    if p.depth > 1.7 and p.rng.random() < 0.75:
        yield _cover(p, throw, (p.front + 0.17, p.front + p.rng.uniform(0.6, 0.85)), 1, 0.56 * level)
    yield cushion(LINEN, inset(p.x, _MARGIN), (p.front + 1.5 * _MARGIN, p.back - 0.045), (0.54 * level, level))
    base = rounded_rectangle(inset(p.x, 0.044), (p.front + 0.044, p.back - 0.03), 0.065)
    yield slab(frame, base, (0.26 * level, 0.58 * level), bevel=0.008)
    yield legs(p, 0.26 * level, half=0.03, margin=0.11)


@design("bed", _LEAST)
def upholstered_bed(p: Piece) -> Parts:
    cloth = p.style.upholstery
    yield from _made_up(p, cloth)
    yield cushion(darker(cloth, 0.1), p.x, (p.back - 0.05, p.back), (0.06, p.height), radius=0.015)
    for channel in bays(inset(p.x, 0.015), p.rng.choice([0.2, 0.75])):
        pad = cushion(cloth, channel, (0.25 * p.height, p.height - 0.015), (0, 0.06), radius=0.022, dome=0.012)
        yield pad.facing_front().at(y=p.back - HEADBOARD + 0.06)


@design("bed", _LEAST, styles="traditional industrial")
def panelled_bed(p: Piece) -> Parts:
    wood = p.style.wood
    yield from _made_up(p, wood)
    yield box(wood, (p.right - 0.07, p.right - 0.01), (p.back - 0.062, p.back - 0.008), (0, p.height - 0.03)).paired()
    yield box(wood, p.x, (p.back - 0.075, p.back), (p.height - 0.03, p.height), bevel=0.008)
    yield box(wood, inset(p.x, 0.07), (p.back - 0.04, p.back - 0.02), (0.15, p.height - 0.03), bevel=0)
    for field in bays(inset(p.x, 0.12), 0.45, gap=0.06):
        yield box(wood, field, (p.back - 0.056, p.back - 0.03), (0.4 * p.height, p.height - 0.09), bevel=0.012)


@design("bed", _LEAST, styles="scandinavian industrial traditional")
def spindle_bed(p: Piece) -> Parts:
    material, line = leg_material(p), p.back - 0.022
    yield from _made_up(p, material)
    yield cylinder(material, 0.022, p.z, bevel=0.006, sides=16).at(p.right - 0.022, line).paired()
    for level in (0.3 * p.height, p.height - 0.06):
        yield box(material, inset(p.x, 0.03), about(line, 0.013), about(level, 0.022), bevel=0.006)
    spindle = cylinder(material, 0.009, (0.3 * p.height, p.height - 0.06), bevel=0, sides=10)
    for x, _ in bays(inset(p.x, 0.022), 0.11)[1:]:
        yield spindle.at(x, line)


@design("bed", _LEAST, styles="scandinavian mid_century")
def cane_bed(p: Piece) -> Parts:
    wood, line, side = p.style.wood, p.back - 0.024, p.right - 0.024
    yield from _made_up(p, wood)
    top = p.height - 0.024
    yield tube(
        wood, [(-side, line, 0), (-side, line, top), (side, line, top), (side, line, 0)], 0.024, bend=0.2, sides=12
    )
    weave = rounded_rectangle(about(0, side), (0.3 * p.height, top), 0.16)
    yield slab(CANE, weave, about(0, 0.004)).facing_front().at(y=line)
    for x, _ in bays(about(0, side), 0.55)[1:]:
        yield box(wood, about(x, 0.016), about(line, 0.012), (0.29 * p.height, top))
