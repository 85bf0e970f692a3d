"""Where the copies of a part go: each modifier maps a stack of 4x4 matrices to a new one."""

import math
from typing import Any, NamedTuple

import numpy as np

from ..scene.boxes import Array
from ..scene.errors import InputError
from .recipe import MAX_TRIANGLES, Part
from .recipe_solids import disc_directions, sphere_points


class TooManyError(InputError):
    """More triangles than a shape may have."""


class Stretch(NamedTuple):
    """What `row` and `fill` need to know of the stretch to come, in order to undo it."""

    squeeze: Array  # per axis, the length to draw for each metre that a repeated part should keep
    low: Array  # the shape's own bounds
    high: Array


def placements(part: Part, bounds: tuple[Array, Array], stretch: Stretch, noise: np.random.Generator) -> Array:
    middle = (bounds[0] + bounds[1]) / 2
    stack = np.eye(4)[None]
    for word, values in part.steps:
        count = len(stack)
        if word in ("turn", "spin"):
            angles = np.array([values]) * (noise.uniform(-1, 1, (count, 3)) if word == "spin" else 1)
            stack = stack @ _moves([middle]) @ _turns(angles) @ _moves([-middle])
        elif word == "vary":
            foot = np.array([*middle[:2], bounds[0][2]])
            sizes = 1 - noise.uniform(0, values[0], (count, 1)).repeat(3, axis=1)
            stack = stack @ _moves([foot]) @ _scales(sizes) @ _moves([-foot])
        elif word == "shake":
            stack = _moves(noise.uniform(-1, 1, (count, 3)) * values) @ stack
        else:
            copies = _copies(word, values, stretch)
            _check_count(count * len(copies))
            stack = (copies[:, None] @ stack).reshape(-1, 4, 4)
    return stack


def _check_count(count: float) -> None:
    if count > MAX_TRIANGLES / 4:
        raise TooManyError(f"{count:,.0f} copies would pass the limit of {MAX_TRIANGLES:,} triangles")


def _copies(word: str, values: tuple[Any, ...], stretch: Stretch) -> Array:
    match word:
        case "move":
            return _moves([values])
        case "swing":
            return _turns([values])
        case "mirror":
            signs = {axis: (1, -1) if axis in values[0] else (1,) for axis in "xy"}
            return _scales([(x, y, 1) for x in signs["x"] for y in signs["y"]])
        case "row" | "fill":
            return _following_size(stretch, word, *values)
    count, *rest = values
    places = np.arange(count)[:, None]
    match word:
        case "repeat":
            return _moves(places * rest)
        case "around":
            return _turns(places * (0, 0, 360 / count))
        case "spiral":
            return _moves(places * (0, 0, rest[1])) @ _turns(places * (0, 0, rest[0]))
        case "heap":
            out = np.sqrt(places / max(count - 1, 1))
            return _moves(np.hstack([disc_directions(count) * out / 2, 1 - out**2]) * rest)
        case _:
            return _moves(sphere_points(count) * rest / 2)


def _following_size(stretch: Stretch, word: str, axis: int, span: tuple[float, float], pitch: float) -> Array:
    (start, end), squeeze = span, float(stretch.squeeze[axis])
    # A post at the end of a fence stays at the end, however slim it now is beside the whole.
    low, high = stretch.low[axis], stretch.high[axis]
    if axis != 2 and squeeze < 1:
        start = low + (start - low) * squeeze if start - low < pitch / 2 else start
        end = high - (high - end) * squeeze if high - end < pitch / 2 else end
    cells = max(1, round((end - start) / (pitch * squeeze)))
    _check_count(cells)
    if word == "row":
        places, size = np.linspace(start, end, cells + 1), squeeze
    else:
        cell = (end - start) / cells
        places, size = start + (np.arange(cells) + (0 if axis == 2 else 0.5)) * cell, cell / pitch
    direction = np.eye(3)[axis]
    return _moves(places[:, None] * direction) @ _scales([1 + (size - 1) * direction])


def _moves(offsets: Any) -> Array:
    matrices = np.tile(np.eye(4), (len(offsets), 1, 1))
    matrices[:, :3, 3] = offsets
    return matrices


def _scales(sizes: Any) -> Array:
    return np.column_stack([sizes, np.ones(len(sizes))])[:, None] * np.eye(4)


def _turns(degrees: Any) -> Array:
    """About x, then y, then z."""
    total = np.eye(4)[None]
    for axis, angles in enumerate(np.asarray(degrees, dtype=float).T * math.pi / 180):
        if angles.any() or axis == 2:
            a, b = (axis + 1) % 3, (axis + 2) % 3
            matrices = np.tile(np.eye(4), (len(angles), 1, 1))
            matrices[:, a, a] = matrices[:, b, b] = np.cos(angles)
            matrices[:, b, a], matrices[:, a, b] = np.sin(angles), -np.sin(angles)
            total = matrices @ total
    return total
