"""From a scene document to a collection of ordinary objects."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import bpy

from ..scene import Scene
from . import labels
from .datablocks import readable
from .enclosure import enclose
from .furniture import Furnisher
from .lights import BULB, add_lights, light_inputs
from .palette import Palette
from .reuse import Reuse, fingerprint
from .stamps import Inspector
from .walls import plan_walls, walls_behind

DOCUMENT = "scenewright_document"  # on a room's collection: the JSON that it was built from
BUILT = "_scenewright_built"  # there too: which parts and how many lights it had, to know what was deleted
PINNED = "scenewright_pinned"  # on furniture
BULBS = "_scenewright_bulbs"  # on a lamp: how many it had

_DEEPEST_FAMILY = 100  # Blender walks chains of parents by recursion


@dataclass
class Room:
    collection: bpy.types.Collection
    floor: bpy.types.Object  # everything else descends from it
    objects: list[bpy.types.Object]  # the document's in its order, then the floor, ceiling and walls


@dataclass
class Fresh:
    """Objects that were just made: in no collection, and but for bulbs with no parent."""

    pieces: dict[str, bpy.types.Object]  # by id
    parts: dict[str, bpy.types.Object]
    all_parts: list[str]  # with those that were not made
    lamps: dict[str, bpy.types.Object]  # by id: the piece, or an empty in its place, which is the parent of its bulbs
    lights: list[bpy.types.Object]
    lighting: str  # the fingerprint of all that the lights follow from
    keeps_lights: bool  # then there are no new ones, and no `lamps`

    @property
    def objects(self) -> list[bpy.types.Object]:
        return list(dict.fromkeys([*self.pieces.values(), *self.parts.values(), *self.lamps.values(), *self.lights]))

    @property
    def built(self) -> dict[str, object]:
        return {
            "parts": self.all_parts,
            "lights": sum(not light.get(BULB) for light in self.lights),
            "lighting": self.lighting,
        }


def build_room(scene: Scene) -> Room:
    """A new collection, in no Blender scene yet, with everything where the document has it."""
    fresh = new_objects(scene, Reuse())
    furniture, floor = list(fresh.pieces.values()), fresh.parts["floor"]
    for item in (*fresh.parts.values(), *fresh.lights):
        if item is not floor and item.parent is None:
            _attach(item, floor)
    for item, entry, parent in zip(furniture, scene.objects, parents_of(scene, furniture, fresh.parts), strict=True):
        _attach(item, parent or floor)
        if entry.pinned:
            item[PINNED] = True
    collection = bpy.data.collections.new(readable(scene.name))
    collection[DOCUMENT], collection[BUILT] = scene.to_json(), json.dumps(fresh.built)
    for item in fresh.objects:
        collection.objects.link(item)
    return Room(collection, floor, [*furniture, *fresh.parts.values()])


def new_objects(scene: Scene, reuse: Reuse) -> Fresh:
    """Whatever `reuse` does not keep. Nothing that exists is changed."""
    palette, walls = Palette(reuse), plan_walls(scene)
    furnisher, parts = Furnisher(scene, palette, reuse), enclose(scene, walls, palette, reuse)
    lighting = fingerprint(light_inputs(scene, walls), [(item.id, *rest) for item, _, *rest in furnisher.lit])
    keeps_lights = reuse.keeps_lights(lighting) and not any(item.id in furnisher.pieces for item, *_ in furnisher.lit)
    bulbs = [] if keeps_lights else furnisher.lamps()
    lights = [] if keeps_lights else add_lights(scene, walls, bulbs)
    for lamp, count in Counter(light.parent for light in lights if light.get(BULB)).items():
        assert lamp
        lamp[BULBS] = count
    lamps = {str(lamp[labels.ID]): lamp for lamp, _ in bulbs}
    made = {name: part for name, part in parts.items() if part}
    fresh = Fresh(furnisher.pieces, made, list(parts), lamps, lights, lighting, keeps_lights)
    Inspector().stamp(fresh.objects)
    return fresh


def parents_of(
    scene: Scene, furniture: Sequence[bpy.types.Object], parts: dict[str, bpy.types.Object]
) -> list[bpy.types.Object | None]:
    """What each object is parented to."""
    index_of = {item.id: index for index, item in enumerate(scene.objects)}
    behind = iter(walls_behind(scene, [item for item in scene.objects if item.support == "wall"]))
    parents = []
    for item in scene.objects:
        parent = parts.get("floor")
        if item.support == "wall":
            parent = parts.get(f"wall_{next(behind)}", parent)
        elif item.support == "ceiling":
            parent = parts.get("ceiling", parent)
        elif item.support in index_of:
            link, depth = item.support, 0
            while link in index_of and depth < _DEEPEST_FAMILY:
                link, depth = scene.objects[index_of[link]].support, depth + 1
            if link not in index_of:
                parent = furniture[index_of[item.support]]
        parents.append(parent)
    return parents


def _attach(child: bpy.types.Object, parent: bpy.types.Object) -> None:
    """As Blender's own Set Parent does it, so that location and rotation still read as in the document."""
    child.parent = parent
    child.matrix_parent_inverse = parent.matrix_basis.inverted()
