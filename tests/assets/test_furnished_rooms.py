from dataclasses import replace

import pytest
from solids import faults

from scenewright.assets import build_mesh, style_for
from scenewright.grammar import sample_room
from scenewright.scene import Scene, SceneObject
from scenewright.scene.vocabulary import ROOM_TYPES


@pytest.mark.parametrize("seed", range(20))
def test_meshes_keep_to_their_boxes_stay_apart_and_touch_what_holds_them(seed):
    scene = sample_room(ROOM_TYPES[seed % 10], seed=seed)
    assert not list(faults(scene))


@pytest.mark.parametrize("room_type", ["living_room", "dining_room", "garage"])
def test_a_room_has_under_half_a_million_triangles(room_type):
    scene = sample_room(room_type, seed=0)
    assert sum(len(build_mesh(item, style_for(scene)).triangles) for item in scene.objects) < 500_000


def test_a_floating_cup_and_a_chair_pushed_too_far_are_found():
    table = SceneObject("table", "dining_table", "dining table", (2, 2, 0.375), (1.6, 0.9, 0.75))
    chair = SceneObject("chair", "chair", "chair", (2, 2.5, 0.44), (0.46, 0.52, 0.88))
    cup = SceneObject("cup", "cup", "cup", (2, 2, 0.8), (0.11, 0.08, 0.1), support="table")
    scene = Scene([(0, 0), (4, 0), (4, 4), (0, 4)], [table, chair, cup])
    assert not list(faults(scene))
    scene.objects[1:] = replace(chair, center=(2, 2.2, 0.44)), replace(cup, center=(2, 2, 0.803))
    floating, crossing = faults(scene)
    assert "cup (cup) does not touch" in floating
    assert "table and chair pass" in crossing
