"""The scene that a program builds: the template's calls, and reading and assigning coordinates."""

import re
from collections.abc import Callable
from typing import Any

from ..scene import fields
from ..scene.document import MAX_CORNERS, MAX_METRES
from ..scene.floor import Floor, tidy_polygon
from ..scene.look import Look
from ..scene.vocabulary import as_word
from . import poses
from .library import as_functions
from .limits import MAX_OBJECTS, ProgramError
from .tape import apply, pin, value_of
from .things import EXTENTS, MOUNTED, SUPPORTS, Anchor, Support, Thing, Toward
from .values import NUMBERS, Values, bounded, describe, number, truth

_MAX_PLANES = 12  # past this, assignments that later ones replace are forgotten
_MAX_NAME = 200


class Stage:
    def __init__(self, values: Values) -> None:
        self.values, self.budget = values, values.budget
        self.line = 0  # of the call being made
        self.title = "scene"
        self.scene = Thing("scene", ())
        self.things: list[Thing] = []
        self.outline: list[tuple[float, float]] | None = None
        self.outline_line = 0
        self.surfaces: dict[str, dict[str, str | None]] = {}
        self.look: dict[str, str | None] = {}
        self.outdoor = False
        self.frame: Any = poses.SCENE_POSE
        self._walls: tuple[poses.Wall, ...] = ()
        self._first_named: dict[str, Thing] = {}

    def names(self) -> dict[str, Any]:
        calls = as_functions(
            {
                "set_title": self._set_title,
                "set_size": self._set_size,
                "set_floor": self._set_floor,
                "set_floor_asset": lambda name, color=None: self._set_surface("floor_asset", name, color),
                "set_wall_asset": self._set_wall_asset,
                "Object": self._object,
                "Door": self._opening("door"),
                "Window": self._opening("window"),
                "set_light": self._set_light,
                "set_coordinate_frame": self._set_frame,
                "toward": lambda other: Toward(self._target(other, exactly=True)),
                "heading": lambda degrees: apply(lambda angle: angle / 90 % 4, number(degrees, "the heading")),
                "opposite": lambda d: apply(lambda turns: (turns + 2) % 4, number(d, "the direction")),
            }
        )
        directions = {name: turns for turns, name in enumerate(poses.DIRECTIONS)}
        return calls | directions | {support.name.upper(): support for support in SUPPORTS} | {"scene": self.scene}

    @property
    def floor(self) -> list[tuple[float, float]]:
        width, depth, _ = self.size(self.scene)
        return self.outline or [(u * width / 2, v * depth / 2) for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1))]

    def size(self, thing: Thing) -> tuple[float, ...]:
        if not thing.size:
            raise ProgramError("the scene has no size yet: call set_size(width, depth, height) first")
        return thing.size

    def pose(self, thing: Thing) -> Any:
        if thing is self.scene:
            return poses.SCENE_POSE
        facing, basis = thing.facing, None
        if facing is None:
            first = self._first_named[thing.name]
            basis = self._walls, poses.SCENE_POSE if first is thing else self.pose(first)
        if thing.pose is None or thing.solved_with != basis:
            aims = isinstance(value_of(facing), poses.Target) and value_of(facing).exactly
            self.budget.spend(4 + len(thing.planes) * (24 if aims else 2))
            if basis:
                self.budget.spend(len(thing.planes) * (len(thing.planes) + len(self._walls)) // 2)
                facing = apply(poses.default_facing, self._walls, apply(_turns, basis[1]), *thing.planes)
            thing.pose = apply(poses.solve, thing.size[0] / 2, thing.size[1] / 2, facing, thing.override, *thing.planes)
            thing.solved_with = basis
        return thing.pose

    def read_facing(self, thing: Thing) -> Any:
        return apply(_turns, self.pose(thing))

    def read(self, anchor: Anchor, axis: Any) -> Any:
        width, depth, height = self.size(anchor.thing)
        self.budget.spend(2)
        if value_of(axis) == 2:
            return bounded(apply(_level, anchor.thing.bottom, anchor.side, height / 2))
        pose = self.pose(anchor.thing)
        return bounded(apply(poses.coordinate, pose, width / 2, depth / 2, self.frame, axis, anchor.side))

    def assign(self, anchor: Anchor, axis: Any, value: Any) -> None:
        thing = self.movable(anchor.thing)
        self.budget.spend(3)
        if value_of(axis) == 2:
            thing.bottom, thing.has_height = apply(_level, value, anchor.side, -thing.size[2] / 2), True
        else:
            self.constrain(thing, apply(poses.plane, self.frame, axis, anchor.side, value))

    def constrain(self, thing: Thing, plane: Any) -> None:
        thing.planes.append(plane)
        thing.pose = None
        if len(thing.planes) > _MAX_PLANES:
            self.budget.spend(len(thing.planes))
            last = value_of(plane)
            kept = [old for old in thing.planes[:-1] if not (last.fixes and poses.are_parallel(value_of(old), last))]
            thing.planes = [*kept, plane]

    def face(self, thing: Thing, value: Any, override: Any) -> None:
        if isinstance(value, Thing | Anchor):
            value = self._target(value, exactly=False)
        elif isinstance(value, Toward):
            value = value.target
        elif not isinstance(value, NUMBERS):
            ways = "X_MAX, Y_MAX, X_MIN, Y_MIN, an object, toward(object) or heading(degrees)"
            raise ProgramError(f"facing must be {ways}, not {describe(value)}")
        self.movable(thing).facing, thing.override, thing.pose = value, override, None

    def relate(self, thing: Thing, relation: str, other: Any) -> None:
        """`rests_in` and `tucks_under`."""
        if not isinstance(other, Thing) or other is self.scene or other is thing:
            raise ProgramError(f"{relation}() needs another object, not {describe(other)}")
        if relation == "tucks_under":
            thing.table = other
            return
        link: Thing | None = other
        while link:
            self.budget.spend(1)
            if link is thing:
                raise ProgramError(f"{describe(other)} already rests in {describe(thing)}")
            link = link.holder
        thing.holder = other

    def movable(self, thing: Thing) -> Thing:
        if thing is self.scene:
            raise ProgramError("the scene is read only: it cannot be moved or turned")
        return thing

    def _target(self, other: Any, *, exactly: bool) -> Any:
        thing = other.thing if isinstance(other, Anchor) else other
        if not isinstance(thing, Thing):
            raise ProgramError(f"toward() needs an object, not {describe(other)}")
        width, depth, _ = self.size(thing)
        return apply(poses.Target, self.pose(thing), width / 2, depth / 2, exactly)

    def _set_frame(self, o: Any) -> None:
        if not isinstance(o, Thing):
            raise ProgramError(f"set_coordinate_frame() needs an object or the scene, not {describe(o)}")
        self.frame = self.pose(o)

    def _set_title(self, text: Any) -> None:
        self.budget.spend(10)
        self.title = _name(text, "the title")

    def _set_light(self, name: Any) -> None:
        self.budget.spend(10)
        self.look["light"] = Look(light=_name(name, "the light")).light

    def _set_size(self, width: Any, depth: Any, height: Any) -> None:
        self.scene.size = _size((width, depth, height), least=0.1)
        self._find_walls()

    def _set_floor(self, points: Any) -> None:
        listed = fields.items(self.values.plain(self.values.items(points)), "the floor", MAX_CORNERS)
        self.budget.spend(200 + len(listed) ** 2 // 4)
        corners = [fields.numbers(point, f"corner {i}", 2, -MAX_METRES, MAX_METRES) for i, point in enumerate(listed)]
        self.outline, self.outline_line = tidy_polygon(corners), self.line
        self._find_walls()

    def _find_walls(self) -> None:
        floor = Floor(self.outline or self.floor)
        self.budget.spend(200 + 4 * len(floor.corners))
        offsets = (floor.normals * floor.corners).sum(axis=1)
        self._walls = tuple((x, y, at) for (x, y), at in zip(floor.normals.tolist(), offsets.tolist(), strict=True))

    def _set_surface(self, which: str, name: Any, color: Any) -> None:
        self.budget.spend(10)
        self.surfaces[which] = {"name": _name(name, "the material's name"), "color": _color(color)}

    def _set_wall_asset(self, name: Any, interior: Any = True, color: Any = None) -> None:
        if not isinstance(interior, NUMBERS):
            raise ProgramError(f"interior must be True or False, not {describe(interior)}. A colour is color=...")
        self._set_surface("wall_asset", name, color)
        self.outdoor = not truth(interior)

    def _object(
        self, name: Any, width: Any, depth: Any, height: Any, support: Any, color: Any = None, *, category: Any = None
    ) -> Thing:
        if not isinstance(support, Support):
            raise ProgramError(f"support must be STANDING, MOUNTED or FLOATING, not {describe(support)}")
        thing = self._declare(name, (width, depth, height), support, color, None)
        thing.category = None if category is None else as_word(_name(category, "the category"))
        return thing

    def _opening(self, kind: str) -> Callable[..., Thing]:
        def declare(
            name: Any, width: Any, depth: Any, height: Any, color: Any = None, *, clearance: Any = None
        ) -> Thing:
            thing = self._declare(name, (width, depth, height), MOUNTED, color, kind)
            if clearance is not None:
                thing.clearance = fields.number(pin(number(clearance, "clearance")), "clearance", 0, MAX_METRES)
            return thing

        return declare

    def _declare(self, name: Any, size: tuple[Any, ...], support: Support, color: Any, opening: str | None) -> Thing:
        if len(self.things) >= MAX_OBJECTS:
            raise ProgramError(f"the scene has more than the limit of {MAX_OBJECTS:,} objects")
        thing = Thing(_name(name, "an object's name"), _size(size), support, opening, _color(color), self.line)
        self.things.append(thing)
        self._first_named.setdefault(thing.name, thing)
        return thing


def _turns(pose: poses.Pose) -> Any:
    """A whole number where it is one, so that a facing can be an index."""
    return int(pose.turns) if isinstance(pose.turns, float) and pose.turns.is_integer() else pose.turns


def _level(start: Any, side: Any, half_height: float) -> Any:
    return start + (side + 1) * half_height


def _name(value: Any, what: str) -> str:
    if not isinstance(value, str):
        raise ProgramError(f"{what} must be a string, not {describe(value)}")
    if len(value) > _MAX_NAME:
        raise ProgramError(f"{what} is longer than the limit of {_MAX_NAME} characters")
    return fields.text(value, what)


def _size(sides: tuple[Any, ...], least: float = 0.0) -> tuple[float, ...]:
    return tuple(
        fields.number(pin(number(side, name)), name, least, MAX_METRES)
        for name, side in zip(EXTENTS, sides, strict=True)
    )


def _color(value: Any) -> str | None:
    if value is None:
        return None
    if not isinstance(value, str) or not re.fullmatch("#?[0-9a-fA-F]{6}", value):
        found = repr(value[:40]) if isinstance(value, str) else describe(value)
        raise ProgramError(f'color must be six hex digits, such as "7A5230", not {found}')
    return value.lstrip("#").upper()
