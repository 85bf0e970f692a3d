"""Books, alone, in stacks and in rows."""

from ..catalogue import Parts, Piece, design
from ..materials import PAPER, darker, paler
from ..mesh import Material
from ..parts import box
from ..shape import Shape, about, bays, inset, length

_CLOTHS = "E6DFCF E9E7E0 2A2C30 6F3A35 37465A 55614F B9A988 8A8780"
_GILT = Material("paper", "D6C28A")


def _book(p: Piece, thickness: float, depth: float, height: float) -> Shape:
    """Upright from the origin along +x and +y, with its spine to the front."""
    cover = p.rng.choice([p.any_of("paper", _CLOTHS), darker(p.accent("paper"), 0.1), paler(p.accent("paper"), 0.3)])
    x, z, board = (0, thickness), (0, height), min(0.002, 0.15 * thickness)
    shape = box(cover, x, (0, 0.004), z, bevel=0)
    for side in ((0, board), (thickness - board, thickness)):
        shape += box(cover, side, (0.004, depth), z, bevel=0)
    shape += box(PAPER, inset(x, board), (0.004, depth - 0.003), inset(z, 0.003), bevel=0)
    title = about(p.rng.uniform(0.55, 0.75) * height, p.rng.uniform(0.03, 0.14) * height)
    return shape + box(
        p.rng.choice([_GILT, PAPER, darker(cover, 0.6)]), inset(x, 0.22 * thickness), (-0.0004, 0.001), title, 0
    )


@design("book", (0.05, 0.05, 0.008))
def lying_books(p: Piece) -> Parts:
    layers = bays(p.z, max(0.03, p.height / 30)) if p.height > 0.055 or p.is_named("books") else [p.z]
    long, short = max(p.width, p.depth), min(p.width, p.depth)
    for index, layer in enumerate(layers):
        share = p.rng.uniform(0.78, 0.9) if index else 1
        book = _book(p, length(layer), share * short, share * long).at(0, -share * short / 2, -share * long / 2)
        if index == len(layers) - 1:
            book += box(
                PAPER,
                (length(layer) - 0.001, length(layer) + 0.0003),
                about(0, 0.25 * short),
                (0.08 * long, 0.25 * long),
                0,
            )
        turn = (p.rng.uniform(-6, 6) if index else 0) - 90 * (p.depth > p.width)
        yield book.turned(y=-90, z=turn).at(z=layer[0])


@design("book", (0.02, 0.05, 0.08), named="row", when=lambda p: p.height > p.depth and not p.is_named("stack pile"))
def row_of_books(p: Piece) -> Parts:
    count = min(max(1, round(p.width / 0.03)), 80)
    weights = [p.rng.uniform(0.55, 1.5) for _ in range(count)]
    tallest, x = p.rng.randrange(count), -p.right
    for index, weight in enumerate(weights):
        thickness, share = p.width * weight / sum(weights), 1 if index == tallest else p.rng.uniform(0.72, 0.97)
        depth = p.depth * (0.3 + 0.7 * share)
        yield _book(p, thickness - 0.0006, depth, share * p.height).at(x, p.front + 0.3 * (p.depth - depth))
        x += thickness
