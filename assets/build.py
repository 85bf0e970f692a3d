"""From an object of the document to its mesh."""

import random
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ..scene.document import SceneObject
from ..scene.look import design_of
from ..scene.naming import Meaning
from .built_in import variants
from .catalogue import DESIGNS, Piece
from .design_drawing import draw as draw
from .design_drawing import draw_piece
from .matching import FITTING, Match, borrow, is_kind, lies_across, match, match_kind, usual_size_of_kind
from .mesh import Mesh
from .parts import box
from .recipe import Recipe
from .recipe_drawing import draw_recipe
from .recipe_dressing import carved, dressed, emptied, several
from .shape import Shape, join, length, middle
from .style import Style

_THINNEST = 1e-4  # a box with no thickness gets this much, so that its two sides do not coincide
_PLINTH = 0.14  # of a statue's height
_MOST_BOARDS = 20
_MESHES_REMEMBERED = 512  # about 25 MB: the different pieces of several rooms
_PILE_THEMSELVES = ("book", "tire", "towel")


class MeshKey(NamedTuple):
    category: str
    name: str
    size: tuple[float, ...]
    on_wall: bool
    style: Style
    color: str | None
    design: int
    shape: str | None
    declared: bool  # by a program, whose sizes may be any
    holds: bool
    match: Match


def mesh_key(obj: SceneObject, style: Style) -> MeshKey:
    """All that a mesh depends on: objects of one scene with equal keys can share one."""
    size = tuple(max(round(float(side), 4), _THINNEST) for side in obj.size)
    on_wall, shape, declared = obj.support == "wall", obj.extra.get("shape"), "declared" in obj.extra
    holds = bool(obj.extra.get("holds"))
    return MeshKey(
        obj.category, obj.name, size, on_wall, style, obj.color, design_of(obj), shape, declared, holds, match(obj)
    )


def has_design(category: str) -> bool:
    """Whether a design in Python, with the surfaces of `scene.surfaces`, draws this category."""
    return category in DESIGNS


def build_mesh(obj: SceneObject, style: Style, shapes: Mapping[str, Recipe] | None = None) -> Mesh:
    """A mesh whose bounds are the object's box. `shapes` are those of its document, from `shapes_of`.

    The latest meshes are remembered, so its arrays cannot be written to.
    """
    key = mesh_key(obj, style)
    return _mesh(key, shapes.get(key.shape) if shapes and key.shape else None)


def piece_for(obj: SceneObject, style: Style) -> Piece:
    return _piece(mesh_key(obj, style))


@lru_cache(maxsize=_MESHES_REMEMBERED)
def _mesh(key: MeshKey, stored: Recipe | None) -> Mesh:
    found = key.match
    if stored:
        found = Match(Meaning(key.category, 1), 1, (stored,))
    elif key.shape and is_kind(key.shape):
        found = match_kind(Meaning(key.shape, 1), key.size)._replace(score=1)
    mesh = _drawn(found, _piece(key), key).to_mesh()
    for values in (mesh.vertices, mesh.triangles, mesh.material_indices, mesh.grain):
        if values is not None:
            values.setflags(write=False)
    return mesh


def _piece(key: MeshKey) -> Piece:
    """Its random draws follow from the key, colour aside, so a set of chairs matches."""
    width, depth, height = key.size
    rng = random.Random(f"{key.category} {key.name} {key.size} {key.style.variant} {key.design}")
    return Piece(key.category, key.name, width, depth, height, key.on_wall, key.style, rng, design=key.design)


def _drawn(found: Match, piece: Piece, key: MeshKey) -> Shape:
    if found.score < FITTING:
        return draw_piece(replace(piece, category=""), key.color)
    meaning = found.meaning
    if meaning.several and meaning.kind not in _PILE_THEMSELVES and (usual := usual_size_of_kind(meaning.kind)):
        return several(lambda size: _one(match_kind(meaning, size), piece, key, size), usual, key.size)
    if meaning.carved:
        base = _PLINTH * piece.height
        figure = _one(found, piece, key, (0.94 * piece.width, 0.94 * piece.depth, piece.height - base)).at(z=base)
        return carved(figure, box(piece.style.trim, piece.x, piece.y, (0, base), 0.1 * base), key.name, key.color)
    return _one(found, piece, key, key.size)


def _one(found: Match, piece: Piece, key: MeshKey, size: Sequence[float]) -> Shape:
    if found.recipes:
        seed = zlib.crc32(f"{key.name} {key.style.variant}".encode()) + key.design
        recipe = dressed(found.recipes[seed % len(found.recipes)], key.name)
        return draw_recipe(emptied(recipe) if key.holds else recipe, size, key.color, seed, borrow)
    width, depth, height = size
    piece = replace(piece, category=found.meaning.kind, width=width, depth=depth, height=height)
    if key.declared and lies_across(piece.category, size):
        return draw_piece(replace(piece, width=depth, depth=width), key.color).turned(z=-90)
    shape = draw_piece(piece, key.color)
    return shape + _books(piece) if key.declared and piece.category == "bookshelf" and not key.holds else shape


def _books(piece: Piece) -> Shape:
    """For the boards of a bookshelf in which its program put none."""
    rows = []
    for index, board in enumerate(piece.surfaces[:-1][:_MOST_BOARDS]):
        size = (length(board.x), min(length(board.y), 0.22), min(board.headroom, 0.3))
        if min(size) > 0.05:
            rows.append(_row_of_books(size, index).at(middle(board.x), board.y[0] + size[1] / 2, board.z))
    return join(rows)


@lru_cache(maxsize=2 * _MOST_BOARDS)
def _row_of_books(size: tuple[float, float, float], seed: int) -> Shape:
    return draw_recipe(variants("book_spines")[0].recipe, size, None, seed, borrow)
