"""Where assignments put objects. Expected values are worked out from the language's definition."""

import math
import random

import pytest
from pytest import approx

from scenewright.psdl import layout_errors, run
from scenewright.scene import Scene

ROOM = """
set_size(10, 8, 3)
table = Object("table", 2, 1, 0.75, STANDING)
table.center.x, table.center.y = 1, 2
o = Object("thing", 0.6, 0.2, 0.4, STANDING)
"""
FRONTS = {"X_MAX": (1, 0), "Y_MAX": (0, 1), "X_MIN": (-1, 0), "Y_MIN": (0, -1)}

READING_ROOM = """\
set_title("Reading room")
set_size(width=5.0, depth=4.0, height=2.8)
set_floor_asset("oak parquet", color="9a7b4f")
door = Door("panel door", width=0.9, depth=0.1, height=2.1)
table = Object("oak reading table", 1.8, 0.9, 0.75, STANDING, color="7A5230")
chairs = [Object("wooden chair", 0.45, 0.5, 0.9, STANDING) for _ in range(4)]
lamp = Object("banker's lamp", 0.25, 0.2, 0.4, STANDING)
door.min.x = scene.min.x + 0.4
door.min.y = scene.min.y
door.facing = Y_MAX
table.center.y = scene.center.y + 0.3
table.facing = Y_MIN
set_coordinate_frame(table)
for i, chair in enumerate(chairs):
    chair.center.x = (i // 2 - 0.5) * 0.8
    if i % 2 == 0:
        chair.min.y = table.max.y + 0.05
    else:
        chair.max.y = table.min.y - 0.05
    chair.facing = table
lamp.center = table.center
lamp.min.z = table.max.z
"""


def placed(lines):
    return run(ROOM + lines.replace("; ", "\n")).objects[-1]


def test_the_reading_room():
    scene = run(READING_ROOM)
    door, table, *chairs, lamp = scene.objects
    assert (scene.name, scene.height, scene.outdoor) == ("Reading room", 2.8, False)
    assert scene.floor == [(-2.5, -2), (2.5, -2), (2.5, 2), (-2.5, 2)]
    assert scene.extra["floor_asset"] == {"name": "oak parquet", "color": "9A7B4F"}
    assert (door.center, door.category, door.support) == (approx((-1.65, -1.95, 1.05)), "door", "wall")
    assert (table.color, table.extra["line"], table.yaw) == ("7A5230", 5, 0)
    expected = [(0.4, -0.45), (0.4, 1.05), (-0.4, -0.45), (-0.4, 1.05)]
    assert [chair.center[:2] for chair in chairs] == [approx(point) for point in expected]
    assert [chair.front[1] for chair in chairs] == approx([1, -1, 1, -1])
    assert (lamp.center, lamp.category, lamp.support) == (approx((0, 0.3, 0.95)), "table_lamp", table.id)
    assert not layout_errors(scene)
    assert Scene.from_dict(scene.to_dict()) == scene


@pytest.mark.parametrize(
    ("lines", "center", "facing"),
    [
        ("", (0, 0, 0.2), "Y_MAX"),
        ("o.min.x = 1; o.facing = X_MAX", (1.1, 0, 0.2), "X_MAX"),
        ("o.facing = X_MAX; o.min.x = 1", (1.1, 0, 0.2), "X_MAX"),
        ("o.min.x = 1; seen = o.max.x; o.facing = X_MIN", (1.1, 0, 0.2), "X_MIN"),
        ("o.min.x = 1; o.max.x = 1; o.max.z = 2", (0.7, 0, 1.8), "Y_MAX"),
        ("o.min.y = 1; o.min.y += 0.5; o.center.z *= 3", (0, 1.6, 0.6), "Y_MAX"),
        ("o.min.z = 1; o.center = table.center", (1, 2, 1.2), "Y_MAX"),
        ("o.center = table.center; table.center.x = 4", (1, 2, 0.2), "Y_MAX"),
        ("o.center.x = o.center.y = -1; o.facing = opposite(X_MAX)", (-1, -1, 0.2), "X_MIN"),
        ("o.max.x = scene.max.x", (4.9, 0, 0.2), "X_MIN"),
        ("o.min.y = scene.min.y; o.min.x = 0", (0.3, -3.9, 0.2), "Y_MAX"),
        ("o.max.x = scene.max.x; o.center.x = 0", (0, 0, 0.2), "Y_MAX"),
        ("table.facing = X_MIN; o = Object('table', 1, 1, 1, STANDING)", (0, 0, 0.5), "X_MIN"),
        # The table's centre is more across than ahead, but its nearest side is straight ahead.
        ("o.center.x = 0.05; o.max.y = table.min.y; o.facing = table", (0.05, 1.4, 0.2), "Y_MAX"),
        ("o.min.x = table.max.x; o.facing = table.center; o.center.y = 2", (2.1, 2, 0.2), "X_MIN"),
        ("o.center.x = 1; o.facing = table; table.center.y = -3", (1, 0, 0.2), "Y_MAX"),
        ("o.center.x = 4; o.facing = scene", (4, 0, 0.2), "X_MIN"),
        ("table.facing = X_MAX; set_coordinate_frame(table); o.center.x = 1; o.center.y = 3", (4, 1, 0.2), "Y_MAX"),
        ("table.facing = X_MIN; set_coordinate_frame(table); o.max.y = scene.max.y", (-4.9, 0, 0.2), "X_MAX"),
        ("table.facing = Y_MIN; set_coordinate_frame(table); o.facing = X_MAX; o.min.z = 1", (0, 0, 1.2), "X_MAX"),
        ("set_coordinate_frame(table); table.center.x = 3; o.center.x = 0", (1, 0, 0.2), "Y_MAX"),
        ("for i in range(100): o.center.x += 0.01", (1, 0, 0.2), "Y_MAX"),
    ],
)
def test_assignments(lines, center, facing):
    item = placed(lines)
    assert item.center == approx(center)
    assert item.front == approx(FRONTS[facing], abs=1e-9)


