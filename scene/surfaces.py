"""Where things can rest on built-in furniture.

The sampler puts things on these surfaces, and `assets` builds each mesh to have them. Both read this one table, so a
room is the same from Python as from the command, and neither imports the other.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

BOARD = 0.02  # thickness of a shelf board and of a bookshelf's side
RACK_POST = 0.04
TAP_HEIGHT = 0.22  # a sink's box ends at the top of its tap
SINK_LEDGE = 0.12  # level strip behind the basin
HEADBOARD = 0.08
PILLOW_ZONE = 0.52
SOFA_ARM = 0.17
SOFA_BACK = 0.32  # frame and back cushions

_LEVEL_TOPS = frozenset(
    {"nightstand", "desk", "dining_table", "coffee_table", "side_table", "workbench", "dresser", "cabinet", "tv_stand"}
    | {"wardrobe", "shelf", "counter", "stove", "fridge", "dishwasher", "washing_machine", "bench", "ottoman", "box"}
)


@dataclass(frozen=True)
class Surface:
    """A level patch in an object's own frame: origin at the middle of its bottom, front toward -y."""

    z: float
    x: tuple[float, float]
    y: tuple[float, float]
    headroom: float = math.inf
    round: bool = False  # the ellipse within x and y


def surfaces(category: str, name: str, size: Sequence[float]) -> list[Surface]:
    """The surfaces of the built-in mesh for this object, lowest first."""
    width, depth, height = size
    right, back = width / 2, depth / 2
    if category in _LEVEL_TOPS:
        rim = 0.02
        return [Surface(height, (rim - right, right - rim), (rim - back, back - rim), round=is_round(name))]
    if category == "bed":
        head = back - HEADBOARD - 0.01
        return [Surface(min(0.52, 0.6 * height), (0.08 - right, right - 0.08), (head - PILLOW_ZONE, head))]
    if category in ("sofa", "armchair"):
        inner = right - SOFA_ARM - 0.02
        return [Surface(min(0.45, 0.55 * height), (-inner, inner), (0.08 - back, back - SOFA_BACK))]
    if category == "sink":
        ledge, level = (back - SINK_LEDGE, back - 0.01), max(height - TAP_HEIGHT, 0.4 * height)
        return [Surface(level, (0.03 - right, -0.12), ledge), Surface(level, (0.12, right - 0.03), ledge)]
    if category == "bookshelf":
        return _boards(size, lowest=0.08, pitch=0.36, side=BOARD)
    if category == "rack":
        return _boards(size, lowest=0.12, pitch=0.45, side=RACK_POST)
    return []


def is_round(name: str) -> bool:
    return "round" in name.lower().split()


def _boards(size: Sequence[float], lowest: float, pitch: float, side: float) -> list[Surface]:
    """Evenly spaced boards, the last of which is the top."""
    width, depth, height = size
    lowest = min(lowest, height / 4)
    bays = max(1, round((height - lowest) / pitch))
    step = (height - lowest) / bays
    x, y = (side + 0.005 - width / 2, width / 2 - side - 0.005), (0.01 - depth / 2, depth / 2 - BOARD)
    inner = [Surface(lowest + bay * step, x, y, headroom=step - 2 * BOARD) for bay in range(bays)]
    return [*inner, Surface(height, x, y)]
