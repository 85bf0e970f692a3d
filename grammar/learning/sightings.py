"""Learning affordance maps: where the people of example rooms are, seen from each object."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ...scene import fields
from ...scene.boxes import Array, Boxes, footprint_penetration
from ...scene.document import MAX_METRES, Scene
from ...scene.vocabulary import SEATS_AND_BEDS
from ..affordance import RIM, WATCHED_FROM, to_map
from ..model import Model
from .parsing import Example

_MOST_PEOPLE = 2000
_BODY = 0.5  # metres across
_ARM, _SIGHT = 0.6, 3.5  # how far someone may be from what they handle, and from what they watch
_SEAT_WEIGHT = 0.5  # a seat shows where one could sit, but not where one would stand, so the prior keeps the rest
_LEAST_STRENGTH = 5.0
_LEAST_SHARE = 0.001


def annotated_people(scene: Scene) -> Array:
    """`[N, 2]` positions. People that were sampled from a model are no evidence for one."""
    positions = []
    for index, person in enumerate(fields.items(scene.extra.get("people") or [], "people", _MOST_PEOPLE)):
        if not fields.table(person, f"people[{index}]").get("sampled"):
            where = f"people[{index}]: position"
            positions.append(fields.numbers(person.get("position"), where, 2, -MAX_METRES, MAX_METRES))
    return np.array(positions).reshape(-1, 2)


def seats_of(room: Example) -> list[int]:
    return [index for index in np.flatnonzero(room.stands).tolist() if room.kinds[index][0] in SEATS_AND_BEDS]


def learn_affordances(data: dict[str, Any], model: Model, rooms: Sequence[Example], strength: float) -> None:
    """Each object has one vote, which the people within its reach share. Without any, it votes for the prior."""
    votes: dict[str, Array] = defaultdict(lambda: np.zeros((2 * RIM + 1, 2 * RIM + 1)))
    voters = Counter(item.category for room in rooms for item in room.objects)
    for room in rooms:
        for category, column, row, weight in _sightings(room, model):
            votes[category][row + RIM, column + RIM] += weight
    strength = max(strength, _LEAST_STRENGTH)
    for category in sorted(votes.keys() & {terminal.category for terminal in model.terminals}):
        shares = votes[category]
        for old_column, old_row, share in model.affordance(category).seen:
            shares[round(old_row) + RIM, round(old_column) + RIM] += strength * share
        shares /= strength + voters[category]
        cells = np.argwhere(shares >= _LEAST_SHARE).tolist()
        if seen := [[column - RIM, row - RIM, round(float(shares[row, column]), 4)] for row, column in cells]:
            data.setdefault("affordances", {}).setdefault(category, {})["seen"] = seen


def _sightings(room: Example, model: Model) -> Iterable[tuple[str, int, int, float]]:
    positions, seats = annotated_people(room.scene), seats_of(room)
    standing = Boxes.at(
        np.insert(positions, 2, 0, axis=1), np.full((len(positions), 3), _BODY), np.zeros(len(positions))
    )
    people = Boxes(*map(np.concatenate, zip(room.boxes.pick(seats), standing, strict=True)))
    objects = room.boxes.pick((..., None))
    reach = np.array([_SIGHT if model.affordance(kind[0]).distance > WATCHED_FROM else _ARM for kind in room.kinds])
    column, row = (cells.round().astype(int) for cells in to_map(objects, people.x, people.y))
    near = (footprint_penetration(objects, people) > -reach[:, None]) & (np.maximum(abs(column), abs(row)) <= RIM)
    near[seats, : len(seats)] = np.eye(len(seats), dtype=bool)  # a seat is used by who sits on it
    near &= (reach[:, None] == _ARM) | (row < 0)  # nothing is watched from behind
    weights = near * np.where(np.arange(len(people.x)) < len(seats), _SEAT_WEIGHT, 1)
    weights /= np.maximum(near.sum(axis=1, keepdims=True), 1)
    return zip(
        (room.kinds[index][0] for index in np.nonzero(near)[0]), column[near], row[near], weights[near], strict=True
    )
