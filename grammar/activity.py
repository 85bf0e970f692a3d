"""Heat maps of any scene: where people use the furniture, and where they walk."""

import numpy as np

from ..scene.boxes import Array, Boxes
from ..scene.document import Scene, SceneObject
from ..scene.floor import Floor
from ..scene.heat_map import HeatMap
from ..scene.rules import NOT_FURNITURE
from ..scene.walking import Person, Survey, Walk
from .affordance import CELL, RIM
from .model import Model
from .model_file import shipped_model
from .trajectories import trajectory_heat

_CELL = 0.05
_MOST_CELLS = 600  # along a side; past 30 m the grid gets coarser
_MOST_STOPS = 200


def affordance_map(scene: Scene, model: Model | None = None) -> HeatMap:
    """The sum of the affordance maps of the furniture and the doors, over the floor where a person can be."""
    model, floor = model or shipped_model(), Floor(scene.floor)
    cell = _cell(floor)
    xs, ys = (np.arange(floor.low[axis], floor.high[axis], cell) + cell / 2 for axis in (0, 1))
    heat, possible = np.zeros((len(ys), len(xs))), floor.contains(xs[None, :], ys[:, None])
    for item in filter(is_visited, scene.objects):
        box, affordance, reach = (
            Boxes.of([item]).pick(0),
            model.affordance(item.category),
            max(item.size[:2]) + RIM * CELL,
        )
        columns, rows = (
            slice(*np.searchsorted(at, [mid - reach, mid + reach])) for at, mid in ((xs, box.x), (ys, box.y))
        )
        x, y = xs[None, columns], ys[rows, None]
        heat[rows, columns] += affordance.heat(box, x, y)
        if "over" not in affordance.sides and item.category not in ("desk", "dining_table"):  # those have leg room
            possible[rows, columns] &= box.distance_to(x, y) > 0
    return _scaled(heat * possible, floor, cell)


def trajectory_map(scene: Scene) -> HeatMap:
    """How much each place is walked through, on ways between the doors and the pieces of furniture."""
    floor = Floor(scene.floor)
    walk = Walk(floor, Person(radius=0.24, reach=0.6, lean=0.15, cell=_cell(floor)))
    survey = Survey(walk, Boxes.of(scene.objects), [item.category for item in scene.objects])
    visited = [index for index, item in enumerate(scene.objects) if is_visited(item)]
    heat = trajectory_heat(survey, visited[:: 1 + len(visited) // _MOST_STOPS], pairs=600, rounds=24)
    return _scaled(heat * floor.contains(walk.xs[None, :], walk.ys[:, None]), floor, walk.cell)


def is_visited(item: SceneObject) -> bool:
    """Whether people walk up to it: a door, or furniture on the floor."""
    return item.category == "door" or (
        item.support == "floor" and item.category not in NOT_FURNITURE and item.size[2] > 0.1
    )


def _cell(floor: Floor) -> float:
    return max(_CELL, float((floor.high - floor.low).max()) / _MOST_CELLS)


def _scaled(heat: Array, floor: Floor, cell: float) -> HeatMap:
    return HeatMap((heat / max(heat.max(), 1e-9)).astype(np.float32), (float(floor.low[0]), float(floor.low[1])), cell)
