"""Moving a model's numbers toward example rooms: sizes, counts, branches, addresses and wall densities."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...scene.boxes import Array
from ...scene.vocabulary import OPENINGS, SEATS
from ..cliques import wrapped
from ..densities import Sizes
from ..model import Model, Or, Set, Terminal
from ..shell import MAX_HEIGHT, MAX_SIDE, MIN_HEIGHT, MIN_SIDE
from .evidence import Evidence, Records
from .fitting import blend, fit_counts, fit_frequencies, fit_log_normal, fit_von_mises, spread
from .parsing import Kind, Parse, kind_of

_MISFIT = np.log(1.25)  # real boxes are coarse, so a size this far out of range still counts, at the range's end
_ROOM_MISFIT = np.log(1.06)
_MOST_ASKEW = 20.0  # degrees; a seat that is turned further is not at its table
_MOST_SAMPLES = 150
_PRIOR_SAMPLES = 5

Instance = tuple[Parse, int]


def instances_of(parses: Sequence[Parse]) -> dict[str, list[Instance]]:
    """For each terminal's key, the objects that were taken for it."""
    instances = defaultdict(list)
    for parse in parses:
        for index, terminal in enumerate(parse.terminals):
            if terminal:
                instances[terminal.key].append((parse, index))
    return instances


def usual_range(values: Array) -> tuple[Array, Array]:
    """Along the first axis: all of a few values, and the middle ones of many."""
    return np.quantile(values, 0.2, axis=0, method="lower"), np.quantile(values, 0.8, axis=0, method="higher")


def askew(seen: Sequence[Instance], prior: float, strength: float) -> float:
    """The mean degrees by which associates miss being square to their cores."""
    turns = [parse.room.yaws[i] - parse.room.yaws[parse.cores[i]] for parse, i in seen if parse.cores[i] >= 0]
    return blend(prior, np.minimum(np.degrees(np.abs(wrapped(4 * np.array(turns))) / 4), _MOST_ASKEW), strength)


