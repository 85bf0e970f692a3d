"""The terms of the energy that belong to the whole room: what a person can get to, and the ways that they take."""

from functools import cached_property

import numpy as np

from ..scene.boxes import Array
from ..scene.walking import Survey, Walk
from . import trajectories
from .layout import CORE, Layout, boxes_of

_INDISPENSABLE = 20.0  # the worth of a required piece that no one can reach
_FLOOR_WORTH = 8.0  # of a square metre in which a person could stand


class Access:
    """How one state of a layout is to walk in."""

    def __init__(self, layout: Layout, walk: Walk, rows: Array, present: Array) -> None:
        self._layout, self._walk, self._among = layout, walk, np.flatnonzero(present & layout.obstacle)
        self._rows, self._categories = rows[self._among], [layout.categories[index] for index in self._among]
        self.stranded: list[int] = []
        self.cut_off = 0.0
        if "door" in self._categories and layout.visited[self._among].any():
            cores = self._rows[:, CORE].astype(int)
            tucked = (layout.seat & layout.meets_core)[self._among] & (cores >= 0)
            table_of = np.where(tucked, np.searchsorted(self._among, cores), -1)
            self.stranded = self._among[self._survey.stranded(layout.visited[self._among], table_of)].tolist()
            self.cut_off = self._survey.cut_off
        lost = np.where(layout.required, _INDISPENSABLE, layout.worth)[self.stranded].sum()
        self.cost = float(layout.model.weights["walking"] * (lost + _FLOOR_WORTH * self.cut_off))

    @cached_property
    def entropy(self) -> float:
        """Of the heat map of the trajectories between the doors and the furniture."""
        return trajectories.entropy(self._survey, np.flatnonzero(self._layout.destination[self._among]).tolist())

    @cached_property
    def _survey(self) -> Survey:
        return Survey(self._walk, boxes_of(self._rows), self._categories)
