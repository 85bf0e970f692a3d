"""Tables. Those that take chairs keep their legs in the corners and their rails high."""

from ...scene.surfaces import is_round
from ..catalogue import Parts, Piece, design
from ..mesh import Material
from ..parts import box, ellipse, fluted, lathe, post, rounded, rounded_rectangle, slab, tube
from ..shape import Shape, Span, about, inset
from .joinery import HANDLE, drawers, leg_material, legs

_KNEE_ROOM = 0.645
_MARBLE = Material("marble", "E6E3DC")
_LEAST = (0.25, 0.2, 0.2)


def table_top(p: Piece, material: Material, thickness: float = 0.03) -> Shape:
    z = (p.height - thickness, p.height)
    if is_round(p.name):
        return slab(material, ellipse(p.right, p.back, 64), z, bevel=0.006)
    corner = 0.05 if p.style.family in ("scandinavian", "mid_century") else 0.008
    return slab(material, rounded_rectangle(p.x, p.y, corner), z, bevel=0.005)


def apron(p: Piece, margin: float, z: Span) -> Shape:
    return box(leg_material(p), inset(p.x, margin), inset(p.y, margin), (z[0], z[1] - 0.0005), bevel=0.002)


def rail_height(p: Piece) -> float:
    under = p.height - 0.03
    return max(under - 0.07, min(_KNEE_ROOM, under - 0.035))


@design("dining_table", _LEAST)
def legged_table(p: Piece) -> Parts:
    yield table_top(p, p.style.wood)
    yield apron(p, 0.052, (rail_height(p), p.height - 0.03))
    yield legs(p, p.height - 0.03, half=0.032, margin=0.05, splay=0.018)


@design("dining_table coffee_table", _LEAST, styles="mid_century industrial")
def hairpin_table(p: Piece) -> Parts:
    under, x, y = p.height - 0.04, p.right - 0.045, p.back - 0.045
    yield table_top(p, p.style.wood, 0.04)
    loop = [(x - 0.075, y, under), (x + 0.005, y + 0.015, 0), (x + 0.015, y + 0.005, 0), (x, y - 0.075, under)]
    pin = tube(p.style.metal, loop, 0.007, bend=0.012)
    yield pin.fitted((x - 0.08, x + 0.022), (y - 0.08, y + 0.022), (0, under + 0.002)).at_corners()


@design("dining_table", _LEAST, styles="traditional scandinavian industrial")
def farmhouse_table(p: Piece) -> Parts:
    under, base = p.height - 0.035, p.style.casework
    yield table_top(p, p.style.wood, 0.035)
    yield box(base, about(p.right - 0.06, 0.038), about(p.back - 0.06, 0.038), (0, under), bevel=0.005).at_corners()
    yield box(base, inset(p.x, 0.036), inset(p.y, 0.036), (rail_height(p), under - 0.001))


def _foot(p: Piece) -> float:
    """How far a round table's foot may reach: chairs must go under a dining table."""
    reach = min(p.right, p.back)
    return max(min(reach - 0.255, 0.3), 0.06) if p.category == "dining_table" else 0.7 * reach


@design("dining_table coffee_table side_table nightstand", _LEAST, when=lambda p: is_round(p.name))
def pedestal_table(p: Piece) -> Parts:
    under, reach, foot = p.height - 0.03, min(p.right, p.back), _foot(p)
    yield table_top(p, p.style.wood)
    if p.style.family == "traditional":
        stem = [(foot, 0.04), (0.03, 0.09), (0.11, 0.35 * under), (0.03, 0.7 * under), (0.07, 0.85 * under)]
    else:
        stem = [(foot, 0.012), (0.04, 0.06), (0.035, 0.6 * under), (0.05, under - 0.04)]
    profile = rounded([*stem, (0.4 * reach, under)], 0.15)
    yield lathe(leg_material(p), [(foot, 0), *profile], sides=32)


