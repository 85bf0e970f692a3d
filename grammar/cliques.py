"""The geometry of the cliques that a move touches, worked out once for all the terms of the energy."""

from functools import cached_property

import numpy as np

from ..scene.boxes import Array, Boxes
from .layout import CORE, SUPPORTER, YAW, Candidates, Layout, boxes_of


class Cliques:
    """K candidates for M moved pieces, among N others. Pair arrays are `[K, M, N]`, or broadcast to that."""

    def __init__(self, layout: Layout, candidates: Candidates) -> None:
        self.layout, self.moved, self.rows = layout, candidates.pieces, candidates.rows
        self.boxes = boxes_of(self.rows)
        self.core, self.supporter = self.rows[..., CORE].astype(int), self.rows[..., SUPPORTER].astype(int)
        still = layout.present.copy()
        still[self.moved] = False
        self.others = np.concatenate([np.flatnonzero(still), self.moved[:-1]])
        first_moved = len(self.others) - len(self.moved) + 1
        # A pair of moved pieces is charged once, to the later one.
        self.paired = np.arange(len(self.others)) < first_moved + np.arange(len(self.moved))[:, None]
        self.other_rows = layout.rows[None, self.others]
        if len(self.moved) > 1:
            self.other_rows = np.repeat(self.other_rows, len(self.rows), axis=0)
            self.other_rows[:, first_moved:] = self.rows[:, :-1]
        self.mine = self.boxes.pick((..., None))
        self.theirs = boxes_of(self.other_rows[:, None])

    def own(self, values: Array) -> Array:
        """Per-piece values of the moved pieces, shaped to pair with the others."""
        return values[self.moved, None]

    @cached_property
    def strangers(self) -> Array:
        """The pairs whose two pieces are in different groups."""
        groups = self.layout.groups()
        address = np.maximum(self.core, self.supporter)
        own = np.where(address < 0, self.moved, groups[address])
        return self.paired & (own[..., None] != groups[self.others])

    @cached_property
    def core_boxes(self) -> Boxes:
        """Each moved piece's core; arbitrary where its address is nil."""
        rows = self.layout.rows[self.core]
        for place, piece in enumerate(self.moved[:-1]):
            rows = np.where((self.core == piece)[..., None], self.rows[:, place, None], rows)
        return boxes_of(rows)

    @cached_property
    def wall_gaps(self) -> Array:
        return self.layout.floor.gaps(self.boxes)

    @cached_property
    def _nearest_wall(self) -> Array:
        return nearest_wall(self.wall_gaps, self.layout.floor.facing(self.boxes)[0])

    def at_nearest_wall(self, values: Array) -> Array:
        return np.take_along_axis(values, self._nearest_wall[..., None], axis=-1)[..., 0]

    @cached_property
    def wall_gap(self) -> Array:
        return self.at_nearest_wall(self.wall_gaps)

    @cached_property
    def wall_angle(self) -> Array:
        return wrapped(self.rows[..., YAW] - self.layout.floor.yaws[self._nearest_wall])

    @cached_property
    def wall_ends(self) -> tuple[Array, Array]:
        """The lengths of the nearest wall that are left on either side of each piece."""
        floor = self.layout.floor
        along = self.at_nearest_wall(floor.wall_coordinates(self.boxes.x, self.boxes.y)[0])
        return along - self.boxes.half_width, floor.lengths[self._nearest_wall] - along - self.boxes.half_width


def nearest_wall(gaps: Array, back_to_wall: Array) -> Array:
    """In a corner two walls are equally near, and the one behind a piece is the one that it stands at."""
    return (gaps - 0.15 * back_to_wall).argmin(axis=-1)


def wrapped(angle: Array) -> Array:
    return (angle + np.pi) % (2 * np.pi) - np.pi
