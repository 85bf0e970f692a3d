"""From a document, or from a room in the artist's file, to files in other programs' formats."""

import io
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

import bpy

from ...scene import InputError, Scene
from ...scene.errors import unknown_name
from ..datablocks import new_data, new_scene
from ..labels import assign_labels
from ..room import build_room
from ..snapshot import Snapshot, take_snapshot
from ..stage import silence
from .baking import make_portable
from .flattening import flatten
from .mjcf import write_mjcf

FILES = {"glb": "scene.glb", "usd": "scene.usd", "mjcf": "scene.xml"}
_SUFFIXES = {".glb": "glb", ".usd": "usd", ".usda": "usd", ".usdc": "usd", ".xml": "mjcf"}


def export_scene(scene: Scene, folder: Path, formats: Iterable[str]) -> None:
    """Write `FILES` into `folder`, for the formats given. Blender's data stays as it is."""
    formats = list(formats)
    for name in formats:
        if name not in FILES:
            raise unknown_name("format", name, FILES)
    with new_data(keep=False):
        room = build_room(scene)
        named = assign_labels((item, item.name) for item in room.objects)
        whole = Snapshot(room.collection, room.collection, named, scene, 0.0)
        _export(whole, {name: folder / FILES[name] for name in formats})


def export_edited_room(room: bpy.types.Collection, layer: bpy.types.ViewLayer, path: Path) -> None:
    """The same for a room as it now stands, with whatever else stands in it. The suffix tells the format."""
    if path.suffix.lower() not in _SUFFIXES:
        raise InputError(f"cannot tell the format of {path.name!r}: its name must end in {', '.join(_SUFFIXES)}")
    with new_data(keep=False):
        _export(take_snapshot(room, layer), {_SUFFIXES[path.suffix.lower()]: path})


def _export(room: Snapshot, paths: Mapping[str, Path]) -> None:
    if "usd" in paths and not bpy.app.build_options.usd:
        raise InputError("this Blender was built without USD, as Debian's is: use one from blender.org, or export glb")
    stage = new_scene("Export")
    solids = flatten(room.collection, room.labels, stage.collection)
    if not solids:
        raise InputError("nothing in the room is enabled for rendering")
    for path in paths.values():
        path.parent.mkdir(parents=True, exist_ok=True)
    if "mjcf" in paths:
        write_mjcf(solids, room.layout, room.floor_level, paths["mjcf"])
    if not {"glb", "usd"} & set(paths):
        return
    with _active(stage), silence(), redirect_stdout(io.StringIO()), make_portable(solids, stage):
        if "glb" in paths:
            bpy.ops.export_scene.gltf(
                filepath=str(paths["glb"].absolute()), export_format="GLB", use_active_scene=True,
                export_extras=True, export_animations=False,
            )  # fmt: skip
        if "usd" in paths:
            bpy.ops.wm.usd_export(
                filepath=str(paths["usd"].absolute()), root_prim_path="/Room", convert_world_material=False,
                overwrite_textures=True, rename_uvmaps=False,
            )  # fmt: skip
    for path in paths.values():
        if not path.is_file():
            raise OSError(f"Blender did not write {path}")


@contextmanager
def _active(stage: bpy.types.Scene) -> Iterator[None]:
    """The glTF exporter goes by the window's scene, and the others by the context's."""
    window = bpy.context.window
    shown = window and (window.scene, window.view_layer)
    try:
        if window:
            window.scene = stage
        with bpy.context.temp_override(scene=stage, view_layer=stage.view_layers[0]):
            yield
    finally:
        if window and shown:
            window.scene, window.view_layer = shown
