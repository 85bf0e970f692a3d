"""Choosing views that show a room well, and that differ from each other."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..scene import Scene, SceneObject
from ..scene.boxes import Array, Boxes
from ..scene.floor import Floor
from ..scene.vocabulary import LAMPS, WINDOW_COVERS, essentials
from .camera import View
from .sight import BEARINGS, SLOPES, Panorama, look_around
from .standpoints import find_standpoints, surroundings

_EYE = 1.35
_STANDPOINTS = 70
_MOST_BOXES = 150  # the largest decide the view
_HEADING_STEP = 2  # in bearings
_BACKDROP = ("door", "rug", *WINDOW_COVERS)


class _Prospects(NamedTuple):
    """For each candidate view."""

    shown: Array  # [view, box]: what it earns by each box
    appeal: Array  # [view]: a factor for all else


def choose_views(scene: Scene, count: int, resolution: tuple[int, int]) -> list[View]:
    """The best view first. Each depends only on those before it, so a larger `count` only adds views."""
    floor, ceiling = Floor(scene.floor), scene.wall_height
    eyes = _eyes(scene, floor)
    subjects = sorted(scene.objects, key=lambda item: -_bulk(item))[:_MOST_BOXES]
    boxes, worth = Boxes.of(subjects), _worth(subjects, scene.room_type)
    lenses = _lenses(floor.area, resolution)
    frames = [_frame(lens) for lens in lenses]
    candidates, prospects = [], []
    for eye in eyes:
        panorama = look_around(eye, boxes, *((None, 1e3) if scene.outdoor else (floor, ceiling)))
        for lens, frame in zip(lenses, frames, strict=True):
            prospects.append(_judge(panorama, frame, worth * _frontality(eye, boxes), math.sqrt(floor.area)))
            candidates += [(*eye, heading, lens.pitch) for heading in BEARINGS[::_HEADING_STEP]]
    shown, appeal = (np.concatenate(parts) for parts in zip(*prospects, strict=True))
    # Being different from the other views is no excuse for showing next to nothing.
    merit = appeal * (shown.sum(axis=1) + 0.05)
    appeal = appeal * np.minimum(merit / (0.3 * merit.max()), 1) ** 2
    poses, novelty, views = np.array(candidates), np.ones(len(subjects)), []
    for _ in range(count):
        # Rounding keeps ties from falling by the last bit, which differs between processors.
        scores = np.log(appeal * (shown @ novelty + 0.05) + 1e-300)
        best = int(scores.round(6).argmax())
        x, y, z, heading, pitch = poses[best].tolist()
        views.append(replace(lenses[0], position=(x, y, z), heading=heading, pitch=pitch))
        novelty *= 1 - 0.5 * shown[best] / (shown.max(axis=0) + 1e-9)
        novelty = np.maximum(novelty / novelty.max(initial=1e-9), 0.2)
        appeal = appeal * _difference(poses, poses[best], math.sqrt(floor.area))
        appeal /= appeal.max()
    return views


def _lenses(area: float, resolution: tuple[int, int]) -> list[View]:
    """The smaller the room, the wider the lens and the more it must look down to show what stands on the floor."""
    field_of_view, pitch = np.interp(area, (4, 16), (90, 74)), np.interp(area, (3, 8), (-12, -4))
    return [View((0, 0, 0), 0, math.radians(pitch - more), math.radians(field_of_view), resolution) for more in (0, 6)]


def _eyes(scene: Scene, floor: Floor) -> Array:
    boxes = Boxes.of(scene.objects)
    if not scene.outdoor:
        return find_standpoints(floor, boxes, min(_EYE, 0.6 * scene.wall_height), scene.wall_height, _STANDPOINTS)
    grounds = surroundings(floor, 1.5)  # with no walls, one can step back
    return find_standpoints(grounds, boxes, _EYE + 0.2, scene.wall_height + 2, _STANDPOINTS)


def _bulk(item: SceneObject) -> float:
    """The area of its largest side."""
    return math.prod(sorted(item.size)[1:])


def _worth(subjects: list[SceneObject], room_type: str | None) -> Array:
    main = {category for group in essentials(room_type) for category in group} - {"door", *LAMPS}
    counts = {item.category: sum(other.category == item.category for other in subjects) for item in subjects}
    factors = [
        0.3 if item.category in _BACKDROP else 1 + 4 * (item.category in main) / counts[item.category]
        for item in subjects
    ]
    return np.array(factors) * np.array([min(_bulk(item), 3.0) ** 0.35 for item in subjects])


def _frontality(eye: Array, boxes: Boxes) -> Array:
    """Things are worth less from behind."""
    x, y = boxes.to_local(eye[0], eye[1])
    return 0.7 - 0.3 * y / (np.hypot(x, y) + 1e-9)


def _frame(lens: View) -> Array:
    """The share of the picture that each ray of a panorama stands for, when the heading is 0."""
    rays = np.stack(np.broadcast_arrays(np.cos(BEARINGS)[:, None], np.sin(BEARINGS)[:, None], SLOPES), axis=-1)
    x, y, z = np.moveaxis(rays @ lens.world_from_camera[:3, :3], -1, 0)
    # A sliver of a picture is judged as if it were wider, or no ray would fall in it.
    half_width, half_height = (max(side / 2 / lens.focal_length, 0.15) for side in lens.resolution)
    share = ((np.abs(x) < half_width * z) & (np.abs(y) < half_height * z)) / np.maximum(z, 0.1) ** 3
    return share / share.sum()


def _judge(panorama: Panorama, frame: Array, worth: Array, room_size: float) -> _Prospects:
    bearings, slopes = np.nonzero(frame)
    weights = frame[bearings, slopes]
    headings = np.arange(0, len(BEARINGS), _HEADING_STEP)[:, None]
    rays = (headings + bearings) % len(BEARINGS), slopes
    hit, distance = panorama.hit[rays], panorama.distance[rays]

    slots = len(worth) + 1
    slot = (hit + slots * np.arange(len(headings))[:, None]).ravel()
    share = np.bincount(slot, np.tile(weights, len(headings)), slots * len(headings)).reshape(-1, slots)[:, :-1]
    rays_on = np.bincount(slot, minlength=slots * len(headings)).reshape(-1, slots)[:, :-1]
    whole = rays_on / np.maximum(panorama.unhidden, 1)
    shown = worth * np.minimum(share, 0.15) ** 0.35 * whole

    comfortable = min(0.4 * room_size, 1.5)
    crowding = np.clip(1.5 - 1.5 * distance / comfortable, 0, 1) @ weights
    looming = np.maximum(share.max(axis=1, initial=0) - 0.35, 0)
    furnished, on_left = hit < len(worth), bearings > len(BEARINGS) / 2
    lopsided = np.abs(furnished @ (weights * np.where(on_left, 1, -1)))
    depth = np.minimum(distance, 6) @ weights
    return _Prospects(shown, depth**0.5 * np.exp(-5 * crowding - 3 * looming - lopsided))


def _difference(poses: Array, taken: Array, room_size: float) -> Array:
    """Near 0 for the view just taken, and 1 for those that stand elsewhere or look another way."""
    apart = np.hypot(*(poses[:, :2] - taken[:2]).T) / (0.5 * room_size)
    turned = 2 * (1 - np.cos(poses[:, 3] - taken[3])) / 0.8
    return 1.001 - np.exp(-(apart**2) / 2 - turned)
