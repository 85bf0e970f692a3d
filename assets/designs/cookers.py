"""Stoves, microwaves and hoods."""

from itertools import pairwise

import numpy as np

from ..catalogue import Parts, Piece, design
from ..materials import BLACK, BLACK_GLASS, CHROME, GREY, IRON, STEEL, paler
from ..parts import box, cylinder, lathe, loft, rounded_rectangle, slab
from ..shape import about, bays, divide, inset, join, length, middle
from .controls import bar_handle, dial, plate
from .joinery import FRONT, GAP, HANDLE, drawers
from .kitchen import PLINTH, WORKTOP, carcass

_HOB = 0.01  # how far a stove stands above the worktops beside it


def _cooking_zones(p: Piece) -> Parts:
    reach = min(p.right, p.back)
    for across, along, share in ((-1, -1, 0.36), (1, -1, 0.26), (-1, 1, 0.26), (1, 1, 0.32)):
        for radius in (share * reach, 0.55 * share * reach):
            ring = lathe(GREY, [(radius, p.height), (radius - 0.005, p.height)], sides=32, caps=False)
            yield ring.at(0.47 * across * p.right, 0.45 * along * p.back)


@design("stove", (0.3, 0.3, 0.4), styles="mid_century")
def cooker(p: Piece) -> Parts:
    casing, face, hob, x = p.style.appliance, p.front + 0.035, p.height - 0.0006, inset(p.x, 0.004)
    yield box(casing, p.x, (face + 0.02, p.back), (0.06, hob - 0.012))
    yield box(BLACK, inset(p.x, 0.01), (face + 0.05, p.back - 0.01), (0, 0.06), bevel=0)
    yield box(BLACK_GLASS, p.x, (p.front + 0.01, p.back), (hob - 0.012, hob))
    drawer, door, fascia = (0.07, 0.22 * p.height), (0.23 * p.height, 0.83 * p.height), (0.84 * p.height, hob - 0.014)
    for row in (drawer, door, fascia):
        yield box(casing, x, (face, face + 0.02), row)
    yield plate(BLACK_GLASS, inset(x, 0.05), (door[0] + 0.05, door[1] - 0.1), face)
    yield bar_handle((x[0] + 0.05, door[1] - 0.045), (x[1] - 0.05, door[1] - 0.045), face, p.front + 0.008)
    yield plate(BLACK_GLASS, about(0, 0.15 * p.right), about(middle(fascia), 0.018), face)
    for share in (0.42, 0.75):
        yield dial(BLACK, 0.019, share * p.right, face, middle(fascia)).paired()
    yield from _cooking_zones(p)


@design("microwave", (0.25, 0.2, 0.15))
def microwave(p: Piece) -> Parts:
    face, z, split = p.front + 0.028, (0.012, p.height), 0.52 * p.right
    yield box(p.style.appliance, p.x, (face, p.back), z, bevel=0.006)
    yield cylinder(BLACK, 0.014, (0, 0.012), 0, 10).at(p.right - 0.04, p.back - 0.06).at_corners()
    yield plate(BLACK_GLASS, (0.018 - p.right, split), inset(z, 0.022), face, 0.004)
    yield bar_handle((split - 0.025, z[0] + 0.045), (split - 0.025, z[1] - 0.045), face, p.front + 0.008)
    keys = (split + p.right) / 2
    yield plate(BLACK_GLASS, about(keys, 0.15 * p.right), about(0.8 * p.height, 0.014), face)
    for share in (0.28, 0.55):
        yield dial(BLACK, 0.07 * p.height, keys, face, share * p.height)


@design("range_hood", (0.3, 0.25, 0.2))
def chimney_hood(p: Piece) -> Parts:
    x, y, shoulder = about(0, min(0.13, 0.6 * p.right)), (p.back - 0.5 * p.depth, p.back), min(0.24, 0.6 * p.height)
    sections = [(p.x, p.y, 0.004), (p.x, p.y, 0.05), (x, y, shoulder), (x, y, p.height)]
    for lower, upper in pairwise(sections):
        rings = [rounded_rectangle(across, along, 0, z) for across, along, z in (lower, upper)]
        yield loft(STEEL, rings)
    for grille in divide(inset(p.x, 0.04), 2, 0.02):
        yield box(GREY, grille, inset(p.y, 0.05), (0, 0.004), bevel=0)
    yield plate(BLACK_GLASS, about(0, 0.07), (0.017, 0.037), p.front, 0.0005)


@design("stove", (0.3, 0.3, 0.4))
def built_in_oven(p: Piece) -> Parts:
    """A base unit like its neighbours, with the hob set into its worktop."""
    level, face, x = p.height - _HOB, p.front + HANDLE, about(0, min(p.right - GAP / 2, 0.3))
    top = level - WORKTOP - GAP
    low = max(top - 0.59, PLINTH + 0.1)
    yield from carcass(p, level, p.back)
    yield box(p.style.worktop, p.x, p.y, (level - WORKTOP, level), bevel=0)
    yield box(BLACK_GLASS, inset(p.x, 0.03), inset(p.y, 0.04), (level, p.height - 0.0006))
    yield from _cooking_zones(p)
    yield drawers(p, p.style.fronts, inset(p.x, GAP / 2), (PLINTH, low - GAP), face)
    if p.right > x[1] + 0.02:
        yield box(p.style.fronts, (x[1] + GAP, p.right - GAP / 2), (face, face + FRONT), (low, top)).paired()
    yield box(STEEL, x, (face, face + FRONT), (low, top))
    yield plate(BLACK_GLASS, inset(x, 0.008), (low + 0.04, top - 0.11), face)
    yield plate(BLACK_GLASS, about(0, 0.07), about(top - 0.055, 0.02), face)
    yield dial(CHROME, 0.018, 0.6 * x[1], face, top - 0.055).paired()
    yield bar_handle((x[0] + 0.05, top - 0.15), (x[1] - 0.05, top - 0.15), face, p.front + 0.008)


