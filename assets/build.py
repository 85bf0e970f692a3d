"""From an object of the document to its mesh."""

import random
from dataclasses import replace
from typing import NamedTuple

from ..scene.document import SceneObject
from .catalogue import DESIGNS, Piece, suitable_designs
from .designs.stand_in import STAND_IN
from .mesh import Mesh
from .shape import about, join
from .style import Style

_THINNEST = 1e-4  # a box with no thickness gets this much, so that its two sides do not coincide
_LARGEST = 8.0  # a larger piece is drawn at this size and stretched, which bounds its triangles


class MeshKey(NamedTuple):
    category: str
    name: str
    size: tuple[float, ...]
    on_wall: bool
    style: Style
    color: str | None


def mesh_key(obj: SceneObject, style: Style) -> MeshKey:
    """All that a mesh depends on: objects with equal keys can share one."""
    size = tuple(max(round(float(side), 4), _THINNEST) for side in obj.size)
    return MeshKey(obj.category, obj.name, size, obj.support == "wall", style, obj.color)


def has_design(category: str) -> bool:
    """False where `build_mesh` can give only a stand-in."""
    return category in DESIGNS


def build_mesh(obj: SceneObject, style: Style) -> Mesh:
    """A mesh whose bounds are the object's box."""
    key = mesh_key(obj, style)
    width, depth, height = key.size
    rng = random.Random(f"{key.category} {key.name} {key.size} {style.variant}")
    piece = Piece(key.category, key.name, width, depth, height, key.on_wall, style, rng)
    design = rng.choice(suitable_designs(piece) or [STAND_IN])
    drawn = [min(max(side, least), _LARGEST) for side, least in zip(key.size, design.least, strict=True)]
    shape = join(design.draw(replace(piece, width=drawn[0], depth=drawn[1], height=drawn[2])))
    mesh = shape.fitted(about(0, width / 2), about(0, depth / 2), (0, height)).to_mesh()
    if key.color:
        return replace(mesh, materials=(replace(mesh.materials[0], color=key.color), *mesh.materials[1:]))
    return mesh
