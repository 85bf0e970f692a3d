"""Only what differs is built, and what is reused is never shared by mistake."""

import json
import zlib

import bpy
import numpy as np
import pytest
from viewport import document, exists, ops, orphans, piece, room, select

from scenewright.blender.changes import Changes
from scenewright.blender.reading import take_reading
from scenewright.blender.reuse import FINGERPRINT
from scenewright.blender.room import build_room
from scenewright.blender.stamps import STAMP, Inspector
from scenewright.operators import programs

pytestmark = pytest.mark.usefixtures("empty_file")

ROW = """
count = 2
width = 6.0
set_size(width, 4, 2.6)
lamp = Object("floor lamp", 0.4, 0.4, 1.6, STANDING)
lamp.max.x = scene.max.x
window = Window("window", 1.2, 0.1, 1.2)
window.center.x, window.max.y, window.center.z = width / 4, scene.max.y, 1.5
for place in range(count):
    Object("wooden chair", 0.45, 0.5, 0.9, STANDING).center.x = place * 0.6 - 2
"""


@pytest.fixture
def sliders():
    return programs.add_program(ROW, bpy.context.scene, bpy.context.view_layer).scenewright_constants


def chairs():
    return [item for item in room().objects if item.get("scenewright_category") == "chair"]


def data_of(collection):
    meshes = {item.data for item in collection.objects if item.type == "MESH"}
    return meshes | {material for mesh in meshes for material in mesh.materials}


def color_of(material):
    return material.node_tree.nodes["Color"].outputs[0]


def looks(objects):
    """Each mesh with its materials and its pose, and each light."""

    def look(item):
        place = np.round(np.add(item.location, 5e-5), 3).tolist()  # documents have four decimals
        if item.type == "LIGHT":
            return item.data.type, round(item.data.energy, 2), place
        points = np.round([vertex.co[:] for vertex in item.data.vertices], 4).tolist()
        paints = [(m["scenewright_finish"], color_of(m).default_value[:]) for m in item.data.materials]
        return item["scenewright_name"], item.get("scenewright_unlit"), place, points, paints

    return sorted(repr(look(item)) for item in objects)


def test_an_updated_room_is_the_room_that_its_document_builds_and_none_of_it_counts_as_edited():
    ops.generate_room(room_type="bathroom", seed=1, light="day")
    for action in (ops.regenerate, lambda: ops.restyle(light="night"), ops.rearrange, ops.restyle, ops.step_seed):
        action()
        changes = Changes(room(), take_reading(room(), bpy.context.view_layer))
        assert (changes.held, changes.parts, changes.lights, orphans()) == (set(), set(), False, [])
        anew = build_room(document()).collection
        assert looks(room().objects) == looks(anew.objects)
        bpy.data.batch_remove([anew, *anew.objects, *data_of(anew), *(item.data for item in anew.objects)])


def test_a_slider_builds_only_what_differs(sliders):
    before, floor = set(room().objects), bpy.data.objects["Floor"].data
    materials = set(bpy.data.materials)
    sliders["count"].count = 4
    assert ({chair.data for chair in chairs()}, len(chairs())) == ({piece("chair").data}, 4)
    assert bpy.data.objects["Floor"].data == floor
    sliders["width"].value = 7
    assert all(item in before for item in room().objects if item.type == "MESH" and item not in chairs())
    assert (set(bpy.data.materials), orphans()) == (materials, [])
    assert bpy.data.objects["Floor"].dimensions.x == pytest.approx(7)


def test_the_lights_are_made_anew_only_when_they_would_differ():
    program = f"{ROW}gap = 0.5\nlamp.min.y = scene.min.y + gap\n"
    sliders = programs.add_program(program, bpy.context.scene, bpy.context.view_layer).scenewright_constants

    def lights():
        return {item.session_uid for item in room().objects if item.type == "LIGHT"}

    before = lights()
    sliders["gap"].value, sliders["count"].count = 1.5, 1
    assert (lights(), orphans()) == (before, [])
    sliders["width"].value = 7
    assert lights().isdisjoint(before)
    assert looks(room().objects) == looks(build_room(document()).collection.objects)


