"""The built-in shapes that are data: `designs/*.toml`, in the format of `shape_format.md`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from .recipe import Recipe, read_recipe
from .samples import samples


class Variant(NamedTuple):
    recipe: Recipe
    mount: str  # "mounted" or "floating" where it suits only such objects
    free: str  # the axes along which it looks right at any length


@cache
def shape_data() -> dict[str, list[dict[str, Any]]]:
    """Each kind's variants, as they are written."""
    found: dict[str, list[dict[str, Any]]] = {}
    for path in sorted(Path(__file__).with_name("designs").glob("*.toml")):
        for kind, listed in tomllib.loads(path.read_text(encoding="utf-8")).items():
            found.setdefault(kind, []).extend(listed)
    return found


@cache
def variants(kind: str) -> tuple[Variant, ...]:
    def read(mount: str = "", free: str = "", **data: Any) -> Variant:
        return Variant(read_recipe(data), mount, free)

    return tuple(read(**data) for data in shape_data().get(kind, ()))


@cache
def design_sizes(category: str) -> list[tuple[float, ...]]:
    """Typical sizes of the designs that are written in Python."""
    return [item.size for item in samples() if item.category == category]
