"""Bringing a room in Blender in line with a new document, around all that the artist has changed."""

import json
from collections.abc import Collection
from dataclasses import replace
from typing import Any

import bpy
from mathutils import Matrix

from ..scene import Scene, SceneObject
from ..scene.document import MOUNTS
from ..scene.family import only, with_pins
from . import labels
from .changes import Changes, room_lights
from .datablocks import dependencies, new_data, readable, remove_unused
from .lights import BULB
from .materials import UNLIT
from .reading import same_box, take_reading
from .reuse import FINGERPRINT, Reuse
from .room import BUILT, BULBS, DOCUMENT, PINNED, Fresh, new_objects, parents_of
from .stamps import Inspector, disown, is_near, is_ours, stamp_pose, without_number
from .workspace import ORIGIN, room_matrix, world_matrix


def update_room(
    room: bpy.types.Collection,
    layer: bpy.types.ViewLayer,
    new: Scene,
    shift: tuple[float, float] = (0.0, 0.0),
    *,
    despite_artist: Collection[str] = (),
    changes: Changes | None = None,
) -> Scene:
    """Objects are matched by id, and only what differs is built. One that is pinned or was moved by hand stays where it
    is, unless it is listed in `despite_artist`, and one that was edited is never rebuilt. A failure changes nothing.

    `shift` is the new document's origin in the old one's frame. `changes` saves finding them again. Returns the
    document as the room now is.
    """
    changes = changes or Changes(room, take_reading(room, layer))
    now = [_shifted(item, shift) if any(shift) else item for item in changes.reading.scene.objects]
    new = _around_artist(new, now, changes, despite_artist)
    with new_data(keep=True):
        fresh = new_objects(new, _Standing(changes, despite_artist))
    if any(shift):
        room[ORIGIN] = [old + step for old, step in zip(room.get(ORIGIN, (0.0, 0.0)), shift, strict=True)]
    _Update(layer, now, new, changes, fresh).carry_out()
    return new


class _Standing(Reuse):
    def __init__(self, changes: Changes, despite_artist: Collection[str]) -> None:
        super().__init__(changes.everything, changes.inspector)
        self._changes, self._pinned = changes, changes.pinned - set(despite_artist)

    def keeps_piece(self, object_id: str, wanted: str) -> bool:
        if not (old := self._changes.reading.objects.get(object_id)):
            return False
        return old.get(FINGERPRINT) == wanted or object_id in self._pinned or self._changes.is_edited(object_id)

    def keeps_part(self, name: str, wanted: str) -> bool:
        old = self._changes.standing_parts.get(name)
        return bool(old and old.get(FINGERPRINT) == wanted) or self._changes.is_part_changed(name)

    def keeps_lights(self, wanted: str) -> bool:
        return bool(self._changes.built.get("lighting") == wanted)


def _shifted(item: SceneObject, shift: tuple[float, float]) -> SceneObject:
    return replace(item, center=(item.center[0] - shift[0], item.center[1] - shift[1], item.center[2]))


def _around_artist(new: Scene, now: list[SceneObject], changes: Changes, despite: Collection[str]) -> Scene:
    """The document as the room will be."""
    fixed = (changes.pinned | changes.moved) - set(despite)
    objects = {item.id: item for item in new.objects}
    for item in now:
        if item.id in objects and item.id in fixed:
            objects[item.id] = replace(item, extra=objects[item.id].extra)
        elif item.id not in objects and (item.id in fixed or item.id in changes.pinned or changes.is_edited(item.id)):
            objects[item.id] = item
    listed = [
        item if item.support in objects or item.support in MOUNTS else replace(item, support="floor")
        for item in only(list(objects.values()), set(objects))
    ]
    arriving_pinned = {item.id for item in new.objects if item.pinned} - {item.id for item in now}
    return with_pins(replace(new, objects=listed), changes.pinned | arriving_pinned)


