"""A room as plain objects, one mesh to a thing: no instances, modifiers, links or parents."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

import bpy
import numpy as np
from mathutils import Matrix

from .. import labels
from ..furniture import CREDIT, LICENCE
from ..triangles import copied_mesh, evaluated, joined, solid_instances


def flatten(
    shown: bpy.types.Collection, named: Sequence[labels.Label], into: bpy.types.Collection
) -> list[bpy.types.Object]:
    """A new object for each label, named by its id. Lights are copied too, and are not in the list."""
    parts: dict[int, list[Hashable]] = defaultdict(list)
    owners: dict[int, bpy.types.Object] = {}
    copies: dict[Hashable, bpy.types.Mesh] = {}
    poses: dict[int, Matrix] = {}
    with evaluated(shown) as depsgraph:
        for mesh_object, owner, matrix in solid_instances(depsgraph):
            assert isinstance(mesh_object.data, bpy.types.Mesh)
            if not (number := owner.get(labels.INSTANCE)) or not mesh_object.data.polygons:
                continue
            if number not in poses:  # upright and unscaled, as a rigid body must be
                world = owner.evaluated_get(depsgraph).matrix_world
                owners[number] = owner
                poses[number] = Matrix.Translation(world.translation) @ Matrix.Rotation(world.to_euler().z, 4, "Z")
            local = np.linalg.solve(np.array(poses[number]), matrix).round(5) + 0.0
            materials = (slot.material and slot.material.name_full for slot in mesh_object.material_slots)
            key = (mesh_object.data.as_pointer(), mesh_object.data.name_full, local.tobytes(), *materials)
            if key not in copies:
                copies[key] = copied_mesh(mesh_object, local)
            parts[number].append(key)
        for light in (item for item in shown.all_objects if item.type == "LIGHT" and not item.hide_render):
            into.objects.link(copy := bpy.data.objects.new(light.name, light.data))
            copy.matrix_world = light.evaluated_get(depsgraph).matrix_world

    meshes: dict[Hashable, bpy.types.Mesh] = {}
    made = []
    for number, keys in sorted(parts.items()):
        label = named[number - 1]
        if tuple(keys) not in meshes:
            meshes[tuple(keys)] = mesh = joined([copies[key].copy() for key in keys])
            for note in list(mesh.keys()):
                del mesh[note]  # the exporters would write it
        item = bpy.data.objects.new(label.id, meshes[tuple(keys)])
        item.matrix_world = poses[number]
        item[labels.ID], item[labels.CATEGORY], item[labels.NAME] = label.id, label.category, label.name
        for name in (name for name in (labels.PART, CREDIT, LICENCE) if owners[number].get(name)):
            item[name] = owners[number][name]
        into.objects.link(item)
        made.append(item)
    return made