@pytest.mark.parametrize("edit", ["mesh", "material"])
def test_an_edit_stays_on_the_pieces_that_had_it(sliders, edit):
    old = chairs()
    as_built = looks(old)
    if edit == "mesh":
        old[0].data.vertices[0].co.z += 0.01
    else:
        color_of(old[0].data.materials[0]).default_value = (1, 0, 0, 1)
    edited = looks(old)
    sliders["count"].count = 3
    [new] = set(chairs()) - set(old)
    new.location = old[0].location
    assert looks(old) == edited
    assert looks([new])[0] in as_built


def test_rooms_share_no_mesh_and_no_material_and_one_that_was_duplicated_gets_its_own():
    for _ in range(2):
        ops.generate_room(room_type="bathroom", seed=1)
    first, second = (found for found in bpy.data.collections)
    ops.regenerate()
    assert not data_of(first) & data_of(second)
    bpy.context.scene.collection.children.link(copies := bpy.data.collections.new("Copies"))
    for item in second.objects:  # as Duplicate Linked shares them
        if item.type == "MESH":
            copies.objects.link(bpy.data.objects.new("Copy", item.data))
    old = set(second.objects)
    ops.regenerate()
    made = [item for item in second.objects if item not in old and item.type == "MESH"]
    assert len(made) > 3
    assert not {block for item in made for block in (item.data, *item.data.materials)} & data_of(copies)


def test_the_buttons_stay_with_the_room_whose_light_was_active(sliders):
    first, light = room(), next(item for item in room().objects if item.type == "LIGHT")
    programs.add_program(ROW, bpy.context.scene, bpy.context.view_layer)
    select(light)
    sliders["count"].count = 3
    assert room() == first


def test_a_bulb_goes_with_its_lamp_unless_the_artist_has_made_it_theirs():
    ops.generate_room(room_type="bedroom", seed=7, light="night")
    theirs, other = [item for item in room().objects if item.get("scenewright_bulb")][:2]
    theirs.data.energy = 77
    bpy.data.batch_remove([theirs.parent, other.parent])
    ops.restyle()
    assert (exists(theirs), exists(other)) == (True, False)


def test_a_room_from_before_fingerprints_is_updated_too():
    ops.generate_room(room_type="bathroom", seed=1)
    for item in room().objects:
        item.pop(FINGERPRINT, None)
    select(toilet := piece("toilet"))
    ops.pin()
    before = document()
    ops.restyle()
    assert (exists(toilet), document().objects, orphans()) == (True, before.objects, [])


def test_the_settings_of_other_add_ons_are_no_edit():
    class Settings(bpy.types.PropertyGroup):
        level: bpy.props.IntProperty()

    ops.generate_room(room_type="bathroom", seed=1)
    bpy.utils.register_class(Settings)
    for kind in (bpy.types.Object, bpy.types.Material):
        kind.other = bpy.props.PointerProperty(type=Settings)
    try:
        assert piece("toilet").other.level == piece("toilet").data.materials[0].other.level == 0
        assert not Changes(room(), take_reading(room(), bpy.context.view_layer)).held
    finally:
        del bpy.types.Object.other, bpy.types.Material.other
        bpy.utils.unregister_class(Settings)


def test_what_another_blender_renames_is_no_edit_but_another_wiring_is():
    ops.generate_room(room_type="storage", seed=1)
    material = next(found for found in bpy.data.materials if "Principled BSDF" in found.node_tree.nodes)
    nodes, links = material.node_tree.nodes, material.node_tree.links
    # As release 0.1 stamped it in Blender 4.5, where a factor was called Fac.
    named = sorted((k.from_node.name, k.to_node.name, k.to_socket.name.replace("Factor", "Fac")) for k in links)
    material[STAMP] = json.dumps(json.loads(material[STAMP]) | {"links": zlib.crc32(repr(named).encode())})
    nodes["Principled BSDF"].subsurface_method = "BURLEY"
    assert not Inspector().is_repainted(material)
    first, second = nodes["Mix Shader"].inputs[1:]
    sources = first.links[0].from_socket, second.links[0].from_socket
    links.new(sources[1], first), links.new(sources[0], second)
    assert Inspector().is_repainted(material)
