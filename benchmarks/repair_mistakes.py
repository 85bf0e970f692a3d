"""Puts into a program the kinds of mistake that language models make. It knows nothing of how repair works."""

import random
import re

from scenewright.psdl import ProgramError, layout_errors, run

_PLACING = re.compile(r"\s*[\w\[\]]+\.(?:(?:min|center|max)\.[xyz]|facing) = ")
_SETTING = re.compile(r"\s*\w+ = -?\d+\.\d+\s*$")
_OTHER = {"+": "-", "-": "+", "min": "max", "max": "min", "center": "min", "x": "y", "y": "x"}
_DIRECTIONS = ["X_MAX", "Y_MAX", "X_MIN", "Y_MIN"]
_PATTERNS = {
    "constant": r"(?<![\w.])\d+\.\d+",
    "sign": r"(?<= )[+-](?= )",
    "side": r"(?<=\.)(?:min|max|center)(?=\.[xyz])",
    "axis": r"(?<=\.)[xy]\b",
    "facing": r"(?<=\.facing = ).*",
    "height": r"\S+\.(?:min|center|max)\.z = .*",
}
KINDS = tuple(_PATTERNS)


def with_mistakes(source: str, seed: int, count: int, kinds: tuple[str, ...] = KINDS) -> str:
    """`count` mistakes on different lines, of which each adds an error and none changes the template."""
    rng = random.Random(f"{seed} {source}")
    lines, scene = source.split("\n"), run(source)
    template, errors = [(item.name, item.size) for item in scene.objects], len(layout_errors(scene))
    free = [number for number, line in enumerate(lines) if _PLACING.match(line) or _SETTING.match(line)]
    for _ in range(count):
        for kind in [kind for kind in rng.sample(kinds, len(kinds)) for _ in range(12)]:
            places = [(number, found) for number in free for found in re.finditer(_PATTERNS[kind], lines[number])]
            if not places:
                continue
            number, found = rng.choice(places)
            line = lines[number][: found.start()] + _wrong(kind, found.group(), rng) + lines[number][found.end() :]
            try:
                scene = run("\n".join([*lines[:number], line, *lines[number + 1 :]]))
            except ProgramError:
                continue
            now = len(layout_errors(scene))
            if now > errors and template == [(item.name, item.size) for item in scene.objects]:
                lines[number], errors = line, now
                free.remove(number)
                break
    return "\n".join(lines)


def _wrong(kind: str, old: str, rng: random.Random) -> str:
    if kind == "constant":
        return f"{float(old) * rng.choice([0.25, 0.5, 1.5, 2, 3]):.2f}"
    if kind == "facing":
        return rng.choice(_DIRECTIONS)
    return "pass" if kind == "height" else _OTHER[old]
