"""Generate, edit by hand, keep what you like, and generate again."""

import math

import bpy
import numpy as np
import pytest
from viewport import block, document, exists, faults, ops, orphans, piece, pose, room, select, state

from scenewright.blender import room as room_module
from scenewright.blender.changes import Changes
from scenewright.blender.reading import take_reading
from scenewright.grammar import sample_room
from scenewright.scene.look import style_of

pytestmark = pytest.mark.usefixtures("empty_file")


@pytest.fixture
def bedroom():
    ops.generate_room(room_type="bedroom", seed=7, size=(5, 4.5))


def test_an_untouched_room_reads_back_as_it_was_written_wherever_it_stands(bedroom):
    floor = next(item for item in room().objects if item.get("scenewright_part") == "floor")
    floor.location, floor.rotation_euler = (7, -3, 2), (0, 0, 0.6)
    assert document() == sample_room("bedroom", 7, size=(5, 4.5))
    select(bed := piece("bed"))
    ops.pin()
    before = pose(bed)
    ops.regenerate(seed=8)
    assert (pose(bed) == before).all()
    assert faults() == []


def test_pinned_objects_stay_and_the_rest_is_new(bedroom):
    select(lamp := piece("table_lamp"))
    ops.pin()
    under, old = lamp.parent, document()
    before = pose(lamp), pose(under)
    ops.regenerate(seed=8)
    new = document()
    assert np.array_equal((pose(lamp), pose(under)), before)
    assert (new.floor, new.seed, style_of(new)) == (old.floor, 8, style_of(old))
    assert [item.id for item in new.objects if item.pinned] == [lamp["scenewright_id"]]
    assert len({item.center for item in new.objects} - {item.center for item in old.objects}) > 10
    assert (faults(), orphans(), room().name) == ([], [], "Bedroom 8")


def edit_mesh(item):
    item.data.vertices[0].co.z += 0.01


def repaint(item):
    item.data.materials[0].node_tree.nodes["Color"].outputs[0].default_value = (1, 0, 0, 1)


def dim_its_bulb(item):
    item.children[0].data.energy = 1


def put_a_child_on(item):
    block("Mine", (0, 0, 9), (0.1, 0.1, 0.1)).parent = item


def aim_a_constraint_at(item):
    block("Mine", (0, 0, 9), (0.1, 0.1, 0.1)).constraints.new("TRACK_TO").target = item


EDITS = {
    "mesh": edit_mesh,
    "material": repaint,
    "bulb": dim_its_bulb,
    "child": put_a_child_on,
    "constraint": aim_a_constraint_at,
    "own material": lambda item: item.data.materials.__setitem__(0, bpy.data.materials.new("Mine")),
    "modifier": lambda item: item.modifiers.new("Bevel", "BEVEL"),
    "name": lambda item: setattr(item, "name", "My lamp"),
    "scale": lambda item: setattr(item, "scale", (0.9, 0.9, 0.9)),
    "turn": lambda item: item.rotation_euler.rotate_axis("Z", 0.1),
    "label": lambda item: item.__setitem__("scenewright_category", "wall_lamp"),
    "keyframe": lambda item: item.keyframe_insert("location"),
}


@pytest.mark.parametrize("edit", EDITS)
def test_regenerating_keeps_whatever_was_changed(edit):
    ops.generate_room(room_type="bathroom", seed=1, light="night")
    lamp = piece("ceiling_lamp")
    EDITS[edit](lamp)
    before = pose(lamp), lamp.data, lamp.children[0]
    ops.regenerate()
    assert exists(lamp)
    assert lamp["scenewright_id"] in {item.id for item in document().objects}
    assert np.allclose(pose(lamp), before[0], atol=1e-6)
    assert lamp.data == before[1]
    assert edit == "turn" or exists(before[2])


