"""The triangles of Blender objects, as modifiers and instancing leave them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ..scene.boxes import Array
from .datablocks import new_scene


@contextmanager
def evaluated(collection: bpy.types.Collection) -> Iterator[bpy.types.Depsgraph]:
    """In a scene apart."""
    scratch = new_scene("Measuring")
    try:
        scratch.collection.children.link(collection)
        with bpy.context.temp_override(scene=scratch, view_layer=scratch.view_layers[0]):
            depsgraph = bpy.context.evaluated_depsgraph_get()
        yield depsgraph
    finally:
        bpy.data.scenes.remove(scratch)


def solid_instances(depsgraph: bpy.types.Depsgraph) -> Iterator[tuple[bpy.types.Object, bpy.types.Object, Array]]:
    """Each mesh that renders: the evaluated object, valid until the next; the original that shows it; its matrix."""
    for instance in depsgraph.object_instances:
        shown, owner = instance.object, instance.parent or instance.object
        # Curves and text come a second time, as meshes.
        if shown and owner and shown.type == "MESH" and instance.show_self and not shown.hide_render:
            yield shown, owner.original or owner, np.array(instance.matrix_world)


def values_of(items: Any, name: str, kind: type, width: int = 1) -> Array:
    """One property of all of a mesh's vertices, loops or faces."""
    values: Array = np.empty(len(items) * width, kind)
    items.foreach_get(name, values)
    return values.reshape(-1, width) if width > 1 else values


def mesh_arrays(mesh: bpy.types.Mesh) -> tuple[Array, Array]:
    """Vertices `[V, 3]`, and triangles `[T, 3]` that index them."""
    return values_of(mesh.vertices, "co", np.float32, 3), values_of(mesh.loop_triangles, "vertices", np.int32, 3)


def collection_corners(collection: bpy.types.Collection) -> Array:
    """`[T, 3, 3]`, in the world."""
    found = [np.empty((0, 3, 3))]
    with evaluated(collection) as depsgraph:
        for shown, _, matrix in solid_instances(depsgraph):
            assert isinstance(shown.data, bpy.types.Mesh)
            vertices, triangles = mesh_arrays(shown.data)
            found.append((vertices @ matrix[:3, :3].T + matrix[:3, 3])[triangles])
    return np.concatenate(found)


def copied_mesh(shown: bpy.types.Object, matrix: Array) -> bpy.types.Mesh:
    """A new mesh with an evaluated object's shape, moved by `matrix`."""
    mesh = bpy.data.meshes.new_from_object(shown)
    mesh.transform(Matrix(matrix.tolist()))
    if np.linalg.det(matrix) < 0:
        mesh.flip_normals()
    if mesh.uv_layers:
        mesh.uv_layers[0].name = "UVMap"  # joining goes by name
    return mesh


def joined(meshes: Sequence[bpy.types.Mesh]) -> bpy.types.Mesh:
    """The first, with the others added to it."""
    if len(meshes) > 1:
        scratch, objects = new_scene("Joining"), [bpy.data.objects.new("Part", mesh) for mesh in meshes]
        for item in objects:
            scratch.collection.objects.link(item)
        chosen: dict[str, Any] = {"active_object": objects[0], "selected_editable_objects": objects}
        with bpy.context.temp_override(scene=scratch, view_layer=scratch.view_layers[0], **chosen):
            bpy.ops.object.join()
        bpy.data.objects.remove(objects[0])
        bpy.data.scenes.remove(scratch)
    return meshes[0]
