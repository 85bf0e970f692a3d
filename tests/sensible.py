"""What an interior designer expects of a room, measured from the document with shapely and none of our geometry."""

import math
from collections import defaultdict

from shapely import LineString, Point, Polygon, unary_union

BACKED = {"bed", "wardrobe", "dresser", "bookshelf", "counter", "toilet"}
SAT_AT = {"dining_table", "desk"}
WATCHED_FROM = {"sofa", "bed", "armchair", "chair", "bench", "weight_bench"}


def at(item, right, forward):
    """The point so far to the right of an object's centre, and so far in front of it."""
    cos, sin = math.cos(item.yaw), math.sin(item.yaw)
    return item.center[0] + right * cos + forward * sin, item.center[1] + right * sin - forward * cos


def patch(item, nearest, farthest):
    """The floor as wide as the object, between two distances in front of its centre."""
    half = item.size[0] / 2
    return Polygon(
        [at(item, -half, nearest), at(item, half, nearest), at(item, half, farthest), at(item, -half, farthest)]
    )


def footprint(item):
    return patch(item, -item.size[1] / 2, item.size[1] / 2)


def judge(scene):
    """For each expectation, whether each object that it applies to meets it."""
    verdicts = defaultdict(list)
    walls = Polygon(scene.floor).exterior

    def of(*categories):
        return [item for item in scene.objects if item.category in categories]

    def looks_at(item, targets, distance):
        sight = LineString([item.center[:2], at(item, 0, distance)])
        return any(sight.intersects(footprint(target)) for target in targets)

    for item in of(*BACKED):
        if "island" not in item.name:
            back = [Point(at(item, side * item.size[0] / 2, -item.size[1] / 2)) for side in (-1, 0, 1)]
            verdicts["backs to a wall"].append(all(walls.distance(point) < 0.05 for point in back))
    for item in of("nightstand"):
        heads = [patch(bed, -bed.size[1] / 2, 0.5 - bed.size[1] / 2) for bed in of("bed")]
        verdicts["nightstands at the head of a bed"].append(any(footprint(item).distance(head) < 0.2 for head in heads))
    for item in of("chair", "office_chair"):
        verdicts["chairs face their table"].append(looks_at(item, of(*SAT_AT), 0.8))
    for item in of("tv"):
        verdicts["a TV faces a seat or bed"].append(looks_at(item, of(*WATCHED_FROM), 5))
    for window in of("window"):
        before = patch(window, 0, 0.5).buffer(-0.01)
        tall = [item for item in scene.objects if item.size[2] > 0.5 and item.top > window.bottom + 0.15]
        covers = [item for item in tall if item.category not in ("window", "curtain") and item.bottom < window.top]
        verdicts["nothing tall covers a window"].append(not any(before.intersects(footprint(item)) for item in covers))
    for item in scene.objects:
        if item.support == "floor":
            edges = [LineString(pair) for pair in zip(walls.coords, walls.coords[1:], strict=False)]
            turns = [item.yaw - _heading(edge) for edge in edges if edge.distance(footprint(item)) < 0.3]
            if turns:
                is_square = any(abs(math.sin(2 * turn)) < math.radians(2) for turn in turns)
                # An armchair may stand across a corner, with its back to both walls.
                in_corner = item.category == "armchair" and sum(math.cos(turn) < -0.3 for turn in turns) == 2
                verdicts["square to its wall, or an armchair across a corner"].append(is_square or in_corner)
    verdicts["no floor is shut off"].append(shut_off(scene) < 0.3)
    return verdicts


def shut_off(scene):
    """The square metres in which a person 0.5 m across could stand, but not get to from a door."""
    solids = [footprint(item).buffer(0.25) for item in scene.objects if item.support == "floor" and item.size[2] > 0.1]
    free = Polygon(scene.floor).buffer(-0.25) - unary_union(solids)
    ways_in = unary_union([patch(item, 0, 0.6) for item in scene.objects if item.category == "door"])
    return sum(part.area for part in getattr(free, "geoms", [free]) if not part.intersects(ways_in))


def _heading(edge):
    (x0, y0), (x1, y1) = edge.coords
    return math.atan2(y1 - y0, x1 - x0)
