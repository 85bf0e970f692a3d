"""Faults of a furnished room that show only in its meshes. As a script, it sweeps more seeds than the tests do."""

import itertools
import sys

import bpy  # noqa: F401  # mathutils comes with it
import numpy as np
from mathutils.bvhtree import BVHTree

from scenewright.assets import build_mesh, mesh_key, style_for
from scenewright.grammar import sample_room
from scenewright.scene.floor import Floor
from scenewright.scene.vocabulary import ROOM_TYPES

PLAY = 0.00205  # 2 mm, and float32's rounding


class Solid:
    def __init__(self, item, mesh):
        cos, sin = np.cos(item.yaw), np.sin(item.yaw)
        self.item, self.local, self.triangles = item, mesh.vertices.astype(float), mesh.triangles
        self.points = self.local @ [[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]] + (*item.center[:2], item.bottom)
        self.low, self.high = self.points.min(axis=0), self.points.max(axis=0)
        self.tree = BVHTree.FromPolygons(self.points.tolist(), mesh.triangles.tolist(), all_triangles=True)

    def touches(self, other):
        """Whether a vertex, or a point along an edge of its underside, is within the play of the other's surface."""
        under = self.points[self.triangles[(self.local[self.triangles, 2] < PLAY).all(axis=1)]][:200]
        shares = np.linspace(0, 1, 12)[:, None, None, None]
        edges = (under * shares + np.roll(under, 1, axis=1) * (1 - shares)).reshape(-1, 3)
        points = itertools.chain(self.points[np.argsort(self.local[:, 2])], edges)
        return any(other.tree.find_nearest(point, PLAY)[0] is not None for point in points)

    def depth_in(self, other):
        """How far any two of their triangles pass through each other."""
        parting = np.minimum(self.high - other.low, other.high - self.low).min()  # a move this long always parts them
        if parting <= 0:
            return 0
        pairs = np.array(self.tree.overlap(other.tree), dtype=int).reshape(-1, 2)
        own, others = self.points[self.triangles[pairs[:, 0]]], other.points[other.triangles[pairs[:, 1]]]
        line = np.cross(_normals(own), _normals(others))
        line /= np.linalg.norm(line, axis=1, keepdims=True) + 1e-30
        (deep, start, end), (other_deep, other_start, other_end) = _cut(own, others, line), _cut(others, own, line)
        shared = np.minimum(end, other_end) - np.maximum(start, other_start)
        return min(np.min([deep, other_deep, shared], axis=0).max(initial=0), parting)


def _normals(triangles):
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    return normals / np.linalg.norm(normals, axis=1, keepdims=True)


def _cut(triangles, planes, line):
    """How far each triangle reaches to both sides of a plane, and where along `line` the cut starts and ends."""
    heights = np.einsum("ijk,ik->ij", triangles - planes[:, :1], _normals(planes))
    along, next_heights = np.einsum("ijk,ik->ij", triangles, line), np.roll(heights, 1, axis=1)
    crosses = (heights > 0) != (next_heights > 0)
    places = along + (np.roll(along, 1, axis=1) - along) * heights / np.where(crosses, heights - next_heights, 1)
    depth = np.minimum(heights.max(axis=1), -heights.min(axis=1))
    return depth, np.where(crosses, places, np.inf).min(axis=1), np.where(crosses, places, -np.inf).max(axis=1)


def faults(scene):
    style, floor, meshes, solids = style_for(scene), Floor(scene.floor), {}, {}
    for item in scene.objects:
        if (key := mesh_key(item, style)) not in meshes:
            meshes[key] = build_mesh(item, style)
        solids[item.id] = Solid(item, meshes[key])
    for name, solid in solids.items():
        item = solid.item
        if (np.abs(solid.local - (0, 0, item.size[2] / 2)) > np.divide(item.size, 2) + 2e-4).any():
            yield f"{name} leaves its box"
        if item.support in solids:
            held = solid.touches(solids[item.support])
        elif item.support == "wall":
            held = floor.clearance(*solid.points[np.argsort(-solid.local[:, 1])[:50], :2].T).min() <= PLAY
        else:
            held = {"floor": solid.low[2], "ceiling": scene.wall_height - solid.high[2], "none": 0}[
                item.support
            ] <= PLAY
        if not held:
            yield f"{name} ({item.name}) does not touch {item.support}"
    for first, second in itertools.combinations(solids.values(), 2):
        if (depth := first.depth_in(second)) > PLAY:
            yield f"{first.item.id} and {second.item.id} pass {1000 * depth:.0f} mm through each other"


if __name__ == "__main__":
    rooms = [sample_room(ROOM_TYPES[seed % 10], seed=seed) for seed in range(*map(int, sys.argv[1:]))]
    found = [f"{room.name}: {fault}" for room in rooms for fault in faults(room)]
    print(*found, f"{len(found)} faults among {sum(len(room.objects) for room in rooms)} objects", sep="\n")