def test_changed_walls_and_lights_outlast_a_new_style_and_deleted_ones_stay_away(bedroom):
    wall, ceiling = bpy.data.objects["Wall 0"], bpy.data.objects["Ceiling"]
    light = next(item for item in room().objects if item.type == "LIGHT" and not item.get("scenewright_bulb"))
    edit_mesh(wall)
    light.data.energy, mesh, other = 3, wall.data, bpy.data.objects["Wall 1"].data.materials[0].name
    bpy.data.batch_remove([ceiling, ceiling.data])
    old = document()
    ops.restyle()
    assert style_of(document()) != style_of(old)
    assert document().objects == old.objects
    assert (wall.data, light.data.energy, "Ceiling" in bpy.data.objects) == (mesh, 3, False)
    assert bpy.data.objects["Wall 1"].data.materials[0].name != other


def test_night_turns_on_the_lamps_that_day_left_off_pinned_ones_too():
    ops.generate_room(room_type="bedroom", seed=7, light="day")
    lamps = [item for item in room().objects if item.get("scenewright_unlit")]
    select(*lamps)
    ops.pin()
    ops.restyle(light="night")
    assert [(item.get("scenewright_unlit"), item.children[0].type) for item in lamps] == [(None, "LIGHT")] * len(lamps)


def test_a_duplicate_is_the_artists_and_gets_an_id_of_its_own(bedroom):
    original = piece("bed")
    room().objects.link(copy := original.copy())
    ops.regenerate()
    assert exists(copy)
    ids = [item["scenewright_id"] for item in room().objects if "scenewright_id" in item]
    assert len(ids) == len(set(ids))


def test_looking_at_a_mesh_or_saving_the_file_is_no_edit(bedroom, tmp_path):
    select(piece("bed"))
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.object.mode_set(mode="OBJECT")
    select(wardrobe := piece("wardrobe"))
    ops.pin()
    before = pose(wardrobe), wardrobe.name
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "room.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "room.blend"))
    changes = Changes(room(), take_reading(room(), bpy.context.view_layer))
    assert (changes.held, changes.edited, changes.parts, changes.lights) == ({"wardrobe_0"}, set(), set(), False)
    ops.regenerate()
    assert (pose(bpy.data.objects[before[1]]) == before[0]).all()


def test_regenerating_again_and_again_leaves_no_data_behind():
    ops.generate_room(room_type="bathroom", seed=1)
    ops.show_heat_map(kind="walking")
    ops.regenerate(seed=2)
    first = len(bpy.data.user_map())
    for seed in (3, 4, 5, 2):
        ops.regenerate(seed=seed)
    assert (len(bpy.data.user_map()), orphans(), len(bpy.data.images)) == (first, [], 1)
    ops.show_heat_map(kind="none")
    assert not bpy.data.images


def test_stepping_through_seeds_gives_the_rooms_of_those_seeds():
    ops.generate_room(room_type="office", seed=3)
    ops.step_seed(step=1)
    assert document() == sample_room("office", 4)
    ops.step_seed(step=-1)
    assert (document(), orphans()) == (sample_room("office", 3), [])
    select(piece("desk"))
    ops.pin()
    ops.step_seed()
    assert document().floor == sample_room("office", 3).floor


def test_rearranging_moves_the_very_same_objects(bedroom):
    furniture = {item: pose(item) for item in room().objects if "scenewright_id" in item}
    ops.rearrange(seed=1)
    assert all(map(exists, furniture))
    assert any(not np.allclose(pose(item), before) for item, before in furniture.items())
    assert faults() == []


def test_a_selection_is_regenerated_or_redesigned_and_one_more_is_added_with_nothing_else_touched(bedroom):
    def others(but):
        family = {but, *but.children_recursive}
        return {item: pose(item) for item in room().objects if "scenewright_id" in item and item not in family}

    for action in (ops.regenerate_selection, ops.another_design, lambda: ops.add_furniture(category="Floor lamp")):
        select(wardrobe := piece("wardrobe"))
        rest, old, vertices = others(wardrobe), document(), [v.co[:] for v in wardrobe.data.vertices]
        action()
        assert all(map(exists, rest))
        assert [item.name for item, before in rest.items() if (pose(item) != before).any()] == []
        is_new = [v.co[:] for v in piece("wardrobe").data.vertices] != vertices
        assert is_new != (document().objects[:-1] == old.objects)
        assert bpy.context.object.select_get()
        assert faults() == []
    assert bpy.context.object["scenewright_category"] == "floor_lamp"


