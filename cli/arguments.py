"""The command line's grammar. It imports nothing heavy, so that `--help` is instant."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path

from .. import __version__

MAX_COUNT = 1_000_000  # scene folders have six digits
MAX_VIEWS = 100  # view folders have two
MAX_PIXELS_A_SIDE = 8192
EXPORTS = ("blend",)

_BY = r"\s*[xX×*]\s*"  # noqa: RUF001


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="scenewright", description="Furnished 3D rooms with exact ground truth.")
    top.add_argument("--version", action="version", version=f"scenewright {__version__}")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    generate = commands.add_parser("generate", help="sample rooms, and render them")
    add = generate.add_argument
    add("room_types", nargs="+", metavar="ROOM_TYPE", help="bedroom, kitchen, ..., or all; scenes take them in turn")
    add(
        "--count", type=_whole(1, MAX_COUNT), metavar="N", help="scenes to make (default: one for each room type given)"
    )
    add(
        "--seed",
        type=_whole(0, 2**63 - 1 - MAX_COUNT),
        default=0,
        metavar="S",
        help="scene i has seed S + i (default: 0)",
    )
    add("--size", type=_size, metavar="4x3.5", help="a rectangular floor, in metres; a third number is the height")
    add("--room", type=Path, metavar="FILE", help="keep this document's walls, doors, windows and pinned objects")
    add(
        "--with",
        dest="include",
        action="extend",
        default=[],
        type=_counts,
        metavar="desk=2",
        help="exactly so many; without a number, at least one",
    )
    add(
        "--without", dest="exclude", action="extend", default=[], type=_words, metavar="tv", help="leave a category out"
    )
    add("--model", type=Path, metavar="FILE", help="a model file in place of the shipped one")
    _add_output_options(generate)

    build = commands.add_parser("build", help="render scene documents and PSDL programs as they are")
    _add_input_options(build)
    _add_output_options(build)

    check = commands.add_parser("check", help="list what is wrong with scene documents and PSDL programs")
    _add_input_options(check)
    check.add_argument("--json", action="store_true", help="print the findings as JSON")

    repair = commands.add_parser("repair", help="mend the layout errors of PSDL programs, and print the edits")
    _add_input_options(repair)
    repair.add_argument("--out", type=Path, required=True, metavar="DIR", help="each is written as DIR/<same name>")
    repair.add_argument(
        "--reach", action="store_true", help="edit a program even if its only fault is furniture out of reach"
    )
    return top


def _add_input_options(command: argparse.ArgumentParser) -> None:
    command.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a program ends in .psdl or .py")
    command.add_argument(
        "--seed", type=_whole(0, 2**63 - 1), default=0, metavar="S", help="for programs' random draws (default: 0)"
    )


def _add_output_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument_group("output").add_argument
    add("--out", type=Path, default=Path("out"), metavar="DIR", help="a new or empty folder (default: out)")
    add(
        "--views",
        type=_whole(0, MAX_VIEWS),
        default=1,
        metavar="N",
        help="of each scene; 0 renders nothing (default: 1)",
    )
    add("--resolution", type=_resolution, default=(640, 480), metavar="640x480", help="in pixels")
    add("--engine", type=str.lower, choices=["cycles", "eevee"], default="cycles", help="(default: cycles)")
    add("--export", type=_exports, default=(), metavar="blend", help="also save each scene in this format")


def _whole(low: int, high: int) -> Callable[[str], int]:
    def whole(text: str) -> int:
        if not re.fullmatch(r"\s*\d{1,20}\s*", text) or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {low} to {high}")
        return int(text)

    return whole


def _size(text: str) -> tuple[float, ...]:
    sides = re.split(_BY, text.strip().removesuffix("m").strip())
    if len(sides) not in (2, 3) or not all(re.fullmatch(r"\d+\.?\d*|\.\d+", side) for side in sides):
        raise argparse.ArgumentTypeError(f"{text!r} is not a size in metres, such as 4x3.5 or 4x3.5x2.7")
    return tuple(float(side) for side in sides)


def _resolution(text: str) -> tuple[int, int]:
    sides = re.split(_BY, text)
    if len(sides) != 2:
        raise argparse.ArgumentTypeError(f"{text!r} is not a width and a height in pixels, such as 640x480")
    pixels = _whole(4, MAX_PIXELS_A_SIDE)  # Blender renders nothing smaller than 4
    return pixels(sides[0]), pixels(sides[1])


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


def _counts(text: str) -> list[tuple[str, int | None]]:
    parts = (word.partition("=") for word in _words(text))
    return [(name, _whole(0, MAX_COUNT)(count) if equals else None) for name, equals, count in parts]


def _exports(text: str) -> tuple[str, ...]:
    formats = sorted(set(_words(text.lower())))
    for name in formats:
        if name not in EXPORTS:
            raise argparse.ArgumentTypeError(f"cannot export {name!r}; the formats are: {', '.join(EXPORTS)}")
    return tuple(formats)
