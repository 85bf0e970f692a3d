"""Reading a shape that is given as parts. `shape_format.md` is the reference."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ..scene import fields
from ..scene.errors import InputError, unknown_name
from .recipe_materials import Mix, Paint, read_paint

MAX_PARTS = 80
MAX_LINE = 1000
MAX_POINTS = 64
MAX_MODIFIERS = 12
MAX_TRIANGLES = 40_000
_MAX_NUMBER = 100_000

_LUMPS = ("blob", "rock", "block", "foliage")
SOLIDS = ("box", "cushion", "cylinder", "cone", "sphere", "dome", "roof", "wedge", "ring", *_LUMPS)
# The arguments of each kind of part, after its material, and of each modifier.
KINDS = dict.fromkeys((*SOLIDS, "use"), "span span span") | {
    "text": "span span span words",
    "lathe": "profile",
    "extrude": "axis span outline",
    "tube": "radius path",
    "light": "point lumens",
}
SETTINGS = {"along": "direction", "taper": "factor", "sides": "sides", "bend": "length", "as": "material", "stock": ""}
STEPS = dict.fromkeys(("move", "turn", "swing", "shake", "spin"), "number number number") | {
    "mirror": "axes",
    "repeat": "count number number number",
    "around": "count",
    "spiral": "count number number",
    "row": "axis span length",
    "fill": "axis span length",
    "heap": "count number number number",
    "cloud": "count number number number",
    "vary": "share",
}
_SETTING_FOR = {
    "along": (*SOLIDS, "use"),
    "taper": ("box", "cylinder"),
    "sides": ("cylinder", "cone", "sphere", "dome", "lathe"),
    "bend": ("tube", "lathe", "extrude"),
    "as": ("use",),
}


class Part(NamedTuple):
    kind: str
    paint: Paint | None
    arguments: tuple[Any, ...]  # for `use`, the last is the name of the shape
    settings: dict[str, Any]
    steps: tuple[tuple[str, tuple[Any, ...]], ...]
    where: str  # for messages


@dataclass(frozen=True, eq=False)
class Recipe:
    own: dict[str, Mix]  # "main", and perhaps "second"
    parts: tuple[Part, ...]
    turns: str
    tiles: str


def reference() -> str:
    """The format's manual, for people and for a language model."""
    return Path(__file__).with_name("shape_format.md").read_text(encoding="utf-8")


def read_recipe(data: Any) -> Recipe:
    """Raises `InputError`, which names every line at fault, up to ten."""
    given = {key: value for key, value in fields.table(data, "a shape").items() if value not in (None, "")}
    known = ("main", "second", "parts", "turns", "tiles")
    if unknown := [str(key) for key in given if key not in known]:
        raise unknown_name("field", unknown[0], known)
    names = ("main", "second") if "second" in given else ("main",)
    own = {name: read_paint(fields.text(given.get(name), name).strip()).mix({}) for name in names}
    for name, choices in (("turns", ("any", "never")), ("tiles", ("x", "y", "xy"))):
        if name in given and given[name] not in choices:
            raise fields.wrong(name, " or ".join(map(repr, choices)), given[name])
    lines = given.get("parts")
    if isinstance(lines, str):
        lines = [line for line in lines.splitlines() if line.strip()]
    parts, faults = [], []
    for number, line in enumerate(fields.items(lines, "parts", MAX_PARTS), start=1):
        text = fields.text(line, f"part {number}").strip()
        where = f"part {number} ({text[:70]!r})"
        try:
            parts.append(_read_part(text, (*names, "ink"), where))
        except InputError as error:
            faults.append(f"{where}: {error}")
    if faults:
        raise InputError("\n".join(faults[:10]))
    if all(part.kind == "light" or "stock" in part.settings for part in parts):
        raise InputError("parts must hold at least one part that is not a light or stock")
    return Recipe(own, tuple(parts), given.get("turns", ""), given.get("tiles", ""))


