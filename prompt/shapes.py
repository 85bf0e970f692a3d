"""Having the model describe, as parts, the objects that no mesh fits."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..assets import check_shape, shape_reference
from ..scene import InputError, SceneObject
from .model import Model, Tokens
from .replies import Message, Reply, follow_up

MAX_REQUESTS = 3  # for one batch
BATCH = 30  # objects; their shapes fit in one reply
MAX_NAMES = 120


def request_shapes(model: Model, description: str, objects: Sequence[SceneObject]) -> dict[str, Any]:
    """Valid shapes, by name. A name that the model could not draw is left out and reported, and so is a failure."""
    largest_first = sorted(objects, key=lambda item: -max(item.size))[:MAX_NAMES]
    missing = [item for item in largest_first if not model.replies.find(_about(model, item.name))]
    try:
        for start in range(0, len(missing), BATCH):
            _converse(model, description, missing[start : start + BATCH])
    except InputError as error:
        model.report(f"Going on without the missing shapes: {error}")
    saved = {item.name: model.replies.find(_about(model, item.name)) for item in largest_first}
    return {name: json.loads(reply.text) for name, reply in saved.items() if reply and reply.text}


def _about(model: Model, name: str) -> list[str]:
    """Each name's outcome is saved apart, so that another program with the same object pays nothing for it."""
    return [model.name, "shape", name]


def _converse(model: Model, description: str, objects: Sequence[SceneObject]) -> None:
    instructions = Path(__file__).with_name("shape_instructions.md").read_text(encoding="utf-8")
    listed = "\n".join(json.dumps(_summary(item), ensure_ascii=False) for item in objects)
    request = f"<description>\n{description}\n</description>\n\n<objects>\n{listed}\n</objects>"
    messages: list[Message] = [{"role": "user", "content": request}]
    faults = dict.fromkeys((item.name for item in objects), "")
    for _ in range(MAX_REQUESTS):
        task = f"Drawing {len(faults)} shape{'s' * (len(faults) > 1)}"
        reply = model.ask(task, f"{instructions}\n{shape_reference()}", messages)
        for name in list(faults):
            try:
                shape = _shape_in(reply.text, name)
            except InputError as error:
                faults[name] = str(error)
            else:
                model.replies.keep(_about(model, name), Reply(json.dumps(shape)), Tokens())
                del faults[name]
        if not faults:
            return
        listed = "\n".join(f"{json.dumps(name, ensure_ascii=False)}: {fault}" for name, fault in faults.items())
        messages += follow_up(reply, f"These cannot be used yet. Reply with just these, each whole.\n\n{listed}")
    for name, fault in faults.items():
        model.report(f"The model gave no usable shape for {name!r}: {fault}")
        model.replies.keep(_about(model, name), Reply(""), Tokens())


def _summary(item: SceneObject) -> dict[str, Any]:
    size = [round(side, 3) for side in item.size]
    held = item.extra.get("declared", "standing")
    return {"name": item.name, "size": size, "held": held} | ({"color": item.color} if item.color else {})


def _shape_in(reply: str, name: str) -> Any:
    """The last value under that name, wherever it stands: one shape's fault, or a cut, does not spoil the others."""
    spellings = "|".join(re.escape(json.dumps(name, ensure_ascii=escaped)) for escaped in (False, True))
    found = list(re.finditer(rf"(?:{spellings})\s*:\s*(?=\{{)", reply, re.IGNORECASE))
    if not found:
        raise InputError("it is missing from the reply")
    try:
        shape = json.JSONDecoder().raw_decode(reply, found[-1].end())[0]
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not valid JSON, or was cut off: {error}") from None
    check_shape(shape)
    return shape
