"""Chests, cupboards and shelving."""

from collections.abc import Callable
from functools import partial

from ..catalogue import Parts, Piece, design
from ..materials import BLACK, CANE, MIRROR, PAPER, darker
from ..parts import (
    box,
)
from ..shape import Shape, Span, about, bays, divide, inset, join, length, middle
from .joinery import FRONT, GAP, HANDLE, doors, drawers, frame, handle, legs

Fill = Callable[[Span, Span, float], Shape]  # given the opening's x and z and the y of its face


def _case(p: Piece, base: float, fill: Fill) -> Parts:
    """A carcass under an overhanging top, on legs or a plinth of height `base`. `fill` makes what is in its front."""
    body = p.style.casework if p.style.family == "traditional" else p.style.wood
    face, under, x = p.front + HANDLE, p.height - 0.022, inset(p.x, 0.008)
    yield fill(inset(x, 0.02), (base + 0.02, under - 0.003), face)
    yield box(p.style.wood, p.x, (p.front + 0.008, p.back), (under, p.height), bevel=0.005)
    yield box(body, (x[1] - 0.018, x[1]), (face - 0.002, p.back), (base, under), bevel=0.002).paired()
    yield box(body, inset(x, 0.018), (face - 0.002, p.back - 0.012), (base, base + 0.018), bevel=0.002)
    yield box(darker(body, 0.3), inset(x, 0.018), (p.back - 0.012, p.back - 0.002), (base, under), bevel=0)
    if base > 0.075:
        yield legs(p, base, half=0.023, margin=0.06)
    elif base:
        yield box(body, inset(x, 0.012), (face + 0.02, p.back - 0.005), (0, base))


def _leg_height(p: Piece) -> float:
    return min(0.09 if p.style.family == "traditional" else 0.16, 0.28 * p.height)


def _cubby(p: Piece, x: Span, z: Span, face: float) -> Shape:
    """The boards that close an open compartment off from its neighbours."""
    return frame(p.style.wood, inset(x, -0.001), (face, p.back - 0.012), inset(z, -0.001), 0.012, bevel=0)


@design("nightstand", (0.2, 0.2, 0.25))
def bedside_chest(p: Piece) -> Parts:
    return _case(p, _leg_height(p), lambda x, z, face: drawers(p, p.style.casework, x, z, face, 2))


@design("nightstand", (0.2, 0.2, 0.25))
def bedside_cubby(p: Piece) -> Parts:
    def fill(x: Span, z: Span, face: float) -> Shape:
        lower, upper = divide(z, 2, GAP)
        return drawers(p, p.style.casework, x, upper, face) + _cubby(p, x, lower, face)

    return _case(p, _leg_height(p), fill)


@design("dresser", (0.25, 0.2, 0.3))
def chest_of_drawers(p: Piece) -> Parts:
    def fill(x: Span, z: Span, face: float) -> Shape:
        rows = min(len(bays(z, 0.21)), 8)
        return join(drawers(p, p.style.casework, column, z, face, rows) for column in bays(x, 0.68, GAP))

    return _case(p, p.rng.choice([0.06, _leg_height(p), _leg_height(p)]), fill)


@design("dresser", (0.25, 0.2, 0.3))
def graduated_chest(p: Piece) -> Parts:
    """Deep drawers the whole way across, under a row of shallow ones."""

    def fill(x: Span, z: Span, face: float) -> Shape:
        split = z[1] - min(0.14, 0.3 * length(z))
        deep = (z[0], split - GAP)
        small = [drawers(p, p.style.wood, column, (split, z[1]), face) for column in bays(x, 0.38, GAP)]
        rows = min(len(bays(deep, 0.24)), 7)
        return join([*(drawers(p, p.style.casework, column, deep, face, rows) for column in bays(x, 1.0, GAP)), *small])

    return _case(p, _leg_height(p), fill)


