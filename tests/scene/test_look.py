import argparse
import pickle
from dataclasses import replace

import pytest

from scenewright.assets import style_for
from scenewright.cli import look_options
from scenewright.scene import InputError, Scene, SceneObject
from scenewright.scene.look import LIGHTS, STYLES, Look, check_look, fixed_look, light_of, style_of


def bedroom(seed, **extra):
    return Scene([], room_type="bedroom", seed=seed, extra=extra)


def test_options_name_every_style_and_light_and_set_them_as_typed():
    parser = argparse.ArgumentParser()
    look_options.add_arguments(parser)
    assert all(name in parser.format_help() for name in STYLES + LIGHTS)
    look = look_options.read(parser.parse_args(["--style", "Mid-Century", "--light", " NIGHT"]))
    scene = pickle.loads(pickle.dumps(look)).apply(bedroom(3, style="industrial"))
    assert scene.extra == {"style": "mid_century", "light": "night"}
    assert (style_for(scene).family, light_of(scene)) == ("mid_century", "night")
    assert Look().apply(scene) == scene


def test_seeds_draw_every_style_and_light_but_a_program_has_daylight():
    assert {style_of(bedroom(seed)) for seed in range(60)} == set(STYLES)
    assert {light_of(bedroom(seed)) for seed in range(60)} == set(LIGHTS)
    assert {light_of(Scene([], seed=seed)) for seed in range(60)} == {"day"}


@pytest.mark.parametrize("seed", [None, *range(8)])
def test_a_fixed_look_outlives_the_seed(seed):
    before = bedroom(seed)
    after = replace(before, seed=1000, extra=fixed_look(before))
    assert (style_for(after), light_of(after)) == (style_for(before), light_of(before))
    assert style_for(bedroom(1000)) != style_for(before)


@pytest.mark.parametrize(
    ("extra", "design", "message"),
    [
        ({"style": "scandi"}, 0, "unknown style 'scandi'. Nearest: scandinavian"),
        ({"light": "dusk"}, 0, "All: day, evening, night"),
        ({"light": 3}, 0, "light must be text"),
        ({"look_seed": -1}, 0, "look_seed must be a whole number"),
        *[({}, design, "object 'a': design must be a whole number") for design in (1.5, True, "2", float("nan"))],
    ],
)
def test_a_wrong_field_is_named(extra, design, message):
    with pytest.raises(InputError, match=message):
        check_look(extra, [SceneObject("a", "bed", "bed", (0, 0, 0), (1, 1, 1), extra={"design": design})])


def test_a_programs_title_can_ask_for_a_look_and_a_field_overrides_it():
    scene = Scene([], name="Mid-century lounge at Night")
    assert (style_of(scene), light_of(scene)) == ("mid_century", "night")
    assert light_of(Look(light="day").apply(scene)) == light_of(Scene([], name="Knight's hall")) == "day"
