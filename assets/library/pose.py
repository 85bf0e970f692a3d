"""Guessing which way a model stands and faces, and in what units it was made, from its shape and its kind."""

import tomllib
from functools import cache
from pathlib import Path

import numpy as np

from ...scene.boxes import Array
from ...scene.naming import category_of_kind
from ..matching import usual_size
from ..triangles import areas_and_normals, scatter
from .hints import AXES, UNITS, Hints

Y_UP_TO_Z_UP = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])  # what Blender does to an OBJ or glTF file's axes
_QUARTER_TURN = np.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]])
_ANYTHING = (0.6, 0.5, 0.6, 3.5)
_SPREAD = 1.8  # about the size of a built-in shape

# Costs are minus logarithms of probabilities. glTF, FBX and Blender declare their units and axes, and OBJ does not.
_UNIT_COSTS = {"m": 0.0, "cm": 0.0, "mm": 0.7, "in": 3.5}
_DOUBTING_UNITS, _NO_UNIT_FITS = 3.0, 5.0
_DOUBTING_UP = {".obj": 2.5, ".fbx": 4.0, ".glb": 4.0, ".gltf": 4.0}
_STANDS_ON_ZERO = 3.0

_HIGH_BACKED = ("bed", "sofa", "armchair", "chair", "office_chair", "toilet", "bench", "sink", "laptop")
_FLAT_BACKED = ("wardrobe", "dresser", "bookshelf", "shelf", "cabinet", "tv_stand", "nightstand", "fridge", "stove")
_FLAT_BACKED_TOO = ("washing_machine", "dishwasher", "microwave", "wall_cabinet")


@cache
def usual(kind: str) -> tuple[float, ...] | None:
    """Width, depth and height, and the factor by which a side commonly differs. None for a thing that is not known."""
    if listed := _table().get(kind):
        return tuple(listed)
    if size := usual_size(kind):
        return (*size, _SPREAD)
    return usual(category) if (category := category_of_kind(kind)) != kind else None


@cache
def _table() -> dict[str, list[float]]:
    return tomllib.loads(Path(__file__).with_name("usual.toml").read_text(encoding="utf-8"))


def extents(corners: Array, matrix: Array | None = None) -> Array:
    points = corners.reshape(-1, 3)
    return np.ptp(points if matrix is None else points @ matrix.T, axis=0)


def oddness(size: Array, kind: str) -> float:
    """How unlike its kind a size is, whichever way it is turned about z; 1 is a common deviation."""
    return float(np.sqrt(np.mean(_deviations(size, kind) ** 2)))


def upright(corners: Array, kind: str, suffix: str, hints: Hints) -> Array:
    """The rotation that puts a model's top at +z and its front at -y."""
    if "rotation" in hints:
        return np.array(hints["rotation"])
    from_file = Y_UP_TO_Z_UP if suffix in (".obj", ".glb", ".gltf") else np.eye(3)
    front = from_file @ AXES[hints["front"]] if "front" in hints else None
    if "up" in hints:
        standing = _standing_on(from_file @ AXES[hints["up"]])
    else:
        # A file whose other axis was up lies on its back, or on its face.
        ups = [np.array(up) for up in ((0, 0, 1), (0, -1, 0), (0, 1, 0)) if front is None or not front @ up]
        choices = [_standing_on(up) for up in ups if up[2] or len(ups) < 3 or _may_be_up(up, kind, suffix)]
        standing = min(choices, key=lambda turn: _cost_of_standing(corners, turn, kind, suffix))
    if front is not None:
        return np.array([np.cross(-front, standing[2]), -front, standing[2]])
    turns = _turns_to_face_front(corners @ standing.T, kind)
    return np.linalg.matrix_power(_QUARTER_TURN, turns) @ standing


