"""Learning from Blender files, and from the panel."""

import math

import bpy
import pytest
from example_rooms import classroom

import scenewright
from scenewright.blender.examples import read_blend
from scenewright.grammar import read_model, sample_room
from scenewright.grammar.readers import read_examples


@pytest.fixture(autouse=True)
def empty_file():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scenewright.register()
    yield
    scenewright.unregister()


def block(name, center, size, yaw=0.0, parent=None):
    bpy.ops.mesh.primitive_cube_add(size=1, location=center, rotation=(0, 0, yaw))
    item = bpy.context.object
    item.name, item.scale = name, size
    if parent:
        bpy.context.view_layer.update()
        item.parent, item.matrix_parent_inverse = parent, parent.matrix_world.inverted()
    return item


def model_a_studio():
    block("Studio_Floor", (12, 1.5, 0.95), (4, 3, 0.1))
    block("Wall.001", (12, 3.05, 2.2), (4, 0.1, 2.4))
    top = block("OakDesk", (10.3, 1.5, 1.73), (1.2, 0.6, 0.04), math.pi / 2)
    block("Cube.004", (10.3, 1.5, 1.355), (0.1, 0.1, 0.71), parent=top)
    block("desk_lamp", (10.2, 1.2, 1.95), (0.15, 0.15, 0.4), parent=top)
    block("Floor lamp", (13.7, 2.7, 1.8), (0.3, 0.3, 1.6))
    block("Door", (14.05, 1, 2.05), (0.1, 0.9, 2.1))
    block("Plane", (12, 1, 1.5), (1, 1, 1))
    block("Tree", (30, 0, 2), (1, 1, 4))


def test_a_file_gives_its_generated_rooms_as_edited_and_the_artists_own(tmp_path):
    bpy.ops.scenewright.generate_room(room_type="storage", seed=1)
    rack = next(item for item in bpy.data.objects if item.get("scenewright_id") == "rack_0")
    rack.location.x += 0.25
    model_a_studio()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "rooms.blend"))
    bpy.ops.wm.read_factory_settings()
    before = {block.name for block in bpy.data.user_map()}

    examples = read_examples([tmp_path], read_blend)
    generated, own = examples.rooms
    moved, built = (
        next(o for o in room.objects if o.id == "rack_0") for room in (generated, sample_room("storage", 1))
    )
    assert math.dist(moved.center, built.center) == pytest.approx(0.25, abs=1e-3)
    objects = {item.id: item for item in own.objects}
    assert (own.room_type, set(own.floor)) == ("studio", {(10, 0), (14, 0), (14, 3), (10, 3)})
    assert {key: item.support for key, item in objects.items()} == {
        "desk_0": "floor",
        "table_lamp_0": "desk_0",
        "floor_lamp_0": "floor",
        "door_0": "wall",
    }
    assert (*objects["desk_0"].size, *objects["desk_0"].front) == pytest.approx((1.2, 0.6, 0.75, 1, 0), abs=1e-4)
    assert examples.notes() == ["objects without a name of their own: Plane", "objects in no room: Tree"]
    assert {block.name for block in bpy.data.user_map()} == before
    assert not bpy.data.libraries


def test_a_file_without_rooms_and_one_that_is_no_blender_file_are_reported(tmp_path):
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "empty.blend"), copy=True)
    (tmp_path / "text.blend").write_text("hello")
    empty, text = read_examples([tmp_path], read_blend).unread
    assert "no generated room" in empty
    assert "text.blend" in text


def test_what_the_panel_learns_is_what_it_generates_next(tmp_path):
    model_a_studio()
    assert bpy.ops.scenewright.learn(out=str(tmp_path / "studio.json")) == {"FINISHED"}
    options = bpy.context.scene.scenewright
    assert (options.model, options.room_type) == (str(tmp_path / "studio.json"), "studio")
    assert bpy.ops.scenewright.generate_room(model=options.model, room_type="studio") == {"FINISHED"}
    assert "desk_0" in {item.get("scenewright_id") for item in bpy.data.objects}


def test_the_panel_learns_from_files_and_replaces_none_of_them(tmp_path):
    (example := tmp_path / "room.json").write_text(classroom(0).to_json())
    with pytest.raises(RuntimeError, match="exists and is no model"):
        bpy.ops.scenewright.learn(source="files", examples=str(tmp_path), out=str(example))
    with pytest.raises(RuntimeError, match="No furnished room"):
        bpy.ops.scenewright.learn(out=str(tmp_path / "model.json"))
    bpy.ops.scenewright.learn(
        source="files", examples=str(tmp_path), room_type="Exam Hall", out=str(tmp_path / "model.json")
    )
    assert "exam_hall" in read_model(tmp_path / "model.json").rooms
