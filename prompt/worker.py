"""The conversation in a process of its own, so that Blender's window stays alive. `launch` is the other end."""

import gc
import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..assets.library import Library
from ..scene import InputError, Scene
from .errors import NO_KEY, NO_KEY_IN_BLENDER
from .model import Model
from .pipeline import design


def serve() -> int:
    """Load the SDK, which is slow, then wait for a line with the job's file and the key. Prints events, as JSON."""
    gc.disable()  # or time goes to collecting among the SDK's thousands of classes
    with suppress(ModuleNotFoundError):  # saved replies do without it
        import anthropic.resources.messages  # noqa: F401
    gc.freeze()
    gc.enable()
    if not (line := sys.stdin.readline()):
        return 0
    path, key = json.loads(line)
    job = json.loads(Path(path).read_text(encoding="utf-8"))
    model = Model(Path(job["replies"]), job["model"], key, lambda text: _tell(note=text), lambda text: _tell(step=text))
    try:
        earlier = job["earlier"] and Scene.from_dict(job["earlier"])
        furnish = Library.open(*job["library"]).furnish if job["library"] else None
        made = design(model, job["text"], job["program"], earlier=earlier, furnish=furnish)
        variant = made.variants[job["variant"]]
        _tell(result={"program": variant.source, "shapes": made.shapes}, tokens=str(model.tokens))
    except (InputError, OSError) as error:
        cause = NO_KEY_IN_BLENDER if str(error) == NO_KEY else str(error)
        _tell(error=cause, tokens=str(model.tokens) if model.tokens.requests else "")
    return 0


def _tell(**event: Any) -> None:
    print(json.dumps(event), flush=True)
