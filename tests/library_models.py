"""Plain furniture for libraries to hold, as boxes from corner to corner: metres, z up, the front at -y."""

import itertools

import numpy as np


def legs(x, y, height):
    places = itertools.product((-x, x - 0.04), (-y, y - 0.04))
    return [((left, front, 0), (left + 0.04, front + 0.04, height)) for left, front in places]


BOARDS = (0.1, 0.55, 0.93, 1.37, 1.8)  # not where a built-in bookshelf has them
BOOKCASE = [
    *(((-0.43, -0.17, top - 0.02), (0.43, 0.16, top)) for top in BOARDS),
    ((-0.45, -0.17, 0), (-0.43, 0.17, 1.8)),
    ((0.43, -0.17, 0), (0.45, 0.17, 1.8)),
    ((-0.43, 0.16, 0), (0.43, 0.17, 1.8)),
]
CHAIR = [((-0.22, -0.24, 0.42), (0.22, 0.24, 0.46)), ((-0.22, 0.2, 0.46), (0.22, 0.24, 0.9)), *legs(0.22, 0.24, 0.42)]
SOFA = [
    ((-0.85, -0.45, 0), (0.85, 0.25, 0.38)),
    ((-0.85, 0.25, 0), (0.85, 0.45, 0.85)),
    ((-1, -0.45, 0), (-0.85, 0.45, 0.6)),
    ((0.85, -0.45, 0), (1, 0.45, 0.6)),
]
NIGHTSTAND = [((-0.23, -0.2, 0), (0.23, 0.2, 0.5)), ((-0.23, 0.18, 0.5), (0.23, 0.2, 0.57))]  # with a rail at its back
DESK = [((-0.65, -0.32, 0.71), (0.65, 0.32, 0.75)), *legs(0.65, 0.32, 0.71)]

_QUADS = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])


def mesh_of(boxes):
    vertices = np.array([corner for low, high in boxes for corner in itertools.product(*zip(low, high, strict=True))])
    return vertices, np.concatenate([_QUADS + 8 * index for index in range(len(boxes))])


def corners_of(boxes):
    vertices, quads = mesh_of(boxes)
    return vertices[np.concatenate([quads[:, :3], quads[:, [0, 2, 3]]])]


def write_obj(path, boxes, scale=1.0, header=""):
    vertices, quads = mesh_of(boxes)
    lines = [f"v {x} {z} {-y}" for x, y, z in vertices * scale] + ["f {} {} {} {}".format(*quad) for quad in quads + 1]
    path.write_text(header + "\n".join(lines) + "\n")


def new_object(name, boxes):
    import bpy

    vertices, quads = mesh_of(boxes)
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(vertices.tolist(), [], quads.tolist())
    mesh.uv_layers.new()
    made = bpy.data.objects.new(name, mesh)
    bpy.context.scene.collection.objects.link(made)
    return made
