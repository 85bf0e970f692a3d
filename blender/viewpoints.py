"""Choosing views that show a room well, and that differ from each other."""

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from ..scene import InputError, Scene, SceneObject
from ..scene.boxes import Array, Boxes
from ..scene.camera import Camera, Rig
from ..scene.floor import Floor
from ..scene.look import look_dice
from ..scene.vocabulary import FIXTURES, LAMPS, STORAGE, WINDOW_COVERS, essentials
from .sight import BEARINGS, SLOPES, Panorama, look_around
from .standpoints import find_standpoints, surroundings
from .walkthrough import plan_walk

_EYE = 1.35
_INDOOR_RISE = (6.5, 11, 20, 50), (_EYE, 2.1, 3.2, 6)  # the side of a square of the floor's area, and the height
_OUTDOOR_RISE = (5, 12, 30, 100), (_EYE + 0.2, 2.3, 5, 16)
_HELD_AT = 0.65, 1.3  # of the usual height: from a robot's mast to a tall person's eye
_SHAKE = 0.21, 0.1  # the most that a hand adds to the pitch, and to the roll
_STANDPOINTS = 70
_MOST_BOXES = 150  # the largest decide the view
_HEADING_STEP = 2  # in bearings
_BACKDROP = {"window": 0.6} | dict.fromkeys(("door", "rug", *WINDOW_COVERS), 0.3)  # shares of the usual worth


class _Prospects(NamedTuple):
    """For each candidate view."""

    shown: Array  # [view, box]: what it earns by each box
    appeal: Array  # [view]: a factor for all else

    @property
    def merit(self) -> Array:
        return self.appeal * (self.shown.sum(axis=1) + 0.05)


class _Frame(NamedTuple):
    """The rays of a panorama that fall in the picture."""

    rays: Array  # [heading, ray]: its place in the flattened panorama
    shares: Array  # [heading, ray]: how much of the picture it stands for
    leaning: Array  # [ray]: the same, but negative on one side


class _Scout:
    """Judges what a scene looks like from a point, for each heading and each of two pitches."""

    def __init__(self, scene: Scene, resolution: tuple[int, int], rig: Rig) -> None:
        self.scene, self.floor = scene, Floor(scene.floor)
        self.size = math.sqrt(self.floor.area)
        subjects = sorted(scene.objects, key=lambda item: -_bulk(item))[:_MOST_BOXES]
        self.boxes, self.worth = Boxes.of(subjects), _worth(subjects, scene)
        self.fronted = np.array([item.category in (*STORAGE, *FIXTURES) for item in subjects], dtype=bool)
        # With no walls, one can step back.
        self.grounds = surroundings(self.floor, max(1.5, 0.15 * self.size)) if scene.outdoor else self.floor
        usual = _EYE + 0.2 if scene.outdoor else min(_EYE, 0.6 * scene.wall_height)
        # From the height of an eye, a hall or a square is a thin band between the floor and the ceiling or sky.
        raised = float(np.interp(self.size, *(_OUTDOOR_RISE if scene.outdoor else _INDOOR_RISE)))
        raised = raised if scene.outdoor else min(raised, 0.6 * scene.wall_height)
        held = look_dice(scene, "height").uniform(*_HELD_AT) if rig.handheld else 1.0
        self.eye = rig.camera_height or held * (usual if rig.walk else raised)
        if not scene.outdoor and self.eye > scene.wall_height - 0.02:
            raise InputError(f"a camera {self.eye:g} m high is not below the ceiling, at {scene.wall_height:g} m")
        # The smaller the room, the wider the lens and the more it must look down to show what stands on the floor.
        self.lens = rig.lens(resolution, float(np.interp(self.floor.area, (4, 16), (90, 74))))
        down = math.radians(np.interp(self.floor.area, (3, 8), (12, 4))) + math.atan2(self.eye - usual, 0.8 * self.size)
        self.pitches = [-min(down, 0.9) - math.radians(more) for more in (0, 6)]
        self.frames = [_frame(self.lens.posed((0, 0, 0), 0, pitch)) for pitch in self.pitches]

    def judge(self, eye: Array) -> _Prospects:
        walls = (None, 1e3) if self.scene.outdoor else (self.floor, self.scene.wall_height)
        panorama, worth = look_around(eye, self.boxes, *walls), self.worth * _frontality(eye, self.boxes, self.fronted)
        return _joined([_judge(panorama, frame, worth, self.size) for frame in self.frames])


