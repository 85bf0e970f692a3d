"""The scene document: what every generator writes and everything else reads."""

import copy
import json
import math
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import fields
from .errors import InputError, unknown_name
from .floor import tidy_polygon
from .look import check_look
from .vocabulary import as_word

FORMAT = "scenewright.scene"
VERSION = 1
MOUNTS = ("floor", "wall", "ceiling", "none")

MAX_OBJECTS = 20_000
MAX_CORNERS = 500
MAX_METRES = 1000.0
MAX_SEED = 2**63 - 1


@dataclass
class SceneObject:
    """A box turned about z. At yaw 0 its front points along -y."""

    id: str
    category: str
    name: str
    center: tuple[float, ...]
    size: tuple[float, ...]  # width, depth, height
    yaw: float = 0.0
    support: str = "floor"  # one of MOUNTS, or another object's id
    extra: dict[str, Any] = field(default_factory=dict)  # every other field, kept as it came

    @property
    def bottom(self) -> float:
        return self.center[2] - self.size[2] / 2

    @property
    def top(self) -> float:
        return self.center[2] + self.size[2] / 2

    @property
    def front(self) -> tuple[float, float]:
        return math.sin(self.yaw), -math.cos(self.yaw)

    @property
    def pinned(self) -> bool:
        return bool(self.extra.get("pinned"))

    @property
    def color(self) -> str | None:
        """Six hex digits, sRGB, where the document gives the object a colour."""
        color = self.extra.get("color")
        return color.lstrip("#").upper() if color else None

    def to_dict(self) -> dict[str, Any]:
        own = {"id": self.id, "category": self.category, "name": self.name}
        pose = {"center": list(self.center), "size": list(self.size), "yaw": self.yaw, "support": self.support}
        return own | pose | copy.deepcopy(self.extra)

    @classmethod
    def from_dict(cls, data: Any, where: str = "object") -> "SceneObject":
        rest = dict(fields.table(data, where))
        object_id = fields.text(rest.pop("id", None), f"{where}: id")
        where = f"object {object_id!r}"
        category = as_word(fields.text(rest.pop("category", None), f"{where}: category"))
        if rest.get("pinned") is not None:
            fields.flag(rest["pinned"], f"{where}: pinned")
        color = rest.get("color")
        if color is not None and not (isinstance(color, str) and re.fullmatch("#?[0-9a-fA-F]{6}", color)):
            raise fields.wrong(f"{where}: color", "six hex digits", color)
        return cls(
            id=object_id,
            category=category,
            name=fields.text(rest.pop("name", None) or category.replace("_", " "), f"{where}: name"),
            center=fields.numbers(rest.pop("center", None), f"{where}: center", 3, -MAX_METRES, MAX_METRES),
            size=fields.numbers(rest.pop("size", None), f"{where}: size", 3, 0, MAX_METRES),
            yaw=fields.number(rest.pop("yaw", None), f"{where}: yaw"),
            support=fields.text(rest.pop("support", None), f"{where}: support"),
            extra=fields.shallow(rest, where),
        )


@dataclass
class Scene:
    """A floor and the objects on it, in metres and radians, z up."""

    floor: list[tuple[float, float]]  # the inner face of the walls, counter-clockwise
    objects: list[SceneObject] = field(default_factory=list)
    height: float | None = None
    name: str = "scene"
    room_type: str | None = None
    seed: int | None = None
    outdoor: bool = False
    extra: dict[str, Any] = field(default_factory=dict)

    @property
    def wall_height(self) -> float:
        """`height`, or where that is unknown a usual one that clears every object."""
        return self.height or max([2.6, *(item.top for item in self.objects)])

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "name": self.name,
            "room_type": self.room_type,
            "seed": self.seed,
            "floor": [list(corner) for corner in self.floor],
            "height": self.height,
            "outdoor": self.outdoor,
            **copy.deepcopy(self.extra),
            "objects": [item.to_dict() for item in self.objects],
        }

    def to_json(self) -> str:
        """The document with one object to a line, so that it reads and diffs well."""
        data = self.to_dict()
        objects = ",\n".join(f"    {json.dumps(item)}" for item in data.pop("objects"))
        head = "".join(f"  {json.dumps(key)}: {json.dumps(value)},\n" for key, value in data.items())
        return f'{{\n{head}  "objects": [\n{objects}\n  ]\n}}\n'

    @classmethod
    def from_dict(cls, data: Any) -> "Scene":
        """Validate a document. Raises `InputError`, naming the field at fault."""
        rest = dict(fields.table(data, "a scene document"))
        fields.header(rest, FORMAT, VERSION)
        del rest["format"], rest["version"]
        corners = fields.items(rest.pop("floor", None), "floor", MAX_CORNERS)
        floor = [fields.numbers(point, f"floor[{i}]", 2, -MAX_METRES, MAX_METRES) for i, point in enumerate(corners)]
        listed = fields.items(rest.pop("objects", []), "objects", MAX_OBJECTS)
        objects = [SceneObject.from_dict(item, f"objects[{index}]") for index, item in enumerate(listed)]
        _resolve_supports(objects)
        check_look(rest, objects)
        height, room_type, seed = (rest.pop(key, None) for key in ("height", "room_type", "seed"))
        return cls(
            floor=tidy_polygon(floor),
            objects=objects,
            height=None if height is None else fields.number(height, "height", 0.1, MAX_METRES),
            name=fields.text(rest.pop("name", None) or "scene", "name"),
            room_type=None if room_type is None else as_word(fields.text(room_type, "room_type")),
            seed=None if seed is None else valid_seed(seed),
            outdoor=fields.flag(rest.pop("outdoor", False), "outdoor"),
            extra=fields.shallow(rest, "the document"),
        )


def read_scene(path: str | Path) -> Scene:
    return fields.load(path, Scene.from_dict)


def valid_seed(seed: Any) -> int:
    if isinstance(seed, float) and seed.is_integer() and seed < 2**53:  # as some JSON writers spell 7
        seed = int(seed)
    if isinstance(seed, bool) or not hasattr(seed, "__index__") or not 0 <= seed <= MAX_SEED:
        raise fields.wrong("seed", f"a whole number from 0 to {MAX_SEED}", seed)
    return int(seed)


def _resolve_supports(objects: list[SceneObject]) -> None:
    """Make sure that ids are unique and that every chain of supports ends at a mount."""
    by_id: dict[str, SceneObject] = {}
    for item in objects:
        if item.id in by_id:
            raise InputError(f"two objects have the id {item.id!r}")
        if item.id in MOUNTS:
            raise InputError(f"{item.id!r} cannot be an object's id, because it is a kind of support")
        by_id[item.id] = item
    for item in objects:
        if item.support not in by_id:
            if as_word(item.support) not in MOUNTS:
                raise InputError(f"object {item.id!r}: {unknown_name('support', item.support, [*MOUNTS, *by_id])}")
            item.support = as_word(item.support)
    grounded = set(MOUNTS)
    for item in objects:
        chain: set[str] = set()
        link = item.id
        while link not in grounded:
            if link in chain:
                raise InputError(f"object {link!r} rests on itself, through its chain of supports")
            chain.add(link)
            link = by_id[link].support
        grounded |= chain
