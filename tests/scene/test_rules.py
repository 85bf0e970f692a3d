import math

import pytest

from scenewright.scene import Scene, SceneObject, check

SQUARE = [(0, 0), (5, 0), (5, 5), (0, 5)]
L_SHAPE = [(0, 0), (5, 0), (5, 3), (3, 3), (3, 5), (0, 5)]
WEST, SOUTH, EAST = math.pi / 2, math.pi, -math.pi / 2  # the yaw of a thing with its back to that wall


def thing(name, x, y, size, yaw=0.0, bottom=0.0, support="floor"):
    return SceneObject(name, name.rstrip("0123456789"), name, (x, y, bottom + size[2] / 2), size, yaw, support)


DOOR = thing("door", 1, 0.03, (0.9, 0.06, 2.1), SOUTH, support="wall")
LAMP = thing("ceiling_lamp", 2, 2, (0.4, 0.4, 0.1), bottom=2.6, support="ceiling")
TABLE = thing("dining_table", 2.5, 2.5, (1.6, 0.9, 0.75))
CHAIR = (0.45, 0.48, 0.9)


def faults(*objects, floor=SQUARE, room_type=None):
    return {(f.rule, *f.objects) for f in check(Scene(floor, [DOOR, LAMP, *objects], 2.7, room_type=room_type))}


@pytest.mark.parametrize(("beyond", "broken"), [(0.009, False), (0.012, True)])
def test_every_rule_has_one_centimetre_of_play(beyond, broken):
    cube = (0.5, 0.5, 0.5)
    cases = {
        ("inside", "stool"): [thing("stool", 4.75 + beyond, 3, cube)],
        ("apart", "stool1", "stool2"): [thing("stool1", 3, 3, cube), thing("stool2", 3.5 - beyond, 3, cube)],
        ("supported", "stool"): [thing("stool", 3, 3, cube, bottom=beyond)],
        ("supported", "clock"): [thing("clock", 2, 4.98 - beyond, (0.3, 0.04, 0.3), bottom=1.8, support="wall")],
        ("doors clear", "stool", "door"): [thing("stool", 1, 1.21 - beyond, cube)],
    }
    for fault, objects in cases.items():
        assert faults(*objects) == ({fault} if broken else set())


def test_a_box_across_the_inner_corner_is_outside_though_its_corners_are_in():
    assert faults(thing("bench", 3.05, 3.05, (2, 0.1, 0.4), -math.pi / 4), floor=L_SHAPE) == {("inside", "bench")}


def test_nothing_passes_the_floor_or_the_ceiling():
    assert ("inside", "wardrobe") in faults(thing("wardrobe", 3, 4.7, (1, 0.6, 2.75)))
    assert ("inside", "box") in faults(thing("box", 3, 3, (0.4, 0.4, 0.4), bottom=-0.1))


def test_only_openings_may_reach_into_their_wall():
    size = (1.2, 0.2, 1.2)
    assert faults(thing("window", 2, 5.1, size, bottom=1, support="wall")) == set()
    assert ("inside", "painting") in faults(thing("painting", 2, 5.0, size, bottom=1, support="wall"))
    assert ("inside", "window") in faults(thing("window", 4.8, 5.0, size, bottom=1, support="wall"))
    assert ("inside", "window") in faults(thing("window", 2, 5.6, size, bottom=1, support="wall"))


@pytest.mark.parametrize(("tucked", "yaw", "sound"), [(0.3, 0, True), (0.36, 0, False), (0.2, math.pi, False)])
def test_a_seat_tucks_front_first_by_two_thirds(tucked, yaw, sound):
    chair = thing("chair", 2.5, 2.95 + 0.24 - tucked, CHAIR, yaw)
    cup = thing("cup", 2.5, 2.85, (0.1, 0.1, 0.1), bottom=0.75, support="dining_table")
    assert (faults(TABLE, chair, cup) == set()) == sound


def test_what_may_overlap():
    bed = thing("bed", 3, 3.95, (1.6, 2.1, 1))
    pillow = thing("pillow", 3, 4.6, (0.6, 0.4, 0.15), bottom=0.5, support="bed")
    book = thing("book", 3, 4.6, (0.15, 0.2, 0.04), bottom=0.65, support="pillow")
    window = thing("window", 0.03, 3, (1, 0.06, 1), WEST, bottom=1, support="wall")
    curtain = thing("curtain", 0.06, 3, (1.4, 0.12, 2.2), WEST, support="wall")
    assert faults(bed, pillow, book, window, curtain, thing("rug", 2, 2, (3, 3.6, 0.02))) == set()
    second = thing("pillow2", 3.3, 4.6, (0.6, 0.4, 0.15), bottom=0.5, support="bed")
    assert faults(bed, pillow, second) == {("apart", "pillow", "pillow2")}
    assert faults(TABLE, thing("box", 2.5, 2.1, (0.4, 0.4, 0.4))) == {("apart", "dining_table", "box")}


