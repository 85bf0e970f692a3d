"""Describe a dataset in another format."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(command: ArgumentParser) -> None:
    add = command.add_argument
    add("folder", type=Path, metavar="DIR")
    add(
        "--format",
        type=str.lower,
        choices=["coco", "html"],
        default="coco",
        help="DIR/coco.json, or the page and the contact sheet anew (default: coco)",
    )
    add("--nyu40", action="store_true", help="COCO with the NYU40 classes, as DIR/coco_nyu40.json")


def run(args: Namespace) -> int:
    from ...dataset import write_coco, write_overview

    print(write_coco(args.folder, nyu40=args.nyu40) if args.format == "coco" else write_overview(args.folder))
    return 0
