import json
from pathlib import Path
from types import SimpleNamespace

import bpy
import numpy as np
import pytest
from mathutils.bvhtree import BVHTree
from PIL import Image

from scenewright.blender import render_scene
from scenewright.scene import Scene, SceneObject, read_scene


@pytest.fixture(autouse=True)
def empty_file():
    bpy.ops.wm.read_homefile(use_empty=True)


@pytest.fixture
def bedroom():
    return read_scene(Path(__file__).parents[2] / "examples" / "bedroom.json")


@pytest.fixture
def make_room():
    """A 4 x 3 m room. Each object is `(category, center, size, yaw, support)`, the last two optional."""

    def make(*objects, **fields):
        listed = [SceneObject(f"{row[0]}_{index}", row[0], *row) for index, row in enumerate(objects)]
        fields = {"floor": [(0, 0), (4, 0), (4, 3), (0, 3)], "height": 2.5} | fields
        return Scene.from_dict(Scene(objects=listed, **fields).to_dict())

    return make


@pytest.fixture
def read_view():
    return _read_view


@pytest.fixture
def assert_exact():
    return _assert_exact


@pytest.fixture
def exact_views(tmp_path):
    """Render a document, and hold each view against ray casts through the saved file."""

    def render(scene, resolution=(96, 72), views=1, **options):
        render_scene(scene, tmp_path, views=views, resolution=resolution, save_blend=True, **options)
        bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "scene.blend"))
        return [_assert_exact(tmp_path / f"view_{index:02}") for index in range(views)]

    return render


def _read_view(folder):
    camera = json.loads((folder / "camera.json").read_text())
    columns, rows = np.meshgrid(np.arange(camera["width"]), np.arange(camera["height"]))
    pose = np.array(camera["world_from_camera"])
    return SimpleNamespace(
        **{name: np.array(Image.open(folder / f"{name}.png")) for name in ("rgb", "instance", "semantic", "preview")},
        **{name: np.load(folder / f"{name}.npy") for name in ("depth", "normal")},
        labels=json.loads((folder / "labels.json").read_text())["objects"],
        camera=camera,
        pose=pose,
        rays=np.dstack([columns, rows, np.ones_like(rows)]) @ np.linalg.inv(camera["K"]).T @ pose[:3, :3].T,
    )


def _triangles():
    """Every triangle of the open scene in the world, the normals at its corners, and the object that it belongs to."""
    corners, normals, owners = [], [], []
    for instance in bpy.context.evaluated_depsgraph_get().object_instances:
        owner = (instance.parent or instance.object).original
        if instance.object.type == "MESH" and not owner.hide_render:
            mesh, matrix = instance.object.data, np.array(instance.matrix_world)
            vertices = np.array([vertex.co for vertex in mesh.vertices]) @ matrix[:3, :3].T + matrix[:3, 3]
            turned = np.array([normal.vector for normal in mesh.corner_normals]) @ np.linalg.inv(matrix[:3, :3])
            turned /= np.linalg.norm(turned, axis=1, keepdims=True) + 1e-12
            corners.append(vertices[[triangle.vertices[:] for triangle in mesh.loop_triangles]])
            normals.append(turned[[triangle.loops[:] for triangle in mesh.loop_triangles]])
            owners += [owner] * len(mesh.loop_triangles)
    return np.concatenate(corners), np.concatenate(normals), owners


def _id_of(item):
    return item.get("scenewright_id", item.get("scenewright_part", item.name))


def _assert_exact(folder, id_of=_id_of):
    """Compare a view's files with rays cast, without Cycles, through the open scene. Returns the view."""
    view, (corners, normals, owners) = _read_view(folder), _triangles()
    tree = BVHTree.FromPolygons(corners.reshape(-1, 3).tolist(), np.arange(3 * len(corners)).reshape(-1, 3).tolist())
    eye, rays = view.pose[:3, 3], view.rays.reshape(-1, 3)
    faces = [tree.ray_cast(eye, ray)[2] for ray in rays]
    expected = np.array(["" if face is None else id_of(owners[face]) for face in faces])
    id_at = {0: ""} | {label["instance"]: label["id"] for label in view.labels}
    right = expected == np.array([id_at[number] for number in view.instance.ravel()])
    assert right.mean() >= 0.999

    hit = expected != ""
    faces, rays = [face for face in faces if face is not None], rays[hit]
    first, second, third = corners[faces].transpose(1, 0, 2)
    system = np.stack([rays, first - second, first - third], axis=-1)
    depth, u, v = np.linalg.solve(system, (first - eye)[..., None])[..., 0].T
    assert (np.abs(view.depth.ravel()[hit] - depth) < 1e-3)[depth < 50].mean() >= 0.999

    normal = (normals[faces] * np.column_stack([1 - u - v, u, v])[..., None]).sum(axis=1)
    normal *= -np.sign((normal * rays).sum(axis=1, keepdims=True))
    found = view.normal.reshape(-1, 3)[hit].astype(float) @ view.pose[:3, :3].T
    angle = np.arctan2(np.linalg.norm(np.cross(normal, found), axis=1), (normal * found).sum(axis=1))
    assert (np.degrees(angle) < 1).mean() >= 0.999
    assert np.allclose(np.linalg.norm(found, axis=1), 1, atol=2e-3)
    assert not view.depth[view.instance == 0].any()
    assert not view.normal[view.instance == 0].any()
    return view
