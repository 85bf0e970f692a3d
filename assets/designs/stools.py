"""Stools, benches and ottomans."""

import numpy as np

from ...scene.surfaces import is_round
from ..catalogue import Parts, Piece, design
from ..materials import CANE, IRON, darker
from ..parts import (
    box,
    cushion,
    cylinder,
    fluted,
    hoop,
    lathe,
    post,
    rounded,
    rounded_rectangle,
    shell,
    slab,
    tube,
    vessel,
)
from ..shape import about, bays, inset, join
from .joinery import frame, leg_material, legs


@design("stool", (0.2, 0.2, 0.2))
def round_stool(p: Piece) -> Parts:
    wood, under = leg_material(p), p.height - 0.04
    pad = rounded([(0.5, 0), (1, 0), (1, 1), (0.5, 1)], 0.4) * (1, 0.04) + (0, under)
    yield lathe(p.rng.choice([p.style.wood, p.cloth()]), pad, sides=32).fitted(
        inset(p.x, 0.01), inset(p.y, 0.01), (under, p.height)
    )
    foot, head = p.right - 0.013, 0.48 * p.right
    stretch = p.depth / p.width
    yield post(wood, (foot, foot, 0), (head, head, under), (0.013, 0.017)).at_corners().scaled(y=stretch)
    rung = foot + 0.36 * (head - foot)
    bar = tube(IRON if p.height > 0.55 else wood, [(-rung, rung, 0.36 * under), (rung, rung, 0.36 * under)], 0.009)
    yield bar.around(4).scaled(y=stretch)


@design("stool", (0.25, 0.25, 0.4), styles="mid_century industrial")
def pedestal_stool(p: Piece) -> Parts:
    under, radius = p.height - 0.07, p.right
    yield lathe(p.cloth(), rounded([(0.05, under), (radius, under), (radius, p.height), (0.05, p.height)], 0.03), 32)
    yield lathe(p.style.metal, [(radius, 0), (radius, 0.008), (0.05, 0.03), (0.022, 0.08), (0.022, under)], 32)
    yield hoop(p.style.metal, 0.8 * radius, 0.009).at(z=0.38 * p.height)
    yield tube(p.style.metal, [(side * 0.8 * radius, 0, 0.38 * p.height) for side in (-1, 1)], 0.007)


@design("bench", (0.3, 0.2, 0.2))
def bench(p: Piece) -> Parts:
    padded = p.rng.random() < 0.5
    under = p.height - (0.08 if padded else 0.035)
    top = (under, p.height)
    yield cushion(p.cloth(), p.x, p.y, top, radius=0.028) if padded else box(p.style.wood, p.x, p.y, top, 0.008)
    yield box(leg_material(p), inset(p.x, 0.045), inset(p.y, 0.045), (under - 0.045, under - 0.001))
    yield legs(p, under, half=0.023, margin=0.05)


@design("ottoman", (0.2, 0.2, 0.2))
def footstool(p: Piece) -> Parts:
    cloth, low = p.cloth(), 0.25 * p.height
    yield cushion(cloth, p.x, p.y, (0.62 * p.height, p.height), radius=0.04)
    yield cushion(cloth, inset(p.x, 0.006), inset(p.y, 0.006), (low, 0.64 * p.height), radius=0.018)
    yield legs(p, low, half=0.022, margin=0.05)


@design("ottoman", (0.2, 0.2, 0.2), when=lambda p: is_round(p.name))
def pouffe(p: Piece) -> Parts:
    cloth = p.cloth()
    yield lathe(cloth, rounded([(0.02, 0), (p.right, 0), (p.right, p.height), (0.02, p.height)], 0.05), sides=32)
    yield hoop(darker(cloth), p.right - 0.003, 0.005, sides=32).at(z=p.height - 0.05)


@design("stool", (0.2, 0.2, 0.2), styles="industrial scandinavian")
def sheet_steel_stool(p: Piece) -> Parts:
    paint, under = p.rng.choice([IRON, p.accent("paint")]), p.height - 0.02
    x, y = about(0, 0.8 * p.right), about(0, 0.8 * p.back)
    yield vessel(paint, x, y, 0.04, [(0, under - 0.055), (0.004, under)])
    yield slab(p.style.wood, rounded_rectangle(x, y, 0.04), (under, p.height), bevel=0.005)
    foot, head = np.array([p.right - 0.011, p.back - 0.011, 0]), np.array([x[1] - 0.032, y[1] - 0.032, under - 0.01])
    yield post(paint, foot, head, (0.011, 0.024), square=True).at_corners()
    across, along, z = foot + 0.35 * (head - foot)
    yield tube(paint, [(across, -along, z), (across, along, z)], 0.007).paired()
    yield join(tube(paint, [(-across, side, z), (across, side, z)], 0.007) for side in (-along, along))


