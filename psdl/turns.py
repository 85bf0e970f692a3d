"""Telling one turn of a loop from the others, so that an edit can apply to it alone."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

from .expressions import Scope
from .tape import Knob
from .things import Thing

Witness = dict[str, Any]  # by a test such as "i ==" or "chair is", what passes it on one turn


def witness_of(names: list[str], paths: dict[Thing, str], scope: Scope) -> Witness:
    """Counters and names come before lengths, because they make the better tests."""
    found: Witness = {}
    for name in names:
        value = scope.get(name)
        if isinstance(value, Thing):
            found[f"{name} is"] = paths.get(value)
        elif isinstance(value, str):
            found[f"{name} =="] = repr(value)
        elif isinstance(value, int | float) or (isinstance(value, Knob) and value.kind == "number"):
            found[f"{name} =="] = value
    return dict(sorted(found.items(), key=lambda test: isinstance(test[1], Knob | float)))


def as_written(passes: Any) -> Any:
    return passes.original if isinstance(passes, Knob) else passes


@dataclass(eq=False)
class Turn:
    """One of the times that a statement ran, or all those that no test tells apart."""

    every: list[Witness]
    number: int

    @cached_property
    def tests(self) -> tuple[str, ...]:
        """The fewest that hold together this time only; none if there are no such tests, or no other time."""
        own = self.every[self.number]
        usable = [test for test in own if own[test] is not None and all(test in other for other in self.every)]
        others = self.every[: self.number] + self.every[self.number + 1 :]
        for chosen in (group for count in (1, 2, 3) for group in combinations(usable, count)) if others else ():
            if not any(all(as_written(other[test]) == as_written(own[test]) for test in chosen) for other in others):
                return chosen
        return ()

    @cached_property
    def tested(self) -> set[Knob]:
        """The literals that the tests count on staying as they are."""
        return {each[test] for each in self.every for test in self.tests if isinstance(each[test], Knob)}

    @property
    def condition(self) -> str:
        return " and ".join(f"{test} {as_written(self.every[self.number][test])}" for test in self.tests)
