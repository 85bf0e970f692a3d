"""A view and its ground truth side by side, for people."""

import numpy as np

from ..scene.boxes import Array
from ..scene.view_labels import Truth

_NEAR_TO_FAR = np.array([(255, 240, 160), (250, 150, 60), (205, 65, 105), (110, 35, 130), (30, 20, 80)])


def preview(rgb: Array, truth: Truth, semantic: Array) -> Array:
    """The picture, depth, normals, instances and classes. Where nothing is hit they are black."""
    normals = (truth.normal.astype(np.float32) * [1, -1, -1] + 1) * 127.5  # the usual colours: blue faces the eye
    panels = [_depth_colors(truth.depth), normals, _id_colors(truth.instance), _id_colors(semantic)]
    hit = truth.instance[..., None] > 0
    return np.hstack([rgb, *((panel * hit).astype(np.uint8) for panel in panels)])


def _depth_colors(depth: Array) -> Array:
    known = depth[depth > 0]
    near, far = np.quantile(known, (0, 0.98)) if known.size else (1.0, 1.0)
    stops = np.geomspace(near, far + 1e-3, len(_NEAR_TO_FAR))
    return np.dstack([np.interp(depth, stops, channel) for channel in _NEAR_TO_FAR.T])


def _id_colors(ids: Array) -> Array:
    """Steps of the golden ratio keep the hues of neighbouring ids far apart."""
    number = np.arange(int(ids.max()) + 1)[:, None]
    hue = 0.5 + 0.5 * np.cos(2 * np.pi * (number * 0.618034 - np.arange(3) / 3))
    return ((30 + 225 * hue) * (1 - 0.17 * (number % 3)))[ids]
