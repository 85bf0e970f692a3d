"""Drawing a parse tree: the Or and Set choices, and the size of each terminal."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..scene.boxes import Array, Boxes
from ..scene.document import SceneObject
from ..scene.errors import InputError
from ..scene.vocabulary import OPENINGS
from .densities import Sizes
from .model import And, Model, Node, Or, RoomType, Set, Terminal, mount_of

MAX_PIECES = 2000
MAX_EXPANSIONS = 50_000
MAX_REPEATS = 12  # of a Set that is drawn once for every so many square metres
_LEAST_COVER = 0.6  # of the room type's most
_MAIN_WORTH = 12  # a piece worth this much is required until the room has proved tight
_RELAXED = 0.6  # past this squeeze, what the model calls certain becomes optional


@dataclass(eq=False)
class Piece:
    """A terminal of the parse tree."""

    terminal: Terminal
    size: Array
    bottom: float = 0.0  # above the floor, for what hangs on a wall
    core: "Piece | None" = None  # of the group that it was drawn in
    row: str | None = None
    bound: bool = False  # its core, or else the room, cannot do without it
    required: bool = False  # the room cannot do without it
    kept: SceneObject | None = None

    @property
    def category(self) -> str:
        return self.terminal.category

    @property
    def name(self) -> str:
        return self.kept.name if self.kept else self.terminal.name

    @cached_property
    def is_rug(self) -> bool:
        return self.terminal.mount == "floor" and bool(Boxes.at(np.zeros(3), self.size, np.zeros(())).is_flat())

    @property
    def stands(self) -> bool:
        return self.terminal.mount == "floor" and not self.is_rug

    def lineage(self) -> Iterator["Piece"]:
        """Itself, its core, that one's core, and so on."""
        piece: Piece | None = self
        while piece:
            yield piece
            piece = piece.core

    def require(self) -> None:
        for piece in self.lineage():
            piece.required = True


