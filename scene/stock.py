"""A library's model as plain data: the `asset` field of an object, and what a library offers the sampler."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath, PureWindowsPath
from typing import Any

import numpy as np

from . import fields
from .boxes import Array
from .document import SceneObject
from .surfaces import Surface

MOST_STRETCH = 1.1  # the largest ratio between the factors by which a model's sides are scaled
MAX_SURFACES = 64
_THIN = 0.04  # nobody sees whether a picture or a rug is a little thicker


@dataclass(frozen=True)
class Asset:
    name: str
    library: str  # the folder
    file: str  # within it, with forward slashes
    part: str  # of a .blend file: "object/NAME" or "collection/NAME"; empty for the whole file
    matrix: tuple[float, ...]  # 3 x 3 by rows: from the file as Blender reads it to metres, z up and the front at -y
    size: tuple[float, ...]  # its true width, depth and height
    surfaces: tuple[Surface, ...] = ()  # at its true size
    credit: str = ""
    licence: str = ""
    pack: bool = False  # copy it into the Blender file, where it would otherwise be linked

    def surfaces_at(self, size: Sequence[float]) -> list[Surface]:
        """Where things can rest on it when it fills a box of this size."""
        x, y, z = (side / max(own, 1e-6) for side, own in zip(size, self.size, strict=True))
        return [
            Surface(s.z * z, (s.x[0] * x, s.x[1] * x), (s.y[0] * y, s.y[1] * y), s.headroom * z, s.round)
            for s in self.surfaces
        ]

    def to_dict(self) -> dict[str, Any]:
        data = vars(self) | {"matrix": list(self.matrix), "size": list(self.size)}
        data["surfaces"] = [_surface_to_dict(surface) for surface in self.surfaces]
        return {key: value for key, value in data.items() if value}

    @classmethod
    def from_dict(cls, value: Any, where: str) -> "Asset":
        data = fields.table(value, where)
        texts = {key: fields.text(data.get(key), f"{where}: {key}") for key in ("name", "library", "file")}
        for key in ("part", "credit", "licence"):
            texts[key] = fields.text(data[key], f"{where}: {key}") if data.get(key) else ""
        if any(
            path.anchor or ".." in path.parts for path in (PurePosixPath(texts["file"]), PureWindowsPath(texts["file"]))
        ):
            raise fields.wrong(f"{where}: file", "a path within the library", texts["file"])
        listed = fields.items(data.get("surfaces", []), f"{where}: surfaces", MAX_SURFACES)
        return cls(
            matrix=fields.numbers(data.get("matrix"), f"{where}: matrix", 9, -1e12, 1e12),
            size=fields.numbers(data.get("size"), f"{where}: size", 3, 0),
            surfaces=tuple(read_surface(entry, f"{where}: surfaces") for entry in listed),
            pack=fields.flag(data.get("pack", False), f"{where}: pack"),
            **texts,
        )


def asset_of(item: SceneObject) -> Asset | None:
    value = item.extra.get("asset")
    return None if value is None else Asset.from_dict(value, f"object {item.id!r}: asset")


def stretch(true_size: Sequence[float] | Array, box: Sequence[float] | Array) -> float:
    """How far out of shape a model is when it fills a box; 1 is not at all."""
    factors = _factors(true_size, box)[~_thin(true_size, box)]
    return float(factors.max() / factors.min())


def fitted(true_size: Sequence[float], box: Sequence[float] | Array, most_stretch: float = MOST_STRETCH) -> Array:
    """The largest size within `box` that a model can take without going out of shape."""
    factors, thin = _factors(true_size, box), _thin(true_size, box)
    return np.where(thin, box, np.minimum(box, factors[~thin].min() * most_stretch * np.array(true_size)))


def resize(item: SceneObject, size: Sequence[float] | Array) -> None:
    """Give an object a smaller box that still touches what holds it, and still has its back where it was."""
    width, depth, height = (round(float(side), 4) for side in size)
    back = (item.size[1] - depth) / 2 if item.support in ("floor", "wall") or is_mounted(item) else 0.0
    rise = (item.size[2] - height) / 2 * (1 if item.support == "ceiling" else -1)
    x, y, z = item.center
    item.center = tuple(round(at, 5) + 0.0 for at in (x - back * item.front[0], y - back * item.front[1], z + rise))
    item.size = (width, depth, height)


def largest(surfaces: Sequence[Surface]) -> Surface:
    """A table's top, a sofa's seat."""
    return max(surfaces, key=lambda patch: (patch.x[1] - patch.x[0]) * (patch.y[1] - patch.y[0]) * (1 + patch.z))


def is_mounted(item: SceneObject) -> bool:
    return item.support == "wall" or item.extra.get("declared") == "mounted"


def read_surface(value: Any, where: str) -> Surface:
    data = fields.table(value, where)
    (left, right), (front, back) = (fields.numbers(data.get(axis), f"{where}: {axis}", 2) for axis in "xy")
    if left >= right or front >= back:
        raise fields.wrong(where, "ranges that run from low to high", value)
    headroom = fields.number(data["headroom"], f"{where}: headroom", 0) if "headroom" in data else math.inf
    is_round = fields.flag(data.get("round", False), f"{where}: round")
    return Surface(fields.number(data.get("z"), f"{where}: z", 0), (left, right), (front, back), headroom, is_round)


def _surface_to_dict(surface: Surface) -> dict[str, Any]:
    data: dict[str, Any] = {"z": surface.z, "x": list(surface.x), "y": list(surface.y)}
    if math.isfinite(surface.headroom):
        data["headroom"] = surface.headroom
    return data | ({"round": True} if surface.round else {})


def _factors(true_size: Sequence[float] | Array, box: Sequence[float] | Array) -> Array:
    return np.maximum(box, 1e-6) / np.maximum(true_size, 1e-6)


def _thin(true_size: Sequence[float] | Array, box: Sequence[float] | Array) -> Array:
    """Sides that are slight in both the model and the box."""
    return np.logical_and(*(np.less_equal(size, min(_THIN, max(size) / 10)) for size in (true_size, box)))
