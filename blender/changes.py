"""What the artist has made or changed in a room, which nothing that we do may take away."""

import json
from collections import Counter
from dataclasses import dataclass

import bpy

from . import labels
from .lights import BULB
from .reading import Reading
from .room import BUILT, BULBS
from .stamps import is_moved, is_ours
from .workspace import members


@dataclass
class Changes:
    edited: set[str]  # ids of furniture that is the artist's own, or is more than moved
    moved: set[str]
    pinned: set[str]
    parts: set[str]  # of the shell: edited, moved or deleted
    lights: bool  # any but the lamps' bulbs

    @property
    def held(self) -> set[str]:
        """What regenerating leaves as it is."""
        return self.edited | self.moved | self.pinned


def find_changes(room: bpy.types.Collection, reading: Reading) -> Changes:
    inspector, everything = reading.inspector, members(room)
    ours = {item for item in everything if is_ours(item)}
    users = bpy.data.user_map(subset=ours)
    # A parent, a constraint's target or a member of another collection would be missed.
    needed = {
        item
        for item in ours
        if any(user != room and user not in ours and not isinstance(user, bpy.types.Scene) for user in users[item])
    }
    bulbs = [item for item in ours if item.get(BULB)]
    counts = Counter(bulb.parent for bulb in bulbs)
    relit = {bulb.parent for bulb in bulbs if bulb in needed or inspector.is_edited(bulb) or is_moved(bulb)}
    edited = {
        object_id
        for object_id, item in reading.objects.items()
        if object_id != item[labels.ID]
        or item in needed
        or item in relit
        or counts[item] != item.get(BULBS, 0)
        or inspector.is_edited(item)
    }
    built = json.loads(room.get(BUILT, '{"parts": [], "lights": 0}'))
    intact = {
        name
        for name, item in parts_of(everything).items()
        if not inspector.is_edited(item) and (name == "floor" or not is_moved(item))
    }
    lights = room_lights(everything)
    return Changes(
        edited=edited,
        moved={object_id for object_id, item in reading.objects.items() if is_ours(item) and is_moved(item)},
        pinned={item.id for item in reading.scene.objects if item.pinned},
        parts={*built["parts"], *parts_of(everything)} - intact,
        lights=len(lights) != built["lights"]
        or any(light in needed or inspector.is_edited(light) or is_moved(light) for light in lights),
    )


def parts_of(objects: list[bpy.types.Object]) -> dict[str, bpy.types.Object]:
    """The floor, the walls and so on. Of duplicates, the first counts."""
    oldest_last = sorted(objects, key=lambda item: -item.session_uid)
    return {str(item[labels.PART]): item for item in oldest_last if item.get(labels.PART)}


def room_lights(objects: list[bpy.types.Object]) -> list[bpy.types.Object]:
    return [item for item in objects if item.type == "LIGHT" and is_ours(item) and not item.get(BULB)]
