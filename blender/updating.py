"""Bringing a room in Blender in line with a new document, around all that the artist has changed."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ..scene import Scene, SceneObject
from ..scene.document import MOUNTS
from ..scene.family import only, with_pins
from ..scene.vocabulary import OPENINGS
from . import labels
from .changes import Changes, find_changes, parts_of, room_lights
from .datablocks import dependencies, new_data, readable, remove_unused
from .lights import BULB
from .reading import Reading, same_box, take_reading
from .room import BUILT, DOCUMENT, PINNED, build_room, parents_of
from .stamps import STAMP, Inspector, built_alike, disown, is_moved, is_ours, stamp_pose, without_number
from .workspace import ORIGIN, document_of, members, room_matrix

_NOT_SEEN = ("pinned", "group", "line", "rests_in", "tucks_under", "people")


def update_room(
    room: bpy.types.Collection,
    layer: bpy.types.ViewLayer,
    new: Scene,
    shift: tuple[float, float] = (0.0, 0.0),
    *,
    despite_artist: Collection[str] = (),
    quick: bool = False,
    reading: Reading | None = None,
) -> Changes:
    """Objects are matched by id. One that is pinned or was moved by hand stays where it is, unless it is listed in
    `despite_artist`, and one that was edited is never rebuilt. A failure changes nothing. Returns what was kept.

    `shift` is the new document's origin in the old one's frame. With `quick`, where only poses differ, the furniture is
    moved and nothing is built, not even what on the walls follows the furniture. `reading` saves taking another.
    """
    reading = reading or take_reading(room, layer)
    now = [_shifted(item, shift) for item in reading.scene.objects]
    if quick and not any(shift) and _only_poses_differ(document_of(room), reading.scene, new):
        moved = {object_id for object_id, item in reading.objects.items() if is_ours(item) and is_moved(item)}
        changes = Changes(set(), moved, {item.id for item in now if item.pinned}, set(), lights=False)
        new = _around_artist(new, now, changes, despite_artist)
        _Update(room, layer, reading, now, new, changes).pose(reading.objects)
        return changes
    changes = find_changes(room, reading)
    new = _around_artist(new, now, changes, despite_artist)
    with new_data(keep=True):
        fresh = build_room(new)
    if any(shift):
        room[ORIGIN] = [old + step for old, step in zip(room.get(ORIGIN, (0.0, 0.0)), shift, strict=True)]
    _Update(room, layer, reading, now, new, changes).take_over(fresh.collection, despite_artist)
    return changes


def _shifted(item: SceneObject, shift: tuple[float, float]) -> SceneObject:
    return replace(item, center=(item.center[0] - shift[0], item.center[1] - shift[1], item.center[2]))


def _only_poses_differ(stored: Scene, now: Scene, new: Scene) -> bool:
    def look(scene: Scene) -> object:
        objects = {o.id: (o.category, o.name, o.size, o.support == "wall", _seen(o.extra)) for o in scene.objects}
        return scene.floor, scene.height, scene.outdoor, scene.seed, scene.room_type, _seen(scene.extra), objects

    built = {item.id: item for item in stored.objects}
    openings = (item for item in new.objects if item.category in OPENINGS)
    return look(now) == look(new) and all(same_box(item, built.get(item.id)) for item in openings)


def _seen(extra: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in extra.items() if key not in _NOT_SEEN}


def _around_artist(new: Scene, now: list[SceneObject], changes: Changes, despite: Collection[str]) -> Scene:
    """The document as the room will be."""
    fixed = (changes.pinned | changes.moved) - set(despite)
    objects = {item.id: item for item in new.objects}
    for item in now:
        if item.id in objects and item.id in fixed:
            objects[item.id] = replace(item, extra=objects[item.id].extra)
        elif item.id in fixed or item.id in changes.edited or item.id in changes.pinned:
            objects.setdefault(item.id, item)
    listed = [
        item if item.support in objects or item.support in MOUNTS else replace(item, support="floor")
        for item in only(list(objects.values()), set(objects))
    ]
    arriving_pinned = {item.id for item in new.objects if item.pinned} - {item.id for item in now}
    return with_pins(replace(new, objects=listed), changes.pinned | arriving_pinned)


class _Update:
    def __init__(
        self,
        room: bpy.types.Collection,
        layer: bpy.types.ViewLayer,
        reading: Reading,
        now: list[SceneObject],
        new: Scene,
        changes: Changes,
    ) -> None:
        self.room, self.layer, self.old, self.new, self.changes = room, layer, reading.objects, new, changes
        self.inspector = reading.inspector
        self.now = {item.id: item for item in now}
        self.frame = Matrix(room_matrix(room).tolist())
        self.everything = members(room)
        self.parts = parts_of(self.everything)
        self.worlds = {item: item.matrix_world.copy() for item in self.everything}
        self.renamed = without_number(room.name) == readable(reading.scene.name) != readable(new.name)
        self.displaced: set[bpy.types.Object] = set()

    def take_over(self, fresh: bpy.types.Collection, rebuilt: Collection[str]) -> None:
        """Take from a newly built room whatever differs, and remove the rest of it and what it replaces."""
        built = list(fresh.objects)
        spare = dependencies([*built, *self.everything])
        twins = {str(item[labels.ID]): item for item in built if item.get(labels.ID)}
        self._share_materials(built)
        chosen = {key: self._choose(key, twin, rebuilt) for key, twin in twins.items()}
        taken = [*chosen.values(), *self._take_parts(parts_of(built)), *self._take_lights(built, twins, chosen)]
        arriving = [item for item in taken if item not in self.worlds]
        for item in arriving:
            self.room.objects.link(item)
        self.pose(chosen)
        self._pass_on_selection(chosen)
        self.room[BUILT] = fresh[BUILT] if not self.changes.lights else self.room.get(BUILT, fresh[BUILT])
        replaceable = {*self.old.values(), *parts_of(self.everything).values(), *room_lights(self.everything)}
        bulbs = [item for item in self.everything if item.get(BULB) and (item.parent in replaceable or not item.parent)]
        leaving = {*built, *replaceable, *bulbs} - set(taken)
        bpy.data.batch_remove([*leaving, fresh])
        remove_unused(spare)
        _take_freed_names(arriving)
        if self.renamed:
            self.room.name = readable(self.new.name)
        self.layer.update()

    def pose(self, objects: dict[str, bpy.types.Object]) -> None:
        """Put the furniture where the document has it, each on its supporter, and store the document."""
        furniture = [objects[item.id] for item in self.new.objects]
        for entry, item in zip(self.new.objects, furniture, strict=True):
            if item not in self.worlds:
                self.worlds[item] = self.frame @ item.matrix_basis
                self.displaced.add(item)
            elif not same_box(replace(entry, size=self.now[entry.id].size), self.now[entry.id]):
                step = self.frame @ _matrix(entry) @ _matrix(self.now[entry.id]).inverted() @ self.frame.inverted()
                self.worlds[item] = step @ self.worlds[item]
                self.displaced.add(item)
        parents = parents_of(self.new, furniture, self.parts)
        for entry, item, parent in zip(self.new.objects, furniture, parents, strict=True):
            if entry.id != item[labels.ID]:
                item[labels.ID] = entry.id
                disown(item)
            if is_ours(item) and (item.parent is None or is_ours(item.parent) or item.parent in self.old.values()):
                is_same = entry.id in self.now and self.now[entry.id].size == entry.size
                self._place(item, parent, moved=is_same and entry.id in self.changes.moved)
            elif item in self.displaced or item.parent in self.displaced:
                above = self.worlds.get(item.parent, item.parent.matrix_world) if item.parent else Matrix()
                item.matrix_basis = (above @ item.matrix_parent_inverse).inverted_safe() @ self.worlds[item]
            if entry.pinned:
                item[PINNED] = True
        self.room[DOCUMENT] = self.new.to_json()
        self.layer.update()

    def _choose(self, key: str, twin: bpy.types.Object, rebuilt: Collection[str]) -> bpy.types.Object:
        old, pinned = self.old.get(key), key in self.changes.pinned and key not in rebuilt
        return old if old and (key in self.changes.edited or pinned or built_alike(old, twin)) else twin

    def _take_parts(self, fresh: dict[str, bpy.types.Object]) -> list[bpy.types.Object]:
        """A part keeps its object and gets a new mesh, so that the artist's things stay parented to it."""
        floor = self.parts.get("floor")
        self.parts = {name: item for name, item in self.parts.items() if name in fresh or name in self.changes.parts}
        for name, twin in fresh.items():
            if name in self.changes.parts:
                continue
            part: Any = self.parts.setdefault(name, twin)
            part.data = twin.data
            if name == "floor":
                part.data.transform(Matrix.Translation((*self.room.get(ORIGIN, (0.0, 0.0)), 0)))
                self.worlds.setdefault(part, self.frame)
            else:
                self._arrive(part, twin.matrix_basis, floor)
            Inspector().stamp([part])
        return list(self.parts.values())

    def _take_lights(
        self, built: list[bpy.types.Object], twins: dict[str, bpy.types.Object], chosen: dict[str, bpy.types.Object]
    ) -> list[bpy.types.Object]:
        lights = room_lights(self.everything if self.changes.lights else built)
        for light in [] if self.changes.lights else lights:
            self._arrive(light, light.matrix_basis, self.parts.get("floor"))
        # A lamp that was kept though another was built needs the bulbs that fit it.
        own = {item for key, item in chosen.items() if key in self.changes.edited or not built_alike(item, twins[key])}
        lights += [item for item in self.everything if item.get(BULB) and item.parent in own]
        for bulb in (item for item in built if item.get(BULB) and item.parent):
            assert bulb.parent
            if (lamp := chosen[str(bulb.parent[labels.ID])]) not in own:
                bulb.parent = lamp
                lights.append(bulb)
        for key, item in chosen.items():
            if item not in own and item != twins[key]:
                _copy_marks(twins[key], item)
        return lights

    def _arrive(self, item: bpy.types.Object, basis: Matrix, parent: bpy.types.Object | None) -> None:
        world = self.frame @ basis
        if item in self.worlds and np.allclose(np.array(self.worlds[item]), np.array(world), atol=1e-5):
            return
        if item in self.worlds:
            self.worlds[item] = world
        self.displaced.add(item)
        self._set(item, parent, world, moved=False)

    def _place(self, item: bpy.types.Object, parent: bpy.types.Object | None, *, moved: bool) -> None:
        if item in self.displaced or parent != item.parent or parent in self.displaced:
            self._set(item, parent, self.worlds[item], moved=moved)

    def _set(self, item: bpy.types.Object, parent: bpy.types.Object | None, world: Matrix, *, moved: bool) -> None:
        """So that location and rotation read as in the document."""
        item.parent = parent
        if parent:
            above = self.worlds.get(parent) or self.frame @ parent.matrix_basis
            item.matrix_parent_inverse = above.inverted_safe() @ self.frame
        item.matrix_basis = self.frame.inverted_safe() @ world if parent else world
        stamp_pose(item, moved=moved)

    def _share_materials(self, built: Iterable[bpy.types.Object]) -> None:
        """One oak for the room, so that repainting it still changes every oak piece."""
        used = {slot.material for item in self.everything for slot in item.material_slots if slot.material}
        known = {found[STAMP]: found for found in used if is_ours(found) and not self.inspector.is_repainted(found)}
        for slot in (slot for item in built if item.data and not item.data.library for slot in item.material_slots):
            if slot.material and (same := known.get(slot.material.get(STAMP))) and same != slot.material:
                slot.material = same

    def _pass_on_selection(self, chosen: dict[str, bpy.types.Object]) -> None:
        for key, item in chosen.items():
            old = self.old.get(key)
            if old and old != item and item.name in self.layer.objects:
                item.select_set(old.select_get(view_layer=self.layer), view_layer=self.layer)
                item.hide_set(old.hide_get(view_layer=self.layer), view_layer=self.layer)
        # Without an active object, the next click would not know which room is meant.
        active, heirs = self.layer.objects.active, {old: chosen.get(key) for key, old in self.old.items()}
        if active in heirs:
            heir = heirs[active] or self.parts.get("floor")
            self.layer.objects.active = heir if heir and heir.name in self.layer.objects else None


def _matrix(item: SceneObject) -> Matrix:
    return Matrix.Translation((*item.center[:2], item.bottom)) @ Matrix.Rotation(item.yaw, 4, "Z")


def _copy_marks(source: bpy.types.Object, target: bpy.types.Object) -> None:
    """Our custom properties, such as whether a lamp is lit."""
    marks = {key: value for key, value in dict(source).items() if "scenewright" in key}
    for key in {*marks, *(key for key in dict(target) if "scenewright" in key)} - {STAMP, PINNED}:
        if key in marks:
            target[key] = marks[key]
        else:
            del target[key]


def _take_freed_names(objects: list[bpy.types.Object]) -> None:
    """They were made while what they replace still had the names."""
    materials = (slot.material for item in objects for slot in item.material_slots)
    for block in dict.fromkeys([*objects, *(item.data for item in objects), *materials]):
        if block and not block.library and block.name != without_number(block.name):
            block.name = without_number(block.name)
