"""The output options that `generate`, `prompt` and `build` share, and writing scenes by them."""

import argparse
import hashlib
import re
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .printing import report_line
from .values import BY, whole_number, words

if TYPE_CHECKING:
    from ..scene import Scene

MAX_COUNT = 1_000_000  # scene folders have six digits
MAX_VIEWS = 100  # view folders have two
MAX_PIXELS_A_SIDE = 8192
EXPORTS = ("blend",)


def add_output_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("output").add_argument
    add("--out", type=Path, default=Path("out"), metavar="DIR", help="a new or empty folder (default: out)")
    add(
        "--views",
        type=whole_number(0, MAX_VIEWS),
        default=1,
        metavar="N",
        help="of each scene; 0 renders nothing (default: 1)",
    )
    add("--resolution", type=_resolution, default=(640, 480), metavar="640x480", help="in pixels")
    add("--engine", type=str.lower, choices=["cycles", "eevee"], default="cycles", help="(default: cycles)")
    add("--export", type=_exports, default=(), metavar="blend", help="also save each scene in this format")


def write_scenes(
    args: Namespace,
    count: int,
    make_scene: Callable[[int], "Scene"],
    source: dict[str, Any],
    attachments: Callable[[int], dict[str, bytes]] | None = None,
) -> int:
    from ..dataset import Output, write_dataset
    from ..scene import InputError

    output, source = Output(args.views, args.resolution, args.engine, args.export), {"command": args.command, **source}
    errors = write_dataset(args.out, count, make_scene, source, output, report_line, attachments)
    if not errors:
        return 0
    report_line(f"scenewright: {len(errors)} of {count} scenes failed; {args.out / 'dataset.json'} lists the causes")
    return 2 if any(isinstance(error, InputError) for error in errors) else 1


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _resolution(text: str) -> tuple[int, int]:
    sides = re.split(BY, text)
    if len(sides) != 2:
        raise argparse.ArgumentTypeError(f"{text!r} is not a width and a height in pixels, such as 640x480")
    pixels = whole_number(4, MAX_PIXELS_A_SIDE)  # Blender renders nothing smaller than 4
    return pixels(sides[0]), pixels(sides[1])


def _exports(text: str) -> tuple[str, ...]:
    formats = sorted(set(words(text.lower())))
    for name in formats:
        if name not in EXPORTS:
            raise argparse.ArgumentTypeError(f"cannot export {name!r}; the formats are: {', '.join(EXPORTS)}")
    return tuple(formats)
