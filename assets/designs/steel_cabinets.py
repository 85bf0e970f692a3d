"""Cabinets for the office, the workshop and the store."""

from ..catalogue import Parts, Piece, design
from ..materials import BLACK, CHROME, GREY, PAPER, STEEL, darker, paler
from ..mesh import Material
from ..parts import box, cylinder
from ..shape import about, bays, divide, inset, join, length, middle
from .joinery import FRONT, HANDLE, drawers, frame


def _steel_drawers(p: Piece, paint: Material, base: float, pitch: float, reach: float) -> Parts:
    face = p.front + 0.012
    yield box(paint, p.x, (face + 0.004, p.back), (base, p.height))
    for row in bays((base + 0.03, p.height - 0.025), pitch, gap=0.008):
        yield box(darker(paint, 0.08), inset(p.x, 0.02), (face, face + FRONT), row)
        yield box(CHROME, about(0, reach), (p.front, face + 0.002), about(row[0] + 0.72 * length(row), 0.008))
        if pitch > 0.2:
            yield box(PAPER, about(0, 0.04), (face - 0.001, face + 0.002), about(middle(row), 0.016), bevel=0)


@design("cabinet", (0.25, 0.2, 0.3), named="filing file")
def filing_cabinet(p: Piece) -> Parts:
    return _steel_drawers(p, p.any_of("paint", "9A9DA0 3B3E42 DAD8D0 5C6B5E"), 0, 0.32, 0.06)


@design("cabinet", (0.3, 0.2, 0.6), named="storage locker utility")
def steel_cupboard(p: Piece) -> Parts:
    paint, face = p.any_of("paint", "8A8F93 56626E B9B4A6 5C6B5E 3A3D42"), p.front + 0.012
    yield box(paint, p.x, (face + 0.004, p.back), p.z)
    for index, leaf in enumerate(bays(inset(p.x, 0.025), 0.42, gap=0.006)):
        yield box(darker(paint, 0.08), leaf, (face, face + FRONT), (0.07, p.height - 0.03))
        grip = about(leaf[0] + 0.035 if index % 2 else leaf[1] - 0.035, 0.008)
        yield box(CHROME, grip, (p.front, face + 0.002), about(0.55 * p.height, 0.06))
        for vent in divide((p.height - 0.2, p.height - 0.11), 4, gap=0.018):
            yield box(darker(paint, 0.6), about(middle(leaf), 0.25 * length(leaf)), about(face, 0.001), vent, bevel=0)


@design("cabinet", (0.25, 0.2, 0.3), named="tool")
def tool_cabinet(p: Piece) -> Parts:
    yield from _steel_drawers(p, p.any_of("ceramic", "A8221C 1F4788 2A2C2F"), 0.09, 0.12, p.right - 0.06)
    castor = cylinder(BLACK, 0.047, about(0, 0.016), bevel=0.005, sides=16).facing_right()
    yield castor.at(p.right - 0.06, p.back - 0.075, 0.047).at_corners()


@design("cabinet", (0.25, 0.2, 0.3), named="filing file tool", styles="none")
@design("cabinet", (0.25, 0.2, 0.3), named="storage utility tambour")
def tambour_cabinet(p: Piece) -> Parts:
    """A front of slats that rolls up."""
    paint, x, z = p.any_of("paint", "3A3D42 D5D3CB 56626E"), inset(p.x, 0.03), inset(p.z, 0.03)
    yield frame(paint, p.x, p.y, p.z, 0.03)
    yield box(darker(GREY, 0.5), x, (p.front + 0.02, p.back - 0.002), z, bevel=0)
    slats = p.rng.choice([STEEL, p.style.wood])
    yield join(
        box(slats, x, (p.front + 0.012, p.front + 0.02), row, 0) for row in bays(z, max(0.04, p.height / 50), 0.005)
    )
    yield box(BLACK, about(0, 0.07), (p.front + 0.001, p.front + 0.012), about(0.12, 0.01))


@design("cabinet", (0.25, 0.2, 0.3), named="filing file")
def wooden_filing_cabinet(p: Piece) -> Parts:
    face = p.front + HANDLE
    yield box(p.style.wood, inset(p.x, 0.008), (face + FRONT, p.back), (0, p.height - 0.02))
    yield box(p.style.wood, p.x, (p.front + 0.01, p.back), (p.height - 0.02, p.height))
    for z in bays((0.06, p.height - 0.03), 0.32, gap=0.012):
        yield drawers(p, p.style.wood, inset(p.x, 0.025), z, face)


@design("cabinet", (0.3, 0.2, 0.5), named="storage utility tool")
def workshop_cupboard(p: Piece) -> Parts:
    """Doors under open shelves, with bins of small parts on them."""
    paint, face, split = p.any_of("paint", "2F4A66 55595E 7A2F2A"), p.front + 0.012, 0.55 * p.height
    yield box(paint, p.x, (face + FRONT, p.back), (0, split))
    for index, x in enumerate(divide(inset(p.x, 0.015), 2, 0.006)):
        yield box(paler(paint, 0.15), x, (face, face + FRONT), (0.06, split - 0.015))
        yield box(
            CHROME, about(x[0] + 0.03 if index else x[1] - 0.03, 0.007), (p.front, face), about(0.75 * split, 0.05)
        )
    yield box(darker(paint), inset(p.x, 0.002), (p.back - 0.014, p.back - 0.002), (split, p.height - 0.002), bevel=0)
    for z in bays((split, p.height), max(0.25, p.height / 10)):
        yield frame(paint, p.x, (face, p.back - 0.014), z, 0.014, bevel=0.001)
        for x in bays(inset(p.x, 0.03), max(0.16, p.width / 8), gap=0.015):
            top = z[0] + p.rng.uniform(0.4, 0.65) * length(z)
            yield box(p.any_of("plastic", "55595E 3F5570 A08A45"), x, (face + 0.02, p.back - 0.03), (z[0] + 0.014, top))
