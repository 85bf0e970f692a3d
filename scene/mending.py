"""Clearing the faults of a scene that was edited by hand, with as little movement as will do it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from .boxes import Array, Boxes, penetration
from .document import MOUNTS, Scene, SceneObject
from .family import carried, held_by_pins, with_loads, with_supporters
from .floor import Floor
from .rules import Finding, door_zone, table_of_seats
from .surfaces import Surface
from .vocabulary import OPENINGS, WINDOW_COVERS

Faults = Callable[[Scene], list[Finding]]
SurfacesOf = Callable[[SceneObject], list[Surface]]

MAX_CHECKS = 400  # of the whole scene; what is left then is reported
_TRIES = 14  # places for one object that are put to the full check
_APART = 0.12  # between those, after the first few
_CLEAR = 0.002
_STEPS = np.concatenate([np.arange(0.01, 0.3, 0.01), 0.3 * 1.06 ** np.arange(60)])
_OFF_WALL = 3.0  # a step away from its wall counts so many times


def mend(scene: Scene, faults: Faults, surfaces_of: SurfacesOf) -> Scene:
    """For each fault, the move of one object, with what rests on it, that shifts the least volume the least far.

    A move must clear a fault and make none. Pinned objects stay, and so does what holds them.
    """
    mender = _Mender(scene, faults, surfaces_of)
    hopeless: set[Finding] = set()
    while mender.checks < MAX_CHECKS and (left := [fault for fault in mender.found if fault not in hopeless]):
        # What floats or is outside comes first: once it is in place, it may overlap something else or nothing.
        fault = min(left, key=lambda fault: fault.rule in ("apart", "overlap", "doors clear", "reachable"))
        if mender.clear(fault):
            hopeless.clear()
        else:
            hopeless.add(fault)
    return mender.scene


class _Mender:
    def __init__(self, scene: Scene, faults: Faults, surfaces_of: SurfacesOf) -> None:
        self.scene, self.faults, self.surfaces_of, self.checks = scene, faults, surfaces_of, 0
        self.floor, self.found = Floor(scene.floor), faults(scene)
        self.fixed = held_by_pins(scene.objects)

    def clear(self, fault: Finding) -> bool:
        known, best, least = set(map(_key, self.found)) - {_key(fault)}, None, math.inf
        for item in sorted(self._culprits(fault), key=_bulk):
            for distance, moved in self._places(item):
                if distance * _bulk(item) >= least or self.checks >= MAX_CHECKS:
                    break
                trial = self._with(item, moved)
                if set(map(_key, found := self._check(trial))) <= known:
                    best, least = (trial, found), distance * _bulk(item)
                    break
        if best:
            self.scene, self.found = best
        return bool(best)

    def _check(self, scene: Scene) -> list[Finding]:
        self.checks += 1
        return self.faults(scene)

    def _culprits(self, fault: Finding) -> list[SceneObject]:
        """Those that it names, and what holds them. For furniture out of reach, also each piece that is in the way."""
        objects = self.scene.objects
        named = with_supporters(objects, fault.objects)
        free = [item for item in objects if item.id not in self.fixed]
        standing = [item for item in free if item.support == "floor" and item.id not in named]
        for item in standing if fault.rule == "reachable" else ():
            gone = with_loads(objects, [item.id])
            without = replace(self.scene, objects=[other for other in objects if other.id not in gone])
            if self.checks < MAX_CHECKS and _key(fault) not in map(_key, self._check(without)):
                named.add(item.id)
        # A door or a window is part of the house, and moves only for a fault of its own.
        return [
            item for item in free if item.id in named and (item.category not in OPENINGS or len(fault.objects) == 1)
        ]

    def _with(self, item: SceneObject, moved: SceneObject) -> Scene:
        riders = with_loads(self.scene.objects, [item.id])
        objects = [carried(other, item, moved) if other.id in riders else other for other in self.scene.objects]
        return replace(self.scene, objects=objects)

    def _places(self, item: SceneObject) -> Iterator[tuple[float, SceneObject]]:
        """Poses in which it is held and meets nothing, the nearest first."""
        poses = self._poses(item)
        boxes = Boxes.at(poses[:, :3], np.broadcast_to(item.size, (len(poses), 3)), poses[:, 3])
        offsets = poses[:, :3] - item.center
        distances = np.linalg.norm(offsets, axis=1) + item.size[0] * np.abs(np.sin((poses[:, 3] - item.yaw) / 2))
        if item.support == "floor" and self.floor.wall_behind(Boxes.of([item]))[1][0] < 0.05:
            distances += (_OFF_WALL - 1) * np.maximum(offsets[:, :2] @ item.front, 0)
        tried: list[Array] = []
        for index in np.flatnonzero(free := self._is_free(item, boxes))[np.argsort(distances[free], kind="stable")]:
            if len(tried) < 3 or np.linalg.norm(np.array(tried) - poses[index, :3], axis=1).min() > _APART:
                tried.append(poses[index, :3])
                yield distances[index], replace(item, center=tuple(tried[-1].tolist()), yaw=float(poses[index, 3]))
                if len(tried) == _TRIES:
                    return

    def _poses(self, item: SceneObject) -> Array:
        """`[K, 4]`: centres and yaws at which its support holds it."""
        (x, y, z), half, top = item.center, item.size[2] / 2, self.scene.wall_height
        if item.support == "wall":
            heights = half if item.category == "door" else z + np.array([0, -0.1, 0.1, -0.25, 0.25, -0.5, 0.5])
            return _crossed(self._on_walls(item), np.unique(np.clip(heights, half, max(top - half, half))))
        angles = item.yaw + np.arange(16) * np.pi / 8
        rings = _STEPS[:, None, None] * np.column_stack([np.cos(angles), np.sin(angles)])
        points = np.vstack([[x, y], (rings + np.array([x, y])).reshape(-1, 2)])
        if item.support in MOUNTS:
            height = {"floor": half, "ceiling": top - half}.get(item.support, np.clip(z, half, max(top - half, half)))
            return _crossed(np.insert(points, 2, item.yaw, axis=1), np.array([height]))
        holder = next(other for other in self.scene.objects if other.id == item.support)
        frame, poses = Boxes.of([holder]), [np.empty((0, 4))]
        reach = np.ravel(Boxes.at(np.zeros(3), np.array(item.size), np.array(item.yaw - holder.yaw)).reach())
        whole = Surface(holder.size[2], *((-side / 2, side / 2) for side in holder.size[:2]))  # type: ignore[arg-type]
        for patch in self.surfaces_of(holder) or [whole]:
            if item.size[2] <= patch.headroom:
                low, high = np.array([patch.x, patch.y]).T
                play = np.maximum((high - low) / 2 * (0.7 if patch.round else 1) - reach, 0)
                local = np.clip(np.column_stack(frame.to_local(*points.T)), *((low + high) / 2 + [-play, play]))
                spots = np.unique(np.column_stack(frame.to_world(*local.T)).round(4), axis=0)
                poses.append(
                    _crossed(np.insert(spots, 2, item.yaw, axis=1), np.array([holder.bottom + patch.z + half]))
                )
        return np.concatenate(poses)

    def _on_walls(self, item: SceneObject) -> Array:
        """`[K, 3]`: x, y and yaw along every wall that is long enough."""
        floor, (width, depth, _), found = self.floor, item.size, [np.empty((0, 3))]
        starts = floor.wall_coordinates(*item.center[:2])[0]
        for wall in np.flatnonzero(floor.lengths >= width):
            along = starts[wall] + np.concatenate([[0], _STEPS, -_STEPS])
            along = np.unique(np.clip(along, width / 2, floor.lengths[wall] - width / 2))
            points = floor.corners[wall] + along[:, None] * floor.tangents[wall] + floor.normals[wall] * depth / 2
            found.append(np.insert(points, 2, floor.yaws[wall], axis=1))
        return np.concatenate(found)

    def _is_free(self, item: SceneObject, boxes: Boxes) -> Array:
        """A quick test of many places. What the rules may allow is let through, for the full check to judge."""
        objects, free = self.scene.objects, self.floor.overhang(boxes) <= _CLEAR
        if Boxes.of([item]).is_flat()[0]:
            return free
        everything, index = Boxes.of(objects), objects.index(item)
        table_of = table_of_seats(everything, [other.category for other in objects])
        partners = [objects[i].id for i, table in enumerate(table_of) if table == index or table_of[index] == i]
        exempt = with_loads(objects, [item.id, *partners]) | with_supporters(objects, [item.id])
        at_window = ("window", *WINDOW_COVERS) if item.category in ("window", *WINDOW_COVERS) else ()
        solid = [other.id not in exempt and other.category not in at_window for other in objects]
        doors = everything.pick(np.array([other.category == "door" and other is not item for other in objects]))
        for others in (everything.pick(solid & ~everything.is_flat()), door_zone(doors)):
            free[free] = (penetration(boxes.pick((free, None)), others) <= _CLEAR).all(axis=1)
        return free


def _crossed(places: Array, heights: Array) -> Array:
    """Each x, y and yaw at each height."""
    return np.insert(np.repeat(places, len(heights), axis=0), 2, np.tile(heights, len(places)), axis=1)


def _key(fault: Finding) -> tuple[str, frozenset[str]]:
    return fault.rule, frozenset(fault.objects or [fault.message])


def _bulk(item: SceneObject) -> float:
    return math.prod(item.size) + 1e-4
