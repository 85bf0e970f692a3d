import os
import subprocess
import sys

import pytest

from scenewright.assets import Material, style_for
from scenewright.assets.materials import TILES
from scenewright.scene.document import Scene

DIGEST = """
import sys, zlib
from scenewright.assets import build_mesh, style_for
from scenewright.assets.samples import samples
from scenewright.scene.document import Scene
for style in (style_for(Scene([], room_type="bedroom", seed=seed)) for seed in (None, 7)):
    meshes = [build_mesh(item, style) for item in samples()]
    print(style, [(zlib.crc32(mesh.vertices.tobytes()), mesh.materials) for mesh in meshes])
assert "bpy" not in sys.modules
"""


def styles(room_type):
    return [style_for(Scene([], room_type=room_type, seed=seed)) for seed in range(60)]


def test_styles_and_meshes_are_the_same_in_every_process():
    first, second = (
        subprocess.check_output([sys.executable, "-c", DIGEST], env=os.environ | {"PYTHONHASHSEED": salt})
        for salt in "12"
    )
    assert first == second


def test_seeds_give_every_family_and_many_palettes():
    drawn = styles("living_room")
    assert {style.family for style in drawn} == {"scandinavian", "mid_century", "industrial", "traditional"}
    assert len({(style.wall, style.floor, style.upholstery) for style in drawn}) > 40


@pytest.mark.parametrize(
    ("room_type", "usual", "never"),
    [
        ("bathroom", "tiles", {"planks", "parquet", "carpet"}),
        ("kitchen", "tiles", {"carpet"}),
        ("garage", "concrete", {"planks", "parquet", "carpet", "tiles"}),
        ("gym", "rubber", {"carpet", "tiles"}),
        ("bedroom", "carpet", {"tiles", "rubber"}),
        ("library", "planks", {"tiles", "rubber"}),
        (None, "planks", {"tiles", "rubber"}),
    ],
)
def test_the_floor_suits_the_room(room_type, usual, never):
    finishes = {style.floor.finish for style in styles(room_type)}
    assert usual in finishes
    assert not finishes & never


def test_bathroom_walls_are_tiled():
    assert all((style.dado or style.wall).finish in TILES for style in styles("bathroom"))


@pytest.mark.parametrize(
    ("name", "floor", "wall"),
    [
        ("herringbone oak parquet", "parquet", "parquet"),
        ("Marble Tiles", "marble", "marble"),
        ("grass and pine needles", "grass", "grass"),
        ("riveted steel plates", "plates", "plates"),
        ("old red BRICKS", "bricks", "bricks"),
        ("rough stone", "flagstones", "masonry"),
        ("wet cobblestones", "cobbles", "cobbles"),
        ("desert sand", "sand", "sand"),
        ("walnut panelling", "planks", "panelling"),
        ("black and white checkered tile", "chequer", "chequer"),
        ("whitewashed brick", "bricks", "bricks"),
        ("xyzzy", "concrete", "plaster"),
    ],
)
def test_a_programs_floor_and_walls_are_honoured(name, floor, wall):
    asset = {"name": name, "color": "#e4dac6"}
    asked = style_for(Scene([], seed=0, extra={"floor_asset": asset, "wall_asset": asset}))
    assert (asked.floor, asked.wall) == (Material(floor, "E4DAC6"), Material(wall, "E4DAC6"))
    assert asked.upholstery == style_for(Scene([], seed=0)).upholstery


def test_a_name_alone_can_give_a_colour_and_a_wainscot():
    style = style_for(Scene([], extra={"wall_asset": {"name": "green paint above oak wainscot", "color": "silver"}}))
    red, green, blue = bytes.fromhex(style.wall.color)
    assert green > max(red, blue)
    assert (style.wall.finish, style.dado.finish) == ("plaster", "panelling")


@pytest.mark.parametrize(("name", "ground"), [("sand", "sand"), ("dirt path", "earth"), ("cobbles", "grass")])
def test_natural_ground_goes_on_to_the_horizon(name, ground):
    assert style_for(Scene([], outdoor=True, extra={"floor_asset": {"name": name}})).ground.finish == ground
