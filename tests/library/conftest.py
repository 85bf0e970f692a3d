"""A small library in every format, made with Blender's own exporters."""

from pathlib import Path

import bpy
import numpy as np
import pytest
from library_models import BOOKCASE, CHAIR, DESK, NIGHTSTAND, SOFA, new_object, write_obj
from PIL import Image

from scenewright.assets.library import Library


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SCENEWRIGHT_CACHE", str(folder := tmp_path_factory.mktemp("cache")))
        yield folder


@pytest.fixture(autouse=True)
def empty_file():
    bpy.ops.wm.read_homefile(use_empty=True)


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    folder = Path(tmp_path_factory.mktemp("Möbel library"))
    Image.fromarray(np.full((4, 4, 3), (200, 30, 30), np.uint8)).save(folder / "red.png")
    # Centimetres and y up, as most OBJ files are.
    write_obj(folder / "oakBookcase_02.obj", BOOKCASE, scale=100, header="mtllib oak.mtl\nusemtl oak\n")
    (folder / "oak.mtl").write_text("newmtl oak\nKd 1 1 1\nmap_Kd red.png\n")
    (folder / "oakBookcase_02.scenewright.toml").write_text('credit = "Ana Núñez"\nlicense = "CC BY 4.0"\n', "utf-8")
    (folder / "broken.glb").write_bytes(b"glTF, but cut short")

    bpy.ops.wm.read_homefile(use_empty=True)
    new_object("Cube", SOFA)
    (folder / "worn couch").mkdir()
    (folder / "worn couch" / "License.txt").write_bytes(b"\xef\xbb\xbfFree for\r\n\r\nall uses")
    bpy.ops.export_scene.gltf(filepath=str(folder / "worn couch" / "scene.glb"), export_copyright="Bo Li")

    bpy.ops.wm.read_homefile(use_empty=True)
    new_object("Cube", CHAIR).rotation_euler.z = np.pi / 2
    bpy.ops.export_scene.fbx(filepath=str(folder / "Dining_Chair.FBX"), check_existing=False)

    bpy.ops.wm.read_homefile(use_empty=True)
    stand = new_object("Bedside table", NIGHTSTAND)
    stand.location = (3, 2, 0)
    stand.data.materials.append(material := bpy.data.materials.new("Red"))
    material.use_nodes = True
    texture = material.node_tree.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.load(str(folder / "red.png"))
    material.node_tree.links.new(texture.outputs[0], material.node_tree.nodes["Principled BSDF"].inputs["Base Color"])
    stand.asset_mark()
    stand.asset_data.author, stand.asset_data.license = "Cy Okafor", "CC0"
    desk = bpy.data.collections.new("Linnea")
    desk.objects.link(new_object("Top", DESK[:1]))
    desk.objects.link(new_object("Legs", DESK[1:]))
    desk.asset_mark()
    desk.asset_data.tags.new("desk")
    new_object("Wardrobe that is no asset", BOOKCASE)
    bpy.context.scene.collection.children.link(desk)
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "studio.blend"))
    bpy.ops.wm.read_homefile(use_empty=True)
    return folder


@pytest.fixture(scope="session")
def library(folder, cache):
    return Library.open(folder)
