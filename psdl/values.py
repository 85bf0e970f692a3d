"""Arithmetic, comparison and text, within the limits."""

import ast
import operator
import re
from collections.abc import Callable
from typing import Any

from .limits import MAX_NESTING, MAX_NUMBER, Budget, ProgramError
from .tape import Traced, apply, freeze, pin, value_of
from .things import Anchor, Function, Module, Support, Thing, Toward

NUMBERS = (int, float, Traced)

_OPERATORS: dict[type, tuple[str, Callable[[Any, Any], Any]]] = {
    ast.Add: ("+", operator.add),
    ast.Sub: ("-", operator.sub),
    ast.Mult: ("*", operator.mul),
    ast.Div: ("/", operator.truediv),
    ast.FloorDiv: ("//", operator.floordiv),
    ast.Mod: ("%", operator.mod),
    ast.Pow: ("**", operator.pow),
}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_KINDS = {
    str: "a string",
    list: "a list",
    tuple: "a tuple",
    dict: "a dict",
    range: "a range",
    Anchor: "a point (add .x, .y or .z)",
    Toward: "a facing",
    Function: "a function",
    Module: "a module",
    Support: "a kind of support",
}
_TOO_LARGE = f"a number is past the limit of {MAX_NUMBER:.0e}"


def describe(value: Any) -> str:
    if isinstance(value, Thing):
        return f"the object {value.name[:60]!r}" if value.line else "the scene"
    return _KINDS.get(type(value)) or repr(value_of(value))


def number(value: Any, what: str) -> Any:
    if not isinstance(value, NUMBERS):
        raise ProgramError(f"{what} must be a number, not {describe(value)}")
    return value


def whole(value: Any, what: str) -> int:
    if not isinstance(value_of(value), int):
        raise ProgramError(f"{what} must be a whole number, not {describe(value)}")
    return int(freeze(value))


def bounded(value: Any) -> Any:
    if not -MAX_NUMBER <= value_of(value) <= MAX_NUMBER:
        raise ProgramError(_TOO_LARGE)
    return value


def truth(value: Any) -> bool:
    return bool(pin(apply(operator.ne, value, 0)) if isinstance(value, Traced) else value)


