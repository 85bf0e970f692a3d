"""Making the artist's own objects part of a room: they get an id and a category, and nothing else of them changes."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

import bpy
import numpy as np

from ..assets.library.levels import resting_surfaces
from ..scene import Scene, SceneObject
from ..scene.boxes import Array, Boxes
from ..scene.naming import category_of, words_of
from ..scene.supports import with_supports_found
from ..scene.surfaces import Surface
from ..scene.vocabulary import OPENINGS, SEATS_AND_BEDS
from . import labels
from .reading import entry_for, measure, owner_of
from .room import PINNED
from .stamps import is_ours, without_number
from .triangles import mesh_arrays, solid_instances
from .workspace import inverse, world_matrix


def wholes(objects: Iterable[bpy.types.Object]) -> list[bpy.types.Object]:
    """Those of the artist's objects among these that do not descend from another of them."""
    theirs = {item for item in objects if not is_ours(item) and item.type not in ("CAMERA", "LIGHT")}
    return sorted((item for item in theirs if not theirs & set(_ancestors(item))), key=lambda item: item.name)


def described(
    scene: Scene, objects: Sequence[bpy.types.Object], layer: bpy.types.ViewLayer, frame: Array, category: str = ""
) -> dict[bpy.types.Object, SceneObject]:
    """Pinned entries for the document of a room at `frame`. Without a category, each object's name gives one."""
    corners = measure(layer, partial(owner_of, also=objects))
    taken, entries = {item.id for item in scene.objects}, {}
    for item in (item for item in objects if item in corners):
        name = without_number(item.name)
        entry = entry_for(item, "", labels.UNKNOWN, name, scene, inverse(frame), corners[item])
        word = category or str(item.get(labels.CATEGORY) or opening_named(name) or _guess(entry))
        new_id = next(free for number in itertools.count() if (free := f"own_{word}_{number}") not in taken)
        taken.add(new_id)
        entry = entry_for(item, new_id, word, name, scene, inverse(frame), corners[item])
        entries[item] = replace(entry, extra={"pinned": True})
    together = replace(scene, objects=[*scene.objects, *entries.values()])
    found = with_supports_found(together, {entry.id for entry in entries.values()})
    return dict(zip(entries, found.objects[len(scene.objects) :], strict=True))


def adopt(
    item: bpy.types.Object, entry: SceneObject, room: bpy.types.Collection, floor: bpy.types.Object | None
) -> None:
    item[labels.ID], item[labels.CATEGORY], item[labels.NAME], item[PINNED] = entry.id, entry.category, entry.name, True
    join(item, room)
    if floor and not item.parent and item not in _ancestors(floor):
        set_parent(item, floor)


def join(item: bpy.types.Object, room: bpy.types.Collection) -> None:
    """It stays in its own collections too."""
    if room not in item.users_collection:
        room.objects.link(item)


def set_parent(item: bpy.types.Object, parent: bpy.types.Object) -> None:
    """Without moving it or changing its location."""
    above = world_matrix(item.parent) @ item.matrix_parent_inverse if item.parent else None
    item.parent = parent
    inverse = world_matrix(parent).inverted_safe()
    item.matrix_parent_inverse = inverse @ above if above else inverse


def opening_named(name: str) -> str | None:
    """For "Front door" and "Window_L", but not for "door mat"."""
    words = [word for word in words_of(name) if len(word) > 1 and word not in ("frame", "left", "right")]
    return words[-1] if words and words[-1] in OPENINGS else None


def measured_surfaces(
    objects: dict[str, bpy.types.Object], scene: Scene, frame: Array, depsgraph: bpy.types.Depsgraph
) -> dict[str, list[Surface]]:
    """Where things can rest on these objects, from their meshes as they are."""
    ids = {item: object_id for object_id, item in objects.items()}
    triangles: dict[str, list[Array]] = {object_id: [] for object_id in objects}
    for shown, part, matrix in solid_instances(depsgraph) if objects else ():
        if (owner := owner_of(part, ids)) in ids:
            assert isinstance(shown.data, bpy.types.Mesh)
            vertices, indices = mesh_arrays(shown.data)
            into_room = inverse(frame) @ matrix
            triangles[ids[owner]].append((vertices @ into_room[:3, :3].T + into_room[:3, 3])[indices])
    found = {}
    for entry in (entry for entry in scene.objects if entry.id in objects):
        x, y, z = np.moveaxis(np.concatenate([np.empty((0, 3, 3)), *triangles[entry.id]]), -1, 0)
        local = np.stack([*Boxes.of([entry]).pick(0).to_local(x, y), z - entry.bottom], axis=-1)
        found[entry.id] = resting_surfaces(local, soft=entry.category in SEATS_AND_BEDS) if len(local) else []
    return found


def _guess(entry: SceneObject) -> str:
    return category_of(entry.name, entry.size, "standing" if entry.bottom < 1.2 else "mounted")


def _ancestors(item: bpy.types.Object) -> list[bpy.types.Object]:
    found = []
    while parent := item.parent:
        found.append(item := parent)
    return found
