"""Scenewright: furnished 3D rooms, rendered with exact ground truth. Importing it does not import bpy."""

__version__ = "0.3.0"


def register() -> None:
    """Add Scenewright's operators and panel to Blender."""
    from . import operators, panels

    operators.register()
    panels.register()


def unregister() -> None:
    """Remove all that `register` added."""
    from . import operators, panels

    panels.unregister()
    operators.unregister()
