"""Rooms from floors and named boxes: which room each box is in, what it is, and what holds it up."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...scene.boxes import Boxes
from ...scene.document import MAX_OBJECTS, Scene, SceneObject
from ...scene.errors import InputError
from ...scene.floor import Floor
from ...scene.naming import category_of, meaning_of, words_of
from ...scene.supports import with_supports_found
from ...scene.vocabulary import CATEGORIES, OPENINGS
from .outlines import Point
from .report import Examples

_ON_THE_FLOOR = 0.16  # metres of play
_THICKEST_WALL = 0.45
_OPENING_DEPTH = 0.05
_TALLEST_STOREY = 3.0  # where a floor does not say how high its room is
_TYPE_WORDS = {
    "guest_room": "guest",
    "bedroom": "bed|kids|nursery|nanny|elderly",
    "bathroom": "bath|toilet|wc|washroom|restroom",
    "living_room": "living|lounge|sitting",
    "kitchen": "kitchen",
    "dining_room": "dining",
    "office": "office|study",
    "garage": "garage",
    "gym": "gym",
    "storage": "storage|storeroom|pantry",
}
_TYPE_BY_CONTENTS = {
    "bed": "bedroom",
    "toilet": "bathroom",
    "bathtub": "bathroom",
    "sofa": "living_room",
    "stove": "kitchen",
}
# How the catalogues of Sweet Home 3D and 3D-FRONT name some things.
_CATALOGUE_WORDS = {
    "bath$": "bathtub",
    "uplight|spotlight": "lamp",
    "^flowers": "vase",
    "sliding doors": "wardrobe",
    "tv table": "tv stand",
    "night table": "nightstand",
    "drawer chest": "dresser",
    "dressing table": "desk",
    "tea table": "coffee table",
}
_NO_TYPE = {"room", "other", "floor", "scene", "collection", "untitled", "plane", "none"}


@dataclass(frozen=True)
class Space:
    """A floor in a building."""

    name: str
    outline: list[Point]
    level: float = 0.0
    height: float | None = None


def rooms_of(spaces: Sequence[Space], things: Sequence[SceneObject], source: str, home: str, report: Examples) -> None:
    """Add a room for each space. A thing's `category` is a door's or a window's, or else a second name for it."""
    if len(things) > MAX_OBJECTS:
        raise InputError(f"it has {len(things):,} objects, and the limit is {MAX_OBJECTS:,}")
    boxes, taken = Boxes.of(things), np.zeros(len(things), dtype=bool)
    opening = np.array([thing.category in OPENINGS for thing in things], dtype=bool)
    # A small room may be drawn within a large one.
    for space in sorted(spaces, key=lambda space: Floor(space.outline).area):
        floor, bottom = Floor(space.outline), boxes.bottom - space.level
        storey = (bottom > -0.3) & (bottom < (space.height or _TALLEST_STOREY))
        clearance = floor.clearance(boxes.x, boxes.y)
        inside = storey & ~opening & ~taken & (clearance > -0.02)
        own = [_lowered(things[index], space.level) for index in np.flatnonzero(inside)]
        scene = Scene(
            space.outline, own, space.height, f"{home} {space.name}".strip(), extra={"source": source, "home": home}
        )
        for index in np.flatnonzero(storey & opening & (np.abs(clearance) < _THICKEST_WALL)):
            if placed := _in_wall(_lowered(things[index], space.level), floor):
                scene.objects.append(placed)
                taken[index] = True
        taken |= inside
        _name_objects(scene, space.name)
        scene.room_type = room_type_of(space.name, scene)
        report.rooms.append(scene)
    for index in np.flatnonzero(~taken):
        report.skip("objects in no room", things[index].name)


def find_supports(scene: Scene) -> None:
    """Give each object whose support is "none" the one that the geometry shows, if it shows any."""
    loose = {item.id for item in scene.objects if item.support == "none"}
    unsure = [replace(item, support="") if item.id in loose else item for item in scene.objects]
    for item, found in zip(
        scene.objects, with_supports_found(replace(scene, objects=unsure), loose).objects, strict=True
    ):
        if item.id in loose and found.support and (found.support != "floor" or item.bottom < _ON_THE_FLOOR):
            item.support = found.support


def room_type_of(name: str, scene: Scene) -> str | None:
    """By a usual word in the room's name; else by the furniture that gives it away; else the name is a new type."""
    words, categories = _words(name), {item.category for item in scene.objects}
    held = (kind for category, kind in _TYPE_BY_CONTENTS.items() if category in categories)
    own = "_".join(word for word in words if word != "floor") if set(words) - _NO_TYPE else None
    return _named_type(name) or next(held, None) or own


def _named_type(name: str) -> str | None:
    words = " ".join(_words(name))
    return next((kind for kind, usual in _TYPE_WORDS.items() if re.search(rf"\b({usual})(room)?s?\b", words)), None)


def _words(name: str) -> list[str]:
    return [word for word in words_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)) if len(word) > 1]


def _lowered(thing: SceneObject, level: float) -> SceneObject:
    return replace(thing, center=(*thing.center[:2], thing.center[2] - level), support="none", extra={})


def _in_wall(opening: SceneObject, floor: Floor) -> SceneObject | None:
    """A door or a window with its back on the wall that it goes through, if that is one of this floor's."""
    along, out = floor.wall_coordinates(*opening.center[:2])
    fits = (np.abs(np.sin(floor.yaws - opening.yaw)) < 0.5) & (along > 0) & (along < floor.lengths)
    distance = np.where(fits, np.abs(out), np.inf)
    if distance[wall := distance.argmin()] > _THICKEST_WALL:
        return None
    x, y = (
        floor.corners[wall] + floor.tangents[wall] * along[wall] + floor.normals[wall] * _OPENING_DEPTH / 2
    ).tolist()
    size = (opening.size[0], _OPENING_DEPTH, opening.size[2])
    return replace(opening, center=(x, y, opening.center[2]), size=size, yaw=float(floor.yaws[wall]), support="wall")


def _name_objects(scene: Scene, room_name: str) -> None:
    for number, item in enumerate(scene.objects):
        item.id = str(number)
    find_supports(scene)
    ids, counts = {}, Counter[str]()
    for item in scene.objects:
        if item.category not in OPENINGS:
            item.category = _category(item, room_name)
        ids[item.id] = f"{item.category}_{counts[item.category]}"
        counts[item.category] += 1
    for item in scene.objects:
        item.id, item.support = ids[item.id], ids.get(item.support, item.support)


def _category(item: SceneObject, room_name: str) -> str:
    """By the better known of its two names: the user's may be in any language, and the catalogue's is English."""
    support = {"wall": "mounted", "ceiling": "floating", "none": "floating"}.get(item.support, "standing")
    names = [_plain(name) for name in (item.name, item.category) if name]
    name = max(
        names, key=lambda name: (category_of(name, item.size, support) in CATEGORIES, meaning_of(name).certainty)
    )
    category, words = category_of(name, item.size, support), words_of(name)
    if category == "cabinet" and "kitchen" in words:
        return "wall_cabinet" if item.bottom > 1 else "counter" if item.size[2] < 1.1 else category
    if category == "dining_table" and "dining" not in words and _named_type(room_name) in ("bedroom", "office"):
        return "desk"
    return "dresser" if category == "box" and "chest" in words and item.size[2] > 0.7 else category


def _plain(name: str) -> str:
    for catalogue_words, plain in _CATALOGUE_WORDS.items():
        name = re.sub(rf"\b(?:{catalogue_words})\b", plain, name, flags=re.IGNORECASE)
    return name
