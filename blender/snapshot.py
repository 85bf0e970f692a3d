"""A copy of a room as the user has edited it, to label and render without touching theirs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import bpy
import numpy as np

from ..scene import InputError, Scene, SceneObject
from ..scene.boxes import Array
from ..scene.floor import tidy_polygon
from . import labels
from .datablocks import configure, new_scene
from .extents import overlap, solid_corners
from .lights import BULB
from .walls import THICKNESS
from .workspace import document_of, placed_space


@dataclass
class Snapshot:
    collection: bpy.types.Collection  # everything that is in the picture
    solids: bpy.types.Collection  # the part of it that has a surface
    labels: list[labels.Label]
    layout: Scene  # boxes in the world, but with the floor at z = 0, to choose views by
    floor_level: float


def take_snapshot(room: bpy.types.Collection, layer: bpy.types.ViewLayer) -> Snapshot:
    """Copies of the objects that would render, if they are the room's own or reach into it. Meshes are shared."""
    layer.update()
    collection, solids = bpy.data.collections.new(room.name), bpy.data.collections.new("Solids")
    collection.children.link(solids)
    copies = {item: _copy(item) for item in dict.fromkeys(_rendered(layer.layer_collection))}
    corners = _measure(copies)
    document, space, own = document_of(room), placed_space(room), set(room.all_objects)
    kept = []
    for item, copy in copies.items():
        points = corners.get(item, np.array([item.matrix_world.translation]))
        if (item not in own and not overlap(points, space, THICKNESS)) or (
            item.get(BULB) and item.parent not in copies
        ):
            continue
        if item in corners and not _is_fog(item):
            solids.objects.link(copy)
            kept.append(item)
        else:
            collection.objects.link(copy)
    if not kept:
        raise InputError(f"nothing in the room {room.name!r} is enabled for rendering")

    place = {item.id: index for index, item in enumerate(document.objects)}
    kept.sort(key=lambda item: (item not in own, place.get(str(item.get(labels.ID)), len(place)), item.session_uid))
    level = float(space[0, 2])
    layout = replace(
        document,
        floor=tidy_polygon(space[: len(document.floor), :2].tolist()),
        height=max(float(space[-1, 2]) - level, 0.1),
        objects=[_box(item, corners[item] - [0, 0, level]) for item in kept if not item.get(labels.PART)],
    )
    return Snapshot(collection, solids, labels.assign_labels((copies[item], item.name) for item in kept), layout, level)


def _rendered(layer: bpy.types.LayerCollection) -> Iterator[bpy.types.Object]:
    if not layer.exclude and not layer.collection.hide_render:
        yield from (item for item in layer.collection.objects if not item.hide_render and item.type != "CAMERA")
        for child in layer.children:
            yield from _rendered(child)


def _copy(item: bpy.types.Object) -> bpy.types.Object:
    """It keeps the original's parent, constraints and modifiers, and so its pose and shape."""
    copy = item.copy()
    configure(copy, hide_viewport=False, is_holdout=False, is_shadow_catcher=False)
    return copy


def _measure(copies: dict[bpy.types.Object, bpy.types.Object]) -> dict[bpy.types.Object, Array]:
    """In a scene apart, since the user's does not evaluate what is hidden in its viewport."""
    scratch = new_scene("Measuring")
    for copy in copies.values():
        scratch.collection.objects.link(copy)
    corners = solid_corners(scratch, scratch.view_layers[0])
    bpy.data.scenes.remove(scratch)
    return {item: corners[copy] for item, copy in copies.items() if copy in corners}


def _is_fog(item: bpy.types.Object) -> bool:
    """Whether its materials fill it with a volume and give it no surface."""
    trees = [slot.material and slot.material.node_tree for slot in item.material_slots]
    outputs = [tree and tree.get_output_node("CYCLES") for tree in trees]
    return bool(outputs) and all(
        node and node.inputs["Volume"].is_linked and not node.inputs["Surface"].is_linked for node in outputs
    )


def _box(item: bpy.types.Object, corners: Array) -> SceneObject:
    """The upright box around an object, turned as it is."""
    yaw = item.matrix_world.to_euler().z
    axes = np.array([[math.cos(yaw), -math.sin(yaw), 0], [math.sin(yaw), math.cos(yaw), 0], [0, 0, 1]])
    local = corners @ axes
    low, high = local.min(axis=0), local.max(axis=0)
    category = str(item.get(labels.CATEGORY, labels.UNKNOWN))
    return SceneObject(item.name, category, item.name, tuple(axes @ (low + high) / 2), tuple(high - low), yaw)
