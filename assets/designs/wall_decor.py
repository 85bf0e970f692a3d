"""Pictures, mirrors, clocks and switches. Most are drawn lying, with y for height, and then stood up."""

import numpy as np

from ...scene.surfaces import is_round
from ..catalogue import Parts, Piece, design
from ..materials import BLACK, IRON, MIRROR, PAPER, WHITE, blend, darker, paler
from ..mesh import Material
from ..parts import arc, ball, box, cylinder, decal, ellipse, lathe, rectangle, rounded_rectangle, sheet, slab, tube
from ..shape import Shape, Span, about, bays, inset, join, length, middle
from .joinery import frame

_COAT = 0.0003  # each colour of a picture lies this far above the last


def _landscape(p: Piece, x: Span, y: Span) -> Parts:
    land, sun = (Material("oils", color) for color in p.rng.sample(p.style.accents, 2))
    sky, radius = paler(sun, 0.6), 0.09 * min(length(x), length(y))
    yield decal(sky, rectangle(x, y), _COAT)
    yield decal(paler(sun, 0.95), ellipse(radius, radius, 24), 2 * _COAT).at(
        p.rng.uniform(*inset(x, 2 * radius)), y[0] + 0.76 * length(y)
    )
    along = np.linspace(0, 1, 28)
    for index in range(4):
        waves = sum(np.sin(pace * along + p.rng.uniform(0, 6)) / pace for pace in (4, 9, 17))
        ridge = y[0] + length(y) * (0.6 - 0.14 * index + 0.24 * waves)
        rows = [np.broadcast_arrays(x[0] + along * length(x), edge, (3 + index) * _COAT) for edge in (y[0], ridge)]
        yield sheet(blend(darker(land), sky.color, 0.7 - 0.23 * index), np.array(rows).transpose(0, 2, 1))


def _tiles(p: Piece, x: Span, y: Span) -> Parts:
    """Squares, each with a disc, a quarter disc or a triangle on it."""
    pitch = max(min(length(x), length(y)) / p.rng.choice([2, 3]), max(length(x), length(y)) / 8)
    quarter = [(-1, -1), *(2 * ellipse(1, 1, 32)[:9, :2] - 1)]
    motifs = [ellipse(0.85, 0.85, 24), quarter, quarter, [(-1, -1), (1, -1), (-1, 1)]]
    for column in bays(x, pitch):
        for row in bays(y, pitch):
            ground, figure = (
                Material("paper", color) for color in p.rng.sample([*p.style.accents[:4], PAPER.color], 2)
            )
            yield decal(ground, rectangle(column, row), _COAT)
            motif = decal(figure, np.array(p.rng.choice(motifs)), 2 * _COAT).turned(z=90 * p.rng.randrange(4))
            yield motif.scaled(length(column) / 2, length(row) / 2).at(middle(column), middle(row))


def _colour_fields(p: Piece, x: Span, y: Span) -> Parts:
    """Blocks and discs of colour that overlap on a pale ground."""
    yield decal(paler(p.accent("paper"), 0.88), rectangle(x, y), _COAT)
    unit = min(length(x), length(y))
    for index, color in enumerate(p.rng.sample([*p.style.accents, "26272A"], 6)):
        half_x, half_y = (unit * p.rng.uniform(0.6, 1) * (0.38 - 0.05 * index) for _ in range(2))
        if index % 2:
            outline, half_y = ellipse(half_x, half_x), half_x
        else:
            outline = rectangle(about(0, half_x), about(0, half_y))
        centre = (p.rng.uniform(*inset(span, half + 0.05 * unit)) for span, half in ((x, half_x), (y, half_y)))
        yield decal(paler(Material("oils", color), 0.4 - 0.08 * index), outline, (2 + index) * _COAT).at(*centre)


