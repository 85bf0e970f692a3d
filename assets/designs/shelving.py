"""Bookshelves, racks and wall shelves."""

import numpy as np

from ...scene.surfaces import BOARD, RACK_POST
from ..catalogue import Parts, Piece, design
from ..materials import BLACK, CHROME, GREY, IRON, PINE, STEEL, darker, paler
from ..mesh import Material
from ..parts import box, cylinder, rounded_rectangle, shell, slab, tube
from ..shape import about, bays, inset, join
from .joinery import frame, leg_material


@design("bookshelf", (0.15, 0.12, 0.2), styles="scandinavian mid_century traditional")
def bookcase(p: Piece) -> Parts:
    body, inner = p.style.casework, inset(p.x, BOARD)
    yield box(body, (inner[1], p.right), p.y, p.z, bevel=0.002).paired()
    for board in p.surfaces:
        yield box(body, inner, (p.front + 0.002, p.back), (board.z - BOARD, board.z), bevel=0.002)
    lowest = p.surfaces[0].z - BOARD
    yield box(darker(body, 0.15), inner, (p.back - 0.014, p.back - 0.004), (lowest + BOARD, p.height - BOARD), bevel=0)
    yield box(body, inner, (p.front + 0.015, p.front + 0.03), (0, lowest), bevel=0)


def _open_shelving(p: Piece, boards: Material, posts: Material, post_width: float) -> Parts:
    for board in p.surfaces:
        yield box(boards, inset(p.x, 0.003), inset(p.y, 0.003), (board.z - BOARD, board.z), bevel=0.002)
        yield box(posts, inset(p.x, 0.006), inset(p.y, 0.006), (board.z - 1.9 * BOARD, board.z - BOARD), bevel=0)
    yield box(posts, (p.right - post_width, p.right), (p.back - post_width, p.back), (0, p.height - 0.001)).at_corners()
    if p.height > 1:
        ends = [(p.right - 0.01, p.back - 0.008, 0.15), (0.01 - p.right, p.back - 0.008, p.height - 0.1)]
        yield tube(posts, ends, 0.004).paired()


@design("bookshelf", (0.15, 0.12, 0.2), styles="industrial")
def open_bookshelf(p: Piece) -> Parts:
    return _open_shelving(p, p.style.wood, IRON, BOARD)


@design("rack", (0.15, 0.12, 0.2))
def storage_rack(p: Piece) -> Parts:
    finishes = [(PINE, STEEL), (STEEL, STEEL), (PINE, Material("paint", "27496D")), (PINE, IRON)]
    boards, posts = (BLACK, IRON) if p.is_named("dumbbell weight") else finishes[p.style.variant % len(finishes)]
    return _open_shelving(p, boards, posts, RACK_POST)


@design("shelf", (0.2, 0.08, 0.01))
def wall_shelf(p: Piece) -> Parts:
    under = p.height - 0.028 if p.height > 0.06 else 0
    yield box(p.style.wood, p.x, p.y, (under, p.height))
    if not under:
        return
    if p.style.family in ("traditional", "scandinavian"):
        outline = [
            (0, p.back),
            (-under, p.back),
            (-under, p.front + 0.03),
            (-0.8 * under, p.front + 0.03),
            (0, p.back - 0.03),
        ]
        bracket = slab(p.style.casework, outline, about(0, 0.011)).facing_right()
    else:
        wall = p.back - 0.006
        corners = [(0, wall, 0), (0, wall, under - 0.006), (0, p.front + 0.03, under - 0.006), (0, wall, 0.15 * under)]
        bracket = join(tube(leg_material(p), corners[index : index + 2], 0.006 - 0.0005 * index) for index in range(3))
    yield bracket.at(x=0.7 * p.right).paired()


@design("shelf", (0.2, 0.08, 0.01))
def slung_shelf(p: Piece) -> Parts:
    """A board held by two wire loops, with a rail for hooks under it."""
    under, metal = max(p.height - 0.022, 0), p.style.metal
    yield slab(p.style.wood, rounded_rectangle(p.x, p.y, 0.02), (under, p.height), bevel=0.004)
    if under > 0.04:
        x, near, wall = 0.85 * p.right, p.front + 0.02, p.back - 0.005
        yield tube(
            metal, [(x, near, under), (x, near, 0.005), (x, wall, 0.005), (x, wall, under)], 0.005, 0.03
        ).paired()
        yield tube(metal, [(-x, near, 0.4 * under), (x, near, 0.4 * under)], 0.006)


