"""What comes out of the panel: ground truth of the edited room, exports and batches."""

import json

import bpy
import numpy as np
import pytest
from PIL import Image
from viewport import block, document, ops, piece, select

import scenewright
from scenewright.grammar import sample_room
from scenewright.scene import read_scene

pytestmark = pytest.mark.usefixtures("empty_file")


def test_the_artists_camera_sees_an_adopted_family_as_one_labelled_object(tmp_path):
    ops.generate_room(room_type="storage", seed=1, size=(4, 4))
    left, right = (block(name, (x, 2, 1.5), (0.2, 0.2, 0.2)) for name, x in (("Left", 1.8), ("Right", 2.2)))
    bpy.context.scene.collection.objects.link(whole := bpy.data.objects.new("Sculpture", None))
    left.parent = right.parent = whole
    select(whole)
    ops.adopt(category="Floor Lamp")
    ops.show_heat_map()
    with pytest.raises(RuntimeError, match="no camera"):
        ops.render_ground_truth(directory=str(tmp_path), use_camera=True)
    scene = bpy.context.scene
    bpy.ops.object.camera_add(location=(2, 1, 1.5), rotation=(np.pi / 2, 0, 0))
    scene.camera, scene.render.resolution_x, scene.render.resolution_y = bpy.context.object, 128, 64
    scene.render.resolution_percentage = 50
    ops.render_ground_truth(directory=str(tmp_path), use_camera=True)
    view = tmp_path / "render_000" / "view_00"
    instance, depth = np.array(Image.open(view / "instance.png")), np.load(view / "depth.npy")
    label = next(o for o in json.loads((view / "labels.json").read_text())["objects"] if o["id"] == "own_floor_lamp_0")
    assert (instance.shape, label["category"]) == ((32, 64), "floor_lamp")
    assert instance[16, [12, 52]].tolist() == [label["instance"]] * 2 != [instance[16, 32]] * 2
    assert depth[16, 12] == pytest.approx(0.9, abs=1e-3)
    assert label["box_3d"]["size"] == pytest.approx([0.6, 0.2, 0.2], abs=1e-3)


def test_a_saved_room_opens_and_renders_without_the_add_on(tmp_path):
    ops.generate_room(room_type="bathroom", seed=1, size=(3, 3))
    bpy.ops.object.camera_add(location=(1.5, 1.5, 1.5), rotation=(1.2, 0, 0))
    bpy.context.scene.camera = bpy.context.object
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "room.blend"))
    scenewright.unregister()
    try:
        bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "room.blend"))
        render = bpy.context.scene.render
        render.engine, render.resolution_x, render.resolution_y = "CYCLES", 32, 24
        bpy.context.scene.cycles.samples, render.filepath = 4, str(tmp_path / "own.png")
        bpy.ops.render.render(write_still=True)
    finally:
        scenewright.register()
    assert 60 < np.array(Image.open(tmp_path / "own.png"))[..., :3].mean() < 240


def test_the_exported_document_is_the_room_as_it_now_is(tmp_path):
    ops.generate_room(room_type="bathroom", seed=1)
    piece("toilet").location.x += 0.1
    ops.export_room(filepath=str(tmp_path / "room.json"))
    assert read_scene(tmp_path / "room.json").objects == document().objects != sample_room("bathroom", 1).objects


def test_a_batch_makes_the_panels_rooms_and_says_why_it_cannot(tmp_path):
    settings = {"directory": str(tmp_path), "room_type": "gym", "seed": 5, "resolution": (16, 12), "size": (4.2, 4)}
    assert ops.start_batch(count=1, **settings) == {"FINISHED"}
    made = read_scene(tmp_path / "dataset" / "scenes" / "000000" / "scene.json")
    assert made.objects == sample_room("gym", 5, size=(4.2, 4)).objects
    with pytest.raises(RuntimeError, match="seed was 5"):
        ops.start_batch(**settings | {"seed": 6})
