"""What the search believes about an edit has to be what the edited text does."""

import itertools
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from scenewright.psdl import run
from scenewright.psdl.loss import poses_of
from scenewright.psdl.proposals import Proposer
from scenewright.psdl.recorder import Recorder
from scenewright.psdl.rewrite import rewritten
from scenewright.psdl.source import Source
from scenewright.psdl.transport import assignment, movement
from scenewright.psdl.trial import Trial

AWKWARD = """\
set_size(12, 10, 3)  # é + è
gap = 0.3; count = 3
table = Object("täble", 2, 1, 0.7, STANDING); table.center.x = (1 if gap > 0.1 else -1)
table.center.y = (scene.min.y  # - a comment
                  + 2.0 * table.depth) - (0.25)
stools = [Object(f"stool {gap}", 0.4, 0.3, 0.5, STANDING) for _ in range(count)]
for stool in stools: stool.facing = table
for stool, y in zip(stools, (-0.5, 0.0, 0.5)):
\tstool.min.x, stool.center.y = table.max.x + -0.1, -y + table.center.y
for name in ("cup", "jug"):
    item = Object(name, 0.1, 0.2, 0.1, STANDING)
    item.center = table.center
    if name == "jug":
        item.center.x += max(table.width / 8, abs(-0.2))
left, right = [Object("shelf", 1, 0.4, 2, STANDING) for _ in range(2)]
left.max.y = right.max.y = scene.max.y
right.facing = heading(random.uniform(0, 9))
left.center.x = random.uniform(-3, -2)
idle = Object("idle", 1, 0.5, 1, FLOATING)
if table.facing == Y_MAX: right.min.x = left.max.x - 0.1"""


def trial_of(text):
    source = Source(text)
    recorder = Recorder(source, 0)
    recorder.run()
    trial = Trial(recorder, run(text))
    return source, trial, Proposer(trial, source)


@pytest.mark.parametrize("name", ["awkward", "barber", "bookshop", "campsite", "chess_club", "hotel_lobby"])
def test_the_tape_and_the_edited_text_agree(programs, name):
    source, trial, proposer = trial_of(programs.get(name, AWKWARD))
    rng, start, objects = random.Random(1), trial.state, range(len(trial.nodes))
    knobs = proposer.knobs(objects, lone=True)
    lines = proposer.lines(knobs, objects)
    changes = proposer.switches(knobs) + proposer.stepped(lines, objects, [0.4])
    by_statement = sorted(changes, key=lambda change: next(iter(change)).site.lineno)
    checked = 0
    for _ in range(400 if name == "awkward" else 50):
        # Edits close together are the ones that could garble each other's text.
        first = rng.randrange(len(changes))
        nearby = by_statement[first : first + 25]
        change = {knob: value for part in rng.sample(nearby, min(3, len(nearby))) for knob, value in part.items()}
        (poses, valid), outcome = trial.layouts([change]), trial.outcomes([change])
        if valid[0]:
            checked += 1
            trial.make(change)
            edited = rewritten(source, list(trial.state.edits))
            assert poses_of(run(edited)) == approx(poses[:, 0], abs=1e-6), edited
            assert trial.state.poses == approx(poses[:, 0], abs=1e-6)
            assert trial.state.errors - start.errors <= outcome.errors[0]
            trial.go_back(start)
    assert checked > 25


@given(st.integers(1, 6), st.integers(0, 10**6), st.sampled_from([3, 1000]))
def test_the_assignment_is_the_cheapest(size, seed, spread):
    cost = np.random.default_rng(seed).integers(0, spread, (size, size)).astype(float)
    rows, columns = np.arange(size), assignment(cost)
    assert sorted(columns) == list(rows)
    assert cost[rows, columns].sum() == min(cost[rows, order].sum() for order in itertools.permutations(rows))


def test_movement_lets_namesakes_change_places():
    def scene(*xs):
        things = zip(("a", "a", "b"), (1, 1, 2), xs, strict=True)
        return run(
            "set_size(9, 9, 3)" + "".join(f"\nObject('{n}', 1, 1, {h}, STANDING).center.x = {x}" for n, h, x in things)
        )

    assert movement(scene(2, 0, 4), scene(0, 2, 4)) == 0
    assert movement(scene(0, 4, 2), scene(0, 2, 4)) == approx((1 * 2 + 2 * 2) / 4)