class Values:
    """The operations whose cost depends on their operands."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    def items(self, value: Any) -> list[Any]:
        """A new list of what a loop over `value` would give."""
        if not isinstance(value, list | tuple | range | dict | str):
            raise ProgramError(f"expected a list or the like, not {describe(value)}")
        self.budget.allow_items(len(value))
        return list(value)

    def plain(self, value: Any, depth: int = 0) -> Any:
        """A copy without traced numbers. Paying for it also pays for comparing, hashing or printing it."""
        self.budget.spend(2 + len(value) // 64 if isinstance(value, str) else 2)
        if depth > MAX_NESTING:
            raise ProgramError(f"lists are nested more than the limit of {MAX_NESTING} levels deep")
        if isinstance(value, list | tuple):
            return type(value)([self.plain(item, depth + 1) for item in value])
        if isinstance(value, dict):
            return {self.plain(key, depth + 1): self.plain(item, depth + 1) for key, item in value.items()}
        if isinstance(value, Anchor):
            return Anchor(value.thing, pin(value.side))
        return pin(value)

    def key(self, value: Any) -> Any:
        if isinstance(value, list | dict):
            raise ProgramError(f"{describe(value)} cannot be the key of a dict")
        return self.plain(value)

    def text(self, value: Any, spec: str = "", *, quoted: bool = False) -> str:
        if re.search(r"\d{4}", spec):
            raise ProgramError(f"the format {spec[:20]!r} is too wide")
        shown = self._show(value, 0) if quoted or not isinstance(value, (*NUMBERS, str)) else _printable(value)
        result = format(shown, spec)
        self.budget.allow_text(len(result))
        return result

    def arithmetic(self, kind: type, left: Any, right: Any) -> Any:
        symbol, function = _OPERATORS[kind]
        if isinstance(left, NUMBERS) and isinstance(right, NUMBERS):
            if kind is ast.Pow:
                return _power(pin(left), pin(right))
            if kind in (ast.Div, ast.FloorDiv, ast.Mod):
                right = right if kind is ast.Div else pin(right)
                if not truth(right):
                    raise ProgramError("division by zero")
            return bounded(apply(function, left, right))
        if kind is ast.Mult and isinstance(left, NUMBERS):
            left, right = right, left
        if isinstance(left, list | tuple | str):
            allow = self.budget.allow_text if isinstance(left, str) else self.budget.allow_items
            if kind is ast.Add and type(left) is type(right):
                allow(len(left) + len(right))
                return function(left, right)
            if kind is ast.Mult and isinstance(right, NUMBERS):
                times = max(whole(right, "the number of repeats"), 0)
                allow(len(left) * times)
                return left * times
        raise ProgramError(f"cannot work out {describe(left)} {symbol} {describe(right)}")

    def compare(self, kind: type, left: Any, right: Any) -> bool:
        numeric = isinstance(left, NUMBERS) and isinstance(right, NUMBERS)
        if kind in (ast.Is, ast.IsNot):
            # Whether two equal numbers or strings are one object is an accident in Python; here they are.
            alike = isinstance(left, (*NUMBERS, str)) and type(value_of(left)) is type(value_of(right))
            return (self.compare(ast.Eq, left, right) if alike else left is right) == (kind is ast.Is)
        if kind in (ast.In, ast.NotIn):
            return self._contains(right, left) == (kind is ast.In)
        if numeric:
            return bool(pin(apply(_COMPARISONS[kind], left, right)))
        try:
            return bool(_COMPARISONS[kind](self.plain(left), self.plain(right)))
        except TypeError:
            raise ProgramError(f"cannot compare {describe(left)} with {describe(right)}") from None

    def _contains(self, container: Any, item: Any) -> bool:
        if isinstance(container, dict):
            return self.key(item) in container
        if isinstance(container, str):
            if not isinstance(item, str):
                raise ProgramError(f"cannot look for {describe(item)} in a string")
            self.budget.spend(len(container) * (1 + len(item) // 64) // 64)
            return item in container
        return self.plain(item) in self.plain(self.items(container))

    def _show(self, value: Any, depth: int) -> str:
        """Like `repr`, but it tells nothing of the interpreter and stops at the limits."""
        self.budget.spend(2)
        if depth > MAX_NESTING:
            raise ProgramError(f"lists are nested more than the limit of {MAX_NESTING} levels deep")
        if isinstance(value, dict):
            parts = [f"{self._show(key, depth + 1)}: {self._show(item, depth + 1)}" for key, item in value.items()]
            shown = "{" + ", ".join(parts) + "}"
        elif isinstance(value, list | tuple):
            inner = ", ".join([self._show(item, depth + 1) for item in value])
            shown = f"[{inner}]" if isinstance(value, list) else f"({inner}{',' * (len(value) == 1)})"
        elif isinstance(value, (*NUMBERS, str, range)):
            shown = repr(_printable(value))
        else:
            shown = value.name if isinstance(value, Thing | Support) else describe(value)
        self.budget.allow_text(len(shown))
        return shown


def _printable(value: Any) -> Any:
    return freeze(value) if isinstance(value_of(value), int) else pin(value)


def _power(base: float, exponent: float) -> Any:
    if base == 0 and exponent < 0:
        raise ProgramError("division by zero")
    if base < 0 and exponent != int(exponent):
        raise ProgramError(f"the negative number {base} has no power of {exponent}")
    try:
        bounded(float(base) ** exponent)  # first in floating point, which is quick however large the result
    except OverflowError:
        raise ProgramError(_TOO_LARGE) from None
    return base**exponent