def test_a_moved_piece_is_replaced_if_it_is_selected_and_its_successor_is_not_held():
    ops.generate_room(room_type="storage", seed=1, size=(5, 5))
    racks = sorted((item for item in room().objects if item.get("scenewright_category") == "rack"), key=str)
    bpy.data.batch_remove([racks[0], *racks[0].children_recursive])  # so that the new one takes another id
    racks[-1].location.z += 0.1
    select(racks[-1])
    ops.regenerate_selection()
    assert sum(item.category == "rack" for item in document().objects) == len(racks) - 1
    assert not Changes(room(), take_reading(room(), bpy.context.view_layer)).held


def test_after_generating_the_buttons_are_for_the_new_room():
    ops.generate_room(room_type="bathroom")
    select(piece("toilet"))
    ops.generate_room(room_type="gym")
    assert document().room_type == "gym"


def test_check_lists_faults_a_click_selects_them_and_fix_moves_little(bedroom):
    bed, nightstand, lamp = piece("bed"), piece("nightstand"), piece("table_lamp")
    select(bed)
    ops.pin()
    nightstand.location += (bed.location - nightstand.location).normalized() * 0.25
    lamp.location.z += 0.08
    before = {item: pose(item) for item in room().objects}
    ops.check()
    listed = bpy.context.window_manager.scenewright_findings.listed
    ops.select_finding(index=next(i for i, row in enumerate(listed) if "and Nightstand overlap" in row.message))
    assert set(bpy.context.selected_objects) == {bed, nightstand}
    ops.fix()
    assert (faults(), len(listed)) == ([], 0)
    moves = {item: math.dist(pose(item)[:3, 3], old[:3, 3]) for item, old in before.items() if exists(item)}
    assert {item for item, move in moves.items() if move > 1e-5} <= {nightstand, lamp, *nightstand.children_recursive}
    assert moves[nightstand] < 0.3


def test_an_adopted_model_is_an_obstacle_and_a_supporter_and_is_never_touched():
    ops.generate_room(room_type="dining_room", seed=1, size=(5, 5))
    top, leg = block("Top", (2.5, 2.5, 0.71), (1.6, 0.9, 0.04)), block("Leg", (2.5, 2.5, 0.345), (0.2, 0.2, 0.69))
    bpy.context.scene.collection.objects.link(table := bpy.data.objects.new("Old oak table", None))
    top.parent = leg.parent = table
    select(table, top, leg)
    ops.adopt()
    assert table["scenewright_category"] == "dining_table"
    before = pose(top)
    ops.regenerate(seed=2)
    things = [item for item in document().objects if item.support == table["scenewright_id"]]
    assert things
    assert [item.bottom for item in things] == pytest.approx([0.73] * len(things), abs=0.002)
    assert np.allclose(pose(top), before)
    assert faults() == []


def own_floor():
    corners = [(0, 0), (5, 0), (5, 3), (3, 3), (3, 5), (0, 5)]
    mesh = bpy.data.meshes.new("Plan")
    mesh.from_pydata([(x, y, 0) for x, y in [*corners, (0, 3)]], [], [(0, 1, 2, 3, 6), (6, 3, 4, 5)])
    bpy.context.scene.collection.objects.link(floor := bpy.data.objects.new("Plan", mesh))
    return floor


def test_the_artists_floor_is_furnished_around_their_door_and_follows_it():
    floor, door = own_floor(), block("Front Door", (-0.05, 1, 1.05), (0.2, 0.9, 2.1))
    floor.location = (10, 0, 3)
    floor.rotation_euler.z, door.parent = 0.5, floor
    select(floor)
    ops.furnish_floor(room_type="living_room", seed=1)
    scene = document()
    assert set(scene.floor) == {(0, 0), (5, 0), (5, 3), (3, 3), (3, 5), (0, 5)}
    assert [(item.name, item.center) for item in scene.objects if item.category == "door"] == [
        ("Front Door", pytest.approx((0.03, 1, 1.05), abs=1e-3))
    ]
    assert pose(piece("sofa"))[2, 3] == pytest.approx(3, abs=0.03)
    floor.location.z = 0
    ops.regenerate()
    assert pose(piece("sofa"))[2, 3] == pytest.approx(0, abs=0.03)
    assert (faults(), orphans(), piece("door"), "Wall 5" in bpy.data.objects) == ([], [], door, True)


