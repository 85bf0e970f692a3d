"""Desks and workbenches."""

from ..catalogue import Parts, Piece, design
from ..materials import BLACK, IRON, PINE, STEEL, darker
from ..mesh import Material
from ..parts import box, cylinder, tube
from ..shape import Shape, about, bays, divide, inset, join
from .joinery import FRONT, GAP, HANDLE, drawers, frame, leg, legs
from .tables import apron, rail_height, table_top

_KNEE_WIDTH = 0.72


@design("desk", (0.5, 0.3, 0.4))
def desk(p: Piece) -> Parts:
    under, rail, face = p.height - 0.03, rail_height(p), p.front + HANDLE + 0.006
    yield table_top(p, p.style.wood)
    yield apron(p, 0.05, (rail, under))
    x = (max(_KNEE_WIDTH / 2 + 0.005, p.right - 0.45), p.right - 0.025)
    corner = leg(p, p.right - 0.05, p.back - 0.05, under, half=0.025, splay=0.01)
    if x[1] - x[0] < 0.2:
        yield corner.at_corners()
        return
    count = p.rng.choice([1, 2, 3])
    low = 0.03 if count == 3 else under * (1 - 0.24 * count)
    chest = box(p.style.casework, x, (face + FRONT, p.back - 0.022), (low, under - 0.001))
    chest += drawers(p, p.style.casework, inset(x, 0.002), (low + 0.002, under - 0.006), face, count)
    pair = corner + corner.scaled(y=-1)
    if count == 3:
        chest += box(darker(p.style.casework, 0.5), inset(x, 0.02), inset(p.y, 0.06), (0, low), bevel=0)
    else:
        short = leg(p, p.right - 0.055, p.back - 0.075, low, half=0.022)
        chest += short + short.scaled(y=-1)
    yield chest.paired() if p.rng.random() < 0.35 else chest + pair.scaled(x=-1)


@design("workbench", (0.5, 0.3, 0.4))
def workbench(p: Piece) -> Parts:
    under, steel = p.height - 0.05, p.any_of("paint", "2F4A66 3A3D40 8F2A24")
    yield box(PINE, p.x, p.y, (under, p.height), bevel=0.004)
    yield box(steel, about(p.right - 0.07, 0.028), about(p.back - 0.06, 0.028), (0, under)).at_corners()
    yield box(steel, inset(p.x, 0.05), inset(p.y, 0.046), (under - 0.14, under - 0.001))
    yield box(steel, inset(p.x, 0.05), inset(p.y, 0.04), (0.13, 0.17))
    yield box(PINE, inset(p.x, 0.1), inset(p.y, 0.036), (0.17, 0.19))
    yield drawers(
        p, darker(steel, 0.15), (0.01, p.right - 0.12), (under - 0.13, under - 0.01), p.front + 0.028
    ).paired()


@design("desk", (0.5, 0.3, 0.4))
def writing_desk(p: Piece) -> Parts:
    """A row of shallow drawers, on slender legs."""
    under, rail, face = p.height - 0.02, rail_height(p), p.front + HANDLE + 0.002
    yield table_top(p, p.style.wood, 0.02)
    yield box(p.style.wood, inset(p.x, 0.012), (face + FRONT, p.back - 0.012), (rail, under))
    for x in bays(inset(p.x, 0.016), 0.5, GAP):
        yield drawers(p, p.style.casework, x, (rail + 0.003, under - 0.003), face)
    yield legs(p, rail + 0.002, half=0.024, margin=0.07, splay=0.018)


@design("desk", (0.5, 0.3, 0.4), styles="industrial scandinavian")
def steel_framed_desk(p: Piece) -> Parts:
    steel, under = IRON if p.style.family == "industrial" else p.style.trim, p.height - 0.028
    yield table_top(p, p.style.wood, 0.028)
    end = frame(steel, inset(p.y, 0.02), about(0, 0.0125), (0, under), 0.04).turned(z=90)
    yield end.at(x=max(p.right - 0.07, min(_KNEE_WIDTH / 2 + 0.03, p.right - 0.014))).paired()
    yield box(steel, inset(p.x, 0.06), about(0.5 * p.back, 0.015), (under - 0.04, under - 0.001))


def _vice(p: Piece, x: float, under: float) -> Shape:
    screw = tube(STEEL, [(x, p.front + 0.06, under - 0.05), (x, p.front + 0.006, under - 0.05)], 0.012)
    bar = tube(STEEL, [(x - 0.03, p.front + 0.007, under + 0.01), (x + 0.05, p.front + 0.007, under - 0.17)], 0.006)
    return screw + bar + box(IRON, about(x, 0.09), (p.front + 0.018, p.front + 0.05), (under - 0.11, under))


@design("workbench", (0.5, 0.3, 0.4))
def joiners_bench(p: Piece) -> Parts:
    under, x, y = p.height - 0.08, 0.78 * p.right, p.back - 0.1
    beech = darker(PINE, 0.12)
    yield box(beech, p.x, p.y, (under, p.height), bevel=0.004)
    yield box(beech, about(x, 0.042), about(y, 0.042), (0.07, under)).at_corners()
    yield box(beech, about(x, 0.048), inset(p.y, 0.02), (0, 0.07), bevel=0.012).paired()
    yield join(box(beech, about(0, x + 0.07), about(side, 0.018), about(0.35 * under, 0.055)) for side in (-y, y))
    yield _vice(p, -0.5 * p.right, under)


@design("workbench", (0.5, 0.3, 0.4))
def cabinet_bench(p: Piece) -> Parts:
    under, steel, face = p.height - 0.04, p.any_of("paint", "4A5560 2A2C2F 8F2A24 2F4A66"), p.front + 0.03
    yield box(Material("staves", "B8986E"), p.x, p.y, (under, p.height), bevel=0.004)
    yield box(darker(steel, 0.4), inset(p.x, 0.02), (face + FRONT, p.back - 0.01), (0.09, under))
    yield cylinder(BLACK, 0.025, (0, 0.09), sides=12).at(p.right - 0.07, p.back - 0.1).at_corners()
    for index, x in enumerate(bays(inset(p.x, 0.03), 0.55, gap=0.012)):
        for z in divide((0.1, under - 0.01), 1 if index % 2 else 5, gap=0.008):
            yield box(steel, x, (face, face + FRONT), z)
            yield box(STEEL, inset(x, 0.03), (face - 0.014, face), (z[1] - 0.03, z[1] - 0.012))
