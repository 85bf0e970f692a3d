"""The four terms of the loss, for many layouts of one template at once."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from ..scene import Scene, SceneObject, fields
from ..scene.boxes import Array, Boxes, penetration
from ..scene.contact import TOLERANCE, gap_to_holder, gap_to_side, gap_to_top, is_tucked, reach_outside, shared_volume
from ..scene.floor import Floor
from ..scene.rules import BACKLESS

MAX_PAIRS = 400_000  # that touch; in a heap of objects, the rest are not looked at
_CHUNK = 1_000_000
_DEEPEST_STACK = 100
_DECLARED = {"floor": "standing", "wall": "mounted", "ceiling": "floating", "none": "floating"}


class Terms(NamedTuple):
    """For each object asked about, and then for each overlapping pair. A term that is no error is 0."""

    bounds: Array
    gap: Array  # the standing or the mounted term
    holder: Array  # the object that the gap is measured to; -1 for the floor or a wall
    row: Array  # of the pair's first object, among those asked about
    other: Array
    overlap: Array
    complete: bool  # false past MAX_PAIRS


def declared_support(item: SceneObject) -> str:
    """As the program declared it; for an object that was added to the document later, as its `support` implies."""
    declared = item.extra.get("declared")
    return declared if declared in ("standing", "mounted", "floating") else _DECLARED.get(item.support, "standing")


def _clearance(item: SceneObject) -> float:
    given = item.extra.get("clearance")
    return np.inf if given is None else fields.number(given, f"object {item.id!r}: clearance", 0)


def poses_of(scene: Scene) -> Array:
    """`[5, objects]`: the centre, and the cosine and sine of the yaw."""
    boxes = Boxes.of(scene.objects)
    return np.array([boxes.x, boxes.y, boxes.z, boxes.cos.round(12), boxes.sin.round(12)])


class Loss:
    """What no edit changes about a scene. Layouts are poses, `[5, layouts, objects]`."""

    def __init__(self, scene: Scene) -> None:
        objects = scene.objects
        self.floor = Floor(scene.floor)
        self.ceiling = np.inf if scene.outdoor or scene.height is None else scene.height
        own = Boxes.of(objects)
        self.half = np.array([own.half_width, own.half_depth, own.half_height])
        self.flat = own.is_flat()
        supports = np.array([declared_support(item) for item in objects], dtype=str)
        self.standing, self.mounted = supports == "standing", supports == "mounted"
        categories = np.array([item.category for item in objects], dtype=str)
        self.door, self.backless = categories == "door", np.isin(categories, BACKLESS)
        claimed = self.door * own.half_width + (categories == "window") * np.minimum(own.half_width / 2, 0.4)
        self.growth = np.minimum(claimed, [_clearance(item) for item in objects])
        index_of = {item.id: index for index, item in enumerate(objects)}
        self.rests_in, self.tucks_under = (
            np.array([index_of.get(str(item.extra.get(relation)), -1) for item in objects], dtype=int)
            for relation in ("rests_in", "tucks_under")
        )

    def boxes(self, poses: Array, index: Array | slice) -> Boxes:
        """The boxes of the objects `index`, whose poses these are."""
        x, y, z, cos, sin = poses
        width, depth, height = self.half[:, index]
        return Boxes(x, y, z, width, depth, height, cos, sin)

    def bodies(self, poses: Array, index: Array | slice) -> Boxes:
        """The same, with the room that doors and windows need in front."""
        return self.boxes(poses, index).grown(front=self.growth[index])

    def measure(self, poses: Array) -> Terms:
        """Every term of one layout, `[5, objects]`."""
        everything = np.ones((1, poses.shape[1]), dtype=bool)
        return self.terms(poses[:, None], everything, np.full(poses.shape[1], -1))

    def terms(self, poses: Array, asked: Array, resting_on: Array) -> Terms:
        """The terms of the objects where `asked[layout, object]`. `resting_on` says what holds the others."""
        layout, index = np.nonzero(asked)
        own = self.boxes(poses[:, layout, index], index)
        bounds = np.maximum(
            self._at_walls(own, partial(reach_outside, self.floor)), np.maximum(-own.bottom, own.top - self.ceiling)
        )
        row, other, complete = self._neighbours(poses, layout, index)
        gap, holder = self._gaps(poses, layout, index, own, row, other)

        once = (~asked[layout[row], other] | (index[row] < other)) & ~self.flat[other] & ~self.flat[index[row]]
        row, other = row[once], other[once]
        first = self.bodies(poses[:, layout[row], index[row]], index[row])
        second = self.bodies(poses[:, layout[row], other], other)
        hit = np.flatnonzero(penetration(first, second) > TOLERANCE)
        row, other, overlap = row[hit], other[hit], np.cbrt(shared_volume(first.pick(hit), second.pick(hit)))
        counts = overlap > TOLERANCE
        if (self.rests_in >= 0).any() or (self.tucks_under >= 0).any():
            under = np.tile(resting_on, (len(asked), 1))
            under[layout, index] = np.where(gap <= TOLERANCE, holder, -1)
            under = np.where(self.rests_in >= 0, self.rests_in, under)
            for one, two in ((index[row], other), (other, index[row])):
                counts &= ~self._exempt(poses, under, layout[row], one, two)
        bounds, gap = np.where(bounds > TOLERANCE, bounds, 0), np.where(gap > TOLERANCE, gap, 0)
        return Terms(bounds, gap, holder, row[counts], other[counts], overlap[counts], complete)

    def _at_walls(self, boxes: Boxes, measure: Callable[[Boxes], Array]) -> Array:
        parts = chunks(np.arange(len(boxes.x)), 4 * len(self.floor.corners))
        return np.concatenate([np.zeros(0), *(measure(boxes.pick(part)) for part in parts)])

    def _neighbours(self, poses: Array, layout: Array, index: Array) -> tuple[Array, Array, bool]:
        """The pairs whose world-aligned bounds touch."""
        every = self.bodies(poses, slice(None))
        reach_x, reach_y = every.reach()
        x, reach_x = every.x.astype(np.float32), reach_x.astype(np.float32) + TOLERANCE
        rows, others, room = [np.zeros(0, dtype=int)], [np.zeros(0, dtype=int)], MAX_PAIRS
        for part in chunks(np.arange(len(index)), poses.shape[2]):
            at, own = layout[part], index[part]
            row, other = np.nonzero(np.abs(x[at] - x[at, own, None]) <= reach_x[at] + reach_x[at, own, None])
            at, own = at[row], own[row]
            near = np.abs(every.y[at, own] - every.y[at, other]) <= reach_y[at, own] + reach_y[at, other] + TOLERANCE
            row, other, at, own = row[near], other[near], at[near], own[near]
            near = np.abs(every.z[at, own] - every.z[at, other]) <= self.half[2, own] + self.half[2, other] + TOLERANCE
            near = np.flatnonzero(near & (own != other))[: room + 1]
            rows.append(part[row[near]])
            others.append(other[near])
            if (room := room - len(others[-1])) < 0:
                break
        return np.concatenate(rows), np.concatenate(others), room >= 0

    def _gaps(
        self, poses: Array, layout: Array, index: Array, own: Boxes, row: Array, other: Array
    ) -> tuple[Array, Array]:
        gap, holder = np.abs(own.bottom) * self.standing[index], np.full(len(index), -1)
        mounted = np.flatnonzero(self.mounted[index])
        gap[mounted] = self._at_walls(own.pick(mounted), lambda part: self.floor.wall_behind(part)[1])

        def improve(rows: Array, others: Array, distance: Array) -> None:
            order = np.flatnonzero(distance < gap[rows])
            order = order[np.argsort(-distance[order], kind="stable")]  # so that the nearest is written last
            gap[rows[order]], holder[rows[order]] = distance[order], others[order]

        held = np.flatnonzero((self.rests_in[index] >= 0) & (gap > TOLERANCE))
        if len(held):
            within = self.rests_in[index[held]]
            improve(held, within, gap_to_holder(own.pick(held), self.boxes(poses[:, layout[held], within], within)))
        for kind, measure in ((self.standing[index], gap_to_top), (self.mounted[index], gap_to_side)):
            pairs = np.flatnonzero((kind & (gap > TOLERANCE))[row])
            if len(pairs):
                rows, others = row[pairs], other[pairs]
                improve(rows, others, measure(own.pick(rows), self.boxes(poses[:, layout[rows], others], others)))
            # Only what touches nothing that holds it has to be measured against everything.
            for rows in chunks(np.flatnonzero(kind & (gap > TOLERANCE)), 4 * poses.shape[2]):
                distance = measure(own.pick((rows, None)), self.boxes(poses[:, layout[rows]], slice(None)))
                distance[np.arange(len(rows)), index[rows]] = np.inf
                improve(rows, distance.argmin(axis=1), distance.min(axis=1))
        return gap, holder

    def _exempt(self, poses: Array, under: Array, layout: Array, one: Array, other: Array) -> Array:
        """Whether `one` holds `other`, or is a seat tucked under it or under what holds it."""
        table = self.tucks_under[one]
        seat, top = self.boxes(poses[:, layout, one], one), self.boxes(poses[:, layout, table], table)
        tucked = (table >= 0) & is_tucked(seat, top, self.backless[one] | (seat.top <= top.top))
        exempt, link = np.zeros(len(one), dtype=bool), other
        for _ in range(_DEEPEST_STACK):
            exempt |= (link == one) | (tucked & (link == table))
            link = np.where(link >= 0, under[layout, link], -1)
            if (link < 0).all():
                break
        return exempt


def chunks(rows: Array, width: int) -> Iterator[Array]:
    """Parts of `rows` that are small enough to set against `width` columns."""
    step = max(_CHUNK // max(width, 1), 1)
    return (rows[start : start + step] for start in range(0, len(rows), step))
