"""The local search: again and again, make the edits that clear errors at the least cost for each."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from operator import itemgetter

import numpy as np

from .costs import FORBIDDEN, LONE
from .proposals import Proposer
from .tape import Knob
from .trial import Change, Outcomes, Trial

_MAX_CULPRITS = 80  # objects whose knobs are tried in one round
_MAX_ALONE = 80
_DETOURS = 40  # in all
_DETOURS_AT_ONCE = 25
_BOLDNESS = (0.0, 1.0, 3.0)
_GOOD_ENOUGH = 8.0
_PER_ERROR_LEFT = FORBIDDEN / 4
_WORTH_LOOKING_FURTHER = LONE + 2  # a cost for each error


class Search:
    def __init__(self, trial: Trial, proposer: Proposer, discomfort: Callable[[], float]) -> None:
        self.trial, self.proposer, self.discomfort = trial, proposer, discomfort
        self.detours = _DETOURS
        self.boldness = 0.0
        self._rounds = 0

    def run(self) -> None:
        """Cheap edits first can add up to more than one bold edit, so a dear result gets a second opinion."""
        trial = self.trial
        self._switch(self.proposer.slips)
        start, results = trial.state, []
        for boldness in _BOLDNESS:
            trial.go_back(start)
            trial.begin_stage()
            self.boldness = boldness
            if boldness == _BOLDNESS[-1]:
                self._switch(self.proposer.switches)
            self.descend()
            self.prune()
            lone = sum(knob.last_resort for knob in trial.state.edits)
            verdict = trial.state.cost + _PER_ERROR_LEFT * trial.state.errors + lone**2 / 2
            results.append((verdict + self.discomfort(), trial.state))
            verdict, best = min(results, key=itemgetter(0))
            if verdict < _GOOD_ENOUGH * len(results) ** 2:
                break
        self.boldness = 0.0
        trial.go_back(best)
        trial.begin_stage()
        while trial.state.errors and self._detour():
            self.descend()
            self.prune()
        self._even_out()

    def _switch(self, propose: Callable[[Sequence[Knob]], list[Change]]) -> None:
        """Only these structural edits, however far they move things."""
        while self.trial.state.errors and not self.trial.is_spent:
            if not self._take(propose(self.proposer.knobs(self._culprits(), lone=False)), FORBIDDEN / 4):
                return

    def descend(self, fixed: Collection[Knob] = ()) -> None:
        """Edits to what the program shares come first. Single objects move where those cost too much."""
        while self.trial.state.errors and not self.trial.is_spent:
            if self._take(self._proposals(fixed, lone=False), _WORTH_LOOKING_FURTHER * (1 + 4 * self.boldness)):
                continue
            if not self._take(self._proposals(fixed, lone=self._may_move_alone()), FORBIDDEN / 4):
                return

    def prune(self) -> None:
        """Later edits can make earlier ones needless, or larger than they have to be."""
        trial = self.trial
        while trial.state.edits and not trial.is_spent:
            changes: list[Change] = [{knob: knob.original} for knob in trial.state.edits]
            for knob, value in trial.state.edits.items():
                if knob.kind in ("number", "offset"):
                    digits = next(digits for digits in range(1, 7) if round(value, digits) == value)
                    between = {round(value + (knob.original - value) * share, digits) for share in (0.2, 0.5, 0.8)}
                    changes += [
                        {knob: each} for each in sorted(between) if each * value > 0 and abs(each - value) > 0.025
                    ]
            outcomes, start = trial.outcomes(changes), trial.state
            for index in np.argsort(outcomes.cost, kind="stable").tolist():
                if outcomes.errors[index] <= 0 and outcomes.cost[index] < -0.01:
                    before = trial.make(changes[index])
                    if trial.state.errors > before.errors or trial.state.cost > before.cost - 0.01:
                        trial.go_back(before)
            if trial.state is start:
                return

    def _even_out(self) -> None:
        """Numbers that were written alike, and have all grown or all shrunk, end up alike where they can."""
        groups = defaultdict(list)
        for knob, value in self.trial.state.edits.items():
            if knob.kind == "number" and value * knob.original > 0:
                groups[self.proposer.twins_of(knob), abs(value) > abs(knob.original)].append(knob)
        for (_, grown), knobs in groups.items():
            if len(sizes := {abs(knob.value) for knob in knobs}) > 1:
                size = max(sizes) if grown else min(sizes)
                change = {knob: math.copysign(size, knob.value) for knob in knobs}
                outcome = self.trial.outcomes([change])
                if outcome.errors[0] <= 0 and outcome.cost[0] < 1.5:
                    self.trial.make(change)

    def _may_move_alone(self) -> bool:
        """Moving a great many objects one by one would leave no program worth keeping."""
        state = self.trial.state
        return len(np.unique(state.culprits)) + sum(knob.last_resort for knob in state.edits) <= _MAX_ALONE

    def _culprits(self) -> list[int]:
        """Where there are too many, an even sample, and another one each round."""
        objects = np.unique(self.trial.state.culprits)
        stride = -(-len(objects) // _MAX_CULPRITS)
        self._rounds += 1
        return objects[self._rounds % stride :: stride].tolist()

    def _proposals(self, fixed: Collection[Knob], *, lone: bool, sideways: bool = False) -> list[Change]:
        objects = self._culprits()
        knobs = [knob for knob in self.proposer.knobs(objects, lone=lone) if knob not in fixed]
        lines = self.proposer.lines(knobs, objects)
        if lone:
            lines += self.proposer.slanted(lines, objects)
        return self.proposer.switches(knobs) + self.proposer.solved(lines, sideways=sideways)

    def _take(self, changes: Sequence[Change], most: float) -> bool:
        """Make the best change, and with it those that are the best for errors elsewhere."""
        if not changes:
            return False
        trial = self.trial
        outcomes, start = trial.outcomes(changes), trial.state
        price = _price(outcomes)
        order = np.flatnonzero(price <= most)
        progress = np.maximum(-outcomes.errors[order] - outcomes.loss[order], 0.5)
        order = order[np.argsort(price[order] / progress**self.boldness, kind="stable")]
        if not len(order):
            return False
        involved = outcomes.moved[order][:, start.culprits].any(axis=2)
        leaders = np.unique(involved.argmax(axis=0))
        settled, touched = np.zeros(len(start.culprits), dtype=bool), np.zeros(len(trial.nodes), dtype=bool)
        for rank in [*leaders.tolist(), *range(min(len(order), 8))]:
            index = order[rank]
            if (involved[rank] & settled).any() or (outcomes.moved[index] & touched).any():
                continue
            if trial.state is not start and rank not in leaders:
                break
            before = trial.make(changes[index])
            foreseen = -1 if before is start else outcomes.errors[index]
            if trial.state.errors - before.errors > foreseen or trial.state.cost - before.cost > FORBIDDEN / 2:
                trial.go_back(before)
            else:
                settled |= involved[rank]
                touched |= outcomes.moved[index]
        return trial.state is not start

    def _detour(self) -> bool:
        """Where no one edit helps, trade an error for another and go on from there."""
        trial = self.trial
        if trial.is_spent or not self.detours or not self._may_move_alone():
            return False
        if not (changes := self._proposals((), lone=True, sideways=True)):
            return False
        outcomes, start = trial.outcomes(changes), trial.state
        promise = 4 * outcomes.errors + 4 * outcomes.loss + outcomes.cost / 2
        hopeful = (outcomes.cost < FORBIDDEN / 2) & (outcomes.errors <= 2) & (np.abs(outcomes.loss) > 1e-3)
        tried: set[object] = set()
        for index in np.flatnonzero(hopeful)[np.argsort(promise[hopeful], kind="stable")].tolist():
            if len(tried) == _DETOURS_AT_ONCE or not self.detours:
                break
            if (
                effect := (outcomes.moved[index].tobytes(), outcomes.errors[index], round(5 * outcomes.loss[index]))
            ) in tried:
                continue
            tried.add(effect)
            self.detours -= 1
            trial.make(changes[index])
            self.descend(changes[index])
            if trial.state.errors < start.errors and trial.state.cost - start.cost < FORBIDDEN / 2:
                return True
            trial.go_back(start)
        return False


def _price(outcomes: Outcomes) -> np.ndarray:
    """The cost for each error cleared. Even an edit that undoes others takes a step, so it is never free."""
    cleared = -outcomes.errors
    cost = np.where(outcomes.cost > FORBIDDEN / 2, np.inf, np.maximum(outcomes.cost, 0) + 0.3 + 0.01 * outcomes.cost)
    return np.where(cleared > 0, cost / np.maximum(cleared, 1), np.inf)
