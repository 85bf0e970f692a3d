"""Noise reduction for builds of Blender that have no denoiser."""

import itertools

import numpy as np

from ..scene.boxes import Array

# For each pass: pixels between taps, and how large a step in the logarithm of the light still counts as noise.
_PASSES = ((1, 0.8), (2, 0.3), (4, 0.12))


def smooth(radiance: Array, albedo: Array, normal: Array) -> Array:
    """An edge-avoiding à-trous filter. It blurs the light and not the surface's colour, so patterns stay sharp."""
    surface = albedo + 0.1
    light, guide = radiance / surface, np.dstack([normal / 0.25, albedo / 0.15])
    height, width = light.shape[:2]
    for step, tolerance in _PASSES:
        features = np.dstack([guide, np.log(light.mean(axis=-1) + 0.05) / tolerance])
        margins = ((step, step), (step, step), (0, 0))
        wide_light, wide_features = np.pad(light, margins, "edge"), np.pad(features, margins, "edge")
        total, weights = np.zeros_like(light), np.zeros_like(light[..., :1])
        for row, column in itertools.product((0, step, 2 * step), repeat=2):
            tap = np.s_[row : row + height, column : column + width]
            weight = np.exp(-np.square(wide_features[tap] - features).sum(axis=-1, keepdims=True))
            total += weight * wide_light[tap]
            weights += weight
        light = total / weights
    return light * surface
