import tomllib

import numpy as np
import pytest

from scenewright.grammar import sample_room
from scenewright.grammar.densities import GAP_OFFSET, LogNormal, VonMisesMixture
from scenewright.grammar.learning import learn
from scenewright.grammar.learning.fitting import fit_log_normal, fit_von_mises
from scenewright.grammar.model_file import PRIORS, model_from_dict
from scenewright.scene import Scene, SceneObject, check

PRIOR = tomllib.loads(PRIORS.read_text(encoding="utf-8"))


def estimate(prior, rooms):
    return learn(rooms, prior, steps=0).data


def bedroom(source, *objects):
    return Scene([(0, 0), (4, 0), (4, 3), (0, 3)], list(objects), 2.5, room_type="bedroom", extra={"source": source})


DRESSER = SceneObject("dresser", "dresser", "dresser", (1, 2.75, 0.4), (1.11, 0.5, 0.8))
WARDROBE = SceneObject("wardrobe", "wardrobe", "wardrobe", (3, 2.7, 1), (1.2, 0.6, 2))
CLOCK = SceneObject("clock", "clock", "clock", (1, 2.75, 0.85), (0.1, 0.05, 0.1), support="dresser")


def test_log_normal_is_recovered():
    gaps = np.random.default_rng(0).lognormal(np.log(0.9), 0.4, 5000) - GAP_OFFSET
    assert fit_log_normal(LogNormal(0.2, 1.5), gaps, 1) == pytest.approx({"median": 0.9, "sigma": 0.4}, abs=0.02)


def test_von_mises_mixture_is_recovered():
    rng = np.random.default_rng(0)
    angles = np.concatenate([rng.vonmises(0, 25, 1500), rng.vonmises(np.pi, 12, 3500)])
    prior = VonMisesMixture(np.array([0.9, 0.1]), np.array([0, np.pi]), np.array([5.0, 5.0]))
    fitted = fit_von_mises(prior, angles, 1)
    assert [part["weight"] for part in fitted] == pytest.approx([0.3, 0.7], abs=0.01)
    assert [part["kappa"] for part in fitted] == pytest.approx([25, 12], rel=0.1)


def test_rooms_move_counts_sizes_and_addresses_from_the_prior():
    strength = PRIOR["evidence"]["prior_rooms"]
    data = estimate(PRIOR, [bedroom("homes", DRESSER, CLOCK)] * strength)
    prior = np.array(PRIOR["rooms"]["bedroom"]["set"]["dresser"])
    assert data["rooms"]["bedroom"]["set"]["dresser"] == pytest.approx((prior / prior.sum() + [0, 1, 0]) / 2, abs=0.001)
    assert data["objects"]["dresser"]["size"]["samples"].count([1.11, 0.5, 0.8]) == strength
    assert data["objects"]["alarm_clock"]["address"]["dresser"] > 0.5
    assert data["rooms"]["gym"] == PRIOR["rooms"]["gym"]
    assert check(sample_room("bedroom", model=model_from_dict(data))) == []


def test_a_source_that_never_records_a_category_says_nothing_of_it():
    def wardrobes(*rooms):
        return estimate(PRIOR, rooms)["rooms"]["bedroom"]["set"]["wardrobe"]

    alone = wardrobes(bedroom("homes", WARDROBE))
    assert wardrobes(bedroom("homes", WARDROBE), *[bedroom("robots", DRESSER)] * 50) == alone
    assert wardrobes(bedroom("homes", WARDROBE), *[bedroom("homes", DRESSER)] * 50)[0] > 0.6