def choose_views(scene: Scene, count: int, resolution: tuple[int, int], rig: Rig | None = None) -> list[Camera]:
    """The best view first. Each depends only on those before it, so a larger `count` only adds views.

    With `rig.stereo` each is followed by its right eye. With `rig.walk` they are frames, starting at the best view.
    """
    rig = rig or Rig()
    scout, boxes = _Scout(scene, resolution, rig), Boxes.of(scene.objects)
    ceiling = max(scene.wall_height, scout.eye) + 2 * scene.outdoor
    eyes = find_standpoints(scout.grounds, boxes, scout.eye, ceiling, _STANDPOINTS, rig)
    poses = _best_poses(scout, eyes, 1 if rig.walk else count)
    if rig.walk:
        start, pitch = poses[0][:3], poses[0][4]

        def merits(eye: Array) -> Array:
            return scout.judge(eye).merit.reshape(len(scout.pitches), -1)[scout.pitches.index(pitch)]

        frames = plan_walk(scout.grounds, boxes, np.array(start), count, rig, merits)
        poses = [(*frame, pitch) for frame in frames.tolist()]
    cameras = [
        scout.lens.posed((x, y, z), heading, pitch + nod, roll)
        for (x, y, z, heading, pitch), (nod, roll) in zip(poses, _shakes(scene, len(poses), rig), strict=True)
    ]
    offsets = (-rig.stereo / 2, rig.stereo / 2) if rig.stereo else (0.0,)
    return [camera.moved(camera.rotation[:, 0] * offset) for camera in cameras for offset in offsets]


def _shakes(scene: Scene, count: int, rig: Rig) -> Array:
    """What is added to each view's pitch and roll. On a walk they sway, once in a few metres."""
    if not rig.handheld:
        return np.zeros((count, 2))
    dice = look_dice(scene, "shake")
    draws = np.array([(dice.uniform(-1, 1), dice.uniform(-1, 1)) for _ in range(count)])
    return np.array(_SHAKE) * (
        np.sin(np.pi * draws[0] + np.outer(np.arange(count) * rig.walk, (1.1, 1.7))) if rig.walk else draws
    )


def _best_poses(scout: _Scout, eyes: Array, count: int) -> list[tuple[float, ...]]:
    """x, y, z, heading and pitch."""
    headings = BEARINGS[::_HEADING_STEP]
    poses = np.array([(*eye, heading, pitch) for eye in eyes for pitch in scout.pitches for heading in headings])
    shown, appeal = prospects = _joined([scout.judge(eye) for eye in eyes])
    # Being different from the other views is no excuse for showing next to nothing.
    appeal = appeal * np.minimum(prospects.merit / (0.3 * prospects.merit.max()), 1) ** 2
    novelty, chosen = np.ones(len(scout.worth)), []
    for _ in range(count):
        # Rounding keeps ties from falling by the last bit, which differs between processors.
        scores = np.log(appeal * (shown @ novelty + 0.05) + 1e-300)
        best = int(scores.round(6).argmax())
        chosen.append(tuple(poses[best].tolist()))
        novelty *= 1 - 0.5 * shown[best] / (shown.max(axis=0) + 1e-9)
        novelty = np.maximum(novelty / novelty.max(initial=1e-9), 0.2)
        appeal = appeal * _difference(poses, poses[best], scout.size)
        appeal[best] *= 1e-9
        appeal /= appeal.max()
    return chosen


