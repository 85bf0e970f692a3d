"""Render Ground Truth."""

import itertools
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy

from .base import Result, RoomOperator
from .options import CameraOption, RenderOptions


class RenderGroundTruth(RoomOperator, RenderOptions, CameraOption):
    """Render the room as it now is, with depth, normals and labels: the active object's room, or else the newest"""

    bl_idname = "scenewright.render_ground_truth"
    bl_label = "Render Ground Truth"

    @classmethod
    def poll(cls, context: bpy.types.Context | None) -> bool:
        from ..blender import rooms_in

        if context and context.scene and not rooms_in(context.scene):
            cls.poll_message_set("Generate a room first")
            return False
        return super().poll(context)

    def invoke(self, context: bpy.types.Context | None, event: bpy.types.Event | None) -> Result:
        if self.directory or not (context and context.window_manager):
            return self.execute(context)
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, scene: bpy.types.Scene, layer: bpy.types.ViewLayer) -> None:
        from ..blender import find_room, render_edited_room
        from ..grammar import affordance_map
        from ..scene import InputError

        room, render = find_room(scene, layer.objects.active), scene.render
        assert room, "poll found one"
        parent, (width, height), own_view = self.folder(), self.resolution, {}
        if self.use_camera:
            if not scene.camera:
                raise InputError("The scene has no camera. Add one, or untick Scene Camera")
            width, height = (
                side * render.resolution_percentage // 100 for side in (render.resolution_x, render.resolution_y)
            )
            own_view = {"camera": scene.camera, "pixel_aspect": (render.pixel_aspect_x, render.pixel_aspect_y)}
        settings: dict[str, Any] = {
            "views": self.views,
            "resolution": (width, height),
            "engine": self.engine,
            **own_view,
        }
        with _new_folder(parent) as folder:
            render_edited_room(room, layer, folder, affordance=affordance_map, **settings)
        self.report({"INFO"}, f"Rendered {room.name} into {folder}")


@contextmanager
def _new_folder(parent: Path) -> Iterator[Path]:
    """The first of `render_000`, `render_001`, ... that does not exist yet. A failure removes it again."""
    folder = next(path for number in itertools.count() if not (path := parent / f"render_{number:03}").exists())
    folder.mkdir(parents=True)
    try:
        yield folder
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


CLASSES = (RenderGroundTruth,)
