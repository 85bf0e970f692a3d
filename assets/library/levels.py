"""Where things can rest on a model: level patches of its mesh that are open from above or from the front."""

import math

import numpy as np

from ...scene.boxes import Array
from ...scene.stock import MAX_SURFACES
from ...scene.surfaces import Surface
from ..triangles import areas_and_normals, scatter

_CELLS = 64  # along the longer side
_POINTS_A_CELL, _MOST_POINTS = 10, 800_000
_LEAST_SIDE, _LEAST_HEADROOM = 0.09, 0.1
_MOST_LEVELS, _PATCHES_A_LEVEL = 24, 6


def resting_surfaces(corners: Array, *, soft: bool) -> list[Surface]:
    """For triangles `[T, 3, 3]` with the middle of their bottom at the origin. Lowest first."""
    size = np.ptp(corners.reshape(-1, 3), axis=0)
    play, least_upward = (0.02, 0.9) if soft else (0.0015, 0.995)
    areas, normals = areas_and_normals(corners)
    is_level = np.abs(normals[:, 2]) > least_upward  # files wind their faces either way
    levels = _levels(corners[is_level, :, 2].mean(axis=1), areas[is_level], play)
    if not levels or min(size[:2]) < _LEAST_SIDE:
        return []
    shape = np.ceil(size[:2] / max(size[:2].max() / _CELLS, 0.01)).astype(int)
    step = size[:2] / shape
    points, faces = scatter(corners, min(int(areas.sum() / step.prod() * _POINTS_A_CELL), _MOST_POINTS))
    on_level = np.concatenate([is_level[faces], np.zeros(3 * len(corners), bool)])
    points = np.concatenate([points, corners.reshape(-1, 3)])
    columns = np.clip(((points[:, :2] + size[:2] / 2) / step).astype(int), 0, shape - 1)
    cells, heights = np.ravel_multi_index(tuple(columns.T), tuple(shape)), points[:, 2]

    found: list[Surface] = []
    for level in levels:
        floor, roof = np.full(shape.prod(), -np.inf), np.full(shape.prod(), np.inf)
        near, above = on_level & (np.abs(heights - level) <= play), heights > level + play
        np.maximum.at(floor, cells[near], heights[near])
        np.minimum.at(roof, cells[above], heights[above])
        floor, headroom = floor.reshape(shape), roof.reshape(shape) - level
        # A hand must get to it: a lip in front is no obstacle, but a door is.
        in_the_way = np.zeros(shape.prod(), bool)
        in_the_way[cells[(heights > level + 0.05) & (heights < level + _LEAST_HEADROOM)]] = True
        reachable = np.isinf(headroom) | ~np.logical_or.accumulate(in_the_way.reshape(shape), axis=1)
        free = np.isfinite(floor) & (headroom >= _LEAST_HEADROOM) & reachable
        for window, is_round in _patches(free, step):
            within = np.isfinite(floor[window])
            # The outer cells may be only partly over the surface.
            (left, right), (front, back) = (
                (round((span.start + 1) * cell - side / 2, 3), round((span.stop - 1) * cell - side / 2, 3))
                for span, cell, side in zip(window, step.tolist(), size.tolist(), strict=False)
            )
            z, room = float(np.median(floor[window][within])), float(headroom[window][within].min())
            patch = Surface(round(z, 4), (left, right), (front, back), round(room - play, 3), is_round)
            if left < right and front < back and not any(_same_place(patch, other) for other in found):
                found.append(patch)
    return sorted(found[:MAX_SURFACES], key=lambda patch: (patch.z, patch.x))


def _levels(heights: Array, areas: Array, play: float) -> list[float]:
    """The heights that have the most level area, that with most first."""
    levels: list[float] = []
    keep = heights > 0.01
    heights, areas = heights[keep], areas[keep]
    while len(heights) and len(levels) < _MOST_LEVELS:
        bins = (heights / play * 2).astype(int)
        total = np.convolve(np.bincount(bins, areas), np.ones(3), "full")[1:-1]
        if total.max() < _LEAST_SIDE**2:
            break
        members = np.abs(bins - total.argmax()) <= 1
        levels.append(float(np.average(heights[members], weights=areas[members])))
        keep = ~members & (np.abs(heights - levels[-1]) > play)
        heights, areas = heights[keep], areas[keep]
    return levels


def _patches(free: Array, step: Array) -> list[tuple[tuple[slice, slice], bool]]:
    """The one ellipse that the free cells make, or else the largest rectangles among them."""
    if not free.any():
        return []
    x, y = (slice(used.min(), used.max() + 1) for used in np.nonzero(free))
    across, along = (np.linspace(-1, 1, 2 * count + 1)[1::2] for count in free[x, y].shape)
    radius = np.hypot(across[:, None], along)
    least = np.ceil(_LEAST_SIDE / step)
    if min(radius.shape) > 12 and free[x, y][radius < 0.96].all() and not free[x, y][radius > 1.15].any():
        return [((x, y), True)]
    patches: list[tuple[tuple[slice, slice], bool]] = []
    free, first_area = free.copy(), 0
    while len(patches) < _PATCHES_A_LEVEL and (window := _largest_rectangle(free, least)):
        first_area = first_area or free[window].size
        if free[window].size < first_area / 3:
            break
        patches.append((window, False))
        free[window] = False
    return patches


def _largest_rectangle(free: Array, least: Array) -> tuple[slice, slice] | None:
    best, window, rows, places = 0, None, free, np.arange(free.shape[1])
    for width in range(1, len(free) + 1):
        run = places - np.maximum.accumulate(np.where(rows, -1, places), axis=1)
        if width >= least[0] and run.max() >= least[1] and width * run.max() > best:
            start, end = (int(index) for index in np.unravel_index(run.argmax(), run.shape))
            best, window = width * run.max(), (slice(start, start + width), slice(end + 1 - int(run.max()), end + 1))
        rows = rows[:-1] & rows[1:]
    return window


def _same_place(one: Surface, other: Surface) -> bool:
    """As two levels of one uneven mattress are."""
    crossing = all(a[0] < b[1] and b[0] < a[1] for a, b in ((one.x, other.x), (one.y, other.y)))
    return crossing and math.isclose(one.z, other.z, abs_tol=_LEAST_HEADROOM)