def _sliding_doors(p: Piece, x: Span, z: Span, face: float, reeded: bool) -> Shape:
    """Every other leaf runs in a track behind its neighbours."""
    leaves = []
    for index, column in enumerate(divide(x, max(2, round(length(x) / 0.75)))):
        near = face + index % 2 * FRONT
        leaves.append(box(p.style.casework, column, (near + 0.006, near + FRONT), z, bevel=0))
        leaves.append(frame(p.style.wood, column, (near, near + 0.006), z, 0.03, bevel=0.001))
        if reeded:
            reeds = bays(inset(column, 0.036), max(0.03, length(x) / 80), gap=0.008)
            leaves += [box(p.style.wood, reed, (near + 0.001, near + 0.006), inset(z, 0.03), 0) for reed in reeds]
        elif index % 2:
            leaves.append(box(MIRROR, inset(column, 0.03), (near + 0.003, near + 0.006), inset(z, 0.03), bevel=0))
        grip = about(column[1] - 0.015 if index % 2 else column[0] + 0.015, 0.005)
        leaves.append(box(p.style.metal, grip, (near - 0.01, near + 0.002), about(middle(z), 0.1 * length(z))))
    return join(leaves)


@design("wardrobe", (0.6, 0.2, 0.8))
def sliding_wardrobe(p: Piece) -> Parts:
    return _case(p, 0.05, partial(_sliding_doors, p, reeded=False))


@design("cabinet tv_stand", (0.5, 0.2, 0.25), styles="scandinavian mid_century")
def reeded_sideboard(p: Piece) -> Parts:
    return _case(p, _leg_height(p), partial(_sliding_doors, p, reeded=True))


@design("wardrobe", (0.3, 0.2, 0.8))
@design("cabinet", (0.25, 0.2, 0.8), when=lambda p: p.height > 1.2)
def wardrobe(p: Piece) -> Parts:
    def fill(x: Span, z: Span, face: float) -> Shape:
        split, columns = z[0] + p.rng.choice([0, 0.13, 0.22]) * length(z), bays(x, 0.45, GAP)
        front = doors(p, p.style.casework, columns, (split, z[1]), face, grip=1.05)
        if split > z[0]:
            low = (z[0], split - GAP)
            rows = len(bays(low, 0.22))
            front += join(drawers(p, p.style.casework, wide, low, face, rows) for wide in bays(x, 0.9, GAP))
        if p.category == "wardrobe" and len(columns) == 3:
            front += box(MIRROR, inset(columns[1], 0.055), (face - 0.002, face + 0.01), inset((split, z[1]), 0.055), 0)
        return front

    return _case(p, 0.07, fill)


@design("cabinet", (0.25, 0.2, 0.25))
def sideboard(p: Piece) -> Parts:
    def fill(x: Span, z: Span, face: float) -> Shape:
        columns = bays(x, 0.43, GAP)
        stack = columns.pop() if len(columns) % 2 and len(columns) > 1 else None
        front = doors(p, p.style.casework, columns, z, face, grip=z[1] - 0.15)
        return front + drawers(p, p.style.casework, stack, z, face, 3) if stack else front

    return _case(p, _leg_height(p), fill)


@design("tv_stand", (0.5, 0.2, 0.25))
def media_unit(p: Piece) -> Parts:
    def fill(x: Span, z: Span, face: float) -> Shape:
        left, centre, right = divide(x, 3, GAP)
        lower, upper = divide(z, 2, GAP)
        front = doors(p, p.style.casework, [left, right], z, face, grip=middle(z))
        player = box(BLACK, inset(centre, 0.04), (face + 0.03, p.back - 0.04), (upper[0] + 0.011, middle(upper)))
        return front + drawers(p, p.style.casework, centre, lower, face) + _cubby(p, centre, upper, face) + player

    return _case(p, _leg_height(p), fill)


def _framed_doors(p: Piece, x: Span, z: Span, face: float, infill: Callable[[Span, Span], Shape]) -> Shape:
    leaves = []
    for index, column in enumerate(bays(x, 0.46, GAP)):
        width = min(0.05, 0.2 * min(length(column), length(z)))
        grip = column[0] + width / 2 if index % 2 else column[1] - width / 2
        leaves.append(frame(p.style.casework, column, (face, face + FRONT), z, width))
        leaves.append(handle(p, True, min(0.08, 0.1 * length(z))).at(grip, face, min(middle(z), 1.05)))
        leaves.append(infill(inset(column, width), inset(z, width)))
    return join(leaves)


