"""From an object of the document to its mesh."""

import random
from dataclasses import replace
from typing import NamedTuple

from ..scene.document import SceneObject
from .catalogue import DESIGNS, Design, Piece, suitable_designs
from .designs.stand_in import STAND_IN
from .mesh import Mesh
from .shape import Shape, join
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
    piece = piece_for(obj, style)
    mesh = draw(piece.rng.choice(suitable_designs(piece) or [STAND_IN]), piece).to_mesh()
    if obj.color:
        return replace(mesh, materials=(replace(mesh.materials[0], color=obj.color), *mesh.materials[1:]))
    return mesh


def piece_for(obj: SceneObject, style: Style) -> Piece:
    """Its random draws follow from the key, colour aside, so a set of chairs matches."""
    key = mesh_key(obj, style)
    width, depth, height = key.size
    rng = random.Random(f"{key.category} {key.name} {key.size} {style.variant}")
    return Piece(key.category, key.name, width, depth, height, key.on_wall, style, rng)


def draw(design: Design, piece: Piece) -> Shape:
    """Drawn at the nearest size that the design can do, then fitted to the piece's box."""
    size = (piece.width, piece.depth, piece.height)
    width, depth, height = (min(max(side, least), _LARGEST) for side, least in zip(size, design.least, strict=True))
    parts = design.draw(replace(piece, width=width, depth=depth, height=height))
    return join(parts).fitted(piece.x, piece.y, piece.z)