def _read_part(line: str, own: tuple[str, ...], where: str) -> Part:
    if len(line) > MAX_LINE:
        raise InputError(f"longer than the limit of {MAX_LINE} characters")
    kind, *words = re.sub(r",\s+", ",", line).lower().split()
    if kind not in KINDS:
        raise unknown_name("kind of part", kind, KINDS)
    if not words:
        raise InputError(f"{kind} needs {'a name' if kind == 'use' else 'a material'}, then: {KINDS[kind]}")
    first = words.pop(0)
    paint = None if kind == "use" else read_paint(first, own)
    arguments = _arguments(kind, KINDS[kind], words, own)
    settings: dict[str, Any] = {}
    steps = []
    while words:
        word = words.pop(0)
        if word in STEPS:
            steps.append((word, _arguments(word, STEPS[word], words, own)))
        elif word not in SETTINGS:
            if word[0].isalpha():
                raise unknown_name("modifier", word, [*SETTINGS, *STEPS])
            raise InputError(f"{word[:30]!r} is one argument too many: a modifier or the end of the line belongs here")
        elif kind not in _SETTING_FOR.get(word, KINDS):
            raise InputError(f"{word} is only for {', '.join(_SETTING_FOR[word])}")
        else:
            settings[word] = next(iter(_arguments(word, SETTINGS[word], words, own)), True)
    if len(steps) > MAX_MODIFIERS:
        raise InputError(f"more than the limit of {MAX_MODIFIERS} modifiers")
    if kind == "use":
        paint, arguments = settings.get("as"), (*arguments, first)
    return Part(kind, paint, arguments, settings, tuple(steps), where)


def _arguments(owner: str, signature: str, words: list[str], own: tuple[str, ...]) -> tuple[Any, ...]:
    """Takes them off the front of `words`."""
    values: list[Any] = []
    for place, kind in enumerate(signature.split(), start=1):
        try:
            if kind in _POINT_LISTS:
                values.append(_points(words, *_POINT_LISTS[kind]))
            elif not words:
                raise InputError("it is missing")
            else:
                values.append(read_paint(words.pop(0), own) if kind == "material" else _READERS[kind](words.pop(0)))
        except InputError as error:
            raise InputError(f"{owner} takes ({signature}); argument {place}: {error}") from None
    return tuple(values)


def _number(word: str, low: float = -_MAX_NUMBER, high: float = _MAX_NUMBER) -> float:
    if not re.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)", word):
        raise InputError(f"{word[:30]!r} is not a plain number")
    if not low <= float(word) <= high:
        raise InputError(f"{word[:30]} is not from {low:g} to {high:g}")
    return float(word)


def _whole(word: str, low: int, high: int) -> int:
    if not (value := _number(word, low, high)).is_integer():
        raise InputError(f"{word[:30]} is not a whole number")
    return int(value)


def _span(word: str) -> tuple[float, float]:
    if ":" in word:
        low, high = sorted(map(_number, word.split(":", 1)))
    else:
        size, middle = map(_number, word.split("@", 1) if "@" in word else (word, "0"))
        low, high = middle - size / 2, middle + size / 2
    if high - low < 1e-5:
        raise InputError(f"the span {word[:30]!r} has no length: write from:to, size@middle or a size above 0")
    return low, high


def _point(word: str, count: int) -> tuple[float, ...]:
    if word.count(",") != count - 1:
        raise InputError(f"{word[:30]!r} is not a point of {count} numbers with commas between")
    return tuple(map(_number, word.split(",")))


def _points(words: list[str], count: int, least: int) -> tuple[tuple[float, ...], ...]:
    points: list[tuple[float, ...]] = []
    while words and not words[0][0].isalpha():
        if [point := _point(words.pop(0), count)] != points[-1:]:
            points.append(point)
    if not least <= len(points) <= MAX_POINTS:
        raise InputError(f"it needs {least} to {MAX_POINTS} different points, and has {len(points)}")
    return tuple(points)


def _one_of(choices: str) -> Callable[[str], str]:
    def read(word: str) -> str:
        if word not in choices.split():
            raise InputError(f"{word[:30]!r} is not one of: {choices}")
        return word

    return read


def _words(word: str) -> str:
    if not re.fullmatch("[a-z0-9_.,-]{1,24}", word) or not re.search("[a-z0-9]", word):
        raise InputError(f"{word[:30]!r} is not 1 to 24 letters and digits, with _ for a space")
    return word.replace("_", " ")


_POINT_LISTS = {"profile": (2, 2), "outline": (2, 3), "path": (3, 2)}  # numbers to a point, and the fewest points
_READERS: dict[str, Callable[[str], Any]] = {
    "span": _span,
    "number": _number,
    "words": _words,
    "point": lambda word: _point(word, 3),
    "radius": lambda word: tuple(_number(end, 0.0001, 100) for end in word.split(":")),
    "length": lambda word: _number(word, 0.001, 1000),
    "lumens": lambda word: _number(word, 1, _MAX_NUMBER),
    "share": lambda word: _number(word, 0, 0.95),
    "factor": lambda word: _number(word, 0, 10),
    "count": lambda word: _whole(word, 1, 500),
    "sides": lambda word: _whole(word, 3, 48),
    "axis": lambda word: "xyz".index(_one_of("x y z")(word)),
    "axes": _one_of("x y xy"),
    "direction": _one_of("x y z -x -y -z"),
}
