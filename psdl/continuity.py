"""A program's new scene as the next state of an earlier one."""

import itertools
from collections import defaultdict
from dataclasses import replace

from ..scene import Scene, SceneObject
from .loss import declared_support

_SET_BY_PROGRAMS = {"line", "declared", "color", "rests_in", "tucks_under", "clearance", "holds", "stand_in"}


def continued(old: Scene, new: Scene) -> Scene:
    """`new`, with the ids of `old` and all that a program cannot say: the look, shapes, library models, pins.

    A program numbers its objects afresh on each run, so one that is added would pass its id on down the line. Here the
    nth object of a name is the nth of that name before.
    """
    waiting: dict[str, list[SceneObject]] = defaultdict(list)
    for item in reversed(old.objects):
        waiting[item.name].append(item)
    before = {item.id: waiting[item.name].pop() for item in new.objects if waiting[item.name]}
    taken = {item.id for item in old.objects}
    numbers: dict[str, itertools.count[int]] = defaultdict(itertools.count)
    ids = {key: item.id for key, item in before.items()}
    for item in new.objects:
        while item.id not in ids:
            if (free := f"{item.category}_{next(numbers[item.category])}") not in taken:
                ids[item.id] = free
    alive = set(ids.values())
    objects = []
    for item in new.objects:
        earlier = before[item.id].extra if item.id in before else {}
        extra = {key: value for key, value in earlier.items() if key not in _SET_BY_PROGRAMS} | item.extra
        extra |= {key: ids[extra[key]] for key in ("rests_in", "tucks_under") if key in extra}
        if extra.get("group") not in alive:
            extra.pop("group", None)
        objects.append(replace(item, id=ids[item.id], support=ids.get(item.support, item.support), extra=extra))
        if item.id in before and "declared" not in earlier:
            objects[-1] = _as_sampled(objects[-1], before[item.id])
    kept = {key: value for key, value in old.extra.items() if key not in ("people", "floor_asset", "wall_asset")}
    return replace(new, objects=objects, room_type=old.room_type, seed=old.seed, extra=kept | new.extra)


def _as_sampled(item: SceneObject, earlier: SceneObject) -> SceneObject:
    """Without the fields that would have its mesh chosen afresh, if its support says the same."""
    extra = {key: value for key, value in item.extra.items() if key not in ("declared", "holds")}
    plain = replace(item, extra=extra, support="wall" if earlier.support == "wall" else item.support)
    return plain if declared_support(plain) == declared_support(item) else item
