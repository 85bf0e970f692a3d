"""Multiple-try Metropolis: many candidates are scored at once, and one of them is accepted or none."""

import numpy as np

from ..scene.boxes import Array
from ..scene.walking import Person, Walk
from .cliques import Cliques
from .energy import collision, inside, piece_costs
from .layout import CORE, Candidates, Layout, boxes_of

_WALKS_A_STEP = 3
_INDISPENSABLE = 20.0  # the worth of a required piece that no one can reach


class Chain:
    def __init__(self, layout: Layout, person: Person, rng: np.random.Generator) -> None:
        self.layout, self.rng, self.walk = layout, rng, Walk(layout.floor, person)
        self.stranded = self._stranded(layout.rows, layout.present)

    def step(self, candidates: Candidates, temperature: float, *, walk: bool = True) -> None:
        """Accept one candidate or stay. With a single candidate, this accepts with min(1, exp(-ΔE / T)).

        Walking costs the most, so it is only worked out for a candidate that would be accepted without it.
        """
        layout, moved = self.layout, candidates.pieces
        rows = np.concatenate([layout.rows[None, moved], candidates.rows])  # the first is where the pieces are now
        energy, present = self.score(Candidates(moved, rows))
        walking = layout.model.weights["walking"] * np.where(layout.required, _INDISPENSABLE, layout.worth)
        if not layout.placed[moved].all():
            energy[0] = np.inf
        elif (present[0] != layout.present[moved]).any():
            # Since their last move, room has been made for some of the pieces or taken from them.
            self._accept(moved, rows[0], present[0], walk=walk)
        stay = (energy[0] + walk * walking[self.stranded].sum()) / -temperature
        log_weights = np.append(-np.inf, energy[1:] / -temperature)
        log_weights[1 + np.flatnonzero(~present[1:].any(axis=1))[1:]] = -np.inf  # leaving all out is one state
        noise, threshold = self.rng.gumbel(size=len(rows)), np.log(self.rng.random())
        walked: dict[int, list[int]] = {}
        while np.isfinite(log_weights).any():
            choice = int((log_weights + noise).argmax())
            rest = np.logaddexp.reduce(np.delete(log_weights, choice))
            if np.logaddexp(rest, log_weights[choice]) - np.logaddexp(rest, stay) <= threshold:
                return
            if not walk or choice in walked:
                self._accept(moved, rows[choice], present[choice], walk=False)
                self.stranded = walked.get(choice, self.stranded)
                return
            walked[choice] = self._stranded_after(moved, rows[choice], present[choice])
            log_weights[choice] -= walking[walked[choice]].sum() / temperature
            if len(walked) == _WALKS_A_STEP:
                log_weights[~np.isin(np.arange(len(rows)), list(walked))] = -np.inf

    def score(self, candidates: Candidates) -> tuple[Array, Array]:
        """Each candidate's energy, and which pieces it holds: one that costs more than it is worth is left out."""
        layout, moved = self.layout, candidates.pieces
        cost, broken = piece_costs(Cliques(layout, candidates))
        worth = layout.model.weights["omission"] * layout.worth[moved]
        needed = layout.required[moved]
        unfit = broken | (cost > worth)
        place_of = {piece: place for place, piece in enumerate(moved.tolist())}
        links = [(place, place_of[core]) for place, core in enumerate(layout.rows[moved, CORE]) if core in place_of]
        for place, core in reversed(links):
            if layout.bound[moved[place]]:
                unfit[:, core] |= unfit[:, place]
        needed[0] |= layout.bound[moved[0]] & (layout.rows[moved[0], CORE] >= 0)
        present = needed | ~unfit
        for place, core in links:
            present[:, place] &= present[:, core]
        return np.where(present, cost, worth).sum(axis=1), present

    def broken(self, pieces: Array) -> list[int]:
        """Which of these pieces break a hard rule where they are."""
        pieces = pieces[self.layout.present[pieces]]
        if not len(pieces):
            return []
        broken = piece_costs(Cliques(self.layout, Candidates(pieces, self.layout.rows[None, pieces])))[1]
        return pieces[broken[0]].tolist()

    def widen(self, candidates: Candidates) -> None:
        """Of ever wider candidates for one piece, take the last before it meets something, if it does."""
        moved, cliques = candidates.pieces, Cliques(self.layout, candidates)
        fitting = int(piece_costs(cliques)[1].argmax())
        meets = (collision(cliques) + inside(cliques))[fitting, 0] > 0
        if fitting and meets and not self._stranded_after(moved, candidates.rows[fitting - 1], np.ones(1, dtype=bool)):
            self.layout.rows[moved] = candidates.rows[fitting - 1]

    def leave_out(self, index: int) -> None:
        self.layout.leave_out(index)
        self.stranded = self._stranded(self.layout.rows, self.layout.present)

    def _accept(self, moved: Array, rows: Array, present: Array, *, walk: bool) -> None:
        if walk:
            self.stranded = self._stranded_after(moved, rows, present)
        self.layout.rows[moved], self.layout.present[moved], self.layout.placed[moved] = rows, present, True

    def _stranded_after(self, moved: Array, rows: Array, present: Array) -> list[int]:
        if not present.any() and not self.layout.present[moved].any():
            return self.stranded
        all_rows, all_present = self.layout.rows.copy(), self.layout.present.copy()
        all_rows[moved], all_present[moved] = rows, present
        return self._stranded(all_rows, all_present)

    def _stranded(self, rows: Array, present: Array) -> list[int]:
        layout = self.layout
        among = np.flatnonzero(present & layout.obstacle)
        categories = [layout.categories[index] for index in among]
        if "door" not in categories or not layout.visited[among].any():
            return []
        cores = rows[among, CORE].astype(int)
        table_of = np.where(
            layout.seat[among] & layout.meets_core[among] & (cores >= 0), np.searchsorted(among, cores), -1
        )
        return among[self.walk.stranded(boxes_of(rows[among]), categories, layout.visited[among], table_of)].tolist()
