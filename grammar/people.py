"""The people of a finished room, for its document."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..scene.boxes import Boxes
from ..scene.document import Scene
from ..scene.floor import Floor
from ..scene.walking import HEAD_HEIGHT
from .activity import is_visited
from .affordance import EDGE, from_map
from .model import Model

_TRIES = 32
_ELBOW_ROOM = 0.18  # from where someone stands to furniture and walls
_APART = 0.45


def with_people(scene: Scene, model: Model, rng: np.random.Generator) -> Scene:
    return replace(scene, extra=scene.extra | {"people": _sample_people(scene, model, rng)})


def _sample_people(scene: Scene, model: Model, rng: np.random.Generator) -> list[dict[str, Any]]:
    """Someone for each piece of furniture, drawn from its affordance map: on it, or on free floor and facing it."""
    floor, people, taken = Floor(scene.floor), [], np.empty(0, dtype=complex)
    solid = Boxes.of([item for item in scene.objects if item.bottom < HEAD_HEIGHT and item.top > 0.1])
    used = [item for item in scene.objects if is_visited(item) and item.category != "door"]
    for item in sorted(used, key=lambda item: "over" not in model.affordance(item.category).sides):
        box, affordance = Boxes.of([item]).pick(0), model.affordance(item.category)
        places = rng.permutation(affordance.draw((_TRIES,), rng))
        x, y = from_map(box, *places.T)
        on_it = (np.abs(places).max(axis=1) < EDGE / 2) & ("over" in affordance.sides)
        room = np.minimum(solid.distance_to(x[:, None], y[:, None]).min(axis=1, initial=np.inf), floor.clearance(x, y))
        alone = np.abs((x + 1j * y)[:, None] - taken).min(axis=1, initial=np.inf) > _APART
        for pick in np.flatnonzero((on_it | (room > _ELBOW_ROOM)) & alone)[:1]:
            yaw = item.yaw if on_it[pick] else np.arctan2(box.x - x[pick], y[pick] - box.y)
            position = [round(float(x[pick]), 3), round(float(y[pick]), 3)]
            people.append({"position": position, "yaw": round(float(yaw), 4), "uses": item.id, "sampled": True})
            taken = np.append(taken, complex(*position))
    return people
