"""Shapes that a scene document carries, and the objects that have none.

The document's `shapes` maps names to shapes. An object's `shape` is one of those names or a built-in kind, and its
`stand_in` says that nothing fitted.
"""

import json
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from ..scene import fields
from ..scene.document import Scene, SceneObject
from ..scene.errors import InputError, unknown_name
from .built_in import shape_data
from .matching import FITTING, GOOD, borrow, fit, is_kind
from .recipe import Recipe, read_recipe
from .recipe_drawing import natural_bounds

MAX_SHAPES = 500
_MOST_NAMED = 12


def check_shape(data: Any) -> Recipe:
    """Raises `InputError`, with the lines at fault, unless the shape can be drawn within the limits."""
    return _checked(json.dumps(fields.shallow(data, "a shape"), default=repr))


def shapes_of(scene: Scene) -> dict[str, Recipe]:
    """The document's shapes, checked, as `build_mesh` takes them."""
    stored = fields.table(scene.extra.get("shapes") or {}, "shapes")
    fields.items(list(stored), "shapes", MAX_SHAPES)
    shapes = {}
    for name, data in stored.items():
        try:
            shapes[name] = check_shape(data)
        except InputError as error:
            raise InputError(f"shape {name[:100]!r}: {error}") from None
    for item in scene.objects:
        key = item.extra.get("shape")
        if key is not None and fields.text(key, f"object {item.id!r}: shape") not in shapes and not is_kind(key):
            raise InputError(f"object {item.id!r}: {unknown_name('shape', key, [*shapes, *shape_data()])}")
    return shapes


def lacking_shapes(scene: Scene, threshold: float = GOOD) -> list[SceneObject]:
    """One object for each name that has no shape of its own, no library model and no built-in one that fits so well."""
    return list({item.name: item for item in reversed(scene.objects) if _lacks(item, threshold)}.values())[::-1]


def store_shapes(scene: Scene, shapes: Mapping[str, Any]) -> None:
    """Put shapes into the document, each for the objects of its name. A faulty one raises, and changes nothing."""
    used = {item.name for item in scene.objects}
    kept = {name: data for name, data in shapes.items() if name in used}
    if not kept:
        return
    merged = {**(scene.extra.get("shapes") or {}), **kept}
    shapes_of(Scene(scene.floor, extra={"shapes": merged}))
    scene.extra["shapes"] = merged
    for item in scene.objects:
        if item.name in kept:
            item.extra["shape"] = item.name
            item.extra.pop("stand_in", None)


def mark_stand_ins(scene: Scene) -> str | None:
    """Set `stand_in` on just the objects that get one, and say which in a line, if any do. Checks the stored shapes."""
    shapes_of(scene)
    names: Counter[str] = Counter()
    for item in scene.objects:
        item.extra.pop("stand_in", None)
        if _lacks(item, FITTING):
            item.extra["stand_in"] = True
            names[item.name] += 1
    if not names:
        return None
    listed = [f"{name[:60]!r}" + f" ({count})" * (count > 1) for name, count in names.most_common(_MOST_NAMED)]
    more = f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
    return f"no shape fits, so a plain block stands in for {', '.join(listed)}{more}"


def _lacks(item: SceneObject, threshold: float) -> bool:
    return not item.extra.get("asset") and not item.extra.get("shape") and fit(item) < threshold


@lru_cache(maxsize=2 * MAX_SHAPES)
def _checked(text: str) -> Recipe:
    recipe = read_recipe(json.loads(text))
    natural_bounds(recipe, borrow)
    return recipe
