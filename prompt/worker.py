"""The conversation in a process of its own, so that Blender's window stays alive. `launch` is the other end."""

import gc
import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..scene import InputError
from .model import Model
from .pipeline import design


def serve() -> int:
    """Load the SDK, which is slow, then wait for a line with the job's file and the key. Prints events, as JSON."""
    gc.disable()  # a quarter of the time goes to collecting among the SDK's thousands of classes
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
        made = design(model, job["text"], job["program"], shapes=job["shapes"], furnish=_furnisher(job["library"]))
        variant = made.variants[job["variant"]]
        _tell(result={"program": variant.source, "shapes": made.shapes}, tokens=str(model.tokens))
    except (InputError, OSError) as error:
        _tell(error=str(error), tokens=str(model.tokens))
    return 0


def _furnisher(folders: list[str]) -> Any:
    if not folders:
        return None
    from ..assets.library import Library

    return Library.open(*folders).furnish


def _tell(**event: Any) -> None:
    print(json.dumps(event), flush=True)
