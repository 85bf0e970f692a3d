"""The local search: again and again, make the edits that clear errors at the least cost for each."""

from collections.abc import Collection, Sequence

import numpy as np

from .costs import FORBIDDEN, LONE
from .proposals import Proposer
from .tape import Knob
from .trial import Change, Outcomes, Trial

_MAX_CULPRITS = 48  # objects whose knobs are tried in one round
_DETOURS = 24  # in all
_DETOURS_AT_ONCE = 6
_WORTH_LOOKING_FURTHER = LONE + 1  # a cost for each error


class Search:
    def __init__(self, trial: Trial, proposer: Proposer) -> None:
        self.trial, self.proposer = trial, proposer
        self.detours = _DETOURS
        self._rounds = 0

    def run(self) -> None:
        self.descend()
        while self.trial.state.errors and self._detour():
            self.descend()
        self.prune()

    def descend(self, fixed: Collection[Knob] = ()) -> None:
        """Edits to what the program shares come first. Single objects move where those cost too much."""
        while self.trial.state.errors and not self.trial.is_spent:
            if self._take(self._proposals(fixed, lone=False), _WORTH_LOOKING_FURTHER):
                continue
            tries = -(-len(np.unique(self.trial.state.culprits)) // _MAX_CULPRITS)
            if not any(self._take(self._proposals(fixed, lone=True), FORBIDDEN / 4) for _ in range(min(tries, 4))):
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
                    changes += [{knob: each} for each in sorted(between - {value}) if each * value > 0]
            outcomes, start = trial.outcomes(changes), trial.state
            for index in np.argsort(outcomes.cost, kind="stable").tolist():
                if outcomes.errors[index] <= 0 and outcomes.cost[index] < -0.01:
                    before = trial.make(changes[index])
                    if trial.state.errors > before.errors or trial.state.cost > before.cost - 0.01:
                        trial.go_back(before)
            if trial.state is start:
                return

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
        order = np.argsort(price, kind="stable")[: np.count_nonzero(price <= most)]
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
        changes = self._proposals((), lone=True, sideways=True) if self.detours and not trial.is_spent else []
        if not changes:
            return False
        outcomes, start = trial.outcomes(changes), trial.state
        promise = 4 * outcomes.errors + 4 * outcomes.loss + outcomes.cost / 2
        hopeful = (outcomes.cost < FORBIDDEN / 2) & (outcomes.errors <= 2) & (np.abs(outcomes.loss) > 1e-3)
        tried: set[frozenset[Knob]] = set()
        for index in np.flatnonzero(hopeful)[np.argsort(promise[hopeful], kind="stable")].tolist():
            if len(tried) == _DETOURS_AT_ONCE or not self.detours:
                break
            if (knobs := frozenset(changes[index])) in tried:
                continue
            tried.add(knobs)
            self.detours -= 1
            trial.make(changes[index])
            self.descend(knobs)
            if trial.state.errors < start.errors and trial.state.cost - start.cost < FORBIDDEN / 2:
                return True
            trial.go_back(start)
        return False


def _price(outcomes: Outcomes) -> np.ndarray:
    """The cost for each error cleared. Even an edit that undoes others takes a step, so it is never free."""
    cleared = -outcomes.errors
    cost = np.where(outcomes.cost > FORBIDDEN / 2, np.inf, np.maximum(outcomes.cost, 0) + 0.3 + 0.01 * outcomes.cost)
    return np.where(cleared > 0, cost / np.maximum(cleared, 1), np.inf)
