"""How far two sets of rooms are apart, in their affordance maps and in what they hold."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from ...scene.boxes import Array, Boxes
from ...scene.document import Scene
from ...scene.vocabulary import SEATS_AND_BEDS
from ..affordance import RIM, sightings_map, to_map
from ..learning.sightings import annotated_people


def affordance_distances(generated: Sequence[Scene], real: Sequence[Scene]) -> tuple[float, float] | None:
    """Total variation and Hellinger distance, averaged over the real objects whose category has a map on both sides.

    As in the paper, a map holds all of a room's people, annotated or at the centres of seats and beds, and no prior.
    """
    ours, theirs = _maps(generated), _maps(real)
    counts = Counter(item.category for room in real for item in room.objects)
    if not (shared := sorted(ours.keys() & theirs.keys())):
        return None
    p, q = (np.array([maps[category].ravel() for category in shared]) for maps in (ours, theirs))
    distances = np.abs(p - q).sum(axis=1) / 2, np.linalg.norm(np.sqrt(p) - np.sqrt(q), axis=1) / np.sqrt(2)
    variation, hellinger = np.average(distances, axis=1, weights=[counts[category] for category in shared])
    return float(variation), float(hellinger)


def category_divergence(generated: Sequence[Scene], real: Sequence[Scene]) -> float:
    """KL(real ‖ generated) of the objects' categories, in nats, with half an object added to each count."""
    counts = [Counter(item.category for room in rooms for item in room.objects) for rooms in (real, generated)]
    table = np.array([[side[word] + 0.5 for word in sorted(counts[0] | counts[1])] for side in counts])
    p, q = table / table.sum(axis=1, keepdims=True)
    return float((p * np.log(p / q)).sum())


def _maps(rooms: Sequence[Scene]) -> dict[str, Array]:
    sightings: dict[str, list[list[float]]] = defaultdict(list)
    for room in rooms:
        seats = [item.center[:2] for item in room.objects if item.category in SEATS_AND_BEDS]
        people = np.vstack([np.reshape(seats, (-1, 2)), annotated_people(room)])
        places = np.stack(to_map(Boxes.of(room.objects).pick((..., None)), *people.T), axis=-1)
        for item, own in zip(room.objects, places, strict=True):
            sightings[item.category] += own[np.abs(own).max(axis=1) <= RIM].tolist()
    maps = {word: sightings_map(np.insert(seen, 2, 1, axis=1)) for word, seen in sightings.items() if seen}
    return {word: grid / grid.sum() for word, grid in maps.items()}