class ParseTree:
    """The pieces of one room, each after its core.

    `squeeze` runs from 0 to 1 as attempts to lay the room out fail: pieces shrink, and the room counts as smaller.
    """

    def __init__(
        self,
        model: Model,
        room: RoomType,
        area: float,
        squeeze: float,
        excluded: Collection[str],
        kept: Sequence[SceneObject],
    ) -> None:
        self.model, self.room, self.squeeze, self.excluded = model, room, squeeze, excluded
        self.floor_area, self.area = area, area * (1 - 0.7 * squeeze)
        self.pieces = [Piece(self._terminal_of(item), np.array(item.size), required=True, kept=item) for item in kept]
        self._expansions = 0
        # Each kept object stands in for one that the grammar would draw, and a room with a door has all its openings.
        self._stand_ins = Counter(item.category for item in kept)
        self._stand_ins.update(
            {word: MAX_PIECES for word in OPENINGS if self._stand_ins[word] or self._stand_ins["door"]}
        )

    def grow(self, rng: np.random.Generator) -> None:
        for piece in list(self.pieces):
            self._expand(piece.terminal.group, rng, piece, bound=False)
        self._expand(self.room.contents, rng, None, bound=True)

    def add(
        self, terminal: Terminal, rng: np.random.Generator, core: Piece | None = None, *, bound: bool = False
    ) -> Piece:
        """A new piece, followed by its group."""
        if len(self.pieces) >= MAX_PIECES:
            raise InputError(f"the model puts more than the limit of {MAX_PIECES:,} objects in this {self.room.name}")
        size = terminal.size.draw(rng)
        size += self.squeeze * (terminal.size.low - size)
        size[1] = size[0] if terminal.square else size[1]
        size = np.where(size > 0.03, size.round(2), size.round(3))
        bottom = round(rng.uniform(*terminal.elevation), 2) if terminal.mount == "wall" else 0.0
        piece = Piece(terminal, size, bottom, core, bound=bound and self.squeeze < _RELAXED)
        self.pieces.append(piece)
        self._expand(terminal.group, rng, piece, bound=True)
        return piece

    def remove(self, piece: Piece) -> None:
        """Take a piece out with its group. A row closes up behind it."""
        for follower in self.pieces:
            if follower.core is piece and follower.row and piece.row:
                follower.core, follower.row = piece.core, piece.row
        self.pieces = [other for other in self.pieces if piece not in other.lineage()]

    def mark_required(self) -> None:
        """The room needs what is bound to it or to a required piece; a row needs all that leads to a bound piece."""
        for piece in reversed(self.pieces):
            if piece.bound and piece.row and piece.core and piece.core.row:
                piece.core.bound = True
        for piece in self.pieces:
            if not self.squeeze and not piece.core and piece.stands and piece.terminal.worth >= _MAIN_WORTH:
                piece.required = True
            if (
                piece.bound
                and (piece.core is None or piece.core.required)
                and (piece.stands or piece.category in OPENINGS)
            ):
                piece.required = True

    def bareness(self) -> float:
        """The floor that furniture would have to cover in addition, for the room not to look empty."""
        covered = sum(piece.size[0] * piece.size[1] for piece in self.pieces if piece.stands)
        return max(_LEAST_COVER * self.room.cover * self.area - covered, 0.0)

    def thin_out(self) -> None:
        """Leave out optional furniture, from the end of the list, that would cover too much of the floor."""
        footprints: dict[Piece, float] = {}
        for piece in self.pieces:
            if piece.stands:
                *_, root = piece.lineage()
                footprints[root] = footprints.get(root, 0) + piece.size[0] * piece.size[1]
        left = self.room.cover * self.floor_area - sum(area for root, area in footprints.items() if root.required)
        for root, area in footprints.items():
            if not root.required and area > left:
                self.remove(root)
            elif not root.required:
                left -= area

    def _expand(self, node: Node, rng: np.random.Generator, core: Piece | None, *, bound: bool) -> list[Piece]:
        """Draw from `node`. Returns the pieces that it adds to `core`'s group, without those of their own groups."""
        self._expansions += 1
        if self._expansions > MAX_EXPANSIONS:
            raise InputError(f"the model expands more than the limit of {MAX_EXPANSIONS:,} nodes in one room")
        if not self._suits(node):
            return []
        if isinstance(node, Terminal):
            self._stand_ins[node.category] -= 1
            return [self.add(node, rng, core, bound=bound)] if self._stand_ins[node.category] < 0 else []
        if isinstance(node, Or):
            names = [name for name in node.children if self._suits(self.model.nodes[name])]
            weights = np.array([node.children[name] for name in names])
            return (
                self._expand(self.model.nodes[names[draw_index(weights, rng)]], rng, core, bound=bound) if names else []
            )
        if isinstance(node, And):
            return self._expand_all(node, rng, core, bound=bound)
        return self._expand_set(node, rng, core, bound=bound)

    def _expand_all(self, node: And, rng: np.random.Generator, core: Piece | None, *, bound: bool) -> list[Piece]:
        pieces = [
            piece for name in node.children for piece in self._expand(self.model.nodes[name], rng, core, bound=bound)
        ]
        if node.row:
            onward = "left" if node.row == "across" else "right"
            for previous, piece in zip([core, *pieces], pieces, strict=False):
                piece.core, piece.row = previous, "across" if node.row == "across" and previous is core else onward
        return pieces

    def _expand_set(self, node: Set, rng: np.random.Generator, core: Piece | None, *, bound: bool) -> list[Piece]:
        pieces = []
        # The room's own counts are those of a room of the usual size: each further piece is likelier in a larger one.
        roominess = np.clip(self.area / self.room.usual_area, 0.4, 2) ** 2.5 if node is self.room.contents else 1.0
        for _ in range(min(max(round(self.area / node.per), 1), MAX_REPEATS)):
            for name, counts in node.children.items():
                child, least = self.model.nodes[name], np.flatnonzero(counts)[0]
                shared_seed = rng.integers(2**63) if isinstance(child, Terminal) and child.alike else None
                for copy in range(draw_index(counts * roominess ** np.arange(len(counts)), rng)):
                    source = rng if shared_seed is None else np.random.default_rng(shared_seed)
                    pieces += self._expand(child, source, core, bound=bound and copy < least)
        return pieces

    def _suits(self, node: Node) -> bool:
        return node.area[0] <= self.area < node.area[1] and not (
            isinstance(node, Terminal) and node.category in self.excluded
        )

    def _terminal_of(self, item: SceneObject) -> Terminal:
        """The terminal that a kept object is most like."""
        size, mount = np.array(item.size), mount_of(item)
        known = [*self.model.terminals_under(self.room.contents), *self.model.terminals]
        alike = [terminal for terminal in known if (terminal.category, terminal.mount) == (item.category, mount)]
        plain = Terminal(item.category, item.category, item.name, Sizes.between(size, size), mount)
        return min(alike, key=lambda terminal: terminal.size.misfit(size), default=plain)


def draw_index(weights: Array, rng: np.random.Generator) -> int:
    return int(np.searchsorted(np.cumsum(weights), rng.random() * weights.sum(), side="right"))