class Estimator:
    """Writes into `data`, which is the file of `model`. With `keep_graph`, what the prior rules out stays out."""

    def __init__(
        self, data: dict[str, Any], model: Model, parses: Sequence[Parse], records: Records, evidence: Evidence
    ) -> None:
        self.data, self.model, self.records = data, model, records
        self.strength, self.keep_graph = evidence.prior_rooms, evidence.keep_graph
        self.parses, self.instances = parses, instances_of(parses)

    def room(self, name: str) -> None:
        entry, kind = self.data["rooms"][name], self.model.room(name)
        if not (own := [parse for parse in self.parses if parse.room.scene.room_type == kind.name]):
            return
        heights = np.clip(
            [parse.room.scene.height or kind.size.samples[:, 2].mean() for parse in own], MIN_HEIGHT, MAX_HEIGHT
        )
        sides = np.clip([parse.room.sides for parse in own], MIN_SIDE, MAX_SIDE)
        self._sizes(entry, kind.size, np.column_stack([sides, heights]), _ROOM_MISFIT)
        entry["l_shaped"] = blend(kind.l_shaped, [parse.room.has_notch for parse in own], self.strength)
        if not self.keep_graph:
            entry["cover"] = blend(kind.cover, [min(1.3 * parse.room.cover, 1) for parse in own], self.strength)
        self._counts(entry["set"], kind.contents, [(parse, -1) for parse in own])

    def branches(self, name: str) -> None:
        """An Or node whose branches are all furniture that its size tells apart."""
        node = self.model.nodes[name]
        choices = [self.model.nodes[child] for child in node.children]
        if isinstance(node, Or) and all(_told_by_size(choice) for choice in choices):
            counts = {child: len(self.instances[child]) for child in node.children}
            self.data["nodes"][name]["or"] = fit_frequencies(node.children, counts, self.strength)

    def terminal(self, terminal: Terminal) -> None:
        entry, seen = self.data["objects"][terminal.key], self.instances[terminal.key]
        if not seen:
            return
        self._sizes(entry, terminal.size, np.array([parse.room.sizes[index] for parse, index in seen]), _MISFIT)
        self._counts(entry.get("group", {}), terminal.group, seen)
        if terminal.mount == "surface" and terminal.address:
            under = Counter(parse.room.kinds[parse.room.supporter[index]][0] for parse, index in seen)
            entry["address"] = fit_frequencies(terminal.address, under, self.strength)
        if terminal.slot and terminal.slot.slack and terminal.category in SEATS:
            entry["twist"] = askew(seen, terminal.twist, self.strength)
        alone = [(parse.room, index) for parse, index in seen if parse.cores[index] < 0]
        if terminal.wall_distance and alone:
            gaps = np.array([room.wall_gap[index] for room, index in alone])
            entry["wall_distance"] = fit_log_normal(terminal.wall_distance, gaps, self.strength)
        if terminal.wall_angle and alone:
            angles = np.array([room.wall_angle[index] for room, index in alone])
            entry["wall_angle"] = fit_von_mises(terminal.wall_angle, angles, self.strength)

    def _sizes(self, entry: dict[str, Any], prior: Sizes, sizes: Array, misfit: float) -> None:
        low, high = prior.low, prior.high
        if not self.keep_graph:  # a range of one value is a standard, such as the height of a worktop
            least, most = usual_range(np.clip(sizes, 0.001, MAX_SIDE))
            low, high = np.where(low < high, [np.minimum(low, least), np.maximum(high, most)], low).round(3)
        if len(sizes := sizes[Sizes.between(low, high).misfits(sizes) <= misfit]):
            kept = spread(prior.samples.tolist(), round(min(self.strength, _PRIOR_SAMPLES)))
            samples = np.clip(spread([*kept, *sizes.tolist()], _MOST_SAMPLES), low, high)
            entry["size"] = {"low": low.tolist(), "high": high.tolist(), "samples": samples.round(3).tolist()}

    def _counts(self, entry: dict[str, Any], node: Set, cores: list[Instance]) -> None:
        """How many of each child the rooms have, or the groups of these cores."""
        made = {name: self.model.draws_of(name) for name in node.children}
        single = {name: kinds.pop() for name in made if len(kinds := set(map(kind_of, made[name]))) == 1}
        for name, prior in node.children.items():
            child = self.model.nodes[name]
            if (kind := single.get(name)) and self._is_counted(name, kind, made[name], cores[0][1] < 0):
                # Where several children make one kind, each object goes to the child that its size suits.
                rivals = {t for other in single if other != name for t in made[other]}.difference(made[name])
                counts = [
                    sum(parse.terminals[index] not in rivals for index in parse.members(core, kind))
                    for parse, core in cores
                    if self.records.counts(parse.room, kind) and child.area[0] <= parse.room.floor.area < child.area[1]
                ]
                if counts and self.keep_graph:
                    allowed = np.flatnonzero(prior)
                    counts = allowed[np.abs(allowed - np.array(counts)[:, None]).argmin(axis=1)].tolist()
                if counts and set(counts) | set(np.flatnonzero(prior).tolist()) != {counts[0]}:
                    entry[name] = fit_counts(prior, counts, self.strength)
            elif isinstance(child, Set) and not self.keep_graph and cores[0][1] < 0:
                # What a large room gets in addition is in the examples' own counts already.
                large = [0 for parse, _ in cores if 0 < child.area[0] <= parse.room.floor.area]
                entry[name] = fit_counts(prior, large, self.strength) if large else entry[name]

    def _is_counted(self, name: str, kind: Kind, terminals: list[Terminal], in_room: bool) -> bool:
        """Furniture that a parse can find, if one draw is one piece. Sources differ too much in all else."""
        child = self.model.nodes[name]
        one_piece = isinstance(child, Terminal) or (isinstance(child, Or) and len(child.children) == len(terminals))
        findable = in_room or all(terminal.slot and not terminal.slot.grid for terminal in terminals)
        return one_piece and findable and kind[1] == "floor" and kind[0] not in ("rug", *OPENINGS)


def _told_by_size(node: object) -> bool:
    return isinstance(node, Terminal) and node.mount == "floor" and not node.square
