"""Rows of units that start from a piece that is kept in place."""

from collections.abc import Sequence

import numpy as np

from ..scene.boxes import Array, Boxes
from ..scene.floor import Floor
from .parse_tree import Piece
from .slots import MIRROR


def turn_rows_to_fit(pieces: Sequence[Piece], anchors: dict[Piece, Array], floor: Floor) -> None:
    """Mirror the rows of each kept piece, if their backs then lie nearer to walls."""
    for head in pieces:
        row = [piece for piece in anchors if piece.row and head in piece.lineage()]
        if head.kept and row:
            places = {head: Boxes.at(np.zeros(3), head.size, np.zeros(()))}
            for piece in row:
                core, (x, y, _, turn) = places.get(piece.core or head, places[head]), anchors[piece]
                center = np.array([*core.to_world(x, y), 0])
                places[piece] = Boxes.at(center, piece.size, np.arctan2(core.sin, core.cos) + turn)
            x, y = np.array([box.to_world(0, box.half_depth) for box in places.values()]).T
            frame = Boxes.of([head.kept])
            as_drawn, mirrored = (np.abs(floor.clearance(*frame.to_world(side * x, y))).sum() for side in (1, -1))
            if mirrored < as_drawn:
                anchors.update({piece: anchors[piece] * MIRROR for piece in row})
