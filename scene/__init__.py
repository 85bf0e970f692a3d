"""The scene document, box geometry, walking, the rules of a sound room, and the plan drawing."""

from .document import Scene, SceneObject, read_scene
from .errors import InputError
from .plan import draw_plan
from .rules import Finding, check

__all__ = ["Finding", "InputError", "Scene", "SceneObject", "check", "draw_plan", "read_scene"]
