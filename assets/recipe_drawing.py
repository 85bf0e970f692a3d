"""From a shape's parts to triangles that fill a box."""

import itertools
import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ..scene.boxes import Array
from ..scene.errors import InputError
from .materials import darker
from .mesh import Bulb, Material
from .recipe import MAX_TRIANGLES, Part, Recipe
from .recipe_copies import Stretch, TooManyError, placements
from .recipe_materials import Mix, recolored, with_ink
from .recipe_solids import BLANK, SHADED, in_box, own_size, solid
from .shape import Patch, Shape, about, divide, join

# Gives the built-in shape of a name, at a size, with another main material.
Borrow = Callable[[str, tuple[float, ...], Material | None], Shape]

_MOST_BULBS = 4
_MOST_TILES = 64
_APART = 4e-5  # of the largest part
_BULB_RADIUS = 0.03
_MANY_COPIES, _SLIGHT = 12, 0.2  # a part so often repeated, or so small beside the largest, needs less detail
_UNSTRETCHED = Stretch(np.ones(3), np.zeros(3), np.zeros(3))
# Each way to lay a shape: the box's axis that each of its own runs along, and the turn that does it.
_POSES = {
    (0, 1, 2): (0, 0, 0),
    (1, 0, 2): (0, 0, -90),
    (0, 2, 1): (-90, 0, 0),
    (2, 1, 0): (0, 90, 0),
    (1, 2, 0): (-90, 0, -90),
    (2, 0, 1): (90, -90, 0),
}
_WORTH_TURNING = 0.45  # how much better the proportions must fit, as `misfit` measures it


def misfit(own: Sequence[float] | Array, wanted: Sequence[float] | Array) -> float:
    """How unevenly a thing must be stretched from one size to another: the logarithm of most over least."""
    own, wanted = (np.maximum(size, 0.03 * max(size)) for size in (own, wanted))  # thin is thin, however thin
    return float(np.ptp(np.log(wanted / own)))


@lru_cache(maxsize=2048)
def natural_bounds(recipe: Recipe, borrow: Borrow) -> tuple[Array, Array]:
    """Of the shape as it is written. Raises `InputError` if it cannot be drawn."""
    shape = _assembled(recipe, recipe.own, _UNSTRETCHED, 0, borrow, MAX_TRIANGLES)
    low, high = shape.bounds()
    if (high - low).min() < 1e-5 or (high - low).max() > 1e4:
        raise InputError("the shape must have a width, a depth and a height, each of 10 km at most")
    return low, high


def best_pose(recipe: Recipe, size: Sequence[float], borrow: Borrow) -> tuple[tuple[int, int, int], list[int], float]:
    """How to lay the shape in a box, its copies along its own x and y, and the misfit that is left."""
    low, high = natural_bounds(recipe, borrow)
    found = []
    for order in list(_POSES)[: {"never": 1, "any": 6}.get(recipe.turns, 2)]:
        wanted = np.array(size)[list(order)]
        scale = wanted / (high - low)
        unit = math.prod(fixed := [s for axis, s in zip("xyz", scale, strict=True) if axis not in recipe.tiles])
        unit **= 1 / len(fixed)
        most = round(_MOST_TILES ** (1 / max(len(recipe.tiles), 1)))
        tiles = [min(max(round(scale[i] / unit), 1), most) if "xy"[i] in recipe.tiles else 1 for i in range(2)]
        left = misfit(high - low, wanted / (*tiles, 1))
        found.append((left + _WORTH_TURNING * (order != (0, 1, 2)), order, tiles, left))
    return min(found)[1:]


def draw_recipe(
    recipe: Recipe, size: Sequence[float], color: str | None, seed: int, borrow: Borrow, main: Material | None = None
) -> Shape:
    """In a box of this size, with the origin at the middle of its bottom."""
    low, high = natural_bounds(recipe, borrow)
    order, tiles, _ = best_pose(recipe, size, borrow)
    wanted = np.array(size)[list(order)]
    scale = wanted / (*tiles, 1) / (high - low)
    unit = min(float(np.median(scale)), 1)  # a toy fence has as many posts as a real one
    own = recolored(recipe.own | ({"main": (main,)} if main else {}), color)
    while True:
        # Where the repeats would be too many they grow, until there are no more than in the shape as written.
        squeeze, settled = unit / scale, unit >= scale.max()
        try:
            stretch = Stretch(np.minimum(squeeze, 4), low, high)
            one = _assembled(recipe, own, stretch, seed, borrow, math.inf if settled else MAX_TRIANGLES)
            break
        except TooManyError:
            if settled:
                one = _assembled(recipe, own, _UNSTRETCHED, seed, borrow, math.inf)
                break
            unit *= 1.4
    while math.prod(tiles) > 1 and math.prod(tiles) * _triangles(one) > 2 * MAX_TRIANGLES:
        tiles[int(np.argmax(tiles))] -= 1
    cells = itertools.product(*(divide(about(0, wanted[axis] / 2), tiles[axis]) for axis in range(2)))
    whole = join(one.fitted(x, y, (0, wanted[2])) for x, y in cells).turned(*_POSES[order])
    whole = whole.fitted(about(0, size[0] / 2), about(0, size[1] / 2), (0, size[2]))
    return Shape(whole.patches, _fewer(whole.bulbs))


