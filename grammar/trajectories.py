"""Trajectories between the pieces of furniture, by bidirectional RRT. Points are complex numbers, x + iy.

The trees of all pairs grow together in arrays. Their random numbers are the same for every arrangement, so the heat
map is a function of the arrangement alone, as a term of an energy has to be.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from ..scene.boxes import Array
from ..scene.heat_map import blurred
from ..scene.walking import Survey

PAIRS = 28  # trajectories in the energy: every pair of eight pieces
ROUNDS = 12
_STRIDE = 0.9  # metres that a tree grows toward a random point
_LOOK = 0.14  # between the points at which a line is tested; obstacles are at least as thick as a person
_BODY = 0.2  # the standard deviation of the heat around a trajectory
_HEAT_CELL = 0.1
_NO_NODE = 1e9


def entropy(survey: Survey, visited: Iterable[int]) -> float:
    """Of the trajectory heat map, in nats; 0 if no one can walk anywhere."""
    heat = trajectory_heat(survey, visited, every=max(round(_HEAT_CELL / survey.walk.cell), 1))
    shares = heat[heat > 1e-9] / max(heat.sum(), 1e-9)
    return float(-(shares * np.log(shares)).sum())


def trajectory_heat(
    survey: Survey, visited: Iterable[int], *, pairs: int = PAIRS, rounds: int = ROUNDS, every: int = 1
) -> Array:
    """The metres walked in each cell between the `visited` boxes, on a grid `every` times as coarse as the walk's."""
    walk = survey.walk
    shape, cell = -(-np.array(survey.reached.shape) // every), walk.cell * every
    stops = np.array([stop for index in visited if (stop := survey.stop_at(index)) is not None])
    if len(stops) < 2:
        return np.zeros(shape)
    starts, ends = plan_paths(survey, stops[_pairs(len(stops), pairs)], rounds)
    lengths = np.abs(ends - starts)
    count = int(lengths.max(initial=0) / _BODY) + 1
    points = starts[:, None] + (ends - starts)[:, None] * (np.arange(count) + 0.5) / count - complex(*walk.origin)
    cells = (points.imag / cell).astype(int) * shape[1] + (points.real / cell).astype(int)
    heat = np.bincount(cells.ravel(), np.repeat(lengths / count, count), shape.prod())
    return blurred(heat.reshape(shape), _BODY / cell)


def plan_paths(survey: Survey, pairs: Array, rounds: int) -> tuple[Array, Array]:
    """The starts and ends of the straight legs that join `[P, 2]` points. A pair that stays apart has none."""
    ground, count = _Ground(survey), len(pairs)
    nodes = np.full((count, 2, rounds + 1), _NO_NODE, dtype=complex)
    parents = np.zeros(nodes.shape, dtype=int)
    nodes[:, :, 0] = pairs
    targets = ground.anywhere(_random_points(rounds, count))
    targets[0] = pairs[:, 1]
    met_in = np.zeros(count, dtype=int)
    apart = np.arange(count)
    for turn in range(1, rounds + 1):
        # One tree takes a stride toward a random point, and the other runs as far as it can toward the new node.
        goal = targets[turn - 1, apart]
        for tree, most in (((turn + 1) % 2, _STRIDE), (turn % 2, np.inf)):
            nearest = np.abs(nodes[apart, tree, :turn] - goal[:, None]).argmin(axis=1)
            goal, arrived = ground.advance(nodes[apart, tree, nearest], goal, most)
            nodes[apart, tree, turn], parents[apart, tree, turn] = goal, nearest
        met_in[apart[arrived]] = turn
        if not len(apart := apart[~arrived]):
            break
    pair, half, node = np.repeat(np.arange(count), 2), np.tile([0, 1], count), np.repeat(met_in, 2)
    legs = [np.empty((2, 0), dtype=complex)]
    while (going := node > 0).any():
        pair, half, node = pair[going], half[going], node[going]
        parent = parents[pair, half, node]
        legs.append(np.stack([nodes[pair, half, node], nodes[pair, half, parent]]))
        node = parent
    starts, ends = np.hstack(legs)
    return starts, ends


class _Ground:
    def __init__(self, survey: Survey) -> None:
        self.free, self.cell, self.origin = survey.reached, survey.walk.cell, complex(*survey.walk.origin)

    def anywhere(self, shares: Array) -> Array:
        """Points of the grid's rectangle, from points of the unit square."""
        rows, columns = self.free.shape
        return self.origin + 0.999 * self.cell * (shares.real * columns + 1j * shares.imag * rows)

    def advance(self, start: Array, goal: Array, most: float) -> tuple[Array, Array]:
        """How far one gets in a straight line toward each goal, within `most` metres, and whether nothing stops one."""
        length = np.abs(goal - start)
        way = (goal - start) * np.minimum(most / (length + 1e-12), 1)
        count = int(min(length.max(), most) / _LOOK) + 1
        points = ((start - self.origin) / self.cell)[:, None] + (way / (self.cell * count))[:, None] * np.arange(
            1, count + 1
        )
        free = self.free[points.imag.astype(int), points.real.astype(int)]
        arrived = free.all(axis=1)
        return start + way * np.where(arrived, 1, free.argmin(axis=1) / count), arrived


@lru_cache(maxsize=64)
def _pairs(stops: int, count: int) -> Array:
    """`count` pairs of indices: all pairs in turn, in an order that spreads the first ones over the stops."""
    first, second = np.triu_indices(stops, 1)
    order = np.random.default_rng(0).permutation(len(first))
    return np.resize(np.column_stack([first, second])[order], (count, 2))


@lru_cache(maxsize=4)
def _random_points(rounds: int, count: int) -> Array:
    x, y = np.random.default_rng(0).random((2, rounds, count))
    return x + 1j * y
