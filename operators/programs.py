# Blender declares a property by a call in place of a type.
# mypy: disable-error-code="valid-type"
"""A room's program: its text block, and the sliders for its constants. The text is the truth, and sliders follow it."""

import math
from typing import Any

import bpy
from bpy.props import BoolProperty, CollectionProperty, FloatProperty, IntProperty, StringProperty

from .base import Report, counted, without_collecting
from .checking import forget_findings
from .heat_map import show_heat
from .options import model_at
from .workbench import MODEL, listed

PROGRAM = "scenewright_program"  # on a room's collection: its text block
_LARGEST = 2**31 - 1  # of Blender's whole numbers


def text_of(room: bpy.types.Collection | None) -> bpy.types.Text | None:
    text = room.get(PROGRAM) if room else None
    return text if isinstance(text, bpy.types.Text) else None


def new_text(title: str, program: str) -> bpy.types.Text:
    from ..blender.datablocks import readable

    text = bpy.data.texts.new(f"{readable(title)[:50]}.psdl")
    _write(text, program)
    return text


def add_program(
    program: str | bpy.types.Text,
    scene: bpy.types.Scene,
    layer: bpy.types.ViewLayer,
    library: Any = None,
    given: dict[str, Any] | None = None,
) -> bpy.types.Collection:
    """A new room. `given` may hold the `prompt` and the `shapes` for its document."""
    from ..blender import add_room
    from ..prompt.building import next_scene

    source, fields = program if isinstance(program, str) else program.as_string(), dict(given or {})
    document = next_scene(None, source, fields.pop("shapes", {}), library and library.furnish)
    document.extra |= fields
    room = add_room(document, scene, layer).collection
    room[PROGRAM] = new_text(document.name, source) if isinstance(program, str) else program
    _list_constants(room, source)
    return room


def converted(room: bpy.types.Collection, layer: bpy.types.ViewLayer) -> str:
    from ..blender import read_room
    from ..psdl.conversion import to_program

    return to_program(read_room(room, layer))


def convert(room: bpy.types.Collection, layer: bpy.types.ViewLayer) -> None:
    """The artist's moves are in the program now, so what they moved follows it again."""
    from ..blender.reading import identify
    from ..blender.stamps import is_ours, stamp_pose

    set_program(room, converted(room, layer), layer)
    for item in filter(is_ours, identify(room).values()):
        stamp_pose(item, moved=False)


def set_program(
    room: bpy.types.Collection,
    program: str,
    layer: bpy.types.ViewLayer,
    library: Any = None,
    shapes: dict[str, Any] | None = None,
) -> str:
    """Make the room, its text and its sliders those of `program`. One that fails changes nothing.

    Returns a sentence on what did not follow the program, if anything.
    """
    stayed = _run(room, program, layer, library, shapes or {})
    _list_constants(room, program)
    _refresh_heat_map(room, layer)
    return f"What you pinned or moved stays where it is: {listed(stayed)}" if stayed else ""


def report_state(room: bpy.types.Collection, report: Report, *more: str) -> None:
    from ..assets import mark_stand_ins
    from ..blender.workspace import document_of
    from ..psdl import find_slips, layout_errors

    document = document_of(room)
    errors, stand_ins = layout_errors(document), mark_stand_ins(document)
    wrong = errors and f"{counted(len(errors), 'layout error')}, such as: {errors[0].message}"
    doubts = [wrong, *map(str, find_slips(text.as_string())[:1] if (text := text_of(room)) else ()), stand_ins]
    sentences = [f"{room.name} has {counted(len(document.objects), 'object')}", *doubts, *more]
    report({"WARNING" if any(doubts) else "INFO"}, ". ".join(s[0].upper() + s[1:] for s in sentences if s))


def _run(room: Any, program: str, layer: bpy.types.ViewLayer, library: Any, shapes: dict[str, Any]) -> list[str]:
    """Returns the names of the objects that are not where the program has them."""
    from ..blender import update_room
    from ..blender.changes import Changes
    from ..blender.reading import take_reading
    from ..prompt.building import next_scene
    from ..psdl import is_from_program
    from ..psdl.conversion import origin_of
    from ..scene import InputError

    if room.library:
        raise InputError("This room is linked from another file")
    text, reading = text_of(room), take_reading(room, layer)
    old, shift = reading.stored, (0.0, 0.0)
    if not (text and is_from_program(old)):  # it is being converted
        old, shift = reading.scene, origin_of(reading.scene)
    new = next_scene(old, program, shapes, library and library.furnish)
    built = update_room(room, layer, new, shift=shift, changes=Changes(room, reading))
    if text is None:
        room[PROGRAM] = new_text(room.name, program)
    elif text.as_string() != program:
        _write(text, program)
    room.scenewright_program_error = ""
    forget_findings()
    now = {item.id: item.center for item in built.objects}
    return [item.name for item in new.objects if math.dist(item.center, now.get(item.id, item.center)) > 0.01]


def _refresh_heat_map(room: bpy.types.Collection, layer: bpy.types.ViewLayer) -> None:
    from ..blender import read_room
    from ..blender.overlay import overlay_kind

    if kind := overlay_kind(room):
        show_heat(room, read_room(room, layer), kind, model_at(str(room.get(MODEL, ""))))


def _write(text: bpy.types.Text, program: str) -> None:
    lines = program.split("\n")
    if len(lines) == len(text.lines):  # as after a slider's step; `from_string` is slow, and moves the cursor
        for old, new, held in zip(text.as_string().split("\n"), lines, text.lines, strict=True):
            if old != new:
                held.body = new
        return
    line = text.current_line_index
    text.from_string(program)
    text.cursor_set(min(line, len(text.lines) - 1))


def _list_constants(room: Any, program: str) -> None:
    from ..psdl.constants import constants_of

    room.scenewright_constants.clear()
    for name, number in constants_of(program).items():
        if abs(number.value) <= _LARGEST:
            constant = room.scenewright_constants.add()
            constant.is_whole = isinstance(number.value, int)
            setattr(constant, "count" if constant.is_whole else "value", number.value)
            constant.name = name  # last, because only a named one acts on a change


def _slid(constant: Any, context: Any) -> None:
    """An update cannot report, so a failure shows in the panel, and the room stays as it last ran."""
    room = constant.id_data
    if not constant.name or not (text := text_of(room)):
        return
    from ..psdl.constants import with_constant
    from ..scene import InputError

    try:
        value = constant.count if constant.is_whole else constant.value
        with without_collecting():
            _run(room, with_constant(text.as_string(), constant.name, value), context.view_layer, None, {})
    except InputError as error:
        room.scenewright_program_error = str(error)


class Constant(bpy.types.PropertyGroup):
    is_whole: BoolProperty()
    count: IntProperty(
        name="Constant",
        description="Drag to change it in the program. For finer steps, write it there with a decimal point",
        options=set(),
        update=_slid,
    )
    value: FloatProperty(
        name="Constant",
        description="Drag to change it in the program",
        step=1,
        precision=3,
        options=set(),
        update=_slid,
    )

    @classmethod
    def register(cls) -> None:
        types: Any = bpy.types
        types.Collection.scenewright_constants = CollectionProperty(type=cls)  # type: ignore[func-returns-value]
        types.Collection.scenewright_program_error = StringProperty()  # type: ignore[func-returns-value]

    @classmethod
    def unregister(cls) -> None:
        types: Any = bpy.types
        del types.Collection.scenewright_constants, types.Collection.scenewright_program_error


CLASSES = (Constant,)
