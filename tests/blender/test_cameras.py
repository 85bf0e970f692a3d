import math
from dataclasses import replace

import bpy
import numpy as np
import pytest

from scenewright.blender import add_room, render_edited_room
from scenewright.blender.viewpoints import choose_views
from scenewright.grammar import sample_room
from scenewright.scene import InputError
from scenewright.scene.boxes import Boxes
from scenewright.scene.camera import Rig
from scenewright.scene.floor import Floor

L_SHAPE = [(0, 0), (6, 0), (6, 2), (2, 2), (2, 6), (0, 6)]


@pytest.mark.parametrize(
    ("resolution", "intrinsics"), [((96, 72), (70, 82.5, 39.25, 44)), ((60, 90), (75, 61, 35, 30.5))]
)
def test_a_real_sensor_gives_its_own_k_and_exact_truth(exact_views, bedroom, resolution, intrinsics):
    (view,) = exact_views(bedroom, resolution, rig=Rig(intrinsics=intrinsics, camera_height=0.6))
    fx, fy, cx, cy = intrinsics
    assert view.camera["K"] == [[fx, 0, cx], [0, fy, cy], [0, 0, 1]]
    assert view.pose[2, 3] == 0.6
    stage = bpy.context.scene  # the saved file keeps the shape of the pixels
    assert stage.render.pixel_aspect_y / stage.render.pixel_aspect_x == pytest.approx(fx / fy)


def test_the_field_of_view_is_from_left_to_right_in_a_portrait_too(bedroom):
    (view,) = choose_views(bedroom, 1, (48, 64), Rig(fov=90))
    assert view.focal_lengths == pytest.approx((24, 24))


def test_a_handheld_camera_varies_and_has_exact_truth(exact_views, bedroom):
    (view,) = exact_views(bedroom, rig=Rig(handheld=True))
    assert abs(view.pose[2, 0]) > 0.005
    rooms = [choose_views(replace(bedroom, seed=seed), 3, (64, 48), Rig(handheld=True)) for seed in range(8)]
    height, roll, pitch = np.array([view.world_from_camera[2, [3, 0, 2]] for views in rooms for view in views]).T
    assert 0.87 < height.min() < height.max() - 0.4 < 1.36
    assert 0.1 < np.ptp(roll) < 0.2 < np.ptp(pitch)
    alone = choose_views(replace(bedroom, seed=0), 1, (64, 48), Rig(handheld=True))
    assert alone[0].to_dict() == rooms[0][0].to_dict()


def test_a_handheld_walk_sways_slowly_at_the_height_given(bedroom):
    frames = choose_views(bedroom, 80, (64, 48), Rig(walk=0.05, handheld=True, camera_height=1.2))
    height, roll = np.array([frame.world_from_camera[2, [3, 0]] for frame in frames]).T
    assert set(height) == {1.2}
    assert np.abs(np.diff(roll)).max() < 0.01 < 0.1 < np.ptp(roll)


def test_a_stereo_pair_is_rectified(exact_views, bedroom, assert_exact, tmp_path):
    (left,) = exact_views(bedroom, rig=Rig(stereo=0.2))
    right = assert_exact(tmp_path / "view_00" / "right")
    assert np.linalg.inv(left.pose) @ right.pose == pytest.approx(np.eye(4) + 0.2 * np.eye(4, k=3))
    rows, columns = np.indices(left.depth.shape)
    there = np.round(columns - left.camera["K"][0][0] * 0.2 / left.depth).astype(int)
    assert (right.instance[rows, there] == left.instance)[there >= 0].mean() > 0.95


@pytest.mark.parametrize("room", ["bedroom", "kitchen", "bathroom", "L"])
def test_a_walk_is_smooth_gets_about_and_hits_nothing(room, make_room):
    table = ("dining_table", (1, 1, 0.4), (0.7, 0.7, 0.8))
    scene = make_room(table, floor=L_SHAPE) if room == "L" else sample_room(room, seed=1)
    frames = choose_views(scene, 240, (64, 48), Rig(walk=0.05))
    points, boxes = np.array([frame.position for frame in frames]), Boxes.of(scene.objects)
    x, y, z = points.T
    assert Floor(scene.floor).clearance(x, y).min() > 0.15
    in_the_way = boxes.pick((boxes.top > 0.15) & (boxes.bottom < z[0] + 0.2))
    assert in_the_way.distance_to(x[:, None], y[:, None]).min() > 0.15
    steps = np.diff(points, axis=0)
    assert np.linalg.norm(steps, axis=1).max() <= 0.05 + 1e-9
    assert np.linalg.norm(np.diff(steps, axis=0), axis=1).max() < 0.02
    turns = np.diff(np.unwrap([math.atan2(frame.rotation[1, 2], frame.rotation[0, 2]) for frame in frames]))
    assert np.degrees(np.abs(turns).max()) <= 3.01
    assert np.degrees(np.abs(np.diff(turns)).max()) < 0.6
    assert np.ptp(points, axis=0).max() > 0.3 * math.sqrt(Floor(scene.floor).area)


@pytest.mark.parametrize(
    ("rig", "cause"),
    [
        (Rig(camera_height=2.5), "not below the ceiling"),
        (Rig(camera_height=1), "no free place for a camera 1.00 m high"),
    ],
)
def test_a_camera_that_does_not_fit_is_refused(make_room, rig, cause):
    with pytest.raises(InputError, match=cause):
        choose_views(make_room(("box", (2, 1.5, 0.8), (4, 3, 1.6))), 1, (64, 48), rig)


@pytest.fixture
def own_camera(bedroom):
    room = add_room(bedroom, bpy.context.scene, bpy.context.view_layer)
    bpy.ops.object.camera_add(location=(0.6, 0.7, 1.5), rotation=(1.3, 0.15, -0.7))
    bpy.context.object.scale = (2, 2, 2)
    return room.collection, bpy.context.object


@pytest.mark.parametrize(
    ("fit", "resolution", "aspect"),
    [("AUTO", (48, 80), (1, 1)), ("AUTO", (64, 60), (1, 1.4)), ("VERTICAL", (80, 48), (1.5, 1))],
)
def test_an_artists_camera_keeps_its_shift_fit_and_pixels(own_camera, assert_exact, tmp_path, fit, resolution, aspect):
    from bpy_extras.object_utils import world_to_camera_view
    from mathutils import Vector

    (room, camera), scene = own_camera, bpy.context.scene
    camera.data.lens, camera.data.sensor_fit, camera.data.shift_x, camera.data.shift_y = 22, fit, 0.12, -0.07
    render_edited_room(
        room, bpy.context.view_layer, tmp_path, resolution=resolution, camera=camera, pixel_aspect=aspect
    )
    view = assert_exact(tmp_path / "view_00")
    scene.render.resolution_x, scene.render.resolution_y = resolution
    scene.render.pixel_aspect_x, scene.render.pixel_aspect_y = aspect
    for row, column in ((0, 0), (40, 31)):
        point = view.pose[:3, 3] + view.rays[row, column] * view.depth[row, column]
        across, up, _ = world_to_camera_view(scene, camera, Vector(point))
        assert (across * resolution[0] - 0.5, (1 - up) * resolution[1] - 0.5) == pytest.approx((column, row), abs=1e-3)


@pytest.mark.parametrize(("kind", "word"), [("ORTHO", "orthographic"), ("PANO", "panoramic")])
def test_a_camera_without_perspective_is_refused(own_camera, tmp_path, kind, word):
    room, camera = own_camera
    camera.data.type = kind
    with pytest.raises(InputError, match=word):
        render_edited_room(room, bpy.context.view_layer, tmp_path, camera=camera)
