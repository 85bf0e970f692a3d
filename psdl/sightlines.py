"""Whether a seat that faces a screen or a stage can see it."""

from typing import NamedTuple

import numpy as np

from ..scene import Scene
from ..scene.boxes import Array, Boxes
from ..scene.contact import collision_times
from ..scene.vocabulary import SEATS
from .loss import chunks

EYE_HEIGHT = 1.15  # of someone seated, and of what is watched on a stage
TALL = 1.0
_WATCHED = ("tv", "screen", "stage", "whiteboard", "blackboard", "chalkboard")
_FARTHEST = 6  # widths of the screen
_CONE = np.cos(np.radians(40))


class Blocked(NamedTuple):
    seat: int
    watched: int
    blocker: int
    view: Boxes  # the line of sight, as a thin box that is as tall as the scene


def blocked_views(scene: Scene) -> list[Blocked]:
    """For each seat whose view is blocked, the first thing in the way."""
    categories = np.array([item.category for item in scene.objects], dtype=str)
    boxes = Boxes.of(scene.objects)
    is_seat, is_stage = np.isin(categories, (*SEATS, "sofa")), categories == "stage"
    is_watched = np.isin(categories, _WATCHED)
    stages = {item.id for item in scene.objects if item.category == "stage"}
    on_stage = np.array([item.support in stages for item in scene.objects], dtype=bool)
    watched = np.flatnonzero(is_watched)
    tall = np.flatnonzero((2 * boxes.half_height >= TALL) & ~is_seat & ~is_watched & ~on_stage)
    if not len(watched) or not len(tall):
        return []
    found = []
    for seats in chunks(np.flatnonzero(is_seat & ~on_stage), 10 * (len(watched) + len(tall))):
        seats, shows = _audience(boxes, seats, watched, is_stage)
        eye, show = boxes.pick((seats, None)), boxes.pick((shows, None))
        eye = eye._replace(z=eye.bottom + EYE_HEIGHT, half_width=0 * eye.x, half_depth=0 * eye.x, half_height=0 * eye.x)
        level = np.where(is_stage[shows, None], show.top + EYE_HEIGHT, show.z)
        first, last = collision_times(eye, boxes.pick(tall), (show.x - eye.x, show.y - eye.y, level - eye.z))
        first = np.where((first < last) & (first > 0) & (last < 1), first, np.inf)
        for row in np.flatnonzero(np.isfinite(first).any(axis=1)):
            view = _corridor(boxes.pick(seats[row]), boxes.pick(shows[row]), scene.wall_height)
            found.append(Blocked(int(seats[row]), int(shows[row]), int(tall[first[row].argmin()]), view))
    return found


def _audience(boxes: Boxes, seats: Array, watched: Array, is_stage: Array) -> tuple[Array, Array]:
    """The seats that face something to watch, and for each the nearest such thing."""
    seat, show = boxes.pick((seats, None)), boxes.pick(watched)
    across, behind = seat.to_local(show.x, show.y)
    distance = np.hypot(across, behind)
    in_front = is_stage[watched] | (show.to_local(seat.x, seat.y)[1] < 0)
    faced = (-behind > _CONE * distance) & in_front & (distance < _FARTHEST * 2 * show.half_width)
    watching = faced.any(axis=1)
    return seats[watching], watched[np.where(faced, distance, np.inf).argmin(axis=1)[watching]]


def _corridor(seat: Boxes, show: Boxes, height: float) -> Boxes:
    dx, dy = show.x - seat.x, show.y - seat.y
    center = np.array([seat.x + dx / 2, seat.y + dy / 2, height / 2])
    return Boxes.at(center, np.array([np.hypot(dx, dy), 0.1, height]), np.arctan2(dy, dx))
