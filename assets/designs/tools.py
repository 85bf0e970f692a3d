"""What hangs and leans in a garage."""

from ..catalogue import Parts, Piece, design
from ..materials import BLACK, PINE, STEEL, darker
from ..mesh import Material
from ..parts import box, cylinder, decal, ellipse, hoop, slab, tube
from ..shape import Shape, about, bays, inset, join, middle
from .joinery import frame

# Each tool hangs from the origin, within 0.05 to either side and 0.3 below, and stands 0.03 out from y = 0.


def _hammer(grip: Material) -> Shape:
    head = box(STEEL, (-0.05, 0.04), (-0.03, 0), (-0.03, 0), bevel=0.006)
    return head + tube(PINE, [(0, -0.015, -0.01), (0, -0.015, -0.2)], 0.01) + _handle(grip, -0.19, -0.29)


def _screwdriver(grip: Material) -> Shape:
    return (_handle(grip, 0, -0.09) + tube(STEEL, [(0, -0.015, z) for z in (-0.08, -0.22)], 0.003)).at(0.02).paired()


def _spanner(_: Material) -> Shape:
    eye = hoop(STEEL, 0.015, 0.006, sides=12).facing_front()
    return (
        box(STEEL, about(0, 0.008), (-0.01, -0.003), (-0.205, -0.035))
        + eye.at(0, -0.006, -0.02)
        + eye.at(0, -0.006, -0.22)
    )


def _pliers(grip: Material) -> Shape:
    jaw = tube(STEEL, [(-0.003, -0.012, 0), (-0.008, -0.012, -0.04), (0.012, -0.012, -0.08)], (0.004, 0.009, 0.005))
    return (jaw + tube(grip, [(0.01, -0.012, -0.075), (0.028, -0.012, -0.13), (0.025, -0.012, -0.19)], 0.007)).paired()


def _saw(grip: Material) -> Shape:
    blade = slab(STEEL, [(-0.04, -0.3), (-0.005, -0.3), (0.04, -0.08), (-0.04, -0.08)], (0.008, 0.011)).facing_front()
    return blade + frame(grip, about(0, 0.042), (-0.022, -0.002), (-0.09, 0), 0.02, bevel=0.005)


def _handle(grip: Material, top: float, bottom: float) -> Shape:
    return cylinder(grip, 0.013, (bottom, top), bevel=0.004, sides=10).at(y=-0.015)


@design("tool_board", (0.3, 0.045, 0.42))
def pegboard(p: Piece) -> Parts:
    board, face = p.any_of("paper", "B08F63 D9D6CC 6F7C85"), p.front + 0.03
    yield box(board, inset(p.x, 0.02), (face, p.back), inset(p.z, 0.02), bevel=0)
    yield frame(PINE, p.x, (face - 0.006, p.back), p.z, 0.02)
    pitch = max(0.06, max(p.width, p.height) / 24)
    hole = decal(darker(board, 0.7), ellipse(0.004, 0.004, 4), 0.0004).facing_front()
    yield join(
        hole.at(middle(x), face, middle(z))
        for x in bays(inset(p.x, 0.03), pitch)
        for z in bays(inset(p.z, 0.03), pitch)
    )
    tools = [_hammer, _screwdriver, _spanner, _pliers, _saw, _spanner]
    p.rng.shuffle(tools)
    count = int((p.height - 0.08) / 0.32)
    for row in range(min(count, 3)):
        for index, x in enumerate(bays(inset(p.x, 0.05), max(0.125, p.width / 14))):
            grip = p.rng.choice([BLACK, p.any_of("plastic", "B3261E D9A81E 1F5F9B")])
            top = p.height - 0.06 - row * (p.height - 0.08) / count
            yield tools[(index + 2 * row) % len(tools)](grip).at(middle(x), face, top)


@design("ladder", (0.25, 0.12, 0.5))
def folded_stepladder(p: Piece) -> Parts:
    top, foot, head = p.height - 0.04, p.right - 0.016, 0.75 * p.right
    outline = [(foot - 0.011, 0.02), (foot + 0.011, 0.02), (head + 0.011, top), (head - 0.011, top)]
    for y, half in ((p.front + 0.038, 0.034), (p.back - 0.018, 0.014)):
        yield slab(STEEL, outline, about(0, half)).facing_front().at(y=y).paired()
        yield box(BLACK, about(foot, 0.016), about(y, half + 0.004), (0, 0.04)).paired()
        for z, _ in bays((0, top), 0.28)[1:]:
            yield box(STEEL, about(0, foot + (head - foot) * z / top), about(y, half - 0.003), about(z, 0.013))
    yield box(p.any_of("plastic", "D9701E 1F5F9B B3261E"), about(0, head + 0.025), p.y, (top - 0.03, p.height), 0.01)
