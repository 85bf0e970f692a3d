"""`bpy.ops.scenewright.*`. They import numpy and the rest only when run, so that enabling the add-on is quick."""

import bpy

from .generate_room import GenerateRoom
from .render_ground_truth import RenderGroundTruth

_OPERATORS = (GenerateRoom, RenderGroundTruth)


def register() -> None:
    for operator in _OPERATORS:
        bpy.utils.register_class(operator)


def unregister() -> None:
    for operator in _OPERATORS:
        bpy.utils.unregister_class(operator)
