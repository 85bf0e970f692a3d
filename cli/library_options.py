"""The options that choose the user's own models."""

import time
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .printing import report_line

if TYPE_CHECKING:
    from ..assets.library import Library

CLIP_MODEL = "openai/clip-vit-base-patch32"
_SECONDS_BETWEEN_REPORTS, _MOST_PROBLEMS = 5, 10


def add_arguments(group: Any) -> None:
    add = group.add_argument
    add(
        "--library",
        type=Path,
        action="append",
        default=[],
        metavar="DIR",
        help="furnish with the .blend, glTF, OBJ and FBX models in this folder; may be given again",
    )
    add("--pack", action="store_true", help="copy .blend assets into each scene.blend, in place of linking them")
    add(
        "--clip",
        nargs="?",
        const=CLIP_MODEL,
        metavar="MODEL",
        help=f"also match names to the library's thumbnails; needs the extra 'clip' (default: {CLIP_MODEL})",
    )


def read(args: Namespace) -> "Library | None":
    """Brings the index up to date, and reports the files that are skipped."""
    from ..scene import InputError

    if not args.library:
        if args.pack or args.clip:
            raise InputError(f"{'--pack' if args.pack else '--clip'} needs --library")
        return None
    library = open_library(args.library, _MOST_PROBLEMS, pack=args.pack, clip=args.clip)
    if not library.models:
        raise InputError(f"found no usable .blend, glTF, OBJ or FBX model in {', '.join(map(str, args.library))}")
    return library


def open_library(folders: list[Path], most_problems: int | None = None, **options: Any) -> "Library":
    from ..assets.library import Library

    due = 0.0

    def progress(done: int, count: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            report_line(f"indexing the library: {done} of {count} new or changed files read")
            due = time.monotonic() + _SECONDS_BETWEEN_REPORTS

    library = Library.open(*folders, progress=progress, **options)
    problems = sorted(library.problems, key=lambda problem: ": skipped" not in problem)
    for problem in problems[:most_problems]:
        report_line(f"scenewright: {problem}")
    if most_problems and len(problems) > most_problems:
        report_line(f"scenewright: `scenewright library` lists {len(problems) - most_problems} more problems")
    return library
