"""How heavy an object is, and where its weight lies."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..scene.boxes import Array
from .triangles import scatter

_BALLASTED = ("plant", "tree", "floor_lamp", "table_lamp", "monitor", "tv", "laptop", "vase")  # pots and weighted feet
_BALLAST, _BASE_HEIGHT = 0.7, 0.12  # shares of the mass and of the height
_LIGHTEST = 0.01


class Inertia(NamedTuple):
    mass: float
    center: Array
    tensor: Array  # 3 x 3, about the center


def inertia_of(category: str, corners: Array) -> Inertia:
    """Furniture is made of boards and tubes, so the mass is spread over the surface of its triangles `[T, 3, 3]`."""
    size = np.maximum(np.ptp(corners, axis=(0, 1)), 0.005)
    # Larger things are emptier.
    density = _densities().get(category) or float(np.clip(90 * size.prod() ** -0.15, 50, 500))
    mass, points = max(density * float(size.prod()), _LIGHTEST), scatter(corners, 2000)[0]
    shares = np.full(len(points), 1 / len(points))
    base = points[:, 2] < corners[..., 2].min() + _BASE_HEIGHT * size[2]
    if category in _BALLASTED and base.any():
        shares = (1 - _BALLAST) * shares + _BALLAST * base / base.sum()
    center = shares @ points
    spread = (points - center).T * shares @ (points - center) + np.eye(3) * 0.002**2
    return Inertia(mass, center, mass * (np.trace(spread) * np.eye(3) - spread))


@cache
def _densities() -> dict[str, float]:
    table = tomllib.loads(Path(__file__).with_name("densities.toml").read_text(encoding="utf-8"))
    return {category: float(density) for density, categories in table.items() for category in categories.split()}
