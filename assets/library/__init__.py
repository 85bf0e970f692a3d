"""The user's own models: finding and indexing them, and choosing among them. Nothing here imports bpy."""

from .library import Library
from .stored import credits, missing_models

__all__ = ["Library", "credits", "missing_models"]
