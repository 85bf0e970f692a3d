"""Many scenes from one program: other constants, other random draws, and repair."""

import ast
import math
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from random import Random

from ..scene import Scene
from .constants import Number, named_constants, with_values
from .document import run
from .findings import layout_errors
from .limits import ProgramError
from .repairing import Repair, repair
from .source import Source
from .syntax import ends_in_number, is_number

_STRENGTHS = (1.0, 1.0, 0.8, 0.6, 0.45, 0.3, 0.2, 0.1)  # of each try in turn
_DRAWS = 4  # to a try; the one with the fewest errors is repaired
_FEW = 4  # errors, which are left to repair at once
_NUDGE = 0.3  # metres; what repair moves farther has lost its place in the plan
_SPREAD = 0.3  # the most that a constant changes, as a share of it
_SHIFT = 0.5  # metres, the most that an offset changes
_SHRINKING, _GROWTH = 0.1, 0.15  # of the floor's sides


class Variants:
    """Each variant is a program of its own, which follows from the first and from its number alone."""

    def __init__(self, program: str, asked_for: frozenset[float] = frozenset()) -> None:
        """Numbers with a value in `asked_for` are not varied: six stools stay six."""
        self.program, self.asked_for = program, asked_for

    def __getitem__(self, number: int) -> Repair:
        """Variant 0 is the program itself, if repair clears it. Errors are left only as a last resort."""
        if number == 0 and not self.first.errors:
            return self.first
        rng, best = Random(number), None
        for strength in _STRENGTHS:
            drafts: list[tuple[int, str]] = []
            for _ in range(_DRAWS):
                drafts += filter(None, [self._draft(rng, strength)])
                if drafts and drafts[-1][0] <= _FEW:  # always taking the best would favour large, bare scenes
                    break
            if not drafts:
                continue
            made = repair(min(drafts, key=lambda draft: draft[0])[1])
            if self._faults(made) == (0, 0):
                return made
            best = made if best is None or self._faults(made) < self._faults(best) else best
        if number == 0 and (best is None or best.errors):
            return self.first
        if best is None:
            raise ProgramError("every change to the program's constants makes it fail, so it has no variants")
        return best

    @cached_property
    def first(self) -> Repair:
        return repair(self.program)

    def _faults(self, made: Repair) -> tuple[int, int]:
        """Errors, and then the ways in which it is a worse scene than the first."""
        worse = max(len(made.warnings) - len(self.first.warnings), 0) + self._fallen(made.scene)
        moves = zip(made.draft.objects, made.scene.objects, strict=True)
        worse += sum(math.dist(before.center, after.center) > _NUDGE for before, after in moves)
        return len(made.errors), worse + (made.scene.objects == self.first.scene.objects)

    def _fallen(self, scene: Scene) -> int:
        """How many things rest on what their like did not in the first: a cup on the floor, a chair on a bed."""
        return (_resting(scene) - Counter(dict.fromkeys(_resting(self.first.scene), len(scene.objects)))).total()

    def _draft(self, rng: Random, strength: float) -> tuple[int, str] | None:
        """A varied text, and how much is wrong with it."""
        source = self._source
        changes = self._changes(rng, strength)
        text = with_values(source.text, {old: new for old, new in changes if old.value not in self.asked_for})
        if any(isinstance(node, ast.Name) and node.id == "random" for node in source.parents):
            # In the text and not in a seed, so that the file alone gives this scene.
            skip = f"for _ in range({rng.randint(1, 400)}):  # other random draws\n    random.random()\n\n"
            start = source.span(next(each for each in source.tree.body if not isinstance(each, ast.Import)))[0]
            text = text[:start] + skip.replace("\n", source.newline) + text[start:]
        try:
            scene = run(text)
        except ProgramError:
            return None
        if {item.name for item in scene.objects} != {item.name for item in self.first.scene.objects}:
            return None
        return len(layout_errors(scene)) + self._fallen(scene), text

    @cached_property
    def _source(self) -> Source:
        return Source(self.first.source)

    def _changes(self, rng: Random, strength: float) -> Iterator[tuple[Number, float]]:
        source = self._source
        in_sizes, in_floor = (_names_in_calls(source, *calls) for calls in (("Object", "Door", "Window"), ["set_size"]))
        in_counts, in_heights = _names_in_calls(source, "range"), _names_in_heights(source)
        for name, number in named_constants(source).items():
            if name in in_floor:
                yield number, round(number.value * _floor_factor(rng, strength), 2)
            elif isinstance(number.value, int) and name in in_counts:
                if number.value >= 3 and rng.random() < 0.7 * strength:
                    yield number, number.value + rng.choice((-1, 1)) * rng.randint(1, max(number.value // 6, 1))
            elif isinstance(number.value, float) and name not in in_heights:
                spread = _SPREAD * strength / (4 if name in in_sizes else 1)  # things keep their true size, nearly
                yield number, round(number.value * (1 + rng.uniform(-spread, spread)), 3)
        for node in _floor_sides(source):
            side = Number.at(source, node)
            yield side, round(side.value * _floor_factor(rng, strength), 2)
        factors: dict[float, float] = {}  # equal offsets change alike, so that a symmetric pair stays one
        for node in _offsets(source):
            offset = Number.at(source, node)
            if length := abs(offset.value):
                reach = min(0.5, _SHIFT / length) * strength
                yield offset, round(offset.value * factors.setdefault(length, 1 + rng.uniform(-reach, reach)), 3)


def _floor_factor(rng: Random, strength: float) -> float:
    """Later tries only make room."""
    return rng.uniform(1 - _SHRINKING * (strength == 1), 1 + _GROWTH)


def _resting(scene: Scene) -> Counter[tuple[str, str]]:
    names = {item.id: item.name for item in scene.objects}
    return Counter((item.name, names.get(item.support, item.support)) for item in scene.objects)


def _calls(source: Source, *names: str) -> list[ast.Call]:
    return [node for node in source.parents if isinstance(node, ast.Call) and getattr(node.func, "id", "") in names]


def _names_in_calls(source: Source, *names: str) -> set[str]:
    return {node.id for call in _calls(source, *names) for node in ast.walk(call) if isinstance(node, ast.Name)}


def _assigned_to(source: Source, *axes: str) -> list[ast.expr]:
    assignments = (node for node in source.parents if isinstance(node, ast.Assign))
    return [node.value for node in assignments if getattr(node.targets[0], "attr", "") in axes]


def _names_in_heights(source: Source) -> set[str]:
    """These stand for a seat's or a shelf board's height, which the mesh fixes."""
    return {node.id for value in _assigned_to(source, "z") for node in ast.walk(value) if isinstance(node, ast.Name)}


def _floor_sides(source: Source) -> Iterator[ast.expr]:
    for call in [] if _calls(source, "set_floor") else _calls(source, "set_size"):
        named = [keyword.value for keyword in call.keywords if keyword.arg in ("width", "depth")]
        yield from filter(is_number, [*call.args[:2], *named])


def _offsets(source: Source) -> Iterator[ast.expr]:
    """The 0.3 of `o.min.x = wall + 0.3` and of `o.center.y = 0.3`."""
    for value in _assigned_to(source, "x", "y"):
        if is_number(value):
            yield value
        elif isinstance(value, ast.BinOp) and ends_in_number(value):
            yield value.right
