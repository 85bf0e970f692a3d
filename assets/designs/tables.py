"""Tables and desks. Those that take chairs keep their legs in the corners and their rails high."""

from ...scene.surfaces import is_round
from ..catalogue import Parts, Piece, design
from ..materials import PINE, darker
from ..mesh import Material
from ..parts import box, ellipse, lathe, post, rounded, rounded_rectangle, slab, tube
from ..shape import Shape, Span, about, inset
from .joinery import FRONT, HANDLE, drawers, leg, leg_material, legs

_KNEE_ROOM = 0.645
_KNEE_WIDTH = 0.72
_LEAST = (0.25, 0.2, 0.2)


def _top(p: Piece, material: Material, thickness: float = 0.03) -> Shape:
    z = (p.height - thickness, p.height)
    if is_round(p.name):
        return slab(material, ellipse(p.right, p.back, 64), z, bevel=0.006)
    corner = 0.05 if p.style.family in ("scandinavian", "mid_century") else 0.008
    return slab(material, rounded_rectangle(p.x, p.y, corner), z, bevel=0.005)


def _apron(p: Piece, margin: float, z: Span) -> Shape:
    return box(leg_material(p), inset(p.x, margin), inset(p.y, margin), (z[0], z[1] - 0.0005), bevel=0.002)


def _rail_height(p: Piece) -> float:
    under = p.height - 0.03
    return max(under - 0.07, min(_KNEE_ROOM, under - 0.035))


@design("dining_table", _LEAST)
def legged_table(p: Piece) -> Parts:
    yield _top(p, p.style.wood)
    yield _apron(p, 0.052, (_rail_height(p), p.height - 0.03))
    yield legs(p, p.height - 0.03, half=0.032, margin=0.05, splay=0.018)


@design("dining_table coffee_table", _LEAST)
def hairpin_table(p: Piece) -> Parts:
    under, x, y = p.height - 0.04, p.right - 0.045, p.back - 0.045
    yield _top(p, p.style.wood, 0.04)
    loop = [(x - 0.075, y, under), (x + 0.005, y + 0.015, 0), (x + 0.015, y + 0.005, 0), (x, y - 0.075, under)]
    pin = tube(p.style.metal, loop, 0.007, bend=0.012)
    yield pin.fitted((x - 0.08, x + 0.022), (y - 0.08, y + 0.022), (0, under + 0.002)).at_corners()


@design("dining_table", _LEAST)
def farmhouse_table(p: Piece) -> Parts:
    under, base = p.height - 0.035, p.style.casework
    yield _top(p, p.style.wood, 0.035)
    yield box(base, about(p.right - 0.06, 0.038), about(p.back - 0.06, 0.038), (0, under), bevel=0.005).at_corners()
    yield box(base, inset(p.x, 0.036), inset(p.y, 0.036), (_rail_height(p), under - 0.001))


@design("dining_table", _LEAST, when=lambda p: is_round(p.name))
def pedestal_table(p: Piece) -> Parts:
    under, reach = p.height - 0.03, min(p.right, p.back)
    foot = max(min(reach - 0.255, 0.3), 0.06)
    yield _top(p, p.style.wood)
    if p.style.family == "traditional":
        stem = [(foot, 0.04), (0.03, 0.09), (0.11, 0.35 * under), (0.03, 0.7 * under), (0.07, 0.85 * under)]
    else:
        stem = [(foot, 0.012), (0.04, 0.06), (0.035, 0.6 * under), (0.05, under - 0.04)]
    profile = rounded([*stem, (0.4 * reach, under)], 0.15)
    yield lathe(leg_material(p), [(foot, 0), *profile], sides=32)


@design("coffee_table side_table", _LEAST)
def table_with_shelf(p: Piece) -> Parts:
    under = p.height - 0.025
    yield _top(p, p.style.wood, 0.025)
    yield legs(p, under, half=0.021, margin=0.045, splay=0)
    yield box(p.style.wood, inset(p.x, 0.042), inset(p.y, 0.042), about(0.3 * p.height, 0.009))
    yield _apron(p, 0.04, (under - min(0.1, 0.14 * p.height), under))
    if p.height > 0.65:
        yield drawers(p, p.style.wood, inset(p.x, 0.08), (under - 0.088, under - 0.006), p.front + HANDLE + 0.004)


@design("coffee_table side_table", _LEAST)
def sled_table(p: Piece) -> Parts:
    under, metal, side = p.height - 0.03, p.style.metal, about(p.right - 0.04, 0.01)
    yield _top(p, p.rng.choice([p.style.wood, p.style.wood, Material("stone", "E6E3DC")]))
    yield box(metal, side, about(p.back - 0.035, 0.01), (0.02, under - 0.02), bevel=0.002).at_corners()
    yield box(metal, side, inset(p.y, 0.025), (0, 0.02), bevel=0.002).paired()
    yield box(metal, inset(p.x, 0.03), inset(p.y, 0.025), (under - 0.02, under), bevel=0.002)


@design("coffee_table side_table nightstand", _LEAST, when=lambda p: is_round(p.name))
def tripod_table(p: Piece) -> Parts:
    yield _top(p, p.style.wood, 0.025)
    one = post(leg_material(p), (0, 0.88 * p.right, 0), (0, 0.55 * p.right, p.height - 0.025), (0.01, 0.019))
    yield one.around(3).scaled(y=p.depth / p.width)


@design("desk", (0.5, 0.3, 0.4))
def desk(p: Piece) -> Parts:
    under, rail, face = p.height - 0.03, _rail_height(p), p.front + HANDLE + 0.006
    yield _top(p, p.style.wood)
    yield _apron(p, 0.05, (rail, under))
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
