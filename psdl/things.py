"""The values that PSDL adds to Python's."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

SIDES = {"min": -1, "center": 0, "max": 1}
AXES = ("x", "y", "z")
EXTENTS = ("width", "depth", "height")


@dataclass(frozen=True)
class Support:
    name: str


STANDING, MOUNTED, FLOATING = SUPPORTS = Support("standing"), Support("mounted"), Support("floating")


@dataclass(eq=False, repr=False)
class Thing:
    """An object, or the scene itself. Any of its numbers but its size may be traced."""

    name: str
    size: tuple[float, ...]
    support: Support = STANDING
    opening: str | None = None  # "door" or "window"
    color: str | None = None
    line: int = 0
    category: str | None = None  # where the name is not to decide it
    clearance: float | None = None  # of an opening, where it claims less space than usual
    planes: list[Any] = field(default_factory=list)
    bottom: Any = 0.0
    has_height: bool = False
    facing: Any = None
    override: Any = -1  # repair's facing
    holder: "Thing | None" = None
    table: "Thing | None" = None
    pose: Any = None  # as last solved, until it is assigned to
    solved_with: Any = None  # the default facing that `pose` took


@dataclass(frozen=True, repr=False)
class Anchor:
    """`o.min`, `o.center` or `o.max`."""

    thing: Thing
    side: Any


@dataclass(frozen=True, repr=False)
class Toward:
    target: Any


@dataclass(frozen=True, eq=False, repr=False)
class Function:
    name: str
    call: Callable[..., Any]


@dataclass(frozen=True, eq=False, repr=False)
class Module:
    name: str
    members: dict[str, Any]
