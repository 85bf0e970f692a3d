"""From text to all that a scene is built from: the program, its repair, and shapes for what has no mesh."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..assets import lacking_shapes, store_shapes
from ..psdl import Repair
from ..psdl.continuity import continued
from ..psdl.variants import Variants
from ..scene import Scene
from .conversation import refine_program, write_program
from .model import Model
from .shapes import request_shapes

_NUMBER_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
_NUMBERS = {word: value for value, word in enumerate(_NUMBER_WORDS.split(), start=1)} | {"dozen": 12}


@dataclass(frozen=True)
class Design:
    """What the model wrote. Any number of scenes follow from it, offline."""

    prompt: str
    program: str
    shapes: dict[str, Any] = field(default_factory=dict)
    earlier: Scene | None = None  # that was refined, and whose look and ids are kept

    @cached_property
    def variants(self) -> Variants:
        words = re.findall(r"\d+(?:\.\d+)?|[a-z]+", self.prompt.lower())
        asked_for = (float(word) if word[0].isdigit() else _NUMBERS.get(word) for word in words)
        return Variants(self.program, frozenset(filter(None, asked_for)))

    def scene(self, made: Repair) -> Scene:
        """The document of one of the variants."""
        scene = continued(self.earlier, made.scene) if self.earlier else made.scene
        scene = Scene.from_dict(scene.to_dict() | {"prompt": self.prompt})
        store_shapes(scene, self.shapes)
        return scene


def design(
    model: Model,
    text: str,
    program: str | None = None,
    *,
    earlier: Scene | None = None,
    furnish: Callable[[Scene], Scene] | None = None,
    ask_shapes: bool = True,
) -> Design:
    """A new scene, or with `program` a change to that one, whose scene so far is `earlier`.

    `furnish` gives objects their models from the user's libraries. Those need no shape.
    """
    written = write_program(model, text) if program is None else refine_program(model, program, text)
    before = earlier.extra if earlier else {}
    whole = f"{before['prompt']}; {text.strip()}" if before.get("prompt") else text.strip()
    made = Design(whole, written, dict(before.get("shapes") or {}), earlier)
    model.report("Checking the layout")
    first = made.variants.first
    for edit in first.edits:
        model.report(f"Repaired {edit}")
    if ask_shapes:
        scene = made.scene(first)
        description = made.prompt if program is None else scene.name
        made.shapes.update(request_shapes(model, description, lacking_shapes(furnish(scene) if furnish else scene)))
    return made
