"""From a program to the document that Blender shows, with a mesh for each object."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from .. import psdl
from ..assets import mark_stand_ins, store_shapes
from ..psdl.continuity import continued
from ..scene import Scene

Furnish = Callable[[Scene], Scene]


def next_scene(old: Scene | None, program: str, shapes: Mapping[str, Any], furnish: Furnish | None) -> Scene:
    """The objects that `old` has keep their meshes. A new one gets that of its like, or a library's, or a shape."""
    scene = continued(old, psdl.run(program)) if old else psdl.run(program)
    earlier = old.objects if old else []
    known = {item.id for item in earlier}
    assets = {(item.name, item.size): item.extra["asset"] for item in earlier if "asset" in item.extra}
    added = [item for item in scene.objects if item.id not in known]
    offered = furnish(replace(scene, objects=added)).objects if furnish and added else added
    for item, offer in zip(added, offered, strict=True):
        if asset := assets.get((item.name, item.size)) or offer.extra.get("asset"):
            item.extra["asset"] = asset
    store_shapes(scene, {**(scene.extra.get("shapes") or {}), **shapes})
    mark_stand_ins(scene)
    return scene


def plain_text(program: str) -> str:
    """As a text block and a model take it: with no byte order mark, and one kind of line end."""
    return re.sub(r"\r\n?", "\n", program.removeprefix("\ufeff"))
