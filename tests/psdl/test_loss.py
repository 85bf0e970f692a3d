"""The four errors, against values worked out from their definitions and against shapely."""

import math

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from shapely import affinity

from scenewright.psdl import layout_errors, layout_warnings, run
from scenewright.psdl.loss import Loss, poses_of

ROOM = """
set_size(10, 8, 3)
def put(name, w, d, h, x=0, y=0, z=0, facing=Y_MAX, support=STANDING):
    o = {"door": Door, "window": Window}[name](name, w, d, h) if name in ("door", "window") else None
    o = o or Object(name, w, d, h, support)
    o.center.x, o.center.y, o.min.z, o.facing = x, y, z, facing
    return o
"""
ELL = "set_floor([(-5, -4), (5, -4), (5, 0), (0, 0), (0, 4), (-5, 4)]); "
SHELF = "shelf = put('shelf', 1, 0.4, 2); book = put('book', 0.2, 0.2, 0.1, z=1); "
TABLE = "table = put('table', 2, 1, 0.75); "


def scene_of(lines):
    return run(ROOM + lines.replace("; ", "\n"))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("put('a', 1, 1, 1, x=4.8)", {"bounds": 0.3}),
        ("put('a', 1, 1, 1, x=4.505)", {}),
        ("put('a', 1, 1, 1, x=4.8, y=-4.1)", {"bounds": 0.6}),
        ("put('a', 1, 1, 1, x=20)", {"bounds": 15.5}),
        ("put('a', 1, 1, 3.4)", {"bounds": 0.4}),
        ("set_wall_asset('sky', interior=False); put('a', 1, 1, 3.4)", {}),
        ("put('a', 1, 1, 1, z=-0.2)", {"bounds": 0.2, "standing": 0.2}),
        ("put('a', 2, 2, 1, x=4, facing=heading(45))", {"bounds": math.sqrt(2) - 1}),
        (ELL + "put('a', 1, 1, 1, x=-0.2, y=2)", {"bounds": 0.3}),
        (ELL + "put('a', 1, 1, 1, x=-0.5, y=-0.5)", {}),
        ("put('a', 1, 1, 1); put('b', 1, 1, 2, x=0.875)", {"overlap": 0.5}),
        ("put('a', 1, 1, 1); put('b', 1, 1, 1, x=0.995)", {}),
        ("put('a', 1, 1, 1); put('rug', 2, 2, 0.1)", {}),
        ("put('a', 1, 1, 1); put('plank', 2, 0.5, 0.1)", {"overlap": 0.05 ** (1 / 3)}),
        ("put('door', 1, 0.1, 2, y=-3.95); put('a', 1, 1, 1, y=-3.025)", {"overlap": 0.5}),
        ("put('door', 1, 0.1, 2, y=-3.95); put('a', 1, 1, 1, y=-2.9)", {}),
        ("put('window', 1, 0.1, 2, y=-3.95); put('a', 1, 1, 1, y=-3.275)", {"overlap": 0.5}),
        ("put('window', 4, 0.1, 2, y=-3.95); put('a', 1, 1, 1, y=-3.0)", {}),
        (TABLE + "put('cup', 0.1, 0.1, 0.1, z=0.75)", {}),
        (TABLE + "put('cup', 0.1, 0.1, 0.1, z=0.95)", {"standing": 0.2}),
        (TABLE + "put('cup', 0.1, 0.1, 0.1, x=1.3, z=1.15)", {"standing": 0.5}),
        (TABLE + "put('cup', 0.1, 0.1, 0.1, z=2, support=FLOATING)", {}),
        ("put('art', 1, 0.1, 1, y=-3.95, z=1, support=MOUNTED)", {}),
        ("put('art', 1, 0.1, 1, y=-3.75, z=1, support=MOUNTED)", {"mounted": 0.2}),
        ("put('art', 1, 0.1, 1, y=-3.95, z=1, facing=Y_MIN, support=MOUNTED)", {"mounted": 7.9}),
        (TABLE + "put('art', 1, 0.1, 0.3, y=0.55, z=0.2, support=MOUNTED)", {}),
        (TABLE + "put('art', 1, 0.1, 0.3, y=0.85, z=0.2, support=MOUNTED)", {"mounted": 0.3}),
        (TABLE + "put('art', 1, 0.1, 0.3, y=0.55, z=1, support=MOUNTED)", {"mounted": 4.5}),
        (SHELF, {"overlap": 0.004 ** (1 / 3), "standing": 1}),
        (SHELF + "book.rests_in(shelf)", {}),
        (SHELF + "book.rests_in(shelf); put('cup', 0.1, 0.1, 0.1, z=1.1)", {}),
        (SHELF + "book.rests_in(shelf); book.center.x = 0.8", {"standing": 0.3}),
        (TABLE + "put('chair', 0.5, 0.6, 0.9, y=-0.45).tucks_under(table)", {}),
        (TABLE + "put('chair', 0.5, 0.6, 0.9, y=-0.45).tucks_under(table); put('cup', .1, .1, .1, y=-.3, z=.75)", {}),
        (TABLE + "put('chair', 0.5, 0.6, 0.9, y=-0.3).tucks_under(table)", {"overlap": 0.1875 ** (1 / 3)}),
        (TABLE + "put('chair', 0.5, 0.6, 0.9, y=-0.7)", {"overlap": 0.0375 ** (1 / 3)}),
    ],
)
def test_terms(lines, expected):
    scene = scene_of(lines)
    terms = Loss(scene).measure(poses_of(scene))
    assert sorted(error.rule for error in layout_errors(scene)) == sorted(expected)
    assert terms.bounds.sum() + terms.gap.sum() + terms.overlap.sum() == approx(sum(expected.values()))


