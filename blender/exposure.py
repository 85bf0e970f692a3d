"""Exposure and white balance, judged from a rendered picture."""

import math

import numpy as np

from ..scene.boxes import Array
from ..scene.look import Light

_LUMA = np.array([0.2126, 0.7152, 0.0722])
_MIDDLE, _HIGHLIGHT = 0.41, 0.72  # where the mean and the bright end of a picture should lie
_NEUTRAL = np.array([1.03, 1.0, 0.96])  # a little warmer than white
# The share of a colour cast that is removed, and the stops that are added: dusk must still look like dusk.
_CORRECTED: dict[Light, float] = {"day": 0.7, "evening": 0.35, "night": 0.35}
_STOPS: dict[Light, float] = {"day": 0.0, "evening": -0.35, "night": -0.65}
_MOONLIGHT = -2.6
_USUAL_ALBEDO = 0.45


def exposure(radiance: Array, albedo: Array, hour: Light, outdoor: bool) -> float:
    """In stops. Between what the mean asks for and what the light surfaces do, so that dark furniture stays dark."""
    luma = radiance @ _LUMA + 1e-4
    highlight = np.quantile(luma, 0.85)
    stops = _MOONLIGHT if outdoor and hour == "night" else _STOPS[hour]
    # A meter takes dark walls for a lack of light, and would turn brick a pale pink.
    stops = min(stops, 0.6 * math.log2(max((albedo @ _LUMA).mean() / _USUAL_ALBEDO, 0.5)))
    mean = np.minimum(luma, highlight).mean()
    return float(np.clip(math.log2(_MIDDLE / mean * _HIGHLIGHT / highlight) / 2, -6, 6)) + stops


def white_point(radiance: Array, albedo: Array, hour: Light) -> Array:
    """The colour to show as white. It is that of the light on pale surfaces, so a green wall is no cast."""
    pale = albedo.min(axis=-1) > 0.15
    if not pale.any():
        return np.ones(3)
    light = np.median(radiance[pale] / albedo[pale], axis=0) + 1e-6
    cast = np.clip(light / (light @ _LUMA) / _NEUTRAL, 0.6, 1.5) ** _CORRECTED[hour]
    return cast / (cast @ _LUMA)
