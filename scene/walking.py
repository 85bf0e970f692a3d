"""Where a person can walk, and which furniture they can get to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .boxes import PLAY, Array, Boxes
from .floor import Floor
from .vocabulary import FIXTURES, OPENINGS, STORAGE

HEAD_HEIGHT = 1.8  # a person passes under what hangs higher
MAX_CELLS = 6_000_000  # past this the grid gets coarser, from about 30 x 30 m

_USED_FROM_FRONT = frozenset((*STORAGE, *FIXTURES, "sofa"))
_Patch = tuple[tuple[slice, slice], Array]


@dataclass(frozen=True)
class Person:
    radius: float
    reach: float  # from the disc's centre to the side in use
    lean: float  # how far past the end of that side the centre may be
    cell: float  # of the grid that they walk on


# The rule: a disc 0.5 m across, whose edge comes within 0.3 m, with the usual play.
RULE = Person(radius=0.25 - PLAY, reach=0.55 + PLAY, lean=0.15, cell=0.0125)


def flood(free: Array, start: Array) -> Array:
    """The cells of `free` (`[..., H, W]`) joined to `start`, spreading along whole rows and columns in turn."""
    runs = []
    for cells in (free, free.swapaxes(-1, -2)):
        begins = cells.copy()
        begins[..., 1:] &= ~cells[..., :-1]
        runs.append(begins.cumsum(dtype=np.int32).reshape(cells.shape))
    row_run, column_run = runs[0][free], runs[1].swapaxes(-1, -2)[free]
    reached, count = start[free], -1
    while count < (count := np.count_nonzero(reached)):
        for run in (row_run, column_run):
            touched = np.zeros(len(run) + 1, dtype=bool)
            touched[run[reached]] = True
            reached = touched[run]
    joined = np.zeros_like(free)
    joined[free] = reached
    return joined


class Walk:
    """A grid over one floor. It remembers the cells around each box, so asking again after a move is cheap."""

    def __init__(self, floor: Floor, person: Person = RULE) -> None:
        self.person = person
        self.origin = floor.low.tolist()
        self.cell = max(person.cell, math.sqrt(np.prod(floor.high - floor.low) / MAX_CELLS))
        self.xs, self.ys = (np.arange(floor.low[i], floor.high[i], self.cell) + self.cell / 2 for i in (0, 1))
        self._blocked: dict[Boxes, _Patch] = {}
        self._used: dict[tuple[Boxes, str], _Patch] = {}
        self.open = floor.contains(self.xs[None, :], self.ys[:, None])
        middles = floor.corners + floor.tangents * floor.lengths[:, None] / 2
        sizes = np.column_stack([floor.lengths, np.zeros((len(middles), 2))])
        for wall in _each(Boxes.at(np.insert(middles, 2, 0, axis=1), sizes, floor.yaws)):
            window, clear = self._clear_of(wall)
            self.open[window] &= clear

    def stranded(self, boxes: Boxes, categories: Sequence[str], wanted: Array, table_of: Array) -> list[int]:
        """Which of the `wanted` boxes no one can walk to from a door.

        `table_of` gives each seat's table, or -1: seats are no obstacle to their own table.
        """
        each = _each(boxes)
        in_the_way = ((boxes.bottom < HEAD_HEIGHT) & ~boxes.is_flat()).tolist()
        obstacles = [i for i, category in enumerate(categories) if in_the_way[i] and category not in OPENINGS]
        start = np.zeros_like(self.open)
        for box, category in zip(each, categories, strict=True):
            if category == "door":
                window, cells = self._standing_room(box, "door")
                start[window] |= cells

        def walkable(among: Sequence[int]) -> Array:
            free = self.open.copy()
            for index in among:
                window, clear = self._clear_of(each[index])
                free[window] &= clear
            return flood(free, start)

        def missed(index: int, reached: Array) -> bool:
            window, cells = self._standing_room(each[index], categories[index])
            return not (reached[window] & cells).any()

        reached = walkable(obstacles)
        return [
            index
            for index in np.flatnonzero(wanted).tolist()
            if missed(index, reached)
            and (index not in table_of or missed(index, walkable([i for i in obstacles if table_of[i] != index])))
        ]

    def _around(self, box: Boxes, margin: float) -> tuple[tuple[slice, slice], Array, Array]:
        """The part of the grid within `margin` of a box's bounds, and its cells' x and y."""
        cos, sin, width, depth = abs(box.cos), abs(box.sin), box.half_width + margin, box.half_depth + margin
        columns = self._span(box.x - self.origin[0], width * cos + depth * sin)
        rows = self._span(box.y - self.origin[1], width * sin + depth * cos)
        return (rows, columns), self.xs[None, columns], self.ys[rows, None]

    def _span(self, middle: Array, half: Array) -> slice:
        return slice(max(int((middle - half) / self.cell), 0), max(int((middle + half) / self.cell) + 1, 0))

    def _clear_of(self, box: Boxes) -> _Patch:
        if box not in self._blocked:
            window, x, y = self._around(box, self.person.radius)
            self._blocked[box] = window, box.distance_to(x, y) >= self.person.radius
        return self._blocked[box]

    def _standing_room(self, box: Boxes, category: str) -> _Patch:
        """The cells from which a thing is used."""
        if (box, category) not in self._used:
            window, x, y = self._around(box, self.person.reach)
            u, v = box.to_local(x, y)
            before = np.abs(u) <= box.half_width + self.person.lean
            beside = np.abs(v) <= box.half_depth + self.person.lean
            if category == "door" or category in _USED_FROM_FRONT:
                sides = before & (v < -box.half_depth)
            elif category == "bed":
                lengthwise = box.half_depth >= box.half_width
                sides = beside & (np.abs(u) > box.half_width) if lengthwise else before & (np.abs(v) > box.half_depth)
            else:
                sides = before | beside
            self._used[box, category] = window, sides & (box.distance_to(x, y) <= self.person.reach)
        return self._used[box, category]


def _each(boxes: Boxes) -> list[Boxes]:
    """One hashable box of plain floats for each of `[N]` boxes."""
    return [Boxes(*row) for row in zip(*(values.tolist() for values in boxes), strict=True)]
