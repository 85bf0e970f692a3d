"""From a scene document to a collection of ordinary objects."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import bpy

from ..assets import build_mesh, mesh_key, style_for
from ..assets.mesh import Bulb, Material, Mesh
from ..scene import Scene, SceneObject
from ..scene.floor import Floor
from . import labels, shell
from .datablocks import configure, readable
from .lights import add_lights
from .materials import Palette
from .meshes import new_mesh
from .standpoints import surroundings
from .walls import Wall, plan_walls, walls_behind

DOCUMENT = "scenewright_document"  # on a room's collection: the JSON that it was built from

_LAWN = Material("carpet", "66734C")
_LAWN_REACH = 200.0  # beyond the floor
_DEEPEST_FAMILY = 100  # Blender walks chains of parents by recursion


@dataclass
class Room:
    collection: bpy.types.Collection
    floor: bpy.types.Object  # everything else descends from it
    objects: list[bpy.types.Object]  # the document's in its order, then the floor, ceiling and walls


def build_room(scene: Scene) -> Room:
    """A new collection, in no Blender scene yet, with everything where the document has it."""
    palette, walls = Palette(), plan_walls(scene)
    furniture, lamps = _furnish(scene, palette)
    parts = _enclose(scene, walls, palette)
    floor = parts["floor"]
    lights = add_lights(scene, walls, lamps)
    for item in (*parts.values(), *lights):
        if item is not floor and item.parent is None:
            _attach(item, floor)
    for item, parent in zip(furniture, _supporters(scene, furniture, parts), strict=True):
        _attach(item, parent)

    collection = bpy.data.collections.new(readable(scene.name))
    collection[DOCUMENT] = scene.to_json()
    for item in (*furniture, *parts.values(), *lights):
        collection.objects.link(item)
    return Room(collection, floor, [*furniture, *parts.values()])


def _furnish(scene: Scene, palette: Palette) -> tuple[list[bpy.types.Object], list[tuple[bpy.types.Object, Bulb]]]:
    style = style_for(scene)
    keys = [mesh_key(item, style) for item in scene.objects]
    meshes: dict[Hashable, tuple[bpy.types.Mesh, tuple[Bulb, ...]]] = {}
    for key, item in zip(keys, scene.objects, strict=True):
        if key not in meshes:
            source = build_mesh(item, style)
            meshes[key] = new_mesh(item.name, source, palette), source.bulbs
    objects, lamps = [], []
    for key, item, name in zip(keys, scene.objects, _names(scene.objects), strict=True):
        mesh, bulbs = meshes[key]
        made = bpy.data.objects.new(name, mesh)
        configure(made, location=(*item.center[:2], item.bottom), rotation_euler=(0, 0, item.yaw))
        made[labels.ID], made[labels.CATEGORY], made[labels.NAME] = item.id, item.category, item.name
        objects.append(made)
        lamps += [(made, bulb) for bulb in bulbs]
    return objects, lamps


def _names(objects: Sequence[SceneObject]) -> list[str]:
    """Numbered here, because Blender's search for a free number grows slow past a thousand."""
    seen: Counter[str] = Counter()
    names = []
    for item in objects:
        name = readable(item.name)
        names.append(f"{name}.{seen[name]:03}" if seen[name] else name)
        seen[name] += 1
    return names


def _enclose(scene: Scene, walls: Sequence[Wall], palette: Palette) -> dict[str, bpy.types.Object]:
    style = style_for(scene)
    parts: dict[str, bpy.types.Object] = {}

    def add(part: str, category: str, source: Mesh, **settings: object) -> None:
        name = part.replace("_", " ")
        made = bpy.data.objects.new(readable(name), new_mesh(name, source, palette, one_sided=True))
        configure(made, **settings)
        made[labels.PART], made[labels.CATEGORY], made[labels.NAME] = part, category, name
        parts[part] = made

    add("floor", "floor", shell.slab_mesh(scene.floor, style.floor, facing_up=True))
    if scene.outdoor:
        lawn = surroundings(Floor(scene.floor), _LAWN_REACH).corners.tolist()
        add("ground", "floor", shell.slab_mesh(lawn, _LAWN, facing_up=True), location=(0, 0, -0.02))
        return parts
    ceiling = shell.slab_mesh(scene.floor, style.ceiling, facing_up=False)
    add("ceiling", "ceiling", ceiling, location=(0, 0, scene.wall_height), display_type="BOUNDS")
    for index, wall in enumerate(walls):
        pose = {"location": (*wall.start, 0), "rotation_euler": (0, 0, wall.angle)}
        add(f"wall_{index}", "wall", shell.wall_mesh(wall, style.wall, style.trim), **pose)
    add(labels.EXTERIOR, "wall", shell.exterior_mesh(walls, style.ceiling), hide_viewport=True)
    return parts


def _supporters(
    scene: Scene, furniture: Sequence[bpy.types.Object], parts: dict[str, bpy.types.Object]
) -> list[bpy.types.Object]:
    """What each object is parented to."""
    index_of = {item.id: index for index, item in enumerate(scene.objects)}
    behind = iter(walls_behind(scene, [item for item in scene.objects if item.support == "wall"]))
    parents = []
    for item in scene.objects:
        parent = parts["floor"]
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
