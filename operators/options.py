# Blender declares a property by a call in place of a type.
# mypy: disable-error-code="valid-type"
"""The options of the operators, which the panel also keeps from click to click."""

import functools

import bpy
from bpy.props import EnumProperty, FloatVectorProperty, IntProperty, IntVectorProperty, StringProperty


@functools.cache  # Blender needs these strings kept alive
def _room_types() -> list[tuple[str, str, str]]:
    from ..scene.vocabulary import ROOM_TYPES

    return [(word, word.replace("_", " ").title(), "") for word in ROOM_TYPES]


class RoomOptions:
    room_type: EnumProperty(name="Type", description="The kind of room", items=lambda _self, _context: _room_types())
    seed: IntProperty(name="Seed", description="The same seed gives the same room", soft_min=0)
    size: FloatVectorProperty(
        name="Size",
        description="Width and depth of the floor. With both at 0 the seed decides",
        size=2,
        subtype="XYZ_LENGTH",
        unit="LENGTH",
        soft_min=0,
        soft_max=20,
    )


class RenderOptions:
    directory: StringProperty(
        name="Folder",
        description="Each render goes into a new numbered folder within this one",
        subtype="DIR_PATH",
        options={"PATH_SUPPORTS_BLEND_RELATIVE"},
    )
    views: IntProperty(name="Views", description="How many different views to render", default=1, min=1, soft_max=10)
    resolution: IntVectorProperty(
        name="Resolution", description="Width and height of each view", size=2, default=(640, 480), subtype="XYZ"
    )
    engine: EnumProperty(
        name="Engine",
        description="What renders the picture. Ground truth is exact with either",
        items=(("cycles", "Cycles", "Path tracing"), ("eevee", "EEVEE", "Rasterizing, on the graphics card")),
    )


class PanelOptions(bpy.types.PropertyGroup, RoomOptions, RenderOptions):
    automatic_size: bpy.props.BoolProperty(
        name="Automatic Size", description="Let the seed decide the size and shape of the floor", default=True
    )
    size: FloatVectorProperty(**RoomOptions.__annotations__["size"].keywords, default=(4.0, 3.5))

    @classmethod
    def register(cls) -> None:
        bpy.types.Scene.scenewright = bpy.props.PointerProperty(type=cls)  # type: ignore[attr-defined, func-returns-value]

    @classmethod
    def unregister(cls) -> None:
        del bpy.types.Scene.scenewright  # type: ignore[attr-defined]


CLASSES = (PanelOptions,)
