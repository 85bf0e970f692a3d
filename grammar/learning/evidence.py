"""What example rooms are evidence of, and how much it counts."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...scene import fields
from ...scene.errors import unknown_name
from ...scene.rules import NOT_FURNITURE
from .parsing import Example, Kind

LEAST_PRIOR_ROOMS, MOST_PRIOR_ROOMS = 0.01, 1e6
_MANY_ROOMS = 20  # if so many have no wardrobe at all, their source does not record wardrobes


@dataclass(frozen=True)
class Evidence:
    """A model file's `evidence`: how to learn when that model is the prior."""

    prior_rooms: float = 1.0
    keep_graph: bool = False
    ignore_counts: Mapping[str, list[str]] = field(default_factory=dict)
    credits: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, value: Any) -> "Evidence":
        data = fields.table(value, "evidence")
        for key in sorted(data.keys() - cls.__dataclass_fields__):
            raise unknown_name("field of evidence", key, cls.__dataclass_fields__)
        evidence = cls(**data)
        fields.number(evidence.prior_rooms, "evidence.prior_rooms", LEAST_PRIOR_ROOMS, MOST_PRIOR_ROOMS)
        fields.flag(evidence.keep_graph, "evidence.keep_graph")
        for source, words in fields.table(evidence.ignore_counts, "evidence.ignore_counts").items():
            fields.items(words, f"evidence.ignore_counts.{source}", 5000)
        for source, credit in fields.table(evidence.credits, "evidence.credits").items():
            fields.text(credit, f"evidence.credits.{source}")
        return evidence


class Records:
    """Whether a room's number of some kind of object means anything, or only that its source leaves them out."""

    def __init__(self, rooms: Sequence[Example], evidence: Evidence) -> None:
        self._evidence, self._rooms = evidence, Counter(room.source for room in rooms)
        self._kinds: dict[str, set[Kind]] = defaultdict(set)
        for room in rooms:
            self._kinds[room.source].update(room.of_kind)

    def counts(self, room: Example, kind: Kind) -> bool:
        category, mount = kind
        if category in self._evidence.ignore_counts.get(room.source, []):
            return False
        furniture = mount == "floor" and category not in NOT_FURNITURE
        return kind in self._kinds[room.source] or (furniture and self._rooms[room.source] < _MANY_ROOMS)
