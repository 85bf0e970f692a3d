"""Sample rooms, and render them."""

import argparse
import re
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from ..output import MAX_COUNT, add_output_options, write_scenes
from ..values import BY, whole_number, words


def add_arguments(command: ArgumentParser) -> None:
    add = command.add_argument
    add("room_types", nargs="+", metavar="ROOM_TYPE", help="bedroom, kitchen, ..., or all; scenes take them in turn")
    add(
        "--count",
        type=whole_number(1, MAX_COUNT),
        metavar="N",
        help="scenes to make (default: one for each room type given)",
    )
    add(
        "--seed",
        type=whole_number(0, 2**63 - 1 - MAX_COUNT),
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
    add("--without", dest="exclude", action="extend", default=[], type=words, metavar="tv", help="leave a category out")
    add("--model", type=Path, metavar="FILE", help="a model file in place of the shipped one")
    add_output_options(command)


def run(args: Namespace) -> int:
    from ...dataset import Rooms, digest
    from ...grammar import read_model, shipped_model
    from ...grammar.request import Request
    from ...scene import read_scene
    from ...scene.vocabulary import as_word

    model = read_model(args.model) if args.model else shipped_model()
    room = read_scene(args.room) if args.room else None
    kinds = [
        kind
        for name in args.room_types
        for kind in (model.rooms.values() if as_word(name) == "all" else [model.room(name)])
    ]
    # Read for every room type now, so that a mistake is not found after hours of rendering.
    requests = [Request.read(model, kind, args.include, args.exclude) for kind in kinds]
    source = Rooms([kind.name for kind in kinds], args.seed, args.size, room, requests[0].asked)
    if args.model:
        source = replace(source, model=model, model_digest=digest(args.model.read_bytes()))
    return write_scenes(args, args.count or len(kinds), source)


def _size(text: str) -> tuple[float, ...]:
    sides = re.split(BY, text.strip().removesuffix("m").strip())
    if len(sides) not in (2, 3) or not all(re.fullmatch(r"\d+\.?\d*|\.\d+", side) for side in sides):
        raise argparse.ArgumentTypeError(f"{text!r} is not a size in metres, such as 4x3.5 or 4x3.5x2.7")
    return tuple(float(side) for side in sides)


def _counts(text: str) -> list[tuple[str, int | None]]:
    parts = (word.partition("=") for word in words(text))
    return [(name, whole_number(0, MAX_COUNT)(count) if equals else None) for name, equals, count in parts]
