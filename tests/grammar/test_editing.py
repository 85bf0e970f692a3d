"""Rooms with pinned objects, and changes to a room that exists."""

import math
from collections import Counter
from dataclasses import replace

import pytest
import soundness

from scenewright.grammar import sample_room
from scenewright.grammar.editing import add, regenerate, resample
from scenewright.grammar.model import mount_of
from scenewright.grammar.rearranging import rearrange
from scenewright.scene import InputError, Scene, SceneObject, check
from scenewright.scene.family import group_of, with_loads
from scenewright.scene.rules import NOT_FURNITURE


def counts(scene):
    return Counter(item.category for item in scene.objects)


def first(scene, category):
    return next(item for item in scene.objects if item.category == category)


def assert_sound(scene):
    assert check(scene) == []
    assert list(soundness.faults(scene)) == []
    assert {group_of(item) for item in scene.objects} <= {None, *(item.id for item in scene.objects)}


@pytest.mark.parametrize(("seed", "category"), list(enumerate(["stove", "counter", "fridge", "sink", "counter"])))
def test_a_kitchen_is_built_around_a_pinned_unit_and_has_one_of_each_appliance(seed, category):
    old = sample_room("kitchen", seed)
    first(old, category).extra["pinned"] = True
    new = regenerate(old, seed + 50)
    assert first(new, category).center == first(old, category).center
    assert [counts(new)[word] for word in ("sink", "stove", "fridge")] == [1, 1, 1]
    assert counts(new)["counter"] >= 2
    assert_sound(new)


@pytest.mark.parametrize("room_type", ["dining_room", "bathroom", "storage"])
def test_a_room_that_is_pinned_whole_is_not_refused(room_type):
    old = sample_room(room_type, 4)
    for item in old.objects:
        item.extra["pinned"] = True
    new = sample_room(room_type, 54, room=old)
    assert new.objects[: len(old.objects)] == old.objects
    assert_sound(new)


def test_a_pinned_objects_own_fault_does_not_stop_regenerating():
    old = sample_room("bedroom", 2)
    bed = first(old, "bed")
    bed.center, bed.extra["pinned"] = (*bed.center[:2], bed.center[2] + 0.05), True
    assert [(fault.rule, fault.objects) for fault in check(regenerate(old, 3))] == [("supported", (bed.id,))]


@pytest.mark.parametrize("room_type", ["bedroom", "living_room", "kitchen", "office"])
def test_rearranging_keeps_every_object_and_leaves_pinned_ones(room_type):
    old = sample_room(room_type, 6)
    pinned = [item for item in old.objects if item.support == "floor" and item.category not in NOT_FURNITURE][-1]
    pinned.extra["pinned"] = True
    new = rearrange(old, 1)
    assert [replace(item, center=(), yaw=0) for item in new.objects] == [
        replace(item, center=(), yaw=0) for item in old.objects
    ]
    assert pinned in new.objects
    assert new.objects != old.objects
    assert_sound(new)


def test_a_large_room_with_many_pictures_is_rearranged():
    old = sample_room("living_room", 2, size=(12, 10), include={"painting": 10})
    new = rearrange(old, 1)
    standing = [(one, other) for one, other in zip(old.objects, new.objects, strict=True) if one.support == "floor"]
    assert sum(one.center != other.center for one, other in standing) > len(standing) / 2
    assert_sound(new)


def test_adding_changes_nothing_else():
    old = sample_room("bedroom", 1, size=(6, 5), exclude=["desk", "dresser", "bookshelf", "armchair", "plant"])
    new = add(old, ["desk"], 0)
    assert new.objects[: len(old.objects)] == old.objects
    assert counts(new)["desk"] == 1
    assert_sound(new)
    with pytest.raises(InputError, match="1 more car"):
        add(sample_room("bathroom", size=(2, 2)), ["car"], 0)


def test_resampling_replaces_only_the_choice_and_what_rests_on_it():
    old = sample_room("bedroom", 3, include={"dresser": 1})
    dresser = first(old, "dresser")
    gone = with_loads(old.objects, [dresser.id])
    new = resample(old, [dresser.id], 1)
    staying = [(item.id, item.center) for item in old.objects if item.id not in gone]
    assert [(item.id, item.center) for item in new.objects[: len(staying)]] == staying
    assert [item.category for item in new.objects[len(staying) :] if item.support == "floor"] == ["dresser"]
    assert first(new, "dresser").size != dresser.size
    assert_sound(new)


@pytest.mark.parametrize(
    ("include", "cause"), [({"bed": 200}, "m of wall"), ({"curtain": 1, "window": 0}, "a curtain needs a window")]
)
def test_a_hopeless_request_is_refused_before_any_attempt(include, cause):
    with pytest.raises(InputError, match=cause):
        sample_room("bedroom", include=include)


def test_a_resampled_vanity_unit_brings_a_basin():
    old = sample_room("bathroom", 0, size=(3.6, 3.2), include={"counter": 1})
    assert first(old, "sink").support == "counter_0"
    new = resample(old, ["counter_0"], 0)
    assert first(new, "sink").support == first(new, "counter").id
    assert_sound(new)


@pytest.mark.parametrize("room_type", ["bathroom", "living_room", "bedroom"])
def test_a_resampled_thing_stands_hangs_or_rests_as_it_did(room_type):
    bathroom = {"size": (3.6, 3.2), "include": {"counter": 1}}
    old = sample_room(room_type, 0, **bathroom if room_type == "bathroom" else {})
    chosen = [item for item in old.objects if item.category in ("sink", "plant", "tv", "towel", "mirror")]
    assert len({mount_of(item) for item in chosen}) > 1
    for item in chosen:
        new = resample(old, [item.id], 1)
        before, after = (
            Counter(mount_of(o) for o in room.objects if o.category == item.category) for room in (old, new)
        )
        assert after == before, item.id


def test_a_pinned_bed_that_is_a_little_off_its_wall_gets_nightstands():
    door = SceneObject("door_0", "door", "door", (0.8, 0.03, 1.05), (0.9, 0.06, 2.1), math.pi, "wall")
    bed = SceneObject("bed_0", "bed", "double bed", (2.5, 3.3, 0.5), (1.6, 2.1, 1.0), 0, "floor", {"pinned": True})
    room = Scene([(0, 0), (5, 0), (5, 4.4), (0, 4.4)], [door, bed], 2.6)
    assert sum(counts(sample_room("bedroom", seed, room=room))["nightstand"] for seed in range(3)) >= 2


def test_a_piece_for_which_no_new_place_is_found_gets_another_design_where_it_is():
    door = SceneObject("door_0", "door", "door", (0.6, 0.03, 1.05), (0.9, 0.06, 2.1), math.pi, "wall")
    desk = SceneObject("desk_0", "desk", "desk", (0.6, 1.2, 0.375), (0.5, 0.3, 0.75), 0, "floor")
    new = resample(
        Scene([(0, 0), (1.2, 0), (1.2, 1.36), (0, 1.36)], [door, desk], 2.6, room_type="office"), ["desk_0"], 0
    )
    assert new.objects == [door, replace(desk, extra={"design": 1})]
