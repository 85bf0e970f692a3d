"""Machines of the kitchen and the laundry."""

from itertools import pairwise

from ..catalogue import Parts, Piece, design
from ..materials import BLACK, BLACK_GLASS, CHROME, GREY, PORCELAIN, STEEL, WHITE, darker
from ..mesh import Material
from ..parts import box, cushion, cylinder, decal, lathe, loft, rectangle, rounded, rounded_rectangle, tube
from ..shape import Shape, Span, about, divide, inset, middle

_DISPLAY = Material("plastic", "5FB8C9")


def _dial(material: Material, radius: float, x: float, face: float, z: float) -> Shape:
    return cylinder(material, radius, (0, 0.018), bevel=0.003, sides=16).facing_front().at(x, face, z)


def _plate(material: Material, x: Span, z: Span, face: float, proud: float = 0.002) -> Shape:
    """A window or a display, on a face that looks to the front."""
    return box(material, x, (face - proud, face + 0.002), z, bevel=0.001)


def _bar(start: tuple[float, float], end: tuple[float, float], face: float, out: float) -> Shape:
    """A handle between two `(x, z)` points."""
    path = [(start[0], face, start[1]), (start[0], out, start[1]), (end[0], out, end[1]), (end[0], face, end[1])]
    return tube(CHROME, path, 0.008, bend=0.012)


@design("stove", (0.3, 0.3, 0.4))
def cooker(p: Piece) -> Parts:
    shell, face, hob, x = p.style.appliance, p.front + 0.035, p.height - 0.0006, inset(p.x, 0.004)
    yield box(shell, p.x, (face + 0.02, p.back), (0.06, hob - 0.012))
    yield box(BLACK, inset(p.x, 0.01), (face + 0.05, p.back - 0.01), (0, 0.06), bevel=0)
    yield box(BLACK_GLASS, p.x, (p.front + 0.01, p.back), (hob - 0.012, hob))
    drawer, door, fascia = (0.07, 0.22 * p.height), (0.23 * p.height, 0.83 * p.height), (0.84 * p.height, hob - 0.014)
    for row in (drawer, door, fascia):
        yield box(shell, x, (face, face + 0.02), row)
    yield _plate(BLACK_GLASS, inset(x, 0.05), (door[0] + 0.05, door[1] - 0.1), face)
    yield _bar((x[0] + 0.05, door[1] - 0.045), (x[1] - 0.05, door[1] - 0.045), face, p.front + 0.008)
    yield _plate(BLACK_GLASS, about(0, 0.15 * p.right), about(middle(fascia), 0.018), face)
    for share in (0.42, 0.75):
        yield _dial(BLACK, 0.019, share * p.right, face, middle(fascia)).paired()
    reach = min(p.right, p.back)
    for across, along, share in ((-1, -1, 0.36), (1, -1, 0.26), (-1, 1, 0.26), (1, 1, 0.32)):
        for radius in (share * reach, 0.55 * share * reach):
            ring = lathe(GREY, [(radius, p.height), (radius - 0.005, p.height)], sides=32, caps=False)
            yield ring.at(0.47 * across * p.right, 0.45 * along * p.back)


@design("fridge", (0.3, 0.3, 0.5))
def fridge(p: Piece) -> Parts:
    shell, face = p.style.appliance, p.front + 0.04
    yield box(shell, p.x, (face + 0.055, p.back), (0.04, p.height), bevel=0.006)
    yield box(BLACK, inset(p.x, 0.01), (face + 0.03, p.back - 0.01), (0, p.height - 0.001), bevel=0)
    split = 0.36 * p.height if p.height > 1.2 else 0.05
    leaves = divide(p.x, 1 + (p.width > 0.8), 0.006)
    for index, x in enumerate(leaves):
        yield box(shell, x, (face, face + 0.05), (split, p.height), bevel=0.01)
        grip = x[1] - 0.045 if index + 1 < len(leaves) else x[0] + 0.045
        yield _bar((grip, split + 0.08), (grip, split + 0.45 * (p.height - split)), face, p.front + 0.008)
    if p.height > 1.2:
        yield box(shell, p.x, (face, face + 0.05), (0.05, split - 0.008), bevel=0.01)
        yield _bar((0.07 - p.right, split - 0.07), (p.right - 0.07, split - 0.07), face, p.front + 0.008)
        yield _plate(BLACK_GLASS, about(0.5 * p.right, 0.04), about(0.8 * p.height, 0.05), face)


@design("washing_machine", (0.3, 0.3, 0.45))
def washing_machine(p: Piece) -> Parts:
    face, radius, fascia = p.front + 0.035, 0.72 * min(p.right, 0.36 * p.height), about(p.height - 0.07, 0.035)
    yield box(PORCELAIN, p.x, (face, p.back), (0.015, p.height), bevel=0.012)
    yield cylinder(BLACK, 0.02, (0, 0.015), 0, 10).at(p.right - 0.06, p.back - 0.09).at_corners()
    porthole = lathe(
        STEEL, [(radius, 0), (0.96 * radius, 0.03), (0.78 * radius, 0.035), (0.74 * radius, 0.02)], 32, False
    )
    porthole += lathe(BLACK_GLASS, [(0.74 * radius, 0.02), (0.5 * radius, 0.008), (0, 0.004)], 32, caps=False)
    yield porthole.facing_front().at(0, face, 0.47 * p.height)
    yield _plate(darker(WHITE, 0.1), (0.03 - p.right, -0.3 * p.right), fascia, face, 0.004)
    yield _plate(BLACK_GLASS, (0.3 * p.right, p.right - 0.04), inset(fascia, 0.008), face)
    yield _dial(CHROME, 0.03, 0, face, middle(fascia))
    for seam in (0.1, fascia[0] - 0.025):
        yield _plate(GREY, inset(p.x, 0.012), about(seam, 0.0015), face, 0.0005)


