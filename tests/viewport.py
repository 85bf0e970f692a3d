"""What an artist does and sees in the 3D view, for the operators' tests."""

import bpy
import numpy as np

from scenewright.blender import find_room, read_room
from scenewright.scene import check

ops = bpy.ops.scenewright


def room():
    return find_room(bpy.context.scene, bpy.context.view_layer.objects.active)


def document():
    return read_room(room(), bpy.context.view_layer)


def faults():
    return [finding.message for finding in check(document())]


def piece(category):
    found = [item for item in room().all_objects if item.get("scenewright_category") == category]
    return min(found, key=lambda item: item["scenewright_id"])


def select(*objects):
    bpy.context.view_layer.update()
    for item in bpy.context.view_layer.objects:
        item.select_set(item in objects)
    bpy.context.view_layer.objects.active = objects[0]


def pose(item):
    bpy.context.view_layer.update()
    return np.array(item.matrix_world)


def exists(item):
    try:
        return item.name in bpy.context.scene.objects
    except ReferenceError:
        return False


def block(name, location, size):
    bpy.ops.mesh.primitive_cube_add(size=1, location=location)
    made = bpy.context.object
    made.name, made.scale = name, size
    bpy.context.view_layer.update()
    return made


def state():
    """Every data-block's name, and every object's pose."""
    poses = {item.name: pose(item).round(5).tolist() for item in bpy.data.objects}
    return sorted(block.name for block in bpy.data.user_map()), poses


def orphans():
    return [block.name for block in bpy.data.user_map() if not block.users]