def _sprig(p: Piece, x: Span, y: Span) -> Parts:
    """A botanical print, over a disc of colour."""
    ink, unit = Material("paper", "3F5A45"), min(length(x), 0.8 * length(y))
    yield decal(paler(p.accent("paper"), 0.85), rectangle(x, y), _COAT)
    yield decal(paler(p.accent("paper"), 0.25), ellipse(0.3 * unit, 0.3 * unit), 2 * _COAT).at(
        0.1 * unit, middle(y) + 0.15 * unit
    )
    yield decal(ink, rectangle(about(0, 0.006 * unit), about(middle(y) - 0.08 * unit, 0.42 * unit)), 3 * _COAT)
    for index in range(11):
        reach = unit * (0.16 - 0.006 * index)
        leaf = decal(paler(ink, 0.12 * (index % 3)), ellipse(0.28 * reach, reach, 12), (4 + index % 3) * _COAT).at(
            y=reach
        )
        yield leaf.turned(z=(-1) ** index * (55 - 2 * index) * (index < 10)).at(
            y=middle(y) + unit * (0.066 * index - 0.36)
        )


def _washes(p: Piece, x: Span, y: Span) -> Parts:
    yield decal(p.accent("abstract"), rectangle(x, y), _COAT)
    for index in range(p.rng.randint(2, 5)):
        paint = p.rng.choice([darker(p.accent("oils"), 0.4), p.accent("oils"), paler(p.accent("oils"), 0.7)])
        half_x, half_y = p.rng.sample([p.rng.uniform(0.15, 0.4), p.rng.uniform(0.03, 0.15)], 2)
        ragged = np.array([[p.rng.uniform(0.85, 1)] for _ in range(28)])
        patch = rounded_rectangle(about(0, half_x * length(x)), about(0, half_y * length(y)), 0.1 * length(y)) * ragged
        centre = (p.rng.uniform(*inset(span, half * length(span))) for span, half in ((x, half_x), (y, half_y)))
        yield decal(paint, patch, (2 + index) * _COAT).at(*centre)


def _seascape(p: Piece, x: Span, y: Span) -> Parts:
    """Bands of sky, water and shore, in oils."""
    sea, along = Material("oils", p.rng.choice(["4F6B78", "5A6F62", "3F5568"])), np.linspace(0, 1, 20)
    bands = [(paler(sea, 0.62), 1, 0), (paler(sea, 0.85), 0.7, 0.25), (darker(sea, 0.3), 0.46, 0.1), (sea, 0.42, 0)]
    for index, (paint, level, swell) in enumerate([*bands, (Material("oils", "B5A282"), 0.17, 0.3)]):
        waves = sum(np.sin(pace * along + p.rng.uniform(0, 6)) / pace for pace in (4, 9, 17))
        edges = (y[0], y[0] + length(y) * (level + swell * waves))
        rows = [np.broadcast_arrays(x[0] + along * length(x), edge, (1 + index) * _COAT) for edge in edges]
        yield sheet(paint, np.array(rows).transpose(0, 2, 1))


def _framed_picture(p: Piece, width: float, height: float, thickness: float) -> Shape:
    """Upright, with its back at y = 0."""
    x, z, short = about(0, width / 2), (0, height), min(width, height)
    moulding = min(0.045 if p.style.family == "traditional" else 0.02, 0.09 * short)
    margin = moulding + p.rng.choice([0, 0.09, 0.12]) * short
    shape = frame(p.rng.choice([p.style.wood, IRON, p.style.metal]), x, (-thickness, 0), z, moulding)
    shape += box(PAPER, inset(x, moulding), (-0.5 * thickness, -0.001), inset(z, moulding), bevel=0)
    modern = [] if p.style.family == "traditional" else [_washes, _colour_fields, _tiles]
    art = p.rng.choice([_landscape, _landscape, _seascape, *modern] + [_sprig] * (width < 1.2 * height))
    return shape + join(art(p, inset(x, margin), inset(z, margin))).facing_front().at(y=-0.5 * thickness)


@design("painting", (0.08, 0.015, 0.08))
def picture(p: Piece) -> Parts:
    yield _framed_picture(p, p.width, p.height, p.depth)


@design("painting", (0.08, 0.04, 0.08), when=lambda p: not p.on_wall and p.depth > 0.15 * p.height)
def standing_photo(p: Piece) -> Parts:
    yield _framed_picture(p, p.width, p.height, 0.012).turned(x=-11).at(y=p.front + 0.012)
    yield tube(BLACK, [(0, p.front + 0.012 + 0.13 * p.height, 0.68 * p.height), (0, p.back, 0.003)], 0.003).scaled(x=5)


