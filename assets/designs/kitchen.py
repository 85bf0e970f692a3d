"""Fitted cabinets and sinks. Units share one plinth, one line of fronts and one worktop, so a row reads as one."""

from ...scene.surfaces import SINK_LEDGE, sink_level
from ..catalogue import Parts, Piece, design
from ..materials import BLACK_GLASS, CHROME, PORCELAIN, STEEL, darker
from ..mesh import Material
from ..parts import box, cylinder, loft, rounded_rectangle, tube, vessel
from ..shape import Shape, Span, about, bays, divide, inset, length, middle
from .joinery import FRONT, GAP, HANDLE, doors, drawers, panel

_PLINTH = 0.1
_WORKTOP = 0.035
_TOP_DRAWER = 0.16


def _carcass(p: Piece, level: float, back: float) -> Parts:
    """Open at the top, so that a basin can hang in it."""
    paint, z, face = p.style.fronts, (_PLINTH, level - _WORKTOP), p.front + HANDLE + FRONT
    yield box(paint, (p.right - 0.018, p.right), (face, back), z, bevel=0).paired()
    yield box(paint, inset(p.x, 0.018), (back - 0.018, back), z, bevel=0)
    yield box(darker(paint, 0.6), inset(p.x, 0.018), (face, face + 0.004), z, bevel=0)
    yield box(darker(paint, 0.4), p.x, (face + 0.004, back), (_PLINTH - 0.004, _PLINTH), bevel=0)
    yield box(darker(paint, 0.4), p.x, (face + 0.04, back), (0, _PLINTH - 0.004), bevel=0)


def _worktop(p: Piece) -> Shape:
    return box(p.style.worktop, p.x, p.y, (p.height - _WORKTOP, p.height), bevel=0)


def _rows(level: float) -> tuple[Span, Span]:
    """The heights of a unit's door and of the drawer above it."""
    top = level - _WORKTOP - GAP
    split = top - min(_TOP_DRAWER, 0.3 * (top - _PLINTH))
    return (_PLINTH, split - GAP), (split, top)


def _columns(p: Piece) -> list[Span]:
    return bays(inset(p.x, GAP / 2), 0.5, GAP)


@design("counter", (0.1, 0.25, 0.35))
def counter(p: Piece) -> Parts:
    paint, face, (lower, upper) = p.style.fronts, p.front + HANDLE, _rows(p.height)
    overhang = min(0.25, max(p.depth - 0.65, 0.02)) if p.is_named("island bar") else 0
    yield from _carcass(p, p.height, p.back - overhang)
    yield _worktop(p)
    columns = _columns(p)
    for column in columns:
        yield drawers(p, paint, column, upper, face)
    if len(columns) > 2 or (len(columns) == 1 and p.rng.random() < 0.5):
        yield drawers(p, paint, columns.pop(), lower, face, 2)
    yield doors(p, paint, columns, lower, face, grip=lower[1])


@design("dishwasher", (0.3, 0.25, 0.35))
def dishwasher(p: Piece) -> Parts:
    face, (lower, upper), x = p.front + HANDLE, _rows(p.height), inset(p.x, GAP / 2)
    yield panel(p, p.style.fronts, x, lower, face)
    yield from _carcass(p, p.height, p.back)
    yield _worktop(p)
    yield box(p.style.appliance, x, (face, face + FRONT), upper)
    yield box(BLACK_GLASS, about(0, 0.07), (face - 0.001, face + 0.004), about(upper[1] - 0.04, 0.014), bevel=0)
    for step in range(3):
        yield (
            cylinder(CHROME, 0.007, (0, 0.003), 0, 10)
            .facing_front()
            .at(0.1 + 0.028 * step, face, upper[1] - 0.04)
            .paired()
        )
    yield box(CHROME, inset(x, 0.07), (p.front + 0.002, face + 0.002), about(upper[0] + 0.04, 0.009), bevel=0.005)


@design("wall_cabinet", (0.15, 0.12, 0.2))
def wall_cabinet(p: Piece) -> Parts:
    face = p.front + HANDLE
    yield doors(p, p.style.fronts, _columns(p), p.z, face, grip=0)
    yield box(p.style.fronts, p.x, (face + FRONT, p.back), p.z, bevel=0)