def _joined(parts: list[_Prospects]) -> _Prospects:
    return _Prospects(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


def _bulk(item: SceneObject) -> float:
    """The area of its largest side."""
    return math.prod(sorted(item.size)[1:])


def _worth(subjects: list[SceneObject], scene: Scene) -> Array:
    main = {category for group in essentials(scene.room_type) for category in group} - {"door", *LAMPS}
    counts = Counter(item.category for item in subjects)
    factors = [
        _BACKDROP.get(item.category, 1 + 4 * (item.category in main) / counts[item.category]) for item in subjects
    ]
    return np.array(factors) * np.array([min(_bulk(item), 3.0) ** 0.35 for item in subjects])


def _frontality(eye: Array, boxes: Boxes, fronted: Array) -> Array:
    """Things are worth less from behind, and cupboards and appliances little even from the side."""
    x, y = boxes.to_local(eye[0], eye[1])
    facing = -y / (np.hypot(x, y) + 1e-9)
    return np.where(fronted, np.clip(0.3 + 0.9 * facing, 0.2, 1), 0.75 + 0.25 * facing)


def _frame(lens: Camera) -> _Frame:
    rays = np.stack(np.broadcast_arrays(np.cos(BEARINGS)[:, None], np.sin(BEARINGS)[:, None], SLOPES), axis=-1)
    x, y, z = np.moveaxis(rays @ lens.rotation, -1, 0)
    # A sliver of a picture is judged as if it were wider, or no ray would fall in it.
    (left, top), (right, bottom) = (
        np.array([(0, 0), lens.resolution]) - 0.5 - lens.principal_point
    ) / lens.focal_lengths
    left, top, right, bottom = min(left, -0.15), min(top, -0.15), max(right, 0.15), max(bottom, 0.15)
    share = ((left * z < x) & (x < right * z) & (top * z < y) & (y < bottom * z)) / np.maximum(z, 0.1) ** 3
    bearings, slopes = np.nonzero(share)
    shares = share[bearings, slopes] / share.sum()
    turned = (np.arange(0, len(BEARINGS), _HEADING_STEP)[:, None] + bearings) % len(BEARINGS)
    leaning = np.where(bearings > len(BEARINGS) / 2, shares, -shares)
    return _Frame(turned * len(SLOPES) + slopes, np.tile(shares, (len(turned), 1)), leaning)


def _judge(panorama: Panorama, frame: _Frame, worth: Array, room_size: float) -> _Prospects:
    headings, slots = len(frame.rays), len(worth) + 1
    slot = (panorama.hit.take(frame.rays) + slots * np.arange(headings)[:, None]).ravel()
    share = np.bincount(slot, frame.shares.ravel(), slots * headings).reshape(-1, slots)[:, :-1]
    rays_on = np.bincount(slot, minlength=slots * headings).reshape(-1, slots)[:, :-1]
    whole = rays_on / np.maximum(panorama.unhidden, 1)
    shown = worth * np.minimum(share, 0.15) ** 0.35 * whole**0.75  # boxes hide more than the things in them do

    comfortable = min(0.4 * room_size, max(1.5, 0.25 * room_size))
    crowding = np.clip(1.5 - 1.5 * panorama.distance / comfortable, 0, 1).take(frame.rays) @ frame.shares[0]
    looming = np.maximum(share.max(axis=1, initial=0) - 0.35, 0)
    lopsided = np.abs((panorama.hit < len(worth)).astype(float).take(frame.rays) @ frame.leaning)
    depth = np.minimum(panorama.distance, 6).take(frame.rays) @ frame.shares[0]
    return _Prospects(shown, depth**0.5 * np.exp(-5 * crowding - 3 * looming - lopsided))


def _difference(poses: Array, taken: Array, room_size: float) -> Array:
    """Near 0 for the view just taken, and 1 for those that stand elsewhere or look another way."""
    apart = np.hypot(*(poses[:, :2] - taken[:2]).T) / (0.5 * room_size)
    turned = 2 * (1 - np.cos(poses[:, 3] - taken[3])) / 0.8
    return 1.001 - np.exp(-(apart**2) / 2 - turned)
