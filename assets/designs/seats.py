"""Sofas, chairs, stools and benches. The front of a chair stays low enough to go under a table."""

from ...scene.surfaces import SEAT_EDGE, SOFA_ARM, SOFA_BACK, is_round
from ..catalogue import Parts, Piece, design
from ..materials import BLACK, CHROME, IRON, darker
from ..mesh import Material
from ..parts import box, cushion, cylinder, hoop, lathe, loft, post, rounded, rounded_rectangle, slab, tube
from ..shape import Shape, Span, about, divide, inset
from .joinery import leg, leg_material, legs

_SOFA = (0.55, 0.55, 0.5)
_CHAIR = (0.3, 0.34, 0.55)


def _cloth(p: Piece) -> Material:
    return p.accent("fabric") if p.category != "sofa" and p.rng.random() < 0.6 else p.style.upholstery


def _cushions(p: Piece, cloth: Material) -> Parts:
    """A seat and a back for each surface."""
    pad = cushion(cloth, (0, 0.6), (0, 0.45), (0, 0.17), radius=0.055, dome=0.034).turned(x=78)
    for seat in p.surfaces:
        x = inset(seat.x, 0.002 - SEAT_EDGE)
        yield cushion(cloth, x, (p.front, p.back - 0.2), (0.66 * seat.z, seat.z), radius=0.038)
        yield pad.fitted(x, (p.back - SOFA_BACK + 0.002, p.back - 0.07), (seat.z - 0.02, p.height))


def _upholstered(p: Piece, clearance: float, rolled: bool) -> Parts:
    """`clearance` is the legs' share of the seat's height."""
    cloth, seat = _cloth(p), p.surfaces[0].z
    low = clearance * seat
    yield from _cushions(p, cloth)
    yield cushion(cloth, inset(p.x, 0.04), (p.front + 0.02, p.back - 0.02), (low + 0.004, 0.68 * seat), radius=0.015)
    yield cushion(cloth, inset(p.x, 0.035), (p.back - 0.14, p.back), (low + 0.013, 0.9 * p.height), radius=0.036)
    yield legs(p, low + 0.01, half=0.026, margin=0.085, splay=0.03)
    top, y = seat + 0.42 * (p.height - seat), (p.front + 0.012, p.back - 0.01)
    outer = p.right - 0.03 * rolled
    yield cushion(cloth, (p.right - SOFA_ARM + 0.01, outer), y, (low - 0.003, top), radius=0.04).paired()
    if rolled:
        radius, reach = SOFA_ARM / 2, p.depth - 0.02
        roll = lathe(cloth, rounded([(0.03, 0), (radius, 0), (radius, reach), (0.03, reach)], 0.025), sides=16)
        yield roll.facing_front().at(p.right - radius, p.back - 0.016, top - 0.04).paired()


@design("sofa armchair", _SOFA)
def square_armed_sofa(p: Piece) -> Parts:
    return _upholstered(p, 0.32, rolled=False)


@design("sofa armchair", _SOFA)
def roll_armed_sofa(p: Piece) -> Parts:
    return _upholstered(p, 0.18, rolled=True)


@design("armchair", _SOFA)
def open_armed_chair(p: Piece) -> Parts:
    wood, seat = leg_material(p), p.surfaces[0].z
    yield from _cushions(p, _cloth(p))
    side, arm = p.right - SOFA_ARM + 0.045, seat + 0.36 * (p.height - seat)
    yield box(wood, about(0, side), (p.front + 0.03, p.back - 0.08), (0.55 * seat, 0.67 * seat))
    yield box(wood, (side - 0.03, p.right - 0.02), (p.front + 0.02, p.back - 0.06), (arm, arm + 0.025), 0.01).paired()
    yield post(wood, (p.right - 0.02, p.front + 0.03, 0), (side, p.front + 0.1, arm), (0.014, 0.024)).paired()
    yield post(wood, (p.right - 0.03, p.back - 0.014, 0), (side, p.back - 0.13, 0.62 * seat), (0.014, 0.022)).paired()
    yield tube(wood, [(side, p.back - 0.13, 0.57 * seat), (side - 0.03, p.back - 0.05, 0.9 * p.height)], 0.02).paired()
    yield box(wood, about(0, side - 0.03), (p.back - 0.075, p.back - 0.045), about(0.85 * p.height, 0.03))


