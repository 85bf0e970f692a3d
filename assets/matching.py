"""Which built-in shape an object gets, by the meaning of its name and the fit of its proportions."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..scene.document import SceneObject
from ..scene.errors import unknown_name
from ..scene.naming import Meaning, category_of, category_of_kind, meaning_at, meaning_of, words_of
from ..scene.vocabulary import OPENINGS
from . import designs  # noqa: F401 (registers them)
from .built_in import Variant, design_sizes, shape_data, variants
from .catalogue import DESIGNS
from .design_drawing import borrowed_design
from .mesh import Material
from .recipe import Recipe
from .recipe_drawing import best_pose, draw_recipe, misfit, natural_bounds
from .shape import Shape

FITTING = 0.5  # below this score a stand-in is better than the match
GOOD = 0.75  # below this it is worth asking a model for the shape

_UNNOTICED_MISFIT, _COST_OF_MISFIT = 0.9, 0.22
_WRONG_MOUNT = 0.8  # counts as this much misfit
_DESIGN_SLACK = 0.7  # a design is drawn to its size, and so suffers less from odd proportions
_FAR = 3.5  # times smaller or larger than such a thing usually is
_TOO_SMALL, _TOO_LARGE = 0.5, 0.75  # what is left of the score
_SCALED = frozenset(words_of("toy model miniature mini tiny small little doll play replica plush giant huge colossal"))
_ANY_SIZE = words_of("boulder crystal statue sculpture tree cactus cross fountain cloud pagoda temple castle house")
_WIDE_DOOR = 1.5  # metres, from which a door has two leaves
_ROLLING = frozenset({"garage", "roller", "rolling", "industrial", "loading"})  # doors that the design draws
_AS_GOOD = 0.12  # variants whose misfits are this close are equally likely


class Match(NamedTuple):
    meaning: Meaning
    score: float
    recipes: tuple[Recipe, ...] = ()  # to choose from; none where a design of the category `meaning.kind` draws it


class _Option(NamedTuple):
    rank: float  # among the variants of one kind, the lower the better
    misfit: float
    recipe: Recipe | None


def match(obj: SceneObject) -> Match:
    """The best built-in shape, however poor. A stored shape or a library model is not considered."""
    declared = obj.extra.get("declared")
    # The grammar puts things on the surfaces of its category's design, so only a program's names can ask for more.
    if obj.category in DESIGNS and not declared:
        return Match(Meaning(obj.category, 1.0), 1.0)
    support = str(declared or {"wall": "mounted", "ceiling": "floating"}.get(obj.support, "standing"))
    return _match(obj.category, obj.name, tuple(obj.size), support)


def fit(obj: SceneObject) -> float:
    """From 0 to 1. See `FITTING` and `GOOD`."""
    return match(obj).score


def match_kind(meaning: Meaning, size: Sequence[float], support: str = "standing") -> Match:
    kind = meaning.kind if is_kind(meaning.kind) else category_of_kind(meaning.kind)
    size = [max(side, 1e-4) for side in size]
    options = [_option(variant, size, support) for variant in _for_support(variants(kind), support)]
    if kind in DESIGNS:
        laid = [size[1], size[0], size[2]] if lies_across(kind, size) else size
        least = max(min((misfit(usual, laid) for usual in design_sizes(kind)), default=0.0) - _DESIGN_SLACK, 0)
        options.append(_Option(least, least, None))
    if not options:
        return Match(meaning, 0.0)
    best = min(options, key=lambda option: option.rank)
    recipes = tuple(o.recipe for o in options if best.recipe and o.recipe and o.rank <= best.rank + _AS_GOOD)
    noticed = 0 if meaning.several or meaning.carved else max(best.misfit - _UNNOTICED_MISFIT, 0)
    proportions = max(1 - _COST_OF_MISFIT * noticed, 0)
    return Match(meaning._replace(kind=kind), meaning.certainty * proportions, recipes)


def lies_across(category: str, size: Sequence[float]) -> bool:
    """Whether a box is long the other way than every typical piece of a design is, as for a car parked sideways."""
    ratios = [depth / width for width, depth, _ in design_sizes(category)]
    ratio = size[1] / size[0]
    return bool(ratios) and ((min(ratios) > 1.5 and ratio < 0.77) or (max(ratios) < 0.67 and ratio > 1.8))


def is_kind(word: str) -> bool:
    return word in DESIGNS or word in shape_data()


def usual_size(name: str) -> tuple[float, ...] | None:
    """Width, depth and height of the built-in shape for a name, if there is one."""
    kind = meaning_of(name).kind
    return usual_size_of_kind({"table": "dining_table"}.get(kind, kind))


def usual_size_of_kind(kind: str) -> tuple[float, ...] | None:
    if sizes := design_sizes(kind):
        return sizes[0]
    return next(map(_natural_size, variants(kind)), None)


@lru_cache(maxsize=1024)
def borrow(name: str, size: tuple[float, ...], main: Material | None) -> Shape:
    """What a `use` part brings."""
    meaning = Meaning(name, 1) if is_kind(name) else meaning_at(name, size, "standing")
    found = match_kind(meaning, size)
    if not is_kind(found.meaning.kind):
        raise unknown_name("built-in shape", name, [*DESIGNS, *shape_data()])
    if found.recipes:
        return draw_recipe(found.recipes[0], size, None, 0, borrow, main)
    return borrowed_design(found.meaning.kind, name.replace("_", " "), size, main.color if main else None)


@lru_cache(maxsize=4096)
def _match(category: str, name: str, size: tuple[float, ...], support: str) -> Match:
    if category in OPENINGS:
        return _opening(category, name, size)
    by_name = match_kind(meaning_at(name, size, support), size, support)
    by_name = by_name._replace(score=by_name.score * _credit_for_scale(by_name.meaning, name, size))
    if category == category_of(name, size, support):
        return by_name
    if category in DESIGNS:
        return Match(Meaning(category, 1.0), 1.0)
    by_category = match_kind(meaning_at(category, size, support), size, support)
    return by_category if by_category.score >= FITTING else max(by_name, by_category, key=lambda found: found.score)


def _credit_for_scale(meaning: Meaning, name: str, size: Sequence[float]) -> float:
    """A "salad dryer" is no dryer, and a "sea horse" no horse; but a "toy car" is a car."""
    if meaning.certainty == 1 or meaning.carved or meaning.several or _SCALED.intersection(words_of(name)):
        return 1
    known = variants(meaning.kind)
    if category_of_kind(meaning.kind) in _ANY_SIZE or any(v.free or v.recipe.tiles for v in known):
        return 1
    usual = [max(sides) for sides in (*design_sizes(meaning.kind), *map(_natural_size, known))] or [max(size)]
    return _TOO_SMALL if max(size) < min(usual) / _FAR else _TOO_LARGE if max(size) > max(usual) * _FAR else 1


def _natural_size(variant: Variant) -> tuple[float, ...]:
    low, high = natural_bounds(variant.recipe, borrow)
    return tuple((high - low).tolist())


def _opening(category: str, name: str, size: Sequence[float]) -> Match:
    """A gate, a glass door or a barred window is a door or a window too."""
    kind = meaning_of(name).kind
    if kind in ("door_panel", "window_panel") or category_of_kind(kind) not in (f"{category}_panel", "gate", "arch"):
        kind = "double_door" if category == "door" and size[0] >= _WIDE_DOOR else category
    if _ROLLING.intersection(words_of(name)):
        kind = category
    return match_kind(Meaning(kind, 1.0), size)._replace(score=1.0)


def _for_support(known: Sequence[Variant], support: str) -> Sequence[Variant]:
    """What does not stand takes a variant made for that, if there is one."""
    if support == "standing":
        return known
    return [v for v in known if v.mount == support] or [v for v in known if v.mount] or known


def _option(variant: Variant, size: Sequence[float], support: str) -> _Option:
    left = best_pose(variant.recipe, size, borrow)[2]
    forgiven = left / (1 + 1.5 * len(variant.free))
    wrong_mount = _WRONG_MOUNT * (support == "standing" and bool(variant.mount))
    return _Option((2 * left + forgiven) / 3 + wrong_mount, forgiven, variant.recipe)
