"""Bicycles, drawn at a natural size and stretched to their box. The front is toward -y."""

from ..catalogue import Parts, Piece, design
from ..materials import BLACK, CANE, GREY, RUBBER, STEEL, WHITE
from ..parts import arc, box, cylinder, hoop, loft, rounded, rounded_rectangle, tube, vessel
from ..shape import Shape, about, join


def saddle(y: float, z: float) -> Shape:
    """With its nose toward -y."""
    sections = [
        (0.01, 0.006, -0.12),
        (0.07, 0.022, -0.1),
        (0.075, 0.025, -0.04),
        (0.03, 0.02, 0.05),
        (0.02, 0.016, 0.13),
        (0.006, 0.005, 0.145),
    ]
    rings = [rounded_rectangle(about(0, half), about(0, thick), 0.02, along) for half, thick, along in sections]
    return loft(BLACK, rings, smooth=True).facing_front().at(0, y, z)


def pedals(y: float, z: float, half_width: float) -> Shape:
    crank = tube(STEEL, [(0, 0, 0), (half_width, 0, 0), (half_width, -0.11, -0.12)], 0.01, bend=0.012)
    crank += box(BLACK, (half_width, half_width + 0.09), about(-0.11, 0.035), about(-0.12, 0.01))
    return (crank + crank.scaled(-1, -1, -1)).at(0, y, z)


_AXLE, _HUB = 0.52, 0.34


def _bicycle(p: Piece, top_tube: float, tyre: float, tubing: float) -> Parts:
    """All but the handlebar. `top_tube` is the height at which that meets the seat tube."""
    paint = p.any_of("ceramic", "9C2F28 2F6478 3A5F48 C9A544 2A2C30 DDD6C4")
    crank, seat, rear, fore = (0, 0.1, 0.28), (0, 0.24, 0.78), (0.05, _AXLE, _HUB), (0.05, -_AXLE, _HUB)
    crown, head, joint = (0, -0.4, 0.72), (0, -0.36, 0.86), (0, 0.1 + 0.28 * (top_tube - 0.28), top_tube)
    for index, ends in enumerate(([crank, seat], [crank, (0, -0.39, 0.75)], [joint, (0, -0.37, 0.83)], [crown, head])):
        yield tube(paint, ends, tubing - 0.0005 * index)
    for stay in ([crank, rear], [(0.01, 0.225, 0.72), rear], [crown, (0.05, -0.42, 0.66), fore]):
        yield tube(paint, stay, 0.55 * tubing).paired()
    spokes = join(
        tube(STEEL, [(0, 0, 0.025 * side), (0.28, 0, 0)], 0.0016, sides=4).turned(z=10 * side) for side in (-1, 1)
    )
    wheel = hoop(RUBBER, _HUB - tyre, tyre, 40) + hoop(STEEL, _HUB - 2 * tyre - 0.004, 0.012, 40) + spokes.around(9)
    wheel += cylinder(STEEL, 0.016, about(0, 0.055), sides=10)
    for _, y, z in (rear, fore):
        yield wheel.facing_right().at(0, y, z)
    yield tube(STEEL, [seat, (0, 0.28, 0.92)], 0.011)
    yield saddle(0.28, 0.94)
    yield tube(STEEL, [head, (0, -0.335, 0.96), (0, -0.4, 0.99)], 0.011, bend=0.02)
    yield pedals(0.1, 0.28, 0.07)
    yield cylinder(GREY, 0.09, (0.04, 0.046)).facing_right().at(*crank)
    chain = rounded([(0.043, 0.1, 0.37), (0.043, 0.56, 0.38), (0.043, 0.56, 0.3), (0.043, 0.1, 0.19)], 0.04)
    yield tube(BLACK, chain, 0.004, sides=5)
    yield tube(GREY, [(-0.03, 0.25, 0.3), (-0.17, 0.3, 0.006)], 0.006)


@design("bicycle", named="mountain")
@design("bicycle")
def mountain_bike(p: Piece) -> Parts:
    yield from _bicycle(p, 0.62, tyre=0.029, tubing=0.025)
    yield tube(BLACK, [(0, -0.4, 0.99), (0.1, -0.4, 1.0), (0.29, -0.37, 1.01)], (0.012, 0.012, 0.016)).paired()
    yield tube(BLACK, [(0.05, -0.455, 0.55), (0.05, -_AXLE, _HUB)], 0.021).paired()


@design("bicycle", named="road racing")
@design("bicycle")
def road_bike(p: Piece) -> Parts:
    yield from _bicycle(p, 0.76, tyre=0.013, tubing=0.016)
    drop = [(0, -0.4, 0.99), (0.23, -0.4, 0.99), (0.24, -0.53, 0.98), (0.25, -0.52, 0.84), (0.26, -0.38, 0.83)]
    yield tube(BLACK, drop, 0.012, bend=0.06).paired()
    yield cylinder(WHITE, 0.033, (0, 0.19), 0.012, 12).turned(x=46).at(0, -0.03, 0.48)


@design("bicycle", named="city town basket")
@design("bicycle")
def town_bike(p: Piece) -> Parts:
    """A low frame, mudguards, a carrier and a basket."""
    yield from _bicycle(p, 0.45, tyre=0.019, tubing=0.018)
    yield tube(STEEL, [(0, -0.4, 0.99), (0.2, -0.42, 1.01), (0.27, -0.22, 1.0)], 0.012, bend=0.08).paired()
    for axle, start, end in ((_AXLE, 90, 270), (-_AXLE, 70, 220)):
        yield tube(STEEL, arc(_HUB + 0.018, start, end, 15), 0.008).scaled(z=3.2).facing_right().at(0, axle, _HUB)
    yield tube(BLACK, [(0.05, 0.24, 0.74), (0.06, 0.72, 0.74), (0.06, _AXLE, _HUB)], 0.005, bend=0.02).paired()
    yield vessel(CANE, about(0, 0.17), (-0.7, -0.44), 0.06, [(0.025, 0.74), (0, 0.96), (0.01, 0.96), (0.033, 0.75)])