def _curved_rail(material: Material, half: float, back: float, z: Span, thickness: float = 0.018) -> Shape:
    """A backrest that wraps forward at its ends, from y = `back` in its middle."""
    shares = [-1, -0.97, -0.7, -0.35, 0, 0.35, 0.7, 0.97, 1]
    rings = []
    for share in shares:
        rear, pinch = back - 0.035 * share**2, 0.15 * thickness * (abs(share) == 1)
        y, height = inset((rear - thickness, rear), pinch), inset((-z[1], -z[0]), 3 * pinch)
        rings.append(rounded_rectangle(height, y, thickness / 2, share * half))
    return loft(material, rings).facing_right()


def _chair_base(p: Piece, wood: Material, seat: float) -> Parts:
    """Front legs and rails, and back legs that go on up as posts."""
    side, rear = p.right - 0.028, p.back - 0.085
    yield leg(p, side, p.back - 0.035, seat, 0.018, splay=0.006).scaled(y=-1).paired()
    yield post(wood, (side, p.back - 0.015, 0), (side - 0.008, rear, seat), (0.012, 0.018)).paired()
    yield post(
        wood, (side - 0.008, rear, seat), (side - 0.008, p.back - 0.04, p.height - 0.02), (0.018, 0.012)
    ).paired()
    yield box(wood, about(0, side + 0.002), (p.front + 0.03, rear), (seat - 0.045, seat - 0.001))


def _seat_height(p: Piece) -> float:
    return min(0.46, 0.56 * p.height)


@design("chair", _CHAIR)
def ladder_back_chair(p: Piece) -> Parts:
    wood, seat = leg_material(p), _seat_height(p)
    yield cushion(_cloth(p), p.x, (p.front, p.back - 0.09), (seat - 0.045, seat + 0.005), radius=0.018, dome=0.01)
    yield from _chair_base(p, wood, seat - 0.04)
    for step, rail in enumerate(divide((seat + 0.3 * (p.height - seat), p.height), 3, gap=0.045)):
        yield _curved_rail(p.style.wood, p.right - 0.025, p.back - 0.011 * (2 - step), rail)


@design("chair", _CHAIR)
def spindle_back_chair(p: Piece) -> Parts:
    wood, seat = p.style.casework, _seat_height(p)
    yield slab(wood, rounded_rectangle(p.x, (p.front, p.back - 0.04), 0.09), (seat - 0.03, seat), bevel=0.009)
    foot, head = (p.right - 0.02, p.back - 0.03, 0), (p.right - 0.075, p.back - 0.12, seat - 0.03)
    yield post(wood, foot, head, (0.011, 0.017)).paired()
    yield post(wood, (foot[0], -foot[1], 0), (head[0], p.front + 0.08, head[2]), (0.011, 0.017)).paired()
    yield tube(wood, [(p.right - 0.045, side * (p.back - 0.06), 0.45 * seat) for side in (-1, 0.92)], 0.008).paired()
    yield _curved_rail(wood, p.right - 0.01, p.back, (p.height - 0.07, p.height), 0.02)
    for share in (-0.85, -0.51, -0.17, 0.17, 0.51, 0.85):
        lean, x = 0.033 * share**2, share * (p.right - 0.01)
        ends = [(0.8 * x, p.back - 0.07 - lean, seat - 0.01), (x, p.back - 0.011 - lean, p.height - 0.05)]
        yield tube(wood, ends, 0.007)


@design("chair", _CHAIR)
def padded_chair(p: Piece) -> Parts:
    cloth, seat = _cloth(p), _seat_height(p)
    yield cushion(cloth, p.x, (p.front, p.back - 0.075), (seat - 0.06, seat + 0.01), radius=0.025, dome=0.012)
    yield from _chair_base(p, leg_material(p), seat - 0.05)
    yield _curved_rail(cloth, p.right - 0.004, p.back, (seat + 0.35 * (p.height - seat), p.height), 0.05)


