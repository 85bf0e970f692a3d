"""Writing scenes, one after another, into a dataset's folder."""

import importlib.util
import sys
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from ..scene import InputError, Scene, draw_plan
from ..scene.png import write_png
from .folder import Folder


@dataclass(frozen=True)
class Output:
    views: int = 1
    resolution: tuple[int, int] = (640, 480)
    engine: Literal["cycles", "eevee"] = "cycles"
    export: tuple[str, ...] = ()

    @property
    def needs_blender(self) -> bool:
        return bool(self.views or self.export)


def write_dataset(
    path: Path,
    count: int,
    make_scene: Callable[[int], Scene],
    source: dict[str, Any],
    output: Output,
    report: Callable[[str], None],
    attachments: Callable[[int], dict[str, bytes]] | None = None,
) -> list[Exception]:
    """Write those of scenes 0 to `count - 1` that `path` lacks. `source` says what they are made from, and
    `attachments` gives further files for a scene's folder, by name.

    One scene's failure does not cost the others: the errors are recorded and returned. But if the very first is
    refused, the input is at fault and the error is raised.
    """
    if output.needs_blender and "bpy" not in sys.modules and not importlib.util.find_spec("bpy"):
        raise InputError("rendering needs Blender: install the bpy package, or pass --views 0")
    folder, errors = Folder(path, source | asdict(output)), []
    if skipped := sum(index < count for index in folder.done):
        report(f"{skipped} of {count} scenes are in {path} already")
    try:
        for index in (index for index in range(count) if index not in folder.done):
            start = time.perf_counter()
            try:
                scene = make_scene(index)
                with folder.new_scene(index, (item.category for item in scene.objects)) as draft:
                    for name, content in (attachments(index) if attachments else {}).items():
                        (draft / name).write_bytes(content)
                    _write_scene(scene, draft, output)
            except OSError:
                raise
            except Exception as error:
                if isinstance(error, InputError) and not folder.done:
                    raise
                errors.append(error)
                folder.failed[index] = str(error) if isinstance(error, InputError) else repr(error)
                report(f"[{index + 1}/{count}] failed: {folder.failed[index]}")
            else:
                seconds = time.perf_counter() - start
                report(f"[{index + 1}/{count}] {scene.name}: {len(scene.objects)} objects, {seconds:.1f} s")
    finally:
        if folder.done or folder.failed:
            folder.save()
    return errors


def _write_scene(scene: Scene, folder: Path, output: Output) -> None:
    (folder / "scene.json").write_text(scene.to_json(), encoding="utf-8")
    write_png(folder / "plan.png", draw_plan(scene))
    if output.needs_blender:
        from ..blender import render_scene

        save_blend = "blend" in output.export
        render_scene(
            scene, folder, views=output.views, resolution=output.resolution, engine=output.engine, save_blend=save_blend
        )