@design("shelf", (0.2, 0.08, 0.01))
def box_shelf(p: Piece) -> Parts:
    if p.height < 0.08:
        yield box(p.style.casework, p.x, p.y, p.z)
        return
    yield frame(p.style.casework, p.x, p.y, p.z, 0.016)
    yield box(p.style.wood, about(0.3 * p.right, 0.008), inset(p.y, 0.004), inset(p.z, 0.016), bevel=0)


@design("bookshelf", (0.15, 0.12, 0.2), styles="scandinavian mid_century")
def ladder_sided_shelves(p: Piece) -> Parts:
    side, metal = p.right - 0.008, p.style.metal
    for board in p.surfaces:
        yield box(p.style.wood, inset(p.x, 0.012), p.y, (board.z - BOARD, board.z), bevel=0.004)
    yield cylinder(metal, 0.008, (0, p.height - 0.001), sides=8).at(side, p.back - 0.02).at_corners()
    for _, z in bays((0, p.height - 0.03), max(0.12, p.height / 20)):
        yield tube(metal, [(side, y, z) for y in inset(p.y, 0.02)], 0.004, sides=5).paired()


@design("bookshelf", (0.15, 0.12, 0.2), styles="traditional")
def library_bookcase(p: Piece) -> Parts:
    """Painted and boarded at the back, with wooden shelves, an arched head and a shaped plinth."""
    paint, inner, lowest = paler(p.accent("paint"), 0.45), inset(p.x, BOARD), p.surfaces[0].z - BOARD
    yield box(paint, (inner[1], p.right - 0.004), (p.front + 0.004, p.back), (0, p.height - BOARD)).paired()
    for board in p.surfaces[:-1]:
        yield box(p.style.wood, inner, (p.front + 0.006, p.back), (board.z - BOARD, board.z), bevel=0.002)
    yield box(p.style.wood, p.x, p.y, (p.height - BOARD, p.height), bevel=0.006)
    for x in bays(inner, max(0.1, p.width / 30)):
        yield box(paint, x, (p.back - 0.018, p.back - 0.004), (lowest + BOARD, p.height - BOARD), bevel=0.004)
    yield box(paint, p.x, (p.front, p.front + 0.004), (0, lowest), bevel=0)
    across = np.linspace(*inner, 13)
    soffit = p.height - BOARD - 0.02 - 0.05 * (across / inner[1]) ** 4
    rows = [np.broadcast_arrays(across, p.front + 0.008, z) for z in (soffit, p.height - BOARD)]
    yield shell(paint, np.array(rows).transpose(0, 2, 1), 0)


@design("rack", (0.15, 0.12, 0.2))
def timber_rack(p: Piece) -> Parts:
    wood = darker(PINE, 0.6) if p.is_named("dumbbell weight") else paler(PINE, 0.15)
    for board in p.surfaces:
        yield box(wood, inset(p.x, 0.003), inset(p.y, 0.003), (board.z - BOARD, board.z), bevel=0.002)
        yield box(wood, (p.right - 0.03, p.right - 0.006), inset(p.y, 0.01), (board.z - 0.08, board.z - BOARD)).paired()
    upright = box(wood, (p.right - 0.022, p.right), (p.back - min(0.09, 0.3 * p.depth), p.back), (0, p.height - 0.001))
    yield upright.at_corners()


@design("rack", (0.15, 0.12, 0.2))
def tubular_rack(p: Piece) -> Parts:
    """Trays on round posts, with a truss under each edge."""
    x, y = p.right - 0.018, p.back - 0.018
    yield cylinder(CHROME, 0.012, (0, p.height - 0.001), sides=10).at(x, y).at_corners()
    along = np.linspace(-x, x, 2 * min(len(bays(p.x, 0.12)), 12) + 1)
    truss = tube(
        CHROME, [(at, p.front + 0.004, -0.008 - 0.024 * (i % 2)) for i, at in enumerate(along)], 0.003, sides=4
    )
    truss += tube(CHROME, [(end, p.front + 0.004, -0.034) for end in (-x, x)], 0.004, sides=5)
    collars = cylinder(BLACK, 0.018, (-0.038, -0.007), sides=10).at(x, y).at_corners()
    for board in p.surfaces:
        tray = box(GREY, inset(p.x, 0.002), inset(p.y, 0.002), (-0.006, 0), bevel=0.001)
        yield (tray + truss + truss.scaled(y=-1) + collars).at(z=board.z)
