"""Generate Room."""

import bpy

from .base import Result, RoomOperator
from .options import RoomOptions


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
        from ..grammar import sample_room

        # Blender keeps 32-bit floats; rounded, 4.2 gives the same room as it does in the command.
        size = (round(self.size[0], 4), round(self.size[1], 4)) if any(self.size) else None
        room = add_room(sample_room(self.room_type, seed=self.seed, size=size), scene, layer)
        if names := intruders(room.collection, scene, layer):
            listed = ", ".join(names[:3]) + (" and more" if len(names) > 3 else "")
            self.report({"WARNING"}, f"The room overlaps {listed}. Drag its floor to move it")


CLASSES = (GenerateRoom,)
