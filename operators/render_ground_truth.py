"""Render Ground Truth."""

import itertools
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import bpy

from .base import Result, RoomOperator
from .options import RenderOptions


class RenderGroundTruth(RoomOperator, RenderOptions):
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
        from ..scene import InputError

        if not self.directory:
            raise InputError("Choose a folder to render into")
        if self.directory.startswith("//") and not bpy.data.filepath:
            raise InputError("The folder is relative to this file: save the file first, or choose another folder")
        room = find_room(scene, layer.objects.active)
        assert room, "poll found one"
        width, height = self.resolution
        with _new_folder(Path(bpy.path.abspath(self.directory)).expanduser()) as folder:
            render_edited_room(room, layer, folder, views=self.views, resolution=(width, height), engine=self.engine)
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
