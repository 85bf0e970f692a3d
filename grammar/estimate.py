"""Estimating a model from rooms that people made, smoothed with a prior model.

The prior fixes the graph, the groups and the plausible range of each size. The rooms move its numbers.
"""

import copy
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from ..scene.boxes import Array, Boxes, footprint_penetration
from ..scene.document import Scene, SceneObject
from ..scene.floor import Floor
from .cliques import nearest_wall, wrapped
from .densities import GAP_OFFSET, LogNormal, Sizes, VonMisesMixture
from .model import Model, Or, Set, Terminal, mount_of
from .model_file import flat_objects, model_from_dict

_MISFIT = np.log(1.25)  # real boxes are coarse, so a size this far out of range still counts, at the range's end
_ROOM_MISFIT = np.log(1.06)
_GROUP_REACH = 0.35  # beyond its slot's gap, within which a real object counts as its core's associate
_MOST_KAPPA = 60.0


def estimate(prior: Mapping[str, Any], rooms: Sequence[Scene]) -> dict[str, Any]:
    """The data of a model file, from the data of the prior's file."""
    data = copy.deepcopy(dict(prior))
    data["objects"] = {key: copy.deepcopy(entry) for key, entry in flat_objects(data).items()}
    evidence = data.pop("evidence", {})
    model = model_from_dict(data)
    tally = _Tally(model, rooms, evidence.get("ignore_counts", {}))
    strength = evidence.get("prior_rooms", 20)

    for name, entry in data["rooms"].items():
        kind, own = model.room(name), [room for room in tally.rooms if room.scene.room_type == name]
        _add_sizes(entry, kind.size, [room.size(kind.size) for room in own], _ROOM_MISFIT)
        entry["l_shaped"] = round(
            (kind.l_shaped * strength + sum(room.has_notch for room in own)) / (strength + len(own)), 3
        )
        _smooth_set(entry["set"], kind.contents, tally.room_counts(own, kind.contents), strength)
    for name, entry in data.get("nodes", {}).items():
        if isinstance(node := model.nodes[name], Or):
            entry["or"] = _smooth(node.children, tally.branches(name, node), strength)
    for key, entry in data["objects"].items():
        terminal = model.nodes[key]
        assert isinstance(terminal, Terminal)
        seen = tally.instances(terminal)
        _add_sizes(entry, terminal.size, [np.array(room.scene.objects[index].size) for room, index in seen], _MISFIT)
        _smooth_set(entry.get("group", {}), terminal.group, tally.group_counts(terminal, seen), strength)
        if terminal.mount == "surface" and terminal.address:
            entry["address"] = _smooth(terminal.address, tally.supporters[terminal.category], strength)
        poses = np.array([(room.wall_gap[index], room.wall_angle[index]) for room, index in seen]).reshape(-1, 2)
        if terminal.wall_distance:
            entry["wall_distance"] = fit_log_normal(terminal.wall_distance, poses[:, 0], strength)
        if terminal.wall_angle:
            entry["wall_angle"] = fit_von_mises(terminal.wall_angle, poses[:, 1], strength)
    return data


def fit_log_normal(prior: LogNormal, gaps: Array, strength: float) -> dict[str, float]:
    """Maximum likelihood, with the prior counted as `strength` observations."""
    logs, centre, total = np.log(np.maximum(gaps, 0) + GAP_OFFSET), np.log(prior.median), strength + len(gaps)
    mean = (strength * centre + logs.sum()) / total
    variance = (strength * (prior.sigma**2 + (centre - mean) ** 2) + ((logs - mean) ** 2).sum()) / total
    return {"median": round(float(np.exp(mean)), 3), "sigma": round(float(np.sqrt(variance)), 3)}


def fit_von_mises(prior: VonMisesMixture, angles: Array, strength: float) -> list[dict[str, float]]:
    """Weights and concentrations by expectation maximisation, around the prior's means."""
    agreement = np.cos(angles[:, None] - prior.means)
    pseudo, mixture = strength * prior.weights, prior
    for _ in range(30):
        shares = mixture.components(angles)
        shares *= (agreement > 0.5) / np.maximum(shares.sum(axis=1, keepdims=True), 1e-300)  # outliers have no say
        mass = pseudo + shares.sum(axis=0)
        resultant = (pseudo * (1 - 0.5 / np.maximum(prior.kappas, 0.5)) + (shares * agreement).sum(axis=0)) / mass
        kappas = resultant * (2 - resultant**2) / (1 - resultant**2)  # the usual closed approximation
        mixture = VonMisesMixture(mass / mass.sum(), prior.means, np.clip(kappas, 0, _MOST_KAPPA))
    parts = zip(mixture.weights.round(4), np.degrees(mixture.means).round(1), mixture.kappas.round(1), strict=True)
    return [
        {"weight": float(weight), "degrees": float(degrees), "kappa": float(kappa)} for weight, degrees, kappa in parts
    ]


def _add_sizes(entry: dict[str, Any], prior: Sizes, sizes: Iterable[Array], misfit: float) -> None:
    if plausible := [np.clip(size, prior.low, prior.high) for size in sizes if prior.misfit(size) <= misfit]:
        entry["size"]["samples"] = np.vstack([prior.samples, *plausible]).round(3).tolist()


