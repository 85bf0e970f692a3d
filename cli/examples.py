"""The sets of rooms that `learn` and `evaluate` take."""

from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from .printing import report_line

if TYPE_CHECKING:
    from ..grammar.readers import Examples, Modelled


def add_room_type(command: ArgumentParser) -> None:
    command.add_argument("--room-type", metavar="TYPE", help="take every room as one of this type, old or new")


def load_examples(paths: list[Path], *, split: str | None, room_type: str | None) -> "Examples":
    """Prints what was left out. Raises `InputError` if that is everything."""
    from ..grammar.readers import read_examples, select
    from ..scene import InputError

    examples = read_examples(paths, _read_blend)
    select(examples, split=split, room_type=room_type)
    for note in examples.notes():
        report_line(note)
    if not examples.rooms:
        raise InputError(f"no room that can be used was found in {', '.join(map(str, paths[:3]))}")
    return examples


def _read_blend(path: Path) -> Iterable["Modelled"]:
    from ..blender.examples import read_blend

    return read_blend(path)
