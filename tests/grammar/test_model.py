"""Model files, parse trees, and the chain's distribution."""

import copy
import tomllib
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scenewright.grammar import moves, read_model, sample_room, shipped_model
from scenewright.grammar.chain import Chain
from scenewright.grammar.layout import Layout, X, Y
from scenewright.grammar.model_file import PRIORS, model_from_dict, model_to_json
from scenewright.grammar.parse_tree import ParseTree, Piece
from scenewright.scene import InputError, check
from scenewright.scene.floor import Floor
from scenewright.scene.walking import Person

CLASSROOM = Path(__file__).parents[2] / "examples" / "classroom.toml"
TEXT = CLASSROOM.read_text()


def classroom(old="", new=""):
    assert old in TEXT
    return model_from_dict(tomllib.loads(TEXT.replace(old, new, 1)))


def test_a_model_file_teaches_a_new_room_type(tmp_path):
    scene = sample_room("classroom", 1, model=CLASSROOM)
    assert check(scene) == []
    assert Counter(item.category for item in scene.objects)["desk"] >= 4
    (tmp_path / "windows.TOML").write_bytes(TEXT.replace("\n", "\r\n").encode("utf-8-sig"))
    (tmp_path / "same.json").write_text(model_to_json(tomllib.loads(TEXT)))
    for name in ("windows.TOML", "same.json"):
        assert sample_room("classroom", 1, model=tmp_path / name) == scene


def test_the_shipped_model_has_the_graph_of_the_priors():
    priors, shipped = read_model(PRIORS), shipped_model()
    assert {name: list(node.children) for name, node in priors.nodes.items()} == {
        name: list(node.children) for name, node in shipped.nodes.items()
    }
    assert [terminal.slot for terminal in priors.terminals] == [terminal.slot for terminal in shipped.terminals]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("against_wall", "against_wal", "Nearest: against_wall"),
        ("bookshelf = [", "bookshelv = [", "rooms.classroom: unknown node or object 'bookshelv'. Nearest: bookshelf"),
        ("chair = 1", "desk = 1", "desk contains itself"),
        ("chair = 1", "chair = [0, 0]", "one is above 0"),
        ('mount = "wall"', 'mount = "roof"', "one of floor, wall, ceiling, surface"),
        ("low = [0.85", "low = [8.5", "low must not be above high"),
        ("version = 1", "version = 3", "version must be 1"),
    ],
)
def test_a_mistake_in_a_model_is_named(old, new, message):
    with pytest.raises(InputError, match=message):
        classroom(old, new)


@pytest.mark.parametrize(("levels", "width", "message"), [(3000, 1, "nested more than 32"), (25, 10, "limit")])
def test_a_model_that_explodes_is_refused(levels, width, message):
    data = tomllib.loads(TEXT)
    data["nodes"] = {f"n{level}": {"and": [f"n{level + 1}"] * width} for level in range(levels)}
    data["nodes"][f"n{levels}"] = {"set": {}}
    data["rooms"]["classroom"]["set"] = {"n0": 1}
    with pytest.raises(InputError, match=message):
        sample_room("classroom", model=model_from_dict(data))


def _places(value):
    entries = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, entry in entries:
        yield value, key
        yield from _places(entry)


@settings(max_examples=120)
@given(st.data())
def test_any_value_anywhere_in_a_model_is_used_or_refused(data):
    model = copy.deepcopy(tomllib.loads(TEXT))
    holder, key = data.draw(st.sampled_from(list(_places(model))))
    holder[key] = data.draw(
        st.sampled_from([None, True, 0, -1, 2, 0.5, 1e9, "", "desk", [], [0, 1], [[]], {}, {"a": 1}])
    )
    try:
        scene = sample_room("classroom", model=model_from_dict(model), size=(4, 4))
    except InputError:
        return
    assert check(scene) == []


def test_or_and_set_choices_follow_their_multinomials():
    size = {"low": [0.1, 0.1, 0.1], "high": [0.3, 0.1, 0.2]}
    model = model_from_dict(
        {
            "format": "scenewright.model",
            "version": 1,
            "rooms": {"r": {"size": {"low": [4, 4, 3], "high": [4, 4, 3]}, "set": {"either": 1, "c": [1, 2, 1]}}},
            "nodes": {
                "either": {"or": {"a": 3, "b": 1, "too_big": 9}},
                "too_big": {"and": ["a", "b"], "area": [20, 99]},
            },
            "objects": {name: {"size": size} for name in "abc"},
        }
    )
    rng, seen, widths = np.random.default_rng(0), Counter(), []
    for _ in range(2000):
        tree = ParseTree(model, model.room("r"), 16, 0, (), ())
        tree.grow(rng)
        names = [piece.category for piece in tree.pieces]
        seen.update([names[0], names.count("c")])
        widths.append(tree.pieces[0].size[0])
    assert {key: count / 2000 for key, count in seen.items()} == pytest.approx(
        {"a": 0.75, "b": 0.25, 0: 0.25, 1: 0.5, 2: 0.25}, abs=0.03
    )
    assert 0.1 <= min(widths) < 0.12 < 0.28 < max(widths) <= 0.3


@pytest.mark.parametrize("tries", [1, 6])
def test_at_a_fixed_temperature_the_chain_samples_the_gibbs_distribution(tries):
    """One stool whose only cost is 3 for each metre from the middle: its mean distance is 2 T / 3."""
    data = tomllib.loads(TEXT)
    stool = {"size": {"low": [0.3] * 3, "high": [0.3] * 3}, "central": 3, "wall_distance": {"median": 1, "sigma": 1}}
    data["objects"]["stool"], data["weights"] = stool, {"wall_distance": 0}
    model, rng = model_from_dict(data), np.random.default_rng(0)
    piece = Piece(model.nodes["stool"], np.full(3, 0.3), required=True)
    layout = Layout(model, Floor([(0, 0), (8, 0), (8, 8), (0, 8)]), 2.5, [piece], {})
    layout.rows[0, :2], layout.present[0], layout.placed[0] = 4, True, True
    chain, distances = Chain(layout, Person(0.25, 0.5, 0, 0.5), rng), []
    for _ in range(5000):
        chain.step(moves.translate(layout, 0, tries, rng), temperature=0.3, walk=False)
        distances.append(np.hypot(layout.rows[0, X] - 4, layout.rows[0, Y] - 4))
    assert np.mean(distances) == pytest.approx(0.2, abs=0.015)
