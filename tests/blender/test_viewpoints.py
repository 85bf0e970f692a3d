import itertools
import math

import numpy as np
import pytest

from scenewright.blender.sight import BEARINGS, SLOPES, look_around
from scenewright.blender.viewpoints import choose_views
from scenewright.grammar import sample_room
from scenewright.scene.boxes import Boxes
from scenewright.scene.floor import Floor
from scenewright.scene.vocabulary import ROOM_TYPES


def in_frame(view, point):
    x, y, z = view.intrinsics @ (np.linalg.inv(view.world_from_camera) @ (*point, 1))[:3]
    return z > 0 and 0 < x / z < view.resolution[0] and 0 < y / z < view.resolution[1]


@pytest.mark.parametrize("room_type", ROOM_TYPES)
def test_cameras_stand_free_and_differ(room_type):
    scene = sample_room(room_type, seed=5)
    views, boxes = choose_views(scene, 4, (640, 480)), Boxes.of(scene.objects)
    assert [view.to_dict() for view in choose_views(scene, 2, (640, 480))] == [view.to_dict() for view in views[:2]]
    for view in views:
        x, y, z = view.position
        assert 1.2 < z < 1.8
        assert abs(view.rotation[2, 2]) < math.sin(math.radians(20))
        assert Floor(scene.floor).clearance(x, y) > 0.15
        assert np.hypot(boxes.distance_to(x, y), np.maximum(np.abs(z - boxes.z) - boxes.half_height, 0)).min() > 0.15
    for first, second in itertools.combinations(views, 2):
        turn = math.acos(np.clip(first.rotation[:, 0] @ second.rotation[:, 0], -1, 1))
        assert math.dist(first.position, second.position) > 0.5 or turn > math.radians(20)


@pytest.mark.parametrize("resolution", [(640, 480), (480, 640)])
def test_the_first_view_of_a_bedroom_shows_the_bed(resolution):
    for seed in range(4):
        scene = sample_room("bedroom", seed=seed)
        (view,) = choose_views(scene, 1, resolution)
        assert any(in_frame(view, item.center) for item in scene.objects if item.category == "bed")


def test_furniture_behind_a_wall_does_not_count(make_room):
    floor = [(0, 0), (8, 0), (8, 4), (4.2, 4), (4.2, 0.6), (3.8, 0.6), (3.8, 4), (0, 4)]
    (view,) = choose_views(make_room(("sofa", (6, 3.5, 0.4), (2, 0.9, 0.8)), floor=floor), 1, (640, 480))
    assert view.position[0] > 4
    assert in_frame(view, (6, 3.5, 0.4))


def test_a_tall_thing_hides_what_is_behind_it(make_room):
    scene = make_room(("wardrobe", (2, 1.5, 1), (0.6, 2, 2)), ("chair", (3, 1.5, 0.45), (0.5, 0.5, 0.9)))
    panorama = look_around(np.array([0.5, 1.5, 1.4]), Boxes.of(scene.objects), Floor(scene.floor), 2.5)
    level = np.abs(SLOPES).argmin()
    assert panorama.unhidden[1] > 0
    assert not (panorama.hit == 1).any()
    assert panorama.distance[[0, len(BEARINGS) // 2], level] == pytest.approx([1.2, 0.5])


def test_with_no_free_floor_the_camera_rises_above_the_furniture(make_room):
    (view,) = choose_views(make_room(("box", (2, 1.5, 0.8), (4, 3, 1.6))), 1, (640, 480))
    assert 1.7 < view.position[2] < 2.4


@pytest.mark.parametrize("floor", [[(0, 0), (900, 900), (900, 900.05)], [(0, 0), (0.02, 0), (0, 0.02)]])
def test_any_floor_gets_a_camera_within_it(make_room, floor):
    scene = make_room(floor=floor, height=0.1)
    for view in choose_views(scene, 2, (4, 4000)):
        assert Floor(scene.floor).contains(*view.position[:2])
        assert 0 < view.position[2] < 0.1
