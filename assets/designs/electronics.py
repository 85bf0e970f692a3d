"""Screens and keyboards."""

from ..catalogue import Parts, Piece, design
from ..materials import BLACK, GREY, SCREEN, STEEL, WHITE, darker
from ..mesh import Material
from ..parts import box, decal, rectangle, rounded_rectangle, slab, tube
from ..shape import Shape, Span, about, divide, inset, join


def _display(shell: Material, x: Span, y: Span, z: Span) -> Shape:
    picture = decal(SCREEN, rectangle(inset(x, 0.008), (z[0] + 0.014, z[1] - 0.008)), 0).facing_front().at(y=y[0])
    return box(shell, x, (y[0] + 0.0005, y[1]), z, bevel=0.002) + picture


@design("tv", (0.3, 0.08, 0.2))
def standing_tv(p: Piece) -> Parts:
    lift, side = min(0.06, 0.12 * p.height), 0.68 * p.right
    yield _display(BLACK, p.x, (-0.012, 0.008), (lift, p.height))
    yield box(BLACK, about(0, 0.75 * p.right), (0.004, 0.036), (lift + 0.01, 0.6 * p.height), bevel=0.012)
    for end in inset(p.y, 0.004):
        yield tube(GREY, [(side, 0, lift + 0.01), (side + 0.03, end, 0.006)], 0.007).paired()


@design("tv monitor", (0.2, 0.02, 0.15), when=lambda p: p.on_wall or p.depth < 0.07)
def wall_tv(p: Piece) -> Parts:
    yield _display(BLACK, p.x, (p.front, 0), p.z)
    yield box(BLACK, about(0, 0.6 * p.right), (0, p.back), about(p.height / 2, 0.3 * p.height))


@design("monitor", (0.2, 0.08, 0.2))
def monitor(p: Piece) -> Parts:
    shell, face = p.rng.choice([BLACK, STEEL]), 0.3 * p.front
    yield _display(shell, p.x, (face, face + 0.018), (max(0.22 * p.height, p.height - 0.6 * p.width), p.height))
    yield slab(shell, rounded_rectangle(about(0, 0.4 * p.right), p.y, 0.03), (0, 0.01), bevel=0.003)
    neck = [(0, 0.6 * p.back, 0.012), (0, 0.5 * p.back, 0.6 * p.height), (0, face + 0.014, 0.62 * p.height)]
    yield tube(shell, neck, 0.009, bend=0.02).scaled(x=3).at(z=-0.003)


def _keys(material: Material, x: Span, y: Span, z: Span, columns: int) -> Shape:
    rows, places = divide(y, 5, 0.003), divide(x, columns, 0.003)
    bottom = [*places[:3], (places[3][0], places[8][1]), *places[9:]]
    return join(box(material, key, row, z, bevel=0) for row in rows for key in (bottom if row is rows[0] else places))


@design("keyboard", (0.2, 0.08, 0.01))
def keyboard(p: Piece) -> Parts:
    shell, keys = p.rng.choice([(BLACK, darker(GREY, 0.5)), (STEEL, WHITE)])
    yield box(shell, p.x, p.y, (0, 0.65 * p.height))
    yield _keys(keys, inset(p.x, 0.008), inset(p.y, 0.008), (0.6 * p.height, p.height), 17)


@design("laptop", (0.2, 0.15, 0.01))
def laptop(p: Piece) -> Parts:
    if p.height < 0.06:
        for half in divide(p.z, 2):
            yield slab(STEEL, rounded_rectangle(p.x, p.y, 0.012), half, bevel=0.002)
        return
    hinge = p.back - min(0.25 * p.height, 0.25 * p.depth)
    yield slab(STEEL, rounded_rectangle(p.x, (p.front, hinge), 0.01), (0, 0.012), bevel=0.002)
    split = p.front + 0.42 * (hinge - p.front)
    yield _keys(BLACK, inset(p.x, 0.02), (split, hinge - 0.018), (0.011, 0.0135), 13)
    yield decal(darker(STEEL, 0.15), rectangle(about(0, 0.3 * p.right), inset((p.front, split), 0.01)), 0.0124)
    lid = _display(STEEL, p.x, (0, 0.006), p.z).turned(x=-13)
    yield lid.fitted(inset(p.x, 0.0005), (hinge - 0.006, p.back), (0.009, p.height))
