"""Which label each Blender object gets in ground truth."""

from collections.abc import Iterable

import bpy

from ..scene import InputError
from ..scene.view_labels import Label

# Custom properties of objects.
ID = "scenewright_id"  # the id in the document
PART = "scenewright_part"  # in place of an id, on walls, floor and ceiling
CATEGORY = "scenewright_category"
NAME = "scenewright_name"
INSTANCE = "scenewright_instance"  # set for a render, and never on the user's own objects

EXTERIOR = "exterior"  # the part that has no label
UNKNOWN = "unknown"  # the category of the user's own objects
_MOST_INSTANCES = 2**16 - 1


def assign_labels(objects: Iterable[tuple[bpy.types.Object, str]]) -> list[Label]:
    """Number the objects from 1, in order. Each comes with the name to use where it has no id of its own."""
    labels: list[Label] = []
    taken: set[str] = set()
    for item, fallback in objects:
        if item.get(PART) == EXTERIOR:
            item[INSTANCE] = 0
            continue
        if len(labels) == _MOST_INSTANCES:
            raise InputError(f"the room has more than {_MOST_INSTANCES:,} objects, which instance.png cannot hold")
        own = unique = str(item.get(ID, item.get(PART, fallback)))
        copies = 0
        while unique in taken:  # a duplicate carries its original's id
            copies += 1
            unique = f"{own}.{copies:03}"
        taken.add(unique)
        labels.append(Label(len(labels) + 1, unique, str(item.get(CATEGORY, UNKNOWN)), str(item.get(NAME, fallback))))
        item[INSTANCE] = len(labels)
    return labels
