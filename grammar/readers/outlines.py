"""Floor outlines from meshes and from drawings."""

from itertools import pairwise

import numpy as np

from ...scene.boxes import Array
from ...scene.document import MAX_CORNERS
from ...scene.errors import InputError
from ...scene.floor import tidy_polygon

_MOST_TRIANGLES = 20_000
_WELD = 0.002  # metres
_THRESHOLD = 0.35  # the deepest doorway that a floor may run into

Point = tuple[float, float]


def outline_of(triangles: Array) -> list[Point]:
    """The largest outer edge of `[N, 3, 2]` triangles, which may repeat and may meet in the middles of edges."""
    if len(triangles) > _MOST_TRIANGLES:
        raise InputError(f"its floor has {len(triangles):,} triangles, and the limit is {_MOST_TRIANGLES:,}")
    points = (triangles.astype(float) / _WELD).round() @ np.array([1, 1j])
    turn = ((points[:, 1] - points[:, 0]).conj() * (points[:, 2] - points[:, 0])).imag
    points = np.where(turn[:, None] > 0, points, points[:, ::-1])[turn != 0]
    edges = _unpaired({(a, b) for a, b in zip(points.ravel(), np.roll(points, -1, axis=1).ravel(), strict=True)})
    corners, parts = np.unique(list(edges)), set[tuple[complex, complex]]()
    for start, end in edges:
        along = (corners - start) / (end - start)
        on_it = (np.abs(along.imag) * abs(end - start) < 1.5) & (along.real > -1e-9) & (along.real < 1 + 1e-9)
        stops = corners[on_it][along.real[on_it].argsort()].tolist()
        parts.update(pairwise(stops))
    following = dict(
        sorted(_unpaired(parts), key=lambda edge: (edge[0].real, edge[0].imag, edge[1].real, edge[1].imag))
    )
    loops = []
    while following:
        loop = [next(iter(following))]
        while loop[-1] in following:
            loop.append(following.pop(loop[-1]))
        loops.append(np.array(loop[:-1]) * _WELD)
    if not loops:
        raise InputError("its floor has no area")
    largest = max(loops, key=lambda loop: (loop.conj() * np.roll(loop, -1)).imag.sum())
    return simplified([(point.real, point.imag) for point in largest.tolist()])


def simplified(outline: list[Point]) -> list[Point]:
    """Counter-clockwise, without points at which it runs straight on, and without the thresholds of doors."""
    points = _corners_only([complex(*point) for point in outline])
    if len(points) > MAX_CORNERS:
        raise InputError(f"its floor has {len(points):,} corners, and the limit is {MAX_CORNERS}")
    points = [complex(*point) for point in tidy_polygon([(point.real, point.imag) for point in points])]
    for _ in range(len(points)):
        if len(points) >= 8:
            start, out, across, back = points[:4]
            turns_out = ((out - start).conjugate() * (across - out)).imag > 0
            if turns_out and abs(out - start) < _THRESHOLD and abs(out - start + back - across) < 0.03:
                del points[1:3]
        points.append(points.pop(0))
    return tidy_polygon([(round(point.real, 4), round(point.imag, 4)) for point in _corners_only(points)])


def _unpaired(edges: set[tuple[complex, complex]]) -> set[tuple[complex, complex]]:
    return {(start, end) for start, end in edges if (end, start) not in edges}


def _corners_only(points: list[complex]) -> list[complex]:
    kept: list[complex] = []
    for place, point in enumerate(points):
        before = kept[-1] if kept else points[-1]
        after = points[place + 1] if place + 1 < len(points) else (kept or points)[0]
        if abs(((point - before).conjugate() * (after - before)).imag) > 0.005 * abs(after - before):
            kept.append(point)
    return kept
