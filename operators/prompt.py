# Blender declares a property by a call in place of a type.
# mypy: disable-error-code="valid-type"
"""Generate from Prompt, and Refine. A click does not wait for the model; a script's call does."""

import time
from pathlib import Path
from typing import Any

import bpy

from . import programs
from .base import Result, RoomOperator
from .library import chosen_library
from .prompt_options import SESSION, ModelOptions, VariantOption
from .workbench import EditOperator, current_room

_TICK = 0.05  # seconds


class Conversation(RoomOperator):
    """Hands a job to a worker, shows what it hears, and applies the result."""

    bl_options = {"UNDO"}  # noqa: RUF012

    @classmethod
    def poll(cls, context: bpy.types.Context | None) -> bool:
        if not bpy.app.online_access:
            cls.poll_message_set("Allow Online Access in Preferences > System > Network, or start with --online-mode")
            return False
        if SESSION.busy:
            cls.poll_message_set("The model is at work. Esc cancels")
            return False
        return super().poll(context)

    def job(self, context: Any) -> dict[str, Any]:
        raise NotImplementedError

    def apply(self, context: Any, program: str, shapes: dict[str, Any]) -> bpy.types.Collection:
        raise NotImplementedError

    def execute(self, context: Any) -> Result:
        try:
            result = self._begin(context)
            while not result:
                time.sleep(_TICK)
                result = self._listen(context)
            return result
        finally:
            SESSION.end(SESSION.status, failed=SESSION.failed)

    def invoke(self, context: Any, event: Any) -> Result:
        if bpy.app.background:  # where timers do not fire
            return self.execute(context)
        if result := self._begin(context):
            return result
        self._timer = context.window_manager.event_timer_add(_TICK, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> Result:
        if (event.type, event.value) == ("ESC", "PRESS") or not SESSION.busy:
            self.cancel(context)
            return {"CANCELLED"}
        if event.type != "TIMER":
            return {"PASS_THROUGH"}
        before, result = SESSION.status, {"CANCELLED"}
        try:
            result = self._listen(context) or {"PASS_THROUGH"}  # type: ignore[assignment]
        finally:
            if result != {"PASS_THROUGH"}:
                self.cancel(context)
        if SESSION.status != before:
            _show_status(context)
        return result  # type: ignore[return-value]

    def cancel(self, context: Any) -> None:
        """Blender calls this too, before it loads another file or quits."""
        if SESSION.busy:
            SESSION.end("Cancelled. The replies so far are saved")
        context.window_manager.event_timer_remove(self._timer)
        _show_status(context)

    def _begin(self, context: Any) -> Result | None:
        """Returns a result only if it failed."""
        from ..prompt.conversation import valid_prompt
        from ..scene import InputError

        options: Any = self
        self._outcome: dict[str, Any] | None = None
        try:
            self._library = chosen_library(context.scene, self.report)
            job = {
                "text": valid_prompt(options.text),
                "model": options.model,
                "replies": str(_replies() / f"take_{options.take}"),
                "library": [str(folder) for folder in self._library.folders] if self._library else [],
            }
            job |= {"program": None, "earlier": None, "variant": 0} | self.job(context)
            SESSION.begin().send(job, SESSION.key)
        except (InputError, OSError) as error:
            return self._fail(str(error))
        return None

    def _listen(self, context: Any) -> Result | None:
        from ..scene import InputError

        for event in SESSION.busy.events() if SESSION.busy and not self._outcome else ():
            if "result" in event or "error" in event:
                self._outcome = event
                break
            SESSION.status = event.get("step") or event["note"]
            if "note" in event:
                print(f"Scenewright: {event['note']}")
        if not (outcome := self._outcome):
            return None
        tokens = outcome.get("tokens", "").capitalize()
        if "error" in outcome:
            return self._fail(f"{outcome['error'].rstrip('.')}. {tokens}".strip())
        if context.mode != "OBJECT":
            SESSION.status = "Ready. Switch to Object Mode to get it"
            return None
        try:
            room = self.apply(context, **outcome["result"])
        except (InputError, OSError) as error:
            return self._fail(str(error))
        SESSION.end(tokens)
        programs.report_state(room, self.report, tokens)
        return {"FINISHED"}

    def _fail(self, cause: str) -> Result:
        SESSION.end(cause[:1].upper() + cause[1:], failed=True)
        self.report({"ERROR"}, SESSION.status.replace(". ", ".\n"))  # a report does not wrap
        return {"CANCELLED"}


class Prompt(Conversation, ModelOptions, VariantOption):
    """Have a language model write the scene that you describe, and add it. This sends your words to the API"""

    bl_idname = "scenewright.prompt"
    bl_label = "Generate from Prompt"

    text: bpy.props.StringProperty(name="Prompt", description="Any place, indoors or out, real or imagined")

    def job(self, context: Any) -> dict[str, Any]:
        self._area = context.area
        return {"variant": self.variant}

    def apply(self, context: Any, program: str, shapes: dict[str, Any]) -> bpy.types.Collection:
        from ..blender import look_into

        given = {"prompt": self.text.strip(), "shapes": shapes}
        room = programs.add_program(program, context.scene, context.view_layer, self._library, given)
        if self._area and self._area in context.screen.areas[:]:
            look_into(room, self._area.spaces.active)
        return room


class Refine(Conversation, ModelOptions):
    """Have a language model change the active room's program. This sends your words and the program to the API"""

    bl_idname = "scenewright.refine"
    bl_label = "Refine"

    text: bpy.props.StringProperty(name="Change", description="What to change")

    @classmethod
    def poll(cls, context: bpy.types.Context | None) -> bool:
        if context and (reason := EditOperator.obstacle(context)):
            cls.poll_message_set(reason)
            return False
        return super().poll(context)

    def job(self, context: Any) -> dict[str, Any]:
        from ..blender.workspace import document_of

        room = current_room(context)
        assert room, "poll found one"
        text = programs.text_of(room)
        # Undo makes every reference to Blender's data stale, and the user may undo while the model writes.
        self._room = room.session_uid
        self._sent = text.as_string() if text else programs.converted(room, context.view_layer)
        return {"program": self._sent, "earlier": document_of(room).to_dict()}

    def apply(self, context: Any, program: str, shapes: dict[str, Any]) -> bpy.types.Collection:
        from ..blender import rooms_in

        room = next((room for room in rooms_in(context.scene) if room.session_uid == self._room), None)
        if room is None:
            return programs.add_program(program, context.scene, context.view_layer, self._library, {"shapes": shapes})
        text = programs.text_of(room)
        edited = text.as_string() if text else self._sent
        if not text and programs.converted(room, context.view_layer) == self._sent:
            programs.convert(room, context.view_layer)
        if stayed := programs.set_program(room, program, context.view_layer, self._library, shapes):
            self.report({"WARNING"}, stayed)
        if edited != self._sent:
            kept = programs.new_text(f"{room.name} before refining", edited)
            self.report({"WARNING"}, f"You edited the program meanwhile. Your version is in the text {kept.name!r}")
        return room


def _replies() -> Path:
    try:
        return Path(bpy.utils.extension_path_user(__name__.removesuffix(".operators.prompt"), path="replies"))
    except ValueError:  # it is not installed as an extension
        return Path(bpy.utils.user_resource("DATAFILES", path="scenewright/replies"))


def _show_status(context: Any) -> None:
    if context.workspace:
        context.workspace.status_text_set(f"Scenewright: {SESSION.status}  (Esc cancels)" if SESSION.busy else None)
    for area in context.screen.areas if context.screen else ():
        for region in area.regions if area.type == "VIEW_3D" else ():
            if region.type == "UI":
                region.tag_redraw()


CLASSES = (Prompt, Refine)
