"""The panels. Each draws its options, and a button that hands them to an operator."""

from typing import Any

import bpy

from ..operators.generate_room import GenerateRoom
from ..operators.render_ground_truth import RenderGroundTruth


class _SidebarPanel(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Scenewright"

    def draw(self, context: Any) -> None:
        assert self.layout
        self.layout.use_property_split = True
        self.layout.use_property_decorate = False
        self.draw_options(self.layout, context.scene.scenewright)

    def draw_options(self, layout: bpy.types.UILayout, options: Any) -> None:
        raise NotImplementedError


class RoomPanel(_SidebarPanel):
    bl_idname = "SCENEWRIGHT_PT_room"
    bl_label = "Room"

    def draw_options(self, layout: bpy.types.UILayout, options: Any) -> None:
        for name in ("room_type", "seed", "automatic_size"):
            layout.prop(options, name)
        if not options.automatic_size:
            layout.prop(options, "size")
        size = (0, 0) if options.automatic_size else options.size
        _button(layout, GenerateRoom.bl_idname, "HOME", room_type=options.room_type, seed=options.seed, size=size)


class GroundTruthPanel(_SidebarPanel):
    bl_idname = "SCENEWRIGHT_PT_ground_truth"
    bl_label = "Ground Truth"

    def draw_options(self, layout: bpy.types.UILayout, options: Any) -> None:
        values = {name: getattr(options, name) for name in ("directory", "views", "resolution", "engine")}
        for name in values:
            layout.prop(options, name)
        _button(layout, RenderGroundTruth.bl_idname, "RENDER_STILL", **values)


def _button(layout: bpy.types.UILayout, operator: str, icon: Any, **values: Any) -> None:
    row = layout.row()
    row.scale_y = 1.4
    button = row.operator(operator, icon=icon)
    for name, value in values.items():
        setattr(button, name, value)