class _Update:
    """Puts new objects in the place of old ones. All that it needs to know of the artist's changes, it asks first."""

    def __init__(
        self, layer: bpy.types.ViewLayer, now: list[SceneObject], new: Scene, changes: Changes, fresh: Fresh
    ) -> None:
        self.room, self.old, self.layer, self.new = changes.room, changes.reading.objects, layer, new
        self.changes, self.fresh, self.now = changes, fresh, {item.id: item for item in now}
        self.frame = Matrix(room_matrix(self.room).tolist())
        self.worlds = {item: world_matrix(item) for item in changes.everything}
        self.displaced: set[bpy.types.Object] = set()
        self.chosen = {item.id: fresh.pieces.get(item.id) or self.old[item.id] for item in new.objects}
        self.parts = {
            name: part
            for name, part in changes.standing_parts.items()
            if name in fresh.all_parts or changes.is_part_changed(name)
        }
        self.keeps_lights = fresh.keeps_lights or changes.lights
        # A lamp that is kept, though the document asks for another, needs the bulbs that fit it.
        self.relit = {
            key
            for key, lamp in fresh.lamps.items()
            if key in fresh.pieces
            or (self.old[key].get(FINGERPRINT) == lamp[FINGERPRINT] and not changes.is_edited(key))
        }

    def carry_out(self) -> None:
        changes, made = self.changes, self.fresh.objects
        same_objects = self.old.keys() <= self.chosen.keys() and self.parts == changes.standing_parts
        only_moves = same_objects and not (made or changes.bulbs.get(None))
        spare = set() if only_moves else dependencies([*made, *changes.everything])
        replaceable = {*self.old.values(), *changes.standing_parts.values(), *room_lights(changes.everything)}
        replaceable |= {bulb for lamp in replaceable for bulb in changes.bulbs.get(lamp, ())}
        replaceable |= {bulb for bulb in changes.bulbs.get(None, ()) if not changes.is_relit(bulb)}
        taken = [*self.chosen.values(), *self._take_parts(), *self._take_lights()]
        arriving = [item for item in taken if item not in self.worlds]
        for item in arriving:
            self.room.objects.link(item)
        self._pose(list(self.chosen.values()))
        leaving = {*made, *replaceable} - set(taken)
        self._pass_on_selection(leaving)
        lights = {"lights": changes.built["lights"]} if self.keeps_lights else {}
        self.room[DOCUMENT], self.room[BUILT] = self.new.to_json(), json.dumps(self.fresh.built | lights)
        if leaving:  # even with nothing to remove, Blender would work out all relations anew
            bpy.data.batch_remove(list(leaving))
            remove_unused(spare)
        _take_freed_names([*arriving, *(self.parts[name] for name in self.fresh.parts)])
        if without_number(self.room.name) == readable(changes.reading.scene.name) != readable(self.new.name):
            self.room.name = readable(self.new.name)
        self.layer.update()

    def _pose(self, furniture: list[bpy.types.Object]) -> None:
        """Put it where the document has it, each piece on its supporter."""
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
                above = self.worlds.get(item.parent) or world_matrix(item.parent) if item.parent else Matrix()
                item.matrix_basis = (above @ item.matrix_parent_inverse).inverted_safe() @ self.worlds[item]
            if entry.pinned:
                item[PINNED] = True

    def _take_parts(self) -> list[bpy.types.Object]:
        """A part keeps its object and gets a new mesh, so that the artist's things stay parented to it."""
        floor = self.parts.get("floor")
        for name, twin in self.fresh.parts.items():
            part: Any = self.parts.setdefault(name, twin)
            part.data, part[FINGERPRINT] = twin.data, twin[FINGERPRINT]
            if name == "floor":
                part.data.transform(Matrix.Translation((*self.room.get(ORIGIN, (0.0, 0.0)), 0)))
                self.worlds.setdefault(part, self.frame)
            else:
                self._arrive(part, twin.matrix_basis, floor)
        Inspector().stamp(self.parts[name] for name in self.fresh.parts)
        return list(self.parts.values())

    def _take_lights(self) -> list[bpy.types.Object]:
        lights = room_lights(self.changes.everything if self.keeps_lights else self.fresh.lights)
        for light in [] if self.keeps_lights else lights:
            self._arrive(light, light.matrix_basis, self.parts.get("floor"))
        for key, item in self.chosen.items():
            if key not in self.relit:
                lights += self.changes.bulbs.get(item, ())
            elif item != self.fresh.lamps[key]:
                _copy_marks(self.fresh.lamps[key], item)
        for bulb in self.fresh.lights:
            if bulb.get(BULB) and bulb.parent and (key := str(bulb.parent[labels.ID])) in self.relit:
                bulb.parent = self.chosen[key]
                lights.append(bulb)
        return lights

    def _arrive(self, item: bpy.types.Object, basis: Matrix, parent: bpy.types.Object | None) -> None:
        world = self.frame @ basis
        if item in self.worlds and is_near(self.worlds[item], world):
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

    def _pass_on_selection(self, leaving: set[bpy.types.Object]) -> None:
        heirs = {self.old[key]: item for key, item in self.fresh.pieces.items() if key in self.old}
        marked = [old for old in heirs if old.select_get(view_layer=self.layer) or old.hide_get(view_layer=self.layer)]
        active = self.layer.objects.active
        if marked or active in heirs:
            self.layer.update()  # or it does not list the new objects
        for old in marked:
            if (item := heirs[old]).name in self.layer.objects:
                item.select_set(old.select_get(view_layer=self.layer), view_layer=self.layer)
                item.hide_set(old.hide_get(view_layer=self.layer), view_layer=self.layer)
        # Without an active object, the next click would not know which room is meant.
        if active and active in leaving:
            heir = heirs.get(active) or self.parts.get("floor")
            self.layer.objects.active = heir if heir and heir.name in self.layer.objects else None


def _matrix(item: SceneObject) -> Matrix:
    return Matrix.Translation((*item.center[:2], item.bottom)) @ Matrix.Rotation(item.yaw, 4, "Z")


def _copy_marks(source: bpy.types.Object, target: bpy.types.Object) -> None:
    """Whether a lamp is lit, and by how many bulbs."""
    for key in (UNLIT, BULBS):
        if source.get(key):
            target[key] = source[key]
        else:
            target.pop(key, None)


def _take_freed_names(objects: list[bpy.types.Object]) -> None:
    """They were made while what they replace still had the names."""
    materials = (slot.material for item in objects for slot in item.material_slots)
    for block in dict.fromkeys([*objects, *(item.data for item in objects), *materials]):
        if block and not block.library and block.name != without_number(block.name):
            block.name = without_number(block.name)
