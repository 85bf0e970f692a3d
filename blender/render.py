"""From a room to folders of pictures and ground truth."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

import bpy

from ..scene import InputError, Scene
from ..scene.errors import unknown_name
from .camera import View, new_camera
from .datablocks import new_data
from .device import use_device
from .labels import Label, assign_labels
from .picture import Engine, meter, new_picture_stage, render_picture
from .room import build_room
from .snapshot import take_snapshot
from .truth import new_truth_stage, render_truth
from .view_files import write_view
from .viewpoints import choose_views

_SIDES = range(4, 2**16 + 1)  # Blender's limits
_PIXELS_HELD = 30_000_000  # of pictures that wait for their ground truth


def render_scene(
    scene: Scene,
    folder: Path,
    *,
    views: int = 1,
    resolution: tuple[int, int] = (640, 480),
    engine: Engine = "cycles",
    save_blend: bool = False,
) -> None:
    """Write `folder/view_00` and so on, and with `save_blend` `folder/scene.blend`. Blender's data stays as it is."""
    _validate(resolution, engine)
    with new_data(keep=False):
        room = build_room(scene)
        stage = new_picture_stage(room.collection, resolution, engine, outdoor=scene.outdoor)
        labels = assign_labels((item, item.name) for item in room.objects)
        chosen = choose_views(scene, max(views, 1), resolution)
        cameras = _add_cameras(room.collection, chosen)
        _render_views(stage, room.collection, cameras[:views], chosen[:views], labels, folder)
        if save_blend:
            _save_blend(stage, cameras[0], folder / "scene.blend")


def render_edited_room(
    room: bpy.types.Collection,
    layer: bpy.types.ViewLayer,
    folder: Path,
    *,
    views: int = 1,
    resolution: tuple[int, int] = (640, 480),
    engine: Engine = "cycles",
) -> None:
    """The same for a room as it now stands in the user's view layer, with whatever else stands in it."""
    _validate(resolution, engine)
    with new_data(keep=False):
        snapshot = take_snapshot(room, layer)
        stage = new_picture_stage(snapshot.collection, resolution, engine, outdoor=snapshot.layout.outdoor)
        chosen = [
            replace(view, position=(*view.position[:2], view.position[2] + snapshot.floor_level))
            for view in choose_views(snapshot.layout, views, resolution)
        ]
        cameras = _add_cameras(snapshot.collection, chosen)
        _render_views(stage, snapshot.solids, cameras, chosen, snapshot.labels, folder)


def _validate(resolution: tuple[int, int], engine: str) -> None:
    if engine not in get_args(Engine):
        raise unknown_name("engine", engine, get_args(Engine))
    if any(side not in _SIDES for side in resolution):
        raise InputError(f"each side of the resolution must be from {_SIDES[0]} to {_SIDES[-1]}, not {resolution}")


def _add_cameras(collection: bpy.types.Collection, views: Sequence[View]) -> list[bpy.types.Object]:
    cameras = [new_camera(f"View {index:02}", view) for index, view in enumerate(views)]
    for camera in cameras:
        collection.objects.link(camera)
    return cameras


def _render_views(
    stage: bpy.types.Scene,
    solids: bpy.types.Collection,
    cameras: Sequence[bpy.types.Object],
    views: Sequence[View],
    labels: Sequence[Label],
    folder: Path,
) -> None:
    width, height = stage.render.resolution_x, stage.render.resolution_y
    use_device(stage)
    truth_stage = new_truth_stage(solids, (width, height))
    # Blender keeps only the scene that it rendered last, so pictures and ground truth each come in a run.
    run = max(_PIXELS_HELD // (width * height), 1)
    for start in range(0, len(views), run):
        pictures = [render_picture(stage, camera) for camera in cameras[start : start + run]]
        for index, rgb in enumerate(pictures, start):
            truth = render_truth(truth_stage, cameras[index], views[index])
            write_view(folder / f"view_{index:02}", views[index], rgb, truth, labels)


def _save_blend(stage: bpy.types.Scene, camera: bpy.types.Object, path: Path) -> None:
    """Write this scene alone, whatever else is open."""
    meter(stage, camera)
    stage.render.use_persistent_data = False
    path.parent.mkdir(parents=True, exist_ok=True)
    bpy.data.libraries.write(str(path.absolute()), {stage}, compress=True)