def footprint(item, forward=0.0):
    width, depth, _ = item.size
    outline = shapely.box(-width / 2, -depth / 2 - forward, width / 2, depth / 2)
    return affinity.translate(affinity.rotate(outline, item.yaw, (0, 0), use_radians=True), *item.center[:2])


def shapely_terms(objects):
    growth = {"door": lambda width: width / 2, "window": lambda width: min(width / 4, 0.4)}
    bounds, standing, overlaps = [], [], {}
    for index, item in enumerate(objects):
        west, south, east, north = footprint(item).bounds
        bounds.append(max(-5 - west, east - 5, -4 - south, north - 4, -item.bottom, item.top - 3))
        foot = shapely.Point(item.center[:2])
        tops = [math.hypot(footprint(b).distance(foot), item.bottom - b.top) for b in objects if b is not item]
        standing.append(min([abs(item.bottom), *tops]) * (item.category not in growth))
        for earlier, other in enumerate(objects[:index]):
            pair = (item, other)
            a, b = (footprint(each, growth.get(each.category, lambda _: 0)(each.size[0])) for each in pair)
            height = min(item.top, other.top) - max(item.bottom, other.bottom)
            flat = any(each.size[2] <= min(0.1, min(each.size[:2]) / 10) for each in pair)
            if height > 0 and not flat and a.intersects(b):
                deep = height > 0.03 and not a.intersection(b).buffer(-0.015).is_empty
                overlaps[earlier, index] = (a.intersection(b).area * height) ** (1 / 3), deep
    return np.array(bounds), np.array(standing), overlaps


@settings(max_examples=120)
@given(st.integers(0, 10**6))
def test_the_terms_agree_with_shapely(seed):
    source = """
for i in range(14):
    size = [random.uniform(0.2, 3), random.uniform(0.2, 3), random.choice([0.03, 0.5, 1, 2.2])]
    facing = random.choice([0, 1, 2, 3, heading(random.uniform(0, 360)), heading(random.uniform(0, 360))])
    where = random.uniform(-5, 5), random.uniform(-4, 4), random.choice([0, 0, 0.5, 1, random.uniform(-0.5, 2)])
    put(random.choice(["a", "a", "a", "door", "window"]), *size, *where, facing)
"""
    scene = run(ROOM + source, seed)
    loss = Loss(scene)
    terms = loss.measure(poses_of(scene))
    bounds, standing, overlaps = shapely_terms(scene.objects)
    assert terms.bounds == approx(bounds * (bounds > 0.01), abs=1e-6)
    assert terms.gap * loss.standing == approx(standing * (standing > 0.01), abs=1e-6)
    found = dict(zip(zip(terms.row.tolist(), terms.other.tolist(), strict=True), terms.overlap, strict=True))
    assert found == approx({pair: overlaps[pair][0] for pair in found}, abs=1e-6)
    assert {pair for pair, (_, deep) in overlaps.items() if deep} <= set(found)


DOOR = "put('door', 1, 0.1, 2, y=-3.95); "
CINEMA = "put('screen', 3, 0.1, 1.5, y=3.95, z=1, facing=Y_MIN, support=MOUNTED); "


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (DOOR + "put('crate', 0.3, 0.3, 0.5, x=0.4, y=-3.2)", [("doors clear", "box_0", "door_0")]),
        (DOOR + "put('wardrobe', 1, 0.6, 2, y=3.6)", [("reachable", "wardrobe_0")]),
        (
            CINEMA + "put('seat', .5, .5, .9); put('pillar', .4, .4, 3, y=2)",
            [("sightline", "pillar_0", "chair_0", "screen_0")],
        ),
        (CINEMA + "put('seat', .5, .5, .9); put('pillar', .4, .4, 3, x=1, y=2)", []),
        (CINEMA + "put('seat', .5, .5, .9); put('table', 1, 1, 0.75, y=2)", []),
        (CINEMA + "put('seat', .5, .5, .9, facing=Y_MIN); put('pillar', .4, .4, 3, y=2)", []),
    ],
)
def test_warnings(lines, expected):
    scene = scene_of(lines)
    assert not layout_errors(scene)
    assert [(warning.rule, *warning.objects) for warning in layout_warnings(scene)] == expected
