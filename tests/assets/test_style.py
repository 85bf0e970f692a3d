import os
import subprocess
import sys

import pytest

from scenewright.assets import style_for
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
    ("room_type", "finishes"),
    [
        ("bathroom", {"tiles"}),
        ("kitchen", {"tiles", "planks"}),
        ("garage", {"concrete"}),
        ("gym", {"rubber", "planks"}),
        ("bedroom", {"planks", "carpet"}),
        ("library", {"planks"}),
        (None, {"planks"}),
    ],
)
def test_the_floor_suits_the_room(room_type, finishes):
    assert {style.floor.finish for style in styles(room_type)} == finishes


@pytest.mark.parametrize(
    ("asset", "finish", "color"),
    [
        ({"name": "herringbone oak parquet", "color": "8F6B42"}, "planks", "8F6B42"),
        ({"name": "Marble Tiles", "color": "#e4dac6"}, "tiles", "E4DAC6"),
        ({"name": "grass and pine needles", "color": None}, "carpet", "5E7A3E"),
        ({"name": "brushed steel", "color": "silver"}, "metal", "8E9296"),
    ],
)
def test_a_programs_floor_and_walls_are_honoured(asset, finish, color):
    plain = style_for(Scene([], seed=0))
    asked = style_for(Scene([], seed=0, extra={"floor_asset": asset, "wall_asset": asset}))
    assert {(material.finish, material.color) for material in (asked.floor, asked.wall)} == {(finish, color)}
    assert asked.upholstery == plain.upholstery
