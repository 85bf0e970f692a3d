"""Choosing, for each object of a finished scene, the relations that say best where it is."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..scene import Scene, SceneObject
from ..scene.floor import Floor
from ..scene.vocabulary import OPENINGS
from .poses import DIRECTIONS

HELPERS = {
    "put_on": '''def put_on(thing, base, right=0.0, forward=0.0, turn=0.0):
    """On top of base: so far from its middle, and turned by so many degrees from it."""
    set_coordinate_frame(base)
    thing.facing = heading(base.facing * 90 + turn)
    thing.center.x = right
    thing.center.y = forward
    thing.min.z = base.max.z
    set_coordinate_frame(scene)''',
    "put_in": '''def put_in(thing, base, height, right=0.0, forward=0.0, turn=0.0):
    """The same within base, so high above its bottom."""
    put_on(thing, base, right, forward, turn)
    thing.min.z = base.min.z + height
    thing.rests_in(base)''',
}

_EXACT = 0.0005  # metres; what rounding to millimetres would hide
_NEAR = 1.0  # farther apart than this, two objects have nothing to do with each other
_SIDES = ("min", "center", "max")

Spans = tuple[tuple[float, ...], tuple[float, ...]]  # for x and y: the min, the centre and the max


class Relation(NamedTuple):
    """`own` side = `anchor` + `gap`. Of those that could be written, the one with the least `cost` is."""

    cost: float
    own: str
    anchor: str
    gap: float
    partner: str  # for the name of the gap


def metres(value: float) -> str:
    return repr(round(value, 3) + 0.0)


class Layout:
    """The statements that place a scene's objects, and the constants that they use. The floor is centred on 0, 0."""

    def __init__(self, scene: Scene, names: dict[str, str]) -> None:
        self.scene, self.names = scene, names
        self.by_id = {item.id: item for item in scene.objects}
        self.placed: dict[str, SceneObject] = {}  # as the rounded numbers put them, so that errors do not add up
        self.gaps: dict[str, float] = {}
        width, depth = (2 * max(corner[axis] for corner in scene.floor) for axis in (0, 1))
        self.room = {"room_width": round(width, 3), "room_depth": round(depth, 3)}
        self.floor = Floor(scene.floor)
        self.steps: dict[tuple[int, float], str] = {}
        outline = [tuple(self._coordinate(axis, at) for axis, at in enumerate(corner)) for corner in scene.floor]
        self.outline = outline if self.steps or len(outline) != 4 else []

    def statements(self) -> Iterator[str]:
        """Openings, and then the largest first, each followed by what belongs to it."""
        members: dict[str | None, list[SceneObject]] = defaultdict(list)
        for item in self.scene.objects:
            members[self._leader(item)].append(item)
        for group in members.values():
            group.sort(key=lambda item: (item.support not in self.by_id, item.category not in OPENINGS, -_bulk(item)))
        # The rest are there for groups that lead each other in a ring.
        waiting = [*self.scene.objects, *reversed(members[None])]
        while waiting:
            item = waiting.pop()
            if item.id in self.placed:
                continue
            if item.support in self.by_id and item.support not in self.placed:
                waiting += [item, self.by_id[item.support]]
                continue
            yield from self._on_supporter(item) if item.support in self.by_id else self._in_room(item)
            waiting += reversed(members[item.id])
            for relation in ("rests_in", "tucks_under"):
                other = str(item.extra.get(relation))
                if other in self.names and (relation == "tucks_under" or other != item.support):
                    yield f"{self.names[item.id]}.{relation}({self.names[other]})"

    def _leader(self, item: SceneObject) -> str | None:
        candidates = (item.support, *(item.extra.get(key) for key in ("tucks_under", "rests_in", "group")))
        return next((str(other) for other in candidates if str(other) in self.by_id and other != item.id), None)

    def _coordinate(self, axis: int, at: float) -> str:
        """A corner's x or y, in terms of the room's size."""
        extent = ("room_width", "room_depth")[axis]
        if abs(abs(at) - self.room[extent] / 2) < _EXACT:
            return f"{'-' * (at < 0)}{extent} / 2"
        name = self.steps.setdefault((axis, round(at, 3)), f"step_{'xy'[axis]}_{len(self.steps) + 1}")
        self.room[name] = round(at, 3)
        return name

    def _on_supporter(self, item: SceneObject) -> Iterator[str]:
        base = self.placed[item.support]
        (right, forward), turn = _local(item, base), _degrees(item.yaw - base.yaw)
        values = {"right": round(right, 3), "forward": round(forward, 3), "turn": turn}
        height = round(item.bottom - base.bottom, 3)
        within = item.extra.get("rests_in") == base.id
        arguments = [self.names[item.id], self.names[base.id], *[f"height={metres(height)}"] * within]
        arguments += [f"{key}={value}" for key, value in values.items() if value]
        yield f"{'put_in' if within else 'put_on'}({', '.join(arguments)})"
        bottom = base.bottom + height if within else base.top
        if abs(item.bottom - bottom) > 2 * _EXACT:  # it hangs on the side
            yield f"{self.names[item.id]}.min.z = {self.names[base.id]}.min.z{_plus(height)}"
            bottom = base.bottom + height
        center = (*_world(values["right"], values["forward"], base), bottom + item.size[2] / 2)
        self.placed[item.id] = replace(item, center=center)

    def _in_room(self, item: SceneObject) -> Iterator[str]:
        name, leader = self.names[item.id], self.placed.get(self._leader(item) or "")
        frame = leader if leader and (_degrees(leader.yaw) % 90 or self._is_free(item)) else None
        yield "" if leader else f"\n# {' '.join(item.name.split()).capitalize()}"
        if frame:
            yield f"set_coordinate_frame({self.names[frame.id]})"
        yield f"{name}.facing = {self._facing(item, frame)}"
        own = _spans(item, frame)
        center = []
        for axis in (0, 1):
            best = min(self._relations(item, own, axis, frame, leader))
            gap = round(best.gap, 3)
            yield f"{name}.{best.own}.{'xy'[axis]} = {best.anchor}{self._gap(item, best, axis)}"
            center.append(own[axis][1] + gap - best.gap)
        if frame:
            yield "set_coordinate_frame(scene)"
        yield from self._height(item)
        self.placed[item.id] = replace(item, center=(*(_world(center[0], center[1], frame)), item.center[2]))

    def _is_free(self, item: SceneObject) -> bool:
        """Whether it stands clear of the walls, so that it should turn with its group."""
        return item.support == "floor" and float(self.floor.clearance(*item.center[:2])) > max(item.size[:2]) / 2 + 0.05

    def _facing(self, item: SceneObject, frame: SceneObject | None) -> str:
        if frame is None:
            degrees = _degrees(item.yaw - math.pi / 2) % 360
            return f"heading({round(degrees, 2)})" if degrees % 90 else DIRECTIONS[int(degrees // 90)]
        turn, other = _degrees(item.yaw - frame.yaw), f"{self.names[frame.id]}.facing"
        simple = {0.0: other, 180.0: f"opposite({other})"}
        return simple.get(abs(turn)) or f"heading({other} * 90{_plus(turn)})"

    def _relations(
        self, item: SceneObject, own: Spans, axis: int, frame: SceneObject | None, leader: SceneObject | None
    ) -> Iterator[Relation]:
        letter, (low, middle, high) = "xy"[axis], own[axis]
        if frame is None:
            yield Relation(0.3 if abs(middle) < _EXACT else 9, "center", f"scene.center.{letter}", middle, "middle")
            for side, anchor, level in self._walls(own, axis):
                gap = own[axis][_SIDES.index(side)] - level
                yield Relation(0.5 + abs(gap) if abs(gap) > 0.04 else abs(gap) / 10, side, anchor, gap, "wall")
        for other in [frame] if frame else self.placed.values():
            if other is not leader and not self._is_landmark(other, item):
                continue
            theirs, name = _spans(other, frame), self.names[other.id]
            apart = [max(theirs[each][0] - own[each][2], own[each][0] - theirs[each][2], 0) for each in (0, 1)]
            if other is not leader and max(apart) > _NEAR:
                continue
            cost = 0.05 if other is leader else 0.4 + sum(apart) + 0.5 * (other.support != item.support)
            shift = middle - theirs[axis][1]
            lined_up = 0.0 if abs(shift) < _EXACT else 0.3 + abs(shift) / 2 if other is leader else 9
            yield Relation(cost + lined_up, "center", f"{name}.center.{letter}", shift, name)
            if abs(shift) > (theirs[axis][2] - theirs[axis][0]) / 2 and (other is leader or not apart[1 - axis]):
                side, their_side, gap = ("min", "max", low - theirs[axis][2])
                if shift < 0:
                    side, their_side, gap = ("max", "min", high - theirs[axis][0])
                yield Relation(cost + 0.05, side, f"{name}.{their_side}.{letter}", gap, name)

    def _is_landmark(self, other: SceneObject, item: SceneObject) -> bool:
        """Whether one would place `item` by `other`: it leads a group or shares `item`'s, and is not much smaller."""
        return self._leader(other) in (None, self._leader(item)) and _bulk(other) >= _bulk(item) / 4

    def _walls(self, own: Spans, axis: int) -> Iterator[tuple[str, str, float]]:
        """The walls that face the object along this axis: its side toward each, what to call it, and where it is."""
        corners = self.scene.floor
        for start, end, normal in zip(corners, [*corners[1:], corners[0]], self.floor.normals, strict=True):
            across = sorted((start[1 - axis], end[1 - axis]))
            if abs(normal[axis]) > 1 - 1e-9 and across[0] <= own[1 - axis][1] <= across[1]:
                side, level = "min" if normal[axis] > 0 else "max", round(start[axis], 3)
                if step := self.steps.get((axis, level)):
                    yield side, step, level
                else:
                    half = self.room[("room_width", "room_depth")[axis]] / 2
                    yield side, f"scene.{side}.{'xy'[axis]}", math.copysign(half, level)

    def _gap(self, item: SceneObject, relation: Relation, axis: int) -> str:
        """A piece of furniture's distance gets a name, and so a slider."""
        gap = round(relation.gap, 3)
        if (item.support != "floor" and item.category not in OPENINGS) or abs(gap) <= 0.04:
            return _plus(gap)
        name = f"{self.names[item.id]}_from_{relation.partner}_{'xy'[axis]}"
        self.gaps[name] = abs(gap)
        return f" {'-' if gap < 0 else '+'} {name}"

    def _height(self, item: SceneObject) -> Iterator[str]:
        if abs(item.top - self.scene.wall_height) < _EXACT and item.bottom > _EXACT:
            yield f"{self.names[item.id]}.max.z = scene.max.z"
        elif abs(item.bottom) >= _EXACT:
            yield f"{self.names[item.id]}.min.z = {metres(item.bottom)}"


def _bulk(item: SceneObject) -> float:
    return math.prod(item.size)


def _plus(value: float) -> str:
    return f" {'-' if value < 0 else '+'} {metres(abs(value))}" if value else ""


def _degrees(angle: float) -> float:
    """From -180 to 180, to a hundredth."""
    return round(math.degrees(math.remainder(angle, math.tau)), 2) + 0.0


def _local(item: SceneObject, frame: SceneObject | None) -> tuple[float, float]:
    """The object's centre, to the right of and ahead of the frame's."""
    (front_x, front_y), (x, y) = (frame.front, frame.center[:2]) if frame else ((0, 1), (0, 0))
    to_x, to_y = item.center[0] - x, item.center[1] - y
    return to_x * front_y - to_y * front_x, to_x * front_x + to_y * front_y


def _world(right: float, forward: float, frame: SceneObject | None) -> tuple[float, float]:
    (front_x, front_y), (x, y) = (frame.front, frame.center[:2]) if frame else ((0, 1), (0, 0))
    return x + right * front_y + forward * front_x, y - right * front_x + forward * front_y


def _spans(item: SceneObject, frame: SceneObject | None) -> Spans:
    turn = item.yaw - (frame.yaw if frame else 0)
    cos, sin, (width, depth) = abs(math.cos(turn)), abs(math.sin(turn)), item.size[:2]
    (x, y), reach_x, reach_y = _local(item, frame), (width * cos + depth * sin) / 2, (width * sin + depth * cos) / 2
    return (x - reach_x, x, x + reach_x), (y - reach_y, y, y + reach_y)
