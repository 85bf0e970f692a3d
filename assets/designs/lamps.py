"""Lamps. Each has a bulb in free air, inside a shade that glows or behind a reflector."""

from ..catalogue import Parts, Piece, design
from ..materials import SHADE, WHITE
from ..mesh import Material
from ..parts import ball, box, cylinder, lathe, light, post, rounded, tube, vessel
from ..shape import Shape, Span, about

_BULB = 0.025


def _drum(p: Piece, radius: float, z: Span, lumens: float) -> Shape:
    """A fabric shade, open at both ends, with the bulb in its middle."""
    taper = {"traditional": 0.6, "mid_century": 0.8}.get(p.style.family, 0.94)
    shade = lathe(SHADE, [(radius, z[0]), (taper * radius, z[1])], sides=32, caps=False)
    return shade + light((0, 0, z[0] + 0.55 * (z[1] - z[0])), _BULB, lumens)


def _reflector(material: Material, radius: float, height: float, lumens: float) -> Shape:
    """A metal dome, white inside, whose open mouth is at z = 0."""
    dome = rounded([(1, 0), (0.92, 0.6), (0.25, 0.82), (0.2, 1)], 1) * (radius, height)
    outside = lathe(material, [(0.96 * radius, 0), *dome, (0, height)], caps=False)
    lining = lathe(WHITE, [(0, 0.96 * height), *(0.96 * dome[::-1])], caps=False)
    return outside + lining + light((0, 0, 0.1 * height), min(_BULB, 0.2 * height), lumens)


@design("floor_lamp", least=(0.2, 0.2, 0.8))
def standard_lamp(p: Piece) -> Parts:
    neck = p.height - min(0.3, 0.85 * p.width)
    foot = 0.72 * p.right
    yield lathe(
        p.style.metal, [(foot, 0), (foot, 0.015), (0.03, 0.03), (0.011, 0.07), (0.011, neck), (0.02, neck + 0.04)]
    )
    yield _drum(p, p.right, (neck, p.height), 900)


@design("floor_lamp", least=(0.2, 0.2, 0.8))
def tripod_lamp(p: Piece) -> Parts:
    neck = p.height - min(0.28, 0.8 * p.width)
    yield post(p.style.wood, (0, p.right - 0.012, 0), (0, 0.02, neck - 0.03), (0.009, 0.014)).around(3)
    yield cylinder(p.style.metal, 0.04, (neck - 0.05, neck + 0.02))
    yield _drum(p, p.right, (neck, p.height), 900)


@design("table_lamp", least=(0.12, 0.12, 0.2))
def table_lamp(p: Piece) -> Parts:
    neck = 0.56 * p.height
    gourd = [(0.3, 0), (0.75, 0.3), (0.45, 0.7), (0.12, 0.85), (0.12, 0.9)]
    column = [(0.5, 0), (0.52, 0.1), (0.5, 0.75), (0.12, 0.85), (0.12, 0.9)]
    yield lathe(p.accent("ceramic"), rounded(p.rng.choice([gourd, column]), 1) * (p.right, neck))
    yield cylinder(p.style.metal, 0.009, (0.9 * neck, 1.1 * neck), sides=12)
    yield _drum(p, p.right, (neck, p.height), 400)


@design("table_lamp", least=(0.12, 0.12, 0.25), named="desk task reading")
def desk_lamp(p: Piece) -> Parts:
    paint, radius = p.accent("paint"), 0.75 * min(p.right, p.back)
    stand, head = p.back - radius, p.front + radius
    yield cylinder(paint, radius, (0, 0.018), bevel=0.005).scaled(x=p.right / radius).at(y=stand)
    elbow = (0, p.back - 0.012, 0.8 * p.height)
    yield tube(p.style.metal, [(0, stand, 0.01), elbow, (0, head + 0.03, p.height - 0.012)], 0.006, bend=0.01)
    yield ball(paint, 0.012).at(*elbow)
    yield _reflector(paint, radius, 0.1, 350).turned(x=-18).at(0, head, p.height - 0.1)


@design("ceiling_lamp", least=(0.15, 0.15, 0.08))
def ceiling_light(p: Piece) -> Parts:
    rim = p.height - 0.02
    yield cylinder(p.style.metal, p.right, (rim, p.height), sides=32)
    yield lathe(SHADE, rounded([(0, 0), (0.92, 0.05), (0.95, 1)], 1) * (p.right, rim), sides=32, caps=False)
    yield light((0, 0, 0.4 * rim), 0.02, 2400)


@design("ceiling_lamp", least=(0.15, 0.15, 0.3), named="pendant hanging chandelier", when=lambda p: p.height > 0.3)
def pendant_lamp(p: Piece) -> Parts:
    drop = min(0.55 * p.width, 0.6 * p.height)
    if p.style.family == "industrial":
        yield _reflector(p.style.metal, p.right, drop, 1800)
    elif p.style.family == "traditional":
        yield _drum(p, p.right, (0, drop), 2000)
        yield tube(p.style.metal, [(0, 0, drop - 0.004), (0.6 * p.right, 0, drop - 0.004)], 0.002).around(3)
    else:
        lantern = rounded([(0.35, 0), (1.15, 0.2), (0.9, 0.85), (0.05, 1)], 1)
        yield lathe(SHADE, lantern * (p.right / lantern[:, 0].max(), drop), sides=32, caps=False)
        yield light((0, 0, 0.45 * drop), _BULB, 2000)
    cord = [(0.018, drop - 0.008), (0.018, drop + 0.03), (0.004, drop + 0.035), (0.004, p.height - 0.03)]
    yield lathe(p.style.metal, [*cord, (0.045, p.height - 0.025), (0.05, p.height)], sides=16)


@design("ceiling_lamp", least=(0.1, 0.1, 0.06), named="strip tube fluorescent", when=lambda p: p.width > 2.5 * p.depth)
def strip_light(p: Piece) -> Parts:
    rim = p.height - 0.015
    yield box(WHITE, p.x, p.y, (rim, p.height))
    diffuser = [(min(p.right, p.back), 0), (0.02, 0), (0.006, 0.012), (0.003, rim)]
    yield vessel(SHADE, p.x, p.y, 0.02, diffuser, caps=False)
    for share in (-0.5, 0.5):
        yield light(
            (share * p.right, 0, 0.4 * rim) if p.width > p.depth else (0, share * p.back, 0.4 * rim), 0.015, 1500
        )


@design("wall_lamp", least=(0.1, 0.12, 0.18))
def sconce(p: Piece) -> Parts:
    radius = min(p.right, p.back - 0.008)
    axis, neck = p.front + radius, 0.42 * p.height
    yield box(p.style.metal, about(0, 0.03), (p.back - 0.012, p.back), (0, 0.1), bevel=0.005)
    yield tube(p.style.metal, [(0, p.back - 0.01, 0.04), (0, axis, 0.04), (0, axis, neck + 0.015)], 0.006, bend=0.03)
    yield _drum(p, radius, (neck, p.height), 350).scaled(x=p.right / radius).at(y=axis)