def _assembled(recipe: Recipe, own: dict[str, Mix], stretch: Stretch, seed: int, borrow: Borrow, most: float) -> Shape:
    shapes, triangles = [], 0
    own, reach = with_ink(own), max(map(_reach, recipe.parts))
    for index, part in enumerate(recipe.parts):
        rng = random.Random(seed * 100 + index)
        noise = np.random.default_rng(rng.getrandbits(32))
        try:
            mix = part.paint.mix(own) if part.paint else ()
            variants = _variants(part, mix, rng, borrow, reach)
            stack = placements(part, _bounds(part, variants[0]), stretch, noise)
            triangles += len(stack) * max(map(_triangles, variants))
            if triangles > most:
                raise TooManyError(f"it brings the shape to {triangles:,} triangles, and the limit is {most:,}")
        except InputError as error:
            raise type(error)(f"{part.where}: {error}") from None
        # Cycles shades faces black where they coincide, as those of two flush parts would.
        stack[:, :3, 3] += noise.uniform(-_APART, _APART, (len(stack), 3)) * reach
        chosen = (noise.permutation(len(stack)) + noise.integers(len(variants))) % len(variants)
        shapes += [_copied(variant, stack[chosen == place]) for place, variant in enumerate(variants)]
    return join(shapes)


def _variants(part: Part, mix: Mix, rng: random.Random, borrow: Borrow, reach: float) -> list[Shape]:
    """The part in each colour of its mix."""
    if part.kind == "light":
        position, lumens = part.arguments
        return [Shape(bulbs=(Bulb(position, _BULB_RADIUS, lumens, material.color),)) for material in mix]
    if part.kind == "use":
        return [in_box(borrow(part.arguments[3], own_size(part), main), part) for main in mix or [None]]
    plain = solid(part, rng, small=_written_copies(part) >= _MANY_COPIES or _reach(part) < _SLIGHT * reach)
    shades = ({BLANK: material, SHADED: darker(material, 0.3)} for material in mix)
    return [Shape(tuple(patch._replace(material=shade[patch.material]) for patch in plain.patches)) for shade in shades]


def _reach(part: Part) -> float:
    """Roughly its greatest length."""
    if part.kind == "light":
        return 0.0
    if part.kind == "lathe":
        radii, heights = np.array(part.arguments[0]).T
        return float(max(2 * radii.max(), np.ptp(heights)))
    if part.kind in ("tube", "extrude"):
        return float(np.ptp(part.arguments[-1], axis=0).max())
    return max(own_size(part))


def _written_copies(part: Part) -> float:
    def counts() -> Iterator[float]:
        for word, values in part.steps:
            if word in ("row", "fill"):
                yield 1.5 * (values[1][1] - values[1][0]) / values[2]
            elif word in ("repeat", "around", "spiral", "heap", "cloud"):
                yield values[0]
            elif word == "mirror":
                yield 2 * len(values[0])

    return math.prod(counts())


def _bounds(part: Part, shape: Shape) -> tuple[Array, Array]:
    return shape.bounds() if shape.patches else (np.array(part.arguments[0]),) * 2


def _triangles(shape: Shape) -> int:
    return sum(len(patch.triangles) for patch in shape.patches)


def _copied(shape: Shape, stack: Array) -> Shape:
    if not len(stack):
        return Shape()
    linear, offsets = stack[:, :3, :3].transpose(0, 2, 1), stack[:, None, :3, 3]
    mirrored = (np.linalg.det(linear) < 0)[:, None, None]
    patches = []
    for vertices, triangles, material in shape.patches:
        faces = np.where(mirrored, triangles[:, ::-1], triangles) + len(vertices) * np.arange(len(stack))[:, None, None]
        patches.append(Patch((vertices @ linear + offsets).reshape(-1, 3), faces.reshape(-1, 3), material))
    bulbs = [
        replace(bulb, position=tuple(place))
        for bulb in shape.bulbs
        for place in (np.array(bulb.position) @ linear + offsets[:, 0]).tolist()
    ]
    return Shape(tuple(patches), tuple(bulbs))


def _fewer(bulbs: tuple[Bulb, ...]) -> tuple[Bulb, ...]:
    """A few that give the light of all: every light slows a render."""
    kept = bulbs[:: math.ceil(len(bulbs) / _MOST_BULBS) or 1]
    gain = sum(bulb.lumens for bulb in bulbs) / (sum(bulb.lumens for bulb in kept) or 1)
    return tuple(replace(bulb, lumens=bulb.lumens * gain) for bulb in kept)
