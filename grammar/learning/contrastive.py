"""The energy's weights, by contrastive divergence.

A chain starts at a real room and moves one piece. Its proposals do not depend on the weights, so they are drawn and
measured once, as a pool of states, and the chain's expected costs after any number of steps follow exactly.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from ...scene.boxes import Array
from ...scene.walking import Person, Walk
from .. import moves
from ..access import Access
from ..cliques import Cliques, wrapped
from ..energy import TERMS
from ..layout import ANCHOR, CENTER, CORE, HEIGHT, SUPPORTER, YAW, Candidates, Layout, X, Y, Z, boxes_of
from ..model import Model
from ..parse_tree import Piece
from .fitting import spread
from .parsing import Parse

# Rules and the groups' slots are written, not learned. Moving a piece never changes which kind of core it has.
_SOFT = [term for term in TERMS if not term.hard and term.name not in ("group_pose", "group_address")]
_HARD = [term for term in TERMS if term.hard]
LEARNED = (*(term.name for term in _SOFT), "trajectories")

STATES = 6  # in a pool: the real one and the proposals
_DRAWS = 32  # of which the first are kept that break the same rules as the real state
_MOST_MOVED = 14  # pieces of furniture in one room, and again things on them
_MOST_OBJECTS = 300
_STEP = 0.3  # metres
_PRIOR_SPREAD = 0.35  # of each weight; the standard deviation of its prior
_WALKER = Person(radius=0.24, reach=0.6, lean=0.15, cell=0.1)


def layout_of(parse: Parse, model: Model) -> Layout | None:
    """A real room as a state of the chain, without rugs and the objects that the model cannot make."""
    room, pieces = parse.room, dict[int, Piece]()
    order = sorted(range(len(room.objects)), key=lambda index: (not room.stands[index], len(parse.lineage(index))))
    for index in order[:_MOST_OBJECTS]:
        if terminal := parse.terminals[index]:
            piece = Piece(terminal, room.sizes[index], room.objects[index].bottom, pieces.get(parse.cores[index]))
            if not piece.is_rug and (terminal.mount != "surface" or room.stands[room.supporter[index]]):
                pieces[index] = piece
    pieces = {index: piece for index, piece in pieces.items() if room.supporter[index] in (-1, *pieces)}
    if not pieces:
        return None
    layout, indices = Layout(model, room.floor, room.scene.wall_height, list(pieces.values()), {}), list(pieces)
    rows = layout.rows
    rows[:, CENTER], rows[:, YAW] = [room.objects[index].center for index in indices], room.yaws[indices]
    rows[:, SUPPORTER] = [indices.index(under) if (under := room.supporter[i]) >= 0 else -1 for i in indices]
    # Each associate is anchored where it stands, so that a group moves as it is.
    cores = rows[rows[:, CORE].astype(int)]
    x, y = boxes_of(cores).to_local(rows[:, X], rows[:, Y])
    rows[:, ANCHOR] = np.column_stack([x, y, y, wrapped(rows[:, YAW] - cores[:, YAW])])
    layout.present[:] = layout.placed[:] = True
    return layout


def pools_of(layout: Layout, rng: np.random.Generator) -> Iterator[Array]:
    """For each of some moves, the `LEARNED` costs `[states, terms]` of the room as it is and then of each proposal."""
    layout.draw_people(rng)
    walk, resting = Walk(layout.floor, _WALKER), layout.present & layout.resting
    for piece in spread(np.flatnonzero(resting).tolist(), _MOST_MOVED):
        if np.isfinite(layout.address_cost[piece, int(layout.rows[piece, SUPPORTER])]):
            yield _measure(layout, _on_any_supporter(layout, piece, rng), None)
    layout.present[resting] = False  # they would ride along
    for piece in spread(np.flatnonzero(layout.present & (layout.stands | layout.opening)).tolist(), _MOST_MOVED):
        yield _measure(layout, moves.translate(layout, piece, _DRAWS, rng, _STEP), walk)
        if layout.rows[piece, CORE] < 0:
            yield _measure(layout, moves.anywhere(layout, piece, _DRAWS, rng), walk)
    layout.present[resting] = True


def contrastive_divergence(
    pools: Sequence[Array], prior: Mapping[str, float], steps: int = 1, prior_spread: float = _PRIOR_SPREAD
) -> dict[str, float]:
    """Repeat `λ += η · (costs after the steps - costs of the real rooms)`, with a normal prior on λ, until λ rests.

    The rate η is a matrix, the inverse of the costs' spread, so that terms of any scale settle together.
    """
    costs, real = np.zeros((len(pools), STATES, len(LEARNED))), np.zeros((len(pools), STATES), dtype=bool)
    for place, pool in enumerate(pools):
        costs[place, : len(pool)], real[place, : len(pool)] = pool - pool[0], True
    start = np.array([prior[name] for name in LEARNED])
    weights, precision = start.copy(), (prior_spread * np.maximum(start, 0.5)) ** -2
    for _ in range(200):
        chances = _after_steps(costs @ weights, real, steps)
        excess = np.einsum("ps,pst->t", chances, costs) - precision * (weights - start)
        scatter = np.einsum("ps,pst,psu->tu", chances, costs, costs, optimize=True) + np.diag(precision)
        free = (weights > 0) | (excess > 0)  # a cost never becomes a reward
        change = 0.5 * np.linalg.solve(scatter[np.ix_(free, free)], excess[free])
        weights[free] = np.maximum(weights[free] + change, 0)
        if np.abs(change).max(initial=0) < 1e-4:
            break
    return dict(zip(LEARNED, weights.round(2).tolist(), strict=True))


def _after_steps(energy: Array, real: Array, steps: int) -> Array:
    """Where Metropolis chains are that start at the first state of each pool and propose any of its states."""
    accepted = np.exp(np.minimum(energy[:, :, None] - energy[:, None, :], 0))
    moving = accepted * real[:, None, :] / real.sum(axis=1)[:, None, None]
    moving += np.eye(STATES) * (1 - moving.sum(axis=2, keepdims=True))
    return np.linalg.matrix_power(moving, steps)[:, 0]


def _measure(layout: Layout, proposals: Candidates, walk: Walk | None) -> Array:
    moved = proposals.pieces
    rows = np.concatenate([layout.rows[None, moved], proposals.rows])
    cliques = Cliques(layout, Candidates(moved, rows))
    # Real rooms break rules by a little. Staying among states that break the same ones keeps the chain reversible.
    broken = np.hstack([np.floor(cost) for term in _HARD if (cost := term.cost(cliques)) is not None])
    kept = np.flatnonzero((broken == broken[0]).all(axis=1))[:STATES]
    costs = np.zeros((len(kept), len(LEARNED)))
    if len(kept) > 1:
        for place, term in enumerate(_SOFT):
            if (cost := term.cost(cliques)) is not None:
                costs[:, place] = cost[kept].sum(axis=1)
        for place, state in enumerate(kept if walk else ()):
            assert walk
            whole = layout.rows.copy()
            whole[moved] = rows[state]
            costs[place, -1] = -Access(layout, walk, whole, layout.present).entropy
    return costs


def _on_any_supporter(layout: Layout, piece: int, rng: np.random.Generator) -> Candidates:
    """Uniformly on top of any of the furniture that a thing can rest on, turned to it as it is to its own."""
    now = layout.rows[piece]
    hosts = rng.choice(np.flatnonzero(np.isfinite(layout.address_cost[piece, :-1]) & layout.stands), _DRAWS)
    rows, tops, own = np.tile(now, (_DRAWS, 1)), boxes_of(layout.rows[hosts]), layout.rows[int(now[SUPPORTER])]
    across, along = rng.uniform(-1, 1, (2, _DRAWS))
    rows[:, X], rows[:, Y] = tops.to_world(across * tops.half_width, along * tops.half_depth)
    rows[:, Z] += tops.top - own[Z] - own[HEIGHT] / 2
    rows[:, YAW] += layout.rows[hosts, YAW] - own[YAW]
    rows[:, SUPPORTER] = hosts
    return Candidates(np.array([piece]), rows[:, None])
