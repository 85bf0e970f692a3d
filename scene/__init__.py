"""The scene document, box geometry, walking, the rules of a sound room, and the plan drawing."""

from .document import Scene, SceneObject, read_scene
from .errors import InputError

__all__ = ["InputError", "Scene", "SceneObject", "read_scene"]
