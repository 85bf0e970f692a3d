"""Places in a functional group. An anchor is (x, least y, most y, turn) in the frame of the group's core."""

import math
from collections import Counter

import numpy as np

from ..scene.boxes import Array
from .model import Slot
from .parse_tree import MAX_PIECES, ParseTree, Piece

MIRROR = np.array([-1.0, 1.0, 1.0, -1.0])
_FACING_AWAY = {"front": 0.0, "right": math.pi / 2, "back": math.pi, "left": -math.pi / 2, "over": 0.0}


def capacity(slot: Slot, side: str, core_size: Array) -> int:
    """How many associates fit along one side of a core."""
    if slot.grid:
        return MAX_PIECES
    if not slot.pitch:
        return 1
    return max(int(core_size[1 if side in ("left", "right") else 0] / slot.pitch), 1)


def anchor(slot: Slot, side: str, core_size: Array, size: Array, gap: tuple[float, float], along: float = 0.0) -> Array:
    """The anchor of an associate at `side`; `along` is its place on that side, as a share of the side's length."""
    turn = {"same": 0.0, "away": _FACING_AWAY[side], "toward": _FACING_AWAY[side] + math.pi}[slot.face]
    half_x, half_y = size[[1, 0]] / 2 if abs(math.sin(turn)) > 0.5 else size[:2] / 2
    core_x, core_y = core_size[:2] / 2
    if side in ("front", "back"):
        sign = 1 if side == "back" else -1
        least, most = sorted(sign * (core_y + half_y + distance) for distance in gap)
        return np.array([along * 2 * core_x, least, most, turn])
    y = {"back": 1, "middle": 0, "front": -1}[slot.align] * (core_y - half_y)
    if side == "over":
        return np.array([along * 2 * core_x, y, y, turn])
    y += along * 2 * core_y
    return np.array([(1 if side == "right" else -1) * (core_x + half_x + gap[0]), y, y, turn])


def draw_gap(piece: Piece, slot: Slot, share: float) -> tuple[float, float]:
    """The gap to the core. One that stands at the wall across from its core keeps the whole range."""
    if piece.terminal.against_wall and slot.across:
        return slot.gap
    gap = slot.gap[0] + share * (slot.gap[1] - slot.gap[0])
    return gap, gap


def seat_groups(tree: ParseTree, rng: np.random.Generator) -> dict[Piece, Array]:
    """An anchor for each associate that stands on the floor. Those for which the core has no room are removed."""
    families: dict[tuple[Piece, Slot], list[Piece]] = {}
    anchors = {}
    for piece in tree.pieces:
        if piece.core and piece.stands and piece.row:
            anchors[piece] = _in_row(piece.row, piece.core.size, piece.size)
        elif piece.core and piece.stands and piece.terminal.slot:
            families.setdefault((piece.core, piece.terminal.slot), []).append(piece)
        elif piece.stands:
            piece.core = None
    used: Counter[tuple[Piece, str]] = Counter()
    for (core, slot), members in families.items():
        if slot.grid:
            anchors.update(zip(members, _in_grid(slot.grid, slot.sides[0], len(members)), strict=True))
            continue
        sides, gap = _share_out(slot, core, len(members), used, rng), draw_gap(members[0], slot, rng.random())
        for index, (piece, side) in enumerate(zip(members, sides, strict=False)):
            along = (sides[:index].count(side) + 0.5) / sides.count(side) - 0.5
            anchors[piece] = anchor(slot, side, core.size, piece.size, gap, along * 0.92)
        for piece in members[len(sides) :]:
            piece.core = None
            if not piece.required:
                tree.remove(piece)
    return anchors


def _share_out(
    slot: Slot, core: Piece, count: int, used: Counter[tuple[Piece, str]], rng: np.random.Generator
) -> list[str]:
    """A side for each of `count` associates, as long as there is room."""
    if not slot.pitch:
        sides = sorted(slot.sides, key=lambda side: (used[core, side], rng.random()))[:count]
    else:
        # Opposite sides fill together, the first pair before the second.
        places = [
            (order // 2, seat, order, side)
            for order, side in enumerate(slot.sides)
            for seat in range(capacity(slot, side, core.size))
        ]
        sides = [side for *_, side in sorted(places)][:count]
    used.update((core, side) for side in sides)
    return sides


def _in_grid(grid: tuple[float, ...], side: str, count: int) -> Array:
    """The core is the middle of the first row, and the rows run on toward `side`, each filled from its middle."""
    columns, across, along = grid
    row, place = np.divmod(np.arange(1, count + 1), max(round(columns), 1))
    x, y = across * ((place + 1) // 2) * (-1) ** place, along * row * (-1 if side == "front" else 1)
    return np.column_stack([x, y, y, np.zeros(count)])


def _in_row(direction: str, core_size: Array, size: Array) -> Array:
    if direction == "across":  # round the corner at the core's left
        y = -(core_size[1] + size[0]) / 2
        return np.array([(size[1] - core_size[0]) / 2, y, y, math.pi / 2])
    return anchor(Slot(align="back"), direction, core_size, size, (0.0, 0.0))