def test_planes_that_were_joined_edge_to_edge_are_one_floor_and_those_that_only_touch_are_not():
    def planes(*boxes):
        points = [(x, y, 0) for (a, b), (c, d) in boxes for x, y in ((a, b), (c, b), (c, d), (a, d))]
        mesh = bpy.data.meshes.new("Planes")
        mesh.from_pydata(points, [], [range(4), range(4, 8)])
        bpy.context.scene.collection.objects.link(floor := bpy.data.objects.new("Planes", mesh))
        select(floor)

    planes(((0, 0), (3, 3)), ((3, 3), (6, 6)))
    with pytest.raises(RuntimeError, match="several pieces"):
        ops.furnish_floor(room_type="storage")
    planes(((0, 0), (5, 3)), ((0, 3), (3, 5)))
    ops.furnish_floor(room_type="storage")
    assert set(document().floor) == {(0, 0), (5, 0), (5, 3), (3, 3), (3, 5), (0, 5)}


def test_what_is_disabled_in_the_viewport_reads_as_it_stands_after_reopening(tmp_path):
    ops.generate_room(room_type="bathroom", seed=1)
    bpy.data.objects["Floor"].location = (3, 2, 1)
    before, piece("toilet").hide_viewport = document(), True
    for _ in range(2):
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "room.blend"))
        bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "room.blend"))
        assert document() == before
        room().hide_viewport = True


def test_a_room_modelled_as_a_box_gets_no_second_set_of_walls():
    select(block("Shell", (0, 0, 1.4), (4, 3.5, 2.8)))
    ops.furnish_floor(room_type="office")
    with pytest.raises(RuntimeError, match="furnished already"):
        ops.furnish_floor()
    ops.step_seed()
    assert [item["scenewright_part"] for item in room().objects if "scenewright_part" in item] == ["floor"]
    assert (document().height, faults()) == (pytest.approx(2.8), [])


def test_the_selected_faces_are_the_floor_and_a_ring_is_refused():
    import bmesh  # only there once bpy is

    select(floor := own_floor())
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="DESELECT")
    next(iter(bmesh.from_edit_mesh(floor.data).faces)).select_set(True)
    ops.furnish_floor(room_type="gym")
    assert set(document().floor) == {(0, 0), (5, 0), (5, 3), (0, 3)}
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=3, y_subdivisions=3, size=6, location=(20, 0, 0))
    grid = bpy.context.object.data
    faces = [face.vertices[:] for face in grid.polygons if face.index != 4]
    points = [vertex.co[:] for vertex in grid.vertices]
    grid.clear_geometry()
    grid.from_pydata(points, [], faces)
    with pytest.raises(RuntimeError, match="has a hole"):
        ops.furnish_floor()


@pytest.mark.parametrize("name", ["regenerate", "rearrange", "restyle", "step_seed"])
def test_each_is_one_undo_step_and_a_failure_changes_nothing(name, monkeypatch):
    ops.generate_room(room_type="bathroom", seed=2, size=(3.5, 3))
    bpy.ops.ed.undo_push(message="Start")
    before = state()
    getattr(ops, name)("EXEC_DEFAULT", True)
    assert state() != before
    bpy.ops.ed.undo()
    assert state() == before

    def fail(*_):
        raise OSError("half way")

    monkeypatch.setattr(room_module, "Fresh", fail)  # once the meshes and any lights are made
    with pytest.raises(RuntimeError, match="half way"):
        getattr(ops, name)()
    assert state() == before


def test_every_operator_has_a_tooltip_and_says_why_it_is_disabled():
    for name in dir(ops):
        operator = getattr(ops, name)
        assert len(operator.get_rna_type().description) > 15, name
        if not operator.poll():
            with pytest.raises(RuntimeError) as raised:
                operator()
            assert "context is incorrect" not in str(raised.value), name
