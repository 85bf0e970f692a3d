import json
import math

import bpy
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from scenewright.blender import add_room, render_edited_room, render_scene
from scenewright.blender.outlines import _cover
from scenewright.grammar import affordance_map
from scenewright.scene.boxes import Boxes
from scenewright.scene.floor import Floor
from scenewright.scene.nyu40 import NYU40_NAMES, nyu40_id
from scenewright.scene.vocabulary import class_id


def points_of(view):
    return view.pose[:3, 3] + view.rays * view.depth[..., None]


def test_occlusion_and_truncation_of_cards_whose_shares_are_known(make_room, read_view, tmp_path):
    room = add_room(make_room(), bpy.context.scene, bpy.context.view_layer)
    bpy.ops.object.camera_add(location=(2, 0.5, 1.25), rotation=(math.pi / 2, 0, 0))
    camera = bpy.context.object
    camera.data.lens = 36  # 2 m wide at 2 m
    for name, size, x, y in (("Behind", 0.8, 1.8, 2.5), ("Before", 0.2, 1.9, 1.5), ("Cut", 0.4, 3.1, 2.5)):
        bpy.ops.mesh.primitive_plane_add(size=size, location=(x, y, 1.25), rotation=(math.pi / 2, 0, 0))
        bpy.context.object.name = name
    bpy.ops.object.text_add(radius=0.3, location=(1.8, 2.6, 1.6), rotation=(math.pi / 2, 0, 0))
    render_edited_room(room.collection, bpy.context.view_layer, tmp_path, resolution=(100, 100), camera=camera)
    view = read_view(tmp_path / "view_00")
    shares = {label["id"]: (label["occlusion"], label["truncation"]) for label in view.labels}
    assert (shares["Behind"], shares["Before"]) == ((0.25, 0), (0, 0))
    assert shares["Cut"] == pytest.approx((0, 0.75), abs=0.01)
    assert 0.05 < shares["Text"][0] < 0.8
    # The far wall is square to the camera: planar depth is the same all over it, and its normal is the camera's -z.
    wall = (view.instance == view.instance[10, 10]) & (points_of(view)[..., 2] > 0.3) & (points_of(view)[..., 2] < 2.3)
    assert view.depth[wall] == pytest.approx(2.5, abs=1e-4)
    assert view.normal[wall] == pytest.approx(np.tile((0, 0, -1), (wall.sum(), 1)), abs=1e-3)


@given(st.integers(0, 10_000))
def test_outlines_are_what_rays_hit_even_of_triangles_that_pass_the_camera(seed):
    corners = np.random.default_rng(seed).normal((3, 3, 0.5), (6, 6, 0.6), (3, 3, 3))
    corners = corners[(corners[..., 2] > 0.001).any(axis=1)]
    rays = np.dstack([*np.meshgrid(np.arange(12), np.arange(9)), np.ones((9, 12))])
    hit = sum(((rays @ np.linalg.inv(triangle)) > 0).all(axis=-1) for triangle in corners) + np.zeros((9, 12))
    assert (_cover(corners, np.zeros(2), np.ones(2), np.array([12, 9])) == (hit > 0)).all()


def test_boxes_relations_and_floor_maps(bedroom, read_view, tmp_path):
    bedroom.objects[3].extra["group"] = "bed_0"
    render_scene(bedroom, tmp_path, views=2, resolution=(96, 72), affordance=affordance_map)
    graph = json.loads((tmp_path / "graph.json").read_text())
    names = {node["instance"]: node["id"] for node in graph["objects"]}
    links = {(names[link["subject"]], link["predicate"], names[link["object"]]) for link in graph["relations"]}
    assert links >= {
        ("bed_0", "supported_by", "floor"),
        ("table_lamp_0", "supported_by", "nightstand_0"),
        ("nightstand_0", "grouped_with", "bed_0"),
        ("door_0", "supported_by", "wall_0"),
    }
    boxes, heat, seen_free = Boxes.of(bedroom.objects), affordance_map(bedroom), 0
    obstacles = boxes.pick([item.support == "floor" and item.category != "rug" for item in bedroom.objects])
    for folder in tmp_path.glob("view_*"):
        view = read_view(folder)
        in_camera = (points_of(view) - view.pose[:3, 3]) @ view.pose[:3, :3]
        for label in (label for label in view.labels if label["box_3d"]):
            box, item = label["box_3d"], bedroom.objects[label["instance"] - 1]
            local = (in_camera[view.instance == label["instance"]] - box["center"]) @ box["rotation"]
            assert (np.abs(local) <= np.array(box["size"]) / 2 + 1e-3).all()
            assert -(view.pose[:3, :3] @ box["rotation"])[:2, 1] == pytest.approx(item.front, abs=1e-5)
        walkable, affordance = (np.array(Image.open(folder / f"{name}.png")) for name in ("walkable", "affordance"))
        x, y, z = np.moveaxis(points_of(view), -1, 0)
        room = np.minimum(
            Floor(bedroom.floor).clearance(x, y), obstacles.distance_to(x[..., None], y[..., None]).min(-1)
        )
        assert not walkable[(z > 0.11) | (room < 0.235)].any()
        assert walkable[(view.semantic == class_id("floor")) & (room > 0.3)].all()
        floor = view.semantic == class_id("floor")
        assert affordance[floor] == pytest.approx(255 * heat.at(x, y)[floor], abs=1)
        assert not affordance[z > 1.1].any()
        seen_free += np.count_nonzero(walkable & affordance)
    assert seen_free > 50


def test_albedo_is_the_colour_without_the_light(make_room, read_view, tmp_path):
    scene = make_room(("box", (2, 1.5, 0.3), (1, 1, 0.6)))
    scene.objects[0].extra["color"] = "C04020"
    for light in ("day", "night"):
        scene.extra["light"] = light
        render_scene(scene, tmp_path / light, resolution=(48, 36), albedo=True)
    day, night = (np.array(Image.open(tmp_path / light / "view_00" / "albedo.png")) for light in ("day", "night"))
    box = read_view(tmp_path / "day" / "view_00").instance == 1
    assert (day[box] == night[box]).all()
    assert np.median(day[box], axis=0) == pytest.approx((0xC0, 0x40, 0x20), abs=15)


def test_nyu40_ids():
    expected = {"wall": 1, "office_chair": 5, "rug": 20, "ceiling": 22, "fridge": 24, "nightstand": 32, "harp": 40}
    assert {word: nyu40_id(word) for word in expected} == expected
    assert [NYU40_NAMES[number] for number in (14, 36, 39)] == ["desk", "bathtub", "otherfurniture"]
