"""The rules of a sound room a second time, with exact polygons in place of our boxes and grids.

It is stricter than `check` wherever the rules leave room, and knows only what sampled rooms contain.
"""

from itertools import combinations

from sensible import at, footprint, patch
from shapely import LineString, Point, Polygon, union_all

from scenewright.scene.vocabulary import FIXTURES, STORAGE

PLAY = 0.003


def faults(scene):
    floor, by_id = Polygon(scene.floor), {item.id: item for item in scene.objects}
    solid = [item for item in scene.objects if item.category != "rug"]
    for item in scene.objects:
        if not floor.buffer(PLAY).contains(footprint(item)) or item.bottom < -PLAY or item.top > scene.height + PLAY:
            yield "inside", item.id
        if not _supported(item, scene, by_id):
            yield "supported", item.id
    for one, other in combinations(solid, 2):
        level = min(one.top, other.top) - max(one.bottom, other.bottom) > PLAY
        overlap = level and footprint(one).buffer(-PLAY).intersects(footprint(other))
        if overlap and not _exempt(one, other, by_id) and not _exempt(other, one, by_id):
            yield "apart", one.id, other.id
    doors = [item for item in solid if item.category == "door"]
    for door in doors:
        zone = patch(door, door.size[1] / 2, door.size[1] / 2 + min(door.size[0], 0.9)).buffer(-PLAY)
        yield from (("doors clear", item.id) for item in solid if item.bottom < 2 and zone.intersects(footprint(item)))
    for item in solid:
        if item.support == "floor":
            obstacles = [
                o for o in solid if o.bottom < 1.8 and not ("chair" in o.category and o.extra.get("group") == item.id)
            ]
            free = floor.buffer(-0.24).difference(union_all([footprint(o).buffer(0.24) for o in obstacles]))
            entries = union_all([patch(door, 0, 0.4) for door in doors])
            walked = union_all([part for part in getattr(free, "geoms", [free]) if part.intersects(entries)])
            if not any(walked.intersects(side) for side in _standing_room(item)):
                yield "reachable", item.id


def _supported(item, scene, by_id):
    if item.support == "wall":
        back = LineString([at(item, side * item.size[0] / 2, -item.size[1] / 2) for side in (-1, 1)])
        return Polygon(scene.floor).exterior.buffer(PLAY).contains(back)
    if item.support in ("floor", "ceiling"):
        return abs(item.bottom if item.support == "floor" else item.top - scene.height) < PLAY
    holder = by_id[item.support]
    return footprint(holder).contains(Point(item.center[:2])) and holder.bottom < item.bottom < holder.top + PLAY


def _exempt(one, other, by_id):
    if one.support == other.id or (one.category, other.category) == ("curtain", "window"):
        return True
    table = by_id.get(other.support, other)
    rear_third = patch(one, -one.size[1] / 2, -one.size[1] / 6)
    return (
        "chair" in one.category
        and table.category in ("desk", "dining_table")
        and not rear_third.intersects(footprint(table))
    )


def _standing_room(item):
    (width, depth, _), reach = item.size, 0.55
    front, back = patch(item, depth / 2, depth / 2 + reach), patch(item, -depth / 2 - reach, -depth / 2)
    corners = [
        (width / 2, -depth / 2),
        (width / 2 + reach, -depth / 2),
        (width / 2 + reach, depth / 2),
        (width / 2, depth / 2),
    ]
    sides = [Polygon([at(item, sign * right, forward) for right, forward in corners]) for sign in (-1, 1)]
    if item.category in (*STORAGE, *FIXTURES, "sofa"):
        return [front]
    return sides if item.category == "bed" else [front, back, *sides]
