"""Sanitary ware and what goes with it."""

import numpy as np

from ..catalogue import Parts, Piece, design
from ..materials import CHROME, LINEN, PAPER, PORCELAIN, WHITE, paler
from ..mesh import Material
from ..parts import box, cushion, cylinder, lathe, loft, rounded_rectangle, tube, vessel
from ..shape import Shape, Span, about, bays, divide, inset, join, middle


def _pan(p: Piece, rim: float, tank: float, seat: Material) -> Parts:
    half = min(p.right - 0.005, 0.19)
    # Each section is its share of the rim's width, how far back it starts, and its share of the rim's height.
    sections = [
        (0.66, 0.11, 0),
        (0.62, 0.12, 0.25),
        (0.7, 0.09, 0.5),
        (0.9, 0.03, 0.75),
        (0.97, 0.008, 0.92),
        (0.97, 0.008, 1),
    ]
    rings = [
        rounded_rectangle(about(0, half * wide), (p.front + start, tank + 0.03), 0.2, rim * up)
        for wide, start, up in sections
    ]
    yield loft(PORCELAIN, rings)
    yield cushion(PORCELAIN, about(0, 0.58 * half), (tank - 0.15, p.back - 0.01), (0.001, rim - 0.002), radius=0.02)
    x, y = about(0, half), (p.front, tank - 0.005)
    yield vessel(seat, x, y, 0.17, [(0.006, rim), (0, rim + 0.006), (0, rim + 0.014), (0.005, rim + 0.018)])
    lid = [(0.005, 0.02), (0, 0.024), (0.003, 0.034), (0.02, 0.041), (0.07, 0.044)]
    yield vessel(seat, x, y, 0.17, [(by, rim + z) for by, z in lid])


@design("toilet", (0.25, 0.4, 0.3), styles="traditional industrial")
def low_level_toilet(p: Piece) -> Parts:
    """A wooden seat, and a cistern on the wall with a pipe and a lever."""
    rim, tank = min(0.4, 0.55 * p.height), p.back - 0.27 * p.depth
    yield from _pan(p, rim, tank, p.style.wood)
    x, y, low = inset(p.x, 0.012), (tank + 0.02, p.back), rim + 0.3 * (p.height - rim)
    yield vessel(PORCELAIN, x, y, 0.03, [(0.025, low), (0.008, low + 0.015), (0.002, p.height - 0.035)])
    yield vessel(
        PORCELAIN, p.x, (y[0] - 0.012, p.back), 0.03, [(0, p.height - 0.035), (0, p.height - 0.02), (0.025, p.height)]
    )
    yield cylinder(p.style.metal, 0.02, (rim - 0.01, low + 0.005), sides=12).at(y=middle(y))
    lever = [(0.6 * p.right, y[0] + 0.01, 0), (0.6 * p.right, y[0] - 0.02, 0), (0.2 * p.right, y[0] - 0.02, -0.01)]
    yield tube(p.style.metal, lever, 0.006, bend=0.008).at(z=p.height - 0.075)


@design("toilet", (0.25, 0.4, 0.3), styles="scandinavian mid_century industrial")
def wall_hung_toilet(p: Piece) -> Parts:
    """The bowl hangs clear of the floor, from a unit that hides the cistern."""
    rim, tank, half = min(0.41, 0.6 * p.height), p.back - 0.24 * p.depth, min(p.right - 0.015, 0.18)
    sections = [(0.55, 0.45, 0.25), (0.75, 0.25, 0.32), (0.92, 0.08, 0.55), (0.99, 0.01, 0.85), (0.99, 0.01, 1)]
    reach = tank - p.front
    rings = [
        rounded_rectangle(about(0, half * wide), (p.front + start * reach, tank + 0.06), 0.11, rim * up)
        for wide, start, up in sections
    ]
    yield loft(PORCELAIN, rings)
    yield vessel(
        WHITE,
        about(0, half),
        (p.front, tank - 0.02),
        0.11,
        [(0.003, rim + 0.003), (0, rim + 0.008), (0, rim + 0.022), (0.008, rim + 0.028)],
    )
    yield box(p.style.fronts, inset(p.x, 0.004), (tank, p.back), (0, p.height - 0.02))
    yield box(p.style.wood, p.x, (tank - 0.008, p.back), (p.height - 0.02, p.height))
    for button in divide(about(0, 0.1), 2, 0.006):
        yield box(CHROME, button, (tank - 0.006, tank), about(0.85 * p.height, 0.06 * p.height), bevel=0.002)


