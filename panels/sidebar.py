"""The panels. Each draws its options, and a button that hands them to an operator."""

from typing import Any

import bpy

from ..operators.generate_room import GenerateRoom
from ..operators.render_ground_truth import RenderGroundTruth
from .base import SidebarPanel, big_button


class RoomPanel(SidebarPanel):
    bl_idname = "SCENEWRIGHT_PT_room"
    bl_label = "Room"
    bl_order = 0

    def draw_options(self, layout: bpy.types.UILayout, options: Any) -> None:
        for name in ("room_type", "seed", "automatic_size"):
            layout.prop(options, name)
        if not options.automatic_size:
            layout.prop(options, "size")
        size = (0, 0) if options.automatic_size else options.size
        big_button(layout, GenerateRoom.bl_idname, "HOME", room_type=options.room_type, seed=options.seed, size=size)


class GroundTruthPanel(SidebarPanel):
    bl_idname = "SCENEWRIGHT_PT_ground_truth"
    bl_label = "Ground Truth"
    bl_order = 50

    def draw_options(self, layout: bpy.types.UILayout, options: Any) -> None:
        values = {name: getattr(options, name) for name in ("directory", "views", "resolution", "engine")}
        for name in values:
            layout.prop(options, name)
        big_button(layout, RenderGroundTruth.bl_idname, "RENDER_STILL", **values)


CLASSES = (RoomPanel, GroundTruthPanel)