@design("cabinet", (0.2, 0.2, 0.4), named="pantry kitchen bathroom")
def fitted_cupboard(p: Piece) -> Parts:
    paint, face, columns = p.style.fronts, p.front + HANDLE, _columns(p)
    yield from _carcass(p, p.height, p.back)
    yield box(paint, p.x, (p.front + 0.01, p.back), (p.height - _WORKTOP, p.height))
    for row in divide((_PLINTH, p.height - _WORKTOP - GAP), 2 if p.height > 1.3 else 1, GAP):
        yield doors(p, paint, columns, row, face, grip=p.height / 2 if p.height > 1.3 else p.height)


def _basin(p: Piece, deck: Material, bowl: Material, thickness: float, corner: float, sunk: float) -> Parts:
    """A slab the size of the box with a bowl let into it, and the tap on the ledge behind."""
    level = sink_level(p.height)
    x, y = about(0, min(p.right - 0.06, 0.3)), (p.front + 0.07, p.back - SINK_LEDGE - 0.01)
    hole, under = rounded_rectangle(x, y, corner, level), level - thickness
    edge = [rounded_rectangle(p.x, p.y, 0, z) for z in (under, level)]
    yield loft(deck, [hole - (0, 0, thickness), *edge, hole], caps=False)
    floor, reach = level - sunk, min(length(x), length(y)) / 2
    lip = [(-0.008, level), (-0.006, level + 0.0015), (0.002, level + 0.0015), (0.005, level - 0.01)]
    bottom = [(0.015, floor + 0.3 * sunk), (0.025, floor + 0.08 * sunk), (0.045, floor), (reach, floor)]
    yield vessel(bowl, x, y, corner, lip + bottom, caps=False)
    yield cylinder(CHROME, 0.025, (floor - 0.001, floor + 0.003), sides=16).at(y=middle(y))
    metal, rise, stem = CHROME if p.style.family == "scandinavian" else p.style.metal, p.height - level, p.back - 0.06
    top, nose = p.height - 0.011, stem - min(0.17, 0.4 * p.depth)
    spout = [(0, stem, level), (0, stem, top), (0, nose, top), (0, nose, top - 0.35 * rise)]
    yield tube(metal, spout, 0.011, bend=0.06, sides=12)
    yield cylinder(metal, 0.021, (level, level + 0.3 * rise), sides=16).at(y=stem)
    yield tube(metal, [(0, stem, level + 0.18 * rise), (0.075, stem, level + 0.36 * rise)], (0.009, 0.005))


def _sink_cabinet(p: Piece) -> Parts:
    paint, level, face = p.style.fronts, sink_level(p.height), p.front + HANDLE
    lower, upper = _rows(level)
    yield doors(p, paint, divide(inset(p.x, GAP / 2), 1 + (p.width > 0.55), GAP), lower, face, grip=lower[1])
    yield panel(p, paint, inset(p.x, GAP / 2), upper, face)
    yield from _carcass(p, level, p.back)


@design("sink", (0.3, 0.32, 0.62))
def kitchen_sink(p: Piece) -> Parts:
    yield from _sink_cabinet(p)
    bowl = PORCELAIN if p.style.family == "traditional" else STEEL
    yield from _basin(p, p.style.worktop, bowl, _WORKTOP, corner=0.05, sunk=0.17)


@design("sink", (0.3, 0.32, 0.62), when=lambda p: p.height >= 0.62 and p.is_named("vanity bathroom basin washbasin"))
def vanity(p: Piece) -> Parts:
    yield from _sink_cabinet(p)
    yield from _basin(p, PORCELAIN, PORCELAIN, _WORKTOP, corner=0.13, sunk=0.12)


@design("sink", (0.3, 0.32, 0.05), when=lambda p: p.height < 0.62)
def basin_alone(p: Piece) -> Parts:
    level = sink_level(p.height)
    material = STEEL if p.is_named("kitchen") else PORCELAIN
    yield from _basin(p, material, material, 0.98 * level, corner=0.09, sunk=min(0.85 * level, 0.15))
    yield box(material, inset(p.x, 0.01), inset(p.y, 0.01), (0, 0.02 * level), bevel=0)
