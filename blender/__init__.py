"""Documents to Blender data, and Blender data to pictures with ground truth. Importing this imports bpy."""

from .render import Engine, render_edited_room, render_scene
from .workspace import add_room, find_room, intruders

__all__ = ["Engine", "add_room", "find_room", "intruders", "render_edited_room", "render_scene"]
