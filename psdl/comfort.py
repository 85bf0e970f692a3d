"""After the errors: clear doors, views and the way to furniture, where that is cheap and makes no error."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..scene import Finding, Scene
from ..scene.boxes import Boxes, footprint_penetration
from ..scene.rules import door_zone
from ..scene.walking import HEAD_HEIGHT, RULE, Walk
from .findings import layout_warnings
from .proposals import Proposer
from .sightlines import blocked_views
from .sweep import joined
from .trial import Change, Trial

_WORTH = {"doors clear": 7.0, "sightline": 5.0, "reachable": 2.0}  # in edits
_CELLS = 40_000  # a coarser grid than the rule's: it may miss a gap, but what it finds open is open
_MAX_CHECKS = 40
_CHECKS_FOR_ONE = 6
_STEPS = (0.25, 0.55, 0.8)


class Comfort:
    def __init__(self, trial: Trial, proposer: Proposer) -> None:
        self.trial, self.proposer = trial, proposer
        floor = trial.loss.floor
        cell = max(2 * RULE.cell, math.sqrt(np.prod(floor.high - floor.low) / _CELLS))
        self.walk = Walk(floor, replace(RULE, cell=cell))
        self.index_of = {item.id: index for index, item in enumerate(trial.draft.objects)}
        self.checks = min(_MAX_CHECKS, 8000 // len(self.index_of))

    def discomfort(self) -> float:
        """What the present warnings count against a result. Many can still be mended, so less than their worth."""
        return self._worth(self._warnings()) / 3

    def run(self) -> None:
        self.trial.begin_stage()
        warnings = self._warnings()
        given_up: set[Finding] = set()
        while self.checks > 0 and not self.trial.is_spent and not given_up.issuperset(warnings):
            warning = max((each for each in warnings if each not in given_up), key=lambda each: _WORTH[each.rule])
            given_up.add(warning)
            warnings = self._mend(warning, warnings)

    def _worth(self, warnings: Sequence[Finding]) -> float:
        """Each is worth some edits, and moving its object by a metre."""
        per_metre = self.trial.drift.per_metre
        return sum(_WORTH[warning.rule] + per_metre[self.index_of[warning.objects[0]]] for warning in warnings)

    def _warnings(self) -> list[Finding]:
        return layout_warnings(self.trial.scene(), self.walk) if self.checks else []

    def _mend(self, warning: Finding, warnings: list[Finding]) -> list[Finding]:
        """Returns the warnings that are left."""
        trial = self.trial
        changes = self._promising(warning, self._proposals(warning))
        self.checks -= 2
        if not changes:
            return warnings
        outcomes = trial.outcomes(changes)
        at_stake = self._worth([other for other in warnings if other.rule == warning.rule])
        usable = np.flatnonzero((outcomes.errors <= 0) & (outcomes.loss < 1e-9) & (outcomes.cost < at_stake))
        cheapest = [changes[index] for index in usable[np.argsort(outcomes.cost[usable], kind="stable")]]
        for change in cheapest[: max(min(_CHECKS_FOR_ONE, self.checks), 0)]:
            self.checks -= 1
            before = trial.make(change)
            if _no_new_errors(before.culprits, trial.state.culprits):
                left = layout_warnings(trial.scene(), self.walk)
                if self._worth(warnings) - self._worth(left) > max(trial.state.cost - before.cost, 0):
                    return left
            trial.go_back(before)
        return warnings

    def _proposals(self, warning: Finding) -> list[Change]:
        objects = [self.index_of[name] for name in warning.objects]
        scene = self.trial.scene()
        if warning.rule == "reachable":
            objects += _in_the_way(Boxes.of(scene.objects), objects[0])
            knobs = self.proposer.knobs(objects, lone=False)
            turns = [knob for knob in knobs if knob.kind == "facing"]
            return self.proposer.stepped(self.proposer.lines(knobs, objects), objects, _STEPS) + self.proposer.switches(
                turns
            )
        lines = self.proposer.lines(self.proposer.knobs(objects[:1], lone=True), objects[:1])
        return self.proposer.solved(lines, self._zones(scene, warning)) + self.proposer.stepped(
            lines, objects[:1], _STEPS
        )

    def _zones(self, scene: Scene, warning: Finding) -> Boxes:
        if warning.rule == "doors clear":
            return door_zone(Boxes.of([scene.objects[self.index_of[warning.objects[1]]]]))
        views = [blocked.view for blocked in blocked_views(scene)]
        return joined(*(Boxes(*map(np.atleast_1d, view)) for view in views))

    def _promising(self, warning: Finding, changes: list[Change]) -> list[Change]:
        """Scoring and walking are slow, so first drop the changes that plainly do not help."""
        if not changes:
            return []
        index, loss = self.index_of[warning.objects[0]], self.trial.loss
        poses, _ = self.trial.layouts([*changes, {}])
        own = loss.boxes(poses[:, :, index, None], np.array([index]))
        if warning.rule == "reachable":
            every = loss.boxes(poses, slice(None))
            solid = ~loss.flat & (every.bottom < HEAD_HEIGHT) & (np.arange(len(loss.flat)) != index)
            sides = [own.ahead(2 * RULE.radius), own.grown(2 * RULE.radius, 2 * RULE.radius, 2 * RULE.radius)]
            depths = sum((np.maximum(footprint_penetration(side, every), 0) * solid).sum(axis=1) for side in sides)
            depths = depths + np.maximum(loss.floor.overhang(sides[0])[:, 0], 0)
            helps = depths[:-1] < depths[-1] - 0.1
        else:
            helps = (footprint_penetration(own, self._zones(self.trial.scene(), warning)) <= 0.01).any(axis=1)[:-1]
        return [change for change, helpful in zip(changes, helps, strict=True) if helpful]


def _no_new_errors(before: np.ndarray, after: np.ndarray) -> bool:
    return len(after) <= len(before) and set(map(tuple, after.tolist())) <= set(map(tuple, before.tolist()))


def _in_the_way(boxes: Boxes, index: int) -> list[int]:
    """The few nearest things that someone would have to walk round."""
    gaps = -footprint_penetration(boxes.pick(index), boxes)
    near = np.flatnonzero((gaps < 0.6) & ~boxes.is_flat() & (boxes.bottom < 0.3))
    return [other for other in near[np.argsort(gaps[near], kind="stable")].tolist() if other != index][:4]
