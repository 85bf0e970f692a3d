"""Machines of the kitchen and the laundry."""

from ..catalogue import Parts, Piece, design
from ..materials import BLACK, BLACK_GLASS, CHROME, GREY, PORCELAIN, STEEL, WHITE, darker, paler
from ..mesh import Material
from ..parts import box, cushion, cylinder, decal, hoop, lathe, rectangle, rounded, rounded_rectangle, slab, tube
from ..shape import about, divide, inset, join, middle
from .controls import bar_handle, dial, plate

_DISPLAY = Material("plastic", "5FB8C9")


@design("fridge", (0.3, 0.3, 0.5))
def fridge(p: Piece) -> Parts:
    casing, face = p.style.appliance, p.front + 0.04
    yield box(casing, p.x, (face + 0.055, p.back), (0.04, p.height), bevel=0.006)
    yield box(BLACK, inset(p.x, 0.01), (face + 0.03, p.back - 0.01), (0, p.height - 0.001), bevel=0)
    split = 0.36 * p.height if p.height > 1.2 else 0.05
    leaves = divide(p.x, 1 + (p.width > 0.8), 0.006)
    for index, x in enumerate(leaves):
        yield box(casing, x, (face, face + 0.05), (split, p.height), bevel=0.01)
        grip = x[1] - 0.045 if index + 1 < len(leaves) else x[0] + 0.045
        yield bar_handle((grip, split + 0.08), (grip, split + 0.45 * (p.height - split)), face, p.front + 0.008)
    if p.height > 1.2:
        yield box(casing, p.x, (face, face + 0.05), (0.05, split - 0.008), bevel=0.01)
        yield bar_handle((0.07 - p.right, split - 0.07), (p.right - 0.07, split - 0.07), face, p.front + 0.008)
        yield plate(BLACK_GLASS, about(0.5 * p.right, 0.04), about(0.8 * p.height, 0.05), face)


@design("fridge", (0.3, 0.3, 0.5), named="retro vintage")
@design("fridge", (0.3, 0.3, 0.5), styles="mid_century scandinavian traditional")
def retro_fridge(p: Piece) -> Parts:
    enamel, face, split = paler(p.accent("ceramic"), p.rng.choice([0.4, 0.9])), p.front + 0.035, 0.72 * p.height
    yield cushion(enamel, p.x, (face + 0.07, p.back), (0.05, p.height), radius=0.04)
    yield box(CHROME, inset(p.x, 0.03), (face + 0.04, p.back - 0.03), (0, 0.06))
    for z, grip in (((0.07, split - 0.004), split - 0.07), ((split + 0.004, p.height), split + 0.07)):
        yield cushion(enamel, p.x, z, (0, 0.085), radius=0.032).facing_front().at(y=face + 0.085)
        yield bar_handle((0.07 - p.right, grip), (-0.2 * p.right, grip), face, p.front + 0.008)
    yield box(enamel, inset(p.x, 0.04), (face + 0.02, 0), (p.height - 0.04, p.height - 0.0005), bevel=0)
    yield plate(CHROME, about(0, 0.06), about(0.9 * p.height, 0.008), face)


@design("fridge", (0.3, 0.3, 0.5))
def side_by_side_fridge(p: Piece) -> Parts:
    casing, face, split = p.style.appliance, p.front + 0.04, -0.16 * p.right
    yield box(darker(GREY, 0.3), p.x, (face + 0.055, p.back), (0, p.height), bevel=0.006)
    yield box(BLACK, inset(p.x, 0.01), (face + 0.015, face + 0.07), (0.01, p.height - 0.001), bevel=0)
    for x, grip in (((-p.right, split - 0.003), split - 0.035), ((split + 0.003, p.right), split + 0.035)):
        yield box(casing, x, (face, face + 0.05), (0.06, p.height), bevel=0.01)
        yield bar_handle((grip, 0.3 * p.height), (grip, 0.85 * p.height), face, p.front + 0.008)
    recess = (0.04 - p.right, split - 0.07)
    yield plate(BLACK_GLASS, recess, (0.52 * p.height, 0.74 * p.height), face)
    yield plate(GREY, inset(recess, 0.01), about(0.53 * p.height, 0.006), face, 0.012)


@design("washing_machine", (0.3, 0.3, 0.45), named="top")
@design("washing_machine", (0.3, 0.3, 0.45), styles="none")
def top_loader(p: Piece) -> Parts:
    face, deck = p.front + 0.018, p.height - 0.006
    yield box(PORCELAIN, p.x, (face, p.back), (0.03, deck), bevel=0.014)
    yield box(GREY, inset(p.x, 0.01), (face + 0.01, p.back - 0.01), (0, 0.03), bevel=0)
    yield slab(darker(GREY, 0.3), rounded_rectangle(inset(p.x, 0.03), inset(p.y, 0.035), 0.03), (deck, p.height), 0.002)
    fascia = about(deck - 0.07, 0.04)
    yield plate(STEEL, inset(p.x, 0.02), fascia, face + 0.001, 0.003)
    yield join(dial(WHITE, 0.024, share * p.right, face, middle(fascia)) for share in (-0.6, -0.25, 0.6))
    yield join(plate(WHITE, x, (0.1, fascia[0] - 0.06), face, 0.004) for x in divide(inset(p.x, 0.06), 3, 0.04))


