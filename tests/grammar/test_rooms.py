"""What sampled rooms are like."""

import math
import statistics
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest
import soundness
from hypothesis import given, settings
from hypothesis import strategies as st
from sensible import at, footprint, judge

from scenewright.grammar import sample_room, shipped_model
from scenewright.scene import InputError, Scene, check, read_scene
from scenewright.scene.surfaces import Surface
from scenewright.scene.vocabulary import CATEGORIES, ROOM_TYPES

EXAMPLE = Path(__file__).parents[2] / "examples" / "bedroom.json"
SEEDS = 25


@cache
def rooms(room_type):
    return [sample_room(room_type, seed) for seed in range(SEEDS)]


def counts(scene):
    return Counter(item.category for item in scene.objects)


def assert_sound(scene):
    assert check(Scene.from_dict(scene.to_dict())) == []
    assert list(soundness.faults(scene)) == []


@pytest.mark.parametrize("room_type", ROOM_TYPES)
def test_rooms_are_sound_and_differ(room_type):
    for scene in rooms(room_type):
        assert_sound(scene)
    assert len({tuple(scene.floor) for scene in rooms(room_type)}) == SEEDS
    assert len({frozenset(counts(scene).items()) for scene in rooms(room_type)}) >= SEEDS - 2


def test_rooms_are_sensible():
    verdicts = defaultdict(list)
    for scene in (scene for room_type in ROOM_TYPES for scene in rooms(room_type)):
        for name, met in judge(scene).items():
            verdicts[name] += met
    assert len(verdicts) == 7
    assert {name for name, met in verdicts.items() if statistics.mean(met) < 0.95} == set()


def test_both_shapes_of_floor_occur():
    assert {len(scene.floor) for room_type in ROOM_TYPES for scene in rooms(room_type)} == {4, 6}


@pytest.mark.parametrize("room_type", ["bedroom", "living_room", "kitchen", "office"])
def test_rooms_look_lived_in(room_type):
    assert statistics.median(len(scene.objects) for scene in rooms(room_type)) >= 25


@pytest.mark.parametrize("seed", range(55, 65))
def test_no_kitchen_is_left_bare(seed):
    assert sum(item.support.startswith("counter") for item in sample_room("kitchen", seed).objects) >= 3


@pytest.mark.parametrize(
    ("room_type", "category", "share"),
    [
        ("bedroom", "pillow", 1),
        ("bedroom", "rug", 0.6),
        ("bedroom", "curtain", 0.8),
        ("living_room", "tv", 0.95),
        ("living_room", "rug", 0.7),
        ("kitchen", "wall_cabinet", 0.95),
        ("kitchen", "range_hood", 0.95),
        ("bathroom", "mirror", 0.95),
        ("dining_room", "ceiling_lamp", 1),
        ("garage", "car", 0.95),
    ],
)
def test_what_belongs_in_a_room_finds_its_place(room_type, category, share):
    assert statistics.mean(category in counts(scene) for scene in rooms(room_type)) >= share


def test_some_large_kitchens_end_in_a_peninsula_and_none_has_an_island_too():
    kitchens = [sample_room("kitchen", seed, size=(5.2, 4.4)) for seed in range(12)]
    islands = [[item for item in scene.objects if item.name == "kitchen island"] for scene in kitchens]
    assert max(map(len, islands)) == 1
    assert {"group" in item.extra for own in islands for item in own} == {True, False}


def test_the_shipped_model_can_make_every_category():
    assert {terminal.category for terminal in shipped_model().terminals} == set(CATEGORIES)


@pytest.mark.parametrize("room_type", ["bedroom", "living_room", "office"])
def test_a_small_room_gets_less(room_type):
    def furniture(size):
        return sum(
            item.support == "floor" for seed in range(4) for item in sample_room(room_type, seed, size=size).objects
        )

    assert furniture((2.6, 2.8)) < furniture((4, 4.5)) < furniture((7, 7))


@pytest.mark.parametrize(("index", "category"), list(enumerate(CATEGORIES)))
def test_any_category_can_be_asked_of_any_room(index, category):
    scene = sample_room(ROOM_TYPES[index * 7 % 10], index, include={category: 2})
    assert counts(scene)[category] == 2
    assert_sound(scene)


@pytest.mark.parametrize(
    ("room_type", "category"),
    [
        ("living_room", "sofa"),
        ("kitchen", "counter"),
        ("bedroom", "ceiling_lamp"),
        ("garage", "car"),
        ("office", "window"),
    ],
)
def test_a_room_does_without_what_others_hang_on(room_type, category):
    scene = sample_room(room_type, 3, exclude=[category])
    assert category not in counts(scene)
    assert_sound(scene)


def test_a_request_that_only_the_layout_can_refute_is_refused():
    with pytest.raises(InputError, match=r"cannot fit a sound bedroom with bed=3 into 6.2 m².*no place"):
        sample_room("bedroom", size=(2.5, 2.5), include={"bed": 3})


@pytest.mark.parametrize(
    ("include", "size"), [({"bed": 60}, None), ({"window": 100}, None), ({"painting": 200}, (4, 4))]
)
def test_a_large_request_that_fails_is_given_up_after_few_attempts(include, size):
    with pytest.raises(InputError, match=r"\b[4-6] attempts\): no place"):
        sample_room("bedroom", include=include, size=size)


