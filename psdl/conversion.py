"""Writing a scene document as a program that a person could have written."""

import json
import keyword
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ..scene import Scene, SceneObject
from ..scene.boxes import Boxes, penetration
from ..scene.contact import TOLERANCE, is_tucked
from ..scene.naming import category_of
from ..scene.rules import BACKLESS, table_of_seats
from ..scene.vocabulary import OPENINGS, WINDOW_COVERS
from .interpreter import Interpreter
from .loss import Loss, declared_support, poses_of
from .relations import HELPERS, Layout, metres
from .source import Source


def origin_of(scene: Scene) -> tuple[float, float]:
    """The point of a document that is x = y = 0 in its program."""
    x, y = (np.min(scene.floor, axis=0) + np.max(scene.floor, axis=0)) / 2
    return float(x), float(y)


def to_program(scene: Scene) -> str:
    """A program with the same layout, to a millimetre, about `origin_of(scene)`."""
    scene = _with_relations(_centred(scene))
    layout = Layout(scene, _variables(scene))
    statements = "\n".join(layout.statements())
    helpers = [text for name, text in HELPERS.items() if f"\n{name}(" in statements]
    if helpers and HELPERS["put_on"] not in helpers:
        helpers.insert(0, HELPERS["put_on"])
    parts = [
        "\n".join(_shell(scene, layout)),
        "\n".join(_declaration(item, layout.names[item.id]) for item in scene.objects),
        "\n".join(f"{name} = {metres(value)}" for name, value in layout.gaps.items()),
        *(f"\n{text}" for text in helpers),
        statements,
    ]
    return "\n\n".join(part for part in parts if part).strip() + "\n"


def _centred(scene: Scene) -> Scene:
    x, y = origin_of(scene)
    objects = [
        replace(item, center=(item.center[0] - x, item.center[1] - y, item.center[2]), extra=dict(item.extra))
        for item in scene.objects
    ]
    return replace(scene, floor=[(u - x, v - y) for u, v in scene.floor], objects=objects)


def _with_relations(scene: Scene) -> Scene:
    """What the rules of a room allow by category, a program has to declare."""
    objects, boxes = scene.objects, Boxes.of(scene.objects)
    categories = [item.category for item in objects]
    by_id, tables = {item.id: item for item in objects}, table_of_seats(boxes, categories)
    for index, item in enumerate(objects):
        box, under = boxes.pick(index), by_id.get(item.support)
        if under and declared_support(item) == "standing" and abs(item.bottom - under.top) > 0.001:
            item.extra["rests_in"] = under.id
        elif item.category in WINDOW_COVERS:
            depths = np.where(np.array(categories) == "window", penetration(box.grown(back=0.1), boxes), 0)
            item.extra |= {"rests_in": objects[depths.argmax()].id} if depths.max() > 0 else {}
        if tables[index] >= 0 and is_tucked(box, boxes.pick(tables[index]), item.category in BACKLESS):
            item.extra["tucks_under"] = objects[tables[index]].id
    for opening, free in _crowded_openings(scene):
        opening.extra["clearance"] = free
    return scene


def _crowded_openings(scene: Scene) -> Iterator[tuple[SceneObject, float]]:
    """The rules of a room let a vase stand by a window, where a program's window claims the space unless told less."""
    loss, boxes = Loss(scene), Boxes.of(scene.objects)
    terms = loss.measure(poses_of(scene))
    for index in np.flatnonzero(loss.growth):
        others = np.concatenate([terms.other[terms.row == index], terms.row[terms.other == index]])
        if len(others):
            steps = np.arange(0, loss.growth[index], TOLERANCE)
            reach = penetration(boxes.pick(index).grown(front=steps[:, None]), boxes.pick(others)).max(axis=1)
            yield scene.objects[index], round(float(steps[reach < TOLERANCE / 2].max(initial=0)), 2)


def _variables(scene: Scene) -> dict[str, str]:
    """By id: `bed`, or `chair_1` and `chair_2` where there are several."""
    reserved = {*Interpreter(Source(""), 0).builtins, *keyword.kwlist, *HELPERS, "room", "step", "wall"}
    words = [re.sub(r"[^a-z]+", "_", item.category).strip("_") or "thing" for item in scene.objects]
    words = [f"the_{word}" if word in reserved or word.startswith(("room_", "step_")) else word for word in words]
    totals, seen, names = Counter(words), Counter[str](), {}
    for item, word in zip(scene.objects, words, strict=True):
        seen[word] += 1
        names[item.id] = f"{word}_{seen[word]}" if totals[word] > 1 else word
    return names


def _shell(scene: Scene, layout: Layout) -> Iterator[str]:
    yield from (f"{name} = {metres(value)}" for name, value in layout.room.items())
    yield ""
    yield f"set_title({_text(scene.name)})"
    yield f"set_size(room_width, room_depth, {metres(scene.wall_height)})"
    if layout.outline:
        yield "set_floor([\n" + "".join(f"    ({x}, {y}),\n" for x, y in layout.outline) + "])"
    floor, wall = (scene.extra.get(key) for key in ("floor_asset", "wall_asset"))
    if isinstance(floor, dict):
        yield f"set_floor_asset({_text(floor.get('name'))}{_keywords(color=floor.get('color'))})"
    if isinstance(wall, dict) or scene.outdoor:
        wall = wall if isinstance(wall, dict) else {"name": "open air"}
        outdoors = ", interior=False" * scene.outdoor
        yield f"set_wall_asset({_text(wall.get('name'))}{outdoors}{_keywords(color=wall.get('color'))})"


def _declaration(item: SceneObject, variable: str) -> str:
    start = f"({_text(item.name)}, {', '.join(repr(round(side, 4)) for side in item.size)}"
    support = declared_support(item)
    if item.category in OPENINGS and support == "mounted":
        rest = _keywords(color=item.color, clearance=item.extra.get("clearance"))
        return f"{variable} = {item.category.title()}{start}{rest})"
    category = None if category_of(item.name, item.size, support) == item.category else item.category
    return f"{variable} = Object{start}, {support.upper()}{_keywords(color=item.color, category=category)})"


def _keywords(**values: Any) -> str:
    given = {key: value for key, value in values.items() if value is not None}
    return "".join(f", {key}={value if isinstance(value, float) else _text(value)}" for key, value in given.items())


def _text(value: Any) -> str:
    return json.dumps(str(value)[:200], ensure_ascii=False)