@design("washing_machine", (0.3, 0.3, 0.45))
def graphite_washer(p: Piece) -> Parts:
    """A squared door of dark glass, over a drawer."""
    casing, face, half = Material("metal", "55585C"), p.front + 0.03, 0.84 * min(p.right, 0.33 * p.height)
    yield box(casing, p.x, (face, p.back), (0.01, p.height), bevel=0.01)
    yield box(BLACK, inset(p.x, 0.02), inset(p.y, 0.05), (0, 0.01), bevel=0)
    outline = rounded_rectangle(about(0, half), about(0, half), 0.4 * half)
    door = slab(BLACK_GLASS, outline, (0, 0.026), 0.008) + hoop(CHROME, 0.72 * half, 0.005, 32).at(z=0.025)
    yield door.facing_front().at(0, face, 0.53 * p.height)
    yield plate(BLACK_GLASS, inset(p.x, 0.012), about(p.height - 0.06, 0.04), face)
    yield dial(CHROME, 0.028, 0, face, p.height - 0.06)
    yield plate(darker(casing, 0.15), inset(p.x, 0.015), (0.03, 0.17 * p.height), face, 0.006)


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
    yield plate(darker(WHITE, 0.1), (0.03 - p.right, -0.3 * p.right), fascia, face, 0.004)
    yield plate(BLACK_GLASS, (0.3 * p.right, p.right - 0.04), inset(fascia, 0.008), face)
    yield dial(CHROME, 0.03, 0, face, middle(fascia))
    for seam in (0.1, fascia[0] - 0.025):
        yield plate(GREY, inset(p.x, 0.012), about(seam, 0.0015), face, 0.0005)


@design("kettle")
def kettle(p: Piece) -> Parts:
    casing = p.rng.choice([STEEL, p.accent("ceramic"), PORCELAIN])
    yield lathe(casing, rounded([(0.076, 0.02), (0.078, 0.08), (0.06, 0.19), (0.01, 0.205)], 0.03))
    yield cylinder(BLACK, 0.08, (0, 0.02), bevel=0.004)
    yield lathe(BLACK, [(0.007, 0.2), (0.015, 0.22), (0.01, 0.228)], sides=12)
    yield tube(BLACK, [(0.05, 0, 0.18), (0.125, 0, 0.185), (0.12, 0, 0.06), (0.07, 0, 0.045)], 0.01, bend=0.035)
    yield tube(casing, [(-0.05, 0, 0.13), (-0.095, 0, 0.185)], (0.026, 0.012), sides=12)


@design("toaster", (0.15, 0.1, 0.1))
def toaster(p: Piece) -> Parts:
    x, top = (-p.right, p.right - 0.018), p.height - 0.0008
    yield cushion(p.rng.choice([STEEL, p.accent("ceramic")]), x, p.y, (0.012, top), radius=0.026)
    yield box(BLACK, inset(x, 0.012), inset(p.y, 0.012), (0, 0.02))
    for slot in divide(inset(p.y, 0.034), 2, 0.18 * p.depth):
        yield decal(BLACK, rectangle(inset(x, 0.04), slot), p.height)
    yield box(BLACK, (x[1] - 0.004, p.right), about(0, 0.018), about(0.68 * p.height, 0.006))
    yield dial(BLACK, 0.013, 0, 0, 0).scaled(y=0.5).turned(z=90).at(x[1], 0, 0.3 * p.height)


@design("coffee_machine", (0.12, 0.15, 0.2))
def coffee_machine(p: Piece) -> Parts:
    casing, head, spot = p.rng.choice([BLACK, STEEL, p.accent("ceramic")]), 0.68 * p.height, 0.45 * p.front
    yield box(casing, p.x, (p.front + 0.018, p.back), (head, p.height), bevel=0.012)
    yield box(casing, inset(p.x, 0.004), (0.1 * p.back, p.back - 0.004), (0.02, head + 0.015), bevel=0.008)
    yield box(BLACK, p.x, p.y, (0, 0.035), bevel=0.006)
    yield decal(STEEL, rectangle(inset(p.x, 0.015), (p.front + 0.015, 0)), 0.036)
    yield cylinder(CHROME, 0.03, (head - 0.04, head), sides=16).at(y=spot)
    yield tube(BLACK, [(0, spot, head - 0.025), (0.5 * p.right, p.front + 0.01, head - 0.03)], 0.009)
    yield lathe(PORCELAIN, [(0.018, 0.037), (0.03, 0.085), (0.027, 0.085), (0.02, 0.06)], sides=16).at(y=spot)
    yield dial(CHROME, 0.014, 0.55 * p.right, p.front + 0.018, 0.84 * p.height).paired()
    yield plate(_DISPLAY, about(0, 0.22 * p.right), about(0.84 * p.height, 0.012), p.front + 0.018)
