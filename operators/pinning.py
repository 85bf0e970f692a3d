"""Pin and Unpin."""

from typing import Any

import bpy

from .base import RoomOperator


class _OnSelection(RoomOperator):
    bl_options = {"REGISTER", "UNDO"}  # noqa: RUF012

    @classmethod
    def poll(cls, context: Any) -> bool:
        if super().poll(context) and not _chosen(context.view_layer):
            cls.poll_message_set("Select some of a room's furniture first. Adopt your own objects to pin them")
            return False
        return super().poll(context)


class Pin(_OnSelection):
    """Keep the selected furniture exactly where it is, whatever is regenerated, rearranged or fixed"""

    bl_idname = "scenewright.pin"
    bl_label = "Pin"

    def run(self, scene: bpy.types.Scene, layer: bpy.types.ViewLayer) -> None:
        from ..blender.room import PINNED

        for item in _chosen(layer):
            item[PINNED] = True


class Unpin(_OnSelection):
    """Let the selected furniture go again, even if you moved it. What you edited is still never replaced"""

    bl_idname = "scenewright.unpin"
    bl_label = "Unpin"

    def run(self, scene: bpy.types.Scene, layer: bpy.types.ViewLayer) -> None:
        from ..blender.room import PINNED
        from ..blender.stamps import stamp_pose

        for item in _chosen(layer):
            item.pop(PINNED, None)
            stamp_pose(item, moved=False)


class SelectPinned(RoomOperator):
    """Select all pinned furniture"""

    bl_idname = "scenewright.select_pinned"
    bl_label = "Select Pinned"
    bl_options = {"UNDO"}  # noqa: RUF012

    def run(self, scene: bpy.types.Scene, layer: bpy.types.ViewLayer) -> None:
        from ..blender.room import PINNED
        from ..blender.viewport import select_only

        select_only([item for item in scene.objects if item.get(PINNED)], layer)


def _chosen(layer: bpy.types.ViewLayer) -> set[bpy.types.Object]:
    from ..blender.reading import owner_of

    return {owner for item in layer.objects.selected if (owner := owner_of(item)) and not owner.library}


CLASSES = (Pin, Unpin, SelectPinned)