@design("stool", (0.2, 0.2, 0.2), styles="traditional scandinavian")
def saddle_stool(p: Piece) -> Parts:
    wood, under = p.style.casework, p.height - 0.07
    across, along = np.meshgrid(np.array([-1, -0.97, -0.6, -0.2, 0.2, 0.6, 0.97, 1]), np.array([-1, -0.93, 0, 0.93, 1]))
    yield shell(
        p.style.wood, np.stack([p.right * across, 0.8 * p.back * along, p.height - 0.03 * (1 - across**2)], -1), 0.035
    )
    foot, head = np.array([p.right - 0.016, p.back - 0.016, 0]), np.array([0.7 * p.right, 0.5 * p.back, under + 0.03])
    yield post(wood, foot, head, (0.016, 0.016), square=True).at_corners()
    for share in (0.3, 0.88):
        x, y, z = foot + share * (head - foot)
        yield box(wood, about(x, 0.008), about(0, y), about(z, 0.016)).paired()
        yield join(box(wood, about(0, x), about(side, 0.008), about(z + 0.02, 0.016)) for side in (-y, y))


@design("bench", (0.3, 0.2, 0.2), styles="scandinavian industrial mid_century")
def plank_bench(p: Piece) -> Parts:
    """A thick plank on two solid ends, with a stretcher pegged through them."""
    wood, under, end = p.style.wood, p.height - 0.05, 0.75 * p.right
    yield box(wood, p.x, p.y, (under, p.height), bevel=0.006)
    yield box(wood, about(end, 0.022), inset(p.y, 0.015), (0, under), bevel=0.004).paired()
    yield box(wood, about(0, end + 0.06), about(0, 0.014), about(0.5 * under, 0.1 * under))


@design("bench", (0.3, 0.2, 0.2), styles="traditional scandinavian")
def storage_bench(p: Piece) -> Parts:
    """Baskets in cubbies, under a long cushion."""
    body, top = p.style.casework, 0.85 * p.height
    yield cushion(p.cloth(), p.x, p.y, (top, p.height), radius=0.024)
    yield box(body, inset(p.x, 0.004), (p.back - 0.012, p.back - 0.002), (0, top), bevel=0)
    for x in bays(inset(p.x, 0.004), 0.4):
        yield frame(body, x, (p.front + 0.004, p.back - 0.012), (0, top), 0.016)
        yield box(CANE, inset(x, 0.028), (p.front + 0.012, p.back - 0.03), (0.016, 0.8 * top), bevel=0.012)


@design("ottoman", (0.2, 0.2, 0.2))
def block_pouf(p: Piece) -> Parts:
    cloth = p.cloth()
    yield cushion(cloth, inset(p.x, 0.003), inset(p.y, 0.003), p.z, radius=0.04)
    for z in (0.04, p.height - 0.04):
        yield vessel(darker(cloth), p.x, p.y, 0.06, [(0.006, z - 0.005), (0, z), (0.006, z + 0.005)])


@design("ottoman", (0.2, 0.2, 0.2))
def cross_legged_ottoman(p: Piece) -> Parts:
    under, x = 0.72 * p.height, p.right - 0.05
    yield cushion(p.cloth(), p.x, p.y, (under, p.height), radius=0.035)
    for shift, side in ((0.04, 1), (0.07, -1)):
        y = p.back - shift
        one = post(leg_material(p), (side * x, y, 0), (-side * x, y, under + 0.002), (0.014, 0.014), square=True)
        yield one + one.scaled(y=-1)
    yield tube(leg_material(p), [(0, y, under / 2) for y in inset(p.y, 0.04)], 0.01)


@design("ottoman", (0.2, 0.2, 0.2), when=lambda p: is_round(p.name))
def fluted_pouffe(p: Piece) -> Parts:
    yield fluted(p.cloth(), p.right, (0.05, p.height), 24, 0.016)
    yield cylinder(p.style.metal, p.right - 0.02, (0, 0.05), sides=32)


@design("ottoman", (0.2, 0.2, 0.2), when=lambda p: is_round(p.name))
def round_footstool(p: Piece) -> Parts:
    under = 0.55 * p.height
    yield lathe(p.cloth(), rounded([(0.02, under), (p.right, under), (p.right, p.height), (0.02, p.height)], 0.05), 32)
    yield post(leg_material(p), (0, 0.85 * p.right, 0), (0, 0.55 * p.right, under + 0.01), (0.011, 0.021)).around(4)