def _smooth(prior: Mapping[Any, float], counts: Mapping[Any, int], strength: float) -> dict[Any, float]:
    """Frequencies with a Dirichlet prior. What the prior rules out stays out."""
    total = sum(prior.values())
    mass = {key: weight and strength * weight / total + counts.get(key, 0) for key, weight in prior.items()}
    return {key: float(f"{weight / sum(mass.values()):.3g}") for key, weight in mass.items()}


def _smooth_set(entry: dict[str, Any], node: Set, observed: Mapping[str, list[int]], strength: float) -> None:
    for name, counts in observed.items():
        allowed = np.flatnonzero(node.children[name])
        if counts and len(allowed) > 1:
            nearest = Counter(int(allowed[np.abs(allowed - count).argmin()]) for count in counts)
            entry[name] = list(_smooth(dict(enumerate(node.children[name])), nearest, strength).values())


class _Room:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.floor, self.boxes = scene, Floor(scene.floor), Boxes.of(scene.objects)
        gaps = self.floor.gaps(self.boxes)
        wall = nearest_wall(gaps, self.floor.facing(self.boxes)[0])
        self.wall_gap = gaps[np.arange(len(wall)), wall]
        self.wall_angle = wrapped(np.array([item.yaw for item in scene.objects]) - self.floor.yaws[wall])
        self.has_notch = self.floor.area < 0.9 * np.prod(self.floor.high - self.floor.low)

    def size(self, prior: Sizes) -> Array:
        """The rectangle of the same area and proportions, and the height."""
        sides = np.sort(self.floor.high - self.floor.low)[::-1]
        return np.append(
            sides * np.sqrt(self.floor.area / sides.prod()), self.scene.height or prior.samples[:, 2].mean()
        )

    def like(self, terminal: Terminal) -> Array:
        """Indices of the objects that have the terminal's category and mount."""
        return np.flatnonzero([_is_like(item, terminal) for item in self.scene.objects])


class _Tally:
    """What the rooms show, in the model's terms."""

    def __init__(self, model: Model, scenes: Sequence[Scene], ignored: Mapping[str, list[str]]) -> None:
        self.model, self.rooms = model, [_Room(scene) for scene in scenes if scene.room_type in model.rooms]
        self.reach = {name: set(model.reach(room.contents)) for name, room in model.rooms.items()}
        self.supporters: dict[str, Counter[str]] = defaultdict(Counter)
        # A source that has no wardrobe anywhere says nothing about how many a room has.
        self.recorded: dict[str, set[str]] = defaultdict(set)
        for room in self.rooms:
            source, by_id = _source(room), {item.id: item for item in room.scene.objects}
            for item in room.scene.objects:
                if item.category not in ignored.get(source, []):
                    self.recorded[source].add(item.category)
                if item.support in by_id:
                    self.supporters[item.category][by_id[item.support].category] += 1

    def instances(self, terminal: Terminal) -> list[tuple[_Room, int]]:
        """The real objects that this terminal could have made."""
        return [
            (room, index)
            for room in self._rooms_with(terminal.key)
            for index in room.like(terminal)
            if terminal.size.misfit(np.array(room.scene.objects[index].size)) <= _MISFIT
        ]

    def room_counts(self, rooms: list[_Room], contents: Set) -> dict[str, list[int]]:
        """For each child that alone makes its category in this room type, its number in each room."""
        makers = Counter((terminal.category, terminal.mount) for terminal in self.model.terminals_under(contents))
        return {
            terminal.key: [len(room.like(terminal)) for room in rooms if self._counts_in(room, terminal)]
            for terminal in self._terminals(contents.children)
            if makers[terminal.category, terminal.mount] == 1
        }

    def group_counts(self, core: Terminal, seen: list[tuple[_Room, int]]) -> dict[str, list[int]]:
        """For each associate on the floor, its number around each real core."""
        counts: dict[str, list[int]] = {}
        for member in self._terminals(core.children):
            if member.mount == "floor" and member.slot and member.category != "rug":
                reach = member.slot.gap[1] + _GROUP_REACH
                counts[member.key] = [
                    int(
                        (
                            footprint_penetration(room.boxes.pick(room.like(member)), room.boxes.pick(index)) > -reach
                        ).sum()
                    )
                    for room, index in seen
                    if self._counts_in(room, member)
                ]
        return counts

    def branches(self, name: str, node: Or) -> Counter[str]:
        """How often each branch is the best match of a real object, if all are terminals that sizes tell apart."""
        choices, counts = self._terminals(node.children), Counter[str]()
        if len(choices) < len(node.children) or any(choice.square or choice.mount != "floor" for choice in choices):
            return counts
        for room in self._rooms_with(name):
            for item in room.scene.objects:
                if alike := [choice for choice in choices if _is_like(item, choice)]:
                    counts[min(alike, key=lambda choice: choice.size.misfit(np.array(item.size))).key] += 1
        return counts

    def _rooms_with(self, name: str) -> list[_Room]:
        return [room for room in self.rooms if name in self.reach[str(room.scene.room_type)]]

    def _terminals(self, names: Iterable[str]) -> list[Terminal]:
        return [node for name in names if isinstance(node := self.model.nodes[name], Terminal)]

    def _counts_in(self, room: _Room, terminal: Terminal) -> bool:
        """Sources differ too much in small things for their numbers to mean anything, so only furniture is counted."""
        return terminal.mount == "floor" and terminal.category in self.recorded[_source(room)]


def _source(room: _Room) -> str:
    return str(room.scene.extra.get("source"))


def _is_like(item: SceneObject, terminal: Terminal) -> bool:
    return item.category == terminal.category and mount_of(item) == terminal.mount