def test_supports():
    cup = (0.1, 0.1, 0.1)
    assert faults(TABLE, thing("cup", 2.5, 2.5, cup, bottom=0.8, support="dining_table")) == {
        ("supported", "cup", "dining_table")
    }
    assert faults(TABLE, thing("cup", 3.4, 2.5, cup, bottom=0.75, support="dining_table")) != set()
    assert faults(TABLE, thing("towel", 2.5, 2.03, (0.3, 0.04, 0.4), bottom=0.3, support="dining_table")) == set()
    assert faults(thing("rug", 3, 3, (2, 2, 0.04)), thing("stool", 3, 3, CHAIR, bottom=0.04)) == set()
    assert faults(thing("cup", 3, 3, cup, bottom=1, support="none")) == set()
    assert faults(thing("clock", 3, 3, cup, bottom=2.5, support="ceiling")) == {("supported", "clock")}
    backwards = thing("painting", 2, 4.996, (1, 0.008, 1), SOUTH, bottom=1, support="wall")
    assert faults(backwards) == {("supported", "painting")}


@pytest.mark.parametrize("offset", [0, 0.004, 0.011, 0.017])
@pytest.mark.parametrize(("gap", "passable"), [(0.5, True), (0.46, False)])
def test_a_person_is_half_a_metre_across(gap, passable, offset):
    left = 2 + offset
    barrier = [
        thing("bench1", left / 2, 2.5, (left, 0.4, 0.4)),
        thing("bench2", (left + gap + 5) / 2, 2.5, (5 - left - gap, 0.4, 0.4)),
    ]
    wardrobe = thing("wardrobe", 2.5, 4.7, (1, 0.6, 2))
    assert faults(*barrier, wardrobe) == (set() if passable else {("reachable", "wardrobe")})


def test_furniture_is_reached_at_the_side_that_it_is_used_from():
    assert faults(thing("wardrobe", 2.5, 4.7, (1, 0.6, 2), SOUTH)) == {("reachable", "wardrobe")}
    assert faults(thing("side_table", 2.5, 4.7, (1, 0.6, 0.6), SOUTH)) == set()
    blocked = [thing("wardrobe", 2.5, 4.7, (1, 0.6, 2)), thing("bench", 2.5, 4.2, (1, 0.35, 0.4))]
    assert faults(*blocked) == {("reachable", "wardrobe")}
    alcove = [(0, 0), (5, 0), (5, 3), (1.7, 3), (1.7, 5.1), (0, 5.1)]
    assert faults(thing("bed", 0.85, 4.05, (1.6, 2.1, 1)), floor=alcove) == {("reachable", "bed")}


def test_a_seat_is_no_obstacle_to_its_own_table():
    alcove = [(0, 0), (5, 0), (5, 3), (0.9, 3), (0.9, 5), (0, 5)]
    desk = thing("desk", 0.45, 4.7, (0.9, 0.6, 0.75))
    assert faults(desk, thing("chair", 0.45, 4.2, CHAIR, SOUTH), floor=alcove) == set()
    assert faults(desk, thing("box", 0.45, 4.15, CHAIR), floor=alcove) == {("reachable", "desk")}


def test_a_counter_in_a_blind_corner_is_exempt_but_a_stove_is_not():
    unit = (0.6, 0.6, 0.9)
    arms = [thing("counter1", 0.9, 4.7, unit), thing("counter2", 0.3, 4.1, unit, WEST)]
    assert faults(thing("counter3", 0.3, 4.7, unit), *arms) == set()
    assert faults(thing("stove", 0.3, 4.7, unit), *arms) == {("reachable", "stove")}


def test_a_room_is_complete_with_a_door_a_lamp_and_what_makes_its_type():
    messages = [finding.message for finding in check(Scene(SQUARE, [], 2.7, room_type="kitchen"))]
    assert [message.split()[4] for message in messages] == ["door", "sink", "stove", "fridge", "ceiling_lamp"]
    assert faults(room_type="bedroom") == {("complete",)}
    assert faults(room_type="observatory") == set()


def test_a_heap_of_objects_gives_a_bounded_list():
    heap = [thing(f"cup{n}", 3, 3, (0.1, 0.1, 0.1)) for n in range(2000)]
    findings = check(Scene(SQUARE, [DOOR, LAMP, *heap], 2.7))
    assert len(findings) == 1001
    assert "the rest are not listed" in findings[-1].message
