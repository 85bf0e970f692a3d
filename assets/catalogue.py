"""What a design is given, and how one is chosen for an object."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ..scene.surfaces import Surface, surfaces
from ..scene.vocabulary import DECOR, THINGS
from .mesh import Finish, Material
from .shape import Shape, Span, about
from .style import Style

Size = tuple[float, float, float]
Parts = Iterator[Shape]


@dataclass(frozen=True)
class Piece:
    """The thing to build. Its box has the origin at the middle of the bottom, and the front toward -y."""

    category: str
    name: str
    width: float
    depth: float
    height: float
    on_wall: bool
    style: Style
    rng: random.Random
    design: int = 0  # how many designs on from the one that the style gives it

    @property
    def right(self) -> float:
        return self.width / 2

    @property
    def back(self) -> float:
        return self.depth / 2

    @property
    def front(self) -> float:
        return -self.depth / 2

    @property
    def x(self) -> Span:
        return about(0, self.right)

    @property
    def y(self) -> Span:
        return about(0, self.back)

    @property
    def z(self) -> Span:
        return 0, self.height

    @property
    def surfaces(self) -> list[Surface]:
        return surfaces(self.category, self.name, (self.width, self.depth, self.height))

    def is_named(self, words: str) -> bool:
        """Whether its name holds any of these words."""
        return not set(words.split()).isdisjoint(re.findall("[a-z]+", self.name.lower()))

    def accent(self, finish: Finish) -> Material:
        """Cloth keeps to the first two accents: more, over such large areas, looks like a jumble."""
        return Material(finish, self.rng.choice(self.style.accents[: 2 if finish == "fabric" else None]))

    def cloth(self) -> Material:
        """For a seat: the sofa has the room's upholstery, and the others often an accent."""
        if self.is_named("leather") and self.style.upholstery.finish != "leather":
            return self.any_of("leather", "7D4A2B 52352A")
        return self.accent("fabric") if self.category != "sofa" and self.rng.random() < 0.5 else self.style.upholstery

    def any_of(self, finish: Finish, colors: str) -> Material:
        return Material(finish, self.rng.choice(colors.split()))


Draw = Callable[[Piece], Parts]


@dataclass(frozen=True)
class Design:
    """A function that yields parts. The first is of the main material, which an object's own colour replaces."""

    draw: Draw
    least: Size  # a smaller piece is drawn at this size and shrunk
    named: str
    when: Callable[[Piece], bool] | None
    styles: str = (
        ""  # the families that draw it, if not all; in the others it comes only when another design is asked for
    )


DESIGNS: dict[str, list[Design]] = defaultdict(list)


def design(
    categories: str,
    least: Size = (0.05, 0.05, 0.05),
    named: str = "",
    when: Callable[[Piece], bool] | None = None,
    styles: str = "",
) -> Callable[[Draw], Draw]:
    """Register a design. With `named` or `when`, it is for pieces that have one of those words or pass that test."""

    def register(draw: Draw) -> Draw:
        for category in categories.split():
            DESIGNS[category].append(Design(draw, least, named, when, styles))
        return draw

    return register


def suitable_designs(piece: Piece) -> list[Design]:
    """Those that its name asks for, or else its size and support, or else the general ones of its category."""
    known = DESIGNS.get(piece.category, [])
    return (
        [entry for entry in known if piece.is_named(entry.named)]
        or [entry for entry in known if entry.when and entry.when(piece)]
        or [entry for entry in known if not entry.named and not entry.when]
    )


def choose_design(piece: Piece) -> Design | None:
    """Furniture of one name matches within a room and keeps its design when resized; ornaments differ by size."""
    size = (piece.width, piece.depth, piece.height) if piece.category in (*DECOR, *THINGS, "box") else None
    options = suitable_designs(piece)
    random.Random(f"{piece.category} {piece.name} {size} {piece.style.variant}").shuffle(options)
    options.sort(key=lambda entry: bool(entry.styles) and piece.style.family not in entry.styles.split())
    return options[piece.design % len(options)] if options else None
