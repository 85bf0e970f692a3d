"""Meshes and materials for the objects of a scene, as plain arrays and descriptions."""

from .build import build_mesh, has_design, mesh_key
from .matching import FITTING, GOOD, fit, usual_size
from .mesh import Bulb, Finish, Material, Mesh
from .recipe import reference as shape_reference
from .stored_shapes import check_shape, lacking_shapes, mark_stand_ins, shapes_of, store_shapes
from .style import Style, style_for

__all__ = [
    "FITTING",
    "GOOD",
    "Bulb",
    "Finish",
    "Material",
    "Mesh",
    "Style",
    "build_mesh",
    "check_shape",
    "fit",
    "has_design",
    "lacking_shapes",
    "mark_stand_ins",
    "mesh_key",
    "shape_reference",
    "shapes_of",
    "store_shapes",
    "style_for",
    "usual_size",
]
