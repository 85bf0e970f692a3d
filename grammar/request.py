"""What the user asked a room to hold, and bending a parse tree to it."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..scene import fields
from ..scene.document import SceneObject
from ..scene.errors import InputError, unknown_name
from ..scene.vocabulary import OPENINGS, as_word, essentials
from .model import NIL, Model, RoomType, Terminal
from .parse_tree import ParseTree, Piece
from .resting import Surfaces, fitting_surfaces
from .slots import capacity

MAX_REQUESTED = 200
_FEW = 6  # things of one kind, which any holder will do for
_PACKING, _ELBOW = 0.5, 0.05  # the share of a surface that things cover when put down at random, and their gap


class Need(NamedTuple):
    area: float
    wall: float  # metres of it


@dataclass(frozen=True)
class Request:
    asked: Mapping[str, int | None]  # exactly so many, or None for at least one
    one_of: list[tuple[str, ...]]  # at least one piece out of each
    wording: str = ""  # for messages, in place of the counts
    mounts: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by category, of the pieces that are added

    def __str__(self) -> str:
        return self.wording or ", ".join(
            word if count is None else f"{word}={count}" for word, count in self.asked.items()
        )

    @property
    def counts(self) -> dict[str, int]:
        return {category: count for category, count in self.asked.items() if count is not None}

    @property
    def excluded(self) -> set[str]:
        return {category for category, count in self.counts.items() if count == 0}

    @classmethod
    def read(
        cls, model: Model, room: RoomType, include: Iterable[tuple[str, int | None]], exclude: Iterable[str]
    ) -> "Request":
        known = {terminal.category for terminal in model.terminals}
        asked: dict[str, int | None] = {}
        for name, count in [*include, *((name, 0) for name in exclude)]:
            if (category := as_word(name)) not in known:
                raise unknown_name("category", category, known)
            if count is not None and (not isinstance(count, int) or not 0 <= count <= MAX_REQUESTED):
                raise fields.wrong(f"the number of {category}", f"a whole number from 0 to {MAX_REQUESTED}", count)
            if asked.setdefault(category, count) != count:
                raise InputError(f"{category} is asked for in two ways that contradict each other")
        if (total := sum(count or 0 for count in asked.values())) > MAX_REQUESTED:
            raise InputError(f"{total} objects are asked for, and the limit is {MAX_REQUESTED}")
        left_out = {category for category, count in asked.items() if count == 0}
        for category in sorted(set(asked) - left_out):
            kinds = [terminal for terminal in model.terminals if terminal.category == category]
            holders = {word for terminal in kinds for word in model.addresses(terminal)}
            if holders <= left_out and all(terminal.mount != "floor" for terminal in kinds):
                raise InputError(f"a {category} needs a {' or '.join(sorted(holders))}, but that is left out")
        one_of: list[tuple[str, ...]] = [(category,) for category, count in asked.items() if count is None]
        for group in essentials(room.name):
            one_of.append(tuple(category for category in group if category in known and asked.get(category) != 0))
            if not one_of[-1]:
                cause = "that is left out" if known.intersection(group) else "the model has none"
                raise InputError(f"a sound {room.name} needs a {' or '.join(group)}, but {cause}")
        return cls(dict(sorted(asked.items())), one_of)

    def need(self, model: Model, kept: Sequence[SceneObject]) -> Need:
        """What the counted furniture takes at its smallest, beyond what is kept."""
        lacking = Counter(self.counts) - Counter(item.category for item in kept)
        kinds: dict[str, list[tuple[float, ...]]] = {}
        for terminal in (terminal for terminal in model.terminals if terminal.category in lacking):
            width, depth, height = terminal.size.low
            stands = terminal.mount == "floor" and height > 0.1
            needs = (
                stands * width * depth,
                stands * terminal.against_wall * width,
                width * (terminal.category in OPENINGS),
            )
            kinds.setdefault(terminal.category, []).append(needs)
        area, furniture, openings = sum(
            (count * np.min(kinds[word], axis=0) for word, count in lacking.items()), np.zeros(3)
        )
        return Need(area, max(furniture, openings))  # low furniture can stand under a window

    def apply(self, tree: ParseTree, surfaces: Surfaces, rng: np.random.Generator) -> int:
        """Add and remove pieces until the tree meets the request. Returns how many changes that took."""
        editor = _Editor(tree, self, surfaces, rng)
        # A piece comes and goes with its group, which can upset a count that was right.
        for _ in range(6):
            before = editor.changes
            for category, count in self.counts.items():
                editor.set_count(category, count)
            for group in self.one_of:
                editor.require_any(group, 1)
            editor.provide_holders()
            if editor.changes == before:
                break
        return editor.changes

    def unmet(self, categories: list[str]) -> list[str]:
        """The parts of the request that a room with these objects fails."""
        wrong = [f"{count} {word}" for word, count in self.counts.items() if categories.count(word) != count]
        return wrong + [group[0] for group in self.one_of if set(group).isdisjoint(categories)]


class _Editor:
    def __init__(self, tree: ParseTree, request: Request, surfaces: Surfaces, rng: np.random.Generator) -> None:
        self.tree, self.request, self.surfaces, self.rng, self.model = tree, request, surfaces, rng, tree.model
        self.native = list(self.model.terminals_under(tree.room.contents))
        self.changes = 0

    def set_count(self, category: str, count: int) -> None:
        while len(found := self._pieces([category])) > count and (spare := [p for p in found if not p.kept]):
            self.tree.remove(spare[-1])
            self.changes += 1
        terminals, mounts = self._terminals(category), self.request.mounts.get(category, ())
        while (lacking := count - len(self._pieces([category]))) > 0:
            self._add([each for each in terminals if each.mount in mounts[lacking - 1 : lacking]] or terminals)
        for piece in self._pieces([category]):
            piece.require()

    def require_any(self, categories: Iterable[str], count: int, suits: Callable[[Piece], bool] = bool) -> None:
        """Make sure of `count` suitable pieces among these categories, of which the earlier are preferred."""
        order = [category for category in categories if self.request.counts.get(category) != 0]
        found = sorted(filter(suits, self._pieces(order)), key=lambda p: (not p.required, order.index(p.category)))
        addable = [self._terminals(word, suits) for word in order if word not in self.request.counts]
        if len(found) < count and (terminals := min(filter(None, addable), key=self._foreignness, default=None)):
            found += [self._add(terminals) for _ in range(count - len(found))]
        for piece in found[:count]:
            piece.require()

    def provide_holders(self) -> None:
        """Give each required piece that cannot be on its own something to rest on or hang by."""
        needy = [
            p for p in self.tree.pieces if p.required and not p.kept and (not p.core or p.terminal.mount == "surface")
        ]
        for terminal, piece in {piece.terminal: piece for piece in needy}.items():
            addresses = self.model.addresses(terminal)
            likeliest = sorted(addresses, key=addresses.__getitem__, reverse=True)
            if terminal.mount == "surface" and (self.tree.squeeze or not piece.core):
                self._provide_surfaces(piece, sum(other.terminal is terminal for other in needy), likeliest)
            elif terminal.mount in ("wall", "ceiling") and NIL not in addresses:
                self.require_any(likeliest, len(self._pieces([terminal.category])))

    def _provide_surfaces(self, piece: Piece, number: int, categories: list[str]) -> None:
        """More holders as attempts fail. Many things get roomy ones: books a bookshelf, and not a dozen desks."""
        least = 1.0
        if number > _FEW:
            kinds = [
                terminal for word in categories if word not in self.request.counts for terminal in self._terminals(word)
            ]
            native = [terminal for terminal in kinds if terminal in self.native]
            least = max([least, *(self._room_for(piece, _smallest(terminal)) for terminal in native or kinds)])
        holders = 1 + int(number * 1.5 * self.tree.squeeze / least)
        self.require_any(categories, holders, lambda holder: self._room_for(piece, holder) >= least)

    def _foreignness(self, terminals: list[Terminal]) -> float:
        """What does not belong in this type of room had better be small."""
        return 0.0 if terminals[0] in self.native else float(terminals[0].size.low[:2].prod())

    def _room_for(self, piece: Piece, holder: Piece) -> float:
        """About how many such pieces a holder takes; 0 if not even one fits."""
        found = self.surfaces(holder.category, holder.name, holder.size.tolist())
        fitting = fitting_surfaces(_smallest(piece.terminal), found, holder.bottom)
        area = sum((surface.x[1] - surface.x[0]) * (surface.y[1] - surface.y[0]) for surface in fitting)
        return max(_PACKING * area / (piece.size[:2] + _ELBOW).prod(), 1.0) if fitting else 0.0

    def _pieces(self, categories: list[str]) -> list[Piece]:
        return [piece for piece in self.tree.pieces if piece.category in categories]

    def _terminals(self, category: str, suits: Callable[[Piece], bool] = bool) -> list[Terminal]:
        """The suitable terminals of a category: the room type's own first, then the model's, as written."""
        known = (terminal for terminal in (*self.native, *self.model.terminals) if terminal.category == category)
        return [terminal for terminal in known if suits(_smallest(terminal))]

    def _add(self, terminals: list[Terminal]) -> Piece:
        self.changes += 1
        # Once attempts have failed, the piece's usual place or kind may be the cause.
        improvise = self.rng.random() < self.tree.squeeze - 0.3 and terminals[0].category not in OPENINGS
        for terminal in [] if improvise else terminals:
            if core := self._core_with_room(terminal):
                return self.tree.add(terminal, self.rng, core)
        self.changes += 1
        if improvise:
            terminals = [terminals[index] for index in self.rng.permutation(len(terminals))]
        terminal = min(terminals, key=self._awkwardness)
        # A second sofa takes the plainer kind, which brings no second television.
        if any(piece.terminal is terminal for piece in self.tree.pieces) and terminal.again:
            terminal = next((other for other in terminals if other.key == terminal.again), terminal)
        return self.tree.add(terminal, self.rng)

    def _awkwardness(self, terminal: Terminal) -> tuple[bool, bool, bool]:
        """How ill a terminal does outside any group."""
        addresses = self.model.addresses(terminal)
        free = terminal.mount == "floor" or NIL in addresses
        homeless = not free and self.request.excluded.issuperset(addresses)
        out_of_place = terminal.slot is not None and not terminal.address
        return homeless, out_of_place, not terminal.area[0] <= self.tree.area < terminal.area[1]

    def _core_with_room(self, terminal: Terminal) -> Piece | None:
        if terminal.mount != "floor" or not terminal.slot:
            return None
        for core in self.tree.pieces:
            if core.terminal in self.model.cores[terminal.key]:
                taken = sum(piece.core is core and piece.category == terminal.category for piece in self.tree.pieces)
                if taken < sum(capacity(terminal.slot, side, core.size) for side in terminal.slot.sides):
                    return core
        return None


def _smallest(terminal: Terminal) -> Piece:
    return Piece(terminal, terminal.size.low, terminal.elevation[0])