def test_any_angle():
    assert placed("o.facing = heading(30)").front == approx((math.sqrt(3) / 2, 0.5))
    assert placed("o.facing = heading(45); o.min.x = 0").center[0] == approx(0.4 / math.sqrt(2))
    assert placed("o.facing = heading(135); o.center.x = o.facing").center[0] == approx(1.5)
    aimed = placed("o.facing = toward(table); o.max.x = -1; o.min.y = -2")
    assert math.atan2(aimed.front[1], aimed.front[0]) == approx(math.atan2(2 - aimed.center[1], 1 - aimed.center[0]))
    framed = placed("table.facing = heading(45); set_coordinate_frame(table); o.center.x = 0; o.center.y = sqrt(2)")
    assert framed.center[:2] == approx((2, 3))


def test_the_walls_of_a_shaped_floor_give_the_default_facing():
    item = placed("set_floor([(-5, -4), (5, -4), (5, 0), (0, 0), (0, 4), (-5, 4)]); o.center.y = 2; o.max.x = 0")
    assert (item.center, item.front) == (approx((-0.1, 2, 0.2)), approx((-1, 0), abs=1e-9))


@pytest.mark.parametrize("seed", [0, 7])
def test_random_draws_are_pythons(seed):
    lines = "o.center.x = random.uniform(1, 2)\no.center.y = random.randint(0, 3) + random.choice([0.1, 0.2, 0.3])\n"
    rng = random.Random(seed)
    expected = rng.uniform(1, 2), rng.randint(0, 3) + rng.choice([0.1, 0.2, 0.3]), rng.random()
    assert run(ROOM + lines + "o.center.z = random.random()", seed).objects[1].center == approx(expected)


@pytest.mark.parametrize(
    ("support", "lines", "expected"),
    [
        ("FLOATING", "o.max.z = scene.max.z", "ceiling"),
        ("FLOATING", "o.min.z = 1", "none"),
        ("MOUNTED", "o.min.y = table.max.y; o.center.x = 1", "dining_table_0"),
        ("STANDING", "o.center = table.center; o.min.z = 0.2; o.rests_in(table)", "dining_table_0"),
        ("STANDING", "o.min.z = 2", "floor"),
    ],
)
def test_the_document_names_the_support(support, lines, expected):
    assert placed(f"o = Object('sign', 0.5, 0.1, 0.3, {support}); {lines}").support == expected


def test_signs_back_to_back_make_a_valid_document():
    scene = run(
        ROOM + "a, b = [Object('sign', 1, 0.1, 1, MOUNTED) for _ in 'ab']\na.min.y = b.max.y = -2\nb.facing = 3"
    )
    assert Scene.from_dict(scene.to_dict()) == scene


@pytest.mark.parametrize(
    ("name", "size", "category"),
    [
        ("table lamp", (0.3, 0.3, 0.5), "table_lamp"),
        ("lamp table", (0.5, 0.5, 0.6), "side_table"),
        ("fringed lamp", (0.3, 0.3, 1.6), "floor_lamp"),
        ("worn leather couch", (2, 1, 1), "sofa"),
        ("Coffee Machine 2", (1, 1, 1), "coffee_machine"),
        ("bookcase crammed with atlases", (1, 1, 2), "bookshelf"),
        ("pile of old books", (1, 1, 1), "book"),
        ("bottle of wood glue", (1, 1, 1), "bottle"),
        ("café benches", (1, 1, 1), "bench"),
        ("stone wall", (1, 1, 1), "wall_panel"),
        ("leaning door", (1, 1, 1), "door_panel"),
        ("椅子", (1, 1, 1), "椅子"),
        ("???", (1, 1, 1), "object"),
    ],
)
def test_the_category_is_the_head_noun(name, size, category):
    assert placed(f"Object({name!r}, *{size}, STANDING)").category == category