def metres_per_unit(size: Array, kind: str, suffix: str) -> float:
    """Of a common unit if one makes the model a likely size, and else whatever makes it the usual size."""
    *sides, spread = usual(kind) or _ANYTHING
    ideal = max(sides) / size.max()
    costs = {
        UNITS[unit]: cost + _DOUBTING_UNITS * (suffix != ".obj" and unit != "m") for unit, cost in _UNIT_COSTS.items()
    }
    costs = {scale: cost + (np.log(scale / ideal) / np.log(spread)) ** 2 / 2 for scale, cost in costs.items()}
    best = min(costs, key=lambda scale: costs[scale])
    limit = _NO_UNIT_FITS + _DOUBTING_UNITS * (suffix != ".obj")
    return float(ideal if costs[best] > limit and usual(kind) else best)


def _may_be_up(up: Array, kind: str, suffix: str) -> bool:
    """Only furniture is known well enough to be stood up, and what hangs often has its back at zero."""
    is_known = kind in _table() and not kind.startswith(("wall_", "light_switch", "window", "range_hood"))
    return is_known and (suffix == ".fbx" or (suffix != ".blend" and up[1] < 0))


def _standing_on(up: Array) -> Array:
    """The least rotation that takes an axis to +z. Its rows are the model's right, back and top."""
    right = np.array([0, 0, -up[0]]) if up[0] else np.array([1, 0, 0])
    return np.array([right, np.cross(up, right), up], dtype=float)


def _deviations(size: Array, kind: str) -> Array:
    *likely, spread = usual(kind) or _ANYTHING
    own, other = (np.array([*sorted(sides[:2]), sides[2]]) for sides in (size, likely))
    slight = 0.03  # thin sides vary most
    return np.log((own + slight * own.max()) / (other + slight * other.max())) / np.log(spread)


def _cost_of_standing(corners: Array, turn: Array, kind: str, suffix: str) -> float:
    heights = corners.reshape(-1, 3) @ turn[2]
    cost = 0.0 if turn[2, 2] == 1 else _DOUBTING_UP.get(suffix, 0.0)
    cost -= _STANDS_ON_ZERO * (abs(heights.min()) < 0.01 * np.ptp(heights))
    cost += 3 * _deviations(extents(corners, turn), kind).var()
    return float(cost)


def _turns_to_face_front(corners: Array, kind: str) -> int:
    """Quarter turns. Most models follow their format's convention, so it takes clear evidence to turn one."""
    size, kind = extents(corners), category_of_kind(kind)
    points, faces = scatter(corners, 20_000)
    places = (points - corners.min(axis=(0, 1))) / np.maximum(size, 1e-9) * 2 - 1
    backs = np.array([(0, 1), (1, 0), (0, -1), (-1, 0)])  # where the back is now, if it takes 0 to 3 turns
    evidence = np.array([1.0, 0.0, 0.0, 0.0])
    if kind in _HIGH_BACKED and (top := places[places[:, 2] > 0.6]).size:
        evidence += 5 * backs @ top[:, :2].mean(axis=0)
    if kind in (*_FLAT_BACKED, *_FLAT_BACKED_TOO):
        # Handles keep a front from the side of its box, and open shelves have nothing there.
        normals = areas_and_normals(corners)[1][faces]
        cover = [_share_covered(places, normals, back, size) for back in backs]
        evidence += 2.5 * (cover - np.roll(cover, 2))
    if likely := _table().get(kind):
        width, depth, _, spread = likely
        agreement = np.log(width / depth) * np.log(max(size[0], 1e-9) / max(size[1], 1e-9)) / np.log(spread) ** 2
        evidence[[0, 2]] += np.clip(agreement, -2, 2)
    return int(evidence.argmax())


def _share_covered(places: Array, normals: Array, side: Array, size: Array) -> float:
    """How much of one side of the box has a flat face right on it."""
    reach = min(0.012 * size.max() / max(np.abs(side) @ size[:2], 1e-9), 0.5)
    on_side = (places[:, :2] @ side > 1 - reach) & (np.abs(normals[:, :2] @ side) > 0.99)
    within = np.column_stack([places[on_side, :2] @ side[::-1], places[on_side, 2]])
    return len(np.unique(np.clip((within * 4 + 4).astype(int), 0, 7), axis=0)) / 64
