"""What a repair pays for: each edit, and each way in which the layout strays from the draft. The unit is one edit."""

import math

import numpy as np

from ..scene import Scene, vocabulary
from ..scene.boxes import Array, Boxes, footprint_penetration
from ..scene.rules import table_of_seats
from .loss import Loss, Terms, poses_of
from .tape import Knob
from .transport import matching, namesakes

FORBIDDEN = 1e4
LONE = 3.0  # on top of an edit that changes one turn of a loop

_EDITS = {
    "number": 1.0,
    "offset": 1.3,
    "height": 0.7,
    "facing": 1.0,
    "sign": 0.9,
    "side": 0.9,
    "axis": 0.8,
    "extent": 1.6,
}
_PER_DIGIT = 0.15
_PER_METRE = 0.5  # for each object, however small
_PER_MEAN_METRE = 25.0  # of volume-weighted movement
_PER_METRE_APART = 3.0  # for leaving a wall; a seat pays twice this for leaving its table
_AT_WALL = 0.25
_LARGEST_MATCHED = 64  # larger groups keep their own places during the search, which can only overstate movement
_ON_THE_FLOOR = (*vocabulary.SEATS_AND_BEDS, *vocabulary.TABLES, *vocabulary.EQUIPMENT, "floor_lamp", "trash_can")
_WORKTOPS = (*vocabulary.TABLES, "counter", "cabinet", "dresser", "tv_stand", "shelf", "bookshelf", "pedestal", "altar")


def edit_cost(knob: Knob, value: float) -> float:
    if value == knob.original:
        return 0.0
    cost = (
        _EDITS[knob.kind]
        + LONE * knob.last_resort
        + (math.log2(len(knob.lone.every)) / 4 if knob.lone else 0.5 * knob.last_resort)
    )
    if knob.kind == "number" and value == 0:
        return cost - _PER_DIGIT  # the term goes, and the program is the simpler for it
    if knob.kind in ("number", "offset") and value != -knob.original:
        cost += _PER_DIGIT * next((digits for digits in range(4) if round(value, digits + 1) == value), 4)
    return cost


