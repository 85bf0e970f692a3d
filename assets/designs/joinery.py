"""Frames, legs, doors, drawers and handles, in the manner of the room's style."""

from ..catalogue import Piece
from ..materials import IRON
from ..mesh import Material
from ..parts import box, lathe, post, rounded, tube
from ..shape import Shape, Span, about, divide, inset, join, length, middle

FRONT = 0.018  # thickness of a door or a drawer's front
HANDLE = 0.024  # how far a handle stands out
GAP = 0.004  # between neighbouring fronts
WOODEN = "wooden wood oak pine walnut rustic"  # words of a name

_TURNED = [(0.45, 0), (0.7, 0.05), (0.45, 0.1), (0.7, 0.35), (1.05, 0.62), (0.5, 0.7), (1.05, 0.75), (0.6, 0.8)]


def frame(material: Material, x: Span, y: Span, z: Span, width: float, bevel: float = 0.002) -> Shape:
    """Two stiles and two rails around an upright opening."""
    stiles = [box(material, side, y, z, bevel) for side in ((x[0], x[0] + width), (x[1] - width, x[1]))]
    rails = [box(material, inset(x, width), y, end, bevel) for end in ((z[0], z[0] + width), (z[1] - width, z[1]))]
    return join(stiles + rails)


def leg_material(p: Piece) -> Material:
    return IRON if p.style.family == "industrial" and not p.is_named(WOODEN) else p.style.wood


def leg(p: Piece, x: float, y: float, top: float, half: float = 0.02, splay: float = 0.0) -> Shape:
    """One leg whose foot is at `(x, y)`. Where the style splays its legs, the head is `splay` further in."""
    material, family = leg_material(p), p.style.family
    if family == "industrial":
        return box(material, about(x, 0.7 * half), about(y, 0.7 * half), (0, top), bevel=0.002)
    if family == "traditional":
        profile = [(radius * half, share * top) for radius, share in rounded(_TURNED, 1)[::2]]
        block = box(material, about(0, half), about(0, half), (0.8 * top, top))
        return (lathe(material, profile, sides=12) + block).at(x, y)
    lean = splay if family == "mid_century" else 0.3 * splay
    return post(material, (x, y, 0), (x - lean, y - lean, top), (0.55 * half, half))


def legs(p: Piece, top: float, half: float = 0.02, margin: float = 0.04, splay: float = 0.02) -> Shape:
    return leg(p, p.right - margin, p.back - margin, top, half, splay).at_corners()


def handle(p: Piece, upright: bool = False, reach: float = 0.06) -> Shape:
    """At the origin, standing out toward the front."""
    if p.style.family == "traditional" or reach < 0.03:
        knob = [(0.006, 0), (0.006, 0.01), (0.014, 0.014), (0.015, 0.019), (0.009, HANDLE)]
        return lathe(p.style.metal, knob, sides=12).facing_front()
    out = 0.005 - HANDLE
    bar = tube(p.style.metal, [(-reach, 0, 0), (-reach, out, 0), (reach, out, 0), (reach, 0, 0)], 0.005, bend=0.012)
    return bar.turned(y=90) if upright else bar


def panel(p: Piece, material: Material, x: Span, z: Span, face: float) -> Shape:
    """A door or a drawer's front, with its face at y = `face`."""
    if p.style.family != "traditional" or min(length(x), length(z)) < 0.17:
        return box(material, x, (face, face + FRONT), z, bevel=0.002)
    field = box(material, inset(x, 0.05), (face + 0.008, face + FRONT), inset(z, 0.05), bevel=0)
    return frame(material, x, (face, face + FRONT), z, 0.05) + field


def drawers(p: Piece, material: Material, x: Span, z: Span, face: float, count: int = 1) -> Shape:
    pull = handle(p, reach=min(0.07, 0.18 * length(x)))
    rows = divide(z, count, GAP)
    sunk = 0.008 if p.style.family == "traditional" and min(length(x), length(rows[0])) >= 0.17 else 0
    return join(panel(p, material, x, row, face) + pull.at(middle(x), face + sunk, middle(row)) for row in rows)


def doors(p: Piece, material: Material, columns: list[Span], z: Span, face: float, grip: float) -> Shape:
    """Doors that open in pairs, with their handles at the height `grip`."""
    reach = min(0.11, 0.09 * length(z))
    pull, level = handle(p, True, reach), min(max(grip, z[0] + reach + 0.03), z[1] - reach - 0.03)
    return join(
        panel(p, material, x, z, face) + pull.at(x[0] + 0.028 if index % 2 else x[1] - 0.028, face, level)
        for index, x in enumerate(columns)
    )
