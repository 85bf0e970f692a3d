"""What every operator does alike."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

import bpy

Report = Callable[[Any, str], None]
Result = set[Literal["RUNNING_MODAL", "CANCELLED", "FINISHED", "PASS_THROUGH", "INTERFACE"]]


class RoomOperator(bpy.types.Operator):
    """Turns a mistake of the user's into a report."""

    needs_object_mode = True

    @classmethod
    def poll(cls, context: bpy.types.Context | None) -> bool:
        if context is None or context.scene is None or (cls.needs_object_mode and context.mode != "OBJECT"):
            cls.poll_message_set("Switch to Object Mode first")
            return False
        return True

    def execute(self, context: bpy.types.Context | None) -> Result:
        from ..scene import InputError

        assert context and context.scene and context.view_layer
        try:
            self.run(context.scene, context.view_layer)
        except (InputError, OSError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}

    def run(self, scene: bpy.types.Scene, layer: bpy.types.ViewLayer) -> None:
        raise NotImplementedError


@contextmanager
def without_collecting() -> Iterator[None]:
    """What lives through a collection leads to a full one, which in Blender takes as long as a slider's whole step."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'s' * (count != 1)}"