@design("mirror", (0.1, 0.01, 0.1))
def framed_mirror(p: Piece) -> Parts:
    width = min(0.05 if p.style.family == "traditional" else 0.022, 0.2 * min(p.width, p.height))
    yield frame(p.rng.choice([p.style.wood, p.style.metal]), p.x, p.y, p.z, width)
    yield box(MIRROR, inset(p.x, width), (0, p.back), inset(p.z, width), bevel=0)


@design("mirror", (0.1, 0.01, 0.1))
def arched_mirror(p: Piece) -> Parts:
    rise = min(p.right, 0.4 * p.height)
    for material, by, z in ((p.style.metal, 0, (0, p.depth - 0.001)), (MIRROR, 0.012, (0.002, p.depth))):
        head = arc(1, 0, 180, 25) * (p.right - by, rise - by, 0) + (0, p.height - rise, 0)
        yield slab(material, [(by - p.right, by, 0), (p.right - by, by, 0), *head], z).facing_front()


@design("mirror", (0.1, 0.01, 0.1), styles="scandinavian mid_century industrial")
def frameless_mirror(p: Piece) -> Parts:
    corner = 0.22 * min(p.width, p.height)
    yield slab(MIRROR, rounded_rectangle(p.x, p.z, corner), (p.depth - 0.005, p.depth)).facing_front()
    yield box(BLACK, about(0, 0.7 * p.right), (0.005 - p.depth, 0), about(p.height / 2, 0.35 * p.height), bevel=0)


def _bezel(rim: Material, face: Material, radius: float, width: float) -> Shape:
    """A disc in a raised ring, lying, 0.03 high; its face is at 0.018."""
    ring = [
        (0, 0),
        (radius, 0),
        (radius, 0.027),
        (radius - 0.003, 0.03),
        (radius - width, 0.03),
        (radius - width, 0.018),
    ]
    return lathe(rim, ring, 48, caps=False) + decal(face, ellipse(radius - width, radius - width, 48), 0.018)


@design("mirror", (0.1, 0.01, 0.1), named="oval", when=lambda p: is_round(p.name))
def round_mirror(p: Piece) -> Parts:
    yield _bezel(p.rng.choice([p.style.wood, p.style.metal]), MIRROR, p.right, 0.016).facing_front()


def _clock(p: Piece, rim: Material) -> Shape:
    """Upright about the origin, 0.3 across."""
    hour = p.rng.uniform(0, 12)
    marks = decal(BLACK, rectangle(about(0, 0.003), (0.105, 0.127)), 0.019).around(12)
    hands = [(0.005, 0.07, 30 * hour, 0.021), (0.003, 0.11, 360 * hour, 0.023)]
    dial = _bezel(rim, PAPER, 0.15, 0.014) + marks + cylinder(BLACK, 0.008, (0.018, 0.025), sides=12)
    dial += join(
        decal(BLACK, rectangle(about(0, half), (-0.02, reach)), z).turned(z=-turn) for half, reach, turn, z in hands
    )
    return dial.facing_front()


@design("clock")
def wall_clock(p: Piece) -> Parts:
    yield _clock(p, p.rng.choice([p.style.wood, p.style.metal]))


@design("clock", named="alarm", when=lambda p: not p.on_wall and p.height < 0.25)
def alarm_clock(p: Piece) -> Parts:
    yield _clock(p, p.accent("ceramic")).scaled(y=4).at(y=0.06)
    bell = lathe(p.style.metal, [(0.06, 0.16), (0.052, 0.185), (0.025, 0.203), (0.006, 0.206), (0.006, 0.22)], 16)
    yield (bell + cylinder(p.style.metal, 0.006, (0.14, 0.16), 0, 8)).turned(y=30).paired()
    yield tube(p.style.metal, [(0.07, 0, -0.125), (0.11, 0, -0.175)], 0.008).paired()
    yield ball(p.style.metal, 0.014).scaled(y=3).at(0.11, 0, -0.175).paired()


@design("light_switch")
def light_switch(p: Piece) -> Parts:
    yield box(WHITE, about(0, 0.04), (0, 0.008), about(0, 0.04))
    for rocker in bays(about(0, 0.026), p.rng.choice([0.026, 0.05]), gap=0.002):
        yield box(darker(WHITE, 0.06), rocker, (-0.003, 0.004), about(0, 0.026), bevel=0.001).turned(x=4)
