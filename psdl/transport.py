"""How far one layout is from another, when objects of one name may take each other's places."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ..scene import Scene
from ..scene.boxes import Array


def assignment(cost: Array) -> Array:
    """For each row of a square matrix its column, at the least total cost. By shortest augmenting paths."""
    size = len(cost)
    column_of, row_of = np.full(size, -1), np.full(size, -1)
    row_price, column_price = cost.min(axis=1), np.zeros(size)
    for row, column in enumerate(cost.argmin(axis=1).tolist()):
        if row_of[column] < 0:
            row_of[column], column_of[row] = row, column
    for start in np.flatnonzero(column_of < 0).tolist():
        distance, came_from, seen = np.full(size, np.inf), np.full(size, -1), np.zeros(size, dtype=bool)
        row, reached = start, 0.0
        while row >= 0:
            through = reached + cost[row] - row_price[row] - column_price
            shorter = (through < distance) & ~seen
            distance[shorter], came_from[shorter] = through[shorter], row
            column = int(np.where(seen, np.inf, distance).argmin())
            seen[column], reached, row = True, distance[column], row_of[column]
        taken = seen & (row_of >= 0)
        row_price[start] += reached
        row_price[row_of[taken]] += reached - distance[taken]
        column_price[seen] -= reached - distance[seen]
        while column >= 0:
            row_of[column] = row = came_from[column]
            column_of[row], column = column, column_of[row]
    return column_of


def namesakes(names: Sequence[str]) -> list[Array]:
    groups = defaultdict(list)
    for index, name in enumerate(names):
        groups[name].append(index)
    return [np.array(group) for group in groups.values()]


def matching(groups: Sequence[Array], volumes: Array, centers: Array, drafted: Array) -> Array:
    """For each object, the one of the draft whose place it has taken. Centres are `[3, objects]`."""
    match = np.arange(len(volumes))
    moved = (centers != drafted).any(axis=0)
    for group in groups:
        # Among equal volumes, the triangle inequality lets those that stayed keep their places.
        group = group[moved[group]] if np.ptp(volumes[group]) == 0 else group
        if len(group) > 1 and moved[group].any():
            distances = np.linalg.norm(centers[:, group, None] - drafted[:, None, group], axis=0)
            match[group] = group[assignment(volumes[group, None] * distances - 1e-12 * np.eye(len(group)))]
    return match


def movement(scene: Scene, draft: Scene) -> float:
    """The optimal transport distance over the total volume, in metres."""
    if not scene.objects:
        return 0.0
    centers, drafted = (np.array([item.center for item in each.objects]).T for each in (scene, draft))
    volumes = np.array([item.size for item in scene.objects]).prod(axis=1)
    match = matching(namesakes([item.name for item in scene.objects]), volumes, centers, drafted)
    return float(volumes @ np.linalg.norm(centers - drafted[:, match], axis=0) / max(volumes.sum(), 1e-12))
