"""The files that commands take: scene documents, and programs, which are known by their suffix."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from .printing import report_line
from .values import whole_number

if TYPE_CHECKING:
    from ..scene import Scene

T = TypeVar("T")


def add_input_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a program ends in .psdl or .py")
    command.add_argument(
        "--seed",
        type=whole_number(0, 2**63 - 1),
        default=0,
        metavar="S",
        help="for programs' random draws (default: 0)",
    )


def is_program(path: Path) -> bool:
    from .. import psdl

    return path.suffix.lower() in psdl.SUFFIXES


def with_program(path: Path, seed: int, use: Callable[[str, int], T]) -> T:
    """Hand the program's text and the seed to `use`, and name the file in any error or slip."""
    from .. import psdl

    try:
        source = psdl.read_program(path)
        for slip in psdl.find_slips(source, seed):
            report_line(f"{path}: warning: {slip}")
        return use(source, seed)
    except psdl.ProgramError as error:
        error.file = str(path)
        raise


def load_scene(path: Path, seed: int) -> "Scene":
    from .. import psdl
    from ..scene import read_scene

    return with_program(path, seed, psdl.run) if is_program(path) else read_scene(path)
