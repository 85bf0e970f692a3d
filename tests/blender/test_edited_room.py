import bpy
import numpy as np
import pytest

from scenewright.blender import add_room, read_room, render_edited_room
from scenewright.scene import InputError


@pytest.fixture
def room(bedroom):
    return add_room(bedroom, bpy.context.scene, bpy.context.view_layer)


def render(room, folder, views=1):
    render_edited_room(room.collection, bpy.context.view_layer, folder, views=views, resolution=(96, 72))
    return [folder / f"view_{index:02}" for index in range(views)]


def categories(views):
    return {label["id"]: label["category"] for view in views for label in view.labels}


def test_edits_and_foreign_objects_get_right_labels(room, assert_exact, tmp_path):
    _, _, bed, nightstand, _, wardrobe, *_ = room.objects
    bed.location.x += 0.2
    bed.scale = (0.8, 1, 1.1)
    bed.name = "Renamed"
    twin = nightstand.copy()
    twin.location.x = 3.7
    bpy.context.scene.collection.objects.link(twin)
    bpy.data.objects.remove(wardrobe)
    bpy.ops.mesh.primitive_cube_add()  # as in Blender's startup file
    bpy.ops.mesh.primitive_monkey_add(size=0.5, location=(2.6, 2.4, 1.3))
    bpy.ops.object.shade_smooth()
    bpy.context.object.modifiers.new("Smooth", "SUBSURF").render_levels = 1
    kit = bpy.data.collections.new("Kit")
    kit.objects.link(bpy.data.objects.new("Part", nightstand.data))
    bpy.ops.object.collection_instance_add(name="Kit", collection="Kit", location=(3.7, 2.5, 0))
    bpy.ops.mesh.primitive_cube_add(size=0.8, location=(2, 2.5, 1))
    bpy.context.object.hide_render = True

    def id_of(item):
        return (
            "nightstand_0.001" if item == twin else item.get("scenewright_id", item.get("scenewright_part", item.name))
        )

    views = [assert_exact(folder, id_of) for folder in render(room, tmp_path, views=4)]
    expected = {"bed_0": "bed", "nightstand_0": "nightstand", "nightstand_0.001": "nightstand"}
    assert categories(views).items() >= (expected | dict.fromkeys(("Cube", "Suzanne", "Kit"), "unknown")).items()
    assert all(np.abs(view.pose[:2, 3]).max() > 1.15 for view in views)  # not in the cube


def test_cameras_follow_a_room_that_was_moved_and_turned(room, assert_exact, tmp_path):
    room.floor.location, room.floor.rotation_euler.z = (10, -4, 3), 0.7
    view = assert_exact(*render(room, tmp_path))
    assert view.instance.all()
    assert "bed_0" in categories([view])
    assert 4.2 < view.pose[2, 3] < 4.8


@pytest.mark.filterwarnings("ignore:.*use_nodes:DeprecationWarning")  # Blender 4.5 needs it
def test_what_is_hidden_only_in_the_viewport_is_rendered_and_fog_is_no_surface(room, read_view, tmp_path):
    room.objects[2].hide_viewport = True
    bpy.ops.mesh.primitive_cube_add(size=3, location=(2, 2, 1.3))
    fog = bpy.data.materials.new("Fog")
    fog.use_nodes = True
    tree = fog.node_tree
    tree.links.clear()
    volume = tree.nodes.new("ShaderNodeVolumeAbsorption")
    volume.inputs["Density"].default_value = 0.01
    tree.links.new(volume.outputs[0], tree.get_output_node("ALL").inputs["Volume"])
    bpy.context.object.data.materials.append(fog)
    seen = categories([read_view(*render(room, tmp_path))])
    assert "bed_0" in seen
    assert "Cube" not in seen


def test_a_neighbour_seen_through_a_hole_has_no_label(room, bedroom, read_view, tmp_path):
    add_room(bedroom, bpy.context.scene, bpy.context.view_layer)
    bpy.data.objects.remove(room.objects[1])  # the window, which looks at the neighbour
    views = [read_view(folder) for folder in render(room, tmp_path, views=3)]
    assert not all(view.instance.all() for view in views)
    assert not any("." in name for name in categories(views))


def test_a_room_that_would_not_render_is_refused(room, tmp_path):
    room.collection.hide_render = True
    with pytest.raises(InputError, match="enabled for rendering"):
        render(room, tmp_path)


def test_a_room_reads_the_same_however_its_floor_is_posed_but_not_when_it_is_flattened(room, bedroom):
    room.floor.location, room.floor.rotation_euler, room.floor.scale = (9, -4, 2), (0.2, -0.4, 1), (2, -0.5, 3)
    assert read_room(room.collection, bpy.context.view_layer).objects == bedroom.objects
    room.floor.scale.z = 0
    with pytest.raises(InputError, match="scaled to nothing"):
        read_room(room.collection, bpy.context.view_layer)
