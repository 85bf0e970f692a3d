"""Two sets of rooms made comparable: the same floors, and the same categories."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

import numpy as np

from ...scene.document import Scene
from ...scene.errors import InputError
from ...scene.vocabulary import FIXTURES, SEATS_AND_BEDS, STORAGE, TABLES
from ..model import Model
from ..sampler import sample_room

FURNITURE = (*SEATS_AND_BEDS, *TABLES, *STORAGE, *FIXTURES)
JITTER = 0.3, math.radians(20)


def furnish_floors(real: Sequence[Scene], model: Model, seeds: int, report: Callable[[str], None]) -> list[Scene]:
    """Rooms on the bare floors of the real ones, `seeds` of each."""
    rooms = []
    for number, room in enumerate(real):
        empty = Scene(room.floor, height=room.height and max(room.height, 2.1))
        try:
            rooms += [
                sample_room(str(room.room_type), number * seeds + seed, room=empty, model=model)
                for seed in range(seeds)
            ]
        except InputError as error:
            report(f"the floor of {room.name} is left out: {error}")
    return rooms


def recorded_furniture(rooms: Iterable[Scene]) -> dict[str, set[str]]:
    """For each source, the categories of furniture that it has at all."""
    recorded: dict[str, set[str]] = defaultdict(set)
    for room in rooms:
        recorded[source_of(room)].update(item.category for item in room.objects if item.category in FURNITURE)
    return dict(recorded)


def source_of(room: Scene) -> str:
    return str(room.extra.get("source"))


def with_only(room: Scene, categories: Collection[str]) -> Scene:
    return replace(room, objects=[item for item in room.objects if item.category in categories])


def jittered(room: Scene, rng: np.random.Generator) -> Scene:
    """Each object moved 0.3 m in a random direction, and turned 20° one way or the other."""
    objects = []
    for item in room.objects:
        step = JITTER[0] * np.exp(2j * np.pi * rng.random())
        center = item.center[0] + step.real, item.center[1] + step.imag, item.center[2]
        objects.append(replace(item, center=center, yaw=item.yaw + JITTER[1] * rng.choice([-1, 1])))
    return replace(room, objects=objects)
