# Blender declares a property by a call in place of a type.
# mypy: disable-error-code="valid-type"
"""Show Heat Map."""

from typing import TYPE_CHECKING

import bpy
from bpy.props import EnumProperty

from .workbench import EditOperator, Workbench

if TYPE_CHECKING:
    from ..grammar import Model
    from ..scene import Scene

KINDS = (
    ("none", "None", "No heat map"),
    ("affordance", "Use", "Where people are when they use the furniture"),
    ("walking", "Walking", "Where people walk between the pieces"),
)


class ShowHeatMap(EditOperator):
    """Lay a heat map over the floor. It is never rendered. Press again after you have moved something"""

    bl_idname = "scenewright.show_heat_map"
    bl_label = "Show Heat Map"
    kind: EnumProperty(name="Map", description="What the map shows", items=KINDS, default="affordance")

    def edit(self, bench: Workbench) -> None:
        from ..blender.overlay import remove_overlay

        if self.kind == "none":
            remove_overlay(bench.room)
        else:
            show_heat(bench.room, bench.scene, self.kind, bench.model)


def show_heat(room: bpy.types.Collection, scene: "Scene", kind: str, model: "Model") -> None:
    from ..blender.overlay import show_overlay
    from ..grammar import affordance_map, trajectory_map

    show_overlay(room, scene, kind, affordance_map(scene, model) if kind == "affordance" else trajectory_map(scene))


CLASSES = (ShowHeatMap,)
