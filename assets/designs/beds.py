"""Beds, made up and ready for pillows."""

import math

import numpy as np

from ...scene.surfaces import HEADBOARD, PILLOW_ZONE, mattress_height
from ..catalogue import Parts, Piece, design
from ..materials import LINEN, darker, paler
from ..mesh import Material
from ..parts import box, cushion, cylinder, sheet
from ..shape import Shape, Span, about, bays, inset
from .joinery import leg_material, legs

_LEAST = (0.6, 1.2, 0.45)
_MARGIN = 0.05  # from the box to the mattress, in which the covers hang


def _cover(p: Piece, material: Material, y: Span, layer: int, drop: float) -> Shape:
    """Cloth over the mattress that hangs by `drop`. Layers share their wrinkles, so they never cross."""
    bend, edge, foot = 0.06, p.right - _MARGIN - 0.04, p.front + _MARGIN + 0.04
    overhang = np.array([0.03, 0.06, 0.095, 0.095 + drop / 2, 0.095 + drop])
    across = np.concatenate([-edge - overhang[::-1], np.linspace(-edge, edge, 21), edge + overhang])
    along = np.linspace(max(y[0], foot), y[1] - 0.03, 4 + round(min(y[1] - y[0], 2) / 0.05))
    start = foot - overhang[::-1] if y[0] <= foot else [y[0] - 0.004]
    u, v = np.meshgrid(across, np.concatenate([start, along, [y[1] - 0.01, y[1]]]))
    x, depth = np.clip(u, -edge, edge), np.maximum(v, foot)
    beyond = np.hypot(u - x, v - depth) + 1e-9
    turn, hang = np.minimum(beyond / bend, math.pi / 2), np.clip(beyond - bend * math.pi / 2, 0, 1.25 * drop)
    phase = p.style.variant % 7
    radius = bend + 0.008 * layer
    out = radius * np.sin(turn) + 0.06 * hang * (1 + np.sin(19 * depth + 17 * x + 2 * np.sin(5 * depth + phase)))
    wrinkles = np.sin(7 * u + 5 * v + 2 * np.sin(4 * v + phase)) + 0.6 * np.sin(11 * v - 6 * u + 2 * np.sin(5 * u))
    level = mattress_height(p.height)
    z = level + 0.045 - bend + (radius + 0.007 * wrinkles) * np.cos(turn) - hang
    # The hems curl down on to whatever lies beneath.
    z[-1] -= 0.06 if y[1] > p.back - 1 else 0.012
    z[-2] -= 0.008
    if y[0] > foot:
        z[0] -= 0.012
    return sheet(material, np.stack([x + (u - x) / beyond * out, depth + (v - depth) / beyond * out, z], axis=-1))


def _made_up(p: Piece, frame: Material) -> Parts:
    """Everything but the headboard."""
    level, head = mattress_height(p.height), p.back - HEADBOARD - PILLOW_ZONE - 0.015
    accent = p.accent("fabric")
    duvet, throw = p.rng.choice([(paler(accent, 0.15), paler(accent, 0.7)), (paler(accent, 0.85), accent)])
    yield _cover(p, duvet, (p.front, head - 0.03), 0, 0.3 * level)
    yield _cover(p, LINEN, (head - 0.14 * p.depth, head), 1, 0.27 * level)
    if p.depth > 1.7 and p.rng.random() < 0.75:
        yield _cover(p, throw, (p.front + 0.17, p.front + 0.68), 1, 0.38 * level)
    yield cushion(LINEN, inset(p.x, _MARGIN), (p.front + _MARGIN, p.back - 0.045), (0.54 * level, level))
    yield box(frame, inset(p.x, 0.036), (p.front + 0.036, p.back - 0.03), (0.26 * level, 0.58 * level), bevel=0.01)
    yield legs(p, 0.26 * level, half=0.03, margin=0.09)


@design("bed", _LEAST)
def upholstered_bed(p: Piece) -> Parts:
    cloth = p.style.upholstery
    yield from _made_up(p, cloth)
    yield cushion(darker(cloth, 0.1), p.x, (p.back - 0.05, p.back), (0.06, p.height), radius=0.015)
    for channel in bays(inset(p.x, 0.015), p.rng.choice([0.2, 0.75])):
        pad = cushion(cloth, channel, (0.25 * p.height, p.height - 0.015), (0, 0.06), radius=0.022, dome=0.012)
        yield pad.facing_front().at(y=p.back - HEADBOARD + 0.06)


@design("bed", _LEAST)
def panelled_bed(p: Piece) -> Parts:
    wood = p.style.wood
    yield from _made_up(p, wood)
    yield box(wood, (p.right - 0.07, p.right - 0.01), (p.back - 0.062, p.back - 0.008), (0, p.height - 0.03)).paired()
    yield box(wood, p.x, (p.back - 0.075, p.back), (p.height - 0.03, p.height), bevel=0.008)
    yield box(wood, inset(p.x, 0.07), (p.back - 0.04, p.back - 0.02), (0.15, p.height - 0.03), bevel=0)
    for field in bays(inset(p.x, 0.12), 0.45, gap=0.06):
        yield box(wood, field, (p.back - 0.056, p.back - 0.03), (0.4 * p.height, p.height - 0.09), bevel=0.012)


@design("bed", _LEAST)
def spindle_bed(p: Piece) -> Parts:
    material, line = leg_material(p), p.back - 0.022
    yield from _made_up(p, material)
    yield cylinder(material, 0.022, p.z, bevel=0.006, sides=16).at(p.right - 0.022, line).paired()
    for level in (0.3 * p.height, p.height - 0.06):
        yield box(material, inset(p.x, 0.03), about(line, 0.013), about(level, 0.022), bevel=0.006)
    spindle = cylinder(material, 0.009, (0.3 * p.height, p.height - 0.06), bevel=0, sides=10)
    for x, _ in bays(inset(p.x, 0.022), 0.11)[1:]:
        yield spindle.at(x, line)
