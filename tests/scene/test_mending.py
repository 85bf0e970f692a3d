"""Fix, on rooms that were knocked about."""

import math
import random
from dataclasses import replace
from pathlib import Path

import pytest
import soundness

from scenewright.grammar import sample_room
from scenewright.scene import Scene, SceneObject, check, read_scene
from scenewright.scene.family import carried, with_loads
from scenewright.scene.mending import mend
from scenewright.scene.rules import check_placement
from scenewright.scene.supports import with_supports_found
from scenewright.scene.surfaces import surfaces
from scenewright.scene.vocabulary import ROOM_TYPES

EXAMPLE = Path(__file__).parents[2] / "examples" / "bedroom.json"


def mended(scene):
    return mend(scene, check, lambda item: surfaces(item.category, item.name, item.size))


def pushed(scene, object_id, *step):
    old = next(item for item in scene.objects if item.id == object_id)
    new = replace(old, center=tuple(at + by for at, by in zip(old.center, step, strict=True)))
    riders = with_loads(scene.objects, [object_id])
    return replace(scene, objects=[carried(item, old, new) if item.id in riders else item for item in scene.objects])


def movements(one, other):
    pairs = zip(one.objects, other.objects, strict=True)
    return {a.id: round(math.dist(a.center, b.center), 3) for a, b in pairs if a.center != b.center}


@pytest.mark.parametrize("step", [(-0.245, -0.083), (0.117, 0.2), (-0.333, 0)])
def test_a_unit_goes_back_into_a_gap_of_just_its_width(step):
    units = [
        SceneObject(f"counter_{i}", "counter", "counter", (0.5 + i, 2.7, 0.45), (1, 0.6, 0.9), 0, "floor")
        for i in range(3)
    ]
    sound = Scene([(0, 0), (3, 0), (3, 3), (0, 3)], units, 2.6)
    fixed = mend(pushed(sound, "counter_1", *step, 0), check_placement, lambda _item: [])
    assert [item.center[0] for item in fixed.objects] == pytest.approx([0.5, 1.5, 2.5], abs=0.003)


@pytest.mark.parametrize(("seed", "room_type"), list(enumerate(ROOM_TYPES)))
def test_a_knocked_object_is_put_right_by_no_more_than_it_was_knocked(seed, room_type):
    rng, sound = random.Random(seed), sample_room(room_type, seed)
    victim = rng.choice([item for item in sound.objects if item.support == "floor"])
    step = rng.uniform(-0.3, 0.3), rng.uniform(-0.3, 0.3), 0.05
    broken = pushed(sound, victim.id, *step)
    fixed = mended(broken)
    assert check(broken)
    assert (check(fixed), list(soundness.faults(fixed))) == ([], [])
    assert max(movements(broken, fixed).values()) <= math.hypot(*step) + 0.15


def test_the_lighter_object_gives_way_unless_it_is_pinned():
    broken = pushed(read_scene(EXAMPLE), "nightstand_0", 0.175, 0, 0)
    assert movements(broken, mended(broken)) == {"nightstand_0": 0.1, "table_lamp_0": 0.1}
    for item in broken.objects:
        item.extra["pinned"] = item.id == "table_lamp_0"
    assert movements(broken, mended(broken)) == {"bed_0": 0.1}


def test_what_is_in_the_way_moves_and_a_sound_room_does_not():
    scene = Scene([(0, 0), (6, 0), (6, 1.3), (0, 1.3)], height=2.5)
    scene.objects = [
        SceneObject("door", "door", "door", (0.03, 0.65, 1), (0.8, 0.06, 2), math.pi / 2, "wall"),
        SceneObject("far", "dresser", "dresser", (5.7, 0.65, 0.4), (1, 0.5, 0.8), -math.pi / 2),
        SceneObject("plant", "plant", "plant", (2.5, 0.65, 0.5), (0.5, 0.5, 1)),
        SceneObject("lamp", "ceiling_lamp", "lamp", (3, 0.65, 2.4), (0.3, 0.3, 0.2), 0, "ceiling"),
    ]
    fixed = mended(scene)
    assert [finding.rule for finding in check(scene)] == ["reachable"]
    assert (check(fixed), list(movements(scene, fixed))) == ([], ["plant"])
    assert movements(scene, fixed)["plant"] < 0.25
    assert mended(fixed) == fixed


@pytest.mark.parametrize(
    ("step", "support"), [((0, 0, 0.05), "nightstand_0"), ((1.1, -0.8, 0), "bed_0"), ((0, -2, -0.45), "floor")]
)
def test_a_thing_that_was_put_elsewhere_rests_on_what_is_under_it(step, support):
    found = with_supports_found(pushed(read_scene(EXAMPLE), "table_lamp_0", *step), ["table_lamp_0"])
    assert next(item for item in found.objects if item.id == "table_lamp_0").support == support


def test_furniture_that_is_lifted_a_little_and_knocked_into_a_larger_piece_still_overlaps_it():
    found = with_supports_found(pushed(read_scene(EXAMPLE), "nightstand_0", 0.5, 0, 0.05), ["nightstand_0"])
    assert {"bed_0", "nightstand_0"} in [set(finding.objects) for finding in check(found) if finding.rule == "apart"]


def test_neighbours_give_way_where_one_move_cannot_mend_it():
    scene = Scene([(0, 0), (3.05, 0), (3.05, 1.05), (0, 1.05)], height=2.5)
    scene.objects = [
        SceneObject(f"box_{i}", "box", "box", (x, 0.5, 0.5), (1, 1, 1), 0) for i, x in enumerate((0.3, 1.31, 2.32))
    ]
    fixed = mend(scene, check_placement, lambda _: [])
    assert (check_placement(fixed), len(movements(scene, fixed))) == ([], 3)
    assert max(movements(scene, fixed).values()) < 0.22
    scene.objects[2].extra["pinned"] = True
    assert mend(scene, check_placement, lambda _: []) == scene
