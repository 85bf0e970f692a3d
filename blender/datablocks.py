"""Making Blender data without leaving any behind."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import bpy

_KINDS = (
    *("scenes", "collections", "objects", "meshes", "materials", "lights", "cameras", "worlds", "images"),
    *("libraries", "node_groups", "textures"),
)
_NAME_BYTES = 56  # Blender 4.5 allows 63, and may add a number


@contextmanager
def new_data(*, keep: bool) -> Iterator[None]:
    """Remove every data-block made within: always, or with `keep` only after a failure."""
    before = {block.session_uid for block in _blocks()}
    succeeded = False
    try:
        yield
        succeeded = True
    finally:
        if not (keep and succeeded):
            made = [block for block in _blocks() if block.session_uid not in before]
            # Only this call frees what a scene's renderer holds.
            scenes = [block for block in made if isinstance(block, bpy.types.Scene)]
            others = [block for block in made if not isinstance(block, bpy.types.Scene)]
            for scene in scenes:
                scene.render.use_persistent_data = False
                bpy.data.scenes.remove(scene)
            bpy.data.batch_remove(others)


def dependencies(blocks: Iterable[bpy.types.ID]) -> set[int]:
    """The `session_uid` of all that these use, directly or not."""
    uses = defaultdict(list)
    for block, users in bpy.data.user_map().items():
        for user in users:
            uses[user].append(block)
    found = list(blocks)
    for user in found:
        found += uses.pop(user, [])
    return {block.session_uid for block in found}


def remove_unused(uids: set[int]) -> None:
    """Those of them that have lost their last user, and then those that only they used."""
    while unused := [block for block in _blocks() if block.session_uid in uids and not block.users]:
        bpy.data.batch_remove(unused)


def new_scene(name: str) -> bpy.types.Scene:
    """At the user's frame, so that animated objects stand where the user sees them."""
    scene = bpy.data.scenes.new(name)
    if bpy.context.scene:
        scene.frame_current = bpy.context.scene.frame_current
    return scene


def readable(text: str) -> str:
    """Free text as the name of a data-block."""
    words = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    return (words[:1].upper() + words[1:]).encode()[:_NAME_BYTES].decode(errors="ignore") or "Object"


def configure(target: Any, **settings: Any) -> None:
    """Set several properties, in the order given."""
    for name, value in settings.items():
        setattr(target, name, value)


def _blocks() -> list[bpy.types.ID]:
    return [block for kind in _KINDS for block in getattr(bpy.data, kind)]
