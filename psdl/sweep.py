"""Solving for the values that just clear an error.

A small turn of a knob slides each object along a straight line. So each pair overlaps for one interval of the knob's
values, and the values worth trying are the ends of those intervals that the fewest others cover.
"""

from typing import NamedTuple

import numpy as np

from ..scene.boxes import Array, Boxes
from ..scene.contact import collision_times
from ..scene.floor import Floor
from .loss import chunks
from .trial import Trial

_FAR = 4000.0  # past any scene
_HAIR = 0.004  # an interval that a value is no deeper in than this does not count
_PROBE = 0.02


class Stops(NamedTuple):
    """Places to stop along lines. Lines are scaled so that their fastest object moves a metre per unit."""

    line: Array
    distance: Array
    outward: Array  # 1 or -1: the way in which rounding keeps clear. 0 where it has to touch.


def shell_boxes(floor: Floor, ceiling: float) -> Boxes:
    """The walls, the floor and the ceiling, as solids."""
    (west, south), (east, north) = floor.low, floor.high
    hull = floor if floor.is_convex else Floor([(west, south), (east, south), (east, north), (west, north)])
    rows = [(0, 0, level, _FAR, _FAR, _FAR, 1, 0) for level in (-_FAR, min(ceiling, _FAR) + _FAR)]
    for walls, extra, thickness in [(hull, _FAR, _FAR)] + [(floor, 0, 0.2)] * (not floor.is_convex):
        middles = walls.corners + walls.tangents * walls.lengths[:, None] / 2 - walls.normals * thickness
        for (x, y), length, (cos, sin) in zip(middles, walls.lengths, walls.tangents, strict=True):
            rows.append((x, y, 0, length / 2 + extra, thickness, _FAR, cos, sin))
    return Boxes(*np.array(rows, dtype=float).T)


def joined(*parts: Boxes) -> Boxes:
    return Boxes(*(np.concatenate(columns) for columns in zip(*parts, strict=True)))


