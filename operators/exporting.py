# Blender declares a property by a call in place of a type.
# mypy: disable-error-code="valid-type"
"""Export Room."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty

from .base import Result
from .workbench import EditOperator, Workbench, current_room

_SUFFIXES = {"glb": ".glb", "usd": ".usd", "mjcf": ".xml", "document": ".json"}


class ExportRoom(EditOperator):
    """Write the room as it now is to a file for another program"""

    bl_idname = "scenewright.export_room"
    bl_label = "Export Room"
    bl_options = set()  # noqa: RUF012
    filepath: StringProperty(name="File", description="Its ending chooses the format", subtype="FILE_PATH")
    check_existing: BoolProperty(name="Warn", description="Of a file that exists", default=True, options={"HIDDEN"})
    format: EnumProperty(
        name="Format",
        description="Sets the file's ending",
        items=(
            ("glb", "glTF", "Meshes and materials in one file"),
            ("usd", "USD", "Meshes and materials, with textures beside it"),
            ("mjcf", "MuJoCo", "Masses and collision shapes"),
            ("document", "Scene Document", "Boxes and categories, for generate --room, check and learn"),
        ),
    )

    def check(self, context: Any) -> bool:
        """The file browser calls this, so that the name that it shows, and warns of, is the one that is written."""
        typed, path = self.filepath, Path(self.filepath)
        stem = typed.removesuffix(path.suffix) if path.suffix.lower() in _SUFFIXES.values() else typed
        self.filepath = stem + _SUFFIXES[self.format] if bpy.path.basename(typed) else typed
        return bool(self.filepath != typed)

    def invoke(self, context: Any, event: Any) -> Result:
        room = current_room(context)
        self.filepath = bpy.path.clean_name(room.name if room else "room").lower() + _SUFFIXES[self.format]
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def edit(self, bench: Workbench) -> None:
        from ..blender.exports import export_edited_room

        path = Path(bpy.path.abspath(self.filepath)).expanduser()
        if path.suffix.lower() == _SUFFIXES["document"]:
            path.write_text(bench.scene.to_json(), encoding="utf-8")
        else:
            export_edited_room(bench.room, bench.layer, path)
        self.report({"INFO"}, f"Wrote {path}")


CLASSES = (ExportRoom,)
