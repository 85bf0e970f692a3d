"""Depth, normals and instances, from one ray through the middle of each pixel."""

from typing import NamedTuple

import bpy
import numpy as np

from ..scene.boxes import Array
from .camera import View
from .datablocks import configure
from .labels import INSTANCE
from .nodes import Graph
from .stage import new_stage, render_passes, stack

_AOV = "Instance"


class Truth(NamedTuple):
    """All three are 0 where nothing is hit."""

    depth: Array  # float32 [H, W]
    normal: Array  # float16 [H, W, 3]
    instance: Array  # uint16 [H, W]


def new_truth_stage(collection: bpy.types.Collection, resolution: tuple[int, int]) -> bpy.types.Scene:
    """Always Cycles, whose passes are full floats. One opaque material makes glass a surface and drops bump maps."""
    stage = new_stage("Ground truth", collection, resolution)
    # Passes are filtered like colour, so any more samples or any wider filter would blend labels.
    configure(stage.cycles, samples=1, pixel_filter_type="BLACKMAN_HARRIS", filter_width=0.01)
    configure(stage.cycles, use_adaptive_sampling=False, use_denoising=False, max_bounces=0, use_light_tree=False)
    layer = stage.view_layers[0]
    configure(layer, use_pass_z=True, use_pass_normal=True, pass_alpha_threshold=0, material_override=_labeller())
    configure(layer.aovs.add(), name=_AOV, type="VALUE")
    return stage


def render_truth(stage: bpy.types.Scene, camera: bpy.types.Object, view: View) -> Truth:
    passes = render_passes(stage, camera)
    instance = passes[f"{_AOV}.X"].round().astype(np.uint16)
    hit = instance > 0
    normal = stack(passes, "Normal", "XYZ") @ view.world_from_camera[:3, :3]
    normal /= np.maximum(np.linalg.norm(normal, axis=-1, keepdims=True), 1e-9)
    # Cycles turns normals by their face, which near a silhouette can leave a smooth one pointing away.
    normal[(normal * view.pixel_rays()).sum(axis=-1) > 0] *= -1
    normal[~hit] = 0
    return Truth(np.where(hit, passes["Depth.Z"], 0).astype(np.float32), normal.astype(np.float16), instance)


def _labeller() -> bpy.types.Material:
    material = bpy.data.materials.new("Labels")
    graph = Graph(material)
    # What an object instances gets that object's label.
    instance = graph.node("Attribute", attribute_type="INSTANCER", attribute_name=INSTANCE).outputs[2]
    graph.node("OutputAOV", {"Value": instance}, aov_name=_AOV)
    graph.node("OutputMaterial", {"Surface": graph.output("BsdfDiffuse")})
    return material
