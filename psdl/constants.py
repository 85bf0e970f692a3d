"""A program's named constants: finding them, and writing other values in their place."""

import ast
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from .limits import ProgramError
from .source import Source
from .syntax import is_number


@dataclass(frozen=True)
class Number:
    """A number as it is written. `span` is its place in the program's text."""

    value: float  # an int where it is written as one
    span: tuple[int, int]

    @classmethod
    def at(cls, source: Source, node: ast.expr) -> "Number":
        return cls(ast.literal_eval(node), source.span(node))


_latest: dict[str, tuple[Source, dict[str, Number]]] = {}  # so that no step of a drag reads the whole text again


def named_constants(source: Source) -> dict[str, Number]:
    """The names that the top level sets to a plain number, once, in the order of the text."""
    stores = Counter(name for statement in source.tree.body for name in _names_set(statement))
    found = {}
    for statement in source.tree.body:
        for target in statement.targets if isinstance(statement, ast.Assign) else ():
            assert isinstance(statement, ast.Assign)
            pairs = [(target, statement.value)]
            if isinstance(target, ast.Tuple) and isinstance(statement.value, ast.Tuple):
                pairs = list(zip(target.elts, statement.value.elts, strict=False))
            for name, value in pairs:
                if isinstance(name, ast.Name) and stores[name.id] == 1 and is_number(value):
                    found[name.id] = Number.at(source, value)
    return found


def with_values(text: str, values: Mapping[Number, float]) -> str:
    """Nothing else in the text changes."""
    pieces, end = [], 0
    for number in sorted(values, key=lambda number: number.span):
        pieces += [text[end : number.span[0]], _written(values[number])]
        end = number.span[1]
    return "".join(pieces) + text[end:]


def constants_of(text: str) -> dict[str, Number]:
    if text not in _latest:
        source = Source(text)
        _remember(source, named_constants(source))
    return _latest[text][1]


def source_of(text: str) -> Source:
    return known[0] if (known := _latest.get(text)) else Source(text)


def with_constant(text: str, name: str, value: float) -> str:
    """One step of a drag."""
    if not (number := constants_of(text).get(name)):
        raise ProgramError(f"{name} is no longer a constant of the program. Run it again")
    changed = source_of(text).with_number(number.span, _written(value))

    def shifted(other: Number) -> Number:
        start, end = (at + (len(changed.text) - len(text)) * (at >= number.span[1]) for at in other.span)
        return Number(round(value, 4) if other == number else other.value, (start, end))

    _remember(changed, {key: shifted(other) for key, other in constants_of(text).items()})
    return changed.text


def _written(value: float) -> str:
    return repr(round(value, 4))


def _remember(source: Source, constants: dict[str, Number]) -> None:
    _latest.clear()
    _latest[source.text] = source, constants


def _names_set(node: ast.AST) -> Iterator[str]:
    """But for those within functions, which are their own."""
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif not isinstance(node, ast.FunctionDef | ast.Lambda | ast.comprehension):
        for child in ast.iter_child_nodes(node):
            yield from _names_set(child)
