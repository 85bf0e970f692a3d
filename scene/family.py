"""What rests on what, what pins hold in place, and moving an object together with all that rests on it."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from .document import Scene, SceneObject


def with_supporters(objects: Sequence[SceneObject], ids: Iterable[str]) -> set[str]:
    """These ids, and those of all that they rest on."""
    support = {item.id: item.support for item in objects}
    found: set[str] = set()
    for link in ids:
        while link in support and link not in found:
            found.add(link)
            link = support[link]
    return found


def held_by_pins(objects: Sequence[SceneObject]) -> set[str]:
    """The ids of what is pinned, and of all that it rests on."""
    return with_supporters(objects, (item.id for item in objects if item.pinned))


def with_loads(objects: Sequence[SceneObject], ids: Iterable[str]) -> set[str]:
    """These ids, and those of all that rests on them."""
    loads = defaultdict(list)
    for item in objects:
        loads[item.support].append(item.id)
    found = list(ids)
    for link in found:
        found += loads.pop(link, [])
    return set(found)


def only(objects: Sequence[SceneObject], ids: set[str]) -> list[SceneObject]:
    """Those with these ids. One whose group's core is not among them belongs to no group any more."""
    return [
        item
        if group_of(item) in ids
        else replace(item, extra={key: value for key, value in item.extra.items() if key != "group"})
        for item in objects
        if item.id in ids
    ]


def group_of(item: SceneObject) -> str | None:
    group = item.extra.get("group")
    return group if isinstance(group, str) else None


def carried(item: SceneObject, before: SceneObject, after: SceneObject) -> SceneObject:
    """`item`, moved and turned with something that went from `before` to `after`."""
    turn = after.yaw - before.yaw
    x, y, z = (own - other for own, other in zip(item.center, before.center, strict=True))
    offset = x * math.cos(turn) - y * math.sin(turn), x * math.sin(turn) + y * math.cos(turn), z
    center = tuple(round(base + step, 4) + 0.0 for base, step in zip(after.center, offset, strict=True))
    return replace(item, center=center, yaw=round(math.remainder(item.yaw + turn, math.tau), 6) if turn else item.yaw)


def with_pins(scene: Scene, ids: set[str]) -> Scene:
    """The scene with these objects pinned, and no others."""
    plain = ({key: value for key, value in item.extra.items() if key != "pinned"} for item in scene.objects)
    objects = [
        replace(item, extra=extra | ({"pinned": True} if item.id in ids else {}))
        for item, extra in zip(scene.objects, plain, strict=True)
    ]
    return replace(scene, objects=objects)
