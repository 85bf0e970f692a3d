"""Convex pieces that follow a mesh, for a physics engine: a book must rest on its shelf, not on a hull around all."""

import heapq
import itertools

import numpy as np

from ..scene.boxes import Array
from .triangles import areas_and_normals, scatter

_SAMPLES = 160
_MOST_PARTS = 200  # beyond this, the smallest are grouped by place before they are merged with care
_ON_PLANE = 1e-5
_THINNEST = 0.003


def _directions() -> Array:
    """Toward a cube's faces, edges and corners and between them, and barely off the vertical to find a base's rim."""
    lattice = [way for way in itertools.product(range(-2, 3), repeat=3) if np.gcd.reduce(way) == 1]
    lattice = [way for way in lattice if 0 in way or max(map(abs, way)) == 1]
    angles = np.arange(8) * np.pi / 4 + 0.01
    rims = [(0.01 * np.cos(angle), 0.01 * np.sin(angle), up) for angle in angles for up in (-1, 1)]
    ways = np.array([*lattice, *rims])
    return ways / np.linalg.norm(ways, axis=1, keepdims=True)


_DIRECTIONS = _directions()


def convex_pieces(corners: Array, most: int, tolerance: float) -> list[Array]:
    """At most `most` sets of points, whose hulls together hold the triangles `[T, 3, 3]`."""
    parts = sorted(_connected_parts(corners), key=lambda part: -np.ptp(part, axis=(0, 1)).sum())
    serial = itertools.count()
    queue = [(-_hollowness(part), next(serial), part) for part in parts[:most]]
    heapq.heapify(queue)
    for _ in range(most):
        if -queue[0][0] <= tolerance:
            break
        part = heapq.heappop(queue)[2]
        halves = _halves(part)
        for half in halves:
            heapq.heappush(queue, (-_hollowness(half) if len(halves) > 1 else 0.0, next(serial), half))
    pieces = [part.reshape(-1, 3) for part in (*(entry[2] for entry in queue), *parts[most:])]
    return [_thickened(_outline(piece)) for piece in _merged(pieces, most)]


def _connected_parts(corners: Array) -> list[Array]:
    """Vertices at one place are one, since sharp edges have theirs doubled."""
    places = np.round((corners.reshape(-1, 3) - corners.min(axis=(0, 1))) / max(np.ptp(corners), 1e-9) * 2**19).astype(
        np.int64
    )
    triangles = np.unique(places @ [2**40, 2**20, 1], return_inverse=True)[1].reshape(-1, 3)
    root = np.arange(triangles.max() + 1)
    while (root[triangles] != (lowest := root[triangles].min(axis=1, keepdims=True))).any():
        np.minimum.at(root, root[triangles].ravel(), np.repeat(lowest, 3))
        while (root != root[root]).any():
            root = root[root]
    order = np.argsort(root[triangles[:, 0]], kind="stable")
    return np.split(corners[order], np.flatnonzero(np.diff(root[triangles[order, 0]])) + 1)


def _samples(part: Array) -> tuple[Array, Array]:
    points, faces = scatter(part, _SAMPLES)
    return points, areas_and_normals(part[faces])[1]


def _depths(points: Array, normals: Array, outline: Array) -> Array:
    """About how far each point of a surface is from the outline's hull, along its normal; 0 all over a convex one."""
    along, own = outline @ normals.T, (points * normals).sum(axis=1)
    behind_its_face = np.minimum(along.max(axis=0) - own, own - along.min(axis=0))
    room, speed = (outline @ _DIRECTIONS.T).max(axis=0) - points @ _DIRECTIONS.T, normals @ _DIRECTIONS.T
    return np.minimum(behind_its_face, ((room + 1e-4) / np.maximum(speed, 1e-6)).min(axis=1))


def _hollowness(part: Array) -> float:
    outline = _outline(part.reshape(-1, 3))
    centred = outline - outline.mean(axis=0)
    _, middle, longest = np.sort(np.ptp(centred @ np.linalg.eigh(centred.T @ centred)[1], axis=0))
    if areas_and_normals(part)[0].sum() < 0.4 * middle * longest:  # a frame too thin to have a depth
        return float(middle)
    return float(_depths(*_samples(part), outline).max())