@design("toilet", (0.25, 0.4, 0.3))
def close_coupled_toilet(p: Piece) -> Parts:
    rim, tank = min(0.4, 0.7 * p.height), p.back - 0.27 * p.depth
    yield from _pan(p, rim, tank, WHITE)
    yield cushion(PORCELAIN, inset(p.x, 0.008), (tank + 0.006, p.back - 0.002), (rim - 0.03, p.height - 0.02), 0.025)
    yield cushion(PORCELAIN, p.x, (tank, p.back), (p.height - 0.04, p.height - 0.005), radius=0.012)
    yield cylinder(CHROME, 0.022, (p.height - 0.01, p.height), sides=16).at(y=(tank + p.back) / 2)


def _terry(p: Piece) -> Material:
    return paler(p.accent("fabric"), p.rng.choice([0, 0.15, 0.4, 0.9]))


@design("towel")
def folded_towels(p: Piece) -> Parts:
    cloths = [_terry(p), LINEN]
    for index, layer in enumerate(bays(p.z, 0.05)[:20]):
        shrink = min(0.006 * index, 0.03) * min(p.width, p.depth) / 0.3
        x, y, cloth = inset(p.x, shrink), inset(p.y, shrink), cloths[index % 2]
        yield cushion(cloth, inset(x, 0.001), (y[0], middle(y)), inset(layer, 0.0005), radius=0.02)
        for fold in divide(layer, 2):
            yield cushion(cloth, x, (y[0] + 0.015, y[1]), fold, radius=0.012)


@design("towel")
def rolled_towels(p: Piece) -> Parts:
    cloth = _terry(p)
    coils = [(0.012, 0.004), (0.02, 0), (0.028, 0.006), (0.036, 0), (0.043, 0.006), (0.047, 0.001), (0.05, 0.008)]
    roll = lathe(cloth, [*coils, *((radius, 0.25 - z) for radius, z in reversed(coils))], 16).facing_front()
    yield join(roll.at(x, 0, z) for x, z in ((-0.1, 0), (0, 0), (0.1, 0), (-0.05, 0.085), (0.05, 0.085)))


@design("towel", (0.2, 0.05, 0.2), named="hanging", when=lambda p: p.on_wall)
def hanging_towel(p: Piece) -> Parts:
    cloth, bar, level = _terry(p), p.front + 0.024, p.height - 0.02

    def flap(material: Material, offset: float, z: Span, thickness: float = 0.007) -> Shape:
        across = np.linspace(0.04 - p.right, p.right - 0.04, 16)
        rings = []
        for height in np.linspace(*z, 5):
            y = bar + offset + 0.005 * (1 - height / level) * np.sin(38 * across)
            outline = [(x, near - thickness) for x, near in zip(across, y, strict=True)]
            outline += [(x, far + thickness) for x, far in zip(across[::-1], y[::-1], strict=True)]
            rings.append([(*point, height) for point in outline])
        return loft(material, rings, caps=False)

    yield flap(cloth, -0.012, (0, 0.1 * level)) + flap(cloth, -0.012, (0.16 * level, level))
    yield flap(paler(cloth, 0.6), -0.012, (0.1 * level, 0.16 * level))
    yield flap(cloth, 0.012, (0.2 * level, level))
    yield cylinder(cloth, 0.0195, about(0, p.right - 0.039), sides=16).facing_right().at(0, bar, level)
    end = p.right - 0.016
    yield tube(
        CHROME, [(-end, p.back, level), (-end, bar, level), (end, bar, level), (end, p.back, level)], 0.007, 0.015
    )
    yield cylinder(CHROME, 0.016, (0, 0.006), sides=16).facing_front().at(end, p.back + 0.0005, level).paired()


@design("toilet_paper")
def toilet_roll(p: Piece) -> Parts:
    paper = paler(PAPER, 0.9)
    yield lathe(
        paper, [(0.02, -0.05), (0.055, -0.05), (0.055, 0.05), (0.02, 0.05), (0.02, -0.05)], caps=False
    ).facing_right()
    yield box(paper, about(0, 0.049), (-0.0555, -0.054), (-0.085, 0), bevel=0)
    yield tube(CHROME, [(-0.06, 0, 0.012), (0.068, 0, 0.012), (0.068, 0.06, 0.03)], 0.005, bend=0.012)
    yield cylinder(CHROME, 0.018, (0, 0.008), sides=16).facing_front().at(0.068, 0.065, 0.03)
