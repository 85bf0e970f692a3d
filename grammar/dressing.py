"""Proposals for what comes after the furniture: rugs, and all that hangs or rests. Each moves an address too."""

from collections.abc import Callable, Sequence

import numpy as np

from ..scene.boxes import Array
from ..scene.surfaces import Surface
from .layout import (
    ANCHOR,
    COLUMNS,
    CORE,
    DEPTH,
    HEIGHT,
    SIZE,
    SUPPORTER,
    WIDTH,
    YAW,
    Candidates,
    Layout,
    X,
    Y,
    Z,
    boxes_of,
)
from .model import Slot
from .moves import along_walls, follow
from .slots import anchor, draw_gap

Surfaces = Callable[[str, str, Sequence[float]], list[Surface]]

_TRIES = 24
_FARTHEST_BEHIND_CORE = 0.1
_WIDEST_OVER_CORE = 0.9  # a picture is narrower than the furniture below it


def readdress(layout: Layout, piece: int, surfaces: Surfaces, rng: np.random.Generator) -> Candidates | None:
    """Places for one piece at every address that is open to it; None if there is none."""
    possible = np.isfinite(layout.address_cost[piece])
    hosts = np.flatnonzero(possible[:-1] & layout.present & (np.arange(len(layout.pieces)) != piece)).tolist()
    slot = layout.pieces[piece].terminal.slot
    if layout.resting[piece] and not slot:
        parts = [_on_supporters(layout, piece, hosts, surfaces, rng)]
    else:
        parts = [_in_slots(layout, piece, core, slot or Slot(), rng) for core in hosts]
        if layout.resting[piece]:
            parts = [_settled(layout, piece, rows, surfaces) for rows in parts]
        elif possible[-1]:
            free = _on_its_own(layout, piece, rng)
            # Each address gets as many candidates, or the one with the most would win by numbers.
            parts = [*(np.resize(rows, free.shape) for rows in parts), free]
    rows = np.concatenate([np.empty((0, COLUMNS)), *parts])
    return Candidates(np.array([piece]), rows[:, None]) if len(rows) else None


def _in_slots(layout: Layout, piece: int, core: int, slot: Slot, rng: np.random.Generator) -> Array:
    entry, core_row = layout.pieces[piece], layout.rows[core]
    rows = np.repeat(layout.rows[None, piece], len(slot.sides), axis=0)
    size, bottom, core_top = entry.size.copy(), entry.bottom, core_row[Z] + core_row[HEIGHT] / 2
    if slot.wider is not None:
        size[0] = core_row[WIDTH] + slot.wider
    elif layout.hung[piece] and slot.sides == ("over",):
        size[[0, 2]] *= min(1, _WIDEST_OVER_CORE * core_row[WIDTH] / size[0])
    if slot.above:
        bottom = max(bottom, core_top + rng.uniform(*slot.above))
    if slot.higher is not None:
        size[2] = min(core_top + slot.higher, layout.height) - bottom
    size = np.maximum(size, 0.001)
    gap = slot.gap if layout.hung[piece] and slot.sides == ("front",) else draw_gap(entry, slot, rng.random())
    rows[:, SIZE], rows[:, CORE], rows[:, SUPPORTER] = size, core, -1
    rows[:, ANCHOR] = [anchor(slot, side, core_row[SIZE], size, gap) for side in slot.sides]
    if layout.hung[piece] and slot.sides != ("front",):
        flush = (core_row[DEPTH] - size[1]) / 2
        rows[:, ANCHOR][:, 1:3] = flush, flush + _FARTHEST_BEHIND_CORE
    rows[:, Z] = layout.height - size[2] / 2 if layout.overhead[piece] else bottom + size[2] / 2
    follow(layout, piece, rows, layout.rows[[core] * len(rows)])
    return rows


def _on_its_own(layout: Layout, piece: int, rng: np.random.Generator) -> Array:
    entry, floor = layout.pieces[piece], layout.floor
    layout_row = layout.rows[piece].copy()
    layout_row[SIZE], layout_row[Z] = entry.size, entry.bottom + entry.size[2] / 2
    if layout.hung[piece]:
        return along_walls(layout, piece, np.repeat(layout_row[None], 2 * _TRIES, axis=0), rng)
    rows = np.repeat(layout_row[None], _TRIES, axis=0)
    rows[:, :2], rows[:, CORE] = rng.uniform(floor.low, floor.high, (_TRIES, 2)), -1
    rows[:, YAW] = floor.yaws[floor.lengths.argmax()]
    points = layout.lamp_points if layout.overhead[piece] else layout.middles
    rows[: len(points), :2] = points[:_TRIES]
    if layout.overhead[piece]:
        rows[:, Z] = layout.height - entry.size[2] / 2
    return rows


def _on_supporters(layout: Layout, piece: int, hosts: list[int], surfaces: Surfaces, rng: np.random.Generator) -> Array:
    terminal = layout.pieces[piece].terminal
    options = [(host, surface) for host in hosts for surface in _surfaces_for(layout, piece, host, surfaces)]
    if not options:
        return np.empty((0, COLUMNS))
    owners = np.array([host for host, _ in options])
    chances = 1 / np.bincount(owners)[owners]  # a bookshelf is not likelier for having many boards
    picks = rng.choice(len(options), _TRIES, p=chances / chances.sum())
    patches = np.array([_patch(surface) for _, surface in options])[picks]
    turn = np.radians(terminal.twist) * rng.uniform(-1, 1, _TRIES)
    spots = rng.uniform(-1, 1, (_TRIES, 2))
    if terminal.spots:
        spots = np.clip(rng.choice(terminal.spots, _TRIES) + terminal.scatter * spots, -1, 1)
    rows = np.repeat(layout.rows[None, piece], _TRIES, axis=0)
    rows[:, SIZE], rows[:, CORE], rows[:, SUPPORTER] = layout.pieces[piece].size, -1, owners[picks]
    play = np.maximum(patches[:, 2:4] - _extents(rows, turn), 0) * np.where(patches[:, 5:], 0.6, 1)
    holders = layout.rows[owners[picks]]
    rows[:, X], rows[:, Y] = boxes_of(holders).to_world(*(patches[:, :2] + spots * play).T)
    rows[:, YAW] = holders[:, YAW] + turn
    return _resting_on(layout, rows, patches)


def _settled(layout: Layout, piece: int, rows: Array, surfaces: Surfaces) -> Array:
    """Lower rows onto what their core rests on or sits at, as a plate is laid before a chair."""
    core = layout.rows[int(rows[0, CORE])]
    host = int(core[SUPPORTER] if core[SUPPORTER] >= 0 else core[CORE])
    if host < 0 or not (options := _surfaces_for(layout, piece, host, surfaces)):
        return rows[:0]
    rows[:, SUPPORTER] = host
    return _resting_on(layout, rows, np.array([_patch(options[-1])] * len(rows)))


def _surfaces_for(layout: Layout, piece: int, host: int, surfaces: Surfaces) -> list[Surface]:
    """The host's surfaces that are large enough for the piece, and at a height where it belongs."""
    entry, holder, row = layout.pieces[piece], layout.pieces[host], layout.rows[host]
    (width, depth, height), (lowest, highest) = entry.size, entry.terminal.elevation
    return [
        surface
        for surface in surfaces(holder.category, holder.name, row[SIZE].round(4).tolist())
        if width <= surface.x[1] - surface.x[0]
        and depth <= surface.y[1] - surface.y[0]
        and height <= surface.headroom
        and lowest <= row[Z] - row[HEIGHT] / 2 + surface.z <= highest
    ]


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