@pytest.mark.parametrize(("room_type", "category"), [("office", "book"), ("storage", "box")])
def test_many_small_things_get_furniture_to_hold_them(room_type, category):
    scene = sample_room(room_type, include={category: 60})
    assert counts(scene)[category] == 60
    assert check(scene) == []


def test_the_floor_grows_for_doors_and_windows_and_too_many_are_refused_at_once():
    assert counts(sample_room("office", include={"window": 14}))["window"] == 14
    with pytest.raises(InputError, match=r"cannot fit door=30 along 16.0 m of wall"):
        sample_room("office", include={"door": 30}, size=(4, 4))


@settings(max_examples=15)
@given(
    st.lists(st.floats(2.8, 4), min_size=5, max_size=8),
    st.floats(0, 6),
    st.sampled_from(ROOM_TYPES),
    st.integers(0, 99),
)
def test_any_simple_polygon_is_furnished(radii, turn, room_type, seed):
    angles = [turn + 2 * math.pi * index / len(radii) for index in range(len(radii))]
    floor = [(10 + r * math.cos(a), r * math.sin(a) - 7) for r, a in zip(radii, angles, strict=True)]
    scene = sample_room(room_type, seed, room=Scene(floor))
    assert scene.floor == floor
    assert_sound(scene)


def test_furniture_spans_corners_at_which_the_wall_runs_straight_on():
    steps = [step / 2 for step in range(8)]
    floor = (
        [(t, 0) for t in steps] + [(4, t) for t in steps] + [(4 - t, 4) for t in steps] + [(0, 4 - t) for t in steps]
    )
    assert_sound(sample_room("bedroom", room=Scene(floor)))


@pytest.mark.parametrize("seed", range(4))
def test_a_given_room_keeps_its_openings_and_pinned_objects(seed):
    given_room = read_scene(EXAMPLE)
    given_room.objects[4].extra["pinned"] = True  # the lamp, which keeps its nightstand too
    scene = sample_room("bedroom", seed, room=given_room)
    assert (scene.floor, scene.height) == (given_room.floor, given_room.height)
    assert scene.objects[:5] == given_room.objects[:5]
    assert [counts(scene)[word] for word in ("door", "window", "bed", "pillow")] == [1, 1, 1, 2]
    assert_sound(scene)


def test_a_given_room_that_cannot_be_honoured_says_why():
    with pytest.raises(InputError, match="the given room keeps 1"):
        sample_room("office", room=EXAMPLE, exclude=["bed"])
    scene = read_scene(EXAMPLE)
    scene.objects[2].center = (0.9, 1.1, 0.5)
    with pytest.raises(InputError, match="bed_0 stands in front of door_0"):
        sample_room("bedroom", room=scene)


def shifted(item, right=0.0, forward=0.0, up=0.0, **changes):
    return replace(item, center=(*at(item, right, forward), item.center[2] + up), **changes)


@pytest.mark.parametrize(
    "openings",
    [
        lambda door, window: [door, shifted(window, right=3)],
        lambda door, window: [door, shifted(window, up=1.2)],
        lambda door, window: [door, window, shifted(window, right=0.5, id="window_1")],
        lambda door, window: [shifted(door, forward=-0.15), shifted(window, forward=-0.15)],
        lambda door, window: [shifted(door, forward=0.1), shifted(window, forward=0.1)],
        lambda door, window: [shifted(door, up=-0.1, yaw=door.yaw + 0.1), window],
    ],
    ids=["past a corner", "too high", "overlapping", "deep in the wall", "off the wall", "sunk and askew"],
)
def test_a_room_whose_own_openings_are_unsound_is_furnished_and_gains_no_fault(openings):
    given_room = read_scene(EXAMPLE)
    given_room.objects = openings(*given_room.objects[:2])
    own_faults = [fault for fault in check(given_room) if fault.rule != "complete"]
    scene = sample_room("bedroom", room=given_room)
    assert own_faults
    assert check(scene) == own_faults
    assert scene.objects[: len(given_room.objects)] == given_room.objects


def test_a_door_that_faces_away_from_the_given_room_is_named():
    scene = read_scene(EXAMPLE)
    scene.objects[0].yaw += math.pi
    with pytest.raises(InputError, match="door_0 of the given room does not lead into it"):
        sample_room("bedroom", room=scene)


def test_things_rest_on_the_surfaces_that_the_caller_hands_in():
    def surfaces(category, name, size):
        return [Surface(0.3, (-0.5, 0.5), (0, 0.6))] if category == "bed" else []

    resting = [item for item in sample_room("bedroom", 1, surfaces=surfaces).objects if "_" in item.support]
    assert {(item.support, round(item.bottom, 3)) for item in resting} == {("bed_0", 0.3)}


def test_no_rug_lies_on_another():
    offices = [sample_room("office", seed, include={"bookshelf": 1, "sofa": 1}) for seed in (0, 1, 4)]
    for scene in (*offices, *rooms("bathroom")):
        rugs = [footprint(item) for item in scene.objects if item.category == "rug"]
        assert all(one.intersection(other).area < 0.01 for one, other in combinations(rugs, 2))
