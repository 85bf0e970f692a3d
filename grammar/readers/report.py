"""The rooms that were read, and all that was not."""

from collections import Counter
from dataclasses import dataclass, field

from ...scene.document import Scene
from ..learning.listing import listing

_MOST_UNREAD = 50  # that are listed


@dataclass
class Examples:
    rooms: list[Scene] = field(default_factory=list)
    other_splits: list[Scene] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # a message for each file or line that could not be used
    skipped: dict[str, Counter[str]] = field(default_factory=dict)  # for each reason, the names of rooms or objects

    def skip(self, reason: str, name: str) -> None:
        self.skipped.setdefault(reason, Counter())[name] += 1

    def notes(self) -> list[str]:
        unread = [f"not read: {message}" for message in self.unread[:_MOST_UNREAD]]
        unread += [f"not read: {len(self.unread) - len(unread):,} more"] * (len(self.unread) > len(unread))
        return unread + [f"{reason}: {listing(names)}" for reason, names in self.skipped.items()]
