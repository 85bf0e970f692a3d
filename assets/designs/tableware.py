"""Crockery, bottles and other small things. Most are drawn at a natural size, and stretched to their box."""

import numpy as np

from ..catalogue import Parts, Piece, design
from ..materials import BLACK, CHROME, PAPER, PINE, PORCELAIN, STEEL, WHITE, darker, paler
from ..mesh import Material
from ..parts import ball, cylinder, decal, ellipse, lathe, rounded, rounded_rectangle, slab, tube
from ..shape import Shape, inset


def _glaze(p: Piece) -> Material:
    return p.rng.choice([PORCELAIN, p.accent("ceramic"), paler(p.accent("ceramic"), 0.4)])


def _label(material: Material, radius: float, bottom: float, top: float) -> Shape:
    return lathe(material, [(radius + 0.0006, bottom), (radius + 0.0006, top)], caps=False)


@design("cup")
def mug(p: Piece) -> Parts:
    glaze = _glaze(p)
    yield lathe(glaze, [(0.03, 0), (0.038, 0.006), (0.04, 0.02), (0.041, 0.095), (0.037, 0.095), (0.036, 0.06)])
    yield decal(Material("ceramic", "2E1A0E"), ellipse(0.0365, 0.0365, 24), 0.072)
    yield tube(glaze, [(0.039, 0, 0.078), (0.068, 0, 0.08), (0.066, 0, 0.03), (0.038, 0, 0.022)], 0.005, bend=0.02)


def _bowl(material: Material, radius: float, height: float) -> Shape:
    wall = rounded([(0.42, 0.06), (0.88, 0.25), (1, 1)], 1)
    profile = np.array([(0.42, 0), *wall, *(wall[::-1] * (0.95, 0.9) + (0, 0.1))])
    return lathe(material, profile * (radius, height), sides=32)


@design("bowl")
def bowl(p: Piece) -> Parts:
    yield _bowl(_glaze(p), p.right, p.height)


@design("bowl", named="fruit")
def fruit_bowl(p: Piece) -> Parts:
    yield _bowl(p.rng.choice([_glaze(p), p.style.wood]), 0.13, 0.07)
    for index in range(7):
        fruit = ball(p.any_of("plastic", "B5261E E8831C 8FAE35 E3C233"), 0.035).scaled(z=0.93)
        fruit += cylinder(darker(PINE, 0.6), 0.0015, (0.03, 0.038), 0, 5)
        yield (
            fruit.turned(x=p.rng.uniform(-30, 30))
            .at(*((0.068, 0, 0.058) if index else (0, 0, 0.088)))
            .turned(z=60 * index)
        )


@design("plate")
def plate(p: Piece) -> Parts:
    profile = [(0.07, 0), (0.085, 0.004), (0.125, 0.017), (0.124, 0.02), (0.092, 0.013), (0.08, 0.006)]
    yield lathe(PORCELAIN, profile, sides=32)
    yield lathe(Material("ceramic", p.style.accents[0]), [(0.121, 0.0198), (0.112, 0.0179)], sides=32, caps=False)


@design("bottle")
def wine_bottle(p: Piece) -> Parts:
    shoulder = rounded([(0.037, 0.17), (0.037, 0.2), (0.014, 0.225), (0.014, 0.25)], 0.02)
    yield lathe(p.any_of("ceramic", "16301A 2A1512 3D4516"), [(0.033, 0), (0.037, 0.005), *shoulder])
    yield cylinder(p.any_of("metal", "7A1F25 B8964E 232427"), 0.015, (0.25, 0.3), sides=12)
    yield _label(PAPER, 0.037, 0.05, 0.14)
    yield _label(p.accent("paper"), 0.0375, 0.08, 0.1)


@design("bottle", named="soap shampoo lotion")
def pump_bottle(p: Piece) -> Parts:
    yield lathe(
        _glaze(p), [(0.028, 0), (0.032, 0.004), *rounded([(0.032, 0.09), (0.032, 0.12), (0.012, 0.125)], 0.015)]
    )
    yield _label(PAPER, 0.032, 0.03, 0.08)
    yield cylinder(CHROME, 0.013, (0.124, 0.14), sides=12)
    yield tube(CHROME, [(0, 0, 0.14), (0, 0, 0.168), (0, -0.03, 0.164)], 0.0045, bend=0.008)


@design("bottle", named="water sports")
def flask(p: Piece) -> Parts:
    body = rounded([(0.035, 0.15), (0.035, 0.19), (0.02, 0.205)], 0.02)
    yield lathe(p.any_of("paint", "2F6FA8 3F8F82 C9562F D8DADC"), [(0.031, 0), (0.035, 0.005), *body])
    yield cylinder(BLACK, 0.023, (0.204, 0.232), bevel=0.004, sides=16)
    yield _label(WHITE, 0.035, 0.12, 0.13)


@design("jar")
def jar(p: Piece) -> Parts:
    yield lathe(_glaze(p), rounded([(0.03, 0), (0.05, 0), (0.05, 0.125), (0.04, 0.13)], 0.01))
    yield lathe(p.style.wood, [(0.047, 0.13), (0.047, 0.143), (0.008, 0.144), (0.013, 0.16)])
    yield _label(PAPER, 0.05, 0.05, 0.085)


@design("pot")
def casserole(p: Piece) -> Parts:
    shell = p.rng.choice([STEEL, p.accent("ceramic")])
    yield lathe(
        shell, [(0.09, 0), (0.102, 0.012), (0.105, 0.11), (0.11, 0.11), (0.11, 0.117), (0.07, 0.132), (0.02, 0.138)], 32
    )
    yield lathe(BLACK, [(0.008, 0.137), (0.009, 0.15), (0.02, 0.153), (0.017, 0.163)], sides=12)
    yield tube(
        shell,
        [(0.098, -0.035, 0.092), (0.138, -0.03, 0.097), (0.138, 0.03, 0.097), (0.098, 0.035, 0.092)],
        0.006,
        0.018,
    ).paired()


@design("cutting_board", (0.1, 0.1, 0.01))
def cutting_board(p: Piece) -> Parts:
    x, top = (-p.right, 0.62 * p.right), p.height - 0.0006
    yield slab(PINE, rounded_rectangle(x, p.y, 0.025), (0, top), bevel=0.003)
    yield slab(PINE, rounded_rectangle((0.5 * p.right, p.right), (-0.022, 0.022), 0.02), (0.0005, top - 0.0005), 0.003)
    yield decal(darker(PINE), rounded_rectangle(inset(x, 0.014), inset(p.y, 0.014), 0.016), top + 0.0003)
    yield decal(PINE, rounded_rectangle(inset(x, 0.02), inset(p.y, 0.02), 0.012), p.height)
    yield decal(darker(PINE, 0.7), ellipse(0.007, 0.007, 12), top).at(p.right - 0.02)


@design("candle")
def candle(p: Piece) -> Parts:
    slender = p.height > 2.2 * p.width
    radius, foot = (0.011, 0.09) if slender else (0.03, 0.008)
    top = foot + (0.14 if slender else 0.1)
    yield lathe(
        paler(p.accent("plastic"), 0.85),
        [(radius, foot), (radius, top), (0.8 * radius, top), (0.3 * radius, top - 0.004)],
    )
    stem = [(0.038, 0.005), (0.008, 0.014), (0.006, 0.04), (0.012, 0.055), (0.006, 0.07), (0.016, foot)]
    yield lathe(p.style.metal, [(0.038, 0), *(stem if slender else [(0.042, foot)])])
    yield cylinder(BLACK, 0.001, (top - 0.005, top + 0.01), 0, 5)
