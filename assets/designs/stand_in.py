"""What an object gets when no design knows its category."""

from ..catalogue import Design, Parts, Piece
from ..materials import darker, paler
from ..parts import box
from ..shape import inset


def _block_on_plinth(p: Piece) -> Parts:
    paint = paler(p.accent("paint"), 0.35)
    edge = min(0.02, 0.06 * min(p.width, p.depth, p.height))
    yield box(paint, p.x, p.y, (edge, p.height), bevel=edge)
    yield box(darker(paint, 0.5), inset(p.x, 1.5 * edge), inset(p.y, 1.5 * edge), (0, edge), bevel=0)


STAND_IN = Design(_block_on_plinth, least=(0.01, 0.01, 0.01), named="", when=None)
