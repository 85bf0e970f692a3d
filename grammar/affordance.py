"""Affordance maps: where people are, in the frame of an object of one category.

One map fits all sizes of an object. Its middle cells stretch over the footprint, and the others are `CELL` wide.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ..scene.boxes import Array, Boxes
from ..scene.heat_map import blurred, interpolate
from ..scene.vocabulary import SEATS_AND_BEDS

CELL = 0.2  # metres
EDGE = 2  # cells from the map's middle to the footprint's edge
RIM = 16  # and to the map's own
WATCHED_FROM = 1.0  # what is used from farther away than this is looked at, not touched
_LEAST_HALF = 0.1  # metres; a thinner object counts as this thick
_RAREST = 0.02  # of a map's peak: no place is impossible
_AROUND = ("front", "back", "left", "right")


@dataclass(frozen=True, eq=False)
class Affordance:
    """A prior at the `sides` that a thing is used from, and the places where people were `seen`."""

    sides: tuple[str, ...] = ("front",)
    distance: float = 0.4
    seen: tuple[tuple[float, ...], ...] = ()  # column, row, and share of the whole map; the prior has the rest

    @cached_property
    def chances(self) -> Array:
        """`[row, column]`, which sum to 1. The object's front is toward the first row."""
        seen = sightings_map(np.array(self.seen).reshape(-1, 3))
        chances = seen + max(1 - seen.sum(), 0) * self._prior()
        return chances / chances.sum()

    @cached_property
    def costs(self) -> Array:
        """Minus the log probability, shifted so that the least is 0."""
        return np.log((1 + _RAREST) / (self.chances / self.chances.max() + _RAREST))

    def heat(self, box: Boxes, x: Any, y: Any) -> Array:
        """The map of one object at points of the floor, with its peak at 1."""
        column, row = to_map(box, x, y)
        within = np.maximum(np.abs(column), np.abs(row)) <= RIM
        return within * interpolate(self.chances, column + RIM, row + RIM) / self.chances.max()

    def draw(self, shape: tuple[int, ...], rng: np.random.Generator) -> Array:
        """Human positions `[*shape, 2]` as column and row. Along the last axis, each has an equal share of the map."""
        shares = (np.arange(shape[-1]) + rng.random(shape)) / shape[-1]
        cells = np.minimum(np.searchsorted(self._cumulative, shares), self.chances.size - 1)
        return np.stack(np.divmod(cells, 2 * RIM + 1)[::-1], axis=-1) - RIM + rng.uniform(-0.5, 0.5, (*shape, 2))

    @cached_property
    def _cumulative(self) -> Array:
        return self.chances.cumsum()

    def _prior(self) -> Array:
        row, column = np.mgrid[-RIM : RIM + 1, -RIM : RIM + 1]
        out, spread = EDGE + self.distance / CELL, max(0.9, 0.3 * self.distance / CELL)
        frames = {"front": (-row, column), "back": (row, column), "left": (-column, row), "right": (column, row)}
        prior = np.zeros(row.shape)
        for side in self.sides:
            if side == "over":
                prior += 2 * np.exp(-(row**2 + column**2) / 2)
            else:
                ahead, along = frames[side]
                prior += np.exp(-((ahead - out) ** 2 + np.maximum(np.abs(along) - 1, 0) ** 2) / (2 * spread**2))
        return prior / prior.sum()


@lru_cache(maxsize=1024)
def usual_affordance(category: str) -> Affordance:
    """The prior of a category for which the model has no map."""
    if category == "bed":
        return Affordance(("over", "left", "right"))
    if category in (*SEATS_AND_BEDS, "toilet", "treadmill", "exercise_bike", "weight_bench", "shower"):
        return Affordance(("over",))
    if category in ("dining_table", "coffee_table"):
        return Affordance(_AROUND, 0.15 if category == "dining_table" else 0.5)
    if category in ("car", "bicycle"):
        return Affordance(("left", "right"))
    return Affordance(
        distance={"tv": 2.2, "tv_stand": 2.2, "painting": 1.4, "desk": 0.2, "monitor": 0.6}.get(category, 0.4)
    )


def sightings_map(sightings: Array) -> Array:
    """The smoothed map of `[N, 3]` columns, rows and weights."""
    grid = np.zeros((2 * RIM + 1, 2 * RIM + 1))
    column, row = (sightings[:, :2].round().astype(int) + RIM).T
    np.add.at(grid, (row, column), sightings[:, 2])
    return blurred(grid, 0.9)


def to_map(boxes: Boxes, x: Any, y: Any) -> tuple[Array, Array]:
    """Points of the floor as column and row in each box's map, from its middle."""

    def cells(offset: Array, half: Array) -> Array:
        half = np.maximum(half, _LEAST_HALF)
        within = np.minimum(np.maximum(offset, -half), half)
        return within * (EDGE / half) + (offset - within) / CELL

    u, v = boxes.to_local(x, y)
    return cells(u, boxes.half_width), cells(v, boxes.half_depth)


def from_map(boxes: Boxes, column: Array, row: Array) -> tuple[Array, Array]:
    def metres(cells: Array, half: Array) -> Array:
        within = np.minimum(np.maximum(cells, -EDGE), EDGE)
        return within / EDGE * np.maximum(half, _LEAST_HALF) + (cells - within) * CELL

    return boxes.to_world(metres(column, boxes.half_width), metres(row, boxes.half_depth))
