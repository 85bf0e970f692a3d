"""The built-in functions, `math`, `random`, and the methods of lists and dicts."""

import ast
import math
import operator
from collections.abc import Callable
from functools import partial, reduce
from random import Random
from typing import Any

import numpy as np

from .limits import MAX_ITEMS, ProgramError
from .poses import choose
from .tape import apply, pin, value_of
from .things import Function, Module
from .values import NUMBERS, Values, bounded, describe, number, truth, whole


def _either(scalar: Callable[..., float], batched: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *inputs: (batched if any(isinstance(each, np.ndarray) for each in inputs) else scalar)(*inputs)


SINE, COSINE = _either(math.sin, np.sin), _either(math.cos, np.cos)
_SMOOTH = {
    "sin": (SINE, 1),
    "cos": (COSINE, 1),
    "tan": (_either(math.tan, np.tan), 1),
    "radians": (_either(math.radians, np.radians), 1),
    "degrees": (_either(math.degrees, np.degrees), 1),
    "atan2": (_either(math.atan2, np.arctan2), 2),
    "hypot": (_either(math.hypot, lambda *sides: np.sqrt(sum(side * side for side in sides))), None),
}
_ROOT = _either(math.sqrt, np.sqrt)
_NOTHING = object()


def as_functions(table: dict[str, Callable[..., Any]]) -> dict[str, Any]:
    return {name: Function(name, call) for name, call in table.items()}


class Library:
    """Results are lists where Python's are iterators, so that each is paid for when it is made."""

    def __init__(self, values: Values, seed: int) -> None:
        self.values, self.budget, self.rng = values, values.budget, Random(seed)

    def names(self) -> dict[str, Any]:
        items = self.values.items
        maths = {"pi": math.pi} | as_functions(
            {name: partial(_smooth, name) for name in _SMOOTH}
            | {
                "sqrt": _sqrt,
                "exp": lambda x, /: bounded(math.exp(min(_fixed(x), 100))),
                "floor": lambda x, /: math.floor(_fixed(x)),
                "ceil": lambda x, /: math.ceil(_fixed(x)),
            }
        )
        draws = as_functions(
            {
                "random": lambda: self.rng.random(),
                "uniform": self._uniform,
                "randint": self._randint,
                "choice": self._choice,
            }
        )
        general = as_functions(
            {
                "range": _range,
                "len": _len,
                "enumerate": lambda iterable, start=0: self._pairs(enumerate(items(iterable), whole(start, "start"))),
                "zip": lambda *lists: self._zip(lists),
                "reversed": lambda sequence, /: items(sequence)[::-1],
                "sorted": self._sorted,
                "sum": lambda iterable, /, start=0: reduce(self._add, items(iterable), start),
                "min": partial(self._extreme, operator.lt),
                "max": partial(self._extreme, operator.gt),
                "abs": lambda x, /: apply(abs, number(x, "the argument")),
                "round": _round,
                "int": lambda x=0, /: bounded(int(self._parsed(x))),
                "float": self._float,
                "str": lambda x="", /: self.values.text(x),
                "list": lambda iterable=(), /: items(iterable),
                "tuple": lambda iterable=(), /: tuple(items(iterable)),
                "divmod": lambda a, b, /: tuple(self.values.arithmetic(kind, a, b) for kind in (ast.FloorDiv, ast.Mod)),
                "any": lambda iterable, /: any(map(truth, items(iterable))),
                "all": lambda iterable, /: all(map(truth, items(iterable))),
            }
        )
        return general | maths | {"math": Module("math", maths), "random": Module("random", draws)}

    def methods(self, owner: Any) -> dict[str, Callable[..., Any]]:
        if isinstance(owner, list):
            return {
                "append": lambda item, /: self._extend(owner, [item]),
                "extend": lambda iterable, /: self._extend(owner, self.values.items(iterable)),
                "pop": partial(self._pop, owner),
            }
        if isinstance(owner, dict):
            return {
                "items": lambda: self._pairs(zip(self.values.items(owner), owner.values(), strict=True)),
                "keys": lambda: self.values.items(owner),
                "values": lambda: self.values.items(list(owner.values())),
                "get": partial(self._get, owner),
                "pop": partial(self._take, owner),
            }
        return {}

    def _add(self, left: Any, right: Any) -> Any:
        return self.values.arithmetic(ast.Add, left, right)

    def _pairs(self, pairs: Any) -> list[Any]:
        made = list(pairs)
        self.budget.spend(len(made))
        return made

    def _zip(self, lists: tuple[Any, ...]) -> list[Any]:
        return self._pairs(zip(*map(self.values.items, lists), strict=False))

    def _extend(self, owner: list[Any], more: list[Any]) -> None:
        if len(owner) + len(more) > MAX_ITEMS:
            self.budget.allow_items(len(owner) + len(more))
        owner.extend(more)

    def _pop(self, owner: list[Any], index: Any = -1, /) -> Any:
        self.budget.spend(len(owner) // 1000)
        return owner.pop(whole(index, "the index"))

    def _get(self, owner: dict[Any, Any], key: Any, default: Any = None, /) -> Any:
        return owner.get(self.values.key(key), default)

    def _take(self, owner: dict[Any, Any], key: Any, default: Any = _NOTHING, /) -> Any:
        if (found := owner.pop(self.values.key(key), default)) is _NOTHING:
            raise ProgramError(f"the dict has no key {self.values.text(key, quoted=True)[:60]}")
        return found

    def _keys(self, listed: list[Any], key: Any) -> list[Any]:
        if key is not None and not isinstance(key, Function):
            raise ProgramError(f"key must be a function, not {describe(key)}")
        return listed if key is None else [key.call(item) for item in listed]

    def _sorted(self, iterable: Any, /, *, key: Any = None, reverse: Any = False) -> list[Any]:
        listed = self.values.items(iterable)
        keys = self.values.plain(self._keys(listed, key))
        self.budget.spend(len(keys))
        try:
            order = sorted(range(len(keys)), key=keys.__getitem__, reverse=truth(reverse))
        except TypeError:
            raise ProgramError("these items cannot be put in order. Give a key, as in key=lambda o: o.width") from None
        return [listed[index] for index in order]

    def _extreme(self, better: Callable[..., Any], /, *among: Any, key: Any = None, default: Any = _NOTHING) -> Any:
        listed = self.values.items(among[0] if len(among) == 1 else among)
        if not listed:
            if default is _NOTHING:
                raise ProgramError("there is no least or greatest of nothing")
            return default
        self.budget.spend(2 * len(listed))
        if key is None and all(isinstance(item, NUMBERS) for item in listed):
            return reduce(partial(apply, lambda best, item: choose(better(item, best), item, best)), listed)
        return self._sorted(listed, key=key, reverse=better is operator.gt)[0]

    def _parsed(self, value: Any) -> float:
        if not isinstance(value, str):
            return _fixed(value)
        self.budget.allow_text(len(value))
        try:
            return float(bounded(float(value)))
        except ValueError:
            raise ProgramError(f"{value[:40]!r} is not a number within the limits") from None

    def _float(self, value: Any = 0.0, /) -> Any:
        return (
            self._parsed(value) if isinstance(value, str) else apply(operator.mul, number(value, "the argument"), 1.0)
        )

    def _uniform(self, a: Any, b: Any) -> Any:
        low, high = number(a, "the lower end"), number(b, "the upper end")
        return apply(lambda low, high, share: low + (high - low) * share, low, high, self.rng.random())

    def _randint(self, a: Any, b: Any) -> int:
        low, high = whole(a, "the lower end"), whole(b, "the upper end")
        if low > high:
            raise ProgramError(f"there is no whole number from {low} to {high}")
        return self.rng.randint(low, high)

    def _choice(self, seq: Any) -> Any:
        if not isinstance(seq, list | tuple | range | str) or not seq:
            raise ProgramError("random.choice() needs a list with something in it")
        return self.rng.choice(seq)


def _fixed(value: Any) -> Any:
    return pin(number(value, "the argument"))


def _smooth(name: str, /, *inputs: Any) -> Any:
    function, count = _SMOOTH[name]
    if count not in (None, len(inputs)):
        raise ProgramError(f"{name}() takes {count} argument{'s' * (count != 1)}, not {len(inputs)}")
    return bounded(apply(function, *(number(each, f"the argument of {name}()") for each in inputs)))


def _sqrt(value: Any, /) -> Any:
    if pin(apply(operator.lt, number(value, "the argument of sqrt()"), 0)):
        raise ProgramError(f"the negative number {value_of(value)} has no square root")
    return apply(_ROOT, value)


def _range(*ends: Any) -> range:
    return range(*(whole(end, "an argument of range()") for end in ends))


def _len(value: Any, /) -> int:
    if not isinstance(value, list | tuple | range | dict | str):
        raise ProgramError(f"{describe(value)} has no length")
    return int(bounded(len(value)))


def _round(number: Any, ndigits: Any = None) -> Any:
    digits = None if ndigits is None else max(-30, min(whole(ndigits, "the number of digits"), 30))
    return bounded(round(_fixed(number), digits))