class Sweep:
    """`velocity` is `[3, lines, objects]`. `zones` are further boxes to keep out of."""

    def __init__(self, trial: Trial, velocity: Array, zones: Boxes | None = None) -> None:
        self.trial, loss = trial, trial.loss
        self.bodies = loss.bodies(trial.state.poses, slice(None))
        self.obstacles = joined(self.bodies, shell_boxes(loss.floor, loss.ceiling), *([zones] if zones else []))
        self.count, self.lines = len(loss.flat), velocity.shape[1]
        self.velocity = np.zeros((3, self.lines, len(self.obstacles.x)))
        self.velocity[:, :, : self.count] = velocity
        self.speed = np.linalg.norm(self.velocity, axis=0)
        self.travel = float(np.hypot(*(loss.floor.high - loss.floor.low))) + 2 * np.abs(trial.state.poses[:3]).max()

    def clearing(self, per_line: int, *, sideways: bool = False) -> Stops:
        """Where fewer things overlap than now, by least cost for each. With `sideways`, up to one more."""
        line, first, last = self._overlaps()
        first, last = np.maximum(first, -self.travel), np.minimum(last, self.travel)
        real = last - first > 2 * _HAIR
        line, first, last = line[real], first[real], last[real]
        span = 2 * self.travel + 1
        starts, ends = np.sort(line * span + first + _HAIR), np.sort(line * span + last - _HAIR)

        def covering(lines: Array, distances: Array) -> Array:
            keys = lines * span + distances
            return np.searchsorted(starts, keys) - np.searchsorted(ends, keys)

        stops = Stops(np.tile(line, 2), np.concatenate([first, last]), np.repeat([-1, 1], len(line)))
        now = covering(stops.line, 0 * stops.distance)
        gain = now - covering(stops.line, stops.distance) + 1.5 * sideways
        useful = (gain > 0) & (now > 0) & (np.abs(stops.distance) < self.travel) & (stops.distance * stops.outward > 0)
        stops, gain = Stops(*(column[useful] for column in stops)), gain[useful]
        cost = 1 + np.abs(stops.distance) * (self.speed[:, : self.count] @ self.trial.drift.per_metre)[stops.line]
        cheapest = _best(stops, cost / gain, per_line)
        return Stops(*(column[np.union1d(cheapest, _best(stops, cost / 1e4 - gain, 1))] for column in stops))

    def supporting(self, per_line: int) -> Stops:
        """Where the bottom or the back of something that nothing holds meets a surface."""
        terms, loss = self.trial.state.terms, self.trial.loss
        nearest = np.where(terms.holder < 0, np.arange(self.count), terms.holder)
        line, index = np.nonzero((terms.gap > 0) & (self.speed[:, : self.count] + self.speed[:, nearest] > 1e-6))
        own = loss.boxes(self.trial.state.poses[:, index], index)
        standing, (vx, vy, vz) = loss.standing[index], self.velocity[:, line, index]
        slides = np.abs(np.where(standing, vz, vy * own.cos - vx * own.sin)) < 1e-6
        slides &= (self.speed[line, index] > 1e-6) | (
            standing & (np.abs(self.velocity[2, line, nearest[index]]) < 1e-6)
        )
        x, y = own.to_world(0.0, np.where(standing, 0, own.half_depth + _PROBE * slides))
        z = np.where(standing, own.bottom - _PROBE * slides, own.z)
        points = Boxes(x, y, z, 0 * x, 0 * x, 0 * x, own.cos, own.sin)
        row, _, first, last = self._collisions(points, line, index)
        # What slides onto a top should get all the way on, or else to the middle.
        inset = np.minimum(np.maximum(own.half_width, own.half_depth)[row] + _PROBE, (last - first) / 2) * slides[row]
        with np.errstate(invalid="ignore"):
            distance = np.concatenate([first + inset, last - inset])
        stops = Stops(np.tile(line[row], 2), distance, np.repeat([1, -1], len(row)) * np.tile(slides[row], 2))
        stops = Stops(*(column[np.abs(distance) < self.travel] for column in stops))
        return Stops(*(column[_best(stops, np.abs(stops.distance), per_line)] for column in stops))

    def _overlaps(self) -> tuple[Array, Array, Array]:
        line, index = np.nonzero(self.speed[:, : self.count] > 1e-6)
        row, other, first, last = self._collisions(self.bodies.pick(index), line, index)
        line, index = line[row], index[row]
        flat = np.append(self.trial.loss.flat, np.zeros(len(self.obstacles.x) - self.count, dtype=bool))
        counts = (other >= self.count) | ~(flat[index] | flat[other])
        counts &= (index < other) | (self.speed[line, other] <= 1e-6)
        return line[counts], first[counts], last[counts]

    def _collisions(self, movers: Boxes, line: Array, index: Array) -> tuple[Array, Array, Array, Array]:
        """Each mover with each obstacle that it ever overlaps, and when."""
        obstacles = self.obstacles
        radius, reach = np.hypot(movers.half_width, movers.half_depth), np.hypot(*obstacles[3:5])
        found = [(np.zeros(0, dtype=int), np.zeros(0, dtype=int), np.zeros(0), np.zeros(0))]
        for part in chunks(np.arange(len(line)), 4 * len(reach)):
            vx, vy, vz = self.velocity[:, line[part], index[part], None] - self.velocity[:, line[part]]
            dx, dy = obstacles.x - movers.x[part, None], obstacles.y - movers.y[part, None]
            ground_speed = np.hypot(vx, vy)
            passes = np.abs(dx * vy - dy * vx) <= (radius[part, None] + reach) * ground_speed
            row, other = np.nonzero(passes & (ground_speed + np.abs(vz) > 1e-6))
            self.trial.work += 2 * passes.size + 10 * len(row)
            velocity = vx[row, other], vy[row, other], vz[row, other]
            first, last = collision_times(movers.pick(part[row]), obstacles.pick(other), velocity)
            hit = first < last
            found.append((part[row[hit]], other[hit], first[hit], last[hit]))
        rows, others, firsts, lasts = (np.concatenate(column) for column in zip(*found, strict=True))
        return rows, others, firsts, lasts


def _best(stops: Stops, score: Array, per_line: int) -> Array:
    """The indices of the lowest scores on each line, each way, without repeats."""
    way = 2 * stops.line + (stops.distance > 0)
    order = np.lexsort((stops.distance, score.round(6), way))
    fresh = (np.diff(way[order], prepend=-1) != 0) | (np.abs(np.diff(stops.distance[order], prepend=np.inf)) > _HAIR)
    order = order[fresh]
    return order[np.arange(len(order)) - np.searchsorted(way[order], way[order]) < per_line]