def _halves(part: Array) -> list[Array]:
    """Cut by the level or upright plane that leaves the least hollow, through the middle or a deep point."""
    points, normals = _samples(part)
    deepest = points[np.argsort(-_depths(points, normals, _outline(part.reshape(-1, 3))))[[0, 4, 12]]]
    low, high = part.min(axis=(0, 1)), part.max(axis=(0, 1))
    planes = {(axis, at[axis]) for at in (*deepest, (low + high) / 2) for axis in range(3)}

    def hollow_left(plane: tuple[int, float]) -> float:
        axis, at = plane
        below = points[:, axis] - _ON_PLANE * normals[:, axis] < at  # a face in the plane goes with its solid
        sides = [side for side in (below, ~below) if side.any()]
        spread = sum(np.ptp(points[side], axis=0).sum() * side.sum() for side in sides)
        return sum(_depths(points[side], normals[side], points[side]).sum() for side in sides) + 0.01 * spread

    inner = sorted((axis, at) for axis, at in planes if low[axis] + _THINNEST < at < high[axis] - _THINNEST)
    if not inner:
        return [part]
    axis, at = min(inner, key=hollow_left)
    return [half for sign in (1, -1) if len(half := _clipped(part, axis, at, sign))] or [part]


def _clipped(part: Array, axis: int, at: float, sign: int) -> Array:
    """The triangles' parts on one side of a plane."""
    beyond = sign * (part[..., axis] - at)
    beyond[np.abs(beyond) < _ON_PLANE] = 0
    faces_away = sign * areas_and_normals(part)[1][:, axis] > 0
    whole = (beyond <= 0).all(axis=1) & ((beyond < 0).any(axis=1) | faces_away)
    crossing = (beyond > 0).any(axis=1) & (beyond < 0).any(axis=1)
    kept = [part[whole]]
    for count in (1, 2):  # of corners that are cut off
        chosen = crossing & ((beyond > 0).sum(axis=1) == count)
        lone = ((beyond[chosen] > 0) == (count == 1)).argmax(axis=1)
        order = np.arange(len(lone))[:, None], (lone[:, None] + np.arange(3)) % 3
        (a, b, c), (da, db, dc) = part[chosen][order].transpose(1, 0, 2), beyond[chosen][order].T[..., None]
        ab, ac = a + (b - a) * da / (da - db), a + (c - a) * da / (da - dc)
        kept += [
            np.stack(triangle, axis=1) for triangle in ([(ab, b, c), (ab, c, ac)] if count == 1 else [(a, ab, ac)])
        ]
    return np.concatenate(kept)


def _outline(points: Array) -> Array:
    """The points that lie farthest out."""
    chunks = (points[start : start + 20_000] for start in range(0, len(points), 20_000))
    found = np.concatenate([chunk[np.unique((_DIRECTIONS @ chunk.T).argmax(axis=1))] for chunk in chunks])
    return found if len(points) <= 20_000 else _outline(found)


def _merged(pieces: list[Array], most: int) -> list[Array]:
    """Join the two pieces whose common box adds the least space, until few enough are left."""
    if len(pieces) > _MOST_PARTS:
        large, small = pieces[: _MOST_PARTS - 64], pieces[_MOST_PARTS - 64 :]
        places = np.array([piece[0] for piece in small])
        cells = ((places - places.min(axis=0)) / (np.ptp(places, axis=0) + 1e-9) * 4).astype(int) @ [16, 4, 1]
        pieces = large + [
            np.concatenate([small[i] for i in np.flatnonzero(cells == cell)]) for cell in np.unique(cells)
        ]
    low, high = (np.array([extreme(piece, axis=0) for piece in pieces]) for extreme in (np.min, np.max))
    low, high, groups = low - 0.005, high + 0.005, dict(enumerate(pieces))

    def costs(index: Array | int) -> Array:
        both = (np.maximum(high[index, None], high) - np.minimum(low[index, None], low)).prod(axis=-1)
        own = (high - low).prod(axis=1)
        return both - np.maximum(own[index, None], own)

    table = costs(np.arange(len(pieces)))
    np.fill_diagonal(table, np.inf)
    while len(groups) > most:
        kept, gone = (int(index) for index in np.unravel_index(table.argmin(), table.shape))
        groups[kept] = np.concatenate([groups[kept], groups.pop(gone)])
        low[kept], high[kept] = np.minimum(low[kept], low[gone]), np.maximum(high[kept], high[gone])
        table[gone] = table[:, gone] = np.inf
        table[kept] = table[:, kept] = np.where(np.isfinite(table[kept]), costs(kept), np.inf)
    return list(groups.values())


def _thickened(points: Array) -> Array:
    """A sheet or a line has no hull."""
    for _ in range(3):
        centred = points - points.mean(axis=0)
        thinnest = np.linalg.eigh(centred.T @ centred)[1][:, 0]
        if np.ptp(points @ thinnest) >= _THINNEST / 3:
            break
        points = np.concatenate([points - thinnest * _THINNEST / 2, points + thinnest * _THINNEST / 2])
    return points
