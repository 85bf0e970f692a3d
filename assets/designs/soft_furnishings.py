"""Pillows and cushions."""

import math

import numpy as np

from ..catalogue import Parts, Piece, design
from ..materials import (
    LINEN,
    paler,
)
from ..mesh import Material
from ..parts import (
    sheet,
)
from ..shape import Shape


def stuffed(material: Material, squareness: float = 2.6) -> Shape:
    """Lying, two units across: two panels sewn together, whose corners stand out."""
    u, v = np.meshgrid(*[np.sin(np.linspace(-math.pi / 2, math.pi / 2, 15))] * 2)
    puff = ((1 - np.abs(u) ** squareness) * (1 - np.abs(v) ** squareness)).clip(0) ** 0.38
    puff *= 1 + 0.05 * np.sin(5 * u + 3 * v) * (u * u + v * v)
    pinch = 0.2 / squareness
    half = sheet(material, np.stack([u * (1 - pinch * (1 - v * v)), v * (1 - pinch * (1 - u * u)), puff], axis=-1))
    return half + half.scaled(z=-1)


@design("pillow")
def bed_pillow(p: Piece) -> Parts:
    yield stuffed(LINEN if p.is_named("bed") else p.accent("fabric"), 3.2)


@design("pillow", when=lambda p: p.height > p.depth)
def upright_cushion(p: Piece) -> Parts:
    cloth = Material(p.rng.choice(["fabric", "fabric", "striped", "plaid"]), p.rng.choice(p.style.accents[:3]))
    if cloth.finish == "fabric":
        cloth = paler(cloth, p.rng.choice([0, 0.3, 0.8]))
    yield stuffed(cloth).scaled(0.21, 0.21, 0.075).rumpled(0.007, p.rng.uniform(0, 6)).turned(x=76)


@design("pillow", when=lambda p: p.is_named("bed") and 0.25 < p.height <= p.depth)
def propped_pillows(p: Piece) -> Parts:
    """One leans on another."""
    pillow = stuffed(LINEN, 3.2).scaled(0.33, 0.22, 0.075)
    cases = [LINEN, paler(Material("fabric", p.style.accents[0]), 0.55)]
    front = stuffed(cases[p.style.variant % 2], 3.2).scaled(0.31, 0.22, 0.075).rumpled(0.008, p.rng.uniform(0, 6))
    yield front.turned(x=48).at(0, -0.08, 0.165)
    yield pillow.rumpled(0.008, p.rng.uniform(0, 6)).turned(x=72).at(0, 0.09, 0.21)
