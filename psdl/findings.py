"""What is wrong with a scene that a program made, in words."""

from functools import partial

import numpy as np

from ..scene import Finding, Scene
from ..scene.rules import MAX_OVERLAPS, check_access
from ..scene.walking import Walk
from .loss import Loss, poses_of
from .sightlines import blocked_views


def layout_errors(scene: Scene) -> list[Finding]:
    """The terms of the loss that are above 0.01: bounds, overlap, standing and mounted."""
    loss = Loss(scene)
    terms = loss.measure(poses_of(scene))
    finding = partial(_finding, scene)
    found = [
        finding("bounds", f"{{}} reaches {terms.bounds[index]:.2f} m outside the scene", index)
        for index in np.flatnonzero(terms.bounds).tolist()
    ]
    for one, other, value in list(zip(terms.row, terms.other, terms.overlap, strict=True))[:MAX_OVERLAPS]:
        room = ", with the room that an opening needs" if loss.growth[one] + loss.growth[other] else ""
        found.append(finding("overlap", f"{{}} and {{}} overlap by {value:.2f} m{room}", one, other))
    if len(terms.row) > MAX_OVERLAPS or not terms.complete:
        found.append(Finding("overlap", (), "too many pairs overlap or touch to list them all"))
    for index in np.flatnonzero(terms.gap).tolist():
        gap = f"{terms.gap[index]:.2f} m"
        if loss.standing[index]:
            found.append(finding("standing", f"{{}} stands on nothing: the floor or a top is {gap} away", index))
        else:
            found.append(finding("mounted", f"{{}} has its back {gap} from the wall or side behind it", index))
    return found


def layout_warnings(scene: Scene, walk: Walk | None = None) -> list[Finding]:
    """Blocked doors, furniture out of reach and blocked views."""
    index_of = {item.id: index for index, item in enumerate(scene.objects)}
    found = []
    for fault in check_access(scene, walk):
        text = "{} stands in front of {}" if fault.rule == "doors clear" else "no one can walk from a door to {}"
        found.append(_finding(scene, fault.rule, text, *(index_of[name] for name in fault.objects)))
    for view in blocked_views(scene):
        found.append(_finding(scene, "sightline", "{} blocks the view from {} to {}", view.blocker, *view[:2]))
    return found


def _finding(scene: Scene, rule: str, text: str, *indices: int) -> Finding:
    objects = [scene.objects[index] for index in indices]
    lines = [f", line {item.extra['line']}" if "line" in item.extra else "" for item in objects]
    labels = [f"{item.name!r} ({item.id}{line})" for item, line in zip(objects, lines, strict=True)]
    return Finding(rule, tuple(item.id for item in objects), text.format(*labels))
