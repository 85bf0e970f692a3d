"""Measuring loose triangles, given as their corners `[T, 3, 3]`."""

import numpy as np

from ..scene.boxes import Array

_EVEN_STEPS = np.array([0.7548776662466927, 0.5698402909980532])  # the R2 sequence, which leaves no holes


def areas_and_normals(corners: Array) -> tuple[Array, Array]:
    cross = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    length = np.linalg.norm(cross, axis=1)
    return length / 2, cross / np.maximum(length, 1e-30)[:, None]


def scatter(corners: Array, count: int) -> tuple[Array, Array]:
    """Points spread evenly over the triangles, and the triangle of each."""
    total = np.cumsum(areas_and_normals(corners)[0], dtype=float)
    order = np.arange(count) + 0.5
    faces = np.minimum(np.searchsorted(total, order * total[-1] / max(count, 1)), len(corners) - 1)
    shares = order[:, None] * _EVEN_STEPS % 1
    shares = np.where(shares.sum(axis=1, keepdims=True) > 1, 1 - shares, shares)
    first, second, third = corners[faces].transpose(1, 0, 2)
    return first + shares[:, :1] * (second - first) + shares[:, 1:] * (third - first), faces
