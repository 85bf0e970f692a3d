"""The colour picture: render settings, exposure and white balance."""

import math
from typing import Literal

import bpy
import numpy as np

from ..scene.boxes import Array
from .datablocks import configure
from .eevee import use_eevee
from .stage import develop, new_stage, render_passes, stack
from .world import new_world

Engine = Literal["cycles", "eevee"]

_SAMPLES = 8
_MANY_LIGHTS = 12  # from here on the light tree pays for itself
_LUMA = np.array([0.2126, 0.7152, 0.0722])
_MIDDLE, _HIGHLIGHT = 0.36, 0.9  # where the mean and the bright end of a picture should lie


def new_picture_stage(
    collection: bpy.types.Collection, resolution: tuple[int, int], engine: Engine, *, outdoor: bool
) -> bpy.types.Scene:
    stage = new_stage(collection.name, collection, resolution)
    stage.world = new_world(outdoor=outdoor)
    configure(stage.view_settings, view_transform="AgX", look="AgX - Medium High Contrast", use_white_balance=True)
    if engine == "eevee":
        use_eevee(stage)
        return stage
    cycles = stage.cycles
    configure(cycles, samples=_SAMPLES, use_adaptive_sampling=False, sample_clamp_indirect=4.0, filter_width=1.3)
    configure(cycles, max_bounces=6, transparent_max_bounces=16, caustics_reflective=False, caustics_refractive=False)
    configure(cycles, use_light_tree=sum(item.type == "LIGHT" for item in collection.objects) >= _MANY_LIGHTS)
    # After the first bounces, the world's even light stands in for all the rest.
    configure(cycles, use_fast_gi=True, fast_gi_method="REPLACE", ao_bounces=2, ao_bounces_render=2)
    configure(stage.world.light_settings, distance=0.5)
    if has_denoiser():
        configure(cycles, use_denoising=True, denoising_prefilter="FAST", denoising_quality="BALANCED")
    else:
        configure(cycles, use_denoising=False, samples=6 * _SAMPLES)
    return stage


def has_denoiser() -> bool:
    import _cycles  # type: ignore[import-not-found]  # built into Blender

    return bool(_cycles.with_openimagedenoise)


def render_picture(stage: bpy.types.Scene, camera: bpy.types.Object) -> Array:
    """8-bit sRGB, `[H, W, 3]`. The stage keeps the exposure and the white balance that were metered for it."""
    radiance = np.nan_to_num(stack(render_passes(stage, camera), "Combined", "RGB")).clip(0, 1e4)
    configure(stage.view_settings, exposure=_exposure(radiance), white_balance_whitepoint=_white_point(radiance))
    return develop(stage, radiance)


def _exposure(radiance: Array) -> float:
    """In stops. Between what the mean asks for and what the light surfaces do, so that dark furniture stays dark."""
    luma = radiance @ _LUMA + 1e-4
    highlight = np.quantile(luma, 0.85)
    mean = np.minimum(luma, highlight).mean()
    return float(np.clip(math.log2(_MIDDLE / mean * _HIGHLIGHT / highlight) / 2, -6, 6))


def _white_point(radiance: Array) -> tuple[float, ...]:
    """Part of the way to the colour of the light surfaces, so that lamps stay warm and painted walls keep their hue."""
    luma = radiance @ _LUMA
    low, high = np.quantile(luma, (0.6, 0.95))
    tint = radiance[(luma >= low) & (luma <= high)].sum(axis=0) + 1e-6
    warmth = float(np.clip(0.5 * math.log(tint[0] / tint[2]) - 0.03, 0, 0.35))
    return math.exp(0.42 * warmth), 1.0, math.exp(-0.58 * warmth)
