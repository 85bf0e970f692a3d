"""The files that commands take: scene documents, and programs, which are known by their suffix."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from .. import psdl
from ..scene import Scene, read_scene

T = TypeVar("T")


def is_program(path: Path) -> bool:
    return path.suffix.lower() in psdl.SUFFIXES


def with_program(path: Path, use: Callable[[str], T]) -> T:
    """Hand the program's text to `use`, and name the file in any error."""
    try:
        return use(psdl.read_program(path))
    except psdl.ProgramError as error:
        error.file = str(path)
        raise


def load_scene(path: Path, seed: int) -> Scene:
    return with_program(path, lambda source: psdl.run(source, seed)) if is_program(path) else read_scene(path)
