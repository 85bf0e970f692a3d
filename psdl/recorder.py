"""A run that puts a knob wherever repair may edit the text, and so leaves a tape to replay."""

import ast
import math
import re
from collections import Counter
from functools import cache
from typing import Any

from . import poses, syntax
from .expressions import Scope
from .interpreter import Interpreter
from .library import COSINE, SINE
from .limits import MAX_STEPS, ProgramError
from .source import Source
from .stage import Stage
from .tape import Kind, Knob, apply, downstream, knobs_behind, pin, value_of
from .things import AXES, Anchor, Thing
from .turns import Turn, Witness, as_written, witness_of
from .values import NUMBERS

_HEIGHT_NAME = re.compile(r"(^|_)z\d?($|_)|level|height|top|elevation", re.IGNORECASE)
_MAX_HOLDERS = 5
_MAX_ANGLES = 2000


class Recorder(Interpreter):
    def __init__(self, source: Source, seed: int) -> None:
        super().__init__(source, seed)
        self.knobs: dict[tuple[Any, ...], Knob] = {}
        self._placements = syntax.placements(source)
        self._is_plain = cache(syntax.is_plain)
        self._stable = syntax.names_bound_once(source)
        self._turns_of: dict[tuple[Any, ...], tuple[list[str], dict[Thing, str], list[Witness]]] = {}
        self._holders: dict[Knob, list[tuple[ast.expr, int | None]]] = {}
        self._quoted = {part for node in source.parents if isinstance(node, ast.JoinedStr) for part in ast.walk(node)}

    def run(self) -> Stage:
        self.budget.left = MAX_STEPS // 2  # a recorded step takes memory too
        super().run()
        for thing, path in self._paths().items():
            self._offer_last_line(thing, path)
        self._freeze_shared_angles()
        return self.stage

    def knob(self, kind: Kind, site: ast.expr, value: Any) -> Any:
        if site in self._quoted or (kind == "sign" and syntax.ends_in_number(site)):
            return value
        if kind == "number" and abs(value) <= 1 and syntax.is_listed_sign(self.source, site):
            return value
        return self._knob(kind, site, int(value) if kind == "extent" else value)

    def offset(self, value: Any, source: ast.expr | None, thing: Thing, scope: Scope, axis: int | None = None) -> Any:
        if source is None:
            return value
        if axis is None:
            written = syntax.is_number(source) or syntax.ends_in_number(source)
            shared = 0 if written else self._knob("offset", source, 0)
            return apply(_sum, value, shared, self._lone("offset", source, 0, scope))
        statement = syntax.statement_of(self.source, source)
        if not syntax.has_own_lines(self.source, statement) or not self._is_plain(source):
            return value
        return apply(_sum, value, *self._pair("offset", statement, scope, f"{self.source.quote(source)}.{AXES[axis]}"))

    def override(self, source: ast.expr | None, thing: Thing, scope: Scope) -> Any:
        if source is None or not self._is_plain(source):
            return -1
        shared = -1 if _is_direction(source) else self._knob("facing", source, -1)
        return apply(_last_set, shared, self._lone("facing", source, -1, scope))

    def _Assign(self, node: ast.Assign, scope: Scope) -> None:
        super()._Assign(node, scope)
        for placement in self._placements.get(node, ()):
            thing = self._peek(placement.subject, scope)
            if isinstance(thing, Thing):
                name = self.source.quote(placement.subject)
                self._offer_missing(thing, name, node, placement.parts, scope, placement.nearby)

    def _knob(self, kind: Kind, site: ast.expr | ast.stmt, value: float, addition: str | None = None) -> Knob:
        if (knob := self.knobs.get((kind, site, addition))) is None:
            knob = self.knobs[kind, site, addition] = Knob(kind, site, value)
            knob.addition = addition
        return knob

    def _lone(
        self, kind: Kind, site: ast.expr | ast.stmt, value: int, scope: Scope, addition: str | None = None
    ) -> Any:
        """A knob for this turn alone."""
        if (key := (kind, site, addition)) not in self._turns_of:
            names = syntax.varying_names(self.source, site)
            counted = all(type(scope.get(name)) is not int for name in names)
            self._turns_of[key] = names, self._paths() if names and counted else {}, []
        names, paths, every = self._turns_of[key]
        if not names:
            return value
        witness = witness_of(names, paths, scope)
        if (turn := (key, *((test, as_written(passes)) for test, passes in witness.items()))) not in self.knobs:
            every.append(witness)
            knob = self.knobs[turn] = Knob(kind, site, value)
            knob.addition, knob.lone, knob.last_resort = addition, Turn(every, len(every) - 1), True
        return self.knobs[turn]

    def _pair(self, kind: Kind, site: ast.stmt, scope: Scope, addition: str) -> tuple[Knob, Any]:
        value = -1 if kind == "facing" else 0
        return self._knob(kind, site, value, addition), self._lone(kind, site, value, scope, addition)

    def _offer_missing(
        self, thing: Thing, name: str, after: ast.stmt, parts: set[str], scope: Scope, nearby: list[ast.stmt]
    ) -> None:
        """Knobs for the lines that could follow `after`, to assign what the object has not been given."""
        for axis in (axis for axis in (0, 1) if AXES[axis] not in parts):
            shared, lone = self._pair("offset", after, scope, f"{name}.center.{AXES[axis]}")
            plane = apply(poses.shift, self.stage.frame, axis, apply(_sum, 0, shared, lone))
            if any(old.fixes and poses.are_parallel(old, plane.value) for old in map(value_of, thing.planes)):
                _forbid(shared, lone)
            else:
                self.stage.constrain(thing, plane)
        if "facing" not in parts:
            shared, lone = self._pair("facing", after, scope, f"{name}.facing")
            if thing.facing is None:
                thing.override, thing.pose = apply(_last_set, thing.override, shared, lone), None
            else:
                _forbid(shared, lone)
        if "z" not in parts:
            shared, lone = self._pair("offset", after, scope, f"{name}.min.z")
            choice = self._knob("height", after, 0, f"{name}.min.z")
            if thing.has_height:
                _forbid(shared, lone, choice)
            else:
                levels = self._levels(choice, thing, scope, nearby)
                thing.bottom = apply(_lifted, thing.bottom, shared, lone, choice, *levels)

    def _offer_last_line(self, thing: Thing, path: str) -> None:
        """A line at the very end moves an object without those that were placed by it."""
        last, planes = self.source.tree.body[-1], [value_of(plane) for plane in thing.planes]
        # `+=` replaces the assignment before it. That is a plain shift unless the facing hung on that assignment.
        if not isinstance(value_of(thing.facing), int | float) and any(plane.side for plane in planes):
            return
        for axis, name in enumerate(AXES):
            knob = self.knobs["offset", self.source.tree, path, name] = Knob("offset", last, 0)
            knob.addition, knob.last_resort, knob.at_end = f"{path}.center.{name}", bool(planes), True
            if name == "z":
                thing.bottom = apply(_sum, thing.bottom, knob, 0)
            else:
                self.stage.constrain(thing, apply(poses.shift, self.stage.frame, axis, knob))

    def _levels(self, choice: Knob, thing: Thing, scope: Scope, nearby: list[ast.stmt]) -> list[Any]:
        """The heights that the object could be given by name; nan where a name means something else this time."""
        if choice not in self._holders:
            self._holders[choice] = self._find_holders(thing, scope, nearby, choice.site)
            suffixes = {None: "", 1: ".max.z", -1: ".min.z"}
            choice.options = [ast.unparse(node) + suffixes[side] for node, side in self._holders[choice]]
        levels = []
        for node, side in self._holders[choice]:
            found = self._peek(node, scope)
            if side is None:
                levels.append(found if isinstance(found, NUMBERS) else math.nan)
            else:
                usable = isinstance(found, Thing) and found.line and found is not thing
                levels.append(self.stage.read(Anchor(found, side), 2) if usable else math.nan)
        return levels

    def _find_holders(
        self, thing: Thing, scope: Scope, nearby: list[ast.stmt], site: ast.AST
    ) -> list[tuple[ast.expr, int | None]]:
        parts = [part for statement in nearby for part in ast.walk(statement)]
        written: list[ast.expr] = [part for part in parts if isinstance(part, ast.Name | ast.Subscript)]
        names = [*syntax.varying_names(self.source, site), *list(scope)[-200:]]
        written += [ast.Name(name) for name in names if _HEIGHT_NAME.search(name) or name in names[:8]]
        holders: dict[Thing, ast.expr] = {}
        heights: dict[str, ast.expr] = {}
        for node in written:
            found = self._peek(node, scope)
            if isinstance(found, Thing) and found.line and found is not thing:
                holders.setdefault(found, node)
            elif isinstance(found, NUMBERS) and isinstance(node, ast.Name) and _HEIGHT_NAME.search(node.id):
                heights[node.id] = node
        options: list[tuple[ast.expr, int | None]] = [(node, None) for node in list(heights.values())[-3:]]
        return options + [(node, side) for node in list(holders.values())[:_MAX_HOLDERS] for side in (1, -1)]

    def _peek(self, node: ast.expr, scope: Scope) -> Any:
        """What an expression would give here; None if it would fail or have an effect."""
        if isinstance(node, ast.Name):
            return scope.get(node.id)
        try:
            return self.evaluate(node, scope) if self._is_plain(node) else None
        except ProgramError:
            return None

    def _paths(self) -> dict[Thing, str]:
        """How objects can be named from anywhere in the program from now on."""
        paths = {}
        for name in (name for name in self.globals if name in self._stable):
            value = self.globals[name]
            if isinstance(value, Thing):
                paths[value] = name
            elif isinstance(value, list | tuple):
                self.budget.spend(len(value) // 10)
                paths |= {item: f"{name}[{index}]" for index, item in enumerate(value) if isinstance(item, Thing)}
        return {thing: path for thing, path in paths.items() if thing.line}

    def _freeze_shared_angles(self) -> None:
        """A ring stays even: what goes into the angles of several objects is not edited."""
        angles = [node for node in downstream(self.knobs.values()) if node.function in (SINE, COSINE)]
        uses = Counter(knob for node in angles[:_MAX_ANGLES] for knob in knobs_behind([node]))
        for knob, count in uses.items():
            knob.frozen |= count > 2 and knob.kind in ("number", "sign")


def _forbid(*knobs: Any) -> None:
    """Their line would also run where it replaces an assignment, which the tape does not show."""
    for knob in knobs:
        pin(knob)


def _is_direction(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id in poses.DIRECTIONS


def _sum(value: Any, shared: Any, lone: Any) -> Any:
    return value + shared + lone


def _last_set(*facings: Any) -> Any:
    result = facings[0]
    for facing in facings[1:]:
        result = poses.choose(facing < 0, result, facing)
    return result


def _lifted(bottom: Any, shared: Any, lone: Any, choice: Any, *levels: Any) -> Any:
    """The lines `o.min.z = level`, `o.min.z += shared` and `if ...: o.min.z += lone`, as far as they are there."""
    for number, level in enumerate(levels, start=1):
        bottom = poses.choose(choice == number, level, bottom)
    return bottom + shared + lone
