"""Drawing the designs that are written in Python."""

import random
from collections.abc import Sequence
from dataclasses import replace

from ..scene.document import Scene
from .catalogue import Design, Piece, choose_design
from .designs.stand_in import STAND_IN
from .shape import Shape, join
from .style import style_for

_LARGEST = 8.0  # a larger piece is drawn at this size and stretched, which bounds its triangles


def draw(design: Design, piece: Piece) -> Shape:
    """Drawn at the nearest size that the design can do, then fitted to the piece's box."""
    size = (piece.width, piece.depth, piece.height)
    width, depth, height = (min(max(side, least), _LARGEST) for side, least in zip(size, design.least, strict=True))
    parts = design.draw(replace(piece, width=width, depth=depth, height=height))
    return join(parts).fitted(piece.x, piece.y, piece.z)


def draw_piece(piece: Piece, color: str | None) -> Shape:
    """A colour replaces that of the design's first material."""
    shape = draw(choose_design(piece) or STAND_IN, piece)
    if color is None:
        return shape
    main = shape.patches[0].material
    tinted = replace(main, color=color)
    return replace(
        shape, patches=tuple(p._replace(material=tinted) if p.material == main else p for p in shape.patches)
    )


def borrowed_design(category: str, name: str, size: Sequence[float], color: str | None) -> Shape:
    """As a part of another shape, and so the same in every room."""
    width, depth, height = size
    style = style_for(Scene([], seed=0))
    return draw_piece(Piece(category, name, width, depth, height, False, style, random.Random(name)), color)