@design("stove", (0.3, 0.3, 0.4), named="gas range")
@design("stove", (0.3, 0.3, 0.4), styles="traditional industrial")
def gas_range(p: Piece) -> Parts:
    enamel, face, deck = p.any_of("ceramic", "E6DFCB 1F2124 2F4250"), p.front + 0.04, p.height - 0.035
    yield box(enamel, p.x, (face + 0.02, p.back), (0.07, deck - 0.012))
    yield box(BLACK, inset(p.x, 0.015), (face + 0.05, p.back - 0.01), (0, 0.07), bevel=0)
    yield box(STEEL, p.x, (face - 0.01, p.back), (deck - 0.012, deck))
    fascia = (deck - 0.11, deck - 0.014)
    yield box(enamel, inset(p.x, 0.004), (face, face + 0.02), fascia)
    yield join(dial(p.style.metal, 0.017, middle(x), face, middle(fascia)) for x in bays(inset(p.x, 0.04), 0.1)[:12])
    for x in divide(inset(p.x, 0.012), 1 + (p.width > 0.7), 0.012):
        for index, z in enumerate(divide((0.09, fascia[0] - 0.012), 2, 0.012)):
            yield box(enamel, x, (face, face + 0.02), z, bevel=0.008)
            yield bar_handle((x[0] + 0.05, z[1] - 0.04), (x[1] - 0.05, z[1] - 0.04), face, p.front + 0.008)
            if index and length(z) > 0.2:
                yield plate(BLACK_GLASS, inset(x, 0.07), (z[0] + 0.05, z[1] - 0.1), face)
    x, y = inset(p.x, 0.03), (face, p.back - 0.03)
    for across in bays(x, max(0.3, p.width / 4)):
        yield join(
            cylinder(IRON, 0.04, (deck, deck + 0.016), sides=12).at(middle(across), middle(row)) for row in divide(y, 2)
        )
    for line in np.linspace(*inset(x, 0.005), min(len(bays(x, 0.045)), 30) + 1):
        yield box(IRON, about(line, 0.005), y, (p.height - 0.01, p.height), bevel=0)
    for line in np.linspace(*inset(y, 0.008), 3):
        yield box(IRON, inset(x, 0.001), about(line, 0.005), (deck, p.height - 0.001), bevel=0)


@design("microwave", (0.25, 0.2, 0.15))
def touch_microwave(p: Piece) -> Parts:
    """A door of black glass that drops down, under a strip of keys."""
    face, z = p.front + 0.028, (0.008, p.height)
    yield box(BLACK, p.x, (face, p.back), z, bevel=0.004)
    yield box(BLACK, inset(p.x, 0.02), inset(p.y, 0.04), (0, 0.008), bevel=0)
    yield plate(BLACK_GLASS, inset(p.x, 0.005), (z[0] + 0.005, 0.78 * p.height), face, 0.004)
    yield join(plate(GREY, key, about(0.89 * p.height, 0.006), face) for key in divide(inset(p.x, 0.05), 8, 0.015))
    yield bar_handle((0.04 - p.right, 0.7 * p.height), (p.right - 0.04, 0.7 * p.height), face, p.front + 0.008)


@design("microwave", (0.25, 0.2, 0.15))
def rounded_microwave(p: Piece) -> Parts:
    face, z, knobs = p.front + 0.018, (0.015, p.height), 0.74 * p.right
    yield box(paler(p.accent("ceramic"), 0.5), p.x, (face, p.back), z, bevel=0.018)
    yield cylinder(CHROME, 0.012, (0, 0.016), 0, 10).at(p.right - 0.05, p.back - 0.06).at_corners()
    for material, by, proud in ((CHROME, 0.035, 0.004), (BLACK_GLASS, 0.043, 0.006)):
        port = rounded_rectangle(inset((-p.right, 0.62 * p.right), by), inset(z, by), 0.06)
        yield slab(material, port, (0, proud)).facing_front().at(y=face)
    yield join(dial(CHROME, 0.085 * p.height, knobs, face, share * p.height) for share in (0.35, 0.7))


@design("range_hood", (0.3, 0.25, 0.2), styles="scandinavian mid_century industrial")
def slab_hood(p: Piece) -> Parts:
    metal = p.rng.choice([STEEL, IRON])
    yield box(metal, p.x, p.y, (0.003, 0.055))
    yield box(metal, about(0, min(0.15, 0.6 * p.right)), (p.back - 0.55 * p.depth, p.back), (0.055, p.height))
    yield box(GREY, inset(p.x, 0.05), inset(p.y, 0.05), (0, 0.003), bevel=0)
    yield plate(BLACK_GLASS, about(0, 0.09), (0.018, 0.04), p.front, 0.0005)


@design("range_hood", (0.3, 0.25, 0.2), styles="traditional scandinavian")
def mantel_hood(p: Piece) -> Parts:
    """Boxed in to match the cabinets, with a wooden band."""
    band = min(0.11, 0.3 * p.height)
    lower = rounded_rectangle(inset(p.x, 0.015), (p.front + 0.015, p.back), 0, band)
    yield loft(
        p.style.fronts, [lower, rounded_rectangle(about(0, 0.7 * p.right), (0.3 * p.front, p.back), 0, p.height)]
    )
    yield box(p.style.wood, p.x, p.y, (0.003, band), bevel=0.006)
    yield box(STEEL, inset(p.x, 0.05), inset(p.y, 0.05), (0, 0.003), bevel=0)