@design("office_chair", (0.45, 0.45, 0.7))
def swivel_chair(p: Piece) -> Parts:
    cloth = p.rng.choice([Material("fabric", "2B2D31"), Material("leather", "5B3520"), darker(p.accent("fabric"))])
    seat, half = min(0.48, 0.5 * p.height), p.right - 0.055
    yield cushion(cloth, about(0, half), (p.front, p.back - 0.1), (seat - 0.075, seat), radius=0.03, dome=0.012)
    rest = _curved_rail(cloth, half - 0.015, 0, (0, p.height - seat - 0.08), 0.055).turned(x=-7)
    yield rest.fitted(about(0, half - 0.015), (p.back - 0.15, p.back - 0.005), (seat + 0.07, p.height))
    spine = [(0, 0, seat - 0.085), (0, p.back - 0.05, seat - 0.085), (0, p.back - 0.03, 0.78 * p.height)]
    yield tube(BLACK, spine, 0.018, bend=0.07).scaled(x=1.8)
    elbow, side = seat + 0.17, p.right - 0.028
    yield tube(
        BLACK, [(0.05, 0.06, seat - 0.085), (side, 0.06, seat - 0.085), (side, 0.08, elbow)], 0.013, 0.05
    ).paired()
    yield cushion(BLACK, about(side, 0.028), (p.front + 0.225, p.back - 0.09), (elbow - 0.01, elbow + 0.018)).paired()
    yield lathe(BLACK, [(0.035, 0.08), (0.028, 0.22), (0.018, 0.225), (0.018, seat - 0.11), (0.08, seat - 0.07)], 12)
    reach = min(p.right, p.back) - 0.03
    castor = cylinder(BLACK, 0.026, about(0, 0.02), bevel=0.006, sides=12).facing_right().at(0, reach, 0.026)
    yield (tube(CHROME, [(0, 0, 0.115), (0, reach, 0.066)], (0.022, 0.013)) + castor).around(5)


@design("stool", (0.2, 0.2, 0.2))
def round_stool(p: Piece) -> Parts:
    wood, under = leg_material(p), p.height - 0.04
    pad = rounded([(0.5, 0), (1, 0), (1, 1), (0.5, 1)], 0.4) * (1, 0.04) + (0, under)
    yield lathe(p.rng.choice([p.style.wood, _cloth(p)]), pad, sides=32).fitted(
        inset(p.x, 0.01), inset(p.y, 0.01), (under, p.height)
    )
    foot, head = p.right - 0.013, 0.48 * p.right
    stretch = p.depth / p.width
    yield post(wood, (foot, foot, 0), (head, head, under), (0.013, 0.017)).at_corners().scaled(y=stretch)
    rung = foot + 0.36 * (head - foot)
    bar = tube(IRON if p.height > 0.55 else wood, [(-rung, rung, 0.36 * under), (rung, rung, 0.36 * under)], 0.009)
    yield bar.around(4).scaled(y=stretch)


@design("stool", (0.25, 0.25, 0.4), when=lambda p: p.height > 0.6 and p.style.family == "mid_century")
def pedestal_stool(p: Piece) -> Parts:
    under, radius = p.height - 0.07, p.right
    yield lathe(_cloth(p), rounded([(0.05, under), (radius, under), (radius, p.height), (0.05, p.height)], 0.03), 32)
    yield lathe(p.style.metal, [(radius, 0), (radius, 0.008), (0.05, 0.03), (0.022, 0.08), (0.022, under)], 32)
    yield hoop(p.style.metal, 0.8 * radius, 0.009).at(z=0.38 * p.height)
    yield tube(p.style.metal, [(side * 0.8 * radius, 0, 0.38 * p.height) for side in (-1, 1)], 0.007)


@design("bench", (0.3, 0.2, 0.2))
def bench(p: Piece) -> Parts:
    padded = p.rng.random() < 0.5
    under = p.height - (0.08 if padded else 0.035)
    top = (under, p.height)
    yield cushion(_cloth(p), p.x, p.y, top, radius=0.028) if padded else box(p.style.wood, p.x, p.y, top, 0.008)
    yield box(leg_material(p), inset(p.x, 0.045), inset(p.y, 0.045), (under - 0.045, under - 0.001))
    yield legs(p, under, half=0.023, margin=0.05)


@design("ottoman", (0.2, 0.2, 0.2))
def footstool(p: Piece) -> Parts:
    cloth, low = _cloth(p), 0.25 * p.height
    yield cushion(cloth, p.x, p.y, (0.62 * p.height, p.height), radius=0.04)
    yield cushion(cloth, inset(p.x, 0.006), inset(p.y, 0.006), (low, 0.64 * p.height), radius=0.018)
    yield legs(p, low, half=0.022, margin=0.05)


@design("ottoman", (0.2, 0.2, 0.2), when=lambda p: is_round(p.name))
def pouffe(p: Piece) -> Parts:
    cloth = _cloth(p)
    yield lathe(cloth, rounded([(0.02, 0), (p.right, 0), (p.right, p.height), (0.02, p.height)], 0.05), sides=32)
    yield hoop(darker(cloth), p.right - 0.003, 0.005, sides=32).at(z=p.height - 0.05)