class Drift:
    """How far each object is from what the draft meant: its place, its facing, and what holds it."""

    def __init__(self, draft: Scene, loss: Loss, terms: Terms, has_height: Array) -> None:
        self.loss, self.drafted = loss, poses_of(draft)
        self.home = self.drafted
        self.volumes = 8 * loss.half.prod(axis=0)
        groups = namesakes([item.name for item in draft.objects])
        self.groups = [group for group in groups if 1 < len(group) <= _LARGEST_MATCHED]
        # A row that moves as one is a smaller change than as many objects that each move as far.
        self.share = np.ones(len(self.volumes))
        for group in groups:
            self.share[group] = len(group) ** -0.5
        is_opening = loss.growth > 0
        self.per_metre = _PER_METRE * self.share * (1 + is_opening) + _PER_MEAN_METRE * self.volumes / max(
            self.volumes.sum(), 1e-12
        )

        boxes = loss.boxes(self.drafted, slice(None))
        self.was_held, self.old_holder, self.old_bounds = terms.gap == 0, terms.holder, terms.bounds
        self.was_grounded = loss.standing & self.was_held & (terms.holder < 0)
        self.was_at_wall = self.was_grounded & (np.abs(loss.floor.gaps(boxes)).min(axis=-1) < _AT_WALL)
        self.forgotten = ~has_height & ~loss.door
        # A metre up or down counts as this many across: next to nothing where the height was never given.
        self.upward = np.select([loss.door & (boxes.bottom < 0.05), self.forgotten, loss.mounted], [100, 0.2, 4], 2)
        # A turn moves no centre, but it does move the ends of what is long. It is cheap where the draft's is doubtful.
        doubtful = np.where(loss.mounted, ~self.was_held, self._faces_wall(boxes))
        swing = self.per_metre * np.abs(boxes.half_width - boxes.half_depth) / 2
        self.per_turn = np.where(doubtful, 0.2 * self.share, 2 * self.share + swing)

        categories = np.array([item.category for item in draft.objects], dtype=str)
        self.is_furniture, self.is_worktop = np.isin(categories, _ON_THE_FLOOR), np.isin(categories, _WORKTOPS)
        self.is_seat = np.isin(categories, vocabulary.SEATS)
        self.table_of = table_of_seats(boxes, categories.tolist())
        self.table_gap = np.maximum(-footprint_penetration(boxes, boxes.pick(self.table_of)), 0.15)

    def rematch(self, poses: Array) -> None:
        self.home = self.drafted[:, matching(self.groups, self.volumes, poses[:3], self.drafted[:3])]

    def of(self, poses: Array, layout: Array, index: Array, terms: Terms) -> Array:
        """For the objects that `terms` are of."""
        own = poses[:, layout, index]
        boxes, share = self.loss.boxes(own, index), self.share[index]
        dx, dy, dz = own[:3] - self.home[:3, index]
        cost = self.per_metre[index] * np.hypot(np.hypot(dx, dy), dz * self.upward[index])

        def boxes_of(rows: Array, others: Array) -> Boxes:
            return self.loss.boxes(poses[:, layout[rows], others], others)

        turn = np.arccos(np.clip((own[3:] * self.home[3:, index]).sum(axis=0), -1, 1)) / (np.pi / 2)
        if len(rows := np.flatnonzero(turn > 1e-4)):
            cost[rows] += self.per_turn[index[rows]] * turn[rows] + 3 * share[rows] * self._faces_wall(boxes.pick(rows))
        if len(rows := np.flatnonzero(self.was_at_wall[index])):
            off_wall = self.loss.floor.gaps(boxes.pick(rows)).min(axis=-1) - _AT_WALL
            cost[rows] += _PER_METRE_APART * share[rows] * np.clip(off_wall, 0, 0.7)
        if len(rows := np.flatnonzero(self.table_of[index] >= 0)):
            gap = -footprint_penetration(boxes.pick(rows), boxes_of(rows, self.table_of[index[rows]]))
            cost[rows] += 2 * _PER_METRE_APART * share[rows] * np.clip(gap - self.table_gap[index[rows]], 0, 0.7)

        # One error out of the room or up in the air is no fair trade for several overlaps.
        held, was_held, was_grounded = terms.gap == 0, self.was_held[index], self.was_grounded[index]
        cost += 2 * np.maximum(terms.bounds - self.old_bounds[index], 0)
        cost += (was_held & ~held) * (3 + 2 * np.minimum(terms.gap, 10) + FORBIDDEN * was_grounded)

        rehoused = held & ((terms.holder != self.old_holder[index]) | ~was_held)
        cost += 4 * share * (rehoused & was_held & ~was_grounded)
        if len(rows := np.flatnonzero(held & (terms.holder >= 0) & (terms.holder != self.loss.rests_in[index]))):
            holder = terms.holder[rows]
            cost[rows] += self._perching(boxes.pick(rows), boxes_of(rows, holder), index[rows], holder, rehoused[rows])
        return cost

    def _faces_wall(self, boxes: Boxes) -> Array:
        return self.loss.floor.ray(boxes.x, boxes.y, boxes.sin, -boxes.cos)[0] < boxes.half_depth + _AT_WALL

    def _perching(self, box: Boxes, under: Boxes, index: Array, holder: Array, rehoused: Array) -> Array:
        """Putting a chair on its table would clear their overlap too."""
        corners = box.corners()
        overhang = under.pick((slice(None), None)).distance_to(corners[..., 0], corners[..., 1]).max(axis=-1)
        overhang = np.minimum(overhang / np.maximum(np.minimum(box.half_width, box.half_depth), 1e-3), 2)
        room = under.half_width * under.half_depth / np.maximum(box.half_width * box.half_depth, 1e-9)
        platform = (under.half_height <= 0.35) & (room >= 3) & ~self.is_seat[holder] & ~self.is_worktop[holder]
        small = ~self.is_furniture[index] & (room >= 1) & (self.is_worktop[holder] | (under.half_height <= 0.65))
        meant = np.where(self.forgotten[index], small, small & self.is_worktop[holder] & (box.half_height <= 0.35))
        lifted = rehoused & self.was_grounded[index] & ~self.loss.flat[holder]
        stacked = rehoused & self.was_held[index] & ~self.forgotten[index] & (room < 2) & ~self.loss.flat[holder]
        standing = 2 * overhang * self.share[index] + FORBIDDEN * (stacked | (lifted & ~(platform | meant)))
        is_opening = self.loss.growth > 0
        hung = np.where(is_opening[index] | self.loss.mounted[holder] | self.was_held[index], FORBIDDEN, 1.5)
        return np.where(self.loss.standing[index], standing, rehoused * hung)
