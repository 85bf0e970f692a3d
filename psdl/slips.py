"""Lines that run without an error, and hardly do what their writer meant."""

import ast
from typing import Any, NamedTuple

from ..scene.document import valid_seed
from .constants import source_of
from .expressions import Scope
from .interpreter import Interpreter
from .source import Source

_MOST_TURNS = 8  # in quarters: no sum of two facings is more


class Slip(NamedTuple):
    line: int
    cause: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}"


def find_slips(source: str, seed: int = 0) -> list[Slip]:
    """Raises `ProgramError` if the program cannot be run."""
    reviewer = _Reviewer(source_of(source), valid_seed(seed))
    reviewer.run()
    angles = [
        Slip(line, f"a facing counts quarter turns, so {least:g} is no angle. For degrees, write heading({least:g})")
        for line, least in reviewer.least_facings.items()
        if abs(least) > _MOST_TURNS
    ]
    copies = [
        Slip(line, f"this changes only the function's own copy of {name}. Return the new value, or keep it in a list")
        for line, name in reviewer.copies.items()
    ]
    return sorted(angles + copies)


class _Reviewer(Interpreter):
    def __init__(self, source: Source, seed: int) -> None:
        super().__init__(source, seed)
        # By line. A loop's counter grows large too, but starts small.
        self.least_facings: dict[int, float] = {}
        self.copies: dict[int, str] = {}

    def _set_attribute(self, owner: Any, target: ast.Attribute, value: Any, scope: Scope, source: Any) -> None:
        super()._set_attribute(owner, target, value, scope, source)
        if target.attr == "facing" and isinstance(value, int | float) and value:
            self.least_facings[target.lineno] = min(self.least_facings.get(target.lineno, value), value, key=abs)

    def _AugAssign(self, node: ast.AugAssign, scope: Scope) -> None:
        name = getattr(node.target, "id", "")
        if name in scope.parents and name not in scope.maps[0] and not isinstance(scope[name], list):
            self.copies[node.lineno] = name
        super()._AugAssign(node, scope)
