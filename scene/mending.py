"""Clearing the faults of a scene that was edited by hand, with as little movement as will do it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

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
_Key = tuple[str, frozenset[str]]

MAX_CHECKS = 400  # of the whole scene; what is left then is reported
_TRIES = 14  # places for one object that are put to the full check
_APART = 0.12  # between those, after the first few
_FAR = 0.4  # before a move goes further, it is tried whether the neighbours can make room
_SHOVES = 3  # objects in a row that give way
_SHOVE_TRIES = 2
_ALIGNMENTS = 12  # along each of its axes
_CLEAR = 0.002
_STEPS = np.concatenate([np.arange(0.01, 0.3, 0.01), 0.3 * 1.06 ** np.arange(60)])
_OFF_WALL = 3.0  # a step away from its wall counts so many times


def mend(scene: Scene, faults: Faults, surfaces_of: SurfacesOf) -> Scene:
    """For each fault, the move of one object, with what rests on it, that shifts the least volume the least far.

    A move must clear a fault and make none, or else shove aside what it meets. Pinned objects stay, and so does what
    holds them.
    """
    mender, state = _Mender(scene, faults, surfaces_of), _State(scene, faults(scene), 0.0)
    hopeless: set[Finding] = set()
    while mender.checks < MAX_CHECKS and (left := [fault for fault in state.found if fault not in hopeless]):
        fault = _most_urgent(left)
        if cleared := mender.clear(state, fault, held_by_pins(scene.objects), _SHOVES):
            state, hopeless = cleared, set()
        else:
            hopeless.add(fault)
    return state.scene


class _State(NamedTuple):
    scene: Scene
    found: list[Finding]
    cost: float  # volume times distance, so far


class _Mender:
    def __init__(self, scene: Scene, faults: Faults, surfaces_of: SurfacesOf) -> None:
        self.faults, self.surfaces_of, self.checks = faults, surfaces_of, 0
        self.floor, self.ceiling = Floor(scene.floor), scene.wall_height

    def clear(self, state: _State, fault: Finding, fixed: set[str], shoves: int) -> _State | None:
        """The cheapest state without this fault and with no new one. `shoves` is how long a chain may give way."""
        known, best = set(map(_key, state.found)) - {_key(fault)}, None
        culprits = sorted(self._culprits(state.scene, fault, fixed), key=_bulk)
        for item in culprits:
            for trial in self._trials(state, item, state.scene.objects, best):
                if set(map(_key, trial.found)) <= known:
                    best = trial
                    break
        for item in culprits if shoves and (not best or _farthest(state.scene, best.scene) > _FAR) else ():
            # It minds only what cannot give way, and what it is at fault with.
            firm = [o for o in state.scene.objects if o.id in {*fixed, *fault.objects} or o.category in OPENINGS]
            for trial in islice(self._trials(state, item, firm, best), _SHOVE_TRIES):
                if shoved := self._shove(trial, known, fault, fixed | {item.id}, shoves - 1):
                    best = shoved if not best or shoved.cost < best.cost else best
                    break
        return best

    def _shove(self, state: _State, known: set[_Key], fault: Finding, fixed: set[str], shoves: int) -> _State | None:
        """Clear the faults that a move has made."""
        while made := [found for found in state.found if _key(found) not in known]:
            if _key(fault) in map(_key, made) or not (after := self.clear(state, _most_urgent(made), fixed, shoves)):
                return None
            state = after
        return state

    def _trials(
        self, state: _State, item: SceneObject, obstacles: list[SceneObject], rival: _State | None
    ) -> Iterator[_State]:
        """With one object in other places, the nearest first, for as long as that costs less than the rival."""
        objects, riders = state.scene.objects, with_loads(state.scene.objects, [item.id])
        for distance, moved in self._places(objects, item, obstacles):
            cost = state.cost + distance * _bulk(item)
            if (rival and cost >= rival.cost) or self.checks >= MAX_CHECKS:
                return
            scene = replace(state.scene, objects=[carried(o, item, moved) if o.id in riders else o for o in objects])
            yield _State(scene, self._check(scene), cost)

    def _check(self, scene: Scene) -> list[Finding]:
        self.checks += 1
        return self.faults(scene)

    def _culprits(self, scene: Scene, fault: Finding, fixed: set[str]) -> list[SceneObject]:
        """Those that it names, and what holds them. For furniture out of reach, also each piece that is in the way."""
        objects = scene.objects
        named = with_supporters(objects, fault.objects)
        free = [item for item in objects if item.id not in fixed]
        standing = [item for item in free if item.support == "floor" and item.id not in named]
        for item in standing if fault.rule == "reachable" else ():
            gone = with_loads(objects, [item.id])
            without = replace(scene, objects=[other for other in objects if other.id not in gone])
            if self.checks < MAX_CHECKS and _key(fault) not in map(_key, self._check(without)):
                named.add(item.id)
        # A door or a window is part of the house, and moves only for a fault of its own.
        return [
            item for item in free if item.id in named and (item.category not in OPENINGS or len(fault.objects) == 1)
        ]

    def _places(
        self, objects: list[SceneObject], item: SceneObject, obstacles: list[SceneObject]
    ) -> Iterator[tuple[float, SceneObject]]:
        """Poses in which it is held and meets no obstacle, the nearest first."""
        poses = self._poses(objects, item)
        boxes = Boxes.at(poses[:, :3], np.broadcast_to(item.size, (len(poses), 3)), poses[:, 3])
        offsets = poses[:, :3] - item.center
        distances = np.linalg.norm(offsets, axis=1) + item.size[0] * np.abs(np.sin((poses[:, 3] - item.yaw) / 2))
        if item.support == "floor" and self.floor.wall_behind(Boxes.of([item]))[1][0] < 0.05:
            distances += (_OFF_WALL - 1) * np.maximum(offsets[:, :2] @ item.front, 0)
        tried: list[Array] = []
        free = self._is_free(objects, item, boxes, {other.id for other in obstacles})
        for index in np.flatnonzero(free)[np.argsort(distances[free], kind="stable")]:
            if len(tried) < 3 or np.linalg.norm(np.array(tried) - poses[index, :3], axis=1).min() > _APART:
                tried.append(poses[index, :3])
                yield distances[index], replace(item, center=tuple(tried[-1].tolist()), yaw=float(poses[index, 3]))
                if len(tried) == _TRIES:
                    return

    def _poses(self, objects: list[SceneObject], item: SceneObject) -> Array:
        """`[K, 4]`: centres and yaws at which its support holds it."""
        (x, y, z), half, top = item.center, item.size[2] / 2, self.ceiling
        if item.support == "wall":
            heights = half if item.category == "door" else z + np.array([0, -0.1, 0.1, -0.25, 0.25, -0.5, 0.5])
            return _crossed(self._on_walls(item), np.unique(np.clip(heights, half, max(top - half, half))))
        angles = item.yaw + np.arange(16) * np.pi / 8
        rings = _STEPS[:, None, None] * np.column_stack([np.cos(angles), np.sin(angles)])
        points = np.vstack([[x, y], (rings + np.array([x, y])).reshape(-1, 2)])
        if item.support in MOUNTS:
            points = np.vstack([points, self._flush(objects, item)])
            height = {"floor": half, "ceiling": top - half}.get(item.support, np.clip(z, half, max(top - half, half)))
            return _crossed(np.insert(points, 2, item.yaw, axis=1), np.array([height]))
        holder = next(other for other in objects if other.id == item.support)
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

    def _flush(self, objects: list[SceneObject], item: SceneObject) -> Array:
        """`[K, 2]`: where its sides line up with walls and neighbours. No step finds a gap of just its own width."""
        own, others = Boxes.of([item]).pick(0), Boxes.of([other for other in objects if other is not item])
        near = others.pick(penetration(own, others) > -_FAR).corners().reshape(-1, 2)
        marks, shifts = own.to_local(*np.vstack([self.floor.corners, near]).T), []
        for along, half in zip(marks, (own.half_width, own.half_depth), strict=True):
            touching = np.unique(np.concatenate([[0], along - half, along + half]).round(4))
            shifts.append(touching[np.argsort(np.abs(touching), kind="stable")[:_ALIGNMENTS]])
        return np.column_stack(own.to_world(*(grid.ravel() for grid in np.meshgrid(*shifts))))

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

    def _is_free(self, objects: list[SceneObject], item: SceneObject, boxes: Boxes, obstacles: set[str]) -> Array:
        """A quick test of many places. What the rules may allow is let through, for the full check to judge."""
        free = self.floor.overhang(boxes) <= _CLEAR
        if Boxes.of([item]).is_flat()[0]:
            return free
        everything, index = Boxes.of(objects), objects.index(item)
        table_of = table_of_seats(everything, [other.category for other in objects])
        partners = [objects[i].id for i, table in enumerate(table_of) if table == index or table_of[index] == i]
        exempt = with_loads(objects, [item.id, *partners]) | with_supporters(objects, [item.id])
        at_window = ("window", *WINDOW_COVERS) if item.category in ("window", *WINDOW_COVERS) else ()
        solid = [
            other.id in obstacles and other.id not in exempt and other.category not in at_window for other in objects
        ]
        doors = everything.pick(np.array([other.category == "door" and other is not item for other in objects]))
        for others in (everything.pick(solid & ~everything.is_flat()), door_zone(doors)):
            free[free] = (penetration(boxes.pick((free, None)), others) <= _CLEAR).all(axis=1)
        return free


def _crossed(places: Array, heights: Array) -> Array:
    """Each x, y and yaw at each height."""
    return np.insert(np.repeat(places, len(heights), axis=0), 2, np.tile(heights, len(places)), axis=1)


def _most_urgent(faults: list[Finding]) -> Finding:
    """What floats or is outside comes first: once it is in place, it may overlap something else or nothing."""
    return min(faults, key=lambda fault: fault.rule in ("apart", "overlap", "doors clear", "reachable"))


def _farthest(before: Scene, after: Scene) -> float:
    return max(math.dist(old.center, new.center) for old, new in zip(before.objects, after.objects, strict=True))


def _key(fault: Finding) -> _Key:
    return fault.rule, frozenset(fault.objects or [fault.message])


def _bulk(item: SceneObject) -> float:
    return math.prod(item.size) + 1e-4
