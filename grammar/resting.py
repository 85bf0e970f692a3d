"""Proposals for things that rest on furniture."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ..scene.boxes import Array
from ..scene.surfaces import Surface
from .layout import COLUMNS, CORE, HEIGHT, SIZE, SUPPORTER, YAW, Layout, X, Y, Z, boxes_of
from .parse_tree import Piece

Surfaces = Callable[[str, str, Sequence[float]], list[Surface]]

_TRIES = 24


def fitting_surfaces(piece: Piece, holder: Piece, surfaces: Surfaces) -> list[Surface]:
    """The holder's surfaces that are large enough for the piece, and at a height where it belongs."""
    (width, depth, height), (lowest, highest) = piece.size, piece.terminal.elevation
    return [
        surface
        for surface in surfaces(holder.category, holder.name, holder.size.tolist())
        if width <= surface.x[1] - surface.x[0]
        and depth <= surface.y[1] - surface.y[0]
        and height <= surface.headroom
        and lowest <= holder.bottom + surface.z + 1e-6 <= highest
    ]


def on_supporters(
    layout: Layout, piece: int, hosts: list[int], surfaces: Surfaces, rng: np.random.Generator, *, anywhere: bool
) -> Array:
    """Rows for a piece on these hosts: at the spots that it likes, or anywhere."""
    terminal = layout.pieces[piece].terminal
    hosts = [host for host in hosts if not terminal.against_wall or layout.backed[host] or layout.kept[host]]
    found = {host: _surfaces_for(layout, piece, host, surfaces) for host in hosts}
    options = [(host, surface) for host in hosts for surface in found[host]]
    if not options:
        return np.empty((0, COLUMNS))
    owners = np.array([host for host, _ in options])
    chances = 1 / np.bincount(owners)[owners]  # a bookshelf is not likelier for having many boards
    picks = rng.choice(len(options), _TRIES, p=chances / chances.sum())
    patches = np.array([_patch(surface) for _, surface in options])[picks]
    spans = np.array([_patch(_widened(surface, found[host])) for host, surface in options])[picks]
    turn = np.radians(terminal.twist) * rng.uniform(-1, 1, _TRIES)
    spots = rng.uniform(-1, 1, (_TRIES, 2))
    if terminal.spots and not anywhere:
        spots = np.clip(rng.choice(terminal.spots, _TRIES) + terminal.scatter * spots, -1, 1)
    rows = np.repeat(layout.rows[None, piece], _TRIES, axis=0)
    rows[:, SIZE], rows[:, CORE], rows[:, SUPPORTER] = layout.pieces[piece].size, -1, owners[picks]
    play = np.maximum(spans[:, 2:4] - _extents(rows, turn), 0) * np.where(patches[:, 5:], 0.6, 1)
    holders = layout.rows[owners[picks]]
    rows[:, X], rows[:, Y] = boxes_of(holders).to_world(*(spans[:, :2] + spots * play).T)
    rows[:, YAW] = holders[:, YAW] + turn
    return _resting_on(layout, rows, patches)


def settled(layout: Layout, piece: int, rows: Array, surfaces: Surfaces) -> Array:
    """Lower rows onto what their core rests on or sits at, as a plate is laid before a chair."""
    core = layout.rows[int(rows[0, CORE])]
    host = int(core[SUPPORTER] if core[SUPPORTER] >= 0 else core[CORE])
    if host < 0 or not (options := _surfaces_for(layout, piece, host, surfaces)):
        return rows[:0]
    rows[:, SUPPORTER] = host
    return _resting_on(layout, rows, np.array([_patch(options[-1])] * len(rows)))


def _surfaces_for(layout: Layout, piece: int, host: int, surfaces: Surfaces) -> list[Surface]:
    row = layout.rows[host]
    placed = replace(layout.pieces[host], size=row[SIZE].round(4), bottom=row[Z] - row[HEIGHT] / 2)
    return fitting_surfaces(layout.pieces[piece], placed, surfaces)


def _widened(surface: Surface, siblings: list[Surface]) -> Surface:
    """Spots are places on a whole level, such as the two ends of a sofa with a surface for each seat."""
    ends = [end for other in siblings if other.z == surface.z for end in other.x]
    return replace(surface, x=(min(ends), max(ends)))


def _patch(surface: Surface) -> tuple[float, ...]:
    """Middle x and y, half width and depth, height, and whether it is round."""
    (left, right), (front, back) = surface.x, surface.y
    return (left + right) / 2, (front + back) / 2, (right - left) / 2, (back - front) / 2, surface.z, surface.round


def _extents(rows: Array, turn: Array) -> Array:
    half = rows[:, SIZE][:, :2] / 2
    return half * np.abs(np.cos(turn))[:, None] + half[:, ::-1] * np.abs(np.sin(turn))[:, None]


def _resting_on(layout: Layout, rows: Array, patches: Array) -> Array:
    """The rows that lie wholly on their patches, set down on them."""
    holder_rows = layout.rows[rows[:, SUPPORTER].astype(int)]
    holders = boxes_of(holder_rows)
    offset = np.column_stack(holders.to_local(rows[:, X], rows[:, Y])) - patches[:, :2]
    reach = (np.abs(offset) + _extents(rows, rows[:, YAW] - holder_rows[:, YAW])) / patches[:, 2:4]
    rows[:, Z] = holders.bottom + patches[:, 4] + rows[:, HEIGHT] / 2
    return rows[np.where(patches[:, 5], np.hypot(*reach.T), reach.max(axis=1)) <= 1 + 1e-9]
