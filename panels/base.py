"""What every panel does alike: it draws its options, and buttons that hand them to operators."""

from typing import Any

import bpy


class SidebarPanel(bpy.types.Panel):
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


def big_button(layout: bpy.types.UILayout, operator: str, icon: Any, **values: Any) -> None:
    row = layout.row()
    row.scale_y = 1.4
    button = row.operator(operator, icon=icon)
    for name, value in values.items():
        setattr(button, name, value)
