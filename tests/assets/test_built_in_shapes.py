"""The built-in shapes that are data, and which of them an object gets."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scenewright.assets import FITTING, GOOD, build_mesh, fit, style_for
from scenewright.assets.built_in import shape_data, variants
from scenewright.assets.matching import borrow, is_kind, match, usual_size_of_kind
from scenewright.assets.recipe import MAX_TRIANGLES
from scenewright.assets.recipe_drawing import draw_recipe, natural_bounds
from scenewright.scene import Scene, SceneObject
from scenewright.scene.naming import category_of, kinds

STYLE = style_for(Scene([], seed=0))
TOPS = """shop_counter bar_counter checkout lab_bench stone_table rustic_table chess_table overbed_table altar pedestal
platform round_platform stage slab crate metal_crate oil_drum stone_block stump holo_table stone_bench log_bench
floating_island picnic_table conveyor gym_mat walkway pier"""
LIGHTS = """street_lamp lantern paper_lantern stone_lantern torch brazier campfire fireplace forge candelabra chandelier
spotlight neon_sign beacon string_lights flame"""


def declared(name, size, support="standing", category=None, **extra):
    category = category or category_of(name, size, support)
    return SceneObject(name, category, name, (0, 0, 0), size, extra={"declared": support, **extra})


def mesh_of(*arguments, **extra):
    return build_mesh(declared(*arguments, **extra), STYLE)


def every_variant(kind, color=None, stretch=(1, 1, 1)):
    for variant in variants(kind):
        low, high = natural_bounds(variant.recipe, borrow)
        size = (high - low) * stretch
        yield size, draw_recipe(variant.recipe, size, color, 0, borrow).to_mesh()


def highest_over(mesh, x, y):
    a, b, c = mesh.vertices.astype(float)[mesh.triangles.T]

    def side(p, q):
        return (q[:, 0] - p[:, 0]) * (y - p[:, 1]) - (q[:, 1] - p[:, 1]) * (x - p[:, 0])

    weights = np.array([side(b, c), side(c, a), side(a, b)])
    hit = (weights > 0).all(axis=0)
    return ((weights * [a[:, 2], b[:, 2], c[:, 2]]).sum(axis=0)[hit] / weights.sum(axis=0)[hit]).max(initial=0)


def test_every_shape_fills_an_odd_box_and_shows_the_objects_colour():
    noise, colorless = np.random.default_rng(0), []
    for kind in shape_data():
        for size, mesh in every_variant(kind, "12AB9F", noise.uniform(0.4, 3, 3)):
            np.testing.assert_allclose(mesh.vertices.min(axis=0), size * (-0.5, -0.5, 0), atol=1e-4, err_msg=kind)
            np.testing.assert_allclose(mesh.vertices.max(axis=0), size * (0.5, 0.5, 1), atol=1e-4, err_msg=kind)
            assert len(mesh.triangles) <= 2 * MAX_TRIANGLES, kind
            if not any(material.color == "12AB9F" for material in mesh.materials):
                colorless.append(kind)
    assert colorless == []


@settings(max_examples=120, deadline=None, derandomize=True)
@given(
    st.sampled_from(["{}", "old stone {}", "stack of {}s", "{} statue", "toy {}", "{} sign"]),
    st.sampled_from(kinds()),
    st.tuples(*[st.sampled_from([0.0, 0.01, 0.3, 1.0, 2.5, 40.0, 1000.0])] * 3),
    st.sampled_from(["standing", "mounted", "floating"]),
)
def test_any_name_at_any_size_fills_its_box(pattern, kind, size, support):
    mesh = mesh_of(pattern.format(kind.replace("_", " ")), size, support)
    np.testing.assert_allclose(np.ptp(mesh.vertices, axis=0), size, rtol=1e-3, atol=2e-4)
    assert len(mesh.triangles) < 500_000


def test_every_kind_of_the_word_list_has_a_shape_that_its_own_name_finds():
    for kind in set(kinds()) - {"lamp", "table", "door", "window"}:
        assert is_kind(kind), kind
        assert fit(declared(kind.replace("_", " "), usual_size_of_kind(kind))) > FITTING, kind


@pytest.mark.parametrize("kind", TOPS.split())
def test_things_can_stand_on_top(kind):
    for size, mesh in every_variant(kind):
        tops = [highest_over(mesh, 0.041 * size[0] * step, 0.029 * size[1] * step) for step in range(-4, 5)]
        assert np.median(tops) == pytest.approx(size[2], abs=0.012)


@pytest.mark.parametrize("kind", LIGHTS.split())
def test_lamps_and_fires_shine(kind):
    for _, mesh in every_variant(kind):
        assert 1 <= len(mesh.bulbs) <= 4
        assert "glow" in {material.finish for material in mesh.materials}


@pytest.mark.parametrize(
    ("name", "size"),
    [("zibbet", (1, 1, 1)), ("horse", (4, 4, 0.02)), ("sea car", (0.1, 0.2, 0.08)), ("guitar stand", (3, 0.05, 0.1))],
)
def test_a_stand_in_is_preferred_to_a_doubtful_match(name, size):
    assert fit(declared(name, size)) < FITTING
    assert len(mesh_of(name, size).triangles) == len(mesh_of("zibbet", size).triangles)


def test_a_vague_name_gets_a_shape_but_is_worth_asking_about():
    assert FITTING < fit(declared("milkshake machine", (1, 0.7, 1.4))) < GOOD


def test_a_toy_may_be_small():
    assert fit(declared("toy car", (0.1, 0.22, 0.08))) >= GOOD


def test_the_grammars_objects_keep_the_design_of_their_category():
    sampled = SceneObject("a", "bench", "park bench", (0, 0, 0), (1.5, 0.6, 0.9))
    assert match(sampled).meaning.kind == "bench"
    assert match(declared("park bench", sampled.size)).meaning.kind == "park_bench"


@pytest.mark.parametrize(
    ("name", "width", "kind"),
    [("oak door", 0.9, "door"), ("oak door", 2, "double_door"), ("garage door", 3, "door"), ("iron gate", 3, "gate")],
)
def test_a_programs_door_follows_its_name_and_width(name, width, kind):
    assert match(declared(name, (width, 0.1, 2.2), "mounted", "door")).meaning.kind == kind


@pytest.mark.parametrize(("name", "size"), [("fence", (0.1, 6, 1.1)), ("car", (4.3, 1.8, 1.4)), ("van", (5, 2, 2))])
def test_a_box_that_is_long_the_other_way_turns_the_shape(name, size):
    turned, usual = mesh_of(name, size), mesh_of(name, (size[1], size[0], size[2]))
    np.testing.assert_allclose(
        np.abs(turned.vertices).mean(axis=0), np.abs(usual.vertices).mean(axis=0)[[1, 0, 2]], 0.03
    )


def test_a_name_gives_the_material_and_the_lettering():
    def finishes(name, size):
        return {material.finish for material in mesh_of(name, size).materials}

    assert "ceramic" in finishes("ice tower", (3, 3, 10)) - finishes("wizard tower", (3, 3, 10))
    assert finishes("bronze horse statue", (1, 2, 2)) == {"metal"}
    short, long = (mesh_of(f"sign reading '{words}'", (1, 0.03, 0.4), "mounted") for words in ("I", "I I I"))
    assert len(long.triangles) > len(short.triangles)


def test_a_pile_is_several_of_the_thing():
    assert len(mesh_of("stack of crates", (1.6, 0.8, 1.4)).triangles) == 4 * len(
        mesh_of("crate", (0.8, 0.8, 0.7)).triangles
    )


@pytest.mark.parametrize("name", ["bookcase", "display shelf"])
def test_shelves_are_stocked_unless_the_program_fills_them(name):
    assert len(mesh_of(name, (1, 0.35, 1.9)).triangles) > len(mesh_of(name, (1, 0.35, 1.9), holds=True).triangles) + 200
