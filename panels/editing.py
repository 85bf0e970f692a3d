"""The panels for working on a room that exists."""

from typing import Any

import bpy

from ..operators import checking, own_room, pinning, regenerating, restyling
from ..operators.heat_map import KINDS, ShowHeatMap
from ..operators.options import AUTOMATIC
from ..operators.workbench import current_room, heading
from .base import SidebarPanel, big_button, button, wrapped

_MOST_FINDINGS = 12


class _OnRoom(SidebarPanel):
    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(context.scene and current_room(context))


class EditPanel(_OnRoom):
    bl_idname = "SCENEWRIGHT_PT_edit"
    bl_label = "Edit"
    bl_order = 20

    def draw_options(self, layout: bpy.types.UILayout, options: Any) -> None:
        from ..blender.room import PINNED

        room = current_room(bpy.context)
        assert room
        row = layout.row(align=True)
        row.operator(regenerating.StepSeed.bl_idname, text="", icon="TRIA_LEFT").step = -1
        row.label(text=f"  {room.name}" if heading(room).get("room_type") else room.name, translate=False)
        row.operator(regenerating.StepSeed.bl_idname, text="", icon="TRIA_RIGHT").step = 1
        big_button(layout, regenerating.Regenerate.bl_idname, "FILE_REFRESH")
        row = layout.row(align=True)
        row.operator(regenerating.Rearrange.bl_idname)
        button(row, restyling.Restyle.bl_idname, "NONE", style=AUTOMATIC, light=AUTOMATIC)
        row = layout.row(align=True)
        row.use_property_split = False
        row.prop(options, "category", text="", placeholder="Category")
        row.operator(regenerating.AddFurniture.bl_idname, text="Add", icon="ADD").category = options.category

        layout.label(text="Selection")
        column = layout.column(align=True)
        row = column.row(align=True)
        row.operator(pinning.Pin.bl_idname, icon="PINNED")
        row.operator(pinning.Unpin.bl_idname, icon="UNPINNED")
        column.operator(regenerating.RegenerateSelection.bl_idname)
        column.operator(restyling.AnotherDesign.bl_idname)
        column.operator(own_room.Adopt.bl_idname)
        if pinned := sum(bool(item.get(PINNED)) for item in room.all_objects):
            layout.operator(pinning.SelectPinned.bl_idname, text=f"Select {pinned} Pinned", icon="RESTRICT_SELECT_OFF")


class CheckPanel(_OnRoom):
    bl_idname = "SCENEWRIGHT_PT_check"
    bl_label = "Check"
    bl_order = 25

    def draw_options(self, layout: bpy.types.UILayout, options: Any) -> None:
        from ..blender.overlay import overlay_kind

        room, found = current_room(bpy.context), checking.findings()
        assert room
        row = layout.row(align=True)
        row.operator(checking.Check.bl_idname, icon="CHECKMARK")
        row.operator(checking.Fix.bl_idname, icon="MODIFIER")
        if found.room == room.name:
            _draw_findings(layout, found.listed)
        layout.label(text="Heat Map")
        row, shown = layout.row(align=True), overlay_kind(room) or "none"
        for kind, label, _ in KINDS:
            row.operator(ShowHeatMap.bl_idname, text=label, depress=kind == shown).kind = kind


def _draw_findings(layout: bpy.types.UILayout, listed: Any) -> None:
    if not listed:
        layout.label(text="No faults")
    for index, finding in enumerate(listed[:_MOST_FINDINGS]):
        column = layout.box().column(align=True)
        for number, line in enumerate(wrapped(finding.message, indent=5)):
            icon: Any = "BLANK1" if number else "INFO" if finding.is_warning else "ERROR"
            row = column.row()
            row.alignment = "LEFT"
            row.operator(checking.SelectFinding.bl_idname, text=line, icon=icon, emboss=False).index = index
    if len(listed) > _MOST_FINDINGS:
        layout.label(text=f"and {len(listed) - _MOST_FINDINGS} more")


CLASSES = (EditPanel, CheckPanel)
