# Blender declares a property by a call in place of a type.
# mypy: disable-error-code="valid-type"
"""The libraries that the panel's generators draw on, and Scan Libraries."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import BoolProperty, StringProperty

from .base import Result

if TYPE_CHECKING:
    from ..assets.library import Library

Report = Callable[[Any, str], None]

_MOST_FILES_UNASKED = 12  # more would freeze the window for too long
_MOST_PROBLEMS_SHOWN = 20


class LibraryOptions(bpy.types.PropertyGroup):
    use_asset_libraries: BoolProperty(
        name="Asset Libraries", description="Furnish with the asset libraries in Preferences, under File Paths"
    )
    folder: StringProperty(
        name="Folder",
        description="Furnish with the .blend, glTF, OBJ and FBX models in this folder",
        subtype="DIR_PATH",
        options={"PATH_SUPPORTS_BLEND_RELATIVE"},
    )
    pack: BoolProperty(name="Pack", description="Copy .blend assets into this file, in place of linking them")

    @classmethod
    def register(cls) -> None:
        bpy.types.Scene.scenewright_library = bpy.props.PointerProperty(type=cls)  # type: ignore[attr-defined, func-returns-value]

    @classmethod
    def unregister(cls) -> None:
        del bpy.types.Scene.scenewright_library  # type: ignore[attr-defined]


def chosen_folders(scene: Any) -> list[Path]:
    options, preferences = scene.scenewright_library, bpy.context.preferences
    listed: Any = preferences.filepaths.asset_libraries if preferences and options.use_asset_libraries else []
    # Blender lists a "User Library" whether or not that folder exists.
    folders = [Path(entry.path) for entry in listed if entry.path and getattr(entry, "enabled", True)]
    folders = [folder.expanduser() for folder in folders if folder.expanduser().is_dir()]
    return [*folders, Path(bpy.path.abspath(options.folder))] if options.folder else folders


def chosen_library(scene: bpy.types.Scene, report: Report) -> "Library | None":
    """None where the panel names no library. Raises `InputError` if many files have yet to be scanned."""
    from ..blender.library_models import is_open
    from ..scene import InputError

    if not (library := _unread(scene)):
        return None
    for _, count in library.index():
        if count > _MOST_FILES_UNASKED and not bpy.app.background:
            raise InputError(f"{count} files in the libraries are new or changed. Press Scan Libraries first")
        time.sleep(0.005)
    in_blend_files = (model for model in library.models if model.asset.file.lower().endswith(".blend"))
    own = {model for model in in_blend_files if is_open(Path(model.asset.library, model.asset.file))}
    library.models = [model for model in library.models if model not in own]
    if library.problems or not library.models:
        report({"WARNING"}, f"{_summary(library)}. Scan Libraries says more")
    return library


class ScanLibraries(bpy.types.Operator):
    """Read the libraries' new and changed files, in the background. Esc stops it, and keeps what has been read"""

    bl_idname = "scenewright.scan_libraries"
    bl_label = "Scan Libraries"

    @classmethod
    def poll(cls, context: bpy.types.Context | None) -> bool:
        cls.poll_message_set("Choose a folder, or turn on the asset libraries and add one in Preferences")
        return bool(context and context.scene and chosen_folders(context.scene))

    def execute(self, context: Any) -> Result:
        self._start(context)
        while (result := self._step(context)) == {"PASS_THROUGH"}:
            time.sleep(0.005)
        return result

    def invoke(self, context: Any, event: Any) -> Result:
        self._start(context)
        self._timer = context.window_manager.event_timer_add(0.05, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> Result:
        if event.type not in ("TIMER", "ESC"):
            return {"PASS_THROUGH"}
        result: Result = self._step(context) if event.type == "TIMER" else {"CANCELLED"}
        if result != {"PASS_THROUGH"}:
            self.cancel(context)
        return result

    def cancel(self, context: Any) -> None:
        self._steps.close()
        context.window_manager.event_timer_remove(self._timer)
        context.workspace.status_text_set(None)

    def _start(self, context: Any) -> None:
        library = _unread(context.scene)
        assert library, "poll found a folder"
        self._library, self._steps = library, library.index()

    def _step(self, context: Any) -> Result:
        from ..scene import InputError

        try:
            progress = next(self._steps, None)
        except (InputError, OSError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        if progress:
            if context.workspace and hasattr(self, "_timer"):
                context.workspace.status_text_set(f"Scanning libraries: {progress[0]} of {progress[1]}. Esc stops")
            return {"PASS_THROUGH"}
        for problem in self._library.problems[:_MOST_PROBLEMS_SHOWN]:
            self.report({"WARNING"}, problem)
        self.report({"INFO"}, _summary(self._library))
        return {"FINISHED"}


def _unread(scene: Any) -> "Library | None":
    from ..assets.library import Library

    folders = chosen_folders(scene)
    return Library.of(*folders, pack=scene.scenewright_library.pack) if folders else None


def _summary(library: "Library") -> str:
    return f"Libraries: {len(library.models)} models, {len(library.problems)} problems"


CLASSES = (LibraryOptions, ScanLibraries)
