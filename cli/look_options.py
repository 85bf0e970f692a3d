"""`--style` and `--light`."""

import argparse
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..scene.look import Look


def add_arguments(group: "argparse._ActionsContainer") -> None:
    group.add_argument(
        "--style",
        metavar="NAME",
        help="scandinavian, mid_century, industrial or traditional (default: the document's, or drawn by the seed)",
    )
    group.add_argument(
        "--light", metavar="NAME", help="day, evening or night (default: the document's, or drawn by the seed)"
    )


def read(args: argparse.Namespace) -> "Look":
    """Raises `InputError` for a name that is not known."""
    from ..scene.look import Look

    return Look(args.style, args.light)