@design("microwave", (0.25, 0.2, 0.15))
def microwave(p: Piece) -> Parts:
    face, z, split = p.front + 0.028, (0.012, p.height), 0.52 * p.right
    yield box(p.style.appliance, p.x, (face, p.back), z, bevel=0.006)
    yield cylinder(BLACK, 0.014, (0, 0.012), 0, 10).at(p.right - 0.04, p.back - 0.06).at_corners()
    yield _plate(BLACK_GLASS, (0.018 - p.right, split), inset(z, 0.022), face, 0.004)
    yield _bar((split - 0.025, z[0] + 0.045), (split - 0.025, z[1] - 0.045), face, p.front + 0.008)
    keys = (split + p.right) / 2
    yield _plate(BLACK_GLASS, about(keys, 0.15 * p.right), about(0.8 * p.height, 0.014), face)
    for share in (0.28, 0.55):
        yield _dial(BLACK, 0.07 * p.height, keys, face, share * p.height)


@design("range_hood", (0.3, 0.25, 0.2))
def chimney_hood(p: Piece) -> Parts:
    x, y, shoulder = about(0, min(0.13, 0.6 * p.right)), (p.back - 0.5 * p.depth, p.back), min(0.24, 0.6 * p.height)
    sections = [(p.x, p.y, 0.004), (p.x, p.y, 0.05), (x, y, shoulder), (x, y, p.height)]
    for lower, upper in pairwise(sections):
        rings = [rounded_rectangle(across, along, 0, z) for across, along, z in (lower, upper)]
        yield loft(STEEL, rings)
    for grille in divide(inset(p.x, 0.04), 2, 0.02):
        yield box(GREY, grille, inset(p.y, 0.05), (0, 0.004), bevel=0)
    yield _plate(BLACK_GLASS, about(0, 0.07), (0.017, 0.037), p.front, 0.0005)


@design("kettle")
def kettle(p: Piece) -> Parts:
    shell = p.rng.choice([STEEL, p.accent("ceramic"), PORCELAIN])
    yield lathe(shell, rounded([(0.076, 0.02), (0.078, 0.08), (0.06, 0.19), (0.01, 0.205)], 0.03))
    yield cylinder(BLACK, 0.08, (0, 0.02), bevel=0.004)
    yield lathe(BLACK, [(0.007, 0.2), (0.015, 0.22), (0.01, 0.228)], sides=12)
    yield tube(BLACK, [(0.05, 0, 0.18), (0.125, 0, 0.185), (0.12, 0, 0.06), (0.07, 0, 0.045)], 0.01, bend=0.035)
    yield tube(shell, [(-0.05, 0, 0.13), (-0.095, 0, 0.185)], (0.026, 0.012), sides=12)


@design("toaster", (0.15, 0.1, 0.1))
def toaster(p: Piece) -> Parts:
    x, top = (-p.right, p.right - 0.018), p.height - 0.0008
    yield cushion(p.rng.choice([STEEL, p.accent("ceramic")]), x, p.y, (0.012, top), radius=0.026)
    yield box(BLACK, inset(x, 0.012), inset(p.y, 0.012), (0, 0.02))
    for slot in divide(inset(p.y, 0.034), 2, 0.18 * p.depth):
        yield decal(BLACK, rectangle(inset(x, 0.04), slot), p.height)
    yield box(BLACK, (x[1] - 0.004, p.right), about(0, 0.018), about(0.68 * p.height, 0.006))
    yield _dial(BLACK, 0.013, 0, 0, 0).scaled(y=0.5).turned(z=90).at(x[1], 0, 0.3 * p.height)


@design("coffee_machine", (0.12, 0.15, 0.2))
def coffee_machine(p: Piece) -> Parts:
    shell, head, spot = p.rng.choice([BLACK, STEEL, p.accent("ceramic")]), 0.68 * p.height, 0.45 * p.front
    yield box(shell, p.x, (p.front + 0.018, p.back), (head, p.height), bevel=0.012)
    yield box(shell, inset(p.x, 0.004), (0.1 * p.back, p.back - 0.004), (0.02, head + 0.015), bevel=0.008)
    yield box(BLACK, p.x, p.y, (0, 0.035), bevel=0.006)
    yield decal(STEEL, rectangle(inset(p.x, 0.015), (p.front + 0.015, 0)), 0.036)
    yield cylinder(CHROME, 0.03, (head - 0.04, head), sides=16).at(y=spot)
    yield tube(BLACK, [(0, spot, head - 0.025), (0.5 * p.right, p.front + 0.01, head - 0.03)], 0.009)
    yield lathe(PORCELAIN, [(0.018, 0.037), (0.03, 0.085), (0.027, 0.085), (0.02, 0.06)], sides=16).at(y=spot)
    yield _dial(CHROME, 0.014, 0.55 * p.right, p.front + 0.018, 0.84 * p.height).paired()
    yield _plate(_DISPLAY, about(0, 0.22 * p.right), about(0.84 * p.height, 0.012), p.front + 0.018)