@design("coffee_table side_table nightstand", _LEAST)
def table_with_shelf(p: Piece) -> Parts:
    under = p.height - 0.025
    yield table_top(p, p.style.wood, 0.025)
    yield legs(p, under, half=0.021, margin=0.045, splay=0)
    yield box(p.style.wood, inset(p.x, 0.042), inset(p.y, 0.042), about(0.3 * p.height, 0.009))
    drawer = p.height > 0.65 or (p.category == "nightstand" and p.height > 0.35)
    yield apron(p, 0.04, (under - (0.1 if drawer else 0.14 * p.height), under))
    if drawer:
        yield drawers(p, p.style.wood, inset(p.x, 0.08), (under - 0.088, under - 0.006), p.front + HANDLE + 0.004)


@design("coffee_table side_table", _LEAST, styles="industrial mid_century scandinavian")
def sled_table(p: Piece) -> Parts:
    under, metal, side = p.height - 0.03, p.style.metal, about(p.right - 0.04, 0.01)
    yield table_top(p, p.rng.choice([p.style.wood, p.style.wood, _MARBLE]))
    yield box(metal, side, about(p.back - 0.035, 0.01), (0.02, under - 0.02), bevel=0.002).at_corners()
    yield box(metal, side, inset(p.y, 0.025), (0, 0.02), bevel=0.002).paired()
    yield box(metal, inset(p.x, 0.03), inset(p.y, 0.025), (under - 0.02, under), bevel=0.002)


@design("coffee_table side_table nightstand", _LEAST, when=lambda p: is_round(p.name))
def tripod_table(p: Piece) -> Parts:
    yield table_top(p, p.style.wood, 0.025)
    one = post(leg_material(p), (0, 0.88 * p.right, 0), (0, 0.55 * p.right, p.height - 0.025), (0.01, 0.019))
    yield one.around(3).scaled(y=p.depth / p.width)


@design("dining_table coffee_table side_table nightstand", _LEAST, when=lambda p: is_round(p.name))
def drum_table(p: Piece) -> Parts:
    yield table_top(p, p.rng.choice([p.style.wood, _MARBLE]))
    yield fluted(p.style.wood, 0.85 * _foot(p), (0, p.height - 0.03), 24, 0.035 * _foot(p))


@design("dining_table", _LEAST, when=lambda p: is_round(p.name))
def crossed_leg_table(p: Piece) -> Parts:
    reach, under = 0.95 * _foot(p) - 0.034, p.height - 0.03
    yield table_top(p, p.style.wood)
    yield post(leg_material(p), (0.03, reach, 0), (0.03, -reach, under), (0.02, 0.027), square=True).around(4)


@design("coffee_table side_table", _LEAST, styles="scandinavian mid_century")
def waterfall_table(p: Piece) -> Parts:
    """The top turns down at both ends, around a shelf."""
    wood, under = p.style.wood, p.height - 0.035
    yield box(wood, p.x, p.y, (under, p.height), bevel=0.004)
    yield box(wood, (p.right - 0.035, p.right), p.y, (0, under), bevel=0.004).paired()
    yield box(wood, inset(p.x, 0.035), inset(p.y, 0.02), about(0.4 * p.height, 0.011))


@design("coffee_table side_table", _LEAST, styles="traditional industrial")
def cross_braced_table(p: Piece) -> Parts:
    base, under, x, y = p.style.casework, p.height - 0.03, p.right - 0.04, p.back - 0.04
    yield table_top(p, p.style.wood)
    yield box(base, about(x, 0.022), about(y, 0.022), (0, under)).at_corners()
    yield box(base, about(0, x + 0.012), about(0, y + 0.012), (under - 0.05, under - 0.001))
    yield box(p.style.wood, about(0, x + 0.01), about(0, y + 0.01), about(0.18 * p.height, 0.012))
    for side, half in ((1, 0.011), (-1, 0.009)):
        yield post(base, (x, side * y, 0.18 * p.height), (x, -side * y, under - 0.04), (half, half), True).paired()
