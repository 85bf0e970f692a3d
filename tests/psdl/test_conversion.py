import math
from dataclasses import replace

import numpy as np
import pytest
from ramen_bar import PROGRAM

from scenewright import psdl
from scenewright.assets import mesh_key, style_for
from scenewright.grammar import sample_room
from scenewright.psdl.constants import named_constants, with_values
from scenewright.psdl.continuity import continued
from scenewright.psdl.conversion import origin_of, to_program
from scenewright.psdl.source import Source
from scenewright.scene import Scene, SceneObject
from scenewright.scene.vocabulary import ROOM_TYPES


def assert_converts(scene):
    program = to_program(scene)
    again, origin = psdl.run(program), np.array([*origin_of(scene), 0])
    assert np.allclose(np.array(scene.floor) - origin[:2], again.floor, atol=0.001)
    for old, new in zip(scene.objects, again.objects, strict=True):
        assert (old.name, old.category, old.color) == (new.name, new.category, new.color)
        assert [*np.array(old.center) - origin, *old.size] == pytest.approx([*new.center, *new.size], abs=0.001)
        assert abs(math.remainder(old.yaw - new.yaw, math.tau)) < 0.001
    assert psdl.layout_errors(again) == []
    return program


@pytest.mark.parametrize("seed", range(len(ROOM_TYPES)))
def test_a_sampled_room_converts_with_its_layout_and_no_errors(seed):
    room = sample_room(ROOM_TYPES[seed], seed)
    again = continued(room, psdl.run(assert_converts(room)))
    assert psdl.layout_errors(again) == []
    assert [mesh_key(item, style_for(again)) for item in again.objects] == [
        mesh_key(item, style_for(room)) for item in room.objects
    ]


def test_a_programs_scene_converts_too(programs):
    assert_converts(psdl.repair(programs["campsite"]).scene)


def test_odd_floors_and_names_convert():
    floor = [(1, 1), (7, 1), (7, 3), (4, 3), (4, 5), (2, 6), (1, 5)]
    objects = [
        SceneObject("a", "class", 'a "quoted"\nname \\ é', (6.5, 2.5, 0.5), (1, 1, 1)),
        SceneObject("b", "scene", "x", (6.5, 2.5, 1.1), (0.2, 0.2, 0.2), 0.3, "a", {"color": "102030"}),
        SceneObject("c", "椅子", "y", (2, 2, 0.5), (1, 1, 1), 1.0, extra={"group": "d"}),
        SceneObject("d", "range", "z", (2, 4, 0.5), (1, 1, 1), extra={"group": "c"}),
    ]
    assert "the_class.max.y = step_y_1\n" in assert_converts(Scene(floor, objects, 2.5))


def test_what_belongs_together_moves_together():
    scene = Scene(
        [(0, 0), (5, 0), (5, 4), (0, 4)],
        [
            SceneObject("desk", "desk", "desk", (1.7, 3.7, 0.375), (1.4, 0.6, 0.75)),
            SceneObject("chair", "chair", "chair", (1.75, 3.3, 0.45), (0.45, 0.45, 0.9), math.pi + 0.1),
            SceneObject("cup", "cup", "cup", (2.1, 3.7, 0.8), (0.1, 0.1, 0.1), 0.5, "desk"),
        ],
        2.5,
    )
    program = assert_converts(scene)
    constants = named_constants(Source(program))
    moved = psdl.run(with_values(program, {constants["desk_from_wall_x"]: 2.0, constants["room_depth"]: 6.0}))
    for old, new in zip(psdl.run(program).objects, moved.objects, strict=True):
        assert np.subtract(new.center, old.center) == pytest.approx([1, 1, 0])


def test_clearance_narrows_only_its_own_opening():
    crate = 'crate = Object("crate", 1, 0.2, 1, STANDING)\ncrate.center.x = door.center.x\ncrate.min.y = -1.7\n'
    errors = [
        len(psdl.layout_errors(psdl.run(PROGRAM.replace("2.05)", f"2.05, clearance={free})") + crate)))
        for free in (None, 0.3, 0.2)
    ]
    assert errors == [1, 1, 0]


def test_a_program_sets_its_light():
    assert psdl.run(PROGRAM + 'set_light("Night")').extra["light"] == "night"
    with pytest.raises(psdl.ProgramError, match=r"line 1: unknown light 'dusk'.*evening"):
        psdl.run('set_light("dusk")\n' + PROGRAM)


def test_objects_keep_their_ids_and_choices_when_another_comes_before_them():
    old = psdl.run(PROGRAM)
    old = replace(old, extra=old.extra | {"style": "industrial"})
    old.objects[2].extra["design"] = 3
    new = continued(old, psdl.run('Object("low stool", 0.3, 0.3, 0.3, STANDING)\n' + PROGRAM))
    assert new.objects[0].id == "stool_4"
    assert [(item.id, item.support) for item in new.objects[1:]] == [(item.id, item.support) for item in old.objects]
    assert (new.objects[3].extra["design"], new.extra["style"]) == (3, "industrial")
