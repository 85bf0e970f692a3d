"""`--library` from the command line and the panel."""

import json
import os
import subprocess
import sys

import bpy

import scenewright
from scenewright.cli import main
from scenewright.operators.library import chosen_library

WITHOUT_BLENDER = (
    "import sys; sys.modules['bpy'] = None; from scenewright.cli import main; sys.exit(main(sys.argv[1:]))"
)


def test_layouts_carry_their_credits_and_need_no_blender(library, folder, tmp_path):
    (tmp_path / "bpy.py").write_text("raise SystemExit('bpy was imported')")  # workers find it too
    arguments = ["generate", "bedroom", "--views", "0", "--library", folder, "--out", tmp_path / "out"]
    run = subprocess.run(
        [sys.executable, "-P", "-c", WITHOUT_BLENDER, *arguments],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
    )
    assert run.returncode == 0, run.stderr
    assert "broken.glb: skipped" in run.stderr
    scene = tmp_path / "out" / "scenes" / "000000"
    assets = [item["asset"] for item in json.loads((scene / "scene.json").read_text())["objects"] if "asset" in item]
    assert ("Cy Okafor", "CC0") in [(asset.get("credit"), asset.get("licence")) for asset in assets]
    assert "by Cy Okafor. Licence: CC0" in (scene / "credits.txt").read_text("utf-8")


def test_a_library_without_models_is_refused(tmp_path, capsys):
    assert main(["generate", "bedroom", "--library", str(tmp_path), "--out", str(tmp_path / "out")]) == 2
    assert "found no usable" in capsys.readouterr().err


def test_the_panel_draws_on_blenders_asset_libraries(library, folder):
    listed = bpy.context.preferences.filepaths.asset_libraries
    entry = listed.new(name="Mine", directory=str(folder))
    scenewright.register()
    try:
        bpy.context.scene.scenewright_library.use_asset_libraries = True
        assert bpy.ops.scenewright.scan_libraries() == {"FINISHED"}
        bpy.ops.scenewright.generate_room(room_type="bedroom", seed=0)
        assert bpy.data.objects["Bedside table", str(folder / "studio.blend")].library
        assert [item.instance_collection for item in bpy.context.scene.objects if item.instance_collection]
        bpy.ops.wm.open_mainfile(filepath=str(folder / "studio.blend"))
        bpy.context.scene.scenewright_library.use_asset_libraries = True
        assert {model.category for model in chosen_library(bpy.context.scene, print).models} == {
            "chair",
            "sofa",
            "bookshelf",
        }
    finally:
        scenewright.unregister()
        listed.remove(entry)
