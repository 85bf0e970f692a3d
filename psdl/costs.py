"""What a repair pays for: each edit, and each way in which the layout strays from the draft. The unit is one edit."""

import math

import numpy as np

from ..scene import Scene, vocabulary
from ..scene.boxes import Array, Boxes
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
_PER_DIGIT = 0.12
_PER_METRE = 0.5  # for each object, however small
_PER_MEAN_METRE = 25.0  # of volume-weighted movement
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
        self.per_metre = _PER_METRE * self.share + _PER_MEAN_METRE * self.volumes / max(self.volumes.sum(), 1e-12)

        self.was_held, self.old_holder, self.old_bounds = terms.gap == 0, terms.holder, terms.bounds
        self.was_grounded = loss.standing & self.was_held & (terms.holder < 0)
        self.forgotten = ~has_height & ~loss.door
        self.upward = np.where(loss.door & (self.drafted[2] < loss.half[2] + 0.05), 100, np.where(has_height, 2, 0.2))
        self.per_turn = self.share * np.where(loss.mounted & ~self.was_held, 0.2, 2.0)
        categories = np.array([item.category for item in draft.objects], dtype=str)
        self.is_furniture, self.is_worktop = np.isin(categories, _ON_THE_FLOOR), np.isin(categories, _WORKTOPS)
        self.is_seat = np.isin(categories, vocabulary.SEATS)

    def rematch(self, poses: Array) -> None:
        self.home = self.drafted[:, matching(self.groups, self.volumes, poses[:3], self.drafted[:3])]

    def of(self, poses: Array, layout: Array, index: Array, terms: Terms) -> Array:
        """For the objects that `terms` are of."""
        own = poses[:, layout, index]
        dx, dy, dz = own[:3] - self.home[:3, index]
        cost = self.per_metre[index] * np.hypot(np.hypot(dx, dy), dz * self.upward[index])
        boxes = self.loss.boxes(own, index)
        turn = np.arccos(np.clip((own[3:] * self.home[3:, index]).sum(axis=0), -1, 1)) / (np.pi / 2)
        turned = np.flatnonzero(turn > 1e-4)
        if len(turned):
            box = boxes.pick(turned)
            faces_wall = self.loss.floor.ray(box.x, box.y, box.sin, -box.cos)[0] < box.half_depth + 0.4
            cost[turned] += self.per_turn[index[turned]] * turn[turned] * (1 + 2 * faces_wall)
        held = terms.gap == 0
        # One error out of the room or up in the air is no fair trade for several overlaps.
        lost, strayed = self.was_held[index] & ~held, np.maximum(terms.bounds - self.old_bounds[index], 0)
        cost += FORBIDDEN * (lost & (np.abs(dz) > 1e-6) & self.was_grounded[index]) + 2 * strayed
        cost += lost * (3 + 2 * np.minimum(terms.gap, 10))
        changed = held & ((terms.holder != self.old_holder[index]) | ~self.was_held[index])
        cost += 4.0 * self.share[index] * (changed & self.was_held[index] & ~self.was_grounded[index])
        rows = np.flatnonzero(held & (terms.holder >= 0) & (terms.holder != self.loss.rests_in[index]))
        if len(rows):
            holder = terms.holder[rows]
            under = self.loss.boxes(poses[:, layout[rows], holder], holder)
            cost[rows] += self._perching(boxes.pick(rows), under, index[rows], holder, changed[rows])
        return cost

    def _perching(self, box: Boxes, under: Boxes, index: Array, holder: Array, changed: Array) -> Array:
        """Putting a chair on its table would clear their overlap too."""
        corners = box.corners()
        overhang = under.pick((slice(None), None)).distance_to(corners[..., 0], corners[..., 1]).max(axis=-1)
        overhang = np.minimum(overhang / np.maximum(np.minimum(box.half_width, box.half_depth), 1e-3), 2)
        room = under.half_width * under.half_depth / np.maximum(box.half_width * box.half_depth, 1e-9)
        platform = (under.half_height <= 0.35) & (room >= 3) & ~self.is_seat[holder] & ~self.is_worktop[holder]
        small = ~self.is_furniture[index] & (room >= 1) & (self.is_worktop[holder] | (under.half_height <= 0.65))
        meant = np.where(self.forgotten[index], small, small & self.is_worktop[holder] & (box.half_height <= 0.35))
        lifted = changed & self.was_grounded[index] & ~self.loss.flat[holder]
        stacked = changed & self.was_held[index] & ~self.forgotten[index] & (room < 2) & ~self.loss.flat[holder]
        standing = 2 * overhang * self.share[index] + FORBIDDEN * (stacked | (lifted & ~(platform | meant)))
        is_opening = self.loss.growth > 0
        hung = np.where(is_opening[index] | self.loss.mounted[holder] | self.was_held[index], FORBIDDEN, 1.5)
        return np.where(self.loss.standing[index], standing, changed * hung)
