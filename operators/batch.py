"""Start Batch: the `generate` command in a process of its own. A click does not wait for it; a script's call does."""

import subprocess
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

import bpy

from .base import Result
from .library import chosen_folders
from .options import BatchOptions, RenderOptions, RoomOptions

_TICK = 0.25  # seconds
_TAIL = 4000  # bytes of the log
_GRACE = 10  # seconds to stop in


class Batch:
    """The one batch of this Blender. Its scenes are on disk, so nothing of it is saved with the file."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.share, self.status = 0.0, ""

    def start(self, line: list[str]) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="scenewright-", ignore_cleanup_errors=True)
        self._log = Path(self._scratch.name) / "log"
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(line, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=log)
        self.share, self.status = 0.0, "Starting"

    def follow(self) -> int | None:
        """The exit status, once it has ended."""
        from ..dataset import read_progress

        assert self.process
        code = self.process.poll()
        with self._log.open("rb") as log:
            log.seek(max(self._log.stat().st_size - _TAIL, 0))
            tail = log.read().decode(errors="replace")
        if progress := read_progress(tail):
            self.share = progress.done / progress.total
            self.status = f"{progress.done} of {progress.total}" + (f", {progress.left} left" if progress.left else "")
        if code:
            causes = [line.removeprefix("scenewright: ") for line in tail.splitlines() if "scenewright" in line]
            self.status = causes[-1] if causes else f"The batch ended with status {code}"
        if code is not None:
            self.stop()
        return code

    def stop(self) -> None:
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(_GRACE)
            except subprocess.TimeoutExpired:
                self.process.kill()
            self.process = None
            self._scratch.cleanup()


BATCH = Batch()


class StartBatch(bpy.types.Operator, RoomOptions, RenderOptions, BatchOptions):
    """Make a dataset of many rooms in the background, with the settings above. The same settings go on with it later"""

    bl_idname = "scenewright.start_batch"
    bl_label = "Start Batch"

    @classmethod
    def poll(cls, context: Any) -> bool:
        cls.poll_message_set("A batch is running")
        return not BATCH.process

    @classmethod
    def unregister(cls) -> None:
        BATCH.stop()

    def execute(self, context: Any) -> Result:
        if not self._start(context):
            return {"CANCELLED"}
        try:
            assert BATCH.process
            BATCH.process.wait()
            return self._ended(BATCH.follow())
        finally:
            BATCH.stop()

    def invoke(self, context: Any, event: Any) -> Result:
        if bpy.app.background:  # where timers do not fire
            return self.execute(context)
        if not self._start(context):
            return {"CANCELLED"}
        self._timer = context.window_manager.event_timer_add(_TICK, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> Result:
        if event.type != "TIMER":
            return {"PASS_THROUGH"}
        before, cancelled = BATCH.status, not BATCH.process
        code = None if cancelled else BATCH.follow()
        for area in context.screen.areas if code is not None or BATCH.status != before else ():
            for region in (region for region in area.regions if region.type == "UI"):
                region.tag_redraw()
        if code is None and not cancelled:
            return {"PASS_THROUGH"}
        context.window_manager.event_timer_remove(self._timer)
        return {"CANCELLED"} if cancelled else self._ended(code)

    def cancel(self, context: Any) -> None:
        """Blender calls this before it loads another file or quits."""
        BATCH.stop()
        context.window_manager.event_timer_remove(self._timer)

    def _start(self, context: Any) -> bool:
        from ..dataset import command_line
        from ..scene import InputError

        try:
            self._out = self.folder() / "dataset"
            size = self.floor_size()
            options = asdict(self.look()) | {
                "out": self._out,
                "count": self.count,
                "seed": self.seed,
                "size": size and f"{size[0]}x{size[1]}",
                "model": self.model and Path(bpy.path.abspath(self.model)).expanduser(),
                "views": self.views,
                "resolution": "x".join(map(str, self.resolution)),
                "engine": self.engine,
                "jobs": self.jobs,
            }
            given = [f"--{name}={value}" for name, value in options.items() if value not in (None, "")]
            given += [f"--library={folder}" for folder in chosen_folders(context.scene)]
            BATCH.start(command_line("generate", *given, "--", "all" if self.all_types else self.room_type))
        except (InputError, OSError) as error:
            self.report({"ERROR"}, str(error))
        return bool(BATCH.process)

    def _ended(self, code: int | None) -> Result:
        if code:
            self.report({"ERROR"}, BATCH.status)
            return {"CANCELLED"}
        BATCH.status = f"{self.count} rooms are done"
        self.report({"INFO"}, f"{BATCH.status}, in {self._out}")
        return {"FINISHED"}


class CancelBatch(bpy.types.Operator):
    """Stop the batch. Finished rooms are kept, and Start Batch goes on from there"""

    bl_idname = "scenewright.cancel_batch"
    bl_label = "Cancel"

    @classmethod
    def poll(cls, context: Any) -> bool:
        cls.poll_message_set("No batch is running")
        return bool(BATCH.process)

    def execute(self, context: Any) -> Result:
        BATCH.stop()
        BATCH.status = f"Stopped at {BATCH.status.partition(',')[0].lower()}"
        return {"FINISHED"}


CLASSES = (StartBatch, CancelBatch)
