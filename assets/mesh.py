"""What `assets` hands to a renderer: plain arrays and descriptions, with no Blender in them."""

from dataclasses import dataclass
from typing import Literal

from ..scene.boxes import Array

Finish = Literal[
    "paint",  # satin lacquer
    "plaster",
    "wood",
    "fabric",
    "leather",
    "metal",  # brushed
    "chrome",
    "plastic",
    "rubber",
    "ceramic",  # glossy: glaze, enamel, car paint
    "stone",
    "paper",
    "leaf",
    "glass",  # clear, and lets light through
    "mirror",
    "screen",
    "shade",  # a lampshade or diffuser, which glows
    "planks",
    "tiles",
    "carpet",
    "concrete",
    "glow",  # shines in its own colour: flames, neon, lit screens
    "rock",
    "masonry",  # courses of large stones
    "bricks",
    "water",
    "tinted",  # dark glass
    "drape",  # cloth that light comes through
    "striped",  # cloth, as is the next
    "plaid",
    "wicker",
    "oils",  # brushed-on paint
    "abstract",  # a whole painting
    "staves",  # a wooden worktop
    "marble",
    "parquet",
    "panelling",  # upright boards
    "subway",  # small oblong tiles
    "mosaic",  # small square tiles
    "chequer",
    "wallpaper",
    "blocks",  # painted blockwork
    "cobbles",
    "flagstones",
    "plates",  # of metal
    "grass",
    "sand",
    "earth",
]


@dataclass(frozen=True)
class Material:
    finish: Finish
    color: str  # six hex digits, sRGB


@dataclass(frozen=True)
class Bulb:
    """Where a lamp's light comes from, in the mesh's frame. No opaque part lies within `radius` of it."""

    position: tuple[float, float, float]
    radius: float
    lumens: float
    color: str | None = None  # six hex digits; None is the warm white of the room's lamps


@dataclass(frozen=True, eq=False)
class Mesh:
    """Triangles that fill an object's box. The origin is the middle of the bottom, and the front is -y.

    Shading is smooth across shared vertices, so a sharp edge has its vertices doubled.
    """

    vertices: Array  # float32 [V, 3]
    triangles: Array  # int32 [T, 3], counter-clockwise seen from outside
    material_indices: Array  # int32 [T]
    materials: tuple[Material, ...]
    bulbs: tuple[Bulb, ...] = ()
    grain: Array | None = None  # [V, 3]: added to a vertex, it gives a place in the timber, with x along the grain
