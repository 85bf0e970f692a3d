"""From assignments to poses. Every function takes plain numbers and arrays alike, so it has no branches on them."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

Number = Any  # a float, or an array of them along the batch axis
Wall = tuple[float, float, float]  # the inward normal, and its dot product with any point of the wall

DIRECTIONS = ("X_MAX", "Y_MAX", "X_MIN", "Y_MIN")
_FLUSH = 1e-3
_TIE = 1e-9
_MAX_AIMS = 40


class Pose(NamedTuple):
    x: Number
    y: Number
    front_x: Number
    front_y: Number
    turns: Number  # quarter turns from +x


class Plane(NamedTuple):
    """One assignment: along the unit vector (dx, dy), this side of the object lies at `level`."""

    dx: Number
    dy: Number
    level: Number
    side: Number
    fixes: int = 1  # 0 where `level` is only a shift


class Target(NamedTuple):
    """What an object was told to face."""

    pose: Pose
    half_width: float
    half_depth: float
    exactly: bool


SCENE_POSE = Pose(0.0, 0.0, 0.0, 1.0, 1)


def choose(condition: Any, yes: Number, no: Number) -> Number:
    return np.where(condition, yes, no) if isinstance(condition, np.ndarray) else yes if condition else no


def coordinate(pose: Pose, half_width: float, half_depth: float, frame: Pose, axis: Number, side: Number) -> Number:
    """What `o.min.x` and its like read."""
    dx, dy = _along(frame, axis)
    middle = (pose.x - frame.x) * dx + (pose.y - frame.y) * dy
    return middle + side * _reach(half_width, half_depth, pose.front_x, pose.front_y, dx, dy)


def plane(frame: Pose, axis: Number, side: Number, value: Number) -> Plane:
    dx, dy = _along(frame, axis)
    return Plane(dx, dy, value + (frame.x * dx + frame.y * dy), side)


def shift(frame: Pose, axis: int, distance: Number) -> Plane:
    return Plane(*_along(frame, axis), distance, 0, fixes=0)


def are_parallel(a: Plane, b: Plane) -> Any:
    return abs(a.dx * b.dy - a.dy * b.dx) < _TIE


def solve(half_width: float, half_depth: float, facing: Number | Target, override: Number, *planes: Plane) -> Pose:
    """The pose that meets the assignments in turn. An `override` of 0 to 3 takes the place of `facing`."""
    if isinstance(facing, Target):
        facing = (_aim if facing.exactly else _face)(half_width, half_depth, facing, planes)
    turns = choose(override < 0, facing % 4, override)
    front = _front(turns)
    return Pose(*_place(half_width, half_depth, *front, planes), *front, turns)


def default_facing(walls: Sequence[Wall], fallback: Number, *planes: Plane) -> Number:
    """Away from the wall that a side was set flush with; in a corner, from the one that was named first."""
    turns = fallback
    for index in reversed(range(len(planes))):
        own = planes[index]
        if not isinstance(own.side, np.ndarray) and own.side == 0:
            continue
        in_force: Any = True
        for later in planes[index + 1 :]:
            in_force = in_force & (are_parallel(own, later) * later.fixes == 0)
        out_x, out_y, level = own.side * own.dx, own.side * own.dy, own.side * own.level
        for normal_x, normal_y, offset in walls:
            flush = (out_x * normal_x + out_y * normal_y < -0.99999) & (abs(level + offset) < _FLUSH)
            turns = choose(flush & in_force, _turns_of(normal_x, normal_y), turns)
    return turns


def _along(frame: Pose, axis: Number) -> tuple[Number, Number]:
    return choose(axis == 0, frame.front_y, frame.front_x), choose(axis == 0, -frame.front_x, frame.front_y)


def _reach(half_width: float, half_depth: float, front_x: Number, front_y: Number, dx: Number, dy: Number) -> Number:
    return half_width * abs(front_y * dx - front_x * dy) + half_depth * abs(front_x * dx + front_y * dy)


def _front(turns: Number) -> tuple[Number, Number]:
    """Rounded, so that the four directions are exact."""
    angle = turns * (math.pi / 2)
    if isinstance(angle, np.ndarray):
        return np.cos(angle).round(14), np.sin(angle).round(14)
    return round(math.cos(angle), 14), round(math.sin(angle), 14)


def _turns_of(x: Number, y: Number) -> Number:
    angle = np.arctan2(y, x) if isinstance(x + y, np.ndarray) else math.atan2(y, x)
    return angle / (math.pi / 2) % 4


def _place(
    half_width: float, half_depth: float, front_x: Number, front_y: Number, planes: Sequence[Plane]
) -> tuple[Number, Number]:
    x = y = 0.0
    for dx, dy, level, side, fixes in planes:
        if fixes:
            level = level - side * _reach(half_width, half_depth, front_x, front_y, dx, dy) - (x * dx + y * dy)
        x, y = x + level * dx, y + level * dy
    return x, y


def _face(half_width: float, half_depth: float, target: Target, planes: Sequence[Plane]) -> Number:
    """Where the object ends up depends on how it is turned, so try it both ways and keep the one that agrees."""
    x0, y0 = _place(half_width, half_depth, 1.0, 0.0, planes)
    x1, y1 = _place(half_width, half_depth, 0.0, 1.0, planes)
    first = _nearest_side(x0, y0, target)
    if not _any(abs(x0 - x1) + abs(y0 - y1) > _TIE):
        return first
    second, between = _nearest_side(x1, y1, target), _nearest_side((x0 + x1) / 2, (y0 + y1) / 2, target)
    first_agrees, second_agrees = first % 2 == 0, second % 2 == 1
    between = choose(first_agrees & second_agrees, choose(between % 2 == 0, first, second), between)
    return choose(first_agrees == second_agrees, between, choose(first_agrees, first, second))


def _nearest_side(x: Number, y: Number, target: Target) -> Number:
    """The direction toward the nearest point of the target; from within it, toward its middle."""
    to_x, to_y, front_x, front_y = target.pose.x - x, target.pose.y - y, target.pose.front_x, target.pose.front_y
    across = _beyond(to_x * front_y - to_y * front_x, target.half_width)
    ahead = _beyond(to_x * front_x + to_y * front_y, target.half_depth)
    within = abs(across) + abs(ahead) < _TIE
    to_x = choose(within, to_x, across * front_y + ahead * front_x)
    to_y = choose(within, to_y, ahead * front_y - across * front_x)
    return choose(abs(to_x) > abs(to_y) + _TIE, 2 * (to_x < 0), 1 + 2 * (to_y < -_TIE))


def _beyond(value: Number, half: float) -> Number:
    return value - (abs(value + half) - abs(value - half)) / 2


def _aim(half_width: float, half_depth: float, target: Target, planes: Sequence[Plane]) -> Number:
    """Turning moves the centre of an object that is held by its sides, so aim until it settles."""
    x, y = _place(0.0, 0.0, 0.0, 1.0, planes)
    for _ in range(_MAX_AIMS):
        turns = _turns_of(target.pose.x - x, target.pose.y - y)
        last_x, last_y = x, y
        x, y = _place(half_width, half_depth, *_front(turns), planes)
        if not _any(abs(x - last_x) + abs(y - last_y) > _TIE):
            break
    return turns


def _any(condition: Any) -> bool:
    return bool(condition.any() if isinstance(condition, np.ndarray) else condition)
