"""Where things can rest on built-in furniture.

The sampler puts things on these surfaces, and `assets` builds each mesh to have them. Both read this one table, so a
room is the same from Python as from the command, and neither imports the other.
"""

import itertools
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
SEAT_EDGE = 0.04  # the rounded edge of a seat cushion, on which nothing rests

_LEVEL_TOPS = frozenset(
    {"nightstand", "desk", "dining_table", "coffee_table", "side_table", "workbench", "dresser", "cabinet", "tv_stand"}
    | {"wardrobe", "shelf", "counter", "stove", "fridge", "dishwasher", "washing_machine", "bench", "ottoman", "box"}
)
# Soft edges, and doors that stand out from the body, leave less of these tops level.
_WIDE_RIMS = {"ottoman": 0.06, "bench": 0.04, "fridge": 0.06, "washing_machine": 0.05, "box": 0.03, "stove": 0.05}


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
    return [patch for patch in _patches(category, name, size) if patch.x[0] < patch.x[1] and patch.y[0] < patch.y[1]]


def is_round(name: str) -> bool:
    return "round" in name.lower().split()


def mattress_height(height: float) -> float:
    return min(0.52, 0.6 * height)


def sink_level(height: float) -> float:
    """The height of a sink's worktop or rim."""
    return max(height - TAP_HEIGHT, 0.4 * height)


def _patches(category: str, name: str, size: Sequence[float]) -> list[Surface]:
    width, depth, height = size
    right, back = width / 2, depth / 2
    if category == "box" and "toolbox" in name.lower():
        return []  # its handle is on top
    if category in _LEVEL_TOPS:
        rim = _WIDE_RIMS.get(category, 0.02)
        return [Surface(height, (rim - right, right - rim), (rim - back, back - rim), round=is_round(name))]
    if category == "bed":
        head = back - HEADBOARD - 0.01
        return [Surface(mattress_height(height), (0.08 - right, right - 0.08), (head - PILLOW_ZONE, head))]
    if category in ("sofa", "armchair"):
        return _seat_cushions(size)
    if category == "sink":
        ledge, level = (back - SINK_LEDGE, back - 0.01), sink_level(height)
        return [Surface(level, (0.03 - right, -0.12), ledge), Surface(level, (0.12, right - 0.03), ledge)]
    if category == "bookshelf":
        return _boards(size, lowest=0.08, pitch=0.36, side=BOARD)
    if category == "rack":
        return _boards(size, lowest=0.12, pitch=0.45, side=RACK_POST)
    return []


def _seat_cushions(size: Sequence[float]) -> list[Surface]:
    """One surface to a cushion, from left to right. The outer cushions are squeezed a little by the arms."""
    width, depth, height = size
    span = width - 2 * SOFA_ARM + SEAT_EDGE
    count = min(max(1, int(span / 0.58)), 12)
    seams = [span * (index / count - 0.5) for index in range(count + 1)]
    z, y = min(0.45, 0.55 * height), (0.08 - depth / 2, depth / 2 - SOFA_BACK)
    return [Surface(z, (left + SEAT_EDGE, right - SEAT_EDGE), y) for left, right in itertools.pairwise(seams)]


def _boards(size: Sequence[float], lowest: float, pitch: float, side: float) -> list[Surface]:
    """Evenly spaced boards, the last of which is the top."""
    width, depth, height = size
    lowest = min(lowest, height / 4)
    bays = max(1, round((height - lowest) / pitch))
    step = (height - lowest) / bays
    x, y = (side + 0.005 - width / 2, width / 2 - side - 0.005), (0.01 - depth / 2, depth / 2 - BOARD)
    inner = [Surface(lowest + bay * step, x, y, headroom=step - 2 * BOARD) for bay in range(bays)]
    return [*inner, Surface(height, x, y)]
