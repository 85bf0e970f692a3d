"""A smooth walk through a room that hits nothing, and looks at what is worth seeing."""

import heapq
import itertools
import math
from collections.abc import Callable, Iterator

import numpy as np

from ..scene.boxes import Array, Boxes
from ..scene.camera import Rig
from ..scene.floor import Floor
from ..scene.heat_map import interpolate
from ..scene.walking import flood
from .standpoints import clearance, spread

_CELL = 0.05
_REACH = 6.0  # metres from the start, along x and y
_MARGIN = 0.2  # to walls and furniture
_COMFORT = 0.6  # a way with so much room costs least
_STRIDE = 0.025  # between the points of the path
_GLANCE = 12  # points from one choice of heading to the next
_MOST_TURN = 3  # headings, of 6 degrees each, from one choice to the next
_HORIZON = 20  # choices that are planned at once


def plan_walk(
    floor: Floor, boxes: Boxes, start: Array, count: int, rig: Rig, merits: Callable[[Array], Array]
) -> Array:
    """`[count, 4]`: x, y, z and heading. `merits` scores evenly spaced headings from an eye."""
    assert rig.walk
    along = np.arange(count) * rig.walk / _STRIDE
    glances = _HORIZON * (int(along[-1]) // (_GLANCE * _HORIZON) + 2)
    path = _path(floor, boxes, start, (rig.stereo or 0) / 2, glances * _GLANCE)
    eyes = np.insert(path[::_GLANCE], 2, start[2], axis=1)
    headings = _headings(np.array([np.log(merits(eye) + 1e-12).round(6) for eye in eyes]))
    points = np.arange(len(path))
    turned: Array = np.interp(points, points[::_GLANCE], headings)
    turned = np.convolve(np.pad(turned, 2 * _GLANCE, "edge"), _bell(2 * _GLANCE), "valid")
    x, y, heading = (np.interp(along, points, values) for values in (*path.T, turned))
    return np.column_stack([x, y, np.full(count, start[2]), heading])


def _path(floor: Floor, boxes: Boxes, start: Array, width: float, length: int) -> Array:
    """`[length, 2]`. Where there is nowhere to go, the walker stands and looks around."""
    low = start[:2] - np.floor(np.minimum(start[:2] - floor.low, _REACH) / _CELL) * _CELL
    high = np.minimum(floor.high, start[:2] + _REACH) + _CELL
    grid = np.dstack(np.meshgrid(*(np.arange(low[axis], high[axis], _CELL) for axis in (0, 1))))
    room = np.array([clearance(row, floor, boxes, start[2]) for row in grid]) - width
    column, row = np.round((start[:2] - low) / _CELL).astype(int).tolist()
    margin, here = min(_MARGIN, room[row, column]), np.zeros(room.shape, dtype=bool)
    if margin < 2 * _CELL:  # it leans over furniture
        return np.tile(start[:2], (length, 1))
    here[row, column] = True
    free = flood(room >= margin, here)
    roomy = np.argwhere(free & (room >= min(_COMFORT, 0.6 * room[free].max())))
    costs = np.where(free, (_COMFORT / np.clip(room, margin, _COMFORT)) ** 2, np.inf).round(6)
    cells, travelled = [(row, column)], 0.0
    for goal in _goals(spread(roomy, 5), cells[0]):
        if travelled > (length + 200) * _STRIDE or (leg := _route(costs, cells[-1], goal)) == []:
            break
        cells += leg
        travelled += len(leg) * _CELL
    corners = grid[tuple(np.array(cells).T)]
    passed = np.append(0, np.linalg.norm(np.diff(corners, axis=0), axis=1).cumsum())
    path = np.column_stack([np.interp(np.arange(length + 200) * _STRIDE, passed, values) for values in corners.T])
    # Easing points toward their neighbours rounds corners, and slows the walker where the way turns back.
    for _ in range(200):
        eased = (path[:-2] + 2 * path[1:-1] + path[2:]) / 4
        clear = interpolate(room, *((eased - low) / _CELL).T) >= margin - _CELL / 2
        path[1:-1][clear] = eased[clear]
    return path[:length]


def _goals(places: Array, start: tuple[int, int]) -> Iterator[tuple[int, int]]:
    """Round and round the places, the one farthest from the start first."""
    middle = places.mean(axis=0)
    ring = sorted(map(tuple, places.tolist()), key=lambda place: math.atan2(*(place - middle)))
    first = max(range(len(ring)), key=lambda index: math.dist(ring[index], start))
    return itertools.cycle(ring[first:] + ring[:first])


def _route(costs: Array, start: tuple[int, int], goal: tuple[int, int]) -> list[tuple[int, int]]:
    """The cheapest cells after `start`, up to `goal`, by A*."""
    table = np.pad(costs, (0, 1), constant_values=np.inf).tolist()  # index -1 is the padding too
    steps = [(up, across, math.hypot(up, across)) for up in (-1, 0, 1) for across in (-1, 0, 1) if up or across]
    before: dict[tuple[int, int], tuple[int, int]] = {}
    frontier, best = [(0.0, 0.0, start, start)], {start: 0.0}
    while goal not in before:
        _, spent, cell, previous = heapq.heappop(frontier)
        if cell in before:
            continue
        before[cell] = previous
        for up, across, length in steps:
            near = (cell[0] + up, cell[1] + across)
            if (total := spent + length * table[near[0]][near[1]]) < best.get(near, math.inf):
                best[near] = total
                heapq.heappush(frontier, (total + math.dist(near, goal), total, near, cell))
    route = [goal]
    while route[-1] != start:
        route.append(before[route[-1]])
    return route[-2::-1]


def _headings(scores: Array) -> Array:
    """The best run of headings that turns gently. It is planned in stretches, so a longer walk starts the same."""
    count, turns = scores.shape[1], np.arange(-_MOST_TURN, _MOST_TURN + 1)
    chosen = [int(scores[0].argmax())]
    for first in range(1, len(scores), _HORIZON // 2):
        worth, best_turns = np.zeros(count), []
        for score in scores[first : first + _HORIZON][::-1]:
            options = (worth + score)[(np.arange(count)[:, None] + turns) % count] - 0.04 * turns**2
            worth = options.max(axis=1)
            best_turns.append(turns[options.argmax(axis=1)])
        for turn in best_turns[::-1][: _HORIZON // 2]:
            chosen.append(chosen[-1] + int(turn[chosen[-1] % count]))
    return np.array(chosen) * math.tau / count


def _bell(half: int) -> Array:
    weights = np.hanning(2 * half + 1)
    return weights / weights.sum()
