"""The Scenewright tab in the 3D view's sidebar."""

import bpy

from ..operators.options import PanelOptions
from .sidebar import GroundTruthPanel, RoomPanel

_CLASSES = (PanelOptions, RoomPanel, GroundTruthPanel)


def register() -> None:
    for added in _CLASSES:
        bpy.utils.register_class(added)
    bpy.types.Scene.scenewright = bpy.props.PointerProperty(type=PanelOptions)  # type: ignore[attr-defined, func-returns-value]


def unregister() -> None:
    del bpy.types.Scene.scenewright  # type: ignore[attr-defined]
    for added in reversed(_CLASSES):
        bpy.utils.unregister_class(added)
