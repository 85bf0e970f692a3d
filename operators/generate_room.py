"""Generate Room."""

import bpy

from .base import Result, RoomOperator
from .options import RoomOptions, model_at
from .workbench import MODEL, SIZE, listed


class GenerateRoom(RoomOperator, RoomOptions):
    """Add a furnished room, as ordinary objects in a new collection"""

    bl_idname = "scenewright.generate_room"
    bl_label = "Generate Room"
    bl_options = {"REGISTER", "UNDO"}  # noqa: RUF012

    def invoke(self, context: bpy.types.Context | None, event: bpy.types.Event | None) -> Result:
        from ..blender import find_room, look_into

        result = self.execute(context)
        if result == {"FINISHED"} and context and context.scene and (room := find_room(context.scene, None)):
            look_into(room, context.space_data)
        return result

    def run(self, scene: bpy.types.Scene, layer: bpy.types.ViewLayer) -> None:
        from ..blender import add_room, intruders
        from ..grammar.stock import sample_stocked_room
        from .library import chosen_library

        size, library, model = self.floor_size(), chosen_library(scene, self.report), model_at(self.model)
        document = sample_stocked_room(library, self.room_type, self.seed, size=size, model=model)
        room = add_room(self.look().apply(document), scene, layer).collection
        room[MODEL], room[SIZE] = self.model, size or ()
        if names := intruders(room, scene, layer):
            self.report({"WARNING"}, f"The room overlaps {listed(names)}. Drag its floor to move it")


CLASSES = (GenerateRoom,)
