"""The chain at a fixed temperature, and the weights that contrastive divergence finds in its samples."""

import numpy as np
import pytest

from scenewright.grammar import moves
from scenewright.grammar.access import Access
from scenewright.grammar.chain import Chain
from scenewright.grammar.energy import DEFAULT_WEIGHTS
from scenewright.grammar.layout import YAW, Layout, X, Y
from scenewright.grammar.learning.contrastive import LEARNED, STATES, contrastive_divergence, pools_of
from scenewright.grammar.model_file import model_from_dict
from scenewright.grammar.parse_tree import Piece
from scenewright.scene.floor import Floor
from scenewright.scene.walking import Person

SIZE = {"low": [0.4] * 3, "high": [0.4] * 3}


def chain_of(objects, weights, width, depth):
    """Required pieces in a row along the first wall, with every weight 0 but these and the rules'."""
    room = {"size": SIZE, "set": dict.fromkeys(objects, 1)}
    data = {"rooms": {"r": room}, "objects": objects, "weights": dict.fromkeys(LEARNED, 0) | weights}
    model = model_from_dict({"format": "scenewright.model", "version": 1, **data})
    pieces = [Piece(model.nodes[key], np.full(3, 0.4), required=True) for key in objects]
    layout = Layout(model, Floor([(0, 0), (width, 0), (width, depth), (0, depth)]), 2.5, pieces, {})
    layout.rows[:, X], layout.rows[:, Y], layout.rows[:, YAW] = 0.5 + np.arange(len(pieces)), 0.212, np.pi
    layout.present[:] = layout.placed[:] = True
    return Chain(layout, Person(0.24, 0.6, 0.15, 0.1), np.random.default_rng(0))


def test_jumps_between_walls_sample_the_gibbs_distribution():
    """One box that pays 2 for each metre from the middle of its wall, against the integral along the walls."""
    chain = chain_of({"box": {"size": SIZE, "against_wall": True, "corner": -2}}, {"wall_position": 1}, 3, 1.2)
    samples = []
    for _ in range(1500):
        chain.step(moves.anywhere(chain.layout, 0, 4, chain.rng), temperature=1, walk=False)
        x, y, yaw = chain.layout.rows[0, [X, Y, YAW]]
        samples.append((1, abs(x - 1.5)) if abs(np.cos(yaw)) > 0.5 else (0, abs(y - 0.6)))
    long, short = np.linspace(0, 1.3, 1301), np.linspace(0, 0.4, 401)
    density = np.exp(-2 * (offsets := np.concatenate([long, short])))
    expected = density[: len(long)].sum() / density.sum(), np.average(offsets, weights=density)
    assert np.mean(samples, axis=0) == pytest.approx(expected, abs=0.035)


def test_delayed_acceptance_samples_the_whole_energy():
    """One piece slides past one that stays. Its mean place is where the two terms, summed over a grid, put it."""
    objects = {
        "cabinet": {"size": SIZE, "against_wall": True},
        "dresser": {"size": SIZE, "against_wall": True, "corner": -1},
    }
    chain = chain_of(objects, {"wall_position": 1, "trajectories": 3}, 4, 1.4)
    layout, places, entropies = chain.layout, np.arange(0.91, 3.8, 0.04), []
    layout.rows[0, X] = 0.5
    for x in places:
        rows = layout.rows.copy()
        rows[1, X] = x
        entropies.append(Access(layout, chain.walk, rows, layout.present).entropy)
    cheap = np.exp(-np.minimum(np.abs(places - 2), 1.5))
    expected, without = (
        np.average(places, weights=weights) for weights in (cheap * np.exp(3 * np.array(entropies)), cheap)
    )
    samples = []
    for _ in range(1500):
        chain.step(moves.translate(layout, 1, 3, chain.rng, step=1.0), temperature=1, plan=True)
        samples.append(layout.rows[1, X])
    assert expected - without > 0.4
    assert np.mean(samples) == pytest.approx(expected, abs=0.1)


def test_known_weights_are_recovered_from_rooms_sampled_with_them():
    known = {"wall_distance": 1.6, "wall_angle": 0.5, "centring": 1.2}
    free = {"size": SIZE, "wall_distance": {"median": 0.5, "sigma": 0.7}, "central": 1}
    free["wall_angle"] = [{"weight": 1, "degrees": 0, "kappa": 2}]
    # Vases are no destination, so no trajectory is planned, and the test is quick.
    chain, pools = chain_of({key: free | {"category": "vase"} for key in "ab"}, known, 4, 3), []
    layout = chain.layout
    for _ in range(260):
        for piece in (0, 1):
            chain.step(moves.anywhere(layout, piece, 100, chain.rng), temperature=1, walk=False)
        pools += pools_of(layout, chain.rng)
    for steps in (1, 10):
        learned = contrastive_divergence(pools, DEFAULT_WEIGHTS | dict.fromkeys(known, 3), steps, prior_spread=10)
        assert {name: learned[name] for name in known} == pytest.approx(known, abs=0.3)


def test_every_learned_weight_is_recovered_from_exact_samples():
    rng = np.random.default_rng(0)
    known = rng.uniform(0.2, 2, len(LEARNED))
    pools = rng.normal(0, 0.4, (8000, STATES, len(LEARNED)))
    drawn = (rng.gumbel(size=pools.shape[:2]) - pools @ known).argmax(axis=1)
    pools = [np.roll(pool, -first, axis=0) for pool, first in zip(pools, drawn, strict=True)]
    learned = contrastive_divergence(pools, DEFAULT_WEIGHTS, prior_spread=10)
    assert list(learned.values()) == pytest.approx(known, abs=0.15)


def test_without_evidence_the_weights_stay():
    assert contrastive_divergence([], DEFAULT_WEIGHTS) == {name: DEFAULT_WEIGHTS[name] for name in LEARNED}
