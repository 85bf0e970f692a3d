"""Meshes and materials for the objects of a scene, as plain arrays and descriptions."""

from .build import build_mesh, has_design, mesh_key
from .mesh import Bulb, Finish, Material, Mesh
from .style import Style, style_for

__all__ = ["Bulb", "Finish", "Material", "Mesh", "Style", "build_mesh", "has_design", "mesh_key", "style_for"]
