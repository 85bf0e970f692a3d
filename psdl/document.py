"""From a finished run to the scene document."""

import math
from collections import Counter

import numpy as np

from ..scene import Scene, SceneObject
from ..scene.boxes import Boxes
from ..scene.contact import TOLERANCE, gap_to_holder
from ..scene.document import MAX_METRES, valid_seed
from ..scene.naming import category_of
from .constants import source_of
from .interpreter import Interpreter
from .limits import MAX_STEPS, ProgramError
from .loss import Loss, poses_of
from .stage import Stage
from .tape import value_of
from .things import Thing

GENERATOR = "psdl"


def run(source: str, seed: int = 0) -> Scene:
    """The scene that a program makes. Raises `ProgramError`, with the line and the cause, if it cannot be run."""
    return document(Interpreter(source_of(source), valid_seed(seed)).run(), seed)


def is_from_program(scene: Scene) -> bool:
    return scene.extra.get("generator") == GENERATOR


def document(stage: Stage, seed: int) -> Scene:
    width, depth, height = stage.size(stage.scene)
    if any(abs(x) > width / 2 + TOLERANCE or abs(y) > depth / 2 + TOLERANCE for x, y in stage.floor):
        bounds = f"x from {-width / 2:g} to {width / 2:g}, and y from {-depth / 2:g} to {depth / 2:g}"
        raise ProgramError(f"the floor must lie within the scene's size: {bounds}", stage.outline_line)
    stage.budget.left = MAX_STEPS // 2  # for the poses that the program never read
    counts: Counter[str] = Counter()
    made = {thing: _object(stage, thing, counts) for thing in stage.things}
    for thing, item in made.items():
        relations = {"rests_in": thing.holder, "tucks_under": thing.table}
        item.extra |= {relation: made[other].id for relation, other in relations.items() if other}
    for holder in {thing.holder for thing in made if thing.holder}:
        made[holder].extra["holds"] = True  # so that its mesh comes without books or goods of its own
    extra = {"generator": GENERATOR, **stage.surfaces, **stage.look}
    scene = Scene(stage.floor, list(made.values()), height, stage.title, None, seed, stage.outdoor, extra)
    _find_supports(scene)
    return scene


def _object(stage: Stage, thing: Thing, counts: Counter[str]) -> SceneObject:
    try:
        pose = value_of(stage.pose(thing))
    except ProgramError as error:
        raise ProgramError(error.cause, thing.line) from error
    center = tuple(round(float(at), 10) + 0.0 for at in (pose.x, pose.y, value_of(thing.bottom) + thing.size[2] / 2))
    if max(map(abs, center)) > MAX_METRES:
        raise ProgramError(f"{thing.name!r} ends up more than the limit of {MAX_METRES:g} m away", thing.line)
    category = thing.opening or thing.category or category_of(thing.name, thing.size, thing.support.name)
    counts[category] += 1
    extra = {"line": thing.line, "declared": thing.support.name} | ({"color": thing.color} if thing.color else {})
    if thing.clearance is not None:
        extra["clearance"] = thing.clearance
    yaw = math.atan2(pose.front_x + 0.0, 0.0 - pose.front_y)
    return SceneObject(f"{category}_{counts[category] - 1}", category, thing.name, center, thing.size, yaw, extra=extra)


def _find_supports(scene: Scene) -> None:
    """Name what holds each object. One that nothing holds gets the floor or the wall that it lacks."""
    loss, boxes = Loss(scene), Boxes.of(scene.objects)
    terms = loss.measure(poses_of(scene))
    within = (loss.rests_in >= 0) & (gap_to_holder(boxes, boxes.pick(loss.rests_in)) <= TOLERANCE)
    holders = np.where(within, loss.rests_in, np.where(terms.gap == 0, terms.holder, -1)).tolist()
    lowest = list(range(len(holders)))  # of each object's stack so far, to see a ring of supports before it closes
    for index, item in enumerate(scene.objects):
        base = holders[index]
        while base >= 0 and lowest[base] != base:
            lowest[base] = base = lowest[lowest[base]]
        if base not in (-1, index):
            item.support, lowest[index] = scene.objects[holders[index]].id, base
        elif loss.standing[index] or loss.mounted[index]:
            item.support = "floor" if loss.standing[index] else "wall"
        else:
            item.support = "ceiling" if abs(item.top - loss.ceiling) <= TOLERANCE else "none"