@design("cabinet", (0.25, 0.2, 0.8), when=lambda p: p.height > 1.2)
@design("wardrobe cabinet tv_stand nightstand", (0.2, 0.2, 0.25), styles="scandinavian mid_century")
def cane_fronted(p: Piece) -> Parts:
    def fill(x: Span, z: Span, face: float) -> Shape:
        return _framed_doors(p, x, z, face, lambda x, z: box(CANE, x, (face + 0.008, face + 0.012), z, bevel=0))

    return _case(p, _leg_height(p), fill)


@design("cabinet", (0.25, 0.2, 0.8), when=lambda p: p.height > 1.2)
@design("wardrobe cabinet", (0.25, 0.2, 0.25), styles="traditional industrial")
def louvred(p: Piece) -> Parts:
    def fill(x: Span, z: Span, face: float) -> Shape:
        def slats(x: Span, z: Span) -> Shape:
            rows = bays(z, max(0.055, length(z) / 32, p.width / 60))
            slat = box(p.style.casework, x, about(0, 0.002), about(0, 0.56 * length(rows[0])), bevel=0).turned(x=-12)
            return join(slat.at(0, face + 0.01, middle(row)) for row in rows)

        return _framed_doors(p, x, z, face, slats)

    return _case(p, 0.06, fill)


@design("dresser nightstand", (0.2, 0.2, 0.25), styles="scandinavian mid_century industrial")
def handleless_chest(p: Piece) -> Parts:
    """A plain block on a steel stand, whose drawers are pulled by the dark gaps between them."""
    wood, low, steel = p.style.wood, min(0.2, 0.3 * p.height), p.style.metal
    yield frame(wood, p.x, p.y, (low, p.height), 0.02)
    x, z = inset(p.x, 0.02), (low + 0.02, p.height - 0.02)
    yield box(darker(wood, 0.7), x, (p.front + 0.022, p.back - 0.003), z, bevel=0)
    for column in bays(inset(x, 0.002), 0.8, GAP):
        for bottom, top in bays(z, max(0.19, length(z) / 8)):
            yield box(p.style.casework, column, (p.front + 0.003, p.front + 0.021), (bottom + 0.002, top - 0.018))
    yield frame(steel, inset(p.y, 0.02), about(0, 0.009), (0, low), 0.018).turned(z=90).at(x=0.85 * p.right).paired()


@design("dresser", (0.25, 0.2, 0.3), styles="traditional industrial")
def apothecary_chest(p: Piece) -> Parts:
    def fill(x: Span, z: Span, face: float) -> Shape:
        pitch, parts = max(0.2, length(x) / 8, length(z) / 8), []
        for column in bays(x, 1.2 * pitch, 0.008):
            for row in bays(z, 0.85 * pitch, 0.008):
                parts.append(box(p.style.wood, column, (face, face + FRONT), row, bevel=0.004))
                parts.append(handle(p, reach=0).at(middle(column), face, middle(row) - 0.015))
                parts.append(
                    box(PAPER, about(middle(column), 0.025), about(face, 0.001), about(middle(row) + 0.025, 0.01), 0)
                )
        return join(parts)

    return _case(p, 0.06, fill)


@design("tv_stand", (0.5, 0.2, 0.25), styles="industrial traditional scandinavian")
def open_media_bench(p: Piece) -> Parts:
    def fill(x: Span, z: Span, face: float) -> Shape:
        lower, upper = divide(z, 2, GAP)
        columns = bays(x, 0.6, GAP)
        player = box(BLACK, inset(columns[0], 0.07), (face + 0.03, p.back - 0.04), (upper[0] + 0.011, middle(upper)))
        return join(drawers(p, p.style.casework, x, lower, face) + _cubby(p, x, upper, face) for x in columns) + player

    return _case(p, 0.05, fill)
